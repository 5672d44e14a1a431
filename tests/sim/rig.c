#include "sim/rig.h"

#include "asset/assets.h"

#include <stdlib.h>
#include <string.h>

test_rig rig;

mote_effect *rig_load(const char *keys) {
  char *text = (char *)test_format("{%s}", keys);
  for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
    *quote = '"';
  }
  mote_load_options options = mote_default_load_options();
  mote_asset_hooks(&options, NULL);
  mote_report *report = NULL;
  mote_effect *effect =
      mote_effect_load_memory(text, strlen(text), test_path("rig.json"), &options, &report);
  if (!effect) {
    test_stop(mote_report_diagnostic(report, 0)->text, __FILE__, __LINE__);
  }
  mote_report_destroy(report);
  return effect;
}

int rig_end(void **state) {
  (void)state;
  mote_world_destroy(rig.world);
  mote_effect_release(rig.effect);
  free(rig.particles);
  rig = (test_rig){0};
  return 0;
}

void rig_play_with(const char *keys, const mote_world_def *world,
                   const mote_instance_def *instance) {
  rig_end(NULL);
  rig.effect = rig_load(keys);
  rig.world = mote_world_create(world);
  require(rig.world);
  rig.instance = mote_instance_create(rig.world, rig.effect, instance);
  require(mote_instance_exists(rig.world, rig.instance));
}

void rig_play(const char *keys) { rig_play_with(keys, NULL, NULL); }

int rig_run_at(double seconds, double fps) {
  for (long frame = lround(seconds * fps); frame > 0; frame--) {
    mote_world_update(rig.world, 1 / fps);
  }
  return rig_read(NULL);
}

int rig_run(double seconds) { return rig_run_at(seconds, 60); }

static int emitter_named(const char *name) {
  int emitter = name ? mote_effect_find_emitter(rig.effect, name) : MOTE_ALL_EMITTERS;
  require(!name || emitter >= 0);
  return emitter;
}

static void collect(void *emitter, const mote_particle *particle) {
  if (*(int *)emitter == MOTE_ALL_EMITTERS || *(int *)emitter == particle->emitter) {
    rig.particles[rig.count++] = *particle;
  }
}

int rig_read(const char *name) {
  int emitter = emitter_named(name);
  free(rig.particles);
  rig.particles = calloc(rig_stats(NULL).live + 1, sizeof *rig.particles);
  rig.count = 0;
  require(rig.particles);
  mote_instance_visit(rig.world, rig.instance, collect, &emitter);
  return rig.count;
}

mote_stats rig_stats(const char *emitter) {
  return *mote_instance_stats(rig.world, rig.instance, emitter_named(emitter));
}

uint64_t rig_hash(void) { return mote_instance_hash(rig.world, rig.instance); }

size_t rig_build(void) {
  mote_camera camera = mote_default_camera();
  mote_camera_look_at(&camera, mote_v3(0, 0, 10), mote_v3(0, 0, 0));
  return mote_world_build_batches(rig.world, &camera);
}

static const mote_batch *batch_holding(size_t index, size_t item, bool strip) {
  const mote_batch *batch = mote_world_batch(rig.world, index);
  require(batch && item < batch->count && (batch->kind == MOTE_BATCH_STRIP) == strip);
  return batch;
}

const mote_sprite *rig_sprite(size_t batch, size_t index) {
  return (const mote_sprite *)batch_holding(batch, index, false)->items + index;
}

const mote_sprite_extra *rig_extra(size_t batch, size_t index) {
  const mote_sprite_extra *extras = batch_holding(batch, index, false)->extras;
  require(extras);
  return extras + index;
}

const mote_strip_vertex *rig_vertex(size_t batch, size_t index) {
  return (const mote_strip_vertex *)batch_holding(batch, index, true)->items + index;
}
