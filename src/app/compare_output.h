/* --compare with no screen. */
#pragma once

#include "app/file_set.h"

/* Reads all the set's logs, and prints their runs best first. Returns an exit status. */
int compare_output(const struct workspace *workspace, const struct file_set *files);
