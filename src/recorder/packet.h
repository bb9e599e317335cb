/*
 * What passes over the recorder's socket: a type byte, a two-byte length, then that many bytes.
 * Both ends are on one host. Nothing here allocates, and all is safe in a signal handler.
 */
#pragma once

#include "base/platform.h"
#include "base/span.h"
#include "recorder/job_report.h"

#define PACKET_HEADER 3
#define PACKET_TEXT_MAX 1024
#define PACKET_MAX (PACKET_HEADER + 1 + PACKET_TEXT_MAX)

enum packet_type {
	PACKET_IGNORED = 0, /* of a later version, or malformed */

	PACKET_START = 'G',         /* window */
	PACKET_KEYS = 'K',          /* text */
	PACKET_SIGNAL_GROUP = 'S',  /* number */
	PACKET_SIGNAL_LEADER = 'L', /* number */
	PACKET_SIGNAL_REST = 'E',   /* number; to the group, when its leader has ended */
	PACKET_WINDOW = 'W',        /* window */

	PACKET_REPORT = 'r',  /* report; also from the job's parent, if that is not the recorder */
	PACKET_WARNING = 'w', /* text; the job starts all the same */
	PACKET_MAKESHIFT = 'm', /* text is the job's folder, which is not in the store */
	PACKET_REFUSED = 'x',   /* the job did not start: number is an exit status, text says why */
};

struct packet {
	enum packet_type type;
	int number;
	struct span text; /* at most PACKET_TEXT_MAX */
	struct window window;
	struct job_report report;
};

/*
 * Reads the packet that `bytes` start with, lending it their text. Returns its length, 0 if
 * more bytes are needed, or -1 if it is longer than any packet can be.
 */
int packet_parse(struct span bytes, struct packet *packet);

/* Returns the length. */
size_t packet_format(const struct packet *packet, char out[PACKET_MAX]);

/* Sends it whole or not at all. 0, -EAGAIN or another negative errno. */
int packet_send(int fd, const struct packet *packet);

/* Bytes received but not yet taken. A zeroed inbox is empty. */
struct inbox {
	char bytes[PACKET_MAX];
	size_t start, end;
};

/*
 * Takes the next packet, reading the socket if need be; its text lasts until the next call.
 * Returns 1, 0 if a non-blocking socket has no more for now, or -1 if the peer is gone or broken.
 */
int inbox_receive(struct inbox *inbox, int fd, struct packet *packet);
