#include "export/loop.h"

#include "sim/inspect.h"

#include <stdlib.h>

enum { MAX_LAYERS = 100 };

typedef enum layer_state { LAYER_WAITING, LAYER_RELEASING, LAYER_STOPPED } layer_state;

typedef struct layer {
  mote_instance instance;
  layer_state state;
} layer;

struct mote_loop {
  mote_scene *scene;
  mote_world *world;
  const mote_play *play;
  double start, period;
  bool steady;   /* a slice from the middle of the effect, as against a one-shot from its start */
  bool *layered; /* by emitter */
  int layer_count;
  layer layers[MAX_LAYERS];
};

static bool follows_scenery(const mote_effect *effect, int node) {
  for (; node >= 0; node = effect->nodes[node].parent) {
    const char *follow = effect->nodes[node].follow;
    if (follow && !mote_equal_ignoring_case(follow, "camera")) {
      return true;
    }
  }
  return false;
}

/* Each copy has a pool of its own, so a pool that holds the count down would no longer do so. */
static bool is_ruled_by_count(const mote_loop *loop, mote_instance probe, int index) {
  const mote_emitter *emitter = &mote_scene_effect(loop->scene)->emitters[index];
  mote_uniforms uniforms = mote_instance_uniforms(loop->world, probe, emitter->node);
  mote_stats stats = *mote_instance_stats(loop->world, probe, index);
  return stats.skipped * 20 > stats.born ||
         mote_value_uniform(&emitter->min_particles, &uniforms) > 0 ||
         (emitter->when_full == MOTE_FULL_REPLACE_OLDEST &&
          (double)stats.peak >= mote_value_uniform(&emitter->max_particles, &uniforms));
}

static bool can_be_layered(const mote_loop *loop, mote_instance probe, int index) {
  const mote_effect *effect = mote_scene_effect(loop->scene);
  const mote_emitter *emitter = &effect->emitters[index];
  mote_emitter_span span = mote_instance_emitter_span(loop->world, probe, index);
  if (follows_scenery(effect, emitter->node)) {
    return false;
  }
  if (!loop->steady) {
    return true;
  }
  bool has_ended = !emitter->is_event_target && span.end <= loop->start;
  return !has_ended && !emitter->ribbon && span.lifetime < loop->period * (MAX_LAYERS - 2) &&
         !is_ruled_by_count(loop, probe, index);
}

/* Children are drawn from the same copy as their parents. Returns whether anything changed. */
static bool keep_families_together(mote_loop *loop, const mote_effect *effect) {
  bool changed = false;
  for (int parent = 0; parent < effect->emitter_count; parent++) {
    for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
      const mote_reactions *reactions = &effect->emitters[parent].reactions[trigger];
      for (int i = 0; i < reactions->count; i++) {
        int child = reactions->items[i].target;
        if (loop->layered[parent] != loop->layered[child]) {
          loop->layered[parent] = loop->layered[child] = false;
          changed = true;
        }
      }
    }
  }
  return changed;
}

/* Returns whether any emitter is layered. */
static bool choose_layered(mote_loop *loop) {
  mote_effect *effect = mote_scene_effect(loop->scene);
  mote_instance probe = mote_play_start(loop->play, loop->world, effect);
  mote_instance_set_quality(loop->world, probe, 1);
  mote_timing timing = mote_instance_timing(loop->world, probe);
  loop->steady = loop->start > 0 || timing.end > loop->period * (MAX_LAYERS - 2);
  mote_instance_seek(loop->world, probe, fmax(loop->start, timing.settle) + loop->period);
  for (int i = 0; i < effect->emitter_count; i++) {
    loop->layered[i] = can_be_layered(loop, probe, i);
  }
  mote_instance_destroy(loop->world, probe);
  while (keep_families_together(loop, effect)) {
  }
  bool any = false;
  for (int i = 0; i < effect->emitter_count; i++) {
    mote_instance_show_emitter(loop->world, mote_scene_instance(loop->scene), i, !loop->layered[i]);
    any |= loop->layered[i];
  }
  return any;
}

/* In short steps, since a long jump may skip what this copy's clear and stop changed. */
static void advance(mote_loop *loop, mote_instance instance, double time) {
  double from = mote_instance_time(loop->world, instance);
  for (int second = 1; from + second < time; second++) {
    mote_instance_seek(loop->world, instance, from + second);
  }
  mote_instance_seek(loop->world, instance, time);
}

/* `age` is the seconds since the copy began to release. */
static void seek_layer(mote_loop *loop, layer *copy, double age) {
  if (copy->state == LAYER_WAITING) {
    if (age < 0) {
      return;
    }
    mote_effect *effect = mote_scene_effect(loop->scene);
    copy->instance = mote_play_start(loop->play, loop->world, effect);
    copy->state = LAYER_RELEASING;
    mote_instance_set_quality(loop->world, copy->instance, 1); /* the world's applies */
    mote_instance_seek(loop->world, copy->instance, loop->start);
    for (int i = 0; i < effect->emitter_count; i++) {
      mote_instance_show_emitter(loop->world, copy->instance, i, loop->layered[i]);
    }
    if (loop->steady) {
      mote_instance_clear(loop->world, copy->instance);
    }
  }
  if (copy->state == LAYER_RELEASING && age >= loop->period) {
    advance(loop, copy->instance, loop->start + loop->period);
    mote_instance_stop(loop->world, copy->instance);
    copy->state = LAYER_STOPPED;
  }
  advance(loop, copy->instance, loop->start + age);
}

/* How many periods one copy lasts. */
static int count_layers(mote_loop *loop) {
  layer probe = {0};
  int count = 1;
  for (; count < MAX_LAYERS; count++) {
    seek_layer(loop, &probe, count * loop->period);
    if (mote_instance_finished(loop->world, probe.instance)) {
      break;
    }
  }
  mote_instance_destroy(loop->world, probe.instance);
  /* A negative phase starts one copy later. */
  return count < MAX_LAYERS ? count + 1 : count;
}

mote_loop *mote_loop_create(mote_scene *scene, const mote_play *play, double start, double period) {
  mote_loop *loop = mote_heap_array(1, sizeof *loop);
  loop->scene = scene;
  loop->world = mote_scene_world(scene);
  loop->play = play;
  loop->start = start;
  loop->period = period;
  loop->layered = mote_heap_array((size_t)mote_scene_effect(scene)->emitter_count, sizeof(bool));
  mote_scene_seek(scene, start);
  loop->layer_count = choose_layered(loop) ? count_layers(loop) : 0;
  return loop;
}

void mote_loop_destroy(mote_loop *loop) {
  if (loop) {
    free(loop->layered);
    free(loop);
  }
}

void mote_loop_seek(mote_loop *loop, double phase) {
  mote_scene_seek(loop->scene, loop->start + loop->period + phase);
  /* Oldest first, so that the copies are in one order at any phase. */
  for (int i = loop->layer_count - 1; i >= 0; i--) {
    seek_layer(loop, &loop->layers[i], phase + i * loop->period);
  }
}
