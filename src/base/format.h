/* Quantities as people read them. Results are values: use `format_bytes(n).text` in place. */
#pragma once

#include <stdint.h>

struct label {
	char text[48];
};

struct label format_bytes(uint64_t bytes);                    /* 15.8 GiB */
struct label format_duration(int64_t milliseconds);           /* 45s, 3m07s, 2h05m, 3d04h */
struct label format_value(double value);                      /* 0.2315, 3e-05, nan */
struct label format_percent(double fraction);                 /* 29%; 100% only when whole */
struct label format_count(uint64_t count, const char *thing); /* 1 line, 12,345 lines */
struct label format_date(int64_t milliseconds);               /* 2025-03-01, in local time */
