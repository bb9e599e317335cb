/* Finds secrets by their kind. It is best effort. For one thread, and for valid UTF-8. */
#pragma once

#include "base/buffer.h"
#include "rules/pattern.h"

#define SECRETS_MASK "[masked]"

void secrets_mask(struct buffer *text);

/* Replaces each match of a pattern, from its \K on. */
void secrets_replace(struct buffer *text, struct pattern *pattern, const char *replacement);
