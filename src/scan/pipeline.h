/*
 * Scans batches on other threads, and on the caller's when it would otherwise wait. They come
 * back in the order given. If no thread can be started, the caller scans them all.
 */
#pragma once

#include "scan/scanner.h"

struct pipeline;

struct pipeline *pipeline_new(const struct rules *rules, size_t threads);

/* Nothing may be in it. */
void pipeline_free(struct pipeline *pipeline);

/* A batch to fill and submit, or NULL if all are in use. It may be the one last collected. */
struct batch *pipeline_vacancy(struct pipeline *pipeline);
void pipeline_submit(struct pipeline *pipeline);

/* Lends the oldest batch, scanned, or NULL if there is none. */
struct batch *pipeline_collect(struct pipeline *pipeline, struct scanner *scanner);
