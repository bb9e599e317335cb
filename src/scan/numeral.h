/* A number as programs print it. Where it ends does not depend on the value of any digit. */
#pragma once

#include "base/span.h"

struct numeral {
	size_t end;      /* before any unit; 0 if it is a date, a version or a word */
	size_t unit;     /* how many letters follow it */
	bool fractional; /* it has a point or a power and no unit, or is not finite */
	bool rounded;    /* it is too large to have been written in full, as 3.2e+4 and 32k are */
};

struct numeral numeral_at(struct span text, size_t start);

/* With any k or M after it multiplied in. 0 if there is no number. */
double numeral_value(struct span text, size_t start);
