/* Passes one of a job's streams on unchanged, with a copy for the recorder. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

/* Any descriptor may be -1. All but the cues are closed once the stream is over. */
struct tee {
	int from, to;
	int copy;  /* non-blocking; given up if the recorder dies or hangs */
	int spare; /* takes the place of a copy that is given up */
	/* Pipes whose end is a cue: to begin; and to stop, having passed on what is waiting. */
	int begin, stop;
	int done; /* closed when the thread returns */
	uint64_t uncopied;
	bool is_running;
	pthread_t thread;
};

#define TEE_NONE ((struct tee){ -1, -1, -1, -1, -1, -1, -1, .uncopied = 0 })

/* Starts its thread, if it has a stream. Returns whether it is running. */
bool tee_start(struct tee *tee);
void tee_join(struct tee *tee);

void tee_close(struct tee *tee);
