#include "index/supply.h"

#include "base/memory.h"
#include "base/platform.h"
#include "scan/pipeline.h"

enum {
	WORTH_A_THREAD = 1 << 20,
	/* Some stretches are slow to scan and others to take, and reading ahead evens them out. */
	AHEAD = 16,
	BYTES_MOST = 32 * 1024,
	BYTES_LEAST = 4096, /* each of a thousand files holds a portion */
	MESSAGES = 768, /* in a portion, about: a short line takes far more room than its bytes */
	SAMPLE_BYTES = 256,
};

/* Some of a source's bytes, which follow those of the portion before it. */
struct portion {
	struct scan_task task;
	uint64_t offset;
	struct portion *next;
};

void supply_init(struct supply *supply, struct scanner *scanner)
{
	*supply = (struct supply){ .scanner = scanner,
		                   .pipeline = pipeline_new(scanner->finder.rules) };
}

static void free_portions(struct portion **list)
{
	for (struct portion *portion; (portion = *list); free(portion)) {
		*list = portion->next;
		batch_free(&portion->task.batch);
	}
}

void supply_free(struct supply *supply, struct source *const *sources, size_t count)
{
	pipeline_free(supply->pipeline);
	for (size_t i = 0; i < count; i++)
		free_portions(&sources[i]->portions);
	supply_rest(supply);
}

void supply_rest(struct supply *supply)
{
	free_portions(&supply->spare);
}

void supply_plan(struct supply *supply, struct source *const *sources, size_t count,
                 bool beside_a_job)
{
	uint64_t unread = 0;

	if (!count)
		return;
	for (size_t i = 0; i < count; i++)
		unread += sources[i]->size - sources[i]->offset;

	size_t threads = unread < WORTH_A_THREAD ? 0 : platform_processors() - 1;

	pipeline_grow(supply->pipeline, beside_a_job ? LESSER(threads, 1) : threads);
	supply->sources = count;
	supply->ahead = threads ? GREATER(AHEAD / count, 2) : 1;
	supply->bytes_most =
		GREATER(LESSER(AHEAD / 2 * BYTES_MOST / count, BYTES_MOST), BYTES_LEAST);
}

/* How many bytes to read next, if lines go on as they do at the end of a batch. */
static size_t bytes_after(const struct batch *batch)
{
	size_t sample = LESSER(batch->len, SAMPLE_BYTES), ends = 1;

	for (size_t at = batch->len - sample; at < batch->len; at++)
		ends += batch->bytes[at] == '\n' || batch->bytes[at] == '\r';
	return sample * MESSAGES / ends;
}

static void keep_spare(struct supply *supply, struct portion *portion)
{
	if (portion->task.batch.message_capacity > 2 * MESSAGES)
		batch_free(&portion->task.batch);
	portion->next = supply->spare;
	supply->spare = portion;
}

/* Returns as source_next() does. */
static int read_portion(struct supply *supply, struct source *source, struct portion **end)
{
	struct portion *portion = supply->spare ? supply->spare : xcalloc(1, sizeof(*portion));
	struct batch *batch = &portion->task.batch;
	/* A merge places a file by its first batch, which must not depend on how many there are. */
	size_t size = source->next_read     ? source->next_read
	              : supply->sources > 1 ? BYTES_LEAST
	                                    : BYTES_MOST;
	int status =
		source_next(source, GREATER(LESSER(size, supply->bytes_most), BYTES_LEAST), batch);

	supply->spare = portion->next;
	portion->next = NULL;
	if (status <= 0) {
		keep_spare(supply, portion);
		return status;
	}
	portion->offset = source->offset - batch->len;
	source->next_read = bytes_after(batch);
	*end = portion;
	pipeline_submit(supply->pipeline, &portion->task);
	return status;
}

int supply_next(struct supply *supply, struct source *source)
{
	struct portion **end = &source->portions;
	size_t count = 0;
	int status = 0;

	if (source->batch) {
		struct portion *taken = source->portions;

		source->portions = taken->next;
		keep_spare(supply, taken);
	}
	for (; *end; end = &(*end)->next)
		count++;
	/* A thread that has run out is woken for several at once. */
	if (count + supply->ahead / 4 < supply->ahead)
		while (count++ < supply->ahead && (status = read_portion(supply, source, end)) > 0)
			end = &(*end)->next;
	source->batch = NULL;
	source->cursor = 0;
	if (source->portions) {
		pipeline_await(supply->pipeline, &source->portions->task, supply->scanner);
		source->batch = &source->portions->task.batch;
		source->batch_offset = source->portions->offset;
	}
	return LESSER(status, 0);
}
