/* The settings that a run was given, as it printed them. */
#pragma once

#include "base/span.h"

#define CONFIG_MAX 1024
#define SETTING_NAME_MAX 120
#define SETTING_VALUE_MAX 240

struct setting {
	char *name; /* dotted if it was nested */
	char *value;
	uint8_t name_len;
	bool quoted; /* so that it is text, whatever it looks like */
};

/* In order of first mention. Zeroed, it is empty. */
struct config {
	struct setting *items;
	size_t count, capacity;
};

/* Copies the text. It is dropped if the name is taken or too long, or past CONFIG_MAX. */
void config_add(struct config *config, struct span name, struct span value, bool quoted);

/* The same for text that is to be shown: secrets are masked, and a long value is cut. */
void config_add_masked(struct config *config, const struct setting *setting);

/* Each is NULL if there is no such setting. */
const struct setting *config_find(const struct config *config, struct span name);
const char *config_value(const struct config *config, const char *name);

/* `to` must be empty. */
void config_copy(struct config *to, const struct config *from);

/* Drops all but the first so many. */
void config_truncate(struct config *config, size_t count);

/* Leaves it empty and usable. */
void config_free(struct config *config);

enum value_kind {
	VALUE_TEXT,
	VALUE_NUMBER,
	VALUE_TRUE,
	VALUE_FALSE,
	VALUE_NONE,
};

/* What a value stands for in Python, JSON or YAML. */
enum value_kind value_kind_of(const char *value);

/* Whether two values are one, as are 1e-3 and 0.001, or True and true. */
bool values_agree(const char *a, const char *b);

/* Whether a name is one that nearly only settings have, such as lr, batch_size or seed. */
bool setting_is_familiar(const char *name);

/* How likely a change in a setting is to explain a result, most likely first. */
enum bearing {
	BEARING_FAMILIAR,
	BEARING_PLAIN,
	BEARING_INCIDENTAL, /* a path, a name or a port, which most runs have their own of */
	BEARING_COUNT,
};

enum bearing setting_bearing(const struct setting *setting);
