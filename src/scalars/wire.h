/* The fields of a protocol buffer, read where they lie. One that is not wanted is never read. */
#pragma once

#include "scalars/window.h"

/* What is left of one message. */
struct wire {
	struct byte_window *window;
	uint64_t at, end;
};

enum wire_type {
	WIRE_VARINT = 0,
	WIRE_FIXED64 = 1,
	WIRE_BYTES = 2,
	WIRE_FIXED32 = 5,
};

struct wire_field {
	uint64_t number;
	enum wire_type type;
	uint64_t bits;     /* of any type but WIRE_BYTES */
	struct wire inner; /* of that type; else empty */
};

/* Takes the next field. Returns false at the end, and at whatever is no field. */
bool wire_next(struct wire *wire, struct wire_field *field);

/* Takes one value that has no key, as those of a packed list have none. */
bool wire_take(struct wire *wire, enum wire_type type, uint64_t *bits);

/* Lends up to `most` bytes from the start, until the window is next used. */
struct span wire_bytes(struct wire wire, size_t most);

/* Of at most eight bytes, the lowest first. */
uint64_t wire_little_endian(struct span bytes);
