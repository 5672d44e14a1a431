#include "asset/image.h"
#include "base/builtins.h"
#include "base/memory.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

static void assert_frame(mote_alpha alpha, bool has_alpha, const uint8_t in[4],
                         const uint8_t expected[4]) {
  mote_image image = {.pixels = in, .width = 1, .height = 1, .has_alpha = has_alpha};
  const mote_image *images[] = {&image};
  mote_texture texture = {
      .images = images, .image_count = 1, .columns = 1, .rows = 1, .alpha = alpha};
  uint8_t out[4];
  mote_texture_frame_pixels(&texture, 0, 1, 1, out);
  assert_memory_equal(out, expected, 4);
}

#define RGBA(...) ((const uint8_t[4]){__VA_ARGS__})

TEST(each_alpha_mode_premultiplies) {
  assert_frame(MOTE_ALPHA_STRAIGHT, true, RGBA(255, 100, 0, 51), RGBA(51, 20, 0, 51));
  assert_frame(MOTE_ALPHA_PREMULTIPLIED, true, RGBA(40, 20, 0, 51), RGBA(40, 20, 0, 51));
  assert_frame(MOTE_ALPHA_BRIGHTNESS, true, RGBA(10, 200, 50, 255), RGBA(10, 200, 50, 200));
  assert_frame(MOTE_ALPHA_BRIGHTNESS, true, RGBA(10, 200, 50, 51), RGBA(2, 40, 10, 40));
  assert_frame(MOTE_ALPHA_STRAIGHT, false, RGBA(10, 20, 90, 255), RGBA(10, 20, 90, 90));
}

TEST(frames_run_row_by_row_and_hold_only_their_own_cell) {
  enum { COLUMNS = 8, ROWS = 6, WIDTH = 24, HEIGHT = 12 };
  uint8_t pixels[WIDTH * HEIGHT * 4];
  for (int i = 0; i < WIDTH * HEIGHT * 4; i++) {
    pixels[i] = (uint8_t)(i / 4 / WIDTH / 2 * COLUMNS + i / 4 % WIDTH / 3);
  }
  mote_image image = {.pixels = pixels, .width = WIDTH, .height = HEIGHT, .has_alpha = true};
  const mote_image *images[] = {&image};
  mote_texture texture = {.images = images,
                          .image_count = 1,
                          .columns = COLUMNS,
                          .rows = ROWS,
                          .alpha = MOTE_ALPHA_PREMULTIPLIED};
  int width = 0;
  int height = 0;
  mote_texture_frame_size(&texture, &width, &height);
  assert_int_equal(width, 3);
  assert_int_equal(height, 2);
  assert_int_equal(mote_texture_frame_count(&texture), 48);
  uint8_t out[7 * 5 * 4];
  for (int frame = 0; frame < 48; frame++) {
    for (int larger = 0; larger < 2; larger++) {
      mote_texture_frame_pixels(&texture, frame, larger ? 7 : 3, larger ? 5 : 2, out);
      for (int i = 0; i < (larger ? 7 * 5 : 3 * 2) * 4; i++) {
        assert_int_equal(out[i], frame);
      }
    }
  }
  /* A grid finer than the image still reads inside it. */
  texture.columns = texture.rows = 100;
  mote_texture_frame_pixels(&texture, 9999, 1, 1, out);
  assert_int_equal(out[0], 47);
}

typedef struct sheet {
  const char *path;
  int columns, rows;
} sheet;

static mote_image image_of(const char *path) {
  mote_image image = {0};
  mote_asset_error error = {0};
  require(mote_asset_load_image(NULL, path, &image, &error));
  return image;
}

static int alpha_at(const mote_image *image, int x, int y) {
  return image->pixels[(y * image->width + x) * 4 + 3];
}

/* Strips run off their cells' tops and bottoms, and the square off every side. */
static void assert_clear_borders(const sheet *item) {
  mote_image image = image_of(item->path);
  assert_int_equal(image.width % item->columns + image.height % item->rows, 0);
  int width = image.width / item->columns;
  int height = image.height / item->rows;
  int border = 0;
  int strongest = 0;
  for (int y = 0; y < image.height; y++) {
    for (int x = 0; x < image.width; x++) {
      int alpha = alpha_at(&image, x, y);
      bool edge = (width > 4 && (x + 1) % width < 2) || (height > 4 && (y + 1) % height < 2);
      border = edge && alpha > border ? alpha : border;
      strongest = alpha > strongest ? alpha : strongest;
    }
  }
  if (border > 2 || strongest < 128) {
    fail_msg("%s: alpha is %d at a border, and %d at most", item->path, border, strongest);
  }
  mote_asset_release(&image.owner);
}

#define BUILTIN(name, columns, rows, description) {MOTE_BUILTIN_PREFIX #name, columns, rows},
#define SHIPPED(name, columns, rows)                                                               \
  { MOTE_SOURCE_DIR "/presets/textures/" name ".png", columns, rows }

TEST(sprites_show_something_and_are_clear_at_their_borders) {
  static const sheet builtins[] = {MOTE_BUILTIN_PICTURES(BUILTIN)};
  static const sheet shipped[] = {
      SHIPPED("flame", 8, 4), SHIPPED("flame_white", 8, 4), SHIPPED("flame_loop", 8, 5),
      SHIPPED("smoke", 6, 6), SHIPPED("fireball", 6, 5),    SHIPPED("cloud", 2, 2),
      SHIPPED("mist", 2, 2),  SHIPPED("spray", 2, 2),       SHIPPED("splash", 4, 4)};
  for (size_t i = 0; i < MOTE_COUNT_OF(builtins); i++) {
    if (strcmp(builtins[i].path, "builtin:fade") != 0) { /* test_patterns.c has the ramp */
      assert_clear_borders(&builtins[i]);
    }
  }
  for (size_t i = 0; i < MOTE_COUNT_OF(shipped); i++) {
    assert_clear_borders(&shipped[i]);
  }
}

TEST(every_snowflake_has_six_arms) {
  mote_image image = image_of("builtin:snowflake");
  int side = image.width / 3;
  for (int frame = 0; frame < 6; frame++) {
    int column = frame % 3;
    int row = frame / 3;
    for (int step = 0; step < 12; step++) {
      double angle = step * acos(-1) / 6;
      int alpha = alpha_at(&image, (int)(side * (column + 0.5 + 0.43 * sin(angle))),
                           (int)(side * (row + 0.5 + 0.43 * cos(angle))));
      assert_true(step % 2 ? alpha < 40 : alpha > 100);
    }
  }
  mote_asset_release(&image.owner);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_alpha_mode_premultiplies),
      cmocka_unit_test(frames_run_row_by_row_and_hold_only_their_own_cell),
      cmocka_unit_test(sprites_show_something_and_are_clear_at_their_borders),
      cmocka_unit_test(every_snowflake_has_six_arms),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
