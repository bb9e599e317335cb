/* What all sessions share: the loop, the options, the rules and the baseline. */
#pragma once

#include <uv.h>

#include "analysis/analysis.h"
#include "app/options.h"
#include "app/settings.h"
#include "input/reading.h"

struct log;

/* What a process does for a job that it opens. */
enum duty {
	DUTY_VIEW,
	DUTY_WATCH, /* see watcher.h */
	DUTY_BOTH,
};

/* It must outlive the sessions. */
struct workspace {
	uv_loop_t *loop;
	const struct options *options;
	const struct settings *settings;
	enum duty duty;
	struct rules *rules;
	struct reading reading;
	struct baseline *baseline; /* or NULL */
	int stall_floor;           /* for analysis_set_stall_floor(), or -1 to leave it alone */
	bool interactive;          /* for the screen: short slices, previews, follow files */
};

/*
 * Loads --rules files, then the user's folder of rules, then the shipped ones. Returns 0, or -1
 * with a problem and the shipped ones alone.
 */
int workspace_load_rules(struct workspace *workspace, struct problem *problem);

/* Reads any --baseline, once the rules and the reading are loaded. 0, or -1 with a problem. */
int workspace_load_baseline(struct workspace *workspace, struct problem *problem);

void workspace_unload(struct workspace *workspace);

/* Reads a log to its end, and frees it. The caller frees the baseline. NULL with a problem. */
struct baseline *workspace_read_baseline(const struct workspace *workspace, struct log *log,
                                         struct problem *problem);
