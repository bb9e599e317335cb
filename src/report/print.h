/* The view's rows as text, in order, never taking one back. */
#pragma once

#include "report/report.h"

struct period;
struct printer;
struct row;

enum print_reach {
	PRINT_SETTLED, /* up to a fold, bar, warning or error at the end that may still grow */
	PRINT_WAITING, /* those too, but for a running bar, which is printed now and then */
	PRINT_ALL,     /* the input has ended */
};

/*
 * The analysis must outlive the printer. A live printer cannot know the cause yet, so it prints
 * every new error open.
 */
struct printer *printer_new(struct analysis *analysis, const struct report_options *options,
                            bool raw, bool live);
void printer_free(struct printer *printer);

/* Limits the rows, before any is printed; and says why that could not be done, or gives NULL. */
void printer_set_period(struct printer *printer, const struct period *period);
const char *printer_period_fault(struct printer *printer);

/* Appends one row, with no newline. */
void print_row(const struct row *row, const struct report_options *options, struct buffer *out);

/* Appends rows not yet printed, stopping after about 64 KiB. Returns whether more are ready. */
bool printer_print(struct printer *printer, enum print_reach reach, struct buffer *out);
