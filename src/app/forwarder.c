#include "app/forwarder.h"

#include <errno.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/io.h"
#include "recorder/packet.h"

struct caught {
	int signal;
	pid_t sender;
};

static int caught_pipe[2] = { -1, -1 };

static void set_action(int signal, void (*action)(int))
{
	sigaction(signal, &(struct sigaction){ .sa_handler = action }, NULL);
}

static void mask_one(int how, int signal)
{
	sigset_t set;

	sigemptyset(&set);
	sigaddset(&set, signal);
	pthread_sigmask(how, &set, NULL);
}

static void on_signal(int signal, siginfo_t *info, void *unused)
{
	bool from_kernel = info->si_code > 0;
	struct caught caught = { signal, from_kernel ? 0 : info->si_pid };
	int error = errno;

	(void)unused;
	if (from_kernel &&
	    (signal == SIGSEGV || signal == SIGBUS || signal == SIGILL || signal == SIGFPE))
		set_action(signal, SIG_DFL);
	else if (write(caught_pipe[1], &caught, sizeof(caught)) < 0)
		errno = error;
}

int forwarder_open(struct forwarder *forwarder, const struct recorder *recorder)
{
	int result = io_pipe(caught_pipe);

	io_never_block(caught_pipe[0]);
	io_never_block(caught_pipe[1]);
	forwarder->recorder = recorder;
	reach_start(&forwarder->reach);
	return result;
}

sigset_t forwarder_signals(bool via_recorder)
{
	static const int few[] = { SIGCHLD, SIGINT, SIGTERM, SIGUSR1, SIGUSR2 };
	sigset_t set;

	if (via_recorder)
		sigemptyset(&set);
	else
		sigfillset(&set);
	for (size_t i = 0; i < COUNT_OF(few); i++)
		sigaddset(&set, few[i]);
	return set;
}

void forwarder_start(struct forwarder *forwarder, pid_t job, bool via_recorder)
{
	struct sigaction action = { .sa_sigaction = on_signal,
		                    .sa_flags = SA_SIGINFO | SA_RESTART,
		                    .sa_mask = forwarder_signals(via_recorder) };

	forwarder->job = job;
	forwarder->via_recorder = via_recorder;
	reach_mirror_stops(&forwarder->reach, via_recorder ? 0 : job);
	for (int signal = 1; signal < NSIG; signal++)
		if (sigismember(&action.sa_mask, signal) > 0)
			sigaction(signal, &action, NULL);
	pthread_sigmask(SIG_UNBLOCK, &action.sa_mask, NULL);
}

int forwarder_watch(const struct forwarder *forwarder, struct pollfd watch[FORWARDER_WATCHES])
{
	watch[WITNESSES] = (struct pollfd){ caught_pipe[0], POLLIN, 0 };
	return reach_watch(&forwarder->reach, watch);
}

static void take(struct forwarder *forwarder, struct caught caught)
{
	int signal = caught.signal;

	if (signal == SIGCHLD || caught.sender == getpid())
		return;
	if (signal == SIGTSTP || signal == SIGTTIN || signal == SIGTTOU || signal == SIGCONT)
		forwarder->stop_signal = signal == SIGCONT ? 0 : signal;
	forwarder->resized |= signal == SIGWINCH;
	/* The recorder tells of the ending only when it has filed it. */
	if (forwarder->job && (!kill(forwarder->job, 0) || errno != ESRCH))
		reach_note(&forwarder->reach, signal, caught.sender);
	else if (!forwarder->end_signal &&
	         (signal == SIGINT || signal == SIGTERM || signal == SIGHUP || signal == SIGQUIT))
		forwarder->end_signal = signal;
}

static void pass_to_recorder(const struct forwarder *forwarder, int signal, enum audience audience)
{
	struct packet packet = { .type = audience == SENT_TO_GROUP ? PACKET_SIGNAL_GROUP
		                                                   : PACKET_SIGNAL_LEADER,
		                 .number = signal };

	packet_send(forwarder->recorder->control, &packet);
}

static void pass_to_child(const struct forwarder *forwarder, struct arrival arrival,
                          enum audience audience)
{
	pid_t job = forwarder->job, group = getpgid(job);

	/* What the job sends to its parent is meant for ours. */
	if (audience == SENT_TO_US_ALONE && arrival.sender == job && getppid() > 1)
		kill(getppid(), arrival.signal);
	else if (audience == SENT_TO_US_ALONE && arrival.sender != job)
		kill(job, arrival.signal);
	/* It has made a group of its own, as timeout(1) does. In our place it would lead ours. */
	else if (audience == SENT_TO_GROUP && group == job && getpgrp() == getpid())
		kill(-group, arrival.signal);
}

void forwarder_work(struct forwarder *forwarder)
{
	struct caught caught;
	struct arrival arrival;
	enum audience audience;

	while (read(caught_pipe[0], &caught, sizeof(caught)) == sizeof(caught))
		take(forwarder, caught);
	reach_listen(&forwarder->reach);
	while (reach_next(&forwarder->reach, &arrival, &audience)) {
		if (!forwarder->job || audience == SENT_TO_ALL)
			continue;
		if (forwarder->via_recorder)
			pass_to_recorder(forwarder, arrival.signal, audience);
		else
			pass_to_child(forwarder, arrival, audience);
	}
}

void forwarder_job_stopped(struct forwarder *forwarder)
{
	int signal = forwarder->stop_signal;
	struct sigaction ours;

	if (!signal)
		return;
	forwarder->stop_signal = 0;
	/* A SIGCONT cancels a pending stop, so one that comes after the check is not missed. */
	mask_one(SIG_BLOCK, signal);
	sigaction(signal, &(struct sigaction){ .sa_handler = SIG_DFL }, &ours);
	kill(getpid(), signal);
	if (!platform_is_stopped(forwarder->job))
		set_action(signal, SIG_IGN);
	mask_one(SIG_UNBLOCK, signal);
	sigaction(signal, &ours, NULL);
}

bool forwarder_take_resize(struct forwarder *forwarder)
{
	bool resized = forwarder->resized;

	forwarder->resized = false;
	return resized;
}

void forwarder_tend(struct forwarder *forwarder, pid_t child, bool ended)
{
	reach_tend(&forwarder->reach, child, ended);
}

void forwarder_stop(struct forwarder *forwarder)
{
	forwarder->job = 0;
	reach_stop(&forwarder->reach);
}

void forwarder_close(struct forwarder *forwarder)
{
	reach_close(&forwarder->reach);
	io_close(&caught_pipe[0]);
	io_close(&caught_pipe[1]);
}

void forwarder_die(int signal)
{
	setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
	platform_forgo_core();
	set_action(signal, SIG_DFL);
	mask_one(SIG_UNBLOCK, signal);
	kill(getpid(), signal);
}
