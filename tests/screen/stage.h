/* A screen with no terminal, on logs held in memory. Any failure fails the test. */
#pragma once

#include "base/buffer.h"
#include "ui/ui.h"

#define STAGE_SOURCES 8
#define STAGE_ENTRIES 16
#define STAGE_POINTS 16

struct stage {
	struct rules *rules;
	struct baseline *baseline;
	struct analysis *analysis;
	struct buffer logs[STAGE_SOURCES];
	char *names[STAGE_SOURCES];
	int log_count;
	struct listing_entry entries[STAGE_ENTRIES];
	struct synopsis synopses[STAGE_ENTRIES];
	struct progress progresses[STAGE_ENTRIES];
	double curves[STAGE_ENTRIES][STAGE_POINTS];
	struct listing_data list;
	struct strings words; /* that entries point to */

	struct comparison *comparison; /* the ui's, while it compares logs */

	struct ui *ui;
	struct grid grid;
	struct status status;
	struct buffer requests; /* a line for each that was made */
	bool holds_work;        /* searches are left unswept */
};

void stage_begin(struct stage *stage);
void stage_end(struct stage *stage);

/* Makes the screen afresh. Each role is given a colour of its own, so that it can be told. */
void stage_dress(struct stage *stage, const struct preferences *preferences);

/* Files are named from tests/screen/. The caller frees the path. */
char *stage_path(const char *name);
void stage_read(const char *name, struct buffer *out);

void stage_load_baseline(struct stage *stage, const char *name);
void stage_add_log(struct stage *stage, const char *name);

/* Shows the logs as finished ones, from a byte on; a run that is already shown is replaced. */
void stage_show_logs(struct stage *stage, uint64_t start);

/* The list's entry of that name, which is added if it is new. The list counts as changed. */
struct listing_entry *stage_entry(struct stage *stage, const char *name);

/* The same entry's synopsis, which makes it one that has been judged. */
struct synopsis *stage_synopsis(struct stage *stage, struct listing_entry *entry);

void stage_show_list(struct stage *stage, enum listing_kind kind);

/* Adds a finished log to the comparison of the list's logs, which it opens if need be. */
void stage_compare_log(struct stage *stage, size_t id, const char *name, struct span text);

void stage_start_job(struct stage *stage);
void stage_print(struct stage *stage, struct span output);
void stage_wait(struct stage *stage, int seconds);
void stage_end_job(struct stage *stage, int code);

/* Each lets the screen finish its work and draws it. */
void stage_press(struct stage *stage, struct press press);
void stage_draw(struct stage *stage);

/* Each row starts with ">" if the cursor is on it, else with "|". */
void stage_picture(const struct stage *stage, struct buffer *out);

/* One row, with the name of each role where it begins. */
void stage_roles(const struct stage *stage, int y, struct buffer *out);
