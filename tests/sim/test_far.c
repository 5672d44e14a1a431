/* Instances that are far from the origin, and shifts of that origin. */
#include "sim/generator.h"
#include "sim/rig.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

static const mote_vec3 far_out = {20000, -1024, -16000};
#define GRAIN 0.002 /* metres between floats there */

static mote_transform transform_at(mote_vec3 p) { return mote_transform_at(p.x, p.y, p.z); }

static void play_at(const char *keys, mote_vec3 position, const mote_world_def *world) {
  mote_instance_def def = mote_default_instance_def();
  def.transform.position = position;
  rig_play_with(keys, world, &def);
}

static bool locate_far(void *user, const char *name, double time, mote_transform *transform) {
  (void)user, (void)name, (void)time;
  *transform = mote_transform_at(10000, 0, 0);
  return true;
}

TEST(a_slow_particle_moves_however_it_came_to_be_far_out) {
  enum { CREATED, TELEPORTED, MOVED, SHIFTED, BURST_AT, CAMERA, BONE, WAYS };
  const mote_transform there = mote_transform_at(10000, 0, 0);
  for (int way = 0; way < WAYS; way++) {
    mote_instance_def def = mote_default_instance_def();
    def.transform.position.x = way == CREATED ? 10000 : 0;
    def.locate = locate_far;
    rig_play_with(test_format("'release_rate': 0, 'lifetime': 99, 'velocity': [0.02, 0, 0] %s",
                              way == CAMERA ? ", 'follow': 'camera'"
                              : way == BONE ? ", 'follow': 'hand'"
                                            : ""),
                  NULL, &def);
    mote_world_set_viewpoint(rig.world, mote_transform_at(0, 0, 0));
    rig_run(0.1);
    mote_world_set_viewpoint(rig.world, there);
    if (way == TELEPORTED || way == MOVED) {
      (way == MOVED ? mote_instance_move : mote_instance_teleport)(rig.world, rig.instance, there);
    } else if (way == SHIFTED) {
      mote_world_shift_origin(rig.world, mote_v3(-10000, 0, 0));
    }
    rig_run(0.1);
    if (way == BURST_AT) {
      mote_instance_burst_at(rig.world, rig.instance, 0, 1, there.position, mote_v3(0, 0, 0));
    } else {
      mote_instance_burst(rig.world, rig.instance, 0, 1);
    }
    assert_int_equal(rig_run(10), 1);
    assert_vector(rig.particles[0].position, 10000.2, 0, 0, 0.001);
  }
}

/* Sums of the places in all that a world gives its host, less `offset`. */
typedef struct sums {
  mote_vec3 offset;
  double place[5][3];
  size_t count[5];
} sums;

enum { ITEMS, LIGHTS, EVENTS, PARTICLES, BOUNDS };

static void add(sums *to, int kind, mote_vec3 p) {
  to->place[kind][0] += (double)p.x - to->offset.x;
  to->place[kind][1] += (double)p.y - to->offset.y;
  to->place[kind][2] += (double)p.z - to->offset.z;
  to->count[kind]++;
}

static void add_particle(void *to, const mote_particle *p) { add(to, PARTICLES, p->position); }

static sums sum_up(mote_world *world, mote_instance instance, mote_vec3 offset, float x) {
  sums all = {.offset = offset};
  mote_camera camera = mote_default_camera();
  mote_camera_look_at(&camera, mote_v3_add(offset, mote_v3(x, 0, 64)),
                      mote_v3_add(offset, mote_v3(x, 0, 0)));
  mote_camera_perspective(&camera, 150, 1, 0.1f, 1000);
  for (size_t b = mote_world_build_batches(world, &camera); b-- > 0;) {
    const mote_batch *batch = mote_world_batch(world, b);
    for (size_t i = 0; i < batch->count; i++) {
      add(&all, ITEMS,
          *(const mote_vec3 *)(const void *)((const char *)batch->items + i * batch->item_stride));
    }
  }
  for (size_t i = mote_world_build_lights(world, NULL, SIZE_MAX); i-- > 0;) {
    add(&all, LIGHTS, mote_world_light(world, i)->position);
  }
  for (const mote_event *event; (event = mote_world_poll_event(world));) {
    add(&all, EVENTS, event->position);
  }
  mote_instance_visit(world, instance, add_particle, &all);
  mote_vec3 low, high;
  if (mote_instance_bounds(world, instance, &low, &high)) {
    add(&all, BOUNDS, low);
    add(&all, BOUNDS, high);
  }
  return all;
}

static void assert_same_sums(const sums *a, const sums *b) {
  for (int kind = 0; kind <= BOUNDS; kind++) {
    assert_int_equal(a->count[kind], b->count[kind]);
    for (int axis = 0; axis < 3; axis++) {
      assert_near(a->place[kind][axis], b->place[kind][axis],
                  GRAIN * (double)a->count[kind] + 1e-6 * fabs(a->place[kind][axis]));
    }
  }
}

/* The level ends up `far_out`, by a shift before the frame given; -1 is before the instance is
 * made. It moves `stride` metres in each frame. */
static sums play_shifted(mote_effect *effect, int shift_frame, float stride, uint64_t *hash) {
  enum { FRAMES = 24 };
  mote_world_def world_def = mote_default_world_def();
  world_def.report_cues = true;
  mote_world *world = mote_world_create(&world_def);
  mote_instance instance = {0};
  mote_vec3 offset = {0, 0, 0};
  for (int frame = -1; frame < FRAMES; frame++) {
    if (frame == shift_frame) {
      mote_world_shift_origin(world, mote_v3_scale(far_out, -1));
      offset = far_out;
    }
    mote_transform place =
        transform_at(mote_v3_add(offset, mote_v3(stride * (float)(frame + 1), 0, 0)));
    mote_world_set_viewpoint(world, place);
    if (frame < 0) {
      mote_instance_def def = mote_default_instance_def();
      def.transform = place;
      def.event_mask =
          MOTE_EVENT_BIRTH | MOTE_EVENT_DEATH | MOTE_EVENT_COLLISION | MOTE_EVENT_FINISHED;
      instance = mote_instance_create(world, effect, &def);
    } else {
      mote_instance_move(world, instance, place);
      mote_world_update(world, 1.0 / 25);
    }
  }
  *hash = mote_instance_hash(world, instance);
  sums all = sum_up(world, instance, offset, stride * FRAMES);
  mote_world_destroy(world);
  return all;
}

TEST(any_effect_has_the_same_bits_far_out_and_through_a_shift) {
  generator *maker = generator_create(7);
  size_t items = 0;
  for (int i = 0; i < 24; i++) {
    cJSON *json = generator_next(maker);
    mote_effect *effect = generator_load(maker, json);
    uint64_t near_hash, far_hash;
    sums near = play_shifted(effect, 99, 0, &near_hash);
    sums far = play_shifted(effect, i % 2 ? -1 : 9, 0, &far_hash);
    assert_int_equal(near_hash, far_hash);
    assert_same_sums(&near, &far);
    items += near.count[ITEMS];
    mote_effect_release(effect);
    cJSON_Delete(json);
  }
  assert_true(items > 1000);
  generator_destroy(maker);
}

TEST(all_that_holds_a_place_is_taken_along_on_a_long_way) {
  static const char *const effects[] = {
      "'release_rate': 40, 'variance': 2, 'inherit_velocity': 0.1, 'trail': {}, 'light': {'max': "
      "64},"
      "'forces': [{'type': 'radial', 'strength': 9}], 'release_per_meter': 0.31",
      "'release_rate': 40, 'variance': 2, 'lifetime': 0.9, 'forces': [{'type': 'arrive', 'by': "
      "0.7}]",
      "'release_rate': 40, 'variance': 1, 'ribbon': true, 'follow': 'camera', 'snap': 0.7",
      "'emitters': {'a': {'release_rate': 21, 'position': [0, 1, 0], 'velocity': [0, -6, 0],"
      "'colliders': [{'type': 'plane', 'space': 'world', 'response': 'die'}],"
      "'on_death': [{'emit': 'late'}, {'play': 'b'}], 'carry': [{'play': 'b'}]},"
      "'late': {'delay': 0.5}, 'b': {'release_rate': 30, 'duration': 0.45, 'inherit_velocity': 1,"
      "'cues': [{'name': 'x', 'time': 0.31}]}}",
      "'emitters': {'a': {'release_rate': 9, 'space': 'local', 'variance': 1, 'trail': {},"
      "'carry': [{'play': 'b'}]}, 'b': {'release_rate': 31, 'beam': {'to': [0, 1, 0]}}}"};
  for (size_t i = 0; i < sizeof effects / sizeof *effects; i++) {
    mote_effect *effect = rig_load(effects[i]);
    uint64_t hash;
    sums near = play_shifted(effect, 99, 4, &hash);
    assert_true(near.count[ITEMS] > 20);
    for (int shift_frame = -1; shift_frame < 24; shift_frame += 12) {
      sums far = play_shifted(effect, shift_frame, 4, &hash);
      assert_same_sums(&near, &far);
    }
    mote_effect_release(effect);
  }
}

TEST(an_instance_that_was_parked_far_away_has_the_usual_bits_at_home) {
  const char *keys = "'release_rate': 50, 'variance': 1";
  play_at(keys, mote_v3(300, 0.1f, 0), NULL);
  rig_run(0.5);
  uint64_t usual = rig_hash();
  play_at(keys, far_out, NULL);
  rig_run(0.5);
  mote_instance_teleport(rig.world, rig.instance, mote_transform_at(300, 0.1f, 0));
  mote_instance_restart(rig.world, rig.instance);
  rig_run(0.5);
  assert_int_equal(rig_hash(), usual);
}

TEST(a_replacement_after_a_shift_finds_the_bursts_where_they_were) {
  rig_play("'release_rate': 0");
  mote_instance_burst_at(rig.world, rig.instance, 0, 1, mote_v3(3, 0, 0), mote_v3(0, 0, 0));
  rig_run(0.1);
  mote_world_shift_origin(rig.world, mote_v3(100, 0, 0));
  mote_world_shift_origin(rig.world, mote_v3(NAN, 0, 0));
  mote_world_replace_effect(rig.world, rig.effect, rig.effect);
  assert_int_equal(rig_read(NULL), 1);
  assert_near(rig.particles[0].position.x, -97, 0);
  assert_near(mote_instance_transform(rig.world, rig.instance).position.x, -100, 0);
}

/* Only from outside, as a physics engine's would. */
static bool hit_wall(void *user, mote_vec3 from, mote_vec3 to, mote_hit *hit) {
  const float wall = 20000.25f;
  (void)user;
  *hit = (mote_hit){(wall - from.x) / (to.x - from.x), {-1, 0, 0}};
  return from.x < wall && to.x >= wall;
}

TEST(the_hosts_own_walls_hold_far_out) {
  mote_world_def def = mote_default_world_def();
  def.raycast = hit_wall;
  for (int local = 0; local < 2; local++) {
    play_at(test_format("'bursts': [{'count': 200}], 'lifetime': 99, 'velocity': ['rand(-0.1, 3)', "
                        "0.1, 0], 'gravity': [0.3, 0, 0], 'colliders': [{'type': 'host', 'bounce': "
                        "0.2}], 'space': '%s'",
                        local ? "local" : "world"),
            far_out, &def);
    assert_int_equal(rig_run(8), 200);
    for (int k = 0; k < rig.count; k++) {
      assert_near(rig.particles[k].position.x, 20000.245, 0.006);
    }
  }
}

TEST(instance_space_goes_with_the_instance_but_stays_level) {
  mote_instance_def def = mote_default_instance_def();
  def.transform = (mote_transform){{7, -4.5f, 0}, mote_quat_from_euler(0, 0, 30), 2};
  rig_play_with(ONE "'position': [0, 1, 0], 'gravity': [0, -9, 0], 'colliders': [{'type': 'plane',"
                    "'space': 'instance', 'point': [0, -1, 0], 'bounce': 0}]",
                NULL, &def);
  rig_run(2);
  assert_vector(rig.particles[0].position, 6, -5.5, 0, 1e-3);
}

TEST(no_preset_minds_how_high_it_is_put) {
  DIR *folder = opendir(MOTE_SOURCE_DIR "/presets");
  require(folder);
  int tried = 0;
  for (const struct dirent *item; (item = readdir(folder));) {
    mote_effect *effect =
        strstr(item->d_name, ".json")
            ? mote_effect_load(test_format(MOTE_SOURCE_DIR "/presets/%s", item->d_name), NULL, NULL)
            : NULL;
    mote_world *world = effect ? mote_world_create(NULL) : NULL;
    if (!world) {
      continue;
    }
    mote_instance_def def = mote_default_instance_def();
    mote_instance high = mote_instance_create(world, effect, &def);
    def.transform.position.y = -4.5f;
    mote_instance low = mote_instance_create(world, effect, &def);
    mote_world_update(world, 0.25);
    sums above = {0}, below = {.offset = def.transform.position};
    mote_instance_visit(world, high, add_particle, &above);
    mote_instance_visit(world, low, add_particle, &below);
    double count = (double)above.count[PARTICLES];
    if (fabs((double)below.count[PARTICLES] - count) > 0.02 * count ||
        fabs(below.place[PARTICLES][1] - above.place[PARTICLES][1]) > 0.1 * count) {
      fail_msg("%s differs", item->d_name);
    }
    tried++;
    mote_world_destroy(world);
    mote_effect_release(effect);
  }
  closedir(folder);
  assert_true(tried > 20);
}

static void find_highest(void *user, const mote_particle *particle) {
  *(float *)user = fmaxf(particle->position.y, *(float *)user);
}

/* As the manual has it for many impacts. */
TEST(an_impact_that_is_played_below_its_instance_stays_there) {
  rig_play("'emitters': {'hit': {'size': 0, 'on_birth': [{'play': 'impact', 'inherit': {'normal': "
           "true}}]}, 'impact': {'extends': '" MOTE_SOURCE_DIR "/presets/impact_sparks.json'}}");
  mote_instance_stop(rig.world, rig.instance);
  mote_instance_burst_at(rig.world, rig.instance, 0, 1, mote_v3(0, -10, 0), mote_v3(0, 1, 0));
  assert_true(rig_run(0.1) > 100);
  float highest = -INFINITY;
  mote_instance_visit(rig.world, rig.instance, find_highest, &highest);
  assert_near(highest, -9, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_slow_particle_moves_however_it_came_to_be_far_out),
      cmocka_unit_test(any_effect_has_the_same_bits_far_out_and_through_a_shift),
      cmocka_unit_test(all_that_holds_a_place_is_taken_along_on_a_long_way),
      cmocka_unit_test(an_instance_that_was_parked_far_away_has_the_usual_bits_at_home),
      cmocka_unit_test(a_replacement_after_a_shift_finds_the_bursts_where_they_were),
      cmocka_unit_test(the_hosts_own_walls_hold_far_out),
      cmocka_unit_test(instance_space_goes_with_the_instance_but_stays_level),
      cmocka_unit_test(no_preset_minds_how_high_it_is_put),
      cmocka_unit_test(an_impact_that_is_played_below_its_instance_stays_there),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
