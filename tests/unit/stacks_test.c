/* From py-spy's output to merged stacks and their wording. */
#include "base/memory.h"
#include "base/split.h"
#include "host/headline.h"
#include "host/sheet.h"
#include "support/check.h"
#include "support/properties.h"
#include "support/sample.h"

#define PROCESSES 16

/* Stacks are written innermost first, as "path:line:function" with spaces between. */
#define LIB "/env/lib/python3.12/site-packages/"
#define STD "/env/lib/python3.12/"
#define MAIN(line) "train.py:" #line ":main train.py:30:<module>"
#define LOADING "train.py:4:load_batch " MAIN(11)
#define BACKWARD                                                                                   \
	LIB "torch/autograd/graph.py:9:_engine_run_backward " LIB                                  \
	    "torch/_tensor.py:6:backward " MAIN(12)
#define ALL_REDUCE(line)                                                                           \
	LIB "torch/distributed/distributed_c10d.py:2:all_reduce " LIB                              \
	    "torch/distributed/c10d_logger.py:8:wrapper " MAIN(line)
#define LAUNCHING LIB "torch/distributed/elastic/api.py:9:_invoke_run /env/bin/torchrun:8:<module>"
#define FORKED_AT(line)                                                                            \
	STD "multiprocessing/process.py:3:_bootstrap " STD                                         \
	    "multiprocessing/popen_fork.py:7:_launch " MAIN(line)
#define QUEUE STD "selectors.py:4:select " STD "multiprocessing/queues.py:1:get "

static struct process processes[PROCESSES];
static struct dump dumps[PROCESSES];
static size_t count;
static struct snapshot snapshot;
static struct buffer text;

static int clear(void **state)
{
	(void)state;
	while (count)
		dump_free(&dumps[--count]);
	snapshot_free(&snapshot);
	buffer_free(&text);
	return 0;
}

static void add_thread(struct buffer *json, const char *name, struct span stack)
{
	buffer_printf(json, "{\"thread_name\": \"%s\", \"os_thread_id\": null, \"frames\": [",
	              name);
	while (stack.len) {
		struct span call = span_take(&stack, " "), path = span_take(&call, ":");
		struct span line = span_take(&call, ":");

		buffer_printf(
			json, "{\"filename\": \"%.*s\", \"line\": %.*s, \"name\": \"%.*s\"}%s",
			SPAN_ARGS(path), SPAN_ARGS(line), SPAN_ARGS(call), stack.len ? "," : "");
	}
	buffer_puts(json, "]}");
}

/* The next process of the tree, with pids from 100. After a | comes a second thread's stack. */
static struct process *add(int depth, int rank, const char *stacks)
{
	struct span rest = span_of(stacks), first = span_take(&rest, "|");
	struct buffer json = { 0 };

	buffer_puts(&json, "[");
	add_thread(&json, "MainThread", first);
	buffer_puts(&json, ",");
	add_thread(&json, "reader", rest);
	buffer_puts(&json, "]");
	processes[count] = (struct process){ .pid = 100 + (int)count,
		                             .depth = depth,
		                             .rank = rank,
		                             .is_python = true,
		                             .command = "python train.py" };
	assert_int_equal(py_spy_parse(&dumps[count], buffer_span(&json), 1, shipped_rules()),
	                 !!*stacks);
	buffer_free(&json);
	return &processes[count++];
}

static const char *said(char *words)
{
	text.len = 0;
	buffer_puts(&text, words ? words : "");
	free(words);
	return buffer_string(&text);
}

static const char *headline(void)
{
	groups_free(&snapshot.groups);
	groups_make(&snapshot.groups, processes, dumps, count);
	return said(headline_of(&snapshot.groups));
}

static const char *lines_of(const struct snapshot *shown)
{
	struct sheet sheet;

	sheet_make(&sheet, shown);
	text.len = 0;
	for (size_t i = 0; i < sheet.count; i++) {
		assert_true(is_safe_to_show(span_of(sheet.lines[i].text)));
		buffer_printf(&text, "%s\n", sheet.lines[i].text);
	}
	sheet_free(&sheet);
	return buffer_string(&text);
}

TEST(equal_stacks_merge_and_the_odd_rank_comes_first)
{
	add(0, -1, LAUNCHING);
	for (int rank = 0; rank < 8; rank++)
		add(1, rank, rank == 1 ? LOADING : BACKWARD);
	assert_string_equal(headline(),
	                    "rank 1 at train.py:4 in load_batch; ranks 0, 2-7 wait in backward");
}

TEST(of_two_ranks_the_odd_one_is_outside_the_collective)
{
	add(0, 0, ALL_REDUCE(13));
	add(0, 1, LOADING)->activity = ACTIVITY_COMPUTING;
	assert_string_equal(headline(),
	                    "rank 1 at train.py:4 in load_batch; rank 0 waits in all_reduce");
}

TEST(of_two_ranks_in_their_own_code_the_odd_one_does_not_spin)
{
	add(0, 0, MAIN(14))->activity = ACTIVITY_COMPUTING;
	add(0, 1, LOADING);
	assert_string_equal(headline(),
	                    "rank 1 at train.py:4 in load_batch; rank 0 at train.py:14 in main");
}

TEST(ranks_at_work_together_are_not_said_to_wait)
{
	add(0, 0, BACKWARD)->activity = ACTIVITY_COMPUTING;
	add(0, 1, BACKWARD);
	assert_string_equal(headline(), "ranks 0-1 in backward");
	processes[0].activity = ACTIVITY_LOCK;
	assert_string_equal(headline(), "ranks 0-1 wait in backward");
}

TEST(clauses_that_would_read_alike_are_told_apart)
{
	add(0, 0, ALL_REDUCE(13));
	add(0, 1, ALL_REDUCE(20));
	add(0, 2, QUEUE MAIN(10));
	add(0, 3, STD "shutil.py:5:copy " MAIN(10));
	add(0, 4, BACKWARD);
	assert_string_equal(headline(), "rank 2 at train.py:10 in main, inside select; "
	                                "rank 3 at train.py:10 in main, inside copy; "
	                                "rank 0 waits in all_reduce at train.py:13 in main; "
	                                "rank 1 waits in all_reduce at train.py:20 in main; "
	                                "and 1 other stack");
}

TEST(a_model_that_is_stuck_under_a_distributed_wrapper_does_not_wait_for_others)
{
	add(0, 0,
	    LIB "net/layers.py:3:forward " LIB "torch/distributed/hooks.py:5:all_gather " MAIN(9));
	assert_string_equal(headline(), "rank 0 at train.py:9 in main");
}

TEST(a_scripts_path_may_be_whole_or_not_but_must_be_the_same_file)
{
	add(0, 0, "train.py:4:f");
	add(1, 1, "/work/train.py:4:f");
	add(1, 2, "/work/pretrain.py:4:f");
	assert_string_equal(headline(),
	                    "rank 2 at pretrain.py:4 in f; ranks 0-1 at train.py:4 in f");
}

TEST(a_stuck_worker_is_named_and_idle_ones_lose_their_parents_frames)
{
	add(0, 0, BACKWARD);
	add(1, 0, QUEUE FORKED_AT(10));
	add(0, 1, QUEUE MAIN(10) "|" STD "threading.py:3:wait");
	add(1, 1, QUEUE FORKED_AT(10));
	add(1, 1, "data.py:7:__getitem__ " FORKED_AT(10));
	assert_string_equal(headline(), "rank 1 at train.py:10 in main; rank 0 waits in backward; "
	                                "worker pid 104 of rank 1 at data.py:7 in __getitem__");
	assert_contains(lines_of(&snapshot),
	                "\n2 workers of ranks 0-1 at python3.12/selectors.py:4 in");
	assert_lacks(lines_of(&snapshot), "threading");
}

TEST(a_job_without_ranks_goes_by_pids)
{
	strcpy(add(0, -1, LAUNCHING)->command, "python launch");
	add(1, -1, MAIN(5) "|feed.py:8:read");
	add(2, -1, BACKWARD);
	add(2, -1, BACKWARD);
	assert_string_equal(headline(),
	                    "pid 101 at train.py:5 in main; 2 workers wait in backward");
	assert_contains(lines_of(&snapshot),
	                "thread reader of pid 101\n  > feed.py:8 in read\n\n"
	                "launcher pid 100 at elastic/api.py:9 in _invoke_run\n");
}

TEST(a_script_that_only_waits_for_its_children_is_their_launcher)
{
	add(0, -1,
	    STD "selectors.py:4:select " LIB "torch/multiprocessing/spawn.py:1:join " MAIN(5));
	add(1, -1, STD "multiprocessing/resource_tracker.py:2:main");
	add(1, -1, BACKWARD);
	add(1, -1, LOADING);
	add(1, -1, BACKWARD);
	assert_string_equal(headline(),
	                    "pid 103 at train.py:4 in load_batch; 2 processes wait in backward");
	assert_contains(lines_of(&snapshot), "\n2 processes: pids 102, 104\n");
}

TEST(a_rank_that_could_not_be_read_is_not_replaced_by_its_worker)
{
	add(0, 0, "");
	add(1, 0, "data.py:7:__getitem__ " FORKED_AT(10));
	add(0, 1, STD "socket.py:3:recv");
	assert_string_equal(headline(), "rank 1 at socket.py:3 in recv; "
	                                "worker pid 101 of rank 0 at data.py:7 in __getitem__");
}

TEST(the_main_thread_is_found_by_its_id_or_its_name_or_its_age)
{
	static const char *const cases[][2] = {
		{ "\"os_thread_id\": 7,", "\"thread_name\": \"MainThread\"," },
		{ "\"thread_name\": \"MainThread\",", "" },
		{ "", "" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		char *json = xprintf("[{%s \"frames\": [{\"filename\": \"first.py\"}]},"
		                     " {%s \"frames\": [{\"filename\": \"last.py\"}]}]",
		                     cases[i][0], cases[i][1]);

		assert_true(py_spy_parse(dumps, span_of(json), 7, shipped_rules()));
		assert_string_equal(dumps->threads->stack.calls->frame.path,
		                    i < 2 ? "first.py" : "last.py");
		dump_free(dumps);
		free(json);
	}
}

TEST(output_that_is_no_stack_is_refused_and_odd_text_is_made_safe)
{
	static const char *const refused[] = {
		"",
		"[",
		"[]",
		"{}",
		"7",
		"[7]",
		"[{\"frames\": 7}]",
		"[{\"frames\": [{\"filename\": 7}]}]",
	};

	for (size_t i = 0; i < COUNT_OF(refused); i++)
		assert_false(py_spy_parse(dumps, span_of(refused[i]), 1, shipped_rules()));
	add(0, 0, "a\\u001b[2J\\n\\u0000.py:-5:%s\\u202e b.py:99999999999:f");
	assert_string_equal(
		headline(),
		"rank 0 at a\xef\xbf\xbd[2J\xef\xbf\xbd\xef\xbf\xbd.py in %s\xef\xbf\xbd");
	assert_string_equal(said(py_spy_reason(span_of("\nError: no\033[m luck\nCaused by:"))),
	                    "no\xef\xbf\xbd[m luck");
}

TEST(a_refusal_is_known_and_the_help_suits_the_kernel)
{
	assert_true(py_spy_was_refused(span_of("Permission Denied: Try running again")));
	assert_true(
		py_spy_was_refused(span_of("Error: x\n\nCaused by:\n Operation not permitted")));
	assert_false(py_spy_was_refused(span_of("Error: Failed to find python version")));
	assert_contains(said(py_spy_permission_help(1, 42)), "sysctl kernel.yama.ptrace_scope=0\n");
	assert_contains(text.data, "--nonblocking --pid 42\n");
	assert_contains(text.data, "prctl");
	assert_lacks(said(py_spy_permission_help(2, 42)), "prctl");
	assert_lacks(said(py_spy_permission_help(3, 42)), "sudo");
	assert_contains(said(py_spy_permission_help(-1, 42)), "--cap-add SYS_PTRACE");
	assert_lacks(text.data, "yama");
}

TEST(a_snapshot_reads_the_same_after_it_has_been_kept)
{
	static const char wanted[] =
		"rank 1 at train.py:4 in load_batch; ranks 0, 2 wait in all_reduce\n"
		"One\n"
		"  two\n"
		"\n"
		"rank 1\n"
		"    train.py:30 in <module>\n"
		"    (2 library frames)\n"
		"  > train.py:4 in load_batch\n"
		"\n"
		"ranks 0, 2\n"
		"    train.py:30 in <module>\n"
		"  > train.py:13 in main\n"
		"    distributed/c10d_logger.py:8 in wrapper\n"
		"    distributed/distributed_c10d.py:2 in all_reduce\n"
		"\n"
		"RANK     PID  STATE             CPU    MEMORY    DISK/S  COMMAND\n"
		"   0     100  computing        100%         -         -  python train.py\n"
		"   1     101  waiting on disk    0%   2.0 GiB   1.0 KiB   python train.py\n"
		"   2     102  asleep              -         -         -   python train.py\n"
		"\n"
		"Host memory: 1 B of 4 B (25%)\n"
		"Cgroup memory: 19 B of 20 B (95%)\n";
	struct buffer json = { 0 };
	struct snapshot loaded;

	add(0, 0, ALL_REDUCE(13))->activity = ACTIVITY_COMPUTING;
	add(1, 1, "train.py:4:load_batch " LIB "a.py:1:f " LIB "a.py:2:g train.py:30:<module>")
		->activity = ACTIVITY_DISK;
	add(1, 2, ALL_REDUCE(13))->cpu = -1;
	processes[0].cpu = 100;
	processes[1].memory = INT64_C(2) << 30;
	processes[1].disk_rate = 1024;
	snapshot = (struct snapshot){ 5000,
		                      xcalloc(1, sizeof(processes)),
		                      count,
		                      { { 1, 4 }, { 19, 20 }, 0 },
		                      .notes = xstrdup("One\n  two") };
	memcpy(snapshot.processes, processes, sizeof(processes));
	headline();
	assert_string_equal(lines_of(&snapshot), wanted);
	snapshot_to_json(&snapshot, &json);
	assert_true(snapshot_from_json(&loaded, buffer_span(&json)));
	assert_string_equal(lines_of(&loaded), wanted);
	assert_int_equal(loaded.taken, 5000);
	snapshot_free(&loaded);
	assert_false(snapshot_from_json(&loaded, span_slice(buffer_span(&json), 0, json.len - 2)));
	assert_false(snapshot_from_json(&loaded, span_of("{\"schema\": 2, \"taken\": 5}")));
	buffer_free(&json);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_teardown(equal_stacks_merge_and_the_odd_rank_comes_first, clear),
		cmocka_unit_test_teardown(of_two_ranks_the_odd_one_is_outside_the_collective,
		                          clear),
		cmocka_unit_test_teardown(of_two_ranks_in_their_own_code_the_odd_one_does_not_spin,
		                          clear),
		cmocka_unit_test_teardown(ranks_at_work_together_are_not_said_to_wait, clear),
		cmocka_unit_test_teardown(clauses_that_would_read_alike_are_told_apart, clear),
		cmocka_unit_test_teardown(
			a_model_that_is_stuck_under_a_distributed_wrapper_does_not_wait_for_others,
			clear),
		cmocka_unit_test_teardown(
			a_scripts_path_may_be_whole_or_not_but_must_be_the_same_file, clear),
		cmocka_unit_test_teardown(
			a_stuck_worker_is_named_and_idle_ones_lose_their_parents_frames, clear),
		cmocka_unit_test_teardown(
			a_script_that_only_waits_for_its_children_is_their_launcher, clear),
		cmocka_unit_test_teardown(a_job_without_ranks_goes_by_pids, clear),
		cmocka_unit_test_teardown(
			a_rank_that_could_not_be_read_is_not_replaced_by_its_worker, clear),
		cmocka_unit_test_teardown(the_main_thread_is_found_by_its_id_or_its_name_or_its_age,
		                          clear),
		cmocka_unit_test_teardown(
			output_that_is_no_stack_is_refused_and_odd_text_is_made_safe, clear),
		cmocka_unit_test_teardown(a_refusal_is_known_and_the_help_suits_the_kernel, clear),
		cmocka_unit_test_teardown(a_snapshot_reads_the_same_after_it_has_been_kept, clear),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
