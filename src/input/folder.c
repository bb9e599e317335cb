#include "input/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io.h"
#include "base/memory.h"
#include "base/paths.h"
#include "base/split.h"
#include "input/decoder.h"
#include "input/run_folder.h"
#include "input/sniff.h"
#include "records/units.h"

static const char other_suffixes[] =
	" py pyc sh bash sbatch slurm c h cc cpp cu o so js html css md rst tex"
	" yaml yml toml ini cfg conf gin xml pbtxt lock pid tsv"
	" pt pth ckpt safetensors bin h5 hdf5 keras pb onnx gguf index meta npy npz pkl pickle"
	" tfrecord parquet arrow wandb db png jpg jpeg gif svg pdf wav flac mp3 mp4 tar tgz zip ";
static const char data_suffixes[] = " json csv ipynb ";
static const char other_names[] =
	" __pycache__ site-packages node_modules checkpoint Makefile Dockerfile LICENSE README"
	" requirements.txt vocab.txt merges.txt ";
static const char log_words[] = " log out err stdout stderr txt gz zst xz bz2 ";

static bool is_other_by_name(const char *name)
{
	return *name == '.' || span_is_among(span_of(name), other_names) ||
	       span_is_among(paths_suffix(name), other_suffixes) || strstr(name, ".tfevents.") ||
	       strstr(name, ".tar.");
}

/* One that cannot be opened, or is a log by its name alone, is listed so that the user hears. */
static bool is_binary(const char *path, uint64_t size)
{
	char first[SNIFF_SAMPLE], last[SNIFF_SAMPLE];
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	struct span head = io_sample(fd, first, SNIFF_SAMPLE, 0);
	struct span end = io_sample(fd, last, SNIFF_SAMPLE, size - LESSER(size, SNIFF_SAMPLE));
	enum format format = sniff_kind(head, true).format;

	io_close(&fd);
	return format == FORMAT_BINARY || (format == FORMAT_TEXT && sniff_binary(head, end) &&
	                                   !span_is_among(paths_suffix(path), " log out err "));
}

struct span folder_head_of(const struct reading *reading, const char *path, size_t most)
{
	static char bytes[CONTAINER_SAMPLE];
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	size_t size = LESSER(most, sizeof(bytes));
	struct span head = io_sample(fd, bytes, size, 0);
	struct kind kind = sniff_kind(head, true);
	const char *encoding = reading->encoding               ? reading->encoding
	                       : kind.format == FORMAT_ENCODED ? kind.name
	                                                       : NULL;
	struct decoder *decoder = encoding ? decoder_for_encoding(encoding, io_store(&fd)) : NULL;

	if (decoder) {
		ssize_t count;

		for (head.len = 0; (count = decoder_read(decoder, UINT64_MAX, bytes + head.len,
		                                         size - head.len)) > 0;)
			head.len += count;
		decoder_free(decoder);
	}
	io_close(&fd);
	return head;
}

/* An empty file may be a marker, or a checkpoint that is about to be written. */
static bool is_log(const struct reading *reading, const char *path, uint64_t size)
{
	if (span_is_among(paths_suffix(path), data_suffixes))
		return size && units_hold_log(&reading->formats,
		                              folder_head_of(reading, path, CONTAINER_SAMPLE),
		                              size > CONTAINER_SAMPLE);
	if (size)
		return !is_binary(path, size);
	return span_is_among(paths_suffix(path), log_words) ||
	       span_is_among(span_of(paths_base(path)), log_words);
}

static int scan(const char *path, int depth, const struct folder_search *search,
                struct path_list *found)
{
	if (!search->wants_files && run_folder_is(path)) {
		if (!path_list_has(search->known, path))
			path_list_add(found, path);
		return 0;
	}

	DIR *folder = opendir(path);

	if (!folder)
		return -errno;
	for (struct dirent *entry; found->count <= FOLDER_LOGS_MAX && (entry = readdir(folder));) {
		if (is_other_by_name(entry->d_name) ||
		    (!search->wants_files && run_folder_is_debug_log(path, entry->d_name)))
			continue;

		char *inner = strcmp(path, ".") != 0 ? paths_join(path, entry->d_name)
		                                     : xstrdup(entry->d_name);
		struct stat status;

		/* Links to files are followed, and links to folders are not. */
		if (!path_list_has(search->known, inner) && !lstat(inner, &status)) {
			if (S_ISDIR(status.st_mode) && depth)
				scan(inner, depth - 1, search, found);
			else if (!stat(inner, &status) && S_ISREG(status.st_mode) &&
			         is_log(search->reading, inner, status.st_size))
				path_list_add(found, inner);
		}
		free(inner);
	}
	closedir(folder);
	return 0;
}

int folder_scan(const char *folder, struct folder_search search, struct path_list *found,
                struct problem *problem)
{
	int result = scan(folder, search.depth, &search, found);

	if (result)
		return problem_set(problem, "%s: %s", folder, strerror(-result));
	if (found->count > FOLDER_LOGS_MAX)
		return problem_set(problem, "%s holds more than %d logs; name a part of it", folder,
		                   FOLDER_LOGS_MAX);
	return 0;
}
