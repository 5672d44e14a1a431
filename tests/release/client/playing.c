/* Worlds, instances and events. */
#include "client.h"

#include <stdlib.h>

#define ONE "'bursts': [{'count': 1}], 'lifetime': 1"

static void play(mote_world *world, int tenths) {
  for (int i = 0; i < tenths; i++) {
    mote_world_update(world, 0.1);
  }
}

static void keep(void *user, const mote_particle *particle) { *(mote_particle *)user = *particle; }

static mote_particle newest(mote_world *world, mote_instance instance) {
  mote_particle particle = {.emitter = -1};
  mote_instance_visit(world, instance, keep, &particle);
  require(particle.emitter >= 0);
  return particle;
}

static uint64_t live(mote_world *world, mote_instance instance) {
  return mote_instance_stats(world, instance, MOTE_ALL_EMITTERS)->live;
}

static mote_instance_def *new_instance_def(void) {
  mote_instance_def *def = fenced(sizeof *def);
  mote_instance_def_init(def, sizeof *def);
  assert_true(def->struct_size == sizeof *def && def->quality == 1 && def->transform.scale == 1);
  return def;
}

static mote_world_def *new_world_def(void) {
  mote_world_def *def = fenced(sizeof *def);
  mote_world_def_init(def, sizeof *def);
  assert_true(def->struct_size == sizeof *def && def->max_catch_up == 0.25);
  assert_true(def->thread_count == 1 && def->max_events == 4096);
  return def;
}

TEST(a_particle_is_where_its_instance_puts_it) {
  mote_world *world = mote_world_create(NULL);
  mote_instance_def *def = new_instance_def();
  def->transform = (mote_transform){{1, 2, 3}, {0, 1, 0, 0}, 2};
  mote_instance it = start(world,
                           "{'bursts': [{'count': 2}], 'lifetime': 3, 'velocity': [1, 0, 0],"
                           " 'size': 0.5, 'aspect': 3, 'color': [1, 0.5, 0.25, 0.75],"
                           " 'intensity': 4, 'angle': 30}",
                           def);
  play(world, 5);
  mote_particle particle = newest(world, it);
  assert_true(particle.emitter == 0 && particle.id == 1);
  assert_about(particle.age, 0.5f);
  assert_about(particle.lifetime, 3);
  assert_vector(particle.position, 0, 2, 3);
  assert_vector(particle.velocity, -2, 0, 0);
  assert_about(particle.width, 1);
  assert_about(particle.height, 3);
  assert_float_equal(particle.color[1], 0.5f, 0.01f);
  assert_float_equal(particle.color[3], 0.75f, 0.01f);
  assert_about(particle.intensity, 4);
  assert_about(particle.angle, 30);
  assert_about((float)mote_instance_time(world, it), 0.5f);
  mote_vec3 *low = fenced(sizeof *low);
  mote_vec3 *high = fenced(sizeof *high);
  assert_true(mote_instance_bounds(world, it, low, high) && low->y < 1 && high->y > 3);

  mote_instance_move(world, it, mote_transform_at(4, 0, 0));
  assert_vector(mote_instance_transform(world, it).position, 4, 0, 0);
  mote_instance_teleport(world, it, mote_transform_at(0, 7, 0));
  mote_instance_burst(world, it, 0, 1);
  play(world, 1);
  assert_about(newest(world, it).position.y, 7);
  mote_instance_burst_at(world, it, 0, 1, (mote_vec3){0, -5, 0}, (mote_vec3){0, 1, 0});
  play(world, 1);
  assert_about(newest(world, it).position.y, -5);
  mote_world_destroy(world);
}

TEST(params_are_set_and_outlast_a_reload) {
  mote_world *world = mote_world_create(NULL);
  mote_effect *old = load("{" ONE ", 'params': {'k': {'default': 1, 'max': 3},"
                          " 'aim': {'default': [0, 0, 0]}}, 'size': 'k', 'velocity': 'aim'}");
  mote_effect *new = load("{" ONE ", 'params': {'k': {'default': 1}}, 'size': '2 * k'}");
  mote_instance it = mote_instance_create(world, old, NULL);
  assert_true(mote_instance_set_number(world, it, "k", 9));
  assert_true(mote_instance_set_param(world, it, "aim", (float[]){1, 2, 3}, 3));
  assert_false(mote_instance_set_number(world, it, "other", 1));
  float *values = fenced(4 * sizeof *values);
  assert_true(mote_instance_get_param(world, it, "k", values) && values[0] == 3);
  assert_true(mote_instance_set_number(world, it, "k", 2));
  play(world, 1);
  assert_vector(newest(world, it).velocity, 1, 2, 3);
  assert_int_equal(mote_world_replace_effect(world, old, new), 1);
  assert_about(newest(world, it).width, 4);
  mote_effect_release(old);
  mote_effect_release(new);
  mote_world_destroy(world);
}

TEST(an_instance_is_stopped_started_and_sought) {
  mote_world *world = mote_world_create(NULL);
  mote_instance_def def = mote_default_instance_def();
  def.seed = 5;
  const char *text = "{'release_rate': 100, 'lifetime': 0.5, 'variance': 1}";
  mote_instance it = start(world, text, &def);
  mote_instance other = start(world, text, NULL);
  play(world, 10);
  uint64_t hash = mote_instance_hash(world, it);
  assert_int_not_equal(mote_instance_hash(world, other), hash);
  mote_instance_clear(world, it);
  assert_int_equal(live(world, it), 0);
  mote_instance_restart(world, it);
  mote_instance_seek(world, it, 1);
  assert_int_equal(mote_instance_hash(world, it), hash);
  mote_instance_stop(world, it);
  play(world, 6);
  assert_true(mote_instance_finished(world, it));
  mote_instance_play(world, it);
  play(world, 1);
  assert_true(live(world, it) >= 8 && live(world, it) <= 12);
  mote_instance_destroy(world, it);
  assert_true(!mote_instance_exists(world, it) && mote_instance_exists(world, other));

  mote_effect *effect = load("{" ONE "}");
  it = mote_world_play(world, effect, (mote_vec3){1, 2, 3});
  mote_effect_release(effect);
  assert_vector(newest(world, it).position, 1, 2, 3);
  assert_int_equal(mote_world_instance_count(world), 2);
  play(world, 12);
  assert_int_equal(mote_world_instance_count(world), 1);
  mote_world_destroy(world);
}

TEST(quality_and_limits_thin_the_births) {
  mote_world_def world_def = mote_default_world_def();
  mote_world *world = mote_world_create(&world_def);
  mote_world_set_quality(world, 0.5f);
  mote_instance_def *def = new_instance_def();
  def->quality = 0.5f;
  const char *text = "{'bursts': [{'count': 400}]}";
  assert_int_equal(live(world, start(world, text, def)), 100);
  mote_instance it = start(world, text, NULL);
  mote_instance_set_quality(world, it, 0.25f);
  assert_true(live(world, it) >= 49 && live(world, it) <= 51);

  mote_world_set_quality(world, 1);
  mote_world_set_particle_limit(world, 30);
  it = start(world, text, NULL);
  const mote_stats *stats = mote_instance_stats(world, it, 0);
  assert_true(stats->live == 30 && stats->peak == 30 && stats->skipped == 370);
  assert_true(stats->born >= 30 && stats->state_bytes > 0);
  mote_world_destroy(world);
}

typedef struct game {
  size_t allocations, live_bytes;
  int tasks;
  double seconds;
} game;

static void *allocate(void *user, size_t size) {
  ((game *)user)->allocations++;
  ((game *)user)->live_bytes += size;
  return malloc(size);
}

static void release(void *user, void *memory, size_t size) {
  ((game *)user)->live_bytes -= size;
  free(memory);
}

static void run_backwards(void *user, mote_task *task, void *context, int count) {
  ((game *)user)->tasks += count;
  while (count-- > 0) {
    task(context, count);
  }
}

static double tick(void *user) { return ((game *)user)->seconds += 1; }

TEST(a_world_runs_on_the_games_memory_threads_and_clock) {
  game host = {0};
  mote_world_def *def = new_world_def();
  def->allocator = (mote_allocator){allocate, release, &host};
  def->user = &host;
  def->simd = MOTE_SIMD_SCALAR;
  def->max_catch_up = 0.05;
  def->parallel_for = run_backwards;
  def->thread_count = 2;
  def->clock = tick;
  assert_true(mote_simd_available(MOTE_SIMD_SCALAR));
  assert_false(mote_simd_available(MOTE_SIMD_SSE2) && mote_simd_available(MOTE_SIMD_NEON));
  mote_world *world = mote_world_create(def);
  assert_int_equal(mote_world_simd(world), MOTE_SIMD_SCALAR);
  mote_instance it = start(world, "{'bursts': [{'count': 60000}], 'variance': 1}", NULL);
  mote_world_update(world, 10);
  mote_world_build_batches(world, front_camera());
  assert_about((float)mote_instance_time(world, it), 0.05f);
  const mote_stats *stats = mote_instance_stats(world, it, MOTE_ALL_EMITTERS);
  assert_true(stats->update_seconds >= 1 && stats->build_seconds >= 1);
  mote_world_destroy(world);
  assert_true(host.tasks > 0 && host.allocations > 0 && host.live_bytes == 0);
}

static bool hit_floor(void *user, mote_vec3 from, mote_vec3 to, mote_hit *hit) {
  (void)user;
  if (from.y < -1 || to.y >= -1) {
    return false;
  }
  *hit = (mote_hit){(from.y + 1) / (from.y - to.y), {0, 1, 0}};
  return true;
}

static mote_event next_event(mote_world *world, mote_event_kind kind) {
  const mote_event *event = mote_world_poll_event(world);
  require(event);
  assert_int_equal(event->kind, kind);
  return *event;
}

TEST(events_tell_of_a_life) {
  mote_world_def *world_def = new_world_def();
  world_def->raycast = hit_floor;
  world_def->max_events = 4;
  mote_world *world = mote_world_create(world_def);
  mote_instance_def *def = new_instance_def();
  def->event_mask =
      MOTE_EVENT_BIRTH | MOTE_EVENT_DEATH | MOTE_EVENT_COLLISION | MOTE_EVENT_FINISHED;
  def->auto_destroy = true;
  def->user = world;
  mote_instance it =
      start(world, "{" ONE ", 'velocity': [0, -4, 0], 'colliders': [{'type': 'host'}]}", def);
  play(world, 12);
  next_event(world, MOTE_EVENT_BIRTH);
  mote_event hit = next_event(world, MOTE_EVENT_COLLISION);
  assert_true(hit.instance.index == it.index && hit.instance.generation == it.generation);
  assert_true(hit.user == world && hit.emitter == 0);
  assert_float_equal((float)hit.time, 0.25f, 0.02f);
  assert_vector(hit.position, 0, -1, 0);
  assert_vector(hit.velocity, 0, -4, 0);
  assert_vector(hit.normal, 0, 1, 0);
  next_event(world, MOTE_EVENT_DEATH);
  assert_int_equal(next_event(world, MOTE_EVENT_FINISHED).emitter, MOTE_ALL_EMITTERS);
  assert_null(mote_world_poll_event(world));
  assert_false(mote_instance_exists(world, it));

  start(world, "{'bursts': [{'count': 7}]}", def);
  play(world, 1);
  assert_int_equal(mote_world_dropped_events(world), 3);
  mote_world_destroy(world);
}

static bool locate(void *user, const char *name, double time, mote_transform *transform) {
  *transform = mote_transform_at(*(float *)user, 0, 0);
  return name[0] == 'h' && time < 1;
}

TEST(emitters_follow_the_camera_and_the_games_objects) {
  mote_world *world = mote_world_create(NULL);
  mote_world_set_viewpoint(world, mote_transform_at(0, 0, 8));
  float x = 6;
  mote_instance_def *def = new_instance_def();
  def->user = &x;
  def->locate = locate;
  mote_instance held = start(world, "{" ONE ", 'follow': 'hand'}", def);
  mote_instance near = start(world, "{" ONE ", 'follow': 'camera'}", NULL);
  play(world, 1);
  assert_vector(newest(world, held).position, 6, 0, 0);
  assert_vector(newest(world, near).position, 0, 0, 8);
  mote_world_destroy(world);
}

int test_playing(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_particle_is_where_its_instance_puts_it),
      cmocka_unit_test(params_are_set_and_outlast_a_reload),
      cmocka_unit_test(an_instance_is_stopped_started_and_sought),
      cmocka_unit_test(quality_and_limits_thin_the_births),
      cmocka_unit_test(a_world_runs_on_the_games_memory_threads_and_clock),
      cmocka_unit_test(events_tell_of_a_life),
      cmocka_unit_test(emitters_follow_the_camera_and_the_games_objects),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
