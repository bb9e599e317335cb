/* Works out a run's verdict afresh from what is known so far. */
#pragma once

#include "analysis/state.h"

void ruling_make(struct analysis *analysis);
void ruling_clear(struct analysis *analysis);
