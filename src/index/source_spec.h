/* How to read one file of a log. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#define SOURCES_MAX 4096

/* Like pread(): the count, or a negative errno. Only called on the caller's own thread. */
typedef ssize_t source_read_fn(void *context, char *out, size_t size, uint64_t offset);

struct source_spec {
	const char *name; /* copied; a rank is taken from it if it names one */
	source_read_fn *read;
	void *context;  /* must outlive the analysis */
	uint64_t start; /* past 0, reading begins at the next line, and line numbers are unknown */
	uint32_t job;   /* under SOURCES_MAX; the ranks and streams of one job share a number */
};
