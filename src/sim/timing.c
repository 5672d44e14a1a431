/* How long an effect lasts and how far back it remembers, from its settings alone. */
#include "sim/inspect.h"
#include "sim/state.h"

static double highest(const mote_instance_state *instance, const mote_emitter *def,
                      const mote_value *value) {
  double low;
  double high;
  mote_value_bounds_with_vars(value, instance->params, def->vars, def->var_count, &low, &high);
  return high;
}

static double trail_seconds(const mote_instance_state *instance, const mote_emitter *def) {
  return def->trail ? highest(instance, def, &def->trail->lifetime) : 0;
}

/* Ticks from the start of a copy to the beginning of one of its emitters. */
static int64_t begin_in_copy(const mote_instance_state *instance, int node) {
  const mote_effect *effect = instance->effect;
  int played = effect->targets[effect->nodes[node].target].node;
  return instance->nodes[node].begin - instance->nodes[effect->nodes[played].parent].begin;
}

/* Seconds from the start of a played copy, or from the stop of a carried one, to its end. */
static double copy_seconds(const mote_instance_state *instance, const mote_reaction *reaction,
                           bool carried, const double *aftermath) {
  const mote_effect *effect = instance->effect;
  double longest = 0;
  for (int e = reaction->target; e < reaction->target_end; e++) {
    int node = effect->emitters[e].node;
    int64_t last = instance->emitters[e].settings.last_played;
    if (last >= 0 && effect->nodes[node].target == effect->nodes[reaction->played].target) {
      if (instance->plan->emitters[e].respawns) {
        last = instance->emitters[e].settings.duration;
      }
      double releasing = carried             ? 0
                         : last < MOTE_NEVER ? mote_seconds(begin_in_copy(instance, node) + last)
                                             : INFINITY;
      longest = fmax(longest, releasing + aftermath[e]);
    }
  }
  const mote_node *played = &effect->nodes[reaction->played];
  for (int n = reaction->played; effect->has_cues && !carried && n < played->end; n++) {
    int64_t last = mote_last_cue(instance, n);
    if (last > -MOTE_NEVER && effect->nodes[n].target == played->target) {
      longest = fmax(longest, mote_seconds(last - instance->nodes[played->parent].begin));
    }
  }
  return longest;
}

/* `stopped` has the aftermaths once "forever" particles have been ended. */
static double aftermath_of(const mote_instance_state *instance, const mote_emitter *def,
                           double lifetime, const double *aftermath, const double *stopped) {
  double longest = lifetime + trail_seconds(instance, def);
  for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
    for (int i = 0; i < def->reactions[trigger].count; i++) {
      const mote_reaction *reaction = &def->reactions[trigger].items[i];
      double after = reaction->played >= 0
                         ? copy_seconds(instance, reaction, trigger == MOTE_CARRYING, stopped)
                         : aftermath[reaction->target];
      double delay = reaction->played >= 0
                         ? 0
                         : mote_seconds(instance->emitters[reaction->target].settings.event_delay);
      longest = fmax(longest, (trigger == MOTE_ON_BIRTH ? 0 : lifetime) + delay + after);
    }
  }
  return longest + 2.0 / instance->effect->step_rate;
}

/* For each emitter, the seconds from a birth to the end of all that follows from it. */
static const double *measure_aftermath(mote_world *world, const mote_instance_state *instance) {
  const mote_effect *effect = instance->effect;
  double *aftermath = mote_array_reserve(&world->recycler, &world->aftermath,
                                         2 * (size_t)effect->emitter_count, sizeof(double));
  for (int order = effect->emitter_count - 1; aftermath && order >= 0; order--) {
    double *stopped = aftermath + effect->emitter_count;
    int e = effect->step_order[order];
    const mote_emitter *def = &effect->emitters[e];
    double lifetime = highest(instance, def, &def->lifetime);
    aftermath[e] = aftermath_of(instance, def, lifetime, aftermath, stopped);
    if (effect->target_count) {
      stopped[e] =
          aftermath_of(instance, def, lifetime < INFINITY ? lifetime : 0, stopped, stopped);
    }
  }
  return aftermath;
}

/* Whether what becomes of a particle depends on the others, and so on all that went before. */
static bool others_matter(const mote_instance_state *instance, int emitter) {
  const mote_emitter *def = &instance->effect->emitters[emitter];
  const mote_emitter_plan *plan = &instance->plan->emitters[emitter];
  return plan->respawns || plan->interacts || !mote_value_is(&def->min_particles, 0) ||
         (!mote_value_is(&def->max_particles, INFINITY) && def->when_full == MOTE_FULL_SKIP);
}

double mote_emitter_memory(const mote_instance_state *instance, int emitter) {
  const mote_emitter *def = &instance->effect->emitters[emitter];
  bool alone = !def->is_event_target && !instance->plan->emitters[emitter].has_reactions &&
               !instance->emitters[emitter].pending.count;
  return alone && !others_matter(instance, emitter)
             ? highest(instance, def, &def->lifetime) + trail_seconds(instance, def)
             : INFINITY;
}

mote_history mote_history_of(mote_world *world, const mote_instance_state *instance) {
  const double *aftermath = measure_aftermath(world, instance);
  /* Any target's `max_copies` is a cap that may have been reached. */
  mote_history history = {0, 0, instance->effect->target_count > 0};
  for (int i = 0; i < instance->effect->emitter_count; i++) {
    const mote_emitter *def = &instance->effect->emitters[i];
    int64_t last = instance->emitters[i].settings.last_release;
    bool lives_forever = !aftermath || aftermath[i] == INFINITY;
    if (!lives_forever) {
      history.memory = fmax(history.memory, aftermath[i]);
    } else if (last < MOTE_NEVER && !def->only_in_copies) {
      history.lead_in = fmax(history.lead_in, mote_seconds(instance->nodes[def->node].begin + last -
                                                           instance->step_end));
    }
    history.unbounded |= lives_forever || others_matter(instance, i);
  }
  return history;
}

static mote_instance_state *find_scheduled(mote_world *world, mote_instance instance) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (self) {
    mote_schedule_nodes(self);
  }
  return self;
}

static mote_emitter_span span_of(const mote_instance_state *instance, int emitter, bool in_copy) {
  const mote_emitter *def = &instance->effect->emitters[emitter];
  const mote_settings *settings = &instance->emitters[emitter].settings;
  double begin =
      mote_seconds(in_copy ? begin_in_copy(instance, def->node) : instance->nodes[def->node].begin);
  int64_t last = in_copy ? settings->last_played : settings->last_release;
  if (instance->plan->emitters[emitter].respawns && last >= 0) {
    last = settings->period ? MOTE_NEVER : settings->duration;
  }
  return (mote_emitter_span){
      .begin = begin,
      .end = last >= MOTE_NEVER ? INFINITY : begin + mote_seconds(mote_ticks_max(last, 0)),
      .period = mote_seconds(settings->period),
      .lifetime = highest(instance, def, &def->lifetime) + trail_seconds(instance, def)};
}

mote_emitter_span mote_instance_emitter_span(mote_world *world, mote_instance instance,
                                             int emitter) {
  mote_instance_state *self = find_scheduled(world, instance);
  bool exists = self && emitter >= 0 && emitter < self->effect->emitter_count;
  return exists ? span_of(self, emitter, false) : (mote_emitter_span){0};
}

mote_emitter_span mote_instance_span_in_copy(mote_world *world, mote_instance instance,
                                             int emitter) {
  mote_instance_state *self = find_scheduled(world, instance);
  return self ? span_of(self, emitter, true) : (mote_emitter_span){0};
}

mote_timing mote_instance_timing(mote_world *world, mote_instance instance) {
  const double longest_settle = 60;
  const double settle_of_forever = 5;
  mote_instance_state *self = find_scheduled(world, instance);
  const double *aftermath = self ? measure_aftermath(world, self) : NULL;
  mote_timing timing = {0, 0};
  for (int i = 0; aftermath && i < self->effect->emitter_count; i++) {
    if (self->emitters[i].settings.last_release < 0) {
      continue;
    }
    mote_emitter_span span = span_of(self, i, false);
    double steady = span.end == INFINITY ? span.begin : span.end;
    timing.end = fmax(timing.end, span.end + aftermath[i]);
    timing.settle =
        fmax(timing.settle, steady + (aftermath[i] == INFINITY ? settle_of_forever : aftermath[i]));
  }
  for (int n = 0; aftermath && n < self->effect->node_count; n++) {
    int64_t last = mote_runs_node(self, n) ? mote_last_cue(self, n) : -MOTE_NEVER;
    double step = 1.0 / self->effect->step_rate;
    timing.end = fmax(timing.end, last >= MOTE_NEVER ? INFINITY : mote_seconds(last) + step);
  }
  timing.settle = fmin(timing.settle, longest_settle);
  return timing;
}
