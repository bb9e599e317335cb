#include "rules/survey.h"

#include "base/bytes.h"
#include "base/utf8.h"

enum {
	DEPTH_MAX = 16,
	AMPLE_LENGTH = 14
};

struct reader {
	const char *at;
	int depth;
	bool anchors, caseless, reads_digits;
	bool lost; /* met syntax whose effect is not modelled here */
};

/* Literal characters in a row. */
struct streak {
	char text[LITERAL_MAX + 1];
	size_t len;
};

static void read_alternatives(struct reader *reader, struct literals *all);

/* A set is as good as its shortest member; among equals, fewer is better. */
static size_t worth(const struct literals *literals)
{
	size_t shortest = AMPLE_LENGTH;

	for (size_t i = 0; i < literals->count; i++)
		shortest = LESSER(shortest, strlen(literals->items[i]));
	return literals->count ? (shortest + 1) * LITERALS_MAX - literals->count : 0;
}

static void offer(struct literals *best, const struct literals *other)
{
	if (worth(other) <= worth(best))
		return;
	best->count = other->count;
	memcpy(best->items, other->items, other->count * sizeof(other->items[0]));
}

static void end_streak(struct streak *streak, struct literals *best)
{
	if (streak->len >= LITERAL_MIN) {
		struct literals one;

		one.count = 1;
		memcpy(one.items[0], streak->text, streak->len);
		one.items[0][streak->len] = '\0';
		offer(best, &one);
	}
	streak->len = 0;
}

static void extend_streak(struct streak *streak, struct span character, int64_t times)
{
	for (int64_t n = 0; n < LESSER(times, LITERAL_MAX); n++)
		for (size_t i = 0; i < character.len && streak->len < LITERAL_MAX; i++)
			streak->text[streak->len++] = bytes_fold_one(character.ptr[i]);
}

/* Returns the least number of repeats. */
static int64_t read_quantifier(struct reader *reader, bool *exact)
{
	const char *at = reader->at;
	int64_t least = *at == '+';

	*exact = false;
	if (*at == '{') {
		size_t len = strspn(at + 1, "0123456789,");

		least = span_number((struct span){ at + 1, len });
		*exact = !memchr(at + 1, ',', len);
		reader->lost |= least < 0 || at[len + 1] != '}';
		at += len + (at[len + 1] == '}');
	} else if (*at != '*' && *at != '+' && *at != '?') {
		*exact = true;
		return 1;
	}
	reader->at = at + 1 + (at[1] == '?' || at[1] == '+');
	return least;
}

static void skip_class(struct reader *reader)
{
	const char *at = reader->at + 1;

	at += *at == '^';
	at += *at == ']';
	while (*at && *at != ']') {
		if (!strncmp(at, "0-9", 3)) {
			at += 3;
			continue;
		}
		reader->lost |= !strncmp(at, "[:", 2) || !strncmp(at, "\\Q", 2);
		reader->reads_digits |= is_digit(*at);
		at += *at == '\\' && at[1] && !is_digit(at[1]) ? 2 : 1;
	}
	reader->at = at + (*at == ']');
}

static void read_group(struct reader *reader, struct literals *inside)
{
	const char *at = reader->at + 1;
	bool forbids = false;

	if (*at == '*' || reader->depth == DEPTH_MAX) {
		reader->lost = true;
	} else if (*at == '?') {
		at += 1 + !strncmp(at + 1, "P<", 2);
		size_t behind = *at == '<';

		forbids = at[behind] == '!';
		if (forbids || at[behind] == '=')
			at += behind;
		else if (behind)
			at += strcspn(at, ">");
		else
			at += strspn(at, "isJ-");
		reader->lost |= !*at || !strchr("=!>:|)", *at);
		at += *at && *at != ')';
	}
	reader->at = at;
	reader->depth++;
	read_alternatives(reader, inside);
	reader->depth--;
	reader->at += *reader->at == ')';
	if (forbids)
		inside->count = 0;
}

/* Returns the character that the next item stands for, or nothing if it stands for several. */
static struct span read_character(struct reader *reader)
{
	const char *at = reader->at;
	bool escaped = *at == '\\' && at[1];
	struct span character = { at + escaped, 1 };

	while (utf8_is_trail(character.ptr[character.len]))
		character.len++;
	reader->at = character.ptr + character.len;

	char c = *character.ptr;

	if (escaped && c == 'd')
		return span_of("0");
	if (!escaped && c == '^' && reader->anchors && *reader->at != '^')
		return span_of(TEXT_START);
	if (escaped && is_word(c)) {
		reader->lost |= !strchr("DsSwWhHbBAzZKt", c);
		character.len = 0;
	} else if ((!escaped && strchr(".^$", c)) || (reader->caseless && character.len > 1)) {
		character.len = 0;
	}
	reader->reads_digits |= is_digit(c);
	return character;
}

static void read_sequence(struct reader *reader, struct literals *best)
{
	struct streak streak = { .len = 0 };

	best->count = 0;
	while (*reader->at && *reader->at != '|' && *reader->at != ')' && !reader->lost) {
		struct span character = { NULL, 0 };
		struct literals inside;
		bool exact;

		inside.count = 0;
		if (*reader->at == '(')
			read_group(reader, &inside);
		else if (*reader->at == '[')
			skip_class(reader);
		else
			character = read_character(reader);

		int64_t least = read_quantifier(reader, &exact);

		extend_streak(&streak, character, least);
		if (!character.len || !exact) {
			end_streak(&streak, best);
			/* The last repeats of "a+" also lead into what follows. */
			extend_streak(&streak, character, least);
		}
		if (least > 0)
			offer(best, &inside);
	}
	end_streak(&streak, best);
}

static void read_alternatives(struct reader *reader, struct literals *all)
{
	bool complete = true;

	all->count = 0;
	for (;; reader->at++) {
		struct literals branch;

		read_sequence(reader, &branch);
		complete &= branch.count && all->count + branch.count <= LITERALS_MAX;
		if (complete) {
			memcpy(all->items[all->count], branch.items,
			       branch.count * sizeof(branch.items[0]));
			all->count += branch.count;
		}
		if (*reader->at != '|' || reader->lost)
			break;
	}
	if (!complete)
		all->count = 0;
}

void survey_pattern(const char *pattern, bool anchors, struct survey *survey)
{
	struct reader reader = { .at = pattern, .anchors = anchors };

	for (const char *at = pattern; (at = strstr(at, "(?")); at += 2)
		reader.caseless |= memchr(at + 2, 'i', strspn(at + 2, "isJ-")) != NULL;
	read_alternatives(&reader, &survey->literals);
	reader.lost |= *reader.at != '\0';
	survey->reads_digits = reader.reads_digits || reader.lost;
	if (reader.lost)
		survey->literals.count = 0;
}
