/* What rules' named groups say of a log: its GPUs, its software, and who wrote it. */
#pragma once

#include "facts/gpus.h"
#include "facts/software.h"
#include "index/arrival.h"

/* Zeroed, it knows nothing. */
struct facts {
	int world; /* how many ranks there are, or 0 */
	struct gpus gpus;
	struct software software;
	char **hosts; /* by stream */
	size_t host_capacity;

	struct gpu described; /* by the message in hand and its continuations */
	uint64_t twins;       /* a bit for each further index that it lists */
	bool describing;
	uint64_t recent[64]; /* messages that would add nothing if read again */
};

/* Takes in a message that `rule` took. */
void facts_read(struct facts *facts, struct finder *finder, const struct rule *rule,
                const struct arrival *arrival);

/* Takes in the groups of a continuation. */
void facts_read_groups(struct facts *facts, const struct matcher *matcher,
                       const struct stream *stream);

/* Files the GPU being described, so that `gpus` is up to date. */
void facts_flush(struct facts *facts);

/* The host that a stream's messages named, or NULL. */
const char *facts_host_of(const struct facts *facts, const struct stream *stream);

void facts_free(struct facts *facts);
