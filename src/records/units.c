#include "records/units.h"

#include "records/container.h"
#include "records/notebook.h"
#include "records/table.h"

struct unit units_next(struct units *units, struct span text)
{
	struct unit unit = cutter_next(&units->cutter, text);

	if (units->cutter.container == CONTAINER_TABLE && unit.kind == UNIT_RECORD &&
	    !units->columns &&
	    (units->columns = table_columns(without_line_end(span_slice(text, 0, unit.len)))))
		unit.kind = UNIT_SYNTAX;
	return unit;
}

static json_t *parse(const struct units *units, struct span unit)
{
	return units->columns ? table_row(units->columns, without_line_end(unit))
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
	bool added = container == CONTAINER_NOTEBOOK
	                     ? notebook_add_cell(&units->transcript, object, ++units->cells)
	                     : transcript_add_object(&units->transcript, object, units->columns);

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
		record_format_of(units->transcript.formats, object, units->columns);

	if (format)
		queue_note_time(queue, record_time(format, object), format->newest_first);
	json_decref(object);
}

bool units_any_in_lines(const struct record_formats *formats, struct span text)
{
	struct units units = { .cutter.container = CONTAINER_LINES, .transcript.formats = formats };
	bool found = false;

	for (struct unit unit; !found && text.len && (unit = units_next(&units, text)).len;
	     text = span_from(text, unit.len))
		found = unit.kind == UNIT_RECORD &&
		        units_transcribe(&units, span_slice(text, 0, unit.len));
	units_free(&units);
	return found;
}

void units_free(struct units *units)
{
	transcript_free(&units->transcript);
	json_decref(units->columns);
}
