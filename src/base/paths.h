/* Where tftail keeps its files, by the XDG rules, and the parts of a path. */
#pragma once

#include <stdio.h>

#include "base/span.h"

/* $XDG_CONFIG_HOME/tftail/NAME and $XDG_STATE_HOME/tftail/NAME, to free. NULL with no home. */
char *paths_config(const char *name);
char *paths_state(const char *name);

/* Lends the user's home folder, or NULL. */
const char *paths_home(void);

/* Lends $TMPDIR, or /tmp. */
const char *paths_temporary(void);

/* A new file there that has no name, and is closed on exec. NULL with errno set. */
FILE *paths_open_temporary(void);
/* The same as a descriptor, or -1. */
int paths_create_temporary(void);

/* Lends what follows the last slash. */
const char *paths_base(const char *path);

/* Lends what follows the last dot of that, which is empty if it has none. */
struct span paths_suffix(const char *path);

/* Like strcmp(), but in the order that people expect: rank2 before rank10. */
int paths_compare(const char *a, const char *b);

/* The caller frees each. */
char *paths_join(const char *folder, const char *name);
char *paths_absolute(const char *path);

/* Makes a folder and its missing parents, private to the user. 0 or a negative errno. */
int paths_make_folder(const char *path);
