#include "scalars/wire.h"

enum {
	VARINT_MAX = 10
};

struct span wire_bytes(struct wire wire, size_t most)
{
	size_t wanted = LESSER(most, wire.end - wire.at);
	struct span bytes = window_at(wire.window, wire.at, wanted);

	return span_slice(bytes, 0, LESSER(bytes.len, wanted));
}

uint64_t wire_little_endian(struct span bytes)
{
	uint64_t bits = 0;

	while (bytes.len)
		bits = bits << 8 | (unsigned char)bytes.ptr[--bytes.len];
	return bits;
}

static bool take_varint(struct wire *wire, uint64_t *bits)
{
	struct span bytes = wire_bytes(*wire, VARINT_MAX);

	*bits = 0;
	for (size_t i = 0; i < bytes.len; i++) {
		*bits |= (uint64_t)(bytes.ptr[i] & 0x7f) << 7 * i;
		if (!(bytes.ptr[i] & 0x80)) {
			wire->at += i + 1;
			return true;
		}
	}
	return false;
}

bool wire_take(struct wire *wire, enum wire_type type, uint64_t *bits)
{
	if (type == WIRE_VARINT)
		return take_varint(wire, bits);

	size_t size = type == WIRE_FIXED64 ? sizeof(uint64_t) : sizeof(uint32_t);
	struct span bytes = wire_bytes(*wire, size);

	*bits = wire_little_endian(bytes);
	wire->at += bytes.len;
	return bytes.len == size;
}

bool wire_next(struct wire *wire, struct wire_field *field)
{
	uint64_t key, size;

	if (!take_varint(wire, &key))
		return false;
	*field = (struct wire_field){ .number = key >> 3,
		                      .type = key & 7,
		                      .inner.window = wire->window };
	if (field->type == WIRE_VARINT || field->type == WIRE_FIXED64 ||
	    field->type == WIRE_FIXED32)
		return wire_take(wire, field->type, &field->bits);
	if (field->type != WIRE_BYTES || !take_varint(wire, &size) || size > wire->end - wire->at)
		return false;
	field->inner = (struct wire){ wire->window, wire->at, wire->at + size };
	wire->at += size;
	return true;
}
