/* Which fields of a record hold what: the shipped formats, and the user's. */
#pragma once

#include "base/problem.h"
#include "base/span.h"
#include "base/string_list.h"

enum record_role {
	RECORD_NEEDS,
	RECORD_TEXT,
	RECORD_TIME,
	RECORD_LEVEL,
	RECORD_WRITER,
	RECORD_PROCESS,
	RECORD_RANK,
	RECORD_LOGGER,
	RECORD_EXCEPTION,
	RECORD_RENDERED,
	RECORD_CHANNEL,
	RECORD_PARTIAL,
	RECORD_IGNORE,
	RECORD_FIELDS,
	RECORD_ROLES,
};

struct record_format {
	char *name;
	struct strings paths[RECORD_ROLES];
	struct strings level_values, level_names; /* side by side */
	bool from_platform;                       /* it carries lines that something else printed */
	bool own_newlines, newest_first, only_in_tables;
	char *example, *shows; /* or NULL */
};

/* In the order that they are tried. A zeroed list is empty. */
struct record_formats {
	struct record_format *items;
	size_t count, capacity;
	uint64_t starts[256]; /* a bit for the first three bytes of each key that some format must
	                         find */
};

/* Each returns 0, or -1 with a problem. */
int record_formats_add_text(struct record_formats *formats, const char *name, struct span text,
                            struct problem *problem);
int record_formats_add_file(struct record_formats *formats, const char *path,
                            struct problem *problem);
int record_formats_add_shipped(struct record_formats *formats, struct problem *problem);

void record_formats_free(struct record_formats *formats);

/* False only if no format fits that JSON. Many logs are full of JSON, and parsing it is slow. */
bool record_formats_may_fit(const struct record_formats *formats, struct span json);

/* The name that headers have for a value of the format's level, which is static; or NULL. */
const char *record_format_level(const struct record_format *format, struct span value);
