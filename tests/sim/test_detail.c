/* Level of detail. Each case is compared with the same calls on a world that has it off. */
#include "sim/rig.h"

#include "base/memory.h"

#define FIRE "'release_rate': 200, 'lifetime': 1, 'speed': 1, 'spread': 20, 'size': 0.1"
#define BANG "'bursts': [{'count': 200}], 'lifetime': [0.5, 1], 'speed': 2, 'spread': 180"

/* Both are at the origin. Instances are along -Z, which is ahead. */
static mote_camera ahead, behind;
static mote_world *plain;

static mote_camera camera_at(float z, float toward) {
  mote_camera camera = mote_default_camera();
  mote_camera_look_at(&camera, mote_v3(0, 0, z), mote_v3(0, 0, z + toward));
  mote_camera_perspective(&camera, 60, 1, 0.1f, 1000);
  return camera;
}

static int end(void **state) {
  mote_world_destroy(plain);
  plain = NULL;
  return rig_end(state);
}

static void begin(const char *keys, float thin_distance, uint32_t budget) {
  mote_world_def def = mote_default_world_def();
  def.report_cues = true;
  end(NULL);
  rig_play_with(keys, &def, NULL);
  mote_instance_destroy(rig.world, rig.instance);
  plain = mote_world_create(&def);
  mote_instance_destroy(plain, mote_instance_create(plain, rig.effect, NULL));
  mote_detail_def detail = mote_default_detail_def();
  detail.thin_distance = thin_distance;
  detail.particle_budget = budget;
  require(mote_world_set_detail(rig.world, &detail));
  ahead = camera_at(0, -1);
  behind = camera_at(0, 1);
}

#define BOTH(call, ...) (call(plain, __VA_ARGS__), call(rig.world, __VA_ARGS__))

/* It has the same handle in both worlds. */
static mote_instance start(float distance, unsigned events) {
  mote_instance_def def = mote_default_instance_def();
  def.transform.position.z = -distance;
  def.event_mask = events;
  return rig.instance = BOTH(mote_instance_create, rig.effect, &def);
}

static void run(int frames, const mote_camera *camera) {
  for (int i = 0; i < frames; i++) {
    BOTH(mote_world_update, 1.0 / 60);
    mote_world_build_batches(rig.world, camera);
  }
}

/* Plays it to its end a few times, so that the world knows how far it reaches. */
static void rehearse(void) {
  for (int i = 0; i < 3; i++) {
    BOTH(mote_world_play, rig.effect, mote_v3(0, 0, -5));
  }
  run(200, &behind);
  while (mote_world_poll_event(rig.world) || mote_world_poll_event(plain)) {
  }
}

static bool asleep(void) { return mote_instance_asleep(rig.world, rig.instance); }

static double live(mote_world *world, mote_instance instance) {
  return (double)mote_instance_stats(world, instance, MOTE_ALL_EMITTERS)->live;
}

static void assert_same_state(void) {
  assert_true(mote_instance_hash(rig.world, rig.instance) ==
              mote_instance_hash(plain, rig.instance));
}

typedef struct picture {
  double count, light; /* the sum of area times opacity */
  float left, right;
} picture;

static picture picture_of(mote_world *world, const mote_camera *camera) {
  picture p = {0, 0, INFINITY, -INFINITY};
  for (size_t b = 0, count = mote_world_build_batches(world, camera); b < count; b++) {
    const mote_batch *batch = mote_world_batch(world, b);
    for (const mote_sprite *s = batch->items, *last = s + batch->count; s < last; s++) {
      p.count++;
      p.light += (double)s->width * s->height * s->color[3];
      p.left = mote_minf(s->position.x, p.left);
      p.right = mote_maxf(s->position.x, p.right);
    }
  }
  return p;
}

TEST(a_lasting_instance_sleeps_unseen_and_wakes_in_the_build_that_sees_it) {
  begin(FIRE, 0, 0);
  start(20, 0);
  run(200, &behind);
  require(asleep());
  uint64_t born = rig_stats(NULL).born;
  run(100, &behind);
  assert_int_equal(rig_stats(NULL).born, born);
  assert_near(picture_of(rig.world, &ahead).count, 200, 1);
  assert_false(asleep());
  run(100, &behind);
  require(asleep() && mote_world_set_detail(rig.world, NULL));
  assert_false(asleep());
}

TEST(any_camera_keeps_it_awake_and_whole) {
  begin(FIRE, 10, 0);
  start(200, 0);
  mote_camera close = camera_at(-195, -1);
  for (int frame = 0; frame < 300; frame++) {
    run(1, &close);
    mote_world_build_batches(rig.world, &behind);
    assert_false(asleep());
  }
  assert_same_state();
  run(100, NULL); /* which does not cull */
  assert_false(asleep());
}

TEST(what_reaches_into_view_from_outside_stays_awake) {
  begin("'release_rate': 20, 'lifetime': 2, 'velocity': [0, 0, 15]", 0, 0);
  start(20, 0);
  run(400, &behind);
  assert_same_state();
  begin(FIRE ", 'light': {'radius': 30}", 0, 0);
  start(20, 0);
  run(300, &behind);
  assert_false(asleep());
}

TEST(lights_wake_their_instance) {
  begin(FIRE ", 'light': {'radius': 2}", 0, 0);
  start(20, 0);
  run(300, &behind);
  require(asleep());
  assert_int_equal(mote_world_build_lights(rig.world, &behind, 8), 0);
  assert_true(mote_world_build_lights(rig.world, &ahead, 8) > 0);
}

TEST(a_one_shot_wakes_exactly_as_it_would_have_been) {
  const char *const effects[] = {
      BANG, BANG ", 'trail': {'lifetime': 0.2}",
      "'release_rate': 600, 'duration': 1, 'lifetime': [0.001, 0.03]",
      "'emitters': {'a': {" BANG
      ", 'on_birth': [{'play': 'b'}]}, 'b': {'bursts': [{'count': 2}]}}"};
  for (size_t i = 0; i < 2 * MOTE_COUNT_OF(effects); i++) {
    begin(effects[i / 2], 0, 0);
    rehearse();
    start(30, 0);
    BOTH(mote_instance_set_time_scale, rig.instance, i % 2 ? 0.5 : 1);
    run(40, &behind);
    require(asleep());
    assert_near(mote_instance_time(rig.world, rig.instance), i % 2 ? 1 / 3.0 : 2 / 3.0, 1e-9);
    if (i != 2 && i != 3) {
      assert_near(picture_of(rig.world, &ahead).count, picture_of(plain, &ahead).count,
                  i == 5 ? 10 : 0);
    }
    assert_same_state();
  }
}

TEST(a_one_shot_that_is_never_seen_finishes_and_gives_its_cues) {
  begin(BANG ", 'cues': [{'name': 'boom'}, {'name': 'echo', 'time': 0.3}]", 0, 0);
  rehearse();
  start(30, MOTE_EVENT_FINISHED);
  BOTH(mote_world_play, rig.effect, mote_v3(0, 0, -30));
  run(30, &behind);
  assert_true(asleep());
  run(60, &behind);
  const double times[] = {0, 0, 0.3, 0.3, 1};
  for (size_t i = 0; i < MOTE_COUNT_OF(times); i++) {
    const mote_event *event = mote_world_poll_event(rig.world);
    require(event && event->kind == (i < 4 ? MOTE_EVENT_CUE : MOTE_EVENT_FINISHED));
    assert_near(event->time, times[i], i < 4 ? 1e-9 : 0.06);
  }
  assert_null(mote_world_poll_event(rig.world));
  assert_int_equal(mote_world_instance_count(rig.world), 1);
  BOTH(mote_instance_play, rig.instance);
  run(2, &ahead);
  assert_int_equal(live(rig.world, rig.instance), 200);
}

TEST(a_control_takes_effect_when_it_is_given) {
  for (int control = 0; control < 4; control++) {
    begin("'params': {'p': {'default': 1}}, 'release_rate': 100, 'duration': 1, 'speed': 'p'", 0,
          0);
    rehearse();
    start(30, 0);
    run(20, &behind);
    require(asleep());
    switch (control) {
    case 0: BOTH(mote_instance_stop, rig.instance); break;
    case 1: BOTH(mote_instance_set_number, rig.instance, "p", 3); break;
    case 2: BOTH(mote_instance_teleport, rig.instance, mote_transform_at(9, 0, -30)); break;
    default: BOTH(mote_world_replace_effect, rig.effect, rig.effect);
    }
    run(20, &behind);
    assert_same_state();
  }
}

TEST(bursts_far_from_their_instance_are_seen_and_whole) {
  begin("'release_rate': 0, 'lifetime': 1, 'size': 0.1", 10, 0);
  start(500, 0);
  run(200, &behind);
  require(asleep());
  for (int i = 0; i < 4; i++) {
    BOTH(mote_instance_burst_at, rig.instance, 0, 100, mote_v3(0, 0, 5), mote_v3(0, 0, 0));
    run(30 + 60 * i, &behind);
    assert_near(picture_of(rig.world, &behind).count, i ? 0 : 100, 0);
    assert_int_equal(rig_stats(NULL).born, 100 * (i + 1));
  }
}

TEST(a_sleeper_that_is_carried_wakes_with_its_trail) {
  for (int stand = 0; stand < 100; stand += 45) {
    begin(FIRE, 0, 0);
    start(60, 0);
    float shift = 0;
    for (int frame = 0; frame < 500 + stand; frame++) {
      float x = 10 * sinf((float)(frame < 500 ? frame : 499) / 80);
      BOTH(mote_instance_move, rig.instance, mote_transform_at(x - shift, 0, -60));
      run(1, &behind);
      if (frame == 480) {
        BOTH(mote_world_shift_origin, mote_v3(shift = 3, 0, 0));
      }
    }
    require(asleep());
    picture woken = picture_of(rig.world, &ahead), awake = picture_of(plain, &ahead);
    assert_near(woken.count, awake.count, 1);
    /* They are other particles, which stray up to sin 20 degrees to the side. */
    assert_near(woken.left, awake.left, 0.35);
    assert_near(woken.right, awake.right, 0.35);
  }
}

TEST(a_distant_instance_has_fewer_particles_and_as_much_light) {
  const char *const effects[] = {FIRE ", 'color': '#ffffff30'", FIRE, BANG ", 'size': 0.1",
                                 "'emitters': {'a': {" FIRE ", 'on_death': [{'emit': 'b'}]}, 'b': "
                                 "{'lifetime': 1, 'size': 0.1}}"};
  for (size_t i = 0; i < MOTE_COUNT_OF(effects); i++) {
    begin(effects[i], 10, 0);
    if (i == 2) {
      rehearse();
    }
    start(45, 0);
    run(i == 2 ? 10 : 500, &ahead);
    picture thin = picture_of(rig.world, &ahead), full = picture_of(plain, &ahead);
    assert_near(mote_instance_detail(rig.world, rig.instance), 0.25, 0.03);
    assert_near(thin.count / full.count, 0.25, 0.04);
    assert_near(thin.light / full.light, 1, 0.1);
  }
}

TEST(distance_takes_no_lone_particle_copy_or_cue) {
  begin("'emitters': {'flash': {'bursts': [{'count': 1, 'every': 0.1, 'times': 9}], 'lifetime': "
        "0.05}, 'shots': {'bursts': [{'count': 30}], 'lifetime': 0.5, 'on_death': [{'play': "
        "'hit'}]}, 'hit': {'bursts': [{'count': 100}], 'cues': [{'name': 'hit'}]}}",
        10, 0);
  rehearse();
  start(900, 0);
  run(70, &ahead);
  assert_int_equal(rig_stats("flash").born, 9);
  assert_int_equal(rig_stats("shots").born, 30);
  assert_near((double)rig_stats("hit").born, 300, 60); /* a tenth, and not a tenth of that */
  int cues = 0;
  while (mote_world_poll_event(rig.world)) {
    cues++;
  }
  assert_int_equal(cues, 30);
}

TEST(what_the_game_depends_on_is_left_alone) {
  for (int listens = 0; listens < 2; listens++) {
    begin(FIRE, 10, 20);
    start(300, listens ? MOTE_EVENT_DEATH : 0);
    mote_instance_set_priority(rig.world, rig.instance,
                               listens ? MOTE_PRIORITY_LOW : MOTE_PRIORITY_ESSENTIAL);
    run(300, &behind);
    assert_false(asleep());
    assert_same_state();
  }
}

TEST(the_budget_goes_to_higher_priorities_first) {
  mote_instance all[12];
  begin(FIRE, 0, 1200);
  for (int i = 0; i < 12; i++) {
    all[i] = start(5, 0);
    mote_instance_set_priority(rig.world, all[i], (mote_priority)(i % 3 - 1));
  }
  for (int frame = 0; frame < 300; frame++) {
    double total = 0;
    run(1, &ahead);
    for (int i = 0; i < 12; i++) {
      total += live(rig.world, all[i]);
    }
    /* Each has 100 when the budget is reached, and the high ones then have to double. */
    assert_true(total < (frame < 150 ? 1.1 * 1200 + 12 : 1250));
  }
  for (int i = 0; i < 12; i++) {
    const double expected[] = {4, 100, 200}, tolerance[] = {3, 12, 1};
    assert_near(live(rig.world, all[i]), expected[i % 3], tolerance[i % 3]);
  }
}

TEST(bursts_in_one_frame_share_the_budget) {
  for (int late = 0; late < 2; late++) {
    mote_instance all[20];
    begin(late ? BANG ", 'delay': 0.2" : BANG, 0, 1000);
    for (int i = 0; i < 20; i++) {
      all[i] = start(5, 0);
    }
    run(late ? 14 : 1, &ahead);
    for (int i = 0; i < 20; i++) {
      assert_near(live(rig.world, all[i]), 50, 2);
    }
  }
}

TEST(a_burst_in_a_full_world_is_thinned_like_the_rest) {
  begin(FIRE, 0, 1000);
  for (int i = 0; i < 10; i++) {
    start(5, 0);
  }
  run(200, &ahead);
  mote_instance late = start(5, 0);
  mote_instance_stop(rig.world, late);
  mote_instance_burst(rig.world, late, 0, 120);
  run(1, &ahead);
  assert_near(live(rig.world, late), 60, 6);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_lasting_instance_sleeps_unseen_and_wakes_in_the_build_that_sees_it),
      cmocka_unit_test(any_camera_keeps_it_awake_and_whole),
      cmocka_unit_test(what_reaches_into_view_from_outside_stays_awake),
      cmocka_unit_test(lights_wake_their_instance),
      cmocka_unit_test(a_one_shot_wakes_exactly_as_it_would_have_been),
      cmocka_unit_test(a_one_shot_that_is_never_seen_finishes_and_gives_its_cues),
      cmocka_unit_test(a_control_takes_effect_when_it_is_given),
      cmocka_unit_test(bursts_far_from_their_instance_are_seen_and_whole),
      cmocka_unit_test(a_sleeper_that_is_carried_wakes_with_its_trail),
      cmocka_unit_test(a_distant_instance_has_fewer_particles_and_as_much_light),
      cmocka_unit_test(distance_takes_no_lone_particle_copy_or_cue),
      cmocka_unit_test(what_the_game_depends_on_is_left_alone),
      cmocka_unit_test(the_budget_goes_to_higher_priorities_first),
      cmocka_unit_test(bursts_in_one_frame_share_the_budget),
      cmocka_unit_test(a_burst_in_a_full_world_is_thinned_like_the_rest),
  };
  return cmocka_run_group_tests(tests, NULL, end);
}
