/* `render --loop` with textures that scroll at rates that do not fit the clip. */
#include "export/pictures.h"

#include <math.h>
#include <string.h>

enum { FRAMES = 20 };

/* Of the levels in the middle of the picture. A dissolve between two places flattens the stripes.
 */
static int contrast_of(const picture *frame) {
  int least = 255, most = 0;
  for (int row = SIDE / 4; row < 3 * SIDE / 4; row++) {
    int level = frame->pixels[row * SIDE + SIDE / 2][0];
    least = level < least ? level : least;
    most = level > most ? level : most;
  }
  return most - least;
}

static void expect_clean_loop(const char *keys) {
  test_write_bytes("stripes.tga",
                   "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\4\0\x20\x08"
                   "\0\0\0\xff\0\0\0\xff\xff\xff\xff\xff\xff\xff\xff\xff",
                   34);
  char *text = (char *)test_format("{%s, %s}", keys, flat_stage("#000000"));
  for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
    *quote = '"';
  }
  render(text, "-o f%d.png --time 12 --duration 0.8 --fps 25 --loop");
  picture before = read_frame("f", FRAMES - 1);
  double seam = 0, largest_step = 0;
  for (int i = 0; i < FRAMES; i++) {
    picture frame = read_frame("f", i);
    double step = mean_difference(&before, &frame);
    seam = i == 0 ? step : seam;
    largest_step = fmax(largest_step, i == 0 ? 0 : step);
    assert_in_range(contrast_of(&frame), 250, 255);
    before = frame;
  }
  assert_true(seam > 0 && seam <= largest_step * 1.05);
}

#define FOREVER "'bursts': [{'count': 1}], 'lifetime': 'forever', 'size': 3, "
#define STRIPES "'texture': {'file': 'stripes.tga', 'repeat': [1, 2], 'scroll': [0, 3]}"
#define RIBBON                                                                                     \
  "'bursts': [{'count': 2}], 'lifetime': 'forever', 'size': 3,"                                    \
  "'offset': [0, '3 * index - 1.5', 0], "

TEST(on_a_mesh_that_lives_forever) {
  expect_clean_loop(FOREVER "'mesh': {'type': 'surface'}," STRIPES);
  expect_clean_loop(FOREVER "'mesh': {'type': 'surface'}, 'material': {'color':"
                            "['sin(720 * v - 1100 * age) > 0', 0, 0]}");
}

TEST(on_a_ribbon_and_a_beam) {
  expect_clean_loop(RIBBON "'ribbon': {}," STRIPES);
  expect_clean_loop(RIBBON "'ribbon': {'tile': 1.5, 'scroll': 3}, 'texture': 'stripes.tga'");
  expect_clean_loop(FOREVER "'beam': {'from': [0, 1.5, 0], 'to': [0, -1.5, 0]}," STRIPES);
}

TEST(on_particles_that_die) {
  expect_clean_loop("'release_rate': 5, 'lifetime': 1, 'size': 3, 'texture': 'builtin:square',"
                    "'material': {'color': ['sin(720 * v - 1100 * age) > 0', 0, 0]}");
}

/* Beams that overlap show one pattern, so a copy that scrolled at its own rate would blur it. */
TEST(on_strips_that_die) {
  expect_clean_loop("'release_rate': 5, 'lifetime': 1, 'size': 3, 'blend': 'additive',"
                    "'beam': {'from': [0, 1.5, 0], 'to': [0, -1.5, 0]}," STRIPES);
}

TEST(at_a_rate_halfway_between_two_that_fit) {
  expect_clean_loop(FOREVER "'texture': {'file': 'stripes.tga', 'repeat': [1, 2],"
                            "'scroll': [0, 1.8]}");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(on_a_mesh_that_lives_forever),
      cmocka_unit_test(on_a_ribbon_and_a_beam),
      cmocka_unit_test(on_particles_that_die),
      cmocka_unit_test(on_strips_that_die),
      cmocka_unit_test(at_a_rate_halfway_between_two_that_fit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
