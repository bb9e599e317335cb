/* A catalog on the display, as a list or as a comparison of its logs. */
#pragma once

#include "app/catalog.h"
#include "app/display.h"

struct shown_list;

/* The catalog stays the caller's. Under --compare, it begins with the comparison of all. */
struct shown_list *shown_list_begin(const struct workspace *workspace, struct display *display,
                                    struct catalog *catalog);

void shown_list_end(struct shown_list *self);

/* While one of its logs is open, the list is not kept up to date. */
void shown_list_pause(struct shown_list *self);
void shown_list_resume(struct shown_list *self);

/* The caller frees the session. NULL if it cannot be read, which the user is told. */
struct session *shown_list_open(struct shown_list *self, size_t id);

/* Each carries out the request of that name. */
void shown_list_compare(struct shown_list *self, const size_t *ids, size_t count);
void shown_list_end_comparison(struct shown_list *self);
void shown_list_interrupt(struct shown_list *self, const size_t *ids, size_t count);
void shown_list_remove(struct shown_list *self, const size_t *ids, size_t count);
