/* Which of the host's GPUs a job can see, and which it uses. */
#pragma once

#include "base/gpu_reading.h"
#include "base/string_list.h"
#include "host/tree.h"

/* Set the tree's `root` and `job`, and zero the rest. */
struct gpu_claims {
	struct tree tree;
	unsigned rounds;
	struct hash_set used; /* ever, by the hash of each one's identity */

	/* As last seen, since a script may go on after the process that set them. */
	struct strings selections; /* values of CUDA_VISIBLE_DEVICES; none if it was never set */
	bool in_bus_order;

	uint64_t opened; /* a bit for each /dev/nvidiaN, looked for only in a pid namespace */
};

/*
 * Fills in each reading's `used_by_job` and `hidden`, and its memory if that is the host's. It may
 * wait as TREE_COMMANDS does.
 */
void gpu_claims_settle(struct gpu_claims *claims, struct gpu_device *devices, size_t count);
void gpu_claims_free(struct gpu_claims *claims);
