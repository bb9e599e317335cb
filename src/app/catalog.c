#include "app/catalog.h"

void catalog_start(struct catalog *catalog, void (*changed)(void *context), void *context)
{
	catalog->changed = changed;
	catalog->context = context;
	catalog->start(catalog);
}

void catalog_stop(struct catalog *catalog)
{
	catalog->stop(catalog);
}

struct session *catalog_open(struct catalog *catalog, size_t id, bool follow,
                             struct problem *problem)
{
	return catalog->open(catalog, id, follow, problem);
}

const char *catalog_name(const struct catalog *catalog, size_t id)
{
	for (size_t i = 0; i < catalog->data.count; i++)
		if (catalog->data.entries[i].id == id)
			return catalog->data.entries[i].name;
	return NULL;
}

void catalog_free(struct catalog *catalog)
{
	catalog->stop(catalog);
	catalog->free(catalog);
}

void catalog_announce(struct catalog *catalog)
{
	catalog->data.revision++;
	if (catalog->changed)
		catalog->changed(catalog->context);
}
