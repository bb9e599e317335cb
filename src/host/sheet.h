/* A snapshot as lines for people, which the screen and --stacks each colour in their own way. */
#pragma once

#include "host/snapshot.h"

#define SHEET_CALL_MARGIN 4

enum sheet_kind {
	SHEET_HEADLINE, /* this and a note are prose, and may be wrapped */
	SHEET_NOTE,
	SHEET_HEADING,
	SHEET_PLAIN,
	SHEET_MARKED, /* the deepest call in the user's code */
	SHEET_FAINT,
	SHEET_TROUBLE,
	SHEET_KINDS,
};

struct sheet_line {
	enum sheet_kind kind;
	char *text;   /* safe to show */
	bool is_call; /* its text is a margin, then a path and what follows */
};

struct sheet {
	struct sheet_line *lines;
	size_t count, capacity;
};

void sheet_make(struct sheet *sheet, const struct snapshot *snapshot);

/* Leaves it zeroed. */
void sheet_free(struct sheet *sheet);
