#include "app/run_logs.h"

#include "base/memory.h"
#include "input/run_folder.h"

/* Each may hold a descriptor. Most runs of an old folder that never ended were killed. */
#define FOLLOWED_MAX 256

struct run_log {
	struct run_folder folder;
	uint32_t job;
	bool is_alone, reads_extract;
};

static int add_extract(struct session *session, struct run_log *run, struct problem *problem)
{
	if (!run->folder.extract || run->reads_extract)
		return 0;

	char *unnamed = xprintf("/dev/fd/%d", fileno(run->folder.extract));
	struct log *log = session_add_log(session, unnamed, run->folder.extract_name,
	                                  LOG_ONE_FILE | LOG_PLAIN, run->job, problem);

	free(unnamed);
	run->reads_extract = true;
	return log ? 0 : -1;
}

static void end(struct session *session, const struct run_log *run)
{
	if (run->is_alone)
		session_end(session,
		            &(struct ending){ run->folder.exit_status, -1, run->folder.state }, 0);
}

int run_logs_add(struct run_logs *runs, const char *path, uint32_t job, bool is_alone,
                 struct problem *problem)
{
	struct run_log run = { .job = job, .is_alone = is_alone };
	struct run_folder *folder = &run.folder;
	bool failed = run_folder_read(folder, path, problem) ||
	              (folder->console && !session_add_log(runs->session, folder->console,
	                                                   folder->console, 0, job, problem)) ||
	              add_extract(runs->session, &run, problem);

	if (!failed && run_folder_has_ended(folder))
		end(runs->session, &run);
	if (failed || run_folder_has_ended(folder) || runs->count == FOLLOWED_MAX) {
		run_folder_free(folder);
		return failed ? -1 : 0;
	}
	RESERVE(runs->items, runs->capacity, runs->count + 1);
	runs->items[runs->count++] = run;
	return 0;
}

void run_logs_update(struct run_logs *runs)
{
	for (size_t i = 0; i < runs->count; i++) {
		struct run_log *run = &runs->items[i];
		struct problem problem;

		/* Only a turn later, as wandb may write the last output after the exit. */
		if (run_folder_has_ended(&run->folder))
			end(runs->session, run);
		else if (run_folder_update(&run->folder, &problem) ||
		         add_extract(runs->session, run, &problem))
			session_set_notice(runs->session, problem.text);
	}
}

void run_logs_free(struct run_logs *runs)
{
	while (runs->count)
		run_folder_free(&runs->items[--runs->count].folder);
	free(runs->items);
}
