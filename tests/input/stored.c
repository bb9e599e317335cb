#include "input/stored.h"

#include <stdlib.h>

#include "input/transcriber.h"

const struct record_formats *stored_formats(void)
{
	static struct record_formats formats;
	struct problem problem;

	if (!formats.count && record_formats_add_shipped(&formats, &problem))
		abort();
	return &formats;
}

static ssize_t read_span(void *context, char *out, size_t size, uint64_t offset)
{
	struct span rest = span_from(*(struct span *)context, offset);

	size = LESSER(size, rest.len);
	memcpy(out, rest.ptr, size);
	return (ssize_t)size;
}

/* Returns false if it must be begun again. */
static bool work(struct transcriber *transcriber, size_t size, bool settled)
{
	struct problem problem;
	int more;

	while ((more = transcriber_work(transcriber, size, settled, 0, &problem)) > 0)
		if (transcriber_outdated(transcriber))
			return false;
	if (more < 0)
		abort();
	return true;
}

struct buffer stored_text(struct span stored, size_t cut, bool pause)
{
	struct transcriber *transcriber =
		transcriber_new((struct store){ read_span, &stored }, stored_formats(), false);
	struct buffer text = { 0 };

	if (work(transcriber, cut, pause) && work(transcriber, stored.len, true)) {
		size_t size = transcriber_size(transcriber);

		text.len = transcriber_read(transcriber, buffer_reserve(&text, size), size, 0);
	} else if (cut) {
		text = stored_text(stored, 0, false);
	} else {
		abort();
	}
	transcriber_free(transcriber);
	return text;
}
