/* Whether an error ended the run, as far as the log shows. */
#pragma once

#include "analysis/incidents.h"

enum fate {
	FATE_FATAL,
	FATE_UNSETTLED, /* much followed it, but nothing that buffered output could not explain */
	FATE_SURVIVED,
	FATE_HANDLED,
};

struct circumstances {
	bool live;       /* an error that was caught is given time to show that it was survived */
	bool unbuffered; /* later lines were printed later */
};

enum fate fate_of(const struct incident *incident, struct circumstances analysis);

/* Whether the program caught it, other than to report its own failure. */
bool incident_was_caught(const struct incident *incident);

/* MEANS_ERROR, MEANS_STOP, MEANS_VICTIM or MEANS_WRAPPER. */
enum meaning incident_meaning(const struct incident *incident);
