/* Opens a file that a log names in the user's editor. */
#pragma once

#include "app/session.h"

/* An editor's command line. Zeroed, it is empty. */
struct editor_command {
	char **argv; /* ends with NULL */
	size_t count, capacity;
};

/*
 * Words $VISUAL, $EDITOR or vi to open a file that the log names. No shell is involved. Returns 0,
 * or -1 with a problem if the file is not to be found. Free the command either way.
 */
int editor_plan(struct editor_command *command, struct session *session, const char *path,
                size_t line, struct problem *problem);
void editor_free_command(struct editor_command *command);

/* Starts the command on the terminal. Returns as uv_spawn() does: close the handle either way. */
int editor_start(uv_loop_t *loop, uv_process_t *process, char **argv, uv_exit_cb exited);
