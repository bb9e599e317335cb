/* What a job's exit status, or its scheduler's word, says of it. */
#pragma once

#include "errors/incidents.h"
#include "index/reader.h"
#include "verdict/verdict.h"

/* Neither holds while the ending is unknown. */
bool ending_is_bad(const struct ending *ending);
bool ending_is_good(const struct ending *ending);

/* "exited with status 3", "was ended by signal 9 (SIGKILL)". The caller frees it. */
char *ending_describe(const struct ending *ending);

/*
 * Makes a bad ending one more error, with the log's last words if they may be why. Rules say what
 * its signal or state means. The caller frees the incident's trace.
 */
void ending_as_error(const struct ending *ending, struct reader *reader, const struct index *index,
                     struct incident *incident);

/* Whether an error's headline tells of a SIGKILL, to this process or another. */
bool ending_tells_of_kill(struct finder *finder, const char *headline);

/* Whether a command runs the very program that printed an error, and so has that one's status. */
bool ending_is_own(const char *command, const struct incident *incident);
