#include "lint/ruin.h"

#include "lint/draw_cost.h"
#include "lint/linter.h"
#include "lint/trial.h"

#include <stdio.h>

#define RUINOUS_PARTICLES 2e6
#define RUINOUS_TRIANGLES 5e7

#define LONGEST_LIFE 600.0 /* seconds: as long as a trial */
#define COLLISIONS_A_LIFE 10.0

/* Generous bounds from the settings alone. Whatever is alive was born within the last `window`
 * seconds, and so were all of its ancestors. */
typedef struct bounds {
  const mote_effect *effect;
  const float *params;
  double window;
  double *births; /* of each emitter, in that time */
} bounds;

static double highest(const bounds *b, const mote_value *value) {
  return fmax(mote_lint_highest(value, b->params), 0);
}

static double life_of(const bounds *b, const mote_emitter *emitter) {
  return fmin(highest(b, &emitter->lifetime), LONGEST_LIFE);
}

static double own_births(const bounds *b, const mote_emitter *emitter) {
  double rate = highest(b, &emitter->release_rate) +
                highest(b, &emitter->release_per_meter) * MOTE_TRIAL_SPEED;
  double at_once = highest(b, &emitter->min_particles), density = 1;
  double period = fmax(mote_lint_lowest(&emitter->duration, b->params), 1.0 / b->effect->step_rate);
  double loops = emitter->loop ? b->window / period + 1 : 1;
  for (int i = 0; i < emitter->burst_count; i++) {
    const mote_burst *burst = &emitter->bursts[i];
    double every = mote_lint_lowest(&burst->every, b->params);
    at_once += highest(b, &burst->count) *
               fmin(highest(b, &burst->times), every > 0 ? b->window / every + 1 : INFINITY);
  }
  for (int n = emitter->node; n >= 0; n = b->effect->nodes[n].parent) {
    const mote_node *node = &b->effect->nodes[n];
    density *= highest(b, &node->density) * (node->target >= 0 ? fmax(node->max_copies, 1) : 1);
  }
  return density * (rate * b->window + at_once * loops);
}

static void add_children(const bounds *b, int parent) {
  const mote_emitter *emitter = &b->effect->emitters[parent];
  for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
    for (int i = 0; i < emitter->reactions[trigger].count; i++) {
      const mote_reaction *reaction = &emitter->reactions[trigger].items[i];
      double each = trigger == MOTE_WHILE_ALIVE ? highest(b, &reaction->rate) * life_of(b, emitter)
                    : trigger == MOTE_ON_COLLISION
                        ? highest(b, &reaction->count) * COLLISIONS_A_LIFE
                        : highest(b, &reaction->count);
      for (int e = reaction->target; reaction->played < 0 && e < reaction->target_end; e++) {
        b->births[e] += b->births[parent] * each;
      }
    }
  }
}

static double most_triangles_each(const bounds *b, const mote_emitter *emitter) {
  double points = emitter->beam ? emitter->beam->points : 1;
  if (emitter->trail) {
    points += fmin(highest(b, &emitter->trail->lifetime), LONGEST_LIFE) * b->effect->step_rate;
  }
  return mote_triangles_each(&emitter->surface.material) + 2 * points;
}

/* The amounts past which an effect is ruinous. */
typedef struct brink {
  double particles, triangles;
} brink;

static bool may_be_ruinous(mote_arena *arena, const mote_effect *effect, const float *params,
                           brink most) {
  bounds b = {effect, params, 0, MOTE_ARENA_NEW(arena, double, (size_t)effect->emitter_count)};
  for (int i = 0; i < effect->emitter_count; i++) {
    b.window = fmin(b.window + life_of(&b, &effect->emitters[i]), LONGEST_LIFE);
  }
  double particles = 0, triangles = 0;
  for (int i = 0; b.births && i < effect->emitter_count; i++) {
    int index = effect->step_order[i];
    const mote_emitter *emitter = &effect->emitters[index];
    b.births[index] += own_births(&b, emitter);
    add_children(&b, index);
    double alive = b.births[index];
    alive = emitter->only_in_copies ? alive : fmin(alive, highest(&b, &emitter->max_particles));
    particles += alive;
    triangles += alive * most_triangles_each(&b, emitter);
  }
  return !(particles <= most.particles && triangles <= most.triangles);
}

static mote_ruin describe(const mote_trial_result *trial, int emitters, brink most) {
  mote_ruin ruin = {0};
  bool crowded = trial->peak > most.particles;
  if (crowded || trial->triangles > most.triangles) {
    double count = crowded ? fmin(trial->peak, MOTE_MAX_LIVE_PARTICLES) : trial->triangles;
    snprintf(ruin.text, sizeof ruin.text, "%s %s million %s", trial->partial ? "at least" : "about",
             mote_number_rounded(count / 1e6, 2).text, crowded ? "particles" : "triangles");
  }
  for (int i = 1; i < emitters; i++) {
    const mote_trial_emitter *each = &trial->emitters[i], *top = &trial->emitters[ruin.emitter];
    ruin.emitter =
        (crowded ? each->peak > top->peak : each->triangles > top->triangles) ? i : ruin.emitter;
  }
  return ruin;
}

mote_ruin mote_ruin_find(const mote_effect *effect, const float *params, float quality,
                         const mote_budget *allowed, mote_interruption *interruption) {
  brink most = {RUINOUS_PARTICLES, RUINOUS_TRIANGLES};
  if (allowed && allowed->most[MOTE_MEASURE_PARTICLES] < INFINITY) {
    /* That many sprites are meant, but not that many dense meshes. */
    most = (brink){INFINITY, fmax(most.triangles, 2 * allowed->most[MOTE_MEASURE_PARTICLES])};
  }
  if (allowed && allowed->most[MOTE_MEASURE_TRIANGLES] < INFINITY) {
    most.triangles = INFINITY;
  }
  mote_arena arena = {0};
  mote_trial_def def = {effect,
                        params,
                        quality,
                        MOTE_TRIAL_BRIEF,
                        .drawn = true,
                        .speed = mote_trial_speed_for(effect, 0),
                        .floor = mote_trial_needs_floor(effect),
                        .interruption = interruption};
  mote_trial_result trial;
  mote_ruin ruin =
      may_be_ruinous(&arena, effect, params, most) && mote_trial_run(&arena, &def, &trial)
          ? describe(&trial, effect->emitter_count, most)
          : (mote_ruin){0};
  mote_arena_destroy(&arena);
  return ruin;
}
