/* Gathers the alerts that stand into the verdict, and makes their messages show. */
#pragma once

#include "analysis/state.h"

void alerts_gather(struct analysis *analysis);

/* Takes the alert's text. Only its position's mark need be set. */
void alerts_add(struct analysis *analysis, struct alert alert);

void alerts_clear(struct analysis *analysis);
