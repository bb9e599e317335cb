/* The list of the causes that another list's entries failed of. */
#pragma once

#include "ui/listing.h"

/* Zeroed, it is empty. It must not move. */
struct cause_list {
	struct listing listing;
	struct listing_data data;
	uint64_t revision; /* of the other list's data */
	struct strings notes;
	char *banner; /* of the host that keeps turning up, or NULL */
};

/* Catches up with the other list's data, and returns the listing. Its ids are cause_key()s. */
struct listing *cause_list_refresh(struct cause_list *list, const struct listing_data *source);

void cause_list_free(struct cause_list *list);
