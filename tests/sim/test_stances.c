/* How particles stand: tilt, thickness and headings. Also rows of frames, and ribbons by parent. */
#include "sim/rig.h"

#define RING "'mesh': {'type': 'ring'}, "

static mote_vec3 turned(size_t index, float x, float y, float z) {
  const float *q = rig_extra(0, index)->orientation;
  return mote_quat_rotate((mote_quat){q[0], q[1], q[2], q[3]}, mote_v3(x, y, z));
}

static void build(const char *keys, double seconds) {
  rig_play(keys);
  rig_run(seconds);
  require(rig_build() > 0);
}

TEST(tilt_turns_about_z_then_x_then_y) {
  build(ONE "'tilt': [90, 0, 0]", 0.1);
  assert_int_equal(mote_world_batch(rig.world, 0)->material->facing, MOTE_FACING_ORIENTED);
  assert_vector(turned(0, 0, 1, 0), 0, 0, 1, 1e-5);
  build(ONE RING "'tilt': [90, 90, 90]", 0.1);
  assert_vector(turned(0, 1, 0, 0), 1, 0, 0, 1e-5);
  assert_vector(turned(0, 0, 1, 0), 0, 0, 1, 1e-5);
  build(ONE RING "'rotation': [20, 50, -70]", 0.1);
  mote_vec3 expected = turned(0, 1, 2, 3);
  build(ONE RING "'tilt': [20, 50, -70]", 0.1);
  assert_vector(turned(0, 1, 2, 3), expected.x, expected.y, expected.z, 1e-4);
}

TEST(tilt_lies_between_the_emitters_turn_and_the_particles_own) {
  build(ONE "'rotation': [0, 90, 0], 'tilt': [90, 0, 0], 'angle': 90", 0.1);
  assert_vector(turned(0, 1, 0, 0), 1, 0, 0, 1e-5);
  build(ONE "'facing': 'ground', 'tilt': [0, 90, 0]", 0.1);
  assert_vector(turned(0, 0, 1, 0), -1, 0, 0, 1e-5);
  assert_vector(turned(0, 0, 0, 1), 0, 1, 0, 1e-5);
  build(ONE RING "'facing': 'velocity', 'velocity': [1, 0, 0], 'tilt': [-90, 0, 0]", 0.1);
  assert_vector(turned(0, 0, 0, 1), 1, 0, 0, 1e-5);
  build("'bursts': [{'count': 2}], 'sort': 'none', 'tilt': [0, 0, 'burst_index * 90']", 0.1);
  assert_vector(turned(1, 1, 0, 0), 0, 1, 0, 1e-5);
}

TEST(thickness_scales_a_meshs_z) {
  build("'bursts': [{'count': 1}], " RING "'size': 2, 'scale': 1.5, 'thickness': 4,"
        "'thickness_over_life': [1, 3]",
        1);
  assert_near(rig_extra(0, 0)->thickness, 24, 1e-4);
  assert_near(rig_extra(0, 0)->reserved, 24, 1e-4);
  assert_near(rig.particles[0].thickness, 24, 1e-4);
  mote_vec3 low, high;
  mote_instance_bounds(rig.world, rig.instance, &low, &high);
  assert_true(high.z >= 12 && low.z <= -12);
  build(ONE RING "'size': 2", 0.1);
  assert_near(rig_extra(0, 0)->thickness, 0, 0);
  assert_near(rig.particles[0].thickness, 2, 0);
  build(ONE RING "'thickness': 0", 0.1);
  assert_true(rig_extra(0, 0)->thickness > 0 && rig_extra(0, 0)->thickness < 1e-9f);
}

TEST(what_comes_to_rest_keeps_its_heading) {
  const char *stops[] = {
      "'velocity': [9, 0, 0], 'colliders': [{'type': 'plane', 'point': [1, 0, 0],"
      "'normal': [-1, 0, 0], 'response': 'stick'}]",
      "'velocity': [9, 0, 0], 'colliders': [{'type': 'plane', 'point': [0.01, 0, 0],"
      "'normal': [-1, 0, 0], 'response': 'stick'}]",
      "'velocity': [2, 0, 0], 'gravity': [0, -9.8, 0], 'offset': [0, 0.1, 0],"
      "'colliders': [{'type': 'plane', 'bounce': 0, 'friction': 0.5}]",
      "'velocity': [2, 0, 0], 'drag': 60",
      "'velocity': [0, 2, 0], 'drag': 60, 'wind': ['time < 1', 0, 0]",
      "'velocity': [2, 0, 0], 'speed_over_life': 'age < 1'",
      "'velocity': [2, 0, 0], 'max_speed': 'time < 1'",
      "'velocity_over_life': ['age < 1', 0, 0]",
      "'offset_over_life': ['min(age, 1)', 0, 0]",
      "'velocity': [0, 2, 0], 'drag': 60, 'space': 'local', 'rotation': [0, 0, -90]"};
  for (size_t i = 0; i < sizeof stops / sizeof *stops; i++) {
    build(test_format(ONE "'facing': 'velocity', %s", stops[i]), 4);
    assert_near(mote_v3_length(rig.particles[0].velocity), 0, 1e-6);
    const float *v = rig_extra(0, 0)->orientation;
    assert_vector(mote_v3(v[0], v[1], v[2]), 1e-4, 0, 0, 1e-6);
    build(test_format(ONE RING "'facing': 'velocity', %s", stops[i]), 4);
    assert_vector(turned(0, 0, 1, 0), 1, 0, 0, 1e-2);
  }
}

#define GRID "'texture': {'file': 'builtin:square', 'grid': [4, 3]}, "

TEST(a_flipbook_keeps_to_its_row) {
  build(ONE GRID "'flipbook': {'row': 2, 'fps': 10, 'start': 1}", 0.55);
  assert_near(rig_sprite(0, 0)->frame, 8 + 2.5, 1e-3);
  const mote_material *material = mote_world_batch(rig.world, 0)->material;
  assert_int_equal(material->frame_count, 12);
  assert_int_equal(material->row_length, 4);
  build(ONE GRID "'flipbook': {'row': 1, 'fps': 10, 'frames': 3, 'loop': false}", 1);
  assert_near(rig_sprite(0, 0)->frame, 4 + 2, 0);
  build(ONE GRID "'flipbook': {'row': 'index + 4', 'frames': 1}", 1);
  assert_near(rig_sprite(0, 0)->frame, 4, 0);
  int counts[3] = {0};
  build("'bursts': [{'count': 900}], " GRID "'flipbook': {'row': 'random'}", 1.25);
  for (size_t i = 0; i < 900; i++) {
    assert_near(fmodf(rig_sprite(0, i)->frame, 4), 2.5, 1e-3);
    counts[(int)rig_sprite(0, i)->frame / 4]++;
  }
  assert_near(counts[0], 300, 50);
  assert_near(counts[2], 300, 50);
}

TEST(a_ribbon_for_each_parent) {
  build("'emitters': {'tail': {'size': 0.1, 'ribbon': {'per_parent': true}},"
        "'head': {'bursts': [{'count': 5}], 'offset': [0, 'index', 0], 'velocity': [1, 0, 0],"
        "'while_alive': [{'emit': 'tail', 'rate': 10}]}}",
        0.95);
  const size_t each = 2 * 10 + 2; /* ten children, and the join to the next strip */
  assert_int_equal(mote_world_batch(rig.world, 0)->count, 5 * each - 2);
  unsigned seen = 0;
  for (size_t strip = 0; strip < 5; strip++) {
    float y = roundf(rig_vertex(0, strip * each)->position.y);
    seen |= 1u << (int)y;
    for (size_t i = 0; i < 10; i++) {
      assert_vector(rig_vertex(0, strip * each + 2 * i)->position, 0.9 - 0.1 * (double)i, y, 0,
                    0.051);
    }
  }
  assert_int_equal(seen, 31);
}

TEST(keys_that_cannot_go_together_are_refused) {
  const char *cases[][2] = {{"{\"beam\": {}, \"ribbon\": {}}", "both drawn in place"},
                            {"{\"beam\": {}, \"mesh\": \"builtin:cube\"}", "both drawn in place"},
                            {"{\"beam\": {\"points\": 257}}", "256"},
                            {"{\"flipbook\": {\"row\": 1}}", "there is no row 1"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    mote_report *report = NULL;
    assert_null(mote_effect_load(test_write("bad.json", cases[i][0]), NULL, &report));
    assert_contains(mote_report_diagnostic(report, 0)->text, cases[i][1]);
    mote_report_destroy(report);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(tilt_turns_about_z_then_x_then_y),
      cmocka_unit_test(tilt_lies_between_the_emitters_turn_and_the_particles_own),
      cmocka_unit_test(thickness_scales_a_meshs_z),
      cmocka_unit_test(what_comes_to_rest_keeps_its_heading),
      cmocka_unit_test(a_flipbook_keeps_to_its_row),
      cmocka_unit_test(a_ribbon_for_each_parent),
      cmocka_unit_test(keys_that_cannot_go_together_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
