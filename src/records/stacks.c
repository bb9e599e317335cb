#include "records/stacks.h"

static struct span field(json_t *object, const char *key)
{
	return object_text(json_object_get(object, key));
}

static void write_frame(json_t *frame, struct buffer *out)
{
	struct span code = span_trim(field(frame, "line"));
	const char *name;
	json_t *value;

	/* A long stack has a frame with no file, whose name says how many were left out. */
	if (field(frame, "filename").len)
		buffer_printf(out, "  File \"%.*s\", line %.*s, in",
		              SPAN_ARGS(field(frame, "filename")),
		              SPAN_ARGS(field(frame, "lineno")));
	else
		buffer_puts(out, "   ");
	buffer_printf(out, " %.*s\n", SPAN_ARGS(field(frame, "name")));
	/* The first line under a frame is taken for its code. */
	if (code.len)
		buffer_printf(out, "    %.*s\n", SPAN_ARGS(code));
	else if (json_object_size(json_object_get(frame, "locals")))
		buffer_puts(out, "    # the code was not stored\n");
	json_object_foreach (json_object_get(frame, "locals"), name, value) {
		struct span text = object_text(value);

		buffer_printf(out, "    │ %s = ", name);
		for (size_t i = 0; i < text.len; i++)
			buffer_putc(out, (char)(text.ptr[i] == '\n' ? ' ' : text.ptr[i]));
		buffer_putc(out, '\n');
	}
}

static void write_stack(json_t *stack, struct buffer *out)
{
	struct span message = field(stack, "exc_value");
	size_t index;
	json_t *item;

	buffer_puts(out, "Traceback (most recent call last):\n");
	json_array_foreach (json_object_get(stack, "frames"), index, item)
		write_frame(item, out);
	buffer_printf(out, "%.*s%s%.*s\n", SPAN_ARGS(field(stack, "exc_type")),
	              message.len ? ": " : "", SPAN_ARGS(message));
	json_array_foreach (json_object_get(stack, "exc_notes"), index, item)
		buffer_printf(out, "%.*s\n", SPAN_ARGS(object_text(item)));
	json_array_foreach (json_object_get(stack, "exceptions"), index, item)
		stacks_write(item, out);
}

bool stacks_write(json_t *stacks, struct buffer *out)
{
	size_t count = json_array_size(stacks);

	for (size_t i = 0; i < count; i++)
		if (!field(json_array_get(stacks, i), "exc_type").len)
			return false;
	/* The one that was raised last comes first. */
	for (size_t i = count; i--;) {
		json_t *stack = json_array_get(stacks, i);

		write_stack(stack, out);
		if (i && json_is_true(json_object_get(stack, "is_cause")))
			buffer_puts(out, "\nThe above exception was the direct cause of the "
			                 "following exception:\n\n");
		else if (i)
			buffer_puts(out, "\nDuring handling of the above exception, another "
			                 "exception occurred:\n\n");
	}
	return count;
}
