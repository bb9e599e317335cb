/* Runs appended to one file, as nohup's are: the line that opened it comes again after an error. */
#pragma once

#include "scan/message.h"

/* Zeroed, it has seen nothing. It owns nothing and cannot fail. */
struct rerun {
	/* Of the first message, noise aside; each is 0 once it recurs with no error between. */
	uint64_t exact;
	uint32_t shape; /* so that a date, seed or process id in it may change */
	bool opened;
	bool has_error;    /* since the latest run began */
	uint64_t mark;     /* where that was, or 0 while there is only one run */
	uint64_t progress; /* the file's, at that mark */
};

static inline void rerun_open(struct rerun *rerun, const struct message *message)
{
	rerun->opened = true;
	if (rerun->has_error)
		return;
	rerun->exact = message->exact;
	/* The next step or loss is the same run's, even if a buffer put it after the crash. */
	if (!message->form.counts && !message->form.has_result)
		rerun->shape = message->form.shape;
}

/* Takes a message that is no part of an error. */
static inline void rerun_take(struct rerun *rerun, const struct message *message, uint64_t mark,
                              uint64_t progress)
{
	bool same = message->exact == rerun->exact;
	bool alike = rerun->shape && message->form.shape == rerun->shape;

	if (!message->exact)
		return;
	if (!rerun->opened) {
		rerun_open(rerun, message);
	} else if ((same || alike) && rerun->has_error) {
		rerun->has_error = false;
		rerun->mark = mark;
		rerun->progress = progress;
	} else if (same || alike) {
		rerun->shape = 0;
		if (same)
			rerun->exact = 0;
	}
}
