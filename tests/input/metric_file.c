#include "input/metric_file.h"

#include "scalars/event_file.h"
#include "scalars/scalars.h"

static void add_number(struct buffer *file, uint64_t number, size_t size)
{
	for (size_t i = 0; i < size; i++)
		buffer_putc(file, (char)(number >> 8 * i));
}

void metric_file_add_record(struct buffer *file, struct span event)
{
	add_number(file, event.len, sizeof(uint64_t));
	add_number(file,
	           event_file_checksum(span_from(buffer_span(file), file->len - sizeof(uint64_t))),
	           sizeof(uint32_t));
	buffer_add(file, event);
	add_number(file, event_file_checksum(event), sizeof(uint32_t));
}

static ssize_t read_span(void *context, char *out, size_t size, uint64_t offset)
{
	struct span *file = context;
	size_t count = LESSER(size, file->len - offset);

	memcpy(out, file->ptr + offset, count);
	return (ssize_t)count;
}

static void read_to(struct scalars *scalars, size_t size, bool is_all, struct buffer *out)
{
	for (int more = 1; more > 0;) {
		struct span text;

		more = scalars_read(scalars, size, is_all, &text);
		buffer_add(out, text);
	}
}

struct buffer metric_file_text(struct span file, size_t cut)
{
	struct span head = span_slice(file, 0, LESSER(file.len, SCALARS_SAMPLE));
	struct scalars *scalars =
		scalars_new((struct store){ read_span, &file }, head, head.len == file.len, NULL);
	struct buffer out = { 0 };

	if (!scalars) {
		buffer_puts(&out, "[none]");
		return out;
	}
	read_to(scalars, cut, false, &out);
	read_to(scalars, file.len, true, &out);
	if (scalars_remark(scalars))
		buffer_printf(&out, "[%s]", scalars_remark(scalars));
	scalars_free(scalars);
	return out;
}
