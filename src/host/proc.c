#include "host/proc.h"

#include <dirent.h>
#include <limits.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/split.h"

#define FILE_LIMIT (4 << 20)

struct span proc_read(struct buffer *text, const char *format, ...)
{
	struct buffer path = { 0 };
	va_list args;

	va_start(args, format);
	buffer_vprintf(&path, format, args);
	va_end(args);
	text->len = 0;
	buffer_add_file(text, buffer_string(&path), FILE_LIMIT);
	buffer_free(&path);
	return buffer_span(text);
}

struct span proc_file(struct buffer *text, const char *root, pid_t pid, const char *name)
{
	return proc_read(text, "%s/proc/%d/%s", root, (int)pid, name);
}

struct span proc_link(struct buffer *text, const char *root, pid_t pid, const char *name)
{
	char *path = xprintf("%s/proc/%d/%s", root, (int)pid, name);

	text->len = 0;

	ssize_t count = readlink(path, buffer_reserve(text, PATH_MAX), PATH_MAX);

	text->len = GREATER(count, 0);
	free(path);
	return buffer_span(text);
}

int *proc_list(size_t *count, const char *format, ...)
{
	struct buffer path = { 0 };
	size_t capacity = 0;
	int *numbers = NULL;
	va_list args;

	va_start(args, format);
	buffer_vprintf(&path, format, args);
	va_end(args);

	DIR *folder = opendir(buffer_string(&path));

	buffer_free(&path);
	*count = 0;
	if (!folder)
		return NULL;
	for (struct dirent *entry; (entry = readdir(folder));) {
		if (!is_digit(entry->d_name[0]))
			continue;
		RESERVE(numbers, capacity, *count + 1);
		numbers[(*count)++] = (int)span_number(span_of(entry->d_name));
	}
	closedir(folder);
	return numbers;
}

int64_t proc_number(struct span text, const char *key)
{
	while (text.len) {
		struct span line = span_take(&text, "\n");

		if (!span_is(span_take(&line, ": "), key))
			continue;

		int64_t number = span_number(span_trim(line));
		bool in_kibibytes = span_ends_with(line, " kB");

		return in_kibibytes && number > 0 ? LESSER(number, INT64_MAX >> 10) << 10 : number;
	}
	return -1;
}

struct span proc_take_string(struct span *text)
{
	struct span string = { text->ptr, strnlen(text->ptr, text->len) };

	*text = span_from(*text, LESSER(string.len + 1, text->len));
	return string;
}

struct span proc_variable(struct span environment, const char *name)
{
	while (environment.len) {
		struct span entry = proc_take_string(&environment);

		if (span_is(span_take(&entry, "="), name))
			return entry;
	}
	return (struct span){ 0 };
}
