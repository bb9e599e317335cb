/* The transcriber, driven from a string. */
#pragma once

#include "base/buffer.h"
#include "records/record_format.h"

/* Lends the shipped formats. */
const struct record_formats *stored_formats(void);

/*
 * The text of stored bytes that arrive in two parts, with or without a pause at the cut that is
 * long enough to be taken for the end. The caller frees it.
 */
struct buffer stored_text(struct span stored, size_t cut, bool pause);
