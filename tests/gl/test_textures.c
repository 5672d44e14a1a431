/* Filtering and flipbooks. */
#include "gl/offscreen.h"

#include <string.h>

enum { COLUMNS = 8, ROWS = 6, CELL = 16 };

/* Every cell is one colour, far from those of all its neighbours. */
static rgba cell_color(int frame) {
  return (rgba){frame % 2 * 255, frame / COLUMNS % 2 * 255, frame * 5, 255};
}

static void write_sheet(void) {
  static uint8_t pixels[ROWS * CELL][COLUMNS * CELL][4];
  for (int y = 0; y < ROWS * CELL; y++) {
    for (int x = 0; x < COLUMNS * CELL; x++) {
      rgba c = cell_color(y / CELL * COLUMNS + x / CELL);
      memcpy(pixels[y][x], (uint8_t[4]){(uint8_t)c.r, (uint8_t)c.g, (uint8_t)c.b, 255}, 4);
    }
  }
  offscreen_write_png("sheet.png", &pixels[0][0][0], COLUMNS * CELL, ROWS * CELL);
}

static void shoot_flipbook(const char *flipbook, double size, double time) {
  offscreen_shoot(
      test_format("{'bursts': [{'count': 1}], 'lifetime': 2, 'size': %g, 'flipbook': {%s},"
                  "'texture': {'file': 'sheet.png', 'grid': [8, 6]},"
                  "'stage': {'background': '#888', " FRONT "}}",
                  size, flipbook),
      time);
}

TEST(cells_do_not_bleed_enlarged_or_in_mipmaps) {
  write_sheet();
  const int frames[] = {0, 7, 8, 19, 40, 47};
  for (size_t i = 0; i < MOTE_COUNT_OF(frames); i++) {
    rgba want = cell_color(frames[i]);
    const char *flipbook = test_format("'start': %d, 'fps': 0", frames[i]);
    shoot_flipbook(flipbook, 2, 0.5);
    assert_int_equal(offscreen_blot().count, 0);
    assert_rgb(offscreen_at(-0.99, 0.99), want.r, want.g, want.b, 0);
    shoot_flipbook(flipbook, 0.0625, 0.5);
    assert_rgb(offscreen_at(0.01, 0.01), want.r, want.g, want.b, 0);
  }
}

static void assert_halfway(int from, int to) {
  rgba a = cell_color(from);
  rgba b = cell_color(to);
  assert_rgb(offscreen_at(0, 0), (a.r + b.r) / 2.0, (a.g + b.g) / 2.0, (a.b + b.b) / 2.0, 6);
}

TEST(frames_blend_across_a_rows_end_and_round_a_loop) {
  write_sheet();
  shoot_flipbook("'start': 7, 'fps': 1, 'blend': true", 1, 0.5);
  assert_halfway(7, 8);
  shoot_flipbook("'start': 47, 'fps': 1, 'blend': true, 'loop': true", 1, 0.5);
  assert_halfway(47, 0);
}

TEST(the_last_frame_is_held) {
  write_sheet();
  shoot_flipbook("'start': 47, 'fps': 1, 'blend': true, 'loop': false", 1, 0.5);
  assert_halfway(47, 47);
  shoot_flipbook("'frames': 45, 'fps': 100, 'loop': false", 1, 1.9);
  assert_halfway(44, 44);
}

TEST(transparent_black_leaves_no_dark_fringe) {
  uint8_t pixels[8][8][4] = {0};
  for (int i = 0; i < 9; i++) {
    memset(pixels[2 + i / 3][3 + i % 3], 255, 4);
  }
  offscreen_write_png("dot.png", &pixels[0][0][0], 8, 8);
  const double sizes[] = {1.9, 0.1};
  for (int i = 0; i < 2; i++) {
    offscreen_shoot(test_format("{" ONE "'size': %g, 'angle': 20, 'texture': 'dot.png',"
                                "'stage': {'background': '#fff', " FRONT "}}",
                                sizes[i]),
                    0.5);
    assert_int_equal(offscreen.stats.draw_calls, 1);
    for (size_t j = 0; j < sizeof offscreen.pixels; j++) {
      assert_true(offscreen.pixels[j] >= 254);
    }
  }
}

TEST(pixel_art_is_crisp_and_the_right_way_up) {
  const uint8_t corners[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
  offscreen_write_png("corners.png", corners, 2, 2);
  offscreen_shoot("{" ONE "'size': 1.7, 'texture': {'file': 'corners.png', 'filter': 'nearest'},"
                  "'stage': {'background': '#000', " FRONT "}}",
                  0.5);
  assert_rgb(offscreen_at(-0.01, 0.01), 255, 0, 0, 0);
  assert_rgb(offscreen_at(0.01, 0.01), 0, 255, 0, 0);
  assert_rgb(offscreen_at(-0.01, -0.01), 0, 0, 255, 0);
  for (size_t i = 0; i < sizeof offscreen.pixels; i++) {
    assert_true(offscreen.pixels[i] == 0 || offscreen.pixels[i] == 255);
  }
}

static int total_red(void) {
  int total = 0;
  for (size_t i = 0; i < sizeof offscreen.pixels; i += 4) {
    total += offscreen.pixels[i];
  }
  return total;
}

TEST(a_hair_keeps_its_light_wherever_it_falls_among_the_pixels) {
  for (int i = 0; i < 5; i++) {
    offscreen_shoot(test_format("{" SQUARE "'size': 0.0078125, 'aspect': 128, 'offset': [%g, 0, 0],"
                                "'stage': {'background': '#000', " FRONT "}}",
                                i * 0.007),
                    0.5);
    assert_near(total_red(), 255 * 32 / 4.0, 64);
  }
}

TEST(trimming_loses_nothing_of_a_small_mark_in_a_large_frame) {
  static uint8_t pixels[64][64][4];
  for (int i = 0; i < 8 * 8; i++) {
    memset(pixels[7 + i / 8][43 + i % 8], 255, 4);
  }
  offscreen_write_png("mark.png", &pixels[0][0][0], 64, 64);
  const char *json =
      "{" ONE "'size': %g, 'texture': 'mark.png', 'stage': {'background': '#000', " FRONT "}}";
  offscreen_shoot(test_format(json, 2.0), 0.5);
  assert_box(11 / 32.0, 19 / 32.0, 17 / 32.0, 25 / 32.0);
  assert_int_equal(total_red(), 255 * 64);
  offscreen_shoot(test_format(json, 0.375), 0.5);
  assert_near(total_red(), 255 * 64 * (12 / 64.0) * (12 / 64.0), 40);
}

TEST(too_many_frames_are_reported) {
  static uint8_t pixels[128][128][4];
  offscreen_write_png("many.png", &pixels[0][0][0], 128, 128);
  mote_effect *effect =
      offscreen_try_load("{'texture': {'file': 'many.png', 'grid': [128, 128]}}", NULL);
  require(effect);
  offscreen_stage("{}", 0.5);
  require(mote_stage_set_effect(offscreen.stage, effect));
  mote_effect_release(effect);
  mote_paint_stats stats =
      mote_painter_draw(offscreen.painter, offscreen.stage, &offscreen.options);
  assert_int_equal(stats.draw_calls, 0);
  assert_contains(stats.error, "16384 frames");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      OFFSCREEN_TEST(cells_do_not_bleed_enlarged_or_in_mipmaps),
      OFFSCREEN_TEST(frames_blend_across_a_rows_end_and_round_a_loop),
      OFFSCREEN_TEST(the_last_frame_is_held),
      OFFSCREEN_TEST(transparent_black_leaves_no_dark_fringe),
      OFFSCREEN_TEST(pixel_art_is_crisp_and_the_right_way_up),
      OFFSCREEN_TEST(a_hair_keeps_its_light_wherever_it_falls_among_the_pixels),
      OFFSCREEN_TEST(trimming_loses_nothing_of_a_small_mark_in_a_large_frame),
      OFFSCREEN_TEST(too_many_frames_are_reported),
  };
  return cmocka_run_group_tests(tests, offscreen_open, offscreen_close);
}
