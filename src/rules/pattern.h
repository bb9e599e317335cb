/* Regular expressions, compiled when first needed and run with bounded effort. */
#pragma once

#include <stdatomic.h>

#include "base/problem.h"
#include "base/span.h"

/* The group names that mean something to tftail. */
#define FIELDS(X)                                                                                  \
	X(FIELD_RANK, "rank")                                                                      \
	X(FIELD_LOCAL_RANK, "local_rank")                                                          \
	X(FIELD_STREAM, "stream")                                                                  \
	X(FIELD_HOST, "host")                                                                      \
	X(FIELD_WORLD, "world")                                                                    \
	X(FIELD_LEVEL, "level")                                                                    \
	X(FIELD_YEAR, "year")                                                                      \
	X(FIELD_MONTH, "month")                                                                    \
	X(FIELD_DAY, "day")                                                                        \
	X(FIELD_CLOCK, "clock")                                                                    \
	X(FIELD_LABEL, "label")                                                                    \
	X(FIELD_DONE, "done")                                                                      \
	X(FIELD_TOTAL, "total")                                                                    \
	X(FIELD_PERCENT, "percent")                                                                \
	X(FIELD_PATH, "path")                                                                      \
	X(FIELD_LINE, "line")                                                                      \
	X(FIELD_FUNCTION, "function")                                                              \
	X(FIELD_SOURCE, "source")                                                                  \
	X(FIELD_LIBRARY_LOADED, "library_loaded")                                                  \
	X(FIELD_LIBRARY_MISSING, "library_missing")                                                \
	X(FIELD_PACKAGE, "package")                                                                \
	X(FIELD_VERSION, "version")                                                                \
	X(FIELD_VERSION_OF, "version_of_")                                                         \
	X(FIELD_GPU_INDEX, "gpu_index")                                                            \
	X(FIELD_GPU_NAME, "gpu_name")                                                              \
	X(FIELD_GPU_MEMORY, "gpu_memory")                                                          \
	X(FIELD_GPU_USABLE, "gpu_usable")                                                          \
	X(FIELD_GPU_CAPABILITY, "gpu_capability")                                                  \
	X(FIELD_GPU_MAJOR, "gpu_major")                                                            \
	X(FIELD_GPU_MINOR, "gpu_minor")                                                            \
	X(FIELD_GPU_BUS, "gpu_bus")                                                                \
	X(FIELD_GPU_UUID, "gpu_uuid")

enum field {
#define X(field, name) field,
	FIELDS(X)
#undef X
	FIELD_OTHER
};

/* May be shared between threads. */
struct pattern {
	char *text;
	bool caseless;
	bool reads_digits; /* see survey.h */
	atomic_bool ready;
	atomic_uint failures; /* matches abandoned for their cost */
	uint8_t starts[32];   /* once compiled, a bit for each byte that a subject may start with */
	struct compiled *compiled;
};

struct pattern *pattern_new(const char *text);
void pattern_free(struct pattern *pattern);

/* Compiles now, to learn of a mistake. One that is not checked and is wrong never matches. */
int pattern_check(struct pattern *pattern, struct problem *problem);

/* Whether it has named groups. Does not compile it. */
bool pattern_names_groups(const struct pattern *pattern);

/*
 * Gives a set of first bytes every digit if it has any. The memos take digits to be alike, and
 * learn that a pattern tells them apart only if it is run.
 */
void pattern_widen_digits(uint8_t starts[32]);

static inline bool pattern_may_start(const struct pattern *pattern, unsigned char byte)
{
	return pattern->starts[byte / 8] >> byte % 8 & 1;
}

/* A cheap test before a match: whether the pattern is known not to match such a text. */
static inline bool pattern_rules_out(const struct pattern *pattern, struct span text)
{
	return text.len && pattern->ready && !pattern_may_start(pattern, *text.ptr);
}

/* One run of a pattern that reads digits. `outcome` is 0 for no match, else a hash of it. */
struct trial {
	struct pattern *pattern;
	struct span subject;
	size_t from;
	uint64_t outcome;
};

#define TRIALS_MAX 6

/* One thread's working space, and its latest match. */
struct matcher {
	size_t start, end;
	struct trial trials[TRIALS_MAX];
	size_t trial_count; /* goes on counting past the array; the caller resets it */
	/* A subject that ends at `cut` is only the start of a text. The caller sets and resets
	 * both. */
	const char *cut;
	bool undecided; /* what follows might have changed a result */
	struct match_state *state;
};

void matcher_init(struct matcher *matcher);
void matcher_free(struct matcher *matcher);

/* The subject must be valid UTF-8. A pattern that keeps costing too much stops matching. */
bool matcher_run(struct matcher *matcher, struct pattern *pattern, struct span subject);
bool matcher_run_from(struct matcher *matcher, struct pattern *pattern, struct span subject,
                      size_t from);

struct capture {
	enum field field;
	const char *name;
	struct span text;
};

/* Walks the named groups that took part in the latest match. Start with *cursor at 0. */
bool matcher_capture(const struct matcher *matcher, size_t *cursor, struct capture *capture);

/* One of them; ptr is NULL if it took no part. */
struct span matcher_field(const struct matcher *matcher, enum field field);
struct span matcher_named(const struct matcher *matcher, struct span name);
