/*
 * A session's analysis, indexed a slice at a time. It is replaced when a log starts again, and a
 * preview of a big log's end may stand in for it, so all that the logs do not say is kept here.
 */
#pragma once

#include "app/inputs.h"
#include "app/session.h"

struct indexer;

/* `replaced` is called when indexer_shown() has changed, before the old analysis is freed. */
struct indexer *indexer_new(const struct workspace *workspace, struct inputs *inputs,
                            void (*replaced)(void *context), void *context);
void indexer_free(struct indexer *indexer);

struct analysis *indexer_analysis(const struct indexer *indexer); /* the whole */
struct analysis *indexer_shown(const struct indexer *indexer); /* the preview, while there is one */

/* Changes whenever what is shown, or the percentage, may have. */
uint64_t indexer_revision(const struct indexer *indexer);
int indexer_percent(const struct indexer *indexer);

/* Takes note of new logs and new bytes. */
void indexer_sync(struct indexer *indexer);

/* Makes a preview, if there is one big file. Call it before anyone looks at the analysis. */
void indexer_preview(struct indexer *indexer);

/* Indexes one slice. Returns as analysis_index() does. */
int indexer_work(struct indexer *indexer);

void indexer_restart(struct indexer *indexer);

/* Says that nothing more will be read, whether or not the job is still running. */
void indexer_conclude(struct indexer *indexer, bool running);

/* Each copies what it is given, but for an alert's kind. The ending takes effect at
 * indexer_conclude(). */
void indexer_set_start(struct indexer *indexer, int64_t started);
void indexer_set_live(struct indexer *indexer, bool live);
void indexer_set_command(struct indexer *indexer, const char *command);
void indexer_set_directory(struct indexer *indexer, const char *directory);
void indexer_explain_kill(struct indexer *indexer, const char *advice);
void indexer_set_unbuffered(struct indexer *indexer);
void indexer_set_ending(struct indexer *indexer, const struct ending *ending, int64_t ended);
void indexer_set_alert(struct indexer *indexer, const char *kind, const char *text);
void indexer_observe_gpus(struct indexer *indexer, const struct gpu_reading *readings,
                          size_t count);
