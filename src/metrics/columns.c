#include "metrics/columns.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "base/split.h"
#include "scan/cells.h"
#include "scan/numeral.h"

enum {
	NAMES_BYTES = 1024,
	MISSES_MAX = 50,
	PARTINGS = 2,
};

/* One way to part a heading. "Training Loss" is one name and "mAP50 mAP50-95" two; only a row can
 * tell. */
struct parting {
	char names[NAMES_BYTES + BYTES_PADDING];
	size_t names_len, count;
	struct pair pairs[COLUMNS_MAX];
	bool has_count;
};

struct columns {
	uint64_t heading; /* its hash */
	struct parting partings[PARTINGS];
	struct pair values[COLUMNS_MAX];
	int misses;
};

static bool add_column(struct parting *parting, struct scanner *scanner, struct span group,
                       struct span name)
{
	size_t len = group.len + (group.len > 0) + name.len;
	char *text = parting->names + parting->names_len;

	if (parting->count == COLUMNS_MAX || len > PAIR_NAME_MAX ||
	    parting->names_len + len > NAMES_BYTES)
		return false;
	memset(text, ' ', len);
	memcpy(text, group.ptr, group.len);
	memcpy(text + len - name.len, name.ptr, name.len);

	struct pair *pair = &parting->pairs[parting->count++];
	enum metric_role role =
		role_of_name(&scanner->finder, &scanner->roles, (struct span){ text, len });

	*pair = (struct pair){ .name = parting->names_len,
		               .name_len = len,
		               .role = role < METRIC_QUALIFIER ? role : METRIC_OTHER };
	parting->names_len += len;
	parting->has_count |= metric_is_count(role);
	pair->key = pair_key(pair, (struct span){ parting->names, parting->names_len });
	return true;
}

/* In "Box(P  R  mAP50)  Mask(P  R  mAP50)" brackets group names. Those after the first group take
 * its word. */
static void read_heading(struct parting *parting, struct scanner *scanner, struct span text,
                         enum cells_by by)
{
	struct span group = span_of(""), name;
	size_t groups = 0;

	memset(parting, 0, sizeof(*parting));
	while ((name = cells_next(&text, by)).len) {
		const char *open = memchr(name.ptr, '(', name.len);
		bool closes = span_ends_with(name, ")");

		if (open && !closes) {
			group = span_slice(name, 0, groups++ ? open - name.ptr : 0);
			name = span_from(name, open + 1 - name.ptr);
		}
		name.len -= closes && !open;
		if (!name.len || !add_column(parting, scanner, group, name)) {
			parting->count = 0;
			return;
		}
		group.len = closes && !open ? 0 : group.len;
	}
}

void columns_begin(struct columns **columns, struct scanner *scanner, const struct message *heading)
{
	struct span text = cells_before_bar(message_body(heading));
	uint64_t hash = hash_span(text, 0);

	if (!*columns)
		*columns = xcalloc(1, sizeof(**columns));
	(*columns)->misses = 0;
	if ((*columns)->heading == hash)
		return;
	(*columns)->heading = hash;
	read_heading(&(*columns)->partings[0], scanner, text, CELLS_BY_GAPS);
	read_heading(&(*columns)->partings[1], scanner, text, CELLS_BY_BLANKS);
}

/* Returns false if the cell shows that its line is no row, or a row of one class among many. */
static bool read_cell(const struct parting *parting, const struct pair *column, struct span cell,
                      struct pair *values, struct row_of_values *row)
{
	struct numeral numeral = numeral_at(cell, 0);
	struct span rest = span_from(cell, numeral.end);
	bool has_total = metric_is_count(column->role) && span_starts_with(rest, "/");

	if (!numeral.end || (rest.len && !has_total && !span_is(rest, "%")))
		return parting->has_count
		               ? !metric_is_count(column->role)
		               : is_digit(*cell.ptr) ||
		                         span_is_among(cell, " all All overall Overall mean Mean "
		                                             "average Average total Total ");
	values[row->count] = *column;
	values[row->count].value = numeral_value(cell, 0);
	row->totals[row->count++] = has_total ? span_number(span_from(rest, 1)) : -1;
	return true;
}

static bool read_row(struct columns *columns, struct span text, struct row_of_values *row)
{
	struct span cells[COLUMNS_MAX + 1];
	size_t count = 0;

	while (count < COUNT_OF(cells) && (cells[count] = cells_next(&text, CELLS_BY_BLANKS)).len)
		count++;

	const struct parting *parting = &columns->partings[columns->partings[0].count != count];

	if (count != parting->count)
		return false;
	row->names = (struct span){ parting->names, parting->names_len };
	row->pairs = columns->values;
	row->count = 0;
	for (size_t i = 0; i < count; i++)
		if (!read_cell(parting, &parting->pairs[i], cells[i], columns->values, row))
			return false;
	return 2 * row->count > count;
}

bool columns_read(struct columns **columns, const struct message *message,
                  struct row_of_values *row)
{
	if (read_row(*columns, cells_before_bar(message_body(message)), row)) {
		(*columns)->misses = 0;
		return true;
	}
	if (++(*columns)->misses > MISSES_MAX) {
		columns_free(*columns);
		*columns = NULL;
	}
	return false;
}

void columns_free(struct columns *columns)
{
	free(columns);
}
