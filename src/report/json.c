/* --json. Keys may be added here, but never changed or removed. */
#include <jansson.h>
#include <math.h>

#include "base/memory.h"
#include "report/report.h"

static json_t *text_or_null(const char *text)
{
	return text && *text ? json_string(text) : json_null();
}

static json_t *count_or_null(int64_t number)
{
	return number >= 0 ? json_integer(number) : json_null();
}

static json_t *seconds_or_null(int64_t milliseconds)
{
	return milliseconds >= 0 ? json_real((double)milliseconds / 1000) : json_null();
}

static json_t *value_of(double value)
{
	if (isfinite(value))
		return json_real(value);
	return json_string(isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
}

static json_t *line_of(struct position at)
{
	return count_or_null(at.line ? (int64_t)at.line : -1);
}

static json_t *with_position(json_t *object, struct analysis *analysis, struct position at)
{
	json_object_set_new(object, "file",
	                    text_or_null(at.mark == NO_MARK
	                                         ? NULL
	                                         : analysis_source_name(analysis, at.source)));
	json_object_set_new(object, "line", line_of(at));
	return object;
}

static json_t *frame_of(const struct frame *frame)
{
	if (!frame->path)
		return json_null();
	return json_pack("{ss so so so}", "path", frame->path, "line",
	                 count_or_null(frame->line ? (int64_t)frame->line : -1), "function",
	                 text_or_null(frame->function), "source", text_or_null(frame->code));
}

static json_t *error_of(struct analysis *analysis, const struct error *error)
{
	if (!error)
		return json_null();

	json_t *object =
		json_pack("{ss ss sI so so so so so sb}", "headline", error->headline, "message",
	                  error->message, "count", (json_int_t)error->count, "rank",
	                  count_or_null(error->rank), "ranks", text_or_null(error->ranks), "advice",
	                  text_or_null(error->advice), "frame", frame_of(&error->frame),
	                  "defined_at", frame_of(&error->defined_at), "survived", error->survived);

	return with_position(object, analysis, error->at);
}

static json_t *exit_of(const struct verdict *verdict)
{
	bool signalled = verdict->exit_signal > 0;

	if (!signalled && verdict->exit_code < 0 && !verdict->scheduler_state)
		return json_null();
	return json_pack("{so so}", "code", count_or_null(signalled ? -1 : verdict->exit_code),
	                 "signal", count_or_null(signalled ? verdict->exit_signal : -1));
}

static json_t *errors_of(struct analysis *analysis, const struct verdict *verdict)
{
	json_t *list = json_array();

	for (size_t i = 0; i < verdict->error_count; i++)
		json_array_append_new(list, error_of(analysis, &verdict->errors[i]));
	return list;
}

static json_t *alerts_of(struct analysis *analysis, const struct alert *alerts, size_t count)
{
	json_t *list = json_array();

	for (size_t i = 0; i < count; i++) {
		const struct alert *alert = &alerts[i];
		json_t *object = json_pack("{ss ss}", "kind", alert->kind, "text", alert->text);

		json_array_append_new(list, with_position(object, analysis, alert->at));
	}
	return list;
}

static json_t *gpus_of(const struct gpus *gpus)
{
	json_t *list = json_array();

	for (size_t i = 0; i < gpus->count; i++) {
		const struct gpu *gpu = &gpus->items[i];

		json_array_append_new(
			list,
			json_pack("{so so so so so so}", "index", count_or_null(gpu->index), "name",
		                  text_or_null(gpu->name), "memory_bytes",
		                  count_or_null(gpu->memory), "compute_capability",
		                  text_or_null(gpu->capability), "pci_bus_id",
		                  text_or_null(gpu->bus_id), "uuid", text_or_null(gpu->uuid)));
	}
	return list;
}

static json_t *metrics_of(const struct metrics *metrics)
{
	json_t *object = json_object();

	for (size_t i = 0; i < metrics->count; i++) {
		const struct metric *metric = &metrics->items[i];

		json_object_set_new(object, metric->name,
		                    json_pack("{so so so sI}", "last", value_of(metric->last),
		                              "min", value_of(metric->min), "max",
		                              value_of(metric->max), "count",
		                              (json_int_t)metric->count));
	}
	return object;
}

static json_t *setting_of(const struct setting *setting)
{
	const char *value = setting->value;

	switch (setting->quoted ? VALUE_TEXT : value_kind_of(value)) {
	case VALUE_NUMBER:
		return strpbrk(value, ".eE") ? json_real(strtod(value, NULL))
		                             : json_integer(strtoll(value, NULL, 10));
	case VALUE_TRUE:
		return json_true();
	case VALUE_FALSE:
		return json_false();
	case VALUE_NONE:
		return json_null();
	default:
		return json_string(value);
	}
}

static json_t *settings_of(struct analysis *analysis, const struct run *run)
{
	const struct config *config = analysis_run_config(analysis, run);
	json_t *object = json_object();

	for (size_t i = 0; i < config->count; i++)
		json_object_set_new(object, config->items[i].name, setting_of(&config->items[i]));
	return object;
}

static json_t *libraries_of(const struct software *software)
{
	json_t *object = json_object();

	for (size_t i = 0; i < software->library_count; i++)
		json_object_set_new(
			object, software->libraries[i].name,
			json_string(software->libraries[i].loaded ? "loaded" : "missing"));
	return object;
}

static json_t *versions_of(const struct software *software)
{
	json_t *object = json_object();

	for (size_t i = 0; i < software->version_count; i++)
		json_object_set_new(object, software->versions[i].package,
		                    json_string(software->versions[i].number));
	return object;
}

static json_t *progress_of(const struct progress *progress)
{
	return json_pack("{so so so so so}", "epoch", count_or_null(progress->epoch), "epochs",
	                 count_or_null(progress->epochs), "step", count_or_null(progress->step),
	                 "steps", count_or_null(progress->steps), "elapsed_seconds",
	                 seconds_or_null(progress->elapsed));
}

static json_t *why_of(struct analysis *analysis, const struct run *run)
{
	json_t *list = json_array();

	for (size_t i = 0; i < run->why_count; i++)
		json_array_append_new(list,
		                      with_position(json_pack("{ss}", "text", run->why[i].text),
		                                    analysis, run->why[i].at));
	return list;
}

static json_t *run_of(struct analysis *analysis, const struct run *run)
{
	json_t *metrics = metrics_of(analysis_run_metrics(analysis, run));

	return json_pack("{so so so ss ss so so so so so}", "file",
	                 text_or_null(analysis_source_name(analysis, run->first.source)),
	                 "first_line", line_of(run->first), "last_line", line_of(run->last),
	                 "title", run->title, "outcome", outcome_name(run->outcome), "cause",
	                 error_of(analysis, run->cause), "why", why_of(analysis, run), "alerts",
	                 alerts_of(analysis, run->alerts, run->alert_count), "metrics", metrics,
	                 "progress", progress_of(analysis_run_progress(analysis, run)));
}

json_t *report_run_object(struct analysis *analysis, const struct run *run)
{
	json_t *object = run_of(analysis, run);

	json_object_set_new(object, "settings", settings_of(analysis, run));
	return object;
}

static json_t *ranks_of(const struct ranks *ranks)
{
	static const char *const states[] = { "active", "failed", "victim", "suspect" };
	json_t *list = json_array();

	for (size_t i = 0; i < ranks->count; i++) {
		const struct rank *rank = &ranks->items[i];

		json_array_append_new(list, json_pack("{si so so ss}", "rank", rank->number, "host",
		                                      text_or_null(rank->host), "step",
		                                      count_or_null(rank->step), "state",
		                                      states[rank->state]));
	}
	return list;
}

static json_t *changes_of(const struct verdict *verdict)
{
	json_t *list = verdict->has_baseline ? json_array() : json_null();

	for (size_t i = 0; i < verdict->changes.count; i++)
		json_array_append_new(list, json_string(verdict->changes.items[i]));
	return list;
}

static json_t *files_of(struct analysis *analysis)
{
	json_t *list = json_array();

	for (uint32_t i = 0; i < analysis_source_count(analysis); i++)
		json_array_append_new(list, json_string(analysis_source_name(analysis, i)));
	return list;
}

static int append(const char *text, size_t len, void *out)
{
	buffer_add(out, (struct span){ text, len });
	return 0;
}

/* Writes a value, and frees it. */
static void dump(json_t *value, size_t flags, struct buffer *out)
{
	json_dump_callback(value, append, out, JSON_REAL_PRECISION(15) | flags);
	json_decref(value);
}

void report_json(struct analysis *analysis, const struct report_options *options,
                 struct buffer *out)
{
	const struct verdict *verdict = analysis_verdict(analysis);
	char *log = safe_copy(options->log_path ? options->log_path : "");
	const struct {
		const char *key;
		json_t *value;
	} members[] = {
		{ "schema", json_integer(REPORT_SCHEMA) },
		{ "files", files_of(analysis) },
		{ "log", text_or_null(log) },
		{ "lines", json_integer((json_int_t)analysis_extent(analysis).lines) },
		{ "outcome", json_string(outcome_name(verdict->outcome)) },
		{ "exit", exit_of(verdict) },
		{ "scheduler_state", text_or_null(verdict->scheduler_state) },
		{ "cause", error_of(analysis, verdict->cause) },
		{ "why", why_of(analysis, verdict_last_run(verdict)) },
		{ "errors", errors_of(analysis, verdict) },
		{ "alerts", alerts_of(analysis, verdict->alerts, verdict->alert_count) },
		{ "gpus", gpus_of(analysis_gpus(analysis)) },
		{ "metrics", metrics_of(analysis_metrics(analysis)) },
		{ "progress", progress_of(analysis_progress(analysis)) },
		{ "settings", settings_of(analysis, verdict_last_run(verdict)) },
		{ "ranks", ranks_of(analysis_ranks(analysis)) },
		{ "libraries", libraries_of(analysis_software(analysis)) },
		{ "versions", versions_of(analysis_software(analysis)) },
		{ "changes", changes_of(verdict) },
	};
	json_t *object = json_object();

	for (size_t i = 0; i < COUNT_OF(members); i++)
		json_object_set_new(object, members[i].key, members[i].value);
	buffer_putc(out, '{');
	dump(object, JSON_EMBED, out);
	/* A tree of thousands of runs would take several times the memory of its text. */
	buffer_puts(out, ", \"runs\": [");
	for (size_t i = 0; i < verdict->run_count; i++) {
		buffer_puts(out, i ? ", " : "");
		dump(run_of(analysis, &verdict->runs[i]), 0, out);
	}
	buffer_puts(out, "]}\n");
	free(log);
}
