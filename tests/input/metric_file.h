/* The reader of scalars, driven from a string. */
#pragma once

#include "base/buffer.h"

/* Frames an event as TensorBoard's writers do. */
void metric_file_add_record(struct buffer *file, struct span event);

/*
 * The text of a file that arrives in two parts, and then any remark in brackets; "[none]" if it is
 * no file of metrics. The caller frees it.
 */
struct buffer metric_file_text(struct span file, size_t cut);
