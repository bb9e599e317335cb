/* A list of paths that can be sorted and searched. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Owns its paths. A zeroed list is empty. */
struct path_list {
	char **items;
	size_t count, capacity;
};

void path_list_add(struct path_list *list, const char *path);

/* In the order that people expect: rank2 before rank10. */
void path_list_sort(struct path_list *list);

/* The list must be sorted. */
bool path_list_has(const struct path_list *list, const char *path);

/* Leaves the list empty and usable. */
void path_list_free(struct path_list *list);
