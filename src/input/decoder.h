/* Turns compressed bytes into plain ones, or text into UTF-8, a slice at a time. */
#pragma once

#include "base/store.h"
#include "input/sniff.h"

struct decoder;

/* Each returns NULL if this build or system cannot decode that. */
struct decoder *decoder_for_compression(enum format format, struct store input);
struct decoder *decoder_for_encoding(const char *encoding, struct store input);
void decoder_free(struct decoder *decoder);

/*
 * Decodes from the first `available` bytes of the input. Returns how much it put in `out`, which
 * is 0 once they are used up, or a read's negative errno.
 */
ssize_t decoder_read(struct decoder *decoder, uint64_t available, char *out, size_t size);

uint64_t decoder_consumed(const struct decoder *decoder);

/* What is wrong with the input if it ends here, such as "cut short"; or NULL. */
const char *decoder_fault(const struct decoder *decoder);

/* Whether nothing more will come out, however the input goes on. */
bool decoder_gave_up(const struct decoder *decoder);
