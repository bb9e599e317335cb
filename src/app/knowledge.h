/* What tftail is told before it reads a log: rules, and a good run to compare with. */
#pragma once

#include "analysis/analysis.h"
#include "app/options.h"

/* A zeroed one is empty. */
struct knowledge {
	struct rules *rules;
	struct baseline *baseline; /* or NULL */
};

/*
 * Loads --rules files, then the user's folder of rules, then the shipped ones, then --baseline.
 * Returns 0, or -1 with a problem. Free it either way.
 */
int knowledge_load(struct knowledge *knowledge, const struct options *options,
                   struct problem *problem);
void knowledge_free(struct knowledge *knowledge);
