/* Saves files under the real window, and reads its pixels. */
#include "screen.h"

#include "asset/image.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SMALL "--size 320x240 --no-ui --paused --time 2 "

enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, YELLOW = 0xffff00, CYAN = 0x00ffff };

static const char *effect_of(uint32_t color) {
  return test_format("{ \"texture\": \"builtin:square\", \"size\": 0.3, \"variance\": 1,\n"
                     "  \"velocity\": [0, 1, 0], \"color\": \"#%06x\" }\n",
                     color);
}

static int count_of(uint32_t color) { return pixels_like(probe_box("picture"), color, NULL); }
static void move(const char *from, const char *to) {
  assert_int_equal(rename(test_path(from), test_path(to)), 0);
}

TEST(every_way_of_saving_shows_the_same_instant_and_camera) {
  test_write("a.json", effect_of(RED));
  viewer_start(SMALL "a.json");
  box picture = probe_box("picture");
  uint64_t framed = pixels_hash(picture);
  xdotool("mousedown 1");
  point_at("picture", 0.3);
  xdotool("mouseup 1");
  uint64_t first = pixels_hash(picture);
  int covered = count_of(RED);
  assert_true(covered > 500 && first != framed);

  move("a.json", "a.json~"); /* vim */
  test_write("a.json", effect_of(GREEN));
  WAIT_FOR(count_of(GREEN) == covered);

  test_write("a.json", ""); /* VS Code */
  test_write("a.json", effect_of(BLUE));
  WAIT_FOR(count_of(BLUE) == covered);

  test_write("a.json___jb_tmp___", effect_of(YELLOW)); /* JetBrains */
  move("a.json", "a.json___jb_old___");
  move("a.json___jb_tmp___", "a.json");
  WAIT_FOR(count_of(YELLOW) == covered);

  test_write("a.json", effect_of(CYAN)); /* in place, at once, and of the same size */
  WAIT_FOR(count_of(CYAN) == covered);
  test_write("a.json", effect_of(RED));
  WAIT_FOR(pixels_hash(picture) == first);
}

TEST(a_broken_save_keeps_the_picture_under_the_error) {
  test_write("b.json", effect_of(RED));
  viewer_start(SMALL "--size 320x480 b.json");
  box picture = probe_box("picture");
  box lower = {0, 240, 320, 240};
  uint64_t whole = pixels_hash(picture);
  uint64_t uncovered = pixels_hash(lower);
  assert_true(pixels_like(lower, RED, NULL) > 100);

  test_write("b.json", "{ \"lifetme\": 2 }");
  WAIT_FOR(strcmp(probe_text("error"), "unknown-key") == 0);
  WAIT_FOR(pixels_like(probe_box("errors"), 0xf27d76, NULL) > 20);
  assert_true(pixels_hash(lower) == uncovered);

  test_write("b.json", effect_of(RED));
  WAIT_FOR(pixels_hash(picture) == whole);
}

TEST(a_broken_file_opens_and_appears_once_mended) {
  test_write("c.json", "{ \"size\": ");
  viewer_start(SMALL "c.json");
  assert_true(probe_has("errors"));
  test_write("c.json", effect_of(GREEN));
  WAIT_FOR(count_of(GREEN) > 500 && !probe_has("errors"));
  assert_near(probe_number("time"), 2, 0);
}

static void paint(const char *name, uint32_t color, bool only_half) {
  uint8_t rgba[] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255};
  size_t size;
  uint8_t *png = mote_png_encode(rgba, 1, 1, 4, &size);
  test_write_bytes(name, png, only_half ? size / 2 : size);
  free(png);
}

TEST(textures_and_extended_files_reload_even_if_they_come_later) {
  paint("dot.png", RED, false);
  test_write("d.json", "{ \"texture\": \"dot.png\", \"variance\": 1 }");
  viewer_start(SMALL "d.json");
  int covered = count_of(RED);
  assert_true(covered > 500);

  paint("dot.png", GREEN, true);
  WAIT_FOR(probe_has("errors"));
  paint("dot.png", GREEN, false);
  WAIT_FOR(count_of(GREEN) == covered);

  test_write("d.json", "{ \"extends\": \"base.json\", \"variance\": 1 }");
  WAIT_FOR(probe_has("errors"));
  test_write("base.json", "{ \"texture\": \"later.png\" }");
  WAIT_FOR(file_has("viewer.log", "cannot read \"later.png\""));
  paint("later.png", BLUE, false);
  WAIT_FOR(count_of(BLUE) == covered);
}

/* The stage is 2 m high, and the one particle 1 m. */
TEST(the_picture_has_every_pixel_at_twice_the_scale_and_after_a_resize) {
  test_write("e.json",
             "{ \"texture\": \"builtin:square\", \"size\": 1, \"color\": \"#f00\",\n"
             "  \"lifetime\": 9, \"bursts\": [{ \"count\": 1 }], \"stage\": {\"camera\":\n"
             "  { \"position\": [0, 0, 5], \"target\": [0, 0, 0], \"height\": 2 }}}");
  viewer_start(SMALL "--size 200x100 --scale 2 e.json");
  assert_int_equal(probe_box("picture").width, 400);
  assert_int_equal(count_of(RED), 100 * 100);
  xdotool("search --class mote windowsize 500 320");
  WAIT_FOR(count_of(RED) == 160 * 160);
}

/* Text that was drawn at half the size and stretched takes two pixels to go from dark to light. */
TEST(text_is_crisp_at_twice_the_scale) {
  test_write("e.json", "{}");
  viewer_start("--paused --size 640x300 --scale 2 e.json");
  int top = probe_box("picture").y, steepest = 0;
  for (int y = top; y < top + 60; y++) {
    for (int x = 0; x < 130; x++) { /* the heading "Emitters" */
      int step = (int)(pixel_at(x + 1, y) & 255) - (int)(pixel_at(x, y) & 255);
      steepest = step > steepest ? step : steepest;
    }
  }
  assert_in_range(steepest, 140, 255);
}

/* A missing character would show as "?", so that names of one length looked the same. */
TEST(names_in_any_script_are_readable) {
  static const char *const names[] = {"??", "火花", "煙霧", "かぜ", "연기", "ửỏ"};
  uint64_t looks[MOTE_COUNT_OF(names)];
  test_write("g.json", "{}");
  viewer_start("--paused --size 700x300 g.json");
  for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
    double loads = probe_number("loads");
    test_write("g.json", test_format("{\"emitters\": {\"%s\": {}}}", names[i]));
    WAIT_FOR(probe_number("loads") > loads && probe_number("idle") == 1);
    box picture = probe_box("picture");
    looks[i] = pixels_hash((box){0, picture.y, picture.x, picture.height});
    for (size_t other = 0; other < i; other++) {
      assert_true(looks[i] != looks[other]);
    }
  }
}

TEST(a_ruinous_effect_is_thinned_with_a_notice) {
  test_write("h.json", "{\"bursts\": [{\"count\": 200000}], \"lifetime\": 9, \"size\": 9}");
  viewer_start("--paused --time 1 --no-ui --size 400x200 h.json");
  probe_box("Show more");
  double share = probe_number("drawn share");
  assert_true(share < 0.5);
  click("Show more");
  assert_true(probe_number("drawn share") > 3 * share);
  test_write("h.json", effect_of(GREEN));
  WAIT_FOR(!probe_has("Show more") && probe_number("drawn share") == 1);
}

TEST(misuse_is_explained) {
  test_write("f.json", "{}");
  assert_int_equal(test_run("mote view absent.json").status, 2);
  test_result result = test_run("mote view f.json --size 64x64 --set heat=1");
  assert_int_equal(result.status, 2);
  assert_contains(result.err, "heat");
  result = test_run("DISPLAY= mote view f.json");
  assert_int_equal(result.status, 1);
  assert_contains(result.err, "mote render");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WINDOW_TEST(every_way_of_saving_shows_the_same_instant_and_camera),
      WINDOW_TEST(a_broken_save_keeps_the_picture_under_the_error),
      WINDOW_TEST(a_broken_file_opens_and_appears_once_mended),
      WINDOW_TEST(textures_and_extended_files_reload_even_if_they_come_later),
      WINDOW_TEST(the_picture_has_every_pixel_at_twice_the_scale_and_after_a_resize),
      WINDOW_TEST(text_is_crisp_at_twice_the_scale),
      WINDOW_TEST(names_in_any_script_are_readable),
      WINDOW_TEST(a_ruinous_effect_is_thinned_with_a_notice),
      WINDOW_TEST(misuse_is_explained),
  };
  return screen_start() ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
