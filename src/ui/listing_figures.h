/* The metrics and settings that a list's entries have, and which of them are its columns. */
#pragma once

#include "ui/listing_fields.h"

#define FIGURES_SHOWN_MAX 24

struct figure {
	struct list_column column; /* whose name it owns, and never moves */
	bool is_shown;

	/* As last surveyed. */
	size_t count, main_count; /* of the entries that have it, and that are ranked by it */
	size_t longest;           /* of a setting's values that are not numbers */
	bool is_incidental, differs;
};

/* Zeroed, it has none. */
struct figures {
	struct figure *items; /* by field, then by name */
	size_t count, capacity;
	size_t surveyed; /* how many entries had been judged then */
	bool is_chosen;  /* by the user, so the defaults no longer apply */
};

/*
 * Looks at the entries again, and chooses the default columns: the score that most are ranked by,
 * and a few settings that differ. Unless `at_once`, a long list waits until it has grown enough.
 */
void figures_survey(struct figures *figures, const struct listing_data *data, bool at_once);

/* Shows or hides one, by the user's choice. False if too many are shown already. */
bool figures_toggle(struct figures *figures, struct figure *figure);

void figures_free(struct figures *figures);
