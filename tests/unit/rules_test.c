/* Every shipped rule's examples, and what is said of a bad rule file. */
#include "base/memory.h"
#include "rules/rule_file.h"
#include "rules/survey.h"
#include "scan/scanner.h"
#include "support/expect.h"

static struct scanner scanner;
static struct batch batch;

static void scan(const char *text)
{
	batch_reserve(&batch, strlen(text));
	memcpy(batch.bytes, text, batch.len = strlen(text));
	scanner_scan(&scanner, &batch);
}

static const struct rule *rule_in(enum stage stage, struct span text, size_t from, enum level level)
{
	struct subject subject = { span_slice(text, 0, from), span_trim(span_from(text, from)),
		                   level };

	return finder_search(&scanner.finder, stage, &subject);
}

static bool is_glued_by(const struct rule *rule, const char *example)
{
	return batch.count > 1 && batch.messages[0].end == END_GLUE &&
	       matcher_run_from(&scanner.finder.matcher, rule->match, span_of(example), 1) &&
	       scanner.finder.matcher.start == batch.messages[0].form.len;
}

/* Whether the rule takes the example's first line, in the place where it is tried. */
static bool takes(const struct rule *rule, const char *example)
{
	const struct message *first = (scan(example), batch.messages);
	const struct form *form = &first->form;
	struct span text = message_text(first);

	switch (rule->means) {
	case MEANS_PREFIX:
		return rule_in(STAGE_PREFIX, text, 0, LEVEL_NONE) == rule && form->header_start;
	case MEANS_HEADER:
		return form->header == rule &&
		       !memchr(text.ptr + form->body, ':', form->body_end - form->body) &&
		       !memchr(text.ptr + form->body, '-', form->body_end - form->body);
	case MEANS_GLUE:
		return is_glued_by(rule, example);
	case MEANS_METRIC:
	case MEANS_LIBRARY:
	case MEANS_ENTRY_POINT:
	case MEANS_FILE_NAME:
	case MEANS_RECOVERY:
	case MEANS_MACHINE_FAULT:
	case MEANS_HOST:
		return finder_lookup(&scanner.finder, rule_stage(rule), span_of(example)) == rule;
	default:
		if (rule->in_ending)
			return finder_lookup(&scanner.finder, STAGE_ENDING, span_of(example)) ==
			       rule;
		if (rule_stage(rule) == STAGE_ERROR)
			return rule_in(STAGE_ERROR, text, form->header_end, form->level) == rule;
		return form->rule == rule;
	}
}

static bool continuations_hold(const struct rule *rule)
{
	const struct rule *header = batch.messages[0].form.header;

	for (size_t i = 1; i < batch.count && (rule->continue_count || header); i++) {
		const struct message *next = &batch.messages[i];
		struct span indented = span_from(message_text(next), next->form.header_end);

		if (next[-1].end == END_LINE && !message_is_blank(next) &&
		    !finder_continues(&scanner.finder, rule, message_body(next)) &&
		    !(header && finder_continues(&scanner.finder, header, indented)))
			return false;
	}
	return true;
}

static int complain(const struct rule *rule, const char *what, const char *text)
{
	print_error("%s:%zu: %s %s: %s\n", rule->file, rule->line, rule->name, what, text);
	return 1;
}

TEST(every_rule_takes_its_examples_and_not_its_counterexamples)
{
	const struct rules *rules = shipped_rules();
	int faults = 0;

	scanner_init(&scanner, rules, false);
	for (size_t i = 0; i < rules->count; i++) {
		const struct rule *rule = rules->items[i];

		if (!rule->examples.count)
			faults += complain(rule, "lacks", "examples");
		for (size_t n = 0; n < rule->examples.count; n++) {
			if (!takes(rule, rule->examples.items[n]))
				faults += complain(rule, "does not take", rule->examples.items[n]);
			else if (!continuations_hold(rule))
				faults += complain(rule, "does not continue through",
				                   rule->examples.items[n]);
		}
		for (size_t n = 0; n < rule->counterexamples.count; n++)
			if (takes(rule, rule->counterexamples.items[n]))
				faults += complain(rule, "takes", rule->counterexamples.items[n]);
	}
	scanner_free(&scanner);
	batch_free(&batch);
	assert_int_equal(faults, 0);
}

TEST(shipped_rules_have_distinct_names_and_source_their_advice)
{
	const struct rules *rules = shipped_rules();
	int faults = 0, advised = 0;

	for (size_t i = 0; i < rules->count; i++) {
		const struct rule *rule = rules->items[i];

		for (size_t other = 0; other < i; other++)
			if (!strcmp(rule->name, rules->items[other]->name))
				faults += complain(rule, "has the name of a rule in",
				                   rules->items[other]->file);
		if (rule->advice.count && !rule->reference)
			faults += complain(rule, "lacks", "a source for its advice");
		advised += rule->advice.count > 0;
	}
	assert_int_equal(faults, 0);
	assert_true(advised >= 40);
}

/* One that may match any line would be run on every line whose shape is new. */
TEST(shipped_rules_have_a_literal_or_a_telling_first_character)
{
	const struct rules *rules = shipped_rules();
	int faults = 0;

	for (size_t i = 0; i < rules->count; i++) {
		int letters = 0;

		for (int letter = 'a'; letter <= 'z'; letter++)
			letters += (int)(rules->by_start[letter][i / 64] >> i % 64 & 1);
		if (letters > 8 && rule_stage(rules->items[i]) <= STAGE_MESSAGE)
			faults +=
				complain(rules->items[i], "lacks", "a literal of five characters");
	}
	assert_int_equal(faults, 0);
}

/* Such a pattern is run again on every line that the memo knows. */
TEST(shipped_rules_that_most_lines_meet_do_not_tell_digits_apart)
{
	const struct rules *rules = shipped_rules();
	int faults = 0;

	for (size_t i = 0; i < rules->count; i++) {
		const struct rule *rule = rules->items[i];
		enum stage stage = rule_stage(rule);

		if (rule->match->reads_digits &&
		    (stage < STAGE_MESSAGE || stage == STAGE_METRIC || rule->means == MEANS_BAR ||
		     rule->means == MEANS_FRAME))
			faults += complain(rule, "has",
			                   "a digit, or syntax that survey.c does not know");
	}
	assert_int_equal(faults, 0);
}

static void expect_refusal(const char *yaml, const char *message)
{
	struct rules *rules = rules_new();
	struct problem problem;

	assert_int_equal(rules_add_text(rules, "mine.yaml", span_of(yaml), &problem), -1);
	assert_contains(problem.text, message);
	rules_free(rules);
}

TEST(a_bad_rule_is_refused_with_its_file_and_line)
{
	expect_refusal("rules:\n- name: a\n  means: text\n  match: '('\n",
	               "mine.yaml:4: bad pattern");
	expect_refusal("rules:\n- name: a\n  means: nois\n", "mine.yaml:3: \"nois\" is not one of");
	expect_refusal("rules:\n- name: a\n  mach: x\n",
	               "mine.yaml:3: a rule has no field \"mach\"");
	expect_refusal("rules:\n- {name: a, means: noise, match: x}\n",
	               "mine.yaml:2: this rule needs a tag");
	expect_refusal("rules:\n- name: a\n  match: #x\n", "mine.yaml:3: expected text");
	expect_refusal("rules:\n- name: a\n  match: \"\\d\"\n", "mine.yaml:3: ");
	expect_refusal("colours: 1\n", "mine.yaml:1: expected \"rules:\"");
}

static struct sample *with_rules(struct rules **rules, const char *yaml, const char *log)
{
	struct problem problem;

	*rules = rules_new();
	assert_int_equal(rules_add_text(*rules, "mine.yaml", span_of(yaml), &problem), 0);
	rules_finish(*rules);

	struct sample *sample = sample_new(*rules, NULL);

	sample_write(sample, log);
	analysis_finish(sample->analysis);
	return sample;
}

TEST(a_users_rule_wins_and_its_wording_is_made_safe)
{
	struct rules *rules;
	struct sample *sample = with_rules(
		&rules,
		"rules:\n- {name: a, means: noise, tag: \"my\\e[2Jtag\", match: [NUMA, '^hum$']}\n",
		NUMA "\nhum\n");

	assert_string_equal(sample_print(sample), "> 2 lines   my\xef\xbf\xbd[2Jtag x2\n");
	sample_free(sample);
	rules_free(rules);
}

TEST(the_memo_does_not_hide_a_rule_that_reads_digits)
{
	struct rules *rules;
	struct sample *sample =
		with_rules(&rules,
	                   "rules:\n- {name: a, means: error, match: 'left with code 137', advice: "
	                   "Add memory.}\n",
	                   "helper left with code 100\nhelper left with code 137\n");

	assert_string_equal(sample_verdict(sample), "failed | helper left with code 137");
	sample_free(sample);
	rules_free(rules);
}

TEST(the_memo_does_not_hide_a_rule_that_starts_with_a_digit)
{
	struct rules *rules;
	struct sample *sample =
		with_rules(&rules, "rules:\n- {name: a, means: error, match: '^[1-9] \\w+ lost'}\n",
	                   "0 shards lost\n7 shards lost\n");

	assert_string_equal(sample_verdict(sample), "failed | 7 shards lost");
	sample_free(sample);
	rules_free(rules);
}

TEST(the_head_memo_does_not_hide_a_prefix_that_starts_with_a_digit)
{
	struct rules *rules;
	struct buffer log = { 0 };

	for (int letter = 'a'; letter <= 'z'; letter++)
		buffer_printf(&log, "1>> worker says %c\n", letter);
	buffer_puts(&log, "2>> worker gave up\n");

	struct sample *sample = with_rules(&rules,
	                                   "rules:\n- {name: a, means: prefix, match: '^2>> '}\n"
	                                   "- {name: b, means: error, match: '^worker gave up'}\n",
	                                   buffer_string(&log));

	assert_string_equal(sample_verdict(sample), "failed | worker gave up");
	sample_free(sample);
	rules_free(rules);
	buffer_free(&log);
}

TEST(glue_cuts_only_the_messages_that_its_header_and_level_allow)
{
	struct rules *rules;
	struct sample *sample = with_rules(
		&rules,
		"rules:\n- {name: a, means: glue, header: svc, level: info, match: NOTE=}\n"
		"- {name: b, means: noise, tag: notes, match: ^NOTE=}\n",
		"INFO:app:one NOTE=a\nDEBUG:svc:two NOTE=b\nINFO:svc:three NOTE=c\n");

	assert_int_equal(analysis_extent(sample->analysis).marks, 4);
	assert_contains(sample_print(sample), "one NOTE=a\nDEBUG:svc:two NOTE=b\n");
	sample_free(sample);
	rules_free(rules);
}

TEST(a_rule_that_backtracks_without_end_is_reported_and_the_error_still_found)
{
	struct buffer log = { 0 };
	struct rules *rules;

	for (int i = 0; i < 1000; i++)
		buffer_printf(&log, "%.*s!%c%c\n", 40 + i % 9,
		              "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", 'b' + i % 23,
		              'b' + i % 19);
	buffer_puts(&log, CRASH);

	struct sample *sample =
		with_rules(&rules, "rules:\n- {name: slow, means: error, match: '^(a|aa)+$'}\n",
	                   buffer_string(&log));

	assert_string_equal(sample_verdict(sample), CRASH_VERDICT);
	assert_contains(sample_json(sample), "Rule slow (mine.yaml:2) backtracks too much");
	sample_free(sample);
	rules_free(rules);
	buffer_free(&log);
}

static void expect_survey(const char *pattern, const char *literals, bool reads_digits)
{
	struct buffer found = { 0 };
	struct survey survey;

	survey_pattern(pattern, true, &survey);
	for (size_t i = 0; i < survey.literals.count; i++)
		buffer_printf(&found, "%s%s", i ? "|" : "", survey.literals.items[i]);
	assert_string_equal(buffer_string(&found), literals);
	assert_int_equal(survey.reads_digits, reads_digits);
	buffer_free(&found);
}

TEST(a_survey_claims_only_literals_that_every_match_holds)
{
	expect_survey("Out of memory\\.", "out of memory.", false);
	expect_survey("^colou?red text", "red text", false);
	expect_survey("(?:first one|second one) x", "first one|second one", false);
	expect_survey("(?:first one|two) x", "", false);
	expect_survey("^File |^^Cell \\d", "\nfile |\ncell 0", false);
	expect_survey("(?:optional)? x(?!forbidden)", "", false);
	expect_survey("\\d{4}-\\d\\d [0-9]+", "0000-00 ", false);
	expect_survey("code 137", "code 000", true);
	expect_survey("status [1-9]", "status ", true);
	expect_survey("(?x) spaced out", "", true);
	expect_survey("(again)\\1", "", true);
}

static void expect_in_manual(const char *manual, const char *word)
{
	struct buffer entry = { 0 };

	buffer_puts(&entry, " ");
	for (const char *at = word; *at; at++)
		buffer_printf(&entry, *at == '-' ? "\\%c" : "%c", *at);

	const char *found = strstr(manual, buffer_string(&entry));
	bool listed = false;

	for (; found && !listed; found = strstr(found + 1, entry.data)) {
		const char *line = found;

		while (line > manual && line[-1] != '\n')
			line--;
		listed = !strncmp(line, ".B", 2) &&
		         (!is_word(found[entry.len]) || found[entry.len - 1] == '_');
	}
	if (!listed)
		fail_msg("tftail.5 has no entry for %s", word);
	buffer_free(&entry);
}

TEST(the_manual_has_every_field_meaning_and_group)
{
#define X(id, name, ...) name,
	static const char *const meanings[] = { MEANINGS(X) };
#undef X
#define X(id, name) name,
	static const char *const groups[] = { FIELDS(X) };
#undef X
	char *path = xprintf("%s/man/tftail.5", getenv("TFTAIL_SOURCE"));
	struct buffer manual = { 0 };

	assert_int_equal(buffer_add_file(&manual, path, SIZE_MAX), 0);
	for (size_t i = 0; rule_file_field_name(i); i++)
		expect_in_manual(buffer_string(&manual), rule_file_field_name(i));
	for (size_t i = 0; i < COUNT_OF(meanings); i++)
		expect_in_manual(buffer_string(&manual), meanings[i]);
	for (size_t i = 0; i < COUNT_OF(groups); i++)
		expect_in_manual(buffer_string(&manual), groups[i]);
	buffer_free(&manual);
	free(path);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_rule_takes_its_examples_and_not_its_counterexamples),
		cmocka_unit_test(shipped_rules_that_most_lines_meet_do_not_tell_digits_apart),
		cmocka_unit_test(shipped_rules_have_distinct_names_and_source_their_advice),
		cmocka_unit_test(shipped_rules_have_a_literal_or_a_telling_first_character),
		cmocka_unit_test(a_bad_rule_is_refused_with_its_file_and_line),
		cmocka_unit_test(a_users_rule_wins_and_its_wording_is_made_safe),
		cmocka_unit_test(the_memo_does_not_hide_a_rule_that_reads_digits),
		cmocka_unit_test(the_memo_does_not_hide_a_rule_that_starts_with_a_digit),
		cmocka_unit_test(the_head_memo_does_not_hide_a_prefix_that_starts_with_a_digit),
		cmocka_unit_test(glue_cuts_only_the_messages_that_its_header_and_level_allow),
		cmocka_unit_test(
			a_rule_that_backtracks_without_end_is_reported_and_the_error_still_found),
		cmocka_unit_test(a_survey_claims_only_literals_that_every_match_holds),
		cmocka_unit_test(the_manual_has_every_field_meaning_and_group),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
