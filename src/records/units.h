/* Reading the units of any container. */
#pragma once

#include "records/container.h"
#include "records/queue.h"
#include "records/table.h"
#include "records/transcript.h"

struct units {
	struct cutter cutter;
	struct transcript transcript;
	struct table table;
	size_t cells; /* of a notebook, so far */
	int chances;  /* the lines left at which another container than lines may begin */
	bool begun, in_line, undecided;
};

/* With `lines_only`, it takes the text for no other container. */
struct units units_new(const struct record_formats *formats, bool lines_only);

/* As cutter_next(), but it finds the container, for which it must know if no more will follow. */
struct unit units_next(struct units *units, struct span text, bool is_all);

/* Whether the text, in which no unit has ended, may be the start of records. */
bool units_may_be_record(const struct units *units, struct span unfinished);

/* Adds a unit to the transcript. Returns false, having added nothing, if it is no record. */
bool units_transcribe(struct units *units, struct span unit);

/* Whether its records may be stored newest first. */
bool units_may_be_reversed(const struct units *units);

/* Tells the queue a record's time. */
void units_note_time(const struct units *units, struct span unit, struct queue *queue);

/* Whether any line of the text is a JSON record. */
bool units_any_in_lines(const struct record_formats *formats, struct span text);

/* Whether a file that starts so is a log: it has records, or is a notebook with output. */
bool units_hold_log(const struct record_formats *formats, struct span head, bool has_more);

void units_free(struct units *units);
