/* A fast 64-bit hash for tables. Not for secrets, and not stored: it may change. */
#pragma once

#include "base/span.h"

static inline uint64_t hash_load(const char *bytes)
{
	uint64_t word;

	memcpy(&word, bytes, sizeof(word));
	return word;
}

static inline uint32_t hash_load_half(const char *bytes)
{
	uint32_t word;

	memcpy(&word, bytes, sizeof(word));
	return word;
}

static inline uint64_t hash_mix(uint64_t a, uint64_t b)
{
	__uint128_t product = (__uint128_t)(a ^ 0x9e3779b97f4a7c15) * (b ^ 0xd1b54a32d192ed03);

	return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint64_t hash_span(struct span text, uint64_t seed)
{
	const char *at = text.ptr, *end = at + text.len;
	uint64_t hash = seed ^ text.len * 0xa0761d6478bd642f;

	if (text.len < 16) {
		uint64_t low = 0, high = 0;

		if (text.len >= 8) {
			low = hash_load(at);
			high = hash_load(end - 8);
		} else if (text.len >= 4) {
			low = hash_load_half(at);
			high = hash_load_half(end - 4);
		} else if (text.len) {
			low = (uint8_t)at[0] | (uint8_t)at[text.len / 2] << 8 |
			      (uint8_t)end[-1] << 16;
		}
		return hash_mix(hash_mix(low, high), hash);
	}
	/* Chunks' hashes are added, so that none waits for the one before. The salt keeps their
	 * order. */
	for (uint64_t salt = 0; end - at > 16; at += 16, salt += 0x8ebc6af09c88c6e3)
		hash += hash_mix(hash_load(at) + salt, hash_load(at + 8) ^ salt);
	return hash_mix(hash_load(end - 16), hash_load(end - 8) ^ hash);
}
