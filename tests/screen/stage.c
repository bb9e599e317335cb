#include "screen/stage.h"

#include <locale.h>

#include "analysis/baseline_log.h"
#include "analysis/comparison.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "support/check.h"

#define ROLE_COLORS (COLOR_RGB | 0x010100) /* plus the role */
#define CURSOR_COLOR (COLOR_RGB | 0x020202)
#define START_TIME 1700000000000

void stage_begin(struct stage *stage)
{
	static struct rules *rules;

	assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
	if (!rules) {
		rules = rules_new();
		rules_finish(rules);
	}
	assert_int_equal(setenv("TZ", "UTC", 1), 0);
	*stage = (struct stage){ .rules = rules, .status = { .percent = 100, .now = START_TIME } };
	grid_resize(&stage->grid, 80, 24);
	stage_dress(stage, &(struct preferences){ 0 });
}

void stage_end(struct stage *stage)
{
	ui_free(stage->ui);
	if (stage->analysis)
		analysis_free(stage->analysis);
	if (stage->baseline)
		baseline_free(stage->baseline);
	for (int i = 0; i < stage->log_count; i++) {
		buffer_free(&stage->logs[i]);
		free(stage->names[i]);
	}
	for (size_t i = 0; i < stage->list.count; i++)
		synopsis_free(&stage->synopses[i]);
	strings_free(&stage->words);
	buffer_free(&stage->requests);
	grid_free(&stage->grid);
}

void stage_dress(struct stage *stage, const struct preferences *preferences)
{
	struct theme theme = { 0 };
	struct look look;

	for (int role = ROLE_TEXT + 1; role < ROLE_COUNT; role++)
		theme.rich[role].foreground = ROLE_COLORS + role;
	theme.rich[ROLE_CURSOR] = (struct style){ .background = CURSOR_COLOR };
	look_init(&look, &theme, DEPTH_DIRECT, preferences->ascii);
	if (stage->ui)
		ui_free(stage->ui);
	stage->ui = ui_new(&look, preferences);
}

char *stage_path(const char *name)
{
	const char *root = getenv("TFTAIL_SOURCE");

	return xprintf("%s/tests/screen/%s", root ? root : ".", name);
}

void stage_read(const char *name, struct buffer *out)
{
	char *path = stage_path(name);

	if (buffer_add_file(out, path, 1 << 20) < 0)
		fail_msg("cannot read %s", path);
	free(path);
}

static ssize_t read_log(void *context, char *out, size_t size, uint64_t offset)
{
	struct span log = buffer_span(context);

	log = span_from(log, LESSER(offset, log.len));
	memcpy(out, log.ptr, LESSER(size, log.len));
	return (ssize_t)LESSER(size, log.len);
}

void stage_load_baseline(struct stage *stage, const char *name)
{
	struct buffer log = { 0 };

	stage_read(name, &log);
	stage->baseline = baseline_new(
		stage->rules, &(struct source_spec){ name, read_log, &log, 0, 0 }, log.len);
	assert_non_null(stage->baseline);
	buffer_free(&log);
}

void stage_add_log(struct stage *stage, const char *name)
{
	assert_true(stage->log_count < STAGE_SOURCES);
	stage_read(name, &stage->logs[stage->log_count]);
	stage->names[stage->log_count++] = xstrdup(strrchr(name, '/') + 1);
	stage->status.title = stage->names[0];
}

static void index_logs(struct stage *stage, struct analysis *analysis)
{
	for (int i = 0; i < stage->log_count; i++)
		analysis_grow_source(analysis, i, stage->logs[i].len);
	while (analysis_index(analysis, 1 << 20) > 0)
		continue;
}

static struct analysis *new_run(struct stage *stage, uint64_t start)
{
	struct analysis *analysis = analysis_new(stage->rules, stage->baseline);

	for (int i = 0; i < stage->log_count; i++)
		analysis_add_source(analysis, &(struct source_spec){ stage->names[i], read_log,
		                                                     &stage->logs[i], start, 0 });
	return analysis;
}

void stage_show_logs(struct stage *stage, uint64_t start)
{
	struct analysis *analysis = new_run(stage, start);

	index_logs(stage, analysis);
	analysis_finish(analysis);
	if (stage->analysis) {
		ui_replace_analysis(stage->ui, analysis);
		analysis_free(stage->analysis);
	} else {
		ui_show_analysis(stage->ui, analysis);
	}
	stage->analysis = analysis;
}

struct listing_entry *stage_entry(struct stage *stage, const char *name)
{
	struct listing_data *list = &stage->list;
	size_t index = 0;

	while (index < list->count && strcmp(stage->entries[index].name, name) != 0)
		index++;
	assert_true(index < STAGE_ENTRIES);
	if (index == list->count) {
		strings_add(&stage->words, xstrdup(name));
		stage->entries[list->count++] = (struct listing_entry){
			.id = index + 1, .name = stage->words.items[stage->words.count - 1]
		};
	}
	list->revision++;
	return &stage->entries[index];
}

struct synopsis *stage_synopsis(struct stage *stage, struct listing_entry *entry)
{
	struct synopsis *synopsis = &stage->synopses[entry - stage->entries];

	entry->synopsis = synopsis;
	return synopsis;
}

void stage_show_list(struct stage *stage, enum listing_kind kind)
{
	stage->list.kind = kind;
	stage->list.title = kind == LISTING_JOBS ? "Jobs" : "runs/";
	stage->list.entries = stage->entries;
	ui_show_list(stage->ui, &stage->list);
}

void stage_start_job(struct stage *stage)
{
	stage->names[stage->log_count++] = xstrdup("job.log");
	stage->analysis = new_run(stage, 0);
	stage->status.title = "python train.py";
	stage->status.job_name = "7";
	stage->status.live = stage->status.controllable = true;
	analysis_set_live(stage->analysis, true, stage->status.now);
	analysis_set_time(stage->analysis, stage->status.now);
	ui_show_analysis(stage->ui, stage->analysis);
}

void stage_print(struct stage *stage, struct span output)
{
	buffer_add(&stage->logs[0], output);
	index_logs(stage, stage->analysis);
}

void stage_wait(struct stage *stage, int seconds)
{
	stage->status.now += 1000 * (int64_t)seconds;
	analysis_set_time(stage->analysis, stage->status.now);
	analysis_settle(stage->analysis);
}

void stage_end_job(struct stage *stage, int code)
{
	analysis_finish(stage->analysis);
	analysis_set_ending(stage->analysis, &(struct ending){ code, -1, NULL }, stage->status.now);
	analysis_set_live(stage->analysis, false, 0);
	stage->status.live = stage->status.controllable = stage->status.waiting = false;
	stage->status.rerun_folder = "/work/speech";
}

void stage_draw(struct stage *stage)
{
	ui_update(stage->ui, &stage->status);
	while (!stage->holds_work && ui_work(stage->ui))
		continue;
	ui_draw(stage->ui, &stage->grid);
}

void stage_compare_log(struct stage *stage, size_t id, const char *name, struct span text)
{
	struct buffer log = { 0 };
	struct source_spec spec = { name, read_log, &log, .job = 0 };
	struct analysis *analysis = analysis_new(stage->rules, NULL);

	if (!stage->comparison)
		stage->comparison = ui_show_comparison(stage->ui, 0, false);
	buffer_add(&log, text);
	analysis_grow_source(analysis, analysis_add_source(analysis, &spec), log.len);
	analysis_finish(analysis);
	comparison_take_log(stage->comparison, id, name, analysis);
	analysis_free(analysis);
	buffer_free(&log);
}

static void record(struct stage *stage, struct request request)
{
	static const char *const names[] = {
		[REQUEST_END_COMPARISON] = "end comparison",
		[REQUEST_QUIT] = "quit",
		[REQUEST_OPEN] = "open",
		[REQUEST_CLOSE] = "close",
		[REQUEST_SUSPEND] = "suspend",
		[REQUEST_REPAINT] = "repaint",
		[REQUEST_SIGNAL] = "signal",
		[REQUEST_TYPE] = "type",
		[REQUEST_EDIT] = "edit",
		[REQUEST_COPY] = "copy",
		[REQUEST_REPORT] = "report",
		[REQUEST_STACKS] = "stacks",
		[REQUEST_COMPARE] = "compare",
		[REQUEST_INTERRUPT] = "interrupt",
		[REQUEST_REMOVE] = "remove",
		[REQUEST_RERUN] = "rerun",
		[REQUEST_RERUN_COMPARED] = "rerun, compared",
	};
	struct buffer *out = &stage->requests;

	buffer_printf(out, "! %s", names[request.kind]);
	for (size_t i = 0; request.entries && i < request.number; i++)
		buffer_printf(out, " #%zu", request.entries[i]);
	if (request.number && !request.entries)
		buffer_printf(out, " %zu", request.number);
	buffer_puts(out, request.text.len ? " " : "");
	for (size_t i = 0; i < request.text.len; i++) {
		unsigned char byte = request.text.ptr[i];

		if (byte == '\n')
			buffer_puts(out, i + 1 < request.text.len ? "\n!      " : "");
		else
			buffer_printf(out, byte < ' ' || byte == 0x7f ? "\\%03o" : "%c", byte);
	}
	buffer_putc(out, '\n');
}

void stage_press(struct stage *stage, struct press press)
{
	stage_draw(stage);

	struct request request = ui_press(stage->ui, press);

	if (request.kind != REQUEST_NONE)
		record(stage, request);
	if (request.kind == REQUEST_END_COMPARISON)
		stage->comparison = NULL;
	if (request.kind == REQUEST_CLOSE)
		ui_show_analysis(stage->ui, NULL);
	stage_draw(stage);
}

static void add_cell(struct buffer *out, const struct cell *cell)
{
	char bytes[4];

	if (cell->code)
		buffer_add(out, (struct span){ bytes, utf8_write(cell->code, bytes) });
	for (int i = 0; i < CELL_ACCENTS && cell->accents[i]; i++)
		buffer_add(out, (struct span){ bytes, utf8_write(cell->accents[i], bytes) });
}

static void end_line(struct buffer *out)
{
	while (out->data[out->len - 1] == ' ')
		out->len--;
	buffer_putc(out, '\n');
}

void stage_picture(const struct stage *stage, struct buffer *out)
{
	const struct grid *grid = &stage->grid;

	for (int y = 0; y < grid->height; y++) {
		const struct cell *row = grid->cells + (size_t)y * grid->width;
		bool lit = false;

		for (int x = 0; x < grid->width; x++)
			lit |= row[x].style.background == CURSOR_COLOR;
		buffer_putc(out, lit ? '>' : '|');
		for (int x = 0; x < grid->width; x++)
			add_cell(out, &row[x]);
		end_line(out);
	}
	if (grid->caret_y >= 0)
		buffer_printf(out, "! caret at %d,%d\n", grid->caret_x, grid->caret_y);
}

void stage_roles(const struct stage *stage, int y, struct buffer *out)
{
	const struct cell *row = stage->grid.cells + (size_t)y * stage->grid.width;
	uint32_t color = UINT32_MAX;

	assert_true(y < stage->grid.height);
	buffer_puts(out, "! ");
	for (int x = 0; x < stage->grid.width; x++) {
		if (row[x].code != ' ' && row[x].style.foreground != color) {
			color = row[x].style.foreground;
			if (color & COLOR_PALETTE)
				buffer_printf(out, "[colour %u]", color & 0xff);
			else
				buffer_printf(out, "[%s]",
				              role_name(color ? color - ROLE_COLORS : ROLE_TEXT));
		}
		add_cell(out, &row[x]);
	}
	end_line(out);
}
