#include "ui/findings.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "ui/columns.h"
#include "ui/state.h"
#include "ui/widgets.h"

#define FINDINGS_MAX 10000
#define FINDING_TEXT_LIMIT 512 /* bytes */
#define WARNINGS_PER_SLICE 8   /* each may be in a piece that has to be scanned again */

struct finding {
	const char *kind;
	enum role role;
	struct position at;
	char *text, *note;
};

void findings_free(struct findings *findings)
{
	for (size_t i = 0; i < findings->count; i++) {
		free(findings->items[i].text);
		free(findings->items[i].note);
	}
	free(findings->items);
	*findings = (struct findings){ 0 };
}

static void add(struct findings *findings, struct finding finding, struct span text,
                struct span note)
{
	finding.text = xspandup(utf8_cut(text, FINDING_TEXT_LIMIT));
	finding.note = xspandup(note);
	RESERVE(findings->items, findings->capacity, findings->count + 1);
	findings->items[findings->count++] = finding;
}

static void add_error(struct findings *findings, const struct error *error, bool is_cause)
{
	struct finding finding = {
		.kind = is_cause          ? "cause"
		        : error->survived ? "handled"
		                          : "error",
		.role = error->survived ? ROLE_WARNING : ROLE_ERROR,
		.at = error->at,
	};
	struct buffer note = { 0 };

	buffer_puts(&note, error->ranks);
	if (!note.len && error->count > 1)
		buffer_puts(&note, format_count(error->count, "time").text);
	add(findings, finding, span_of(error->headline), buffer_span(&note));
	buffer_free(&note);
}

static void add_if_warning(struct ui *ui, struct place place)
{
	struct row row;

	view_row(ui->view, place, &row);
	if (row.kind == ROW_WARNING)
		add(&ui->findings, (struct finding){ "warning", ROLE_WARNING, row.at, NULL, NULL },
		    span_from(row.text, row.body), row.note);
}

void findings_open(struct ui *ui)
{
	struct findings *findings = &ui->findings;
	const struct verdict *verdict = analysis_verdict(ui->analysis);

	findings_free(findings);
	ui->page = SCOPE_FINDINGS;
	findings->troubles = verdict->error_count + verdict->alert_count;
	for (size_t i = 0; i < verdict->error_count; i++)
		add_error(findings, &verdict->errors[i],
		          ui->failed && &verdict->errors[i] == verdict->cause);
	for (size_t i = 0; i < verdict->alert_count; i++)
		add(findings,
		    (struct finding){ "alert", ROLE_WARNING, verdict->alerts[i].at, NULL, NULL },
		    span_of(verdict->alerts[i].text), span_of(verdict->alerts[i].kind));
	findings->gathering = view_first(ui->view, &findings->reached);
	if (findings->gathering)
		add_if_warning(ui, findings->reached);
}

bool findings_work(struct ui *ui)
{
	struct findings *findings = &ui->findings;
	const struct verdict *verdict = analysis_verdict(ui->analysis);

	if (findings->troubles != verdict->error_count + verdict->alert_count)
		findings_open(ui);
	for (int i = 0; i < WARNINGS_PER_SLICE && findings->gathering; i++) {
		findings->gathering = findings->count < FINDINGS_MAX &&
		                      view_nearest(ui->view, &findings->reached) &&
		                      view_jump(ui->view, &findings->reached, LANDMARK_WARNING, 1);
		if (findings->gathering)
			add_if_warning(ui, findings->reached);
	}
	return findings->gathering;
}

void findings_choose(struct ui *ui)
{
	struct findings *findings = &ui->findings;

	if (!findings->count)
		return;

	struct place place = { .mark = findings->items[findings->selection.row].at.mark };

	if (place.mark == NO_MARK)
		ui_tell(ui, ROLE_MUTED, "That did not come from a line of the log.");
	else
		log_show(ui, place);
}

void findings_move(struct ui *ui, int rows)
{
	selection_move(&ui->findings.selection, rows);
}

void findings_click(struct ui *ui, int x, int y)
{
	if (selection_click(&ui->findings.selection, x, y))
		findings_choose(ui);
}

enum {
	COLUMN_KIND,
	COLUMN_SOURCE,
	COLUMN_LINE,
	COLUMN_TEXT,
	COLUMN_NOTE,
	COLUMN_COUNT,
};

static void draw_finding(struct ui *ui, struct canvas canvas, const struct column *columns, int y)
{
	const struct finding *finding = &ui->findings.items[y];
	const struct source_labels *labels = &ui->log.labels;

	column_put(canvas, &columns[COLUMN_KIND], y, finding->role, finding->kind);
	if (finding->at.mark != NO_MARK && finding->at.source < labels->count)
		column_put(canvas, &columns[COLUMN_SOURCE], y, ROLE_MUTED,
		           labels->names[finding->at.source]);
	if (finding->at.line)
		column_put(canvas, &columns[COLUMN_LINE], y, ROLE_MUTED,
		           format_count(finding->at.line, "").text);
	column_put(canvas, &columns[COLUMN_TEXT], y, ROLE_TEXT, finding->text);
	column_put(canvas, &columns[COLUMN_NOTE], y, ROLE_MUTED, finding->note);
}

void findings_draw(struct ui *ui, struct canvas canvas)
{
	struct findings *findings = &ui->findings;
	struct column columns[COLUMN_COUNT] = {
		[COLUMN_KIND] = { .width = 7 },
		[COLUMN_SOURCE] = { .width = ui->log.labels.width, .spare = 1 },
		[COLUMN_LINE] = { .width = text_width(
					  format_count(analysis_extent(ui->analysis).lines, "")
						  .text),
		                  .right = true },
		[COLUMN_TEXT] = { .width = 40, .stretch = MOVE_FAR },
		[COLUMN_NOTE] = { .spare = 2, .right = true },
	};
	const char *title = findings->count >= FINDINGS_MAX
	                            ? "The first errors, alerts and warnings"
	                            : "Errors, alerts and warnings";
	struct canvas inside = widget_box(canvas, ROLE_FAINT, ROLE_TITLE, title);

	inside = selection_fit(&findings->selection, (int)findings->count, inside);
	ui->page_rows = inside.area.height;

	int end = LESSER((int)findings->count, inside.scroll + inside.area.height);

	for (int y = inside.scroll; y < end; y++)
		columns[COLUMN_NOTE].width =
			GREATER(columns[COLUMN_NOTE].width,
		                LESSER(text_width(findings->items[y].note), 16));
	columns_fit(columns, COLUMN_COUNT, inside.area.width);
	for (int y = inside.scroll; y < end; y++)
		draw_finding(ui, inside, columns, y);
	if (findings->count)
		canvas_tint(inside, findings->selection.row, ROLE_CURSOR);
	else if (!findings->gathering)
		canvas_put(inside, 0, 0, ROLE_MUTED, "There are none.");
}
