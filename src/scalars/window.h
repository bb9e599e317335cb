/* A moving view of a file, so that memory does not follow the size of what is in it. */
#pragma once

#include "base/store.h"

#define WINDOW_SIZE (256 << 10)

/* The caller sets `store` and `size`, and zeroes the rest. */
struct byte_window {
	struct store store;
	uint64_t size; /* how much may be read */
	char *bytes;
	uint64_t start;
	size_t len;
	int error; /* a read's negative errno, which stays until the window is closed */
};

/*
 * Lends the bytes from an offset on, until the next call: at least `wanted` of them, up to
 * WINDOW_SIZE, unless the file ends first or cannot be read.
 */
struct span window_at(struct byte_window *window, uint64_t offset, size_t wanted);

/* Forgets what was read. The window can be used again. */
void window_close(struct byte_window *window);
