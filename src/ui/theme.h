/* Themes: a style for each role, read from YAML. */
#pragma once

#include "base/problem.h"
#include "base/span.h"
#include "base/style.h"

#define SERIES_COUNT 8

enum role {
	ROLE_TEXT,
	ROLE_STRONG,
	ROLE_MUTED,
	ROLE_FAINT,
	ROLE_BAR,
	ROLE_TITLE,
	ROLE_FOCUS,
	ROLE_KEY,
	ROLE_CURSOR,
	ROLE_MATCH,
	ROLE_FOLD,
	ROLE_ERROR,
	ROLE_MESSAGE,
	ROLE_WARNING,
	ROLE_GOOD,
	ROLE_RUNNING,
	ROLE_FRAME,
	ROLE_ADVICE,
	ROLE_METER,
	ROLE_SERIES, /* the first of SERIES_COUNT, for curves, ranks and sources */
	ROLE_COUNT = ROLE_SERIES + SERIES_COUNT,
};

/* A plain value that owns nothing. */
struct theme {
	struct style rich[ROLE_COUNT];  /* for 256 colours or more */
	struct style basic[ROLE_COUNT]; /* for 8 */
	bool light;                     /* it is meant for a light background */
};

/*
 * `name` is a file if it has a slash or ends in .yaml. Otherwise it is looked for in
 * `folder`, which may be NULL, and then among the shipped themes. Returns 0, or -1 with a problem
 * that names the file and line.
 */
int theme_load(struct theme *theme, const char *name, const char *folder, struct problem *problem);
int theme_parse(struct theme *theme, const char *name, struct span text, struct problem *problem);

/* "light" if $COLORFGBG tells of a light background, else "dark". */
const char *theme_default(void);

bool theme_has_color(const struct theme *theme);

const char *role_name(enum role role);

static inline enum role role_series(size_t number)
{
	return ROLE_SERIES + number % SERIES_COUNT;
}
