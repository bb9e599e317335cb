#include "records/queue.h"

#include "base/memory.h"

#define PLAIN_MAX (1 << 20)

bool queue_add(struct queue *queue, struct queued_unit place)
{
	struct queued_unit *last = queue->items ? &queue->items[queue->count - 1] : NULL;

	/* Lines of other text keep their order. */
	if (last && last->kind == UNIT_PLAIN && place.kind == UNIT_PLAIN && last->len < PLAIN_MAX &&
	    last->offset + last->len == place.offset) {
		last->len += place.len;
		return true;
	}
	if (queue->count == QUEUE_MAX)
		return false;
	if (!last || queue->count == queue->capacity)
		queue->items =
			xgrow(queue->items, &queue->capacity, queue->count + 1, sizeof(place));
	queue->items[queue->count++] = place;
	return true;
}

void queue_note_time(struct queue *queue, struct stamp time, bool newest_first)
{
	queue->newest_first = newest_first;
	if (!*time.text)
		return;
	if (queue->last_time)
		queue->rises += (time.order > queue->last_time) - (time.order < queue->last_time);
	queue->last_time = time.order;
}

bool queue_is_reversed(const struct queue *queue)
{
	return queue->rises ? queue->rises < 0 : queue->newest_first;
}

bool queue_take(struct queue *queue, struct queued_unit *place)
{
	if (queue->taken == queue->count) {
		queue_free(queue);
		return false;
	}

	size_t at = queue->taken++;

	*place = queue->items[queue_is_reversed(queue) ? queue->count - 1 - at : at];
	return true;
}

void queue_free(struct queue *queue)
{
	free(queue->items);
	*queue = (struct queue){ 0 };
}
