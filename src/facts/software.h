/* The libraries that loaded or did not, and the versions that the log names. */
#pragma once

#include "base/span.h"

#define SOFTWARE_MAX 64

struct library {
	char name[64]; /* libcudnn.so.8 */
	bool loaded;
};

struct version {
	char package[32], number[48];
};

/* In order of first mention. Those past SOFTWARE_MAX are dropped. */
struct software {
	struct library libraries[SOFTWARE_MAX];
	struct version versions[SOFTWARE_MAX];
	size_t library_count, version_count;
};

void software_add_library(struct software *software, struct span name, bool loaded);
void software_add_version(struct software *software, struct span package, struct span number);
