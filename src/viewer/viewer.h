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

#endif
