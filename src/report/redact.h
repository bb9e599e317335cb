/* Masks secrets in text that is passed around. It is best effort, and for one thread. */
#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* Appends valid UTF-8 with secrets masked and home folders shortened. `home` may be NULL. */
void redact(struct span text, const char *home, struct buffer *out);

/* A copy of any text that is safe to show, with secrets masked and paths whole. To free. */
char *masked_copy(const char *text);

/* Masks secrets in every string within a value, which may be NULL. */
void mask_json(json_t *value);
