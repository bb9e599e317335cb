/* What stands behind a session (a recorded job, a Slurm job, a folder) and how it drives one. */
#pragma once

#include "app/session.h"
#include "input/log.h"
#include "recorder/packet.h"

/* The first member of each kind of feed. Every call but `free` may be NULL. */
struct feed {
	void (*tick)(struct feed *feed); /* about once a second */
	void (*describe)(struct feed *feed, struct session_status *status);
	void (*send)(struct feed *feed, const struct packet *packet);
	void (*keep_gpus)(struct feed *feed, const struct gpu_reading *readings, size_t count);
	bool (*is_busy)(struct feed *feed);
	void (*free)(struct feed *feed);
};

/*
 * The session owns the feed. Unless it is to follow, it ends when it has read what there is.
 * It does nothing until session_start().
 */
struct session *session_new(const struct workspace *workspace, const char *title, struct feed *feed,
                            bool follow);
void session_start(struct session *session);

/*
 * Opens a log, to be followed if the session is. `job` numbers the program that wrote it, from 0.
 * NULL with a problem; else lent by the session.
 */
struct log *session_add_log(struct session *session, const char *path, const char *name,
                            unsigned flags, uint32_t job, struct problem *problem);

/* Moves a job's logs to another place in the order. At the end, everything is read again. */
void session_renumber_job(struct session *session, uint32_t job, uint32_t number);

/* Whether the path leads to one of its logs, as a link does or a new name. */
bool session_has_log(const struct session *session, const char *path);

/* Any state but JOB_ENDED. `started` is in milliseconds since 1970, or 0. */
void session_set_job(struct session *session, enum job_state state, int64_t started);

/* Says that the job writes to a terminal, and so holds no lines back. */
void session_set_unbuffered(struct session *session);

/* Each copies its text, and is as its namesake in analysis.h. */
void session_set_command(struct session *session, const char *command);
void session_set_directory(struct session *session, const char *directory);
void session_explain_kill(struct session *session, const char *advice);

/* Says how long the job has paused before, so that its present silence can be judged at once. */
void session_set_longest_pause(struct session *session, int64_t milliseconds);

/* The job is over. The ending is copied, and is NULL if nothing is known of it. */
void session_end(struct session *session, const struct ending *ending, int64_t ended);

/* Ends once it has read what there is, though the job is not over. */
void session_stop_following(struct session *session);

/* On the screen it stands until replaced or withdrawn with NULL; elsewhere it is printed. */
void session_set_notice(struct session *session, const char *text);

/* Raises an alert that the log cannot show, or with NULL withdraws it. `kind` is a literal. */
void session_set_alert(struct session *session, const char *kind, const char *text);

/* Milliseconds since a log last grew. */
int64_t session_silence(const struct session *session);
