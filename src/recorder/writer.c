#include "recorder/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/io.h"
#include "base/memory.h"
#include "recorder/backlog.h"
#include "recorder/job.h"
#include "recorder/log_file.h"

#define RESERVE_BYTES (64 << 10)
#define SMALL_BATCH (BACKLOG_USUAL / 4)
#define GATHER_MS 2
#define RETRY_MS 250
#define STALL_MS 2000
#define NAME_CHECK_MS 1000

struct writer {
	struct writer_spec spec;
	pthread_t thread;

	/* The thread's own. */
	struct backlog batch;
	struct log_file log;
	int reserve;
	size_t reserve_size;
	int64_t next_check, next_heartbeat;

	pthread_mutex_t lock;
	pthread_cond_t work, room;
	struct backlog pending;
	int64_t busy_since; /* or 0 */
	bool gathering, ending, stopping;
	struct buffer last_facts;
	struct job_report report;
};

static void wait_for(pthread_cond_t *condition, pthread_mutex_t *lock, int64_t milliseconds)
{
	int64_t until = clock_now() + milliseconds;

	pthread_cond_timedwait(condition, lock,
	                       &(struct timespec){ until / 1000, until % 1000 * 1000000 });
}

/* ---- The thread. It holds the lock except while it touches the disk. ---- */

static void wake_recorder(const struct writer *writer)
{
	/* A full pipe is as good as another byte. */
	while (write(writer->spec.wake, "", 1) < 0 && errno == EINTR)
		;
}

static void enter_disk(struct writer *writer)
{
	writer->busy_since = clock_ticks();
	pthread_mutex_unlock(&writer->lock);
}

static void leave_disk(struct writer *writer)
{
	pthread_mutex_lock(&writer->lock);
	writer->busy_since = 0;
}

/* If this fails too, viewers still hear of it through the socket. */
static void file_facts(struct writer *writer, struct buffer *facts)
{
	enter_disk(writer);
	io_write(writer->spec.facts, buffer_span(facts));
	leave_disk(writer);
	buffer_free(facts);
	wake_recorder(writer);
}

static void file_gap(struct writer *writer)
{
	struct backlog *batch = &writer->batch;
	uint64_t dropped = backlog_take_dropped(batch);
	struct buffer facts = { 0 };

	if (!dropped)
		return;
	writer->report.gaps++;
	writer->report.lost += (int64_t)dropped;
	writer->report.gap_line = (int64_t)writer->log.lines;
	writer->report.gap_reason = batch->reason;
	job_note_gap(&facts, writer->log.size, dropped, writer->log.lines, batch->reason);
	file_facts(writer, &facts);
}

static void take_pending(struct writer *writer)
{
	struct backlog spent = writer->batch;

	backlog_clear(&spent);
	writer->batch = writer->pending;
	writer->pending = spent;
	pthread_cond_signal(&writer->room);
	file_gap(writer);
}

/* One try at the oldest output. Returns whether the disk took it. */
static bool flush(struct writer *writer)
{
	if (!backlog_length(&writer->batch))
		take_pending(writer);

	enter_disk(writer);

	struct span left = backlog_span(&writer->batch);
	enum disk_trouble trouble = log_file_write(&writer->log, &left);

	leave_disk(writer);
	backlog_consume(&writer->batch, backlog_length(&writer->batch) - left.len);
	if (trouble != writer->report.trouble)
		wake_recorder(writer);
	writer->report.trouble = trouble;
	return !trouble;
}

/* The last bytes say why a job died, so they go into room that was set aside at the start. */
static void rescue_last_bytes(struct writer *writer)
{
	struct backlog *batch = &writer->batch;
	enum disk_trouble reason = writer->report.trouble;

	backlog_join(batch, &writer->pending, writer->reserve_size, reason);

	enter_disk(writer);
	if (io_write(writer->reserve, backlog_span(batch)) ||
	    ftruncate(writer->reserve, (off_t)backlog_length(batch)))
		backlog_shed(batch, 0, reason);
	leave_disk(writer);
	writer->report.rescued = (int64_t)backlog_length(batch);
	writer->report.gap_reason = reason;
	writer->report.trouble = DISK_FINE;
	backlog_consume(batch, backlog_length(batch));
	file_gap(writer);
}

static void follow_log(struct writer *writer)
{
	struct buffer facts = { 0 };

	enter_disk(writer);

	bool moved = log_file_follow(&writer->log);

	leave_disk(writer);
	if (!moved)
		return;
	job_note_log(&facts, writer->log.path);
	file_facts(writer, &facts);
	writer->report.moves++;
}

/* Does what is due whether or not the job prints. Returns how long until more will be. */
static int64_t do_chores(struct writer *writer)
{
	int64_t now = clock_ticks();

	if (now >= writer->next_heartbeat) {
		writer->next_heartbeat = now + JOB_HEARTBEAT_MS;
		enter_disk(writer);
		futimens(writer->spec.facts, NULL);
		leave_disk(writer);
	}
	if (now >= writer->next_check) {
		writer->next_check = writer->spec.log_path ? now + NAME_CHECK_MS : INT64_MAX;
		follow_log(writer);
	}
	return LESSER(writer->next_check, writer->next_heartbeat) - now;
}

static void file_ending(struct writer *writer)
{
	struct job_report *report = &writer->report;
	struct buffer facts = writer->last_facts;
	int64_t now = clock_now();

	follow_log(writer);
	/* One round each for the batch and for what was pending when the job ended. */
	for (int round = 0; round < 2 && flush(writer); round++)
		;
	if (report->trouble)
		rescue_last_bytes(writer);
	enter_disk(writer);
	log_file_put_back(&writer->log);
	io_close(&writer->reserve);
	if (!report->rescued)
		unlinkat(writer->spec.folder, JOB_RESERVE, 0);
	leave_disk(writer);

	if (report->rescued)
		job_note_number(&facts, "rescued", report->rescued);
	if (report->code >= 0)
		job_note_number(&facts, "exit", report->code);
	if (report->signal >= 0)
		job_note_number(&facts, "signal", report->signal);
	job_note_number(&facts, "ended", now);
	file_facts(writer, &facts);
	report->ended = now;
	writer->ending = false;
}

/* Waking for every line of a flood would take processor time from the job. */
static void gather(struct writer *writer)
{
	if (backlog_length(&writer->pending) >= SMALL_BATCH || writer->ending || writer->stopping)
		return;
	writer->gathering = true;
	wait_for(&writer->work, &writer->lock, GATHER_MS);
	writer->gathering = false;
}

static void *write_log(void *context)
{
	struct writer *writer = context;

	pthread_mutex_lock(&writer->lock);
	for (;;) {
		int64_t rest = do_chores(writer);
		bool holding = backlog_length(&writer->batch) || backlog_length(&writer->pending);

		if (writer->ending)
			file_ending(writer);
		else if (holding && flush(writer))
			gather(writer);
		else if (writer->stopping)
			break;
		else
			wait_for(&writer->work, &writer->lock, holding ? RETRY_MS : rest);
	}
	pthread_mutex_unlock(&writer->lock);
	return NULL;
}

/* ---- The recorder's side ---- */

static void set_room_aside(struct writer *writer)
{
	struct rlimit limit = { .rlim_cur = RLIM_INFINITY };
	int folder = writer->spec.folder;

	getrlimit(RLIMIT_FSIZE, &limit);
	writer->reserve_size = LESSER(LESSER(limit.rlim_cur, io_room(folder, 0)), RESERVE_BYTES);
	writer->reserve = openat(folder, JOB_RESERVE, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
	posix_fallocate(writer->reserve, 0, (off_t)writer->reserve_size);
}

static void writer_free(struct writer *writer)
{
	log_file_free(&writer->log);
	io_close(&writer->reserve);
	pthread_mutex_destroy(&writer->lock);
	pthread_cond_destroy(&writer->work);
	pthread_cond_destroy(&writer->room);
	backlog_free(&writer->batch);
	backlog_free(&writer->pending);
	free(writer);
}

struct writer *writer_start(const struct writer_spec *spec)
{
	struct writer *writer = xcalloc(1, sizeof(*writer));

	writer->spec = *spec;
	writer->report = JOB_REPORT_EMPTY;
	writer->batch = backlog_new();
	writer->pending = backlog_new();
	writer->log = log_file_new(spec->log, spec->log_path, spec->folder_path);
	set_room_aside(writer);
	pthread_mutex_init(&writer->lock, NULL);
	pthread_cond_init(&writer->work, NULL);
	pthread_cond_init(&writer->room, NULL);

	int error = pthread_create(&writer->thread, NULL, write_log, writer);

	if (!error)
		return writer;
	writer_free(writer);
	errno = error;
	return NULL;
}

/* How much longer the write in progress may hold the caller up. */
static int64_t patience_left(const struct writer *writer)
{
	if (writer->report.trouble)
		return 0;
	return writer->spec.patience -
	       (writer->busy_since ? clock_ticks() - writer->busy_since : 0);
}

void writer_add(struct writer *writer, struct span bytes)
{
	struct backlog *pending = &writer->pending;

	pthread_mutex_lock(&writer->lock);
	for (int64_t left; backlog_length(pending) &&
	                   backlog_length(pending) + bytes.len > BACKLOG_USUAL &&
	                   (left = patience_left(writer)) > 0;)
		wait_for(&writer->room, &writer->lock, left);
	backlog_add(pending, bytes, writer->report.trouble ? writer->report.trouble : DISK_STALLED);
	if (!writer->report.trouble &&
	    (!writer->gathering || backlog_length(pending) >= SMALL_BATCH))
		pthread_cond_signal(&writer->work);
	pthread_mutex_unlock(&writer->lock);
}

void writer_end(struct writer *writer, int code, int signal, struct buffer facts)
{
	pthread_mutex_lock(&writer->lock);
	writer->last_facts = facts;
	writer->report.code = code;
	writer->report.signal = signal;
	writer->ending = true;
	pthread_cond_signal(&writer->work);
	pthread_mutex_unlock(&writer->lock);
}

void writer_report(struct writer *writer, struct job_report *report)
{
	const struct job_report *known = &writer->report;

	pthread_mutex_lock(&writer->lock);

	bool stalled = writer->busy_since && clock_ticks() - writer->busy_since > STALL_MS;

	report->trouble = stalled ? DISK_STALLED : known->trouble;
	report->moves = known->moves;
	report->gaps = known->gaps;
	report->lost = known->lost;
	report->gap_line = known->gap_line;
	report->gap_reason = known->gap_reason;
	if (known->ended) {
		report->rescued = known->rescued;
		report->ended = known->ended;
		report->code = known->code;
		report->signal = known->signal;
	}
	pthread_mutex_unlock(&writer->lock);
}

void writer_stop(struct writer *writer)
{
	pthread_mutex_lock(&writer->lock);
	writer->stopping = true;
	pthread_cond_signal(&writer->work);
	pthread_mutex_unlock(&writer->lock);
	pthread_join(writer->thread, NULL);
	writer_free(writer);
}
