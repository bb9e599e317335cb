/* The scalars in one of TensorBoard's events, which TensorFlow's event.proto describes. */
#pragma once

#include "scalars/lines.h"
#include "scalars/wire.h"

/* Returns how many scalars the event has, and adds them unless `lines` is NULL. */
size_t event_read(struct wire event, struct scalar_lines *lines);
