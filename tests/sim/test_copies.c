/* What each key of `play` and `carry` does, against known answers. */
#include "sim/inspect.h"
#include "sim/rig.h"

#define EMITTERS(members) "'emitters': {" members "}"
/* Dies at x = 5.05, between two steps. */
#define BOLT "'bursts': [{'count': 1}], 'lifetime': 0.505, 'velocity': [10, 0, 0], "
#define LAST "'bursts': [{'count': 1}], 'lifetime': 9"
#define HEAD "'bursts': [{'count': 1}], 'lifetime': 'forever', 'space': 'local'"

TEST(a_copy_has_its_own_clock_from_the_event_and_the_target_does_not_run) {
  rig_play(EMITTERS("'a': {" BOLT "'on_death': [{'play': 'g'}]},"
                    "'g': {'delay': 0.1, 'position': [0, 1, 0], 'emitters': {"
                    "'b': {'bursts': [{'time': 0.2, 'count': 3}], 'lifetime': 9, 'size': 'time'},"
                    "'c': {'release_rate': 100, 'duration': 0.25, 'lifetime': 9}}}"));
  assert_int_equal(rig_run(0.5), 1);
  rig_run(0.5);
  assert_int_equal(rig_read("g/b"), 3);
  assert_near(rig.particles[2].age, 1 - 0.805, 1e-5);
  assert_near(rig.particles[2].width, 0.2, 1e-5);
  assert_vector(rig.particles[2].position, 5.05, 1, 0, 1e-4);
  assert_int_equal(rig_read("g/c"), 25);
  assert_near(rig.particles[24].age, 1 - 0.845, 1e-5);
}

TEST(count_and_chance_are_of_whole_copies_each_with_its_own_draws) {
  rig_play(EMITTERS("'a': {'bursts': [{'count': 400}], 'on_birth': [{'play': 'b', 'count': 2, "
                    "'chance': 0.25}]}, 'b': {'bursts': [{'count': 5}], 'variance': 1}"));
  int count = rig_read("b");
  assert_int_equal(count % 10, 0);
  assert_in_range(count / 10, 100 - 26, 100 + 26); /* three standard deviations */
  assert_int_equal(rig_stats("b").copies, count / 5);
  for (int i = 5; i < count; i += 5) {
    assert_true(rig.particles[i].copy != rig.particles[i - 5].copy);
    assert_true(rig.particles[i].velocity.x != rig.particles[i - 5].velocity.x);
    assert_int_equal(rig.particles[i].id, 0);
  }
}

TEST(what_is_inherited_reaches_the_whole_copy_and_those_it_plays) {
  rig_play(EMITTERS("'a': {" BOLT "'size': 2, 'color': [1, 0.5, 0], 'on_death': [{'play': 'g', "
                    "'inherit': {'velocity': 0.1, 'color': true, 'size': true, 'normal': true}}]},"
                    "'g': {'emitters': {'b': {" LAST ", 'speed': 3, 'size': 0.3, 'color': [0.5, "
                    "0.5, 0.5], 'on_birth': [{'play': 'c'}]}, 'c': {" LAST ", 'offset': [0, 1, 0], "
                    "'size': 1}}}"));
  rig_run(1);
  assert_int_equal(rig_read("g/b"), 1);
  assert_vector(rig.particles[0].velocity, 2 * 3 + 1, 0, 0, 1e-5);
  assert_near(rig.particles[0].width, 0.6, 1e-6);
  assert_near(rig.particles[0].color[1], 0.25, 1e-6);
  assert_int_equal(rig_read("g/c"), 1);
  assert_vector(rig.particles[0].position, 5.05 + 2, 0, 0, 1e-4);
  assert_near(rig.particles[0].width, 2, 1e-6);
  assert_near(rig.particles[0].color[1], 0.5, 1e-6);
}

TEST(a_hit_stands_the_copy_on_the_surface) {
  rig_play(EMITTERS("'a': {" ONE "'velocity': [5, 0, 0], 'colliders': [{'type': 'plane', 'point': "
                    "[1, 0, 0], 'normal': [-1, 0, 0], 'response': 'die'}], 'on_collision': "
                    "[{'play': 'b', 'inherit': {'normal': true}}]}, 'b': {" LAST ", 'speed': 2}"));
  assert_int_equal(rig_run(1), 1);
  assert_vector(rig.particles[0].position, 1 - 2 * 0.8, 0, 0, 1e-4);
}

TEST(while_alive_plays_copies_evenly_along_the_path) {
  rig_play(EMITTERS("'a': {" BOLT "'while_alive': [{'play': 'b', 'rate': 250}]}, 'b': {" LAST "}"));
  assert_int_equal(rig_run_at(1, 20), 127);
  for (int k = 0; k < rig.count; k++) {
    assert_near(rig.particles[k].position.x, k * 0.04, 1e-3);
    assert_near(rig.particles[k].age, 1 - k * 0.004, 1e-4);
  }
}

TEST(the_groups_round_a_target_stay_where_they_are_and_density_counts_once) {
  rig_play("'gravity': [0, -10, 0], 'density': 2, 'color': [1, 0.5, 1], 'scale': 2, 'colliders': "
           "[{'type': 'plane', 'response': 'stick'}], " EMITTERS(
               "'a': {'position': [1, 1, 0], 'bursts': [{'count': 1}], 'lifetime': 0.01, "
               "'on_birth': [{'play': 'g'}]}, 'g': {'density': 3, 'emitters': {'b': {" LAST
               ", 'size': 1}}}"));
  assert_int_equal(rig_run(0.2), 2 * 3);
  assert_vector(rig.particles[5].position, 2, 2 - 10 * 0.04, 0, 1e-4);
  assert_near(rig.particles[5].width, 2, 1e-6);
  assert_near(rig.particles[5].color[1], 0.5, 1e-6);
  rig_run(1);
  assert_vector(rig.particles[5].position, 2, 0, 0, 1e-3);
}

TEST(an_emitter_beside_the_target_joins_the_copy_only_for_its_events) {
  rig_play(EMITTERS("'a': {" BOLT "'on_death': [{'play': 'b'}]}, 'b': {" LAST ", 'on_birth': "
                    "[{'emit': 'c', 'count': 4}]}, 'c': {'release_rate': 10, 'lifetime': 9}"));
  rig_run(0.95);
  assert_int_equal(rig_read("c"), 10 + 4);
  assert_int_equal(rig.particles[9].copy, 0);
  assert_vector(rig.particles[10].position, 5.05, 0, 0, 1e-4);
}

TEST(a_carried_copy_releases_along_the_path_from_the_birth_to_the_death) {
  for (int fps = 20; fps <= 144; fps += 124) {
    rig_play(EMITTERS("'a': {'bursts': [{'time': 0.004, 'count': 1}], 'lifetime': 0.5053, "
                      "'velocity': [10, 0, 0], 'carry': [{'play': 'g'}]}, 'g': {'emitters': {"
                      "'b': {'release_rate': 1000, 'lifetime': 9}, 'c': {'release_per_meter': 100, "
                      "'lifetime': 9, 'inherit_velocity': 1, 'speed_over_life': 0}}}"));
    rig_run_at(1, fps);
    for (const char *const *name = (const char *[]){"g/b", "g/c", NULL}; *name; name++) {
      assert_int_equal(rig_read(*name), 506);
      for (int k = 0; k < rig.count; k++) {
        assert_near(rig.particles[k].position.x, k * 0.01, 1e-4);
        assert_near(rig.particles[k].age - rig.particles[0].age, k * -0.001, 1e-5);
      }
    }
  }
}

TEST(a_carried_copy_is_drawn_on_its_particle_between_steps_and_turned_along_its_travel) {
  rig_play(
      EMITTERS("'a': {'bursts': [{'count': 5}], 'lifetime': 9, 'speed': 6, 'spread': 90, "
               "'gravity': [0, -10, 0], 'carry': [{'play': 'b', 'inherit': {'normal': true}}]},"
               "'b': {" HEAD ", 'offset': [0, 0.1, 0]}"));
  for (int frame = 0; frame < 100; frame++) {
    assert_int_equal(rig_run_at(1 / 144.0, 144), 10);
    for (int i = 0; i < 5; i++) {
      mote_vec3 heading = mote_v3_unit(rig.particles[i].velocity, mote_v3(0, 0, 0));
      mote_vec3 ahead = mote_v3_along(rig.particles[i].position, heading, 0.1f);
      assert_vector(rig.particles[5 + i].position, ahead.x, ahead.y, ahead.z, 1e-2);
    }
  }
}

TEST(a_carried_copy_stops_as_an_instance_does_and_the_effect_then_finishes) {
  rig_play(EMITTERS("'a': {" BOLT "'carry': [{'play': 'g'}]}, 'g': {'emitters': {'head': {" HEAD
                    ", 'on_death': [{'emit': 'last'}]}, 'tail': {'lifetime': 1}, 'last': "
                    "{'lifetime': 0.5}}}"));
  double end = mote_instance_timing(rig.world, rig.instance).end;
  rig_run(0.6);
  assert_int_equal(rig_read("g/head"), 0);
  assert_int_equal(rig_read("g/tail"), 11);
  assert_int_equal(rig_read("g/last"), 1);
  assert_vector(rig.particles[0].position, 5.05, 0, 0, 1e-4);
  rig_run(53 / 60.0);
  assert_false(mote_instance_finished(rig.world, rig.instance));
  rig_run(1 / 60.0);
  assert_true(mote_instance_finished(rig.world, rig.instance));
  assert_true(end >= 1.5 && end < 1.6);
}

TEST(each_copy_stays_on_its_own_particle_while_others_die_and_are_replaced) {
  rig_play(EMITTERS("'a': {'release_rate': 3000, 'lifetime': [0.1, 0.9], 'variance': 5, 'size': "
                    "[1, 2], 'max_particles': 1200, 'when_full': 'replace_oldest', 'carry': "
                    "[{'play': 'b', 'chance': 0.5, 'inherit': {'size': true}}]},"
                    "'b': {" HEAD ", 'size': 1, 'max_copies': 5000}"));
  rig_run(1.5);
  int parents = (int)rig_stats("a").live;
  int paired = 0;
  for (int i = parents, at = 0; i < rig.count; i++) {
    for (int k = at; k < parents; k++) {
      mote_vec3 gap = mote_v3_sub(rig.particles[k].position, rig.particles[i].position);
      if (mote_v3_length(gap) == 0 &&
          fabsf(rig.particles[k].width - rig.particles[i].width) < 1e-6) {
        at = k + 1;
        paired++;
        break;
      }
    }
  }
  assert_in_range(paired, 600 - 52, 600 + 52);
  assert_in_range(rig.count - parents - paired, 10, 45); /* their particles died in this step */
}

TEST(a_carrier_that_wraps_releases_nothing_across_the_gap) {
  rig_play(EMITTERS("'a': {" ONE "'velocity': [6, 0, 0], 'bounds': {'size': 2.05, 'outside': "
                    "'wrap'}, 'carry': [{'play': 'b'}]}, 'b': {'release_per_meter': 10, "
                    "'lifetime': 9}"));
  rig_run(1);
  assert_in_range(rig_read("b"), 60, 61);
}

TEST(max_copies_skips_and_counts_and_frees_its_places) {
  rig_play(EMITTERS("'a': {'bursts': [{'count': 10, 'every': 1, 'times': 2}], 'on_birth': "
                    "[{'play': 'b', 'count': 1e9}]}, 'b': {'bursts': [{'count': 2}], 'lifetime': "
                    "0.5, 'max_copies': 7}"));
  assert_int_equal(rig_read("b"), 14);
  assert_int_equal(rig_stats(NULL).copies, 7);
  assert_int_equal(rig_stats(NULL).skipped_copies, 10000000000 - 7);
  assert_int_equal(rig_stats("b").skipped, 10000000000 - 7);
  rig_run(2);
  assert_int_equal(rig_stats("b").copies, 0);
  assert_int_equal(rig_stats("b").born, 28);
  assert_int_equal(rig_stats("b").peak, 14);
  assert_int_equal(rig_stats(NULL).peak, 20 + 14);
}

TEST(runaway_nesting_and_prewarming_are_skipped_and_counted) {
  const char *members = "";
  for (int level = 0; level < 8; level++) {
    members = test_format("%s'e%d': {'bursts': [{'count': 1000}], 'max_copies': 65536, 'on_birth': "
                          "[{'play': 'e%d', 'count': 1000}]}, ",
                          members, level, level + 1);
  }
  rig_play(test_format(EMITTERS("%s'e8': {'duration': 1}"), members));
  mote_world_set_particle_limit(rig.world, 3000);
  assert_in_range(rig_run(0.05), 1000, 3000);
  assert_in_range(rig_stats(NULL).copies, 1, 3000);
  assert_true(rig_stats(NULL).skipped_copies > 990000);
  rig_play(EMITTERS("'a': {'bursts': [{'count': 200}], 'carry': [{'play': 'b'}]}, 'b': "
                    "{'prewarm': 120, 'release_rate': 0.1}"));
  assert_int_equal(rig_stats(NULL).copies, (1 << 19) / (2 * 7201));
  assert_int_equal(rig_stats(NULL).copies + rig_stats(NULL).skipped_copies, 200);
}

TEST(events_in_copies_reach_the_game_on_the_instances_clock) {
  mote_instance_def def = mote_default_instance_def();
  def.event_mask = MOTE_EVENT_BIRTH | MOTE_EVENT_DEATH | MOTE_EVENT_COLLISION | MOTE_EVENT_FINISHED;
  def.user = &def;
  rig_play_with(EMITTERS("'a': {" BOLT "'on_death': [{'play': 'b'}]}, 'b': {'bursts': [{'time': "
                         "0.1, 'count': 1}], 'lifetime': 0.5, 'velocity': [0, -4, 0], 'colliders': "
                         "[{'type': 'plane', 'point': [0, -1, 0], 'bounce': 1}]}"),
                NULL, &def);
  const struct {
    mote_event_kind kind;
    int emitter;
    double time, y;
  } expected[] = {{MOTE_EVENT_BIRTH, 0, 0, 0},     {MOTE_EVENT_DEATH, 0, 0.505, 0},
                  {MOTE_EVENT_BIRTH, 1, 0.605, 0}, {MOTE_EVENT_COLLISION, 1, 0.855, -1},
                  {MOTE_EVENT_DEATH, 1, 1.105, 0}, {MOTE_EVENT_FINISHED, -1, 1.15, 0}};
  rig_run_at(2, 20);
  for (size_t i = 0; i < 6; i++) {
    const mote_event *event = mote_world_poll_event(rig.world);
    require(event);
    assert_int_equal(event->kind, expected[i].kind);
    assert_int_equal(event->emitter, expected[i].emitter);
    assert_near(event->time, expected[i].time, 1e-5);
    assert_near(event->position.y, expected[i].y, 1e-3);
    assert_true(event->user == &def && event->instance.generation == rig.instance.generation);
  }
  assert_null(mote_world_poll_event(rig.world));
}

#define SPELL                                                                                      \
  "'params': {'heat': {'default': 1}}, " EMITTERS(                                                 \
      "'a': {'release_rate': 10, 'lifetime': 0.5, 'velocity': [10, 0, 0], 'carry': [{'play': "     \
      "'tail'}], 'on_death': [{'play': 'hit'}]}, 'tail': {'release_rate': '100 * heat', "          \
      "'lifetime': 0.2}, 'hit': {'bursts': [{'count': 3}], 'lifetime': 0.3}")

TEST(after_a_stop_what_is_in_flight_still_lands) {
  rig_play(SPELL);
  rig_run(0.25);
  mote_instance_stop(rig.world, rig.instance);
  rig_run(1);
  assert_int_equal(rig_stats("hit").born, 3 * 3);
  assert_true(mote_instance_finished(rig.world, rig.instance));
}

TEST(clear_removes_copies_and_restart_plays_the_same_again) {
  rig_play(SPELL);
  rig_run(0.75);
  uint64_t hash = rig_hash();
  mote_instance_clear(rig.world, rig.instance);
  assert_int_equal(rig_read(NULL), 0);
  assert_int_equal(rig_stats(NULL).copies, 0);
  assert_true(rig_run(0.1) > 1);
  mote_instance_restart(rig.world, rig.instance);
  rig_run(0.75);
  assert_true(rig_hash() == hash);
}

TEST(params_and_quality_reach_copies_that_are_playing) {
  for (int way = 0; way < 2; way++) {
    rig_play(SPELL);
    rig_run(0.25);
    uint64_t born = rig_stats("tail").born;
    if (way) {
      mote_instance_set_number(rig.world, rig.instance, "heat", 0);
    } else {
      mote_instance_set_quality(rig.world, rig.instance, 0);
    }
    rig_run(0.25);
    assert_in_range(rig_stats("tail").born, born, born + 3 * (uint64_t)way);
  }
}

TEST(copies_share_batches_have_bounds_and_can_be_hidden) {
  mote_vec3 low, high;
  rig_play(EMITTERS("'a': {'bursts': [{'count': 9}], 'offset': ['index', 0, 0], 'size': 0, "
                    "'on_birth': [{'play': 'b'}]}, 'b': {'bursts': [{'count': 4}], 'size': 0, "
                    "'offset': [0, 2, 0]}"));
  mote_instance_create(rig.world, rig.effect, NULL);
  mote_camera camera = mote_default_camera(); /* it must show that the emitters do not overlap */
  mote_camera_orthographic(&camera, 20, 1, -1, 1);
  assert_int_equal(mote_world_build_batches(rig.world, &camera), 2);
  const mote_batch *batch = mote_world_batch(rig.world, 1);
  assert_true(batch->effect == rig.effect && batch->emitter == 1 && batch->count == 2 * 9 * 4);
  assert_true(mote_instance_bounds(rig.world, rig.instance, &low, &high));
  assert_vector(high, 8, 2, 0, 0);
  mote_instance_show_emitter(rig.world, rig.instance, 1, false);
  mote_world_build_batches(rig.world, &camera);
  assert_int_equal(mote_world_batch(rig.world, 1)->count, 9 * 4);
  mote_instance_bounds(rig.world, rig.instance, &low, &high);
  assert_vector(high, 8, 0, 0, 0);
}

TEST(a_brief_particle_in_a_copy_is_drawn_once) {
  rig_play(EMITTERS("'a': {'bursts': [{'time': 0.12, 'count': 1}], 'lifetime': 0.001, 'on_birth': "
                    "[{'play': 'b'}]}, 'b': {'bursts': [{'count': 7}], 'lifetime': 0.001}"));
  size_t drawn = 0;
  for (int frame = 0; frame < 4; frame++) {
    rig_run_at(0.1, 10);
    for (size_t i = rig_build(); i > 0; i--) {
      drawn += mote_world_batch(rig.world, i - 1)->count;
    }
  }
  assert_int_equal(drawn, 1 + 7);
  assert_true(mote_instance_finished(rig.world, rig.instance));
}

TEST(a_copy_stays_in_the_space_of_the_particle_that_played_it) {
  rig_play(EMITTERS("'in': {" ONE "'space': 'local', 'offset': [1, 0, 0], 'carry': [{'play': 'b'}],"
                    "'on_birth': [{'play': 'c'}]}, 'out': {" ONE "'on_birth': [{'play': 'd'}]},"
                    "'b': {" HEAD "}, 'c': {" LAST ", 'space': 'local'}, 'd': {" LAST
                    ", 'space': 'local'}"));
  mote_transform to = {{0, 5, 0}, mote_quat_from_euler(0, 0, 90), 2};
  for (int way = 0; way < 2; way++) {
    rig_run(0.1);
    (way ? mote_instance_teleport : mote_instance_move)(rig.world, rig.instance, to);
    for (int frame = 0; frame < 4; frame++) {
      assert_int_equal(rig_run_at(frame / 144.0, 144), 5);
      assert_vector(rig.particles[2].position, 0, to.position.y + 2, 0, 1e-5);
      assert_vector(rig.particles[3].position, 0, to.position.y + 2, 0, 1e-5);
      assert_vector(rig.particles[4].position, 0, 0, 0, 0);
    }
    to.position.y = 50;
  }
}

TEST(a_teleport_releases_nothing_along_the_way_in_a_copy) {
  rig_play(EMITTERS("'a': {" ONE "'space': 'local', 'carry': [{'play': 'b'}]}, 'b': "
                    "{'release_per_meter': 10, 'lifetime': 9}"));
  rig_run(0.1);
  mote_instance_move(rig.world, rig.instance, mote_transform_at(1.05f, 0, 0));
  rig_run(0.1);
  assert_int_equal(rig_read("b"), 11);
  mote_instance_teleport(rig.world, rig.instance, mote_transform_at(100, 0, 0));
  rig_run(0.1);
  assert_int_equal(rig_read("b"), 11);
}

static bool locate(void *user, const char *name, double time, mote_transform *transform) {
  (void)user, (void)name;
  *transform = mote_transform_at(0, (float)time, 0);
  return true;
}

TEST(follow_in_a_copy_goes_by_the_instances_clock) {
  mote_instance_def def = mote_default_instance_def();
  def.locate = locate;
  rig_play_with(EMITTERS("'a': {" BOLT
                         "'on_death': [{'play': 'g'}]}, 'g': {'emitters': {'b': {" LAST
                         ", 'follow': 'hand', 'space': 'local'}, 'c': {" LAST ", 'follow': "
                         "'camera', 'space': 'local'}}}"),
                NULL, &def);
  mote_world_set_viewpoint(rig.world, mote_transform_at(7, 8, 9));
  assert_int_equal(rig_run(1), 2);
  assert_vector(rig.particles[0].position, 0, 1, 0, 1e-6);
  assert_vector(rig.particles[1].position, 7, 8, 9, 0);
}

TEST(a_mirrored_group_mirrors_its_copies) {
#define TURNED                                                                                     \
  EMITTERS("'a': {" BOLT "'carry': [{'play': 'b', 'inherit': {'normal': true}}], 'on_death': "     \
           "[{'play': 'b', 'inherit': {'normal': true}}]}, 'b': {" LAST                            \
           ", 'velocity': [1, 2, 3]}")
  rig_play(TURNED);
  assert_int_equal(rig_run(1), 2);
  mote_vec3 places[2] = {rig.particles[0].position, rig.particles[1].position};
  rig_play("'scale': [-1, 1, 1], " TURNED);
  assert_int_equal(rig_run(1), 2);
  for (int i = 0; i < 2; i++) {
    assert_vector(rig.particles[i].position, -places[i].x, places[i].y, places[i].z, 1e-5);
  }
}

static const char *drawn_order(void) {
  const char *order = "";
  for (size_t i = 0, count = rig_build(); i < count; i++) {
    const mote_batch *batch = mote_world_batch(rig.world, i);
    order = test_format("%s%s:%zu@%g ", order, mote_effect_emitter_path(rig.effect, batch->emitter),
                        batch->count, (double)rig_sprite(i, 0)->position.z);
  }
  return order;
}

TEST(a_group_sorted_by_depth_draws_its_furthest_member_first) {
#define LAYERS(sort)                                                                               \
  EMITTERS("'first': {" ONE "'position': [0, 0, 5]}, 'g': {'sort': '" sort "', 'emitters': {"      \
           "'near': {" ONE "'position': [0, 0, 1]}, 'tie': {" ONE "'position': [3, 0, 1]},"        \
           "'far': {'position': [0, 0, -1], 'emitters': {'x': {" ONE "'position': [0, 0, 9]},"     \
           "'y': {" LAST "}}}}}")
  rig_play(LAYERS("none"));
  assert_string_equal(drawn_order(), "first:1@5 g/near:1@1 g/tie:1@1 g/far/x:1@8 g/far/y:1@-1 ");
  rig_play(LAYERS("depth"));
  assert_string_equal(drawn_order(), "first:1@5 g/far/x:1@8 g/far/y:1@-1 g/near:1@1 g/tie:1@1 ");
}

TEST(each_copy_of_a_sorted_member_takes_its_own_turn_with_all_that_it_plays) {
  rig_play("'sort': 'depth', " EMITTERS(
      "'a': {'bursts': [{'count': 2}], 'offset': [0, 0, '1 - 2 * index'], 'on_birth': [{'play': "
      "'g'}]}, 'g': {'emitters': {'x': {" ONE
      "'on_birth': [{'play': 'y', 'count': 3}]}, 'y': {" LAST "}}}"));
  assert_string_equal(drawn_order(), "g/x:1@-1 g/y:3@-1 a:2@-1 g/x:1@1 g/y:3@1 ");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_copy_has_its_own_clock_from_the_event_and_the_target_does_not_run),
      cmocka_unit_test(count_and_chance_are_of_whole_copies_each_with_its_own_draws),
      cmocka_unit_test(what_is_inherited_reaches_the_whole_copy_and_those_it_plays),
      cmocka_unit_test(a_hit_stands_the_copy_on_the_surface),
      cmocka_unit_test(while_alive_plays_copies_evenly_along_the_path),
      cmocka_unit_test(the_groups_round_a_target_stay_where_they_are_and_density_counts_once),
      cmocka_unit_test(an_emitter_beside_the_target_joins_the_copy_only_for_its_events),
      cmocka_unit_test(a_carried_copy_releases_along_the_path_from_the_birth_to_the_death),
      cmocka_unit_test(
          a_carried_copy_is_drawn_on_its_particle_between_steps_and_turned_along_its_travel),
      cmocka_unit_test(a_carried_copy_stops_as_an_instance_does_and_the_effect_then_finishes),
      cmocka_unit_test(each_copy_stays_on_its_own_particle_while_others_die_and_are_replaced),
      cmocka_unit_test(a_carrier_that_wraps_releases_nothing_across_the_gap),
      cmocka_unit_test(max_copies_skips_and_counts_and_frees_its_places),
      cmocka_unit_test(runaway_nesting_and_prewarming_are_skipped_and_counted),
      cmocka_unit_test(events_in_copies_reach_the_game_on_the_instances_clock),
      cmocka_unit_test(after_a_stop_what_is_in_flight_still_lands),
      cmocka_unit_test(clear_removes_copies_and_restart_plays_the_same_again),
      cmocka_unit_test(params_and_quality_reach_copies_that_are_playing),
      cmocka_unit_test(copies_share_batches_have_bounds_and_can_be_hidden),
      cmocka_unit_test(a_brief_particle_in_a_copy_is_drawn_once),
      cmocka_unit_test(a_copy_stays_in_the_space_of_the_particle_that_played_it),
      cmocka_unit_test(a_teleport_releases_nothing_along_the_way_in_a_copy),
      cmocka_unit_test(follow_in_a_copy_goes_by_the_instances_clock),
      cmocka_unit_test(a_mirrored_group_mirrors_its_copies),
      cmocka_unit_test(a_group_sorted_by_depth_draws_its_furthest_member_first),
      cmocka_unit_test(each_copy_of_a_sorted_member_takes_its_own_turn_with_all_that_it_plays),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
