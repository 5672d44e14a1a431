/* On a desktop the viewer has its own loop, which waits for the window's events. */
#include "os/platform.h"
#include "os/terminal.h"
#include "viewer/viewer.h"
#include "viewer/window.h"

#include <math.h>

#define LONGEST_WAIT 0.25 /* seconds; an interrupt is noticed within it */

static int show(const mote_viewer_options *options, mote_window *window) {
  mote_interrupt_catch();
  mote_viewer *viewer = mote_viewer_start(options, window);
  if (!viewer) {
    return mote_fail(MOTE_EXIT_FAILED, "the viewer needs OpenGL 3.3");
  }
  while (mote_viewer_is_running(viewer) && !mote_interrupted()) {
    double wait = fmin(mote_viewer_next_frame(viewer) - mote_clock_seconds(), LONGEST_WAIT);
    mote_viewer_turn(viewer, mote_window_wait(wait));
  }
  return mote_viewer_stop(viewer);
}

int mote_viewer_run(const mote_viewer_options *options) {
  char error[256];
  mote_window *window =
      mote_window_open(options->width, options->height, (float)options->scale, error, sizeof error);
  if (!window) {
    return mote_fail(MOTE_EXIT_FAILED,
                     "cannot open a window (%s); with no display, `mote render` draws to a file",
                     error);
  }
  int status = show(options, window);
  mote_window_close(window);
  return status;
}
