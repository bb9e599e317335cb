#include "unit/fake_host.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/paths.h"
#include "support/check.h"

static char *root;

const char *fake_host_begin(void)
{
	fake_host_end();
	root = paths_join(paths_temporary(), "tftail-host-XXXXXX");
	assert_non_null(mkdtemp(root));
	return root;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *where)
{
	(void)status, (void)kind, (void)where;
	return remove(path);
}

void fake_host_end(void)
{
	if (root)
		nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
	free(root);
	root = NULL;
}

static char *make_room_for(const char *path)
{
	char *whole = paths_join(root, path);
	char *folder = xspandup((struct span){ whole, paths_base(whole) - whole - 1 });

	assert_int_equal(paths_make_folder(folder), 0);
	free(folder);
	unlink(whole);
	return whole;
}

void fake_file(const char *path, const char *text)
{
	char *whole = make_room_for(path);
	FILE *file = fopen(whole, "w");

	assert_non_null(file);
	for (; *text; text++)
		fputc(*text == '|' ? '\0' : *text, file);
	fclose(file);
	free(whole);
}

void fake_link(const char *path, const char *target)
{
	char *whole = make_room_for(path);

	assert_int_equal(symlink(target, whole), 0);
	free(whole);
}

static void process_file(int pid, const char *name, const char *text)
{
	char *path = xprintf("proc/%d/%s", pid, name);

	fake_file(path, text);
	free(path);
}

void fake_process(const struct fake_process *process)
{
	const char *command = process->command ? process->command : "python|train.py";
	char *program = xspandup((struct span){ command, strcspn(command, "|") });
	char *stat = xprintf("%d (%.15s) %c %d 1 %d 0 -1 0 0 0 0 0 %d 0 0 0 20 0 1 0 %d 0 %d 0\n",
	                     process->pid, paths_base(program),
	                     process->state ? process->state : 'S', process->parent,
	                     process->session, process->ticks, process->started, process->pages);
	char *io = xprintf("rchar: 9\nread_bytes: %d\nwrite_bytes: 0\n", process->disk_bytes);

	process_file(process->pid, "stat", stat);
	process_file(process->pid, "io", io);
	process_file(process->pid, "cmdline", command);
	process_file(process->pid, "environ", process->environment ? process->environment : "A=b");
	process_file(process->pid, "wchan", process->wchan ? process->wchan : "0");
	free(program);
	free(stat);
	free(io);
}

void fake_exit(int pid)
{
	char *path = xprintf("%s/proc/%d", root, pid);

	nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
	free(path);
}
