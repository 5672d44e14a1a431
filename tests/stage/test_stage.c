/* The camera, automatic framing, and what a stage keeps through changes. */
#include "gl/offscreen.h"
#include "stage/fullest.h"

#define SPARKLE "'texture': 'builtin:square', 'variance': 1, 'release_rate': 300, "

static void assert_fills_the_picture(void) {
  blot seen = offscreen_blot();
  assert_true(fmax(seen.right - seen.left, seen.top - seen.bottom) > 1.5);
  assert_near(seen.left + seen.right, 0, 0.35);
  assert_near(seen.bottom + seen.top, 0, 0.35);
}

TEST(framing_suits_any_scale_and_place) {
  const double scales[] = {0.01, 1, 300};
  for (int i = 0; i < 3; i++) {
    offscreen_shoot(
        test_format("{" SPARKLE "'scale': %g, 'position': [%g, 9, -4]}", scales[i], scales[i] * 40),
        3);
    assert_fills_the_picture();
  }
}

TEST(a_few_strays_do_not_shrink_the_effect) {
  offscreen_stage("{'emitters': {'main': {" SPARKLE "}}}", 3);
  mote_view alone = mote_stage_view(offscreen.stage);
  offscreen_stage(
      "{'emitters': {'main': {" SPARKLE "}, 'stray': {'release_rate': 1, 'speed': 200}}}", 3);
  mote_view view = mote_stage_view(offscreen.stage);
  assert_near(mote_view_span(&view) / mote_view_span(&alone), 1, 0.15);
}

TEST(a_one_shot_is_framed_over_its_whole_life) {
  offscreen_shoot("{'bursts': [{'count': 1}], 'lifetime': 1, 'size': 1, 'velocity': [0, 4, 0],"
                  "'texture': 'builtin:square'}",
                  0.02);
  assert_near(offscreen_blot().bottom, -0.88, 0.11);
  mote_stage_seek(offscreen.stage, 0.95);
  offscreen_draw();
  assert_near(offscreen_blot().top, 0.88, 0.11);
}

TEST(a_one_shot_whose_lifetime_has_no_known_bound_is_framed) {
  offscreen_stage("{'bursts': [{'count': 2}], 'lifetime': '1 + burst_index',"
                  "'position': [50, 0, 0]}",
                  0);
  assert_near(mote_stage_view(offscreen.stage).target.x, 50, 0.1);
}

TEST(a_huge_effect_is_thinned_and_not_cut_short) {
  offscreen_stage("{'release_rate': 40000, 'lifetime': 1, 'velocity': [0, 10, 0], 'size': 0.01}",
                  0);
  mote_view view = mote_stage_view(offscreen.stage);
  assert_near(mote_view_span(&view), 11, 1);
}

TEST(a_flat_effect_is_seen_square_on) {
  offscreen_shoot("{" SPARKLE "'flat': true}", 3);
  mote_view view = mote_stage_view(offscreen.stage);
  assert_true(view.orthographic);
  assert_near(view.position.y, view.target.y, 1e-5);
  assert_fills_the_picture();
}

TEST(a_decal_is_seen_from_above) {
  offscreen_shoot("{" SQUARE "'facing': 'ground'}", 1);
  blot seen = offscreen_blot();
  assert_true(seen.top - seen.bottom > 0.4 * (seen.right - seen.left));
}

TEST(weather_gathers_round_the_camera_wherever_it_is) {
  offscreen_shoot("{" SQUARE "'follow': 'camera', 'follow_rotation': 'full', 'space': 'local',"
                  "'offset': [0, 0, -2]}",
                  0.5);
  assert_int_equal(offscreen_at(0, 0).r, 255);
  mote_view view = mote_stage_view(offscreen.stage);
  mote_view_orbit(&view, 130, 40);
  mote_view_pan(&view, 3, 1);
  mote_stage_set_view(offscreen.stage, &view);
  mote_stage_update(offscreen.stage, 0.1);
  mote_stage_update(offscreen.stage, 0.1);
  offscreen_draw();
  assert_int_equal(offscreen_at(0, 0).r, 255);
}

TEST(the_stage_camera_moves_until_a_view_is_set) {
  offscreen_stage("{'stage': {'camera': {'position': ['time', 0, 5], 'target': [0, 1, 0]}}}", 2);
  mote_view view = mote_stage_view(offscreen.stage);
  assert_near(view.position.x, 2, 1e-5);
  mote_stage_set_view(offscreen.stage, &view);
  mote_stage_seek(offscreen.stage, 3);
  assert_near(mote_stage_view(offscreen.stage).position.x, 2, 1e-5);
  mote_stage_set_view(offscreen.stage, NULL);
  assert_near(mote_stage_view(offscreen.stage).position.x, 3, 1e-5);
}

TEST(orbit_zoom_and_pan) {
  mote_view view = {.position = {0, 0, 2}, .fov = 90};
  mote_view_orbit(&view, 90, 0);
  mote_view_zoom(&view, 2);
  assert_near(view.position.x, 4, 1e-5);
  mote_view_pan(&view, 0.25f, 0);
  assert_near(view.target.z, -2, 1e-5);
  mote_view_orbit(&view, 0, 500);
  assert_near(view.position.y, 4, 1e-3);
}

static uint64_t hash(void) {
  return mote_instance_hash(mote_stage_world(offscreen.stage),
                            mote_stage_instance(offscreen.stage));
}

static void play(const char *json, uint32_t seed) {
  offscreen_stage(json, 0);
  mote_stage_set_seed(offscreen.stage, seed);
  mote_instance_set_number(mote_stage_world(offscreen.stage), mote_stage_instance(offscreen.stage),
                           "pace", 3);
  mote_instance_restart(mote_stage_world(offscreen.stage), mote_stage_instance(offscreen.stage));
  mote_stage_seek(offscreen.stage, 1.5);
}

TEST(a_new_effect_or_seed_gives_what_a_fresh_start_would) {
  const char *json = "{'params': {%s 'pace': {'default': 1}}, 'variance': 1, 'follow': 'cart',"
                     "'stage': {'models': {'cart': {'file': 'builtin:cube',"
                     "'position': ['pace * time', 0, 0]}}}}";
  const char *edited = test_format(json, "'first': {'default': 5},");
  play(edited, 7);
  uint64_t fresh = hash();

  play(test_format(json, ""), 7);
  mote_effect *effect = offscreen_load(edited);
  require(mote_stage_set_effect(offscreen.stage, effect));
  mote_effect_release(effect);
  assert_near(mote_stage_time(offscreen.stage), 1.5, 1e-9);
  assert_int_equal(hash(), fresh);

  play(edited, 8);
  assert_int_not_equal(hash(), fresh);
  mote_stage_set_seed(offscreen.stage, 7);
  assert_int_equal(hash(), fresh);
}

static mote_fullest fullest_of(const char *text) {
  offscreen_stage(text, 0);
  return mote_stage_fullest(offscreen.stage, 1);
}

#define SWELLS "'size_over_life': [[0, 0], [0.25, 1], [1, 0]]"

TEST(the_fullest_moment_is_found_however_brief_or_late) {
  const double lifetimes[] = {0.04, 0.1, 4}, delays[] = {0, 7, 500};
  for (int i = 0; i < 9; i++) {
    double lifetime = lifetimes[i % 3], delay = delays[i / 3];
    mote_fullest found = fullest_of(
        test_format("{'bursts': [{'count': 1}], 'size': 1, 'lifetime': %g, 'delay': %g, " SWELLS
                    ", 'stage': {'camera': {'position': [0, 0, 3], 'target': [0, 0, 0]}}}",
                    lifetime, delay));
    assert_false(found.endless);
    assert_near(found.time, delay + lifetime / 4, fmin(lifetime / 5, 0.02));
  }
}

TEST(a_burst_is_fullest_once_it_has_spread) {
  mote_fullest found = fullest_of("{'bursts': [{'count': 200}], 'lifetime': 1, 'size': 0.1,"
                                  "'speed': [1, 4], 'spread': 180,"
                                  "'alpha_over_life': [[0, 1], [1, 0]]}");
  assert_near(found.time, 0.55, 0.3);
}

TEST(a_flash_is_found_beside_what_stays_for_ever) {
  mote_fullest found = fullest_of(
      "{'emitters': {'mark': {'bursts': [{'count': 1}], 'lifetime': 'forever', 'size': 0.2},"
      "'flash': {'bursts': [{'count': 1}], 'lifetime': 0.2, 'size': 1, " SWELLS "}}}");
  assert_near(found.time, 0.05, 0.02);
}

TEST(a_ruinous_effect_is_thinned_to_find_its_fullest) {
  mote_fullest found = fullest_of("{'bursts': [{'count': 3000000}], 'lifetime': 1, 'size': 0.02,"
                                  "'shape': {'type': 'sphere'}, " SWELLS "}");
  assert_near(found.time, 0.25, 0.1);
  found = fullest_of("{'release_rate': 1000000, 'lifetime': 3, 'prewarm': 1, 'speed': 1}");
  assert_true(found.endless);
  assert_near(found.time, 3, 1.1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      OFFSCREEN_TEST(the_fullest_moment_is_found_however_brief_or_late),
      OFFSCREEN_TEST(a_burst_is_fullest_once_it_has_spread),
      OFFSCREEN_TEST(a_flash_is_found_beside_what_stays_for_ever),
      OFFSCREEN_TEST(a_ruinous_effect_is_thinned_to_find_its_fullest),
      OFFSCREEN_TEST(framing_suits_any_scale_and_place),
      OFFSCREEN_TEST(a_few_strays_do_not_shrink_the_effect),
      OFFSCREEN_TEST(a_one_shot_is_framed_over_its_whole_life),
      OFFSCREEN_TEST(a_one_shot_whose_lifetime_has_no_known_bound_is_framed),
      OFFSCREEN_TEST(a_huge_effect_is_thinned_and_not_cut_short),
      OFFSCREEN_TEST(a_flat_effect_is_seen_square_on),
      OFFSCREEN_TEST(a_decal_is_seen_from_above),
      OFFSCREEN_TEST(weather_gathers_round_the_camera_wherever_it_is),
      OFFSCREEN_TEST(the_stage_camera_moves_until_a_view_is_set),
      OFFSCREEN_TEST(orbit_zoom_and_pan),
      OFFSCREEN_TEST(a_new_effect_or_seed_gives_what_a_fresh_start_would),
  };
  return cmocka_run_group_tests(tests, offscreen_open, offscreen_close);
}
