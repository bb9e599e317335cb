#include "base/bytes.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "base/hash.h"

#define EACH(byte) ((uint64_t)0x0101010101010101 * (byte))

/* Sixteen bytes from index 16 - n keep the first n of a chunk. */
static const char keep_first[32] =
	"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

/* The top bit of each byte that lies between two ASCII values. */
static uint64_t within(uint64_t word, unsigned low, unsigned high)
{
	uint64_t seven = word & EACH(0x7f);

	return (seven + EACH(0x80 - low)) & ~(seven + EACH(0x7f - high)) & ~word & EACH(0x80);
}

static uint64_t zero_digits(uint64_t word)
{
	return word & ~((within(word, '0', '9') >> 7) * 0x0f);
}

/* The compiler turns these into whatever vector instructions the processor has. */
typedef unsigned char lanes __attribute__((vector_size(16)));

static lanes lanes_at(const char *bytes)
{
	lanes loaded;

	memcpy(&loaded, bytes, sizeof(loaded));
	return loaded;
}

static lanes lanes_within(lanes bytes, unsigned char low, unsigned char high)
{
	return (lanes)((lanes)(bytes - low) <= (unsigned char)(high - low));
}

/* The first lane that is set, or 16. */
static size_t first_lane(lanes found)
{
#ifdef __SSE2__
	return __builtin_ctz(_mm_movemask_epi8((__m128i)found) | 1 << 16);
#else
	uint64_t low = bytes_load((const char *)&found),
		 high = bytes_load((const char *)&found + 8);

	return low ? __builtin_ctzll(low) / 8 : high ? 8 + __builtin_ctzll(high) / 8 : 16;
#endif
}

void bytes_fold(struct span text, char *out)
{
	if (text.len < 16) {
		for (size_t at = 0; at < text.len; at++)
			out[at] = bytes_fold_one(text.ptr[at]);
		return;
	}
	for (size_t next = 0; next < text.len; next += 16) {
		size_t at = LESSER(next, text.len - 16);
		lanes bytes = lanes_at(text.ptr + at);

		bytes = (bytes & ~(lanes_within(bytes, '0', '9') & 0x0f)) |
		        (lanes_within(bytes, 'A', 'Z') & 0x20);
		memcpy(out + at, &bytes, sizeof(bytes));
	}
}

/* The first offset from `from` on whose byte is within a range, or if not `within` outside it. */
static inline size_t find_range(struct span text, size_t from, unsigned char low,
                                unsigned char high, bool within)
{
	lanes flip = (lanes){ 0 } - (unsigned char)!within;

	for (; from + 16 <= text.len; from += 16) {
		size_t lane = first_lane(lanes_within(lanes_at(text.ptr + from), low, high) ^ flip);

		if (lane < 16)
			return from + lane;
	}
	if (text.len >= 16 && from < text.len) {
		lanes last = lanes_within(lanes_at(text.ptr + text.len - 16), low, high) ^ flip;

		return text.len - 16 + first_lane(last & ~lanes_at(keep_first + (text.len - from)));
	}
	while (from < text.len && ((uint8_t)(text.ptr[from] - low) <= high - low) != within)
		from++;
	return from;
}

size_t bytes_find_digit(struct span text, size_t from)
{
	return find_range(text, from, '0', '9', true);
}

size_t bytes_skip_printable(struct span text, size_t from)
{
	return find_range(text, from, ' ', '~', false);
}

size_t bytes_find_gap(struct span text, size_t from)
{
	for (; from < text.len; from += 16) {
		lanes bytes = lanes_at(text.ptr + from), second = lanes_at(text.ptr + from + 1);
		size_t lane = first_lane((lanes)((bytes == ' ') & (second == ' ')) |
		                         (lanes)(bytes == '\t') | (lanes)(bytes == '|') |
		                         (lanes)((bytes == 0xe2) & (second == 0x94)));

		if (lane < 16)
			return LESSER(from + lane, text.len);
	}
	return text.len;
}

size_t bytes_find_number(struct span text, size_t from)
{
	for (; from < text.len; from += 16) {
		lanes bytes = lanes_at(text.ptr + from), first = bytes | 0x20;
		lanes second = lanes_at(text.ptr + from + 1) | 0x20,
		      third = lanes_at(text.ptr + from + 2) | 0x20;
		size_t lane =
			first_lane(lanes_within(bytes, '0', '9') |
		                   (lanes)((first == 'n') & (second == 'a') & (third == 'n')) |
		                   (lanes)((first == 'i') & (second == 'n') & (third == 'f')));

		if (lane < 16)
			return LESSER(from + lane, text.len);
	}
	return text.len;
}

/*
 * A segment's hash is built as two sums, for the low and high words of its chunks. Each takes the
 * product of one word's halves, under a key that changes with the chunk's place, and the other
 * word whole. That suits vector multipliers, which have only 32 bits.
 */
#define LOW_KEY 0xbe4ba423396cfeb8
#define HIGH_KEY 0x1cad21f72c81017c
#define KEY_STEP 0xdb979083e96dd4df

static uint64_t product_of_halves(uint64_t word)
{
	return (word & UINT32_MAX) * (word >> 32);
}

struct segment bytes_segment_portable(struct span text)
{
	uint64_t low_sum = 0, high_sum = 0, odd = 0;

	for (size_t at = 0;; at += 16) {
		const char *chunk = text.ptr + at;
		uint64_t low = hash_load(chunk), high = hash_load(chunk + 8);
		size_t len = LESSER(text.len - at, 16);

		if (within(low, '\n', '\r') | within(high, '\n', '\r'))
			for (size_t i = 0; i < len; i++)
				if (chunk[i] == '\n' || chunk[i] == '\r')
					len = i;

		uint64_t keep_low = hash_load(keep_first + 16 - len);
		uint64_t keep_high = hash_load(keep_first + 24 - len);

		odd |= (~within(low, ' ', '~') & keep_low) | (~within(high, ' ', '~') & keep_high);
		low = zero_digits(low) & keep_low;
		high = zero_digits(high) & keep_high;
		low_sum += product_of_halves(low ^ (LOW_KEY + at / 16 * KEY_STEP)) + high;
		high_sum += product_of_halves(high ^ (HIGH_KEY + at / 16 * KEY_STEP)) + low;
		if (len < 16)
			return (struct segment){ at + len, hash_mix(low_sum + at + len, high_sum),
				                 !(odd & EACH(0x80)) };
	}
}

#ifdef __SSE2__
static __m128i add_chunk(__m128i sums, __m128i chunk, __m128i keys)
{
	/* Moved so that "9" is the greatest signed byte, the digits are the top ten. */
	__m128i digits =
		_mm_cmpgt_epi8(_mm_add_epi8(chunk, _mm_set1_epi8(127 - '9')), _mm_set1_epi8(117));
	__m128i masked = _mm_andnot_si128(_mm_and_si128(digits, _mm_set1_epi8(0x0f)), chunk);
	__m128i keyed = _mm_xor_si128(masked, keys);
	__m128i products = _mm_mul_epu32(keyed, _mm_shuffle_epi32(keyed, _MM_SHUFFLE(3, 3, 1, 1)));

	return _mm_add_epi64(
		sums, _mm_add_epi64(products, _mm_shuffle_epi32(masked, _MM_SHUFFLE(1, 0, 3, 2))));
}

struct segment bytes_segment(struct span text)
{
	__m128i sums = _mm_setzero_si128(),
		keys = _mm_set_epi64x((int64_t)HIGH_KEY, (int64_t)LOW_KEY);
	bool ascii = true;

	for (size_t at = 0;; at += 16) {
		__m128i chunk = _mm_loadu_si128((const __m128i *)(text.ptr + at));
		/* Adding one makes DEL negative too, like the bytes above it. */
		unsigned odd = _mm_movemask_epi8(_mm_cmplt_epi8(
			_mm_add_epi8(chunk, _mm_set1_epi8(1)), _mm_set1_epi8(' ' + 1)));

		if (odd || text.len - at < 16) {
			unsigned ends = _mm_movemask_epi8(
				_mm_or_si128(_mm_cmpeq_epi8(chunk, _mm_set1_epi8('\n')),
			                     _mm_cmpeq_epi8(chunk, _mm_set1_epi8('\r'))));
			size_t len = __builtin_ctz(ends | 1U << LESSER(text.len - at, 16));

			ascii &= !(odd & ((1U << len) - 1));
			if (len < 16) {
				__m128i keep =
					_mm_loadu_si128((const __m128i *)(keep_first + 16 - len));
				uint64_t words[2];

				_mm_storeu_si128((__m128i *)words,
				                 add_chunk(sums, _mm_and_si128(chunk, keep), keys));
				return (struct segment){ at + len,
					                 hash_mix(words[0] + at + len, words[1]),
					                 ascii };
			}
		}
		sums = add_chunk(sums, chunk, keys);
		keys = _mm_add_epi64(keys, _mm_set1_epi64x((int64_t)KEY_STEP));
	}
}
#else
struct segment bytes_segment(struct span text)
{
	return bytes_segment_portable(text);
}
#endif
