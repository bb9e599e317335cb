#include "ui/job_control.h"

#include <signal.h>

#include "base/split.h"
#include "ui/state.h"
#include "ui/widgets.h"

#define QUESTION_WIDTH 56
#define ANSWERS_MAX 4
#define SUBJECT_ROWS 4

struct answer {
	uint32_t key;
	const char *words;
	const char *signal_name;
	int signal;                /* or 0 */
	bool leaves;               /* at once, or after a signal when the job has ended */
	enum request_kind request; /* for the ui's targets */
};

struct question {
	const char *title, *words;
	bool tells_way_back;
	struct answer answers[ANSWERS_MAX];
};

static const struct question leaving_job = {
	"The job is still running",
	"If you leave, it runs on and its log is kept.",
	true,
	{
		{ 'l', "Leave it running", .leaves = true },
		{ 'i', "Interrupt it, and leave when it has ended", "SIGINT", SIGINT,
	          .leaves = true },
		{ 's', .words = "Stay" },
	},
};

static const struct question leaving_pipe = {
	"The pipe is still open",
	"Leaving closes it, which may end the program that writes to it.",
	false,
	{
		{ 'l', "Leave all the same", .leaves = true },
		{ 's', .words = "Stay" },
	},
};

static const struct question interrupting = {
	"Interrupt the job?",
	"This sends it SIGINT, as Ctrl-C does in a shell.",
	false,
	{
		{ 'i', "Interrupt it (or press Ctrl-C again)", "SIGINT", SIGINT, .leaves = false },
		{ 's', .words = "Stay" },
	},
};

static const struct question insisting = {
	"The job has not ended",
	"It may be saving a checkpoint, which SIGKILL would cut short.",
	false,
	{
		{ 'i', "Interrupt it again (SIGINT)", "SIGINT", SIGINT, .leaves = false },
		{ 'T', "Terminate it (SIGTERM)", "SIGTERM", SIGTERM, .leaves = false },
		{ 'K', "Kill it (SIGKILL)", "SIGKILL", SIGKILL, .leaves = false },
		{ 's', .words = "Stay" },
	},
};

static const struct question interrupting_listed = {
	"Interrupt?",
	"This sends SIGINT, as Ctrl-C does in a shell. A job's own screen can also kill it.",
	false,
	{
		{ 'i', "Interrupt", .request = REQUEST_INTERRUPT },
		{ 's', .words = "Stay" },
	},
};

static const struct question removing = {
	"Remove?",
	"The recorded log is deleted for good. Files that the job wrote, or that --log named, are "
	"kept.",
	false,
	{
		{ 'y', "Yes, remove", .request = REQUEST_REMOVE },
		{ 'n', .words = "No" },
	},
};

static const struct question repeating = {
	"Run it again?",
	"It runs as a new job on this host, in that folder, with your present environment.",
	false,
	{
		{ 'y', "Yes, run it", .request = REQUEST_RERUN },
		{ 'c', "Run it, and compare with the last try", .request = REQUEST_RERUN_COMPARED },
		{ 'n', .words = "No" },
	},
};

static bool has_subject(const struct question *question)
{
	return question && question->answers[0].request != REQUEST_NONE;
}

static void ask(struct ui *ui, const struct question *question, const char *subject)
{
	ui->job.question = question;
	ui->job.subject.len = 0;
	buffer_puts(&ui->job.subject, subject);
}

void job_ask_to_interrupt(struct ui *ui, const char *jobs)
{
	ask(ui, &interrupting_listed, jobs);
}

void job_ask_to_remove(struct ui *ui, const char *jobs)
{
	ask(ui, &removing, jobs);
}

void job_ask_to_run_again(struct ui *ui, const char *command, const char *whereabouts)
{
	ask(ui, &repeating, command);
	buffer_printf(&ui->job.subject, "\n%s", whereabouts);
}

void job_run_again(struct ui *ui)
{
	if (!ui->status.rerun_folder) {
		ui_tell(ui, ROLE_MUTED, "Only a command that has ended can be run again.");
		return;
	}
	ui_clear_targets(ui);
	job_ask_to_run_again(ui, ui->status.title, "in ");
	buffer_puts(&ui->job.subject, ui->status.rerun_folder);
}

void job_quit(struct ui *ui)
{
	if (ui->status.controllable)
		ui->job.question = &leaving_job;
	else if (ui->status.piped && ui->status.live)
		ui->job.question = &leaving_pipe;
	else
		ui_request(ui, REQUEST_QUIT, 0, NULL);
}

void job_interrupt(struct ui *ui)
{
	if (ui->analysis && view_state(ui->view).percent < 100) {
		search_cancel(ui);
	} else if (ui->status.controllable) {
		ui->job.question = ui->job.interrupted ? &insisting : &interrupting;
	} else {
		log_anchor(&ui->log, ANCHOR_NONE);
		ui_tell(ui, ROLE_MUTED, "There is no job here to interrupt. q leaves.");
	}
}

void job_resume(struct ui *ui)
{
	if (job_can_resume(ui))
		ui_request(ui, REQUEST_SIGNAL, SIGCONT, NULL);
	else
		ui_tell(ui, ROLE_MUTED, "There is no stopped job here.");
}

void job_begin_typing(struct ui *ui)
{
	ui->job.typing = job_can_type(ui);
	panels_unfocus(ui);
	if (ui->job.typing)
		log_anchor(&ui->log, ANCHOR_END);
	else if (ui->status.keyless)
		ui_tell(ui, ROLE_MUTED, "This job has no terminal to type to.");
	else
		ui_tell(ui, ROLE_MUTED, "There is no job here to type to.");
}

void job_type(struct ui *ui, uint32_t key)
{
	log_anchor(&ui->log, ANCHOR_END);
	if (key == PRESS_ESCAPE)
		ui->job.typing = false;
	else if (key == CONTROL('C'))
		job_interrupt(ui);
	else if (key)
		ui_request(ui, REQUEST_TYPE, 0, key_bytes(key).text);
}

static void act(struct ui *ui, const struct answer *answer)
{
	if (answer->signal) {
		ui->job.interrupted = true;
		ui->job.leaves_with_job |= answer->leaves;
		log_anchor(&ui->log, ANCHOR_END);
		ui_request(ui, REQUEST_SIGNAL, (size_t)answer->signal, NULL);
		ui_tell(ui, ROLE_WARNING, "Sent %s.%s", answer->signal_name,
		        answer->signal == SIGKILL
		                ? ""
		                : " If the job does not end, Ctrl-C offers more.");
	} else if (answer->request) {
		ui_request_for_targets(ui, answer->request);
	} else if (answer->leaves) {
		ui_request(ui, REQUEST_QUIT, 0, NULL);
	}
}

void job_answer(struct ui *ui, uint32_t key)
{
	const struct question *question = ui->job.question;

	if (key == CONTROL('C') && (question == &interrupting || question == &insisting))
		key = 'i';
	/* Any other key is "stay", or typing "quit" or "require" would interrupt the job. */
	if (key != 'q')
		ui->job.question = NULL;
	for (size_t i = 0; i < ANSWERS_MAX && question->answers[i].key; i++)
		if (question->answers[i].key == key)
			act(ui, &question->answers[i]);
}

void job_update(struct ui *ui)
{
	if (ui->status.live || has_subject(ui->job.question))
		return;
	if (ui->job.question || ui->job.typing)
		ui_tell(ui, ROLE_MUTED, "The job has ended.");
	else if (ui->job.interrupted)
		ui_untell(ui);
	ui->job.question = NULL;
	ui->job.typing = ui->job.interrupted = false;
}

/* Returns the row to go on from. */
static int draw_subject(struct ui *ui, struct canvas canvas)
{
	enum role role = ROLE_STRONG;
	int y = 1;

	for (struct span lines = buffer_span(&ui->job.subject); lines.len; role = ROLE_MUTED) {
		char *line = xspandup(span_take(&lines, "\n"));

		y += canvas_paragraph(canvas, 0, y, role, line, SUBJECT_ROWS);
		free(line);
	}
	return y + 1;
}

/* Returns the rows that it takes. */
static int draw_words(struct ui *ui, struct canvas canvas)
{
	const struct question *question = ui->job.question;
	int y = has_subject(question) ? draw_subject(ui, canvas) : 1;

	y += canvas_paragraph(canvas, 0, y, ROLE_TEXT, question->words, 3);
	if (question->tells_way_back && ui->status.job_name) {
		int x = canvas_put(canvas, 0, y, ROLE_TEXT, "To come back: ");

		canvas_print(canvas, x, y++, ROLE_STRONG, "tftail --attach %s",
		             ui->status.job_name);
	}
	for (size_t i = 0; i < ANSWERS_MAX && question->answers[i].key; i++) {
		canvas_put(canvas, 1, ++y, ROLE_KEY, key_label(question->answers[i].key).text);
		canvas_put(canvas, 4, y, ROLE_TEXT, question->answers[i].words);
	}
	return y + 2;
}

void job_draw_question(struct ui *ui, struct canvas canvas)
{
	int width = LESSER(QUESTION_WIDTH, canvas.area.width - 4);
	int height = draw_words(ui, canvas_part(canvas, 0, 0, width, 0));
	struct canvas inside = widget_popup(canvas, width, height, ui->job.question->title);

	/* On a short screen, the answers matter most. */
	inside.scroll = GREATER(height - 1 - inside.area.height, 0);
	draw_words(ui, inside);
	canvas.grid->caret_y = -1;
}

bool job_can_type(struct ui *ui)
{
	return ui->status.controllable && !ui->status.keyless;
}

bool job_can_signal(struct ui *ui)
{
	return ui->status.controllable;
}

bool job_can_resume(struct ui *ui)
{
	return ui->status.controllable && ui->status.stopped;
}

bool job_can_run_again(struct ui *ui)
{
	return ui->status.rerun_folder;
}

void job_control_free(struct job_control *control)
{
	buffer_free(&control->subject);
	*control = (struct job_control){ 0 };
}
