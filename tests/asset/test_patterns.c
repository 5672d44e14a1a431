/* The built-in textures that tile, and the ramp. */
#include "asset/image.h"
#include "base/builtins.h"
#include "base/memory.h"
#include "support/test.h"

#include <stdlib.h>

enum { SIDE = 256 };

#define NAME(name, columns, rows, description) #name,
static const char *const names[] = {MOTE_BUILTIN_PATTERNS(NAME)};

static mote_image image_of(const char *name) {
  mote_image image = {0};
  mote_asset_error error = {0};
  require(mote_image_builtin(name, &image, &error));
  return image;
}

static int alpha_at(const mote_image *image, int x, int y) {
  return image->pixels[(y % image->height * image->width + x % image->width) * 4 + 3];
}

/* The summed step in alpha from one column, or row, to another. */
static int step_between(const mote_image *image, int a, int b, bool rows) {
  int sum = 0;
  for (int i = 0; i < SIDE; i++) {
    sum += rows ? abs(alpha_at(image, i, a) - alpha_at(image, i, b))
                : abs(alpha_at(image, a, i) - alpha_at(image, b, i));
  }
  return sum;
}

/* Whether going from line `last` to line 0 is a larger step than those on either side. */
static bool is_seam(const mote_image *image, int last, bool rows) {
  int beside = step_between(image, last - 1, last, rows) + step_between(image, 0, 1, rows);
  return step_between(image, last, 0, rows) > beside;
}

TEST(patterns_tile_on_both_axes) {
  for (size_t i = 0; i < 2 * MOTE_COUNT_OF(names); i++) {
    mote_image image = image_of(names[i / 2]);
    assert_false(is_seam(&image, SIDE - 1, i % 2));
    /* Cut short, it does not tile, and the measure tells. */
    assert_true(is_seam(&image, 200, i % 2));
    mote_asset_release(&image.owner);
  }
}

TEST(patterns_are_white_and_run_from_clear_to_opaque) {
  for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
    mote_image image = image_of(names[i]);
    require(image.width == SIDE && image.height == SIDE && image.has_alpha);
    int least = 255, most = 0, color = 255;
    for (const uint8_t *pixel = image.pixels; pixel < image.pixels + SIDE * SIDE * 4; pixel += 4) {
      color &= pixel[0] & pixel[1] & pixel[2];
      least = pixel[3] < least ? pixel[3] : least;
      most = pixel[3] > most ? pixel[3] : most;
    }
    assert_int_equal(color, 255);
    assert_in_range(least, 0, 8);
    assert_int_equal(most, 255);
    mote_asset_release(&image.owner);
  }
}

TEST(noise_and_cells_dissolve_at_an_even_pace) {
  for (int i = 0; i < 2; i++) {
    mote_image image = image_of(i ? "cells" : "noise");
    int counts[256] = {0};
    for (int at = 0; at < SIDE * SIDE; at++) {
      counts[image.pixels[at * 4 + 3]]++;
    }
    for (int level = 0, gone = 0; level < 255; level++) {
      gone += counts[level];
      assert_float_equal((float)gone / (SIDE * SIDE), ((float)level + 0.5f) / 255, 0.002f);
    }
    mote_asset_release(&image.owner);
  }
}

TEST(streaks_and_bolts_run_along_v) {
  for (int i = 0; i < 2; i++) {
    mote_image image = image_of(i ? "bolts" : "streaks");
    int across = 0, down = 0;
    for (int line = 0; line < SIDE; line++) {
      across += step_between(&image, line, line + 1, false);
      down += step_between(&image, line, line + 1, true);
    }
    assert_true(across > down * (i ? 1.25 : 8));
    mote_asset_release(&image.owner);
  }
}

/* A regular hexagon's walls are all half its width from its middle, 60 degrees apart. */
TEST(hexagons_are_regular_with_bright_walls) {
  static const double walls[6][2] = {{1, 0},  {0.5, 0.866},   {-0.5, 0.866},
                                     {-1, 0}, {-0.5, -0.866}, {0.5, -0.866}};
  const double width = SIDE / 5.0;
  mote_image image = image_of("hexagons");
  for (int cell = 0; cell < 30; cell++) {
    int row = cell / 5;
    double x = SIDE + width * (cell % 5 + (row % 2 ? 0 : 0.5));
    double y = SIDE + SIDE * row / 6.0;
    assert_in_range(alpha_at(&image, (int)x, (int)y), 0, 64);
    for (int i = 0; i < 6; i++) {
      int wall =
          alpha_at(&image, (int)(x + walls[i][0] * width / 2), (int)(y + walls[i][1] * width / 2));
      assert_in_range(wall, 200, 255);
    }
  }
  mote_asset_release(&image.owner);
}

TEST(fade_falls_one_level_a_row) {
  mote_image image = image_of("fade");
  require(image.height == 256);
  for (int i = 0; i < image.width * 256; i++) {
    assert_int_equal(image.pixels[i * 4], 255);
    assert_int_equal(image.pixels[i * 4 + 3], 255 - i / image.width);
  }
  mote_asset_release(&image.owner);
}

/* Saved effects rely on these pixels, whatever the compiler and the processor. */
TEST(patterns_have_the_same_bits_everywhere) {
  static const uint64_t ids[MOTE_COUNT_OF(names)] = {0x25d0ab9462fec10cu, 0x28493688ba62c225u,
                                                     0x51c248ce2d46b848u, 0x9f349f9932101f69u,
                                                     0xc03cd7c463527eecu, 0x9d661b1067358dc5u};
  for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
    mote_image image = image_of(names[i]);
    assert_int_equal(image.content_id, ids[i]);
    mote_asset_release(&image.owner);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(patterns_tile_on_both_axes),
      cmocka_unit_test(patterns_are_white_and_run_from_clear_to_opaque),
      cmocka_unit_test(noise_and_cells_dissolve_at_an_even_pace),
      cmocka_unit_test(streaks_and_bolts_run_along_v),
      cmocka_unit_test(hexagons_are_regular_with_bright_walls),
      cmocka_unit_test(fade_falls_one_level_a_row),
      cmocka_unit_test(patterns_have_the_same_bits_everywhere),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
