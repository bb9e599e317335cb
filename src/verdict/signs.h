/* Gathers the signs that a program starts, works or finishes, from which runs are told apart. */
#pragma once

#include "errors/incidents.h"

/* Past this many in one job, the second quarter of them is forgotten. */
#define SIGNS_MAX 16384

enum sign_kind {
	SIGN_COMMAND,  /* a shell showed the command that it ran */
	SIGN_LAUNCHER, /* what is printed once for each launch */
	SIGN_CELL,
	SIGN_START_UP,    /* a framework's, after an error or a success */
	SIGN_OPENING,     /* one of the file's first lines, after an error or a success */
	SIGN_RANKS,       /* several ranks began to write */
	SIGN_COUNTS_OVER, /* steps or epochs went back, after an error or a success */
	SIGN_REOPENED,    /* a start-up or an opening line, and then they went back */
	SIGN_WORK,        /* a few steps since the sign or the error before */
	SIGN_SUCCESS,
	SIGN_EXIT_0,
	SIGN_HEADING, /* the first ordinary line after a possible start */
};

struct sign {
	enum sign_kind kind;
	uint32_t source;
	uint64_t mark;
	char *title; /* or NULL */
	struct occasion occasion;
	bool follows_death;
	bool proves_survival; /* of the errors before it */
};

/* A message at the level of an error that no rule knows, and after which little has come. */
struct complaint {
	struct buffer text; /* empty if there is none */
	uint64_t mark, output;
	uint32_t source;
	int rank;
};

struct job_signs {
	struct sign *items; /* in the log's order */
	size_t count, capacity;
	bool begun;
	uint64_t first_mark;
	struct occasion now;
	struct complaint complaint;
};

/* Zeroed, it has seen nothing. */
struct signs {
	struct job_signs *jobs;
	struct source_signs *sources;
	size_t job_capacity, source_capacity;
	uint64_t episodes;
	bool forgot_some;
};

/* Takes every message first. */
void signs_arrive(struct signs *signs, const struct arrival *arrival);

/* Takes a message that is no part of an error. Returns whether a run may begin there. */
bool signs_take(struct signs *signs, struct finder *finder, const struct arrival *arrival);

void signs_take_error(struct signs *signs, const struct arrival *arrival,
                      const struct incident *incident);

/* Whether counts that went back now would be a sign; and whether an error or success is why. */
bool signs_await_counts(const struct signs *signs, const struct arrival *arrival,
                        bool *after_an_end);
void signs_take_counts(struct signs *signs, const struct arrival *arrival, bool went_back);

const struct job_signs *signs_of(const struct signs *signs, uint32_t job);

void signs_free(struct signs *signs);
