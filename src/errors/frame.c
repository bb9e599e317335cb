#include "errors/frame.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "rules/pattern.h"

void frame_read(struct frame *frame, const struct matcher *matcher)
{
	struct capture capture;

	for (size_t cursor = 0; matcher_capture(matcher, &cursor, &capture);) {
		if (capture.field == FIELD_PATH)
			xreplace(&frame->path, capture.text);
		else if (capture.field == FIELD_FUNCTION)
			xreplace(&frame->function, capture.text);
		else if (capture.field == FIELD_SOURCE)
			xreplace(&frame->code, capture.text);
		else if (capture.field == FIELD_LINE)
			frame->line = LESSER(GREATER(span_number(capture.text), 0), INT32_MAX);
	}
}

void frame_copy(struct frame *to, const struct frame *from)
{
	frame_free(to);
	*to = (struct frame){ xstrdup_or_null(from->path), xstrdup_or_null(from->function),
		              xstrdup_or_null(from->code), from->line };
}

char *frame_describe(const struct frame *frame, bool whole_path)
{
	const char *name = frame->path;
	struct buffer text = { 0 };

	for (const char *at = name; !whole_path && *at; at++)
		if ((*at == '/' || *at == '\\') && at[1])
			name = at + 1;
	buffer_puts(&text, name);
	if (frame->line)
		buffer_printf(&text, ":%u", frame->line);
	if (frame->function)
		buffer_printf(&text, " in %s", frame->function);
	return buffer_take(&text);
}

bool frame_is_at(const struct frame *frame, const struct frame *other)
{
	return frame->path && other->path && frame->line == other->line &&
	       !strcmp(frame->path, other->path);
}

bool frame_is_top_level(const struct frame *frame)
{
	return frame->function && !strcmp(frame->function, "<module>");
}

void frame_free(struct frame *frame)
{
	free(frame->path);
	free(frame->function);
	free(frame->code);
	*frame = (struct frame){ 0 };
}
