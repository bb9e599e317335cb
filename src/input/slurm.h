/* What Slurm's commands say about a job. Pure text handling: nothing here starts them. */
#pragma once

#include "input/folder.h"

#define SLURM_SACCT_FIELDS "JobIDRaw,JobID,State,User,NodeList,WorkDir,JobName"
#define SLURM_SACCT_FIELDS_WITH_FILES SLURM_SACCT_FIELDS ",StdOut,StdErr"

enum slurm_phase {
	SLURM_UNKNOWN, /* the text describes no job */
	SLURM_ENDED,
	SLURM_PENDING,
	SLURM_RUNNING,
};

/* A job, or all the tasks of an array. A zeroed one is empty. Its text is not safe to show. */
struct slurm_job {
	enum slurm_phase phase;
	char state[32];        /* once ended: COMPLETED, or how the first task that did not ended */
	char reason[64];       /* why it is pending */
	char *directory;       /* or NULL */
	struct path_list logs; /* of the tasks that have started */
	bool logs_guessed;     /* Slurm did not say, so they have its default names */
};

/* Whether it has the form 123, 123_4 or 123+0. */
bool slurm_is_job_id(const char *text);

/* Each fills an empty job: from `scontrol show job`, or `sacct -X -n -P` with the above fields. */
void slurm_parse_scontrol(struct span text, struct slurm_job *job);
void slurm_parse_sacct(struct span text, bool with_files, struct slurm_job *job);

void slurm_job_free(struct slurm_job *job);
