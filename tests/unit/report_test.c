/* The summary, JSON, bug report, --explain and live printing. */
#include "report/print.h"
#include "support/expect.h"

static const struct report_options plain = { .ascii = true, .home = "/data/me" };

static const char *summary(struct sample *sample)
{
	sample->text.len = 0;
	report_summary(sample->analysis, &plain, &sample->text);
	return buffer_string(&sample->text);
}

static const char *markdown(struct sample *sample)
{
	sample->text.len = 0;
	report_markdown(sample->analysis, &plain, &sample->text);
	return buffer_string(&sample->text);
}

TEST(the_summary_names_the_cause_and_the_users_line)
{
	expect_from(summary, "loss=0.5 acc=0.25\n" CRASH,
	            "Outcome  failed (5 lines, 1 error)\nCause    OddError: it broke (line 2)\n"
	            "Where    train.py:9 in <module>\n           fit()\n"
	            "Why      The traceback reaches the program's entry point, and nothing ran "
	            "after line 5.\n"
	            "Metrics  loss 0.5, acc 0.25\n");
	expect_from(summary, "hello\n",
	            "Outcome  no errors (1 line)\nWhy      The log shows neither a failure nor a "
	            "sign of success.\n");
}

#define ERROR_JSON                                                                                 \
	"{\"headline\": \"OddError: it broke\", \"message\": \"OddError: it broke\", \"count\": "  \
	"1, "                                                                                      \
	"\"rank\": null, \"ranks\": null, \"advice\": null, \"frame\": {\"path\": \"train.py\", "  \
	"\"line\": 9, \"function\": \"<module>\", \"source\": \"fit()\"}, \"defined_at\": null, "  \
	"\"survived\": false, \"file\": \"run.log\", \"line\": 3}"

#define WHY_JSON                                                                                   \
	"[{\"text\": \"the traceback reaches the program's entry point, and nothing ran after "    \
	"line 6\", "                                                                               \
	"\"file\": \"run.log\", \"line\": 3}]"
#define ALERTS_JSON                                                                                \
	"[{\"kind\": \"nan\", \"text\": \"loss first became -inf\", \"file\": \"run.log\", "       \
	"\"line\": 2}]"
#define NUMBERS_JSON                                                                               \
	"\"metrics\": {\"loss\": {\"last\": \"-inf\", \"min\": 0.1, \"max\": 0.1, \"count\": "     \
	"2}}, "                                                                                    \
	"\"progress\": {\"epoch\": null, \"epochs\": null, \"step\": null, \"steps\": null, "      \
	"\"elapsed_seconds\": null}"

/* Scripts depend on these keys: add to this, and change nothing in it. */
TEST(json_keeps_its_keys)
{
	expect_from(sample_json, "loss=0.1\nloss=-inf\n" CRASH,
	            "{\"schema\": 1, \"files\": [\"run.log\"], \"log\": null, \"lines\": 6, "
	            "\"outcome\": \"failed\", \"exit\": null, \"scheduler_state\": null, "
	            "\"cause\": " ERROR_JSON ", \"why\": " WHY_JSON ", \"errors\": [" ERROR_JSON
	            "], "
	            "\"alerts\": " ALERTS_JSON ", \"gpus\": [], " NUMBERS_JSON
	            ", \"settings\": {}, \"ranks\": [], \"libraries\": {}, \"versions\": {}, "
	            "\"changes\": null, \"runs\": [{\"file\": \"run.log\", \"first_line\": 1, "
	            "\"last_line\": 6, \"title\": \"run.log\", \"outcome\": \"failed\", "
	            "\"cause\": " ERROR_JSON ", \"why\": " WHY_JSON ", \"alerts\": " ALERTS_JSON
	            ", " NUMBERS_JSON "}]}\n");
}

TEST(a_bug_report_masks_tokens_shortens_homes_and_keeps_text_fenced)
{
	struct sample *sample =
		sample_of("````\n# not a title\nread /data/me/x and /home/you/y, not /data/mesh\n"
	                  "using hf_abcdefghijklmnopqrstuvwx api_key=0123456789abcdef "
	                  "https://u:pw@host/\napi_key:\n  value: 0123456789abcdef01\n" CRASH);

	assert_contains(markdown(sample),
	                "`````text\n````\n# not a title\nread ~/x and ~/y, not /data/mesh\n"
	                "using [masked] api_key=[masked] https://u:[masked]@host/\n"
	                "api_key:\n  value: [masked]\n`````\n");
	assert_contains(markdown(sample), "```text\n" CRASH "```\n");
	assert_contains(markdown(sample), "best effort");
	sample_free(sample);
}

TEST(a_bug_report_has_the_traceback_that_a_clue_explains)
{
	struct sample *sample = sample_of(
		"a.cu:1: k: block: [0,0,0], thread: [1,0,0] Assertion `t >= 0 && t < n_classes` "
		"failed.\n" TRACEBACK "RuntimeError: CUDA error: device-side assert triggered\n");

	assert_contains(markdown(sample),
	                "text\nAssertion `t >= 0 && t < n_classes` failed.\nIn the log: line 1\n");
	assert_contains(markdown(sample), "text\n" TRACEBACK "RuntimeError: CUDA error");
	sample_free(sample);
}

static const char *explain(struct sample *sample, uint64_t line)
{
	sample->text.len = 0;
	return report_explain(sample->analysis, line, &sample->text) ? buffer_string(&sample->text)
	                                                             : NULL;
}

TEST(explain_names_the_rule_and_the_result)
{
	struct sample *sample = sample_of("[rank1]: loss=0.5" NUMA "\n" CRASH);

	assert_contains(explain(sample, 1),
	                "[rank1]: loss=0.5\n  Prefix   [rank1]:\n  Body     loss=0.5\n"
	                "  Rule     none matches\n  Metric   loss = 0.5\n  Result   shown\n");
	assert_contains(explain(sample, 1), "which means noise (rules/tensorflow.yaml:");
	assert_contains(explain(sample, 1), "Result   folded as \"NUMA\"\n");
	assert_contains(explain(sample, 3),
	                "Result   one of your frames, in the cause that starts at line 2\n");
	assert_null(explain(sample, 6));
	sample_free(sample);
}

TEST(colour_is_rebuilt_from_styles_and_nothing_else_passes)
{
	struct sample *sample = sample_of("\033]0;title\a\033[2Ja\033[1;31mb\033[0mc\n");
	struct printer *printer = printer_new(
		sample->analysis, &(struct report_options){ .color = true }, false, false);

	printer_print(printer, PRINT_ALL, &sample->text);
	assert_string_equal(buffer_string(&sample->text), "a\033[0;1;38;5;1mb\033[0mc\033[m\n");
	printer_free(printer);
	sample_free(sample);
}

static const char *print_after(struct sample *sample, struct printer *printer, const char *bytes,
                               enum print_reach reach)
{
	sample_write(sample, bytes);
	sample->text.len = 0;
	printer_print(printer, reach, &sample->text);
	return buffer_string(&sample->text);
}

TEST(live_printing_holds_what_may_grow_and_never_retracts)
{
	struct sample *sample = sample_new(NULL, NULL);
	struct printer *printer = printer_new(sample->analysis, &plain, false, true);
	const struct {
		const char *bytes;
		enum print_reach reach;
		const char *printed;
	} steps[] = {
		{ "one\n" NUMA "\n", PRINT_SETTLED, "one\n" },
		{ NUMA "\n", PRINT_WAITING, "> 2 lines   NUMA x2\n" },
		{ NUMA "\nName? ", PRINT_SETTLED, "> 1 line   NUMA\n" },
		{ "", PRINT_WAITING, "Name? " },
		{ "Ann\n\r 50%|# | 1/2 [00:01<00:01]\r", PRINT_WAITING, "Ann\n" },
		{ "100%|##| 2/2 [00:02<00:00]\n" CRASH, PRINT_WAITING,
		  "100%|##| 2/2 [00:02<00:00]\n" },
		{ "", PRINT_WAITING,
		  "v OddError: it broke\n    train.py:9 in <module>\n      fit()\n" },
		{ "  a late detail\nbye", PRINT_ALL, "  a late detail\nbye\n" },
	};

	for (size_t i = 0; i < COUNT_OF(steps); i++)
		assert_string_equal(print_after(sample, printer, steps[i].bytes, steps[i].reach),
		                    steps[i].printed);
	printer_free(printer);
	sample_free(sample);
}

TEST(a_summary_with_no_cause_names_the_last_error)
{
	expect_from(summary, "Exception ignored in: <function close at 0x1>\n" CRASH,
	            "Outcome  unknown (5 lines, 1 error survived)\nSurvived OddError: it broke "
	            "(line 2)\nWhy      The log shows neither a failure nor a sign of success. "
	            "The error is one that the program says it handled.\n");
}

TEST(a_bug_report_masks_secrets_that_are_given_as_options)
{
	struct sample *sample =
		sample_of("+ run --hf-token abcdefgh12345 --max-token --verbose_flag\n"
	                  "['run', '--api_key', 'abcdefgh12345']\n"
	                  "+ wandb login 0123456789abcdef0123456789abcdef01234567\n");

	assert_contains(markdown(sample),
	                "+ run --hf-token [masked] --max-token --verbose_flag\n"
	                "['run', '--api_key', '[masked]']\n+ wandb login [masked]\n");
	sample_free(sample);
}

TEST(a_bug_report_cuts_no_long_line_within_a_secret)
{
	char *log = xprintf("%01976d https://me:hunter2hunter2hunter2@host/ and more\n", 0);
	struct sample *sample = sample_of(log);

	assert_contains(markdown(sample), "...\n");
	assert_null(strstr(markdown(sample), "hunter"));
	sample_free(sample);
	free(log);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_summary_names_the_cause_and_the_users_line),
		cmocka_unit_test(json_keeps_its_keys),
		cmocka_unit_test(a_bug_report_masks_tokens_shortens_homes_and_keeps_text_fenced),
		cmocka_unit_test(a_bug_report_has_the_traceback_that_a_clue_explains),
		cmocka_unit_test(explain_names_the_rule_and_the_result),
		cmocka_unit_test(colour_is_rebuilt_from_styles_and_nothing_else_passes),
		cmocka_unit_test(live_printing_holds_what_may_grow_and_never_retracts),
		cmocka_unit_test(a_summary_with_no_cause_names_the_last_error),
		cmocka_unit_test(a_bug_report_masks_secrets_that_are_given_as_options),
		cmocka_unit_test(a_bug_report_cuts_no_long_line_within_a_secret),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
