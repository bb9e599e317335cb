/* Finding the files of metrics in a folder. */
#pragma once

#include "input/folder.h"

#define METRIC_FILES_MAX 1024

/*
 * Fills an empty list, in order, with a folder's event files; or if it has none, with its CSV
 * histories and its latest trainer states. Trainers that write both kinds write the same to each.
 */
void metric_files_find(const char *folder, const struct reading *reading, struct path_list *found);

/*
 * Adds a path for each run whose metrics are in a folder. That is a CSV history, or the topmost
 * folder that has other such files, in itself or in subfolders such as train/.
 */
void metric_files_find_runs(const char *folder, const struct reading *reading,
                            struct path_list *runs);

bool metric_files_exist(const char *folder, const struct reading *reading);

/* What goes before the names in a file that was found in a folder. The caller frees it. */
char *metric_files_subfolder(const char *folder, const char *path);
