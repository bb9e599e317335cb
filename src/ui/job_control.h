/* Leaving, signalling and typing: whatever could touch the job is asked about first. */
#pragma once

#include "ui/canvas.h"

struct ui;
struct question;

void job_quit(struct ui *ui);
void job_interrupt(struct ui *ui);
void job_resume(struct ui *ui);
void job_run_again(struct ui *ui);

/* Each asks about the ui's targets, of which it copies the description. */
void job_ask_to_interrupt(struct ui *ui, const char *jobs);
void job_ask_to_remove(struct ui *ui, const char *jobs);
void job_ask_to_run_again(struct ui *ui, const char *command, const char *whereabouts);
void job_begin_typing(struct ui *ui);

/* Takes a key while the user types to the job. */
void job_type(struct ui *ui, uint32_t key);

/* Each is for when a question is being asked. */
void job_answer(struct ui *ui, uint32_t key);
void job_draw_question(struct ui *ui, struct canvas canvas);

/* Drops the question and stops the typing once there is no job to ask about. */
void job_update(struct ui *ui);
