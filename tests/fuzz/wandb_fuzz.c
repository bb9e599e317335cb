/* Any bytes, as a journal of wandb's or as a record in one, give a status in range. */
#include <zlib.h>

#include "base/buffer.h"
#include "fuzz/fuzz.h"
#include "input/wandb_file.h"

static ssize_t read_buffer(void *context, char *out, size_t size, uint64_t offset)
{
	memcpy(out, ((struct buffer *)context)->data + offset, size);
	return (ssize_t)size;
}

static void add_little_endian(struct buffer *out, uint64_t number, int bytes)
{
	for (int i = 0; i < bytes; i++)
		buffer_putc(out, (char)(number >> 8 * i));
}

static void fuzz(struct span input)
{
	struct buffer file = { 0 };
	char *printed = NULL;
	size_t length = 0;
	FILE *console = open_memstream(&printed, &length);

	/* The first byte is the chunk's type. No fuzzer would find its checksum. */
	buffer_puts(&file, ":W&B...");
	if (input.len) {
		add_little_endian(&file, crc32(0, (const Bytef *)input.ptr, input.len), 4);
		add_little_endian(&file, input.len - 1, 2);
	}
	buffer_add(&file, input);
	buffer_add(&file, input);

	struct store store = { read_buffer, &file };
	struct wandb_file whole = { 0 }, followed = { 0 };

	wandb_file_read(&whole, store, file.len, console);
	wandb_file_read(&followed, store, file.len / 2, NULL);
	wandb_file_read(&followed, store, file.len, NULL);
	require(whole.exit_status >= 0 && whole.exit_status <= 255);
	require(whole.has_exited == followed.has_exited &&
	        whole.exit_status == followed.exit_status);
	wandb_file_free(&whole);
	wandb_file_free(&followed);
	fclose(console);
	free(printed);
	buffer_free(&file);
}
