/* Which settings differ among some runs. */
#pragma once

#include "analysis/synopsis.h"

/*
 * Adds their names, those first that are likeliest to explain a result. A setting differs if its
 * values do, or if only some runs have it, as with a flag. A run that printed none has no say; nor,
 * unless all failed, does what a failed run lacks, as it may not have got so far.
 */
void differences_list(const struct synopsis *const *runs, size_t count, struct strings *names);
