/*
 * Allocation that does not fail: out of memory, the program says so and calls exit(2), so that
 * atexit handlers restore the terminal. The caller frees with free().
 */
#pragma once

#include <stdlib.h>

#include "base/span.h"

#define ALLOCATES __attribute__((returns_nonnull, warn_unused_result))

ALLOCATES void *xcalloc(size_t count, size_t size);
ALLOCATES void *xrealloc(void *old, size_t count, size_t size);
ALLOCATES char *xstrdup(const char *string);
ALLOCATES char *xspandup(struct span span);
ALLOCATES __attribute__((format(printf, 1, 2))) char *xprintf(const char *format, ...);
ALLOCATES void *xgrow(void *array, size_t *capacity, size_t needed, size_t size);
ALLOCATES void *xgrow_cleared(void *array, size_t *capacity, size_t needed, size_t size);

/* Passes on what another allocator returned, unless it is NULL. */
ALLOCATES void *xchecked(void *memory);

/* Copies a string that may be NULL. */
char *xstrdup_or_null(const char *string);

/* Frees *string and puts a copy of text there. */
void xreplace(char **string, struct span text);

/* Makes room in a growable array for `needed` items. New items are not cleared. */
#define RESERVE(array, capacity, needed)                                                           \
	((needed) > (capacity)                                                                     \
	         ? (void)((array) = xgrow(array, &(capacity), needed, sizeof(*(array))))           \
	         : (void)0)

/* The same as RESERVE, for a table whose new items must start as zeros. */
#define RESERVE_CLEARED(array, capacity, needed)                                                   \
	((needed) > (capacity)                                                                     \
	         ? (void)((array) = xgrow_cleared(array, &(capacity), needed, sizeof(*(array))))   \
	         : (void)0)
