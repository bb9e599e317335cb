/* How training went over some part of a log: its curves, its pace, and when its loss broke. */
#pragma once

#include "metrics/metrics.h"
#include "metrics/pace.h"

/* Something wrong with a loss. There is none while the text is NULL. */
struct symptom {
	char *text;
	uint64_t mark;
};

struct course {
	struct metrics metrics;
	struct pace pace;
	struct timeline timeline;
	uint64_t last_progress; /* 1 + a mark, or 0 */
	struct symptom not_finite;
	uint64_t placeholder; /* the key of that loss, if it has never been finite */
};

void course_init(struct course *course);
void course_free(struct course *course);

/* Takes pairs as metrics, and watches the losses among them. */
void course_add_values(struct course *course, const struct sighting *seen, const struct pair *pairs,
                       size_t count);

/* Adds all that a later part holds. */
void course_append(struct course *course, const struct course *later);

/* Adds curves that are not from the log, as metrics_add_beside() does, and their pace if the log
 * shows none. */
void course_add_beside(struct course *course, const struct course *beside, uint64_t mark);

/* Whether a loss has exploded while staying finite, and is still there. The caller frees the text.
 */
struct symptom course_divergence(const struct course *course);
