/* The line that ends a Python traceback: "pkg.SomeError: text". */
#pragma once

#include "base/span.h"

enum likeness {
	EXCEPTION_NOT,
	EXCEPTION_POSSIBLE, /* any class name, which only its place can confirm */
	EXCEPTION_CERTAIN,  /* named like one */
};

struct exception {
	enum likeness likeness;
	struct span type;  /* without its module */
	struct span text;  /* after the colon */
	struct span whole; /* from the type on; the line itself if it is no exception */
};

struct exception exception_parse(struct span line);

/*
 * Python writes an exception's name, its colon and its text one by one, so processes that die at
 * once weave theirs together. Returns one clean copy, which the caller frees, or NULL if the line
 * is not such a tangle. `copies` is how many tracebacks are known to have been written together.
 */
char *exception_untangle(struct span line, unsigned copies);

/* The last exception of a traceback that the line quotes with its newlines escaped; else the line.
 */
struct span exception_innermost(struct span line);
