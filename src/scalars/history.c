#include "scalars/history.h"

#include "base/split.h"
#include "base/utf8.h"
#include "records/table.h"
#include "scalars/figure.h"

enum {
	TITLE_LINES_MAX = 8,
	UNIT_ROWS_MAX = 1, /* under the header */
	ROWS_SAMPLED = 64,
	QUOTED_CELL_MAX = 40,
};

/* The length of the first line, without its end; the text's own if it has none. */
static size_t line_length(struct span text)
{
	size_t length = 0;

	while (length < text.len && text.ptr[length] != '\n' && text.ptr[length] != '\r')
		length++;
	return length;
}

static struct span take_line(struct span *text)
{
	struct span line = span_slice(*text, 0, line_length(*text));

	*text = span_from(*text, line.len);
	*text = span_from(*text, span_starts_with(*text, "\r\n") ? 2 : text->len > 0);
	return line;
}

static struct span cell_at(const json_t *cells, size_t index)
{
	return span_trim(object_text(json_array_get(cells, index)));
}

static bool is_missing(struct span cell)
{
	return !cell.len || span_is_among(cell, " NA N/A #N/A None null - ");
}

/* Until a cell shows otherwise, it is a point. */
static struct figure read_cell(const struct history *history, struct span cell)
{
	return figure_read(cell, history->decimal_mark == ',' ? ',' : '.');
}

/* ---- Telling the table ---- */

static bool names_metrics(const json_t *columns)
{
	size_t counts = 0, names = 0;

	for (size_t i = 0; i < json_array_size(columns); i++) {
		counts += scalar_is_count(cell_at(columns, i));
		names += cell_at(columns, i).len > 0;
	}
	return counts && names > counts;
}

static bool is_number(struct span cell)
{
	return *figure_read(cell, '.').text || *figure_read(cell, ',').text;
}

static bool is_empty(const json_t *cells)
{
	for (size_t i = 0; i < json_array_size(cells); i++)
		if (cell_at(cells, i).len)
			return false;
	return cells;
}

/* A spreadsheet may add empty cells to a row's end, or leave them out. Counts must be numbers. */
static bool is_row(const struct history *history, const json_t *cells)
{
	size_t numbers = 0, others = 0;

	for (size_t i = 0; i < json_array_size(cells); i++) {
		struct span cell = cell_at(cells, i);

		if (is_missing(cell))
			continue;

		bool fits = is_number(cell);

		if (i >= json_array_size(history->columns) ||
		    (!fits && scalar_is_count(cell_at(history->columns, i))))
			return false;
		numbers += fits;
		others += !fits;
	}
	return numbers > 1 && numbers > others;
}

static void learn_from_row(struct history *history, const json_t *cells)
{
	for (size_t i = 0; i < json_array_size(cells); i++) {
		if (!history->decimal_mark)
			history->decimal_mark = figure_decimal_mark(cell_at(cells, i));
		if (!bitmap_has(&history->numeric, i) && is_number(cell_at(cells, i)))
			bitmap_put(&history->numeric, i, true);
	}
}

/* Returns whether they are nearly all rows, as the lines after a table in a log are not. */
static bool sample_rows(struct history *history, struct span text)
{
	size_t rows = 0, others = 0;

	while (text.len && rows + others < ROWS_SAMPLED && (rows || others <= UNIT_ROWS_MAX)) {
		json_t *cells = table_split(take_line(&text), history->separator);

		if (is_row(history, cells)) {
			learn_from_row(history, cells);
			rows++;
		} else {
			others += !is_empty(cells) && (!rows || json_array_size(cells) < 2);
		}
		json_decref(cells);
	}
	return rows > 2 * others;
}

static bool try_header(struct history *history, struct span line, struct span rest)
{
	for (const char *separator = TABLE_SEPARATORS; *separator; separator++) {
		if (!memchr(line.ptr, *separator, line.len))
			continue;
		history->separator = *separator;
		history->columns = table_split(line, *separator);
		if (names_metrics(history->columns) && sample_rows(history, rest))
			return true;
		history_free(history);
	}
	return false;
}

bool history_begin(struct history *history, struct span head, bool is_all)
{
	struct span rest = span_from(head, span_starts_with(head, UTF8_BYTE_ORDER_MARK)
	                                           ? strlen(UTF8_BYTE_ORDER_MARK)
	                                           : 0);

	while (!is_all && rest.len && !span_ends_with(rest, "\n") && !span_ends_with(rest, "\r"))
		rest.len--;
	for (int titles = 0; rest.len && titles <= TITLE_LINES_MAX; titles++) {
		struct span line = take_line(&rest);

		if (try_header(history, line, rest)) {
			history->header = line.ptr - head.ptr;
			return true;
		}
	}
	return false;
}

/* ---- Reading it ---- */

static void add_counts(const struct history *history, const json_t *cells,
                       struct scalar_lines *lines)
{
	struct buffer counts = { 0 };

	for (size_t i = 0; i < json_array_size(cells); i++) {
		struct span name = cell_at(history->columns, i);

		if (scalar_is_count(name) && !is_missing(cell_at(cells, i)))
			buffer_printf(&counts, "%s%.*s=%s", counts.len ? " " : "", SPAN_ARGS(name),
			              read_cell(history, cell_at(cells, i)).text);
	}
	scalar_lines_move(lines, buffer_span(&counts), 0);
	buffer_free(&counts);
}

static void complain(const struct history *history, struct span cell, const char *why,
                     struct problem *remark)
{
	if (!*remark->text)
		problem_set(remark, "line %llu: \"%.*s\" %s", (unsigned long long)history->line,
		            SPAN_ARGS(utf8_cut(cell, QUOTED_CELL_MAX)), why);
}

static void add_cell(const struct history *history, size_t column, struct span cell,
                     struct scalar_lines *lines, struct problem *remark)
{
	struct span name = cell_at(history->columns, column);
	struct figure figure = read_cell(history, cell);

	if (!history->decimal_mark && *figure.text && memchr(cell.ptr, ',', cell.len))
		complain(history, cell,
		         "may have a decimal comma, but is read as thousands; save the file with "
		         "decimal points",
		         remark);
	if (*figure.text) {
		scalar_lines_add(lines, name, span_of(figure.text));
		return;
	}
	if (bitmap_has(&history->numeric, column) ||
	    (is_digit(*cell.ptr) && !memchr(cell.ptr, ':', cell.len)))
		complain(history, cell, "is no plain number, so it is left off its curve", remark);
	scalar_lines_add_text(lines, name, cell);
}

static void add_row(struct history *history, const json_t *cells, struct scalar_lines *lines,
                    struct problem *remark)
{
	learn_from_row(history, cells);
	add_counts(history, cells, lines);
	for (size_t i = 0; i < json_array_size(cells); i++) {
		struct span name = cell_at(history->columns, i), cell = cell_at(cells, i);

		if (name.len && !scalar_is_count(name) && !is_missing(cell))
			add_cell(history, i, cell, lines, remark);
	}
}

/* Returns whether it is part of the table, rather than text to be passed on. */
static bool add_line(struct history *history, const json_t *cells, struct span line, bool is_title,
                     struct scalar_lines *lines, struct problem *remark)
{
	if (is_empty(cells))
		return !history->is_passing;
	if (json_equal(cells, history->columns))
		return true;
	if (is_title)
		return false;
	if (is_row(history, cells)) {
		add_row(history, cells, lines, remark);
		return true;
	}
	if (json_array_size(cells) > 1 && is_digit(*line.ptr))
		complain(history, line, "does not fit the header, so it is left off the curves",
		         remark);
	return false;
}

int history_next(struct history *history, struct byte_window *window, uint64_t *offset,
                 bool settled, struct scalar_lines *lines, struct problem *remark)
{
	struct span text = window_at(window, *offset, 1);

	if (line_length(text) == text.len)
		text = window_at(window, *offset, WINDOW_SIZE);
	if (!*offset && span_starts_with(text, UTF8_BYTE_ORDER_MARK)) {
		*offset = strlen(UTF8_BYTE_ORDER_MARK);
		return 1;
	}

	struct span line = span_slice(text, 0, line_length(text));
	bool has_end = line.len < text.len, is_long = text.len == WINDOW_SIZE && !has_end;

	if (!text.len || !(has_end || is_long || settled))
		return 0;
	history->was_torn |= history->lacked_end && line.len;
	history->lacked_end = !has_end && !is_long;
	history->line += !history->in_long_line && !(history->after_return && *text.ptr == '\n');

	json_t *cells =
		is_long || history->in_long_line ? NULL : table_split(line, history->separator);
	bool is_torn =
		history->lacked_end && json_array_size(cells) < json_array_size(history->columns);

	history->is_passing = is_torn || !add_line(history, cells, line, *offset < history->header,
	                                           lines, remark);
	if (history->is_passing)
		scalar_lines_pass(lines, span_slice(text, 0, line.len + has_end));
	json_decref(cells);
	history->in_long_line = is_long;
	history->after_return = has_end && text.ptr[line.len] == '\r';
	*offset += line.len + has_end;
	return 1;
}

void history_free(struct history *history)
{
	json_decref(history->columns);
	bitmap_free(&history->numeric);
	*history = (struct history){ 0 };
}
