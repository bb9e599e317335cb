/* Outcome, cause, ranks, alerts and GPUs. */
#include "analysis/baseline_log.h"
#include "support/expect.h"

#define CAUGHT TRACEBACK "  File \"a.py\", line 3, in load\n    read()\nOSError: busy\n"
#define STEPS "step 1 loss=0.9\nstep 2 loss=0.8\nstep 3 loss=0.7\nstep 4 loss=0.6\n"
#define LOGGED(second, text) "2025-01-02 03:04:0" #second ",000 - INFO - " text "\n"
#define VICTIM(rank)                                                                               \
	"[rank" #rank "]:[E ProcessGroupNCCL.cpp:1] [Rank " #rank "] Watchdog caught collective "  \
	"operation timeout: WorkNCCL(SeqNum=7, OpType=ALLREDUCE) ran for 600001 milliseconds\n"
#define LAUNCHER                                                                                   \
	TRACEBACK "  File \"/env/bin/torchrun\", line 8, in <module>\n    main()\n"                \
		  "torch.distributed.elastic.multiprocessing.errors.ChildFailedError: \n"
#define TF "2025-01-02 03:04:05.000001: I tensorflow/gpu_device.cc:9] "
#define FOUND(index, bus)                                                                          \
	TF "Found device " #index " with properties: \nname: Tesla T4 major: 7 minor: 5 "          \
	   "memoryClockRate(GHz): 1.59\npciBusID: 0000:" bus                                       \
	   ":00.0\ntotalMemory: 2.00GiB freeMemory: 1.00GiB\n"

TEST(success_needs_a_sign)
{
	expect_verdict("", "unknown");
	expect_verdict(STEPS, "unknown");
	expect_verdict(STEPS "Training complete!\n", "ok");
}

TEST(buffered_output_after_a_crash_proves_nothing)
{
	expect_verdict(CRASH STEPS, CRASH_VERDICT);
	expect_verdict(CRASH "Training complete!\n", CRASH_VERDICT);
	expect_verdict("WARNING:root:few samples\n" CRASH STEPS, CRASH_VERDICT);
	expect_verdict(LOGGED(5, "saving") CRASH LOGGED(1, "step 1 loss=0.9")
	                       LOGGED(2, "step 2 loss=0.8"),
	               CRASH_VERDICT);
}

TEST(an_error_that_the_run_got_over_is_no_failure)
{
	expect_verdict(LOGGED(0, "start") CRASH LOGGED(1, "step 1 loss=0.9")
	                       LOGGED(2, "step 2 loss=0.8"),
	               "unknown");
	expect_verdict(CAUGHT STEPS, "unknown");
	expect_verdict("RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB\nstep 1 "
	               "loss=0.9\nstep 2 loss=0.8\n",
	               "unknown");
	expect_verdict("RuntimeError: CUDA out of memory.\nepoch 9 loss=0.9\n", "unknown");
	expect_verdict("WARNING:root:could not read it\n" CAUGHT, "unknown");
	expect_verdict("Exception ignored in: <function close at 0x1>\n" CRASH, "unknown");
	expect_verdict("ValueError: no such split\nusing the default\nloading\nloaded\n",
	               "unknown");
	expect_verdict("WARNING:root:CUDA out of memory, trying a smaller batch\n", "unknown");
}

TEST(a_job_that_was_stopped_failed_unless_it_was_requeued)
{
#define PREEMPTED                                                                                  \
	"slurmstepd: error: *** JOB 1 ON n1 CANCELLED AT 2025-01-02T03:04:00 DUE TO PREEMPTION "   \
	"***"
	expect_verdict(PREEMPTED "\n" LOGGED(1, "step 9 loss=0.5"), "failed | " PREEMPTED);
	expect_verdict(PREEMPTED "\n" LOGGED(1, "step 9 loss=0.5") "Training complete!\n", "ok");
	expect_verdict(PREEMPTED "\n" STEPS "Training complete!\n", "unknown");
}

TEST(a_threads_exception_does_not_fail_a_run_that_finished_or_went_on)
{
#define IN_THREAD "Exception in thread Thread-2:\n" CAUGHT
	expect_verdict("Training complete!\n" IN_THREAD, "unknown");
	expect_verdict(IN_THREAD "saved\n", "unknown");
	expect_verdict("Task exception was never retrieved\nfuture: <Task finished>\n" CAUGHT
	               "saved\n",
	               "unknown");
	expect_verdict(STEPS TRACEBACK "  File \"/usr/lib/python3.8/weakref.py\", line 6, in "
	                               "_exitfunc\n    f()\nOSError: busy\n",
	               "unknown");
	expect_verdict(STEPS IN_THREAD, "failed | OSError: busy | a.py:3");
}

TEST(a_launchers_report_names_the_rank_and_comes_to_the_point)
{
	expect_verdict("[n1:7] Signal: Segmentation fault (11)\n"
	               "mpirun noticed that process rank 2 with PID 7 on node n1 exited on signal "
	               "11 (Segmentation fault).\n",
	               "failed | [n1:7] Signal: Segmentation fault (11) | rank 2");
#define WORDS "'--a-long-option', '--a-long-option', '--a-long-option', '--a-long-option', "
	expect_verdict("['python', " WORDS WORDS WORDS "'x'] exits with return code = -9\n",
	               "failed | exits with return code = -9");
}

TEST(a_logged_error_that_nothing_follows_is_fatal)
{
	expect_verdict("ERROR:root:training failed\n" CAUGHT, "failed | OSError: busy | a.py:3");
}

TEST(a_survived_error_is_not_blamed_for_a_later_one)
{
	expect_verdict(CAUGHT STEPS CRASH, CRASH_VERDICT);
	expect_verdict(CAUGHT "loading\n" CRASH, CRASH_VERDICT);
	expect_verdict(CAUGHT STEPS CAUGHT, "failed | OSError: busy | a.py:3");
}

#define OPENING "Loading the corpus\n"
#define OTHER_CRASH TRACEBACK "  File \"b.py\", line 9, in <module>\n    save()\nKeyError: 'out'\n"

TEST(of_runs_appended_to_one_file_the_last_is_judged)
{
	expect_verdict(OPENING OTHER_CRASH OPENING CRASH, CRASH_VERDICT);
	expect_verdict(OPENING OTHER_CRASH "nohup: ignoring input\n" OPENING STEPS CRASH,
	               CRASH_VERDICT);
	expect_verdict(OPENING CRASH OPENING OTHER_CRASH OPENING CRASH, CRASH_VERDICT);
	expect_verdict(OPENING CRASH OPENING STEPS, "unknown");
	expect_verdict(OPENING CRASH OPENING STEPS "Training complete!\n", "ok");
}

TEST(a_new_run_may_open_with_other_numbers)
{
	expect_verdict("Started as pid 311\n" CRASH "Started as pid 4096\n" STEPS, "unknown");
	expect_verdict("Run of 2025-03-01\n" OTHER_CRASH "Run of 2025-03-02\n" CRASH,
	               CRASH_VERDICT);
	expect_verdict("Read part 1\nRead part 2\n" CRASH "Read part 1\n" STEPS, "unknown");
}

TEST(a_count_that_goes_on_after_a_crash_is_no_new_run)
{
	expect_verdict("Read part 1\nRead part 2\n" CRASH "Read part 3\n" STEPS, CRASH_VERDICT);
	expect_verdict("Epoch 1/9\n" CRASH "Epoch 2/9\n" STEPS, CRASH_VERDICT);
	expect_verdict("loss=0.9\n" CRASH "loss=0.8\n" STEPS, CRASH_VERDICT);
}

TEST(another_process_of_the_same_run_is_no_new_run)
{
	expect_verdict(OPENING CRASH OPENING, CRASH_VERDICT);
	expect_verdict(OPENING OPENING CRASH OPENING STEPS, CRASH_VERDICT);
	expect_verdict(OPENING CRASH OPENING STEPS LAUNCHER, CRASH_VERDICT);
	expect_verdict(CRASH OPENING STEPS OPENING STEPS LAUNCHER, CRASH_VERDICT);
}

static void expect_ending(const char *log, struct ending ending, const char *verdict)
{
	struct sample *sample = sample_of(log);

	analysis_set_ending(sample->analysis, &ending, 0);
	assert_string_equal(sample_verdict(sample), verdict);
	sample_free(sample);
}

TEST(the_exit_status_decides_when_it_is_known)
{
	expect_ending(CAUGHT, (struct ending){ 0, -1, NULL }, "ok");
	expect_ending(CRASH, (struct ending){ 1, -1, NULL }, CRASH_VERDICT);
	expect_ending(CAUGHT STEPS, (struct ending){ 3, -1, NULL },
	              "failed | The job exited with status 3");
	expect_ending(STEPS "No key lr\n-------\n\n", (struct ending){ 1, -1, NULL },
	              "failed | The job exited with status 1 after printing: No key lr");
	expect_ending(STEPS, (struct ending){ -1, 9, NULL },
	              "failed | The job was ended by signal 9 (SIGKILL)");
	expect_ending(STEPS, (struct ending){ 0, -1, "TIMEOUT" },
	              "failed | The job ended in state TIMEOUT");
	expect_ending(STEPS, (struct ending){ 0, -1, "COMPLETED" }, "ok");
}

TEST(a_live_job_is_not_failed_by_what_it_caught)
{
	struct sample *sample = sample_new(NULL, NULL);

	analysis_set_live(sample->analysis, true, 0);
	sample_write(sample, CAUGHT);
	assert_string_equal(sample_verdict(sample), "running");
	sample_write(sample, CRASH);
	assert_string_equal(sample_verdict(sample), CRASH_VERDICT);
	sample_free(sample);
}

TEST(the_cause_is_neither_the_launcher_nor_a_victim)
{
	expect_verdict(VICTIM(0) "[rank1]: " TRACEBACK "[rank1]: OddError: it broke\n" LAUNCHER,
	               "failed | OddError: it broke | rank 1");
	expect_verdict(CRASH LOGGED(1, "step 1 loss=0.9") LOGGED(2, "step 2 loss=0.8") LAUNCHER,
	               CRASH_VERDICT);
	expect_verdict(
		VICTIM(0) "E0102 03:04:05.000001 1 api.py:1] failed (exitcode: -9) local_rank: 1 "
			  "(pid: 2) of binary: python\n" LAUNCHER,
		"failed | failed (exitcode: -9) local_rank: 1 (pid: 2) of binary: python | rank 1");
}

TEST(a_root_message_takes_the_frame_of_the_traceback_that_it_explains)
{
	expect_verdict("Loss.cu:250: kernel: block: [0,0,0], thread: [1,0,0] Assertion `t >= 0 && "
	               "t < n_classes` failed.\n" TRACEBACK
	               "  File \"a.py\", line 5, in <module>\n    go()\n"
	               "RuntimeError: CUDA error: device-side assert triggered\n",
	               "failed | Assertion `t >= 0 && t < n_classes` failed. | a.py:5");
}

TEST(a_hang_is_blamed_on_the_rank_that_did_not_complain_or_fell_behind)
{
	expect_from(
		sample_alerts, VICTIM(0) VICTIM(1) VICTIM(3),
		"straggler@0: Rank 2 went silent: every other rank complained, and it did not\n");
	expect_from(sample_alerts,
	            "0: step 7\n1: step 7\n2: step 7\n0: step 8\n2: step 8\n"
	            "slurmstepd: error: *** JOB 1 ON n1 CANCELLED AT 2025-01-02T03:04:05 DUE TO "
	            "TIME LIMIT ***\n",
	            "straggler@2: Rank 1 fell behind: it stopped at step 7, and the others reached "
	            "8\n");
}

static const char *blamed(struct sample *sample)
{
	return analysis_verdict(sample->analysis)->cause->ranks;
}

TEST(ranks_that_hang_together_are_all_named_unless_they_complained_or_are_most)
{
#define ALL_AT_7 "0: step 7\n1: step 7\n2: step 7\n3: step 7\n"
#define HALF_AT_8 ALL_AT_7 "0: step 8\n1: step 8\n"
	expect_from(sample_alerts, HALF_AT_8 PREEMPTED "\n",
	            "straggler@3: Ranks 2-3 fell behind: they stopped at step 7, and the others "
	            "reached 8\n");
	expect_from(blamed, HALF_AT_8 PREEMPTED "\n", "ranks 2-3");
	expect_from(blamed, HALF_AT_8 VICTIM(0), "waiting for ranks 2-3");
	expect_from(blamed, HALF_AT_8 VICTIM(0) VICTIM(2), "waiting for rank 3");
	expect_from(sample_alerts, ALL_AT_7 "0: step 8\n" PREEMPTED "\n", "");
}

TEST(no_rank_is_blamed_without_evidence)
{
	expect_from(sample_alerts, VICTIM(0) VICTIM(1), "");
	expect_from(sample_alerts, VICTIM(0) VICTIM(3), "");
	expect_from(sample_alerts,
	            LOGGED(0, "start") "32: step 1 loss=0.5\n" LOGGED(9, "saving") VICTIM(0)
	                    VICTIM(1),
	            "");
}

TEST(the_first_loss_that_is_not_finite_raises_an_alert_and_is_shown)
{
	expect_from(sample_alerts,
	            "epoch 2 step 4 loss=0.5\nepoch 2 step 5 loss=nan\nepoch 2 step 6 loss=nan\n",
	            "nan@2: loss first became nan in epoch 2 at step 5\n");
	expect_from(sample_alerts,
	            "min loss: inf\nbest_loss: inf\ngrad_norm=nan loss=0.5\nval_loss improved from "
	            "inf to 0.5\n",
	            "");
}

TEST(a_loss_that_only_starts_as_nan_raises_no_alert)
{
	expect_from(sample_alerts,
	            "\r0%| | 0/2 [00:00<?, loss=nan]\r50%|#| 1/2 [00:01<00:01, loss=0.7]\n", "");
	expect_from(sample_alerts, "loss=nan\nloss=0.7\nloss=inf\nloss=0.6\n",
	            "nan@3: loss first became inf\n");
}

TEST(a_missing_library_raises_an_alert_only_if_a_gpu_was_found)
{
#define NO_CUDNN                                                                                   \
	TF "Could not load dynamic library 'libcudnn.so.8'; dlerror: libcudnn.so.8: cannot "       \
	   "open\n" TF "Cannot dlopen some GPU libraries. Please make sure\nSkipping registering " \
	   "GPU devices...\n"
	struct sample *sample = sample_of(FOUND(0, "1b") NO_CUDNN);

	assert_contains(sample_alerts(sample), "cpu-fallback@");
	assert_contains(sample_alerts(sample), "libcudnn.so.8");
	sample_free(sample);
	expect_from(sample_alerts,
	            TF "Could not load dynamic library 'libcudnn.so.8'; dlerror: x\n", "");
}

TEST(a_stall_is_a_silence_far_longer_than_the_usual)
{
	struct sample *sample = sample_new(NULL, NULL);

	analysis_set_live(sample->analysis, true, 1000);
	for (int64_t minute = 0; minute < 3; minute++) {
		analysis_set_time(sample->analysis, 1000 + minute * 60000);
		sample_write(sample, "working\n");
	}
	analysis_set_time(sample->analysis, 1000 + 6 * 60000);
	assert_string_equal(sample_alerts(sample), "");
	analysis_set_time(sample->analysis, 1000 + 8 * 60000);
	assert_string_equal(
		sample_alerts(sample),
		"stall@0: No output for 6m00s; it never paused for more than 1m00s before\n");
	sample_write(sample, "working\n");
	assert_string_equal(sample_alerts(sample), "");
	sample_free(sample);
}

TEST(rate_and_time_left_follow_the_steps)
{
	struct sample *sample = sample_new(NULL, NULL);

	analysis_set_live(sample->analysis, true, 1000);
	analysis_set_time(sample->analysis, 2000);
	sample_write(sample, "step 10/100 loss=0.5\n");
	analysis_set_time(sample->analysis, 7000);
	sample_write(sample, "step 20/100 loss=0.4\n");

	const struct progress *progress = analysis_progress(sample->analysis);

	assert_float_equal(progress->rate, 2, 1e-6);
	assert_int_equal(progress->left, 40000);
	assert_int_equal(progress->elapsed, 6000);
	sample_free(sample);
}

TEST(stamps_run_on_across_midnight_and_new_year)
{
	struct sample *sample =
		sample_of("2025-12-31 23:59:58 a\n01-01 00:00:01 b\n23:59:59 c\n00:00:03 d\n");

	assert_int_equal(analysis_progress(sample->analysis)->elapsed, (24 * 3600 + 5) * 1000);
	sample_free(sample);
}

TEST(a_gpu_announced_many_ways_is_one)
{
	struct sample *sample = sample_of(
		"|   4  Tesla T4            On   |   00000000:1B:00.0 Off |   0 |\n" TF
		"  StreamExecutor device (0): Tesla T4, Compute Capability 7.5\n" FOUND(0, "1b")
			FOUND(1, "1c") FOUND(0, "1b") FOUND(1, "1c"));
	const struct gpus *gpus = analysis_gpus(sample->analysis);

	assert_int_equal(gpus->count, 2);
	assert_string_equal(gpus->items[0].bus_id, "0000:1c:00.0");
	assert_string_equal(gpus->items[1].bus_id, "0000:1b:00.0");
	assert_string_equal(gpus->items[1].capability, "7.5");
	assert_int_equal(gpus->items[1].memory, (int64_t)2 << 30);
	sample_free(sample);
}

TEST(short_and_cut_names_are_completed)
{
	struct gpus gpus = { 0 };

	gpus_merge(&gpus, &(struct gpu){ .index = 0,
	                                 .name = "NVIDIA A100-SXM...",
	                                 .bus_id = "0000:07:00.0" });
	gpus_merge(&gpus, &(struct gpu){ .index = 1,
	                                 .name = "NVIDIA A100-SXM...",
	                                 .bus_id = "0000:08:00.0" });
	gpus_merge(&gpus, &(struct gpu){ .index = -1, .name = "NVIDIA A100-SXM4-40GB" });
	gpus_merge(&gpus, &(struct gpu){ .index = -1, .name = "A100" });
	gpus_merge(&gpus, &(struct gpu){ .index = -1, .name = "NVIDIA A10" });

	char *names = gpus_describe(&gpus);

	assert_string_equal(names, "2 x NVIDIA A100-SXM4-40GB, NVIDIA A10");
	free(names);
	gpus_free(&gpus);
}

TEST(readings_join_the_logs_gpu_and_idleness_raises_an_alert)
{
	struct sample *sample = sample_of(FOUND(0, "1b"));
	struct gpu_reading reading = {
		.index = 3, .name = "Tesla T4", .bus_id = "00000000:1B:00.0", .used_by_job = 1
	};

	analysis_set_live(sample->analysis, true, 0);
	for (int i = 0; i < 60; i++) {
		assert_string_equal(sample_alerts(sample), "");
		analysis_observe_gpus(sample->analysis, &reading, 1);
	}
	assert_int_equal(analysis_gpus(sample->analysis)->count, 1);
	assert_contains(sample_alerts(sample), "gpu-idle");
	reading.utilization = -1;
	analysis_observe_gpus(sample->analysis, &reading, 1);
	assert_string_equal(sample_alerts(sample), "");
	sample_free(sample);
}

TEST(files_merge_by_time_and_take_ranks_from_their_names)
{
	struct sample *sample = sample_new(NULL, NULL);

	sample_append(sample, sample_add_source(sample, "notes"), span_of("no times here\n"));
	sample_append(sample, sample_add_source(sample, "rank0.log"),
	              span_of(LOGGED(1, "a") "a's own\n" LOGGED(4, "step 4 loss=1.0")
	                              LOGGED(5, "step 5 loss=1.0")));
	sample_append(sample, sample_add_source(sample, "rank1.log"),
	              span_of(LOGGED(2, "b") CRASH));
	analysis_finish(sample->analysis);
	assert_string_equal(sample_verdict(sample), CRASH_VERDICT " | rank 1");
	assert_string_equal(
		sample_print(sample),
		"rank0.log: " LOGGED(1, "a") "rank0.log: a's own\nrank1.log: " LOGGED(
			2, "b") "rank1.log: v OddError: it broke   rank 1\nrank1.log:     "
				"train.py:9 in <module>\n"
				"rank1.log:       fit()\nrank0.log: " LOGGED(
					4,
					"step 4 loss=1.0") "rank0.log: " LOGGED(5,
	                                                                        "step 5 "
	                                                                        "loss=1.0") "not"
											    "es:"
											    " no"
											    " ti"
											    "mes"
											    " he"
											    "re"
											    "\n");
	sample_free(sample);
}

TEST(a_baseline_folds_what_it_also_had_and_says_what_changed)
{
	struct buffer good = { 0 };

	buffer_puts(&good, FOUND(0, "1b") FOUND(
				   1, "1c") "NCCL version 2.20.5+cuda12.1\nloaded 10 rows\n" STEPS);

	struct baseline *baseline =
		baseline_new(shipped_rules(),
	                     &(struct source_spec){ "good", sample_read, &good, 0, 0 }, good.len);
	struct sample *sample = sample_new(NULL, baseline);

	sample_write(
		sample,
		FOUND(0,
	              "1b") "NCCL version 2.27.5+cuda12.1\nloaded 99 rows\nhalf are empty\n" STEPS);
	assert_contains(sample_print(sample),
	                "\nhalf are empty\n> 4 lines   as in the baseline x4\n");
	assert_lacks(sample_print(sample), "loaded");
	assert_contains(sample_json(sample), "\"GPUs: Tesla T4, was 2 x Tesla T4\"");
	assert_contains(sample_json(sample), "\"NCCL: 2.27.5, was 2.20.5\"");
	sample_free(sample);
	baseline_free(baseline);
	buffer_free(&good);
}

TEST(on_a_terminal_later_steps_show_that_a_traceback_may_have_been_caught)
{
	struct sample *sample = sample_new(NULL, NULL);

	analysis_set_live(sample->analysis, true, 0);
	sample_write(sample, CRASH);
	for (int step = 0; step < 12; step++)
		sample_write(sample, "loss=0.5\n");
	assert_string_equal(sample_verdict(sample), CRASH_VERDICT);
	analysis_set_unbuffered(sample->analysis);
	assert_string_equal(sample_verdict(sample), "running");
	sample_free(sample);
}

TEST(a_rank_that_never_began_the_next_epoch_is_the_one_behind)
{
	expect_from(sample_alerts,
	            "0: step 8\n1: step 8\n0: step 9\n1: step 9\n1: step 1\n" PREEMPTED "\n",
	            "straggler@3: Rank 0 fell behind: it stopped at step 9, and the others began "
	            "again and reached 1\n");
}

TEST(the_shell_may_report_a_death_at_the_end_of_an_unfinished_line)
{
	expect_verdict("\rloss 0.5\rloss 0.25Killed\n", "failed | Killed");
	expect_verdict("Loading the data...Killed\n", "failed | Killed");
	expect_verdict("12/100 3.5it/s      Segmentation fault (core dumped)\n",
	               "failed | Segmentation fault (core dumped)");
	expect_verdict("Monsters Killed\n", "unknown");
}

TEST(mpiruns_report_of_a_rank_is_a_better_cause_than_its_preamble)
{
#define PREAMBLE "Primary job  terminated normally, but 1 process returned"
#define ABORTED                                                                                    \
	"mpirun noticed that process rank 1 with PID xxx on node xxx exited on signal 6 "          \
	"(Aborted)."
	expect_verdict(
		PREAMBLE "\n",
		"failed | A process exited with a non-zero exit code, and mpirun ended the job");
	expect_verdict(PREAMBLE "\n" ABORTED "\n", "failed | " ABORTED " | rank 1");
}

TEST(an_exception_class_may_be_named_in_lower_case)
{
	expect_verdict(TRACEBACK
	               "  File \"a.py\", line 3, in <module>\n    go()\nmy_error: no data\n",
	               "failed | my_error: no data | a.py:3");
}

TEST(hydras_wrapper_gives_way_to_the_exception_that_it_quotes)
{
	expect_verdict(
		"Error in call to target 'nets.Tiny':\nTypeError('no depth')\nfull_key: model\n",
		"failed | TypeError('no depth')");
}

TEST(what_a_library_logs_and_gets_over_is_no_failure)
{
#define INDUCTOR "E0102 03:04:05.000001 1 torch/_inductor/select_algorithm.py:9] [0/0] "
#define REJECTED                                                                                   \
	INDUCTOR "Exception too big for benchmark choice Tiny(k.py)\n" INDUCTOR TRACEBACK INDUCTOR \
		 "  File \"k.py\", line 2, in run\n" INDUCTOR "RuntimeError: too big\n"
	expect_verdict(REJECTED, "unknown");
	expect_verdict(REJECTED CRASH, CRASH_VERDICT);
	expect_verdict("ERROR 01-02 03:04:05 [serving_chat.py:9] ValueError: too long\n",
	               "unknown");
	expect_verdict("Detailed Traceback:\n" CAUGHT "Fitting the next model\n", "unknown");
	expect_verdict(STEPS "Detailed Traceback:\n" CAUGHT, "failed | OSError: busy | a.py:3");
}

TEST(mkls_complaint_counts_only_if_a_process_exited_without_another_reason)
{
#define MKL "Error: mkl-service + Intel(R) MKL: MKL_THREADING_LAYER=INTEL is incompatible"
	expect_verdict(MKL "\n" STEPS MKL "\n", "unknown");
	expect_verdict(MKL "\n" CRASH, CRASH_VERDICT);
	expect_verdict(MKL "\nProcess finished with exit code 1\n", "failed | " MKL);
	expect_ending(MKL "\n", (struct ending){ 1, -1, NULL }, "failed | " MKL);
}

TEST(a_ray_task_fails_the_run_only_through_the_driver)
{
#define UNFETCHED                                                                                  \
	"Possible unhandled error from worker: ray::fit() (pid=7, ip=192.0.2.7)\n"                 \
	"  File \"b.py\", line 2, in fit\nOSError: busy\n"
	expect_verdict(UNFETCHED, "unknown");
	expect_verdict(UNFETCHED CRASH, CRASH_VERDICT);
}

TEST(a_message_that_may_come_alone_does_not_excuse_the_crash_after_it)
{
#define SKIPPING "ERROR:root:shard 4 is unreadable, skipping it\n"
	expect_verdict(SKIPPING CAUGHT, "unknown");
	expect_verdict(SKIPPING CRASH, CRASH_VERDICT);
	expect_verdict("A matching Triton is not available\n" CRASH, CRASH_VERDICT);
	expect_verdict(SKIPPING CRASH STEPS, "unknown");
	expect_ending(SKIPPING CRASH STEPS, (struct ending){ 1, -1, NULL }, CRASH_VERDICT);
}

TEST(the_next_message_may_say_that_a_caught_error_is_being_got_over)
{
#define RETRYING "Retrying in 5 s\n"
	expect_verdict(CAUGHT RETRYING, "unknown");
	expect_verdict(CAUGHT RETRYING "Training complete!\n", "ok");
	expect_verdict(CAUGHT RETRYING CAUGHT, "failed | OSError: busy | a.py:3");
	expect_verdict(CAUGHT "saving\n" RETRYING, "failed | OSError: busy | a.py:3");
	expect_verdict(CRASH RETRYING, CRASH_VERDICT);
}

TEST(a_reported_exit_status_of_0_clears_only_what_was_caught_before_it)
{
#define EXITED "Process finished with exit code 0\n"
	expect_verdict(CAUGHT EXITED, "ok");
	expect_verdict(EXITED CAUGHT, "failed | OSError: busy | a.py:3");
	expect_verdict(CRASH EXITED, CRASH_VERDICT);
	expect_verdict(CAUGHT "State: COMPLETED (exit code 0)\n",
	               "failed | OSError: busy | a.py:3");
}

TEST(a_traceback_that_a_wrapper_announces_counts_as_uncaught)
{
#define HYDRA "Error executing job with overrides: []\n"
#define DETECTRON(second, text) "[01/02 03:04:0" #second "] d2.engine.train_loop " text "\n"
	expect_verdict(HYDRA CAUGHT LOGGED(1, "step 1 loss=0.9"),
	               "failed | OSError: busy | a.py:3");
	expect_verdict(HYDRA CAUGHT STEPS, "failed | OSError: busy | a.py:3");
	expect_verdict(HYDRA CAUGHT RETRYING, "failed | OSError: busy | a.py:3");
	expect_verdict(DETECTRON(1, "ERROR: Exception during training:")
	                       CAUGHT DETECTRON(2, "INFO: iter: 7 total_loss: 0.5"),
	               "failed | OSError: busy | a.py:3");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(success_needs_a_sign),
		cmocka_unit_test(buffered_output_after_a_crash_proves_nothing),
		cmocka_unit_test(an_error_that_the_run_got_over_is_no_failure),
		cmocka_unit_test(a_job_that_was_stopped_failed_unless_it_was_requeued),
		cmocka_unit_test(a_threads_exception_does_not_fail_a_run_that_finished_or_went_on),
		cmocka_unit_test(a_launchers_report_names_the_rank_and_comes_to_the_point),
		cmocka_unit_test(a_logged_error_that_nothing_follows_is_fatal),
		cmocka_unit_test(a_survived_error_is_not_blamed_for_a_later_one),
		cmocka_unit_test(of_runs_appended_to_one_file_the_last_is_judged),
		cmocka_unit_test(a_new_run_may_open_with_other_numbers),
		cmocka_unit_test(a_count_that_goes_on_after_a_crash_is_no_new_run),
		cmocka_unit_test(another_process_of_the_same_run_is_no_new_run),
		cmocka_unit_test(the_exit_status_decides_when_it_is_known),
		cmocka_unit_test(a_live_job_is_not_failed_by_what_it_caught),
		cmocka_unit_test(the_cause_is_neither_the_launcher_nor_a_victim),
		cmocka_unit_test(a_root_message_takes_the_frame_of_the_traceback_that_it_explains),
		cmocka_unit_test(a_hang_is_blamed_on_the_rank_that_did_not_complain_or_fell_behind),
		cmocka_unit_test(
			ranks_that_hang_together_are_all_named_unless_they_complained_or_are_most),
		cmocka_unit_test(no_rank_is_blamed_without_evidence),
		cmocka_unit_test(the_first_loss_that_is_not_finite_raises_an_alert_and_is_shown),
		cmocka_unit_test(a_loss_that_only_starts_as_nan_raises_no_alert),
		cmocka_unit_test(a_missing_library_raises_an_alert_only_if_a_gpu_was_found),
		cmocka_unit_test(a_stall_is_a_silence_far_longer_than_the_usual),
		cmocka_unit_test(rate_and_time_left_follow_the_steps),
		cmocka_unit_test(stamps_run_on_across_midnight_and_new_year),
		cmocka_unit_test(a_gpu_announced_many_ways_is_one),
		cmocka_unit_test(short_and_cut_names_are_completed),
		cmocka_unit_test(readings_join_the_logs_gpu_and_idleness_raises_an_alert),
		cmocka_unit_test(files_merge_by_time_and_take_ranks_from_their_names),
		cmocka_unit_test(a_baseline_folds_what_it_also_had_and_says_what_changed),
		cmocka_unit_test(
			on_a_terminal_later_steps_show_that_a_traceback_may_have_been_caught),
		cmocka_unit_test(a_rank_that_never_began_the_next_epoch_is_the_one_behind),
		cmocka_unit_test(the_shell_may_report_a_death_at_the_end_of_an_unfinished_line),
		cmocka_unit_test(mpiruns_report_of_a_rank_is_a_better_cause_than_its_preamble),
		cmocka_unit_test(an_exception_class_may_be_named_in_lower_case),
		cmocka_unit_test(hydras_wrapper_gives_way_to_the_exception_that_it_quotes),
		cmocka_unit_test(what_a_library_logs_and_gets_over_is_no_failure),
		cmocka_unit_test(
			mkls_complaint_counts_only_if_a_process_exited_without_another_reason),
		cmocka_unit_test(a_ray_task_fails_the_run_only_through_the_driver),
		cmocka_unit_test(a_message_that_may_come_alone_does_not_excuse_the_crash_after_it),
		cmocka_unit_test(the_next_message_may_say_that_a_caught_error_is_being_got_over),
		cmocka_unit_test(a_reported_exit_status_of_0_clears_only_what_was_caught_before_it),
		cmocka_unit_test(a_traceback_that_a_wrapper_announces_counts_as_uncaught),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
