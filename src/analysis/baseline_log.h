/* Reads the log of a good run, to compare others with. */
#pragma once

#include "analysis/analysis.h"

/*
 * Reads a whole log of `size` bytes and keeps its line shapes and facts, and the settings and
 * curves of its last run that has any. NULL if a read fails.
 */
struct baseline *baseline_new(const struct rules *rules, const struct source_spec *spec,
                              uint64_t size);
void baseline_free(struct baseline *baseline);
