#include "facts/config.h"

#include <math.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "rules/secrets.h"

/* A secret is masked before its value is cut, so more than is shown has to be kept until then. */
#define RAW_VALUE_MAX 2048
#define EXACT_DIGITS 15
#define SPECIAL_TOKEN_MAX 16

const struct setting *config_find(const struct config *config, struct span name)
{
	for (size_t i = 0; i < config->count; i++)
		if (config->items[i].name_len == name.len &&
		    !memcmp(config->items[i].name, name.ptr, name.len))
			return &config->items[i];
	return NULL;
}

const char *config_value(const struct config *config, const char *name)
{
	const struct setting *setting = config_find(config, span_of(name));

	return setting ? setting->value : NULL;
}

static void append(struct config *config, struct span name, struct span value, bool quoted)
{
	RESERVE(config->items, config->capacity, config->count + 1);
	config->items[config->count++] =
		(struct setting){ xspandup(name), xspandup(value), (uint8_t)name.len, quoted };
}

static bool has_room_for(const struct config *config, struct span name)
{
	return name.len && name.len <= SETTING_NAME_MAX && config->count < CONFIG_MAX &&
	       !config_find(config, name);
}

void config_add(struct config *config, struct span name, struct span value, bool quoted)
{
	if (has_room_for(config, name))
		append(config, name, secrets_cut(value, RAW_VALUE_MAX), quoted);
}

/* Many secrets are known only by their names, which the patterns take to be one word. */
static void add_name(struct buffer *text, struct span name)
{
	for (size_t i = 0; i < name.len; i++)
		buffer_putc(text, (char)(name.ptr[i] == ' ' ? '_' : name.ptr[i]));
}

/* A list's bracket, and not that of a tokenizer's "[PAD]". */
static bool opens_list(const char *value)
{
	return *value == '[' &&
	       (value[1] == '\'' || value[1] == '"' || strcspn(value, ",]") > SPECIAL_TOKEN_MAX);
}

/*
 * Masking stops at a quote within a value, and passes over a list and wandb's "NAME.value".
 * Returns whether such a value would be masked whole if it were written plainly.
 */
static bool is_disguised_secret(struct span name, const char *value)
{
	bool is_nested = span_ends_with(name, ".value");
	struct buffer plain = { 0 };

	if (!is_nested && !opens_list(value) && !strpbrk(value, "'\""))
		return false;
	add_name(&plain, span_slice(name, 0, name.len - (is_nested ? strlen(".value") : 0)));
	buffer_puts(&plain, "=\"");
	for (const char *at = value + opens_list(value); *at; at++)
		if (!strchr("'\"\\", *at))
			buffer_putc(&plain, *at);
	buffer_putc(&plain, '"');
	secrets_mask(&plain);

	bool is_secret = span_ends_with(buffer_span(&plain), "=\"" SECRETS_MASK "\"");

	buffer_free(&plain);
	return is_secret;
}

void config_add_masked(struct config *config, const struct setting *setting)
{
	struct span name = span_of(setting->name);
	const char *raw = is_disguised_secret(name, setting->value) ? SECRETS_MASK : setting->value;
	char quote = strchr(raw, '"') ? '\'' : '"';
	struct buffer text = { 0 };

	if (!has_room_for(config, name))
		return;
	add_name(&text, name);
	buffer_printf(&text, "=%c%s%c", quote, raw, quote);

	char *start = xspandup(span_slice(buffer_span(&text), 0, name.len + 2));

	secrets_mask(&text);

	struct span masked = buffer_span(&text);

	/* Else the name itself holds one. */
	if (span_starts_with(masked, start) && masked.len > name.len + 2) {
		struct span value = span_from(masked, name.len + 2);

		value.len -= value.ptr[value.len - 1] == quote;
		if (value.len > SETTING_VALUE_MAX) {
			value = utf8_cut(value, SETTING_VALUE_MAX - strlen("..."));
			memcpy(text.data + name.len + 2 + value.len, "...", strlen("..."));
			value.len += strlen("...");
		}
		append(config, name, value, setting->quoted);
	}
	free(start);
	buffer_free(&text);
}

void config_copy(struct config *to, const struct config *from)
{
	for (size_t i = 0; i < from->count; i++)
		append(to, span_of(from->items[i].name), span_of(from->items[i].value),
		       from->items[i].quoted);
}

void config_truncate(struct config *config, size_t count)
{
	for (; config->count > count; config->count--) {
		free(config->items[config->count - 1].name);
		free(config->items[config->count - 1].value);
	}
}

void config_free(struct config *config)
{
	config_truncate(config, 0);
	free(config->items);
	*config = (struct config){ 0 };
}

/* Not "007", nor an identifier with more digits than a double can tell apart. */
static bool is_number(const char *value)
{
	const char *digits = value + (*value == '-');
	size_t whole = strspn(digits, "0123456789");
	char *end;

	if (!(whole || *digits == '.') || (whole > 1 && *digits == '0') || whole > EXACT_DIGITS ||
	    digits[strspn(digits, "0123456789.eE+-")])
		return false;
	return isfinite(strtod(value, &end)) && end != value && !*end;
}

enum value_kind value_kind_of(const char *value)
{
	if (!strcasecmp(value, "true"))
		return VALUE_TRUE;
	if (!strcasecmp(value, "false"))
		return VALUE_FALSE;
	if (!strcmp(value, "None") || !strcmp(value, "null"))
		return VALUE_NONE;
	return is_number(value) ? VALUE_NUMBER : VALUE_TEXT;
}

bool values_agree(const char *a, const char *b)
{
	if (!strcmp(a, b))
		return true;

	enum value_kind kind = value_kind_of(a);

	return kind != VALUE_TEXT && kind == value_kind_of(b) &&
	       (kind != VALUE_NUMBER || strtod(a, NULL) == strtod(b, NULL));
}

/* Whether a name's last words are one of the endings, however it joins and capitalises them. */
static bool ends_with_any(const char *name, const char *const *endings, size_t count)
{
	char folded[SETTING_NAME_MAX];
	size_t len = 0;

	for (; len < SETTING_NAME_MAX && name[len]; len++)
		folded[len] = (char)(is_letter(name[len])  ? name[len] | 0x20
		                     : is_digit(name[len]) ? name[len]
		                                           : ' ');
	for (size_t i = 0; i < count; i++)
		if (span_ends_with((struct span){ folded, len }, endings[i]) &&
		    (len == strlen(endings[i]) || folded[len - strlen(endings[i]) - 1] == ' '))
			return true;
	return false;
}

bool setting_is_familiar(const char *name)
{
	static const char *const endings[] = {
		"lr",          "learning rate", "learningrate", "batch size",   "batchsize",
		"bs",          "weight decay",  "wd",           "seed",         "dropout",
		"optimizer",   "epochs",        "max steps",    "warmup steps", "num workers",
		"hidden size", "hidden dim",    "num layers",   "n layers",     "scheduler",
	};

	return ends_with_any(name, endings, COUNT_OF(endings));
}

enum bearing setting_bearing(const struct setting *setting)
{
	static const char *const incidental[] = {
		"dir",  "folder", "output", "out",      "logdir",   "save",      "port",
		"addr", "host",   "id",     "run name", "exp name", "timestamp", "date",
		"gpu",  "device", "rank",   "devices",  "job name", "log file",
	};

	if (setting_is_familiar(setting->name))
		return BEARING_FAMILIAR;
	return ends_with_any(setting->name, incidental, COUNT_OF(incidental)) ||
	                       *setting->value == '/' ||
	                       span_starts_with(span_of(setting->value), "./")
	               ? BEARING_INCIDENTAL
	               : BEARING_PLAIN;
}
