#include "app/operand.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io.h"
#include "base/memory.h"
#include "base/paths.h"
#include "base/split.h"

static const char script_suffixes[] = " py sh bash ";
static const char log_words[] = " log out err stdout stderr output txt gz zst xz bz2 ";

enum start {
	START_OTHER,
	START_SHEBANG,
	START_ELF,
};

static bool is_named_as_script(const char *path)
{
	return span_is_among(paths_suffix(path), script_suffixes);
}

/* PBS and Grid Engine name a job's logs SCRIPT.o1234 and SCRIPT.e1234. */
static bool is_log_word(struct span word)
{
	return span_is_among(word, log_words) ||
	       (word.len > 1 && strchr("oe", word.ptr[0]) &&
	        strspn(word.ptr + 1, "0123456789") == word.len - 1);
}

/* So is a script's name with more after it, such as train.py.1 or job.sh-0412. */
static bool is_named_as_log(const char *path)
{
	struct span rest = span_of(paths_base(path)), stem = span_take(&rest, ".");
	bool found = !rest.len && span_is_among(stem, log_words);

	while (rest.len && !found) {
		struct span word = span_take(&rest, ".-");

		found = is_log_word(word) || span_is_among(word, script_suffixes);
	}
	return found && !is_named_as_script(path);
}

static bool is_on_path(const char *name)
{
	const char *folders = getenv("PATH");
	bool found = false;

	if (strchr(name, '/'))
		return false;
	for (const char *at = folders ? folders : "/usr/bin:/bin"; !found && *at;) {
		int length = (int)strcspn(at, ":");
		char *path = xprintf("%.*s/%s", length, at, name);
		struct stat status;

		/* With "." on the PATH, every mode 777 log would be a command. */
		found = *at == '/' && !stat(path, &status) && S_ISREG(status.st_mode) &&
		        !access(path, X_OK);
		free(path);
		at += length + (at[length] == ':');
	}
	return found;
}

static enum start start_of(const char *path)
{
	char bytes[4];
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	struct span head = io_sample(fd, bytes, sizeof(bytes), 0);

	io_close(&fd);
	return span_is(head, "\177ELF")       ? START_ELF
	       : span_starts_with(head, "#!") ? START_SHEBANG
	                                      : START_OTHER;
}

static bool is_python(const char *path)
{
	return span_is(paths_suffix(path), "py");
}

static bool is_program(const char *path)
{
	enum start start = start_of(path);
	bool executable = !access(path, X_OK);

	if (start == START_ELF)
		return executable;
	/* A job may begin by printing its own script. */
	if (start == START_SHEBANG)
		return !is_named_as_log(path);
	return is_python(path) || (executable && is_named_as_script(path));
}

static bool is_folder(const char *path)
{
	struct stat status;

	return !stat(path, &status) && S_ISDIR(status.st_mode);
}

/* `tftail python train.py` has one; `tftail test eval --json` and `tftail time a.log` do not. */
static bool has_argument(char *const *words)
{
	for (words++; *words && !span_starts_with(span_of(*words), "--"); words++)
		if (!is_folder(*words) && !(is_named_as_log(*words) && !access(*words, F_OK)))
			return true;
	return false;
}

static bool is_assignment(const char *word)
{
	size_t length = 0;

	while (is_word(word[length]))
		length++;
	return length && word[length] == '=';
}

/* "python train.py" in quotes, as ssh and watch would take it. */
static bool is_command_line(const char *word)
{
	char *first = xspandup((struct span){ word, strcspn(word, " ") });
	bool found = strchr(word, ' ') && is_on_path(first) && !is_named_as_log(word);

	free(first);
	return found;
}

/* For a name that is neither a file nor on the PATH, this only chooses the complaint. */
static bool looks_like_command(char *const *words)
{
	const char *dot = strrchr(words[0], '.');

	if ((is_assignment(words[0]) && words[1]) || is_command_line(words[0]))
		return true;
	if (is_named_as_log(words[0]))
		return false;
	if (is_named_as_script(words[0]) || (words[1] && is_named_as_script(words[1])))
		return true;
	return !strchr(words[0], '/') && (!dot || is_digit(dot[1]));
}

bool operand_is_command(char *const *words)
{
	struct stat status;

	if (!strcmp(words[0], "-"))
		return false;
	if (stat(words[0], &status))
		return is_on_path(words[0]) || looks_like_command(words);
	if (S_ISREG(status.st_mode) && is_program(words[0]))
		return true;
	return is_on_path(words[0]) && has_argument(words);
}

int operand_check_command(const char *name, struct problem *problem)
{
	struct stat status;
	bool exists = !stat(name, &status), has_folder = strchr(name, '/');
	/* The system hands such a file to /bin/sh. */
	bool is_text = exists && S_ISREG(status.st_mode) && start_of(name) == START_OTHER;

	if (is_on_path(name))
		return 0;
	if (!exists && is_assignment(name)) {
		problem_set(problem, "%s: command not found; put it before tftail, or after env",
		            name);
		return 127;
	}
	if (!exists && is_command_line(name)) {
		problem_set(problem, "%s: command not found; leave out the quotes, or use sh -c",
		            name);
		return 127;
	}
	if (is_text && is_python(name))
		problem_set(problem, "%s is a Python script; try tftail python %s", name, name);
	else if (is_text && is_named_as_log(name))
		problem_set(problem, "%s is a log, not a command; leave out the --", name);
	else
		return 0;
	return has_folder ? 126 : 127;
}
