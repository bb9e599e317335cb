/* Whether an error ended its run: one ordered table over the evidence. */
#pragma once

#include <stddef.h>

#include "verdict/evidence.h"

enum fate {
	FATE_FATAL,
	FATE_UNSETTLED,
	FATE_SURVIVED,
};

struct fate_row {
	const char *name;
	enum evidence needs[3], forbids[3];
	enum fate fate;
	const char *reason; /* {end} stands for the error's last line */
};

extern const struct fate_row fate_rows[];
extern const size_t fate_row_count;

/* The first of the rows that the evidence meets, or NULL. */
const struct fate_row *fate_find(const struct fate_row *rows, size_t count, uint64_t evidence);

/* The same in the whole table, whose last row takes anything. */
static inline const struct fate_row *fate_of(uint64_t evidence)
{
	return fate_find(fate_rows, fate_row_count, evidence);
}
