/* One log as plain text that can be read at any offset, however it is stored or arrives. */
#pragma once

#include <sys/stat.h>
#include <sys/types.h>

#include "input/reading.h"

struct log;

enum log_flags {
	LOG_FOLLOW = 1,   /* take what is added to a file after it was opened */
	LOG_MAY_WAIT = 2, /* the file need not exist yet */
	LOG_PLAIN = 4,    /* take the bytes for lines of text, whatever they look like */
	LOG_ONE_FILE = 8, /* keep to the file that was opened, though another takes its name */
	LOG_METRICS = 16, /* the path is a file or a folder of metrics, or will be */
};

enum log_event {
	LOG_STILL,
	LOG_GREW,
	LOG_ROTATED,   /* it goes on in a new file */
	LOG_RESTARTED, /* what was read before is gone, and offsets start again from 0 */
};

struct log_state {
	uint64_t size;
	int64_t modified;   /* milliseconds since 1970; 0 for a pipe */
	int pipe;           /* the descriptor to wait on while a pipe is open, else -1 */
	int percent;        /* of the decoding */
	bool busy;          /* log_poll() has more to do at once */
	bool missing;       /* the file has yet to appear */
	bool failed;        /* it cannot be read any further, and the remark says why */
	bool no_room;       /* no more of a pipe can be kept, and the remark says why */
	const char *remark; /* names the log, and is safe to show; or NULL. Lent until a poll */
	bool remark_passes; /* it tells of an event, not of how things stand */
};

/*
 * The path "-" is standard input, and a folder is the files of metrics in it. `name` is for
 * messages. NULL with a problem.
 */
struct log *log_open(const char *path, const char *name, const struct reading *reading,
                     unsigned flags, struct problem *problem);

/* The same for a file of metrics whose names are to have a subfolder before them, which is copied.
 */
struct log *log_open_within(const char *path, const char *subfolder, const struct reading *reading,
                            unsigned flags, struct problem *problem);
void log_free(struct log *log);

/* Looks for more, and works for a few milliseconds at most. */
enum log_event log_poll(struct log *log);

/* Polls until a file is decoded or a pipe has closed. 0, or -1 with a problem. */
int log_complete(struct log *log, struct problem *problem);

/* Whether a file now holds more than has been taken from it. */
bool log_outgrown(const struct log *log);

/* Whether it reads that file, under whatever name the file has now. */
bool log_holds(const struct log *log, const struct stat *file);

/* Its writer has ended, so the next poll holds back no unfinished record. */
void log_expect_end(struct log *log);

/* Stops looking at the file's name. What has been taken can still be read. */
void log_unfollow(struct log *log);

/* Drops what came before the last rotation, so that offsets start again from 0. */
void log_forget_past(struct log *log);

/* Goes on in another file, as if the log had been rotated. */
void log_continue(struct log *log, const char *path);

/* The same bytes, and all later ones, are now in another file. */
void log_relocate(struct log *log, const char *path);

/*
 * Reads only those bytes of a file; `end` may be UINT64_MAX. The first call must come before any
 * text is read, and later ones only bring the end in, as far as what has been taken. A truncation
 * puts the start back to 0.
 */
void log_set_range(struct log *log, uint64_t start, uint64_t end);

/*
 * After no_room, lends the pipe's next bytes until the next call: first those that were read and
 * not kept, then whatever can be read at once. They are none if the pipe is not plain text. It
 * closes the pipe at its end.
 */
struct span log_take_unkept(struct log *log);

const char *log_name(const struct log *log);
struct log_state log_state(const struct log *log);

/* Like pread(), but returns a negative errno. The context is a struct log. */
ssize_t log_read(void *context, char *out, size_t size, uint64_t offset);
