/* Shortens a command in a list to what tells it from its neighbours. */
#pragma once

#include "ui/listing.h"

/*
 * Its script, and what follows from where it parts from its neighbours. With no room for both, the
 * script is left to the row above if that has it. The caller frees it.
 */
char *listing_shorten_command(const struct listing *listing, size_t row, int width,
                              const char *more);
