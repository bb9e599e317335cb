/* A message as it is taken into the index, and where it stands. */
#pragma once

#include "index/source.h"

struct arrival {
	const struct message *message;
	const struct pair *pairs;
	const struct source *source;
	const struct stream *stream;
	uint64_t mark;
	uint64_t previous; /* the mark before it in its source, or NO_MARK */
	bool glued;        /* to the message before it in its batch */
	bool redraws;      /* it takes the place of the message that had its mark */
	bool cut;          /* it is only more of the message before, which was too long */
	bool first_date;   /* its source had only times of day until now */
};
