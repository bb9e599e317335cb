#include "input/path_list.h"

#include "base/memory.h"
#include "base/paths.h"

void path_list_add(struct path_list *list, const char *path)
{
	RESERVE(list->items, list->capacity, list->count + 1);
	list->items[list->count++] = xstrdup(path);
}

static int compare_paths(const void *left, const void *right)
{
	return paths_compare(*(const char *const *)left, *(const char *const *)right);
}

void path_list_sort(struct path_list *list)
{
	if (list->count)
		qsort(list->items, list->count, sizeof(*list->items), compare_paths);
}

bool path_list_has(const struct path_list *list, const char *path)
{
	return list->count &&
	       bsearch(&path, list->items, list->count, sizeof(*list->items), compare_paths);
}

void path_list_free(struct path_list *list)
{
	while (list->count)
		free(list->items[--list->count]);
	free(list->items);
	*list = (struct path_list){ 0 };
}
