/* The window that `mote view` opens. */
#ifndef MOTE_VIEWER_VIEWER_H
#define MOTE_VIEWER_VIEWER_H

#include "project/play.h"

typedef struct mote_viewer_options {
  const char *const *paths; /* files and folders to list */
  size_t path_count;
  const char *first;  /* the file to open, or NULL */
  const char *folder; /* for new effects, unless one of the user's is open; or NULL */
  const mote_play *play;
  const char *profile; /* of the projects' rules, or NULL */
  double time;
  double target_fps; /* 0 leaves the quality alone */
  double scale;      /* pixels to a point; 0 is the screen's own */
  int width, height; /* points */
  bool paused, no_ui;
} mote_viewer_options;

/* Returns an exit code once the window is closed. */
int mote_viewer_run(const mote_viewer_options *options);

/* ---- The same in steps, for a browser, which has the loop ---- */

typedef struct mote_viewer mote_viewer;
struct mote_window;

/* Draws the first frame. The options must outlast it. NULL if the window's context will not do. */
mote_viewer *mote_viewer_start(const mote_viewer_options *options, struct mote_window *window);
int mote_viewer_stop(mote_viewer *v); /* returns an exit code */
bool mote_viewer_is_running(const mote_viewer *v);
struct mote_app *mote_viewer_app(mote_viewer *v);

/* Takes the news of the other threads, and draws a frame if one is due. `woken` says that
 * mote_window_wake has been called. */
void mote_viewer_turn(mote_viewer *v, bool woken);
/* By mote_clock_seconds. Infinite while only input or a wake would call for one. */
double mote_viewer_next_frame(const mote_viewer *v);

/* For a context that is lost, and later restored. In between, the window must want no frame. */
void mote_viewer_drop_graphics(mote_viewer *v);
bool mote_viewer_make_graphics(mote_viewer *v);

#endif
