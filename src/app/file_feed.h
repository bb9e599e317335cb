/* Sessions on files, folders and pipes. */
#pragma once

#include "app/file_set.h"
#include "app/session.h"

/*
 * Returns a started session, or NULL with a problem. When following, logs that appear in the
 * set's folders, or beside its ranks' logs, are taken in.
 */
struct session *file_feed_open(const struct workspace *workspace, const struct file_set *files,
                               bool follow, struct problem *problem);
