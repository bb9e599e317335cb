#include "scalars/event.h"

#include <math.h>
#include <stdio.h>

enum {
	EVENT_WALL_TIME = 1,
	EVENT_STEP = 2,
	EVENT_SUMMARY = 5,
	SUMMARY_VALUE = 1,
	VALUE_TAG = 1,
	VALUE_SIMPLE = 2,
	VALUE_TENSOR = 8,
	VALUE_METADATA = 9,
	METADATA_PLUGIN = 1,
	PLUGIN_NAME = 1,
	TENSOR_DTYPE = 1,
	TENSOR_SHAPE = 2,
	TENSOR_CONTENT = 4,
	SHAPE_DIMENSION = 2,
	DIMENSION_SIZE = 1,

	TAG_MAX = 1024,
};

static double from_float(uint64_t bits)
{
	uint32_t narrow = (uint32_t)bits;
	float value;

	memcpy(&value, &narrow, sizeof(value));
	return value;
}

static double from_double(uint64_t bits)
{
	double value;

	memcpy(&value, &bits, sizeof(value));
	return value;
}

static double from_half(uint64_t bits)
{
	int exponent = (int)(bits >> 10 & 0x1f), fraction = (int)(bits & 0x3ff);
	double size = exponent == 0x1f ? (fraction ? NAN : INFINITY)
	              : exponent       ? ldexp(0x400 + fraction, exponent - 25)
	                               : ldexp(fraction, -24);

	return bits & 0x8000 ? -size : size;
}

static double from_bfloat(uint64_t bits)
{
	return from_float(bits << 16);
}

static double from_int32(uint64_t bits)
{
	return (int32_t)bits;
}

static double from_int64(uint64_t bits)
{
	return (double)(int64_t)bits;
}

/* A tensor has its elements either as bytes, or in a list whose field depends on their type. */
static const struct dtype {
	uint64_t number, list;
	enum wire_type in_list;
	size_t size;
	double (*read)(uint64_t bits);
} dtypes[] = {
	{ 1, 5, WIRE_FIXED32, 4, from_float },  { 2, 6, WIRE_FIXED64, 8, from_double },
	{ 3, 7, WIRE_VARINT, 4, from_int32 },   { 9, 10, WIRE_VARINT, 8, from_int64 },
	{ 10, 11, WIRE_VARINT, 1, from_int32 }, { 14, 13, WIRE_VARINT, 2, from_bfloat },
	{ 19, 13, WIRE_VARINT, 2, from_half },
};

/* The first field with that number. A missing one is zero and empty, as protobuf has it. */
static struct wire_field field_of(struct wire message, uint64_t number)
{
	struct wire_field field;

	while (wire_next(&message, &field))
		if (field.number == number)
			return field;
	return (struct wire_field){ .inner.window = message.window };
}

static bool has_one_element(struct wire shape)
{
	for (struct wire_field field; wire_next(&shape, &field);)
		if (field.number == SHAPE_DIMENSION &&
		    field_of(field.inner, DIMENSION_SIZE).bits != 1)
			return false;
	return true;
}

static bool read_tensor(struct wire tensor, double *value)
{
	uint64_t number = field_of(tensor, TENSOR_DTYPE).bits;
	const struct dtype *dtype = dtypes;

	while (dtype < dtypes + COUNT_OF(dtypes) && dtype->number != number)
		dtype++;
	if (dtype == dtypes + COUNT_OF(dtypes) ||
	    !has_one_element(field_of(tensor, TENSOR_SHAPE).inner))
		return false;

	struct wire content = field_of(tensor, TENSOR_CONTENT).inner;
	struct wire_field list = field_of(tensor, dtype->list);

	if (content.end - content.at == dtype->size)
		list.bits = wire_little_endian(wire_bytes(content, dtype->size));
	else if (content.at < content.end ||
	         (list.type == WIRE_BYTES && !wire_take(&list.inner, dtype->in_list, &list.bits)))
		return false;
	*value = dtype->read(list.bits);
	return true;
}

/* A writer may name a tag's plugin only the first time, so a tensor with none counts too. */
static bool is_for_scalars(struct wire metadata)
{
	struct wire name = field_of(field_of(metadata, METADATA_PLUGIN).inner, PLUGIN_NAME).inner;

	return name.at == name.end || span_is(wire_bytes(name, TAG_MAX), "scalars");
}

static bool read_value(struct wire message, double *value)
{
	struct wire rest = message;

	for (struct wire_field field; wire_next(&rest, &field);) {
		if (field.number == VALUE_TENSOR)
			return is_for_scalars(field_of(message, VALUE_METADATA).inner) &&
			       read_tensor(field.inner, value);
		if (field.number == VALUE_SIMPLE && field.type == WIRE_FIXED32) {
			*value = from_float(field.bits);
			return true;
		}
	}
	return false;
}

static void add_scalar(struct scalar_lines *lines, struct wire event, struct wire message,
                       double value)
{
	double time = from_double(field_of(event, EVENT_WALL_TIME).bits);
	long long step = (long long)field_of(event, EVENT_STEP).bits;
	bool is_tensor = field_of(message, VALUE_TENSOR).number;
	struct span name = wire_bytes(field_of(message, VALUE_TAG).inner, TAG_MAX);
	/* Keras, which writes tensors, numbers these by epoch. */
	bool by_epoch = is_tensor && span_starts_with(name, "epoch_");
	char counts[32], number[32];

	snprintf(counts, sizeof(counts), "%s=%lld", by_epoch ? "epoch" : "step", step);
	snprintf(number, sizeof(number), "%.17g", isnan(value) ? NAN : value);
	scalar_lines_move(lines, span_of(counts), time);
	scalar_lines_add(lines, name, span_of(number));
}

size_t event_read(struct wire event, struct scalar_lines *lines)
{
	struct wire summary = field_of(event, EVENT_SUMMARY).inner;
	size_t count = 0;
	double value;

	for (struct wire_field field; wire_next(&summary, &field);) {
		if (field.number != SUMMARY_VALUE || !read_value(field.inner, &value))
			continue;
		count++;
		if (lines)
			add_scalar(lines, event, field.inner, value);
	}
	return count;
}
