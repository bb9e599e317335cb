/* The line cleaner gives safe text, and styles that start between its characters. */
#include "base/memory.h"
#include "base/utf8.h"
#include "fuzz/fuzz.h"
#include "scan/termtext.h"
#include "support/properties.h"

static void fuzz(struct span input)
{
	char *out = xcalloc(input.len, TERMTEXT_GROWTH);
	struct style_runs styles = { 0 };
	struct span text = { out, termtext_clean(input, out, &styles).len };

	require(is_safe_to_show(text));
	for (size_t i = 0; i < styles.count; i++) {
		size_t start = styles.items[i].start;

		require(start == text.len || (start < text.len && !utf8_is_trail(out[start])));
		require(!i || styles.items[i - 1].start <= start);
	}
	free(styles.items);
	free(out);
}
