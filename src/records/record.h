/* One record, read by the format that fits it. */
#pragma once

#include "records/object.h"
#include "records/record_format.h"
#include "records/stamp.h"

/* A zeroed one is empty, and one may be read into again and again. */
struct record {
	struct stamp time;
	const char *level; /* static, or NULL */
	int64_t rank;      /* or -1 */
	struct buffer writer, logger;
	struct buffer text; /* with its other fields, and its exception below */
	uint64_t channel;   /* the same for pieces of one line */
	bool from_platform;
	bool partial; /* the channel's next record goes on with its last line */
};

/* The first format that fits, or NULL. */
const struct record_format *record_format_of(const struct record_formats *formats, json_t *object,
                                             bool in_table);

struct stamp record_time(const struct record_format *format, json_t *object);

/* Takes fields out of the object as it reads them. */
void record_read(struct record *record, const struct record_format *format, json_t *object);

/* Reads a line of a container runtime's log, "TIME stdout F text", if it is one. */
bool record_read_cri(struct record *record, struct span line);

void record_free(struct record *record);
