#include "input/decoder.h"

#include <errno.h>
#include <iconv.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "input/codec.h"

struct decoder {
	struct store input;
	uint64_t available, consumed;
	int error;
	enum format format;  /* of the compression, or FORMAT_TEXT */
	struct codec *codec; /* NULL between members, as one can take much memory */
	enum codec_result result;
	bool filled; /* the codec ran out of room, and may have more without more input */
	iconv_t converter;
	size_t unit; /* the bytes to skip where the text is invalid */
	char bytes[16 << 10];
};

/* The next input, which is not yet counted as consumed. Empty at the end, or on an error. */
static struct span peek(struct decoder *decoder)
{
	size_t wanted = LESSER(sizeof(decoder->bytes), decoder->available - decoder->consumed);
	ssize_t count = decoder->input.read(decoder->input.context, decoder->bytes, wanted,
	                                    decoder->consumed);

	decoder->error = (int)LESSER(count, 0);
	return (struct span){ decoder->bytes, GREATER(count, 0) };
}

/* Members may follow one another, with or without zeros between. */
static void step(struct decoder *decoder, struct codec_io *io)
{
	while (!decoder->codec && io->in.len && !*io->in.ptr)
		io->in = span_from(io->in, 1);
	if (!decoder->codec && !io->in.len)
		return;
	if (!decoder->codec)
		decoder->codec = codec_new(decoder->format);
	decoder->result = codec_step(decoder->codec, io);
	if (decoder->result != CODEC_MIDWAY) {
		codec_free(decoder->codec);
		decoder->codec = NULL;
	}
}

static size_t decompress(struct decoder *decoder, char *out, size_t size)
{
	struct codec_io io = { .out = out, .room = size };

	while (io.room && !decoder_gave_up(decoder)) {
		size_t offered = (io.in = peek(decoder)).len;

		if (!offered && !decoder->filled)
			break;
		step(decoder, &io);
		decoder->consumed += offered - io.in.len;
		decoder->filled = !io.room;
	}
	return size - io.room;
}

static size_t convert(struct decoder *decoder, char *out, size_t size)
{
	size_t room = size, mark = strlen(UTF8_REPLACEMENT_TEXT);

	/* Byte order marks and shifts are consumed and give nothing. */
	for (size_t taken = 1; taken && room == size; decoder->consumed += taken) {
		size_t offered = peek(decoder).len, left = offered;
		char *from = decoder->bytes;

		while (iconv(decoder->converter, &from, &left, &out, &room) == (size_t)-1 &&
		       errno == EILSEQ && room > mark && left >= decoder->unit) {
			out += utf8_write(UTF8_REPLACEMENT, out);
			room -= mark;
			from += decoder->unit;
			left -= decoder->unit;
		}
		taken = offered - left;
	}
	return size - room;
}

/* How many bytes a newline takes. It is written twice, as a byte order mark may come first. */
static size_t unit_of(const char *encoding)
{
	iconv_t reverse = iconv_open(encoding, "UTF-8");
	size_t unit = 1;

	if ((intptr_t)reverse == -1)
		return unit;
	for (int i = 0; i < 2; i++) {
		char newline = '\n', bytes[16], *from = &newline, *to = bytes;
		size_t left = 1, room = sizeof(bytes);

		iconv(reverse, &from, &left, &to, &room);
		unit = GREATER(sizeof(bytes) - room, 1);
	}
	iconv_close(reverse);
	return unit;
}

static struct decoder *decoder_new(enum format format, struct store input)
{
	struct decoder *decoder = xcalloc(1, sizeof(*decoder));

	decoder->format = format;
	decoder->input = input;
	decoder->result = CODEC_ENDED;
	return decoder;
}

struct decoder *decoder_for_compression(enum format format, struct store input)
{
	return codec_exists(format) ? decoder_new(format, input) : NULL;
}

struct decoder *decoder_for_encoding(const char *encoding, struct store input)
{
	iconv_t converter = iconv_open("UTF-8", encoding);

	if ((intptr_t)converter == -1)
		return NULL;

	struct decoder *decoder = decoder_new(FORMAT_TEXT, input);

	decoder->converter = converter;
	decoder->unit = unit_of(encoding);
	return decoder;
}

void decoder_free(struct decoder *decoder)
{
	if (decoder->format == FORMAT_TEXT)
		iconv_close(decoder->converter);
	codec_free(decoder->codec);
	free(decoder);
}

ssize_t decoder_read(struct decoder *decoder, uint64_t available, char *out, size_t size)
{
	decoder->available = available;
	decoder->error = 0;

	size_t count = decoder->format == FORMAT_TEXT ? convert(decoder, out, size)
	                                              : decompress(decoder, out, size);

	return count ? (ssize_t)count : decoder->error;
}

uint64_t decoder_consumed(const struct decoder *decoder)
{
	return decoder->consumed;
}

const char *decoder_fault(const struct decoder *decoder)
{
	static const char *const faults[] = {
		[CODEC_MIDWAY] = "cut short",
		[CODEC_DAMAGED] = "damaged",
		[CODEC_TOO_LARGE] = "packed with too large a window",
	};

	return faults[decoder->result];
}

bool decoder_gave_up(const struct decoder *decoder)
{
	return decoder->result == CODEC_DAMAGED || decoder->result == CODEC_TOO_LARGE;
}
