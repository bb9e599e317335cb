/*
 * A file followed by name, by polling. What it held before a rotation and what it holds since
 * are one sequence of bytes.
 */
#pragma once

#include <sys/stat.h>
#include <sys/types.h>

#include "base/span.h"

struct follower;

enum follower_flags {
	FOLLOWER_ONE_FILE = 1, /* another file that takes the name is ignored */
	FOLLOWER_HOLES = 2,    /* NULs may yet turn into text */
};

enum follower_event {
	FOLLOWER_STILL,
	FOLLOWER_GREW,
	FOLLOWER_FILLED,    /* it grew by text that belongs before some that was read already */
	FOLLOWER_ROTATED,   /* and what was read before still stands */
	FOLLOWER_TRUNCATED, /* what was read before is gone, and offsets start again from 0 */
	FOLLOWER_REPLACED,  /* likewise */
};

/* The file need not exist yet. Nothing is known until the first follower_poll(). */
struct follower *follower_new(const char *path, unsigned flags);

/* Follows an open file that has no name, and takes over the descriptor. */
struct follower *follower_adopt(int fd, unsigned flags);

void follower_free(struct follower *follower);

enum follower_event follower_poll(struct follower *follower);

/* Why the last poll could not open the name, as a negative errno; else 0. */
int follower_trouble(const struct follower *follower);

/* Whether a poll would find more. */
bool follower_outgrown(const struct follower *follower);

/* Whether it holds that file open, under whatever name the file has now. */
bool follower_holds(const struct follower *follower, const struct stat *file);

/* Drops what came before the current file, so that offsets start again from 0. */
void follower_forget_past(struct follower *follower);

/* Goes on in another file, as if the log had been rotated. */
void follower_continue(struct follower *follower, const char *path);

/* The current file's bytes, and all later ones, are now in another. */
void follower_move(struct follower *follower, const char *path);

uint64_t follower_size(const struct follower *follower);
int64_t follower_modified(const struct follower *follower); /* milliseconds since 1970 */

/* Like pread(), but returns a negative errno: -ESTALE if the bytes are no longer there. */
ssize_t follower_read(struct follower *follower, char *out, size_t size, uint64_t offset);
