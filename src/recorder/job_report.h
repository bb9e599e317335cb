/* What the recorder knows of its job. It is sent to viewers, and its lasting parts are filed. */
#pragma once

#include <stdint.h>

enum disk_trouble {
	DISK_FINE,
	DISK_FULL,
	DISK_STALLED,
	DISK_FAILED,
};

/*
 * Sent as it lies in memory, so: 64-bit numbers only, and new ones at the end, where they are 0
 * from the recorder of an older release.
 */
struct job_report {
	int64_t number, pid;
	int64_t stopped;
	int64_t reading; /* it is blocked reading its terminal */
	int64_t editing; /* it takes keys one by one, as a line editor does */
	int64_t secret;  /* it takes whole lines without echo */

	int64_t trouble;    /* why output is being held in memory right now */
	int64_t gaps, lost; /* stretches of output that were dropped, and their bytes */
	int64_t gap_line;   /* how many lines came before the latest gap */
	int64_t gap_reason;
	int64_t rescued; /* last bytes that the log would not take, kept in the job's folder */

	int64_t ended;        /* milliseconds since 1970, or 0 */
	int64_t code, signal; /* -1 unless it ended that way */

	int64_t moves;     /* how often the log has come to be under another name */
	int64_t lingering; /* it has exited 0, and processes that it left still hold its output */
	int64_t viewers;   /* that are connected, the watcher among them */
};

#define JOB_REPORT_EMPTY ((struct job_report){ .code = -1, .signal = -1 })
