#include "host/sheet.h"

#include <stdio.h>

#include "base/format.h"
#include "base/memory.h"
#include "base/split.h"
#include "host/headline.h"

#define INDENT_MAX 6
#define PIDS_NAMED 8

__attribute__((format(printf, 3, 4))) static void add(struct sheet *sheet, enum sheet_kind kind,
                                                      const char *format, ...)
{
	struct buffer text = { 0 };
	va_list args;

	va_start(args, format);
	buffer_vprintf(&text, format, args);
	va_end(args);
	RESERVE(sheet->lines, sheet->capacity, sheet->count + 1);
	sheet->lines[sheet->count++] = (struct sheet_line){ kind, buffer_take(&text), false };
}

static void add_gap(struct sheet *sheet)
{
	if (sheet->count)
		add(sheet, SHEET_PLAIN, "%s", "");
}

/* A library's file goes by its last folder and its name. */
static char *short_path(char *path)
{
	char *start = path, *last = NULL;

	for (char *at = path; *at; at++) {
		if (*at == '/') {
			start = last ? last + 1 : start;
			last = at;
		}
	}
	return start;
}

static void add_call(struct sheet *sheet, const struct call *call, bool marked)
{
	struct frame frame = call->frame;

	if (!call->is_users)
		frame.path = short_path(frame.path);

	char *text = frame_describe(&frame, true);

	add(sheet,
	    marked           ? SHEET_MARKED
	    : call->is_users ? SHEET_PLAIN
	                     : SHEET_FAINT,
	    "  %c %s", marked ? '>' : ' ', text);
	sheet->lines[sheet->count - 1].is_call = true;
	free(text);
}

/* Of the libraries: where it is, the collective, and what the user's last line called. */
static bool is_shown(const struct stack *stack, size_t index, size_t users, size_t collective)
{
	return stack->calls[index].is_users || !index || index == collective || index + 1 == users;
}

/* Outermost first, as Python prints a traceback. */
static void add_stack(struct sheet *sheet, const struct stack *stack)
{
	size_t users = stack_users_call(stack), collective = stack_collective(stack), folded = 0;

	for (size_t i = stack->count; i--;) {
		if (!is_shown(stack, i, users, collective)) {
			folded++;
			continue;
		}
		if (folded == 1)
			add_call(sheet, &stack->calls[i + 1], false);
		else if (folded)
			add(sheet, SHEET_FAINT, "    (%s)",
			    format_count(folded, "library frame").text);
		folded = 0;
		add_call(sheet, &stack->calls[i], i == users);
	}
}

/* Launchers and idle workers are seldom of interest, and take one line each. */
static void add_bystander(struct sheet *sheet, const struct group *group, const char *who)
{
	struct frame frame = group->stack.calls->frame;

	frame.path = short_path(frame.path);

	char *place = frame_describe(&frame, true);

	add(sheet, SHEET_FAINT, "%s at %s", who, place);
	free(place);
}

/* Several that are not ranks can be found in the table only by their pids. */
static void add_heading(struct sheet *sheet, const struct group *group, const char *who)
{
	bool are_ranks = group->kind == GROUP_MAIN && bitmap_next(&group->ranks, 0) != BITMAP_NONE;
	size_t named = are_ranks || group->count == 1 ? 0 : LESSER(group->count, PIDS_NAMED);
	struct buffer pids = { 0 };

	for (size_t i = 0; i < named; i++)
		buffer_printf(&pids, "%s%d", i ? ", " : ": pids ", (int)group->pids[i]);
	add(sheet, SHEET_HEADING, "%s%s%s", who, buffer_string(&pids),
	    named && named < group->count ? ", ..." : "");
	buffer_free(&pids);
}

static void add_groups(struct sheet *sheet, const struct groups *groups)
{
	for (size_t i = 0; i < groups->count; i++) {
		const struct group *group = &groups->items[i];
		char *who = headline_who(group);

		if (!i || !group_is_bystander(group - 1))
			add_gap(sheet);
		if (group_is_bystander(group)) {
			add_bystander(sheet, group, who);
		} else {
			add_heading(sheet, group, who);
			add_stack(sheet, &group->stack);
		}
		free(who);
	}
}

static struct label number_or_dash(int number, const char *unit)
{
	struct label label = { "-" };

	if (number >= 0)
		snprintf(label.text, sizeof(label.text), "%d%s", number, unit);
	return label;
}

static struct label bytes_or_dash(int64_t bytes)
{
	return bytes > 0 ? format_bytes((uint64_t)bytes) : (struct label){ "-" };
}

#define ROW "%4s %7s  %-*s %5s %9s%*s  %*s%s"

static enum sheet_kind kind_of(enum activity activity)
{
	return activity == ACTIVITY_DISK || activity == ACTIVITY_STOPPED ||
	                       activity == ACTIVITY_ENDED
	               ? SHEET_TROUBLE
	               : SHEET_PLAIN;
}

static void add_processes(struct sheet *sheet, const struct snapshot *snapshot)
{
	const struct process *end = snapshot->processes + snapshot->process_count;
	int state_width = (int)strlen("STATE"), disk_width = 0;

	for (const struct process *process = snapshot->processes; process < end; process++) {
		state_width = GREATER(state_width, (int)strlen(activity_words(process->activity)));
		if (process->disk_rate > 0 || process->activity == ACTIVITY_DISK)
			disk_width = 10;
	}
	add_gap(sheet);
	add(sheet, SHEET_HEADING, ROW, "RANK", "PID", state_width, "STATE", "CPU", "MEMORY",
	    disk_width, disk_width ? "DISK/S" : "", 0, "", "COMMAND");
	for (const struct process *process = snapshot->processes; process < end; process++)
		add(sheet, kind_of(process->activity), ROW, number_or_dash(process->rank, "").text,
		    number_or_dash(process->pid, "").text, state_width,
		    activity_words(process->activity), number_or_dash(process->cpu, "%").text,
		    bytes_or_dash(process->memory).text, disk_width,
		    disk_width ? bytes_or_dash(process->disk_rate).text : "",
		    LESSER(GREATER(process->depth, 0), INDENT_MAX), "", process->command);
}

static void add_pool(struct sheet *sheet, const char *name, struct pool pool)
{
	int percent = pool_percent(pool);

	if (percent >= 0)
		add(sheet, percent >= RAM_NEAR ? SHEET_TROUBLE : SHEET_PLAIN,
		    "%s memory: %s of %s (%d%%)", name, format_bytes(pool.used).text,
		    format_bytes(pool.limit).text, percent);
}

void sheet_make(struct sheet *sheet, const struct snapshot *snapshot)
{
	char *headline = headline_of(&snapshot->groups);

	*sheet = (struct sheet){ 0 };
	if (headline)
		add(sheet, SHEET_HEADLINE, "%s", headline);
	free(headline);
	for (struct span notes = span_of(snapshot->notes ? snapshot->notes : ""); notes.len;) {
		struct span line = span_take(&notes, "\n");

		add(sheet, SHEET_NOTE, "%.*s", SPAN_ARGS(line));
	}
	add_groups(sheet, &snapshot->groups);
	if (snapshot->process_count)
		add_processes(sheet, snapshot);
	if (pool_percent(snapshot->memory.host) >= 0)
		add_gap(sheet);
	add_pool(sheet, "Host", snapshot->memory.host);
	add_pool(sheet, "Cgroup", snapshot->memory.cgroup);
}

void sheet_free(struct sheet *sheet)
{
	for (size_t i = 0; i < sheet->count; i++)
		free(sheet->lines[i].text);
	free(sheet->lines);
	*sheet = (struct sheet){ 0 };
}
