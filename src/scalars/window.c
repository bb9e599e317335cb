#include "scalars/window.h"

#include "base/memory.h"

/* What follows a field that was skipped is often skipped too. */
enum {
	READ_LEAST = 16 << 10
};

static void fill(struct byte_window *window, uint64_t offset, size_t wanted)
{
	size_t size = LESSER(GREATER(wanted, READ_LEAST), window->size - offset);
	ssize_t count = 1;

	if (!window->bytes)
		window->bytes = xrealloc(NULL, WINDOW_SIZE, 1);
	window->start = offset;
	for (window->len = 0; window->len < size && count > 0; window->len += GREATER(count, 0))
		count = window->store.read(window->store.context, window->bytes + window->len,
		                           size - window->len, offset + window->len);
	if (count < 0)
		window->error = (int)count;
}

struct span window_at(struct byte_window *window, uint64_t offset, size_t wanted)
{
	if (offset >= window->size)
		return span_of("");
	wanted = LESSER(LESSER(wanted, WINDOW_SIZE), window->size - offset);
	if (!window->bytes || offset < window->start ||
	    offset + wanted > window->start + window->len)
		fill(window, offset, wanted);
	return span_from((struct span){ window->bytes, window->len }, offset - window->start);
}

void window_close(struct byte_window *window)
{
	free(window->bytes);
	*window = (struct byte_window){ .store = window->store, .size = window->size };
}
