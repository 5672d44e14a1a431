/* How long an effect lasts and how far back it remembers, from its settings alone. */
#include "sim/inspect.h"
#include "sim/state.h"

static double highest(const mote_run *run, const mote_emitter *def, const mote_value *value) {
  double low;
  double high;
  mote_value_bounds_with_vars(value, run->params, def->vars, def->var_count, &low, &high);
  return high;
}

static double trail_seconds(const mote_run *run, const mote_emitter *def) {
  return def->trail ? highest(run, def, &def->trail->lifetime) : 0;
}

/* For each emitter, the seconds from a birth to the end of all that follows from it. */
static const double *measure_reach(mote_world *world, const mote_run *run) {
  const mote_effect *effect = run->effect;
  world->jobs.count = 0;
  double *reach = mote_array_reserve(&world->recycler, &world->jobs, (size_t)effect->emitter_count,
                                     sizeof(double));
  for (int order = effect->emitter_count - 1; reach && order >= 0; order--) {
    const mote_emitter *def = &effect->emitters[effect->step_order[order]];
    double lifetime = highest(run, def, &def->lifetime);
    double longest = lifetime + trail_seconds(run, def);
    for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
      for (int i = 0; i < def->reactions[trigger].count; i++) {
        int target = def->reactions[trigger].items[i].target;
        double delay = mote_seconds(run->emitters[target].settings.event_delay);
        longest = fmax(longest, (trigger == MOTE_ON_BIRTH ? 0 : lifetime) + delay + reach[target]);
      }
    }
    reach[effect->step_order[order]] = longest + 2.0 / effect->step_rate;
  }
  return reach;
}

static bool pool_matters(const mote_run *run, int emitter) {
  const mote_emitter *def = &run->effect->emitters[emitter];
  return run->plan->emitters[emitter].respawns || !mote_value_is(&def->min_particles, 0) ||
         (!mote_value_is(&def->max_particles, INFINITY) && def->when_full == MOTE_FULL_SKIP);
}

double mote_run_lone_memory(const mote_run *run, int emitter) {
  const mote_emitter *def = &run->effect->emitters[emitter];
  bool alone = !def->is_event_target && !run->plan->emitters[emitter].has_reactions &&
               !run->emitters[emitter].pending.count;
  return alone && !pool_matters(run, emitter)
             ? highest(run, def, &def->lifetime) + trail_seconds(run, def)
             : INFINITY;
}

mote_history mote_run_history(mote_world *world, const mote_run *run) {
  const double *reach = measure_reach(world, run);
  mote_history history = {0, 0, false};
  for (int i = 0; i < run->effect->emitter_count; i++) {
    const mote_emitter *def = &run->effect->emitters[i];
    int64_t last = run->emitters[i].settings.last_release;
    bool immortal = !reach || reach[i] == INFINITY;
    if (!immortal) {
      history.memory = fmax(history.memory, reach[i]);
    } else if (last < MOTE_NEVER) {
      history.lead_in =
          fmax(history.lead_in, mote_seconds(run->nodes[def->node].begin + last - run->step_end));
    }
    history.lingers |= immortal || pool_matters(run, i);
  }
  return history;
}

static mote_run *find_scheduled(mote_world *world, mote_instance instance) {
  mote_run *run = mote_world_find(world, instance);
  if (run) {
    mote_run_schedule(run);
  }
  return run;
}

static mote_emitter_span span_of(const mote_run *run, int emitter) {
  const mote_emitter *def = &run->effect->emitters[emitter];
  const mote_settings *settings = &run->emitters[emitter].settings;
  double begin = mote_seconds(run->nodes[def->node].begin);
  int64_t last = run->plan->emitters[emitter].respawns && settings->last_release >= 0
                     ? (settings->period ? MOTE_NEVER : settings->duration)
                     : settings->last_release;
  return (mote_emitter_span){
      .begin = begin,
      .end = last >= MOTE_NEVER ? INFINITY : begin + mote_seconds(mote_ticks_max(last, 0)),
      .period = mote_seconds(settings->period),
      .lifetime = highest(run, def, &def->lifetime) + trail_seconds(run, def)};
}

mote_emitter_span mote_instance_emitter_span(mote_world *world, mote_instance instance,
                                             int emitter) {
  mote_run *run = find_scheduled(world, instance);
  bool exists = run && emitter >= 0 && emitter < run->effect->emitter_count;
  return exists ? span_of(run, emitter) : (mote_emitter_span){0};
}

mote_timing mote_instance_timing(mote_world *world, mote_instance instance) {
  const double longest_settle = 60;
  const double settle_of_forever = 5;
  mote_run *run = find_scheduled(world, instance);
  const double *reach = run ? measure_reach(world, run) : NULL;
  mote_timing timing = {0, 0};
  for (int i = 0; reach && i < run->effect->emitter_count; i++) {
    if (run->emitters[i].settings.last_release < 0) {
      continue;
    }
    mote_emitter_span span = span_of(run, i);
    double steady = span.end == INFINITY ? span.begin : span.end;
    timing.end = fmax(timing.end, span.end + reach[i]);
    timing.settle =
        fmax(timing.settle, steady + (reach[i] == INFINITY ? settle_of_forever : reach[i]));
  }
  timing.settle = fmin(timing.settle, longest_settle);
  return timing;
}
