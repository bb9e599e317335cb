/* What is known of a job that its log cannot tell. */
#pragma once

#include "metrics/silence.h"
#include "verdict/judge.h"

#define OUTSIDE_ALERTS_MAX 16

/* It owns its text. Times are by the wall clock, and 0 if unknown. */
struct outside {
	bool live, unbuffered;
	int64_t now, started, ended;
	struct silence silence;
	struct ending ending;
	char *state, *command, *directory, *kill_advice;

	/* The rest is its own. */
	struct {
		char *kind, *text; /* the text is NULL once it is withdrawn */
	} raised[OUTSIDE_ALERTS_MAX];
	struct alert listed[OUTSIDE_ALERTS_MAX + 2];
	size_t listed_count;
};

void outside_init(struct outside *outside);
void outside_free(struct outside *outside);

/* Raises an alert, or with NULL text withdraws it. Returns false if there was none to withdraw. */
bool outside_set_alert(struct outside *outside, const char *kind, const char *text);

bool outside_is_stalled(const struct outside *outside);

/* For the judge, with alerts for a stall and for rules that were too slow. Lent until the next
 * call. */
struct circumstances outside_circumstances(struct outside *outside, const struct rules *rules);
