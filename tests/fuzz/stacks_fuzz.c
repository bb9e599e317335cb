/* Whatever py-spy prints, or a job's stacks file holds, is shown in safe words and can be kept. */
#include "base/memory.h"
#include "fuzz/fuzz.h"
#include "host/sheet.h"
#include "support/properties.h"
#include "support/sample.h"

#define RANKS 3

static void require_safe(const struct snapshot *snapshot)
{
	struct buffer json = { 0 };
	struct snapshot loaded;
	struct sheet sheet;

	sheet_make(&sheet, snapshot);
	for (size_t i = 0; i < sheet.count; i++)
		require(is_safe_to_show(span_of(sheet.lines[i].text)) &&
		        !strchr(sheet.lines[i].text, '\n'));
	snapshot_to_json(snapshot, &json);
	require(snapshot_from_json(&loaded, buffer_span(&json)));
	require(loaded.groups.count == snapshot->groups.count);
	snapshot_free(&loaded);
	buffer_free(&json);
	sheet_free(&sheet);
}

/* NULs divide the input among the ranks. */
static void fuzz_dumps(struct span input)
{
	struct snapshot snapshot = { .processes = xcalloc(RANKS, sizeof(struct process)),
		                     .process_count = RANKS,
		                     .notes = py_spy_reason(input) };
	struct dump dumps[RANKS];

	for (int i = 0; i < RANKS; i++) {
		struct span json = { input.ptr, strnlen(input.ptr, input.len) };

		snapshot.processes[i] =
			(struct process){ .pid = i, .depth = i, .rank = i / 2, .is_python = true };
		py_spy_parse(&dumps[i], json, i, shipped_rules());
		if (json.len < input.len)
			input = span_from(input, json.len + 1);
	}
	groups_make(&snapshot.groups, snapshot.processes, dumps, RANKS);
	require_safe(&snapshot);
	for (int i = 0; i < RANKS; i++)
		dump_free(&dumps[i]);
	snapshot_free(&snapshot);
}

static void fuzz(struct span input)
{
	struct snapshot snapshot;

	fuzz_dumps(input);
	if (snapshot_from_json(&snapshot, input))
		require_safe(&snapshot);
	snapshot_free(&snapshot);
}
