#include "ui/source_labels.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "ui/text.h"

#define LABEL_LIMIT 12 /* bytes */

static bool is_separator(char c)
{
	return c == '/' || c == '.' || c == '_' || c == '-';
}

/* How many bytes, ending in a separator, all names start with. */
static size_t shared_start(const struct analysis *analysis, uint32_t count)
{
	const char *first = analysis_source_name(analysis, 0);
	size_t len = strlen(first);

	for (uint32_t i = 1; i < count; i++) {
		const char *name = analysis_source_name(analysis, i);
		size_t same = 0;

		while (same < len && name[same] == first[same])
			same++;
		len = same;
	}
	while (len && !is_separator(first[len - 1]))
		len--;
	return len;
}

/* How many bytes, starting with a separator, all names end with, leaving something of each. */
static size_t shared_end(const struct analysis *analysis, uint32_t count, size_t start)
{
	const char *end = strchr(analysis_source_name(analysis, 0), '\0');
	size_t len = strlen(analysis_source_name(analysis, 0));

	for (uint32_t i = 0; i < count; i++) {
		struct span name = span_from(span_of(analysis_source_name(analysis, i)), start);
		size_t same = 0;

		while (same < len && same + 1 < name.len &&
		       name.ptr[name.len - 1 - same] == *(end - 1 - same))
			same++;
		len = same;
	}
	while (len && !is_separator(*(end - len)))
		len--;
	return len;
}

void source_labels_update(struct source_labels *labels, const struct analysis *analysis)
{
	uint32_t count = analysis_extent(analysis).sources;

	if (count < 2 || count == labels->count)
		return;
	source_labels_free(labels);
	labels->names = xcalloc(count, sizeof(*labels->names));
	labels->count = count;

	size_t start = shared_start(analysis, count), end = shared_end(analysis, count, start);

	for (uint32_t i = 0; i < count; i++) {
		struct span name = span_of(analysis_source_name(analysis, i));

		name = span_slice(name, start, name.len - end);
		while (name.len > LABEL_LIMIT || (name.len && utf8_is_trail(*name.ptr)))
			name = span_from(name, 1);
		labels->names[i] = xspandup(name);
		labels->width = GREATER(labels->width, text_width(labels->names[i]));
	}
}

void source_labels_free(struct source_labels *labels)
{
	for (uint32_t i = 0; i < labels->count; i++)
		free(labels->names[i]);
	free(labels->names);
	*labels = (struct source_labels){ 0 };
}
