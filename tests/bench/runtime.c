/* mote itself, through the public API alone. */
#include "bench/calls.h"
#include "bench/contestant.h"
#include "os/pool.h"
#include "support/test.h"

#include <stdlib.h>

typedef struct runtime {
  contestant base;
  workload load;
  call_table calls;
  test_heap heap;
  size_t warm_allocations;
  mote_pool *threads;
  mote_world *world;
  mote_instance first;
  mote_camera camera;
} runtime;

static double play(contestant *self, int frames) {
  runtime *r = (runtime *)self;
  double (*now)(void) = r->load.threads ? seconds_on_the_wall : seconds_of_this_thread;
  double drawn = 0;
  double began = now();
  for (int frame = 0; frame < frames; frame++) {
    r->calls.mote_world_update(r->world, 1.0 / 60);
    for (size_t i = r->calls.mote_world_build_batches(r->world, &r->camera); i > 0; i--) {
      drawn += (double)r->calls.mote_world_batch(r->world, i - 1)->count;
    }
  }
  return (now() - began) * 1e9 / drawn;
}

static void close_runtime(contestant *self) {
  runtime *r = (runtime *)self;
  r->calls.mote_world_destroy(r->world);
  mote_pool_destroy(r->threads);
  free(r);
}

static void add_instances(runtime *r, mote_effect *effect) {
  for (int i = 0; i < (r->load.instances ? r->load.instances : 1); i++) {
    int row = i / 50;
    mote_instance_def def = {0};
    r->calls.mote_instance_def_init(&def, sizeof def);
    def.seed = (uint32_t)i;
    def.transform.position = (mote_vec3){(float)(i % 50) * 0.2f, 0, (float)row * -0.2f};
    mote_instance instance = r->calls.mote_instance_create(r->world, effect, &def);
    require(r->calls.mote_instance_set_number(r->world, instance, "load", r->load.load));
    require(r->calls.mote_instance_set_number(r->world, instance, "jitter", r->load.jitter));
    /* Instances in a game are not in step with each other. */
    r->calls.mote_instance_seek(r->world, instance, 3 + (i % 12) / 60.0);
    r->first = i ? r->first : instance;
  }
}

contestant *runtime_open(const workload *load, const char *library) {
  runtime *r = calloc(1, sizeof *r);
  require(r);
  *r = (runtime){.base = {play, close_runtime}, .load = *load, .calls = find_calls(library)};
  mote_load_options options = mote_default_load_options();
  options.load_mesh = load_hills;
  mote_effect *effect = r->calls.mote_effect_load(
      test_format("%s/tests/bench/workloads/%s", MOTE_SOURCE_DIR, load->file), &options, NULL);
  require(effect);
  mote_world_def def = {0};
  r->calls.mote_world_def_init(&def, sizeof def);
  def.allocator = test_allocator(&r->heap);
  def.simd = load->simd;
  if (load->threads > 1) {
    r->threads = mote_pool_create(load->threads);
    mote_pool_attach(r->threads, &def);
  }
  r->world = r->calls.mote_world_create(&def);
  require(r->world);
  add_instances(r, effect);
  r->calls.mote_effect_release(effect);
  r->calls.mote_camera_init(&r->camera, sizeof r->camera);
  r->calls.mote_camera_look_at(&r->camera, (mote_vec3){5, 4, 20}, (mote_vec3){0, 2, 0});
  r->calls.mote_camera_perspective(&r->camera, 60, 16.0f / 9, 0.1f, 100);
  if (load->between_steps) {
    r->calls.mote_world_update(r->world, 0.75 / 60);
    r->calls.mote_world_update(r->world, 0.5 / 60);
  }
  play(&r->base, load->load > 1 ? 3 : 60);
  r->warm_allocations = r->heap.allocations;
  return &r->base;
}

runtime_facts runtime_facts_of(contestant *self) {
  runtime *r = (runtime *)self;
  mote_stats stats = *r->calls.mote_instance_stats(r->world, r->first, MOTE_ALL_EMITTERS);
  return (runtime_facts){r->heap.allocations - r->warm_allocations,
                         (double)stats.state_bytes / (double)stats.live,
                         r->calls.mote_instance_hash(r->world, r->first)};
}
