/* A short list of strings, which it owns. Zeroed, it is empty. */
#pragma once

#include "base/memory.h"

struct strings {
	char **items;
	size_t count;
};

/* Takes the string over. */
static inline void strings_add(struct strings *strings, char *string)
{
	strings->items = xrealloc(strings->items, strings->count + 1, sizeof(char *));
	strings->items[strings->count++] = string;
}

/* Leaves the list empty and usable. */
static inline void strings_free(struct strings *strings)
{
	for (size_t i = 0; i < strings->count; i++)
		free(strings->items[i]);
	free(strings->items);
	*strings = (struct strings){ 0 };
}
