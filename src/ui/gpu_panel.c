/* The GPUs that the log names or the driver reports, and the libraries that loaded or did not. */
#include <stdio.h>

#include "ui/columns.h"
#include "ui/panel.h"
#include "ui/state.h"
#include "ui/widgets.h"

#define NAME_LIMIT 28
#define MIG_NAME_LIMIT 36 /* its profile comes last */
#define HISTORY_LEAST 6
#define HISTORY_STRETCH 24
#define LIBRARY_ROWS 2
#define HOT 85 /* degrees Celsius, about where data-centre GPUs slow down */

enum {
	COLUMN_INDEX,
	COLUMN_NAME,
	COLUMN_BUSY,
	COLUMN_BUSY_HISTORY,
	COLUMN_MEMORY,
	COLUMN_MEMORY_HISTORY,
	COLUMN_TEMPERATURE,
	COLUMN_POWER,
	COLUMN_CAPABILITY,
	COLUMN_BUS,
	COLUMN_COUNT,
};

struct cells {
	char text[COLUMN_COUNT][100];
};

#define WORD(cells, column, ...)                                                                   \
	snprintf((cells)->text[column], sizeof((cells)->text[0]), __VA_ARGS__)

static void word_reading(struct cells *cells, const struct gpu *gpu, const struct glyphs *glyphs)
{
	const struct gpu_reading *reading = &gpu->reading;

	WORD(cells, COLUMN_BUSY, reading->utilization < 0 ? " n/a" : "%3d%%", reading->utilization);
	WORD(cells, COLUMN_TEMPERATURE, reading->temperature < 0 ? "n/a" : "%d%s",
	     reading->temperature, glyphs->degrees);
	if (reading->power < 0)
		WORD(cells, COLUMN_POWER, "n/a");
	else if (reading->power_limit < 0)
		WORD(cells, COLUMN_POWER, "%d W", reading->power);
	else
		WORD(cells, COLUMN_POWER, "%3d/%d W", reading->power, reading->power_limit);
	if (gpu->memory < 0)
		WORD(cells, COLUMN_MEMORY, "n/a");
	else if (reading->memory_used < 0)
		WORD(cells, COLUMN_MEMORY, "n/a of %s", format_bytes(gpu->memory).text);
	else
		WORD(cells, COLUMN_MEMORY, "%4.1f/%.1f GiB%s",
		     (double)reading->memory_used / (1 << 30), (double)gpu->memory / (1 << 30),
		     reading->shares_memory ? " shared" : "");
}

static struct cells word_gpu(const struct gpu *gpu, const struct glyphs *glyphs)
{
	struct cells cells = { 0 };

	WORD(&cells, COLUMN_INDEX, gpu->index < 0 ? "%s?" : "%s%d",
	     gpu->used_by_job ? glyphs->running : "", gpu->index);
	WORD(&cells, COLUMN_NAME, "%s", *gpu->name ? gpu->name : "unnamed GPU");
	WORD(&cells, COLUMN_BUS, "%s", gpu->bus_id);
	if (*gpu->capability)
		WORD(&cells, COLUMN_CAPABILITY, "cc %s", gpu->capability);
	if (gpu->observed)
		word_reading(&cells, gpu, glyphs);
	else if (gpu->memory >= 0)
		WORD(&cells, COLUMN_MEMORY, "%s", format_bytes(gpu->memory).text);
	return cells;
}

static void plan(struct ui *ui, struct column columns[COLUMN_COUNT])
{
	static const struct column blank[COLUMN_COUNT] = {
		[COLUMN_INDEX] = { .right = true },
		[COLUMN_BUSY] = { .right = true },
		[COLUMN_BUSY_HISTORY] = { .spare = 1, .stretch = HISTORY_STRETCH },
		[COLUMN_MEMORY] = { .right = true },
		[COLUMN_MEMORY_HISTORY] = { .spare = 4, .stretch = HISTORY_STRETCH },
		[COLUMN_TEMPERATURE] = { .spare = 2, .right = true },
		[COLUMN_POWER] = { .spare = 3, .right = true },
		[COLUMN_CAPABILITY] = { .spare = 5 },
		[COLUMN_BUS] = { .spare = 6 },
	};
	const struct gpus *gpus = analysis_gpus(ui->analysis);
	int name_limit = NAME_LIMIT;

	memcpy(columns, blank, sizeof(blank));
	for (const struct gpu *gpu = gpus->items; gpu && gpu < gpus->items + gpus->count; gpu++) {
		struct cells cells = word_gpu(gpu, ui->look.glyphs);

		for (int i = 0; i < COLUMN_COUNT; i++)
			columns[i].width = GREATER(columns[i].width, text_width(cells.text[i]));
		if (strstr(gpu->name, " MIG "))
			name_limit = MIG_NAME_LIMIT;
		if (gpu->history_count > 1)
			columns[COLUMN_BUSY_HISTORY].width = columns[COLUMN_MEMORY_HISTORY].width =
				HISTORY_LEAST;
	}
	columns[COLUMN_NAME].width = LESSER(columns[COLUMN_NAME].width, name_limit);
}

static bool measure(struct ui *ui, struct panel_needs *needs)
{
	struct column columns[COLUMN_COUNT];
	bool has_gpus = analysis_gpus(ui->analysis)->count > 0;

	plan(ui, columns);

	bool live = columns[COLUMN_BUSY].width > 0;

	*needs = (struct panel_needs){
		.least = GREATER(columns_width(columns, COLUMN_COUNT, 0), 24),
		.wanted = GREATER(columns_width(columns, COLUMN_COUNT, live ? 4 : 6), 40),
		.stretch = live,
		.most_rows = 8 + LIBRARY_ROWS,
	};
	snprintf(needs->title, sizeof(needs->title), "%s", has_gpus ? "GPUs" : "GPU libraries");
	return has_gpus || analysis_software(ui->analysis)->library_count;
}

/* The latest readings, ending at the column's right edge. An unknown one leaves a gap. */
static void draw_history(struct canvas canvas, const struct column *column, int y,
                         const int8_t *percents, size_t count, enum role role)
{
	for (int back = 0; back < column->width; back++) {
		int x = column->x + column->width - 1 - back;

		if ((size_t)back >= count)
			widget_spark(canvas, x, y, 1, 0, ROLE_FAINT);
		else if (percents[count - 1 - back] >= 0)
			widget_spark(canvas, x, y, 1, percents[count - 1 - back] / 100.0, role);
	}
}

static void draw_gpu(struct canvas canvas, const struct column *columns, int y,
                     const struct gpu *gpu, bool someone_elses)
{
	enum role roles[COLUMN_COUNT] = {
		[COLUMN_INDEX] = gpu->used_by_job ? ROLE_RUNNING : ROLE_MUTED,
		[COLUMN_BUSY] = ROLE_STRONG,
		[COLUMN_TEMPERATURE] = gpu->reading.temperature >= HOT ? ROLE_WARNING : ROLE_MUTED,
		[COLUMN_POWER] = ROLE_MUTED,
		[COLUMN_CAPABILITY] = ROLE_MUTED,
		[COLUMN_BUS] = ROLE_MUTED,
	};
	struct cells cells = word_gpu(gpu, canvas.look->glyphs);

	for (int i = 0; i < COLUMN_COUNT; i++)
		column_put(canvas, &columns[i], y, someone_elses ? ROLE_MUTED : roles[i],
		           cells.text[i]);
	if (!gpu->observed)
		return;
	draw_history(canvas, &columns[COLUMN_BUSY_HISTORY], y, gpu->utilization_history,
	             gpu->history_count, someone_elses ? ROLE_FAINT : role_series(2));
	draw_history(canvas, &columns[COLUMN_MEMORY_HISTORY], y, gpu->memory_history,
	             gpu->history_count, someone_elses ? ROLE_FAINT : role_series(3));
}

/* Those that loaded go by their short names, since only a missing one has to be looked for. */
static void add_libraries(struct text *text, const struct look *look,
                          const struct software *software, bool loaded)
{
	const char *glyph = loaded ? look->glyphs->ok : look->glyphs->failed;

	for (size_t i = 0; i < software->library_count; i++) {
		struct span name = span_of(software->libraries[i].name);

		if (software->libraries[i].loaded != loaded)
			continue;
		if (glyph) {
			text_add(text, look->styles[ROLE_TEXT], span_of(text->width ? "  " : ""));
			text_add(text, look->styles[loaded ? ROLE_GOOD : ROLE_WARNING],
			         span_of(glyph));
			glyph = NULL;
		}
		if (loaded) {
			name.len = strcspn(name.ptr, ".");
			name = span_from(name, span_starts_with(name, "lib") ? strlen("lib") : 0);
		}
		text_add(text, look->styles[ROLE_TEXT], span_of(" "));
		text_add(text, look->styles[loaded ? ROLE_MUTED : ROLE_WARNING], name);
	}
}

static int draw(struct ui *ui, struct canvas canvas)
{
	const struct gpus *gpus = analysis_gpus(ui->analysis);
	struct column columns[COLUMN_COUNT];
	struct text libraries = { 0 };
	bool any_used = false;
	int y = 0;

	plan(ui, columns);
	columns_fit(columns, COLUMN_COUNT, canvas.area.width);
	for (size_t i = 0; i < gpus->count; i++)
		any_used |= gpus->items[i].used_by_job;
	for (; y < (int)gpus->count; y++)
		if (canvas_shows(canvas, y))
			draw_gpu(canvas, columns, y, &gpus->items[y],
			         any_used && !gpus->items[y].used_by_job);
	add_libraries(&libraries, canvas.look, analysis_software(ui->analysis), false);
	add_libraries(&libraries, canvas.look, analysis_software(ui->analysis), true);
	y += canvas_wrap(canvas, 0, y, &libraries,
	                 ui->panels.focus == PANEL_GPUS || !y ? SOFTWARE_MAX : LIBRARY_ROWS);
	text_free(&libraries);
	return y;
}

const struct panel gpu_panel = { measure, draw, NULL, false, 0 };
