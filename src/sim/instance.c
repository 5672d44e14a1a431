/* The host's controls over an instance. */
#include "base/maths.h"
#include "sim/release.h"
#include "sim/trail.h"

#include "base/hash.h"

#include <string.h>

void mote_instance_def_init(mote_instance_def *def, size_t struct_size) {
  mote_instance_def defaults = {.transform = mote_transform_at(0, 0, 0), .quality = 1};
  memset(def, 0, struct_size);
  mote_copy_struct(def, struct_size, &defaults, sizeof defaults);
}

static mote_slot *slot_at(const mote_world *world, size_t index) {
  return (mote_slot *)world->slots.items + index;
}

static bool have_free_slot(mote_world *world) {
  if (!world->first_free) {
    mote_slot *slot = MOTE_PUSH(&world->recycler, &world->slots, mote_slot, 1);
    if (slot) {
      *slot = (mote_slot){.generation = 1};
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
  mote_run *run = mote_run_create(world, effect, &def);
  mote_float_mode_leave(mode);
  if (!run) {
    return (mote_instance){0};
  }
  mote_slot *slot = slot_at(world, world->first_free - 1);
  run->handle = (mote_instance){world->first_free - 1, slot->generation};
  slot->run = run;
  slot->effect = effect;
  world->first_free = slot->next_free;
  world->run_count++;
  return run->handle;
}

mote_instance mote_world_play(mote_world *world, mote_effect *effect, mote_vec3 position) {
  mote_instance_def def = mote_default_instance_def();
  def.transform.position = position;
  def.seed = world ? world->plays++ : 0;
  def.auto_destroy = true;
  return mote_instance_create(world, effect, &def);
}

void mote_instance_destroy(mote_world *world, mote_instance instance) {
  mote_run *run = mote_world_find(world, instance);
  if (run) {
    uint32_t generation = instance.generation == UINT32_MAX ? 1 : instance.generation + 1;
    mote_run_destroy(world, run);
    *slot_at(world, instance.index) =
        (mote_slot){.generation = generation, .next_free = world->first_free};
    world->first_free = instance.index + 1;
    world->run_count--;
  }
}

bool mote_instance_exists(const mote_world *world, mote_instance instance) {
  return mote_world_find(world, instance) != NULL;
}

void mote_instance_move(mote_world *world, mote_instance instance, mote_transform to) {
  mote_run *run = mote_world_find(world, instance);
  if (run && mote_transform_clean(&to)) {
    run->def.transform = to;
    run->in_motion = true;
  }
}

void mote_instance_teleport(mote_world *world, mote_instance instance, mote_transform to) {
  mote_run *run = mote_world_find(world, instance);
  if (!run || !mote_transform_clean(&to)) {
    return;
  }
  run->def.transform = run->from = run->step_place = to;
  run->in_motion = false;
  if (!run->started) {
    return;
  }
  mote_float_mode mode = mote_float_mode_enter();
  run->arriving = true;
  run->viewpoint = world->step_viewpoint = world->viewpoint;
  mote_run_refresh(world, run);
  mote_float_mode_leave(mode);
  for (int i = 0; i < run->effect->emitter_count; i++) {
    if (run->effect->emitters[i].space == MOTE_SPACE_WORLD) {
      run->emitters[i].strand++;
    } else {
      mote_trails_detach(&run->plan->emitters[i], &run->emitters[i].pool);
    }
  }
}

mote_transform mote_instance_transform(const mote_world *world, mote_instance instance) {
  const mote_run *run = mote_world_find(world, instance);
  return run ? run->def.transform : mote_transform_at(0, 0, 0);
}

static int find_param(const mote_run *run, const char *name) {
  for (int i = 0; run && name && i < run->effect->param_count; i++) {
    if (strcmp(run->effect->params[i].name, name) == 0) {
      return i;
    }
  }
  return -1;
}

static bool set_param(mote_run *run, const char *name, const float *values, int count) {
  int index = find_param(run, name);
  if (index < 0 || !values || count < 1 || count > 4) {
    return false;
  }
  for (int i = 0; i < count; i++) {
    if (!isfinite(values[i])) {
      return false;
    }
  }
  const mote_param *param = &run->effect->params[index];
  for (int i = 0; i < count; i++) {
    float value = mote_clampf(values[i], param->min, param->max);
    run->dirty |= run->params[4 * index + i] != value;
    run->params[4 * index + i] = value;
  }
  run->param_was_set[index] = true;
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
  const mote_run *run = mote_world_find(world, instance);
  int index = find_param(run, name);
  for (int i = 0; i < 4; i++) {
    values[i] = index < 0 ? 0 : run->params[4 * index + i];
  }
  return index >= 0;
}

void mote_instance_set_quality(mote_world *world, mote_instance instance, float quality) {
  mote_run *run = mote_world_find(world, instance);
  if (run && !isnan(quality)) {
    run->def.quality = mote_clampf(quality, 0, 1);
  }
}

static mote_emitter_state *find_emitter(mote_run *run, int emitter) {
  return run && emitter >= 0 && emitter < run->effect->emitter_count ? &run->emitters[emitter]
                                                                     : NULL;
}

void mote_instance_show_emitter(mote_world *world, mote_instance instance, int emitter,
                                bool shown) {
  mote_emitter_state *state = find_emitter(mote_world_find(world, instance), emitter);
  if (state) {
    state->hidden = !shown;
  }
}

static void queue_burst(mote_world *world, mote_run *run, int emitter, uint32_t count,
                        mote_spawn *spawn) {
  mote_emitter_state *state = &run->emitters[emitter];
  uint32_t seed = run->def.seed ^ run->effect->nodes[run->effect->emitters[emitter].node].seed;
  spawn->births = (mote_births){.source = mote_hash_mix(~seed, state->host_bursts++),
                                .count = count,
                                .is_burst = true,
                                .thinned = true};
  spawn->step = run->started ? run->step + 1 : 0;
  mote_release_later(world, state, spawn);
  run->reported_finish = false;
}

void mote_instance_burst(mote_world *world, mote_instance instance, int emitter, uint32_t count) {
  mote_run *run = mote_world_find(world, instance);
  if (find_emitter(run, emitter) && count) {
    queue_burst(world, run, emitter, count, &(mote_spawn){0});
  }
}

void mote_instance_burst_at(mote_world *world, mote_instance instance, int emitter, uint32_t count,
                            mote_vec3 position, mote_vec3 normal) {
  mote_run *run = mote_world_find(world, instance);
  mote_transform place = mote_transform_at(position.x, position.y, position.z);
  if (!find_emitter(run, emitter) || !count || !mote_transform_clean(&place)) {
    return;
  }
  mote_float_mode mode = mote_float_mode_enter();
  const mote_emitter *def = &run->effect->emitters[emitter];
  if (def->space == MOTE_SPACE_LOCAL) {
    mote_run_start(world, run);
    mote_frame inverse = mote_frame_inverse(&run->nodes[def->node].pose.frame);
    position = mote_frame_point(&inverse, position);
    normal = mote_frame_vector(&inverse, normal);
  }
  queue_burst(world, run, emitter, count,
              &(mote_spawn){.has_place = true,
                            .place = position,
                            .normal = mote_v3_unit(normal, mote_v3(0, 0, 0)),
                            .color = {1, 1, 1, 1},
                            .size = 1});
  mote_float_mode_leave(mode);
}

void mote_instance_play(mote_world *world, mote_instance instance) {
  mote_run *run = mote_world_find(world, instance);
  if (!run) {
    return;
  }
  run->stopped_at = MOTE_NEVER;
  run->reported_finish = false;
  if (!run->started) {
    return;
  }
  run->origin = mote_step_ticks(run->step + 1, run->effect->step_rate);
  run->plays++;
  run->dirty = true;
  for (int i = 0; i < run->effect->emitter_count; i++) {
    run->emitters[i].stream = run->emitters[i].path = (mote_stream){0};
    run->emitters[i].strand++;
  }
  mote_run_schedule(run);
}

void mote_instance_stop(mote_world *world, mote_instance instance) {
  mote_run *run = mote_world_find(world, instance);
  if (run && !mote_run_stopped(run)) {
    run->stopped_at = run->started ? run->step_end : -1;
    run->ending = run->started;
  }
}

void mote_instance_clear(mote_world *world, mote_instance instance) {
  mote_run *run = mote_world_find(world, instance);
  if (run) {
    mote_run_clear(world, run);
  }
}

void mote_instance_restart(mote_world *world, mote_instance instance) {
  mote_run *run = mote_world_find(world, instance);
  if (run) {
    mote_run_rewind(world, run);
  }
}

void mote_instance_seek(mote_world *world, mote_instance instance, double time) {
  mote_run *run = mote_world_find(world, instance);
  if (run && mote_is_finite(time)) {
    mote_float_mode mode = mote_float_mode_enter();
    mote_run_seek(world, run, mote_ticks(time));
    mote_float_mode_leave(mode);
  }
}

static void take_over(mote_world *world, mote_run *run, const mote_run *old) {
  run->handle = old->handle;
  run->origin = old->origin;
  run->plays = old->plays;
  run->reported_finish = old->reported_finish;
  for (int i = 0; i < old->effect->param_count; i++) {
    if (old->param_was_set[i]) {
      set_param(run, old->effect->params[i].name, old->params + 4 * i, 4);
    }
  }
  for (int i = 0; i < old->effect->emitter_count; i++) {
    if (old->emitters[i].hidden) {
      const char *path = mote_effect_emitter_path(old->effect, i);
      mote_emitter_state *state = find_emitter(run, mote_effect_find_emitter(run->effect, path));
      if (state) {
        state->hidden = true;
      }
    }
  }
  if (mote_run_stopped(old) && old->stopped_at >= 0) {
    mote_run_seek(world, run, mote_ticks_min(old->stopped_at, old->clock));
  }
  run->stopped_at = old->stopped_at;
  if (old->started) {
    /* The picture stays at the instant that it showed. */
    mote_run_seek(world, run, old->clock - old->draw_delay);
    run->clock = old->clock;
    run->draw_delay = old->draw_delay;
  }
}

size_t mote_world_replace_effect(mote_world *world, const mote_effect *old_effect,
                                 mote_effect *new_effect) {
  size_t replaced = 0;
  mote_float_mode mode = mote_float_mode_enter();
  for (size_t i = 0; new_effect && i < world->slots.count; i++) {
    mote_run *old = slot_at(world, i)->run;
    mote_run *run =
        old && old->effect == old_effect ? mote_run_create(world, new_effect, &old->def) : NULL;
    if (run) {
      take_over(world, run, old);
      mote_run_destroy(world, old);
      slot_at(world, i)->run = run;
      slot_at(world, i)->effect = new_effect;
      replaced++;
    }
  }
  mote_float_mode_leave(mode);
  return replaced;
}
