/* The timeline, the keys, the browser and the music, in the real window. */
#include "drop.h"
#include "screen.h"

#include "asset/image.h"
#include "os/platform.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PANELS "--size 1000x440 --paused --time 2 "
#define BARE "--size 240x160 --no-ui "

enum { RED = 0xff0000, GREEN = 0x00ff00 };

static const char two_jets[] =
    "{ \"emitters\": {\n"
    "  \"red\": { \"texture\": \"builtin:square\", \"color\": \"#f00\", \"position\": [-1, 0, 0],\n"
    "    \"velocity\": [0, 1, 0], \"forces\": [{ \"type\": \"turbulence\" }] },\n"
    "  \"green\": { \"texture\": \"builtin:square\", \"color\": \"#0f0\", \"position\": [1, 0, "
    "0],\n"
    "    \"velocity\": [0, 1, 0], \"variance\": 0.3 } } }";

static int count_of(uint32_t color) { return pixels_like(probe_box("picture"), color, NULL); }

static double mean_x_of(uint32_t color) {
  double x;
  assert_true(pixels_like(probe_box("picture"), color, &x) > 20);
  return x;
}

TEST(scrubbing_back_and_forth_returns_the_same_pixels) {
  test_write("a.json", two_jets);
  viewer_start(PANELS "--size 1280x400 a.json");
  box picture = probe_box("picture");
  point_at("ruler", 0.4);
  xdotool("mousedown 1");
  uint64_t first = pixels_hash(picture);
  double time = probe_number("time");
  assert_near(time, 4, 0.1);
  static const double stops[] = {0.1, 0.9};
  for (int i = 0; i < 2; i++) {
    point_at("ruler", stops[i]);
    assert_true(pixels_hash(picture) != first);
    point_at("ruler", 0.4);
    assert_true(pixels_hash(picture) == first);
  }
  xdotool("mouseup 1 key period");
  assert_near(probe_number("time"), time + 1.0 / 60, 1e-9);
  assert_true(pixels_hash(picture) != first);
  xdotool("key comma");
  assert_true(pixels_hash(picture) == first);
  xdotool("key n");
  assert_true(pixels_hash(picture) != first);
  enter("seed", "0");
  assert_true(pixels_hash(picture) == first);
}

TEST(solo_and_mute_hide_emitters_and_the_effect_can_be_dragged) {
  test_write("b.json", two_jets);
  viewer_start(PANELS "b.json");
  click("solo/red");
  assert_true(count_of(RED) > 100 && count_of(GREEN) == 0);
  click("solo/red");
  click("mute/red");
  assert_true(count_of(RED) == 0 && count_of(GREEN) > 100);
  double before = mean_x_of(GREEN);
  click("carry");
  point_at("picture", 0.5);
  xdotool("mousedown 1");
  point_at("picture", 0.4);
  xdotool("mouseup 1");
  assert_near(mean_x_of(GREEN) - before, -0.1 * probe_box("picture").width, 6);
  assert_true(file_is("b.json", two_jets));
}

TEST(a_one_shot_replays_and_the_camera_walks) {
  test_write("shot.json", "{ \"bursts\": [{ \"count\": 5 }], \"lifetime\": 0.2 }");
  viewer_start(BARE "--time 50 shot.json");
  WAIT_FOR(probe_number("time") < 1 && probe_number("scenes") >= 3);
  viewer_stop(NULL);

  test_write("walk.json", two_jets);
  viewer_start(BARE "--paused --time 2 walk.json");
  box picture = probe_box("picture");
  uint64_t framed = pixels_hash(picture);
  xdotool("keydown d");
  WAIT_FOR(count_of(RED) == 0);
  xdotool("keyup d");
  xdotool("key f");
  assert_true(pixels_hash(picture) == framed);
}

static uint64_t picture_after(const char *keys) {
  xdotool(test_format("key %s", keys));
  return pixels_hash((box){0, 0, 240, 80}); /* above the message that names the param */
}

TEST(the_arrow_keys_bend_the_snow) {
  test_write(
      "snow.json",
      "{ \"params\": { \"breeze\": { \"default\": 0, \"min\": -4, \"max\": 4 } },\n"
      "  \"texture\": \"builtin:square\", \"color\": \"#f00\", \"size\": 0.1, \"drag\": 50,\n"
      "  \"wind\": [\"breeze\", -1, 0], \"stage\": {\n"
      "    \"camera\": { \"position\": [0, -1, 5], \"target\": [0, -1, 0], \"height\": 8 },\n"
      "    \"keys\": { \"left\": { \"param\": \"breeze\", \"step\": -1 },\n"
      "              \"right\": { \"param\": \"breeze\", \"step\": 1 } } } }");
  viewer_start(BARE "--size 240x320 --paused --time 3 snow.json");
  assert_near(mean_x_of(RED), 119.5, 1);
  /* Flakes are 1 s old on average, and a metre is 40 pixels. */
  xdotool("key Right");
  assert_near(mean_x_of(RED), 119.5 + 40, 3);
  xdotool("key Left Left");
  assert_near(mean_x_of(RED), 119.5 - 40, 3);
  viewer_stop(NULL);

  viewer_start(BARE "--paused --time 5 " MOTE_SOURCE_DIR "/effects/snowfall.json");
  uint64_t still = picture_after("Escape");
  assert_true(picture_after("Right") != still);
  assert_true(picture_after("Left") == still);
  assert_true(picture_after("Down") != still);
}

TEST(the_browser_lists_searches_notices_and_takes_drops) {
  test_write("lib/alpha.json", two_jets);
  test_write("lib/broken.json", "{ \"sise\": 1 }");
  viewer_start(PANELS "--size 1000x600 lib");
  WAIT_FOR(probe_has("badge/broken.json"));
  assert_false(probe_has("badge/alpha.json"));
  test_write("lib/newcomer.json", "{}");
  test_write("lib/broken.json", "{}");
  WAIT_FOR(probe_has("newcomer.json") && !probe_has("badge/broken.json"));
  enter("search effects", "NEW");
  assert_false(probe_has("alpha.json"));
  click("newcomer.json");
  assert_string_equal(probe_text("file"), "lib/newcomer.json");

  drop_file(test_write("dropped.json", "{ \"size\": 1, \"color\": \"#0f0\", \"texture\": "
                                       "\"builtin:square\", \"prewarm\": 1 }"));
  WAIT_FOR(count_of(GREEN) > 100);
}

TEST(a_screenshot_has_the_pixels_on_screen_and_an_idle_window_rests) {
  test_write("c.json", two_jets);
  viewer_start(BARE "--paused --time 2 c.json");
  uint32_t row[240];
  for (int x = 0; x < 240; x++) {
    row[x] = pixel_at(x, 60);
  }
  xdotool("key p");
  mote_image image = {0};
  mote_asset_error error = {0};
  require(mote_asset_load_image(NULL, test_path("c-001.png"), &image, &error));
  assert_true(image.width == 240 && image.height == 160);
  for (int x = 0; x < 240; x++) {
    const uint8_t *rgb = image.pixels + (60 * 240 + x) * 4;
    assert_int_equal(rgb[0] << 16 | rgb[1] << 8 | rgb[2], row[x]);
  }
  mote_asset_release(&image.owner);

  /* Some second passes with no frame drawn and under 3% of a processor used. */
  double used = INFINITY;
  double frame = -1;
  for (double began = wait_begin(); used > 0.03 || frame != probe_number("clock");) {
    assert_false(wait_expired(began));
    frame = probe_number("clock");
    used = -viewer_cpu_seconds();
    mote_clock_sleep(1);
    used += viewer_cpu_seconds();
  }
}

TEST(a_frame_rate_out_of_reach_lowers_the_quality_and_says_so) {
  test_write("d.json", "{ \"release_rate\": 20000, \"lifetime\": 0.1, \"size\": 1 }");
  viewer_start(BARE "--target-fps 1000 d.json");
  WAIT_FOR(probe_number("quality") < 1 && probe_has("lowered quality"));
}

/* The loudness of the last stretch that OpenAL wrote, or -1 before there is one. */
static int last_level(void) {
  enum { STRETCH = 4096 };
  size_t size = 0;
  char *bytes = test_read(test_path("heard.wav"), &size);
  int level = size > 2 * STRETCH ? 0 : -1;
  for (size_t at = (size - STRETCH) | 1; level >= 0 && at < size; at += 2) {
    int high_byte = abs((int8_t)bytes[at]);
    level = high_byte > level ? high_byte : level;
  }
  free(bytes);
  return level;
}

TEST(music_loops_and_can_be_muted) {
#ifndef MOTE_HAS_OPENAL
  skip();
#endif
  /* 8-bit mono at 8 kHz: 16 samples of a square wave, so only a loop is heard for long. */
  static const char wav[] =
      "RIFF\x34\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0\1\0\x08\0"
      "data\x10\0\0\0\xe0\xe0\xe0\xe0\xe0\xe0\xe0\xe0        ";
  test_write_bytes("tone.wav", wav, sizeof wav - 1);
  test_write("e.json", "{ \"stage\": { \"music\": \"tone.wav\" } }");
  setenv("ALSOFT_CONF",
         test_write("openal.conf", "sample-type = int16\n[wave]\nfile = heard.wav\n"), 1);
  setenv("ALSOFT_DRIVERS", "wave", 1);
  viewer_start(BARE "e.json");
  WAIT_FOR(last_level() > 30);
  xdotool("key m");
  WAIT_FOR(last_level() == 0 || last_level() == 1);
  xdotool("key m");
  WAIT_FOR(last_level() > 30);
  assert_int_equal(viewer_stop(NULL), 0);

  remove(test_path("openal.conf")); /* which leaves no device at all */
  viewer_start(BARE "e.json");
  WAIT_FOR(probe_number("time") > 0.3);
  assert_true(file_is("viewer.log", ""));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WINDOW_TEST(scrubbing_back_and_forth_returns_the_same_pixels),
      WINDOW_TEST(solo_and_mute_hide_emitters_and_the_effect_can_be_dragged),
      WINDOW_TEST(a_one_shot_replays_and_the_camera_walks),
      WINDOW_TEST(the_arrow_keys_bend_the_snow),
      WINDOW_TEST(the_browser_lists_searches_notices_and_takes_drops),
      WINDOW_TEST(a_screenshot_has_the_pixels_on_screen_and_an_idle_window_rests),
      WINDOW_TEST(a_frame_rate_out_of_reach_lowers_the_quality_and_says_so),
      WINDOW_TEST(music_loops_and_can_be_muted),
  };
  return screen_start() ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
