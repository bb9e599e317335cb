#include "recorder/reach.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/io.h"
#include "base/platform.h"

#define WAIT_MS 250       /* for a witness to get the signal after us */
#define BUSY_WAIT_MS 1500 /* the same, while the sender is still at work */
#define RECHECK_MS 10
#define MEMORY_MS 5000 /* how long before us it may have got it */
#define TOGETHER_MS 20
#define ANSWER_WAIT_MS 2000

static void remove_arrival(struct arrivals *list, size_t index)
{
	memmove(&list->items[index], &list->items[index + 1],
	        (--list->count - index) * sizeof(*list->items));
}

static void add_arrival(struct arrivals *list, int signal, pid_t sender)
{
	if (list->count == REACH_SIGNALS_MAX)
		remove_arrival(list, 0);
	list->items[list->count++] = (struct arrival){ signal, sender, clock_ticks(), 0 };
}

/* The index of the oldest that may be the same sending as one of ours, or the count. */
static size_t find_like(const struct arrivals *list, const struct arrival *ours)
{
	size_t i = 0;

	while (i < list->count && (list->items[i].signal != ours->signal ||
	                           list->items[i].time < ours->time - MEMORY_MS))
		i++;
	return i;
}

static bool is_witnessed(const struct reach *reach, const struct arrival *ours)
{
	for (int i = 0; i < WITNESSES; i++)
		if (find_like(&reach->seen[i], ours) < reach->seen[i].count)
			return true;
	return false;
}

/* ---- The witnesses ---- */

static void start_witness(struct reach *reach, int index)
{
	reach->witnesses[index] = witness_start(index == SENT_TO_GROUP);
}

/* The one in our group is stopped whenever the whole group is, so the other keeps watch. */
static void ask(const struct reach *reach, int index)
{
	witness_ask(&reach->witnesses[index], index == SENT_TO_ALL ? reach->job : 0);
}

/* Returns whether it has answered, or never will. */
static bool hear(struct reach *reach, int index)
{
	struct witness *witness = &reach->witnesses[index];
	bool answered = false;
	unsigned char byte;
	ssize_t count;

	while ((count = read(witness->socket, &byte, 1)) > 0) {
		if (byte == WITNESS_ANSWER)
			answered = true;
		else
			add_arrival(&reach->seen[index], byte, 0);
	}
	if (!count)
		io_close(&witness->socket);
	return answered || witness->socket < 0;
}

/* On a busy machine a witness may not have run since it was sent the signal. */
static void question_witnesses(struct reach *reach)
{
	for (int i = 0; i < WITNESSES; i++) {
		int64_t until = clock_ticks() + ANSWER_WAIT_MS;

		hear(reach, i);
		ask(reach, i);
		while (!hear(reach, i) && clock_ticks() < until)
			io_readable(reach->witnesses[i].socket, RECHECK_MS);
	}
}

void reach_start(struct reach *reach)
{
	for (int i = 0; i < WITNESSES; i++)
		start_witness(reach, i);
}

void reach_close(struct reach *reach)
{
	for (int i = 0; i < WITNESSES; i++)
		io_close(&reach->witnesses[i].socket);
}

void reach_stop(struct reach *reach)
{
	for (int i = 0; i < WITNESSES; i++) {
		struct witness *witness = &reach->witnesses[i];

		if (witness->pid && !kill(witness->pid, SIGKILL))
			waitpid(witness->pid, NULL, 0);
		witness->pid = 0;
	}
	reach_close(reach);
}

void reach_mirror_stops(struct reach *reach, pid_t job)
{
	reach->job = job;
	ask(reach, SENT_TO_ALL);
}

void reach_listen(struct reach *reach)
{
	for (int i = 0; i < WITNESSES; i++)
		hear(reach, i);
}

void reach_tend(struct reach *reach, pid_t child, bool ended)
{
	for (int i = 0; i < WITNESSES; i++) {
		if (reach->witnesses[i].pid != child)
			continue;
		if (!ended) {
			kill(child, SIGCONT);
			continue;
		}
		hear(reach, i);
		io_close(&reach->witnesses[i].socket);
		start_witness(reach, i);
		ask(reach, i);
	}
}

/* ---- Our own signals ---- */

void reach_note(struct reach *reach, int signal, pid_t sender)
{
	struct arrivals *ours = &reach->ours;

	/* The stand-in is continued by a witness when its job has been already. */
	if (sender && sender == reach->witnesses[SENT_TO_ALL].pid)
		return;
	/* timeout(1) signals its child and at once the group. The kernel makes one of the two. */
	for (size_t i = 0; i < ours->count && signal < SIGRTMIN; i++) {
		struct arrival *earlier = &ours->items[i];

		if (earlier->signal == signal && clock_ticks() - earlier->time < TOGETHER_MS &&
		    !is_witnessed(reach, earlier)) {
			earlier->repeats++;
			return;
		}
	}
	add_arrival(ours, signal, sender);
}

int reach_watch(const struct reach *reach, struct pollfd watch[WITNESSES])
{
	int64_t left = reach->ours.items[0].time + WAIT_MS - clock_ticks();

	for (int i = 0; i < WITNESSES; i++)
		watch[i] = (struct pollfd){ reach->witnesses[i].socket, POLLIN, 0 };
	return reach->ours.count ? (int)GREATER(left, RECHECK_MS) : -1;
}

static bool is_due(const struct reach *reach, const struct arrival *ours)
{
	int64_t age = clock_ticks() - ours->time;

	return age >= BUSY_WAIT_MS ||
	       (age >= WAIT_MS && (is_witnessed(reach, ours) || ours->sender <= 0 ||
	                           !platform_is_busy(ours->sender)));
}

bool reach_next(struct reach *reach, struct arrival *arrival, enum audience *audience)
{
	if (!reach->ours.count || !is_due(reach, &reach->ours.items[0]))
		return false;
	question_witnesses(reach);
	*arrival = reach->ours.items[0];
	remove_arrival(&reach->ours, 0);
	*audience = SENT_TO_US_ALONE;
	for (int i = 0; i < WITNESSES; i++) {
		struct arrivals *seen = &reach->seen[i];
		size_t found;

		for (int left = arrival->repeats;
		     left >= 0 && (found = find_like(seen, arrival)) < seen->count; left--) {
			remove_arrival(seen, found);
			*audience = i;
		}
	}
	return true;
}
