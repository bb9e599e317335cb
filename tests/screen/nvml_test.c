/* From the stand-in library and a stand-in /proc to the list of a job's GPUs. */
#include <stdio.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/paths.h"
#include "facts/gpus.h"
#include "host/gpu_claims.h"
#include "input/nvml.h"
#include "recorder/gpu_file.h"
#include "support/check.h"
#include "unit/fake_host.h"

#define JOB 100
#define GIB (INT64_C(1) << 30)

static const char *root;
static struct gpu_claims claims;
static struct gpu_device devices[8];
static struct gpus gpus;
static struct buffer text;

static struct nvml *open_fake(void)
{
	const char *build = getenv("TFTAIL_BUILD");
	char *path = xprintf("%s/tests/screen/" NVML_LIBRARY, build ? build : ".");
	struct nvml *nvml = nvml_open(path);

	free(path);
	return nvml;
}

static int end(void **state)
{
	(void)state;
	gpu_claims_free(&claims);
	gpus_free(&gpus);
	buffer_free(&text);
	fake_host_end();
	unsetenv("FAKE_NVML_BUSY");
	return 0;
}

/* A job of one Python process, which has yet to use a GPU. */
static void begin(const char *host, const char *environment)
{
	end(NULL);
	root = fake_host_begin();
	claims = (struct gpu_claims){ .tree = { .root = root, .job = JOB } };
	FAKE_PROCESS(.pid = JOB, .parent = 1, .environment = environment);
	fake_link("proc/self/ns/pid", "pid:[4026531836]");

	char *path = paths_join(root, "busy-pid");

	setenv("FAKE_NVML_HOST", host, 1);
	setenv("FAKE_NVML_PID_FILE", path, 1);
	free(path);
}

static void run_on(const char *uuid, const char *pid)
{
	setenv("FAKE_NVML_BUSY", uuid, 1);
	fake_file("busy-pid", pid);
}

static size_t read_round(void)
{
	struct nvml *nvml = open_fake();

	assert_non_null(nvml);

	size_t count = nvml_read(nvml, devices, COUNT_OF(devices));

	nvml_close(nvml);
	gpu_claims_settle(&claims, devices, count);
	for (size_t i = 0; i < count; i++)
		gpus_observe(&gpus, &devices[i].reading);
	return count;
}

/* The UUIDs, with a star for those that the job uses. */
static const char *listed(void)
{
	text.len = 0;
	for (size_t i = 0; i < gpus.count; i++)
		buffer_printf(&text, "%s%s%s", i ? " " : "",
		              gpus.items[i].observed ? gpus.items[i].uuid : gpus.items[i].name,
		              gpus.items[i].used_by_job ? "*" : "");
	return buffer_string(&text);
}

#define expect_gpus(wanted) (read_round(), assert_string_equal(listed(), wanted))

TEST(no_library_and_no_driver_are_not_errors)
{
	assert_null(nvml_open("libtftail-no-such-library.so"));
	setenv("FAKE_NVML_NO_DRIVER", "1", 1);
	assert_null(open_fake());
	unsetenv("FAKE_NVML_NO_DRIVER");
}

TEST(a_gpu_is_read_whole)
{
	const struct gpu_reading *reading = &devices[0].reading;

	begin("mixed", NULL);
	assert_int_equal(read_round(), 2);
	assert_string_equal(reading->name, "Acme G1");
	assert_string_equal(reading->uuid, "GPU-0");
	assert_string_equal(reading->bus_id, "00000000:1A:00.0");
	assert_string_equal(reading->capability, "8.6");
	assert_int_equal(reading->memory_total, 40 * GIB);
	assert_int_equal(reading->memory_used, 12 * GIB);
	assert_false(reading->shares_memory);
	assert_int_equal(reading->utilization, 87);
	assert_int_equal(reading->temperature, 66);
	assert_int_equal(reading->power, 251);
	assert_int_equal(reading->used_by_job, 0);
}

TEST(what_fails_or_is_missing_is_unknown)
{
	const struct gpu_reading *reading = &devices[1].reading;

	begin("mixed", NULL);
	read_round();
	assert_int_equal(devices[0].reading.power_limit, -1);
	assert_int_equal(reading->utilization, -1);
	assert_int_equal(reading->temperature, -1);
	assert_int_equal(reading->power, -1);
	assert_string_equal(reading->capability, "");
	assert_int_equal(reading->memory_total, 8 * GIB);
	assert_lacks(reading->name, "\033");
}

TEST(a_descendant_makes_a_gpu_the_jobs_and_a_stranger_proves_nothing)
{
	begin("mixed", NULL);
	FAKE_PROCESS(.pid = 101, .parent = JOB);
	FAKE_PROCESS(.pid = 102, .parent = 1);
	run_on("GPU-0", "102");
	expect_gpus("GPU-0 GPU-1");
	assert_int_equal(devices[0].reading.used_by_job, -1);
	run_on("GPU-0", "101");
	expect_gpus("GPU-0* GPU-1");
	assert_int_equal(devices[1].reading.used_by_job, 0);
}

TEST(the_variable_is_read_as_cuda_reads_it)
{
	static const char *const cases[][3] = {
		{ "four", "2", "GPU-1b" },
		{ "four", "3, 0", "GPU-0 GPU-3" },
		{ "four", "", "" },
		{ "four", "-1", "" },
		{ "four", "NoDevFiles", "" },
		{ "four", "0,2,-1,1", "GPU-0 GPU-1b" },
		{ "four", "1,4,3", "GPU-1a" },
		{ "four", "GPU-3,GPU-1a", "GPU-1a GPU-3" },
		{ "four", "GPU-0,GPU-1,GPU-3", "GPU-0" },
		{ "slurm", "0", "GPU-2" },
		{ "mixed", "1", "GPU-0 GPU-1" },
		{ "mixed", "1|CUDA_DEVICE_ORDER=PCI_BUS_ID", "GPU-1" },
		{ "mixed", "GPU-1", "GPU-1" },
		{ "mig", "MIG-bb", "MIG-bbbb" },
		{ "mig", "MIG-GPU-0/7/0", "MIG-aaaa" },
		{ "mig", "0", "MIG-aaaa MIG-bbbb" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		char *environment = xprintf("CUDA_VISIBLE_DEVICES=%s", cases[i][1]);

		begin(cases[i][0], environment);
		free(environment);
		expect_gpus(cases[i][2]);
	}
}

TEST(the_variable_is_pythons_and_not_the_shells_and_outlasts_it)
{
	begin("four", NULL);
	FAKE_PROCESS(.pid = JOB, .parent = 1, .command = "bash|run.sh",
	             .environment = "CUDA_VISIBLE_DEVICES=0,1,2");
	expect_gpus("GPU-0 GPU-1a GPU-1b");
	FAKE_PROCESS(.pid = 101, .parent = JOB, .environment = "CUDA_VISIBLE_DEVICES=1");
	FAKE_PROCESS(.pid = 102, .parent = JOB, .environment = "CUDA_VISIBLE_DEVICES=3");
	expect_gpus("GPU-1a GPU-3");
	fake_exit(101);
	fake_exit(102);
	expect_gpus("GPU-1a GPU-3");
}

TEST(a_helper_that_is_kept_off_the_gpus_hides_none)
{
	begin("slurm", NULL);
	FAKE_PROCESS(.pid = 101, .parent = JOB, .environment = "CUDA_VISIBLE_DEVICES=");
	expect_gpus("GPU-2 GPU-3");
}

TEST(use_settles_what_the_variable_leaves_open_or_gets_wrong)
{
	begin("mixed", "CUDA_VISIBLE_DEVICES=1");
	run_on("GPU-0", "100");
	expect_gpus("GPU-0*");
	run_on("GPU-0", "");
	expect_gpus("GPU-0*");

	begin("four", "CUDA_VISIBLE_DEVICES=0");
	expect_gpus("GPU-0");
	run_on("GPU-3", "100");
	expect_gpus("GPU-3*");
}

static void log_names_gpus(void)
{
	gpus_merge(&gpus, &(struct gpu){ .index = 0, .name = "Acme G1" });
	gpus_merge(&gpus, &(struct gpu){ .index = 1, .name = "Acme G1", .bus_id = "0000:2a:00.0" });
	gpus_merge(&gpus, &(struct gpu){ .index = 3, .name = "Acme G1", .uuid = "GPU-3" });
	gpus_merge(&gpus, &(struct gpu){ .index = 7, .name = "Remote", .uuid = "GPU-77" });
}

TEST(the_logs_gpu_0_and_its_table_of_the_host_add_none_whichever_comes_first)
{
	begin("four", "CUDA_VISIBLE_DEVICES=2");
	log_names_gpus();
	expect_gpus("GPU-1b Remote");
	log_names_gpus();
	expect_gpus("GPU-1b Remote");
}

TEST(in_a_pid_namespace_an_open_visible_and_busy_gpu_is_the_jobs)
{
	begin("four", "CUDA_VISIBLE_DEVICES=0,1");
	fake_link("proc/self/ns/pid", "pid:[4026532501]");
	fake_link("proc/100/fd/3", "/dev/nvidiactl");
	run_on("GPU-1a", "48211");
	expect_gpus("GPU-0 GPU-1a");
	fake_link("proc/100/fd/4", "/dev/nvidia3");
	fake_link("proc/100/fd/5", "/dev/nvidia2");
	fake_link("proc/100/fd/6", "/dev/nvidia0");
	run_on("GPU-3", "48211");
	expect_gpus("GPU-0 GPU-1a");
	run_on("GPU-1a", "48211");
	expect_gpus("GPU-0 GPU-1a*");
	assert_false(gpus_idle(&gpus, 1));
	setenv("FAKE_NVML_BUSY", "none", 1);
	read_round();
	assert_true(gpus_idle(&gpus, 1));

	/* Some drivers list no processes there. */
	run_on("GPU-0", "");
	expect_gpus("GPU-0* GPU-1a*");
}

TEST(on_the_host_an_open_gpu_that_a_stranger_uses_is_not_the_jobs)
{
	begin("slurm", NULL);
	fake_link("proc/100/fd/4", "/dev/nvidia1");
	run_on("GPU-2", "48211");
	expect_gpus("GPU-2 GPU-3");
}

TEST(a_mig_instance_has_its_own_name_memory_and_processes)
{
	begin("mig", NULL);
	gpus_merge(&gpus, &(struct gpu){ .index = 0, .name = "Acme G1", .uuid = "GPU-0" });
	expect_gpus("MIG-aaaa MIG-bbbb");
	run_on("MIG-bbbb", "100");
	expect_gpus("MIG-bbbb*");
	assert_string_equal(gpus.items->name, "Acme G1 MIG 1g.5gb");
	assert_int_equal(gpus.items->memory, 5 * GIB);
	assert_int_equal(gpus.items->reading.memory_used, 3 * GIB / 2);
	assert_int_equal(gpus.items->reading.utilization, -1);
	assert_int_equal(gpus.items->reading.temperature, 66);
	assert_false(gpus_idle(&gpus, 1));
}

TEST(a_divided_card_with_no_instances_has_unknown_memory)
{
	begin("mig-unset", NULL);
	fake_file("proc/meminfo", "MemTotal: 8388608 kB\nMemAvailable: 6291456 kB\n");
	expect_gpus("GPU-0");
	assert_int_equal(gpus.items->memory, -1);
}

TEST(a_gpu_with_no_memory_of_its_own_shows_the_hosts)
{
	begin("unified", NULL);
	fake_file("proc/meminfo",
	          "MemTotal: 8388608 kB\nMemFree: 1 kB\nMemAvailable: 6291456 kB\n");
	expect_gpus("GPU-0 GPU-1");
	for (size_t i = 0; i < gpus.count; i++) {
		assert_true(gpus.items[i].reading.shares_memory);
		assert_int_equal(gpus.items[i].memory, 8 * GIB);
		assert_int_equal(gpus.items[i].reading.memory_used, 2 * GIB);
	}
}

TEST(a_jobs_file_keeps_instances_apart_and_hidden_ones_hidden)
{
	struct gpu_file written = { 0 }, loaded = { 0 };

	begin("mig", "CUDA_VISIBLE_DEVICES=MIG-bbbb");
	run_on("MIG-bbbb", "100");
	for (size_t i = 0, count = read_round(); i < count; i++)
		gpu_file_update(&written, root, &devices[i].reading, 1);
	gpu_file_load(&loaded, root);
	gpus_free(&gpus);
	for (size_t i = 0; i < loaded.count; i++)
		gpus_observe(&gpus, &loaded.items[i]);
	assert_int_equal(loaded.count, 3);
	assert_string_equal(listed(), "MIG-bbbb*");
	gpu_file_free(&written);
	gpu_file_free(&loaded);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(no_library_and_no_driver_are_not_errors),
		cmocka_unit_test(a_gpu_is_read_whole),
		cmocka_unit_test(what_fails_or_is_missing_is_unknown),
		cmocka_unit_test(a_descendant_makes_a_gpu_the_jobs_and_a_stranger_proves_nothing),
		cmocka_unit_test(the_variable_is_read_as_cuda_reads_it),
		cmocka_unit_test(the_variable_is_pythons_and_not_the_shells_and_outlasts_it),
		cmocka_unit_test(a_helper_that_is_kept_off_the_gpus_hides_none),
		cmocka_unit_test(use_settles_what_the_variable_leaves_open_or_gets_wrong),
		cmocka_unit_test(
			the_logs_gpu_0_and_its_table_of_the_host_add_none_whichever_comes_first),
		cmocka_unit_test(in_a_pid_namespace_an_open_visible_and_busy_gpu_is_the_jobs),
		cmocka_unit_test(on_the_host_an_open_gpu_that_a_stranger_uses_is_not_the_jobs),
		cmocka_unit_test(a_mig_instance_has_its_own_name_memory_and_processes),
		cmocka_unit_test(a_divided_card_with_no_instances_has_unknown_memory),
		cmocka_unit_test(a_gpu_with_no_memory_of_its_own_shows_the_hosts),
		cmocka_unit_test(a_jobs_file_keeps_instances_apart_and_hidden_ones_hidden),
	};

	return cmocka_run_group_tests(tests, NULL, end);
}
