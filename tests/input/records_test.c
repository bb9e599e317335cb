/* Records become the text that they carry, however they lie in a file and wherever reads are cut.
 */
#include <time.h>

#include "base/memory.h"
#include "input/stored.h"
#include "support/check.h"

#define AT "2025-01-02 03:04:05"
#define DOCKER(text, stream)                                                                       \
	"{\"log\":\"" text "\",\"stream\":\"" stream "\",\"time\":\"" AT "\"}\n"
#define GCLOUD(text, second)                                                                       \
	"{\n  \"textPayload\": \"" text "\",\n  \"timestamp\": \"2025-01-02T03:04:0" second "Z\""  \
	"\n}"
#define SHOWN(second) "2025-01-02 03:04:0" second ".000> "
#define INFO(fields) "{\"level\":\"info\"," fields "}"

static void check(const char *stored, const char *expected)
{
	size_t size = strlen(stored);

	for (size_t cut = 0; cut <= size; cut++) {
		struct buffer text = stored_text(span_of(stored), cut, false);

		assert_string_equal(buffer_string(&text), expected);
		buffer_free(&text);
	}
}

static void check_unchanged(const char *stored)
{
	check(stored, stored);
}

/* The writer stops for a while at the ^, which is no part of the text. */
static void check_with_pause(const char *marked, const char *expected)
{
	int cut = (int)strcspn(marked, "^");
	char *stored = xprintf("%.*s%s", cut, marked, marked + cut + 1);
	struct buffer text = stored_text(span_of(stored), cut, true);

	assert_string_equal(buffer_string(&text), expected);
	buffer_free(&text);
	free(stored);
}

TEST(every_format_shows_its_example)
{
	const struct record_formats *formats = stored_formats();

	assert_true(formats->count > 10);
	for (size_t i = 0; i < formats->count; i++) {
		char *expected = xprintf("%s\n", formats->items[i].shows);

		check(formats->items[i].example, expected);
		free(expected);
	}
}

TEST(other_text_and_other_json_pass_through)
{
	check_unchanged("");
	check_unchanged("one\r\ntwo\rthree");
	check_unchanged(
		"{\"loss\": 0.5, \"time\": 1735787045}\n{'message': 'a', 'level': 'info'}\n");
	check_unchanged("{\"message\": \"a lone one\"}\n{\"event\": \"a\", \"time\": 0.25}\n");
	check_unchanged("Error code: 400 - " INFO("\"message\":\"quoted\"") "\n");
	check_unchanged("{\n  \"message\": \"a setting\",\n  \"level\": \"info\"\n}\nloading\n");
	check_unchanged("[{\"loss\": 1}, {\"loss\": 2}]\n[rank0]: loading\n");
	check_unchanged("{\"metadata\": {}, \"rows\": [" INFO("\"message\":\"data\"") "]}\n");
	check_unchanged("[" INFO("\"message\":\"data\"") "]\n");
	check_unchanged("event,time\nstart,0.5\n");
	check_unchanged("timestamp,loss\n1735787045,0.5\n");
}

TEST(a_broken_record_is_shown_as_it_is)
{
	check(DOCKER("one\\n", "stdout") "{\"log\":\"tw\n" DOCKER("three\\n",
	                                                          "stdout") "{\"log\":\"fo",
	      SHOWN("5") "one\n{\"log\":\"tw\n" SHOWN("5") "three\n{\"log\":\"fo");
	check_unchanged(INFO("\"message\":\"a\",\"message\":\"b\"") "\n");
	check_unchanged(INFO("\"message\":\"a\"") " and more\n");
	check("timestamp,message\n" AT ",one\n" AT ",t,wo\n" AT ",\"thr",
	      SHOWN("5") "one\n" AT ",t,wo\n" AT ",\"thr");
	check("[" GCLOUD("c", "3") ",\n{\"textPayload\": \"b\n},\n" GCLOUD("a",
	                                                                   "1") ",\n{\"textPay",
	      "{\"textPay\n" SHOWN("1") "a\n{\"textPayload\": \"b\n}\n" SHOWN("3") "c\n");
}

TEST(pieces_are_joined_within_their_channel)
{
	check(DOCKER("open", "stderr") "plain", "plain\n" SHOWN("5") "open\n");
	check("2025-01-02T03:04:01Z stderr P a\n2025-01-02T03:04:02Z stderr F b",
	      SHOWN("1") "ab\n");
	check(DOCKER("Value", "stderr") DOCKER("step 1\\n", "stdout") DOCKER("Error\\n", "stderr")
	              DOCKER("last", "stdout"),
	      SHOWN("5") "step 1\n" SHOWN("5") "ValueError\n" SHOWN("5") "last\n");
	check("2025-01-02T03:04:01Z stderr P a \n2025-01-02T03:04:02Z stdout F \nplain\n"
	      "2025-01-02T03:04:03Z stderr F b\n",
	      SHOWN("2") "\nplain\n" SHOWN("1") "a b\n");
}

TEST(each_frame_of_a_bar_gets_the_prefix)
{
	check(DOCKER("\\r1%\\r2%\\r\\n", "stderr"), "\r" SHOWN("5") "1%\r" SHOWN("5") "2%\r\n");
}

TEST(a_logger_s_fields_are_kept_as_written)
{
	check(INFO("\"msg\":\"a\"") ",\n", "INFO: a\n");
	check("loading\n" INFO("\"event\":\"step\",\"lr\":1e-05,\"loss\":-Infinity,\"seed\":"
	                       "123456789012345678901,"
	                       "\"val\":{\"acc\":0.90},\"shape\":[8,true],\"note\":\"a "
	                       "b\",\"task\":null") "\nend\n",
	      "loading\nINFO: step lr=1e-05 loss=-Infinity seed=123456789012345678901 val.acc=0.90 "
	      "shape=[8, true] note=\"a b\"\nend\n");
	check("{\"message\":\"a\",\"level\":\"metric\",\"asctime\":\"" AT
	      ",250\",\"name\":\"Main Loop\"}",
	      AT ".250 | a level=metric name=\"Main Loop\"\n");
	check(INFO("\"msg\":\"\\udc80 \\ud83d\\ude00 \xff \\\\udc80\""),
	      "INFO: \xef\xbf\xbd \xf0\x9f\x98\x80 \xef\xbf\xbd \\udc80\n");
}

TEST(text_of_several_lines_goes_below)
{
	check(INFO("\"msg\":\"a\\nb\",\"step\":1,\"why\":\"c\\nd\",\"exc_info\":\"e\\nf\""),
	      "INFO: step=1\na\nb\nwhy:\nc\nd\ne\nf\n");
}

TEST(frames_become_a_traceback)
{
	check("{\"event\":\"a\",\"exception\":[{\"exc_type\":\"E\",\"frames\":[{\"filename\":\"b."
	      "py\","
	      "\"lineno\":7,\"name\":\"c\",\"locals\":{\"k\":1}}]}]}",
	      "a\nTraceback (most recent call last):\n  File \"b.py\", line 7, in c\n"
	      "    # the code was not stored\n    │ k = 1\nE\n");
	check("{\"event\":\"failed\",\"exception\":[{\"exc_type\":\"OSError\",\"exc_value\":\"b\","
	      "\"frames\":[]},"
	      "{\"exc_type\":\"KeyError\",\"exc_value\":\"\",\"is_cause\":true,\"frames\":[{"
	      "\"filename\":\"fit.py\","
	      "\"lineno\":7,\"name\":\"load\",\"line\":\"x[k]\",\"locals\":{\"k\":\"1\"}}]}]}",
	      "failed\nTraceback (most recent call last):\n  File \"fit.py\", line 7, in load\n    "
	      "x[k]\n"
	      "    │ k = 1\nKeyError\n\nThe above exception was the direct cause of the following "
	      "exception:\n\n"
	      "Traceback (most recent call last):\nOSError: b\n");
}

TEST(records_are_read_behind_a_prefix_and_inside_others)
{
	check("[rank1]: " INFO("\"msg\":\"a\\nb\"") "\n 2: " INFO("\"msg\":\"c\"") "\n",
	      "[rank1]: INFO: a\n[rank1]: b\n 2: INFO: c\n");
	check(DOCKER("{\\\"level\\\":\\\"error\\\",", "stdout")
	              DOCKER("\\\"msg\\\":\\\"a\\\\nb\\\"}\\n", "stdout"),
	      SHOWN("5") "ERROR: a\n" SHOWN("5") "b\n");
}

TEST(a_few_lines_may_come_before_a_container)
{
	check("$ gcloud logging read\nWARNING: old\n[\n" GCLOUD("b", "2") ",\n" GCLOUD("a",
	                                                                               "1") "\n]\n",
	      "$ gcloud logging read\nWARNING: old\n" SHOWN("1") "a\n" SHOWN("2") "b\n");
	check("sep=;\nTimestamp;Message\n" AT ";\"a;\nb\"\n",
	      "sep=;\n" SHOWN("5") "a;\n" SHOWN("5") "b\n");
}

TEST(the_oldest_comes_first)
{
	const char *in_order = SHOWN("1") "a\n" SHOWN("2") "b\n";

	check("[\n" GCLOUD("b", "2") ",\n" GCLOUD("a", "1") "\n]\n", in_order);
	check("[" GCLOUD("a", "1") "," GCLOUD("b", "2") "]", in_order);
	check("[" GCLOUD("b", "1") "," GCLOUD("a", "1") "]", SHOWN("1") "a\n" SHOWN("1") "b\n");
	check("\xef\xbb\xbf@timestamp,@message\r\n2025-01-02 03:04:02,b\r\n2025-01-02 "
	      "03:04:01,\"a\"",
	      in_order);
	check("{\"events\": [{\"timestamp\":1735787041000,\"message\":\"a\",\"ingestionTime\":1},\n"
	      "{\"timestamp\":1735787042000,\"message\":\"b\",\"ingestionTime\":1}], \"next\": "
	      "\"f/{\"}\n",
	      in_order);
}

TEST(a_table_s_fields_may_hold_anything)
{
	check("textPayload,jsonPayload.message,timestamp\n,b,2025-01-02 03:04:02\n,,2025-01-02 "
	      "03:04:01\n",
	      SHOWN("1") "\n" SHOWN("2") "b\n");
	check("timestamp,message,logStreamName,gpu\n" AT ",\"a, \"\"b\"\"\nc\",job 1,0\n" AT
	      ",5\" disk,,1\n",
	      AT ".000 job-1> gpu=0\n" AT ".000 job-1> a, \"b\"\n" AT
	         ".000 job-1> c\n" SHOWN("5") "5\" disk gpu=1\n");
}

#define CELL(outputs)                                                                              \
	"{\"cell_type\":\"code\",\"execution_count\":7,\"source\":[\"\\n\",\"fit()\\n\",\"x\"],"   \
	"\"outputs\":[" outputs "]}"
#define PRINTED(stream, text)                                                                      \
	"{\"output_type\":\"stream\",\"name\":\"" stream "\",\"text\":[\"" text "\"]}"

TEST(a_notebook_is_its_outputs)
{
	check("{\"metadata\":{\"kernelspec\":{\"a\":[{}]}},\"cells\":[{\"cell_type\":\"markdown\"}"
	      "," CELL("") "," CELL(PRINTED("stdout", "a") "," PRINTED("stdout", "b") "," PRINTED(
		      "stderr",
		      "c\\n") ","
	                      "{\"data\":{\"image/png\":\"AAAA\",\"text/plain\":[\"<Figure>\"]}},"
	                      "{\"data\":{\"text/"
	                      "plain\":\"0.5\"}},{\"ename\":\"E\",\"traceback\":[\"d\",\"E: e\"]},"
	                      "{\"ename\":\"F\",\"evalue\":\"f\",\"traceback\":[]}") "],"
	                                                                             "\"nbformat\":"
	                                                                             "4}\n",
	      "--- cell 3, In [7]: fit()\nab\nc\n0.5\nd\nE: e\nF: f\n");
	check("{\"cells\":[" CELL(
		      PRINTED("stdout", "a")) ",\n{\"cell_type\":\"code\",\"outputs\":[\"b",
	      "--- cell 1, In [7]: fit()\na\n{\"cell_type\":\"code\",\"outputs\":[\"b");
	check("{\"cells\":[{\"cell_type\" 1}],\n\"outputs\":[\"a\"]}\n",
	      "{\"cell_type\" 1}\n\"outputs\":[\"a\"]}\n");
}

TEST(a_pause_loses_nothing)
{
	check_with_pause(INFO("\"msg\":\"a\"") "^\r\nb\n", "INFO: a\nb\n");
	check_with_pause("{\"level\":^\"info\",\"msg\":\"a\"}\n", "{\"level\":\nINFO: a\n");
	check_with_pause("{\"loss\":^1}\n", "{\"loss\":1}\n");
	check_with_pause("[" GCLOUD("b", "2") ",^" GCLOUD("a", "1") "]",
	                 SHOWN("1") "a\n" SHOWN("2") "b\n");
}

static void check_refused(const char *yaml, const char *why)
{
	struct record_formats formats = { 0 };
	struct problem problem;

	assert_int_equal(record_formats_add_text(&formats, "my.yaml", span_of(yaml), &problem), -1);
	assert_contains(problem.text, why);
	record_formats_free(&formats);
}

TEST(mistakes_in_formats_are_named)
{
	check_refused("formats:\n- name: a\n  txet: b", "my.yaml:3: a format has no key \"txet\"");
	check_refused("formats: [{name: a}]", "needs \"text\"");
	check_refused("formats: [{text: a}]", "needs a name");
	check_refused("formats: [{name: a, text: b, levels: {1: LOUD}}]", "\"LOUD\" is not one of");
	check_refused("rules: []", "expected \"formats:\"");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_format_shows_its_example),
		cmocka_unit_test(other_text_and_other_json_pass_through),
		cmocka_unit_test(a_broken_record_is_shown_as_it_is),
		cmocka_unit_test(pieces_are_joined_within_their_channel),
		cmocka_unit_test(each_frame_of_a_bar_gets_the_prefix),
		cmocka_unit_test(a_logger_s_fields_are_kept_as_written),
		cmocka_unit_test(text_of_several_lines_goes_below),
		cmocka_unit_test(frames_become_a_traceback),
		cmocka_unit_test(records_are_read_behind_a_prefix_and_inside_others),
		cmocka_unit_test(a_few_lines_may_come_before_a_container),
		cmocka_unit_test(the_oldest_comes_first),
		cmocka_unit_test(a_table_s_fields_may_hold_anything),
		cmocka_unit_test(a_notebook_is_its_outputs),
		cmocka_unit_test(a_pause_loses_nothing),
		cmocka_unit_test(mistakes_in_formats_are_named),
	};

	setenv("TZ", "UTC", 1);
	tzset();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
