/* What the user has said of how logs are stored. */
#pragma once

#include "records/record_format.h"

/* It must outlive the logs that it reads. A zeroed one takes all text as plain UTF-8. */
struct reading {
	const char *encoding; /* iconv's name for it, or NULL */
	struct record_formats formats;
};

/*
 * Checks and borrows the encoding, and loads the user's formats and then the shipped ones.
 * Returns 0, or -1 with a problem, having loaded all but what was amiss. Unload it either way.
 */
int reading_load(struct reading *reading, const char *encoding, struct problem *problem);
void reading_unload(struct reading *reading);
