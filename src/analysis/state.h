/* The inside of a run, shared by the files of analysis/. Other layers use run.h and reader.h. */
#pragma once

#include "analysis/facts.h"
#include "analysis/incidents.h"
#include "analysis/source.h"
#include "base/hash_set.h"
#include "index/bars.h"
#include "index/repeats.h"
#include "metrics/pace.h"

#define OUTSIDE_ALERTS_MAX 8

struct baseline {
	struct hash_set shapes;
	struct gpus gpus;
	struct software software;
};

/* The latest unfinished line. It is shown, but not yet taken into the index. */
struct tail {
	struct source *source; /* or NULL */
	struct batch batch;
	struct buffer text;
	bool redraws; /* it is a newer frame of the source's last mark */
};

/* A mark that was changed to show an alert, and what it was. */
struct flagged {
	uint64_t mark;
	struct mark before;
};

struct analysis {
	const struct rules *rules;
	const struct baseline *baseline;
	struct hash_set *shapes_seen; /* while it is being made into a baseline */
	uint64_t revision;

	struct source **sources;
	size_t source_count, source_capacity;
	bool partial;
	struct scanner scanner;
	struct pipeline *pipeline;
	struct tail tail;

	struct index index;
	bool block_closed; /* the next message must begin a block */
	struct streams streams;
	struct repeats repeats;
	struct bars bars;
	struct hash_set warnings;
	unsigned blanks; /* in a row */

	struct incidents incidents;
	struct facts facts;
	struct metrics metrics;
	struct pace pace;
	struct timeline timeline;
	uint64_t last_success, last_progress; /* 1 + a mark */
	struct alert not_finite;
	uint64_t placeholder; /* the key of that loss, if it has never been finite */

	bool live, ended, unbuffered;
	struct ending ending;
	struct alert outside_alerts[OUTSIDE_ALERTS_MAX];

	/* Worked out on demand. */
	uint64_t verdict_revision;
	struct verdict verdict;
	const struct incident *cause, *root;
	struct ranks ranks;
	struct flagged *flagged;
	size_t flagged_count, flagged_capacity;
	struct progress progress;
};
