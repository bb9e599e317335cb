#include "recorder/witness.h"

#include <errno.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/io.h"
#include "base/platform.h"

#define LOOK_MS 200
#define LOOKS_BEFORE_CONTINUING 10 /* a parent that is continued passes that on before then */

struct stop_watch {
	pid_t job;
	bool parent_was_stopped;
	int looks_left; /* while the job is stopped by us */
};

static int parent_socket;
static pid_t parent;

static void tell(char byte)
{
	send(parent_socket, &byte, 1, MSG_NOSIGNAL | MSG_DONTWAIT);
}

static void on_signal(int signal, siginfo_t *info, void *unused)
{
	int error = errno;

	(void)unused;
	if (info->si_pid != parent)
		tell((char)signal);
	errno = error;
}

static void keep_in_step(struct stop_watch *watch)
{
	bool stopped = platform_is_stopped(parent);

	if (stopped && !platform_is_stopped(watch->job)) {
		if (watch->parent_was_stopped) {
			kill(parent, SIGCONT);
		} else {
			kill(watch->job, SIGSTOP);
			watch->looks_left = LOOKS_BEFORE_CONTINUING;
		}
	} else if (!stopped && watch->looks_left) {
		if (!platform_is_stopped(watch->job))
			watch->looks_left = 0;
		else if (!--watch->looks_left)
			kill(watch->job, SIGCONT);
	}
	watch->parent_was_stopped = stopped;
}

static _Noreturn void bear_witness(void)
{
	struct sigaction action = { .sa_sigaction = on_signal, .sa_flags = SA_SIGINFO };
	struct stop_watch watch = { 0 };
	int64_t looked = 0;

	sigfillset(&action.sa_mask);
	for (int signal = 1; signal < NSIG; signal++)
		sigaction(signal, &action, NULL);
	platform_name_process("tft-witness");
	platform_close_all_but(parent_socket);
	platform_release_code();
	sigprocmask(SIG_UNBLOCK, &action.sa_mask, NULL);
	while (getppid() == parent) {
		if (io_readable(parent_socket, watch.job ? LOOK_MS : -1)) {
			if (recv(parent_socket, &watch.job, sizeof(watch.job), MSG_WAITALL) <= 0)
				break;
			tell(WITNESS_ANSWER);
		} else if (watch.job && clock_ticks() - looked >= LOOK_MS) {
			looked = clock_ticks();
			keep_in_step(&watch);
		}
	}
	_exit(0);
}

struct witness witness_start(bool in_group)
{
	sigset_t all, before;
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends))
		return (struct witness){ 0, -1 };
	parent = getpid();
	parent_socket = ends[1];
	sigfillset(&all);
	pthread_sigmask(SIG_BLOCK, &all, &before);

	pid_t pid = fork();

	if (!pid) {
		platform_die_with_parent();
		bear_witness();
	}
	/* Done here, so that it holds before the job exists. */
	if (pid > 0 && !in_group)
		setpgid(pid, pid);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	close(ends[1]);
	if (pid < 0)
		io_close(&ends[0]);
	return (struct witness){ GREATER(pid, 0), io_never_block(io_close_on_exec(ends[0])) };
}

void witness_ask(const struct witness *witness, pid_t job)
{
	send(witness->socket, &job, sizeof(job), MSG_NOSIGNAL);
}
