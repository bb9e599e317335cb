#include "input/decoder.h"

#include <errno.h>
#include <iconv.h>
#define ZLIB_CONST
#include <zlib.h>
#ifdef HAVE_LIBARCHIVE
#include <archive.h>
#endif

#include "base/memory.h"
#include "base/utf8.h"

#define GZIP_WINDOW (16 + MAX_WBITS)

struct decoder {
	enum format format;
	struct decoder_input input;
	uint64_t available, consumed;
	enum decoder_state state;
	int error;
	z_stream gzip;
	iconv_t utf16;
	struct archive *archive;
	bool archive_begun;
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

static size_t read_gzip(struct decoder *decoder, char *out, size_t size)
{
	z_stream *gzip = &decoder->gzip;

	gzip->next_out = (Bytef *)out;
	gzip->avail_out = (uInt)size;
	while (gzip->avail_out && decoder->state != DECODER_DAMAGED) {
		struct span input = peek(decoder);
		size_t padding = 0;

		/* Members may follow one another, with or without zeros between. */
		while (decoder->state == DECODER_WHOLE && padding < input.len &&
		       !input.ptr[padding])
			padding++;
		decoder->consumed += padding;
		if (padding)
			continue;
		gzip->next_in = (const Bytef *)input.ptr;
		gzip->avail_in = (uInt)input.len;

		int result = inflate(gzip, Z_NO_FLUSH);

		decoder->consumed += input.len - gzip->avail_in;
		if (result == Z_BUF_ERROR)
			break;
		decoder->state = result == Z_OK           ? DECODER_MIDWAY
		                 : result == Z_STREAM_END ? DECODER_WHOLE
		                                          : DECODER_DAMAGED;
		if (result == Z_STREAM_END)
			inflateReset(gzip);
	}
	return size - gzip->avail_out;
}

static size_t read_utf16(struct decoder *decoder, char *out, size_t size)
{
	struct span input = peek(decoder);
	char *from = decoder->bytes, *to = out;
	size_t left = input.len, room = size, mark = strlen(UTF8_REPLACEMENT_TEXT);

	while (iconv(decoder->utf16, &from, &left, &to, &room) == (size_t)-1 && errno == EILSEQ &&
	       room > mark) {
		to += utf8_write(UTF8_REPLACEMENT, to);
		room -= mark;
		from += 2;
		left -= 2;
	}
	decoder->consumed += input.len - left;
	return size - room;
}

#ifdef HAVE_LIBARCHIVE

static la_ssize_t supply_archive(struct archive *archive, void *context, const void **bytes)
{
	struct decoder *decoder = context;
	struct span input = peek(decoder);

	(void)archive;
	decoder->consumed += input.len;
	*bytes = input.ptr;
	return decoder->error ? -1 : (la_ssize_t)input.len;
}

/* A filter that was left out of libarchive only warns, and would then run a program. */
static bool open_archive(struct decoder *decoder)
{
	struct archive *archive = decoder->archive = archive_read_new();
	int (*support)(struct archive *) =
		decoder->format == FORMAT_ZSTD ? archive_read_support_filter_zstd
		: decoder->format == FORMAT_XZ ? archive_read_support_filter_xz
					       : archive_read_support_filter_bzip2;

	return archive && support(archive) == ARCHIVE_OK &&
	       archive_read_support_format_raw(archive) == ARCHIVE_OK &&
	       archive_read_support_format_empty(archive) == ARCHIVE_OK;
}

static void close_archive(struct decoder *decoder)
{
	archive_read_free(decoder->archive);
	decoder->archive = NULL;
}

static size_t read_archive(struct decoder *decoder, char *out, size_t size)
{
	struct archive_entry *entry;
	la_ssize_t result = ARCHIVE_OK;

	if (!decoder->archive)
		return 0;
	if (!decoder->archive_begun) {
		decoder->archive_begun = true;
		result = archive_read_open(decoder->archive, decoder, NULL, supply_archive, NULL);
		if (result == ARCHIVE_OK)
			result = archive_read_next_header(decoder->archive, &entry);
	}
	if (result == ARCHIVE_OK && (result = archive_read_data(decoder->archive, out, size)) > 0)
		return result;
	if (result < 0)
		decoder->state = DECODER_DAMAGED;
	close_archive(decoder);
	return 0;
}

#else

static bool open_archive(struct decoder *decoder)
{
	(void)decoder;
	return false;
}

static void close_archive(struct decoder *decoder)
{
	(void)decoder;
}

static size_t read_archive(struct decoder *decoder, char *out, size_t size)
{
	(void)decoder, (void)out, (void)size;
	return 0;
}

#endif

struct decoder *decoder_new(enum format format, struct decoder_input input)
{
	struct decoder *decoder = xcalloc(1, sizeof(*decoder));
	bool ready;

	decoder->format = format;
	decoder->input = input;
	if (format == FORMAT_GZIP) {
		ready = inflateInit2(&decoder->gzip, GZIP_WINDOW) == Z_OK;
	} else if (format == FORMAT_UTF16) {
		decoder->utf16 = iconv_open("UTF-8", "UTF-16");
		ready = (intptr_t)decoder->utf16 != -1;
	} else {
		ready = open_archive(decoder);
	}
	if (ready)
		return decoder;
	close_archive(decoder);
	free(decoder);
	return NULL;
}

void decoder_free(struct decoder *decoder)
{
	if (decoder->format == FORMAT_GZIP)
		inflateEnd(&decoder->gzip);
	else if (decoder->format == FORMAT_UTF16)
		iconv_close(decoder->utf16);
	close_archive(decoder);
	free(decoder);
}

bool decoder_resumes(const struct decoder *decoder)
{
	return decoder->format == FORMAT_GZIP || decoder->format == FORMAT_UTF16;
}

ssize_t decoder_read(struct decoder *decoder, uint64_t available, char *out, size_t size)
{
	decoder->available = available;
	decoder->error = 0;

	size_t count = decoder->format == FORMAT_GZIP    ? read_gzip(decoder, out, size)
	               : decoder->format == FORMAT_UTF16 ? read_utf16(decoder, out, size)
	                                                 : read_archive(decoder, out, size);

	return count ? (ssize_t)count : decoder->error;
}

uint64_t decoder_consumed(const struct decoder *decoder)
{
	return decoder->consumed;
}

enum decoder_state decoder_state(const struct decoder *decoder)
{
	return decoder->state;
}
