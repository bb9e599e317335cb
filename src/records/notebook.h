/* The cells of a Jupyter notebook. */
#pragma once

#include "records/transcript.h"

/*
 * Adds a cell's outputs, less its images, under the heading "--- cell 4, In [7]: " and its first
 * line of code. A cell with no output adds nothing. Returns false if the object is no cell.
 */
bool notebook_add_cell(struct transcript *transcript, json_t *cell, size_t number);
