/* Descriptors. Calls that can fail return a negative errno. */
#pragma once

#include <sys/stat.h>
#include <sys/types.h>

#include "base/span.h"
#include "base/store.h"

/* Writes all of it, waiting if the descriptor is non-blocking. Returns 0. */
int io_write(int fd, struct span bytes);

/* Like pread(), but stops short only at the end of the file. Returns the count. */
ssize_t io_read_at(int fd, char *out, size_t size, uint64_t offset);

/* The bytes that io_read_at() puts in `out`, which are none if it fails. */
struct span io_sample(int fd, char *out, size_t size, uint64_t offset);

/* Reads through the descriptor, which must outlive it. */
struct store io_store(int *fd);

/* Whether a read would return within `wait` milliseconds. */
bool io_readable(int fd, int wait);

/* Each returns the descriptor, and passes a negative one through. */
int io_close_on_exec(int fd);
int io_never_block(int fd);

/* A pipe that is closed on exec. Returns 0. */
int io_pipe(int ends[2]);

/*
 * How many more bytes tftail may add to a file of which it has written `taken`, so that the job
 * keeps room on that disk: all but its last 16 GiB, or else a quarter of what that leaves free.
 */
uint64_t io_room(int fd, uint64_t taken);

/* Closes *fd, if it is open, and sets it to -1. */
void io_close(int *fd);

bool io_is_null_device(const struct stat *status);

static inline bool io_same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}
