/*
 * After a short header, the file is a LevelDB log: blocks of 32 KiB, filled with checksummed
 * chunks, which join up into protocol buffers of the type wandb_internal.Record.
 */
#include "input/wandb_file.h"

#include <zlib.h>

#include "scalars/wire.h"

#define MAGIC ":W&B"
#define FILE_HEADER 7
#define BLOCK (32 << 10)
#define RECORD_MAX (64 << 20)
#define END_BLOCKS 64 /* only a summary and a list of files follow the exit status */

/* Offsets in a chunk, which begins with its checksum. */
enum {
	CHUNK_LENGTH = 4,
	CHUNK_TYPE = 6,
	CHUNK_HEADER
};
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

static ssize_t read_record(void *context, char *out, size_t size, uint64_t offset)
{
	memcpy(out, ((struct buffer *)context)->data + offset, size);
	return (ssize_t)size;
}

static void take_field(struct wandb_file *journal, struct wire_field outer, FILE *console)
{
	bool is_output = outer.number == RECORD_OUTPUT || outer.number == RECORD_OUTPUT_RAW;
	struct wire_field field;

	/* A zero is not written. */
	if (outer.number == RECORD_EXIT) {
		journal->has_exited = true;
		journal->exit_status = 0;
	}
	while ((is_output || outer.number == RECORD_EXIT) && wire_next(&outer.inner, &field)) {
		if (!is_output && field.number == EXIT_CODE)
			journal->exit_status = field.bits < 256 ? (int)field.bits : 255;
		else if (is_output && field.number == OUTPUT_LINE && console)
			fwrite(journal->record.data + field.inner.at, 1,
			       field.inner.end - field.inner.at, console);
	}
}

static void take_record(struct wandb_file *journal, FILE *console)
{
	struct byte_window window = { .store = { read_record, &journal->record },
		                      .size = journal->record.len };
	struct wire wire = { &window, 0, window.size };

	for (struct wire_field field; wire_next(&wire, &field);)
		take_field(journal, field, console);
	window_close(&window);
}

static void take_chunk(struct wandb_file *journal, int type, struct span data, FILE *console)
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
	journal->is_in_record = false;
	take_record(journal, console);
}

/* Takes a chunk, or passes over the rest of its block. False if it has yet to be written whole. */
static bool read_on(struct wandb_file *journal, struct byte_window *file, FILE *console)
{
	size_t room = BLOCK - journal->offset % BLOCK;
	struct span rest = window_at(file, journal->offset, room);

	rest.len = LESSER(rest.len, room);

	bool is_padding = rest.len < CHUNK_HEADER || !rest.ptr[CHUNK_TYPE];
	size_t end = is_padding ? room
	                        : CHUNK_HEADER + wire_little_endian(span_slice(rest, CHUNK_LENGTH,
	                                                                       CHUNK_TYPE));

	if (end > rest.len && rest.len < room)
		return false;
	if (is_padding) {
		journal->offset += room;
	} else if (end <= rest.len &&
	           crc32(0, (const Bytef *)rest.ptr + CHUNK_TYPE, end - CHUNK_TYPE) ==
	                   wire_little_endian(span_slice(rest, 0, CHUNK_LENGTH))) {
		take_chunk(journal, rest.ptr[CHUNK_TYPE], span_slice(rest, CHUNK_HEADER, end),
		           console);
		journal->offset += end;
	} else {
		if (console)
			fputs("\n[tftail: a damaged part of wandb's journal is left out here]\n",
			      console);
		journal->is_in_record = false;
		journal->offset += room;
	}
	return true;
}

static void read_header(struct wandb_file *journal, struct byte_window *file, FILE *console)
{
	journal->offset = FILE_HEADER;
	journal->is_foreign = !span_starts_with(window_at(file, 0, FILE_HEADER), MAGIC);
	if (journal->is_foreign && console)
		fputs("[tftail: this is not a journal of wandb's]\n", console);
}

void wandb_file_read(struct wandb_file *journal, struct store store, uint64_t size, FILE *console)
{
	struct byte_window file = { .store = store, .size = size };
	uint64_t first_wanted =
		console ? 0 : (size / BLOCK - LESSER(size / BLOCK, END_BLOCKS)) * BLOCK;

	if (!journal->offset && size >= FILE_HEADER)
		read_header(journal, &file, console);
	if (journal->offset < first_wanted) {
		journal->offset = first_wanted;
		journal->is_in_record = false;
	}
	while (journal->offset && !journal->is_foreign && read_on(journal, &file, console))
		;
	window_close(&file);
}

void wandb_file_free(struct wandb_file *journal)
{
	buffer_free(&journal->record);
}
