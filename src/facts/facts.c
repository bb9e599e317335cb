#include "facts/facts.h"

#include "base/memory.h"
#include "base/utf8.h"

/* "15.78GiB", "85.1 GB". Frameworks write MB for MiB; only people mean GB. */
static int64_t read_size(struct span text)
{
	char copy[32], *unit;

	SET_TEXT(copy, text);

	double amount = strtod(copy, &unit);

	unit += *unit == ' ';

	const char *units = "KMGT", *found = *unit ? strchr(units, *unit & ~0x20) : NULL;

	if (!strncmp(unit, "GB", 2))
		amount *= 1e9;
	else if (found)
		amount *= (double)((int64_t)1 << 10 * (found - units + 1));
	return amount > 0 && amount < 1e15 ? (int64_t)amount : -1;
}

static void describe_gpu(struct facts *facts, const struct capture *capture)
{
	struct gpu *gpu = &facts->described;
	struct span text = span_trim(capture->text);

	if (!facts->describing) {
		*gpu = (struct gpu){ .index = -1, .memory = -1 };
		facts->twins = 0;
	}
	facts->describing = true;

	size_t used = strcspn(gpu->capability, ".");

	switch (capture->field) {
	case FIELD_GPU_INDEX:
		gpu->index = (int)LESSER(span_number(text), INT32_MAX);
		for (size_t i = 0; i < text.len; i++)
			if (text.ptr[i] == ',')
				facts->twins |=
					(uint64_t)1
					<< (span_number(span_trim(span_from(text, i + 1))) & 63);
		break;
	case FIELD_GPU_NAME:
		SET_TEXT(gpu->name, text);
		break;
	case FIELD_GPU_BUS:
		SET_TEXT(gpu->bus_id, text);
		break;
	case FIELD_GPU_UUID:
		SET_TEXT(gpu->uuid, text);
		break;
	case FIELD_GPU_CAPABILITY:
	case FIELD_GPU_MAJOR:
		SET_TEXT(gpu->capability, text);
		break;
	case FIELD_GPU_MINOR:
		/* Groups come in name order, so the major is there already. */
		if (used && used < 4) {
			gpu->capability[used] = '.';
			utf8_copy(gpu->capability + used + 1, 3, text);
		}
		break;
	default:
		if (capture->field == FIELD_GPU_MEMORY || !gpu->memory_is_total) {
			gpu->memory = read_size(text);
			gpu->memory_is_total = capture->field == FIELD_GPU_MEMORY;
		}
	}
}

const char *facts_host_of(const struct facts *facts, const struct stream *stream)
{
	return stream->id < facts->host_capacity ? facts->hosts[stream->id] : NULL;
}

static void note_host(struct facts *facts, const struct stream *stream, struct span host)
{
	RESERVE_CLEARED(facts->hosts, facts->host_capacity, stream->id + 1U);
	facts->hosts[stream->id] = xspandup(host);
}

void facts_read_groups(struct facts *facts, const struct matcher *matcher,
                       const struct stream *stream)
{
	struct capture capture;

	for (size_t cursor = 0; matcher_capture(matcher, &cursor, &capture);) {
		enum field field = capture.field;
		struct span name = span_of(capture.name);

		if (field >= FIELD_GPU_INDEX && field <= FIELD_GPU_UUID)
			describe_gpu(facts, &capture);
		else if (field == FIELD_LIBRARY_LOADED || field == FIELD_LIBRARY_MISSING)
			software_add_library(&facts->software, capture.text,
			                     field == FIELD_LIBRARY_LOADED);
		else if (field == FIELD_VERSION)
			software_add_version(&facts->software,
			                     matcher_field(matcher, FIELD_PACKAGE), capture.text);
		else if (field == FIELD_VERSION_OF)
			software_add_version(&facts->software,
			                     span_from(name, strlen("version_of_")), capture.text);
		else if (field == FIELD_WORLD)
			facts->world =
				(int)LESSER(GREATER(span_number(capture.text), 0), INT32_MAX);
		else if (field == FIELD_HOST && !facts_host_of(facts, stream))
			note_host(facts, stream, capture.text);
	}
}

void facts_flush(struct facts *facts)
{
	const struct gpu *described = &facts->described;

	if (!facts->describing ||
	    !(described->name[0] || described->bus_id[0] || described->memory > 0))
		return;

	struct gpu gpu = *described;

	gpus_merge(&facts->gpus, &gpu);
	for (uint64_t twins = facts->twins; twins; twins &= twins - 1) {
		gpu.index = __builtin_ctzll(twins);
		gpus_merge(&facts->gpus, &gpu);
	}
}

void facts_read(struct facts *facts, struct finder *finder, const struct rule *rule,
                const struct arrival *arrival)
{
	uint64_t key = arrival->message->exact + arrival->stream->id;
	uint64_t *recent = &facts->recent[key % COUNT_OF(facts->recent)];

	if (!rule->continue_count && (!rule->has_facts || *recent == key))
		return;
	facts_flush(facts);
	facts->describing = false;
	if (!rule->has_facts)
		return;
	*recent = key;
	if (finder_rematch(finder, rule, message_body(arrival->message)))
		facts_read_groups(facts, &finder->matcher, arrival->stream);
}

void facts_free(struct facts *facts)
{
	for (size_t i = 0; i < facts->host_capacity; i++)
		free(facts->hosts[i]);
	free(facts->hosts);
	gpus_free(&facts->gpus);
}
