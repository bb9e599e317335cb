/* Works out what each rank of a run last did. */
#pragma once

#include "metrics/courses.h"
#include "verdict/ranks.h"
#include "verdict/suspects.h"

/* A stream that wrote during the run. */
struct writer {
	const struct stream *stream;
	struct stream_count count;
	const char *host; /* or NULL */
	bool has_own_file;
};

/* `world` is how many ranks the log says there are, or 0. The caller frees the items. */
struct ranks rank_table_make(const struct writer *writers, size_t writer_count,
                             const struct suspects *suspects, int world);

/* Never lowers a rank that has failed. */
void rank_table_set(struct ranks *ranks, uint64_t number, enum rank_state state);
