/* Sessions on files, folders and pipes. */
#pragma once

#include "app/session.h"
#include "input/folder.h"

/* What the operands stand for. A zeroed selection is empty. */
struct selection {
	char *title;
	struct path_list logs, folders;
	bool is_many;           /* unrelated jobs, not one */
	struct selection *jobs; /* if so, each one's logs */
	size_t job_count;
};

/* Looks into the folders among the operands. 0, or -1 with a problem. Free it either way. */
int selection_make(struct selection *selection, const struct workspace *workspace,
                   struct problem *problem);
void selection_free(struct selection *selection);

/*
 * Returns a started session, or NULL with a problem. When following a selection, logs that
 * appear in its folders, or beside its ranks' logs, are taken in.
 */
struct session *file_feed_open(const struct workspace *workspace, const struct selection *selection,
                               bool follow, struct problem *problem);
