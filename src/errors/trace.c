#include "errors/trace.h"

#include "base/hash.h"
#include "base/memory.h"

/* How many lines of other output may come in a row before an error is given up as over. */
enum {
	STRANGERS_IN_FRAMES = 50,
	STRANGERS_BEFORE_LINK = 20,
	STRANGERS_BEFORE_DETAIL = 3
};

enum {
	PREAMBLE_MAX = 200
};

/* The message in hand. */
struct line {
	struct finder *finder;
	const struct message *message;
	const struct rule *rule; /* the scanner's */
	struct span body;
	int indent;
};

static struct line line_of(const struct trace *trace, struct finder *finder,
                           const struct message *message)
{
	struct line line = { finder, message, message->form.rule, message_body(message),
		             message->form.body - message->form.header_end };

	/* An exception group draws a margin down its left side. */
	if (trace->in_group && span_starts_with(line.body, "|")) {
		struct span inside = span_trim(span_from(line.body, 1));

		line.indent += (int)(inside.ptr - line.body.ptr);
		line.body = inside;
	}
	return line;
}

/* The rule for a line as part of an error, left as the finder's latest match. */
static const struct rule *rule_inside(const struct line *line)
{
	const struct form *form = &line->message->form;
	struct span text = message_text(line->message);
	struct subject subject = { span_slice(text, 0, form->header_end), line->body, form->level };

	return finder_search(line->finder, STAGE_ERROR, &subject);
}

static void note_ranks(struct trace *trace, const struct matcher *matcher)
{
	int64_t rank = span_number(matcher_field(matcher, FIELD_RANK));
	int64_t local_rank = span_number(matcher_field(matcher, FIELD_LOCAL_RANK));

	if (rank >= 0 && rank <= INT32_MAX)
		trace->rank = (int)rank;
	if (local_rank >= 0 && local_rank <= INT32_MAX)
		trace->local_rank = (int)local_rank;
	trace->highest_rank = GREATER(trace->highest_rank, trace->rank);
}

static bool stack_is(const struct trace *trace, int kind)
{
	return trace->stack && trace->stack->as == kind;
}

static bool in_call(const struct trace *trace)
{
	return !trace->stack || stack_is(trace, STACK_INNERMOST_FIRST);
}

/* Files the frame in hand, now that more is known of it. */
static void keep_frame(struct trace *trace)
{
	struct digest *digest = &trace->digest;

	if (!trace->current_is_user)
		return;
	if (!trace->stack)
		frame_copy(&trace->deepest, &trace->current);
	else if (stack_is(trace, STACK_DEFINITION))
		frame_copy(&digest->defined_at, &trace->current);
	else if (stack_is(trace, STACK_INNERMOST_FIRST) && !digest->frame.path)
		frame_copy(&digest->frame, &trace->current);
}

/* Reads the frame in hand. Returns false if it is only the start of a wrapped path. */
static bool read_frame(struct trace *trace, const struct line *line)
{
	struct frame *frame = &trace->current;

	frame_free(frame);
	if (finder_rematch(line->finder, line->rule, message_body(line->message)))
		frame_read(frame, &line->finder->matcher);
	if (frame->path && trace->path_start && strlen(trace->path_start) < MATCHED_BYTES_MAX) {
		char *whole = xprintf("%s%s", trace->path_start, frame->path);

		free(frame->path);
		frame->path = whole;
	}
	free(trace->path_start);
	trace->path_start = NULL;
	if (!frame->path || frame->line || frame->function)
		return true;
	trace->path_start = xstrdup(frame->path);
	return false;
}

/*
 * Reads one of the outermost two frames of a link in the chain. Each link but the last starts at
 * the handler that caught it, so any link that reaches an entry point speaks for the whole.
 */
static void note_entry(struct trace *trace, struct finder *finder, bool in_library)
{
	const struct frame *frame = &trace->current;
	const struct rule *entry =
		finder_lookup(finder, STAGE_ENTRY_POINT, span_of(frame->function));
	bool of_worker = entry && entry->as == ENTRY_OF_WORKER;

	/* A spawned worker starts as a one-line program. */
	if (trace->depth > 1) {
		trace->of_worker |= of_worker && !trace->caught;
		return;
	}
	if (!entry && trace->has_frames)
		return;
	trace->in_background = entry && entry->as == UNSURE;
	trace->caught = !entry || trace->in_background;
	trace->of_worker = of_worker;
	trace->above_user = in_library && !trace->caught && frame->path[0] != '<';
	xreplace(&trace->entry_path, span_of(frame->path));
}

/* Some formats name the innermost frame after the message. */
static enum trace_role take_last_frame(struct trace *trace, bool is_user)
{
	if (!is_user)
		return TRACE_LIBRARY_FRAME;
	frame_copy(&trace->digest.frame, &trace->current);
	return TRACE_USER_FRAME;
}

static enum trace_role take_frame(struct trace *trace, const struct line *line)
{
	const struct frame *frame = &trace->current;

	trace->current_is_user = trace->after_frame = false;
	if (!read_frame(trace, line))
		return TRACE_CODE;
	if (!frame->path)
		return TRACE_LIBRARY_FRAME;

	const struct rule *library =
		finder_lookup(line->finder, STAGE_LIBRARY, span_of(frame->path));

	if (line->rule->as == FRAME_LAST && trace->digest.headline)
		return take_last_frame(trace, !library);
	if (!trace->stack && frame->function && trace->depth++ < 2)
		note_entry(trace, line->finder, library);
	/* A script that does not compile is named with no function, and no line above it. */
	if (!trace->has_traceback && !trace->has_frames && !trace->stack && !frame->function)
		xreplace(&trace->entry_path, span_of(frame->path));
	if (in_call(trace))
		trace->in_collective = library && library->as == LIBRARY_COLLECTIVE;
	if (trace->state == TRACE_IN_MESSAGE && !trace->stack)
		trace->relation = RELATION_NESTED;
	trace->state = TRACE_IN_FRAMES;
	trace->has_frames = trace->after_frame = true;
	trace->frame_indent = line->indent;
	trace->current_is_user = !library;
	trace->in_user_function |= !library && frame->function && !frame_is_top_level(frame);
	keep_frame(trace);
	if (!in_call(trace))
		return stack_is(trace, STACK_DEFINITION) ? TRACE_DEFINITION_FRAME
		                                         : TRACE_ASIDE_FRAME;
	return trace->current_is_user ? TRACE_USER_FRAME : TRACE_LIBRARY_FRAME;
}

/* With a rule, the finder's latest match says which line of code it is. */
static enum trace_role take_code(struct trace *trace, const struct line *line,
                                 const struct rule *rule)
{
	if (!rule && !trace->after_frame)
		return TRACE_CODE;
	trace->after_frame = false;
	if (!trace->current_is_user)
		return TRACE_CODE;
	xreplace(&trace->current.code, line->body);
	if (rule)
		frame_read(&trace->current, &line->finder->matcher);
	keep_frame(trace);
	return in_call(trace) ? TRACE_USER_CODE : TRACE_CODE;
}

/* `rule` is the finder's latest match. An exception's first line has a relation of its own. */
static enum trace_role take_message(struct trace *trace, const struct line *line,
                                    const struct rule *rule, bool is_first)
{
	char *untangled = is_first ? exception_untangle(line->body, trace->copies) : NULL;
	struct span text = untangled ? span_of(untangled) : exception_innermost(line->body);
	struct exception exception = exception_parse(text);

	if (text.ptr != line->body.ptr)
		rule = finder_lookup(line->finder, STAGE_ERROR, text);
	free(trace->name_so_far);
	trace->name_so_far = is_first && (!exception.text.len ||
	                                  (!exception.likeness && span_ends_with(text, ".")))
	                             ? xspandup(text)
	                             : NULL;
	if (!is_first && exception.likeness == EXCEPTION_POSSIBLE)
		exception = (struct exception){ EXCEPTION_NOT, span_slice(line->body, 0, 0),
			                        line->body, line->body };
	trace->line_rule = rule;
	if (rule)
		note_ranks(trace, &line->finder->matcher);
	if (rule && rule->continue_count) {
		trace->continued = rule;
		trace->continuations = 0;
	}

	enum said said = digest_add(&trace->digest, line->finder, &exception, rule,
	                            is_first ? trace->relation : RELATION_SAME, &trace->deepest);

	trace->exceptions += is_first && trace->relation != RELATION_SAME &&
	                     trace->relation != RELATION_MENDS &&
	                     (trace->relation != RELATION_NESTED || !trace->exceptions);
	trace->relation = RELATION_SAME;
	trace->state = TRACE_IN_MESSAGE;
	trace->stack = NULL;
	trace->after_frame = trace->current_is_user = false;
	trace->wants_line = span_ends_with(line->body, ":");
	free(untangled);
	return said == SAID_HEADLINE ? TRACE_HEADLINE
	       : said == SAID_NEW    ? TRACE_MESSAGE
	                             : TRACE_DETAIL;
}

/* An exception that Python ignores is printed with a colon, even if it has no text. */
static bool awaits_line(const struct trace *trace)
{
	return (trace->wants_line || trace->digest.vague) && !trace->in_background &&
	       !rule_means(trace->digest.rule, MEANS_STOP);
}

static enum trace_role take_traceback(struct trace *trace, const struct line *line)
{
	if (!trace->digest.headline && rule_means(trace->first_rule, MEANS_STACK))
		return TRACE_ENDED;

	bool quoted = line->rule->as == TRACEBACK_NESTED || awaits_line(trace) ||
	              (line->indent > trace->indent && !rule_means(trace->digest.rule, MEANS_STOP));

	if (trace->state == TRACE_IN_FRAMES && !trace->stack) {
		if (trace->strangers || !trace->has_traceback)
			return TRACE_ENDED;
		trace->copies++;
		trace->owed++;
	} else if (trace->state != TRACE_LINKED) {
		if (!quoted || trace->strangers)
			return TRACE_ENDED;
		trace->relation = RELATION_NESTED;
	}
	if (trace->state == TRACE_LINKED)
		trace->indent = line->indent;
	trace->in_group |= line->rule->as == TRACEBACK_GROUP;
	trace->state = TRACE_IN_FRAMES;
	trace->stack = NULL;
	trace->has_traceback = true;
	trace->after_frame = trace->wants_line = false;
	trace->frame_indent = line->indent;
	return TRACE_STRUCTURE;
}

static enum trace_role take_link(struct trace *trace, const struct line *line)
{
	trace->state = TRACE_LINKED;
	trace->relation = line->rule->as == CHAIN_CONTEXT ? RELATION_CONTEXT : RELATION_CAUSED;
	trace->stack = trace->continued = NULL;
	if (line->rule->as != CHAIN_MEMBER)
		trace->depth = 0;
	frame_free(&trace->deepest);
	return TRACE_STRUCTURE;
}

static enum trace_role take_stack(struct trace *trace, const struct line *line)
{
	trace->state = TRACE_IN_FRAMES;
	trace->stack = line->rule;
	trace->after_frame = trace->current_is_user = false;
	trace->frame_indent = line->indent;
	return TRACE_STRUCTURE;
}

static enum trace_role stranger(const struct trace *trace, const struct line *line)
{
	bool expects_more = trace->state != TRACE_IN_MESSAGE && !trace->stack;
	int patience = expects_more ? STRANGERS_IN_FRAMES : STRANGERS_BEFORE_LINK;

	return rule_is_error(line->rule) || trace->strangers >= patience ? TRACE_ENDED
	                                                                 : TRACE_FOREIGN;
}

/* Python writes a module, a dot, a name, a colon and the text one by one. */
static bool is_next_piece(const struct trace *trace, const struct line *line)
{
	struct span so_far = span_of(trace->name_so_far ? trace->name_so_far : "");

	if (!so_far.len || trace->strangers)
		return false;
	if (span_ends_with(so_far, ".") || span_ends_with(so_far, ":"))
		return trace->in_pieces;
	return span_starts_with(line->body, ":") || span_starts_with(line->body, ".");
}

static enum trace_role take_piece(struct trace *trace, const struct line *line)
{
	char *joined = xprintf("%s%s%.*s", trace->name_so_far,
	                       span_ends_with(span_of(trace->name_so_far), ":") ? " " : "",
	                       SPAN_ARGS(line->body));
	struct line whole = *line;

	whole.body = span_of(joined);
	trace->relation = RELATION_MENDS;
	trace->in_pieces = true;

	enum trace_role role = take_message(trace, &whole, rule_inside(&whole), true);

	free(joined);
	return role == TRACE_HEADLINE ? role : TRACE_DETAIL;
}

static bool is_continuation(struct trace *trace, const struct line *line)
{
	if (!trace->continued || trace->continuations >= trace->continued->at_most ||
	    !finder_continues(line->finder, trace->continued, line->body))
		return false;
	note_ranks(trace, &line->finder->matcher);
	trace->continuations++;
	return true;
}

/* Lines whose headers are equal to the millisecond are one record of a logger's. 0 if it cannot be
 * told. */
static uint64_t record_of(const struct message *message)
{
	bool is_exact = message->form.own_time && message->time.milliseconds % 1000 != 1;

	return is_exact ? hash_span(span_trim(span_slice(message_text(message), 0,
	                                                 message->form.header_end)),
	                            0)
	                : 0;
}

static enum trace_role step_in_message(struct trace *trace, const struct line *line)
{
	if (trace->strangers > STRANGERS_BEFORE_DETAIL ||
	    (!trace->digest.headline && !exception_parse(line->body).likeness))
		return stranger(trace, line);
	if (is_continuation(trace, line)) {
		trace->wants_line = span_ends_with(line->body, ":");
		return TRACE_DETAIL;
	}

	const struct rule *rule = rule_inside(line);
	bool is_exception = exception_parse(line->body).likeness == EXCEPTION_CERTAIN;
	bool expected = awaits_line(trace) || line->indent > trace->indent;

	if (rule_means(rule, MEANS_DETAIL))
		return TRACE_DETAIL;
	if (rule_means(rule, MEANS_MESSAGE))
		return take_message(trace, line, rule, false);
	if (is_exception && (trace->owed > 0 || trace->stack)) {
		trace->owed -= trace->owed > 0;
		return take_message(trace, line, rule, false);
	}
	if (is_exception && trace->wants_line && !trace->strangers && !trace->digest.vague) {
		trace->relation = RELATION_NESTED;
		return take_message(trace, line, rule, true);
	}
	if (!expected && !is_exception && !trace->strangers && record_of(line->message) &&
	    record_of(line->message) == trace->record)
		return rule_is_error(line->rule) ? stranger(trace, line) : TRACE_DETAIL;
	if (trace->strangers || rule_means(line->rule, MEANS_NOISE) ||
	    (rule_is_error(line->rule) && !is_exception && !expected))
		return stranger(trace, line);
	if (expected ||
	    (!is_exception && rule && rule->in_traceback && !rule_means(line->rule, MEANS_KEEP)))
		return take_message(trace, line, rule, false);
	return stranger(trace, line);
}

static enum trace_role step_in_frames(struct trace *trace, const struct line *line)
{
	/* Pastes often lose their indentation, and then only the look of a line tells what it is.
	 */
	bool flat = trace->frame_indent <= trace->indent;
	enum likeness likeness = exception_parse(line->body).likeness;

	if (!flat && trace->after_frame &&
	    (line->indent > trace->frame_indent || (trace->in_pieces && !likeness)))
		return take_code(trace, line, NULL);

	const struct rule *rule = rule_inside(line);

	if (rule_means(rule, MEANS_SOURCE))
		return take_code(trace, line, rule);
	if (rule_means(rule, MEANS_DETAIL)) {
		trace->after_frame = false;
		return trace->stack ? TRACE_DETAIL : TRACE_CODE;
	}
	if (line->indent > trace->frame_indent && (trace->has_frames || !likeness))
		return take_code(trace, line, NULL);
	if (flat && trace->after_frame && likeness != EXCEPTION_CERTAIN &&
	    !stack_is(trace, STACK_INNERMOST_FIRST) && !rule_is_error(rule))
		return take_code(trace, line, NULL);
	if (trace->stack)
		return step_in_message(trace, line);
	if (likeness == EXCEPTION_CERTAIN ||
	    (rule_is_error(rule) && rule->in_traceback && rule->header) ||
	    (likeness && !trace->strangers && trace->has_traceback &&
	     !line->message->form.pair_count))
		return take_message(trace, line, rule, true);
	return line->indent > trace->indent && !trace->strangers ? TRACE_CODE
	                                                         : stranger(trace, line);
}

static enum trace_role step(struct trace *trace, const struct line *line)
{
	const struct form *form = &line->message->form;
	enum meaning means = line->rule ? line->rule->means : MEANS_TEXT;

	if (means == MEANS_TRACEBACK)
		return take_traceback(trace, line);
	if (means == MEANS_CHAIN)
		return take_link(trace, line);
	if (means == MEANS_STACK)
		return take_stack(trace, line);
	if (means == MEANS_FRAME) {
		bool far = trace->state == TRACE_IN_MESSAGE && trace->strangers;

		return far && line->rule->as == FRAME_PYTHON ? TRACE_ENDED
		                                             : take_frame(trace, line);
	}
	/* Some loggers put their header on every line of a traceback. */
	if (means == MEANS_BAR ||
	    (form->header && !(trace->has_header && form->level == trace->level)))
		return stranger(trace, line);
	/* The indentation of a line of code, with the code still to come. */
	trace->in_pieces |= !line->body.len && trace->after_frame &&
	                    line->indent > trace->frame_indent && line->message->rank >= 0;
	if (line->body.len && trace->state == TRACE_IN_MESSAGE && is_next_piece(trace, line))
		return take_piece(trace, line);
	if (!line->body.len)
		return trace->strangers ? TRACE_FOREIGN : TRACE_STRUCTURE;
	if (trace->state == TRACE_IN_FRAMES)
		return step_in_frames(trace, line);
	if (trace->state == TRACE_LINKED && exception_parse(line->body).likeness)
		return take_message(trace, line, rule_inside(line), true);
	return step_in_message(trace, line);
}

static enum trace_role account(struct trace *trace, const struct message *message,
                               enum trace_role role)
{
	if (role >= TRACE_FOREIGN) {
		trace->strangers += !message_is_blank(message) && !message_is_bar(message);
	} else {
		trace->strangers = 0;
		trace->has_header = message->form.header != NULL;
		trace->level = message->form.level;
		trace->record = record_of(message);
	}
	return role;
}

enum trace_role trace_step(struct trace *trace, struct finder *finder,
                           const struct message *message)
{
	struct line line = line_of(trace, finder, message);

	trace->line_rule = NULL;
	return account(trace, message, step(trace, &line));
}

void trace_note_stranger(struct trace *trace)
{
	trace->strangers += trace->state == TRACE_IN_MESSAGE;
}

bool trace_starts(const struct message *message)
{
	const struct rule *rule = message->form.rule;

	return rule_is_error(rule) || rule_means(rule, MEANS_TRACEBACK) ||
	       rule_means(rule, MEANS_STACK) ||
	       (rule_means(rule, MEANS_FRAME) && rule->as == FRAME_PYTHON);
}

enum trace_role trace_begin(struct trace *trace, struct finder *finder,
                            const struct message *message)
{
	*trace = (struct trace){ .state = TRACE_LINKED,
		                 .relation = RELATION_CAUSED,
		                 .copies = 1,
		                 .rank = -1,
		                 .local_rank = -1,
		                 .highest_rank = -1 };

	struct line line = line_of(trace, finder, message);

	trace->first_rule = line.rule;
	if (!rule_is_error(line.rule)) {

		trace->caught = trace->bare = line.rule->means == MEANS_STACK;
		/* A frame with no "Traceback" above it, as of a SyntaxError, is indented by two. */
		trace->indent =
			line.rule->means == MEANS_FRAME ? GREATER(line.indent - 2, 0) : line.indent;
		return account(trace, message, step(trace, &line));
	}

	/* A bare exception line may have a closer rule among those for tracebacks. */
	const struct rule *rule = line.rule->as == UNSURE ? rule_inside(&line) : NULL;

	if (!rule_is_error(rule) && !rule_means(rule, MEANS_HANDLED)) {
		rule = line.rule;
		finder_rematch(finder, rule, line.body);
	}
	/* Some reports quote a whole command line before they come to the point. */
	if (rule == line.rule && finder->matcher.start > PREAMBLE_MAX)
		line.body = span_from(line.body, finder->matcher.start);
	trace->indent = line.indent;
	trace->caught = trace->bare = line.rule->as == UNSURE;
	return account(trace, message, take_message(trace, &line, rule, trace->bare));
}

void trace_end(struct trace *trace)
{
	struct digest *digest = &trace->digest;

	if (digest->headline)
		return;
	digest->headline = xstrdup("Traceback cut short, with no exception");
	frame_copy(&digest->frame, &trace->deepest);
	if (trace->caught || !trace->entry_path)
		trace->caught = trace->bare = true;
}

void trace_free(struct trace *trace)
{
	digest_free(&trace->digest);
	frame_free(&trace->current);
	frame_free(&trace->deepest);
	free(trace->path_start);
	free(trace->entry_path);
	free(trace->name_so_far);
}
