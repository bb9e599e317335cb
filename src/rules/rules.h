/* The set of rules: loaded once, then shared, read-only, by every run and thread. */
#pragma once

#include "base/problem.h"
#include "base/span.h"

struct rules;

/* Starts with the shipped rules, which yield to any that are added. */
struct rules *rules_new(void);
void rules_free(struct rules *rules);

/* Rules added first win. Each returns 0, or -1 with a problem that names the file and line. */
int rules_add_file(struct rules *rules, const char *path, struct problem *problem);
int rules_add_text(struct rules *rules, const char *name, struct span text,
                   struct problem *problem);

/* Prepares the set for use. Nothing may be added afterwards. */
void rules_finish(struct rules *rules);
