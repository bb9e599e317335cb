/* Phrases that the summary and the bug report share. The caller frees each. */
#pragma once

#include "analysis/analysis.h"

/* "exit status 1, 333 lines, 2 errors" */
char *wording_extent(struct analysis *analysis);

/* "line 75, rank 2"; the file is named if the log has several. May be empty. */
char *wording_place(struct analysis *analysis, struct position at, const char *ranks);

/* "4 x Tesla V100 (15.8 GiB)", or empty. */
char *wording_gpus(struct analysis *analysis);

/* "loss 0.23, accuracy 0.91", or empty. */
char *wording_metrics(struct analysis *analysis, const struct run *run);

/* "CUDA 12.8, NCCL 2.20.5", or empty. */
char *wording_versions(struct analysis *analysis);
