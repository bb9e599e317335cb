#include "analysis/router.h"

enum {
	QUIET_MARKS = 4096, /* an error that others' output has left this far behind is over */
	FLOOD = 100,        /* copies of a line: more than any evidence or fold asks for */
};

void router_init(struct router *router, struct index *index, struct scanner *scanner)
{
	router->marker.index = router->incidents.index = index;
	router->incidents.scanner = router->courses.scanner = scanner;
	router->finder = router->marker.finder = &scanner->finder;
}

void router_free(struct router *router)
{
	marker_free(&router->marker);
	incidents_free(&router->incidents);
	courses_free(&router->courses);
	facts_free(&router->facts);
	signs_free(&router->signs);
	sequels_free(&router->sequels);
	notices_free(&router->notices);
}

static struct occasion occasion_of(const struct router *router, const struct arrival *arrival)
{
	return signs_of(&router->signs, arrival->source->job)->now;
}

static void read_rule(struct router *router, const struct rule *rule, const struct arrival *arrival)
{
	if (!rule)
		return;
	facts_read(&router->facts, router->finder, rule, arrival);
	if (notices_want(rule))
		notices_take(&router->notices, router->finder, rule, arrival,
		             occasion_of(router, arrival));
}

static void take_error_part(struct router *router, const struct arrival *arrival,
                            const struct incident *incident)
{
	if (arrival->message->time.milliseconds)
		courses_take_stamp(&router->courses, arrival);
	read_rule(router, incident->trace.line_rule, arrival);
	marker_interrupt(&router->marker, arrival);
	signs_take_error(&router->signs, arrival, incident);
	sequels_take_error(&router->sequels, arrival, incident);
}

static bool counts_start_over(struct router *router, const struct arrival *arrival)
{
	bool after_an_end;

	if (!arrival->message->form.counts ||
	    !signs_await_counts(&router->signs, arrival, &after_an_end))
		return false;

	bool over = courses_start_over(&router->courses, arrival, after_an_end);

	signs_take_counts(&router->signs, arrival, over);
	return over;
}

/* Takes a message that is no part of an error or of the message before. */
static void take_alone(struct router *router, const struct arrival *arrival)
{
	const struct message *message = arrival->message;
	bool starts_over = counts_start_over(router, arrival);

	if (signs_take(&router->signs, router->finder, arrival) || starts_over) {
		courses_begin_section(&router->courses, arrival);
		loops_begin_run(&router->marker.loops, arrival->mark);
	}
	if (message->time.milliseconds)
		courses_take_stamp(&router->courses, arrival);
	read_rule(router, message->form.rule, arrival);
	courses_take(&router->courses, arrival);
	sequels_take(&router->sequels, router->finder, arrival,
	             message->form.counts && courses_are_complete(&router->courses, arrival));
	marker_take(&router->marker, arrival);
	if (!arrival->redraws)
		incidents_pass(&router->incidents, arrival);
}

static void route(struct router *router, const struct arrival *arrival)
{
	const struct message *message = arrival->message;
	const struct incident *incident = NULL;
	enum continued continued;

	if (incidents_has_open(&router->incidents, arrival->stream) &&
	    (incident = incidents_continue(&router->incidents, arrival))) {
		take_error_part(router, arrival, incident);
	} else if (message_is_blank(message)) {
		marker_take_blank(&router->marker, arrival);
	} else if ((continued = marker_continue(&router->marker, router->finder, arrival))) {
		if (continued == CONTINUED_BY_RULE)
			facts_read_groups(&router->facts, &router->finder->matcher,
			                  arrival->stream);
	} else if (message->form.rule && trace_starts(message)) {
		take_error_part(
			router, arrival,
			incidents_begin(&router->incidents, arrival, occasion_of(router, arrival)));
	} else {
		take_alone(router, arrival);
	}
}

/* Whether a copy of the line before has nothing to keep, and folds as that did. */
static bool is_idle_copy(const struct router *router, const struct arrival *arrival)
{
	const struct message *message = arrival->message;

	return !message->form.rule && !message->form.header && !message->form.pair_count &&
	       !message->time.milliseconds && !arrival->redraws && !arrival->cut &&
	       !router->courses.table_count &&
	       !incidents_has_open(&router->incidents, arrival->stream) &&
	       marker_follows_repeat(&router->marker, arrival);
}

/* Whether so many such copies have been taken running that one more is no news. */
static bool is_in_flood(struct router *router, const struct arrival *arrival)
{
	uint64_t line = arrival->message->exact + arrival->stream->id;
	bool is_idle = line == router->last_line && is_idle_copy(router, arrival);

	router->copies = is_idle ? router->copies + 1 : 0;
	router->last_line = line;
	return router->copies > FLOOD;
}

static void take(struct router *router, const struct arrival *arrival)
{
	signs_arrive(&router->signs, arrival);
	/* Files with no times follow one another, and each one's last turns should show. */
	if (arrival->previous == NO_MARK)
		loops_begin_run(&router->marker.loops, arrival->mark);
	if (arrival->redraws) {
		take_alone(router, arrival);
		return;
	}
	if (!arrival->cut)
		route(router, arrival);
	else if (!incidents_take_rest(&router->incidents, arrival))
		marker_take_rest(&router->marker, arrival);
}

void router_take(struct router *router, const struct arrival *arrival)
{
	if (is_in_flood(router, arrival))
		marker_take_copy(&router->marker, arrival);
	else
		take(router, arrival);
	if (arrival->mark % QUIET_MARKS == 0 && arrival->mark)
		incidents_close(&router->incidents, arrival->mark - QUIET_MARKS, false);
}
