/* Instances of one effect step together. None may notice, and neither may the host. */
#include "sim/rig.h"

enum { CROWD = 21, FRAMES = 50 };

static const char BUSY[] =
    "'gravity': [0, -9, 0], 'forces': [{'type': 'turbulence'}, {'type': 'vortex', 'pull': 2}],"
    "'colliders': [{'type': 'sphere', 'center': [0, -1, 0]}], 'emitters': {"
    "'a': {'release_rate': 50, 'lifetime': [0.2, 0.6], 'speed': 1, 'spread': 180, 'trail': {},"
    "      'on_death': [{'emit': 'b', 'count': 2}], 'on_collision': [{'emit': 'b'}]},"
    "'b': {'release_rate': 0, 'lifetime': 0.1, 'forces': [{'type': 'orbit'}]}}";

/* Each has its own place, seed and phase, so they are not all due for a step at once. */
static mote_instance add_member(mote_world *world, mote_effect *effect, int n) {
  mote_instance_def def = mote_default_instance_def();
  def.seed = (uint32_t)n;
  def.transform = mote_transform_at((float)n, 0, 0);
  mote_instance instance = mote_instance_create(world, effect, &def);
  mote_instance_seek(world, instance, 0.007 * n);
  return instance;
}

static void play_uneven_frames(mote_world *world) {
  for (int frame = 0; frame < FRAMES; frame++) {
    mote_world_update(world, frame % 3 ? 0.009 : 0.041);
  }
}

TEST(an_instance_in_a_crowd_has_the_bits_of_one_alone) {
  rig_play(BUSY);
  mote_instance crowd[CROWD];
  for (int n = 0; n < CROWD; n++) {
    crowd[n] = add_member(rig.world, rig.effect, n);
  }
  play_uneven_frames(rig.world);
  for (int n = 0; n < CROWD; n++) {
    mote_world *world = mote_world_create(NULL);
    mote_instance alone = add_member(world, rig.effect, n);
    play_uneven_frames(world);
    assert_true(mote_instance_stats(world, alone, 1)->born > 10);
    assert_int_equal(mote_instance_hash(rig.world, crowd[n]), mote_instance_hash(world, alone));
    mote_world_destroy(world);
  }
}

TEST(a_frames_events_come_in_the_order_of_the_instances) {
  rig_play("'bursts': [{'count': 2}], 'lifetime': 0.05");
  mote_effect *other = rig_load("'bursts': [{'count': 1}], 'lifetime': 0.1");
  int expected = 0;
  for (int n = 0; n < CROWD; n++) {
    mote_instance_def def = mote_default_instance_def();
    def.event_mask = MOTE_EVENT_FINISHED | (n % 3 ? 0u : MOTE_EVENT_DEATH);
    mote_instance_create(rig.world, n % 2 ? other : rig.effect, &def);
    expected += 1 + (n % 3 ? 0 : n % 2 ? 1 : 2);
  }
  mote_effect_release(other);
  mote_world_update(rig.world, 0.2);
  uint32_t finished = 0; /* the rig's own instance is the first, and is silent */
  for (const mote_event *event; (event = mote_world_poll_event(rig.world)); expected--) {
    assert_int_equal(event->instance.index, finished + 1);
    finished += event->kind == MOTE_EVENT_FINISHED;
  }
  assert_int_equal(finished, CROWD);
  assert_int_equal(expected, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_instance_in_a_crowd_has_the_bits_of_one_alone),
      cmocka_unit_test(a_frames_events_come_in_the_order_of_the_instances),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
