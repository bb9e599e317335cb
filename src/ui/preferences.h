/* How the user likes the screen to start. */
#pragma once

#include "view/period.h"

enum panel_id {
	PANEL_CAUSE,
	PANEL_METRICS,
	PANEL_GPUS,
	PANEL_RANKS,
	PANEL_COUNT,
};

struct preferences {
	bool ascii, raw, wrap;
	bool hidden[PANEL_COUNT];
	struct period period;
};
