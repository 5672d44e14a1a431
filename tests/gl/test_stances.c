/* Pictures of beams, tilt, thickness, headings and rows of frames, and how they are framed. */
#include "gl/offscreen.h"

static void shoot(const char *keys, double time) {
  offscreen_shoot(test_format("{%s, 'stage': {'background': '#000', " FRONT "}}", keys), time);
}

/* Red over green. */
static void write_halves(void) {
  static const uint8_t halves[] = {255, 0, 0, 255, 0, 255, 0, 255};
  offscreen_write_png("halves.png", halves, 1, 2);
}

#define HALVES "'texture': {'file': 'halves.png', 'filter': 'nearest'}"
#define ACROSS "'from': [-0.75, 0, 0], 'to': [0.75, 0, 0], 'width': 0.5"

TEST(a_beam_covers_its_line) {
  shoot(SQUARE "'beam': {" ACROSS "}", 0.5);
  assert_box(-0.75, 0.75, -0.25, 0.25);
  shoot(SQUARE "'beam': {" ACROSS ", 'sag': 0.5}", 0.5);
  assert_near(offscreen_blot().bottom, -0.75, 0.04);
  shoot(SQUARE "'flat': true, 'beam': {" ACROSS ", 'jitter': 0.5}", 0.5);
  assert_near(fmax(offscreen_blot().top, -offscreen_blot().bottom), 0.75, 0.06);
  shoot(SQUARE "'offset': [50, 0, 0], 'beam': {'to': [-50, 0, 0], 'width': 0.5}", 0.5);
  assert_rgb(offscreen_at(0.5, 0), 255, 255, 255, 0);
}

TEST(a_beam_takes_its_emitters_surface_unless_it_has_its_own) {
  write_halves();
  shoot(ONE HALVES ", 'flip': [0, 1], 'material': {'intensity': 0.5}, 'beam': {" ACROSS "}", 0.5);
  assert_rgb(offscreen_at(-0.5, 0), 0, 127.5, 0, 1);
  shoot(SQUARE "'material': {'intensity': 0.5},"
               "'beam': {" ACROSS ", " HALVES ", 'material': {'intensity': 'age / 2'}}",
        0.5);
  assert_rgb(offscreen_at(-0.5, 0), 63.75, 0, 0, 1);
}

TEST(textures_tile_and_scroll_along_beams_and_trails) {
  const char *strips[] = {
      "'beam': {" ACROSS,
      "'size': 0, 'offset': [0.75, 0, 0], 'velocity': [-3, 0, 0], 'trail': {'width': 0.5"};
  write_halves();
  for (int i = 0; i < 4; i++) {
    int moved = i / 2; /* by half a repeat */
    shoot(test_format(ONE "%s, " HALVES ", 'tile': 0.5, 'scroll': %d}", strips[i % 2], moved), 0.5);
    for (int band = 0; band < 6; band++) {
      assert_int_equal(offscreen_at(-0.625 + 0.25 * band, 0).g, 255 * ((band + moved) % 2));
    }
  }
}

TEST(tilt_and_thickness_shape_the_outline) {
  shoot(SQUARE "'size': 1, 'tilt': [60, 0, 0]", 0.5);
  assert_box(-0.5, 0.5, -0.25, 0.25);
  shoot("'bursts': [{'count': 1}], 'mesh': 'builtin:cube', 'size': 0.5, 'tilt': [0, 90, 0],"
        "'thickness': 1.5, 'thickness_over_life': [1, 3]",
        1);
  assert_box(-0.75, 0.75, -0.25, 0.25);
}

/* At x = a / 2 on x^2 / a^2 + z^2 / c^2 = 1, the normal is along (1 / a, sqrt 3 / c). */
TEST(thickness_bends_normals) {
  offscreen_shoot("{" ONE "'mesh': {'type': 'dome', 'to': 180}, 'blend': 'opaque', 'size': 1.9375,"
                  "'thickness': 0.5, 'lit': 1, 'stage': {'sun': {'direction': [-1, 0, 0],"
                  "'color': '#fff', 'ambient': '#000'}, " FRONT "}}",
                  0.5);
  assert_near(offscreen_at(0.48, 0).r, 255 / sqrt(13), 3);
}

TEST(an_arrow_stays_level_in_the_wall) {
  shoot(SQUARE "'offset': [-1, 0, 0], 'velocity': [9, 0, 0], 'aspect': 4, 'stretch': 0.1,"
               "'colliders': [{'type': 'plane', 'normal': [-1, 0, 0], 'response': 'stick'}]",
        0.5);
  assert_box(-0.5, 0.5, -0.125, 0.125);
}

TEST(blended_frames_come_round_within_their_row) {
  static const uint8_t cells[] = {255, 255, 255, 255, 255, 255, 255, 255, 255, 0, 0,   255,
                                  0,   255, 0,   255, 0,   0,   255, 255, 0,   0, 255, 255};
  offscreen_write_png("cells.png", cells, 2, 3);
  shoot(ONE "'texture': {'file': 'cells.png', 'grid': [2, 3]},"
            "'flipbook': {'row': 1, 'fps': 1, 'blend': true}",
        1.25);
  assert_rgb(offscreen_at(0, 0), 63.75, 191.25, 0, 1.5);
}

TEST(a_meshs_texture_does_not_bleed_round_from_its_far_edge) {
  static const uint8_t ramp[] = {0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9, 255, 255, 255, 255, 255};
  offscreen_write_png("ramp.png", ramp, 1, 4);
  shoot(ONE "'mesh': 'builtin:cylinder', 'texture': 'ramp.png', 'size': 1.5", 0.5);
  assert_rgb(offscreen_at(0, 0.74), 0, 0, 0, 0);
  assert_rgb(offscreen_at(0, -0.74), 255, 255, 255, 0);
}

TEST(automatic_framing_fills_the_picture_and_cuts_nothing) {
  const char *subjects[] = {
      SQUARE "'beam': {'from': [20, 30, 0], 'to': [5, 0, 0], 'jitter': 2, 'width': 1}",
      SQUARE "'size': 0, 'offset_over_life': ['sin(age * 360)', 'cos(age * 360)', 0],"
             "'trail': {'width': 1.5, 'lifetime': 1, 'texture': 'builtin:square'}",
      SQUARE "'aspect': 8, 'pivot': [0, -0.5], 'tilt': [0, 0, 90]",
      ONE "'mesh': {'type': 'tube', 'height': 8}, 'tilt': [0, 0, 90]",
      ONE "'mesh': 'builtin:sphere', 'thickness': 8, 'rotation': [0, 90, 0]",
      SQUARE "'flat': true, 'aspect': 4, 'pivot': [0, -0.5], 'scale': [1, -1, 1]"};
  for (size_t i = 0; i < sizeof subjects / sizeof *subjects; i++) {
    offscreen_shoot(test_format("{%s, 'stage': {'background': '#000'}}", subjects[i]), 2);
    blot seen = offscreen_blot();
    assert_true(seen.left > -1 && seen.right < 1 && seen.bottom > -1 && seen.top < 1);
    assert_near(fmax(seen.right - seen.left, seen.top - seen.bottom), 1.65, 0.33);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      OFFSCREEN_TEST(a_beam_covers_its_line),
      OFFSCREEN_TEST(a_beam_takes_its_emitters_surface_unless_it_has_its_own),
      OFFSCREEN_TEST(textures_tile_and_scroll_along_beams_and_trails),
      OFFSCREEN_TEST(tilt_and_thickness_shape_the_outline),
      OFFSCREEN_TEST(thickness_bends_normals),
      OFFSCREEN_TEST(an_arrow_stays_level_in_the_wall),
      OFFSCREEN_TEST(blended_frames_come_round_within_their_row),
      OFFSCREEN_TEST(a_meshs_texture_does_not_bleed_round_from_its_far_edge),
      OFFSCREEN_TEST(automatic_framing_fills_the_picture_and_cuts_nothing),
  };
  return cmocka_run_group_tests(tests, offscreen_open, offscreen_close);
}
