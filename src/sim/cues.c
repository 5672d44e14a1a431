/* Tells the host of cues. Each belongs to the one step that covers its instant, so nothing need be
 * remembered for it to come exactly once. */
#include "base/hash.h"
#include "sim/inspect.h"
#include "sim/pass.h"

/* In ticks. A cue of an emitter that loops comes again after each period. */
typedef struct schedule {
  int64_t first, period;
  int64_t loop; /* of the first */
} schedule;

static bool is_switched_off(const mote_effect *effect, int node) {
  while (node >= 0 && !mote_value_is(&effect->nodes[node].enabled, 0)) {
    node = effect->nodes[node].parent;
  }
  return node >= 0;
}

/* What falls in a prewarm is left out. False if that is all of it. */
static bool find_schedule(const mote_instance_state *instance, int node, int cue, schedule *found) {
  const mote_node *def = &instance->effect->nodes[node];
  mote_uniforms at_rest = {.params = instance->params};
  int64_t time = mote_ticks(mote_value_uniform(&def->cues[cue].time, &at_rest));
  *found = (schedule){mote_ticks_add(instance->nodes[node].begin, time),
                      def->emitter < 0 ? 0 : instance->emitters[def->emitter].settings.period, 0};
  if (found->period && found->first < instance->origin) {
    found->loop = (instance->origin - found->first - 1) / found->period + 1;
    found->first += found->loop * found->period;
  }
  return found->first >= instance->origin && !is_switched_off(instance->effect, node);
}

static void raise_cue(mote_world *world, const mote_instance_state *instance, int node,
                      const mote_cue_def *def, int64_t instant, int64_t loop) {
  const mote_node *source = &instance->effect->nodes[node];
  const mote_node_state *state = &instance->nodes[node];
  int rate = instance->effect->step_rate;
  float left = (float)(mote_seconds(instance->step_end - instant) * rate);
  if (left < state->rest) {
    return; /* the particle that carried it has died */
  }
  mote_pass pass = {.world = world, .scratch = world->scratch, .node = state};
  uint32_t seed = mote_hash_mix(mote_hash_mix(instance->def.seed, instance->plays),
                                mote_hash_mix(source->seed, (uint32_t)loop));
  mote_cue cue = {.effect = instance->owner->plan->effect,
                  .name = def->name,
                  .source = source->path,
                  .sound_path = def->sound.path,
                  .sound = def->sound.sound,
                  .volume = (float)mote_pass_draw(&pass, &def->volume, seed),
                  .pitch = (float)mote_pass_draw(&pass, &def->pitch, seed)};
  if (def->shake) {
    cue.shake_strength =
        state->scale * (float)mote_value_uniform(&def->shake->strength, &state->uniforms);
    cue.shake_duration = (float)mote_value_uniform(&def->shake->duration, &state->uniforms);
  }
  mote_frame frame = mote_node_frame_before(state, left);
  mote_vec3 travel = mote_v3_sub(state->pose.frame.origin, state->previous.origin);
  mote_event event = {.kind = MOTE_EVENT_CUE,
                      .emitter = source->emitter < 0 ? MOTE_ALL_EMITTERS : source->emitter,
                      .time = mote_seconds(instant),
                      .position = frame.origin,
                      .velocity = mote_v3_scale(travel, (float)rate),
                      .normal = mote_v3_unit(frame.axis[1], mote_v3(0, 1, 0))};
  if (instance->owner->has_velocity) {
    event.velocity = mote_v3_add(event.velocity, mote_velocity_correction(instance, node));
  }
  mote_world_report_cue(world, instance, event, &cue);
}

static void raise_due(mote_world *world, const mote_instance_state *instance, int node, int cue) {
  schedule when;
  if (!find_schedule(instance, node, cue, &when)) {
    return;
  }
  int64_t since = instance->step_begin - when.first;
  int64_t repeat = since < 0 ? 0 : when.period ? since / when.period + 1 : 1;
  for (; (when.period || repeat == 0) && when.first + repeat * when.period <= instance->step_end;
       repeat++) {
    raise_cue(world, instance, node, &instance->effect->nodes[node].cues[cue],
              when.first + repeat * when.period, when.loop + repeat);
  }
}

void mote_raise_cues(mote_world *world, const mote_instance_state *instance) {
  if (instance->owner->seeking || mote_is_stopped(instance)) {
    return;
  }
  for (int n = 0; n < instance->effect->node_count; n++) {
    bool on = mote_runs_node(instance, n) && instance->nodes[n].density > 0;
    for (int i = 0; on && i < instance->effect->nodes[n].cue_count; i++) {
      raise_due(world, instance, n, i);
    }
  }
}

int64_t mote_last_cue(const mote_instance_state *instance, int node) {
  int64_t last = -MOTE_NEVER;
  for (int i = 0; i < instance->effect->nodes[node].cue_count; i++) {
    schedule when;
    if (find_schedule(instance, node, i, &when)) {
      last = mote_ticks_max(last, when.period ? MOTE_NEVER : when.first);
    }
  }
  return last;
}

bool mote_has_cues_to_come(const mote_instance_state *instance) {
  for (int n = 0; !mote_is_stopped(instance) && n < instance->effect->node_count; n++) {
    if (mote_runs_node(instance, n) && mote_last_cue(instance, n) > instance->step_end) {
      return true;
    }
  }
  return false;
}

mote_cue_span mote_instance_cue_span(mote_world *world, mote_instance instance, int node, int cue) {
  mote_instance_state *self = mote_world_find(world, instance);
  schedule when;
  if (self && !self->started) {
    mote_schedule_nodes(self);
  }
  return self && mote_runs_node(self, node) && find_schedule(self, node, cue, &when)
             ? (mote_cue_span){mote_seconds(when.first), mote_seconds(when.period)}
             : (mote_cue_span){INFINITY, 0};
}
