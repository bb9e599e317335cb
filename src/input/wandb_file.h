/* The journal that wandb keeps of a run, run-ID.wandb. Offline, it alone holds what was printed. */
#pragma once

#include <stdio.h>

#include "base/store.h"

/*
 * Returns the run's exit status, or -1 if it has recorded none. With `console`, all that the run
 * printed is written there; without, only the end of the file is read. Damaged parts are passed
 * over, and the transcript says where.
 */
int wandb_file_read(struct store store, uint64_t size, FILE *console);
