#include "verdict/blame.h"

#include <stdio.h>

static struct error *add_error(struct run *run, const char *headline, const char *advice,
                               struct position at)
{
	struct error *error = &run->errors[run->error_count++];

	*error = (struct error){ .headline = xstrdup(headline),
		                 .advice = xstrdup_or_null(advice),
		                 .at = at,
		                 .count = 1,
		                 .rank = NO_RANK };
	return error;
}

static void set_rank(struct error *error, int rank)
{
	if (rank >= 0 && (rank != error->rank || !error->ranks[0]))
		snprintf(error->ranks, sizeof(error->ranks), "rank %d", rank);
	error->rank = rank;
}

static struct error *add_suspect(struct run *run, const struct suspect *suspect,
                                 const struct loader *loader)
{
	const struct incident *incident = suspect->incident;
	const struct digest *digest = &incident->trace.digest;
	struct error *error = add_error(run, digest->headline, digest->advice,
	                                loader_position(loader, incident->first_mark));

	error->message = xspandup(digest->message.len ? buffer_span(&digest->message)
	                                              : span_of(digest->headline));
	frame_copy(&error->frame, &digest->frame);
	frame_copy(&error->defined_at, &digest->defined_at);
	error->count = suspect->count;
	error->identity = incident->identity;
	error->evidence = suspect->evidence;
	error->fate = suspect->row;
	/* What the log left open, a good exit status closes. */
	error->survived = suspect->row->fate == FATE_SURVIVED ||
	                  (suspect->row->fate == FATE_UNSETTLED &&
	                   evidence_has(suspect->evidence, JOB_EXITED_0));
	snprintf(error->ranks, sizeof(error->ranks), "%s", ranks_name(&suspect->ranks).text);
	if (!error->ranks[0])
		set_rank(error, incident->rank);
	memcpy(error->reporters, error->ranks, sizeof(error->ranks));
	error->reporter_count = bitmap_count(&suspect->ranks, INCIDENT_RANKS_MAX);
	error->rank = incident->trace.rank >= 0 ? incident->trace.rank : incident->rank;
	return error;
}

/* The root message takes the frame, and whatever else it lacks, from the error that it explains. */
static struct error *join(struct error *root, const struct error *explained)
{
	char *message = xprintf("%s\n%s", root->message ? root->message : root->headline,
	                        explained->message);

	free(root->message);
	root->message = message;
	root->blamed = true;
	root->survived = false;
	if (!root->frame.path)
		frame_copy(&root->frame, &explained->frame);
	if (!root->advice)
		root->advice = xstrdup_or_null(explained->advice);
	if (root->rank < 0) {
		root->rank = explained->rank;
		memcpy(root->ranks, explained->ranks, sizeof(root->ranks));
	}
	return root;
}

static bool is_exit_status(const struct incident *incident)
{
	const struct rule *rule = incident->trace.digest.rule;

	return incident->first_mark == NO_MARK ||
	       (rule_means(rule, MEANS_WRAPPER) && rule->as == WRAPPER_STATUS);
}

struct error *blame_list_errors(struct run *run, const struct suspects *suspects,
                                struct cause cause, const struct loader *loader)
{
	const struct notice *clue = cause.clue;
	struct error *chosen = NULL, *root = NULL;

	run->errors = xcalloc(suspects->count + 1, sizeof(struct error));
	for (size_t i = 0; i < suspects->count; i++) {
		const struct suspect *suspect = &suspects->items[i];
		uint64_t mark = suspect->incident->first_mark;

		if (clue && !root && (clue->mark < mark || i + 1 == suspects->count)) {
			root = add_error(run, clue->headline, clue->advice,
			                 loader_position(loader, clue->mark));
			root->fate = cause.error->row;
			set_rank(root, clue->rank);
		}
		/* The exit status is listed only if the log has nothing better. */
		if (is_exit_status(suspect->incident) && suspect != cause.error &&
		    suspect != cause.root)
			continue;

		struct error *error = add_suspect(run, suspect, loader);

		chosen = suspect == cause.error ? error : chosen;
		root = suspect == cause.root ? error : root;
	}
	if (!chosen)
		return NULL;
	chosen->blamed = true;
	set_rank(chosen, cause_rank(suspects, cause.error));
	return root ? join(root, chosen) : chosen;
}

void blame_explain(struct run *run, const struct suspect *suspect, const struct loader *loader)
{
	const char *reason = suspect->row->reason, *gap = strstr(reason, "{end}");
	uint64_t line = loader_position(loader, suspect->incident->last_mark).line;
	struct buffer text = { 0 };

	buffer_add(&text, gap ? (struct span){ reason, gap - reason } : span_of(reason));
	if (gap && line)
		buffer_printf(&text, "line %llu", (unsigned long long)line);
	if (gap)
		buffer_printf(&text, "%s%s", line ? "" : "that point", gap + strlen("{end}"));
	run_add_reason(run, buffer_take(&text),
	               loader_position(loader, suspect->incident->first_mark));
}
