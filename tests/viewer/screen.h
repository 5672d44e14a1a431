/* Runs the real `mote view` on a private X server, drives it with xdotool, and reads its pixels.
 * Every wait is for a condition. */
#ifndef MOTE_TESTS_VIEWER_SCREEN_H
#define MOTE_TESTS_VIEWER_SCREEN_H

#include "support/files.h"
#include "support/test.h"

enum { SCREEN_WIDTH = 1280, SCREEN_HEIGHT = 600 };

typedef struct box {
  int x, y, width, height;
} box;

/* False where Xvfb or xdotool is not installed. The server ends with this process. */
bool screen_start(void);

/* Opens a viewer in the scratch folder, and waits until it shows an effect or an error. What it
 * prints goes to viewer.log. */
void viewer_start(const char *arguments);
/* Ends any viewer, which must exit with 0. It serves as a cmocka teardown. */
int viewer_stop(void **state);
double viewer_cpu_seconds(void);
#define WINDOW_TEST(name) cmocka_unit_test_teardown(name, viewer_stop)

/* What the viewer last said of itself; see viewer/probe.c. */
const char *probe_text(const char *name);
double probe_number(const char *name);
bool probe_has(const char *control);
box probe_box(const char *control); /* waits for it */

bool wait_expired(double began);
double wait_begin(void);
#define WAIT_FOR(condition)                                                                        \
  for (double began = wait_begin(); !(condition);) {                                               \
    if (wait_expired(began)) {                                                                     \
      test_stop("timed out: " #condition, __FILE__, __LINE__);                                     \
    }                                                                                              \
  }

/* These return once the viewer has dealt with the input and has nothing left to do. */
void xdotool(const char *commands);
void point_at(const char *control, double across);
void click(const char *control);
void enter(const char *control, const char *text);

uint32_t pixel_at(int x, int y); /* 0xRRGGBB */
uint64_t pixels_hash(box area);
/* How many pixels are plainly this colour, and their mean x. `mean_x` may be NULL. */
int pixels_like(box area, uint32_t color, double *mean_x);

#endif
