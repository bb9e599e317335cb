#include "base/platform.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>
#ifdef __linux__
#include <link.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include "base/io.h"
#include "base/memory.h"
#include "base/split.h"

#ifdef __has_feature
#if __has_feature(thread_sanitizer)
/* ThreadSanitizer 14 loses a signal that arrives during a thread's first blocking call. */
__attribute__((constructor)) static void make_first_blocking_call(void)
{
	poll(NULL, 0, 0);
}
#endif
#endif

void platform_get_window(int fd, struct window *window)
{
	struct winsize size;

	if (!ioctl(fd, TIOCGWINSZ, &size) && size.ws_row && size.ws_col)
		*window = (struct window){ size.ws_row, size.ws_col };
}

void platform_set_window(int fd, struct window window)
{
	ioctl(fd, TIOCSWINSZ, &(struct winsize){ .ws_row = window.rows, .ws_col = window.columns });
}

int platform_take_terminal(int fd)
{
	return ioctl(fd, TIOCSCTTY, 0);
}

static void close_descriptors(bool inherited_only, int kept)
{
	DIR *folder = opendir("/dev/fd");

	if (!folder)
		return;
	for (struct dirent *entry; (entry = readdir(folder));) {
		int fd = (int)span_number(span_of(entry->d_name));

		if (is_digit(*entry->d_name) && fd != kept && fd != dirfd(folder) &&
		    (!inherited_only || (fd > STDERR_FILENO && fcntl(fd, F_GETFD) == 0)))
			close(fd);
	}
	closedir(folder);
}

void platform_close_inherited(void)
{
	close_descriptors(true, -1);
}

void platform_close_all_but(int kept)
{
	close_descriptors(false, kept);
}

void platform_short_path(int folder, const char *name, char *out, size_t size)
{
	snprintf(out, size, "/proc/self/fd/%d/%s", folder, name);
}

#ifdef __linux__
size_t platform_processors(void)
{
	cpu_set_t allowed;

	return sched_getaffinity(0, sizeof(allowed), &allowed) ? 1 : (size_t)CPU_COUNT(&allowed);
}

/* Leaves `text` empty if the file cannot be read. */
static void read_process_file(pid_t pid, const char *name, char *text, size_t size)
{
	char path[64];

	snprintf(path, sizeof(path), "/proc/%d/%s", (int)pid, name);

	int fd = open(path, O_RDONLY | O_CLOEXEC);
	ssize_t count = fd < 0 ? 0 : read(fd, text, size - 1);

	text[GREATER(count, 0)] = '\0';
	io_close(&fd);
}

struct process_status {
	char state; /* 0 if there is no such process */
	pid_t parent, session;
	int64_t started;
};

static struct process_status read_status(pid_t pid)
{
	char text[512];
	int64_t numbers[19];

	read_process_file(pid, "stat", text, sizeof(text));

	/* "PID (NAME) S PARENT GROUP SESSION ...", where the name may hold anything. */
	const char *name_end = strrchr(text, ')');

	if (!name_end || strlen(name_end) <= 4)
		return (struct process_status){ .parent = -1 };

	struct span rest = span_of(name_end + 4);

	for (size_t i = 0; i < COUNT_OF(numbers); i++)
		numbers[i] = span_number(span_take(&rest, " "));
	return (struct process_status){ name_end[2], (pid_t)numbers[0], (pid_t)numbers[2],
		                        numbers[18] };
}

/* The next process or thread in a folder of /proc, or 0. */
static pid_t next_pid(DIR *folder)
{
	for (struct dirent *entry; folder && (entry = readdir(folder));)
		if (is_digit(*entry->d_name))
			return (pid_t)span_number(span_of(entry->d_name));
	return 0;
}

pid_t platform_parent(pid_t pid)
{
	return read_status(pid).parent;
}

bool platform_is_stopped(pid_t pid)
{
	return read_status(pid).state == 'T';
}

bool platform_is_busy(pid_t pid)
{
	char path[64];
	pid_t thread;

	snprintf(path, sizeof(path), "/proc/%d/task", (int)pid);

	DIR *folder = opendir(path);

	while ((thread = next_pid(folder)) && read_status(thread).state != 'R')
		;
	if (folder)
		closedir(folder);
	return thread;
}

void platform_signal_family(pid_t pid, int signal)
{
	DIR *folder = opendir("/proc");
	pid_t *family = NULL;
	size_t count = 0, capacity = 0;

	/* All are found first, since a parent that dies hands its children to another. */
	for (pid_t each; (each = next_pid(folder));) {
		pid_t ancestor = platform_parent(each);

		while (ancestor > 1 && ancestor != pid)
			ancestor = platform_parent(ancestor);
		if (ancestor == pid) {
			RESERVE(family, capacity, count + 1);
			family[count++] = each;
		}
	}
	if (folder)
		closedir(folder);
	kill(pid, signal);
	while (count)
		kill(family[--count], signal);
	free(family);
}

static bool has_as_output(pid_t pid, const struct stat *file)
{
	for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
		struct stat output;
		char path[64];

		snprintf(path, sizeof(path), "/proc/%d/fd/%d", (int)pid, fd);
		if (!stat(path, &output) && io_same_file(&output, file))
			return true;
	}
	return false;
}

bool platform_orphan_writes_to(int fd, pid_t group)
{
	struct stat file;
	DIR *folder = fstat(fd, &file) ? NULL : opendir("/proc");
	int64_t since = read_status(getpid()).started;
	bool found = false;

	for (pid_t pid; !found && (pid = next_pid(folder));) {
		if (getpgid(pid) != group)
			continue;

		struct process_status it = read_status(pid);

		found = (it.started > since || (it.started == since && pid > getpid())) &&
		        (it.parent == 1 || getsid(it.parent) != it.session) &&
		        has_as_output(pid, &file);
	}
	if (folder)
		closedir(folder);
	return found;
}

void platform_forgo_core(void)
{
	prctl(PR_SET_DUMPABLE, 0);
}

void platform_die_with_parent(void)
{
	prctl(PR_SET_PDEATHSIG, SIGKILL);
}

char *platform_path_of(int fd)
{
	char link[64], path[PATH_MAX];

	snprintf(link, sizeof(link), "/proc/self/fd/%d", fd);

	ssize_t length = readlink(link, path, sizeof(path));

	return length > 0 ? xspandup((struct span){ path, length }) : NULL;
}

bool platform_reads_terminal(pid_t pid)
{
	char text[64], path[64], target[64] = "", *rest;

	read_process_file(pid, "syscall", text, sizeof(text));
	if (!is_digit(text[0]) || strtol(text, &rest, 10) != SYS_read)
		return false;
	snprintf(path, sizeof(path), "/proc/%d/fd/%ld", (int)pid, strtol(rest, NULL, 16));
	return readlink(path, target, sizeof(target) - 1) > 0 &&
	       (span_starts_with(span_of(target), "/dev/pts/") || !strcmp(target, "/dev/tty"));
}

void platform_name_process(const char *name)
{
	prctl(PR_SET_NAME, name);
	strncpy(program_invocation_name, name, strlen(program_invocation_name));
}

static int release_object(struct dl_phdr_info *object, size_t size, void *context)
{
	uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);

	(void)size, (void)context;
	/* Backwards, since these headers are themselves in the first segment. */
	for (size_t i = object->dlpi_phnum; i--;) {
		const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
		uintptr_t start = object->dlpi_addr + segment->p_vaddr;
		uintptr_t first = (start + page - 1) / page * page;
		uintptr_t end = (start + segment->p_filesz) / page * page;

		/* What is never written is the same as its file. */
		if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W) && first < end)
			/* NOLINTNEXTLINE(performance-no-int-to-ptr): ELF gives numbers */
			madvise((void *)first, end - first, MADV_DONTNEED);
	}
	return 0;
}

void platform_release_code(void)
{
	dl_iterate_phdr(release_object, NULL);
}

#else
size_t platform_processors(void)
{
	return GREATER(sysconf(_SC_NPROCESSORS_ONLN), 1);
}

void platform_release_code(void)
{
}

pid_t platform_parent(pid_t pid)
{
	(void)pid;
	return -1;
}

bool platform_reads_terminal(pid_t pid)
{
	(void)pid;
	return false;
}

bool platform_is_stopped(pid_t pid)
{
	(void)pid;
	return false;
}

bool platform_is_busy(pid_t pid)
{
	(void)pid;
	return false;
}

void platform_signal_family(pid_t pid, int signal)
{
	kill(pid, signal);
}

bool platform_orphan_writes_to(int fd, pid_t group)
{
	(void)fd, (void)group;
	return false;
}

void platform_forgo_core(void)
{
}

void platform_die_with_parent(void)
{
}

char *platform_path_of(int fd)
{
	(void)fd;
	return NULL;
}

void platform_name_process(const char *name)
{
	(void)name;
}

#endif
