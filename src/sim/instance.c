/* Making, placing, setting up and replacing an instance. */
#include "base/maths.h"
#include "sim/copies.h"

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
  mote_instance_state *instance = mote_new_instance(world, mote_latest_effect(world, effect), &def);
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

static bool is_frozen(const mote_instance_state *instance) {
  return instance->host.paused || instance->host.time_scale == 0;
}

/* Puts the nodes in their present places, with no way between for a step to release along. */
static void jump(mote_world *world, mote_instance_state *instance) {
  mote_float_mode mode = mote_float_mode_enter();
  instance->from = instance->step_place = mote_host_place(instance);
  instance->in_motion = false;
  instance->arriving = true;
  instance->viewpoint = instance->step_viewpoint = world->viewpoint;
  mote_refresh_nodes(world, instance);
  mote_teleport_copies(world, instance);
  if (instance->follower >= 0 && mote_rebase_for_follower(world, instance)) {
    mote_refresh_nodes(world, instance);
  }
  mote_float_mode_leave(mode);
}

static void teleport(mote_world *world, mote_instance_state *instance, mote_transform to) {
  mote_disturb(world, instance, true);
  mote_put_instance(instance, to);
  if (instance->started) {
    jump(world, instance);
    for (int i = 0; i < instance->effect->emitter_count; i++) {
      mote_break_strips(instance, i);
    }
  }
}

static bool same_transform(mote_transform a, mote_transform b) {
  return a.position.x == b.position.x && a.position.y == b.position.y &&
         a.position.z == b.position.z && a.rotation.x == b.rotation.x &&
         a.rotation.y == b.rotation.y && a.rotation.z == b.rotation.z &&
         a.rotation.w == b.rotation.w && a.scale == b.scale;
}

void mote_instance_move(mote_world *world, mote_instance instance, mote_transform to) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (!self || !mote_transform_clean(&to)) {
    return;
  }
  if (!is_frozen(self)) {
    mote_put_instance(self, to);
    self->in_motion = true;
  } else if (!same_transform(to, self->def.transform)) {
    teleport(world, self, to);
  }
}

void mote_instance_teleport(mote_world *world, mote_instance instance, mote_transform to) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (self && mote_transform_clean(&to)) {
    teleport(world, self, to);
  }
}

mote_transform mote_instance_transform(const mote_world *world, mote_instance instance) {
  const mote_instance_state *self = mote_world_find(world, instance);
  return self ? self->def.transform : mote_transform_at(0, 0, 0);
}

void mote_instance_set_velocity(mote_world *world, mote_instance instance, mote_vec3 velocity) {
  mote_instance_state *self = mote_world_find(world, instance);
  mote_transform limited = mote_transform_at(velocity.x, velocity.y, velocity.z);
  if (self && mote_transform_clean(&limited)) {
    self->host.velocity = limited.position;
    self->has_velocity = true;
  }
}

void mote_instance_unset_velocity(mote_world *world, mote_instance instance) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (self) {
    self->has_velocity = false;
  }
}

static void retime(mote_world *world, mote_instance_state *instance, double scale, bool paused) {
  bool was_frozen = is_frozen(instance);
  instance->host.time_scale = scale;
  instance->host.paused = paused;
  instance->retimed = paused || scale != 1;
  /* What it follows has gone on meanwhile. */
  if (was_frozen && !is_frozen(instance) && instance->started && instance->follower >= 0) {
    jump(world, instance);
  }
}

void mote_instance_set_time_scale(mote_world *world, mote_instance instance, double scale) {
  const double fastest = 100;
  mote_instance_state *self = mote_world_find(world, instance);
  if (self && !isnan(scale)) {
    retime(world, self, fmin(fmax(scale, 0), fastest), self->host.paused);
  }
}

double mote_instance_time_scale(const mote_world *world, mote_instance instance) {
  const mote_instance_state *self = mote_world_find(world, instance);
  return self ? self->host.time_scale : 0;
}

void mote_instance_set_paused(mote_world *world, mote_instance instance, bool paused) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (self) {
    retime(world, self, self->host.time_scale, paused);
  }
}

bool mote_instance_paused(const mote_world *world, mote_instance instance) {
  const mote_instance_state *self = mote_world_find(world, instance);
  return self && self->host.paused;
}

void mote_instance_set_tint(mote_world *world, mote_instance instance, float red, float green,
                            float blue, float alpha) {
  mote_instance_state *self = mote_world_find(world, instance);
  const float tint[4] = {red, green, blue, alpha};
  if (!self || isnan(red) || isnan(green) || isnan(blue) || isnan(alpha)) {
    return;
  }
  self->tinted = false;
  for (int c = 0; c < 4; c++) {
    self->host.tint[c] = mote_clampf(tint[c], 0, 1);
    self->tinted |= tint[c] < 1;
  }
}

static int find_param(const mote_instance_state *instance, const char *name) {
  for (int i = 0; instance && name && i < instance->effect->param_count; i++) {
    if (strcmp(instance->effect->params[i].name, name) == 0) {
      return i;
    }
  }
  return -1;
}

static bool set_param(mote_world *world, mote_instance_state *instance, const char *name,
                      const float *values, int count) {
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
    if (!changed && instance->params[4 * index + i] != value) {
      mote_disturb(world, instance, false);
      changed = true;
    }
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
  return set_param(world, mote_world_find(world, instance), name, values, count);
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

void mote_instance_restart(mote_world *world, mote_instance instance) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (self) {
    mote_drop_detail(world, self);
    mote_rewind_instance(world, self);
  }
}

void mote_instance_seek(mote_world *world, mote_instance instance, double time) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (self && mote_is_finite(time)) {
    mote_float_mode mode = mote_float_mode_enter();
    mote_wake(world, self);
    mote_seek_instance(world, self, mote_ticks(time));
    mote_drop_detail(world, self);
    mote_float_mode_leave(mode);
  }
}

/* So that a save does not bring an effect in front of the others at its depth. */
static void take_turn_of(mote_plan *plan, mote_plan *old) {
  uint32_t later = plan->serial;
  if (later > old->serial) {
    plan->serial = old->serial;
    old->serial = later;
  }
}

static void take_over(mote_world *world, mote_instance_state *instance,
                      const mote_instance_state *old) {
  take_turn_of(instance->plan, old->plan);
  instance->handle = old->handle;
  instance->host = old->host;
  instance->has_velocity = old->has_velocity;
  instance->retimed = old->retimed;
  instance->tinted = old->tinted;
  for (int i = 0; i < old->effect->param_count; i++) {
    if (old->param_was_set[i]) {
      set_param(world, instance, old->effect->params[i].name, old->params + 4 * i, 4);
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
  mote_repeat_controls(world, instance, old);
  instance->reported_finish = old->reported_finish;
}

size_t mote_world_replace_effect(mote_world *world, const mote_effect *old_effect,
                                 mote_effect *new_effect) {
  const mote_effect *reloaded = mote_latest_effect(world, old_effect);
  size_t replaced = 0;
  mote_float_mode mode = mote_float_mode_enter();
  for (size_t i = 0; new_effect && i < world->slots.count; i++) {
    mote_instance_state *old = slot_at(world, i)->instance;
    mote_instance_state *instance = old && (old->effect == old_effect || old->effect == reloaded)
                                        ? mote_new_instance(world, new_effect, &old->def)
                                        : NULL;
    if (instance) {
      mote_wake(world, old);
      take_over(world, instance, old);
      mote_free_instance(world, old);
      mote_fill_slot(world, instance);
      replaced++;
    }
  }
  mote_float_mode_leave(mode);
  return replaced;
}
