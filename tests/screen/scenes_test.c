/*
 * Plays each file in scenes/. A scene is commands, each followed by what it must put out on lines
 * that start with |, > or !. With TFTAIL_REWRITE_SCENES=1, the files are brought up to date
 * instead, and the difference is for you to review.
 */
#include <dirent.h>
#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "host/snapshot.h"
#include "input/nvml.h"
#include "screen/stage.h"
#include "support/check.h"

#define WORDS_MAX 64

struct scene {
	struct stage stage;
	struct buffer out;

	/* The command's arguments, as one text and as words. */
	const char *text;
	char *words[WORDS_MAX + 1];
	int count;
};

static int number(const struct scene *scene, int index)
{
	assert_true(index < scene->count);
	return (int)strtol(scene->words[index], NULL, 10);
}

static bool has_word(const struct scene *scene, const char *word)
{
	for (int i = 0; i < scene->count; i++)
		if (!strcmp(scene->words[i], word))
			return true;
	return false;
}

static void do_size(struct scene *scene)
{
	grid_resize(&scene->stage.grid, number(scene, 0), number(scene, 1));
}

static void do_prefer(struct scene *scene)
{
	stage_dress(&scene->stage, &(struct preferences){
					   .ascii = has_word(scene, "ascii"),
					   .raw = has_word(scene, "raw"),
					   .wrap = has_word(scene, "wrap"),
					   .hidden[PANEL_GPUS] = has_word(scene, "no-gpus"),
				   });
}

static void do_baseline(struct scene *scene)
{
	stage_load_baseline(&scene->stage, scene->text);
}

static void do_open(struct scene *scene)
{
	for (int i = 0; i < scene->count; i++)
		stage_add_log(&scene->stage, scene->words[i]);
	stage_show_logs(&scene->stage, 0);
	scene->stage.status.percent = 100;
}

/* preview LOG BYTE PERCENT; a later `open` with no log gives the whole of it. */
static void do_preview(struct scene *scene)
{
	stage_add_log(&scene->stage, scene->words[0]);
	stage_show_logs(&scene->stage, number(scene, 1));
	scene->stage.status.percent = number(scene, 2);
}

static void do_start(struct scene *scene)
{
	stage_start_job(&scene->stage);
}

/* The text has \n, \r and \e, and {} for the number. */
static void print_text(struct scene *scene, const char *text, int count)
{
	struct buffer output = { 0 };

	for (; *text; text++) {
		if (text[0] == '{' && text[1] == '}') {
			buffer_printf(&output, "%d", count);
			text++;
		} else if (text[0] == '\\' && text[1]) {
			text++;
			buffer_putc(&output, *text == 'n'   ? '\n'
			                     : *text == 'r' ? '\r'
			                     : *text == 'e' ? '\033'
			                                    : *text);
		} else {
			buffer_putc(&output, *text);
		}
	}
	stage_print(&scene->stage, buffer_span(&output));
	buffer_free(&output);
}

static void do_print(struct scene *scene)
{
	print_text(scene, scene->text, 0);
}

/* repeat TIMES SECONDS TEXT */
static void do_repeat(struct scene *scene)
{
	for (int i = 1; i <= number(scene, 0); i++) {
		if (number(scene, 1))
			stage_wait(&scene->stage, number(scene, 1));
		print_text(scene, scene->text + (scene->words[2] - scene->words[0]), i);
	}
}

static void do_feed(struct scene *scene)
{
	struct buffer log = { 0 };

	stage_read(scene->text, &log);
	stage_print(&scene->stage, buffer_span(&log));
	buffer_free(&log);
}

static void do_wait(struct scene *scene)
{
	stage_wait(&scene->stage, number(scene, 0));
}

static void do_exit(struct scene *scene)
{
	stage_end_job(&scene->stage, number(scene, 0));
}

static void do_status(struct scene *scene)
{
	struct status *status = &scene->stage.status;

	status->waiting = has_word(scene, "waiting");
	status->hides_input = has_word(scene, "hiding");
	status->stopped = has_word(scene, "stopped");
	status->pending = has_word(scene, "pending");
	status->piped = status->in_pipeline = has_word(scene, "piped");
	status->controllable = !status->piped && !status->pending;
	status->notice = status->pending ? "waiting for Slurm job 7" : NULL;
	scene->stage.holds_work = has_word(scene, "busy");
}

static void do_gap(struct scene *scene)
{
	analysis_set_alert(scene->stage.analysis, "gap", scene->text);
}

static struct gpu_reading gpu_at(int index, int busy)
{
	struct gpu_reading reading = {
		.index = index,
		.name = "Acme G1",
		.capability = "8.0",
		.memory_total = INT64_C(40) << 30,
		.memory_used = (int64_t)busy << 28,
		.utilization = busy,
		.temperature = 40 + busy / 2,
		.power = 50 + 2 * busy,
		.power_limit = 300,
		.used_by_job = !index,
	};

	snprintf(reading.bus_id, sizeof(reading.bus_id), "00000000:%02d:00.0", index + 1);
	return reading;
}

/* For each number, a round in which the job's GPU is that busy, another is idle, a third is mute.
 */
static void do_gpus(struct scene *scene)
{
	for (int i = 0; i < scene->count; i++) {
		struct gpu_reading readings[] = { gpu_at(0, number(scene, i)), gpu_at(1, 0),
			                          gpu_at(2, 0) };

		nvml_forget(&readings[2]);
		stage_wait(&scene->stage, 1);
		analysis_observe_gpus(scene->stage.analysis, readings, COUNT_OF(readings));
	}
}

/* Answers a request for stacks: with a file, from the top folder, or with none. */
static void do_stacks(struct scene *scene)
{
	struct snapshot snapshot = { 0 };

	if (scene->count) {
		const char *top = getenv("TFTAIL_SOURCE");
		char *path = xprintf("%s/%s", top ? top : ".", scene->words[0]);

		assert_true(snapshot_load(&snapshot, path));
		snapshot.taken = scene->stage.status.now;
		free(path);
	}
	ui_show_stacks(scene->stage.ui, scene->count ? &snapshot : NULL);
	snapshot_free(&snapshot);
}

/* The command's text from a word on, or NULL if it has no such word. */
static const char *text_from(const struct scene *scene, int index)
{
	return index < scene->count ? scene->text + (scene->words[index] - scene->words[0]) : NULL;
}

static struct listing_entry *named_entry(struct scene *scene)
{
	return stage_entry(&scene->stage, scene->words[0]);
}

/* entry NAME HOURS BYTES [OUTCOME [CAUSE]] */
static void do_entry(struct scene *scene)
{
	struct listing_entry *entry = named_entry(scene);

	entry->modified = scene->stage.status.now - number(scene, 1) * INT64_C(3600000);
	entry->size = number(scene, 2);
	if (scene->count < 4)
		return;

	struct synopsis *synopsis = stage_synopsis(&scene->stage, entry);

	synopsis_free(synopsis);
	synopsis->word = xstrdup(scene->words[3]);
	synopsis->cause = xstrdup_or_null(text_from(scene, 4));
	for (enum outcome outcome = 0; outcome <= OUTCOME_FAILED; outcome++)
		if (!strcmp(outcome_name(outcome), synopsis->word))
			synopsis->outcome = outcome;
}

/* score NAME METRIC BEST LAST; the first is the main one, and higher is better but for a loss. */
static void do_score(struct scene *scene)
{
	struct synopsis *synopsis = stage_synopsis(&scene->stage, named_entry(scene));

	synopsis->scores =
		xrealloc(synopsis->scores, synopsis->score_count + 1, sizeof(struct score));
	synopsis->scores[synopsis->score_count++] =
		(struct score){ xstrdup(scene->words[1]), strtod(scene->words[3], NULL),
		                strtod(scene->words[2], NULL), !strstr(scene->words[1], "loss") };
	synopsis->main = synopsis->scores;
}

/* set NAME [SETTING VALUE]... */
static void do_set(struct scene *scene)
{
	struct synopsis *synopsis = stage_synopsis(&scene->stage, named_entry(scene));

	for (int i = 1; i + 1 < scene->count; i += 2)
		config_add(&synopsis->config, span_of(scene->words[i]),
		           span_of(scene->words[i + 1]), false);
}

/* alert NAME KIND TEXT */
static void do_alert(struct scene *scene)
{
	struct synopsis *synopsis = stage_synopsis(&scene->stage, named_entry(scene));

	synopsis_note_alert(synopsis, scene->words[1], text_from(scene, 2));
	if (has_word(scene, EARLIER_FAILURE))
		synopsis_note_runs(synopsis, 1, 4);
}

/* host NAME HOST */
static void do_host(struct scene *scene)
{
	struct synopsis *synopsis = stage_synopsis(&scene->stage, named_entry(scene));

	synopsis->blames_machine = true;
	synopsis->host = xstrdup(scene->words[1]);
}

/* job NAME MINUTES STEP STEPS COMMAND, which makes a recorded job of an entry. */
static void do_job(struct scene *scene)
{
	struct stage *stage = &scene->stage;
	struct listing_entry *entry = named_entry(scene);
	struct progress *progress = &stage->progresses[entry - stage->entries];
	int64_t elapsed = number(scene, 1) * INT64_C(60000);
	int step = number(scene, 2), steps = number(scene, 3);

	*progress = (struct progress){ .epoch = -1,
		                       .epochs = -1,
		                       .step = step,
		                       .steps = steps,
		                       .left = step > 0 && !entry->synopsis->trouble
		                                       ? elapsed * (steps - step) / step
		                                       : -1 };
	strings_add(&stage->words, xstrdup(text_from(scene, 4)));
	entry->command = stage->words.items[stage->words.count - 1];
	entry->note = "in /work/speech";
	entry->began = entry->modified - elapsed;
	entry->progress = progress;
	entry->is_live = entry->can_interrupt = entry->synopsis->outcome == OUTCOME_RUNNING;
	entry->can_remove = !entry->is_live;
}

/* rename NAME, which calls a job by its command. */
static void do_rename(struct scene *scene)
{
	struct listing_entry *entry = named_entry(scene);

	entry->name = entry->command;
}

/* curve NAME VALUE... */
static void do_curve(struct scene *scene)
{
	struct listing_entry *entry = named_entry(scene);
	double *curve = scene->stage.curves[entry - scene->stage.entries];

	assert_true(scene->count <= STAGE_POINTS);
	for (int i = 1; i < scene->count; i++)
		curve[i - 1] = strtod(scene->words[i], NULL);
	entry->curve = curve;
	entry->curve_length = scene->count - 1;
}

static void do_list(struct scene *scene)
{
	stage_show_list(&scene->stage, has_word(scene, "jobs") ? LISTING_JOBS : LISTING_ARCHIVE);
}

/* compare ID NAME RATE EPOCHS [TEXT]: a run that prints the text and learns that fast, or if
 * negative blows up and dies */
static void do_compare(struct scene *scene)
{
	double rate = strtod(scene->words[2], NULL);
	struct buffer log = { 0 };

	if (scene->count > 4)
		buffer_printf(&log, "%s\n", scene->text + (scene->words[4] - scene->words[0]));
	for (int epoch = 1; epoch <= number(scene, 3); epoch++) {
		double left = exp(-rate * epoch);

		buffer_printf(&log, "epoch %d step %d loss=%.3f val_loss=%.3f val_acc=%.3f\n",
		              epoch, epoch * 50, 2 * left, 0.4 + 2 * left,
		              fmax(0.95 - 0.8 * left, 0.1));
	}
	if (rate < 0)
		buffer_puts(&log, "Traceback (most recent call last):\n  File \"train.py\", line "
		                  "9, in <module>\n"
		                  "    fit()\nOverflowError: the gradient is too large\n");
	stage_compare_log(&scene->stage, number(scene, 0), scene->words[1], buffer_span(&log));
	buffer_free(&log);
}

static uint32_t key_named(const char *name)
{
	for (uint32_t key = 1; key < PRESS_LIMIT; key = key == PRESS_BACKSPACE ? PRESS_UP : key + 1)
		if (!strcmp(key_label(key).text, name))
			return key;
	fail_msg("no key is called %s", name);
	return 0;
}

static void do_keys(struct scene *scene)
{
	for (int i = 0; i < scene->count; i++)
		stage_press(&scene->stage, (struct press){ .key = key_named(scene->words[i]) });
}

static void press_text(struct scene *scene, bool pasted)
{
	for (struct span text = span_of(scene->text); text.len;) {
		struct press press = { .pasted = pasted };

		text = span_from(text, utf8_decode(text, &press.key));
		stage_press(&scene->stage, press);
	}
}

static void do_type(struct scene *scene)
{
	press_text(scene, false);
}

static void do_paste(struct scene *scene)
{
	press_text(scene, true);
}

/* mouse Click|WheelUp|WheelDown X Y */
static void do_mouse(struct scene *scene)
{
	stage_press(&scene->stage, (struct press){ .key = key_named(scene->words[0]),
	                                           .x = number(scene, 1),
	                                           .y = number(scene, 2) });
}

static void do_screen(struct scene *scene)
{
	stage_draw(&scene->stage);
	stage_picture(&scene->stage, &scene->out);
}

static void do_roles(struct scene *scene)
{
	stage_draw(&scene->stage);
	for (int i = 0; i < scene->count; i++)
		stage_roles(&scene->stage, number(scene, i), &scene->out);
}

static const struct {
	const char *name;
	void (*play)(struct scene *scene);
} commands[] = {
	{ "size", do_size },     { "prefer", do_prefer },   { "baseline", do_baseline },
	{ "open", do_open },     { "preview", do_preview }, { "start", do_start },
	{ "print", do_print },   { "repeat", do_repeat },   { "feed", do_feed },
	{ "wait", do_wait },     { "exit", do_exit },       { "status", do_status },
	{ "gap", do_gap },       { "gpus", do_gpus },       { "entry", do_entry },
	{ "list", do_list },     { "keys", do_keys },       { "type", do_type },
	{ "mouse", do_mouse },   { "screen", do_screen },   { "roles", do_roles },
	{ "paste", do_paste },   { "compare", do_compare }, { "stacks", do_stacks },
	{ "score", do_score },   { "set", do_set },         { "alert", do_alert },
	{ "host", do_host },     { "job", do_job },         { "curve", do_curve },
	{ "rename", do_rename },
};

static void play_line(struct scene *scene, const char *line)
{
	struct span name = { line, strcspn(line, " ") };
	size_t command = 0;

	while (command < COUNT_OF(commands) && !span_is(name, commands[command].name))
		command++;
	if (command == COUNT_OF(commands)) {
		fail_msg("no such command: %s", line);
		return;
	}
	scene->text = line + name.len + (line[name.len] == ' ');

	char *words = xstrdup(scene->text), *rest;

	memset(scene->words, 0, sizeof(scene->words));
	scene->count = 0;
	for (char *word = strtok_r(words, " ", &rest); word && scene->count < WORDS_MAX;
	     word = strtok_r(NULL, " ", &rest))
		scene->words[scene->count++] = word;
	commands[command].play(scene);
	buffer_add(&scene->out, buffer_span(&scene->stage.requests));
	scene->stage.requests.len = 0;
	free(words);
}

/* Gives the script back with fresh output in place of the old. The caller frees it. */
static char *play(const char *script)
{
	struct scene scene = { 0 };

	stage_begin(&scene.stage);
	for (size_t len; *script; script += len + (script[len] == '\n')) {
		len = strcspn(script, "\n");
		if (strchr("|>!", *script))
			continue;

		char *line = xspandup((struct span){ script, len });

		buffer_printf(&scene.out, "%s\n", line);
		if (*line && *line != '#')
			play_line(&scene, line);
		free(line);
	}
	stage_end(&scene.stage);
	return buffer_take(&scene.out);
}

static void rewrite(const char *name, const char *text)
{
	char *path = stage_path(name);
	FILE *file = fopen(path, "w");

	assert_non_null(file);
	fputs(text, file);
	assert_int_equal(fclose(file), 0);
	free(path);
}

static void report_difference(const char *name, const char *wanted, const char *got)
{
	size_t line = 1, start = 0;

	for (size_t at = 0; wanted[at] == got[at]; at++) {
		line += wanted[at] == '\n';
		start = wanted[at] == '\n' ? at + 1 : start;
	}
	fail_msg("%s:%zu differs; TFTAIL_REWRITE_SCENES=1 shows how, in git diff\nwanted: "
	         "%.*s\ngot:    %.*s",
	         name, line, (int)strcspn(wanted + start, "\n"), wanted + start,
	         (int)strcspn(got + start, "\n"), got + start);
}

static void check_scene(void **state)
{
	char *name = xprintf("scenes/%s", (const char *)*state);
	struct buffer script = { 0 };

	stage_read(name, &script);

	char *played = play(buffer_string(&script));

	if (getenv("TFTAIL_REWRITE_SCENES"))
		rewrite(name, played);
	else if (strcmp(buffer_string(&script), played) != 0)
		report_difference(name, buffer_string(&script), played);
	free(played);
	free(name);
	buffer_free(&script);
}

static int is_scene(const struct dirent *entry)
{
	return span_ends_with(span_of(entry->d_name), ".scene");
}

int main(void)
{
	char *folder = stage_path("scenes");
	struct dirent **files;
	int count = scandir(folder, &files, is_scene, alphasort);

	free(folder);
	if (count <= 0)
		return 1;

	struct CMUnitTest *tests = xcalloc(count, sizeof(*tests));

	for (int i = 0; i < count; i++)
		tests[i] = (struct CMUnitTest){ files[i]->d_name, check_scene, NULL, NULL,
			                        files[i]->d_name };

	int failures = _cmocka_run_group_tests("scenes", tests, count, NULL, NULL);

	for (int i = 0; i < count; i++)
		free(files[i]);
	free(files);
	free(tests);
	return failures;
}
