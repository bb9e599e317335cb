#include "input/layers.h"

#include <errno.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/format.h"
#include "base/memory.h"
#include "input/decoder.h"
#include "input/spool.h"
#include "input/transcriber.h"
#include "scalars/event_file.h"
#include "scalars/scalars.h"

#define DECODERS_MAX 4
#define CHUNK (128 << 10)

/* A compressed log is refused once it has given both this much and this many times its size. */
#define BOMB_BYTES (1 << 30)
#define BOMB_RATIO 100

struct layer {
	struct decoder *decoder;
	const char *format;
	struct spool spool;
	uint64_t exhausted_at; /* the size of its input when the decoder last ran dry */
};

struct layers {
	struct store stored;
	uint64_t stored_size;
	const struct reading *reading;
	bool plain;
	bool converted; /* the top decoder gives UTF-8 */
	struct layer items[DECODERS_MAX];
	size_t count;

	/* One or the other, once the top is known to need no decoding. */
	struct transcriber *text;
	struct scalars *scalars;
	struct spool scalar_text;
	const char *subfolder;
	uint64_t sampled; /* the size at which the top was last tried for scalars */
	bool lacks_scalars;
	bool mistaken; /* it was taken for text before there was enough to show its scalars */

	bool vetted; /* the top has been checked for being binary */
	bool busy;
	char damage[96];
};

static ssize_t read_spool(void *spool, char *out, size_t size, uint64_t offset)
{
	return spool_read(spool, out, size, offset);
}

/* Of what comes out of the first `depth` decoders. */
static uint64_t size_at(const struct layers *layers, size_t depth)
{
	return depth ? layers->items[depth - 1].spool.extents.size : layers->stored_size;
}

static struct store top(struct layers *layers)
{
	if (!layers->count)
		return layers->stored;
	return (struct store){ read_spool, &layers->items[layers->count - 1].spool };
}

/* ---- Decoding ---- */

static bool is_bomb(const struct layer *layer)
{
	uint64_t size = layer->spool.extents.size;

	return size > BOMB_BYTES && size / BOMB_RATIO > decoder_consumed(layer->decoder);
}

/* Returns 1 if there is more to do at once, 0 if not, or -1 with a problem. */
static int decode(struct layer *layer, uint64_t available, int64_t until, struct problem *problem)
{
	static char chunk[CHUNK];

	while (layer->exhausted_at != available) {
		ssize_t count = decoder_read(layer->decoder, available, chunk, CHUNK);

		if (count < 0)
			return problem_set(problem, "%s", strerror((int)-count));
		if (spool_add(&layer->spool, (struct span){ chunk, count }, problem))
			return -1;
		if (is_bomb(layer))
			return problem_set(problem,
			                   "expands to over %s, more than %d times its size; "
			                   "unpack it yourself if it is a real log",
			                   format_bytes(BOMB_BYTES).text, BOMB_RATIO);
		if (!count)
			layer->exhausted_at = available;
		else if (clock_ticks() >= until)
			return 1;
	}
	return 0;
}

/* Damage is a problem only when it leaves no text at all. */
static int check_damage(struct layers *layers, bool may_grow, struct problem *problem)
{
	const struct layer *layer = &layers->items[0];
	const char *how = decoder_fault(layer->decoder);

	if (how && (decoder_gave_up(layer->decoder) || !may_grow) && !layer->spool.extents.size)
		return problem_set(problem, "the %s data is %s", layer->format, how);
	*layers->damage = '\0';
	if (how)
		snprintf(layers->damage, sizeof(layers->damage),
		         "the %s data is %s, so the end of the log may be missing", layer->format,
		         how);
	return 0;
}

static int transcribe(struct layers *layers, struct layers_input input, int64_t until,
                      struct problem *problem)
{
	uint64_t size = size_at(layers, layers->count);
	int more = transcriber_work(layers->text, size, input.settled, until, problem);

	layers->busy |= more > 0;
	if (!more && input.settled && !input.may_grow && transcriber_consumed(layers->text) < size)
		return problem_set(problem, "it was cut while it was being read");
	return LESSER(more, 0);
}

static int write_scalars(struct layers *layers, struct layers_input input, int64_t until,
                         struct problem *problem)
{
	int more;

	do {
		struct span text;

		more = scalars_read(layers->scalars, size_at(layers, layers->count), input.settled,
		                    &text);
		if (spool_add(&layers->scalar_text, text, problem))
			return -1;
	} while (more > 0 && clock_ticks() < until);
	layers->busy |= more > 0 || scalars_outdated(layers->scalars);
	/* In a folder, a file with only a graph is usual. */
	layers->lacks_scalars = !more && input.settled && !input.may_grow && !layers->subfolder &&
	                        !layers->scalar_text.extents.size;
	/* A followed file that was cut is the next poll's business. */
	return more < 0 && more != -ESTALE ? problem_set(problem, "%s", strerror(-more)) : 0;
}

/* ---- Telling what the top holds ---- */

static struct scalars *try_scalars(struct layers *layers, bool is_all)
{
	static char bytes[SCALARS_SAMPLE];
	struct span head = store_sample(top(layers), bytes, sizeof(bytes), 0);

	layers->sampled = size_at(layers, layers->count);
	return layers->plain ? NULL
	                     : scalars_new(top(layers), head, is_all && head.len == layers->sampled,
	                                   layers->subfolder);
}

/* A file that is being written may have had only a header, or part of one. */
static void try_scalars_again(struct layers *layers)
{
	if (layers->sampled >= SCALARS_SAMPLE || layers->sampled == size_at(layers, layers->count))
		return;

	struct scalars *scalars = try_scalars(layers, false);

	layers->mistaken |= scalars != NULL;
	layers->busy |= layers->mistaken;
	scalars_free(scalars);
}

static struct span sample(struct layers *layers, char out[SNIFF_SAMPLE], uint64_t offset)
{
	return store_sample(top(layers), out, SNIFF_SAMPLE, offset);
}

static bool is_event_file(struct layers *layers)
{
	char bytes[SNIFF_SAMPLE];

	return event_file_begins(sample(layers, bytes, 0));
}

/* The user's word on the encoding outranks a byte order mark. */
static struct kind kind_of_top(struct layers *layers, bool is_all)
{
	const char *encoding = layers->reading->encoding;
	char bytes[SNIFF_SAMPLE];
	struct kind kind = { FORMAT_TEXT, "text" };

	if (layers->converted)
		return kind;
	if (!layers->plain)
		kind = sniff_kind(sample(layers, bytes, 0), is_all);
	if (encoding && (kind.format == FORMAT_TEXT || kind.format == FORMAT_ENCODED))
		return (struct kind){ FORMAT_ENCODED, encoding };
	return kind;
}

/* Adds a reader of scalars or a decoder if the top needs one, and otherwise the transcriber. */
static int identify(struct layers *layers, bool is_all, bool settled, struct problem *problem)
{
	if ((!layers->reading->encoding || layers->converted || is_event_file(layers)) &&
	    (layers->scalars = try_scalars(layers, settled)))
		return 0;

	struct kind kind = kind_of_top(layers, is_all);
	struct decoder *decoder = NULL;

	if (kind.format == FORMAT_TEXT)
		layers->text =
			transcriber_new(top(layers), &layers->reading->formats, layers->plain);
	if (kind.format == FORMAT_UNDECIDED || layers->text)
		return 0;
	if (kind.format == FORMAT_BINARY)
		return problem_set(problem, "is a binary file (%s), not a log", kind.name);
	layers->converted = kind.format == FORMAT_ENCODED;
	if (layers->count < DECODERS_MAX)
		decoder = layers->converted ? decoder_for_encoding(kind.name, top(layers))
		                            : decoder_for_compression(kind.format, top(layers));
	if (!decoder)
		return problem_set(problem,
		                   "is %s data, which this tftail cannot unpack; unpack it first",
		                   kind.name);
	layers->items[layers->count++] = (struct layer){ .decoder = decoder, .format = kind.name };
	return 0;
}

static int vet(struct layers *layers, struct problem *problem)
{
	char head[SNIFF_SAMPLE], end[SNIFF_SAMPLE];
	uint64_t size = size_at(layers, layers->count);

	layers->vetted = true;
	if (sniff_binary(sample(layers, head, 0),
	                 sample(layers, end, size - LESSER(size, SNIFF_SAMPLE))))
		return problem_set(problem, "is a binary file, not a log");
	return 0;
}

/* ---- The interface ---- */

struct layers *layers_new(struct store stored, const struct reading *reading, bool plain,
                          const char *subfolder)
{
	struct layers *layers = xcalloc(1, sizeof(*layers));

	layers->stored = stored;
	layers->reading = reading;
	layers->subfolder = subfolder;
	layers->plain = layers->vetted = plain;
	return layers;
}

void layers_free(struct layers *layers)
{
	if (!layers)
		return;
	for (size_t i = 0; i < layers->count; i++) {
		decoder_free(layers->items[i].decoder);
		spool_free(&layers->items[i].spool);
	}
	transcriber_free(layers->text);
	scalars_free(layers->scalars);
	spool_free(&layers->scalar_text);
	free(layers);
}

static int work(struct layers *layers, struct layers_input input, int64_t until,
                struct problem *problem)
{
	bool whole = input.whole;

	layers->stored_size = input.size;
	layers->busy = false;
	for (size_t i = 0;; i++) {
		if (i == layers->count && !layers->text && !layers->scalars &&
		    identify(layers, whole && !input.may_grow, whole && input.settled, problem))
			return -1;
		if (i == layers->count)
			break;

		int more = decode(&layers->items[i], size_at(layers, i), until, problem);

		layers->busy |= more > 0;
		whole &= !more;
		if (more < 0 || (!i && whole && check_damage(layers, input.may_grow, problem)))
			return -1;
	}
	input.settled &= whole;
	if (layers->scalars)
		return write_scalars(layers, input, until, problem);
	if (!layers->text)
		return 0;
	if (input.may_grow)
		try_scalars_again(layers);
	if (whole && !layers->vetted && vet(layers, problem))
		return -1;
	return transcribe(layers, input, until, problem);
}

int layers_work(struct layers *layers, struct layers_input input, int64_t until,
                struct problem *problem)
{
	int result = work(layers, input, until, problem);

	layers->busy &= !result;
	return result;
}

bool layers_outdated(const struct layers *layers)
{
	return layers->mistaken || (layers->text && transcriber_outdated(layers->text)) ||
	       (layers->scalars && scalars_outdated(layers->scalars));
}

bool layers_hold_scalars(const struct layers *layers)
{
	return layers->scalars;
}

struct layers_state layers_state(const struct layers *layers)
{
	struct layers_state state = { .size = layers->text ? transcriber_size(layers->text)
		                                           : layers->scalar_text.extents.size,
		                      .percent = 100,
		                      .busy = layers->busy,
		                      .damage = *layers->damage ? layers->damage : NULL };

	if (layers->text && !state.damage)
		state.damage = transcriber_remark(layers->text);
	if (layers->scalars && !state.damage)
		state.damage = scalars_remark(layers->scalars);
	if (layers->lacks_scalars && !state.damage)
		state.damage = "it holds no scalars";
	if (layers->busy) {
		double done = layers->count ? (double)decoder_consumed(layers->items[0].decoder) /
		                                      (double)layers->stored_size
		                            : 1;
		uint64_t size = size_at(layers, layers->count);

		if (layers->text && size)
			done *= (double)transcriber_consumed(layers->text) / (double)size;
		if (layers->scalars && size)
			done *= (double)scalars_consumed(layers->scalars) / (double)size;
		state.percent = (int)(99 * done);
	}
	return state;
}

ssize_t layers_read(struct layers *layers, char *out, size_t size, uint64_t offset)
{
	return layers->text ? transcriber_read(layers->text, out, size, offset)
	                    : spool_read(&layers->scalar_text, out, size, offset);
}
