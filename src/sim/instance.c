/* The host's controls over an instance. */
#include "base/maths.h"
#include "sim/copies.h"
#include "sim/release.h"

#include "base/hash.h"

#include <string.h>

void mote_instance_def_init(mote_instance_def *def, size_t struct_size) {
  mote_instance_def defaults = {.transform = mote_transform_at(0, 0, 0), .quality = 1};
  memset(def, 0, struct_size);
  mote_copy_struct(def, struct_size, &defaults, sizeof defaults);
}

static mote_instance_slot *slot_at(const mote_world *world, size_t index) {
  return (mote_instance_slot *)world->slots.items + index;
}

static bool have_free_slot(mote_world *world) {
  if (!world->first_free) {
    mote_instance_slot *slot = MOTE_PUSH(&world->recycler, &world->slots, mote_instance_slot, 1);
    if (slot) {
      *slot = (mote_instance_slot){.generation = 1};
      world->first_free = (uint32_t)world->slots.count;
    }
  }
  return world->first_free != 0;
}

mote_instance mote_instance_create(mote_world *world, mote_effect *effect,
                                   const mote_instance_def *given) {
  mote_instance_def def = mote_default_instance_def();
  if (given) {
    mote_copy_struct(&def, sizeof def, given, given->struct_size);
  }
  if (!world || !effect || !have_free_slot(world)) {
    return (mote_instance){0};
  }
  mote_float_mode mode = mote_float_mode_enter();
  if (!mote_transform_clean(&def.transform)) {
    def.transform = mote_transform_at(0, 0, 0);
  }
  def.quality = mote_clampf(def.quality, 0, 1);
  mote_instance_state *instance = mote_new_instance(world, effect, &def);
  mote_float_mode_leave(mode);
  if (!instance) {
    return (mote_instance){0};
  }
  mote_instance_slot *slot = slot_at(world, world->first_free - 1);
  instance->handle = (mote_instance){world->first_free - 1, slot->generation};
  mote_fill_slot(world, instance);
  world->first_free = slot->next_free;
  world->instance_count++;
  return instance->handle;
}

mote_instance mote_world_play(mote_world *world, mote_effect *effect, mote_vec3 position) {
  mote_instance_def def = mote_default_instance_def();
  def.transform.position = position;
  def.seed = world ? world->plays++ : 0;
  def.auto_destroy = true;
  return mote_instance_create(world, effect, &def);
}

void mote_instance_destroy(mote_world *world, mote_instance instance) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (self) {
    uint32_t generation = instance.generation == UINT32_MAX ? 1 : instance.generation + 1;
    mote_free_instance(world, self);
    *slot_at(world, instance.index) =
        (mote_instance_slot){.generation = generation, .next_free = world->first_free};
    world->first_free = instance.index + 1;
    world->instance_count--;
  }
}

bool mote_instance_exists(const mote_world *world, mote_instance instance) {
  return mote_world_find(world, instance) != NULL;
}

void mote_instance_move(mote_world *world, mote_instance instance, mote_transform to) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (self && mote_transform_clean(&to)) {
    self->def.transform = to;
    self->in_motion = true;
  }
}

void mote_instance_teleport(mote_world *world, mote_instance instance, mote_transform to) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (!self || !mote_transform_clean(&to)) {
    return;
  }
  self->def.transform = self->from = self->step_place = to;
  self->in_motion = false;
  if (!self->started) {
    return;
  }
  mote_float_mode mode = mote_float_mode_enter();
  self->arriving = true;
  self->viewpoint = self->step_viewpoint = world->viewpoint;
  mote_refresh_nodes(world, self);
  mote_teleport_copies(world, self);
  mote_float_mode_leave(mode);
  for (int i = 0; i < self->effect->emitter_count; i++) {
    mote_break_strips(self, i);
  }
}

mote_transform mote_instance_transform(const mote_world *world, mote_instance instance) {
  const mote_instance_state *self = mote_world_find(world, instance);
  return self ? self->def.transform : mote_transform_at(0, 0, 0);
}

static int find_param(const mote_instance_state *instance, const char *name) {
  for (int i = 0; instance && name && i < instance->effect->param_count; i++) {
    if (strcmp(instance->effect->params[i].name, name) == 0) {
      return i;
    }
  }
  return -1;
}

static bool set_param(mote_instance_state *instance, const char *name, const float *values,
                      int count) {
  int index = find_param(instance, name);
  if (index < 0 || !values || count < 1 || count > 4) {
    return false;
  }
  for (int i = 0; i < count; i++) {
    if (!isfinite(values[i])) {
      return false;
    }
  }
  const mote_param *param = &instance->effect->params[index];
  bool changed = false;
  for (int i = 0; i < count; i++) {
    float value = mote_clampf(values[i], param->min, param->max);
    changed |= instance->params[4 * index + i] != value;
    instance->params[4 * index + i] = value;
  }
  for (mote_instance_state *each = instance; changed && each; each = mote_next_playing(each)) {
    each->dirty = true;
  }
  instance->param_was_set[index] = true;
  return true;
}

bool mote_instance_set_param(mote_world *world, mote_instance instance, const char *name,
                             const float *values, int count) {
  return set_param(mote_world_find(world, instance), name, values, count);
}

bool mote_instance_set_number(mote_world *world, mote_instance instance, const char *name,
                              float value) {
  return mote_instance_set_param(world, instance, name, &value, 1);
}

bool mote_instance_get_param(const mote_world *world, mote_instance instance, const char *name,
                             float values[4]) {
  const mote_instance_state *self = mote_world_find(world, instance);
  int index = find_param(self, name);
  for (int i = 0; i < 4; i++) {
    values[i] = index < 0 ? 0 : self->params[4 * index + i];
  }
  return index >= 0;
}

void mote_instance_set_quality(mote_world *world, mote_instance instance, float quality) {
  mote_instance_state *self = mote_world_find(world, instance);
  for (; self && !isnan(quality); self = mote_next_playing(self)) {
    self->def.quality = mote_clampf(quality, 0, 1);
  }
}

static mote_emitter_state *find_emitter(mote_instance_state *instance, int emitter) {
  return instance && emitter >= 0 && emitter < instance->effect->emitter_count
             ? &instance->emitters[emitter]
             : NULL;
}

void mote_instance_show_emitter(mote_world *world, mote_instance instance, int emitter,
                                bool shown) {
  mote_emitter_state *state = find_emitter(mote_world_find(world, instance), emitter);
  if (state) {
    state->hidden = !shown;
  }
}

static void queue_burst(mote_world *world, mote_instance_state *instance, int emitter,
                        uint32_t count, mote_spawn *spawn) {
  mote_emitter_state *state = &instance->emitters[emitter];
  uint32_t seed =
      instance->def.seed ^ instance->effect->nodes[instance->effect->emitters[emitter].node].seed;
  spawn->births = (mote_births){.source = mote_hash_mix(~seed, state->host_bursts++),
                                .count = count,
                                .is_burst = true,
                                .thinned = true};
  spawn->step = instance->started ? instance->step + 1 : 0;
  mote_release_later(world, state, spawn);
  instance->reported_finish = false;
}

void mote_instance_burst(mote_world *world, mote_instance instance, int emitter, uint32_t count) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (find_emitter(self, emitter) && count) {
    queue_burst(world, self, emitter, count, &(mote_spawn){0});
  }
}

void mote_instance_burst_at(mote_world *world, mote_instance instance, int emitter, uint32_t count,
                            mote_vec3 position, mote_vec3 normal) {
  mote_instance_state *self = mote_world_find(world, instance);
  mote_transform place = mote_transform_at(position.x, position.y, position.z);
  if (!find_emitter(self, emitter) || !count || !mote_transform_clean(&place)) {
    return;
  }
  mote_float_mode mode = mote_float_mode_enter();
  const mote_emitter *def = &self->effect->emitters[emitter];
  if (def->space == MOTE_SPACE_LOCAL) {
    mote_start_instance(world, self);
    mote_frame inverse = mote_frame_inverse(&self->nodes[def->node].pose.frame);
    position = mote_frame_point(&inverse, position);
    normal = mote_frame_vector(&inverse, normal);
  }
  queue_burst(world, self, emitter, count,
              &(mote_spawn){.has_place = true,
                            .place = position,
                            .normal = mote_v3_unit(normal, mote_v3(0, 0, 0)),
                            .color = {1, 1, 1, 1},
                            .size = 1});
  mote_float_mode_leave(mode);
}

void mote_instance_play(mote_world *world, mote_instance instance) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (!self) {
    return;
  }
  self->stopped_at = MOTE_NEVER;
  self->reported_finish = false;
  if (!self->started) {
    return;
  }
  self->origin = mote_step_ticks(self->step + 1, self->effect->step_rate);
  self->plays++;
  self->dirty = true;
  for (int i = 0; i < self->effect->emitter_count; i++) {
    self->emitters[i].stream = self->emitters[i].path = (mote_stream){0};
    self->emitters[i].strand++;
  }
  mote_schedule_nodes(self);
}

void mote_instance_stop(mote_world *world, mote_instance instance) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (self && !mote_is_stopped(self)) {
    self->stopped_at = self->started ? self->step_end : -1;
    self->ending = self->started;
  }
}

void mote_instance_clear(mote_world *world, mote_instance instance) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (self) {
    mote_clear_emitters(world, self);
  }
}

void mote_instance_restart(mote_world *world, mote_instance instance) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (self) {
    mote_rewind_instance(world, self);
  }
}

void mote_instance_seek(mote_world *world, mote_instance instance, double time) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (self && mote_is_finite(time)) {
    mote_float_mode mode = mote_float_mode_enter();
    mote_seek_instance(world, self, mote_ticks(time));
    mote_float_mode_leave(mode);
  }
}

static void take_over(mote_world *world, mote_instance_state *instance,
                      const mote_instance_state *old) {
  instance->handle = old->handle;
  instance->origin = old->origin;
  instance->plays = old->plays;
  instance->reported_finish = old->reported_finish;
  for (int i = 0; i < old->effect->param_count; i++) {
    if (old->param_was_set[i]) {
      set_param(instance, old->effect->params[i].name, old->params + 4 * i, 4);
    }
  }
  for (int i = 0; i < old->effect->emitter_count; i++) {
    if (old->emitters[i].hidden) {
      const char *path = mote_effect_emitter_path(old->effect, i);
      mote_emitter_state *state =
          find_emitter(instance, mote_effect_find_emitter(instance->effect, path));
      if (state) {
        state->hidden = true;
      }
    }
  }
  if (mote_is_stopped(old) && old->stopped_at >= 0) {
    mote_seek_instance(world, instance, mote_ticks_min(old->stopped_at, old->clock));
  }
  instance->stopped_at = old->stopped_at;
  if (old->started) {
    /* The picture stays at the instant that it showed. */
    mote_seek_instance(world, instance, old->clock - old->draw_delay);
    instance->clock = old->clock;
    instance->draw_delay = old->draw_delay;
  }
}

size_t mote_world_replace_effect(mote_world *world, const mote_effect *old_effect,
                                 mote_effect *new_effect) {
  size_t replaced = 0;
  mote_float_mode mode = mote_float_mode_enter();
  for (size_t i = 0; new_effect && i < world->slots.count; i++) {
    mote_instance_state *old = slot_at(world, i)->instance;
    mote_instance_state *instance =
        old && old->effect == old_effect ? mote_new_instance(world, new_effect, &old->def) : NULL;
    if (instance) {
      take_over(world, instance, old);
      mote_free_instance(world, old);
      mote_fill_slot(world, instance);
      replaced++;
    }
  }
  mote_float_mode_leave(mode);
  return replaced;
}
