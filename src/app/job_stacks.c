#include "app/job_stacks.h"

#include <unistd.h>

#include "app/console.h"
#include "app/job_identity.h"
#include "base/clock.h"
#include "base/format.h"
#include "base/memory.h"
#include "base/paths.h"
#include "host/sheet.h"
#include "recorder/job.h"
#include "report/paint.h"

/* Why the job cannot be inspected, to free; or NULL. */
static char *obstacle_to(struct job *job, int number)
{
	enum job_standing standing = job_standing(job);

	if (!*job->command)
		return xprintf("job %d is a pipe, whose writer is unknown", number);
	if (standing == JOB_IS_ELSEWHERE)
		return xprintf("job %d is on %s, and must be asked there", number, job->host);
	if (standing != JOB_IS_LIVE)
		return xprintf("job %d has ended", number);
	return job->report.pid > 0 ? NULL : xprintf("job %d has yet to start", number);
}

static void note_age(struct snapshot *snapshot, const char *obstacle)
{
	struct buffer notes = { 0 };

	buffer_printf(&notes, "This is from %s ago; ",
	              format_duration(clock_now() - snapshot->taken).text);
	buffer_add_safe(&notes, span_of(obstacle));
	buffer_printf(&notes, ".%s%s", snapshot->notes ? "\n" : "",
	              snapshot->notes ? snapshot->notes : "");
	free(snapshot->notes);
	snapshot->notes = buffer_take(&notes);
}

int job_stacks_get(const struct workspace *workspace, int number, struct inspection **inspection,
                   inspection_done_fn *done, void *context, struct problem *problem)
{
	struct snapshot kept;
	struct job job;

	if (job_load(&job, number, problem))
		return -1;

	char *path = paths_join(job.folder, JOB_STACKS), *obstacle = obstacle_to(&job, number);
	int result = 0;

	if (!obstacle) {
		*inspection = inspection_start(workspace->loop, workspace->rules,
		                               (pid_t)job.report.pid, job.folder, done, context);
	} else if (snapshot_load(&kept, path)) {
		note_age(&kept, obstacle);
		done(context, &kept);
	} else {
		result = problem_set(problem, "no stacks were kept, and %s", obstacle);
	}
	free(obstacle);
	free(path);
	job_free(&job);
	return result;
}

static void add_sheet(const struct snapshot *snapshot, bool color, struct buffer *out)
{
	static const enum tone tones[SHEET_KINDS] = {
		[SHEET_HEADLINE] = TONE_STRONG, [SHEET_NOTE] = TONE_WARNING,
		[SHEET_HEADING] = TONE_STRONG,  [SHEET_MARKED] = TONE_WARNING,
		[SHEET_FAINT] = TONE_FAINT,     [SHEET_TROUBLE] = TONE_WARNING,
	};
	struct sheet sheet;

	sheet_make(&sheet, snapshot);
	for (size_t i = 0; i < sheet.count; i++) {
		paint(out, color, tones[sheet.lines[i].kind], span_of(sheet.lines[i].text));
		buffer_putc(out, '\n');
	}
	sheet_free(&sheet);
}

static void keep(void *context, struct snapshot *snapshot)
{
	*(struct snapshot *)context = *snapshot;
}

static int print_snapshot(const struct snapshot *snapshot, const struct options *options)
{
	struct buffer out = { 0 };

	if (options->json)
		snapshot_to_json(snapshot, &out);
	else
		add_sheet(snapshot, options_color(options, isatty(STDOUT_FILENO)), &out);

	int status = console_print(&out);

	return status ? status : !snapshot->groups.count;
}

int job_stacks_print(const struct options *options)
{
	uv_loop_t loop;
	struct workspace workspace = { .loop = &loop, .options = options };
	struct snapshot snapshot = { 0 };
	struct inspection *inspection;
	struct problem problem;
	int status = uv_loop_init(&loop);

	if (status)
		return console_complain("cannot start: %s", uv_strerror(status));

	/* The job that hangs is often older than some that have ended. */
	int number = options->operand_count ? job_find(options->operands[0], &problem)
	                                    : job_find_running(&problem);

	if (number < 0 || workspace_load_rules(&workspace, &problem) ||
	    job_stacks_get(&workspace, number, &inspection, keep, &snapshot, &problem))
		status = console_complain("%s", problem.text);
	uv_run(&loop, UV_RUN_DEFAULT);
	uv_loop_close(&loop);
	if (!status)
		status = print_snapshot(&snapshot, options);
	snapshot_free(&snapshot);
	workspace_unload(&workspace);
	return status;
}
