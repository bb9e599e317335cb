/*
 * Cuts bytes into messages and finds their rules. A message depends on nothing outside its line,
 * so any part of a log can be scanned again, on any thread.
 */
#pragma once

#include "rules/finder.h"
#include "scan/message.h"

/* A line, or a frame of a bar, longer than this is cut into messages of this size. */
#define SEGMENT_MAX 16384

/* Bytes and the messages made of them. A zeroed batch is empty; it can be used again. */
struct batch {
	char *bytes; /* the caller fills `len` of them, after batch_reserve() */
	size_t len, capacity;
	char *cleaned; /* NULL until some line needs cleaning */
	struct message *messages;
	size_t count, message_capacity;
	struct pair *pairs;
	size_t pair_count, pair_capacity;
};

void batch_reserve(struct batch *batch, size_t size);
void batch_free(struct batch *batch);

/* About how much memory it takes. */
size_t batch_bytes(const struct batch *batch);

/* How many of the bytes make whole messages, whatever follows. They must start at one. */
size_t batch_whole(const struct batch *batch);

/* One thread's scanner. A plain one has no memos, prefilter or vector path. */
struct scanner {
	struct finder finder;
	struct memo *memo;
	struct head_memo *heads;
	struct role_cache roles;
};

void scanner_init(struct scanner *scanner, const struct rules *rules, bool plain);
void scanner_free(struct scanner *scanner);

/* Replaces the batch's messages with those of all its bytes. */
void scanner_scan(struct scanner *scanner, struct batch *batch);

/* The uncleaned bytes of the line or frame that a message of the batch is part of. */
struct span batch_raw(const struct batch *batch, const struct message *message);
