#include "input/log.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/io.h"
#include "base/memory.h"
#include "input/follower.h"
#include "input/gathering.h"
#include "input/layers.h"
#include "input/sniff.h"
#include "input/spool.h"

#define SLICE_MS 4
#define SETTLE_MS 2000 /* a record that is unfinished for this long is shown as it is */
#define CHUNK (128 << 10)

struct log {
	char *name, *subfolder;
	struct gathering *gathering; /* for a folder, which needs nothing below */
	const struct reading *reading;
	unsigned flags;
	int64_t grown;             /* clock_ticks() when the file last grew */
	struct follower *follower; /* for a file */
	struct spool copy;         /* for a pipe */
	uint64_t start, end;       /* of what is read of a file */
	int pipe;
	struct buffer unkept; /* what was read of it when there was no more room */
	bool no_room, passes_on;
	struct layers *layers;
	bool has_range, writer_ended, failed, damaged, remark_passes;
	char *remark;
};

static uint64_t stored_size(const struct log *log)
{
	if (!log->follower)
		return log->copy.extents.size;

	uint64_t end = LESSER(follower_size(log->follower), log->end);

	return end - LESSER(end, log->start);
}

static ssize_t read_stored(void *context, char *out, size_t size, uint64_t offset)
{
	struct log *log = context;
	uint64_t end = stored_size(log);

	if (!log->follower)
		return spool_read(&log->copy, out, size, offset);
	return follower_read(log->follower, out, LESSER(size, end - LESSER(end, offset)),
	                     log->start + offset);
}

static void remark(struct log *log, bool passes, const char *words, const char *detail)
{
	struct problem line;

	problem_set(&line, "%s%s%s", log->name, words, detail);
	xreplace(&log->remark, span_of(line.text));
	log->remark_passes = passes;
}

static void withdraw_remark(struct log *log)
{
	free(log->remark);
	log->remark = NULL;
}

static void fail(struct log *log, const char *why)
{
	remark(log, false, ": ", why);
	log->failed = true;
}

static void start_over(struct log *log)
{
	layers_free(log->layers);
	log->layers = layers_new((struct store){ read_stored, log }, log->reading,
	                         log->flags & LOG_PLAIN, log->subfolder);
	log->failed = false;
}

static bool is_plain_text(struct log *log, struct span unkept)
{
	char bytes[SNIFF_SAMPLE];
	struct span kept = store_sample((struct store){ read_stored, log }, bytes, SNIFF_SAMPLE, 0);

	return !log->reading->encoding &&
	       sniff_kind(kept.len ? kept : unkept, true).format == FORMAT_TEXT;
}

static void keep(struct log *log, struct span bytes)
{
	struct problem problem;

	if (!spool_add(&log->copy, bytes, &problem))
		return;
	log->no_room = true;
	log->passes_on = is_plain_text(log, bytes);
	buffer_add(&log->unkept, bytes);
	remark(log, false, ": ", problem.text);
}

/* Lends what can be read at once. */
static struct span read_chunk(struct log *log)
{
	static char chunk[CHUNK];
	bool readable = log->pipe >= 0 && io_readable(log->pipe, 0);
	ssize_t count = readable ? read(log->pipe, chunk, CHUNK) : 0;

	if (count < 0 && errno != EAGAIN && errno != EINTR)
		fail(log, strerror(errno));
	if (readable && (!count || log->failed))
		io_close(&log->pipe);
	return (struct span){ chunk, GREATER(count, 0) };
}

static void read_pipe(struct log *log)
{
	int64_t until = clock_ticks() + SLICE_MS;

	for (struct span bytes;
	     !log->no_room && clock_ticks() < until && (bytes = read_chunk(log)).len;)
		keep(log, bytes);
}

/* Tells of rotations and restarts only. */
static enum log_event follow_file(struct log *log)
{
	struct follower *follower = log->follower;
	int before = follower_trouble(follower);
	enum follower_event event = follower_poll(follower);
	int trouble = follower_trouble(follower);

	if (event != FOLLOWER_STILL)
		log->grown = clock_ticks();
	if (before && !trouble && !log->failed)
		withdraw_remark(log);
	/* Trainers write such files anew as a matter of course, with all that they had. */
	if ((event == FOLLOWER_ROTATED || event == FOLLOWER_TRUNCATED ||
	     event == FOLLOWER_REPLACED) &&
	    layers_hold_scalars(log->layers)) {
		follower_forget_past(follower);
		return LOG_RESTARTED;
	}
	if (trouble == -ENOENT && !before && follower_modified(follower) &&
	    !(log->flags & LOG_ONE_FILE))
		remark(log, true, " is gone; waiting for it to come back", "");
	else if (trouble && trouble != -ENOENT && trouble != before)
		remark(log, false, ": ", strerror(-trouble));
	else if (event == FOLLOWER_ROTATED)
		remark(log, true, " was rotated", "");
	else if (event == FOLLOWER_FILLED)
		remark(log, true, ": some lines reached it late, and are shown out of order", "");
	else if (event == FOLLOWER_TRUNCATED || event == FOLLOWER_REPLACED)
		remark(log, true, event == FOLLOWER_TRUNCATED ? " was truncated" : " was replaced",
		       "; reading it from the start");
	if (event == FOLLOWER_TRUNCATED || event == FOLLOWER_REPLACED)
		return LOG_RESTARTED;
	return event == FOLLOWER_ROTATED ? LOG_ROTATED : LOG_STILL;
}

static bool is_settled(const struct log *log)
{
	if (!log->follower)
		return log->pipe < 0 || log->no_room;
	return !(log->flags & LOG_FOLLOW) || log->writer_ended ||
	       clock_ticks() - log->grown >= SETTLE_MS;
}

static void decode(struct log *log)
{
	struct layers_input input = { .size = stored_size(log),
		                      .whole = log->pipe < 0 || log->no_room,
		                      .may_grow = log->flags & LOG_FOLLOW,
		                      .settled = is_settled(log) };
	struct problem problem;

	if (layers_work(log->layers, input, clock_ticks() + SLICE_MS, &problem)) {
		fail(log, problem.text);
		return;
	}

	const char *damage = layers_state(log->layers).damage;

	if (log->no_room)
		return;
	if (damage)
		remark(log, false, ": ", damage);
	else if (log->damaged && !log->remark_passes)
		withdraw_remark(log);
	log->damaged = damage;
}

static enum log_event advance(struct log *log, bool follow)
{
	if (log->gathering)
		return gathering_poll(log->gathering, follow);

	uint64_t before = layers_state(log->layers).size;
	enum log_event event = follow ? follow_file(log) : LOG_STILL;

	if (event == LOG_RESTARTED)
		log->start = 0;
	else if (layers_outdated(log->layers) && !log->failed)
		event = LOG_RESTARTED;
	if (event == LOG_RESTARTED)
		start_over(log);
	read_pipe(log);
	if (!log->failed)
		decode(log);
	if (log->failed)
		io_close(&log->pipe);
	return event == LOG_STILL && layers_state(log->layers).size > before ? LOG_GREW : event;
}

/* ---- The interface ---- */

/* Returns 0 or a negative errno. */
static int open_origin(struct log *log, const char *path)
{
	bool is_input = !strcmp(path, "-") || !strcmp(path, "/dev/stdin");
	struct stat status;

	if (log->flags & LOG_METRICS ||
	    (!is_input && !stat(path, &status) && S_ISDIR(status.st_mode))) {
		log->gathering = gathering_new(path, log->reading, log->flags);
		gathering_poll(log->gathering, log->flags & LOG_FOLLOW);
		return gathering_state(log->gathering).missing && !(log->flags & LOG_METRICS)
		               ? -EISDIR
		               : 0;
	}
	if (is_input ? fstat(STDIN_FILENO, &status) : stat(path, &status)) {
		if (errno != ENOENT || !(log->flags & LOG_MAY_WAIT))
			return -errno;
		status.st_mode = S_IFREG;
	}
	if (S_ISDIR(status.st_mode))
		return -EISDIR;
	if (S_ISREG(status.st_mode)) {
		unsigned flags = (log->flags & LOG_ONE_FILE ? FOLLOWER_ONE_FILE : 0) |
		                 (log->flags & LOG_FOLLOW ? FOLLOWER_HOLES : 0);

		log->follower =
			is_input ? follower_adopt(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), flags)
				 : follower_new(path, flags);
		follower_poll(log->follower);
		log->grown =
			clock_ticks() - GREATER(clock_now() - follower_modified(log->follower), 0);
		return follower_trouble(log->follower) == -ENOENT ? 0
		                                                  : follower_trouble(log->follower);
	}
	if (!S_ISFIFO(status.st_mode) && !S_ISSOCK(status.st_mode) && !io_is_null_device(&status))
		return -ENODEV;
	log->pipe = is_input ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
	                     : open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	log->flags &= ~LOG_FOLLOW;
	return log->pipe < 0 ? -errno : 0;
}

static struct log *open_log(const char *path, const char *name, const char *subfolder,
                            const struct reading *reading, unsigned flags, struct problem *problem)
{
	struct log *log = xcalloc(1, sizeof(*log));

	*log = (struct log){ .name = xstrdup(name),
		             .subfolder = subfolder ? xstrdup(subfolder) : NULL,
		             .reading = reading,
		             .flags = flags,
		             .end = UINT64_MAX,
		             .pipe = -1 };
	log->copy.sparing = true;
	start_over(log);

	int result = open_origin(log, path);

	if (result)
		fail(log, result == -ENODEV ? "is a device, not a log" : strerror(-result));
	else if (!log->gathering)
		advance(log, false);
	if (log->follower && log_state(log).missing && !(flags & LOG_ONE_FILE))
		remark(log, false, ": waiting for it to appear", "");
	if (!log_state(log).failed)
		return log;
	problem_set(problem, "%s", log_state(log).remark);
	log_free(log);
	return NULL;
}

struct log *log_open(const char *path, const char *name, const struct reading *reading,
                     unsigned flags, struct problem *problem)
{
	return open_log(path, name, NULL, reading, flags, problem);
}

struct log *log_open_within(const char *path, const char *subfolder, const struct reading *reading,
                            unsigned flags, struct problem *problem)
{
	return open_log(path, path, subfolder, reading, flags, problem);
}

void log_free(struct log *log)
{
	if (log->gathering)
		gathering_free(log->gathering);
	layers_free(log->layers);
	follower_free(log->follower);
	spool_free(&log->copy);
	io_close(&log->pipe);
	buffer_free(&log->unkept);
	free(log->remark);
	free(log->name);
	free(log->subfolder);
	free(log);
}

enum log_event log_poll(struct log *log)
{
	return advance(log, log->flags & LOG_FOLLOW);
}

int log_complete(struct log *log, struct problem *problem)
{
	while (!log->no_room && (log_state(log).busy || log->pipe >= 0)) {
		if (!log_state(log).busy)
			io_readable(log->pipe, -1);
		advance(log, false);
	}

	struct log_state state = log_state(log);

	return state.failed || state.no_room ? problem_set(problem, "%s", state.remark) : 0;
}

bool log_outgrown(const struct log *log)
{
	return log->follower && log->end == UINT64_MAX && follower_outgrown(log->follower);
}

bool log_holds(const struct log *log, const struct stat *file)
{
	return log->follower && follower_holds(log->follower, file);
}

void log_expect_end(struct log *log)
{
	log->writer_ended = true;
	if (log->gathering)
		gathering_expect_end(log->gathering);
}

void log_unfollow(struct log *log)
{
	log->flags &= ~LOG_FOLLOW;
}

void log_forget_past(struct log *log)
{
	follower_forget_past(log->follower);
	start_over(log);
	advance(log, false);
}

void log_continue(struct log *log, const char *path)
{
	follower_continue(log->follower, path);
}

void log_relocate(struct log *log, const char *path)
{
	follower_move(log->follower, path);
}

void log_set_range(struct log *log, uint64_t start, uint64_t end)
{
	if (log->has_range) {
		log->end = GREATER(end, log->start + stored_size(log));
		return;
	}
	log->has_range = true;
	log->start = start;
	log->end = end;
	start_over(log);
	advance(log, false);
}

struct span log_take_unkept(struct log *log)
{
	struct span bytes = log->unkept.len ? buffer_span(&log->unkept) : read_chunk(log);

	log->unkept.len = 0;
	return log->passes_on ? bytes : span_of("");
}

const char *log_name(const struct log *log)
{
	return log->name;
}

struct log_state log_state(const struct log *log)
{
	if (log->gathering && !log->failed)
		return gathering_state(log->gathering);

	struct layers_state text = layers_state(log->layers);
	struct log_state state = { .size = text.size,
		                   .pipe = log->pipe,
		                   .percent = log->failed ? 100 : text.percent,
		                   .busy = text.busy && !log->failed,
		                   .failed = log->failed,
		                   .no_room = log->no_room,
		                   .remark = log->remark,
		                   .remark_passes = log->remark_passes };

	if (log->follower) {
		state.modified = follower_modified(log->follower);
		state.missing = follower_trouble(log->follower) == -ENOENT && !state.modified;
	}
	return state;
}

ssize_t log_read(void *context, char *out, size_t size, uint64_t offset)
{
	struct log *log = context;

	return log->gathering ? gathering_read(log->gathering, out, size, offset)
	                      : layers_read(log->layers, out, size, offset);
}
