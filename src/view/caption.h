/* The notes of rows, and above all what a fold's row says that it holds. */
#pragma once

#include "view/folds.h"

/* Adds a part to the view's note, and "×3" to that part. */
void note_add(struct view *view, const char *text);
void note_times(struct view *view, uint64_t count);

/* Sets the view's text and note: "412 lines" and "model: ResNet", or "epochs 3-298". */
void caption_fold(struct view *view, struct fold fold);
