/*
 * After a short header, the file is a LevelDB log: blocks of 32 KiB, filled with checksummed
 * chunks, which join up into protocol buffers of the type wandb_internal.Record.
 */
#include "input/wandb_file.h"

#include <zlib.h>

#include "base/buffer.h"
#include "scalars/wire.h"

#define MAGIC ":W&B"
#define FILE_HEADER 7
#define CHUNK_HEADER 7
#define BLOCK (32 << 10)
#define RECORD_MAX (64 << 20)
#define END_BLOCKS 64 /* only a summary and a list of files follow the exit status */

enum {
	CHUNK_WHOLE = 1,
	CHUNK_FIRST,
	CHUNK_MIDDLE,
	CHUNK_LAST
};
enum {
	RECORD_OUTPUT = 4,
	RECORD_OUTPUT_RAW = 13,
	RECORD_EXIT = 18
};
enum {
	OUTPUT_LINE = 3,
	EXIT_CODE = 1
};

struct journal {
	FILE *console;
	struct buffer record;
	bool is_in_record;
	struct byte_window window; /* onto the record */
	int exit_status;
};

static ssize_t read_record(void *context, char *out, size_t size, uint64_t offset)
{
	memcpy(out, ((struct buffer *)context)->data + offset, size);
	return (ssize_t)size;
}

static void take_field(struct journal *journal, struct wire_field outer)
{
	bool is_output = outer.number == RECORD_OUTPUT || outer.number == RECORD_OUTPUT_RAW;
	struct wire_field field;

	/* A zero is not written. */
	if (outer.number == RECORD_EXIT)
		journal->exit_status = 0;
	while ((is_output || outer.number == RECORD_EXIT) && wire_next(&outer.inner, &field)) {
		if (!is_output && field.number == EXIT_CODE)
			journal->exit_status = field.bits < 256 ? (int)field.bits : 255;
		else if (is_output && field.number == OUTPUT_LINE && journal->console)
			fwrite(journal->record.data + field.inner.at, 1,
			       field.inner.end - field.inner.at, journal->console);
	}
}

static void take_chunk(struct journal *journal, int type, struct span data)
{
	if (type == CHUNK_WHOLE || type == CHUNK_FIRST) {
		journal->record.len = 0;
		journal->is_in_record = true;
	}
	journal->is_in_record &= journal->record.len + data.len <= RECORD_MAX;
	if (journal->is_in_record)
		buffer_add(&journal->record, data);
	if (!journal->is_in_record || type == CHUNK_FIRST || type == CHUNK_MIDDLE)
		return;

	struct wire wire = { &journal->window, 0, journal->record.len };

	journal->is_in_record = false;
	journal->window.size = journal->record.len;
	journal->window.len = 0;
	for (struct wire_field field; wire_next(&wire, &field);)
		take_field(journal, field);
}

/* Returns false if it is damaged. The last may stop anywhere, as it is being written. */
static bool take_block(struct journal *journal, struct span block, bool is_last)
{
	while (block.len >= CHUNK_HEADER && block.ptr[6]) {
		size_t end = CHUNK_HEADER + wire_little_endian(span_slice(block, 4, 6));

		if (end > block.len)
			return is_last;
		if (crc32(0, (const Bytef *)block.ptr + 6, end - 6) !=
		    wire_little_endian(span_slice(block, 0, 4)))
			return false;
		take_chunk(journal, block.ptr[6], span_slice(block, CHUNK_HEADER, end));
		block = span_from(block, end);
	}
	return true;
}

int wandb_file_read(struct store store, uint64_t size, FILE *console)
{
	struct byte_window file = { .store = store, .size = size };
	struct journal journal = { .console = console, .exit_status = -1 };
	uint64_t skipped = console ? 0 : size / BLOCK - LESSER(size / BLOCK, END_BLOCKS);
	bool is_journal = span_starts_with(window_at(&file, 0, FILE_HEADER), MAGIC);

	journal.window.store = (struct store){ read_record, &journal.record };
	if (!is_journal && size >= FILE_HEADER && console)
		fputs("[tftail: this is not a journal of wandb's]\n", console);
	for (uint64_t at = skipped * BLOCK; is_journal && at < size; at += BLOCK) {
		struct span block = window_at(&file, at, BLOCK);

		block.len = LESSER(block.len, BLOCK);
		if (take_block(&journal, span_from(block, at ? 0 : LESSER(FILE_HEADER, block.len)),
		               at + BLOCK >= size))
			continue;
		journal.is_in_record = false;
		if (console)
			fputs("\n[tftail: a damaged part of wandb's journal is left out here]\n",
			      console);
	}
	window_close(&file);
	window_close(&journal.window);
	buffer_free(&journal.record);
	return journal.exit_status;
}
