/* The log_history in the trainer_state.json that Hugging Face's Trainer saves. */
#pragma once

#include "base/problem.h"
#include "scalars/lines.h"
#include "scalars/window.h"

/* The offset just inside the list, if a file starts as that one does; else 0. */
size_t trainer_state_begin(struct span head);

/*
 * Reads the entry at an offset, and moves past it. Returns 1, 0 if it has yet to be written whole
 * or the list has ended, which sets `ended`; or -1 with a problem if it is broken.
 */
int trainer_state_next(struct byte_window *window, uint64_t *offset, bool *ended,
                       struct scalar_lines *lines, struct problem *problem);
