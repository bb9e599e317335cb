/* Passes each message of a log to those that keep something of it. */
#pragma once

#include "facts/facts.h"
#include "index/marker.h"
#include "metrics/courses.h"
#include "verdict/notices.h"
#include "verdict/sequels.h"
#include "verdict/signs.h"

struct router {
	struct marker marker;
	struct incidents incidents;
	struct courses courses;
	struct facts facts;
	struct signs signs;
	struct sequels sequels;
	struct notices notices;
	struct finder *finder;
	uint64_t last_line, copies; /* a hash of it, and how many idle copies have followed it */
};

/* It must start zeroed. Both arguments must outlive it. */
void router_init(struct router *router, struct index *index, struct scanner *scanner);
void router_free(struct router *router);

void router_take(struct router *router, const struct arrival *arrival);
