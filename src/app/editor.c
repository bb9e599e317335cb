#include "app/editor.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/paths.h"

static bool is_file(const char *path)
{
	struct stat status;

	return !stat(path, &status) && S_ISREG(status.st_mode);
}

/*
 * A relative path is tried where the job ran, then here, then beside the log. The result starts
 * with a slash, so that no editor takes it for an option. The caller frees it.
 */
static char *find_file(struct session *session, const char *path)
{
	struct analysis *analysis = session_analysis(session);
	const char *log =
		analysis_extent(analysis).sources ? analysis_source_name(analysis, 0) : "";
	char *beside = xprintf("%.*s.", (int)(paths_base(log) - log), log), *found = NULL;
	const char *folders[] = { session_status(session).directory, ".", beside };

	for (size_t i = 0; i < COUNT_OF(folders) && !found; i++) {
		char *joined =
			*path == '/' || !folders[i] ? xstrdup(path) : paths_join(folders[i], path);

		if (is_file(joined))
			found = paths_absolute(joined);
		free(joined);
	}
	free(beside);
	return found;
}

static void add_word(struct editor_command *command, char *word)
{
	RESERVE(command->argv, command->capacity, command->count + 2);
	command->argv[command->count++] = word;
	command->argv[command->count] = NULL;
}

static const char *chosen_editor(void)
{
	static const char *const variables[] = { "VISUAL", "EDITOR" };

	for (size_t i = 0; i < COUNT_OF(variables); i++) {
		const char *editor = getenv(variables[i]);

		if (editor && span_trim(span_of(editor)).len)
			return editor;
	}
	return "vi";
}

/* Splits at blanks, but for those in quotes or in the name of a file that exists. */
static void add_editor(struct editor_command *command, const char *editor)
{
	if (*editor == '/' && is_file(editor)) {
		add_word(command, xstrdup(editor));
		return;
	}
	while (*(editor += strspn(editor, " \t"))) {
		bool quoted = *editor == '"' || *editor == '\'';
		size_t len = quoted ? strcspn(editor + 1, *editor == '"' ? "\"" : "'")
		                    : strcspn(editor, " \t");

		add_word(command, xspandup((struct span){ editor + quoted, len }));
		editor += quoted + len;
		editor += quoted && *editor;
	}
}

static void add_place(struct editor_command *command, const char *file, size_t line)
{
	/* Those that want FILE:LINE, after an option or not. The rest take +LINE FILE. */
	static const struct {
		const char *name, *option;
	} joiners[] = {
		{ "code", "-g" }, { "codium", "-g" }, { "cursor", "-g" },
		{ "subl", NULL }, { "zed", NULL },    { "hx", NULL },
	};

	for (size_t i = 0; i < COUNT_OF(joiners) && command->count; i++) {
		if (strcmp(paths_base(*command->argv), joiners[i].name) != 0)
			continue;
		if (joiners[i].option)
			add_word(command, xstrdup(joiners[i].option));
		add_word(command, xprintf("%s:%zu", file, line));
		return;
	}
	add_word(command, xprintf("+%zu", line));
	add_word(command, xstrdup(file));
}

int editor_plan(struct editor_command *command, struct session *session, const char *path,
                size_t line, struct problem *problem)
{
	char *file = find_file(session, path);

	if (!file)
		return problem_set(problem, "There is no such file here: %s", path);
	add_editor(command, chosen_editor());
	add_place(command, file, GREATER(line, 1));
	free(file);
	return 0;
}

void editor_free_command(struct editor_command *command)
{
	for (size_t i = 0; i < command->count; i++)
		free(command->argv[i]);
	free(command->argv);
	*command = (struct editor_command){ 0 };
}

int editor_start(uv_loop_t *loop, uv_process_t *process, char **argv, uv_exit_cb exited)
{
	/* Our own standard input may be a pipe. */
	uv_stdio_container_t tty = { UV_INHERIT_FD,
		                     .data.fd = open("/dev/tty", O_RDWR | O_CLOEXEC) };
	uv_stdio_container_t stdio[] = { tty, tty, tty };
	uv_process_options_t options = {
		.file = *argv,
		.args = argv,
		.stdio = stdio,
		.stdio_count = COUNT_OF(stdio),
		.exit_cb = exited,
	};
	int status = uv_spawn(loop, process, &options);

	if (tty.data.fd >= 0)
		close(tty.data.fd);
	return status;
}
