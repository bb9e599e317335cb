/* Gives the lines that continue a message the same fate as that message. */
#pragma once

#include "analysis/state.h"

/* Notes a message that has been given its own mark. */
void continuation_await(struct analysis *analysis, const struct arrival *arrival);

/* Returns whether a message continues the one awaited in its stream, and if so marks it. */
bool continuation_take(struct analysis *analysis, const struct arrival *arrival);

/* Processes that warn at once leave source lines away from their warnings. */
bool continuation_is_stray(const struct analysis *analysis, const struct message *message);
