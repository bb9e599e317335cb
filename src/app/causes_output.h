/* --causes: an archive's failures, grouped by their cause. */
#pragma once

#include "app/file_set.h"

/* Returns an exit status. */
int causes_print(const struct workspace *workspace, const struct file_set *files);
