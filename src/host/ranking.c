#include "host/ranking.h"

enum {
	NONE = -1,
	SEVERAL = -2,
};

/* The one rank that these processes state, if there is just one. */
static int common_rank(const struct process *items, size_t from, size_t to)
{
	int rank = NONE;

	for (size_t i = from; i < to; i++) {
		if (items[i].stated_rank == NONE || items[i].stated_rank == rank)
			continue;
		if (rank != NONE)
			return SEVERAL;
		rank = items[i].stated_rank;
	}
	return rank;
}

/* As under Lightning, where the script starts copies of itself and goes on as rank 0. */
static bool started_its_peers(const struct process *items, size_t index, size_t end)
{
	for (size_t i = index + 1; i < end && items[index].stated_rank <= 0; i++)
		if (items[i].parent == items[index].pid && items[i].stated_rank == 1 &&
		    !strcmp(items[i].command, items[index].command))
			return true;
	return false;
}

void ranking_assign(struct process *items, size_t count)
{
	bool several = common_rank(items, 0, count) == SEVERAL;

	for (size_t i = 0; i < count; i++)
		items[i].rank = NONE;
	for (size_t i = 0; i < count; i++) {
		size_t end = process_subtree_end(items, count, i);
		int rank = common_rank(items, i, end);

		if (started_its_peers(items, i, end))
			rank = 0;
		else if (rank == SEVERAL)
			continue; /* a launcher */
		else if (!several)
			rank = items[i].stated_rank;

		/* Descendants belong to it too, unless they turn out to have their own. */
		for (size_t j = i; j < end && rank != NONE; j++)
			items[j].rank = rank;
	}
}
