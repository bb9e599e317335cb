#include "host/py_spy.h"

#include <jansson.h>

#include "base/memory.h"
#include "base/split.h"
#include "base/utf8.h"
#include "rules/finder.h"

#define THREADS_MAX 256
#define REASON_LIMIT 200

static struct span text_at(const json_t *object, const char *key)
{
	const json_t *value = json_object_get(object, key);

	return json_is_string(value)
	               ? (struct span){ json_string_value(value), json_string_length(value) }
	               : span_of("");
}

/* Outside this call, a forked worker still has the frames of the parent that it was copied from. */
static bool begins_a_worker(const struct frame *frame)
{
	return !strcmp(frame->function, "_bootstrap") &&
	       (span_ends_with(span_of(frame->path), "multiprocessing/process.py") ||
	        span_ends_with(span_of(frame->path), "multiprocess/process.py"));
}

static void read_stack(struct stack *stack, const json_t *frames, struct finder *finder)
{
	for (size_t i = 0; i < json_array_size(frames); i++) {
		const json_t *frame = json_array_get(frames, i);

		if (!text_at(frame, "filename").len)
			continue;

		struct call *call =
			stack_add(stack, text_at(frame, "filename"), text_at(frame, "name"),
		                  json_integer_value(json_object_get(frame, "line")));

		if (!call)
			return;
		call->is_users = !finder_lookup(finder, STAGE_LIBRARY, span_of(call->frame.path));
		if (begins_a_worker(&call->frame))
			return;
	}
}

/* Ids and names may both be missing. The oldest thread comes last. */
static size_t find_main(const json_t *threads, pid_t pid)
{
	size_t found = json_array_size(threads) - 1;

	for (size_t i = 0; i < json_array_size(threads); i++) {
		const json_t *thread = json_array_get(threads, i);

		if (json_integer_value(json_object_get(thread, "os_thread_id")) == pid)
			return i;
		if (span_is(text_at(thread, "thread_name"), "MainThread"))
			found = i;
	}
	return found;
}

static void add_thread(struct dump *dump, const json_t *object, struct finder *finder)
{
	struct python_thread thread = { 0 };

	read_stack(&thread.stack, json_object_get(object, "frames"), finder);
	if (!thread.stack.count)
		return;
	thread.name = stack_safe_text(utf8_cut(text_at(object, "thread_name"), 64));
	RESERVE(dump->threads, dump->capacity, dump->count + 1);
	dump->threads[dump->count++] = thread;
}

bool py_spy_parse(struct dump *dump, struct span json, pid_t pid, const struct rules *rules)
{
	json_t *threads = json_loadb(json.ptr, json.len, JSON_ALLOW_NUL, NULL);
	size_t main_thread = find_main(threads, pid);
	struct finder finder;

	*dump = (struct dump){ 0 };
	finder_init(&finder, rules);
	add_thread(dump, json_array_get(threads, main_thread), &finder);
	for (size_t i = 0; i < json_array_size(threads) && dump->count < THREADS_MAX; i++)
		if (i != main_thread)
			add_thread(dump, json_array_get(threads, i), &finder);
	finder_free(&finder);
	json_decref(threads);
	return dump->count;
}

void dump_free(struct dump *dump)
{
	for (size_t i = 0; i < dump->count; i++) {
		free(dump->threads[i].name);
		stack_free(&dump->threads[i].stack);
	}
	free(dump->threads);
	*dump = (struct dump){ 0 };
}

bool py_spy_was_refused(struct span errors)
{
	static const char *const phrases[] = { "Permission Denied", "Permission denied",
		                               "Operation not permitted" };

	for (size_t i = 0; i < COUNT_OF(phrases); i++)
		if (memmem(errors.ptr, errors.len, phrases[i], strlen(phrases[i])))
			return true;
	return false;
}

char *py_spy_reason(struct span errors)
{
	struct span line = { 0 };

	while (errors.len && !line.len)
		line = span_trim(span_take(&errors, "\n"));
	if (span_starts_with(line, "Error: "))
		line = span_from(line, strlen("Error: "));
	return stack_safe_text(line.len ? utf8_cut(line, REASON_LIMIT)
	                                : span_of("it gave no stack"));
}

char *py_spy_permission_help(int ptrace_scope, pid_t pid)
{
	struct buffer text = { 0 };

	buffer_puts(&text, "py-spy may not read the job's memory");
	if (ptrace_scope > 0)
		buffer_printf(&text, ", as kernel.yama.ptrace_scope is %d", ptrace_scope);
	if (ptrace_scope >= 3) {
		buffer_puts(&text, ". That binds root too, and only a reboot can lower it.");
		return buffer_take(&text);
	}
	if (ptrace_scope > 0)
		buffer_puts(&text,
		            ". To let your processes read one another until the next reboot:\n"
		            "  sudo sysctl kernel.yama.ptrace_scope=0\n");
	else
		buffer_puts(&text, ". A container must be started with --cap-add SYS_PTRACE.\n");
	buffer_printf(&text,
	              "To look at one process now, as root:\n"
	              "  sudo env \"PATH=$PATH\" py-spy dump --nonblocking --pid %d",
	              (int)pid);
	if (ptrace_scope == 1) /* PR_SET_PTRACER, PR_SET_PTRACER_ANY */
		buffer_puts(
			&text,
			"\nWithout root, put this at the top of your script for its next run:\n"
			"  import ctypes; ctypes.CDLL(None).prctl(0x59616D61, ctypes.c_long(-1))");
	return buffer_take(&text);
}
