#include "analysis/causes.h"

#include <ctype.h>

#include "base/hash.h"
#include "base/split.h"

/* A host stands out with this many failures, if they are a third of all and twice any other's. */
#define SUSPECT_FROM 3

/* ---- When two causes are one ---- */

/* 1.5e-07, or a hash or a UUID. */
static bool is_numeral(struct span word)
{
	bool has_digit = false;

	for (size_t i = 0; i < word.len; i++) {
		if (!isxdigit((unsigned char)word.ptr[i]) && !strchr(".+-", word.ptr[i]))
			return false;
		has_digit |= is_digit(word.ptr[i]);
	}
	return has_digit;
}

/* A size's unit goes with its number. */
static bool is_number(struct span word)
{
	return span_starts_with(word, "0x") || is_numeral(word) ||
	       span_is_among(word, " bytes B KB MB GB TB KiB MiB GiB TiB ");
}

static bool is_path(struct span word)
{
	size_t suffix = word.len;

	while (suffix && word.ptr[suffix - 1] != '.')
		suffix--;
	return memchr(word.ptr, '/', word.len) || memchr(word.ptr, '\\', word.len) ||
	       (suffix &&
	        span_is_among(span_from(word, suffix),
	                      " py sh so txt log json jsonl yaml yml csv tsv pt pth ckpt bin"
	                      " safetensors h5 keras npy npz pkl parquet png jpg wav tar gz zip "));
}

static uint64_t add_letters(uint64_t key, struct span word)
{
	for (size_t i = 0; i < word.len; i++)
		if (is_letter(word.ptr[i]) || word.ptr[i] & 0x80)
			key = hash_mix(key, (unsigned char)word.ptr[i]);
	return key;
}

/* Where a quotation that starts here closes, if it is a path, which may hold spaces; else NULL. */
static const char *end_of_quoted_path(struct span text)
{
	const char *end =
		strchr("'\"", *text.ptr) ? memchr(text.ptr + 1, *text.ptr, text.len - 1) : NULL;
	struct span quoted = { text.ptr + 1, end ? end - text.ptr - 1 : 0 };
	struct span first = span_take(&quoted, " ");

	return memchr(first.ptr, '/', first.len) || memchr(first.ptr, '\\', first.len) ? end : NULL;
}

uint64_t cause_key(const char *headline)
{
	uint64_t key = 0;

	for (struct span text = span_of(headline); text.len;) {
		const char *closing = end_of_quoted_path(text);

		if (closing) {
			text = span_from(text, closing + 1 - text.ptr);
			continue;
		}

		struct span word = span_take(&text, " ,;:=()[]{}<>'\"`");

		while (span_ends_with(word, "."))
			word.len--;
		if (!is_number(word) && !is_path(word))
			key = add_letters(key, word);
	}
	return key | 1;
}

/* ---- The host that keeps turning up ---- */

static int compare_names(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static struct host_tally find_suspect(const struct failure *failures, size_t count)
{
	const char **hosts = xcalloc(count + 1, sizeof(*hosts));
	struct host_tally worst = { 0 };
	size_t named = 0, runner_up = 0;

	for (size_t i = 0; i < count; i++) {
		worst.total += failures[i].synopsis->blames_machine;
		if (failures[i].synopsis->host)
			hosts[named++] = failures[i].synopsis->host;
	}
	qsort(hosts, named, sizeof(*hosts), compare_names);
	for (size_t at = 0, same; at < named; at += same) {
		for (same = 1; at + same < named && !strcmp(hosts[at], hosts[at + same]);)
			same++;
		runner_up = GREATER(runner_up, LESSER(same, worst.count));
		if (same > worst.count)
			worst = (struct host_tally){ hosts[at], same, worst.total };
	}
	free(hosts);
	if (worst.count < SUSPECT_FROM || 3 * worst.count < worst.total ||
	    worst.count < 2 * runner_up)
		return (struct host_tally){ 0 };
	return worst;
}

static struct host_tally share_of(const char *host, const struct cause_group *group)
{
	struct host_tally share = { .total = group->count };

	for (size_t i = 0; host && i < group->count; i++) {
		const char *named = group->failures[i].synopsis->host;

		share.count += named && !strcmp(named, host);
	}
	share.host = share.count ? host : NULL;
	return share;
}

char *host_tally_describe(struct host_tally tally)
{
	if (tally.count == tally.total)
		return xprintf("%s had all %zu failures of hardware or the network", tally.host,
		               tally.count);
	return xprintf("%s had %zu of the %zu failures of hardware or the network", tally.host,
	               tally.count, tally.total);
}

/* ---- Grouping ---- */

static int compare_failures(const void *left, const void *right)
{
	const struct failure *a = left, *b = right;

	if (a->key != b->key)
		return a->key < b->key ? -1 : 1;
	if (a->when != b->when)
		return a->when < b->when ? -1 : 1;
	return (a->id > b->id) - (a->id < b->id);
}

static int compare_groups(const void *left, const void *right)
{
	const struct cause_group *a = left, *b = right;

	if (a->count != b->count)
		return a->count > b->count ? -1 : 1;
	return strcmp(cause_group_latest(a)->synopsis->cause,
	              cause_group_latest(b)->synopsis->cause);
}

struct causes causes_group(struct failure *failures, size_t count)
{
	struct causes causes = { .groups = xcalloc(count + 1, sizeof(*causes.groups)),
		                 .suspect = find_suspect(failures, count) };

	for (size_t i = 0; i < count; i++)
		failures[i].key = cause_key(failures[i].synopsis->cause);
	qsort(failures, count, sizeof(*failures), compare_failures);
	for (size_t i = 0; i < count; i++) {
		if (!i || failures[i].key != failures[i - 1].key)
			causes.groups[causes.count++].failures = &failures[i];
		causes.groups[causes.count - 1].count++;
	}
	for (size_t i = 0; i < causes.count; i++)
		causes.groups[i].suspect = share_of(causes.suspect.host, &causes.groups[i]);
	qsort(causes.groups, causes.count, sizeof(*causes.groups), compare_groups);
	return causes;
}
