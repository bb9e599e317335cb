/* Every row of the tables that give fates and cut runs has a log that needs it. */
#include "base/memory.h"
#include "support/expect.h"
#include "verdict/cuts.h"
#include "verdict/fate.h"

#define CAUGHT TRACEBACK "  File \"a.py\", line 3, in load\n    read()\nOSError: busy\n"
#define IN_THREAD "Exception in thread Thread-2:\n" CAUGHT
#define IN_LIBRARY_THREAD                                                                          \
	"Exception in thread Thread-2:\n" TRACEBACK "  File \"" LIBRARY                            \
	"a.py\", line 3, in run\nOSError: busy\n"
#define LAUNCHER "srun: error: n1: task 0: Exited with exit code 1\n"
#define MISHAP "run.sh: line 4: python: command not found\n"
#define MINOR_MISHAP "run.sh: line 4: nvcc: command not found\n"
#define STOPPED "slurmstepd: error: *** JOB 1 ON n1 CANCELLED AT 2025-01-02T03:04:00 ***\n"
#define STEP "loss=0.5\n"
#define LOGGED_STEP "INFO:root:loss=0.5\n"
#define LINE "more words\n"
#define FINISHED "Training complete!\n"
#define RETRYING "Retrying in 5 s\n"
#define CAUGHT_AS(text) TRACEBACK "  File \"a.py\", line 7, in load\n" text "\n"
#define NO_MODULE_IN(path)                                                                         \
	TRACEBACK "  File \"" path                                                                 \
		  "\", line 1, in <module>\nModuleNotFoundError: No module named 'x'\n"
#define NO_MODULE NO_MODULE_IN("check.py")
#define NO_MODULE_IN_LIBRARY NO_MODULE_IN("/opt/conda/bin/conda")
#define FRAME(path, function) "  File \"" path "\", line 1, in " function "\n"
#define LATE_IMPORT                                                                                \
	TRACEBACK FRAME("train.py", "<module>") FRAME("train.py", "main")                          \
		FRAME("plots.py", "<module>") "ImportError: no x\n"
#define INSTALLED_CRASH(imports)                                                                   \
	TRACEBACK FRAME(LIBRARY "x/train.py", "<module>") imports "OddError: it broke\n"
#define X3(text) text text text
#define X10(text) X3(X3(text)) text

enum job {
	ENDED,
	BESIDE_TRAINING, /* which is in another file */
	LIVE,
	SCRIPT_EXITS_0,
	PYTHON_EXITS_0,
};

/* `fates` has a letter for each error: Fatal, Unsettled or Survived. The row is the first's. */
static const struct fate_example {
	const char *row, *fates, *log;
	enum job job;
	int more_steps;
} fate_examples[] = {
	{ "handled", "S", "Exception ignored in: <function close at 0x1>\n" CRASH, ENDED, 0 },
	{ "own-status", "S", CRASH "Done\n", PYTHON_EXITS_0, 0 },
	{ "good-status", "S", CAUGHT, SCRIPT_EXITS_0, 0 },
	{ "passed-over", "SF", MISHAP STOPPED, ENDED, 0 },
	{ "passed-over", "S", MISHAP "0: " STEP "0: " FINISHED, ENDED, 0 },
	{ "nothing-ran", "F", MISHAP FINISHED, ENDED, 0 },
	{ "minor-and-output", "S", MINOR_MISHAP LINE, ENDED, 0 },
	{ "clearing-up", "S", LINE MINOR_MISHAP, ENDED, 0 },
	{ "fallout", "FF", CRASH X3(LOGGED_STEP) LAUNCHER, ENDED, 0 },
	{ "stopped-and-finished", "S", STOPPED LOGGED_STEP FINISHED, ENDED, 0 },
	{ "fresh-steps", "S", CRASH LOGGED_STEP LOGGED_STEP, ENDED, 0 },
	{ "handler-and-fresh-step", "S", CAUGHT LOGGED_STEP, ENDED, 0 },
	{ "caught-and-exit-0", "S", CAUGHT "Process finished with exit code 0\n", ENDED, 0 },
	{ "retried-and-finished", "S", CAUGHT RETRYING FINISHED, ENDED, 0 },
	{ "caught-and-steps", "S", CAUGHT X3(STEP), ENDED, 0 },
	{ "caught-and-its-like", "SF", CAUGHT_AS("OSError: a") LINE CAUGHT_AS("KeyError: b"), ENDED,
	  0 },
	{ "printed-and-output", "S", "OddError: no such split\n" X3(LINE), ENDED, 0 },
	{ "logged-and-output", "S", "ERROR:root:it broke\n" CAUGHT X10(LINE), ENDED, 0 },
	{ "said-to-be-skipped", "U", "ERROR:root:skipping shard 4\n" CRASH LINE, ENDED, 0 },
	{ "thread-and-output", "U", IN_THREAD LINE, ENDED, 0 },
	{ "thread-after-success", "U", FINISHED IN_THREAD, ENDED, 0 },
	{ "library-thread", "U", LINE IN_LIBRARY_THREAD, ENDED, 0 },
	{ "retrying", "U", CAUGHT RETRYING, ENDED, 0 },
	{ "caught-again", "U", CAUGHT LINE CAUGHT LINE, ENDED, 0 },
	{ "caught-live", "U", CAUGHT, LIVE, 0 },
	{ "printed-and-step", "U", "OddError: no such split\n" STEP, ENDED, 0 },
	{ "housekeeping-and-output", "U", MISHAP X3(X10(LINE)), ENDED, 0 },
	{ "unplaced-import", "U", NO_MODULE, BESIDE_TRAINING, 0 },
	{ "unplaced-import", "UF", NO_MODULE_IN_LIBRARY CRASH, BESIDE_TRAINING, 0 },
	{ "unplaced-import", "U", INSTALLED_CRASH(FRAME(LIBRARY "y.py", "<module>")),
	  BESIDE_TRAINING, 0 },
	{ "crash", "F", INSTALLED_CRASH(""), BESIDE_TRAINING, 0 },
	{ "crash", "F", LATE_IMPORT, BESIDE_TRAINING, 0 },
	{ "crash", "F", CRASH, BESIDE_TRAINING, 0 },
	{ "crash", "F", X3(STEP) NO_MODULE, BESIDE_TRAINING, 0 },
	{ "crash", "F", "03:04:30 exporting\n" NO_MODULE, BESIDE_TRAINING, 0 },
	{ "crash", "FF", NO_MODULE LAUNCHER, BESIDE_TRAINING, 0 },
	{ "then-finished", "U", CRASH X3(STEP) FINISHED, ENDED, 0 },
	{ "then-whole-training", "U", CRASH X10(STEP) "Epoch 9/9 loss=0.1\n", ENDED, 0 },
	{ "then-training", "U", CRASH, ENDED, 50 },
	{ "then-flood", "U", STEP CRASH, ENDED, 9000 },
	{ "stopped", "F", STEP "Terminated\n", ENDED, 0 },
	{ "stopped", "F", TRACEBACK "  File \"a.py\", line 3, in <module>\nKeyboardInterrupt\n",
	  ENDED, 0 },
	{ "reported", "F", STEP LAUNCHER, ENDED, 0 },
	{ "nothing-ran", "F", MISHAP LINE, SCRIPT_EXITS_0, 0 },
	{ "nothing-ran", "F", MINOR_MISHAP, ENDED, 0 },
	{ "caught-last", "F", CAUGHT LINE, ENDED, 0 },
	{ "last-words-and-failure", "FF", "ERROR:root:no shards\n" LAUNCHER, ENDED, 0 },
	{ "crash", "F", STEP CRASH, SCRIPT_EXITS_0, 0 },
	{ "crash-and-buffer", "F", STEP CRASH, ENDED, 900 },
	{ "fatal-message", "F", STEP "Killed\nfinished\n", SCRIPT_EXITS_0, 0 },
	{ "last-words", "U", STEP "ERROR:root:no shards\n", ENDED, 0 },
};

static struct sample *sample_for(const struct fate_example *example)
{
	struct sample *sample = sample_new(NULL, NULL);

	if (example->job == BESIDE_TRAINING) {
		sample_append(sample, sample_add_source(sample, "job.out"),
		              span_of(X3("03:04:05 loss=0.5\n") FINISHED));
		sample_append(sample, sample_add_source(sample, "job.err"), span_of(example->log));
	} else {
		sample_write(sample, example->log);
	}
	for (int i = 0; i < example->more_steps; i++)
		sample_append(sample, 0, span_of(STEP));
	analysis_finish(sample->analysis);
	analysis_set_live(sample->analysis, example->job == LIVE, 0);
	analysis_set_command(sample->analysis,
	                     example->job == PYTHON_EXITS_0 ? "python3 train.py" : "bash run.sh");
	if (example->job >= SCRIPT_EXITS_0)
		analysis_set_ending(sample->analysis, &(struct ending){ 0, -1, NULL }, 0);
	return sample;
}

TEST(each_error_has_the_fate_and_the_reason_that_its_example_says)
{
	for (size_t i = 0; i < COUNT_OF(fate_examples); i++) {
		const struct fate_example *example = &fate_examples[i];
		struct sample *sample = sample_for(example);
		const struct verdict *verdict = analysis_verdict(sample->analysis);
		char fates[8] = "";

		for (size_t n = 0; n < LESSER(verdict->error_count, sizeof(fates) - 1); n++)
			fates[n] = "FUS"[verdict->errors[n].fate->fate];
		if (strcmp(fates, example->fates) != 0)
			fail_msg("%s: the fates are %s, not %s", example->row, fates,
			         example->fates);
		assert_string_equal(verdict->errors[0].fate->name, example->row);
		sample_free(sample);
	}
}

/* The caller frees it. */
static void *without_row(const void *rows, size_t count, size_t size, size_t row)
{
	char *copy = xcalloc(count, size);

	memcpy(copy, rows, row * size);
	memcpy(copy + row * size, (const char *)rows + (row + 1) * size, (count - row - 1) * size);
	return copy;
}

TEST(no_row_of_the_fates_can_be_removed)
{
	for (size_t row = 0; row < fate_row_count; row++) {
		struct fate_row *others =
			without_row(fate_rows, fate_row_count, sizeof(*others), row);
		bool missed = false;

		for (size_t i = 0; i < COUNT_OF(fate_examples); i++) {
			if (strcmp(fate_examples[i].row, fate_rows[row].name) != 0)
				continue;

			struct sample *sample = sample_for(&fate_examples[i]);
			const struct fate_row *instead =
				fate_find(others, fate_row_count - 1,
			                  analysis_verdict(sample->analysis)->errors[0].evidence);

			missed |= !instead || instead->fate != fate_rows[row].fate;
			sample_free(sample);
		}
		free(others);
		if (!missed)
			fail_msg("no example's fate changes without the row %s",
			         fate_rows[row].name);
	}
}

/* ---- Cuts ---- */

#define OPENING "Loading the corpus\n"
#define START_UP "Using TensorFlow backend.\n"
#define LAUNCH "nohup: ignoring input\n"
#define BANNER "Setting OMP_NUM_THREADS environment variable for each process to be 1 in default\n"
#define LAUNCHER_DIES                                                                              \
	TRACEBACK "  File \"/env/bin/torchrun\", line 8, in <module>\n"                            \
		  "torch.distributed.elastic.multiprocessing.errors.ChildFailedError: \n"
#define COUNTED "step 1 loss=0.9\nstep 2 loss=0.8\nstep 3 loss=0.5\nstep 4 loss=0.1\n"
#define CRASH_IN(script, text) TRACEBACK "  File \"" script "\", line 2, in <module>\n" text "\n"
#define OF_RANK(rank, text)                                                                        \
	rank TRACEBACK rank "  File \"train.py\", line 2, in <module>\n" rank text "\n"
#define UNSTARTED_LINE "python3: can't open file 'tarin.py': [Errno 2] No such file or directory\n"

/* `runs` gives each one's first line and outcome. The examples of a row that forbids a cut have
 * one. */
static const struct {
	const char *row, *runs, *log;
} cut_examples[] = {
	{ "command", "1 unknown, 3 unknown", "+ python prepare.py\n" LINE "+ python train.py\n" },
	{ "fallout", "1 failed", OPENING CRASH OPENING COUNTED LAUNCHER },
	{ "ranks-dying", "1 failed",
	  OF_RANK("0: ", "KeyError: 'a'") START_UP OF_RANK("1: ", "OSError: b") LAUNCHER },
	{ "buffered-banner", "1 failed", COUNTED CRASH LAUNCHER_DIES BANNER },
	{ "unstarted", "1 unknown, 5 failed", COUNTED UNSTARTED_LINE },
	{ "after-unstarted", "1 failed, 2 unknown", UNSTARTED_LINE COUNTED },
	{ "launcher", "1 unknown, 5 unknown", COUNTED LAUNCH },
	{ "cell", "1 failed, 7 unknown", "--- cell 1: a\n--- cell 2: b\n" CRASH "--- cell 3: c\n" },
	{ "start-up", "1 failed, 5 unknown", CRASH START_UP },
	{ "start-up-and-life", "1 failed, 4 unknown",
	  OF_RANK("0: ", "KeyError: 'a'") START_UP COUNTED },
	{ "opening", "1 failed, 6 ok", OPENING CRASH OPENING FINISHED },
	{ "opening", "1 ok, 6 unknown", COUNTED FINISHED COUNTED },
	{ "reopened", "1 unknown, 6 unknown", OPENING COUNTED OPENING COUNTED },
	{ "other-program", "1 failed, 4 failed",
	  OF_RANK("0: ", "KeyError: 'a'") CRASH_IN("test.py", "OSError: b") },
	{ "second-crash", "1 failed, 5 failed", CRASH CRASH_IN("train.py", "OSError: b") },
	{ "outlived", "1 failed, 2 unknown", STOPPED X10(LOGGED_STEP) },
};

TEST(each_log_has_the_runs_that_its_example_says)
{
	for (size_t i = 0; i < COUNT_OF(cut_examples); i++) {
		struct sample *sample = sample_of(cut_examples[i].log);
		const struct verdict *verdict = analysis_verdict(sample->analysis);
		const struct cut_row *cut = verdict_last_run(verdict)->cut;

		if (strcmp(sample_runs(sample), cut_examples[i].runs) != 0)
			fail_msg("%s: the runs are %s", cut_examples[i].row, sample_runs(sample));
		if (cut)
			assert_string_equal(cut->name, cut_examples[i].row);
		sample_free(sample);
	}
}

TEST(every_row_of_the_cuts_has_an_example)
{
	for (size_t row = 0; row < cut_row_count; row++) {
		size_t i = 0;

		while (i < COUNT_OF(cut_examples) &&
		       strcmp(cut_examples[i].row, cut_rows[row].name) != 0)
			i++;
		if (i == COUNT_OF(cut_examples))
			fail_msg("the row %s has no example", cut_rows[row].name);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_error_has_the_fate_and_the_reason_that_its_example_says),
		cmocka_unit_test(no_row_of_the_fates_can_be_removed),
		cmocka_unit_test(each_log_has_the_runs_that_its_example_says),
		cmocka_unit_test(every_row_of_the_cuts_has_an_example),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
