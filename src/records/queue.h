/* The units of a list or table, held back by their places until it is known which end is oldest. */
#pragma once

#include "records/cutter.h"
#include "records/stamp.h"

#define QUEUE_MAX 4000000
#define QUEUE_SAMPLE 1000 /* records whose times decide the order */

struct queued_unit {
	uint64_t offset;
	uint32_t len;
	enum unit_kind kind;
};

/* A zeroed one is empty. */
struct queue {
	struct queued_unit *items;
	size_t count, capacity, taken;
	int64_t last_time;
	int rises;         /* less falls */
	bool newest_first; /* if the times do not tell */
};

/* Returns false if it is full. */
bool queue_add(struct queue *queue, struct queued_unit place);

void queue_note_time(struct queue *queue, struct stamp time, bool newest_first);
bool queue_is_reversed(const struct queue *queue);

/* Takes the oldest. Returns false, and frees the list, when none is left. */
bool queue_take(struct queue *queue, struct queued_unit *place);

void queue_free(struct queue *queue);
