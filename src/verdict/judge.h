/* Works out a log's verdict afresh from what has been gathered. It changes none of that. */
#pragma once

#include "facts/facts.h"
#include "metrics/courses.h"
#include "verdict/ending.h"
#include "verdict/notices.h"
#include "verdict/sequels.h"
#include "verdict/signs.h"
#include "verdict/verdict.h"

/* What was gathered from the log. */
struct gathered {
	const struct loader *loader;
	const struct index *index;
	const struct incidents *incidents;
	const struct signs *signs;
	const struct sequels *sequels;
	const struct notices *notices;
	const struct courses *courses;
	const struct facts *facts;
	struct reader *reader;
};

/* What is known of the job besides. Its strings may be NULL. */
struct circumstances {
	bool live, stalled;
	bool unbuffered; /* lines came in the order of their printing */
	struct ending ending;
	const char *command, *directory;
	const char *kill_advice;    /* what memory did before the end, in case that was a SIGKILL */
	const struct alert *alerts; /* that the log cannot show */
	size_t alert_count;
};

/* The verdict must be zeroed. It borrows from both, and lasts until either changes. */
void judge_log(const struct gathered *log, const struct circumstances *job,
               struct verdict *verdict);
