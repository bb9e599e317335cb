#include "input/gathering.h"

#include <errno.h>

#include "base/clock.h"
#include "base/memory.h"
#include "input/extents.h"
#include "input/metric_files.h"

#define SLICE_MS 4
#define SCAN_EVERY_MS 500
#define SCAN_SHARE 100 /* scanning gets at most one part in this many of the time */

struct member {
	char *path;
	struct log *log; /* NULL until its turn has come, and if it could not be opened */
	bool tried;
	uint64_t taken;
};

struct gathering {
	char *path;
	const struct reading *reading;
	unsigned flags;
	bool is_folder, has_scanned, writer_ended, busy, too_many;
	int64_t next_scan;
	struct member *members;
	size_t count, capacity;
	size_t turn; /* the member that is polled next */
	struct extents text;
	struct problem trouble;
};

struct gathering *gathering_new(const char *path, const struct reading *reading, unsigned flags)
{
	struct gathering *self = xcalloc(1, sizeof(*self));

	self->path = xstrdup(path);
	self->reading = reading;
	self->flags = flags;
	return self;
}

static void forget_text(struct gathering *self)
{
	extents_free(&self->text);
	for (size_t i = 0; i < self->count; i++)
		self->members[i].taken = 0;
	self->turn = 0;
}

static void forget_members(struct gathering *self)
{
	forget_text(self);
	for (size_t i = 0; i < self->count; i++) {
		if (self->members[i].log)
			log_free(self->members[i].log);
		free(self->members[i].path);
	}
	self->count = 0;
	*self->trouble.text = '\0';
}

void gathering_free(struct gathering *self)
{
	forget_members(self);
	free(self->members);
	free(self->path);
	free(self);
}

/* ---- Finding the files ---- */

static void find(struct gathering *self, struct path_list *found)
{
	struct stat status;

	if (stat(self->path, &status))
		return;
	self->is_folder = S_ISDIR(status.st_mode);
	if (self->is_folder)
		metric_files_find(self->path, self->reading, found);
	else
		path_list_add(found, self->path);
}

/* Returns whether a file has gone or been superseded, so that the text starts again. */
static bool scan(struct gathering *self)
{
	struct path_list found = { 0 }, known = { 0 };
	int64_t began = clock_ticks();
	bool starts_again = false;

	find(self, &found);
	for (size_t i = 0; i < self->count; i++)
		starts_again |= found.count && !path_list_has(&found, self->members[i].path);
	if (starts_again)
		forget_members(self);
	for (size_t i = 0; i < self->count; i++)
		path_list_add(&known, self->members[i].path);
	path_list_sort(&known);
	self->too_many = found.count > METRIC_FILES_MAX;
	if (self->too_many)
		problem_set(&self->trouble,
		            "%s holds more than %d files of metrics; name a part of it", self->path,
		            METRIC_FILES_MAX);
	for (size_t i = 0; i < found.count && !self->too_many; i++) {
		if (path_list_has(&known, found.items[i]))
			continue;
		RESERVE(self->members, self->capacity, self->count + 1);
		self->members[self->count++] = (struct member){ .path = xstrdup(found.items[i]) };
	}
	path_list_free(&found);
	path_list_free(&known);
	self->has_scanned = true;
	self->next_scan = began + GREATER((clock_ticks() - began) * SCAN_SHARE, SCAN_EVERY_MS);
	return starts_again;
}

/* ---- Reading them ---- */

static void open_member(struct gathering *self, struct member *member)
{
	char *subfolder = self->is_folder ? metric_files_subfolder(self->path, member->path) : NULL;

	member->tried = true;
	member->log = log_open_within(member->path, subfolder, self->reading,
	                              self->flags & LOG_FOLLOW, &self->trouble);
	free(subfolder);
}

static enum log_event poll_member(struct gathering *self, size_t index, bool follow)
{
	struct member *member = &self->members[index];

	if (!member->tried)
		open_member(self, member);
	if (!member->log) {
		self->turn++;
		return LOG_STILL;
	}
	if (!follow)
		log_unfollow(member->log);
	if (self->writer_ended)
		log_expect_end(member->log);
	if (log_poll(member->log) == LOG_RESTARTED && member->taken) {
		forget_text(self);
		return LOG_RESTARTED;
	}

	struct log_state state = log_state(member->log);
	uint64_t more = state.size - member->taken;

	if (more)
		extents_append(&self->text, index, member->taken, more);
	member->taken = state.size;
	/* Each is read through in turn, as a resumed run's file goes on from the one before. */
	self->turn += !state.busy;
	return more ? LOG_GREW : LOG_STILL;
}

enum log_event gathering_poll(struct gathering *self, bool follow)
{
	int64_t until = clock_ticks() + SLICE_MS;
	bool must_scan =
		!self->has_scanned || (follow && !self->busy && clock_ticks() >= self->next_scan);
	enum log_event gravest = must_scan && scan(self) ? LOG_RESTARTED : LOG_STILL;

	while (self->turn < self->count && clock_ticks() <= until) {
		enum log_event event = poll_member(self, self->turn, follow);

		gravest = GREATER(gravest, event);
	}
	self->busy = self->turn < self->count;
	self->turn = self->busy ? self->turn : 0;
	if (!follow && !self->busy && self->count && !self->text.size &&
	    !gathering_state(self).remark)
		problem_set(&self->trouble, "%s: it holds no scalars", self->path);
	return gravest;
}

void gathering_expect_end(struct gathering *self)
{
	self->writer_ended = true;
	self->has_scanned = false;
	self->turn = 0;
}

struct log_state gathering_state(const struct gathering *self)
{
	struct log_state all = { .size = self->text.size,
		                 .pipe = -1,
		                 .percent = 100,
		                 .busy = self->busy,
		                 .missing = !self->count && !self->too_many,
		                 .failed = self->too_many && !self->count,
		                 .remark = *self->trouble.text ? self->trouble.text : NULL };

	for (size_t i = 0; i < self->count; i++) {
		struct log_state one = self->members[i].log ? log_state(self->members[i].log)
		                                            : (struct log_state){ 0 };

		all.modified = GREATER(all.modified, one.modified);
		if (!all.remark && !one.remark_passes)
			all.remark = one.remark;
		if (self->busy && i == self->turn)
			all.percent =
				(int)LESSER((100 * i + (size_t)one.percent) / self->count, 99);
	}
	return all;
}

static int read_extent(void *context, struct extent extent, char *out)
{
	struct gathering *self = context;
	ssize_t count =
		log_read(self->members[extent.store].log, out, extent.length, extent.offset);

	return count < 0 ? (int)count : (uint64_t)count < extent.length ? -ESTALE : 0;
}

ssize_t gathering_read(struct gathering *self, char *out, size_t size, uint64_t offset)
{
	return extents_read(&self->text, read_extent, self, out, size, offset);
}
