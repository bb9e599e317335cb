/* Short names for a log's sources: the part of each that tells it from the others. */
#pragma once

#include "analysis/analysis.h"

/* Zeroed, it knows no sources. */
struct source_labels {
	char **names;
	uint32_t count;
	int width; /* of the widest; 0 unless there are several */
};

/* Does nothing unless sources have been added. */
void source_labels_update(struct source_labels *labels, const struct analysis *analysis);
void source_labels_free(struct source_labels *labels);
