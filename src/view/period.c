#include "view/period.h"

#include "index/source.h"

enum {
	SECOND = 1000,
	MINUTE = 60 * SECOND,
	HOUR = 60 * MINUTE,
	LEAP_YEAR = 2000,
};

#define DAY ((int64_t)24 * HOUR)

/* Takes a number of so many digits, and below a limit, off a text; else returns -1. */
static int take_number(struct span *text, size_t fewest, size_t most, int limit)
{
	size_t digits = span_skip_digits(*text, 0);
	int64_t number = span_number(*text);

	if (digits < fewest || digits > most || number >= limit)
		return -1;
	*text = span_from(*text, digits);
	return (int)number;
}

static bool take_one_of(struct span *text, const char *set)
{
	if (!text->len || !strchr(set, text->ptr[0]))
		return false;
	*text = span_from(*text, 1);
	return true;
}

/* Days since the March of year 0, so that a leap day comes last in its year. */
static int64_t day_number(int year, int month, int day)
{
	year -= month < 3;
	return year * 365 + year / 4 - year / 100 + year / 400 +
	       (153 * ((month + 9) % 12) + 2) / 5 + day;
}

static bool take_date(struct span *text, struct written_time *time)
{
	int year = take_number(text, 4, 4, 10000);

	if (year == 0 || (year > 0 && !take_one_of(text, "-/")))
		return false;

	int month = take_number(text, 1, 2, 13);
	int day = month > 0 && take_one_of(text, "-/") ? take_number(text, 1, 2, 32) : -1;
	int taken_for = year > 0 ? year : LEAP_YEAR;

	*time = (struct written_time){ 1, GREATER(year, 0), month, day };
	return day > 0 && day_number(taken_for, month, day) <
	                          day_number(taken_for + month / 12, month % 12 + 1, 1);
}

static bool take_clock(struct span *text, struct given_time *given)
{
	int hours = take_number(text, 1, 2, 24);
	int minutes = hours >= 0 && take_one_of(text, ":") ? take_number(text, 2, 2, 60) : -1;
	bool has_seconds = take_one_of(text, ":");
	int seconds = has_seconds ? take_number(text, 2, 2, 60) : 0;

	if (minutes < 0 || seconds < 0)
		return false;
	given->time.milliseconds = hours * HOUR + minutes * MINUTE + seconds * SECOND + 1;
	given->length = has_seconds ? SECOND : MINUTE;
	if (!has_seconds || !take_one_of(text, ".,"))
		return true;
	for (; text->len && is_digit(text->ptr[0]); *text = span_from(*text, 1)) {
		if (given->length > 1) {
			given->length /= 10;
			given->time.milliseconds += (text->ptr[0] - '0') * given->length;
		}
	}
	return true;
}

bool given_time_parse(const char *typed, struct given_time *given)
{
	struct span text = span_trim(span_of(typed));
	size_t digits = span_skip_digits(text, 0);

	*given = (struct given_time){ .text = typed, .length = DAY };
	if (digits == text.len || text.ptr[digits] != ':') {
		if (!take_date(&text, &given->time))
			return false;
		if (!take_one_of(&text, " T"))
			return !text.len;
	}
	text = span_trim(text);
	return take_clock(&text, given) && !text.len;
}

bool given_time_applies(struct given_time given, const struct source *source)
{
	return given.length && source->first_stamp &&
	       (!given.time.month || source->first_time.month);
}

/* Where either has no year, the dates are taken to be within half a year of each other. */
static int64_t days_between(struct written_time from, struct written_time to)
{
	int year = from.year ? from.year : to.year ? to.year : LEAP_YEAR + 1;
	int64_t start = day_number(year, from.month, from.day);
	int64_t days = day_number(from.year && to.year ? to.year : year, to.month, to.day) - start;

	if ((from.year && to.year) || (days >= -182 && days <= 182))
		return days;
	return day_number(year + (days < 0 ? 1 : -1), to.month, to.day) - start;
}

static int64_t distance_from_log(const struct source *source, int64_t stamp, int64_t length)
{
	return GREATER(
		GREATER(source->first_stamp - (stamp + length - 1), stamp - source->highest_stamp),
		0);
}

int64_t given_time_stamp(struct given_time given, const struct source *source, int64_t near)
{
	int64_t stamp =
		source->first_stamp - source->first_time.milliseconds + given.time.milliseconds;

	if (given.time.month)
		return stamp + days_between(source->first_time, given.time) * DAY;
	stamp += (near - stamp + DAY / 2 + DAY) / DAY * DAY - DAY;
	for (int64_t step = -DAY; step <= DAY; step += 2 * DAY)
		if (distance_from_log(source, stamp + step, given.length) <
		    distance_from_log(source, stamp, given.length))
			return stamp + step;
	return stamp;
}

struct stamps period_stamps(struct period period, const struct source *source)
{
	struct stamps stamps = { INT64_MIN, INT64_MAX };
	struct given_time since = period.since, until = period.until;

	if (given_time_applies(since, source))
		stamps.first = given_time_stamp(since, source,
		                                source->first_stamp + DAY / 2 - since.length);
	if (!given_time_applies(until, source))
		return stamps;

	int64_t start = GREATER(stamps.first, source->first_stamp);

	stamps.last =
		given_time_stamp(until, source, start + DAY / 2 - until.length) + until.length - 1;
	if (!until.time.month && stamps.last < stamps.first)
		stamps.last += DAY;
	return stamps;
}
