/* The jobs of a file set, listed at once and judged in the background. */
#pragma once

#include "app/catalog.h"
#include "app/file_set.h"

/* Its ids number the set's jobs. The arguments must outlive it. */
struct catalog *archive_new(const struct workspace *workspace, const struct file_set *files);

/* Judges all the jobs before it returns, leaving out their metrics and settings. */
void archive_judge_all(struct catalog *catalog);
