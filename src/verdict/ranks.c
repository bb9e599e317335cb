#include "verdict/ranks.h"

#include "base/buffer.h"
#include "base/utf8.h"

struct label ranks_name(const struct bitmap *numbers)
{
	uint64_t count = bitmap_count(numbers, UINT64_MAX), last = 0;
	const char *noun = count > 1 ? "ranks " : "rank ";
	struct buffer text = { 0 };
	struct label name;

	for (uint64_t first = bitmap_next(numbers, 0); first != BITMAP_NONE;
	     first = bitmap_next(numbers, last + 1)) {
		for (last = first; bitmap_has(numbers, last + 1);)
			last++;
		buffer_printf(&text, "%s%d", text.len ? ", " : noun, (int)first);
		if (last > first)
			buffer_printf(&text, "-%d", (int)last);
	}
	if (text.len >= sizeof(name.text)) {
		text.len = 0;
		buffer_printf(&text, "%d ranks", (int)count);
	}
	SET_TEXT(name.text, buffer_span(&text));
	buffer_free(&text);
	return name;
}
