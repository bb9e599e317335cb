/* All that a key can do. This one table feeds dispatch, the help, the hints and the manual. */
#pragma once

#include "base/span.h"

struct ui;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): ordered for the table to read well */
struct action {
	const char *keys; /* as key_label() gives them, with spaces between */
	unsigned scopes;
	void (*perform)(struct ui *ui);
	const char *help;

	const char *hint; /* for the bottom line, or NULL */
	int order;        /* there; the last go first when room is short, but for HINT_ALWAYS */
	bool (*is_useful)(struct ui *ui); /* whether to hint at it now; NULL if always */
};

#define HINT_ALWAYS 90

/* The list of groups ends with a NULL title, and a group's actions with NULL keys. */
struct action_group {
	const char *title;
	const struct action *actions;
};

extern const struct action_group action_groups[];

bool action_has_key(const struct action *action, uint32_t key);

/* Runs the action that the key has in the present scope, if any. */
void actions_press(struct ui *ui, uint32_t key);
