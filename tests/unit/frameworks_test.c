/* Verdicts and advice that rest on several of a framework's rules together. */
#include "support/expect.h"

#define STEPD "[2025-03-01T10:20:30.114] error: "
#define RAISED TRACEBACK "  File \"train.py\", line 9, in <module>\n    fit()\n"

#define expect_in_json(log, text)                                                                  \
	do {                                                                                       \
		struct sample *sample = sample_of(log);                                            \
		assert_contains(sample_json(sample), text);                                        \
		sample_free(sample);                                                               \
	} while (0)

#define expect_not_failed(log)                                                                     \
	do {                                                                                       \
		struct sample *sample = sample_of(log);                                            \
		assert_null(strstr(sample_verdict(sample), "failed"));                             \
		sample_free(sample);                                                               \
	} while (0)

TEST(a_step_that_slurm_cancels_for_a_failed_task_is_blamed_on_the_task)
{
#define CANCELLED STEPD "*** STEP 7.0 ON box7 CANCELLED AT 2025-03-01T10:20:30 "
	expect_verdict(CANCELLED "DUE TO TASK FAILURE ***\n" CRASH, CRASH_VERDICT);
	expect_verdict(CANCELLED "DUE to SIGNAL Killed ***\n" CRASH, CRASH_VERDICT);
}

TEST(megatrons_orderly_exit_is_blamed_on_the_time_limit_behind_it)
{
#define LIMIT "*** JOB 7 ON box7 CANCELLED AT 2025-03-01T10:20:30 DUE TO TIME LIMIT ***"
	expect_verdict("[exiting program after receiving SIGTERM.] datetime: 2025-03-01\n"
	               "saving..." STEPD LIMIT "\n",
	               "failed | error: " LIMIT);
}

TEST(a_job_that_htcondor_held_failed_unless_it_ran_again)
{
#define EVENT(number) number " (7.000.000) 2025-03-01 10:20:30 "
#define HELD EVENT("012") "Job was held.\n\tThe disk is full\n\tCode 13 Subcode 28\n...\n"
#define RELEASED EVENT("013") "Job was released.\n...\n"
#define EXECUTING EVENT("001") "Job executing on host: <192.0.2.7:9618>\n...\n"
#define TERMINATED EVENT("005") "Job terminated.\n\t(1) Normal termination (return value "
	expect_verdict(HELD, "failed | The disk is full");
	expect_not_failed(HELD RELEASED EXECUTING TERMINATED "0)\n");
	expect_verdict(TERMINATED "3)\n", "failed | The job exited with status 3");
}

TEST(a_containers_last_state_counts_only_if_it_is_not_running_again)
{
#define LAST_STATE "Last State:     Terminated\n  Reason:       OOMKilled\n  Exit Code:    137\n"
	expect_not_failed("State:          Running\n" LAST_STATE);
	expect_verdict("State:          Waiting\n  Reason:       CrashLoopBackOff\n" LAST_STATE,
	               "failed | The container was killed for lack of memory (OOMKilled)");
}

TEST(a_model_that_did_not_load_fails_a_server_only_as_its_last_word)
{
#define REASON "error loading model: unknown model architecture: 'heron'"
#define OLLAMA(level) "time=2025-03-01T10:20:30.000Z level=" level " source=sched.go:90 "
#define NOT_LOADED                                                                                 \
	"llama_model_load: " REASON                                                                \
	"\n" OLLAMA("ERROR") "msg=\"error loading llama server\" error=\"exit status 2\"\n"
#define SERVED(what) OLLAMA("INFO") "msg=\"" what "\"\n"
	expect_verdict(NOT_LOADED, "failed | " REASON);
	expect_not_failed(NOT_LOADED SERVED("starting") SERVED("loading") SERVED("listening"));
}

TEST(a_lack_of_gpu_memory_is_fatal_if_ggml_aborts_but_not_if_a_script_prints_it)
{
#define FULL "CUDA error: out of memory"
	expect_verdict(FULL "\n/src/ggml-cuda.cu:90: CUDA error\n", "failed | " FULL);
	expect_not_failed(FULL "\nhalving the batch\n");
}

TEST(the_advice_on_an_nccl_error_follows_its_last_error)
{
#define NCCL RAISED "DistBackendError: NCCL error in: a.cpp:9, "
#define SYSTEM_ERROR NCCL "unhandled system error\nLast error:\n"
#define REMOTE_ERROR NCCL "remote process exited or there was a network error\nLast error:\n"
	expect_in_json(SYSTEM_ERROR "Error while creating shared memory segment\n", "--shm-size");
	expect_in_json(REMOTE_ERROR "poll: connect to 192.0.2.8<9> returned No route to host\n",
	               "NCCL_SOCKET_IFNAME");
}

TEST(advice_on_a_caught_exception_does_not_make_it_the_headline)
{
	expect_verdict(RAISED "FileNotFoundError: [Errno 2] No such file or directory: 'a/b'\n\n"
	                      "During handling of the above exception, another exception "
	                      "occurred:\n\n" CRASH,
	               CRASH_VERDICT);
}

TEST(pytest_names_the_innermost_frame_after_the_message)
{
#define FAILURE "____ test_score ____\n\n>       score()\n\ntest_a.py:4: \n_ _ _ _ _ _\n\n"
	expect_verdict(FAILURE "E       KeyError: 3\n\nheads.py:22: KeyError\n1 failed in 0.10s\n",
	               "failed | KeyError: 3 | heads.py:22");
	expect_verdict(FAILURE
	               "E       assert 1 < 0\n\nheads.py:7: AssertionError\n1 failed in 0.10s\n",
	               "failed | assert 1 < 0 | heads.py:7");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_step_that_slurm_cancels_for_a_failed_task_is_blamed_on_the_task),
		cmocka_unit_test(megatrons_orderly_exit_is_blamed_on_the_time_limit_behind_it),
		cmocka_unit_test(a_job_that_htcondor_held_failed_unless_it_ran_again),
		cmocka_unit_test(a_containers_last_state_counts_only_if_it_is_not_running_again),
		cmocka_unit_test(a_model_that_did_not_load_fails_a_server_only_as_its_last_word),
		cmocka_unit_test(
			a_lack_of_gpu_memory_is_fatal_if_ggml_aborts_but_not_if_a_script_prints_it),
		cmocka_unit_test(the_advice_on_an_nccl_error_follows_its_last_error),
		cmocka_unit_test(advice_on_a_caught_exception_does_not_make_it_the_headline),
		cmocka_unit_test(pytest_names_the_innermost_frame_after_the_message),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
