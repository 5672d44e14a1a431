/* One run of `mote render`, with a thread that reads what it prints.
 *
 * It is a process of its own, so it has its own GL context, can be stopped in the middle of
 * anything, and cannot take the window down with it. */
#ifndef MOTE_VIEWER_MODEL_EXPORT_JOB_H
#define MOTE_VIEWER_MODEL_EXPORT_JOB_H

#include "os/heap.h"
#include "stage/view.h"

enum { MOTE_EXPORT_MESSAGE_SIZE = 600 };

/* What a dry run says. */
typedef struct mote_export_plan {
  double time, fps;
  int frames;
  mote_view view;
  char atlas[4096]; /* or empty */
} mote_export_plan;

typedef struct mote_export_news {
  int done, total; /* frames; both 0 until the first is drawn */
  bool encoding;   /* they are all drawn, and are now being counted again */
  bool ended;      /* so stopping it will not wait */
  bool ruinous;    /* the command has warned that it may take very long */
  bool has_plan;
  mote_export_plan plan;
  char error[MOTE_EXPORT_MESSAGE_SIZE], warning[MOTE_EXPORT_MESSAGE_SIZE]; /* the first of each */
} mote_export_news;

typedef struct mote_export_job mote_export_job;

/* `option` goes after the words. `wake` is called, on another thread, when there is news. A job
 * that cannot start has ended, with an error. */
mote_export_job *mote_export_job_start(const char *program, const mote_strings *words,
                                       const char *option, void (*wake)(void));
mote_export_news mote_export_job_news(mote_export_job *job);
/* It ends soon after, unless its files are already being put in place. */
void mote_export_job_cancel(mote_export_job *job);
/* Cancels it if it has not ended, waits, and frees it. Returns whether it succeeded. Accepts NULL.
 */
bool mote_export_job_stop(mote_export_job *job);

#endif
