#include "ui/listing_fields.h"

#include <math.h>
#include <stdio.h>

#include "base/utf8.h"
#include "ui/widgets.h"

#define WORD(cell, ...) snprintf((cell).words, sizeof((cell).words), __VA_ARGS__)

static const struct {
	const char *heading;
	bool is_right_aligned;
	enum role role;
} fields[] = {
	[LIST_JOB] = { "#", true, ROLE_MUTED },
	[LIST_RUN] = { "#", true, ROLE_MUTED },
	[LIST_NAME] = { "name", false, ROLE_TEXT },
	[LIST_OUTCOME] = { "outcome", false, ROLE_FAINT },
	[LIST_AGE] = { "age", true, ROLE_MUTED },
	[LIST_DURATION] = { "time", true, ROLE_MUTED },
	[LIST_SIZE] = { "size", true, ROLE_MUTED },
	[LIST_LINES] = { "lines", true, ROLE_MUTED },
	[LIST_PROGRESS] = { "progress", false, ROLE_TEXT },
	[LIST_MAIN_LAST] = { "metric", false, ROLE_TEXT },
	[LIST_CURVE] = { "", false, ROLE_SERIES },
	[LIST_SETTING] = { "", true, ROLE_MUTED },
	[LIST_MAIN_BEST] = { "best score", false, ROLE_TEXT },
	[LIST_BEST] = { "best ", true, ROLE_TEXT },
	[LIST_LAST] = { "last ", true, ROLE_TEXT },
	[LIST_COUNT] = { "jobs", true, ROLE_STRONG },
	[LIST_FIRST_DATE] = { "first", false, ROLE_MUTED },
	[LIST_LAST_DATE] = { "last", false, ROLE_MUTED },
	[LIST_CAUSE] = { "cause", false, ROLE_MESSAGE },
};

bool list_is_right_aligned(struct list_column column)
{
	return fields[column.field].is_right_aligned;
}

struct list_cell list_heading_of(struct list_column column, enum listing_kind kind)
{
	struct list_cell cell = { .role = ROLE_TITLE };

	if (column.field == LIST_OUTCOME && kind == LISTING_JOBS)
		cell.text = "state";
	else
		WORD(cell, "%s%s", fields[column.field].heading, column.name ? column.name : "");
	return cell;
}

/* ---- Sorting ---- */

static const struct list_key blank = { .is_blank = true };

static struct list_key number_key(double number, bool is_known)
{
	return (struct list_key){ .is_blank = !is_known, .number = number };
}

/* Of a file, only the last change is known. */
static int64_t birth_of(const struct listing_entry *entry)
{
	return entry->began ? entry->began : entry->modified;
}

static const struct score *score_in(struct list_column column, const struct synopsis *synopsis)
{
	return column.name ? synopsis_score(synopsis, column.name) : synopsis->main;
}

static double value_in(struct list_column column, const struct score *score)
{
	return column.field == LIST_BEST || column.field == LIST_MAIN_BEST ? score->best
	                                                                   : score->last;
}

/* The better a score, the earlier. */
static struct list_key score_key(struct list_column column, const struct score *score)
{
	if (!score)
		return blank;

	double value = value_in(column, score);

	return (struct list_key){ .group = score->name,
		                  .number = !isfinite(value)          ? INFINITY
		                            : score->higher_is_better ? -value
		                                                      : value };
}

/* Numbers come first, by their value, so that 3e-4 is before 0.001. */
static struct list_key setting_key(const char *value)
{
	if (!value)
		return blank;

	double number = value_kind_of(value) == VALUE_NUMBER ? strtod(value, NULL) : NAN;

	return (struct list_key){ .text = value, .number = isnan(number) ? INFINITY : number };
}

/* What needs attention comes first. */
static struct list_key outcome_key(const struct synopsis *synopsis)
{
	static const int places[] = {
		[OUTCOME_FAILED] = 0, [OUTCOME_RUNNING] = 2, [OUTCOME_UNKNOWN] = 3, [OUTCOME_OK] = 4
	};

	return (struct list_key){ .number = synopsis->trouble ? 1 : places[synopsis->outcome],
		                  .text = synopsis->trouble ? synopsis->trouble : synopsis->word };
}

static struct list_key progress_key(const struct progress *progress)
{
	if (!progress)
		return blank;
	return number_key(-progress_fraction(progress),
	                  progress->epoch >= 0 || progress->step >= 0);
}

static struct list_key judged_key(struct list_column column, const struct synopsis *synopsis)
{
	switch (column.field) {
	case LIST_OUTCOME:
		return outcome_key(synopsis);
	case LIST_SETTING:
		return setting_key(config_value(&synopsis->config, column.name));
	case LIST_CAUSE:
		if (synopsis->cause)
			return (struct list_key){ .text = synopsis->cause };
		return synopsis->remark ? (struct list_key){ .number = 1, .text = synopsis->remark }
		                        : blank;
	default:
		return score_key(column, score_in(column, synopsis));
	}
}

struct list_key list_key_of(struct list_column column, const struct listing_entry *entry)
{
	switch (column.field) {
	case LIST_JOB:
		return number_key(-(double)entry->id, true);
	case LIST_RUN:
		return number_key((double)entry->id, true);
	case LIST_NAME:
		return (struct list_key){ .text = entry->name };
	case LIST_AGE:
		return number_key(-(double)birth_of(entry), birth_of(entry));
	case LIST_LAST_DATE:
		return number_key(-(double)entry->modified, entry->modified);
	case LIST_FIRST_DATE:
		return number_key((double)entry->began, entry->began);
	case LIST_DURATION:
		return number_key((double)(entry->began - entry->modified), entry->began);
	case LIST_SIZE:
	case LIST_COUNT:
	case LIST_LINES:
		return number_key(-(double)entry->size, entry->size || column.field == LIST_SIZE);
	case LIST_PROGRESS:
		return progress_key(entry->progress);
	case LIST_CURVE:
		return number_key(0, entry->curve_length > 1);
	default:
		return entry->synopsis ? judged_key(column, entry->synopsis) : blank;
	}
}

/* ---- Wording ---- */

struct list_cell list_outcome_cell(const struct synopsis *synopsis, const struct glyphs *glyphs)
{
	struct list_cell cell = { .role = synopsis->trouble ? ROLE_WARNING
		                                            : outcome_role(synopsis->outcome) };
	bool warns = synopsis->trouble && synopsis->outcome != OUTCOME_RUNNING;

	WORD(cell, "%s %s", warns ? glyphs->warning : outcome_glyph(glyphs, synopsis->outcome),
	     synopsis->trouble ? synopsis->trouble : synopsis->word);
	return cell;
}

static struct list_cell score_cell(struct list_column column, const struct score *score)
{
	double value = value_in(column, score);
	struct list_cell cell = { .role = isfinite(value) ? ROLE_TEXT : ROLE_ERROR };

	if (column.name)
		WORD(cell, "%s", format_value(value).text);
	else
		WORD(cell, "%.*s %s", SPAN_ARGS(utf8_cut(span_of(score->name), 20)),
		     format_value(value).text);
	return cell;
}

static struct list_cell progress_cell(const struct listing_entry *entry)
{
	const struct progress *progress = entry->progress;
	struct list_cell cell = { .role = entry->is_live ? ROLE_TEXT : ROLE_MUTED };
	double fraction = progress_fraction(progress);
	bool has_eta = entry->is_live && progress->left >= 0;

	if (fraction >= 0)
		WORD(cell, "%4s%s%s", format_percent(fraction).text, has_eta ? " ETA " : "",
		     has_eta ? format_duration(progress->left).text : "");
	else if (progress->epoch >= 0)
		WORD(cell, "epoch %s", format_count(progress->epoch, "").text);
	else
		WORD(cell, "step %s", format_count(progress->step, "").text);
	return cell;
}

static struct label label_in(enum list_field field, const struct listing_entry *entry, int64_t now)
{
	switch (field) {
	case LIST_AGE:
		return format_duration(now - birth_of(entry));
	case LIST_DURATION:
		return format_duration(entry->modified - entry->began);
	case LIST_SIZE:
		return format_bytes(entry->size);
	case LIST_FIRST_DATE:
		return format_date(entry->began);
	case LIST_LAST_DATE:
		return format_date(entry->modified);
	default:
		return format_count(entry->size, "");
	}
}

struct list_cell list_cell_of(struct list_column column, const struct listing_entry *entry,
                              const struct glyphs *glyphs, int64_t now)
{
	struct list_key key = list_key_of(column, entry);
	struct list_cell cell = { .role = fields[column.field].role, .text = key.text };

	if (key.is_blank) {
		cell.text = column.field == LIST_OUTCOME ? glyphs->more : "";
		return cell;
	}
	switch (column.field) {
	case LIST_OUTCOME:
		return list_outcome_cell(entry->synopsis, glyphs);
	case LIST_PROGRESS:
		return progress_cell(entry);
	case LIST_MAIN_LAST:
	case LIST_MAIN_BEST:
	case LIST_BEST:
	case LIST_LAST:
		return score_cell(column, score_in(column, entry->synopsis));
	case LIST_JOB:
	case LIST_RUN:
		WORD(cell, "%zu", entry->id + (column.field == LIST_RUN));
		return cell;
	case LIST_CAUSE:
		cell.role = entry->synopsis->cause ? ROLE_MESSAGE : ROLE_WARNING;
		return cell;
	case LIST_SETTING:
		if (isfinite(key.number) && strlen(key.text) > SETTING_WIDTH) {
			cell.text = NULL;
			WORD(cell, "%s", format_value(key.number).text);
		}
		return cell;
	case LIST_NAME:
	case LIST_CURVE:
		return cell;
	default:
		WORD(cell, "%s", label_in(column.field, entry, now).text);
		return cell;
	}
}
