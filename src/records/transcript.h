/*
 * Records written out as the text that they carry. What a platform stored gets the prefix
 * "TIME WRITER LEVEL> " on each line, and what a logger wrote the header "TIME | LEVEL | NAME | ",
 * both of which rules/formats.yaml knows.
 */
#pragma once

#include "records/record.h"

#define TRANSCRIPT_MARGIN_MAX 160
#define TRANSCRIPT_CHANNELS 16

/* The start of a line whose other pieces are yet to come. */
struct open_line {
	uint64_t channel;
	struct buffer prefix, text;
};

/* An empty one is zeroed but for its formats. The caller takes from `out` as it likes. */
struct transcript {
	const struct record_formats *formats;
	struct buffer out;
	struct open_line open[TRANSCRIPT_CHANNELS]; /* the oldest first */
	size_t open_count;
	int depth; /* of records within records */
};

/* Whether a JSON object that follows this much of a line may be a record: "", or a launcher's
 * prefix. */
bool transcript_is_margin(struct span margin);

/* Each returns false, having added nothing, if that is no record. Lines come without their ends. */
bool transcript_add_json_line(struct transcript *transcript, struct span line);
bool transcript_add_cri_line(struct transcript *transcript, struct span line);
bool transcript_add_object(struct transcript *transcript, json_t *object, bool in_table);

/* Adds what a program printed, in any pieces. */
void transcript_add_output(struct transcript *transcript, struct span text);

/* Ends the lines that wait for more pieces. */
void transcript_flush(struct transcript *transcript);

void transcript_free(struct transcript *transcript);
