/* The logs that the operands stand for, and which of them are one job's. */
#pragma once

#include "app/workspace.h"
#include "input/folder.h"

/* A zeroed set is empty. */
struct file_set {
	char *title;
	struct path_list logs, folders;
	bool is_many;          /* unrelated jobs, not one */
	struct file_set *jobs; /* if so, each one's logs */
	size_t job_count;
};

/* Looks into the folders among the operands. 0, or -1 with a problem. Free it either way. */
int file_set_make(struct file_set *files, const struct workspace *workspace,
                  struct problem *problem);
void file_set_free(struct file_set *files);

/* What a log is called, which for "-" is not its path. */
const char *file_set_name_of(const char *path);
