/*
 * A record's fields, as a jansson object. Numbers are kept as strings, so that they are shown as
 * they were written, and NaN with them.
 */
#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* The caller's to json_decref(). NULL if the text is not one JSON object, or too intricate a one.
 */
json_t *object_parse(struct span text);

/* A string's text. Anything else has none. */
struct span object_text(const json_t *value);

/* Lends what a path such as "resource.labels.pod_name" leads to; NULL for nothing, and for null. */
json_t *object_find(json_t *object, const char *path);

/* The same, but it is moved out of the object and is the caller's. */
json_t *object_take(json_t *object, const char *path);

/* Adds " name=value" for each field that has one to `line`, but text of several lines to `below`.
 */
void object_write(json_t *object, struct buffer *line, struct buffer *below);
