#include "scalars/scalars.h"

#include "base/memory.h"
#include "scalars/event_file.h"
#include "scalars/history.h"
#include "scalars/trainer_state.h"

enum {
	TEXT_PER_READ = 64 << 10,
	UNITS_PER_READ = 1024,
};

struct scalars {
	enum scalars_format format;
	struct byte_window window;
	uint64_t offset;
	struct history history;
	struct scalar_lines lines;
	struct problem remark;
	bool ended; /* nothing more will come out, however the input goes on */
	bool has_read_all;
};

static void identify(struct scalars *scalars, struct span head, bool is_all)
{
	if (event_file_begins(head))
		scalars->format = SCALARS_EVENTS;
	else if ((scalars->offset = trainer_state_begin(head)))
		scalars->format = SCALARS_TRAINER_STATE;
	else if (history_begin(&scalars->history, head, is_all))
		scalars->format = SCALARS_HISTORY;
}

enum scalars_format scalars_format_of(struct span head, bool is_all)
{
	struct scalars scalars = { 0 };

	identify(&scalars, head, is_all);
	history_free(&scalars.history);
	return scalars.format;
}

struct scalars *scalars_new(struct store input, struct span head, bool is_all,
                            const char *subfolder)
{
	struct scalars *scalars = xcalloc(1, sizeof(*scalars));

	scalars->window.store = input;
	scalars->lines.subfolder = subfolder;
	identify(scalars, head, is_all);
	if (scalars->format)
		return scalars;
	scalars_free(scalars);
	return NULL;
}

void scalars_free(struct scalars *scalars)
{
	if (!scalars)
		return;
	window_close(&scalars->window);
	history_free(&scalars->history);
	scalar_lines_free(&scalars->lines);
	free(scalars);
}

static int read_unit(struct scalars *self, bool is_all)
{
	if (self->format == SCALARS_HISTORY)
		return history_next(&self->history, &self->window, &self->offset, is_all,
		                    &self->lines, &self->remark);

	/* A file's length may show before its bytes do, so a bad record is tried again. */
	*self->remark.text = '\0';
	if (self->format == SCALARS_EVENTS)
		return event_file_next(&self->window, &self->offset, &self->lines, &self->remark);
	return trainer_state_next(&self->window, &self->offset, &self->ended, &self->lines,
	                          &self->remark);
}

int scalars_read(struct scalars *scalars, uint64_t size, bool is_all, struct span *text)
{
	struct scalar_lines *lines = &scalars->lines;
	bool more = !scalars->ended;

	scalars->window.size = size;
	lines->out.len = 0;
	for (int units = 0; more && units < UNITS_PER_READ && lines->out.len < TEXT_PER_READ;
	     units++)
		more = read_unit(scalars, is_all) > 0 && !scalars->window.error;

	int error = scalars->window.error;

	scalars->has_read_all = !more && is_all;
	if (!more) {
		scalar_lines_flush(lines);
		window_close(&scalars->window);
	}
	*text = buffer_span(&lines->out);
	return error ? error : more;
}

bool scalars_outdated(const struct scalars *scalars)
{
	return scalars->history.was_torn;
}

uint64_t scalars_consumed(const struct scalars *scalars)
{
	return scalars->offset;
}

const char *scalars_remark(const struct scalars *scalars)
{
	if (*scalars->remark.text)
		return scalars->remark.text;
	if (scalars->has_read_all && scalars->format == SCALARS_TRAINER_STATE && !scalars->ended)
		return "it is cut short, so the last metrics may be missing";
	return NULL;
}
