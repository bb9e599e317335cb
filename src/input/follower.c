#include "input/follower.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/io.h"
#include "base/memory.h"
#include "base/paths.h"
#include "input/holes.h"

#define ROTATIONS_MAX 1000

struct follower {
	char *path;
	struct part *parts; /* the last is the current one */
	size_t count, capacity;
	struct extents extents;
	struct holes holes; /* of the current part */
	int trouble;
	unsigned flags;
	bool moved; /* the file at the path is to stand for the current part */
	bool stale; /* a read found the bytes of an earlier part gone */
};

/* ---- Parts ---- */

static bool grow(struct follower *follower, struct part *part, const struct open_file *file)
{
	uint64_t end = part->size, added = part_extend(part, file);
	size_t store = part - follower->parts;

	if (added && follower->flags & FOLLOWER_HOLES && store + 1 == follower->count)
		holes_take(&follower->holes, part, end, &follower->extents, store);
	else if (added)
		extents_append(&follower->extents, store, end, added);
	return added;
}

/* What has filled holes comes before what was added since, which may be the rest of its line. */
static enum follower_event refill_and_grow(struct follower *follower, const struct open_file *file)
{
	size_t store = follower->count - 1;
	struct part *part = &follower->parts[store];
	struct holes *holes = &follower->holes;
	bool has_text_after = holes->count && holes->items[0].start < holes->last;
	bool filled = holes_refill(holes, part, &follower->extents, store);
	bool grew = grow(follower, part, file);

	if (filled && has_text_after)
		return FOLLOWER_FILLED;
	return filled || grew ? FOLLOWER_GREW : FOLLOWER_STILL;
}

/* Takes late writes to a file that the name has left. */
static bool drain(struct follower *follower, struct part *part)
{
	struct open_file file = { .fd = part->fd };

	return file.fd >= 0 && !fstat(file.fd, &file.status) &&
	       (uint64_t)file.status.st_size > part->size && part_fits(part, &file) &&
	       grow(follower, part, &file);
}

static bool add_part(struct follower *follower, const char *path, const struct open_file *file)
{
	RESERVE(follower->parts, follower->capacity, follower->count + 1);

	struct part *part = &follower->parts[follower->count++];

	*part = (struct part){ .fd = -1 };
	holes_free(&follower->holes);
	part_bind(part, path, file);
	return grow(follower, part, file);
}

static void forget_parts(struct follower *follower)
{
	while (follower->count)
		part_release(&follower->parts[--follower->count]);
	extents_free(&follower->extents);
	holes_free(&follower->holes);
	follower->stale = false;
}

/* ---- Rotation ---- */

/* Looks for the part, renamed or copied, among the files whose names extend the log's. */
static bool find_rotated(struct follower *follower, struct part *part)
{
	const char *base = paths_base(follower->path);
	int folder_length = (int)(base - follower->path);
	char *folder_path = xprintf("%.*s.", folder_length, follower->path);
	DIR *folder = opendir(folder_path);
	bool found = false;

	free(folder_path);
	if (!folder)
		return false;
	for (struct dirent *entry; !found && (entry = readdir(folder));) {
		if (!span_starts_with(span_of(entry->d_name), base) || !strcmp(entry->d_name, base))
			continue;

		char *path = xprintf("%.*s%s", folder_length, follower->path, entry->d_name);
		struct open_file file;

		/* An older log that merely begins the same way is not a copy of this one. */
		found = !part_open_file(path, &file) && part_fits(part, &file) &&
		        (part_is(part, &file) ||
		         (part->size && clock_milliseconds(file.status.st_mtim) >=
		                                clock_milliseconds(part->modified)));
		if (found) {
			part_bind(part, path, &file);
			grow(follower, part, &file);
		}
		io_close(&file.fd);
		free(path);
	}
	closedir(folder);
	return found;
}

/* If the part has become LOG.3, then LOG.2 and LOG.1 came and went between two polls. */
static void add_missed_rotations(struct follower *follower, const char *rotated)
{
	struct span suffix = span_from(span_of(rotated), strlen(follower->path));
	int64_t number = span_starts_with(suffix, ".") ? span_number(span_from(suffix, 1)) : 0;
	struct timespec since = follower->parts[follower->count - 1].modified;

	while (number <= ROTATIONS_MAX && --number > 0) {
		char *path = xprintf("%s.%d", follower->path, (int)number);
		struct open_file file;
		bool missed = !part_open_file(path, &file) &&
		              clock_milliseconds(file.status.st_mtim) >= clock_milliseconds(since);

		for (size_t i = 0; missed && i < follower->count; i++)
			missed = !part_is(&follower->parts[i], &file);
		if (missed)
			add_part(follower, path, &file);
		io_close(&file.fd);
		free(path);
	}
}

/* The name's file no longer starts with what was read. */
static enum follower_event start_anew(struct follower *follower, const struct open_file *file)
{
	struct part *old = &follower->parts[follower->count - 1];
	bool same_file = part_is(old, file), kept = !same_file && part_is_on_disk(old);
	enum follower_event event = FOLLOWER_ROTATED;

	if (!follower->stale && follower->path && find_rotated(follower, old)) {
		add_missed_rotations(follower, old->path);
	} else if (follower->stale || !kept) {
		forget_parts(follower);
		event = same_file ? FOLLOWER_TRUNCATED : FOLLOWER_REPLACED;
	}
	add_part(follower, follower->path, file);
	return event;
}

static enum follower_event compare(struct follower *follower, const struct open_file *file)
{
	struct part *part = &follower->parts[follower->count - 1];

	if (follower->moved && part_fits(part, file)) {
		part_bind(part, follower->path, file);
		follower->moved = false;
	}

	bool same_file = part_is(part, file);

	if (same_file && !follower->stale && !follower->holes.count &&
	    (uint64_t)file->status.st_size == part->size &&
	    !memcmp(&part->modified, &file->status.st_mtim, sizeof(part->modified)))
		return FOLLOWER_STILL;
	/* The old file's last lines come first, and a reader gets a turn to take them. */
	if (!same_file && drain(follower, part))
		return FOLLOWER_GREW;
	if (!same_file && follower->flags & FOLLOWER_ONE_FILE)
		return FOLLOWER_STILL;
	if (follower->stale || !part_fits(part, file) || (!same_file && part_is_on_disk(part)))
		return start_anew(follower, file);
	/* rsync, and Lustre's migration, put the same bytes in another file. */
	if (!same_file)
		part_bind(part, follower->path, file);
	return refill_and_grow(follower, file);
}

/* ---- The interface ---- */

struct follower *follower_new(const char *path, unsigned flags)
{
	struct follower *follower = xcalloc(1, sizeof(*follower));

	follower->path = xstrdup(path);
	follower->flags = flags;
	return follower;
}

struct follower *follower_adopt(int fd, unsigned flags)
{
	struct follower *follower = xcalloc(1, sizeof(*follower));
	struct open_file file = { .fd = fd };

	follower->flags = flags;
	fstat(fd, &file.status);
	add_part(follower, NULL, &file);
	close(fd);
	return follower;
}

void follower_free(struct follower *follower)
{
	if (!follower)
		return;
	forget_parts(follower);
	free(follower->parts);
	free(follower->path);
	free(follower);
}

enum follower_event follower_poll(struct follower *follower)
{
	bool grew = follower->count > 1 && drain(follower, &follower->parts[follower->count - 2]);
	enum follower_event event = FOLLOWER_STILL;
	struct open_file file;

	/* Opening afresh is what makes NFS look at the server's size. */
	if (follower->path) {
		follower->trouble = part_open_file(follower->path, &file);
	} else {
		file.fd = fcntl(follower->parts[0].fd, F_DUPFD_CLOEXEC, 0);
		follower->trouble = fstat(file.fd, &file.status) ? -errno : 0;
	}
	if (follower->trouble)
		grew |= follower->count && drain(follower, &follower->parts[follower->count - 1]);
	else if (follower->count)
		event = compare(follower, &file);
	else
		grew = add_part(follower, follower->path, &file);
	io_close(&file.fd);
	return event == FOLLOWER_STILL && grew ? FOLLOWER_GREW : event;
}

int follower_trouble(const struct follower *follower)
{
	return follower->trouble;
}

bool follower_outgrown(const struct follower *follower)
{
	struct stat status;

	return follower->count && follower->path && !stat(follower->path, &status) &&
	       (uint64_t)status.st_size > follower->parts[follower->count - 1].size;
}

bool follower_holds(const struct follower *follower, const struct stat *file)
{
	for (size_t i = 0; i < follower->count; i++)
		if (follower->parts[i].fd >= 0 &&
		    part_is(&follower->parts[i], &(struct open_file){ .status = *file }))
			return true;
	return false;
}

void follower_forget_past(struct follower *follower)
{
	if (follower->count < 2)
		return;

	struct part current = follower->parts[--follower->count];

	forget_parts(follower);
	follower->parts[follower->count++] = current;
	holes_take(&follower->holes, &current, 0, &follower->extents, 0);
}

void follower_continue(struct follower *follower, const char *path)
{
	struct open_file file;

	follower_poll(follower);
	if (part_open_file(path, &file))
		return;
	xreplace(&follower->path, span_of(path));
	add_part(follower, path, &file);
	close(file.fd);
}

void follower_move(struct follower *follower, const char *path)
{
	xreplace(&follower->path, span_of(path));
	follower->moved = follower->count;
}

uint64_t follower_size(const struct follower *follower)
{
	return follower->extents.size;
}

int64_t follower_modified(const struct follower *follower)
{
	return follower->count ? clock_milliseconds(follower->parts[follower->count - 1].modified)
	                       : 0;
}

static int read_extent(void *context, struct extent extent, char *out)
{
	struct follower *follower = context;

	if (extent.store >= follower->count) {
		memset(out, extent.store == STORE_NEWLINE ? '\n' : 0, extent.length);
		return 0;
	}

	ssize_t count =
		part_read(&follower->parts[extent.store], out, extent.length, extent.offset);

	if (count < 0 || (size_t)count == extent.length)
		return (int)LESSER(count, 0);
	/* The next poll deals with the current part, and may find it a copy. */
	follower->stale |= extent.store + 1 < follower->count;
	return -ESTALE;
}

ssize_t follower_read(struct follower *follower, char *out, size_t size, uint64_t offset)
{
	return extents_read(&follower->extents, read_extent, follower, out, size, offset);
}
