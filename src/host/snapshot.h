/* Where a job was at one moment: its processes, its memory and its Python stacks. */
#pragma once

#include "base/buffer.h"
#include "host/groups.h"
#include "host/ram.h"

/* It owns all that it points to, and its text is safe to show. Zeroed, it can be freed. */
struct snapshot {
	int64_t taken; /* milliseconds since 1970 */
	struct process *processes;
	size_t process_count;
	struct ram_reading memory;
	struct groups groups;
	char *notes; /* why stacks are missing and how to get them, in lines; or NULL */
};

/* Appends one object on one line, as tftail(5) describes it. Keys may only be added. */
void snapshot_to_json(const struct snapshot *snapshot, struct buffer *out);

/* Reads that back, without trusting it. False, and nothing to free, if it is something else. */
bool snapshot_from_json(struct snapshot *snapshot, struct span json);
bool snapshot_load(struct snapshot *snapshot, const char *path);

/* Leaves it zeroed. */
void snapshot_free(struct snapshot *snapshot);
