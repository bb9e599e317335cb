#include "app/slurm_feed.h"

#include <unistd.h>

#include "app/feed.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/split.h"
#include "input/query.h"
#include "input/slurm.h"

/* Controllers are shared, so the questions grow further apart until the job's state changes. */
#define FIRST_INTERVAL_MS 2000
#define LAST_INTERVAL_MS 60000

/* Each is tried when the one before does not know the job, or a field. */
enum question {
	ASK_CONTROLLER,
	ASK_ACCOUNTS,
	ASK_OLDER_ACCOUNTS,
	ASK_OLDEST_ACCOUNTS, /* which do not name a job's files, as before Slurm 24.05 */
};

static const char *const sacct_fields[] = {
	[ASK_ACCOUNTS] = SLURM_SACCT_FIELDS_ALL,
	[ASK_OLDER_ACCOUNTS] = SLURM_SACCT_FIELDS_WITH_FILES,
	[ASK_OLDEST_ACCOUNTS] = SLURM_SACCT_FIELDS,
};

struct slurm_feed {
	struct feed feed;
	struct session *session;
	uv_loop_t *loop;
	struct slurm_id name;
	const char *id; /* the job in that */
	char *directory;
	struct path_list logs;
	int64_t *tasks; /* the array index that each of the session's jobs has */
	size_t task_count, task_capacity;
	enum slurm_phase phase;
	enum question question;
	struct query *query; /* while one is out */
	int64_t interval, next_question;
	struct problem *opening; /* until the first answer */
	bool follow, refused, has_notice;
	bool confirming; /* by the accounts, that an array completed */
};

static void ask(struct slurm_feed *self, enum question question);

/* Before the first answer, trouble is a reason not to open the session. */
static void report_trouble(struct slurm_feed *self, const struct problem *trouble)
{
	if (self->opening) {
		*self->opening = *trouble;
		self->refused = true;
	} else {
		session_set_notice(self->session, trouble->text);
		self->has_notice = true;
	}
}

/* The number of a task's job in the session; task_count if it has no log yet. */
static uint32_t number_of_task(const struct slurm_feed *self, int64_t index)
{
	uint32_t number = 0;

	while (number < self->task_count && self->tasks[number] != index)
		number++;
	return number;
}

/* The state counts in the last run's verdict, so the task that failed must come last. */
static void put_failed_task_last(struct slurm_feed *self, const struct slurm_job *job)
{
	uint32_t number = number_of_task(self, job->state_task);

	if (strcmp(job->state, "COMPLETED") != 0 && number + 1 < self->task_count)
		session_renumber_job(self->session, number, (uint32_t)self->task_count);
}

static void take_log(struct slurm_feed *self, const struct slurm_job *job, const char *path,
                     int64_t task)
{
	/* Until Slurm's prolog is over, or NFS shows the file, it is not there. */
	unsigned flags = job->phase != SLURM_ENDED ? LOG_MAY_WAIT : 0;
	uint32_t number = job->is_array ? number_of_task(self, task) : 0;
	struct problem problem;

	if (path_list_has(&self->logs, path))
		return;
	path_list_add(&self->logs, path);
	path_list_sort(&self->logs);
	if (job->logs_guessed && access(path, F_OK)) {
		problem_set(&problem,
		            "Slurm no longer says where job %s wrote its log, and there is no %s",
		            self->id, path);
		report_trouble(self, &problem);
	} else if (!session_add_log(self->session, path, path, flags, number, &problem)) {
		session_set_notice(self->session, problem.text);
	} else if (job->is_array && number == self->task_count) {
		RESERVE(self->tasks, self->task_capacity, self->task_count + 1);
		self->tasks[self->task_count++] = task;
	}
}

static void take_job(struct slurm_feed *self, const struct slurm_job *job)
{
	bool names_are_known = job->logs_guessed && self->logs.count;
	struct problem problem;

	if (self->has_notice)
		session_set_notice(self->session, NULL);
	self->has_notice = false;
	if (job->phase != self->phase)
		self->interval = FIRST_INTERVAL_MS;
	self->phase = job->phase;
	if (job->directory) {
		xreplace(&self->directory, span_of(job->directory));
		session_set_directory(self->session, job->directory);
	}
	for (size_t i = 0; i < job->logs.count && !names_are_known; i++)
		take_log(self, job, job->logs.items[i], job->log_tasks[i]);
	for (size_t i = 0; i < job->possible_logs.count; i++)
		if (!access(job->possible_logs.items[i], F_OK))
			take_log(self, job, job->possible_logs.items[i], -1);
	if (job->phase == SLURM_RUNNING && !self->logs.count) {
		problem_set(&problem,
		            "Slurm job %s writes to no file; for srun, use tftail srun ...",
		            self->id);
		report_trouble(self, &problem);
	}
	session_set_job(self->session, job->phase == SLURM_PENDING ? JOB_PENDING : JOB_RUNNING, 0);
}

static void end(struct slurm_feed *self, const char *state)
{
	session_end(self->session, &(struct ending){ -1, -1, state }, 0);
}

static void tell_of_wait(struct slurm_feed *self, const struct slurm_job *job)
{
	char *notice = xprintf("Slurm job %s is pending%s%s", self->id, *job->reason ? ": " : "",
	                       job->reason);

	session_set_notice(self->session, notice);
	free(notice);
}

static void stop(struct slurm_feed *self, const struct problem *why)
{
	report_trouble(self, why);
	self->phase = SLURM_ENDED;
	session_end(self->session, NULL, 0);
}

/* Nobody can say more of the job. */
static void give_up(struct slurm_feed *self)
{
	struct problem problem;

	if (self->confirming) {
		end(self, "COMPLETED");
		return;
	}
	problem_set(&problem, "Slurm does not know job %s, or has forgotten it%s", self->id,
	            self->opening ? "; give tftail its log file instead" : "");
	stop(self, &problem);
}

static void take_answer(struct slurm_feed *self, const struct slurm_job *job)
{
	struct problem problem;

	if (job->phase == SLURM_ELSEWHERE) {
		problem_set(&problem,
		            "another cluster has taken Slurm job %s; name it, as in --slurm "
		            "'%s;CLUSTER'",
		            self->id, self->id);
		stop(self, &problem);
		return;
	}
	if (self->phase == SLURM_PENDING && job->phase != SLURM_PENDING)
		session_set_notice(self->session, NULL);
	take_job(self, job);
	if (job->phase == SLURM_PENDING)
		tell_of_wait(self, job);
	if (job->phase != SLURM_ENDED)
		return;
	/* The controller forgets an array's earlier tasks, and with them their failures. */
	self->confirming = self->question == ASK_CONTROLLER && job->is_array &&
	                   !strchr(self->id, '_') && !strcmp(job->state, "COMPLETED");
	if (self->confirming) {
		ask(self, ASK_ACCOUNTS);
	} else {
		put_failed_task_last(self, job);
		end(self, job->state);
	}
}

/* Warnings come first, and the reason last. */
static struct span last_line(struct span text)
{
	struct span last = text;

	for (struct span line; text.len;)
		if ((line = span_take(&text, "\n")).len)
			last = line;
	return last;
}

static void take_refusal(struct slurm_feed *self, enum slurm_refusal refusal, struct span errors)
{
	bool of_controller = self->question == ASK_CONTROLLER;
	struct problem problem;

	if (refusal == (of_controller ? SLURM_NO_SUCH_JOB : SLURM_NO_SUCH_FIELD) &&
	    self->question < ASK_OLDEST_ACCOUNTS) {
		ask(self, self->question + 1);
	} else if (refusal == SLURM_NO_SUCH_JOB || self->confirming) {
		give_up(self);
	} else {
		problem_set(&problem, "%s failed: %.*s", of_controller ? "scontrol" : "sacct",
		            SPAN_ARGS(last_line(errors)));
		report_trouble(self, &problem);
	}
}

static void on_answer(void *context, bool succeeded, struct span output, struct span errors)
{
	struct slurm_feed *self = context;
	struct slurm_job job = { 0 };

	self->query = NULL;
	/* Older versions say that a task was not found on standard output. */
	if (!succeeded && slurm_read_refusal(output) == SLURM_NO_SUCH_JOB)
		errors = output;
	if (succeeded && self->question == ASK_CONTROLLER)
		slurm_parse_scontrol(output, &job);
	else if (succeeded)
		slurm_parse_sacct(output, &job);

	/* The accounts lag behind the controller, which knows that every task has ended. */
	if (self->confirming)
		job.phase = *job.state ? SLURM_ENDED : SLURM_UNKNOWN;
	if (job.phase == SLURM_UNKNOWN)
		take_refusal(self, succeeded ? SLURM_NO_SUCH_JOB : slurm_read_refusal(errors),
		             errors);
	else
		take_answer(self, &job);
	self->next_question = clock_ticks() + self->interval;
	self->interval = LESSER(self->interval * 3 / 2, LAST_INTERVAL_MS);
	slurm_job_free(&job);
}

static void ask(struct slurm_feed *self, enum question question)
{
	const char *command[16] = { question == ASK_CONTROLLER ? "scontrol" : "sacct" };
	const char *scontrol[] = { "show", "job", self->id };
	const char *sacct[] = { "-X", "-n",     "-P", "--delimiter",         SLURM_SACCT_DELIMITER,
		                "-j", self->id, "-o", sacct_fields[question] };
	const char **rest = command + 1;
	struct problem problem;

	if (*self->name.cluster) {
		*rest++ = "-M";
		*rest++ = self->name.cluster;
	}
	if (question == ASK_CONTROLLER)
		memcpy(rest, scontrol, sizeof(scontrol));
	else
		memcpy(rest, sacct, sizeof(sacct));

	int result = query_start(&self->query, self->loop, command, on_answer, self);

	self->question = question;
	if (result && question == ASK_CONTROLLER) {
		problem_set(&problem, "--slurm needs Slurm's scontrol command: %s",
		            result == UV_ENOENT ? "it is not on the PATH" : uv_strerror(result));
		report_trouble(self, &problem);
		self->next_question = clock_ticks() + LAST_INTERVAL_MS;
	} else if (result) {
		give_up(self);
	}
}

static void tick(struct feed *feed)
{
	struct slurm_feed *self = (struct slurm_feed *)feed;

	if (self->follow && !self->query && self->phase != SLURM_ENDED &&
	    clock_ticks() >= self->next_question)
		ask(self, ASK_CONTROLLER);
}

static void describe(struct feed *feed, struct session_status *status)
{
	status->directory = ((struct slurm_feed *)feed)->directory;
}

static void free_feed(struct feed *feed)
{
	struct slurm_feed *self = (struct slurm_feed *)feed;

	if (self->query)
		query_cancel(self->query);
	path_list_free(&self->logs);
	free(self->tasks);
	free(self->directory);
	free(self);
}

struct session *slurm_feed_open(const struct workspace *workspace, const char *job_id, bool follow,
                                struct problem *problem)
{
	struct slurm_feed *self = xcalloc(1, sizeof(*self));
	char *title = xprintf("Slurm job %s", job_id);

	*self = (struct slurm_feed){
		.feed = { .tick = tick, .describe = describe, .free = free_feed },
		.loop = workspace->loop,
		.id = self->name.job,
		.interval = FIRST_INTERVAL_MS,
		.opening = problem,
		.follow = follow
	};
	slurm_read_id(job_id, &self->name);
	self->session = session_new(workspace, title, &self->feed, follow);
	free(title);
	ask(self, ASK_CONTROLLER);
	while (self->query)
		uv_run(workspace->loop, UV_RUN_ONCE);
	self->opening = NULL;
	if (self->refused) {
		session_free(self->session);
		return NULL;
	}
	session_start(self->session);
	return self->session;
}
