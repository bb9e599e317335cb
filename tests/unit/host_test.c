/* A job's processes and memory, from a stand-in /proc and /sys. */
#include <unistd.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "host/ram_history.h"
#include "host/tree.h"
#include "support/check.h"
#include "unit/fake_host.h"

#define JOB 100
#define GIB (INT64_C(1) << 30)

static struct tree tree;
static struct ram_reader reader;
static struct ram_history history;
static struct buffer text;

static int end(void **state)
{
	(void)state;
	tree_free(&tree);
	ram_reader_free(&reader);
	buffer_free(&text);
	fake_host_end();
	return 0;
}

static void begin(void)
{
	end(NULL);
	tree = (struct tree){ .root = fake_host_begin(), .job = JOB };
	reader = (struct ram_reader){ .root = tree.root, .job = JOB };
	memset(&history, 0, sizeof(history));
	FAKE_PROCESS(.pid = 1, .command = "init");
	fake_file("proc/meminfo", "MemTotal: 67108864 kB\nMemAvailable: 50331648 kB\n");
}

/* Each process as a dot for each level, its pid, and its rank if any. A second passes. */
static const char *sampled(void)
{
	tree_sample(&tree, TREE_COMMANDS | TREE_ACTIVITY, tree.sampled + 1000);
	text.len = 0;
	for (size_t i = 0; i < tree.count; i++) {
		buffer_printf(&text, "%s%.*s%d", i ? " " : "", tree.items[i].depth, "....",
		              (int)tree.items[i].pid);
		if (tree.items[i].rank >= 0)
			buffer_printf(&text, "=%d", tree.items[i].rank);
	}
	return buffer_string(&text);
}

TEST(the_tree_is_the_jobs_descendants_whatever_their_pids)
{
	begin();
	FAKE_PROCESS(.pid = JOB, .parent = 1);
	FAKE_PROCESS(.pid = 7, .parent = 300);
	FAKE_PROCESS(.pid = 200, .parent = 1);
	FAKE_PROCESS(.pid = 300, .parent = JOB);
	FAKE_PROCESS(.pid = 400, .parent = 200);
	assert_string_equal(sampled(), "100 .300 ..7");
	fake_exit(200);
	sampled();
	FAKE_PROCESS(.pid = 200, .parent = JOB);
	assert_string_equal(sampled(), "100 .200 .300 ..7");
}

TEST(orphans_stay_and_a_pid_that_is_given_out_again_does_not)
{
	begin();
	FAKE_PROCESS(.pid = JOB, .parent = 1, .session = JOB);
	FAKE_PROCESS(.pid = 101, .parent = JOB, .session = 101);
	FAKE_PROCESS(.pid = 102, .parent = 1, .session = JOB);
	assert_string_equal(sampled(), "100 .101 102");
	FAKE_PROCESS(.pid = JOB, .parent = 1, .started = 5);
	FAKE_PROCESS(.pid = 101, .parent = 1, .session = 101);
	assert_string_equal(sampled(), "101 102");
}

TEST(a_name_may_hold_anything_and_a_cut_file_is_refused)
{
	struct span stat =
		span_of("9 (a) R 1 (\033[2J) S 4 1 5 0 -1 0 0 0 0 0 7 8 0 0 20 0 3 0 6 0 2 0");
	struct process process;

	assert_true(process_parse_stat(&process, stat, 4096));
	assert_string_equal(process.name, "a) R 1 (\xef\xbf\xbd[2J");
	assert_int_equal(process.parent, 4);
	assert_int_equal(process.ticks, 15);
	assert_int_equal(process.threads, 3);
	assert_int_equal(process.memory, 8192);
	for (size_t length = 0; length < stat.len - 2; length++)
		assert_false(process_parse_stat(&process, span_slice(stat, 0, length), 4096));
}

TEST(a_command_loses_its_folders_and_a_renamed_python_is_still_one)
{
	begin();
	FAKE_PROCESS(.pid = JOB, .parent = 1,
	             .command = "/env/bin/python3|-u|/work/train.py|--data|/sets/a|\033]0;x\n");
	FAKE_PROCESS(.pid = 101, .parent = JOB, .command = "VLLM::Worker|||");
	FAKE_PROCESS(.pid = 102, .parent = JOB, .command = "wandb-core");
	fake_link("proc/101/exe", "/env/bin/python3.12");
	sampled();
	assert_string_equal(tree.items[0].command,
	                    "python3 -u train.py --data /sets/a \xef\xbf\xbd]0;x ");
	assert_string_equal(tree.items[1].command, "VLLM::Worker");
	assert_true(tree.items[1].is_python);
	assert_false(tree.items[2].is_python);
}

TEST(each_launcher_states_a_rank_in_its_own_way)
{
	static const char *const cases[][2] = {
		{ "LOCAL_RANK=1|RANK=9|SLURM_PROCID=1|SLURM_STEP_ID=0", "100=9" },
		{ "OMPI_COMM_WORLD_RANK=5|LOCAL_RANK=1", "100=5" },
		{ "PMI_RANK=2", "100=2" },
		{ "SLURM_PROCID=3|SLURM_STEP_ID=0", "100=3" },
		{ "SLURM_PROCID=0", "100" },
		{ "LOCAL_RANK=1", "100=1" },
		{ "LOCAL_RANK=1|NODE_RANK=1", "100" },
		{ "RANK=first|MY_RANK=1", "100" },
		{ "RANK=99999999999", "100" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		begin();
		FAKE_PROCESS(.pid = JOB, .parent = 1, .environment = cases[i][0]);
		assert_string_equal(sampled(), cases[i][1]);
	}
}

TEST(a_launcher_has_no_rank_even_if_it_inherited_one)
{
	begin();
	FAKE_PROCESS(.pid = JOB, .parent = 1, .command = "python|torchrun",
	             .environment = "RANK=0");
	FAKE_PROCESS(.pid = 101, .parent = JOB, .environment = "RANK=0");
	FAKE_PROCESS(.pid = 102, .parent = JOB, .environment = "RANK=1");
	FAKE_PROCESS(.pid = 103, .parent = 102, .command = "helper");
	assert_string_equal(sampled(), "100 .101=0 .102=1 ..103=1");
}

TEST(a_script_that_starts_copies_of_itself_is_rank_0)
{
	begin();
	FAKE_PROCESS(.pid = JOB, .parent = 1, .command = "bash|run.sh");
	FAKE_PROCESS(.pid = 101, .parent = JOB);
	FAKE_PROCESS(.pid = 102, .parent = 101, .command = "/env/python|/work/train.py",
	             .environment = "LOCAL_RANK=1");
	FAKE_PROCESS(.pid = 103, .parent = 101);
	assert_string_equal(sampled(), "100 .101=0 ..102=1 ..103=0");
}

TEST(a_rank_that_a_process_gave_itself_shows_in_its_children)
{
	begin();
	FAKE_PROCESS(.pid = JOB, .parent = 1);
	FAKE_PROCESS(.pid = 101, .parent = JOB, .command = "python|-c|spawn_main()");
	FAKE_PROCESS(.pid = 102, .parent = JOB, .command = "python|-c|spawn_main()");
	FAKE_PROCESS(.pid = 103, .parent = 101, .environment = "RANK=0");
	FAKE_PROCESS(.pid = 104, .parent = 102, .environment = "RANK=1");
	assert_string_equal(sampled(), "100 .101=0 ..103=0 .102=1 ..104=1");
}

TEST(computing_the_disk_and_a_lock_look_different)
{
	int second = (int)sysconf(_SC_CLK_TCK);

	begin();
	for (int pid = JOB; pid < 109; pid++)
		FAKE_PROCESS(.pid = pid, .parent = pid == JOB ? 1 : JOB);
	sampled();
	assert_int_equal(tree.items[0].cpu, -1);
	FAKE_PROCESS(.pid = JOB, .parent = 1, .wchan = "do_wait");
	FAKE_PROCESS(.pid = 101, .parent = JOB, .wchan = "futex_wait_queue", .ticks = 3 * second);
	FAKE_PROCESS(.pid = 102, .parent = JOB, .state = 'D', .disk_bytes = 5000);
	FAKE_PROCESS(.pid = 103, .parent = JOB, .wchan = "futex_wait_queue", .ticks = 1);
	FAKE_PROCESS(.pid = 104, .parent = JOB, .wchan = "futex_wait_queue");
	fake_file("proc/104/task/150/stat", "150 (t) D 1 1 1 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 0");
	FAKE_PROCESS(.pid = 105, .parent = JOB, .wchan = "do_poll.constprop.0");
	FAKE_PROCESS(.pid = 106, .parent = JOB, .state = 'T');
	FAKE_PROCESS(.pid = 107, .parent = JOB, .state = 'Z');
	sampled();
	text.len = 0;
	for (size_t i = 0; i < tree.count; i++)
		buffer_printf(&text, "%s ", activity_name(tree.items[i].activity));
	assert_string_equal(buffer_string(&text),
	                    "child computing disk lock disk input stopped ended asleep ");
	assert_int_equal(tree.items[1].cpu, 300);
	assert_int_equal(tree.items[2].disk_rate, 5000);
}

#define expect_pool(pool, wanted_used, wanted_limit)                                               \
	(assert_int_equal((pool).used, wanted_used), assert_int_equal((pool).limit, wanted_limit))

#define V2_MOUNT "30 20 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"

TEST(the_tightest_cgroup_above_the_job_counts_without_its_cache)
{
	begin();
	fake_file("proc/self/mountinfo", "20 1 8:1 / / rw - ext4 /dev/sda1 rw\n" V2_MOUNT);
	fake_file("proc/100/cgroup", "0::/job/step/task\n");
	fake_file("sys/fs/cgroup/job/step/task/memory.max", "max\n");
	fake_file("sys/fs/cgroup/job/step/task/memory.events", "oom 5\noom_kill 2\n");
	fake_file("sys/fs/cgroup/job/step/memory.max", "8000\n");
	fake_file("sys/fs/cgroup/job/step/memory.current", "1000\n");
	fake_file("sys/fs/cgroup/job/step/memory.stat", "anon 1000\n");
	fake_file("sys/fs/cgroup/job/memory.max", "9000\n");
	fake_file("sys/fs/cgroup/job/memory.current", "9000\n");
	fake_file("sys/fs/cgroup/job/memory.stat",
	          "file 4000\nshmem 1000\ninactive_file 2000\nactive_file 1000\n");

	struct ram_reading reading = ram_read(&reader);

	expect_pool(reading.host, 16 * GIB, 64 * GIB);
	expect_pool(reading.cgroup, 6000, 9000);
	assert_int_equal(reading.kills, 2);
	fake_exit(JOB);
	fake_file("sys/fs/cgroup/job/step/task/memory.events", "oom_kill 3\n");
	assert_int_equal(ram_read(&reader).kills, 3);
}

TEST(a_container_sees_its_cgroup_at_the_top)
{
	begin();
	fake_file("proc/self/mountinfo", V2_MOUNT);
	fake_file("proc/100/cgroup", "0::/\n");
	fake_file("sys/fs/cgroup/memory.max", "9000\n");
	fake_file("sys/fs/cgroup/memory.current", "100\n");
	fake_file("sys/fs/cgroup/memory.stat", "anon 100\n");
	expect_pool(ram_read(&reader).cgroup, 100, 9000);
}

TEST(the_first_version_of_cgroups_rules_where_both_are_mounted)
{
	begin();
	fake_file("proc/self/mountinfo",
	          V2_MOUNT "31 20 0:27 /docker/a /cg/cpu rw - cgroup cgroup rw,cpu\n"
	                   "32 20 0:28 /docker/a /cg/memory rw - cgroup cgroup rw,memory\n");
	fake_file("proc/100/cgroup", "5:cpu:/\n4:memory:/docker/a\n0::/\n");
	fake_file("cg/memory/memory.limit_in_bytes", "9223372036854771712\n");
	fake_file("cg/memory/memory.usage_in_bytes", "700\n");
	fake_file("cg/memory/memory.oom_control", "oom_kill_disable 0\nunder_oom 0\noom_kill 1\n");
	fake_file("cg/memory/memory.stat", "hierarchical_memory_limit 9223372036854771712\n");
	expect_pool(ram_read(&reader).cgroup, -1, -1);
	fake_file("cg/memory/memory.stat",
	          "hierarchical_memory_limit 900\ntotal_active_file 200\n");
	expect_pool(ram_read(&reader).cgroup, 500, 900);
	fake_file("proc/100/cgroup", "4:memory:/\n0::/\n");
	assert_int_equal(ram_read(&reader).kills, 1);
}

TEST(without_proc_all_is_unknown_and_nothing_is_said)
{
	begin();
	fake_file("proc/meminfo", "");

	struct ram_reading reading = ram_read(&reader);

	expect_pool(reading.host, -1, -1);
	ram_history_add(&history, &reading, 0);
	ram_history_add(&history, &reading, 1000);
	assert_null(ram_history_warning(&history));
	assert_null(ram_history_explain(&history, true));
	assert_string_equal(sampled(), "");
}

/* For some seconds the job's cgroup is that many percent of 100 GiB full. */
static void pass(int seconds, int percent, int kills)
{
	struct ram_reading reading = { { GIB, 500 * GIB }, { percent * GIB, 100 * GIB }, kills };

	while (seconds--)
		ram_history_add(&history, &reading, (int64_t)history.added * 1000);
}

static const char *said(char *words)
{
	text.len = 0;
	buffer_puts(&text, words ? words : "");
	free(words);
	return buffer_string(&text);
}

TEST(a_warning_comes_near_the_limit_and_does_not_flicker)
{
	struct process processes[] = { { .pid = 5, .name = "sh", .memory = 1 },
		                       { .pid = 6, .name = "python", .memory = 80 * GIB } };

	begin();
	pass(1000, 20, 0);
	assert_false(ram_history_wants_processes(&history));
	pass(10, 89, 0);
	assert_null(ram_history_warning(&history));
	pass(1, 91, 0);
	ram_history_add_processes(&history, processes, 2, 1010000);
	assert_string_equal(
		said(ram_history_warning(&history)),
		"Memory is nearly full: 91.0 GiB of the cgroup's 100 GiB, up from 20.0 GiB "
		"in 9m59s. The job's largest process is python (pid 6), with 80.0 GiB.");
	pass(1, 87, 0);
	assert_contains(said(ram_history_warning(&history)), "87.0 GiB");
	pass(1, 84, 0);
	assert_null(ram_history_warning(&history));
	ram_history_add(&history, &(struct ram_reading){ { 95, 100 }, { -1, -1 }, -1 }, 1013000);
	assert_string_equal(said(ram_history_warning(&history)),
	                    "Memory is nearly full: 95 B of the host's 100 B. The job's largest "
	                    "process is python (pid 6), with 80.0 GiB.");
}

TEST(a_kill_is_put_down_to_memory_as_firmly_as_the_history_allows)
{
	begin();
	pass(60, 10, 4);
	pass(1, 99, 4);
	pass(30, 2, 5);
	assert_contains(said(ram_history_explain(&history, false)),
	                "The kernel killed it for lack of memory. Use had reached 99.0 GiB of the "
	                "cgroup's 100 GiB, up from 10.0 GiB in 1m00s. Use fewer");

	begin();
	pass(5, 10, 0);
	pass(1, 1, 1);
	assert_contains(said(ram_history_explain(&history, true)),
	                "The kernel killed it for lack of memory. Use leapt from 10.0 GiB");

	begin();
	pass(5, 97, -1);
	pass(1, 1, -1);
	assert_contains(said(ram_history_explain(&history, true)), "probably killed for lack");

	begin();
	pass(5, 97, 0);
	assert_contains(said(ram_history_explain(&history, true)),
	                "a scheduler may have killed it");
}

TEST(memory_is_ruled_out_only_when_the_kernel_counted_and_the_victim_was_here)
{
	begin();
	pass(5, 99, 0);
	pass(100, 10, 1);
	assert_contains(said(ram_history_explain(&history, true)),
	                "The kernel did not kill it for lack of memory: use was at most 10.0 GiB");
	assert_null(ram_history_explain(&history, false));
	pass(1, 10, -1);
	assert_null(ram_history_explain(&history, true));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_tree_is_the_jobs_descendants_whatever_their_pids),
		cmocka_unit_test(orphans_stay_and_a_pid_that_is_given_out_again_does_not),
		cmocka_unit_test(a_name_may_hold_anything_and_a_cut_file_is_refused),
		cmocka_unit_test(a_command_loses_its_folders_and_a_renamed_python_is_still_one),
		cmocka_unit_test(each_launcher_states_a_rank_in_its_own_way),
		cmocka_unit_test(a_launcher_has_no_rank_even_if_it_inherited_one),
		cmocka_unit_test(a_script_that_starts_copies_of_itself_is_rank_0),
		cmocka_unit_test(a_rank_that_a_process_gave_itself_shows_in_its_children),
		cmocka_unit_test(computing_the_disk_and_a_lock_look_different),
		cmocka_unit_test(the_tightest_cgroup_above_the_job_counts_without_its_cache),
		cmocka_unit_test(a_container_sees_its_cgroup_at_the_top),
		cmocka_unit_test(the_first_version_of_cgroups_rules_where_both_are_mounted),
		cmocka_unit_test(without_proc_all_is_unknown_and_nothing_is_said),
		cmocka_unit_test(a_warning_comes_near_the_limit_and_does_not_flicker),
		cmocka_unit_test(a_kill_is_put_down_to_memory_as_firmly_as_the_history_allows),
		cmocka_unit_test(
			memory_is_ruled_out_only_when_the_kernel_counted_and_the_victim_was_here),
	};

	return cmocka_run_group_tests(tests, NULL, end);
}
