/* Exceptions that were stored as data, frame by frame. */
#pragma once

#include "records/object.h"

/*
 * Writes what structlog's dict_tracebacks makes as Python would have printed it. Returns false,
 * having written nothing, if the value is something else.
 */
bool stacks_write(json_t *stacks, struct buffer *out);
