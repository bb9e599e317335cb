#include "input/sniff.h"

#define TEXT_ENDING 24
#define TAR_MAGIC_AT 257

#define MAGIC(bytes)                                                                               \
	{                                                                                          \
		bytes, sizeof(bytes) - 1                                                           \
	}

/* In order, with ? for any byte. */
static const struct {
	struct span magic;
	struct kind kind;
} kinds[] = {
	{ MAGIC("\x1f\x8b"), { FORMAT_GZIP, "gzip" } },
	{ MAGIC("\x28\xb5\x2f\xfd"), { FORMAT_ZSTD, "zstd" } },
	{ MAGIC("\x50\x2a\x4d\x18"), { FORMAT_ZSTD, "zstd" } },
	{ MAGIC("\3757zXZ\0"), { FORMAT_XZ, "xz" } },
	{ MAGIC("BZh?1AY&SY"), { FORMAT_BZIP2, "bzip2" } },
	{ MAGIC("BZh?\x17rE8P"), { FORMAT_BZIP2, "bzip2" } },
	{ MAGIC("\x04\x22\x4d\x18"), { FORMAT_OTHER_COMPRESSION, "lz4" } },
	{ MAGIC("\x1f\x9d"), { FORMAT_OTHER_COMPRESSION, "compress" } },
	{ MAGIC("\x5d\0\0"), { FORMAT_OTHER_COMPRESSION, "lzma" } },
	{ MAGIC("LZIP\x01"), { FORMAT_OTHER_COMPRESSION, "lzip" } },
	{ MAGIC("\x89LZO"), { FORMAT_OTHER_COMPRESSION, "lzop" } },
	{ MAGIC("\xff\xfe\0\0"), { FORMAT_ENCODED, "UTF-32" } },
	{ MAGIC("\xff\xfe"), { FORMAT_ENCODED, "UTF-16" } },
	{ MAGIC("\xfe\xff"), { FORMAT_ENCODED, "UTF-16" } },
	{ MAGIC("7z\xbc\xaf"), { FORMAT_BINARY, "a 7-Zip archive" } },
	{ MAGIC("PK\x03\x04"), { FORMAT_BINARY, "a zip archive or a checkpoint" } },
	{ MAGIC("\177ELF"), { FORMAT_BINARY, "a program or a core dump" } },
	{ MAGIC("\x89HDF"), { FORMAT_BINARY, "HDF5" } },
	{ MAGIC("\x89PNG"), { FORMAT_BINARY, "a PNG image" } },
	{ MAGIC("\xff\xd8\xff"), { FORMAT_BINARY, "a JPEG image" } },
	{ MAGIC("\x93NUMPY"), { FORMAT_BINARY, "a NumPy array" } },
	{ MAGIC("\x80?\x95"), { FORMAT_BINARY, "a Python pickle" } },
	{ MAGIC("%PDF-"), { FORMAT_BINARY, "a PDF" } },
};

struct kind sniff_kind(struct span head, bool whole)
{
	for (size_t i = 0; i < COUNT_OF(kinds); i++) {
		struct span magic = kinds[i].magic;
		size_t same = 0;

		while (same < LESSER(head.len, magic.len) &&
		       (magic.ptr[same] == '?' || magic.ptr[same] == head.ptr[same]))
			same++;
		if (same == magic.len)
			return kinds[i].kind;
		if (same == head.len && !whole)
			return (struct kind){ FORMAT_UNDECIDED, "" };
	}
	if (head.len > TAR_MAGIC_AT && !head.ptr[TAR_MAGIC_AT - 1] &&
	    span_starts_with(span_from(head, TAR_MAGIC_AT), "ustar"))
		return (struct kind){ FORMAT_BINARY, "a tar archive" };
	return (struct kind){ FORMAT_TEXT, "text" };
}

/* NULs are left out: truncation and NFS leave stretches of them in ordinary logs. */
static bool is_odd(char c)
{
	unsigned char byte = c;

	return byte && byte < ' ' && byte != '\033' && (byte < '\a' || byte > '\r');
}

static bool has_many_odd_bytes(struct span sample)
{
	size_t odd = 0, others = 0;

	for (size_t i = 0; i < sample.len; i++) {
		odd += is_odd(sample.ptr[i]);
		others += sample.ptr[i] != 0;
	}
	return odd > 4 && odd * 25 > others;
}

static bool ends_in_text(struct span end)
{
	size_t length = span_ends_with(end, "\n") ? TEXT_ENDING : 4 * TEXT_ENDING, plain = 0;

	if (end.len < length)
		return false;
	for (size_t i = end.len - length; i < end.len; i++) {
		if (!end.ptr[i] || is_odd(end.ptr[i]))
			return false;
		plain += (unsigned char)end.ptr[i] < 0x80;
	}
	return plain * 8 >= length * 7;
}

bool sniff_binary(struct span head, struct span end)
{
	/* Some formats have a length, then a long header of text, then the numbers. */
	bool starts_with_number = head.len >= 8 && head.ptr[0] && memchr(head.ptr, 0, 8);

	return !ends_in_text(end) &&
	       (has_many_odd_bytes(head) || (starts_with_number && has_many_odd_bytes(end)));
}
