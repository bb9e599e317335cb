#include "app/job_status.h"

#include <math.h>
#include <stdio.h>

#include "analysis/machine.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/paths.h"
#include "base/split.h"
#include "base/utf8.h"
#include "recorder/job.h"
#include "recorder/store.h"
#include "report/redact.h"

#define FILE_LIMIT (1 << 20)

static void free_verdict(struct job_status *status)
{
	for (size_t i = 0; i < status->alert_count; i++) {
		free(status->alerts[i].kind);
		free(status->alerts[i].text);
	}
	free(status->alerts);
	free(status->cause);
	free(status->fault_host);
	free(status->metric);
}

void job_status_free(struct job_status *status)
{
	free_verdict(status);
	free(status->gpus);
	free(status->alerted);
	*status = (struct job_status){ 0 };
}

const char *job_status_alert(const struct job_status *status, const char *kind)
{
	for (size_t i = 0; i < status->alert_count; i++)
		if (!strcmp(status->alerts[i].kind, kind))
			return status->alerts[i].text;
	return NULL;
}

void job_status_drop_live_alerts(struct job_status *status)
{
	size_t kept = 0;

	for (size_t i = 0; i < status->alert_count; i++) {
		struct status_alert alert = status->alerts[i];

		if (span_is_among(span_of(alert.kind), " stall stuck gpu-idle memory ")) {
			free(alert.kind);
			free(alert.text);
		} else {
			status->alerts[kept++] = alert;
		}
	}
	status->alert_count = kept;
}

/* ---- From an analysis ---- */

static void take_curve(struct job_status *status, const struct metric *metric)
{
	status->last = metric->last;
	status->point_count = LESSER(metric->bucket_count, STATUS_POINTS);
	for (size_t i = 0, at = 0; i < status->point_count; i++) {
		double sum = 0, count = 0;

		for (; at < (i + 1) * metric->bucket_count / status->point_count; at++) {
			sum += metric->buckets[at].sum;
			count += metric->buckets[at].finite;
		}
		status->points[i] = count > 0 ? sum / count : NAN;
	}
}

void job_status_take(struct job_status *status, struct analysis *analysis)
{
	const struct verdict *verdict = analysis_verdict(analysis);
	const struct metric *notable[METRICS_MAX];

	free_verdict(status);
	status->updated = clock_now();
	status->outcome = verdict->outcome;
	status->cause = verdict->cause ? masked_copy(verdict->cause->headline) : NULL;
	status->fault_host = NULL;
	status->blames_machine =
		verdict->cause &&
		machine_is_to_blame(analysis, verdict_last_run(verdict), &status->fault_host);
	status->run_count = verdict->run_count;
	status->failed_count = verdict->failed_count;
	status->alert_count = verdict->alert_count;
	status->alerts = xcalloc(verdict->alert_count + 1, sizeof(*status->alerts));
	for (size_t i = 0; i < verdict->alert_count; i++)
		status->alerts[i] = (struct status_alert){ xstrdup(verdict->alerts[i].kind),
			                                   masked_copy(verdict->alerts[i].text) };
	status->metric = NULL;
	status->point_count = 0;
	if (metrics_notable(analysis_run_metrics(analysis, verdict_last_run(verdict)), notable)) {
		status->metric = safe_copy(notable[0]->name);
		take_curve(status, notable[0]);
	}
	status->progress = *analysis_progress(analysis);
	status->longest_pause = analysis_longest_pause(analysis);
}

/* ---- As JSON ---- */

static json_t *real_or_null(double value)
{
	return isfinite(value) ? json_real(value) : json_null();
}

static json_t *progress_to_json(const struct progress *progress)
{
	return json_pack("{so so sb so so so so}", "epoch", count_or_null(progress->epoch),
	                 "epochs", count_or_null(progress->epochs), "epochs_from_zero",
	                 progress->epochs_from_zero, "step", count_or_null(progress->step), "steps",
	                 count_or_null(progress->steps), "steps_per_second",
	                 real_or_null(progress->rate < 0 ? NAN : progress->rate), "seconds_left",
	                 count_or_null(progress->left < 0 ? -1 : progress->left / 1000));
}

static json_t *metric_to_json(const struct job_status *status)
{
	if (!status->metric)
		return json_null();

	json_t *curve = json_array();

	for (size_t i = 0; i < status->point_count; i++)
		json_array_append_new(curve, real_or_null(status->points[i]));
	return json_pack("{ss so so}", "name", status->metric, "last", real_or_null(status->last),
	                 "curve", curve);
}

json_t *job_status_verdict(const struct job_status *status)
{
	json_t *alerts = json_array();

	for (size_t i = 0; i < status->alert_count; i++)
		json_array_append_new(alerts, json_pack("{ss ss}", "kind", status->alerts[i].kind,
		                                        "text", status->alerts[i].text));
	return json_pack("{ss so so sI sI so so}", "outcome", outcome_name(status->outcome),
	                 "cause",
	                 status->cause ? json_pack("{ss}", "headline", status->cause) : json_null(),
	                 "alerts", alerts, "run_count", (json_int_t)status->run_count,
	                 "failed_runs", (json_int_t)status->failed_count, "progress",
	                 status->updated ? progress_to_json(&status->progress) : json_null(),
	                 "metric", metric_to_json(status));
}

static json_t *gpu_to_json(const struct gpu_reading *gpu)
{
	return json_pack("[i ssss II iiiii bb]", gpu->index, gpu->name, gpu->uuid, gpu->bus_id,
	                 gpu->capability, (json_int_t)gpu->memory_total,
	                 (json_int_t)gpu->memory_used, gpu->utilization, gpu->temperature,
	                 gpu->power, gpu->power_limit, gpu->used_by_job, gpu->hidden,
	                 gpu->shares_memory);
}

void job_status_save(const struct job_status *status, const char *folder)
{
	json_t *root = job_status_verdict(status), *gpus = json_array();

	for (size_t i = 0; i < status->gpu_count; i++)
		json_array_append_new(gpus, gpu_to_json(&status->gpus[i]));
	json_object_update_new(
		root, json_pack("{sI sb sI so ss? sb}", "updated", (json_int_t)status->updated,
	                        "final", status->is_final, "longest_pause",
	                        (json_int_t)status->longest_pause, "readings", gpus, "alerted",
	                        status->alerted, "on_end", status->has_ended));
	if (status->blames_machine)
		json_object_set_new(root, "fault", json_pack("{ss?}", "host", status->fault_host));

	char *text = json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(7));

	if (text)
		store_save(folder, JOB_STATUS, span_of(text));
	free(text);
	json_decref(root);
}

/* ---- From JSON, which is not trusted ---- */

static int64_t count_at(const json_t *object, const char *key)
{
	const json_t *value = json_object_get(object, key);

	return json_is_integer(value)
	               ? LESSER(GREATER(json_integer_value(value), -1), INT64_MAX / 1000)
	               : -1;
}

static double real_of(const json_t *value)
{
	return json_is_number(value) ? json_number_value(value) : NAN;
}

static char *text_at(const json_t *object, const char *key)
{
	const char *text = json_string_value(json_object_get(object, key));

	return text ? safe_copy(text) : NULL;
}

static struct progress read_progress(const json_t *object)
{
	double rate = real_of(json_object_get(object, "steps_per_second"));
	int64_t left = count_at(object, "seconds_left");

	return (struct progress){
		.epoch = count_at(object, "epoch"),
		.epochs = count_at(object, "epochs"),
		.epochs_from_zero = json_is_true(json_object_get(object, "epochs_from_zero")),
		.step = count_at(object, "step"),
		.steps = count_at(object, "steps"),
		.rate = isnan(rate) ? -1 : rate,
		.elapsed = -1,
		.left = left < 0 ? -1 : left * 1000,
		.silence = -1,
	};
}

static void read_metric(struct job_status *status, const json_t *metric)
{
	const json_t *curve = json_object_get(metric, "curve");

	status->metric = text_at(metric, "name");
	status->last = real_of(json_object_get(metric, "last"));
	status->point_count = LESSER(json_array_size(curve), STATUS_POINTS);
	for (size_t i = 0; i < status->point_count; i++)
		status->points[i] = real_of(json_array_get(curve, i));
}

static void read_alerts(struct job_status *status, const json_t *list)
{
	status->alerts = xcalloc(json_array_size(list) + 1, sizeof(*status->alerts));
	for (size_t i = 0; i < json_array_size(list); i++) {
		const char *kind, *text;

		if (!json_unpack(json_array_get(list, i), "{ss ss}", "kind", &kind, "text", &text))
			status->alerts[status->alert_count++] =
				(struct status_alert){ safe_copy(kind), safe_copy(text) };
	}
}

static void set_safe(char *out, size_t size, const char *text)
{
	char *safe = safe_copy(text);

	snprintf(out, size, "%.*s", SPAN_ARGS(utf8_cut(span_of(safe), size - 1)));
	free(safe);
}

static bool read_gpu(struct gpu_reading *gpu, json_t *list)
{
	const char *name, *uuid, *bus_id, *capability;
	json_int_t total, used;
	int hidden, shares_memory;

	if (json_unpack(list, "[i ssss II iiiii bb]", &gpu->index, &name, &uuid, &bus_id,
	                &capability, &total, &used, &gpu->utilization, &gpu->temperature,
	                &gpu->power, &gpu->power_limit, &gpu->used_by_job, &hidden, &shares_memory))
		return false;
	set_safe(gpu->name, sizeof(gpu->name), name);
	set_safe(gpu->uuid, sizeof(gpu->uuid), uuid);
	set_safe(gpu->bus_id, sizeof(gpu->bus_id), bus_id);
	set_safe(gpu->capability, sizeof(gpu->capability), capability);
	gpu->memory_total = total;
	gpu->memory_used = used;
	gpu->hidden = hidden;
	gpu->shares_memory = shares_memory;
	return gpu->index >= 0;
}

static void read_status(struct job_status *status, const json_t *root)
{
	const char *outcome = json_string_value(json_object_get(root, "outcome"));
	const json_t *gpus = json_object_get(root, "readings");
	size_t gpu_count = LESSER(json_array_size(gpus), GPU_DEVICES_MAX);

	*status = (struct job_status){
		.updated = GREATER(count_at(root, "updated"), 1),
		.is_final = json_is_true(json_object_get(root, "final")),
		.outcome = OUTCOME_FAILED,
		.cause = text_at(json_object_get(root, "cause"), "headline"),
		.blames_machine = json_is_object(json_object_get(root, "fault")),
		.fault_host = text_at(json_object_get(root, "fault"), "host"),
		.run_count = GREATER(count_at(root, "run_count"), 0),
		.failed_count = GREATER(count_at(root, "failed_runs"), 0),
		.progress = read_progress(json_object_get(root, "progress")),
		.longest_pause = GREATER(count_at(root, "longest_pause"), 0),
		.gpus = xcalloc(gpu_count + 1, sizeof(*status->gpus)),
		.alerted = text_at(root, "alerted"),
		.has_ended = json_is_true(json_object_get(root, "on_end")),
	};
	while (status->outcome != OUTCOME_UNKNOWN &&
	       (!outcome || strcmp(outcome, outcome_name(status->outcome)) != 0))
		status->outcome--;
	read_alerts(status, json_object_get(root, "alerts"));
	read_metric(status, json_object_get(root, "metric"));
	for (size_t i = 0; i < gpu_count; i++)
		status->gpu_count +=
			read_gpu(&status->gpus[status->gpu_count], json_array_get(gpus, i));
}

bool job_status_load(struct job_status *status, const char *folder)
{
	char *path = paths_join(folder, JOB_STATUS);
	struct buffer text = { 0 };
	json_t *root = buffer_add_file(&text, path, FILE_LIMIT)
	                       ? NULL
	                       : json_loads(buffer_string(&text), 0, NULL);
	bool loaded = json_is_object(root);

	if (loaded) {
		struct job_status old = *status;

		read_status(status, root);
		job_status_free(&old);
	}
	json_decref(root);
	buffer_free(&text);
	free(path);
	return loaded;
}
