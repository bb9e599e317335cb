#include "scan/clock.h"

#define DAY ((int64_t)24 * 60 * 60 * 1000)

static int day_of_year(unsigned month, unsigned day, bool leap)
{
	static const int before[] = { 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334 };

	return before[(month + 11) % 12] + (int)day + (leap && month > 2);
}

void clock_change_day(struct clock *clock, struct written_time time)
{
	if (!time.month) {
		if (clock->midnight + time.milliseconds < clock->stamp - DAY / 2) {
			clock->midnight += DAY;
			clock->day += clock->month != 0;
		}
		return;
	}

	int days = day_of_year(time.month, time.day, clock->leap);

	if (clock->month) {
		days -= day_of_year(clock->month, clock->day, clock->leap);
		days += days < -182 ? 365 + clock->leap : days > 182 ? -365 - clock->leap : 0;
		clock->midnight += days * DAY;
	} else {
		clock->midnight = days * DAY;
	}
	clock->month = time.month;
	clock->day = time.day;
	if (time.year)
		clock->leap = time.year % 4 == 0;
}
