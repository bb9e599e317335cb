#include "scalars/event_file.h"

#include "scalars/event.h"

#define EVENT_FILE_HEADER 12
#define CASTAGNOLI 0x82f63b78
#define MASK_DELTA 0xa282ead8

enum {
	LENGTH_SIZE = 8,
	CHECKSUM_SIZE = 4,
	CHECKED_ALWAYS = 4096, /* a larger record is read through only if it has scalars */
};

/* CRC-32C, which zlib does not have. It starts from UINT32_MAX. */
static uint32_t crc_add(uint32_t crc, struct span bytes)
{
	static uint32_t table[256];

	for (uint32_t byte = table[255] ? 256 : 0; byte < 256; byte++) {
		table[byte] = byte;
		for (int bit = 0; bit < 8; bit++)
			table[byte] = table[byte] >> 1 ^ (table[byte] & 1 ? CASTAGNOLI : 0);
	}
	for (size_t i = 0; i < bytes.len; i++)
		crc = crc >> 8 ^ table[(crc ^ (unsigned char)bytes.ptr[i]) & 0xff];
	return crc;
}

static uint32_t crc_finish(uint32_t crc)
{
	return (~crc >> 15 | ~crc << 17) + MASK_DELTA;
}

uint32_t event_file_checksum(struct span bytes)
{
	return crc_finish(crc_add(UINT32_MAX, bytes));
}

bool event_file_begins(struct span head)
{
	return head.len >= EVENT_FILE_HEADER &&
	       event_file_checksum(span_slice(head, 0, LENGTH_SIZE)) ==
	               wire_little_endian(span_slice(head, LENGTH_SIZE, EVENT_FILE_HEADER));
}

static uint64_t stored_checksum(struct wire event)
{
	return wire_little_endian(
		wire_bytes((struct wire){ event.window, event.end, event.end + CHECKSUM_SIZE },
	                   CHECKSUM_SIZE));
}

static bool is_intact(struct wire event)
{
	uint32_t crc = UINT32_MAX;

	for (struct span bytes; (bytes = wire_bytes(event, WINDOW_SIZE)).len; event.at += bytes.len)
		crc = crc_add(crc, bytes);
	return crc_finish(crc) == stored_checksum(event);
}

static int corrupt(uint64_t offset, struct problem *problem)
{
	return problem_set(problem,
	                   "the record at byte %llu is corrupt; only what came before it is shown",
	                   (unsigned long long)offset);
}

int event_file_next(struct byte_window *window, uint64_t *offset, struct scalar_lines *lines,
                    struct problem *problem)
{
	struct span header = window_at(window, *offset, EVENT_FILE_HEADER);
	uint64_t start = *offset + EVENT_FILE_HEADER;

	if (header.len < EVENT_FILE_HEADER)
		return 0;
	if (!event_file_begins(header))
		return corrupt(*offset, problem);

	uint64_t length = wire_little_endian(span_slice(header, 0, LENGTH_SIZE));

	if (window->size - start < CHECKSUM_SIZE || length > window->size - start - CHECKSUM_SIZE)
		return 0;

	struct wire event = { window, start, start + length };

	if (length <= CHECKED_ALWAYS || event_read(event, NULL)) {
		if (!is_intact(event))
			return corrupt(*offset, problem);
		event_read(event, lines);
	}
	*offset = event.end + CHECKSUM_SIZE;
	return 1;
}
