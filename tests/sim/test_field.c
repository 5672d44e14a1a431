/* The `field` force, on fields whose formula is known. */
#include "base/text.h"
#include "sim/rig.h"

/* Reading between cells is exact for a formula that is linear in each coordinate. */
static mote_vec3 slanted(mote_vec3 p) {
  return mote_v3(1 + p.y * p.z, 2 * p.x - p.z, p.x * p.y * p.z + 3);
}

static mote_vec3 whirl(mote_vec3 p) { return mote_v3(p.z, 0, -p.x); }

/* 4 x 5 x 6 cells of 1 m, from `low`. */
static void write_field(mote_vec3 (*formula)(mote_vec3), mote_vec3 low) {
  mote_text text = {0};
  mote_text_printf(&text, "4,5,6,%g,%g,%g,%g,%g,%g,", low.x, low.y, low.z, low.x + 4, low.y + 5,
                   low.z + 6);
  for (int i = 0; i < 4 * 5 * 6; i++) {
    int cell[3] = {i % 4, i / 4 % 5, i / 20};
    mote_vec3 v = formula(mote_v3_add(
        low, mote_v3((float)cell[0] + 0.5f, (float)cell[1] + 0.5f, (float)cell[2] + 0.5f)));
    mote_text_printf(&text, "%g,%g,%g,\n", v.x, v.y, v.z);
  }
  test_write("f.fga", mote_text_string(&text));
  mote_text_destroy(&text);
}

static void expect_push(const char *keys, const char *force, mote_vec3 at, mote_vec3 expected) {
  rig_play(test_format(ONE "%s 'offset': [%g, %g, %g], 'forces': [{%s 'type': 'field', 'file': "
                           "'f.fga'}]",
                       keys, at.x, at.y, at.z, force));
  rig_run(1.0 / 60);
  assert_vector(mote_v3_scale(rig.particles[0].velocity, 60), expected.x, expected.y, expected.z,
                2e-3);
}

TEST(it_is_read_between_the_middles_of_cells_and_is_nothing_outside) {
  write_field(slanted, mote_v3(0, 0, 0));
  uint32_t seed = 1;
  for (int i = 0; i < 20; i++) {
    mote_vec3 p =
        mote_v3((float)test_uniform(&seed, 0.5, 3.5), (float)test_uniform(&seed, 0.5, 4.5),
                (float)test_uniform(&seed, 0.5, 5.5));
    expect_push("", "'strength': -2,", p, mote_v3_scale(slanted(p), -2));
  }
  expect_push("", "", mote_v3(3.9f, 0.1f, 5.9f), slanted(mote_v3(3.5f, 0.5f, 5.5f)));
  static const mote_vec3 outside[] = {{4.01f, 1, 1}, {1, -0.01f, 1}, {1, 1, 6.01f}, {1e9f, 1, 1}};
  for (size_t i = 0; i < MOTE_COUNT_OF(outside); i++) {
    expect_push("", "", outside[i], mote_v3(0, 0, 0));
  }
}

TEST(it_is_sized_moved_and_turned_with_its_frame) {
  write_field(slanted, mote_v3(0, 0, 0));
  mote_vec3 p = {1, 2, 4};
  mote_vec3 v = slanted(p);
  expect_push("", "'center': [10, 0, 0],", mote_v3(11, 2, 4), v);
  expect_push("", "'size': [8, 10, 3], 'center': [0, 7, 0],", mote_v3(-2, 6, 0.5f), v);
  expect_push("", "'size': [4, 5, 0],", mote_v3(-1, -0.5f, 99), slanted(mote_v3(1, 2, 3)));
  expect_push("", "'up': 'z',", mote_v3(1, 4, 2), mote_v3(v.x, v.z, v.y));
  expect_push("", "'up': 'z', 'size': [4, 12, 5],", mote_v3(-1, 2, -0.5f), mote_v3(v.x, v.z, v.y));
  expect_push("'flat': true,", "", p, mote_v3(v.x, v.y, 0));
  expect_push("'position': [1, 0, 0],", "'space': 'world',", mote_v3(0, 2, 4), v);
  for (int local = 0; local < 2; local++) {
    const char *space = local ? "'space': 'local'," : "";
    expect_push(test_format("%s 'rotation': [0, 90, 0],", space), "", p, mote_v3(v.z, v.y, -v.x));
    expect_push(test_format("%s 'scale': [-2, 1, 3],", space), "", p,
                mote_v3(-2 * v.x, v.y, 3 * v.z));
  }
}

TEST(a_field_of_one_layer_has_no_end_along_that_axis) {
  test_write("f.fga", "2,1,1, 0,0,0, 2,0,0, 1,0,0, 3,4,0");
  expect_push("", "", mote_v3(1, 50, -50), mote_v3(2, 2, 0));
}

TEST(a_whirl_carries_particles_round_without_spiralling_and_between_steps) {
  write_field(whirl, mote_v3(-2, -2, -3));
  rig_play(ONE "'offset': [1, 0, 0], 'forces': [{'type': 'field', 'file': 'f.fga', 'mode': "
               "'carry'}]");
  rig_run(20);
  assert_vector(rig.particles[0].position, cos(20), 0, -sin(20), 2e-3);
  assert_vector(rig.particles[0].velocity, -sin(20), 0, -cos(20), 1e-2);
  mote_instance_seek(rig.world, rig.instance, 20.008);
  rig_build();
  assert_vector(rig_sprite(0, 0)->position, cos(20.008), 0, -sin(20.008), 2e-3);
}

TEST(the_bits_are_the_same_at_any_width_and_after_a_seek) {
  write_field(slanted, mote_v3(-2, -2, -3));
  const char *keys =
      "'release_rate': 99, 'lifetime': [0.5, 1], 'speed': 4, 'spread': 180, 'forces': [{'type': "
      "'field', 'file': 'f.fga', 'strength': [1, 2]}, {'type': 'field', 'file': 'f.fga', 'mode': "
      "'carry'}, {'type': 'arrive', 'center': ['sin(99 * time)', 0, 0], 'by': [0.7, 1]}]";
  rig_play(keys);
  rig_run_at(4, 144);
  uint64_t played = rig_hash();
  for (mote_simd simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_NEON; simd++) {
    mote_world_def def = mote_default_world_def();
    def.simd = simd;
    if (mote_simd_available(simd)) {
      rig_play_with(keys, &def, NULL);
      mote_instance_seek(rig.world, rig.instance, 4);
      assert_int_equal(rig_hash(), played);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(it_is_read_between_the_middles_of_cells_and_is_nothing_outside),
      cmocka_unit_test(it_is_sized_moved_and_turned_with_its_frame),
      cmocka_unit_test(a_field_of_one_layer_has_no_end_along_that_axis),
      cmocka_unit_test(a_whirl_carries_particles_round_without_spiralling_and_between_steps),
      cmocka_unit_test(the_bits_are_the_same_at_any_width_and_after_a_seek),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
