/* What a game does to an instance: slows, pauses, tints, carries and replaces it. */
#include "sim/rig.h"

static void replace(void) {
  assert_int_equal(mote_world_replace_effect(rig.world, rig.effect, rig.effect), 1);
}

static void move_to(double x) {
  mote_instance_move(rig.world, rig.instance, mote_transform_at((float)x, 0, 0));
}

/* The head of a strip, or the first sprite. */
static float drawn_x(void) {
  require(rig_build() > 0);
  return mote_world_batch(rig.world, 0)->kind == MOTE_BATCH_STRIP ? rig_vertex(0, 0)->position.x
                                                                  : rig_sprite(0, 0)->position.x;
}

TEST(the_picture_moves_in_every_frame_however_short) {
  static const char *const movers[] = {ONE "'velocity': [1, 0, 0]",
                                       ONE "'velocity': [1, 0, 0], 'space': 'local'",
                                       ONE "'velocity_over_life': [1, 0, 0]",
                                       ONE "'offset_over_life': ['age', 0, 0]",
                                       ONE "'velocity': [1, 0, 0], 'prewarm': 0.1, 'trail': {}",
                                       "'emitters': {'b': {" ONE "'space': 'local'}, 'a': {" ONE
                                       "'prewarm': 0.1, 'velocity': [1, 0, "
                                       "0], 'carry': [{'play': 'b'}]}}"};
  static const double frames[] = {1.0 / 1200, 1.0 / 144, 1.0 / 61};
  for (size_t i = 0; i < 6 * sizeof movers / sizeof *movers; i++) {
    double dt = frames[i % 3];
    rig_play(movers[i / 6]);
    rig_run(i % 6 < 3 ? 5.0 / 60 : 0);
    float before = drawn_x();
    for (int frame = 0; frame < 80; frame++) {
      mote_world_update(rig.world, dt);
      float now = drawn_x();
      assert_near(now - before, frame < 70 || i % 3 ? 0.83 * dt : dt,
                  frame < 70 || i % 3 ? 0.18 * dt : 1e-6);
      before = now;
    }
  }
}

static const char busy[] =
    "'emitters': {'a': {'release_rate': 200, 'variance': 3, 'lifetime': [0.005, 1], 'trail': {},"
    "'light': true, 'on_death': [{'play': 'b'}]}, 'b': {'bursts': [{'count': 2}], 'variance': 1}}";

TEST(a_time_scale_gives_the_same_effect_sooner_or_later) {
  rig_play(busy);
  rig_run(1);
  uint64_t plain = rig_hash();
  static const double scales[] = {0.1, 1.0 / 3, 0.5, 2, 20};
  for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
    rig_play(busy);
    mote_instance other = mote_instance_create(rig.world, rig.effect, NULL);
    mote_instance_set_time_scale(rig.world, rig.instance, scales[i]);
    rig_run(1 / scales[i]);
    assert_near(mote_instance_time(rig.world, rig.instance), 1, 1e-9);
    assert_near(mote_instance_time(rig.world, other), 1 / scales[i], 1e-9);
    assert_int_equal(rig_hash(), plain);
  }
  mote_instance_set_time_scale(rig.world, rig.instance, NAN);
  assert_near(mote_instance_time_scale(rig.world, rig.instance), 20, 0);
  mote_instance_set_time_scale(rig.world, rig.instance, INFINITY);
  assert_near(mote_instance_time_scale(rig.world, rig.instance), 100, 0);
  mote_instance_set_time_scale(rig.world, rig.instance, -1);
  assert_near(mote_instance_time_scale(rig.world, rig.instance), 0, 0);
}

static uint64_t picture(void) {
  uint64_t sum = 0;
  for (size_t b = rig_build(); b-- > 0;) {
    const mote_batch *batch = mote_world_batch(rig.world, b);
    for (size_t i = 0; i < batch->count * batch->item_stride; i++) {
      sum = sum * 31 + ((const uint8_t *)batch->items)[i];
    }
  }
  return sum;
}

TEST(a_pause_holds_the_picture_and_loses_nothing) {
  rig_play(busy);
  rig_run_at(1, 25);
  uint64_t plain = rig_hash();
  rig_play(busy);
  rig_run_at(0.44, 25);
  uint64_t held = picture();
  mote_instance_set_paused(rig.world, rig.instance, true);
  for (int frame = 0; frame < 9; frame++) {
    move_to(0);
    mote_world_update(rig.world, 0.013);
    assert_int_equal(picture(), held);
  }
  replace();
  assert_true(mote_instance_paused(rig.world, rig.instance));
  rig_run(1);
  mote_instance_set_paused(rig.world, rig.instance, false);
  rig_run_at(0.56, 25);
  assert_int_equal(rig_hash(), plain);
}

TEST(nothing_is_released_along_the_way_that_was_gone_in_a_pause) {
  for (int follows = 0; follows < 2; follows++) {
    rig_play(test_format("%s 'release_rate': 600, 'inherit_velocity': 1",
                         follows ? "'follow': 'camera'," : ""));
    mote_world_set_viewpoint(rig.world, mote_transform_at(0, 0, 0));
    rig_run(0.1);
    mote_instance_set_paused(rig.world, rig.instance, true);
    move_to(follows ? 0 : 50);
    mote_world_set_viewpoint(rig.world, mote_transform_at(50, 0, 0));
    rig_run(0.1);
    mote_instance_set_paused(rig.world, rig.instance, false);
    assert_int_equal(rig_run(0.1), 121);
    for (int k = 0; k < rig.count; k++) {
      assert_near(rig.particles[k].position.x, k <= 60 ? 0 : 50, 0);
    }
  }
}

TEST(a_tint_reaches_all_that_is_drawn_at_once) {
  rig_play(
      "'emitters': {'plain': {" ONE "'size': 1}, 'beam': {" ONE "'beam': {'to': [1, 0, 0]}},"
      "'ribbon': {'release_rate': 30, 'speed': 1, 'ribbon': true},"
      "'gone': {'bursts': [{'count': 1}], 'speed': 1, 'lifetime': 0.2, 'trail': {'lifetime': 1},"
      "'on_death': [{'play': 'copy'}]}, 'copy': {" ONE "'light': true}}");
  rig_run(0.5);
  uint64_t state_before = rig_hash(), untinted = picture();
  mote_instance_set_paused(rig.world, rig.instance, true);
  mote_instance_set_tint(rig.world, rig.instance, 7, 0.2f, -1, 0.6f);
  mote_instance_set_tint(rig.world, rig.instance, NAN, 1, 1, 1);
  for (int round = 0; round < 2; round++, replace()) {
    assert_int_equal(rig_build(), 5);
    for (size_t b = 0; b < 5; b++) {
      bool strip = mote_world_batch(rig.world, b)->kind == MOTE_BATCH_STRIP;
      assert_memory_equal(strip ? rig_vertex(b, 0)->color : rig_sprite(b, 0)->color,
                          ((uint8_t[]){255, 51, 0, 153}), 4);
    }
    assert_int_equal(mote_world_build_lights(rig.world, NULL, 9), 1);
    assert_near(mote_world_light(rig.world, 0)->color[1], 0.2, 1e-6);
    assert_int_equal(rig_hash(), state_before);
  }
  mote_instance_set_tint(rig.world, rig.instance, 1, 1, 1, 1);
  assert_int_equal(picture(), untinted);
}

/* The game moves it on 60 Hz ticks, and draws at 144. */
static void carry_on_ticks(double speed) {
  for (int frame = 1; frame <= 144; frame++) {
    move_to(speed * floor(frame * 60 / 144.0) / 60);
    mote_world_update(rig.world, 1.0 / 144);
  }
}

TEST(particles_and_cues_inherit_the_velocity_that_the_game_gives) {
  static const struct {
    const char *keys;
    float x, y;
  } cases[] = {{"'inherit_velocity': 1", 10, 0},
               {"'inherit_velocity': 0.5, 'position': [0, '2 * time', 0]", 5, 1},
               {"'inherit_velocity': 1, 'follow': 'camera'", 0, 0},
               {"'inherit_velocity': 1, 'space': 'local'", 0, 0}};
  mote_world_def def = mote_default_world_def();
  def.report_cues = true;
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    rig_play_with(
        test_format("'delay': 0.1, 'release_rate': 100, 'cues': [{'name': 'a', 'time': 0.3}], %s",
                    cases[i].keys),
        &def, NULL);
    mote_world_set_viewpoint(rig.world, mote_transform_at(0, 0, 0));
    mote_instance_set_velocity(rig.world, rig.instance, mote_v3(10, 0, 0));
    carry_on_ticks(10);
    assert_true(rig_read(NULL) > 80);
    for (int k = 1; k < rig.count; k++) {
      assert_vector(rig.particles[k].velocity, cases[i].x, cases[i].y, 0, 1e-3);
    }
    assert_near(mote_world_poll_event(rig.world)->velocity.x, i == 2 ? 0 : 10, 1e-3);
  }
}

TEST(a_given_velocity_reaches_the_first_burst_and_carried_copies_until_it_is_unset) {
  rig_play("'emitters': {'blast': {" ONE "'inherit_velocity': 1},"
           "'lamp': {" ONE "'space': 'local', 'carry': [{'play': 'smoke'}]},"
           "'smoke': {'delay': 0.1, 'release_rate': 50, 'inherit_velocity': 1}}");
  mote_instance_set_velocity(rig.world, rig.instance, mote_v3(10, 0, 0));
  mote_instance_set_velocity(rig.world, rig.instance, mote_v3(NAN, 0, 0));
  carry_on_ticks(10);
  assert_int_equal(rig_read("blast"), 1);
  assert_near(rig.particles[0].velocity.x, 10, 0);
  assert_true(rig_read("smoke") > 40);
  for (int k = 0; k < rig.count; k++) {
    assert_near(rig.particles[k].velocity.x, 10, 1e-3);
  }
  mote_instance_unset_velocity(rig.world, rig.instance);
  rig_run(0.2);
  int last = rig_read("smoke") - 1;
  assert_near(rig.particles[last].velocity.x, 0, 0);
}

TEST(a_replacement_keeps_what_was_in_flight_before_a_play) {
  rig_play("'release_rate': 100, 'lifetime': 2");
  rig_run(5);
  mote_instance_play(rig.world, rig.instance);
  int before = rig_run(0.1);
  assert_in_range(before, 198, 200);
  replace();
  assert_int_equal(rig_read(NULL), before);
}

static void control_at_random(uint32_t *seed) {
  int emitter = (int)test_random(seed, 3);
  switch (test_random(seed, 9)) {
  case 0:
  case 1: mote_instance_play(rig.world, rig.instance); break;
  case 2: mote_instance_stop(rig.world, rig.instance); break;
  case 3: mote_instance_burst(rig.world, rig.instance, emitter, 3); break;
  case 4:
    mote_instance_burst_at(rig.world, rig.instance, emitter, 2, mote_v3(1, 2, 3), mote_v3(1, 0, 0));
    break;
  case 5:
    if (test_random(seed, 4) == 0) {
      mote_instance_clear(rig.world, rig.instance);
    }
    break;
  default: rig_run_at(test_random(seed, 4) ? 0.2 : 1.6, test_random(seed, 2) ? 60 : 25);
  }
}

TEST(a_replacement_by_the_same_effect_changes_nothing_after_any_controls) {
  for (uint32_t round = 0; round < 24; round++) {
    uint64_t hashes[2];
    for (int replaced = 0; replaced < 2; replaced++) {
      uint32_t seed = round + 1;
      rig_play(test_format(
          "'emitters': {'a': {'release_rate': 20, 'variance': 1, 'prewarm': 0.3, 'lifetime': 0.9},"
          "'b': {'bursts': [{'count': 2}], 'variance': 1, 'space': 'local', 'position': [1, 0, 0]},"
          "'c': {'bursts': [{'count': 1, 'time': 0.1}], 'variance': 1, 'lifetime': %s}}",
          round % 2 ? "'forever'" : "0.5"));
      for (int i = 0; i < 40; i++) {
        control_at_random(&seed);
        if (replaced && i % 13 == 12 - (int)round % 3) {
          replace();
        }
      }
      rig_run(0.2);
      hashes[replaced] = rig_hash();
    }
    assert_int_equal(hashes[0], hashes[1]);
  }
}

TEST(a_replacement_repeats_the_latest_of_many_bursts_in_the_emitter_of_the_same_name) {
  rig_play("'emitters': {'hit': {'release_rate': 0, 'lifetime': 1}}");
  for (int frame = 0; frame < 3000; frame++) {
    mote_instance_burst_at(rig.world, rig.instance, 0, 1, mote_v3((float)(frame % 7), 0, 0),
                           mote_v3(0, 0, 0));
    mote_world_update(rig.world, 1.0 / 60);
  }
  mote_effect *edited = rig_load(
      "'emitters': {'new': {'release_rate': 0}, 'hit': {'release_rate': 0, 'lifetime': 2}}");
  mote_world_replace_effect(rig.world, rig.effect, edited);
  assert_ptr_equal(mote_instance_effect(rig.world, rig.instance), edited);
  assert_int_equal(rig_read(NULL), 120);
  assert_int_equal(rig.particles[119].emitter, 1);
  assert_near(rig.particles[119].position.x, 2999 % 7, 0);
  mote_effect_release(edited);
}

TEST(forever_particles_that_are_burst_after_a_stop_last_until_the_next) {
  for (int wait = 0; wait < 2; wait++) {
    rig_play("'emitters': {'a': {'bursts': [{'count': 5}], 'lifetime': 'forever',"
             "'on_birth': [{'emit': 'b'}]}, 'b': {'lifetime': 'forever'}}");
    assert_int_equal(rig_run(0.5), 10);
    mote_instance_stop(rig.world, rig.instance);
    rig_run(wait);
    mote_instance_burst(rig.world, rig.instance, 0, 3);
    assert_int_equal(rig_run(2), 6);
    assert_false(mote_instance_finished(rig.world, rig.instance));
    mote_instance_burst(rig.world, rig.instance, 0, 1);
    mote_instance_stop(rig.world, rig.instance);
    assert_int_equal(rig_run(0.1), 0);
    assert_true(mote_instance_finished(rig.world, rig.instance));
  }
}

static void assert_finite_picture(void) {
  for (size_t b = rig_build(); b-- > 0;) {
    const mote_batch *batch = mote_world_batch(rig.world, b);
    for (size_t i = 0; i < batch->count; i++) {
      bool strip = batch->kind == MOTE_BATCH_STRIP;
      mote_vec3 p = strip ? rig_vertex(b, i)->position : rig_sprite(b, i)->position;
      assert_true(
          isfinite(p.x + p.y + p.z + (strip ? rig_vertex(b, i)->v : rig_sprite(b, i)->height)));
    }
  }
}

TEST(huge_scales_places_and_velocities_give_finite_vertices) {
  static const float huge[] = {1e22f, -3e38f, 3e38f};
  for (int i = 0; i < 12; i++) {
    rig_play("'release_rate': 60, 'variance': 2, 'gravity': [0, -9, 0], 'inherit_velocity': 1,"
             "'trail': {}, 'stretch': 0.1, 'forces': [{'type': 'turbulence'}, {'type': 'vortex'}]");
    rig_run(0.1);
    float x = huge[i % 3];
    mote_transform place = mote_transform_at(i / 3 == 1 ? x : 0, 0, 0);
    place.scale = i / 3 == 0 ? x : 1;
    mote_instance_move(rig.world, rig.instance, place);
    mote_instance_set_velocity(rig.world, rig.instance, mote_v3(0, i / 3 == 2 ? x : 0, 0));
    mote_instance_burst_at(rig.world, rig.instance, 0, i / 3 == 3, mote_v3(x, x, x),
                           mote_v3(x, 0, 0));
    for (int frame = 0; frame < 6; frame++) {
      assert_true(rig_run_at(0.04, 25) > 0);
      assert_finite_picture();
      move_to(0);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_picture_moves_in_every_frame_however_short),
      cmocka_unit_test(a_time_scale_gives_the_same_effect_sooner_or_later),
      cmocka_unit_test(a_pause_holds_the_picture_and_loses_nothing),
      cmocka_unit_test(nothing_is_released_along_the_way_that_was_gone_in_a_pause),
      cmocka_unit_test(a_tint_reaches_all_that_is_drawn_at_once),
      cmocka_unit_test(particles_and_cues_inherit_the_velocity_that_the_game_gives),
      cmocka_unit_test(
          a_given_velocity_reaches_the_first_burst_and_carried_copies_until_it_is_unset),
      cmocka_unit_test(a_replacement_keeps_what_was_in_flight_before_a_play),
      cmocka_unit_test(a_replacement_by_the_same_effect_changes_nothing_after_any_controls),
      cmocka_unit_test(
          a_replacement_repeats_the_latest_of_many_bursts_in_the_emitter_of_the_same_name),
      cmocka_unit_test(forever_particles_that_are_burst_after_a_stop_last_until_the_next),
      cmocka_unit_test(huge_scales_places_and_velocities_give_finite_vertices),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
