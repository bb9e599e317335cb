/* What is kept of a good run, and how another differs from it. */
#pragma once

#include "base/hash_set.h"
#include "facts/config.h"
#include "facts/facts.h"

struct metrics;

struct baseline {
	struct hash_set shapes; /* of its lines */
	struct gpus gpus;
	struct software software;
	struct config config;
	struct metrics *metrics;
};

/*
 * Adds a sentence for each way in which GPUs, libraries and versions differ. A run that is `live`
 * may yet name what the baseline did.
 */
void baseline_list_changes(const struct baseline *baseline, const struct facts *facts, bool live,
                           struct strings *changes);

/* The same for settings, unless either run printed none. */
void baseline_list_settings(const struct baseline *baseline, const struct config *config, bool live,
                            struct strings *changes);
