/* Takes a message apart with the rules: the slow path, whose results the memo keeps. */
#pragma once

#include "scan/head.h"

struct head_memo;

/*
 * Lays out the first message of cleaned text, which is padded and at most UINT16_MAX bytes. `heads`
 * may be NULL.
 */
void layout_find(struct finder *finder, struct role_cache *roles, struct head_memo *heads,
                 struct span text, struct layout *layout, struct pair pairs[PAIRS_MAX]);

/* Makes a form take in all the text, of this length, whatever other messages are in it. */
void layout_take_rest(struct form *form, size_t len);

/* Fills in a message from text that has this layout, all but its offset, end and pairs. */
void layout_read(const struct layout *layout, const char *text, struct message *message);

/* Equal for texts that differ only in words that hold digits, and in the spacing around those. */
uint32_t layout_shape(struct span text);
