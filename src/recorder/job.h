/* One job's folder, as tftail(5) describes it. */
#pragma once

#include "base/buffer.h"
#include "base/problem.h"
#include "base/string_list.h"
#include "recorder/job_output.h"
#include "recorder/job_report.h"

#define JOB_FORMAT 1
#define JOB_HEARTBEAT_MS 60000 /* between touches of the JOB_FACTS file */

#define JOB_FACTS "job"
#define JOB_LOG "log"
#define JOB_SOCKET "socket"
#define JOB_RESERVE "last-bytes"
#define JOB_STATUS "status"
#define JOB_LOCK "watcher"
#define JOB_GPUS "gpus"
#define JOB_MEMORY "memory"
#define JOB_STACKS "stacks"

/* Its strings are its own, and are not safe to show. */
struct job {
	char *folder, *log;
	char *named_log; /* as --log gave it, though the log may since have moved; or NULL */
	char *host, *directory;
	char *command; /* quoted as for a shell; empty for a pipe */
	char *title;   /* the same, less the folders of a program that is named from the root */
	char *name;    /* NULL unless it was given one */
	struct strings arguments;
	int64_t started;
	int recorder;
	bool has_terminal; /* the recorder's, through which it takes keys */
	bool has_heartbeat;
	bool is_watched; /* it is to have a watcher, even after its end */
	struct job_output outputs[JOB_OUTPUTS];
	struct job_report report;
};

enum job_standing {
	JOB_IS_LIVE,
	JOB_IS_ELSEWHERE, /* its recorder shows signs of life on another host */
	JOB_IS_OVER,
	JOB_IS_LOST, /* its recorder died without a word */
};

/* Each returns 0, or -1 with a problem and nothing to free. */
int job_load(struct job *job, int number, struct problem *problem);
int job_load_folder(struct job *job, const char *folder, int number, struct problem *problem);
void job_free(struct job *job);

/* Reads the facts again, into new strings. They are left alone if the file is unreadable. */
void job_refresh(struct job *job);

bool job_is_here(const struct job *job);
bool job_recorder_lives(const struct job *job); /* for one that is here */

/* When it last wrote, or was known to be running, in milliseconds since 1970. */
int64_t job_last_active(const struct job *job);

/* May refresh the job. */
enum job_standing job_standing(struct job *job);

/* The job's status as a shell gives it, or -1 if it has none. */
int job_exit_status(const struct job_report *report);

/* Each appends lines for the JOB_FACTS file. `command`, `name` and `log` may be NULL. */
void job_note_start(struct buffer *out, char *const *command, const char *name, const char *log);
void job_note_log(struct buffer *out, const char *log);
void job_note_outputs(struct buffer *out, const struct job_output outputs[JOB_OUTPUTS]);
void job_note_output_ends(struct buffer *out, const struct job_output outputs[JOB_OUTPUTS]);
void job_note_number(struct buffer *out, const char *key, int64_t number);
void job_note_gap(struct buffer *out, uint64_t offset, uint64_t bytes, uint64_t line,
                  enum disk_trouble reason);

/* "full", "stalled" or "failing". */
const char *disk_trouble_name(int64_t trouble);
