/*
 * A witness: an idle process that tells its parent of each signal that it gets. A signal does not
 * say how widely it was sent, but one that a witness got too was not meant for its parent alone.
 */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#define WITNESS_ANSWER 0

struct witness {
	pid_t pid;  /* or 0 if there is none */
	int socket; /* gives a byte for each signal, and WITNESS_ANSWER for each question; or -1 */
};

/* It is in the caller's process group, or in one of its own. It dies with the caller. */
struct witness witness_start(bool in_group);

/*
 * Asks for an answer, which comes after every signal that has been sent to the witness so far.
 * Given a `job`, it also does from now on what the caller cannot, being stopped: it stops the job
 * when the caller alone is stopped, and continues the caller when the job alone is continued.
 */
void witness_ask(const struct witness *witness, pid_t job);
