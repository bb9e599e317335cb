/* Puts rules in the order in which they are tried, and files them by what a text must hold. */
#pragma once

#include "rules/rule.h"

/* Gives each its index, and files it by its stage and its first bytes. */
void rules_file(struct rules *rules);

/* One for each haystack, of rules that have been filed. The caller frees each, and the array. */
struct prefilter *rules_new_prefilters(const struct rules *rules);
