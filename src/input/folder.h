/* Finding the logs in a folder. */
#pragma once

#include "input/path_list.h"
#include "input/reading.h"

#define FOLDER_DEPTH 8
#define FOLDER_LOGS_MAX 50000

struct folder_search {
	const struct reading *reading;
	int depth;                     /* how many levels below the folder */
	const struct path_list *known; /* sorted, and left out */
	bool wants_files; /* else a run's folder (see run_folder.h) is itself one log */
};

/*
 * Adds the logs in a folder, leaving out hidden files, code, data, binaries, and empty files that
 * are not named as logs. JSON, CSV and notebooks are data unless they hold a log. Returns 0, or -1
 * with a problem.
 */
int folder_scan(const char *folder, struct folder_search search, struct path_list *found,
                struct problem *problem);

/* Lends up to `most` bytes of a file's start, as UTF-8, until the next call. */
struct span folder_head_of(const struct reading *reading, const char *path, size_t most);
