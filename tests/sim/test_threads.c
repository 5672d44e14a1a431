/* A world that shares its instances among threads gives what one thread gives. */
#include "base/spinlock.h"
#include "os/pool.h"
#include "sim/rig.h"

#include <errno.h>

static const char *const kinds[] = {
    "'release_rate': '60 + 40 * noise(9 * time)', 'prewarm': 0.3, 'variance': 1,"
    "'forces': [{'type': 'turbulence'}]",
    "'emitters': {'a': {'bursts': [{'count': 90}], 'lifetime': [0.1, 0.3], 'variance': 9,"
    "'colliders': [{'type': 'plane'}], 'on_collision': [{'emit': 'b'}], 'stretch': 0.1},"
    "'b': {'lifetime': 0.1, 'sort': 'oldest_on_top'}}",
    "'emitters': {'a': {'release_rate': 30, 'variance': 2, 'lifetime': 0.2, 'trail': {}},"
    "'b': {'release_rate': 40, 'ribbon': {}, 'variance': 1, 'lifetime': 0.3}}",
    "'emitters': {'a': {'release_rate': 20, 'variance': 3, 'lifetime': 0.1,"
    "'on_death': [{'play': 'b'}]}, 'b': {'bursts': [{'count': 5}], 'lifetime': 0.1, 'variance': "
    "1}}",
    "'release_rate': 200, 'lifetime': 0.2, 'variance': 1, 'forces': [{'type': 'neighbors'}]",
};
enum { KINDS = sizeof kinds / sizeof *kinds, FRAMES = 30, STARTED_A_FRAME = 3 };

/* Who runs the tasks of a parallel_for. */
typedef enum sharing { NOBODY, CALLER_TOO, OTHERS_ONLY } sharing;

typedef struct watchful_host {
  mote_pool *pool;
  sharing how;
  const int *thread; /* the errno of the world's */
  mote_allocator heap;
  int loops;
  _Atomic int strays; /* hooks called on another thread */
  mote_task *task;
  void *context;
  _Atomic int tasks_taken, tasks_done;
} watchful_host;

static void check_thread(watchful_host *host) { host->strays += &errno != host->thread; }

static void *allocate(void *user, size_t size) {
  watchful_host *host = user;
  check_thread(host);
  return host->heap.allocate(host->heap.user, size);
}

static void release(void *user, void *memory, size_t size) {
  watchful_host *host = user;
  check_thread(host);
  host->heap.release(host->heap.user, memory, size);
}

static bool locate(void *user, const char *name, double time, mote_transform *place) {
  (void)name;
  check_thread(user);
  *place = mote_transform_at((float)time, 0, 0);
  return true;
}

/* The caller only waits, as it does in some job systems. */
static void run_elsewhere(void *context, int index) {
  watchful_host *host = context;
  (void)index;
  if (&errno == host->thread) {
    while (host->tasks_done < mote_pool_thread_count(host->pool)) {
      mote_spinlock_wait(0);
    }
    return;
  }
  for (int i; (i = host->tasks_taken++) < mote_pool_thread_count(host->pool); host->tasks_done++) {
    host->task(host->context, i);
  }
}

static void parallel_for(void *user, mote_task *task, void *context, int count) {
  watchful_host *host = user;
  host->loops++;
  if (host->how == CALLER_TOO) {
    mote_pool_run(host->pool, task, context, count);
    return;
  }
  host->task = task;
  host->context = context;
  host->tasks_taken = host->tasks_done = 0;
  mote_pool_run(host->pool, run_elsewhere, host, count);
}

static void mix(uint64_t *hash, const void *data, size_t size) {
  for (size_t i = 0; data && i < size; i++) {
    *hash = *hash * 31 + ((const uint8_t *)data)[i];
  }
}

typedef struct outcome {
  uint64_t state, drawn, heard;
  int events;
} outcome;

static void note_frame(mote_world *world, outcome *seen) {
  mote_camera camera = mote_default_camera();
  mote_camera_look_at(&camera, mote_v3(0, 1, 10), mote_v3(0, 0, 0));
  mote_camera_perspective(&camera, 60, 1, 0.1f, 100);
  for (size_t i = 0, count = mote_world_build_batches(world, &camera); i < count; i++) {
    const mote_batch *batch = mote_world_batch(world, i);
    mix(&seen->drawn, &batch->count, sizeof batch->count);
    mix(&seen->drawn, batch->items, batch->count * batch->item_stride);
    mix(&seen->drawn, batch->extras, batch->count * batch->extra_stride);
  }
  for (const mote_event *event; (event = mote_world_poll_event(world)); seen->events++) {
    mix(&seen->heard, &event->kind, sizeof event->kind);
    mix(&seen->heard, &event->instance, sizeof event->instance);
    mix(&seen->heard, &event->position, sizeof event->position);
  }
}

static outcome play_crowd(sharing how, bool own_allocator) {
  test_heap heap = {0};
  watchful_host host = {
      .pool = mote_pool_create(3), .how = how, .thread = &errno, .heap = test_allocator(&heap)};
  mote_world_def def = mote_default_world_def();
  def.user = &host;
  def.parallel_for = how == NOBODY ? NULL : parallel_for;
  def.thread_count = mote_pool_thread_count(host.pool);
  if (own_allocator) {
    def.allocator = (mote_allocator){allocate, release, &host};
  }
  mote_world *world = mote_world_create(&def);
  mote_effect *effects[KINDS + 2];
  for (int kind = 0; kind < KINDS; kind++) {
    effects[kind] = rig_load(kinds[kind]);
  }
  effects[KINDS] = rig_load("'release_rate': 50, 'follow': 'hand', 'space': 'local'");
  effects[KINDS + 1] = rig_load("'bursts': [{'count': 9000}], 'variance': 1, 'lifetime': 0.05");
  mote_instance started[FRAMES * STARTED_A_FRAME];
  outcome seen = {0};
  uint32_t seed = 1;
  for (int i = 0; i < FRAMES * STARTED_A_FRAME; i++) {
    int kind = i == 40 ? KINDS + 1 : (int)test_random(&seed, KINDS + 1);
    mote_instance_def own = mote_default_instance_def();
    own.seed = (uint32_t)i;
    own.transform.position = mote_v3((float)test_uniform(&seed, -9, 9), 0.2f, (float)(i % 7));
    own.event_mask = MOTE_EVENT_FINISHED | (i % 9 ? 0 : MOTE_EVENT_DEATH);
    own.auto_destroy = true;
    own.locate = kind == KINDS ? locate : NULL;
    own.user = &host;
    started[i] = mote_instance_create(world, effects[kind], &own);
    if (i % STARTED_A_FRAME == 0) {
      mote_world_update(world, i % 2 ? 0.01 : 0.035);
      note_frame(world, &seen);
    }
  }
  for (int i = 0; i < FRAMES * STARTED_A_FRAME; i++) {
    seen.state = seen.state * 31 + mote_instance_hash(world, started[i]);
  }
  mote_world_destroy(world);
  for (int kind = 0; kind < KINDS + 2; kind++) {
    mote_effect_release(effects[kind]);
  }
  mote_pool_destroy(host.pool);
  assert_int_equal(host.strays, 0);
  assert_int_equal(heap.live_bytes, 0);
  assert_true(how == NOBODY || host.loops > FRAMES);
  return seen;
}

TEST(shared_instances_give_the_same_bits_and_events_and_call_hooks_on_the_worlds_thread) {
  outcome alone = play_crowd(NOBODY, false);
  assert_true(alone.events > 100);
  for (int way = 0; way < 4; way++) {
    outcome shared = play_crowd(way / 2 ? OTHERS_ONLY : CALLER_TOO, way % 2);
    assert_true(shared.state == alone.state);
    assert_true(shared.drawn == alone.drawn);
    assert_true(shared.heard == alone.heard);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(
      shared_instances_give_the_same_bits_and_events_and_call_hooks_on_the_worlds_thread)};
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
