#include "input/codec.h"

#define ZLIB_CONST
#include <zlib.h>
#ifdef HAVE_LIBLZMA
#include <lzma.h>
#endif
#ifdef HAVE_LIBZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif
#ifdef HAVE_LIBBZ2
#include <bzlib.h>
#endif

#include "base/memory.h"

#define GZIP_WINDOW (16 + MAX_WBITS)
#define XZ_MEMORY_MAX (512 << 20)

/* begin() returns NULL only for want of memory. */
struct library {
	void *(*begin)(void);
	enum codec_result (*step)(void *state, struct codec_io *io);
	void (*end)(void *state);
};

struct codec {
	const struct library *library;
	void *state;
};

static void leave(struct codec_io *io, size_t in, size_t room)
{
	io->in = span_from(io->in, io->in.len - in);
	io->out += io->room - room;
	io->room = room;
}

static void *begin_gzip(void)
{
	z_stream *gzip = xcalloc(1, sizeof(*gzip));

	if (inflateInit2(gzip, GZIP_WINDOW) == Z_OK)
		return gzip;
	free(gzip);
	return NULL;
}

static enum codec_result step_gzip(void *state, struct codec_io *io)
{
	z_stream *gzip = state;

	gzip->next_in = (const Bytef *)io->in.ptr;
	gzip->avail_in = (uInt)io->in.len;
	gzip->next_out = (Bytef *)io->out;
	gzip->avail_out = (uInt)io->room;

	int result = inflate(gzip, Z_NO_FLUSH);

	leave(io, gzip->avail_in, gzip->avail_out);
	return result == Z_OK || result == Z_BUF_ERROR ? CODEC_MIDWAY
	       : result == Z_STREAM_END                ? CODEC_ENDED
	                                               : CODEC_DAMAGED;
}

static void end_gzip(void *state)
{
	inflateEnd(state);
	free(state);
}

#ifdef HAVE_LIBLZMA
static void *begin_xz(void)
{
	lzma_stream *xz = xcalloc(1, sizeof(*xz));

	if (lzma_stream_decoder(xz, XZ_MEMORY_MAX, 0) == LZMA_OK)
		return xz;
	free(xz);
	return NULL;
}

static enum codec_result step_xz(void *state, struct codec_io *io)
{
	lzma_stream *xz = state;

	xz->next_in = (const uint8_t *)io->in.ptr;
	xz->avail_in = io->in.len;
	xz->next_out = (uint8_t *)io->out;
	xz->avail_out = io->room;

	lzma_ret result = lzma_code(xz, LZMA_RUN);

	leave(io, xz->avail_in, xz->avail_out);
	return result == LZMA_OK || result == LZMA_BUF_ERROR ? CODEC_MIDWAY
	       : result == LZMA_STREAM_END                   ? CODEC_ENDED
	       : result == LZMA_MEMLIMIT_ERROR               ? CODEC_TOO_LARGE
	                                                     : CODEC_DAMAGED;
}

static void end_xz(void *state)
{
	lzma_end(state);
	free(state);
}
#endif

#ifdef HAVE_LIBZSTD
static void *begin_zstd(void)
{
	return ZSTD_createDStream();
}

static enum codec_result step_zstd(void *state, struct codec_io *io)
{
	ZSTD_inBuffer in = { io->in.ptr, io->in.len, 0 };
	ZSTD_outBuffer out = { io->out, io->room, 0 };
	size_t result = ZSTD_decompressStream(state, &out, &in);
	ZSTD_ErrorCode error = ZSTD_getErrorCode(result);

	leave(io, in.size - in.pos, out.size - out.pos);
	if (error == ZSTD_error_frameParameter_windowTooLarge)
		return CODEC_TOO_LARGE;
	return error ? CODEC_DAMAGED : result ? CODEC_MIDWAY : CODEC_ENDED;
}

static void end_zstd(void *state)
{
	ZSTD_freeDStream(state);
}
#endif

#ifdef HAVE_LIBBZ2
static void *begin_bzip2(void)
{
	bz_stream *bzip2 = xcalloc(1, sizeof(*bzip2));

	if (BZ2_bzDecompressInit(bzip2, 0, 0) == BZ_OK)
		return bzip2;
	free(bzip2);
	return NULL;
}

static enum codec_result step_bzip2(void *state, struct codec_io *io)
{
	bz_stream *bzip2 = state;

	bzip2->next_in = (char *)io->in.ptr;
	bzip2->avail_in = (unsigned)io->in.len;
	bzip2->next_out = io->out;
	bzip2->avail_out = (unsigned)io->room;

	int result = BZ2_bzDecompress(bzip2);

	leave(io, bzip2->avail_in, bzip2->avail_out);
	return result == BZ_OK           ? CODEC_MIDWAY
	       : result == BZ_STREAM_END ? CODEC_ENDED
	                                 : CODEC_DAMAGED;
}

static void end_bzip2(void *state)
{
	BZ2_bzDecompressEnd(state);
	free(state);
}
#endif

static const struct library libraries[] = {
	[FORMAT_GZIP] = { begin_gzip, step_gzip, end_gzip },
#ifdef HAVE_LIBLZMA
	[FORMAT_XZ] = { begin_xz, step_xz, end_xz },
#endif
#ifdef HAVE_LIBZSTD
	[FORMAT_ZSTD] = { begin_zstd, step_zstd, end_zstd },
#endif
#ifdef HAVE_LIBBZ2
	[FORMAT_BZIP2] = { begin_bzip2, step_bzip2, end_bzip2 },
#endif
};

bool codec_exists(enum format format)
{
	return format < COUNT_OF(libraries) && libraries[format].begin;
}

struct codec *codec_new(enum format format)
{
	struct codec *codec = xcalloc(1, sizeof(*codec));

	codec->library = &libraries[format];
	codec->state = xchecked(codec->library->begin());
	return codec;
}

void codec_free(struct codec *codec)
{
	if (codec)
		codec->library->end(codec->state);
	free(codec);
}

enum codec_result codec_step(struct codec *codec, struct codec_io *io)
{
	return codec->library->step(codec->state, io);
}
