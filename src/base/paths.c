#include "base/paths.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io.h"
#include "base/memory.h"

const char *paths_home(void)
{
	const char *home = getenv("HOME");

	return home && *home ? home : NULL;
}

static char *under_base(const char *variable, const char *usual, const char *name)
{
	const char *base = getenv(variable), *home = paths_home();

	if (base && *base == '/')
		return xprintf("%s/tftail/%s", base, name);
	return home ? xprintf("%s/%s/tftail/%s", home, usual, name) : NULL;
}

char *paths_config(const char *name)
{
	return under_base("XDG_CONFIG_HOME", ".config", name);
}

char *paths_state(const char *name)
{
	return under_base("XDG_STATE_HOME", ".local/state", name);
}

const char *paths_temporary(void)
{
	const char *folder = getenv("TMPDIR");

	return folder && *folder ? folder : "/tmp";
}

int paths_create_temporary(void)
{
	char *path = paths_join(paths_temporary(), "tftail-XXXXXX");
	int fd = io_close_on_exec(mkstemp(path));

	if (fd >= 0)
		unlink(path);
	free(path);
	return fd;
}

FILE *paths_open_temporary(void)
{
	int fd = paths_create_temporary();

	return fd < 0 ? NULL : xchecked(fdopen(fd, "w+"));
}

const char *paths_base(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

struct span paths_suffix(const char *path)
{
	const char *dot = strrchr(paths_base(path), '.');

	return span_of(dot ? dot + 1 : "");
}

int paths_compare(const char *a, const char *b)
{
	while (*a || *b) {
		size_t a_digits = is_digit(*a) ? strspn(a, "0123456789") : 0;
		size_t b_digits = is_digit(*b) ? strspn(b, "0123456789") : 0;
		size_t length = a_digits && b_digits ? a_digits : 1;
		int order = a_digits && b_digits && a_digits != b_digits
		                    ? (a_digits < b_digits ? -1 : 1)
		                    : strncmp(a, b, length);

		if (order)
			return order;
		a += length;
		b += length;
	}
	return 0;
}

char *paths_join(const char *folder, const char *name)
{
	return xprintf("%s%s%s", folder, span_ends_with(span_of(folder), "/") ? "" : "/", name);
}

char *paths_absolute(const char *path)
{
	char here[PATH_MAX];

	if (*path == '/' || !getcwd(here, sizeof(here)))
		return xstrdup(path);
	return strcmp(path, ".") != 0 ? paths_join(here, path) : xstrdup(here);
}

int paths_make_folder(const char *path)
{
	char *copy = xprintf("%s/", path);
	int result = 0;

	for (char *slash = strchr(copy + 1, '/'); slash && !result;
	     slash = strchr(slash + 1, '/')) {
		*slash = '\0';
		if (access(copy, F_OK) && mkdir(copy, 0700) && errno != EEXIST)
			result = -errno;
		*slash = '/';
	}
	free(copy);
	return result;
}
