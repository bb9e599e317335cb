/* What each run of a log has of its own, and what the log makes of them. */
#include "report/report.h"
#include "support/expect.h"
#include "verdict/signs.h"

#define OPENING "Loading the corpus\n"
#define STEPS(a, b, c) "step 1 loss=" #a "\nstep 2 loss=" #b "\nstep 3 loss=" #c "\n"
#define FINISHED "Training complete!\n"
#define OF_RANK(rank, place, inner, text)                                                          \
	"[rank" #rank "]: " TRACEBACK "[rank" #rank "]:   File \"hang.py\", line " place "\n"      \
	"[rank" #rank "]:   File \"" LIBRARY inner "\", line 7, in wait\n[rank" #rank "]: " text   \
	"\n"
#define LAUNCHER                                                                                   \
	TRACEBACK "  File \"/env/bin/torchrun\", line 8, in <module>\n"                            \
		  "torch.distributed.elastic.multiprocessing.errors.ChildFailedError: \n"

static const char *summary(struct sample *sample)
{
	sample->text.len = 0;
	report_summary(sample->analysis, &(struct report_options){ .ascii = true }, &sample->text);
	return buffer_string(&sample->text);
}

static const struct metric *loss_in(const struct metrics *metrics)
{
	const struct metric *notable[METRICS_MAX];

	assert_true(metrics_notable(metrics, notable));
	return notable[0];
}

static const struct metric *loss_of(struct sample *sample, size_t run)
{
	return loss_in(analysis_run_metrics(sample->analysis,
	                                    &analysis_verdict(sample->analysis)->runs[run]));
}

#define THREE_RUNS                                                                                 \
	OPENING STEPS(9, 8, nan)                                                                   \
	CRASH OPENING STEPS(4, 3, 2) FINISHED OPENING                                              \
		"epoch 1 acc=0.5\nepoch 2 acc=0.6\nepoch 3 acc=0.7\n"

TEST(each_run_has_its_own_curves_progress_and_alerts)
{
	struct sample *sample = sample_of(THREE_RUNS);
	const struct verdict *verdict = analysis_verdict(sample->analysis);

	assert_string_equal(sample_runs(sample), "1 failed, 9 ok, 14 unknown");
	assert_int_equal(verdict->runs[0].last.line, 8);
	assert_string_equal(verdict->runs[0].alerts[0].kind, "nan");
	assert_string_equal(
		sample_alerts(sample),
		"earlier-failure@5: Run 1 of 3 (Loading the corpus) failed: OddError: it broke\n");
	assert_float_equal(loss_of(sample, 1)->max, 4, 0);
	assert_int_equal(loss_of(sample, 1)->bucket_count, 3);
	assert_int_equal(analysis_run_progress(sample->analysis, &verdict->runs[1])->step, 3);
	assert_int_equal(analysis_progress(sample->analysis)->step, -1);
	assert_int_equal(analysis_progress(sample->analysis)->epoch, 3);

	const struct metric *whole = loss_in(analysis_metrics(sample->analysis));

	assert_int_equal(whole->count, 6);
	assert_float_equal(whole->max, 9, 0);
	assert_float_equal(whole->last, 2, 0);
	sample_free(sample);
}

TEST(the_summary_counts_the_runs_and_names_the_one_that_failed)
{
	expect_from(
		summary, OPENING CRASH OPENING STEPS(4, 3, 2) FINISHED,
		"Outcome  ok (10 lines, 2 runs, 1 failed, 1 error)\n"
		"Why      The log says that the run finished, and no error stands. The last of 2 "
		"runs decides, "
		"and it begins at line 6: the output starts over after the run before had ended.\n"
		"Alert    earlier-failure: Run 1 of 2 (Loading the corpus) failed: OddError: it "
		"broke (line 2)\n"
		"Metrics  loss 2\nRun 1    failed (Loading the corpus)\nRun 2    ok, loss 2 "
		"(Loading the corpus)\n");
}

TEST(files_of_other_jobs_are_a_run_each_and_are_not_merged)
{
	struct sample *sample = sample_new(NULL, NULL);

	sample_append(sample, sample_add_source(sample, "b.log"),
	              span_of("03:04:09 loss=0.5\n" CRASH));
	sample->job = 1;
	sample_append(sample, sample_add_source(sample, "a.log"),
	              span_of("03:04:01 loss=0.25\n" FINISHED));
	analysis_finish(sample->analysis);
	assert_string_equal(sample_runs(sample), "1 failed, 1 ok");
	assert_string_equal(sample_alerts(sample),
	                    "earlier-failure@2: Run 1 of 2 (b.log) failed: OddError: it broke\n");
	assert_int_equal(loss_of(sample, 1)->count, 1);
	assert_contains(sample_print(sample), "fit()\n== Run 2 of 2: ok   a.log\na.log: 03:04:01");
	sample_free(sample);
}

TEST(a_start_in_the_output_does_not_put_the_errors_crash_in_an_earlier_run)
{
	struct sample *sample = sample_new(NULL, NULL);

	sample_append(sample, sample_add_source(sample, "job.err"),
	              span_of("run.sh: line 2: python: command not found\n" CRASH));
	sample_append(sample, sample_add_source(sample, "job.out"),
	              span_of(OPENING STEPS(4, 3, 2) FINISHED OPENING STEPS(4, 3, 2)));
	analysis_finish(sample->analysis);
	assert_string_equal(sample_verdict(sample), CRASH_VERDICT);
	assert_true(analysis_verdict(sample->analysis)->errors[0].survived);
	sample_free(sample);
}

TEST(what_a_launcher_flushes_between_its_reports_is_no_new_run)
{
	expect_from(sample_runs,
	            OF_RANK(0, "9, in <module>", "a.py",
	                    "KeyError: 'a'") "E0102 03:04:05.000001 1 api.py:1] failed (exitcode: "
	                                     "1) local_rank: 0 (pid: 2) of binary: python\n"
	                                     "[default0]:step 1 loss=1\n[default1]:step 1 "
	                                     "loss=1\n[default0]:step 2 loss=1\n" LAUNCHER,
	            "1 failed");
}

TEST(a_crash_that_each_rank_flushes_after_its_own_lines_is_one_row)
{
#define RANK_DIES OPENING STEPS(4, 3, 2) CRASH
	struct sample *sample = sample_of(RANK_DIES RANK_DIES LAUNCHER);

	assert_string_equal(sample_runs(sample), "1 failed");
	assert_int_equal(analysis_verdict(sample->analysis)->cause->count, 2);
	assert_contains(sample_print(sample), "repeated error\n> ChildFailedError");
	sample_free(sample);
}

TEST(a_loop_inside_one_program_is_one_run)
{
	expect_from(sample_runs, "Epoch 1/3\n" STEPS(9, 8, 7) "Epoch 2/3\n" STEPS(6, 5, 4),
	            "1 unknown");
	expect_from(sample_runs, "Training now\n" STEPS(9, 8, 7) "Training now\n" STEPS(6, 5, 4),
	            "1 unknown");
	expect_from(sample_runs, STEPS(9, 8, 7) STEPS(9, 8, 7), "1 unknown");
}

TEST(an_interrupted_hang_says_where_each_group_of_ranks_stood)
{
#define INTERRUPTED                                                                                \
	"W0102 03:04:05.000001 1 api.py:7] Received 2 death signal, shutting down "                \
	"workers\n" OF_RANK(0, "9, in <module>", "torch/autograd/graph.py", "KeyboardInterrupt")   \
		OF_RANK(1, "4, in <module>", "queue.py", "KeyboardInterrupt") OF_RANK(             \
			2, "9, in <module>", "torch/autograd/graph.py", "KeyboardInterrupt")
	expect_verdict(INTERRUPTED, "failed | KeyboardInterrupt | hang.py:4 | rank 1");
	expect_from(sample_alerts, INTERRUPTED,
	            "straggler@6: When it was interrupted, rank 1 was at hang.py:4 in <module>; "
	            "ranks 0, 2 waited at hang.py:9 in <module>\n");
}

TEST(a_rank_is_not_taken_from_an_unrelated_error)
{
	expect_verdict(
		"Segmentation fault (core dumped)\n" OF_RANK(
			3, "9, in <module>", "a.py",
			"KeyError: 'a'") "srun: error: n1: task 3: Exited with exit code 1\n",
		"failed | Segmentation fault (core dumped)");
}

TEST(the_headline_is_the_message_however_it_was_wrapped_woven_or_cut)
{
#define RAISED TRACEBACK "  File \"a.py\", line 3, in <module>\n"
	expect_verdict(RAISED "RuntimeError: the worker said:\nOddError: it broke\n",
	               "failed | OddError: it broke | a.py:3");
	expect_verdict(RAISED "RuntimeError: 'Traceback (most recent call last):\\n  File "
	                      "\"b.py\"\\nKeyError: 7\\n'\n",
	               "failed | KeyError: 7 | a.py:3");
	expect_verdict(TRACEBACK RAISED "OddError: OddErrorit broke: it broke\n",
	               "failed | OddError: it broke | a.py:3");
	expect_verdict(RAISED "pkg.errorspkg.errors..OddErrorOddError: : it brokeit broke\n",
	               "failed | OddError: it broke | a.py:3");
	expect_verdict(RAISED "pkg.errors.OddErrorpkg.errors: .it brokeOddError\n",
	               "failed | OddError: it broke | a.py:3");
	expect_verdict(RAISED "pkg.pkg.OddError: pkg. is empty\n",
	               "failed | OddError: pkg. is empty | a.py:3");
	expect_verdict(RAISED "OddError: no no no no \n",
	               "failed | OddError: no no no no | a.py:3");

	struct sample *sample = sample_of(
		"1: " TRACEBACK "1:   File \"a.py\", line 3, in <module>\n1:     \n1: go()\n1: \n"
		"1: pkg.errors\n1: .\n1: OddError\n1: : \n1: it broke\n1: \n");

	assert_string_equal(sample_verdict(sample),
	                    "failed | OddError: it broke | a.py:3 | rank 1");
	assert_string_equal(analysis_verdict(sample->analysis)->cause->message,
	                    "OddError: it broke");
	assert_string_equal(analysis_verdict(sample->analysis)->cause->frame.code, "go()");
	sample_free(sample);
}

TEST(a_log_that_ends_on_an_unknown_error_names_it)
{
	expect_from(summary, "convert: error: no shard matches\nbye\n",
	            "Outcome  unknown (2 lines, 1 error)\nError    convert: error: no shard "
	            "matches (line 1)\n"
	            "Why      The log ends on an error that no rule knows, at line 1.\n");
	expect_verdict("ERROR:root:no shard matches\n" STEPS(3, 2, 1) FINISHED, "ok");
}

TEST(a_collectors_time_is_the_one_that_counts_and_proves_nothing)
{
#define AT(second) "2025-01-02T03:04:0" #second ".000000000Z "
	struct sample *sample = sample_of(
		AT(1) "2025-01-02 11:04:01,000 - INFO - loading\n" AT(2)
			TRACEBACK AT(2) "  File \"a.py\", line 3, in <module>\n" AT(
				2) "OddError: it broke\n" AT(3) "loss=2\n" AT(4) "loss=1\n");

	assert_string_equal(sample_verdict(sample), "failed | OddError: it broke | a.py:3");
	assert_int_equal(analysis_progress(sample->analysis)->elapsed, 3000);
	sample_free(sample);
}

TEST(a_loss_that_explodes_and_stays_there_has_diverged)
{
	expect_from(sample_alerts, STEPS(2, 1, 90) "step 4 loss=800\nstep 5 loss=7000\n",
	            "diverged@3: loss exploded at step 3: it began at 2 and is now 7000\n");
	expect_from(sample_alerts, STEPS(2, 1, 3e9),
	            "diverged@3: loss exploded at step 3: it began at 2 and is now 3e+09\n");
	expect_from(sample_alerts, STEPS(2, 900, 900) "step 4 loss=900\nstep 5 loss=1\n", "");
	expect_from(sample_alerts, STEPS(0.001, 0.5, 0.9) "step 4 loss=2\n", "");
}

TEST(a_report_after_a_sweep_does_not_join_its_runs_and_each_has_a_title)
{
	struct buffer log = { 0 };

	for (int run = 0; run < 4; run++) {
		buffer_printf(&log, "Trying width %d\n", run);
		for (int i = 0; i < 60; i++)
			buffer_printf(
				&log,
				"\rEpoch %d: 50%%|#| %d/20 [00:01<00:01, 9.00it/s, loss=0.5]%s",
				i / 20 + 1, i % 20 + 1, i % 20 == 19 ? "\n" : "");
		buffer_puts(&log, run % 2 ? CRASH : "");
	}
	buffer_puts(&log, "srun: error: node1: task 0: Exited with exit code 1\n");

	struct sample *sample = sample_of(buffer_string(&log));
	const struct verdict *verdict = analysis_verdict(sample->analysis);

	assert_int_equal(verdict->run_count, 4);
	assert_int_equal(verdict->failed_count, 2);
	assert_string_equal(verdict->runs[1].title, "Trying width 1");
	buffer_free(&log);
	sample_free(sample);
}

TEST(a_summary_at_the_end_of_a_log_changes_nothing)
{
	struct sample *first = sample_of(STEPS(3, 2, 1) TRACEBACK
	                                 "  File \"a.py\", line 3, in <module>\n"
	                                 "    raise RuntimeError(\"CUDA out of "
	                                 "memory.\")\nRuntimeError: CUDA out of memory.\n");
	struct buffer log = { 0 };

	buffer_printf(&log, "%s%s", buffer_string(&first->logs[0]), summary(first));

	struct sample *second = sample_of(buffer_string(&log));

	assert_string_equal(sample_verdict(second), sample_verdict(first));
	assert_int_equal(analysis_verdict(second->analysis)->error_count, 1);
	assert_int_equal(loss_of(second, 0)->count, 3);
	buffer_free(&log);
	sample_free(first);
	sample_free(second);
}

TEST(what_a_summary_in_the_log_quotes_does_not_happen_again)
{
#define PREEMPTED                                                                                  \
	"slurmstepd: error: *** JOB 1 ON box7 CANCELLED AT 2025-03-01T10:20:30 DUE TO PREEMPTION"
#define REQUEUED "+ python a.py\n" PREEMPTED "\n+ python a.py\n" STEPS(4, 3, 2) FINISHED
	struct sample *sample = sample_of(
		REQUEUED "\nOutcome  ok (exit status 0, 7 lines, 2 runs, 1 failed, 1 error)\n"
			 "Alert    earlier-failure: Run 1 of 2 (a.py) failed: " PREEMPTED "\n");

	assert_string_equal(sample_runs(sample), "1 failed, 3 ok");
	sample_free(sample);

	sample = sample_of(PREEMPTED "\n\nOutcome  failed (signal 15, 1 line, 1 error)\n"
	                             "Cause    " PREEMPTED " (line 1)\n");
	assert_contains(summary(sample), "Outcome  failed (4 lines, 1 error)\n");
	sample_free(sample);
}

TEST(a_summary_in_the_log_is_no_sign_that_the_run_went_on)
{
	struct sample *sample =
		sample_of("OddError: it broke\n\nOutcome  failed (exit status 1, 1 line, 1 error)\n"
	                  "Cause    OddError: it broke (line 1)\nWhere    a.py:3 in fit\n  go()\n"
	                  "Why      The job exited with status 1.\nLog      /home/a/a.out\n");

	assert_string_equal(sample_verdict(sample), "failed | OddError: it broke");
	sample_free(sample);
}

TEST(lines_after_the_ranks_do_not_revive_an_error_of_the_script)
{
#define MISHAP "job.sh: line 3: nvcc: command not found\n"
#define WORK "0: step 1 loss=3\n0: step 2 loss=2\n0: step 3 loss=1\n0: " FINISHED
	expect_verdict(MISHAP WORK "\n", "ok");
	expect_verdict(MISHAP WORK "   took 5 minutes\n", "ok");
	expect_verdict(MISHAP "0: loading\n1: loading\n\n", "unknown");
}

TEST(thousands_of_runs_stay_within_bounds_and_the_last_is_right)
{
	struct sample *sample = sample_new(NULL, NULL);

	for (int i = 0; i < 6000; i++)
		sample_append(sample, 0, span_of(OPENING STEPS(3, 2, 1) CRASH));
	sample_append(sample, 0, span_of(OPENING STEPS(7, 6, 5) FINISHED));
	analysis_finish(sample->analysis);

	const struct verdict *verdict = analysis_verdict(sample->analysis);

	assert_int_equal(verdict->outcome, OUTCOME_OK);
	assert_int_equal(verdict_last_run(verdict)->first.line, 6000 * 8 + 1);
	assert_int_equal(loss_of(sample, verdict->run_count - 1)->count, 3);
	assert_int_equal(loss_in(analysis_metrics(sample->analysis))->count, 6001 * 3);
	sample_free(sample);
}

TEST(a_traceback_that_a_wrapper_announces_ends_its_run_whatever_follows)
{
	expect_from(sample_runs,
	            "Error executing job with overrides: []\n" CRASH
	            "2025-03-01 10:20:31,000 INFO step 1 loss=3\n2025-03-01 10:20:32,000 INFO step "
	            "2 loss=2\n"
	            "2025-03-01 10:20:33,000 INFO step 3 loss=1\n2025-03-01 10:20:34,000 INFO step "
	            "4 loss=1\n",
	            "1 failed, 6 unknown");
}

TEST(the_scheduler_says_more_of_a_stop_than_the_launcher_that_it_stopped)
{
	expect_verdict(
		"Received Signals.SIGTERM death signal, shutting down workers\n"
		"slurmstepd: error: *** JOB 7 ON box7 CANCELLED AT 2025-03-01T10:20:30 ***\n",
		"failed | slurmstepd: error: *** JOB 7 ON box7 CANCELLED AT 2025-03-01T10:20:30 "
		"***");
}

TEST(an_interrupt_is_the_cause_of_what_it_broke)
{
#define IGNORED_INTERRUPT                                                                          \
	"Exception ignored in: <function close at 0x1>\n" TRACEBACK                                \
	"  File \"a.py\", line 3, in close\nKeyboardInterrupt: \n"
#define ORPHAN                                                                                     \
	TRACEBACK "  File \"<string>\", line 1, in <module>\n  File \"" LIBRARY                    \
		  "spawn.py\", line 7, in spawn_main\nEOFError: Ran out of input\n"
	expect_verdict(IGNORED_INTERRUPT ORPHAN, "failed | KeyboardInterrupt | a.py:3");
	expect_verdict(IGNORED_INTERRUPT STEPS(3, 2, 1) ORPHAN,
	               "failed | EOFError: Ran out of input");
	expect_verdict("Received 2 death signal, shutting down workers\n" TRACEBACK
	               "  File \"a.py\", line 3, in <module>\nKeyboardInterrupt\n\r        "
	               "\033[A" TRACEBACK "  File \"/env/bin/torchrun\", line 8, in "
	               "<module>\nSignalException: Process 4 got signal: 2\n",
	               "failed | KeyboardInterrupt | a.py:3");
}

TEST(a_title_holds_no_secret)
{
	struct sample *sample = sample_of("+ python a.py --api_key=SECRET123\nloading\n+ python "
	                                  "b.py --password hunter22\n" CRASH);

	assert_contains(summary(sample), "(python b.py --password");
	assert_null(strstr(summary(sample), "hunter22"));
	assert_null(strstr(sample_json(sample), "SECRET123"));
	sample_free(sample);
}

TEST(a_loop_that_catches_its_errors_is_one_run)
{
#define CAUGHT(text) TRACEBACK "  File \"a.py\", line 7, in load\nOSError: " text "\n"
#define TURN(n) "Processing image " #n "\n"
	expect_from(sample_runs, TURN(0) CAUGHT("a") TURN(1) CAUGHT("b") TURN(2), "1 unknown");
	expect_from(sample_runs,
	            OPENING CAUGHT("a") OPENING CAUGHT("b") OPENING STEPS(3, 2, 1) FINISHED,
	            "1 ok");
	expect_from(sample_runs, OPENING STEPS(9, 8, 7) CAUGHT("a") OPENING STEPS(9, 8, 7),
	            "1 failed, 8 unknown");
	expect_from(sample_runs, TURN(0) TURN(1) TURN(2) CRASH TURN(3) STEPS(3, 2, 1), "1 failed");
}

TEST(a_failure_is_not_lost_among_more_runs_than_are_kept)
{
	struct buffer log = { 0 };

	for (int run = 0; run < SIGNS_MAX / 2; run++)
		buffer_puts(&log,
		            run == SIGNS_MAX / 8 ? OPENING CRASH : OPENING STEPS(4, 3, 2) FINISHED);

	struct sample *sample = sample_of_bytes(buffer_span(&log));

	assert_true(analysis_verdict(sample->analysis)->run_count < SIGNS_MAX / 2);
	assert_contains(verdict_tally(analysis_verdict(sample->analysis)).text, "at least");
	assert_contains(sample_alerts(sample), "failed: OddError: it broke");
	sample_free(sample);
	buffer_free(&log);
}

TEST(advice_on_a_relative_path_names_the_jobs_folder_if_it_is_known)
{
	struct sample *sample = sample_of(
		RAISED "FileNotFoundError: [Errno 2] No such file or directory: 'data/a.csv'\n");

	assert_contains(analysis_verdict(sample->analysis)->cause->advice,
	                "starts from the folder that the job runs in, not");
	analysis_set_directory(sample->analysis, "/scratch/me");
	assert_contains(analysis_verdict(sample->analysis)->cause->advice,
	                "the job runs in (started in /scratch/me), not");
	sample_free(sample);
}

TEST(an_error_that_is_survived_thousands_of_times_crowds_out_no_crash)
{
	struct buffer log = { 0 };

	for (int run = 0; run < 30; run++) {
		buffer_puts(&log, "+ python train.py\n");
		for (int step = 0; step < 300; step++) {
			buffer_printf(&log, "INFO:root:step %d loss=0.5\n", step);
			if (step % 4 == 3 && step < 290)
				buffer_puts(&log, RAISED "TimeoutError: a shard is slow\n");
		}
		buffer_puts(&log, CRASH);
	}

	struct sample *sample = sample_of_bytes(buffer_span(&log));

	assert_string_equal(verdict_tally(analysis_verdict(sample->analysis)).text,
	                    "at least 30 runs, 30 failed");
	sample_free(sample);
	buffer_free(&log);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_run_has_its_own_curves_progress_and_alerts),
		cmocka_unit_test(advice_on_a_relative_path_names_the_jobs_folder_if_it_is_known),
		cmocka_unit_test(a_failure_is_not_lost_among_more_runs_than_are_kept),
		cmocka_unit_test(a_loop_that_catches_its_errors_is_one_run),
		cmocka_unit_test(a_title_holds_no_secret),
		cmocka_unit_test(an_interrupt_is_the_cause_of_what_it_broke),
		cmocka_unit_test(the_summary_counts_the_runs_and_names_the_one_that_failed),
		cmocka_unit_test(files_of_other_jobs_are_a_run_each_and_are_not_merged),
		cmocka_unit_test(
			a_start_in_the_output_does_not_put_the_errors_crash_in_an_earlier_run),
		cmocka_unit_test(what_a_launcher_flushes_between_its_reports_is_no_new_run),
		cmocka_unit_test(a_crash_that_each_rank_flushes_after_its_own_lines_is_one_row),
		cmocka_unit_test(a_loop_inside_one_program_is_one_run),
		cmocka_unit_test(an_interrupted_hang_says_where_each_group_of_ranks_stood),
		cmocka_unit_test(a_rank_is_not_taken_from_an_unrelated_error),
		cmocka_unit_test(the_headline_is_the_message_however_it_was_wrapped_woven_or_cut),
		cmocka_unit_test(a_log_that_ends_on_an_unknown_error_names_it),
		cmocka_unit_test(a_collectors_time_is_the_one_that_counts_and_proves_nothing),
		cmocka_unit_test(a_loss_that_explodes_and_stays_there_has_diverged),
		cmocka_unit_test(
			a_report_after_a_sweep_does_not_join_its_runs_and_each_has_a_title),
		cmocka_unit_test(a_summary_at_the_end_of_a_log_changes_nothing),
		cmocka_unit_test(what_a_summary_in_the_log_quotes_does_not_happen_again),
		cmocka_unit_test(a_summary_in_the_log_is_no_sign_that_the_run_went_on),
		cmocka_unit_test(lines_after_the_ranks_do_not_revive_an_error_of_the_script),
		cmocka_unit_test(thousands_of_runs_stay_within_bounds_and_the_last_is_right),
		cmocka_unit_test(
			a_traceback_that_a_wrapper_announces_ends_its_run_whatever_follows),
		cmocka_unit_test(
			the_scheduler_says_more_of_a_stop_than_the_launcher_that_it_stopped),
		cmocka_unit_test(an_error_that_is_survived_thousands_of_times_crowds_out_no_crash),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
