/* Decides what is to be read and how it is to be shown, and wires the two together. */
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/archive.h"
#include "app/causes_output.h"
#include "app/compare_output.h"
#include "app/console.h"
#include "app/file_feed.h"
#include "app/job_catalog.h"
#include "app/job_feed.h"
#include "app/job_identity.h"
#include "app/job_stacks.h"
#include "app/jobs.h"
#include "app/operand.h"
#include "app/output.h"
#include "app/rerun.h"
#include "app/screen.h"
#include "app/slurm_feed.h"
#include "app/stand_in.h"
#include "app/watcher_process.h"
#include "base/io.h"
#include "base/memory.h"
#include "base/paths.h"

struct app {
	struct options options;
	struct settings settings;
	struct file_set files;
	struct recorder recorder;
	bool is_recording, shows_jobs;
	struct workspace workspace;
	struct screen *screen; /* or NULL */
	uv_loop_t loop;
	struct problem problem;
};

static int complain(const struct app *app)
{
	return console_complain("%s", app->problem.text);
}

/* A file of ours must not become standard output by taking its number. */
static void fill_standard_descriptors(void)
{
	int fd;

	while ((fd = open("/dev/null", O_RDWR)) >= 0 && fd <= STDERR_FILENO)
		;
	io_close(&fd);
}

static bool has_screen(const struct options *options)
{
	const char *type = getenv("TERM");

	if (options_want_output(options) || !isatty(STDOUT_FILENO) || !type || !*type ||
	    !strcmp(type, "dumb"))
		return false;

	int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC);
	bool found = terminal >= 0;

	io_close(&terminal);
	return found;
}

static bool reads_standard_input(const struct options *options)
{
	return !options->operand_count && !options->attach && !options->slurm;
}

/* On the screen a recorder holds the pipe, so that leaving does not break it under its writer. */
static bool records_standard_input(const struct app *app)
{
	struct stat input;

	if (!reads_standard_input(&app->options))
		return false;
	return app->options.log || (app->workspace.interactive && !fstat(STDIN_FILENO, &input) &&
	                            S_ISFIFO(input.st_mode));
}

/* A job that has begun already is watched as well as can be without what is amiss. */
static int tolerate(struct app *app, int result)
{
	bool has_begun = app->workspace.duty == DUTY_WATCH ||
	                 (app->options.is_command && !app->workspace.interactive);

	if (!result || !has_begun)
		return result;
	console_complain("%s; the job runs all the same", app->problem.text);
	return 0;
}

static int load_settings(struct app *app)
{
	char *path = paths_config("config.yaml");
	int result = settings_load(&app->settings, path, &app->problem);

	free(path);
	if (!result || tolerate(app, result))
		return result;
	settings_free(&app->settings);
	return settings_load(&app->settings, NULL, &app->problem);
}

static int load(struct app *app)
{
	struct workspace *workspace = &app->workspace;
	struct problem *problem = &app->problem;

	if (load_settings(app) || tolerate(app, workspace_load_rules(workspace, problem)) ||
	    tolerate(app, reading_load(&workspace->reading, app->options.encoding, problem)) ||
	    tolerate(app, workspace_load_baseline(workspace, problem)))
		return -1;
	workspace->stall_floor = app->settings.stall;
	if (!workspace->interactive && !app->options.theme)
		return 0;
	app->screen = screen_new(workspace, problem);
	return tolerate(app, app->screen ? 0 : -1);
}

/* Returns 0 or an exit status. */
static int start_recorder(struct app *app)
{
	int status = recorder_start(&app->recorder, screen_first_window(), &app->problem);

	app->is_recording = !status;
	/* With nowhere to record it, a pipe can still be read. */
	if (status && !app->options.is_command && !app->options.log) {
		io_close(&app->recorder.socket);
		return 0;
	}
	if (status)
		complain(app);
	return status;
}

static struct session *open_session(struct app *app)
{
	const struct options *options = &app->options;
	const struct workspace *workspace = &app->workspace;
	bool follow = options->follow || workspace->interactive;
	bool prints = options->print || !options_want_output(options);

	if (app->is_recording)
		return job_feed_watch(workspace, &app->recorder,
		                      options->pty && output_passes_on(options), &app->problem);
	if (options->slurm)
		return slurm_feed_open(workspace, options->slurm, follow || !options->no_follow,
		                       &app->problem);
	if (!options->attach)
		return file_feed_open(workspace, &app->files, follow, &app->problem);

	int number = job_find(options->operands[0], &app->problem);

	return number < 0
	               ? NULL
	               : job_feed_attach(workspace, number,
	                                 follow || (prints && !options->no_follow), &app->problem);
}

static int show_session(struct app *app, struct session **session)
{
	int signal = screen_show_session(app->screen, session, &app->problem);
	struct session_status status = session_status(*session);

	if (signal < 0)
		complain(app);
	if (signal != SIGHUP)
		output_farewell(&app->workspace, *session);
	if (signal)
		return signal < 0 ? 2 : 128 + signal;
	return status.failure ? console_complain("%s", status.failure) : status.exit_status;
}

static void watch_to_the_end(struct app *app, struct session *session)
{
	if (app->workspace.duty == DUTY_BOTH && session_is_busy(session))
		stand_in_release();
	while (session_status(session).job != JOB_ENDED || session_is_busy(session))
		uv_run(&app->loop, UV_RUN_ONCE);
}

static int view_one(struct app *app)
{
	struct session *session = open_session(app);

	if (!session)
		return complain(app);

	int status = app->workspace.duty == DUTY_WATCH ? 0
	             : app->workspace.interactive      ? show_session(app, &session)
	                                               : output_session(&app->workspace, session);

	if (app->workspace.duty != DUTY_VIEW)
		watch_to_the_end(app, session);
	session_free(session);
	return status;
}

static int show_catalog(struct app *app, struct catalog *catalog)
{
	int signal = screen_show_catalog(app->screen, catalog, &app->problem);

	catalog_free(catalog);
	return signal < 0 ? complain(app) : signal ? 128 + signal : 0;
}

static int view_many(struct app *app)
{
	if (app->options.causes)
		return causes_print(&app->workspace, &app->files);
	if (app->options.compare && !app->workspace.interactive)
		return compare_output(&app->workspace, &app->files);
	if (!app->workspace.interactive)
		return output_many(&app->workspace, &app->files);
	return show_catalog(app, archive_new(&app->workspace, &app->files));
}

static int view(struct app *app)
{
	const struct options *options = &app->options;
	bool reads_files = !app->is_recording && !options->attach && !options->slurm &&
	                   !options->jobs && !app->shows_jobs;

	if (reads_files && file_set_make(&app->files, &app->workspace, &app->problem))
		return complain(app);

	int status = uv_loop_init(&app->loop);

	if (status)
		return console_complain("cannot start: %s", uv_strerror(status));
	status = options->jobs        ? jobs_list_json(&app->workspace)
	         : app->shows_jobs    ? show_catalog(app, job_catalog_new(&app->workspace))
	         : app->files.is_many ? view_many(app)
	                              : view_one(app);
	uv_run(&app->loop, UV_RUN_NOWAIT);
	uv_loop_close(&app->loop);
	return status;
}

static int load_and_view(struct app *app)
{
	/* Only now, or the job would inherit this. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);

	int status = load(app) ? complain(app) : app->recorder.pid ? start_recorder(app) : 0;

	if (app->is_recording && app->options.is_command && !app->workspace.interactive)
		platform_close_inherited();
	if (!status)
		status = view(app);
	if (app->screen)
		screen_free(app->screen);
	file_set_free(&app->files);
	workspace_unload(&app->workspace);
	settings_free(&app->settings);
	return status;
}

static int view_for_stand_in(void *context, const struct recorder *recorder)
{
	struct app *app = context;

	app->recorder = *recorder;
	app->is_recording = true;
	return load_and_view(app);
}

static int stand_in(struct app *app)
{
	const struct options *options = &app->options;
	bool passes_on = output_passes_on(options);
	/* A terminal that cannot show the screen is still a terminal. */
	bool has_terminal =
		options->pty || (isatty(STDOUT_FILENO) && !options_want_output(options));

	/* On the recorder's terminal a job may outlive this process, and needs a watcher apart. */
	app->workspace.duty = has_terminal ? DUTY_VIEW : DUTY_BOTH;
	return stand_in_run(&(struct stand_in_spec){
		.command = options->operands,
		.name = options->name,
		.log = options->log,
		.mode = has_terminal ? STAND_IN_TERMINAL
	                : passes_on  ? STAND_IN_PASSING
	                             : STAND_IN_CAPTURING,
		.ends_alike = passes_on,
		.view = view_for_stand_in,
		.context = app,
	});
}

static int run_app(struct app *app)
{
	const struct options *options = &app->options;
	int status = options->is_command
	                     ? operand_check_command(options->operands[0], &app->problem)
	                     : 0;

	if (status) {
		complain(app);
		return status;
	}
	app->workspace.interactive = has_screen(options);
	app->shows_jobs = reads_standard_input(options) && isatty(STDIN_FILENO);
	if (app->shows_jobs && (!app->workspace.interactive || options->log))
		return console_complain("give a command, a log or a pipe; see tftail --help");
	if (options->log && !lstat(options->log, &(struct stat){ 0 }))
		return console_complain("%s exists, and --log does not overwrite", options->log);
	if (options->is_command && !app->workspace.interactive)
		return stand_in(app);

	struct recorder_spec spec = { .command = options->is_command ? options->operands : NULL,
		                      .name = options->name,
		                      .log = options->log };

	if ((options->is_command || records_standard_input(app)) &&
	    recorder_fork(&app->recorder, &spec, &app->problem))
		return complain(app);
	return load_and_view(app);
}

int main(int argc, char **argv)
{
	static struct app app;
	struct buffer text = { 0 };

	fill_standard_descriptors();
	if (options_parse(&app.options, argc, argv, &app.problem))
		return complain(&app);
	if (app.options.help)
		options_help(&text);
	else if (app.options.version)
		buffer_puts(&text, PACKAGE_STRING "\n");
	if (text.len)
		return console_print(&text);
	app.workspace = (struct workspace){ .loop = &app.loop,
		                            .options = &app.options,
		                            .settings = &app.settings };
	if (app.options.attach && !strcmp(argv[0], WATCHER_NAME)) {
		watcher_detach();
		app.workspace.duty = DUTY_WATCH;
		return load_and_view(&app);
	}
	if (app.options.attach && !strcmp(argv[0], STARTER_NAME))
		return rerun_as_starter(job_find(app.options.operands[0], &app.problem),
		                        screen_first_window());
	if (app.options.stacks)
		return job_stacks_print(&app.options);
	if (app.options.jobs)
		return app.options.json ? load_and_view(&app) : jobs_list(&app.options);
	return app.options.prune ? jobs_prune(&app.options) : run_app(&app);
}
