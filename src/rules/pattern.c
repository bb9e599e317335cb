#include "rules/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <pthread.h>

#include "base/hash.h"
#include "base/memory.h"

enum {
	GROUPS_MAX = 100,
	MATCH_LIMIT = 200000,
	FAILURES_MAX = 100,
	HEAP_LIMIT_KIB = 8192
};

struct group {
	const char *name;
	uint16_t number;
	enum field field;
};

struct compiled {
	pcre2_code *code;
	bool jit;
	size_t group_count;
	struct group groups[];
};

struct match_state {
	pcre2_match_data *data;
	pcre2_match_context *context;
	const PCRE2_SIZE *offsets;
	const struct compiled *compiled;
	const char *subject;
	int pairs;
};

struct pattern *pattern_new(const char *text)
{
	struct pattern *pattern = xcalloc(1, sizeof(*pattern));

	pattern->text = xstrdup(text);
	return pattern;
}

void pattern_free(struct pattern *pattern)
{
	if (!pattern)
		return;
	if (pattern->compiled)
		pcre2_code_free(pattern->compiled->code);
	free(pattern->compiled);
	free(pattern->text);
	free(pattern);
}

static enum field field_named(const char *name)
{
#define X(field, text) text,
	static const char *const names[] = { FIELDS(X) };
#undef X

	if (span_starts_with(span_of(name), names[FIELD_VERSION_OF]))
		return FIELD_VERSION_OF;
	for (enum field field = 0; field < FIELD_OTHER; field++)
		if (!strcmp(name, names[field]))
			return field;
	return FIELD_OTHER;
}

static uint32_t info(const pcre2_code *code, uint32_t what)
{
	uint32_t value = 0;

	pcre2_pattern_info(code, what, &value);
	return value;
}

static struct compiled *with_groups(pcre2_code *code)
{
	size_t count = info(code, PCRE2_INFO_NAMECOUNT);
	struct compiled *compiled = xcalloc(1, sizeof(*compiled) + count * sizeof(struct group));
	PCRE2_SPTR entry = NULL;

	compiled->code = code;
	compiled->group_count = count;
	pcre2_pattern_info(code, PCRE2_INFO_NAMETABLE, &entry);
	for (size_t i = 0; i < count; i++, entry += info(code, PCRE2_INFO_NAMEENTRYSIZE)) {
		const char *name = (const char *)entry + 2;

		compiled->groups[i] =
			(struct group){ name, entry[0] << 8 | entry[1], field_named(name) };
	}
	return compiled;
}

void pattern_widen_digits(uint8_t starts[32])
{
	bool any = false;

	for (unsigned digit = '0'; digit <= '9'; digit++)
		any |= starts[digit / 8] >> digit % 8 & 1;
	for (unsigned digit = '0'; digit <= '9'; digit++)
		starts[digit / 8] |= any << digit % 8;
}

static void note_starts(struct pattern *pattern, const pcre2_code *code)
{
	uint32_t first = info(code, PCRE2_INFO_FIRSTCODEUNIT);
	const uint8_t *bitmap = NULL;

	memset(pattern->starts, 0xff, sizeof(pattern->starts));
	if (!(info(code, PCRE2_INFO_ALLOPTIONS) & PCRE2_ANCHORED))
		return;
	pcre2_pattern_info(code, PCRE2_INFO_FIRSTBITMAP, &bitmap);
	if (bitmap) {
		memcpy(pattern->starts, bitmap, sizeof(pattern->starts));
	} else if (info(code, PCRE2_INFO_FIRSTCODETYPE) == 1) {
		/* It may be caseless, and K and S have cases beyond ASCII. */
		bool is_ascii = first < 0x80 && !strchr("kKsS", (int)first);

		memset(pattern->starts, 0, sizeof(pattern->starts) / (is_ascii ? 1 : 2));
		pattern->starts[(first | 0x20) / 8] |= 1 << first % 8;
		pattern->starts[(first & ~0x20) / 8] |= 1 << first % 8;
	}
	pattern_widen_digits(pattern->starts);
}

int pattern_check(struct pattern *pattern, struct problem *problem)
{
	uint32_t options = PCRE2_UTF | PCRE2_DUPNAMES | PCRE2_NEVER_BACKSLASH_C |
	                   (pattern->caseless ? PCRE2_CASELESS : 0);
	PCRE2_UCHAR reason[160];
	PCRE2_SIZE offset;
	int error;

	if (pattern->compiled)
		return 0;

	pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern->text, PCRE2_ZERO_TERMINATED, options,
	                                 &error, &offset, NULL);

	if (!code) {
		pcre2_get_error_message(error, reason, sizeof(reason));
		return problem_set(problem, "%s, at character %zu", (char *)reason, offset);
	}
	if (info(code, PCRE2_INFO_CAPTURECOUNT) >= GROUPS_MAX) {
		pcre2_code_free(code);
		return problem_set(problem, "more than %d groups", GROUPS_MAX - 1);
	}
	pattern->compiled = with_groups(code);
	note_starts(pattern, code);
	return 0;
}

bool pattern_names_groups(const struct pattern *pattern)
{
	for (const char *at = pattern->text; (at = strstr(at, "(?")); at += 2)
		if (at[2] == 'P' || at[2] == '\'' || (at[2] == '<' && is_word(at[3])))
			return true;
	return false;
}

static void prepare(struct pattern *pattern)
{
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
	struct problem ignored;

	pthread_mutex_lock(&lock);
	if (!pattern->ready && pattern_check(pattern, &ignored) == 0)
		pattern->compiled->jit =
			!pcre2_jit_compile(pattern->compiled->code, PCRE2_JIT_COMPLETE);
	pattern->ready = true;
	pthread_mutex_unlock(&lock);
}

void matcher_init(struct matcher *matcher)
{
	struct match_state *state = xcalloc(1, sizeof(*state));

	state->data = xchecked(pcre2_match_data_create(GROUPS_MAX, NULL));
	state->context = xchecked(pcre2_match_context_create(NULL));
	state->offsets = pcre2_get_ovector_pointer(state->data);
	pcre2_set_match_limit(state->context, MATCH_LIMIT);
	pcre2_set_heap_limit(state->context, HEAP_LIMIT_KIB);
	*matcher = (struct matcher){ .state = state };
}

void matcher_free(struct matcher *matcher)
{
	pcre2_match_data_free(matcher->state->data);
	pcre2_match_context_free(matcher->state->context);
	free(matcher->state);
}

static void note_trial(struct matcher *matcher, struct pattern *pattern, struct span subject,
                       size_t from)
{
	const struct match_state *state = matcher->state;
	uint64_t outcome = 0;

	for (int i = 0; i < 2 * state->pairs; i++)
		outcome = hash_mix(outcome, state->offsets[i]) | 1;
	if (matcher->trial_count < TRIALS_MAX)
		matcher->trials[matcher->trial_count] =
			(struct trial){ pattern, subject, from, outcome };
	matcher->trial_count++;
}

static OUT_OF_LINE int match_start(struct matcher *matcher, struct span start, size_t from)
{
	struct match_state *state = matcher->state;
	const pcre2_code *code = state->compiled->code;
	int pairs =
		pcre2_match(code, (PCRE2_SPTR)start.ptr, start.len, from,
	                    PCRE2_NO_UTF_CHECK | PCRE2_PARTIAL_HARD, state->data, state->context);

	matcher->undecided |= pairs < PCRE2_ERROR_NOMATCH ||
	                      !(info(code, PCRE2_INFO_ALLOPTIONS) & PCRE2_ANCHORED);
	return GREATER(pairs, PCRE2_ERROR_NOMATCH);
}

bool matcher_run_from(struct matcher *matcher, struct pattern *pattern, struct span subject,
                      size_t from)
{
	struct match_state *state = matcher->state;

	if (!pattern->ready)
		prepare(pattern);
	if (!pattern->compiled || pattern->failures >= FAILURES_MAX)
		return false;
	state->compiled = pattern->compiled;
	state->subject = subject.ptr;
	if (subject.ptr + subject.len == matcher->cut && matcher->cut)
		state->pairs = match_start(matcher, subject, from);
	else
		state->pairs = (state->compiled->jit ? pcre2_jit_match : pcre2_match)(
			state->compiled->code, (PCRE2_SPTR)subject.ptr, subject.len, from,
			PCRE2_NO_UTF_CHECK, state->data, state->context);
	if (state->pairs < PCRE2_ERROR_NOMATCH)
		pattern->failures++;
	if (pattern->reads_digits)
		note_trial(matcher, pattern, subject, from);
	if (state->pairs <= 0)
		return false;
	matcher->start = state->offsets[0];
	matcher->end = state->offsets[1];
	return true;
}

bool matcher_run(struct matcher *matcher, struct pattern *pattern, struct span subject)
{
	return matcher_run_from(matcher, pattern, subject, 0);
}

bool matcher_capture(const struct matcher *matcher, size_t *cursor, struct capture *capture)
{
	const struct match_state *state = matcher->state;

	while (*cursor < state->compiled->group_count) {
		const struct group *group = &state->compiled->groups[(*cursor)++];
		const PCRE2_SIZE *ends = state->offsets + 2 * group->number;

		if (group->number < state->pairs && ends[0] != PCRE2_UNSET) {
			struct span text = { state->subject + ends[0], ends[1] - ends[0] };

			*capture = (struct capture){ group->field, group->name, text };
			return true;
		}
	}
	return false;
}

struct span matcher_field(const struct matcher *matcher, enum field field)
{
	struct capture capture;

	for (size_t cursor = 0; matcher_capture(matcher, &cursor, &capture);)
		if (capture.field == field)
			return capture.text;
	return (struct span){ NULL, 0 };
}

struct span matcher_named(const struct matcher *matcher, struct span name)
{
	struct capture capture;

	for (size_t cursor = 0; matcher_capture(matcher, &cursor, &capture);)
		if (span_is(name, capture.name))
			return capture.text;
	return (struct span){ NULL, 0 };
}
