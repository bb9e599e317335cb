#include "base/format.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#include "base/span.h"

__attribute__((format(printf, 1, 2))) static struct label label_of(const char *format, ...)
{
	struct label label;
	va_list args;

	va_start(args, format);
	vsnprintf(label.text, sizeof(label.text), format, args);
	va_end(args);
	return label;
}

struct label format_bytes(uint64_t bytes)
{
	static const char *const units[] = { "KiB", "MiB", "GiB", "TiB" };
	double amount = (double)bytes / 1024;
	size_t unit = 0;

	if (bytes < 1024)
		return label_of("%" PRIu64 " B", bytes);
	for (; amount >= 1024 && unit + 1 < COUNT_OF(units); unit++)
		amount /= 1024;
	return label_of("%.*f %s", amount < 99.95, amount, units[unit]);
}

struct label format_duration(int64_t milliseconds)
{
	int64_t seconds = GREATER(milliseconds, 0) / 1000;
	int64_t minutes = seconds / 60, hours = minutes / 60;

	if (!minutes)
		return label_of("%" PRId64 "s", seconds);
	if (!hours)
		return label_of("%" PRId64 "m%02" PRId64 "s", minutes, seconds % 60);
	if (hours < 24)
		return label_of("%" PRId64 "h%02" PRId64 "m", hours, minutes % 60);
	return label_of("%" PRId64 "d%02" PRId64 "h", hours / 24, hours % 24);
}

struct label format_date(int64_t milliseconds)
{
	time_t seconds = milliseconds / 1000;
	struct tm parts;

	tzset();
	if (!localtime_r(&seconds, &parts))
		return label_of("?");
	return label_of("%d-%02d-%02d", parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday);
}

struct label format_value(double value)
{
	if (isnan(value))
		return label_of("nan");
	if (fabs(value) >= 1e4 && fabs(value) < 1e9)
		return label_of("%.0f", value);
	return label_of("%.*g", fabs(value) >= 1 ? 5 : 4, value);
}

static struct label with_commas(uint64_t count)
{
	if (count < 1000)
		return label_of("%" PRIu64, count);
	return label_of("%s,%03" PRIu64, with_commas(count / 1000).text, count % 1000);
}

struct label format_percent(double fraction)
{
	/* 100 * 0.29 falls just short of 29. */
	return label_of("%d%%", (int)(100 * LESSER(fraction, 1) + 1e-9));
}

struct label format_count(uint64_t count, const char *thing)
{
	if (!*thing)
		return with_commas(count);
	return label_of("%s %s%s", with_commas(count).text, thing, count == 1 ? "" : "s");
}
