/*
 * Which rank each process belongs to. A variable alone does not settle it: launchers inherit a
 * rank that is not theirs, and one that a process gives itself shows only in its children.
 */
#pragma once

#include "host/process.h"

/* Sets each `rank` from the stated ones, in a list in a tree's order. */
void ranking_assign(struct process *items, size_t count);
