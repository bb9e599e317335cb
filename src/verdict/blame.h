/* Lists a run's errors, and words why it has its outcome. */
#pragma once

#include "index/loader.h"
#include "verdict/cause.h"
#include "verdict/verdict.h"

/* Fills the run's errors, and returns the one that stands for the cause, or NULL. */
struct error *blame_list_errors(struct run *run, const struct suspects *suspects,
                                struct cause cause, const struct loader *loader);

/* Adds the reason for an error's fate to the run's. */
void blame_explain(struct run *run, const struct suspect *suspect, const struct loader *loader);
