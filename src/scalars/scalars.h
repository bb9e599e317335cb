/* A file of metrics as lines of text: TensorBoard's events, a CSV history or a trainer state. */
#pragma once

#include "base/store.h"

#define SCALARS_SAMPLE (64 << 10) /* how much of a file's start may be needed to tell */

enum scalars_format {
	SCALARS_NONE, /* or not yet, if there are fewer bytes than the sample and more may come */
	SCALARS_EVENTS,
	SCALARS_HISTORY,
	SCALARS_TRAINER_STATE,
};

struct scalars;

/* `is_all` says that no more will follow. */
enum scalars_format scalars_format_of(struct span head, bool is_all);

/*
 * A reader for an input that begins with `head`, or NULL if that is of no such format. The
 * subfolder goes before each name; it is borrowed, and may be NULL. scalars_free() takes NULL.
 */
struct scalars *scalars_new(struct store input, struct span head, bool is_all,
                            const char *subfolder);
void scalars_free(struct scalars *scalars);

/*
 * Reads on in the first `size` bytes of the input, and lends the next text until the next call.
 * With `is_all`, a last row needs no line end. Returns 1 if there is more to do at once, 0 if not,
 * or a read's negative errno.
 */
int scalars_read(struct scalars *scalars, uint64_t size, bool is_all, struct span *text);

/* Whether a row that was taken for whole has grown since, so that the text must be begun again. */
bool scalars_outdated(const struct scalars *scalars);

uint64_t scalars_consumed(const struct scalars *scalars);

/* What is wrong with the input so far, worded to follow its name; or NULL. */
const char *scalars_remark(const struct scalars *scalars);
