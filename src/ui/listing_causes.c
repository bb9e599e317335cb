#include "ui/listing_causes.h"

#include "analysis/causes.h"
#include "base/buffer.h"

#define NAMES_NOTED 12

static char *note_of(const struct cause_group *group, const struct listing_data *source)
{
	struct buffer note = { 0 };

	if (group->count > 1)
		buffer_printf(&note, "Since %s. ", format_date(group->failures->when).text);
	if (group->suspect.host)
		buffer_printf(&note, "%zu on %s. ", group->suspect.count, group->suspect.host);
	for (size_t i = 0; i < LESSER(group->count, NAMES_NOTED); i++)
		buffer_printf(&note, "%s%s", i ? ", " : "",
		              source->entries[group->failures[group->count - 1 - i].id].name);
	return buffer_take(&note);
}

static void add_group(struct cause_list *list, const struct cause_group *group,
                      const struct listing_data *source)
{
	const struct failure *latest = cause_group_latest(group);

	strings_add(&list->notes, note_of(group, source));
	list->data.entries[list->data.count++] = (struct listing_entry){
		.id = latest->key,
		.name = latest->synopsis->cause,
		.synopsis = latest->synopsis,
		.size = group->count,
		.began = group->failures[0].when,
		.modified = latest->when,
		.note = list->notes.items[list->notes.count - 1],
	};
}

static void forget_groups(struct cause_list *list)
{
	free(list->data.entries);
	free(list->banner);
	strings_free(&list->notes);
}

static void regroup(struct cause_list *list, const struct listing_data *source)
{
	struct failure *failures = xcalloc(source->count + 1, sizeof(*failures));
	size_t count = 0;

	for (size_t i = 0; i < source->count; i++) {
		const struct listing_entry *entry = &source->entries[i];

		if (entry->synopsis && entry->synopsis->cause)
			failures[count++] =
				(struct failure){ entry->synopsis, entry->modified, i, 0 };
	}

	struct causes causes = causes_group(failures, count);

	forget_groups(list);
	list->banner = causes.suspect.host ? host_tally_describe(causes.suspect) : NULL;
	list->revision = source->revision;
	list->data = (struct listing_data){
		.kind = LISTING_CAUSES,
		.title = source->title,
		.entries = xcalloc(causes.count + 1, sizeof(*list->data.entries)),
		.revision = list->data.revision + 1,
	};
	for (size_t i = 0; i < causes.count; i++)
		add_group(list, &causes.groups[i], source);
	free(causes.groups);
	free(failures);
}

struct listing *cause_list_refresh(struct cause_list *list, const struct listing_data *source)
{
	if (!list->listing.data || list->revision != source->revision)
		regroup(list, source);
	if (!list->listing.data)
		listing_init(&list->listing, &list->data);
	listing_refresh(&list->listing);
	return &list->listing;
}

void cause_list_free(struct cause_list *list)
{
	listing_free(&list->listing);
	forget_groups(list);
}
