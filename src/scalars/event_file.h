/* TensorBoard's event files. A record is a length and an event, each with a checksum. */
#pragma once

#include "base/problem.h"
#include "scalars/lines.h"
#include "scalars/window.h"

/* Whether a file starts with a record's header. */
bool event_file_begins(struct span head);

/* A record's checksum of some bytes. */
uint32_t event_file_checksum(struct span bytes);

/*
 * Reads the record at an offset, and moves past it. Returns 1, 0 if it has yet to be written whole,
 * or -1 with a problem if it is corrupt.
 */
int event_file_next(struct byte_window *window, uint64_t *offset, struct scalar_lines *lines,
                    struct problem *problem);
