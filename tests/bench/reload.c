/* Save-to-pixels: the time from the end of a save until the real window's pixels have changed, for
 * the campfire and for a material, at 640x480 under Xvfb. */
#include "viewer/screen.h"

#include "edit/change.h"
#include "os/platform.h"

#include <stdlib.h>
#include <string.h>

enum { SAVES = 21, TARGET_MS = 100 };

static int by_size(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void set(mote_text *file, const char *pointer, const char *value) {
  require(!mote_change_apply(&(mote_change){MOTE_CHANGE_SET, pointer, value}, file));
}

/* A file, and a number in it that each save changes. */
typedef struct subject {
  const char *path, *pointer;
  mote_text text;
} subject;

static subject subject_of(const char *path, const char *pointer) {
  subject made = {path, pointer, {.length = 0}};
  char *original = test_read(test_path(path), NULL);
  require(original);
  mote_text_add(&made.text, original);
  free(original);
  return made;
}

/* The sky's colour shows when the picture is new. */
static void save(subject *file, bool red) {
  set(&file->text, file->pointer, red ? "1.01" : "1");
  set(&file->text, "/stage/background", red ? "\"#300000\"" : "\"#000030\"");
  test_write(file->path, file->text.data);
}

static void measure(subject *file, const char *arguments, const char *title) {
  save(file, false);
  viewer_start(test_format("--size 640x480 --no-ui %s %s", arguments, file->path));
  double taken[SAVES];
  for (int i = 0; i < SAVES; i++) {
    mote_clock_sleep(0.45 + 0.0037 * i); /* saves fall at all phases of the watcher and the frame */
    save(file, i % 2 == 0);
    double saved = mote_clock_seconds();
    WAIT_FOR(pixels_like((box){0, 0, 8, 8}, i % 2 == 0 ? 0x300000 : 0x000030, NULL) > 32);
    taken[i] = (mote_clock_seconds() - saved) * 1000;
  }
  viewer_stop(NULL);
  qsort(taken, SAVES, sizeof taken[0], by_size);
  printf("  %-22s median %4.0f ms, slowest %4.0f ms\n", title, taken[SAVES / 2], taken[SAVES - 1]);
}

int main(void) {
  if (!screen_start()) {
    puts("save-to-pixels: not measured, since it needs Xvfb and xdotool");
    return 0;
  }
  require(test_run("cp -R '%s/effects' '%s/presets' '%s/tests/bench/workloads' .", MOTE_SOURCE_DIR,
                   MOTE_SOURCE_DIR, MOTE_SOURCE_DIR)
              .status == 0);
  subject file = subject_of("effects/campfire.json", "/density");
  printf("save-to-pixels, campfire, 640x480, %d saves each (target: under %d ms)\n", SAVES,
         TARGET_MS);
  measure(&file, "--paused --time 5", "paused at 5 s");
  measure(&file, "--paused --time 3600", "paused at 3600 s");
  measure(&file, "--time 5", "playing from 5 s");
  measure(&file, "--time 3600", "playing from 3600 s");
  mote_text_destroy(&file.text);
  file = subject_of("workloads/material.json", "/material/layers/burn/strength");
  puts("save-to-pixels, a number in a material");
  measure(&file, "--paused --time 1.2", "paused at 1.2 s");
  measure(&file, "--time 1.2", "playing");
  mote_text_destroy(&file.text);
  return 0;
}
