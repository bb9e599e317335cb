/* Telling how records lie in a file, by its start. */
#pragma once

#include "records/cutter.h"
#include "records/record_format.h"

#define CONTAINER_SAMPLE (256 << 10)

/* `whole` says that no more will follow. */
enum container container_of(const struct record_formats *formats, struct span head, bool whole);

static inline struct span without_line_end(struct span line)
{
	line.len -= span_ends_with(line, "\n");
	line.len -= span_ends_with(line, "\r");
	return line;
}
