#include "records/units.h"

#include "base/split.h"
#include "base/utf8.h"
#include "records/notebook.h"

#define PREAMBLE_LINES 8 /* a command, a warning or a title may come before a container */

struct units units_new(const struct record_formats *formats, bool lines_only)
{
	return (struct units){ .cutter.container = CONTAINER_LINES,
		               .transcript.formats = formats,
		               .chances = lines_only ? 0 : PREAMBLE_LINES + 1,
		               .begun = lines_only };
}

static struct unit cut_in_container(struct units *units, struct span text)
{
	struct unit unit = cutter_next(&units->cutter, text);

	if (units->cutter.container == CONTAINER_TABLE && unit.kind == UNIT_RECORD &&
	    !units->table.columns &&
	    table_begin(&units->table, without_line_end(span_slice(text, 0, unit.len))))
		unit.kind = UNIT_SYNTAX;
	return unit;
}

/* A line at a time, as a container may begin at the next. */
static struct unit cut_preamble(struct units *units, struct span text, bool is_all)
{
	struct span head = span_slice(text, 0, LESSER(text.len, CONTAINER_SAMPLE));
	enum container container = units->in_line
	                                   ? CONTAINER_LINES
	                                   : container_of(units->transcript.formats, head,
	                                                  is_all || head.len == CONTAINER_SAMPLE);
	const char *end = memchr(text.ptr, '\n', text.len);

	units->undecided = container == CONTAINER_UNDECIDED;
	if (units->undecided)
		return (struct unit){ UNIT_UNFINISHED, 0 };
	if (container != CONTAINER_LINES) {
		units->cutter = (struct cutter){ .container = container };
		units->chances = 0;
		return cut_in_container(units, text);
	}

	struct unit unit = cutter_next(
		&units->cutter, span_slice(text, 0, end ? (size_t)(end - text.ptr) + 1 : text.len));

	if (unit.len) {
		units->in_line = text.ptr[unit.len - 1] != '\n';
		units->chances -= !units->in_line;
	}
	return unit;
}

struct unit units_next(struct units *units, struct span text, bool is_all)
{
	size_t mark = strlen(UTF8_BYTE_ORDER_MARK);

	if (!units->begun && !memcmp(text.ptr, UTF8_BYTE_ORDER_MARK, LESSER(text.len, mark))) {
		units->begun = text.len >= mark;
		units->undecided = !units->begun;
		return (struct unit){ units->begun ? UNIT_SYNTAX : UNIT_UNFINISHED,
			              units->begun ? mark : 0 };
	}
	units->begun = true;
	return units->chances ? cut_preamble(units, text, is_all) : cut_in_container(units, text);
}

bool units_may_be_record(const struct units *units, struct span unfinished)
{
	return units->undecided || cutter_guess(&units->cutter, unfinished) == UNIT_RECORD;
}

static json_t *parse(const struct units *units, struct span unit)
{
	return units->table.columns ? table_row(&units->table, without_line_end(unit))
	                            : object_parse(unit);
}

bool units_transcribe(struct units *units, struct span unit)
{
	enum container container = units->cutter.container;
	struct span line = without_line_end(unit);

	if (container == CONTAINER_LINES || container == CONTAINER_CRI)
		return (container == CONTAINER_CRI &&
		        transcript_add_cri_line(&units->transcript, line)) ||
		       transcript_add_json_line(&units->transcript, line);

	json_t *object = parse(units, unit);
	bool added =
		container == CONTAINER_NOTEBOOK
			? notebook_add_cell(&units->transcript, object, ++units->cells)
			: transcript_add_object(&units->transcript, object, units->table.columns);

	json_decref(object);
	if (!added)
		cutter_distrust(&units->cutter);
	return added;
}

bool units_may_be_reversed(const struct units *units)
{
	return units->cutter.container == CONTAINER_LIST ||
	       units->cutter.container == CONTAINER_TABLE;
}

void units_note_time(const struct units *units, struct span unit, struct queue *queue)
{
	json_t *object = parse(units, unit);
	const struct record_format *format =
		record_format_of(units->transcript.formats, object, units->table.columns);

	if (format)
		queue_note_time(queue, record_time(format, object), format->newest_first);
	json_decref(object);
}

/* Cuts until it has read a record, or found another container than lines. */
static bool find_any(struct units *units, struct span text)
{
	for (struct unit unit; text.len && (unit = units_next(units, text, true)).len;
	     text = span_from(text, unit.len))
		if (units->cutter.container != CONTAINER_LINES ||
		    (unit.kind == UNIT_RECORD &&
		     units_transcribe(units, span_slice(text, 0, unit.len))))
			return true;
	return units->cutter.container != CONTAINER_LINES ||
	       (text.len && units_transcribe(units, text));
}

bool units_any_in_lines(const struct record_formats *formats, struct span text)
{
	struct units units = units_new(formats, true);
	bool found = find_any(&units, text);

	units_free(&units);
	return found;
}

bool units_hold_log(const struct record_formats *formats, struct span head, bool has_more)
{
	struct units units = units_new(formats, false);
	bool found = find_any(&units, head);

	if (units.cutter.container == CONTAINER_NOTEBOOK)
		found = has_more || span_contains(head, "\"output_type\"");
	units_free(&units);
	return found;
}

void units_free(struct units *units)
{
	transcript_free(&units->transcript);
	json_decref(units->table.columns);
}
