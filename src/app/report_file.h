/* Saves a bug report in the current folder. */
#pragma once

#include "app/session.h"

/* Never overwrites. The caller frees the new file's name. NULL with a problem. */
char *report_file_save(struct session *session, struct problem *problem);
