#include "app/job_catalog.h"

#include <math.h>
#include <signal.h>

#include "app/handle.h"
#include "app/job_feed.h"
#include "app/job_list.h"
#include "base/clock.h"
#include "base/io.h"
#include "base/paths.h"
#include "base/split.h"
#include "recorder/packet.h"
#include "recorder/store.h"
#include "report/redact.h"

#define RELOAD_MS 1000

/* What an entry points to, besides its job. */
struct job_words {
	struct synopsis synopsis;
	char *name, *note;
};

struct job_catalog {
	struct catalog catalog;
	uv_timer_t timer;
	const struct workspace *workspace;
	struct job_list list; /* in the entries' order */
	struct job_words *words;

	/* Jobs that nobody watched have no verdict until their logs are read, newest first. */
	struct session *judging;
	struct session_listener listener;
	int64_t judged_from; /* the number of the last to be tried */
};

static struct job_entry *find(struct job_catalog *self, size_t number)
{
	for (size_t i = 0; i < self->list.count; i++)
		if ((size_t)self->list.entries[i].job.report.number == number)
			return &self->list.entries[i];
	return NULL;
}

/* ---- From jobs to entries ---- */

/* A pipe's writer may be anywhere, and these programs run a command on other hosts. */
static bool ran_on_its_own_host(const struct job *job)
{
	for (size_t i = 0; i < job->arguments.count; i++)
		if (span_is_among(span_of(paths_base(job->arguments.items[i])),
		                  " ssh srun salloc sbatch mpirun mpiexec pdsh kubectl ray sky "))
			return false;
	return job->arguments.count;
}

/* The log's word comes first. As there, a name is taken without its domain. */
static char *host_at_fault(const struct job_entry *entry)
{
	if (entry->status.fault_host || !ran_on_its_own_host(&entry->job))
		return xstrdup_or_null(entry->status.fault_host);

	char *host = safe_copy(entry->job.host);

	host[strcspn(host, ".")] = '\0';
	return host;
}

static void take_status(struct synopsis *synopsis, const struct job_entry *job)
{
	const struct job_status *status = &job->status;
	int exit_status = job_exit_status(&job->job.report);

	synopsis->outcome = status->outcome;
	synopsis->word = xstrdup(job_entry_word(job));
	if (status->outcome == OUTCOME_FAILED)
		synopsis->cause = status->cause
		                          ? xstrdup(status->cause)
		                          : xprintf("The job exited with status %d", exit_status);
	synopsis->blames_machine = synopsis->cause && status->blames_machine;
	if (synopsis->blames_machine)
		synopsis->host = host_at_fault(job);
	if (status->outcome == OUTCOME_RUNNING && job->job.report.stopped)
		synopsis->trouble = xstrdup("stopped");
	for (size_t i = 0; i < status->alert_count; i++)
		synopsis_note_alert(synopsis, status->alerts[i].kind, status->alerts[i].text);
	if (job_status_alert(status, EARLIER_FAILURE))
		synopsis_note_runs(synopsis, status->failed_count, status->run_count);
	if (status->metric) {
		synopsis->main = synopsis->scores = xcalloc(1, sizeof(*synopsis->scores));
		synopsis->scores[synopsis->score_count++] =
			(struct score){ xstrdup(status->metric), status->last, NAN, false };
	}
}

static char *whereabouts(const struct job *job)
{
	char *plain = job_is_here(job) ? xprintf("in %s", job->directory)
	                               : xprintf("on %s, in %s", job->host, job->directory);
	char *safe = safe_copy(plain);

	free(plain);
	return safe;
}

static struct listing_entry describe(struct job_words *words, const struct job_entry *entry)
{
	const struct job *job = &entry->job;
	bool is_live = entry->status.outcome == OUTCOME_RUNNING;

	take_status(&words->synopsis, entry);
	words->name = job->name ? masked_copy(job->name) : NULL;
	words->note = whereabouts(job);
	return (struct listing_entry){
		.id = job->report.number,
		.name = words->name ? words->name : entry->title,
		.synopsis = &words->synopsis,
		.size = entry->size,
		.began = job->started,
		.modified = is_live                 ? clock_now()
		            : job->report.ended > 0 ? job->report.ended
		                                    : job_last_active(job),
		.note = words->note,
		.command = job->arguments.count ? entry->title : NULL,
		.progress = entry->status.updated ? &entry->status.progress : NULL,
		.curve = entry->status.points,
		.curve_length = entry->status.point_count,
		.is_live = is_live,
		.can_interrupt = entry->standing == JOB_IS_LIVE && job->arguments.count,
		.can_remove = !is_live,
	};
}

static void forget_entries(struct job_catalog *self)
{
	for (size_t i = 0; i < self->catalog.data.count; i++) {
		synopsis_free(&self->words[i].synopsis);
		free(self->words[i].name);
		free(self->words[i].note);
	}
	free(self->words);
	free(self->catalog.data.entries);
}

static void list_entries(struct job_catalog *self)
{
	struct listing_data *data = &self->catalog.data;

	forget_entries(self);
	data->count = self->list.count;
	data->entries = xcalloc(data->count + 1, sizeof(*data->entries));
	self->words = xcalloc(data->count + 1, sizeof(*self->words));
	for (size_t i = 0; i < data->count; i++)
		data->entries[i] = describe(&self->words[i], &self->list.entries[i]);
	catalog_announce(&self->catalog);
}

/* ---- Keeping up ---- */

static void on_timer(uv_timer_t *timer);

static void stop_judging(struct job_catalog *self)
{
	if (self->judging)
		session_free(self->judging);
	self->judging = NULL;
}

static void on_judged(void *context)
{
	struct job_catalog *self = context;
	struct job_entry *entry = find(self, self->judged_from);

	if (entry)
		job_entry_take_verdict(entry, self->judging);
	uv_timer_start(&self->timer, on_timer, 0, RELOAD_MS);
}

static void judge_next(struct job_catalog *self)
{
	struct problem ignored;

	for (size_t i = self->list.count; i-- && !self->judging;) {
		const struct job_entry *entry = &self->list.entries[i];

		if (entry->job.report.number >= self->judged_from || entry->status.is_final ||
		    entry->standing != JOB_IS_OVER)
			continue;
		self->judged_from = entry->job.report.number;
		self->judging =
			job_feed_attach(self->workspace, (int)self->judged_from, false, &ignored);
	}
	self->listener = (struct session_listener){ .ended = on_judged, .context = self };
	if (self->judging)
		session_listen(self->judging, &self->listener);
}

static void reload(struct job_catalog *self)
{
	job_list_load(&self->list, self->workspace->options);
	list_entries(self);
}

static void on_timer(uv_timer_t *timer)
{
	struct job_catalog *self = timer->data;

	if (self->judging && session_status(self->judging).job == JOB_ENDED)
		stop_judging(self);
	reload(self);
	if (!self->judging)
		judge_next(self);
}

static void start(struct catalog *catalog)
{
	struct job_catalog *self = (struct job_catalog *)catalog;

	reload(self);
	self->judged_from = INT64_MAX;
	uv_timer_start(&self->timer, on_timer, RELOAD_MS / 10, RELOAD_MS);
}

static void stop(struct catalog *catalog)
{
	struct job_catalog *self = (struct job_catalog *)catalog;

	uv_timer_stop(&self->timer);
	stop_judging(self);
}

/* ---- Acting ---- */

static struct session *open_job(struct catalog *catalog, size_t id, bool follow,
                                struct problem *problem)
{
	return job_feed_attach(((struct job_catalog *)catalog)->workspace, (int)id, follow,
	                       problem);
}

static int send_signal(int socket, int signal)
{
	return packet_send(socket,
	                   &(struct packet){ .type = PACKET_SIGNAL_GROUP, .number = signal });
}

int job_catalog_interrupt(struct catalog *jobs, size_t number, struct problem *problem)
{
	const struct job_entry *entry = find((struct job_catalog *)jobs, number);
	int socket =
		entry && entry->standing == JOB_IS_LIVE ? store_connect(entry->job.folder) : -1;
	bool failed = socket < 0 || send_signal(socket, SIGINT) ||
	              (entry->job.report.stopped && send_signal(socket, SIGCONT));

	io_close(&socket);
	return failed ? problem_set(problem, "Job %zu is no longer running.", number) : 0;
}

int job_catalog_remove(struct catalog *jobs, size_t number, struct problem *problem)
{
	const struct job_entry *entry = find((struct job_catalog *)jobs, number);

	if (entry && !job_entry_is_removable(entry))
		return problem_set(problem, "Job %zu is still being recorded.", number);

	int result = entry ? store_remove(entry->job.folder) : 0;

	return result ? problem_set(problem, "%s: %s", entry->job.folder, strerror(-result)) : 0;
}

static void free_catalog(struct catalog *catalog)
{
	struct job_catalog *self = (struct job_catalog *)catalog;

	forget_entries(self);
	job_list_free(&self->list);
	handle_close_and_free(&self->timer);
}

struct catalog *job_catalog_new(const struct workspace *workspace)
{
	struct job_catalog *self = xcalloc(1, sizeof(*self));

	self->catalog = (struct catalog){ .data = { .kind = LISTING_JOBS, .title = "Jobs" },
		                          .start = start,
		                          .stop = stop,
		                          .open = open_job,
		                          .free = free_catalog };
	self->workspace = workspace;
	uv_timer_init(workspace->loop, &self->timer);
	self->timer.data = self;
	return &self->catalog;
}
