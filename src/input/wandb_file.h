/* The journal that wandb keeps of a run, run-ID.wandb. Offline, it alone holds what was printed. */
#pragma once

#include <stdio.h>

#include "base/buffer.h"
#include "base/store.h"

/* How far a journal has been read. Zeroed, it is at the start. */
struct wandb_file {
	uint64_t offset;
	struct buffer record; /* the chunks so far of one that is not yet whole */
	bool is_in_record, is_foreign;
	bool has_exited;
	int exit_status;
};

/*
 * Reads on, up to `size`. With `console`, what the run printed is written there; without, only the
 * end of the file is read. Damaged parts are passed over, and the transcript says where.
 */
void wandb_file_read(struct wandb_file *journal, struct store store, uint64_t size, FILE *console);
void wandb_file_free(struct wandb_file *journal);
