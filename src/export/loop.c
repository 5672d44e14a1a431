#include "export/loop.h"

#include "sim/inspect.h"

#include <stdlib.h>

enum { MAX_REPEATS = 100 };

typedef enum repeat_state { REPEAT_WAITING, REPEAT_RELEASING, REPEAT_STOPPED } repeat_state;

typedef struct repeat {
  mote_instance instance;
  repeat_state state;
} repeat;

struct mote_loop {
  mote_stage *stage;
  mote_world *world;
  const mote_play *play;
  double start, period;
  bool steady;    /* a slice from the middle of the effect, as against a one-shot from its start */
  bool *repeated; /* by emitter */
  int repeat_count;
  repeat repeats[MAX_REPEATS];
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
  const mote_emitter *emitter = &mote_stage_effect(loop->stage)->emitters[index];
  mote_uniforms uniforms = mote_instance_uniforms(loop->world, probe, emitter->node);
  mote_stats stats = *mote_instance_stats(loop->world, probe, index);
  return stats.skipped * 20 > stats.born ||
         mote_value_uniform(&emitter->min_particles, &uniforms) > 0 ||
         (emitter->when_full == MOTE_FULL_REPLACE_OLDEST &&
          (double)stats.peak >= mote_value_uniform(&emitter->max_particles, &uniforms));
}

static bool can_be_repeated(const mote_loop *loop, mote_instance probe, int index) {
  const mote_effect *effect = mote_stage_effect(loop->stage);
  const mote_emitter *emitter = &effect->emitters[index];
  mote_emitter_span span = mote_instance_emitter_span(loop->world, probe, index);
  if (follows_scenery(effect, emitter->node)) {
    return false;
  }
  if (!loop->steady) {
    return true;
  }
  if (emitter->only_in_copies) { /* it lasts as long as what plays it */
    return mote_instance_stats(loop->world, probe, index)->skipped_copies == 0;
  }
  bool has_ended = !emitter->is_event_target && span.end <= loop->start;
  bool joined = emitter->ribbon && !(emitter->ribbon->per_parent && emitter->is_event_target);
  return !has_ended && !joined && span.lifetime < loop->period * (MAX_REPEATS - 2) &&
         !is_ruled_by_count(loop, probe, index);
}

static bool join_family(mote_loop *loop, int parent, const mote_reaction *reaction) {
  bool changed = false;
  for (int child = reaction->target; child < reaction->target_end; child++) {
    if (loop->repeated[parent] != loop->repeated[child]) {
      loop->repeated[parent] = loop->repeated[child] = false;
      changed = true;
    }
  }
  return changed;
}

/* Children are drawn from the same copy as their parents. Returns whether anything changed. */
static bool keep_families_together(mote_loop *loop, const mote_effect *effect) {
  bool changed = false;
  for (int parent = 0; parent < effect->emitter_count; parent++) {
    for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
      const mote_reactions *reactions = &effect->emitters[parent].reactions[trigger];
      for (int i = 0; i < reactions->count; i++) {
        changed |= join_family(loop, parent, &reactions->items[i]);
      }
    }
  }
  return changed;
}

/* Returns whether any emitter is repeated. */
static bool choose_repeated(mote_loop *loop) {
  mote_effect *effect = mote_stage_effect(loop->stage);
  mote_instance probe = mote_play_start(loop->play, loop->world, effect);
  mote_instance_set_quality(loop->world, probe, 1);
  mote_timing timing = mote_instance_timing(loop->world, probe);
  loop->steady = loop->start > 0 || timing.end > loop->period * (MAX_REPEATS - 2);
  mote_instance_seek(loop->world, probe, fmax(loop->start, timing.settle) + loop->period);
  for (int i = 0; i < effect->emitter_count; i++) {
    loop->repeated[i] = can_be_repeated(loop, probe, i);
  }
  mote_instance_destroy(loop->world, probe);
  while (keep_families_together(loop, effect)) {
  }
  bool any = false;
  for (int i = 0; i < effect->emitter_count; i++) {
    mote_instance_show_emitter(loop->world, mote_stage_instance(loop->stage), i,
                               !loop->repeated[i]);
    any |= loop->repeated[i];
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
static void seek_repeat(mote_loop *loop, repeat *one, double age) {
  if (one->state == REPEAT_WAITING) {
    if (age < 0) {
      return;
    }
    mote_effect *effect = mote_stage_effect(loop->stage);
    one->instance = mote_play_start(loop->play, loop->world, effect);
    one->state = REPEAT_RELEASING;
    mote_instance_set_quality(loop->world, one->instance, 1); /* the world's applies */
    mote_instance_seek(loop->world, one->instance, loop->start);
    for (int i = 0; i < effect->emitter_count; i++) {
      mote_instance_show_emitter(loop->world, one->instance, i, loop->repeated[i]);
    }
    if (loop->steady) {
      mote_instance_set_cycle(loop->world, one->instance, loop->period);
      mote_instance_clear(loop->world, one->instance);
    }
  }
  if (one->state == REPEAT_RELEASING && age >= loop->period) {
    advance(loop, one->instance, loop->start + loop->period);
    mote_instance_stop(loop->world, one->instance);
    one->state = REPEAT_STOPPED;
  }
  advance(loop, one->instance, loop->start + age);
}

/* How many periods one copy lasts. */
static int count_repeats(mote_loop *loop) {
  repeat probe = {0};
  int count = 1;
  for (; count < MAX_REPEATS; count++) {
    seek_repeat(loop, &probe, count * loop->period);
    if (mote_instance_finished(loop->world, probe.instance)) {
      break;
    }
  }
  mote_instance_destroy(loop->world, probe.instance);
  /* A negative phase starts one copy later. */
  return count < MAX_REPEATS ? count + 1 : count;
}

mote_loop *mote_loop_create(mote_stage *stage, const mote_play *play, double start, double period) {
  mote_loop *loop = mote_heap_array(1, sizeof *loop);
  loop->stage = stage;
  loop->world = mote_stage_world(stage);
  loop->play = play;
  loop->start = start;
  loop->period = period;
  loop->repeated = mote_heap_array((size_t)mote_stage_effect(stage)->emitter_count, sizeof(bool));
  mote_stage_seek(stage, start);
  mote_instance_set_cycle(loop->world, mote_stage_instance(stage), period);
  loop->repeat_count = choose_repeated(loop) ? count_repeats(loop) : 0;
  return loop;
}

void mote_loop_destroy(mote_loop *loop) {
  if (loop) {
    free(loop->repeated);
    free(loop);
  }
}

void mote_loop_seek(mote_loop *loop, double phase) {
  mote_stage_seek(loop->stage, loop->start + loop->period + phase);
  /* Oldest first, so that the copies are in one order at any phase. */
  for (int i = loop->repeat_count - 1; i >= 0; i--) {
    seek_repeat(loop, &loop->repeats[i], phase + i * loop->period);
  }
}
