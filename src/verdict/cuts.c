#include "verdict/cuts.h"

#include "base/memory.h"
#include "verdict/fate.h"

enum {
	/* The sign or error in hand. */
	AT_COMMAND = 1 << 0,
	AT_LAUNCHER = 1 << 1,
	AT_CELL = 1 << 2,
	AT_START_UP = 1 << 3,
	AT_OPENING = 1 << 4, /* or ranks, or counts that start over: a buffer could deliver any */
	AT_REOPENED = 1 << 5,
	AT_WORK = 1 << 6,
	AT_CRASH = 1 << 7,      /* a main process's uncaught traceback */
	OTHER_PROGRAM = 1 << 8, /* whose script is not that of the run's first */
	SAME_CRASH = 1 << 9,    /* or which is that one again, with little between */
	AT_DEATH = 1 << 10,     /* any other failure of its own */
	AT_UNSTARTED = 1 << 11,

	/* The run so far. */
	HAS_SUBSTANCE = 1 << 12, /* it has worked or ended, or is another command's */
	HAS_WORKED = 1 << 13,    /* or ended */
	HAS_ENDED = 1 << 14,     /* it died or finished */
	HAS_DIED = 1 << 15,
	HAS_CRASHED = 1 << 16,
	RANKS_MAY_LIVE = 1 << 17, /* it has several processes, and no launcher has reported */
	OUTLIVED = 1 << 18,       /* its death is beyond doubt, and yet its writer trains on */
	NEVER_STARTED = 1 << 19,
	LAUNCHER_DIED = 1 << 20, /* and the job is over, so its buffer has been emptied */

	/* What comes next. */
	LIFE_AHEAD = 1 << 21,    /* work, success, or a failure of its own */
	FALLOUT_AHEAD = 1 << 22, /* the first report of that death, or its victims */
	REPORT_AHEAD = 1 << 23,  /* whatever errors come first */
};

/* clang-format off */
const struct cut_row cut_rows[] = {
	{ "command", AT_COMMAND | HAS_SUBSTANCE, 0, CUT_AT_START, "the shell ran another command" },
	{ "fallout", FALLOUT_AHEAD, AT_LAUNCHER, CUT_NOT, NULL },
	{ "ranks-dying", RANKS_MAY_LIVE | REPORT_AHEAD, AT_LAUNCHER, CUT_NOT, NULL },
	{ "buffered-banner", AT_LAUNCHER | LAUNCHER_DIED, LIFE_AHEAD, CUT_NOT, NULL },
	{ "unstarted", AT_UNSTARTED | HAS_WORKED, 0, CUT_AT_START, "another program could not be started" },
	{ "after-unstarted", NEVER_STARTED, AT_UNSTARTED, CUT_AFTER_DEATH,
	  "a program runs after one that could not be started" },
	{ "launcher", AT_LAUNCHER | HAS_WORKED, 0, CUT_AT_START, "a launcher started" },
	{ "cell", AT_CELL | HAS_DIED, 0, CUT_AT_START, "the cell before had raised an error" },
	{ "start-up", AT_START_UP | HAS_DIED, RANKS_MAY_LIVE, CUT_AT_START,
	  "a framework started up after a failure" },
	{ "start-up-and-life", AT_START_UP | HAS_DIED | LIFE_AHEAD, 0, CUT_AT_START,
	  "a framework started up after a failure, and ran" },
	{ "opening", AT_OPENING | HAS_ENDED | LIFE_AHEAD, 0, CUT_AT_START,
	  "the output starts over after the run before had ended" },
	{ "reopened", AT_REOPENED | LIFE_AHEAD, 0, CUT_AT_START,
	  "the opening lines come again, and the count starts over" },
	{ "other-program", AT_CRASH | HAS_CRASHED | OTHER_PROGRAM, 0, CUT_AFTER_DEATH,
	  "the traceback that follows is another script's" },
	{ "second-crash", AT_CRASH | HAS_CRASHED, RANKS_MAY_LIVE | REPORT_AHEAD | SAME_CRASH, CUT_AFTER_DEATH,
	  "a second crash follows, and one process cannot have two" },
	{ "outlived", AT_WORK | OUTLIVED, 0, CUT_AFTER_DEATH, "training goes on after a certain end" },
};
/* clang-format on */

const size_t cut_row_count = COUNT_OF(cut_rows);

enum {
	LOOK_AHEAD = 64,
	LINES_OF_A_RUN = 25, /* more than a dying run has still to say */
	STEPS_OF_A_RUN = 10,
};

enum part {
	PART_NONE,  /* in telling runs apart: it was handled, or is housekeeping, or a mere line */
	PART_DOUBT, /* it was caught, and may have been the end all the same */
	PART_UNSTARTED, /* the program could not be started */
	PART_FALLOUT,   /* a victim's or a worker's */
	PART_REPORT,
	PART_DEATH,
	PART_CRASH,
};

/* A sign or an error. */
struct event {
	uint64_t mark;
	uint32_t source;
	const struct sign *sign;
	const struct incident *incident;
	enum part part;
};

/* What one file shows of the run so far. Files are kept apart, as their order is not to be trusted.
 */
struct run_so_far {
	const char *command;
	const struct incident *death; /* the latest failure that nothing caught */
	const struct incident *doubt; /* the latest that was caught */
	const struct incident *crash; /* the first traceback to end a main process */
	uint64_t failures_end;        /* the mark after them all */
	uint64_t first_start;         /* 1 + the mark of the first start since the last end, or 0 */
	bool unstarted, worked, finished, ranked;
	bool reported, had_last_word; /* a launcher has spoken of the death; and has died of it */
};

struct cutter {
	const struct job_history *job;
	struct event *events;
	size_t count;
	struct run_so_far *by_source;
	uint32_t first_source, source_count;
};

static void list_events(struct cutter *cutter)
{
	const struct job_history *job = cutter->job;
	const struct sign *signs = job->signs->items;
	uint32_t last_source = 0;

	cutter->events = xcalloc(job->signs->count + job->incident_count + 1, sizeof(struct event));
	cutter->first_source = UINT32_MAX;
	for (size_t s = 0, i = 0; s < job->signs->count || i < job->incident_count;) {
		struct event *event = &cutter->events[cutter->count++];

		if (i == job->incident_count ||
		    (s < job->signs->count && signs[s].mark < job->incidents[i]->first_mark)) {
			*event = (struct event){ signs[s].mark, signs[s].source, &signs[s], NULL,
				                 PART_NONE };
			s++;
		} else {
			*event = (struct event){ job->incidents[i]->first_mark,
				                 job->incidents[i]->source, NULL, job->incidents[i],
				                 PART_NONE };
			i++;
		}
		cutter->first_source = LESSER(cutter->first_source, event->source);
		last_source = GREATER(last_source, event->source);
	}
	cutter->source_count = cutter->count ? last_source - cutter->first_source + 1 : 0;
	cutter->by_source = xcalloc(cutter->source_count + 1, sizeof(struct run_so_far));
}

static uint64_t evidence_at(const struct cutter *cutter, const struct incident *incident,
                            uint64_t mark)
{
	return sequels_evidence(cutter->job->sequels, incident, mark, cutter->job->unbuffered);
}

/* ---- What kind of error ---- */

/* Some wrappers speak before the traceback, and so belong with that. */
static bool announces_next(const struct cutter *cutter, size_t at)
{
	const struct incident *next =
		at + 1 < cutter->count ? cutter->events[at + 1].incident : NULL;

	return next && incident_was_announced(next);
}

static enum part part_of(const struct cutter *cutter, size_t at)
{
	const struct incident *incident = cutter->events[at].incident;
	const struct trace *trace = &incident->trace;
	uint64_t is = evidence_at(cutter, incident, 0);

	if (rule_means(trace->digest.rule, MEANS_ERROR) && trace->digest.rule->as == UNSTARTED &&
	    !trace->has_traceback)
		return PART_UNSTARTED;
	if (evidence_has(is, WAS_HANDLED) || evidence_has(is, IS_HOUSEKEEPING) ||
	    evidence_has(is, OF_THREAD) ||
	    (evidence_has(is, IS_BARE) && evidence_has(is, IS_UNKNOWN)))
		return PART_NONE;
	if (evidence_has(is, WAS_CAUGHT))
		return PART_DOUBT;
	if (evidence_has(is, IS_REPORT))
		return announces_next(cutter, at) ? PART_NONE : PART_REPORT;
	if (incident_meaning(incident) == MEANS_VICTIM || trace->of_worker)
		return PART_FALLOUT;
	/* A traceback with none of the user's frames is a launcher's own. */
	return trace->entry_path && trace->digest.frame.path ? PART_CRASH : PART_DEATH;
}

/* ---- The evidence at an event ---- */

static bool has_died(const struct cutter *cutter, const struct run_so_far *run, uint64_t mark)
{
	return (run->death &&
	        fate_of(evidence_at(cutter, run->death, mark))->fate != FATE_SURVIVED) ||
	       (run->doubt && fate_of(evidence_at(cutter, run->doubt, mark))->fate == FATE_FATAL);
}

static uint32_t sign_evidence(const struct run_so_far *run, const struct sign *sign)
{
	static const uint32_t by_kind[SIGN_HEADING + 1] = {
		[SIGN_COMMAND] = AT_COMMAND,     [SIGN_LAUNCHER] = AT_LAUNCHER,
		[SIGN_CELL] = AT_CELL,           [SIGN_START_UP] = AT_START_UP,
		[SIGN_OPENING] = AT_OPENING,     [SIGN_RANKS] = AT_OPENING,
		[SIGN_COUNTS_OVER] = AT_OPENING, [SIGN_REOPENED] = AT_REOPENED,
		[SIGN_WORK] = AT_WORK,
	};

	return sign->kind == SIGN_RANKS && run->death && run->death->rank >= 0 &&
	                       !run->had_last_word
	               ? 0
	               : by_kind[sign->kind];
}

static bool are_other_programs(const struct incident *first, const struct incident *second)
{
	const struct trace *a = &first->trace, *b = &second->trace;

	/* Tracebacks that were written over each other have no paths to go by. */
	return strcmp(a->entry_path, b->entry_path) != 0 && a->copies == 1 && b->copies == 1 &&
	       strcmp(a->digest.headline, b->digest.headline) != 0;
}

static uint32_t crash_evidence(const struct run_so_far *run, const struct incident *crash)
{
	const struct incident *first = run->crash;

	if (!first)
		return AT_CRASH;
	if (are_other_programs(first, crash))
		return AT_CRASH | OTHER_PROGRAM;

	/* A hook may print a traceback twice, and Ctrl-C is often pressed twice. */
	bool same = incident_meaning(crash) == MEANS_STOP ||
	            !strcmp(first->trace.digest.headline, crash->trace.digest.headline);

	return AT_CRASH | (same && crash->occasion.output < first->occasion.output + LINES_OF_A_RUN
	                           ? SAME_CRASH
	                           : 0);
}

static uint32_t error_evidence(const struct run_so_far *run, const struct event *event)
{
	if (event->part == PART_CRASH)
		return crash_evidence(run, event->incident);
	if (event->part == PART_UNSTARTED)
		return AT_UNSTARTED;
	return event->part == PART_DEATH && incident_meaning(event->incident) != MEANS_STOP
	               ? AT_DEATH
	               : 0;
}

struct outlook {
	bool life, fallout, report;
	bool last_word;      /* that report is a launcher's own traceback */
	struct occasion end; /* at the next failure or firm start, or the end of the log */
	uint64_t end_mark;
};

static bool is_firm_start(const struct sign *sign)
{
	return sign->kind == SIGN_COMMAND || sign->kind == SIGN_LAUNCHER;
}

static struct occasion occasion_of(const struct event *event)
{
	return event->sign ? event->sign->occasion : event->incident->occasion;
}

/* Whether an error may be no more than a consequence, or a copy, of the run's death. */
static bool follows_from_death(const struct run_so_far *run, const struct event *event)
{
	if (!run->death)
		return false;
	return run->death->identity == event->incident->identity ||
	       (event->part == PART_FALLOUT &&
	        !(run->death->trace.of_worker && event->incident->trace.of_worker));
}

static struct outlook look_ahead(const struct cutter *cutter, const struct run_so_far *run,
                                 size_t from)
{
	struct outlook ahead = { .end = cutter->job->signs->now, .end_mark = NO_MARK };
	bool own_error = false;

	for (size_t at = from; at < LESSER(cutter->count, from + LOOK_AHEAD); at++) {
		const struct event *event = &cutter->events[at];
		const struct sign *sign = event->sign;
		bool starts = sign && at > from && is_firm_start(sign);

		if (event->source != cutter->events[from].source ||
		    (!sign && event->part == PART_NONE))
			continue;
		if ((starts || !sign) && ahead.end_mark == NO_MARK) {
			ahead.end = occasion_of(event);
			ahead.end_mark = event->mark;
		}
		ahead.life |= !sign || sign->kind == SIGN_WORK || sign->kind == SIGN_SUCCESS ||
		              sign->kind == SIGN_EXIT_0;
		if (starts || (event->part == PART_CRASH && run->crash &&
		               are_other_programs(run->crash, event->incident)))
			break;
		if (sign)
			continue;
		ahead.report = event->part == PART_REPORT;
		ahead.last_word = ahead.report && event->incident->trace.has_traceback;
		ahead.fallout |= !own_error && (ahead.report || (event->part == PART_FALLOUT &&
		                                                 follows_from_death(run, event)));
		if (ahead.report)
			break;
		own_error |= !follows_from_death(run, event);
	}
	ahead.life |=
		ahead.end.output >= occasion_of(&cutter->events[from]).output + LINES_OF_A_RUN;
	return ahead;
}

/* How much must follow a death depends on how much a dying run can still print. */
static bool is_outlived(const struct run_so_far *run, uint64_t sequel, const struct outlook *ahead)
{
	if (run->reported && !ahead->fallout &&
	    ahead->end.steps >= run->death->occasion.steps + STEPS_OF_A_RUN)
		return true;
	if (evidence_has(sequel, IS_STOP))
		return evidence_has(sequel, THEN_MANY_FRESH_STEPS) ||
		       evidence_has(sequel,
		                    run->death->trace.has_traceback ? THEN_FLOOD : THEN_TRAINING);
	return evidence_has(sequel, BEYOND_HANDLERS) &&
	       evidence_has(sequel, run->ranked ? THEN_MANY_FRESH_STEPS : THEN_FRESH_STEPS);
}

static uint32_t evidence_ahead(const struct cutter *cutter, const struct run_so_far *run, size_t at)
{
	struct outlook ahead = look_ahead(cutter, run, at);
	uint32_t evidence = ahead.life ? LIFE_AHEAD : 0;

	if (!run->death)
		return evidence;

	uint64_t sequel = evidence_at(cutter, run->death, ahead.end_mark);

	/* What ends a run that has trained on is no fallout of the death before it. */
	if ((!run->reported || (ahead.last_word && !run->had_last_word)) &&
	    !evidence_has(sequel, run->ranked ? THEN_FRESH_TRAINING : THEN_MANY_FRESH_STEPS))
		evidence |= (ahead.fallout ? FALLOUT_AHEAD : 0) | (ahead.report ? REPORT_AHEAD : 0);
	return evidence | (is_outlived(run, sequel, &ahead) ? OUTLIVED : 0);
}

static uint32_t evidence_for_cut(const struct cutter *cutter, const struct run_so_far *run,
                                 size_t at)
{
	const struct event *event = &cutter->events[at];
	uint32_t evidence =
		event->sign ? sign_evidence(run, event->sign) : error_evidence(run, event);

	if (!evidence || (evidence == AT_WORK && !run->death && !run->unstarted))
		return 0;
	if (run->unstarted)
		evidence |= NEVER_STARTED;
	if (run->had_last_word && !cutter->job->live)
		evidence |= LAUNCHER_DIED;

	bool died = has_died(cutter, run, event->mark), ended = died || run->finished;
	bool other_command = event->sign && event->sign->title && run->command &&
	                     strcmp(run->command, event->sign->title) != 0;

	return evidence | evidence_ahead(cutter, run, at) | (died ? HAS_DIED : 0) |
	       (ended ? HAS_ENDED : 0) |
	       (ended || run->worked || (run->unstarted && event->sign) ? HAS_WORKED | HAS_SUBSTANCE
	                                                                : 0) |
	       (other_command ? HAS_SUBSTANCE : 0) | (died && run->crash ? HAS_CRASHED : 0) |
	       (run->ranked && !run->reported ? RANKS_MAY_LIVE : 0);
}

/* ---- Walking the events ---- */

static void note_sign(struct run_so_far *run, const struct sign *sign)
{
	if (sign->kind == SIGN_COMMAND)
		run->command = sign->title;
	run->ranked |= sign->kind == SIGN_RANKS || sign->kind == SIGN_LAUNCHER;
	if (sign->kind == SIGN_WORK) {
		run->worked = true;
		run->first_start = 0;
	} else if (sign->kind == SIGN_SUCCESS || sign->kind == SIGN_EXIT_0) {
		run->finished = true;
		run->first_start = 0;
	}
}

static void note_error(const struct cutter *cutter, struct run_so_far *run, size_t at)
{
	const struct incident *incident = cutter->events[at].incident;
	enum part part = cutter->events[at].part;

	if (part == PART_NONE)
		return;
	run->first_start = 0;
	if (part == PART_UNSTARTED) {
		run->unstarted = true;
		run->failures_end = incident->last_mark + 1;
		return;
	}
	if (part == PART_DOUBT) {
		run->doubt = incident;
		return;
	}
	if (!has_died(cutter, run, incident->first_mark)) {
		run->crash = NULL;
		run->reported = run->had_last_word = false;
	}
	if (part == PART_CRASH && !run->crash)
		run->crash = incident;
	run->death = incident;
	run->failures_end = GREATER(run->failures_end, incident->last_mark + 1);
	run->reported |= part == PART_REPORT;
	run->had_last_word |= part == PART_REPORT && incident->trace.has_traceback;
	run->ranked |= incident->rank >= 0 ||
	               (incident->count > 1 && incident->trace.has_traceback) ||
	               part == PART_FALLOUT;
}

static const struct cut_row *row_for(uint32_t evidence)
{
	const struct cut_row *rows = cut_rows;

	for (size_t i = 0; i < cut_row_count; i++)
		if ((evidence & rows[i].needs) == rows[i].needs && !(evidence & rows[i].forbids))
			return rows[i].where == CUT_NOT ? NULL : &rows[i];
	return NULL;
}

/* A death in another file belongs to the last run until that file, too, shows a new one. */
static void cut(struct cutter *cutter, struct run_so_far *run, struct cut wanted, struct cuts *cuts)
{
	uint64_t last =
		cuts->count ? cuts->items[cuts->count - 1].mark : cutter->job->signs->first_mark;

	*run = (struct run_so_far){ 0 };
	for (size_t i = 0; i < cutter->source_count; i++)
		if (has_died(cutter, &cutter->by_source[i], NO_MARK))
			return;
	if (wanted.mark <= last)
		return;
	memset(cutter->by_source, 0, cutter->source_count * sizeof(*run));
	RESERVE(cuts->items, cuts->capacity, cuts->count + 1);
	cuts->items[cuts->count++] = wanted;
}

struct cuts cuts_find(const struct job_history *job)
{
	struct cutter cutter = { .job = job };
	struct cuts cuts = { 0 };

	list_events(&cutter);
	for (size_t at = 0; at < cutter.count; at++)
		if (cutter.events[at].incident)
			cutter.events[at].part = part_of(&cutter, at);
	for (size_t at = 0; at < cutter.count; at++) {
		const struct event *event = &cutter.events[at];
		struct run_so_far *run = &cutter.by_source[event->source - cutter.first_source];
		uint32_t evidence = evidence_for_cut(&cutter, run, at);
		const struct cut_row *row = evidence ? row_for(evidence) : NULL;

		if (evidence & (AT_COMMAND | AT_CELL | AT_UNSTARTED) ||
		    (!run->first_start &&
		     evidence & (AT_LAUNCHER | AT_START_UP | AT_OPENING | AT_REOPENED)))
			run->first_start = event->mark + 1;
		if (row && row->where == CUT_AT_START)
			cut(&cutter, run, (struct cut){ run->first_start - 1, row }, &cuts);
		else if (row)
			cut(&cutter, run,
			    (struct cut){ LESSER(run->failures_end, event->mark), row }, &cuts);
		if (event->sign)
			note_sign(run, event->sign);
		else
			note_error(&cutter, run, at);
	}
	free(cutter.events);
	free(cutter.by_source);
	return cuts;
}
