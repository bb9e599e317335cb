#include "input/job_files.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/paths.h"
#include "base/split.h"

#define LAUNCHER_LOGS_MAX 2

static const char stream_words[] = " out err stdout stderr ";
static const char log_words[] = " log txt output error errors gz zst xz bz2 ";
static const char rank_words[] = " rank worker workerlog node proc ";

struct file {
	char *key;
	size_t folder_length; /* within the key */
	int64_t rank;
	size_t index;
};

static struct span next_token(const char *at)
{
	size_t length = 0;

	while (is_digit(*at) ? is_digit(at[length]) : is_letter(at[length]))
		length++;
	return (struct span){ at, GREATER(length, 1) };
}

/* PBS and Grid Engine write to NAME.o123 and NAME.e123. */
static bool tells_stream(struct span word, const char *name)
{
	if (span_is_among(word, stream_words))
		return true;
	return word.ptr >= name &&
	       (span_is_among(word, log_words) ||
	        (span_is_among(word, " o e ") && word.ptr > name && word.ptr[-1] == '.'));
}

/* The path's words and numbers, less those that tell ranks and streams apart. No rank is -1. */
static char *job_key(const char *path, int64_t *rank)
{
	struct buffer key = { 0 };
	const char *name = paths_base(path);
	bool after_rank_word = false;

	*rank = -1;
	for (struct span token; *path; path += token.len) {
		token = next_token(path);
		/* In torchrun's attempt_0/3/, the rank is the second number. */
		if (is_letter(*path))
			after_rank_word = span_is_among(token, rank_words) ||
			                  (path < name && span_is(token, "attempt"));
		if (is_digit(*path) && after_rank_word) {
			after_rank_word = path[token.len] == '/';
			*rank = span_number(token);
			continue;
		}
		if (is_digit(*path) || (is_letter(*path) && !tells_stream(token, name)))
			buffer_printf(&key, "%.*s ", SPAN_ARGS(token));
		else if (*path == '/')
			buffer_putc(&key, '/');
	}
	return buffer_take(&key);
}

bool job_files_match(const char *a, const char *b)
{
	int64_t ignored;
	char *a_key = job_key(a, &ignored), *b_key = job_key(b, &ignored);
	bool same = !strcmp(a_key, b_key);

	free(a_key);
	free(b_key);
	return same;
}

bool job_files_name_rank(const char *path)
{
	int64_t rank;

	free(job_key(path, &rank));
	return rank >= 0;
}

static int compare_files(const void *left, const void *right)
{
	const struct file *a = left, *b = right;
	int order = strcmp(a->key, b->key);

	return order                 ? order
	       : a->rank != b->rank  ? (a->rank < b->rank ? -1 : 1)
	       : a->index < b->index ? -1
	                             : 1;
}

/* Ranks begin at 0, or are one node's share with none missing; lora_rank8 and 16 are neither. */
static bool numbers_are_ranks(const struct file *files, size_t count)
{
	return files[0].rank <= 0 || files[count - 1].rank - files[0].rank < (int64_t)count;
}

/* How many of the sorted files, from the first on, have its key, and its number if that matters. */
static size_t count_alike(const struct file *files, size_t count, bool by_number)
{
	size_t alike = 1;

	while (alike < count && !strcmp(files[alike].key, files->key) &&
	       (!by_number || files[alike].rank == files->rank))
		alike++;
	return alike;
}

/* Gives each file the index of the first. */
static void join(const struct file *files, size_t count, size_t *jobs)
{
	size_t first = SIZE_MAX;

	for (size_t i = 0; i < count; i++)
		first = LESSER(first, files[i].index);
	for (size_t i = 0; i < count; i++)
		jobs[files[i].index] = first;
}

static void group(const struct file *files, size_t count, bool by_number, size_t *jobs)
{
	for (size_t alike; count; files += alike, count -= alike) {
		alike = count_alike(files, count, by_number);
		if (by_number || numbers_are_ranks(files, alike))
			join(files, alike, jobs);
		else
			group(files, alike, true, jobs);
	}
}

static bool are_ranks_and_launcher(const struct file *files, size_t count)
{
	for (size_t at = 0, alike; at < count; at += alike) {
		alike = count_alike(files + at, count - at, false);
		if (count - alike <= LAUNCHER_LOGS_MAX && 2 * alike > count && files[at].rank >= 0)
			return numbers_are_ranks(files + at, alike);
	}
	return false;
}

static int compare_folders(const void *left, const void *right)
{
	const struct file *a = left, *b = right;
	int order = strncmp(a->key, b->key, LESSER(a->folder_length, b->folder_length));

	if (!order && a->folder_length != b->folder_length)
		return a->folder_length < b->folder_length ? -1 : 1;
	return order ? order : compare_files(a, b);
}

static size_t count_in_folder(const struct file *files, size_t count)
{
	size_t inside = 1;

	while (inside < count && files[inside].folder_length == files->folder_length &&
	       !strncmp(files[inside].key, files->key, files->folder_length))
		inside++;
	return inside;
}

/* Each folder is taken as it would be if it were opened alone. */
static void group_by_folder(struct file *files, size_t count, size_t *jobs)
{
	qsort(files, count, sizeof(*files), compare_folders);
	for (size_t inside; count; files += inside, count -= inside) {
		inside = count_in_folder(files, count);
		if (are_ranks_and_launcher(files, inside))
			join(files, inside, jobs);
		else
			group(files, inside, false, jobs);
	}
}

size_t job_files_number(const struct path_list *paths, size_t *jobs)
{
	struct file *files = xcalloc(paths->count + 1, sizeof(*files));
	size_t count = 0;

	for (size_t i = 0; i < paths->count; i++) {
		files[i].key = job_key(paths->items[i], &files[i].rank);
		files[i].folder_length = paths_base(files[i].key) - files[i].key;
		files[i].index = i;
		jobs[i] = 0;
	}
	qsort(files, paths->count, sizeof(*files), compare_files);
	if (!are_ranks_and_launcher(files, paths->count))
		group_by_folder(files, paths->count, jobs);
	for (size_t i = 0; i < paths->count; i++) {
		jobs[i] = jobs[i] == i ? count++ : jobs[jobs[i]];
		free(files[i].key);
	}
	free(files);
	return count;
}

bool job_files_are_one(const struct path_list *paths)
{
	size_t *jobs = xcalloc(paths->count + 1, sizeof(*jobs));
	size_t count = job_files_number(paths, jobs);

	free(jobs);
	return count == 1;
}

/* Whether a cut before this character would fall within a word or a number. */
static bool splits_token(const char *path, size_t at)
{
	return at && ((is_digit(path[at - 1]) && is_digit(path[at])) ||
	              (is_letter(path[at - 1]) && is_letter(path[at])));
}

static bool all_start_alike(const struct path_list *paths, size_t length)
{
	for (size_t i = 0; i < paths->count; i++)
		if (strncmp(paths->items[i], paths->items[0], length) != 0 ||
		    splits_token(paths->items[i], length))
			return false;
	return true;
}

static bool all_end_alike(const struct path_list *paths, size_t start, const char *end)
{
	for (size_t i = 0; i < paths->count; i++) {
		const char *path = paths->items[i];

		if (!span_ends_with(span_of(path + start), end) ||
		    splits_token(path, strlen(path) - strlen(end)))
			return false;
	}
	return true;
}

char *job_files_pattern(const struct path_list *paths)
{
	const char *first = paths->items[0];
	size_t start = strlen(first);

	if (paths->count == 1)
		return xstrdup(first);
	while (!all_start_alike(paths, start))
		start--;

	const char *end = first + start;

	while (!all_end_alike(paths, start, end))
		end++;
	if (paths->count > 2)
		return xprintf("%.*s*%s", (int)start, first, end);

	const char *second = paths->items[1] + start;

	return xprintf("%.*s{%.*s,%.*s}%s", (int)start, first, (int)(end - first - start),
	               first + start, (int)(strlen(second) - strlen(end)), second, end);
}
