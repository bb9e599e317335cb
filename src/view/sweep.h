/* Searches, filters, folded shapes and times: each reads the whole log, a slice at a time. */
#pragma once

#include "view/state.h"

/* Leaves the sweep empty and usable. */
void sweep_clear(struct sweep *sweep);
