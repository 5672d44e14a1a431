#include "export/pictures.h"

#include <math.h>

enum { FRAMES = 20 };

typedef struct motion {
  double seam, largest_step, mean_level;
} motion;

static motion measure(const char *keys, const char *options) {
  render(test_format("{%s, %s}", keys, flat_stage("#000000")),
         test_format("-o f%%d.png --duration 0.8 --fps 25 %s", options));
  motion result = {0};
  picture before = read_frame("f", FRAMES - 1);
  for (int i = 0; i < FRAMES; i++) {
    picture frame = read_frame("f", i);
    double step = mean_difference(&before, &frame);
    result.seam = i == 0 ? step : result.seam;
    result.largest_step = fmax(result.largest_step, i == 0 ? 0 : step);
    result.mean_level += mean_level(&frame) / FRAMES;
    before = frame;
  }
  return result;
}

/* The plain clip shows that the effect does not loop by itself, and how dense it is. */
static void expect_seamless(const char *keys) {
  motion plain = measure(keys, "--time 12");
  motion looped = measure(keys, "--time 12 --loop");
  print_message("seam / largest step: %.2f plain, %.2f looped; brightness looped / plain: %.2f\n",
                plain.seam / plain.largest_step, looped.seam / looped.largest_step,
                looped.mean_level / plain.mean_level);
  assert_true(plain.seam > 2 * plain.largest_step);
  assert_true(looped.seam > 0 && looped.seam <= looped.largest_step * 1.05);
  assert_near(looped.mean_level / plain.mean_level, 1, 0.12);
}

#define MIST                                                                                       \
  "\"shape\": {\"type\": \"box\", \"size\": 2.5}, \"variance\": 0.4, \"size\": 0.5,"               \
  " \"color\": [[0, 1], [0, 1], [0, 1], 0.5], \"alpha_over_life\": [0, 1, 0]"

TEST(particles_that_outlive_the_period_loop_under_changing_forces) {
  expect_seamless(MIST
                  ", \"release_rate\": 100, \"lifetime\": [2, 3], \"drag\": 1,"
                  " \"forces\": [{\"type\": \"turbulence\", \"strength\": 0.5, \"speed\": 1}]");
}

TEST(a_full_pool_keeps_its_density) {
  expect_seamless(MIST ", \"release_rate\": 1000, \"lifetime\": [1.5, 3], \"max_particles\": 150");
}

TEST(children_and_particles_that_live_forever_loop) {
  expect_seamless(
      "\"emitters\": {"
      "\"parent\": {" MIST ", \"release_rate\": 60, \"lifetime\": 1,"
      " \"on_death\": [{\"emit\": \"child\", \"count\": 2}]},"
      "\"child\": {\"variance\": 0.5, \"lifetime\": 1.5, \"size\": 0.3,"
      " \"alpha_over_life\": [0, 1, 0]},"
      "\"moons\": {\"bursts\": [{\"count\": 5}], \"lifetime\": \"forever\", \"size\": 1,"
      " \"offset\": [[-1, 1], [-1, 1], 0],"
      " \"forces\": [{\"type\": \"orbit\", \"axis\": [0, 0, 1], \"rate\": 40}]}}");
}

TEST(a_stream_that_outlasts_the_period_is_not_piled_up) {
  const char *stream = MIST ", \"release_rate\": 100, \"lifetime\": 2, \"duration\": 20";
  expect_seamless(stream);
  assert_near(measure(stream, "--loop").mean_level / measure(stream, "--time 5").mean_level, 1,
              0.12);
}

TEST(nothing_is_faded_in_a_steady_stream) {
  /* Opaque white squares on black: a dissolve would leave greys. */
  test_write_bytes("white.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08\xff\xff\xff\xff", 22);
  motion looped = measure("\"texture\": \"white.tga\", \"variance\": 1, \"lifetime\": 2", "--loop");
  assert_true(looped.mean_level > 5);
  picture frame = read_frame("f", FRAMES * 3 / 4);
  for (int i = 0; i < PIXELS; i++) {
    assert_true(frame.pixels[i][0] == 0 || frame.pixels[i][0] == 255);
  }
}

TEST(part_of_a_run_has_the_same_pixels_as_the_whole) {
  static const char *const ways[] = {"", "--loop --transparent"};
  for (size_t i = 0; i < 2; i++) {
    const char *clip = test_format("--duration 1 --fps 9 %s", ways[i]);
    render("{" MIST "}", test_format("-o whole/%%03d.png %s", clip));
    render("{" MIST "}", test_format("-o part/%%03d.png --frames 6..7 %s", clip));
    assert_string_equal(test_run("ls -A whole | wc -l; ls -A part; cmp part/006.png whole/006.png;"
                                 "cmp part/007.png whole/007.png; cmp -s part/*.png || echo moves")
                            .out,
                        "9\n006.png\n007.png\nmoves\n");
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(particles_that_outlive_the_period_loop_under_changing_forces),
      cmocka_unit_test(a_full_pool_keeps_its_density),
      cmocka_unit_test(children_and_particles_that_live_forever_loop),
      cmocka_unit_test(a_stream_that_outlasts_the_period_is_not_piled_up),
      cmocka_unit_test(nothing_is_faded_in_a_steady_stream),
      cmocka_unit_test(part_of_a_run_has_the_same_pixels_as_the_whole)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
