#include "app/output.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "app/console.h"
#include "app/file_feed.h"
#include "app/handle.h"
#include "app/hooks.h"
#include "app/keyboard.h"
#include "base/clock.h"
#include "base/io.h"
#include "base/memory.h"
#include "base/paths.h"
#include "base/platform.h"
#include "base/split.h"
#include "report/print.h"

#define HOLD_MS 1000
#define HOOK_GRACE_MS 3000
#define OVERFLOW_LINE_MAX (64 << 10)
#define PIPE_GRACE_MS 500 /* a pipe that ends this soon is printed just as a file would be */

struct output {
	uv_timer_t timer;
	const struct workspace *workspace;
	struct session *session;
	struct report_options style;
	struct printer *printer;
	struct keyboard *keyboard;
	bool passes_on; /* standard output is the job's, so the summary goes to standard error */
	bool prints;    /* the log's rows are wanted */
	bool streaming; /* and are printed as they come */
	bool overflowed, is_past_rows;
	struct buffer rest; /* the last line of the overflow, until it is whole */
	int status;         /* once standard output has failed */
};

bool output_passes_on(const struct options *options)
{
	return options->is_command && !options_want_output(options) && !options->log &&
	       !options->raw && !period_is_set(options->period) && !isatty(STDOUT_FILENO);
}

static struct report_options style_for(const struct workspace *workspace, int fd)
{
	struct window window = { 0 };

	platform_get_window(fd, &window);
	return (struct report_options){
		.columns = window.columns,
		.color = options_color(workspace->options, isatty(fd)),
		.ascii = workspace->options->ascii || workspace->settings->screen.ascii,
		.home = paths_home(),
	};
}

/* With nobody reading there is no reason to go on, unless a job's status is to be returned. */
static void lose_reader(struct output *output, int status)
{
	output->status = status;
	if (!output->workspace->options->is_command)
		uv_stop(output->workspace->loop);
}

static void emit(struct output *output, struct buffer *text)
{
	int status = output->status ? 0 : console_print(text);

	buffer_free(text);
	if (status)
		lose_reader(output, status);
}

static void print_rows(struct output *output, enum print_reach reach)
{
	struct buffer text = { 0 };

	if (output->is_past_rows)
		return;
	if (!output->printer) {
		output->style.short_names = session_status(output->session).job_name != NULL;
		output->printer = printer_new(session_analysis(output->session), &output->style,
		                              output->workspace->options->raw, output->streaming);
		printer_set_period(output->printer, &output->workspace->options->period);
	}
	for (bool more = true; more && !output->status;) {
		more = printer_print(output->printer, reach, &text);
		/* The overflow goes on with the last line. */
		if (!more && output->overflowed && text.len &&
		    analysis_shows_unfinished(session_analysis(output->session)))
			text.len--;
		emit(output, &text);
	}
	if (reach == PRINT_ALL && printer_period_fault(output->printer))
		console_complain("%s, so --since or --until left no line out",
		                 printer_period_fault(output->printer));
}

static void on_changed(void *context)
{
	struct output *output = context;

	if (output->streaming)
		print_rows(output, PRINT_SETTLED);
	keyboard_update(output->keyboard);
}

/* Prints it safe but unfolded. An unfinished line waits, unless it is too long or `all` is set. */
static void print_overflow(struct output *output, bool all)
{
	struct span rest = buffer_span(&output->rest);
	struct buffer text = { 0 }, left = { 0 };

	while (memchr(rest.ptr, '\n', rest.len) || rest.len > (all ? 0 : OVERFLOW_LINE_MAX)) {
		struct span line = span_take(&rest, "\n");

		while (line.len && line.ptr[line.len - 1] == '\r')
			line.len--;
		do {
			buffer_add_safe(&text, span_take(&line, "\r"));
			buffer_putc(&text, '\n');
		} while (line.len);
	}
	buffer_add(&left, rest);
	buffer_free(&output->rest);
	output->rest = left;
	emit(output, &text);
}

static void on_overflow(void *context, struct span bytes)
{
	struct output *output = context;

	if (!output->prints)
		return;
	output->overflowed = true;
	print_rows(output, PRINT_ALL);
	output->is_past_rows = true;
	buffer_add(&output->rest, bytes);
	print_overflow(output, false);
}

static void on_replaced(void *context)
{
	struct output *output = context;

	/* Rows cannot be taken back, so a new order serves only the summary. */
	if (output->printer && session_status(output->session).reordered) {
		print_rows(output, PRINT_ALL);
		output->is_past_rows = true;
	}
	printer_free(output->printer);
	output->printer = NULL;
}

static void on_ended(void *context)
{
	struct output *output = context;

	uv_timer_stop(&output->timer);
	uv_stop(output->workspace->loop);
}

static void on_timer(uv_timer_t *timer)
{
	struct output *output = timer->data;
	struct pollfd reader = { .fd = STDOUT_FILENO };

	output->streaming = output->prints;
	if (output->streaming && session_status(output->session).percent == 100)
		print_rows(output, PRINT_WAITING);
	if (!output->status && poll(&reader, 1, 0) > 0 && reader.revents & POLLERR)
		lose_reader(output, 128 + SIGPIPE);
	keyboard_update(output->keyboard);
}

static void on_hook(void *context, const char *complaint)
{
	(void)context;
	if (complaint)
		console_complain("%s", complaint);
}

/* A scheduler kills all that is left of a job, and a hook's failure belongs in the summary. */
static void await_hooks(struct output *output)
{
	int64_t until = clock_ticks() + HOOK_GRACE_MS;

	while (session_is_busy(output->session) && clock_ticks() < until)
		uv_run(output->workspace->loop, UV_RUN_ONCE);
}

static void run_to_the_end(struct output *output)
{
	uv_loop_t *loop = output->workspace->loop;
	const struct settings *settings = output->workspace->settings;
	struct session_status status = session_status(output->session);
	struct session_listener listener = { .changed = on_changed,
		                             .replaced = on_replaced,
		                             .ended = on_ended,
		                             .overflowed = on_overflow,
		                             .context = output };
	struct hooks_spec spec = { status.has_watcher ? NULL : settings,
		                   .listener.finished = on_hook };
	struct hooks *hooks = hooks_start(loop, output->session, &spec);

	output->streaming = output->prints && status.watched_live && !status.piped;
	if (status.watched_live)
		uv_timer_start(&output->timer, on_timer, status.piped ? PIPE_GRACE_MS : HOLD_MS,
		               HOLD_MS);
	if (status.has_terminal && output->workspace->options->is_command)
		output->keyboard = keyboard_start(loop, output->session);
	session_listen(output->session, &listener);
	uv_run(loop, UV_RUN_DEFAULT);
	session_unlisten(output->session, &listener);
	keyboard_stop(output->keyboard);
	hooks_stop(hooks);
	if (output->workspace->options->is_command && (settings->on_end || settings->on_alert))
		await_hooks(output);
}

static void print_summary(struct output *output, bool among_many)
{
	const struct options *options = output->workspace->options;
	struct analysis *analysis = session_analysis(output->session);
	struct buffer text = { 0 };

	if (among_many && !output->prints) {
		report_line(analysis, session_status(output->session).title, &output->style, &text);
	} else {
		if ((output->prints || output->passes_on) && analysis_extent(analysis).lines)
			buffer_putc(&text, '\n');
		report_summary(analysis, &output->style, &text);
	}
	/* Raw output is the log and nothing else, unless more was asked for. */
	if (output->passes_on || (output->prints && options->raw && !options->summary)) {
		lseek(STDERR_FILENO, 0, SEEK_END); /* in case of `>out 2>out` */
		io_write(STDERR_FILENO, buffer_span(&text));
		text.len = 0;
	}
	emit(output, &text);
}

static int print_result(struct output *output, bool among_many)
{
	const struct options *options = output->workspace->options;
	struct analysis *analysis = session_analysis(output->session);
	struct session_status status = session_status(output->session);
	struct buffer text = { 0 };

	output->style.log_path = status.log_path;
	/* Why has been said. A verdict on part of a log could be false. */
	if (status.overflowed) {
		print_overflow(output, true);
		return output->prints ? output->status : 2;
	}
	if (output->prints)
		print_rows(output, PRINT_ALL);
	if (options->json)
		report_json(analysis, &output->style, &text);
	else if (options->report)
		report_markdown(analysis, &output->style, &text);
	else if (!options->explain && (options->summary || !output->prints || output->streaming ||
	                               status.job_name || options->slurm))
		print_summary(output, among_many);
	else if (options->explain &&
	         !report_explain(analysis, span_number(span_of(options->explain)), &text))
		output->status =
			console_complain("%s has no line %s", status.title, options->explain);
	emit(output, &text);
	return options->is_command || !output->status ? status.exit_status : output->status;
}

static int output_one(const struct workspace *workspace, struct session *session, bool among_many)
{
	const struct options *options = workspace->options;
	struct output *output = xcalloc(1, sizeof(*output));
	bool passes_on = output_passes_on(options);

	*output = (struct output){
		.workspace = workspace,
		.session = session,
		.style = style_for(workspace, passes_on ? STDERR_FILENO : STDOUT_FILENO),
		.passes_on = passes_on,
		.prints = options->print ||
		          (!options_want_output(options) && !among_many && !passes_on),
	};
	uv_timer_init(workspace->loop, &output->timer);
	output->timer.data = output;
	run_to_the_end(output);

	const char *failure = session_status(session).failure;
	int status = failure ? console_complain("%s", failure) : print_result(output, among_many);

	printer_free(output->printer);
	handle_close_and_free(&output->timer);
	return status;
}

int output_session(const struct workspace *workspace, struct session *session)
{
	return output_one(workspace, session, false);
}

static int print_heading(const char *path, bool first)
{
	struct buffer text = { 0 };

	buffer_puts(&text, first ? "==> " : "\n==> ");
	buffer_add_safe(&text, span_of(path));
	buffer_puts(&text, " <==\n");
	return console_print(&text);
}

int output_many(const struct workspace *workspace, const struct file_set *files)
{
	const struct options *options = workspace->options;
	int worst = 0;

	if (options->report || options->explain || options->follow)
		return console_complain("%s is many jobs; name one log, or give --merge",
		                        files->title);
	for (size_t i = 0; i < files->job_count && worst != 128 + SIGPIPE; i++) {
		const struct file_set *job = &files->jobs[i];
		struct problem problem;
		struct session *session = file_feed_open(workspace, job, false, &problem);
		int status = session ? 0 : console_complain("%s", problem.text);

		if (session && options->print)
			status = print_heading(job->title, !i);
		if (session && !status)
			status = output_one(workspace, session, true);
		if (session)
			session_free(session);
		worst = GREATER(worst, status);
	}
	return worst;
}

void output_farewell(const struct workspace *workspace, struct session *session)
{
	struct session_status status = session_status(session);
	struct report_options style = style_for(workspace, STDOUT_FILENO);
	struct buffer text = { 0 };

	style.log_path = status.log_path;
	/* A verdict on part of a log could be false. */
	if (status.percent == 100 && !status.failure)
		report_summary(session_analysis(session), &style, &text);
	else if (status.log_path)
		buffer_printf(&text, "The log is %s\n", status.log_path);
	if (status.job_name && status.job != JOB_ENDED)
		buffer_printf(&text, "Still being recorded. To come back: tftail --attach %s\n",
		              status.job_name);
	console_print(&text);
}
