/* Whatever a run prints, or is run by, its settings are bounded, distinct and safe to show. */
#include "facts/dumps.h"
#include "facts/notation.h"
#include "fuzz/fuzz.h"
#include "support/properties.h"

static void require_sound(const struct config *config)
{
	require(config->count <= CONFIG_MAX);
	for (size_t i = 0; i < config->count; i++) {
		const struct setting *setting = &config->items[i];
		struct span name = span_of(setting->name), value = span_of(setting->value);

		require(name.len && name.len <= SETTING_NAME_MAX && value.len <= SETTING_VALUE_MAX);
		require(is_safe_to_show(name) && is_safe_to_show(value));
		require(config_find(config, name) == setting);
	}
}

/* Each reader takes any text, and not only what a dump would pass it. */
static void read_every_way(struct span text)
{
	struct config found = { 0 };
	struct span name, value;

	notation_read_literal(text, span_of("path"), &found);
	require(notation_read_pairs(text, &found) <= text.len);
	if (notation_split(text, &name, &value))
		require(notation_may_name(text) && name.len + value.len < text.len);
	config_free(&found);
}

static void fuzz(struct span input)
{
	struct sample *sample = sample_of_bytes(input);
	const struct verdict *verdict = analysis_verdict(sample->analysis);
	struct config of_command = { 0 };
	struct buffer command = { 0 };

	for (size_t i = 0; i < verdict->run_count; i++)
		require_sound(analysis_run_config(sample->analysis, &verdict->runs[i]));
	require(strstr(sample_json(sample), "\"settings\": {"));
	buffer_add_safe(&command, input);
	dumps_take_command(&of_command, buffer_span(&command));
	require_sound(&of_command);
	read_every_way(buffer_span(&command));
	config_free(&of_command);
	buffer_free(&command);
	sample_free(sample);
}
