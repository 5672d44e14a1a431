/* What the host and the tools may ask of an instance. */
#include "base/hash.h"
#include "base/maths.h"
#include "sim/copies.h"
#include "sim/drawing.h"
#include "sim/inspect.h"
#include "sim/trail.h"
#include "sim/values.h"

#include <float.h>

static mote_instance_state *find_started(mote_world *world, mote_instance instance) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (self && !self->started) {
    mote_float_mode mode = mote_float_mode_enter();
    mote_start_instance(world, self);
    mote_float_mode_leave(mode);
  }
  return self;
}

double mote_instance_time(const mote_world *world, mote_instance instance) {
  const mote_instance_state *self = mote_world_find(world, instance);
  return self ? mote_seconds(self->clock + mote_time_owed(self)) : 0;
}

mote_effect *mote_instance_effect(const mote_world *world, mote_instance instance) {
  const mote_instance_state *self = mote_world_find(world, instance);
  return self ? self->plan->effect : NULL;
}

bool mote_instance_finished(mote_world *world, mote_instance instance) {
  const mote_instance_state *self = find_started(world, instance);
  return !self || mote_has_finished(self);
}

/* Runs `each` for every emitter, here and in each copy, looking at the instant that is drawn. */
static void for_emitters(mote_world *world, mote_instance instance,
                         void (*each)(mote_pass *pass, void *context), void *context) {
  mote_wake(world, mote_world_find(world, instance));
  mote_instance_state *self = find_started(world, instance);
  mote_float_mode mode = mote_float_mode_enter();
  for (int i = 0; self && i < self->effect->emitter_count; i++) {
    for (mote_holder at = mote_first_holder(self, i); at.instance; mote_next_holder(&at)) {
      mote_pass pass;
      mote_pose pose;
      mote_pass_begin_drawn(&pass, world, at.instance, at.emitter, &pose);
      each(&pass, context);
    }
  }
  mote_float_mode_leave(mode);
}

static void add_extent(mote_pass *pass, void *box) {
  if (!pass->instance->owner->emitters[pass->plan->whole].hidden) {
    mote_pass_extent(pass, box);
  }
}

bool mote_instance_bounds(mote_world *world, mote_instance instance, mote_vec3 *low,
                          mote_vec3 *high) {
  mote_box box = mote_box_empty();
  for_emitters(world, instance, add_extent, &box);
  bool any = box.low.x <= box.high.x;
  *low = any ? box.low : mote_v3(0, 0, 0);
  *high = any ? box.high : mote_v3(0, 0, 0);
  return any;
}

typedef struct visitor {
  void (*visit)(void *user, const mote_particle *particle);
  void (*visit_posed)(void *user, const mote_particle *particle, const mote_stance *stance);
  void *user;
} visitor;

static mote_particle particle_at(const mote_pass *pass, const mote_block *block,
                                 const mote_appearance *look, int i) {
  uint64_t next_id = pass->state->next_id;
  float rate = (float)pass->instance->effect->step_rate;
  mote_particle particle = {
      .emitter = pass->plan->whole,
      .copy = pass->instance->copy ? pass->instance->def.seed : 0,
      .id = next_id - (uint32_t)((uint32_t)next_id - mote_integers(pass->plan, block, MOTE_ID)[i]),
      .age = mote_maxf(mote_basic(block, MOTE_AGE)[i] - pass->lag, 0) / rate,
      .lifetime = mote_float_at(pass->plan, block, MOTE_LIFETIME, i) / rate,
      .position = mote_to_host(pass->instance, mote_v3_at(look->position, i)),
      .velocity = mote_v3_at(look->velocity, i),
      .width = mote_term_at(look->width, i),
      .intensity = mote_term_at(look->intensity, i),
      .angle = mote_term_at(look->angle, i)};
  particle.height = particle.width * mote_term_at(look->aspect, i);
  particle.thickness =
      particle.width * (look->thickness.data ? mote_term_at(look->thickness, i) : 1);
  for (int c = 0; c < 4; c++) {
    particle.color[c] = mote_clampf(mote_term_at(look->color[c], i), 0, 1);
  }
  return particle;
}

static mote_stance stance_at(const mote_appearance *look, int i) {
  mote_stance stance = {mote_quat_identity(), mote_v3_flip(mote_v3(1, 1, 1), look->flips)};
  if (look->oriented) {
    stance.turn = (mote_quat){look->orientation[0][i], look->orientation[1][i],
                              look->orientation[2][i], look->orientation[3][i]};
  }
  return stance;
}

static void visit_emitter(mote_pass *pass, void *context) {
  const visitor *v = context;
  for (mote_block *block = pass->state->pool.first; block; block = block->next) {
    mote_appearance look;
    pass->world->kernels->look(pass, block, MOTE_WITH_STYLE | MOTE_WITH_VELOCITY, pass->scratch,
                               &look);
    for (int i = 0; i < block->count; i++) {
      if (mote_is_born(pass, block, i)) {
        mote_particle particle = particle_at(pass, block, &look, i);
        if (v->visit) {
          v->visit(v->user, &particle);
        } else {
          mote_stance stance = stance_at(&look, i);
          v->visit_posed(v->user, &particle, &stance);
        }
      }
    }
  }
}

void mote_instance_visit(mote_world *world, mote_instance instance,
                         void (*visit)(void *user, const mote_particle *particle), void *user) {
  for_emitters(world, instance, visit_emitter, &(visitor){visit, NULL, user});
}

void mote_instance_visit_stances(mote_world *world, mote_instance instance,
                                 void (*visit)(void *user, const mote_particle *particle,
                                               const mote_stance *stance),
                                 void *user) {
  for_emitters(world, instance, visit_emitter, &(visitor){NULL, visit, user});
}

static void hash_float(uint64_t *hash, float value) {
  uint32_t bits = 0;
  if (fabsf(value) >= FLT_MIN) { /* NaN, zeros and denormals all count as 0 */
    memcpy(&bits, &value, sizeof bits);
  }
  *hash = mote_hash64(*hash, bits);
}

static void hash_particle(const mote_pass *pass, const mote_block *block,
                          const mote_appearance *look, int i, uint64_t *hash) {
  const mote_column_term terms[] = {look->width,     look->aspect,   look->angle,    look->color[0],
                                    look->color[1],  look->color[2], look->color[3], look->frame,
                                    look->intensity, look->additive, look->erosion};
  for (int column = 0; column <= MOTE_LIFETIME; column++) {
    hash_float(hash, mote_float_at(pass->plan, block, column, i));
  }
  for (size_t t = 0; t < MOTE_COUNT_OF(terms); t++) {
    hash_float(hash, mote_term_at(terms[t], i));
  }
  if (look->thickness.data) {
    hash_float(hash, mote_term_at(look->thickness, i));
  }
  for (int part = 0; part < 4; part++) {
    hash_float(hash, look->orientation[part][i]);
    hash_float(hash, part < 3 ? look->position[part][i] : 0);
  }
}

/* The state at the end of the step, and how it looks then. */
static void hash_emitter(mote_pass *pass, void *context) {
  uint64_t *hash = context;
  if (pass->instance->copy && pass->instance->copy->state == MOTE_COPY_ENDED) {
    return; /* whether it is still there depends on the frame rate */
  }
  pass->lag = 0;
  pass->node = &pass->instance->nodes[pass->def->node];
  pass->placed = pass->placed ? &pass->node->pose : NULL;
  *hash = mote_hash64(mote_hash64(*hash, (uint64_t)pass->instance->step), pass->state->pool.count);
  for (mote_block *block = pass->state->pool.first; block; block = block->next) {
    mote_appearance look;
    pass->world->kernels->look(pass, block, MOTE_WITH_STYLE, pass->scratch, &look);
    for (int i = 0; i < block->count; i++) {
      hash_particle(pass, block, &look, i, hash);
    }
  }
}

uint64_t mote_instance_hash(mote_world *world, mote_instance instance) {
  uint64_t hash = 0;
  for_emitters(world, instance, hash_emitter, &hash);
  return hash;
}

static void add_emitter_stats(mote_instance_state *instance, int emitter, mote_stats *stats) {
  for (mote_holder at = mote_first_holder(instance, emitter); at.instance; mote_next_holder(&at)) {
    const mote_emitter_state *state = &at.instance->emitters[at.emitter];
    stats->live += state->pool.count;
    stats->born += state->born;
    stats->skipped += state->skipped;
    stats->state_bytes += mote_store_bytes(&at.instance->plan->emitters[at.emitter], &state->pool) +
                          state->trails.records.bytes;
    stats->update_seconds += state->update_seconds;
    stats->build_seconds += state->build_seconds;
  }
}

static void add_target_stats(const mote_instance_state *instance, int target, mote_stats *stats) {
  stats->copies += instance->census->sets[target].playing;
  stats->skipped_copies += instance->census->sets[target].skipped;
}

const mote_stats *mote_instance_stats(mote_world *world, mote_instance instance, int emitter) {
  static const mote_stats nothing = {0};
  mote_instance_state *self = find_started(world, instance);
  if (!self) {
    return &nothing;
  }
  bool all = emitter == MOTE_ALL_EMITTERS;
  mote_stats *stats = &world->stats;
  *stats = nothing;
  for (int i = all ? 0 : emitter;
       i >= 0 && i < self->effect->emitter_count && (all || i == emitter); i++) {
    add_emitter_stats(self, i, stats);
    stats->peak = all ? self->peak : self->emitters[i].peak;
    int target = self->effect->nodes[self->effect->emitters[i].node].target;
    if (!all && target >= 0) {
      add_target_stats(self, target, stats);
    }
  }
  for (int target = 0; all && target < self->effect->target_count; target++) {
    add_target_stats(self, target, stats);
  }
  return stats;
}

void mote_world_oversee(mote_world *world, const mote_overseer *overseer) {
  world->overseer = overseer;
}

const mote_overseer *mote_world_overseer(const mote_world *world) { return world->overseer; }

bool mote_world_may_step(const mote_world *world, double steps_left) {
  const mote_overseer *overseer = world->overseer;
  return !overseer || !overseer->allows_step ||
         overseer->allows_step(overseer->user, world, steps_left);
}

uint32_t mote_instance_fullest_pool(mote_world *world, mote_instance instance, int emitter) {
  const mote_instance_state *self = find_started(world, instance);
  return !self          ? 0
         : self->census ? self->census->tallies[emitter].fullest
                        : self->emitters[emitter].peak;
}

mote_copy_counts mote_instance_copy_counts(mote_world *world, mote_instance instance, int target) {
  const mote_instance_state *self = find_started(world, instance);
  const mote_copy_set *set = self ? &self->census->sets[target] : &(mote_copy_set){0};
  return (mote_copy_counts){set->playing, set->peak, set->played, set->skipped};
}

mote_frame mote_instance_node_frame(mote_world *world, mote_instance instance, int node) {
  const mote_instance_state *self = find_started(world, instance);
  bool exists = self && node >= 0 && node < self->effect->node_count;
  if (!exists) {
    return mote_frame_identity();
  }
  mote_frame frame = mote_drawn_pose(world, self, node).frame;
  frame.origin = mote_to_host(self, frame.origin);
  return frame;
}

bool mote_instance_generated_box(mote_world *world, mote_instance instance, int emitter,
                                 mote_vec3 *low, mote_vec3 *high) {
  mote_instance_state *self = find_started(world, instance);
  const mote_shader *shader = self ? self->effect->emitters[emitter].surface.material.shader : NULL;
  if (!shader || !shader->has_shape) {
    return false;
  }
  mote_pass pass;
  mote_pose pose;
  mote_box box = mote_box_empty();
  mote_float_mode mode = mote_float_mode_enter();
  for (mote_holder at = mote_first_holder(self, emitter); at.instance; mote_next_holder(&at)) {
    mote_pass_begin_drawn(&pass, world, at.instance, at.emitter, &pose);
    for (mote_block *block = pass.state->pool.first; block; block = block->next) {
      mote_appearance look;
      world->kernels->look(&pass, block, MOTE_WITH_STYLE, pass.scratch, &look);
      mote_mesh_extent extent = mote_block_mesh_extent(&pass, block);
      mote_box_add(&box, extent.low, 0);
      mote_box_add(&box, extent.high, 0);
    }
  }
  mote_float_mode_leave(mode);
  *low = box.low;
  *high = box.high;
  return box.low.x <= box.high.x;
}

void mote_instance_set_cycle(mote_world *world, mote_instance instance, double seconds) {
  mote_instance_state *self = mote_world_find(world, instance);
  for (; self; self = mote_next_playing(self)) {
    self->cycle = seconds;
  }
}

mote_uniforms mote_instance_uniforms(mote_world *world, mote_instance instance, int node) {
  const mote_instance_state *self =
      node < 0 ? mote_world_find(world, instance) : find_started(world, instance);
  if (!self || node >= self->effect->node_count) {
    return (mote_uniforms){0};
  }
  return node < 0 ? (mote_uniforms){.params = self->params,
                                    .time = mote_seconds(self->clock - self->draw_delay)}
                  : self->nodes[node].uniforms;
}
