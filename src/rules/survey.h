/* What can be told of a regular expression from its text, so as to run it less often. */
#pragma once

#include "base/span.h"

/* Stands before a text that is searched for literals. No message holds it. */
#define TEXT_START "\n"

#define LITERAL_MIN 5
#define LITERAL_MAX 40
#define LITERALS_MAX 48

/* Every match holds one of these, as bytes_fold() writes it. With none, nothing is known. */
struct literals {
	size_t count;
	char items[LITERALS_MAX][LITERAL_MAX + 1];
};

struct survey {
	struct literals literals;
	bool reads_digits; /* it may tell one digit from another */
};

/*
 * Errs towards knowing nothing. The pattern need not be valid. If `anchors`, a ^ is TEXT_START in
 * the literals, which spares a pattern the texts that have its words only further on.
 */
void survey_pattern(const char *pattern, bool anchors, struct survey *survey);
