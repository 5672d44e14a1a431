/* The viewer's worker and painter, without a window, through many reloads. */
#include "screen.h"

#include "asset/image.h"
#include "gl/api.h"
#include "os/headless.h"
#include "stage/painter.h"
#include "stage/target.h"
#include "thread/thread.h"
#include "viewer/model/playback.h"

#include <malloc.h>
#include <stdlib.h>

enum { RELOADS = 1000, WARM_UP = 100, SIDE = 16 };

static mote_lock news = MOTE_LOCK_INIT;

static void wake(void) {
  mote_lock_acquire(&news);
  mote_lock_wake_all(&news);
  mote_lock_release(&news);
}

static void catch_up(mote_playback *playback) {
  mote_lock_acquire(&news);
  for (mote_playback_collect(playback); mote_playback_is_waiting(playback);
       mote_playback_collect(playback)) {
    mote_lock_wait_for(&news, 0.05);
  }
  mote_lock_release(&news);
}

static int count_gl_objects(void) {
  int count = 0;
  for (GLuint name = 1; name < 4 * RELOADS; name++) {
    count += glIsTexture(name) + glIsBuffer(name) + glIsFramebuffer(name) + glIsProgram(name) +
             glIsShader(name) + glIsVertexArray(name) + glIsRenderbuffer(name) + glIsSampler(name);
  }
  return count;
}

/* Zero under a sanitizer, which then looks for leaks itself. */
static size_t heap_bytes(void) { return mallinfo2().uordblks + mallinfo2().hblkhd; }

/* Each version has a texture that no other has, and every tenth is broken. */
static void save_version(int version) {
  uint8_t rgba[] = {(uint8_t)version, (uint8_t)(version >> 8), 255, 255};
  size_t size;
  uint8_t *png = mote_png_encode(rgba, 1, 1, 4, &size);
  test_write_bytes("dot.png", png, size);
  free(png);
  test_write("a.json",
             test_format("{ \"release_rate\": %d, \"texture\": \"dot.png\", \"trail\": {},"
                         "  \"velocity\": [0, 1, 0], \"stage\": { \"ground\": {} } %s",
                         10 + version % 7, version % 10 == 5 ? "" : "}"));
}

TEST(a_thousand_reloads_leak_no_memory_or_gl_objects) {
  const char *error;
  mote_headless *context = mote_headless_create(&error);
  if (!context) {
    skip();
  }
  mote_painter *painter = mote_painter_create(mote_headless_loader);
  mote_target target;
  require(painter && mote_target_create(&target, SIDE, SIDE));
  mote_load_options options = mote_default_load_options();
  mote_asset_hooks(&options, NULL);
  options.load_stage = true;
  mote_play play = {.quality = 1};
  mote_playback *playback = mote_heap_array(1, sizeof *playback);
  mote_playback_start(playback, &options, &play, wake);
  save_version(0);
  mote_playback_open(playback, test_path("a.json"), 0.5);

  int objects = 0;
  size_t bytes = 0;
  for (int version = 1; version <= WARM_UP + RELOADS * 10 / 9 + 10; version++) {
    save_version(version);
    /* This loads now, without the wait for a poll. */
    mote_playback_order(playback, MOTE_ORDER_SAVE, NULL);
    catch_up(playback);
    mote_painter_draw(painter, playback->stage,
                      &(mote_paint_options){target.framebuffer, .width = SIDE, .height = SIDE});
    glFinish();
    if (version == WARM_UP) {
      objects = count_gl_objects();
      bytes = heap_bytes();
    }
  }
  assert_true(playback->stages >= WARM_UP + RELOADS - 10);
  assert_near(mote_stage_time(playback->stage), 0.5, 1e-9);
  assert_near(count_gl_objects(), objects, 2);
  assert_true(heap_bytes() <= bytes + 256 * 1024); /* a load may be under way */

  mote_playback_stop(playback);
  free(playback);
  mote_target_destroy(&target);
  mote_painter_destroy(painter);
  mote_headless_destroy(context);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_thousand_reloads_leak_no_memory_or_gl_objects)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
