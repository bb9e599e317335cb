#include "ui/theme.h"

#include <unistd.h>

#include "base/assets.h"
#include "base/buffer.h"
#include "base/document.h"
#include "base/memory.h"
#include "ui/color.h"

#define PAINTS_MAX 128
#define NO_PAINT (-1)
#define SERIES_EXPECTED 6 /* later ones that a theme leaves out repeat its first */

static const char *const role_names[ROLE_COUNT] = {
	[ROLE_TEXT] = "text",
	[ROLE_STRONG] = "strong",
	[ROLE_MUTED] = "muted",
	[ROLE_FAINT] = "faint",
	[ROLE_BAR] = "bar",
	[ROLE_TITLE] = "title",
	[ROLE_FOCUS] = "focus",
	[ROLE_KEY] = "key",
	[ROLE_CURSOR] = "cursor",
	[ROLE_MATCH] = "match",
	[ROLE_FOLD] = "fold",
	[ROLE_ERROR] = "error",
	[ROLE_MESSAGE] = "message",
	[ROLE_WARNING] = "warning",
	[ROLE_GOOD] = "good",
	[ROLE_RUNNING] = "running",
	[ROLE_FRAME] = "frame",
	[ROLE_ADVICE] = "advice",
	[ROLE_METER] = "meter",
	[ROLE_SERIES] = "series1",
	[ROLE_SERIES + 1] = "series2",
	[ROLE_SERIES + 2] = "series3",
	[ROLE_SERIES + 3] = "series4",
	[ROLE_SERIES + 4] = "series5",
	[ROLE_SERIES + 5] = "series6",
	[ROLE_SERIES + 6] = "series7",
	[ROLE_SERIES + 7] = "series8",
};

/* In the order of their bits and of the terminal's palette. */
static const char *const attribute_names[] = { "bold", "dim", "italic", "underline", "reverse" };
static const char *const basic_names[] = { "black", "red",     "green", "yellow",
	                                   "blue",  "magenta", "cyan",  "white" };

/* A colour, and what stands in for it on a terminal that has eight. */
struct paint {
	char name[32];
	uint32_t rich, basic, basic_attributes;
};

/* Roles refer to paints, so that a theme can restyle its base by changing the palette alone. */
struct role_spec {
	int foreground, background;
	uint32_t attributes;
	bool given;
};

struct draft {
	struct paint paints[PAINTS_MAX];
	int paint_count;
	struct role_spec roles[ROLE_COUNT];
	bool light, begun;
};

const char *role_name(enum role role)
{
	return role_names[role];
}

static int find_word(const char *const *words, size_t count, struct span word)
{
	for (size_t i = 0; i < count; i++)
		if (span_is(word, words[i]))
			return (int)i;
	return -1;
}

static struct span next_word(const char **text)
{
	const char *start = *text + strspn(*text, " ");
	size_t len = strcspn(start, " ");

	*text = start + len;
	return (struct span){ start, len };
}

static bool parse_attribute(struct span word, uint32_t *attributes)
{
	int bit = find_word(attribute_names, COUNT_OF(attribute_names), word);

	if (bit >= 0)
		*attributes |= 1U << bit;
	return bit >= 0;
}

static bool parse_basic(struct span word, uint32_t *color)
{
	int index = find_word(basic_names, COUNT_OF(basic_names), word);

	if (index < 0 && !span_is(word, "default"))
		return false;
	*color = index < 0 ? COLOR_DEFAULT : COLOR_PALETTE | index;
	return true;
}

static bool parse_color(struct span word, struct paint *paint)
{
	if (word.len == 7 && *word.ptr == '#' &&
	    strspn(word.ptr + 1, "0123456789abcdefABCDEF") == 6)
		paint->rich = COLOR_RGB | (uint32_t)strtoul(word.ptr + 1, NULL, 16);
	else if (!parse_basic(word, &paint->rich))
		return false;
	paint->basic = color_fit(paint->rich, DEPTH_BASIC);
	return true;
}

static int find_paint(const struct draft *draft, struct span name)
{
	for (int i = 0; i < draft->paint_count; i++)
		if (span_is(name, draft->paints[i].name))
			return i;
	return NO_PAINT;
}

/* Returns the paint's number, or -1 with a problem. */
static int put_paint(struct document *document, yaml_node_t *node, struct draft *draft,
                     struct span name, struct paint paint)
{
	int number = find_paint(draft, name);

	if (name.len >= sizeof(paint.name))
		return document_fail(document, node, "a colour's name may have at most %zu bytes",
		                     sizeof(paint.name) - 1);
	if (number == NO_PAINT && draft->paint_count == PAINTS_MAX)
		return document_fail(document, node, "more than %d colours", PAINTS_MAX);
	if (number == NO_PAINT)
		number = draft->paint_count++;
	memcpy(paint.name, name.ptr, name.len);
	draft->paints[number] = paint;
	return number;
}

static int read_paint(struct document *document, const char *name, yaml_node_t *node, void *context)
{
	const char *text = document_text(document, node);
	struct paint paint = { 0 };

	if (!text)
		return -1;

	struct span word = next_word(&text);

	if (!parse_color(word, &paint))
		return document_fail(document, node, "\"%.*s\" is not a colour such as '#ff8700'",
		                     SPAN_ARGS(word));
	while ((word = next_word(&text)).len)
		if (!parse_basic(word, &paint.basic) &&
		    !parse_attribute(word, &paint.basic_attributes))
			return document_fail(document, node,
			                     "\"%.*s\" is neither a basic colour nor an attribute",
			                     SPAN_ARGS(word));
	return put_paint(document, node, context, span_of(name), paint) < 0 ? -1 : 0;
}

/* The number of the paint that a word names or spells, or -1 with a problem. */
static int read_paint_word(struct document *document, yaml_node_t *node, struct draft *draft,
                           struct span word)
{
	int number = find_paint(draft, word);
	struct paint paint = { 0 };

	if (number != NO_PAINT)
		return number;
	if (!parse_color(word, &paint))
		return document_fail(document, node, "\"%.*s\" is not a colour or an attribute",
		                     SPAN_ARGS(word));
	return put_paint(document, node, draft, word, paint);
}

static int read_role(struct document *document, const char *name, yaml_node_t *node, void *context)
{
	struct draft *draft = context;
	int role = find_word(role_names, ROLE_COUNT, span_of(name));
	struct role_spec spec = { NO_PAINT, NO_PAINT, 0, true };
	const char *text = document_text(document, node);

	if (role < 0)
		return document_fail(document, node, "unknown role \"%s\"; see tftail(5)", name);
	if (!text)
		return -1;
	for (struct span word; (word = next_word(&text)).len;) {
		int *paint = &spec.foreground;

		if (span_is(word, "plain") || parse_attribute(word, &spec.attributes))
			continue;
		if (span_is(word, "on")) {
			paint = &spec.background;
			word = next_word(&text);
			if (!word.len)
				return document_fail(document, node, "\"on\" needs a colour");
		}
		*paint = read_paint_word(document, node, draft, word);
		if (*paint < 0)
			return -1;
	}
	draft->roles[role] = spec;
	return 0;
}

static const struct asset *find_shipped(const char *name)
{
	char *wanted = xprintf("themes/%s.yaml", name);
	const struct asset *asset = assets;

	while (asset->name && strcmp(asset->name, wanted) != 0)
		asset++;
	free(wanted);
	return asset->name ? asset : NULL;
}

static struct problem no_such_theme(const char *name)
{
	struct buffer list = { 0 };
	struct problem problem;

	for (const struct asset *asset = assets; asset->name; asset++) {
		struct span file = span_of(asset->name);

		if (!span_starts_with(file, "themes/"))
			continue;
		buffer_puts(&list, list.len ? ", " : "");
		buffer_add(&list, span_slice(file, strlen("themes/"), file.len - strlen(".yaml")));
	}
	problem_set(&problem, "no theme is called \"%s\"; the shipped ones are %s", name,
	            buffer_string(&list));
	buffer_free(&list);
	return problem;
}

static int read_field(struct document *document, const char *key, yaml_node_t *node, void *context);

static int read_base(struct document *document, yaml_node_t *node, struct draft *draft)
{
	const char *name = document_text(document, node);

	if (!name)
		return -1;
	if (draft->begun)
		return document_fail(document, node, "\"base\" must come first");

	const struct asset *base = find_shipped(name);

	if (!base)
		return document_fail(document, node, "%s", no_such_theme(name).text);
	return document_parse(base->name, base->text, read_field, draft, document->problem);
}

static int read_field(struct document *document, const char *key, yaml_node_t *node, void *context)
{
	struct draft *draft = context;

	if (!strcmp(key, "base"))
		return read_base(document, node, draft);
	draft->begun = true;
	if (!strcmp(key, "light"))
		return document_flag(document, node, &draft->light);
	if (!strcmp(key, "palette"))
		return document_fields(document, node, read_paint, draft);
	if (!strcmp(key, "roles"))
		return document_fields(document, node, read_role, draft);
	return document_fail(document, node,
	                     "unknown key \"%s\"; expected base, light, palette or roles", key);
}

static void begin_draft(struct draft *draft)
{
	*draft = (struct draft){ 0 };
	for (int role = 0; role < ROLE_COUNT; role++)
		draft->roles[role] = (struct role_spec){ NO_PAINT, NO_PAINT, 0, false };
}

static void finish_draft(const struct draft *draft, struct theme *theme)
{
	static const struct paint none;

	theme->light = draft->light;
	for (int role = 0; role < ROLE_COUNT; role++) {
		bool repeats = role >= ROLE_SERIES + SERIES_EXPECTED && !draft->roles[role].given;
		struct role_spec spec = draft->roles[repeats ? role - SERIES_EXPECTED : role];
		const struct paint *fore =
			spec.foreground < 0 ? &none : &draft->paints[spec.foreground];
		const struct paint *back =
			spec.background < 0 ? &none : &draft->paints[spec.background];

		theme->rich[role] = (struct style){ fore->rich, back->rich, spec.attributes };
		theme->basic[role] = (struct style){ fore->basic, back->basic,
			                             spec.attributes | fore->basic_attributes |
			                                     back->basic_attributes };
	}
}

int theme_parse(struct theme *theme, const char *name, struct span text, struct problem *problem)
{
	struct draft draft;

	begin_draft(&draft);
	if (document_parse(name, text, read_field, &draft, problem) < 0)
		return -1;
	finish_draft(&draft, theme);
	return 0;
}

static int load_file(struct theme *theme, const char *path, struct problem *problem)
{
	struct draft draft;

	begin_draft(&draft);
	if (document_load(path, read_field, &draft, problem) < 0)
		return -1;
	finish_draft(&draft, theme);
	return 0;
}

int theme_load(struct theme *theme, const char *name, const char *folder, struct problem *problem)
{
	if (strchr(name, '/') || span_ends_with(span_of(name), ".yaml"))
		return load_file(theme, name, problem);

	char *path = folder ? xprintf("%s/%s.yaml", folder, name) : NULL;
	const struct asset *shipped = find_shipped(name);
	int status = -1;

	if (path && !access(path, F_OK))
		status = load_file(theme, path, problem);
	else if (shipped)
		status = theme_parse(theme, shipped->name, shipped->text, problem);
	else
		*problem = no_such_theme(name);
	free(path);
	return status;
}

const char *theme_default(void)
{
	const char *colors = getenv("COLORFGBG");
	struct span pair = span_of(colors ? colors : "");

	return span_ends_with(pair, ";7") || span_ends_with(pair, ";15") ? "light" : "dark";
}

bool theme_has_color(const struct theme *theme)
{
	for (int role = 0; role < ROLE_COUNT; role++)
		if (theme->rich[role].foreground || theme->rich[role].background)
			return true;
	return false;
}
