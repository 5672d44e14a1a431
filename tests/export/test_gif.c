/* The palette, the dithering and the GIF file, read back by stb_image. */
#include "export/gif_file.h"
#include "support/test.h"

#include <stb/stb_image.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 64, HEIGHT = 48, AREA = WIDTH * HEIGHT, MOST_FRAMES = 48 };

typedef uint8_t gif_frame[HEIGHT][WIDTH][4];

static gif_frame given[MOST_FRAMES], decoded[MOST_FRAMES];
static int delays[MOST_FRAMES]; /* milliseconds */
static size_t file_size;

static mote_bitmap bitmap_of(int frame) {
  return (mote_bitmap){&given[frame][0][0][0], WIDTH, HEIGHT};
}

static void paint(int frame, int x, int y, int red, int green, int blue) {
  memcpy(given[frame][y][x], (uint8_t[]){(uint8_t)red, (uint8_t)green, (uint8_t)blue, 255}, 4);
}

static mote_palette palette_for(int count) {
  mote_histogram histogram = {0};
  for (int i = 0; i < count; i++) {
    mote_bitmap picture = bitmap_of(i);
    mote_histogram_add(&histogram, &picture);
  }
  mote_palette palette = mote_palette_choose(&histogram);
  mote_histogram_clear(&histogram);
  return palette;
}

/* Frame k lasts k + 2 hundredths of a second. */
static void round_trip(int count, mote_palette palette, bool transparent) {
  FILE *stream = fopen(test_path("a.gif"), "wb");
  require(stream);
  mote_gif_file *file = mote_gif_open(stream, WIDTH, HEIGHT, &palette, transparent);
  mote_dither *dither = mote_dither_create(&palette, !transparent);
  for (int i = 0; i < count; i++) {
    uint8_t indices[AREA];
    mote_bitmap picture = bitmap_of(i);
    mote_dither_picture(dither, &picture, indices);
    assert_true(mote_gif_add(file, indices, i + 2));
  }
  free(dither);
  assert_true(mote_gif_close(file));
  fclose(stream);

  char *bytes = test_read(test_path("a.gif"), &file_size);
  int *times = NULL;
  int size[3] = {0};
  void *frames = stbi_load_gif_from_memory((uint8_t *)bytes, (int)file_size, &times, &size[0],
                                           &size[1], &size[2], NULL, 4);
  require(frames && size[0] == WIDTH && size[1] == HEIGHT && size[2] == count);
  memcpy(decoded, frames, (size_t)count * sizeof(gif_frame));
  memcpy(delays, times, (size_t)count * sizeof *delays);
  free(frames);
  free(times);
  free(bytes);
}

static void paint_255_colors(int frame) {
  for (int i = 0; i < AREA; i++) {
    int k = i * 7 % 255;
    paint(frame, i % WIDTH, i / WIDTH, k, k % 3, k / 2 * 37 % 256);
  }
}

TEST(colors_that_fit_are_exact_and_frames_keep_their_times) {
  paint_255_colors(0);
  paint_255_colors(1);
  paint_255_colors(2);
  paint(2, WIDTH - 1, HEIGHT - 1, 0, 0, 0);
  paint(2, 5, 9, 0, 0, 0);
  round_trip(3, palette_for(3), false);
  assert_memory_equal(decoded, given, 3 * sizeof(gif_frame));
  assert_memory_equal(delays, ((int[]){20, 30, 40}), 3 * sizeof(int));
}

TEST(a_frame_costs_only_what_changed) {
  paint_255_colors(0);
  round_trip(1, palette_for(1), false);
  size_t alone = file_size;
  paint_255_colors(1);
  paint(1, 30, 20, 0, 0, 0);
  round_trip(2, palette_for(2), false);
  /* 8 bytes of timing, 10 of place, and three 9-bit codes in a block of 7. */
  assert_int_equal(file_size - alone, 25);
}

TEST(a_transparent_frame_leaves_nothing_behind) {
  memset(given, 0, sizeof given);
  paint(0, 3, 4, 255, 0, 0);
  paint(1, 40, 30, 0, 0, 0);
  paint(1, 50, 35, 0, 255, 0);
  paint(3, 3, 4, 255, 0, 0);
  round_trip(4, palette_for(4), true);
  assert_memory_equal(decoded, given, 4 * sizeof(gif_frame));

  memset(given, 0, sizeof given);
  round_trip(2, palette_for(2), true);
  assert_memory_equal(decoded, given, 2 * sizeof(gif_frame));
}

TEST(partial_alpha_covers_its_share) {
  for (int sixteenths = 0; sixteenths <= 16; sixteenths++) {
    memset(given[0], sixteenths * 255 / 16, sizeof(gif_frame));
    mote_bitmap picture = bitmap_of(0);
    mote_dither_alpha(&picture);
    int sum = 0;
    for (int i = 0; i < AREA; i++) {
      sum += picture.pixels[4 * i + 3];
    }
    assert_int_equal(sum, 255 * AREA * sixteenths / 16);
  }
}

TEST(a_missing_color_is_mixed_and_stands_still) {
  for (int i = 0; i < 2 * AREA; i++) {
    int grey = 100 + i % WIDTH / 4;
    paint(i / AREA, i % WIDTH, i % AREA / WIDTH, grey, grey, grey);
  }
  paint(1, 0, 0, 116, 116, 116);
  round_trip(2, (mote_palette){{{100, 100, 100}, {116, 116, 116}, {255, 0, 0}}, 3}, false);
  for (int block = 0; block < 16; block++) {
    int sum = 0;
    for (int i = 0; i < 16; i++) {
      sum += decoded[0][i / 4][4 * block + i % 4][0];
    }
    assert_near(sum / 16.0, 100 + block, 3.5); /* the nearest colour alone would be out by 8 */
  }
  assert_memory_equal(decoded[0][0][1], decoded[1][0][1], sizeof(gif_frame) - 4);
}

/* 147,456 colours fill a box of 128 x 96 x 96 levels. Cut into 255 equal cubes, each has a side of
 * 16.7, which gives a mean square error of 16.7^2 / 12 = 23 in each channel. Favouring green over
 * blue makes that 25. */
TEST(a_great_many_colors_are_shared_out_evenly) {
  for (int i = 0; i < MOST_FRAMES * AREA; i++) {
    int x = i % WIDTH;
    int y = i % AREA / WIDTH;
    paint(i / AREA, x, y, 2 * x, 2 * y, i / AREA * 2);
  }
  round_trip(MOST_FRAMES, palette_for(MOST_FRAMES), true);
  double squares = 0;
  for (size_t i = 0; i < sizeof given; i++) {
    int error = ((uint8_t *)given)[i] - ((uint8_t *)decoded)[i];
    squares += error * error;
  }
  assert_near(squares / (3 * MOST_FRAMES * AREA), 25, 3);
}

TEST(a_flat_background_and_a_brief_spark_keep_their_colors) {
  for (int i = 0; i < 8 * AREA; i++) {
    int x = i % WIDTH;
    int y = i % AREA / WIDTH;
    bool smoke = y < 16;
    paint(i / AREA, x, y, smoke ? x : 20, smoke ? 4 * y : 22, smoke ? i / AREA * 4 : 26);
  }
  paint(5, 9, 40, 255, 240, 90);
  round_trip(8, palette_for(8), false);
  assert_memory_equal(decoded[5][16], given[5][16], (HEIGHT - 16) * sizeof given[5][16]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(colors_that_fit_are_exact_and_frames_keep_their_times),
      cmocka_unit_test(a_frame_costs_only_what_changed),
      cmocka_unit_test(a_transparent_frame_leaves_nothing_behind),
      cmocka_unit_test(partial_alpha_covers_its_share),
      cmocka_unit_test(a_missing_color_is_mixed_and_stands_still),
      cmocka_unit_test(a_great_many_colors_are_shared_out_evenly),
      cmocka_unit_test(a_flat_background_and_a_brief_spark_keep_their_colors),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
