/* How far the run has come. Unknown numbers are -1. */
#pragma once

#include "base/span.h"

struct progress {
	int64_t epoch, epochs;
	bool epochs_from_zero; /* so that the last of `epochs` + 1 is number `epochs` */
	int64_t step, steps;
	double rate;           /* steps a second */
	int64_t elapsed, left; /* milliseconds */
	int64_t silence;       /* milliseconds since a live job's last output */
};
