/*
 * Heads seen lately, so that a line with a new body needs no pattern for its old head. A pattern
 * may look past what it takes, so a head is filed under its text and a little more, and only if no
 * pattern looked further than that.
 */
#pragma once

#include "scan/head.h"

struct head_memo;

/* The caller frees it with free(). */
struct head_memo *head_memo_new(void);

/* Gives what head_find() would. The memo may be NULL. */
void head_memo_find(struct head_memo *memo, struct finder *finder, struct span text,
                    struct head *head);
