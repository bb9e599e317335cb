/*
 * One of the files that a followed name has stood for, known by its inode and by its content.
 * Only as many parts keep a descriptor as the process can spare. For one thread.
 */
#pragma once

#include <sys/stat.h>
#include <sys/types.h>

#include "base/span.h"

/* Owns its path, descriptor and sample. An empty one is zeroed but for fd. */
struct part {
	char *path; /* where it was last seen, or NULL */
	int fd;     /* or -1, and it is opened for each read */
	dev_t device;
	ino_t inode;
	uint64_t size;
	char *ends; /* a sample of each end of its bytes */
	struct timespec modified;
};

/* A file while it is being looked at. */
struct open_file {
	int fd;
	struct stat status;
};

/* Opens a regular file, which the caller closes. 0, or a negative errno and an fd of -1. */
int part_open_file(const char *path, struct open_file *file);

/* Makes the file the part's own, keeping its size. The path is copied, and may be NULL. */
void part_bind(struct part *part, const char *path, const struct open_file *file);
void part_release(struct part *part);

/* Takes whatever the file has beyond the part's size, and returns how much that is. */
uint64_t part_extend(struct part *part, const struct open_file *file);

/* Whether the file has the part's inode; and whether it starts with the part's bytes. */
bool part_is(const struct part *part, const struct open_file *file);
bool part_fits(const struct part *part, const struct open_file *file);

/* Whether it is held open and still has a name somewhere. */
bool part_is_on_disk(const struct part *part);

/* Like pread(), but returns a negative errno. A file that has gone reads as empty. */
ssize_t part_read(const struct part *part, char *out, size_t size, uint64_t offset);
