/* What Slurm's commands say about a job. Pure text handling: nothing here starts them. */
#pragma once

#include "base/span.h"
#include "input/path_list.h"

/* Names and paths may hold sacct's usual "|". Older versions lack the later fields. */
#define SLURM_SACCT_DELIMITER "\037"
#define SLURM_SACCT_FIELDS "JobIDRaw,JobID,State,User,NodeList,WorkDir,JobName"
#define SLURM_SACCT_FIELDS_WITH_FILES SLURM_SACCT_FIELDS ",StdOut,StdErr"
#define SLURM_SACCT_FIELDS_ALL SLURM_SACCT_FIELDS_WITH_FILES ",Restarts,SLUID"

/* A job of several tasks is in the last of these that any is in. */
enum slurm_phase {
	SLURM_UNKNOWN,   /* the text describes no job */
	SLURM_ELSEWHERE, /* another cluster of the federation has taken it */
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
	struct path_list
		possible_logs; /* of components that start no script, and seldom have one */
	bool logs_guessed;     /* Slurm did not say, so they have its default names */
	bool is_array;
	int64_t *log_tasks; /* each log's index in the array, in rising order; or -1 */
	size_t log_task_capacity;
	int64_t state_task; /* the index of the task whose state is given */
};

struct slurm_id {
	char job[48];
	char cluster[64]; /* or empty */
};

/*
 * Reads 123, 123_4 or 123+0, with or without ";cluster" as sbatch --parsable adds it. Returns false
 * if it is none. A later component stands for its whole job, whose script writes the log.
 */
bool slurm_read_id(const char *text, struct slurm_id *id);
bool slurm_is_job_id(const char *text);

/* Each fills an empty job: from `scontrol show job`, or `sacct -X -n -P` with the above fields. */
void slurm_parse_scontrol(struct span text, struct slurm_job *job);
void slurm_parse_sacct(struct span text, struct slurm_job *job);

enum slurm_refusal {
	SLURM_NO_SUCH_JOB, /* or it keeps no accounts */
	SLURM_NO_SUCH_FIELD,
	SLURM_OUT_OF_ORDER,
};

/* Why either command failed, by what it printed. */
enum slurm_refusal slurm_read_refusal(struct span errors);

void slurm_job_free(struct slurm_job *job);
