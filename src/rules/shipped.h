/* The shipped rules, which compile_rules.c turns from YAML into C when the program is built. */
#pragma once

#include "rules/rule.h"

extern const struct rule shipped_rule_table[];
extern const size_t shipped_rule_count;

/* The names behind their tags' numbers and their facts' bits. */
extern const struct strings shipped_tags, shipped_facts;

/* For a set that has no other rules. */
extern const struct prefilter shipped_prefilters[HAYSTACK_COUNT];
