#include "records/stamp.h"

#include <time.h>

#define DATE "0000-00-00 00:00:00"
#define DATE_LENGTH (sizeof(DATE) - 1)
#define SECONDS_DIGITS 10

/* Of the digits from `at` on, as a fraction. */
static int microseconds_at(struct span text, size_t at)
{
	int microseconds = 0;

	at += at < text.len && (text.ptr[at] == '.' || text.ptr[at] == ',');
	for (size_t end = span_skip_digits(text, at), i = at; i < at + 6; i++)
		microseconds = microseconds * 10 + (i < end ? text.ptr[i] - '0' : 0);
	return microseconds;
}

/* Completes a stamp whose text holds the date and the seconds. */
static struct stamp finish(struct stamp stamp, int64_t seconds, int microseconds)
{
	char *fraction = stamp.text + DATE_LENGTH;

	stamp.order = seconds * 1000000 + microseconds;
	*fraction++ = '.';
	for (int place = 100000; place >= 1000; place /= 10)
		*fraction++ = (char)('0' + microseconds / place % 10);
	return stamp;
}

static struct stamp read_date(struct span text)
{
	static const int sizes[] = { 1, 13, 32, 24, 60, 61 };
	struct stamp stamp = { .text = DATE };
	int64_t seconds = 0;

	for (size_t at = 0, field = 0; at < DATE_LENGTH; at++) {
		char c = text.ptr[at];

		if (DATE[at] == '0' ? !is_digit(c) : !c || !strchr("-/T :", c))
			return (struct stamp){ 0 };
		if (DATE[at] != '0')
			continue;
		if (!at || DATE[at - 1] != '0')
			seconds = seconds * sizes[field++] +
			          span_number(span_slice(text, at, at + (at ? 2 : 4)));
		stamp.text[at] = c;
	}
	return finish(stamp, seconds, microseconds_at(text, DATE_LENGTH));
}

static struct stamp read_count(struct span text, size_t digits)
{
	time_t seconds = span_number(span_slice(text, 0, SECONDS_DIGITS));
	struct stamp stamp = { 0 };
	struct tm parts;

	if ((digits - SECONDS_DIGITS) % 3 || *text.ptr > '3' || !localtime_r(&seconds, &parts) ||
	    strftime(stamp.text, sizeof(stamp.text), "%Y-%m-%d %H:%M:%S", &parts) != DATE_LENGTH)
		return (struct stamp){ 0 };
	return finish(stamp, seconds, microseconds_at(text, SECONDS_DIGITS));
}

struct stamp stamp_read(struct span text)
{
	size_t digits = span_skip_digits(text, 0);

	if (digits >= SECONDS_DIGITS)
		return read_count(text, digits);
	return text.len >= DATE_LENGTH ? read_date(text) : (struct stamp){ 0 };
}
