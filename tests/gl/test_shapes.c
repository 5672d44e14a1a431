/* Where sprites, strips and meshes land, and how they meet the scene. */
#include "gl/offscreen.h"

#define BLACK "'background': '#000', "
/* From 30 degrees above, so heights shrink by cos 30 and depths by sin 30. */
#define ABOVE "'camera': {'position': [0, 2.5, 4.330127], 'target': [0, 0, 0], 'height': 2}"
#define WALL                                                                                       \
  "'models': {'wall': {'file': 'builtin:cube', 'position': [0, 0, -2], 'scale': 4,"                \
  "'color': '#000', 'lit': 0}}, "

static void shoot_square(const char *keys, const char *stage) {
  offscreen_shoot(test_format("{" SQUARE "'size': 1, %s, 'stage': {" BLACK "%s}}", keys, stage),
                  0.5);
}

TEST(size_aspect_pivot_and_angle) {
  shoot_square("'aspect': 0.5", FRONT);
  assert_box(-0.5, 0.5, -0.25, 0.25);
  shoot_square("'aspect': 0.75, 'pivot': [0, -0.5]", FRONT);
  assert_box(-0.5, 0.5, 0, 0.75);
  shoot_square("'aspect': 0.75, 'pivot': [0, -0.5], 'angle': 90", FRONT);
  assert_box(-0.75, 0, -0.5, 0.5);
}

TEST(facings_foreshorten_as_they_should) {
  shoot_square("'facing': 'camera'", ABOVE);
  assert_box(-0.5, 0.5, -0.5, 0.5);
  shoot_square("'facing': 'upright'", ABOVE);
  assert_box(-0.5, 0.5, -0.433, 0.433);
  shoot_square("'facing': 'ground', 'pivot': [0, -0.5]", ABOVE);
  assert_box(-0.5, 0.5, 0, 0.5);
  shoot_square("'facing': 'emitter', 'rotation': [0, 60, 0]", FRONT);
  assert_box(-0.25, 0.25, -0.5, 0.5);
  shoot_square("'spin_axis': [1, 0, 0], 'spin': 120", FRONT);
  assert_box(-0.5, 0.5, -0.25, 0.25);
}

TEST(stretch_follows_the_visible_movement) {
  shoot_square("'aspect': 0.25, 'velocity': [1, 0, 3], 'offset': [-0.5, 0, -2], 'stretch': 0.5,"
               "'pivot': [0, 0.5]",
               FRONT);
  assert_box(-0.75, 0, -0.5, 0.5);
  shoot_square("'facing': 'velocity', 'stretch': 1", FRONT);
  assert_box(-0.5, 0.5, -0.5, 0.5);
}

TEST(soft_edges_fade_with_the_gap_behind) {
  const double gaps[] = {0.05, 0.25, 0.4, 0.9};
  const char *cameras[] = {FRONT, "'camera': {'position': [0, 0, 5], 'target': [0, 0, 0]}"};
  for (int i = 0; i < 8; i++) {
    shoot_square(test_format("'softness': 0.5, 'offset': [0, 0, %g]", gaps[i % 4]),
                 test_format(WALL "%s", cameras[i / 4]));
    assert_near(offscreen_at(0, 0).r, 255 * fmin(gaps[i % 4] / 0.5, 1), 2);
  }
}

TEST(scenery_hides_particles_unless_they_are_offset) {
  const char *stage = WALL "'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'fov': 22.62}";
  shoot_square("'offset': [0, 0, -0.01]", stage);
  assert_int_equal(offscreen_blot().count, 0);
  shoot_square("'offset': [0, 0, -0.01], 'depth_offset': 2", stage);
  assert_box(-0.5, 0.5, -0.5, 0.5);
}

TEST(a_sprite_on_the_ground_does_not_fight_with_it) {
  shoot_square("'facing': 'ground'", "'ground': '#000', " ABOVE);
  assert_near(offscreen_blot().count, 32 * 16, 32);
}

TEST(near_fade_grows_from_the_eye) {
  shoot_square("'near_fade': 4, 'offset': [0, 0, 4]", FRONT);
  assert_near(offscreen_at(0, 0).r, 255 / 4.0, 2);
}

TEST(lit_smoke_is_brighter_toward_the_sun) {
  shoot_square("'lit': 1", "'sun': {'direction': [1, 0, 0]}, " FRONT);
  assert_true(offscreen_at(-0.4, 0).r > offscreen_at(0.4, 0).r + 60);
  shoot_square("'lit': 0", "'sun': {'direction': [1, 0, 0]}, " FRONT);
  assert_int_equal(offscreen_at(0.4, 0).r, 255);
}

TEST(meshes_are_instanced_turned_and_lit) {
  offscreen_shoot(
      "{'bursts': [{'count': 2}], 'mesh': 'builtin:cube', 'size': 0.5, 'lit': 1,"
      "'offset': ['index - 0.5', 0, 0], 'spin_axis': [0, 1, 0], 'angle': 45, 'stage': {" BLACK
      "'sun': {'direction': [1, 0, 0], 'color': '#fff', 'ambient': '#000'}, " FRONT "}}",
      0.5);
  assert_int_equal(offscreen.stats.draw_calls, 1);
  assert_box(-0.854, 0.5, -0.25, 0.25);
  assert_near(offscreen_at(0.3, 0).r, 255 * sqrt(0.5), 2);
  assert_near(offscreen_at(0.7, 0).r, 0, 1);
}

TEST(haze_bends_the_scene_and_adds_no_colour) {
  const char *json = "{'emitters': {'edge': {" SQUARE "'size': 2, 'offset': [-0.8, 0, 0]},"
                     "'haze': {" ONE "'size': 1.5, 'color': '#f00', 'distortion': %g}},"
                     "'stage': {" BLACK FRONT "}}";
  offscreen_shoot(test_format(json, 0.001), 0.5);
  assert_rgb(offscreen_at(0.27, 0), 0, 0, 0, 0);
  assert_rgb(offscreen_at(0.1, 0), 255, 255, 255, 1);
  offscreen_shoot(test_format(json, 4.0), 0.5);
  assert_rgb(offscreen_at(0.27, 0), 255, 255, 255, 1);
  assert_rgb(offscreen_at(0.9, 0), 0, 0, 0, 0);
}

static void travel(bool teleport) {
  offscreen_stage("{" ONE "'space': 'local', 'size': 0.1, 'position': [-0.7, 0, 0],"
                  "'trail': {'lifetime': 5, 'width': 0.2, 'texture': 'builtin:square',"
                  "'color_over_length': '#fff', 'width_over_length': 1},"
                  "'stage': {" BLACK FRONT "}}",
                  0.1);
  for (int step = 1; step <= 20; step++) {
    mote_transform to = mote_transform_at(0.02f * (float)step + (step > 10 ? 1.0f : 0.0f), 0, 0);
    (teleport && step == 11 ? mote_instance_teleport : mote_instance_move)(
        mote_stage_world(offscreen.stage), mote_stage_instance(offscreen.stage), to);
    mote_stage_update(offscreen.stage, 1.0 / 30);
  }
  offscreen_draw();
}

TEST(a_trail_has_no_gaps_but_never_spans_a_teleport) {
  travel(false);
  for (int i = -6; i <= 6; i++) {
    assert_int_equal(offscreen_at(i * 0.1, 0.07).r, 255);
  }
  assert_int_equal(offscreen_at(0, 0.15).r, 0);
  travel(true);
  assert_int_equal(offscreen_at(0.58, 0.07).r, 255);
  for (int i = -4; i <= 4; i++) {
    assert_int_equal(offscreen_at(i * 0.1, 0).r, 0);
  }
}

TEST(a_ribbon_joins_its_particles) {
  offscreen_shoot("{'bursts': [{'count': 4}], 'offset': ['index * 0.5 - 0.75', 0, 0], 'size': 0.25,"
                  "'ribbon': {}, 'texture': 'builtin:square', 'stage': {" BLACK FRONT "}}",
                  0.5);
  assert_box(-0.75, 0.75, -0.125, 0.125);
  assert_int_equal(offscreen_blot().count, 48 * 8);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      OFFSCREEN_TEST(size_aspect_pivot_and_angle),
      OFFSCREEN_TEST(facings_foreshorten_as_they_should),
      OFFSCREEN_TEST(stretch_follows_the_visible_movement),
      OFFSCREEN_TEST(soft_edges_fade_with_the_gap_behind),
      OFFSCREEN_TEST(scenery_hides_particles_unless_they_are_offset),
      OFFSCREEN_TEST(a_sprite_on_the_ground_does_not_fight_with_it),
      OFFSCREEN_TEST(near_fade_grows_from_the_eye),
      OFFSCREEN_TEST(lit_smoke_is_brighter_toward_the_sun),
      OFFSCREEN_TEST(meshes_are_instanced_turned_and_lit),
      OFFSCREEN_TEST(haze_bends_the_scene_and_adds_no_colour),
      OFFSCREEN_TEST(a_trail_has_no_gaps_but_never_spans_a_teleport),
      OFFSCREEN_TEST(a_ribbon_joins_its_particles),
  };
  return cmocka_run_group_tests(tests, offscreen_open, offscreen_close);
}
