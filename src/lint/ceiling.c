#include "lint/ceiling.h"

#include "lint/draw_cost.h"
#include "lint/linter.h"
#include "lint/trial.h"
#include "lint/workload.h"

#define BOUNCES_A_LIFE 10.0
#define PICTURE_AREA 12.0 /* square metres */

/* In any stretch of time, an emitter has at most `at_once` births, and `rate` more a second. */
typedef struct flow {
  double at_once, rate;
} flow;

typedef struct reckoning {
  const mote_effect *effect;
  const float *params;
  double step; /* seconds */
  flow *flows; /* of each emitter */
} reckoning;

static double births_in(flow births, double seconds) {
  return births.at_once + births.rate * seconds;
}

/* None of what has no bound is still none. */
static double times(double a, double b) { return a == 0 || b == 0 ? 0 : a * b; }

static void add_flow(flow *sum, flow part, double factor) {
  sum->at_once += times(part.at_once, factor);
  sum->rate += times(part.rate, factor);
}

static double highest(const reckoning *r, const mote_value *value) {
  return fmax(mote_lint_highest(value, r->params), 0);
}

/* Of a value that may read the emitter's vars, or be negative. */
static double largest(const reckoning *r, const mote_emitter *emitter, const mote_value *value) {
  double low, high;
  int vars = value->reads & MOTE_READS(MOTE_INPUT_VARS) ? emitter->var_count : 0;
  mote_value_bounds_with_vars(value, r->params, emitter->vars, vars, &low, &high);
  return fmax(-low, high);
}

static double life_of(const reckoning *r, const mote_emitter *emitter) {
  return fmin(largest(r, emitter, &emitter->lifetime), MOTE_TRIAL_LONGEST);
}

/* Of the groups round an emitter that are inside `outer`, which is -1 for all of them. */
static double density_of(const reckoning *r, const mote_emitter *emitter, int outer) {
  double density = 1;
  for (int n = emitter->node; n > outer; n = r->effect->nodes[n].parent) {
    density = times(density, highest(r, &r->effect->nodes[n].density));
  }
  return density;
}

/* One outside any copy, and one in each. */
static double pools_of(const mote_effect *effect, const mote_emitter *emitter) {
  double pools = 1;
  for (int n = emitter->node; n >= 0; n = effect->nodes[n].parent) {
    pools *= mote_is_played(effect, n) ? effect->nodes[n].max_copies + 1.0 : 1;
  }
  return pools;
}

/* Its repeats count all at once or as a rate, whichever leaves fewer alive. */
static flow burst_flow(const reckoning *r, const mote_burst *burst, double life) {
  double count = highest(r, &burst->count), every = mote_lint_lowest(&burst->every, r->params);
  double repeats = highest(r, &burst->every) > 0 ? highest(r, &burst->times) : 1;
  return every > 0 && repeats > life / every + 1 ? (flow){count, count / every}
                                                 : (flow){times(count, repeats), 0};
}

static flow own_flow(const reckoning *r, const mote_emitter *emitter, double life) {
  flow own = {0, highest(r, &emitter->release_rate) +
                     highest(r, &emitter->release_per_meter) * MOTE_TRIAL_SPEED};
  for (int i = 0; i < emitter->burst_count; i++) {
    add_flow(&own, burst_flow(r, &emitter->bursts[i], life), 1);
  }
  if (emitter->loop) {
    own.rate +=
        times(own.at_once, 1 / fmax(mote_lint_lowest(&emitter->duration, r->params), r->step));
  }
  double shortest = fmax(mote_lint_lowest(&emitter->lifetime, r->params), r->step);
  add_flow(&own, (flow){1, 1 / shortest}, highest(r, &emitter->min_particles));
  return own;
}

static double hits_a_life(const mote_effect *effect, const mote_emitter *emitter) {
  for (int n = emitter->node; n >= 0; n = effect->nodes[n].parent) {
    for (int i = 0; i < effect->nodes[n].collider_count; i++) {
      if (effect->nodes[n].colliders[i].response == MOTE_RESPONSE_BOUNCE) {
        return BOUNCES_A_LIFE;
      }
    }
  }
  return 1;
}

/* Each particle that is alive when a stretch begins, or is born in it, may raise its events there.
 * What is played as copies is counted by its `max_copies` instead. */
static void add_children(const reckoning *r, int parent, double alive) {
  const mote_emitter *emitter = &r->effect->emitters[parent];
  flow born = r->flows[parent];
  int group = r->effect->nodes[emitter->node].parent;
  for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
    for (int i = 0; i < emitter->reactions[trigger].count; i++) {
      const mote_reaction *reaction = &emitter->reactions[trigger].items[i];
      bool steady = trigger == MOTE_WHILE_ALIVE;
      double each = highest(r, steady ? &reaction->rate : &reaction->count);
      double hits = trigger == MOTE_ON_COLLISION ? hits_a_life(r->effect, emitter) : 1;
      flow events = steady
                        ? (flow){0, alive}
                        : (flow){born.at_once + (trigger == MOTE_ON_BIRTH ? 0 : alive), born.rate};
      for (int e = reaction->target; reaction->played < 0 && e < reaction->target_end; e++) {
        double count = times(each, density_of(r, &r->effect->emitters[e], group));
        add_flow(&r->flows[e], events, times(count, hits * highest(r, &reaction->chance)));
        r->flows[e].at_once += steady ? alive : count; /* a rare event still comes whole */
      }
    }
  }
}

static double triangles_each(const reckoning *r, const mote_emitter *emitter) {
  double points = emitter->beam ? emitter->beam->points : 1;
  if (emitter->trail) {
    points += fmin(largest(r, emitter, &emitter->trail->lifetime), MOTE_TRIAL_LONGEST) / r->step;
  }
  return mote_triangles_each(&emitter->surface.material) + 2 * points;
}

static double share_of_picture(const reckoning *r, const mote_emitter *emitter) {
  double size =
      times(largest(r, emitter, &emitter->size), largest(r, emitter, &emitter->size_over_life));
  for (int n = emitter->node; n >= 0; n = r->effect->nodes[n].parent) {
    const mote_value *scale = r->effect->nodes[n].scale.part;
    size = times(size, fmax(largest(r, emitter, &scale[0]), largest(r, emitter, &scale[1])));
  }
  double aspect =
      times(largest(r, emitter, &emitter->aspect), largest(r, emitter, &emitter->aspect_over_life));
  return fmin(times(size * size, aspect) / PICTURE_AREA, 1);
}

bool mote_ceiling_find(mote_arena *arena, const mote_effect *effect, const float *params,
                       double most[MOTE_STRAIN_COUNT]) {
  reckoning r = {effect, params, 1.0 / effect->step_rate,
                 MOTE_ARENA_NEW(arena, flow, (size_t)effect->emitter_count)};
  const mote_workload *workloads = mote_workload_measure(arena, effect);
  if (!r.flows || !workloads) {
    return false;
  }
  for (mote_strain strain = 0; strain < MOTE_STRAIN_COUNT; strain++) {
    most[strain] = 0;
  }
  for (int i = 0; i < effect->emitter_count; i++) {
    int index = effect->step_order[i];
    const mote_emitter *emitter = &effect->emitters[index];
    double life = fmax(life_of(&r, emitter), r.step), pools = pools_of(effect, emitter);
    add_flow(&r.flows[index], own_flow(&r, emitter, life), density_of(&r, emitter, -1) * pools);
    /* A copy that releases from an emitter beside it has a pool of that one too. */
    bool capped = !(effect->target_count && emitter->is_event_target);
    double alive = fmin(births_in(r.flows[index], life),
                        capped ? highest(&r, &emitter->max_particles) * pools : INFINITY);
    add_children(&r, index, alive);
    most[MOTE_STRAIN_PARTICLES] += alive;
    most[MOTE_STRAIN_BIRTHS] += births_in(r.flows[index], r.step);
    most[MOTE_STRAIN_TRIANGLES] += alive * triangles_each(&r, emitter);
    most[MOTE_STRAIN_WORK] += alive * workloads[index].each_particle;
    most[MOTE_STRAIN_OVERDRAW] += times(alive, share_of_picture(&r, emitter));
  }
  return true;
}

double mote_sure_particles(const mote_effect *effect, const mote_emitter *emitter,
                           const float *params, double quality) {
  double duration = mote_lint_lowest(&emitter->duration, params);
  bool may_die_early = emitter->bounds || mote_lint_meets_colliders(effect, emitter->node) ||
                       !mote_value_is(&emitter->start_age, 0);
  double life = fmin(mote_lint_lowest(&emitter->lifetime, params), MOTE_TRIAL_LONGEST);
  double count =
      may_die_early ? 0 : mote_lint_lowest(&emitter->release_rate, params) * fmin(life, duration);
  for (int i = 0; i < emitter->burst_count; i++) {
    const mote_burst *burst = &emitter->bursts[i];
    if (mote_lint_highest(&burst->time, params) < duration &&
        mote_lint_lowest(&burst->chance, params) > 0 &&
        mote_lint_lowest(&burst->times, params) >= 1) {
      count = fmax(count, mote_lint_lowest(&burst->count, params));
    }
  }
  for (int n = emitter->node; n >= 0; n = effect->nodes[n].parent) {
    bool on = mote_lint_lowest(&effect->nodes[n].enabled, params) > 0 && !mote_is_played(effect, n);
    count = on ? times(count, mote_lint_lowest(&effect->nodes[n].density, params)) : 0;
  }
  return fmin(count * quality, mote_lint_lowest(&emitter->max_particles, params));
}
