/* Takes scanned messages in order: gives each its mark, and passes on what it tells of the run. */
#pragma once

#include "analysis/state.h"

/*
 * Takes the messages of a batch that was read at `offset`, from number `first` on. It stops after
 * one line if `one_line`. Returns the number of the next.
 */
size_t sorter_take(struct analysis *analysis, struct source *source, const struct batch *batch,
                   uint64_t offset, size_t first, bool one_line);
