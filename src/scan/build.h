/* How a line is built, which is what holds the lines of a block together. */
#pragma once

#include "base/span.h"

enum build {
	BUILD_PROSE,
	BUILD_OPENER,  /* "ResNet(", "{" */
	BUILD_CLOSER,  /* ")", "]," */
	BUILD_SETTING, /* "lr: 0.1", "lr=0.1,", "- 0.1" */
	BUILD_BORDER,  /* "+----+" */
	BUILD_ROW,     /* cells, columns or numbers */
};

/*
 * No digit's value matters to it. Sets the length of a setting's key, or 0. The body needs the
 * padding of base/bytes.h.
 */
enum build build_of(struct span body, bool indented, uint8_t *key_len);
