/* Telling how records lie in a file, by its start. */
#pragma once

#include "records/cutter.h"
#include "records/format.h"

#define CONTAINER_SAMPLE (256 << 10)

/* `whole` says that no more will follow. The text starts after any byte order mark. */
enum container container_of(const struct record_formats *formats, struct span head, bool whole);

/* Whether a file that starts so is a log: it has records, or is a notebook with output. */
bool container_holds_log(const struct record_formats *formats, struct span head, bool has_more);

/* The length of the byte order mark that the text starts with, if any. */
static inline size_t container_mark(struct span head)
{
	return span_starts_with(head, "\xef\xbb\xbf") ? 3 : 0;
}

static inline struct span without_line_end(struct span line)
{
	line.len -= span_ends_with(line, "\n");
	line.len -= span_ends_with(line, "\r");
	return line;
}
