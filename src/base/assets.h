/* The themes and record formats that are compiled into the program. */
#pragma once

#include "base/span.h"

struct asset {
	const char *name; /* "records/formats.yaml", "themes/dark.yaml" */
	struct span text;
};

/* In the order that the Local.am files list them, ending with a NULL name. */
extern const struct asset assets[];
