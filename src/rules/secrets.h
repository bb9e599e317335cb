/* Finds secrets by their kind. It is best effort. For one thread, and for valid UTF-8. */
#pragma once

#include "base/buffer.h"
#include "rules/pattern.h"

#define SECRETS_MASK "[masked]"

void secrets_mask(struct buffer *text);

/* As utf8_cut(), but leaves no stump of a secret, which could not be masked later. */
struct span secrets_cut(struct span text, size_t limit);

/* Replaces each match of a pattern, from its \K on. */
void secrets_replace(struct buffer *text, struct pattern *pattern, const char *replacement);
