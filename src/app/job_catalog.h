/* The recorded jobs as a live list, and what can be done to them from it. */
#pragma once

#include "app/catalog.h"

/* Its ids are the jobs' numbers. The workspace must outlive it. */
struct catalog *job_catalog_new(const struct workspace *workspace);

/* Each returns 0, or -1 with a problem. */
int job_catalog_interrupt(struct catalog *jobs, size_t number, struct problem *problem);
int job_catalog_remove(struct catalog *jobs, size_t number, struct problem *problem);
