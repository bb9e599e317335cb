#include "analysis/machine.h"

#include "base/split.h"
#include "index/reader.h"

#define MARKS_SEARCHED 400

struct search {
	struct reader *reader;
	struct finder *finder;
	char *host;
	bool is_ambiguous;
};

static bool is_fault(struct finder *finder, const struct error *cause)
{
	bool found = finder_lookup(finder, STAGE_FAULT, span_of(cause->headline));

	for (struct span lines = span_of(cause->message); !found && lines.len;)
		found = finder_lookup(finder, STAGE_FAULT, span_take(&lines, "\n"));
	return found;
}

/* Without its domain, which some programs give and others do not. An address stays whole. */
static struct span host_named_at(const struct search *search, uint64_t mark)
{
	struct span text = message_text(reader_get(search->reader, mark).message);

	if (!finder_lookup(search->finder, STAGE_HOST, text))
		return span_of("");

	struct span host = matcher_field(&search->finder->matcher, FIELD_HOST);

	return host.len && !is_digit(*host.ptr) ? span_take(&host, ".") : host;
}

static void search_marks(struct search *search, uint64_t from, uint64_t to)
{
	for (; from < to && !search->is_ambiguous; from++) {
		struct span host = host_named_at(search, from);

		if (host.len && search->host)
			search->is_ambiguous = !span_is(host, search->host);
		else if (host.len)
			search->host = xspandup(host);
	}
}

/*
 * The first host to be named with the cause or after it is the one that it struck; others only
 * follow. Failing that, the job's host will do if it seems to have had just one.
 */
static char *find_host(struct search *search, const struct run *run, uint64_t marks)
{
	uint64_t end = LESSER(run->end_mark, marks), start = LESSER(run->first_mark, end);
	uint64_t cause = LESSER(run->cause->at.mark, end);

	search_marks(search, cause, LESSER(cause + MARKS_SEARCHED, end));
	if (search->host)
		return search->host;
	search_marks(search, start, LESSER(start + MARKS_SEARCHED, cause));
	search_marks(search, cause - LESSER(cause, MARKS_SEARCHED), cause);
	if (!search->is_ambiguous)
		return search->host;
	free(search->host);
	return NULL;
}

bool machine_is_to_blame(struct analysis *analysis, const struct run *run, char **host)
{
	struct reader *reader = analysis_new_reader(analysis);
	struct search search = { .reader = reader, .finder = &reader_scanner(reader)->finder };
	bool is_to_blame = is_fault(search.finder, run->cause);

	*host = is_to_blame ? find_host(&search, run, analysis_extent(analysis).marks) : NULL;
	reader_free(reader);
	return is_to_blame;
}
