#include "analysis/facts.h"

#include "base/memory.h"
#include "base/utf8.h"

#define MISSING "missing"

enum {
	CLUE_BYTES_MAX = 1000
};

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

void facts_read_groups(struct facts *facts, const struct finder *finder, struct stream *stream)
{
	const struct matcher *matcher = &finder->matcher;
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
		else if (field == FIELD_HOST && !stream->host)
			stream->host = xspandup(capture.text);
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

/* The rule's entry, which has no text if it is new; or NULL if there is no room. */
static struct notice *notice_for(struct notice *notices, size_t *count, const struct rule *rule)
{
	for (size_t i = 0; i < *count; i++)
		if (notices[i].rule == rule)
			return &notices[i];
	if (*count == NOTICES_MAX)
		return NULL;
	notices[*count].rule = rule;
	return &notices[(*count)++];
}

void facts_end_description(struct facts *facts)
{
	facts_flush(facts);
	facts->describing = false;
}

void facts_read_match(struct facts *facts, struct finder *finder, const struct rule *rule,
                      const struct message *message, struct stream *stream, uint64_t mark)
{
	uint64_t key = message->exact + stream->id;
	uint64_t *recent = &facts->recent[key % COUNT_OF(facts->recent)];

	if (*recent == key && !rule->continue_count)
		return;
	*recent = key;
	facts_end_description(facts);
	if (!finder_rematch(finder, rule, message_body(message)))
		return;
	facts_read_groups(facts, finder, stream);

	struct notice *alert =
		rule->alert ? notice_for(facts->alerts, &facts->alert_count, rule) : NULL;

	if (!alert || alert->text)
		return;
	/* Which libraries are missing is known only later, so both wordings are kept. */
	alert->text = finder_fill(finder, &rule->text, MISSING);
	alert->other_text = finder_fill(finder, &rule->text, NULL);
	alert->mark = mark;
}

void facts_add_clue(struct facts *facts, struct finder *finder, const struct message *message,
                    struct notice clue)
{
	struct notice *kept = notice_for(facts->clues, &facts->clue_count, clue.rule);
	struct span body = message_body(message);

	if (!kept || (kept->text && kept->progress == clue.progress) ||
	    !finder_rematch(finder, clue.rule, body))
		return;
	free(kept->text);
	free(kept->advice);
	*kept = clue;
	kept->text = finder_fill(finder, &clue.rule->headline, NULL);
	if (!kept->text)
		kept->text =
			xspandup(utf8_cut(span_from(body, finder->matcher.start), CLUE_BYTES_MAX));
	kept->advice = finder_fill(finder, &clue.rule->advice, NULL);
}

char *facts_alert_text(const struct facts *facts, const struct notice *alert)
{
	const struct software *software = &facts->software;
	const struct rule *rule = alert->rule;
	struct buffer text = { 0 };

	if (!alert->text || (rule->requires & ~facts->established) ||
	    (rule->unless & facts->established))
		return NULL;

	const char *gap = strstr(alert->text, "{" MISSING "}");
	size_t named = 0;

	if (!gap)
		return xstrdup(alert->text);
	buffer_add(&text, (struct span){ alert->text, gap - alert->text });
	for (size_t i = 0; i < software->library_count; i++)
		if (!software->libraries[i].loaded)
			buffer_printf(&text, "%s%s", named++ ? ", " : "",
			              software->libraries[i].name);
	buffer_puts(&text, gap + strlen("{" MISSING "}"));
	if (named)
		return buffer_take(&text);
	buffer_free(&text);
	return xstrdup(alert->other_text ? alert->other_text : rule->alert);
}

void facts_free(struct facts *facts)
{
	for (size_t i = 0; i < NOTICES_MAX; i++) {
		free(facts->alerts[i].text);
		free(facts->alerts[i].other_text);
		free(facts->clues[i].text);
		free(facts->clues[i].advice);
	}
	gpus_free(&facts->gpus);
}
