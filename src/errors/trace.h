/*
 * Gathers the messages of one error: a traceback with its whole chain, or a fatal line with what
 * follows it. It is fed one stream, so other ranks' output may come in between.
 */
#pragma once

#include "errors/digest.h"
#include "scan/message.h"

/* What a message is to the error. */
enum trace_role {
	TRACE_STRUCTURE, /* "Traceback", the links of a chain, blank lines */
	TRACE_CODE,      /* source that is not the user's own line, carets */
	TRACE_DETAIL,    /* boilerplate, or a line said before */
	TRACE_MESSAGE,
	TRACE_HEADLINE, /* a message that is the best so far */
	TRACE_USER_FRAME,
	TRACE_USER_CODE,
	TRACE_LIBRARY_FRAME,
	TRACE_DEFINITION_FRAME, /* of where an operation was defined, not run */
	TRACE_ASIDE_FRAME,      /* of another thread */
	TRACE_FOREIGN,          /* no part of it, though more of it may follow */
	TRACE_ENDED,            /* no part of it, and it is over */
};

struct trace {
	struct digest digest;
	uint32_t exceptions;  /* in the chain */
	uint32_t copies;      /* of it, written over each other by processes with no prefix */
	int rank, local_rank; /* that its text names last, or -1 */
	int highest_rank;
	const struct rule *first_rule;
	const struct rule *line_rule; /* that took the latest line as a message, or NULL */
	bool has_traceback;
	bool bare;             /* it is only an exception's line */
	bool in_background;    /* it is of a thread or a finalizer, which the program may outlive */
	bool caught;           /* its frames do not reach the program's entry point */
	bool of_worker;        /* that entry point is a child process's */
	bool above_user;       /* or is a library's, where no handler of the program's can be */
	bool in_collective;    /* its innermost frame is one in which ranks wait for each other */
	bool in_user_function; /* a function of the user's had been called */
	char *entry_path;      /* the file of the entry point, or NULL */

	/* The rest is the parser's own. */
	enum {
		TRACE_IN_FRAMES,
		TRACE_IN_MESSAGE,
		TRACE_LINKED
	} state;
	enum relation relation;
	const struct rule *stack;     /* that began these frames, if they are no plain call */
	const struct rule *continued; /* whose `continues` apply */
	struct frame current, deepest;
	char *name_so_far; /* of an exception with no text, which may be only its first pieces */
	char *path_start;  /* of a frame that is wrapped over two lines */
	int depth;         /* frames so far in this link of the chain */
	int indent, frame_indent, strangers, continuations, owed;
	uint64_t record; /* of the logger's, that the latest line was part of */
	uint8_t level;
	bool has_header, in_group, has_frames, after_frame, current_is_user, wants_line;
	bool in_pieces; /* srun labelled each write as a line of its own */
};

/* Whether a message that no open error took begins one. */
bool trace_starts(const struct message *message);

/* Begins with a message that trace_starts(). */
enum trace_role trace_begin(struct trace *trace, struct finder *finder,
                            const struct message *message);
enum trace_role trace_step(struct trace *trace, struct finder *finder,
                           const struct message *message);

/* Counts a line of another stream against a message that could still go on. */
void trace_note_stranger(struct trace *trace);

/* Says that no more is coming. A traceback with no exception gets a headline that says so. */
void trace_end(struct trace *trace);

void trace_free(struct trace *trace);
