#include "app/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/thread.h"
#include "recorder/packet.h"

/* A scheduler signals the job and us together: this is time to print the summary all the same. */
#define GRACE_SECONDS 1

static const int passed[] = { SIGINT, SIGTERM, SIGUSR1, SIGUSR2 };

static sigset_t passed_set(void)
{
	sigset_t set;

	sigemptyset(&set);
	for (size_t i = 0; i < COUNT_OF(passed); i++)
		sigaddset(&set, passed[i]);
	return set;
}

static void change_mask(int how)
{
	sigset_t set = passed_set();

	pthread_sigmask(how, &set, NULL);
}

/*
 * USR1 and USR2 would kill a job's workers, which have no handler for them, so only the job's own
 * process gets those.
 */
static void pass_on(const struct recorder *recorder, int signal)
{
	bool ends_job = signal == SIGINT || signal == SIGTERM;
	bool job_is_over = kill(recorder->job_pid, 0) && errno == ESRCH;
	struct packet packet = { .type = ends_job ? PACKET_SIGNAL_GROUP : PACKET_SIGNAL_LEADER,
		                 .number = signal };
	bool recorder_is_gone = packet_send(recorder->socket, &packet) == -EPIPE;

	if (ends_job && (job_is_over || recorder_is_gone)) {
		sleep(GRACE_SECONDS);
		raise(signal);
		change_mask(SIG_UNBLOCK);
	}
}

/* On a thread of its own, as the loop may be stuck on a full pipe or a stalled disk. */
static void *wait_for_signals(void *recorder)
{
	sigset_t set = passed_set();

	for (int signal; !sigwait(&set, &signal);)
		pass_on(recorder, signal);
	return NULL;
}

void signals_hold(void)
{
	change_mask(SIG_BLOCK);
}

void signals_pass_on(const struct recorder *recorder)
{
	static struct recorder kept;
	pthread_t thread;

	kept = *recorder;
	kept.socket = fcntl(recorder->socket, F_DUPFD_CLOEXEC, 0);
	/* A signal that we inherited as ignored might never reach sigwait. */
	for (size_t i = 0; i < COUNT_OF(passed); i++)
		sigaction(passed[i], &(struct sigaction){ .sa_handler = SIG_DFL }, NULL);
	if (thread_start(&thread, wait_for_signals, &kept))
		pthread_detach(thread);
	else
		change_mask(SIG_UNBLOCK);
}
