/*
 * The recorder's loop: output to the writer, keys and signals to the job, reports to viewers.
 * It never parses the output, and never waits for a viewer.
 */
#pragma once

#include "recorder/packet.h"
#include "recorder/terminal.h"
#include "recorder/writer.h"

/* The descriptors are closed only by the recorder's exit. */
struct relay {
	struct terminal terminal; /* has no job when a pipe is recorded */
	int output;               /* the terminal's master, or that pipe */
	int listener;             /* negative if there is no socket */
	int wake;                 /* readable when the job's state or the writer's has changed */
	struct writer *writer;
	struct job_report report;
};

/* Returns, with the writer stopped, when the job has ended and nothing else can print. */
void relay_run(struct relay *relay, int first_viewer);
