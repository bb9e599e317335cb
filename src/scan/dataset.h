/* Which data a number was measured on, by the words that come with it. */
#pragma once

#include "base/span.h"

enum dataset {
	DATASET_UNSAID,
	DATASET_TRAINING,
	DATASET_VALIDATION,
	DATASET_TEST,
};

static inline bool dataset_is_held_out(enum dataset dataset)
{
	return dataset == DATASET_VALIDATION || dataset == DATASET_TEST;
}

/* Of one word, such as "Val" or "testing". */
enum dataset dataset_of_word(struct span word);

/* Of the last word in a name that says, as in "eval/f1" and "validAccuracy". */
enum dataset dataset_of_name(struct span name);

/* Takes the first run of letters off a name, as far as a capital within it. Empty at the end. */
struct span name_next_word(struct span *name);
