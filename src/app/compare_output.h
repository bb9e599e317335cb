/* --compare with no screen. */
#pragma once

#include "app/file_feed.h"

/* Reads all the set's logs, and prints their runs best first. Returns an exit status. */
int compare_output(const struct workspace *workspace, const struct file_set *files);
