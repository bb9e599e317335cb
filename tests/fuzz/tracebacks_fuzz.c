/* Each byte picks a line of a traceback and a rank, so that any order of them is soon tried. */
#include "fuzz/fuzz.h"
#include "support/properties.h"

static const char *const prefixes[] = { "",          "",          "",   "",
	                                "[rank0]: ", "[rank1]: ", "\t", "ERROR:root:" };

static const char *const lines[] = {
	"Traceback (most recent call last):",
	"Original Traceback (most recent call last):",
	"  + Exception Group Traceback (most recent call last):",
	"  +-+---------------- 1 ----------------",
	"  |   File \"a.py\", line 1, in go",
	"  | OddError: inside",
	"  File \"a.py\", line 2, in <module>",
	"File \"/env/site-packages/b.py\", line 3, in go",
	"    call()",
	"    ^^^^^^",
	"OddError: it broke",
	"OddError:",
	"KeyboardInterrupt",
	"tf.OddError: Graph execution error:",
	"RuntimeError: CUDA error: device-side assert triggered",
	"a.cu:1: k: block: [0,0,0], thread: [1,0,0] Assertion `t >= 0 && t < n_classes` failed.",
	"During handling of the above exception, another exception occurred:",
	"The above exception was the direct cause of the following exception:",
	"Caused by op 'x', defined at:",
	"Fatal Python error: Aborted",
	"Current thread 0x1 (most recent call first):",
	"frame #0: c10::Error()",
	"│ a.py:9 in <module>   │",
	"│ /a/very/long/path/that/is/wrapped/by/the/box/it/is/in/mod │",
	"----> 9 fit()",
	"Exception ignored in: <function close>",
	"slurmstepd: error: Detected 1 oom_kill event in StepId=1.0.",
	"failed (exitcode: -9) local_rank: 1 (pid: 2) of binary: x",
	"[Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=7)",
	"2025-01-02 03:04:05,000 INFO step 1 loss=nan",
	"\r 50%|# | 1/2 [00:01<00:01]",
	"",
};

/* Every message can be reached, as a search or --explain would reach it. */
static void reveal_all(struct sample *sample)
{
	struct view *view = view_new(sample->analysis, false);
	struct place place;
	struct row row;

	for (uint64_t mark = 0; mark < analysis_extent(sample->analysis).marks; mark++) {
		require(view_reveal(view, mark, &place));
		view_row(view, place, &row);
		require(row.at.mark == mark || row.kind == ROW_ERROR);
		view_frame(view, place);
		free(view_copy(view, place, 1000));
	}
	view_free(view);
}

static void fuzz(struct span input)
{
	struct buffer log = { 0 };

	for (size_t i = 0; i < LESSER(input.len, 200); i++) {
		unsigned char choice = input.ptr[i];

		buffer_printf(&log, "%s%s\n", prefixes[choice / COUNT_OF(lines)],
		              lines[choice % COUNT_OF(lines)]);
	}

	struct sample *sample = sample_of_bytes(buffer_span(&log));

	require_no(property_nothing_is_lost(sample));
	reveal_all(sample);
	sample_free(sample);
	buffer_free(&log);
}
