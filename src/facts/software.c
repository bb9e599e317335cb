#include "facts/software.h"

#include "base/utf8.h"

void software_add_library(struct software *software, struct span name, bool loaded)
{
	struct library *library = software->libraries, *end = library + software->library_count;

	name = utf8_cut(name, sizeof(library->name) - 1);
	while (library < end && !span_is(name, library->name))
		library++;
	if (!name.len || library == software->libraries + SOFTWARE_MAX)
		return;
	software->library_count += library == end;
	SET_TEXT(library->name, name);
	library->loaded = loaded;
}

void software_add_version(struct software *software, struct span package, struct span number)
{
	struct version *version = software->versions, *end = version + software->version_count;

	package = utf8_cut(package, sizeof(version->package) - 1);
	while (version < end && !span_is(package, version->package))
		version++;
	if (!package.len || version == software->versions + SOFTWARE_MAX)
		return;
	software->version_count += version == end;
	SET_TEXT(version->package, package);
	SET_TEXT(version->number, number);
}
