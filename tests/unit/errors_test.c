/* Errors in every shape: their headline, and the user's frame. */
#include "support/expect.h"

#define HANDLING "\nDuring handling of the above exception, another exception occurred:\n\n"
#define CAUSING "\nThe above exception was the direct cause of the following exception:\n\n"
#define FRAME(path, line, function) "  File \"" path "\", line " #line ", in " function "\n"
#define CALL(path, line, function) FRAME(path, line, function) "    call()\n"

static const char with_definition[] = TRACEBACK CALL(
	LIBRARY "session.py", 1,
	"_do_call") "tf.errors.OddError: shapes differ\n" HANDLING TRACEBACK CALL("load.py", 20,
                                                                                  "<module>")
	CALL(LIBRARY "saver.py", 2,
             "restore") "tf.errors.OddError: shapes differ\n\n"
			"Caused by op 'save/Assign', defined at:\n" CALL("load.py", 15, "<module>")
				CALL(LIBRARY "ops.py", 3, "__init__") "\nOddError (see above for "
								      "traceback): shapes differ\n";

TEST(a_chain_is_one_error_and_the_call_is_told_from_the_definition)
{
	expect_rows(with_definition, "v OddError: shapes differ   2 chained\n"
	                             "    > 1 library frame\n"
	                             "    load.py:20 in <module>\n"
	                             "      call()\n"
	                             "    > 1 library frame   op defined at load.py:15\n");
	expect_verdict(with_definition, "failed | OddError: shapes differ | load.py:20");
}

/* Rewrites each line's start and end, as pasting and saving do. */
static void expect_same_when(const char *log, bool unindent, const char *before, const char *end)
{
	struct sample *clean = sample_of(log);
	struct buffer changed = { 0 };

	for (const char *line = log; *line; line += strcspn(line, "\n") + 1) {
		line += unindent ? strspn(line, " ") : 0;
		if (*line != '\n' || !unindent)
			buffer_printf(&changed, "%s%.*s%s", before, (int)strcspn(line, "\n"), line,
			              end);
	}
	expect_verdict(buffer_string(&changed), sample_verdict(clean));
	sample_free(clean);
	buffer_free(&changed);
}

TEST(a_paste_gives_the_verdict_of_the_clean_log)
{
	expect_same_when(with_definition, true, "", "\n");
	expect_same_when(with_definition, true, "\t", "\n");
	expect_same_when(with_definition, false, "    ", "  \r\n");
	expect_same_when(with_definition, false, "", "\n\n");
	expect_same_when(with_definition, false, "(Worker pid=7) ", "\n");
	expect_same_when(with_definition, false, "ERROR 03-19 06:27:09 [core.py:52] ", "\n");
	expect_same_when(with_definition, false, "2025-01-02T03:04:05.123456789Z ", "\n");
}

TEST(a_traceback_is_read_behind_a_margin_that_no_rule_knows)
{
	expect_same_when(with_definition, false, "box7.cluster 3: ", "\n");
	expect_same_when(with_definition, false, "[job] {runner} INFO - ", "\n");
	expect_same_when(with_definition, false, "app | ", "\n");
	expect_rows("     9\t" TRACEBACK
	            "    10\t" FRAME("a.py", 1, "<module>") "    11\t    call()\n"
	                                                    "    12\tOddError: it broke\n",
	            "     9\t\nv OddError: it broke\n    a.py:1 in <module>\n      call()\n");
}

TEST(text_before_only_the_first_line_of_a_traceback_is_no_margin)
{
	expect_verdict("OddError" CRASH, CRASH_VERDICT);
}

TEST(the_root_of_raise_from_leads_but_a_failing_handler_is_its_own_cause)
{
	expect_verdict(TRACEBACK CALL("a.py", 1, "load") "RootError: first\n" CAUSING CRASH,
	               "failed | RootError: first | a.py:1");
	expect_verdict(TRACEBACK CALL("a.py", 1, "load") "RootError: first\n" HANDLING CRASH,
	               CRASH_VERDICT);
}

TEST(the_headline_is_the_informative_line)
{
	expect_verdict(
		TRACEBACK CALL("a.py", 4,
	                       "<module>") "tf.OddError: Graph execution error:\n\n"
					   "Detected at node dense defined at (most recent call "
					   "last):\n" FRAME(
						   "a.py", 2,
						   "<module>") "\nlabel 9 is out of range\n\t "
							       "[[{{node dense}}]]\n",
		"failed | OddError: label 9 is out of range | a.py:4");
	expect_verdict(TRACEBACK CALL("a.py", 4, "<module>") "tf.OddError: 2 root error(s) found.\n"
	                                                     "  (0) Odd: no such image\n",
	               "failed | OddError: (0) Odd: no such image | a.py:4");
}

TEST(a_headline_leaves_out_where_native_code_was_built)
{
	expect_verdict(TRACEBACK "OddError: [/build/gloo/pair.cc:78] too slow\n",
	               "failed | OddError: too slow");
	expect_verdict(TRACEBACK "OddError: [Errno 2] no file\n",
	               "failed | OddError: [Errno 2] no file");
}

TEST(frames_quoted_in_a_message_count_as_the_call)
{
	expect_verdict(
		TRACEBACK CALL("a.py", 4,
	                       "<module>") "ValueError: in user code:\n\n"
					   "    model.py:31 call  *\n        return dense(x)\n"
					   "    " LIBRARY
					   "spec.py:9 check\n        raise ValueError(\n\n    "
					   "ValueError: odd shape\n",
		"failed | ValueError: odd shape | model.py:31");
}

TEST(a_workers_nested_traceback_supplies_the_frame)
{
	expect_verdict(
		TRACEBACK CALL("a.py", 4,
	                       "<module>") "OddError: Caught OddError in DataLoader worker process "
					   "2.\nOriginal " TRACEBACK CALL(LIBRARY "worker.py", 1,
	                                                                  "_worker_loop")
						   CALL("data.py", 7,
	                                                "load") "OddError: no such image\n",
		"failed | OddError: no such image | data.py:7");
}

TEST(an_exception_group_leads_with_its_first_member)
{
	expect_verdict(
		"  + Exception Group " TRACEBACK "  | " FRAME(
			"a.py", 3,
			"<module>") "  |     run()\n"
				    "  | ExceptionGroup: both (2 sub-exceptions)\n"
				    "  +-+---------------- 1 ----------------\n    | " TRACEBACK
				    "    | " FRAME(
					    "a.py", 8,
					    "one") "    |     go()\n    | OddError: first\n"
						   "    +---------------- 2 ----------------\n    "
						   "| OtherError: second\n"
						   "    +------------------------------------\n",
		"failed | OddError: first | a.py:8");
}

TEST(exceptions_need_no_header_message_or_usual_name)
{
	expect_verdict(
		"  File \"a.py\", line 4\n    x = = 1\n        ^\nSyntaxError: invalid syntax\n",
		"failed | SyntaxError: invalid syntax | a.py:4");
	expect_verdict(TRACEBACK CALL("a.py", 4, "<module>") "KeyboardInterrupt",
	               "failed | KeyboardInterrupt | a.py:4");
	expect_verdict(TRACEBACK CALL("a.py", 4, "<module>") "socket.timeout: too slow\n",
	               "failed | socket.timeout: too slow | a.py:4");
	expect_verdict(TRACEBACK CALL("a.py", 4, "<module>"),
	               "failed | Traceback cut short, with no exception | a.py:4");
}

TEST(coloured_boxed_and_notebook_tracebacks_are_read)
{
	expect_verdict(TRACEBACK
	               "  File \033[35m\"train.py\"\033[0m, line \033[35m9\033[0m, in <module>\n"
	               "    \033[31mfit\033[0m()\n    ~~~^^\n\033[1;35mOddError\033[0m: \033[35mit "
	               "broke\033[0m\n",
	               CRASH_VERDICT);
	expect_verdict("╭─── Traceback (most recent call last) ───╮\n│ train.py:9 in <module>   "
	               "│\n│    │\n"
	               "│ ❱  9 │ fit()   │\n"
	               "│ /env/with/a/long/name/lib/python3.12/site-packages/pkg/mod │\n│ ule.py:3 "
	               "in fit │\n"
	               "╰─────────╯\nOddError: it broke\n",
	               CRASH_VERDICT);
	expect_verdict("OddError          Traceback (most recent call last)\nCell In[3], line "
	               "1\n----> 1 go()\n\n"
	               "/work/train.py in go(x)\n      8 a = 1\n----> 9 fit()\n     10 b = 2\n\n"
	               "File " LIBRARY
	               "m.py:3, in fit()\n----> 3 raise OddError\n\nOddError: it broke\n",
	               "failed | OddError: it broke | /work/train.py:9");
}

TEST(faulthandler_blames_the_current_thread)
{
	expect_verdict(
		"Fatal Python error: Segmentation fault\n\nThread 0x01 (most recent call first):\n"
		"  File \"a.py\", line 1 in beat\n\nCurrent thread 0x02 (most recent call first):\n"
		"  File \"" LIBRARY "c.py\", line 5 in call\n  File \"a.py\", line 14 in decode\n"
		"  File \"a.py\", line 26 in <module>\n",
		"failed | Fatal Python error: Segmentation fault | a.py:14");
}

TEST(output_between_and_after_an_errors_lines_stays_visible)
{
	expect_rows(
		TRACEBACK CALL("a.py", 4, "<module>") "saved a copy\nOddError: it broke\nsee you\n",
		"v OddError: it broke\n    a.py:4 in <module>\n      call()\nsaved a copy\nsee "
		"you\n");
}

TEST(a_printed_stack_is_no_error)
{
	expect_rows(CALL("a.py", 4, "<module>") "carrying on\n",
	            CALL("a.py", 4, "<module>") "carrying on\n");
}

TEST(a_definition_stack_outside_any_error_folds)
{
	expect_rows("Original stack trace for 'dense':\n" CALL("a.py", 4,
	                                                       "<module>") "carrying on\n" CRASH,
	            "> 3 lines   stack\ncarrying on\nv OddError: it broke\n    train.py:9 in "
	            "<module>\n      fit()\n");
}

TEST(interleaved_ranks_are_put_together_and_merged)
{
	static const char *const lines[] = { TRACEBACK, FRAME("train.py", 9, "<module>"),
		                             "    fit()\n", "OddError: it broke\n" };
	struct buffer log = { 0 };

	for (size_t line = 0; line < COUNT_OF(lines); line++)
		for (int rank = 0; rank < 6; rank += 1 + (rank == 3))
			buffer_printf(&log, "%d: [rank%d]: %s", rank, rank, lines[line]);
	expect_rows(buffer_string(&log),
	            "v OddError: it broke   ranks 0-3, 5\n    train.py:9 in <module>\n"
	            "      fit()\n> 16 lines   repeated error x4\n");
	buffer_free(&log);
}

TEST(a_whole_traceback_is_preferred_to_two_torn_ones)
{
	expect_verdict(TRACEBACK TRACEBACK FRAME("train.py", 9, "<module>") FRAME(
			       "train.py", 9, "<module>") "        fit()fit()\n\nOddError: "
	                                                  "OddErrorit broke: \nit broke\n" CRASH,
	               CRASH_VERDICT);
}

TEST(a_traceback_with_no_exception_yields_to_an_error_that_says_something)
{
	expect_verdict(TRACEBACK "  File \"a.py\", line 4, in <module>\n    fit()\nSegmentation "
	                         "fault (core dumped)\n",
	               "failed | Segmentation fault (core dumped)");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_chain_is_one_error_and_the_call_is_told_from_the_definition),
		cmocka_unit_test(a_paste_gives_the_verdict_of_the_clean_log),
		cmocka_unit_test(a_traceback_is_read_behind_a_margin_that_no_rule_knows),
		cmocka_unit_test(text_before_only_the_first_line_of_a_traceback_is_no_margin),
		cmocka_unit_test(
			the_root_of_raise_from_leads_but_a_failing_handler_is_its_own_cause),
		cmocka_unit_test(the_headline_is_the_informative_line),
		cmocka_unit_test(a_headline_leaves_out_where_native_code_was_built),
		cmocka_unit_test(frames_quoted_in_a_message_count_as_the_call),
		cmocka_unit_test(a_workers_nested_traceback_supplies_the_frame),
		cmocka_unit_test(an_exception_group_leads_with_its_first_member),
		cmocka_unit_test(exceptions_need_no_header_message_or_usual_name),
		cmocka_unit_test(coloured_boxed_and_notebook_tracebacks_are_read),
		cmocka_unit_test(faulthandler_blames_the_current_thread),
		cmocka_unit_test(output_between_and_after_an_errors_lines_stays_visible),
		cmocka_unit_test(a_printed_stack_is_no_error),
		cmocka_unit_test(a_definition_stack_outside_any_error_folds),
		cmocka_unit_test(interleaved_ranks_are_put_together_and_merged),
		cmocka_unit_test(a_whole_traceback_is_preferred_to_two_torn_ones),
		cmocka_unit_test(
			a_traceback_with_no_exception_yields_to_an_error_that_says_something),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
