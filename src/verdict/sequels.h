/* Gathers what each error's writer printed afterwards, and where. */
#pragma once

#include "errors/incidents.h"
#include "verdict/evidence.h"

/* Zeroed, it has seen nothing. */
struct sequels {
	struct sequel *by_slot;
	struct stream_sequels *by_stream;
	size_t slot_capacity, stream_capacity;
};

/* Takes a part of an error, whose sequel starts afresh. */
void sequels_take_error(struct sequels *sequels, const struct arrival *arrival,
                        const struct incident *incident);

/* Takes a message that is no part of an error, and which may be the last step that was announced.
 */
void sequels_take(struct sequels *sequels, struct finder *finder, const struct arrival *arrival,
                  bool is_last_step);

/*
 * What an error is, and what its writer printed after it and before a mark. If the log is
 * `unbuffered`, its lines came in the order of their printing.
 */
uint64_t sequels_evidence(const struct sequels *sequels, const struct incident *incident,
                          uint64_t before, bool unbuffered);

/* Whether its file had given any time by then. */
bool sequels_know_time(const struct sequels *sequels, const struct incident *incident);

void sequels_free(struct sequels *sequels);
