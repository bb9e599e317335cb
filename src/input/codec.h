/* The libraries that decompress, behind one interface. */
#pragma once

#include "input/sniff.h"

struct codec;

enum codec_result {
	CODEC_MIDWAY,
	CODEC_ENDED, /* a member has; another needs a new codec */
	CODEC_DAMAGED,
	CODEC_TOO_LARGE, /* its window needs more memory than is allowed */
};

/* What a step has left of its input, and of the room for its output. */
struct codec_io {
	struct span in;
	char *out;
	size_t room;
};

/* Whether this build decompresses the format. */
bool codec_exists(enum format format);

/* For one member of a format that exists. codec_free() takes NULL. */
struct codec *codec_new(enum format format);
void codec_free(struct codec *codec);

/* Gives all the output that the input so far allows, room permitting. */
enum codec_result codec_step(struct codec *codec, struct codec_io *io);
