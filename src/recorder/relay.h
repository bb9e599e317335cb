/*
 * The recorder's loop: output to the writer, keys and signals to the job, reports to viewers.
 * It never parses the output, and never waits for a viewer.
 */
#pragma once

#include "recorder/job_output.h"
#include "recorder/job_terminal.h"
#include "recorder/packet.h"
#include "recorder/writer.h"

/* The descriptors are closed only by the recorder's exit. */
struct relay {
	struct job_terminal terminal;  /* has no job when a pipe is recorded, or a stand-in's job */
	struct job_output *outputs;    /* of a stand-in's job, else NULL */
	int output_files[JOB_OUTPUTS]; /* to read those that are files */
	int output;                    /* the terminal's master, or a pipe, or negative */
	pid_t group;                   /* that the stand-in is in */
	int facts;
	int listener; /* negative if there is no socket */
	int wake;     /* readable when the job's state or the writer's has changed */
	struct writer *writer;
	struct job_report report;
	bool outlasts_viewers; /* as its folder goes when it does */
};

/*
 * Returns, with the writer stopped, when the job has ended and nothing else can print. `stand_in`
 * is the socket of the process that stands in for the job, or negative.
 */
void relay_run(struct relay *relay, int first_viewer, int stand_in);
