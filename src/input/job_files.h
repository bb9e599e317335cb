/* Telling by their paths which files one job wrote. */
#pragma once

#include "input/path_list.h"

/* Whether two paths differ only in their rank, or in being standard output or error. */
bool job_files_match(const char *a, const char *b);

bool job_files_name_rank(const char *path);

/*
 * Numbers each path's job from 0, in the order that they first appear, and returns how many there
 * are. A launcher's own log or two may lie among the ranks' of a job that has a folder to itself.
 */
size_t job_files_number(const struct path_list *paths, size_t *jobs);

bool job_files_are_one(const struct path_list *paths);

/* One pattern for a job's paths, such as 123.{err,out} or run/rank*.log. The caller frees it. */
char *job_files_pattern(const struct path_list *paths);
