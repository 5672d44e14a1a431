#include "bench/scene.h"

#include "bench/contestant.h"
#include "os/pool.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { TORCH, SMOKE, RAIN, IMPACT, MUZZLE, BLOOD, EXPLOSION, KINDS };
enum { WARM_FRAMES = 300, MOST_INSTANCES = 1024 };

static const char *const files[KINDS] = {
    "presets/torch",        "presets/smoke", "presets/rain",     "presets/impact_sparks",
    "presets/muzzle_flash", "presets/blood", "effects/explosion"};

struct scene_player {
  const scene_variant *variant;
  call_table calls;
  mote_effect *effects[KINDS];
  mote_pool *threads;
  mote_world *world;
  mote_camera camera;
  mote_instance playing[MOST_INSTANCES];
  int count, frame;
  uint32_t random;
  size_t batches;
  double shared;
};

static float chance(scene_player *scene) {
  scene->random = scene->random * 1664525u + 1013904223u;
  return (float)(scene->random >> 8) * 0x1p-24f;
}

/* 60% are in front within 40 m, 15% in front at 80 to 200 m, and 25% behind. */
static mote_vec3 somewhere(scene_player *scene) {
  float zone = chance(scene);
  float side = chance(scene) - 0.5f;
  float along = chance(scene);
  float depth = zone < 0.6f ? 4 + 36 * along : zone < 0.75f ? 80 + 120 * along : -10 - 40 * along;
  return (mote_vec3){1.6f * side * depth, 1, -depth};
}

static void start(scene_player *scene, int kind, int count) {
  for (int i = 0; i < count; i++) {
    mote_vec3 place = kind == RAIN ? (mote_vec3){0, 0, -5} : somewhere(scene);
    require(scene->count < MOST_INSTANCES);
    scene->playing[scene->count++] =
        scene->calls.mote_world_play(scene->world, scene->effects[kind], place);
  }
}

static int one_shot(int frame) {
  int n = frame * 7 % 30;
  return n < 15 ? IMPACT : n < 24 ? MUZZLE : n < 29 ? BLOOD : EXPLOSION;
}

static void run_on_pool(void *user, mote_task *task, void *context, int count) {
  scene_player *scene = user;
  double began = seconds_on_the_wall();
  mote_pool_run(scene->threads, task, context, count);
  scene->shared += seconds_on_the_wall() - began;
}

scene_frame scene_play(scene_player *scene) {
  double (*now)(void) = scene->threads ? seconds_on_the_wall : seconds_of_this_thread;
  scene->shared = 0;
  double began = now();
  start(scene, TORCH, scene->frame == WARM_FRAMES ? scene->variant->torches : 0);
  start(scene, one_shot(scene->frame++), 1);
  scene->calls.mote_world_update(scene->world, 1.0 / 60);
  double updated = now();
  scene->batches = scene->calls.mote_world_build_batches(scene->world, &scene->camera);
  scene_frame spent = {updated - began, now() - updated, scene->shared};
  for (int i = scene->count; i-- > 0;) {
    if (!scene->calls.mote_instance_exists(scene->world, scene->playing[i])) {
      scene->playing[i] = scene->playing[--scene->count];
    }
  }
  return spent;
}

static uint64_t hash_of_sprite(const mote_sprite *sprite) {
  uint64_t words[sizeof *sprite / sizeof(uint64_t)];
  uint64_t hash = 0;
  memcpy(words, sprite, sizeof words);
  for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
    hash = (hash ^ hash >> 29 ^ words[i]) * 0x9e3779b97f4a7c15u;
  }
  return hash;
}

scene_census scene_count(scene_player *scene) {
  const call_table *calls = &scene->calls;
  scene_census census = {.instances = (size_t)scene->count, .batches = scene->batches};
  for (size_t i = 0; i < scene->batches; i++) {
    const mote_batch *batch = calls->mote_world_batch(scene->world, i);
    for (size_t k = 0; batch->kind != MOTE_BATCH_STRIP && k < batch->count; k++) {
      census.hash +=
          hash_of_sprite((const void *)((const char *)batch->items + k * batch->item_stride));
    }
  }
  for (int i = 0; i < scene->count; i++) {
    mote_instance instance = scene->playing[i];
    census.live += calls->mote_instance_stats(scene->world, instance, MOTE_ALL_EMITTERS)->live;
    census.hash += calls->mote_instance_hash(scene->world, instance);
  }
  return census;
}

static void create_world(scene_player *scene) {
  mote_world_def def = {0};
  scene->calls.mote_world_def_init(&def, sizeof def);
  if (scene->variant->threads > 1) {
    scene->threads = mote_pool_create(scene->variant->threads);
    def.user = scene;
    def.parallel_for = run_on_pool;
    def.thread_count = mote_pool_thread_count(scene->threads);
  }
  scene->world = scene->calls.mote_world_create(&def);
  require(scene->world);
}

scene_player *scene_open(const scene_variant *variant, const char *library, bool is_old) {
  scene_player *scene = calloc(1, sizeof *scene);
  require(scene);
  *scene = (scene_player){.variant = variant, .calls = find_calls(library), .random = 1};
  const call_table *calls = &scene->calls;
  const char *folder =
      variant->folder ? variant->folder : MOTE_SOURCE_DIR "/tests/release/release_1";
  for (int kind = 0; kind < KINDS; kind++) {
    scene->effects[kind] = calls->mote_effect_load(test_format("%s/%s.json", folder, files[kind]),
                                                   variant->options, NULL);
    require(scene->effects[kind]);
  }
  create_world(scene);
  if (variant->prepare && !is_old) {
    variant->prepare(calls, scene->world);
  }
  float x = variant->away ? 5000 : 0;
  calls->mote_camera_init(&scene->camera, sizeof scene->camera);
  calls->mote_camera_look_at(&scene->camera, (mote_vec3){x, 1.7f, 0}, (mote_vec3){x, 1.5f, -10});
  calls->mote_camera_perspective(&scene->camera, 60, 16.0f / 9, 0.1f, 500);
  scene->camera.cull = true;
  start(scene, TORCH, 40);
  start(scene, SMOKE, 20);
  start(scene, RAIN, 1);
  while (scene->frame < WARM_FRAMES) {
    scene_play(scene);
  }
  return scene;
}

mote_world *scene_world(const scene_player *scene) { return scene->world; }
const mote_camera *scene_camera(const scene_player *scene) { return &scene->camera; }

void scene_close(scene_player *scene) {
  scene->calls.mote_world_destroy(scene->world);
  for (int kind = 0; kind < KINDS; kind++) {
    scene->calls.mote_effect_release(scene->effects[kind]);
  }
  mote_pool_destroy(scene->threads);
  free(scene);
}
