#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/buffer.h"

void *xchecked(void *memory)
{
	if (!memory) {
		fputs("tftail: out of memory\n", stderr);
		exit(2);
	}
	return memory;
}

void *xcalloc(size_t count, size_t size)
{
	return xchecked(calloc(GREATER(count, 1), size));
}

void *xrealloc(void *old, size_t count, size_t size)
{
	return xchecked(count > SIZE_MAX / size ? NULL : realloc(old, GREATER(count, 1) * size));
}

void *xgrow(void *array, size_t *capacity, size_t needed, size_t size)
{
	*capacity = GREATER(needed, *capacity + *capacity / 2 + 8);
	return xrealloc(array, *capacity, size);
}

char *xspandup(struct span span)
{
	char *copy = xchecked(malloc(span.len + 1));

	if (span.len)
		memcpy(copy, span.ptr, span.len);
	copy[span.len] = '\0';
	return copy;
}

char *xstrdup(const char *string)
{
	return xspandup(span_of(string));
}

void xreplace(char **string, struct span text)
{
	char *copy = xspandup(text);

	free(*string);
	*string = copy;
}

char *xprintf(const char *format, ...)
{
	struct buffer text = { 0 };
	va_list args;

	va_start(args, format);
	buffer_vprintf(&text, format, args);
	va_end(args);
	return buffer_take(&text);
}

void *xgrow_cleared(void *array, size_t *capacity, size_t needed, size_t size)
{
	size_t had = *capacity;
	char *grown = xgrow(array, capacity, needed, size);

	memset(grown + had * size, 0, (*capacity - had) * size);
	return grown;
}

char *xstrdup_or_null(const char *string)
{
	return string ? xstrdup(string) : NULL;
}
