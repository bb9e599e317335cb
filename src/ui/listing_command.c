#include "ui/listing_command.h"

#define ARGUMENTS_LEAST 14 /* columns */

/* Where the first word that differs begins, or the option whose value that is. */
static size_t parting_of(const char *name, const char *other)
{
	size_t word = 0, before = 0;

	for (size_t at = 0; name[at] && name[at] == other[at]; at++) {
		if (name[at] == ' ') {
			before = word;
			word = at + 1;
		}
	}
	return name[before] == '-' && name[word] != '-' ? before : word;
}

/* How much of a row's command its neighbours have too, so that it may be left out. */
static size_t shared_start(const struct listing *listing, size_t row)
{
	const char *name = listing->rows[row].entry->name;
	size_t shared = SIZE_MAX, program = strcspn(name, " ") + 1;

	for (size_t i = row ? row - 1 : 0; i <= row + 1 && i < listing->count; i++) {
		const char *other = listing->rows[i].entry->name;

		if (strcmp(name, other) != 0 && parting_of(name, other) > program)
			shared = LESSER(shared, parting_of(name, other));
	}
	return shared == SIZE_MAX ? 0 : shared;
}

char *listing_shorten_command(const struct listing *listing, size_t row, int width,
                              const char *more)
{
	const char *name = listing->rows[row].entry->name, *second = strchr(name, ' ');
	bool has_script = span_starts_with(span_of(name), "python") && second && second[1] != '-';
	const char *script = has_script ? second + 1 : name;
	const char *rest = name + shared_start(listing, row);
	int length = (int)strcspn(script, " ");
	bool is_as_above = row && name + parting_of(name, listing->rows[row - 1].entry->name) >
	                                  script + length;

	if (text_width(script) <= width)
		return xstrdup(script);
	if (is_as_above && rest > script + length && width - length < ARGUMENTS_LEAST)
		return xprintf("%s%s", more, rest);
	if (rest <= script + length + 1)
		return xstrdup(script);
	return xprintf("%.*s %s%s", length, script, more, rest);
}
