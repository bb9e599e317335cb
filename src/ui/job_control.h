/* Leaving, signalling and typing: whatever could touch the job is asked about first. */
#pragma once

#include "base/buffer.h"
#include "ui/canvas.h"

struct ui;
struct question;

/* Zeroed, nothing is being asked or typed. */
struct job_control {
	const struct question *question; /* being asked, or NULL */
	struct buffer subject;           /* what it is about, in words */
	bool typing;                     /* keys go to the job */
	bool interrupted, leaves_with_job;
};

void job_quit(struct ui *ui);
void job_interrupt(struct ui *ui);
void job_resume(struct ui *ui);
void job_run_again(struct ui *ui);
void job_begin_typing(struct ui *ui);

/* Each asks about the ui's targets, of which it copies the description. */
void job_ask_to_interrupt(struct ui *ui, const char *jobs);
void job_ask_to_remove(struct ui *ui, const char *jobs);
void job_ask_to_run_again(struct ui *ui, const char *command, const char *whereabouts);

/* Takes a key while the user types to the job. */
void job_type(struct ui *ui, uint32_t key);

/* Each is for when a question is being asked. */
void job_answer(struct ui *ui, uint32_t key);
void job_draw_question(struct ui *ui, struct canvas canvas);

/* Drops the question and stops the typing once there is no job to ask about. */
void job_update(struct ui *ui);

/* Whether each key is worth a hint. */
bool job_can_type(struct ui *ui);
bool job_can_signal(struct ui *ui);
bool job_can_resume(struct ui *ui);
bool job_can_run_again(struct ui *ui);

/* Leaves it zeroed. */
void job_control_free(struct job_control *control);
