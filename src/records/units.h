/* Reading the units of any container. */
#pragma once

#include "records/queue.h"
#include "records/transcript.h"

/* A new one is zeroed but for the container in its cutter and the formats in its transcript. */
struct units {
	struct cutter cutter;
	struct transcript transcript;
	json_t *columns; /* of a table, once its header has been cut */
	size_t cells;    /* of a notebook, so far */
};

/* As cutter_next(), but a table's header is noted, and is then only syntax. */
struct unit units_next(struct units *units, struct span text);

/* Adds a unit to the transcript. Returns false, having added nothing, if it is no record. */
bool units_transcribe(struct units *units, struct span unit);

/* Whether its records may be stored newest first. */
bool units_may_be_reversed(const struct units *units);

/* Tells the queue a record's time. */
void units_note_time(const struct units *units, struct span unit, struct queue *queue);

/* Whether any whole line of the text is a JSON record. */
bool units_any_in_lines(const struct record_formats *formats, struct span text);

void units_free(struct units *units);
