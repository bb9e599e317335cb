/* What kind of file some bytes begin. */
#pragma once

#include "base/span.h"

#define SNIFF_SAMPLE 4096

enum format {
	FORMAT_UNDECIDED, /* more bytes are needed */
	FORMAT_TEXT,
	FORMAT_ENCODED, /* text, in the encoding that the name says */
	FORMAT_GZIP,
	FORMAT_ZSTD,
	FORMAT_XZ,
	FORMAT_BZIP2,
	FORMAT_OTHER_COMPRESSION,
	FORMAT_BINARY,
};

struct kind {
	enum format format;
	const char *name; /* static: "gzip", "a zip archive" */
};

/* By the first bytes alone. `whole` says that no more will follow. */
struct kind sniff_kind(struct span head, bool whole);

/*
 * Whether a file of no known kind is binary, by a sample of each end. One that ends in text is
 * not, whatever came before: a job may well dump a tensor and then explain why it died.
 */
bool sniff_binary(struct span head, struct span end);
