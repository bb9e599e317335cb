/* A message: the unit of a log. A line holds one or more. */
#pragma once

#include "rules/rule.h"
#include "scan/build.h"
#include "scan/pairs.h"
#include "scan/written_time.h"

enum message_end {
	END_LINE,
	END_RETURN, /* a \r: what comes next is drawn over it */
	END_GLUE,   /* another message follows at once */
	END_CUT,    /* it is too long, or the input stopped: what comes next is more of it */
};

/* What follows from the rest of a form, and is asked of every message several times. */
enum trait {
	TRAIT_BAR = 1,
	TRAIT_PROGRESS = 2, /* it shows work going on: a bar, a step or epoch, or a loss or score */
	TRAIT_APART = 4, /* it is a bar, or its rule or level sets it apart from ordinary output */
	TRAIT_BLANK = 8,
	TRAIT_COMPARED = 16, /* it has an `exact` hash */
};

/* What is the same for all messages that differ only in their digits. Offsets are in the text. */
struct form {
	const struct rule *rule;   /* or NULL */
	const struct rule *header; /* the last header rule that took part of it, or NULL */
	uint32_t shape;            /* a hash of the body less every word that holds a digit */
	uint16_t len;
	uint16_t header_start; /* after the prefixes */
	uint16_t header_end;
	uint16_t body, body_end; /* what is left, less white space */
	uint8_t level : 4;
	bool is_heading : 1; /* it names the columns of a table of metrics */
	bool is_chore : 1;   /* it is a bar that loads or prepares something, and counts no steps */
	bool own_time : 1;   /* its writer stamped it, rather than whatever collected it */
	bool has_result : 1; /* a loss, error or score is among its pairs */
	uint8_t traits;
	uint8_t pair_count;
	uint8_t build, key_len; /* as build_of() gives them */
	uint32_t counts;        /* a bit for each of the first pairs that is a step or an epoch */
};

struct message {
	struct form form;
	const char *text; /* cleaned: valid UTF-8, no controls but tabs */
	uint64_t exact;   /* a hash of the body and its indentation; 0 for mere noise and bars */
	uint64_t stream;  /* a hash of what its prefixes say of its writer; 0 with none */
	int32_t rank;     /* or -1 */
	uint32_t offset;  /* of its line or frame, in the bytes scanned */
	uint32_t first_pair;
	struct written_time time;
	struct {
		uint32_t label;    /* a hash of it; `shape` is that of the label too */
		float done, total; /* total is 0 if unknown */
	} bar;
	uint8_t end;
	uint8_t erased_lines;
	bool moves_up;
};

static inline struct span message_text(const struct message *message)
{
	return (struct span){ message->text, message->form.len };
}

static inline struct span message_body(const struct message *message)
{
	return span_slice(message_text(message), message->form.body, message->form.body_end);
}

static inline bool message_is_blank(const struct message *message)
{
	return message->form.traits & TRAIT_BLANK;
}

/* One space may be only the end of a header, or of a prefix. */
static inline bool form_is_indented(const struct form *form)
{
	return form->body > form->header_end + (form->header_end > 0);
}

static inline bool message_is_bar(const struct message *message)
{
	return message->form.traits & TRAIT_BAR;
}

static inline bool message_is_finished_bar(const struct message *message)
{
	return message_is_bar(message) && message->bar.total > 0 &&
	       message->bar.done >= message->bar.total;
}

static inline bool message_is_progress(const struct message *message)
{
	return message->form.traits & TRAIT_PROGRESS;
}

static inline bool message_is_ordinary(const struct message *message)
{
	return !(message->form.traits & TRAIT_APART);
}
