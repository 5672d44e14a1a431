/* The arithmetic of each blend, worked by hand, and the order of drawing. */
#include "gl/offscreen.h"

/* The background is (102, 153, 51) and the particle (204, 51, 102). */
static rgba blended(const char *keys) {
  offscreen_shoot(test_format("{" SQUARE "'size': 1, 'color': '#cc3366', %s,"
                              "'stage': {'background': '#669933', " FRONT "}}",
                              keys),
                  0.5);
  return offscreen_at(0, 0);
}

#define QUARTER "'alpha_over_life': 0.25, "

TEST(alpha_mixes) { assert_rgb(blended(QUARTER "'blend': 'alpha'"), 127.5, 127.5, 63.75, 1.5); }

TEST(additive_adds) {
  assert_rgb(blended(QUARTER "'blend': 'additive'"), 153, 165.75, 76.5, 1.5);
  assert_rgb(blended("'blend': 'additive'"), 255, 204, 153, 1);
}

TEST(multiply_darkens_by_its_alpha) {
  assert_rgb(blended("'blend': 'multiply'"), 102 * 0.8, 153 * 0.2, 51 * 0.4, 1);
  assert_rgb(blended(QUARTER "'blend': 'multiply'"), 102 * 0.95, 153 * 0.8, 51 * 0.85, 1.5);
}

TEST(screen_adds_what_is_left_to_white) {
  assert_rgb(blended("'blend': 'screen'"), 102 + 153 * 0.8, 153 + 102 * 0.2, 51 + 204 * 0.4, 1);
  assert_rgb(blended(QUARTER "'blend': 'screen'"), 102 + 153 * 0.2, 153 + 5.1, 51 + 20.4, 1.5);
}

TEST(opaque_is_all_or_nothing) {
  assert_rgb(blended("'blend': 'opaque', 'alpha_over_life': 0.6"), 204, 51, 102, 1);
  assert_rgb(blended(QUARTER "'blend': 'opaque'"), 102, 153, 51, 0);
}

TEST(the_additive_slide_lets_the_background_through) {
  assert_rgb(blended("'additive_over_life': 0.25"), 204 + 25.5, 51 + 38.25, 102 + 12.75, 1.5);
}

TEST(intensity_multiplies_rgb) { assert_rgb(blended("'intensity': 2"), 255, 102, 204, 1); }

TEST(erosion_takes_the_thinnest_first) {
  const uint8_t ramp[] = {255, 255, 255, 51, 255, 255, 255, 153, 255, 255, 255, 255};
  offscreen_write_png("ramp.png", ramp, 3, 1);
  const char *json = "{" ONE "'size': 2, 'texture': {'file': 'ramp.png', 'filter': 'nearest'},"
                     "'erosion_over_life': %g, 'stage': {'background': '#000', " FRONT "}}";
  offscreen_shoot(test_format(json, 0.2), 0.5);
  assert_near(offscreen_at(-0.7, 0).r, 0, 1);
  assert_near(offscreen_at(0, 0).r, 127.5, 1.5);
  assert_near(offscreen_at(0.7, 0).r, 255, 1);
  offscreen_shoot(test_format(json, 1.0), 0.5);
  assert_int_equal(offscreen_blot().count, 0);
}

/* Red is born first and is nearer; blue is born second and is farther. */
static rgba sorted(const char *keys) {
  offscreen_shoot(test_format("{'bursts': [{'count': 1}, {'time': 0.1, 'count': 1}], 'lifetime': 9,"
                              "'texture': 'builtin:square', 'size': 1, 'offset': [0, 0, '-index'],"
                              "'color': ['1 - index', 0, 'index'], %s 'stage': {" FRONT "}}",
                              keys),
                  0.5);
  return offscreen_at(0, 0);
}

TEST(sorting_decides_what_is_on_top) {
  assert_rgb(sorted(""), 255, 0, 0, 0);
  assert_rgb(sorted("'sort': 'newest_on_top',"), 0, 0, 255, 0);
  assert_rgb(sorted("'sort': 'oldest_on_top',"), 255, 0, 0, 0);
  assert_rgb(sorted("'blend': 'opaque', 'sort': 'newest_on_top',"), 255, 0, 0, 0);
}

TEST(ties_in_depth_do_not_flicker) {
  offscreen_shoot(
      "{'bursts': [{'count': 40}], 'lifetime': 9, 'texture': 'builtin:square', 'size': 1,"
      "'color': [[0, 1], [0, 1], [0, 1]], 'stage': {" FRONT "}}",
      0.1);
  rgba first = offscreen_at(0, 0);
  for (int frame = 0; frame < 10; frame++) {
    mote_stage_update(offscreen.stage, 0.023);
    offscreen_draw();
    assert_rgb(offscreen_at(0, 0), first.r, first.g, first.b, 0);
  }
}

TEST(effects_are_drawn_far_to_near) {
  offscreen_stage("{" SQUARE "'size': 1, 'color': '#f00', 'stage': {" FRONT "}}", 0.1);
  mote_world *world = mote_stage_world(offscreen.stage);
  mote_effect *blue = offscreen_load("{" SQUARE "'size': 1, 'color': '#00f'}");
  mote_world_play(world, blue, mote_v3(0, 0, -1));
  mote_stage_update(offscreen.stage, 0.1);
  offscreen_draw();
  assert_rgb(offscreen_at(0, 0), 255, 0, 0, 0);
  mote_world_play(world, blue, mote_v3(0, 0, 1));
  mote_stage_update(offscreen.stage, 0.1);
  offscreen_draw();
  assert_rgb(offscreen_at(0, 0), 0, 0, 255, 0);
  mote_effect_release(blue);
}

TEST(a_batch_is_one_draw_call) {
  offscreen_shoot("{'emitters': {'a': {'release_rate': 500}, 'b': {'blend': 'additive'}}}", 1);
  assert_int_equal(offscreen.stats.draw_calls, 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      OFFSCREEN_TEST(alpha_mixes),
      OFFSCREEN_TEST(additive_adds),
      OFFSCREEN_TEST(multiply_darkens_by_its_alpha),
      OFFSCREEN_TEST(screen_adds_what_is_left_to_white),
      OFFSCREEN_TEST(opaque_is_all_or_nothing),
      OFFSCREEN_TEST(the_additive_slide_lets_the_background_through),
      OFFSCREEN_TEST(intensity_multiplies_rgb),
      OFFSCREEN_TEST(erosion_takes_the_thinnest_first),
      OFFSCREEN_TEST(sorting_decides_what_is_on_top),
      OFFSCREEN_TEST(ties_in_depth_do_not_flicker),
      OFFSCREEN_TEST(effects_are_drawn_far_to_near),
      OFFSCREEN_TEST(a_batch_is_one_draw_call),
  };
  return cmocka_run_group_tests(tests, offscreen_open, offscreen_close);
}
