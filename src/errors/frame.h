/* A place in the user's code. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct matcher;

/* Owns its text. With no path there is no frame; function and code may be NULL. */
struct frame {
	char *path, *function, *code;
	uint32_t line;
};

/* Adds what the latest match's path, line, function and source groups say. */
void frame_read(struct frame *frame, const struct matcher *matcher);

void frame_copy(struct frame *to, const struct frame *from);

/* "train.py:20 in main", with the whole path or only its last part. The caller frees it. */
char *frame_describe(const struct frame *frame, bool whole_path);

/* Whether both are known, and are the same line. */
bool frame_is_at(const struct frame *frame, const struct frame *other);

/* Whether it is known to be outside any function of its module. */
bool frame_is_top_level(const struct frame *frame);

/* Leaves the frame empty and usable. */
void frame_free(struct frame *frame);
