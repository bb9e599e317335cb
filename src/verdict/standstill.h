/* Where each group of ranks stood when a hung job was interrupted, going by their tracebacks. */
#pragma once

#include "verdict/suspects.h"

struct standstill {
	const struct suspect
		*odd; /* the group that the others waited for; NULL if none stands out */
	char *text;   /* the caller's to free; NULL unless they stood in several places */
};

struct standstill standstill_find(const struct suspects *suspects);
