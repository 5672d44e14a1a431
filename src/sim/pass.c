#include "sim/pass.h"

#include "base/hash.h"
#include "sim/descriptors.h"
#include "sim/solid_stage.h"

const mote_frame mote_identity_frame = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}};

void mote_pass_begin_drawn(mote_pass *pass, mote_world *world, mote_instance_state *instance,
                           int emitter, mote_pose *pose) {
  mote_pass_begin(pass, world, world->scratch, instance, emitter);
  mote_pass_turn_to_picture(pass, pose);
}

void mote_pass_turn_to_picture(mote_pass *pass, mote_pose *pose) {
  const mote_instance_state *instance = pass->instance;
  pass->lag = mote_drawing_lag(instance);
  if (instance->owner->tinted) {
    mote_node_state *tinted = &pass->scratch->tinted;
    *tinted = *pass->node;
    for (int c = 0; c < 4; c++) {
      tinted->tint[c] *= instance->owner->host.tint[c];
    }
    pass->node = tinted;
  }
  if (pass->plan->carried && (pass->plan->drifts || pass->plan->has_offset)) {
    mote_pass_place(pass, 0);
  }
  if (pass->placed) {
    *pose = mote_drawn_pose(pass->world, instance, pass->def->node);
    pass->placed = pose;
  }
}

mote_frame mote_node_frame_before(const mote_node_state *node, float left) {
  mote_frame frame = node->pose.frame;
  left = mote_way_back(left, node->rest);
  for (int i = 0; i < 3; i++) {
    frame.axis[i] = mote_v3_mix(frame.axis[i], node->previous.axis[i], left);
  }
  frame.origin = mote_v3_mix(frame.origin, node->previous.origin, left);
  return frame;
}

mote_vec3 mote_pass_place_before(const mote_pass *pass, mote_vec3 place, float left) {
  if (!pass->placed || !pass->instance->settling || left == 0) {
    return place;
  }
  mote_frame inverse = mote_frame_inverse(&pass->placed->frame);
  mote_frame then = mote_node_frame_before(pass->node, left);
  return mote_frame_point(&then, mote_frame_point(&inverse, place));
}

mote_vec3 mote_value3_uniform(const mote_value3 *value, const mote_uniforms *uniforms) {
  return mote_v3((float)mote_value_uniform(&value->part[0], uniforms),
                 (float)mote_value_uniform(&value->part[1], uniforms),
                 (float)mote_value_uniform(&value->part[2], uniforms));
}

double mote_pass_draw(const mote_pass *pass, const mote_value *value, uint32_t seed) {
  if (!mote_value_varies(value)) {
    return mote_value_uniform(value, &pass->node->uniforms);
  }
  mote_scratch *scratch = pass->scratch;
  uint32_t seeds[8] = {seed};
  float result[8];
  mote_varyings varyings = {.seed = seeds};
  for (int i = 0; i < MOTE_INPUT_COUNT; i++) {
    varyings.input[i] = scratch->zeros;
  }
  for (int i = 0; i < MOTE_MAX_VARS; i++) {
    varyings.vars[i] = scratch->zeros;
  }
  return *pass->world->kernels->value(value, &pass->node->uniforms, &varyings, 1, result,
                                      &scratch->expr);
}

static mote_frame upright_frame(const mote_pass *pass, mote_space space, float left) {
  mote_frame frame = mote_identity_frame;
  frame.origin = mote_space_origin(pass->world, pass->instance, space, left);
  return frame;
}

mote_frame mote_pass_frame(const mote_pass *pass, int node, mote_space space) {
  if (space == MOTE_SPACE_LOCAL && node == pass->def->node) {
    return *pass->frame;
  }
  mote_frame frame = space == MOTE_SPACE_LOCAL ? pass->instance->nodes[node].pose.frame
                                               : upright_frame(pass, space, 0);
  if (pass->def->space == MOTE_SPACE_WORLD) {
    return frame;
  }
  mote_frame inverse = mote_frame_inverse(&pass->node->pose.frame);
  return mote_frame_mul(&inverse, &frame);
}

mote_frame mote_pass_frame_before(const mote_pass *pass, int node, mote_space space, float left) {
  bool is_own = space == MOTE_SPACE_LOCAL && node == pass->def->node;
  if (is_own && pass->def->space == MOTE_SPACE_LOCAL) {
    return mote_pass_frame(pass, node, space);
  }
  mote_frame frame = space == MOTE_SPACE_LOCAL
                         ? mote_node_frame_before(&pass->instance->nodes[node], left)
                         : upright_frame(pass, space, left);
  if (pass->def->space == MOTE_SPACE_WORLD) {
    return frame;
  }
  mote_frame own = mote_node_frame_before(pass->node, left);
  mote_frame inverse = mote_frame_inverse(&own);
  return mote_frame_mul(&inverse, &frame);
}

mote_placed_force mote_force_before_flips(const mote_placed_force *force, uint32_t since) {
  mote_placed_force before = *force;
  unsigned flips = force->flips_at < 32 ? since >> force->flips_at & MOTE_FLIP_ALL : 0;
  mote_frame_flip(&before.frame, flips);
  before.inverse = mote_frame_inverse(&before.frame);
  before.flips ^= flips;
  return before;
}

/* `level` counts the groups from the emitter up to `node`. `before` is NULL for a node's first. */
static mote_placed_force place_force(const mote_pass *pass, int node, unsigned level,
                                     const mote_force *def, const mote_placed_force *before) {
  bool local = def->space == MOTE_SPACE_LOCAL;
  uint32_t flips = (local ? pass->instance->nodes[node].pose.flips : 0) ^
                   (pass->placed ? pass->node->pose.flips : 0);
  const mote_uniforms *uniforms = &pass->instance->nodes[node].uniforms;
  bool alike = before && before->def->space == def->space;
  mote_frame frame = alike ? before->frame : mote_pass_frame(pass, node, def->space);
  return (mote_placed_force){.def = def,
                             .type = pass->world->kernels->forces[def->type],
                             .uniforms = uniforms,
                             .node = node,
                             .frame = frame,
                             .inverse = alike ? before->inverse : mote_frame_inverse(&frame),
                             .scale =
                                 alike ? before->scale : mote_scale_of(&frame, pass->def->flat),
                             .flips = flips & MOTE_FLIP_ALL,
                             .flips_at = local ? level * MOTE_FLIP_BITS : 32,
                             .seed = mote_hash_mix(pass->instance->nodes[node].seed, def->salt)};
}

static void place_collider(const mote_pass *pass, int node, const mote_collider *def,
                           mote_placed_collider *placed) {
  const mote_uniforms *uniforms = &pass->instance->nodes[node].uniforms;
  mote_placing at = {def->own, uniforms, mote_pass_frame(pass, node, def->space), 0, pass, node};
  at.scale = mote_scale_of(&at.frame, pass->def->flat);
  *placed =
      (mote_placed_collider){.def = def,
                             .type = pass->world->kernels->colliders[def->type],
                             .margin = at.scale * (float)mote_value_uniform(&def->margin, uniforms),
                             .bounce = (float)mote_value_uniform(&def->bounce, uniforms),
                             .friction = (float)mote_value_uniform(&def->friction, uniforms),
                             .fade = (float)mote_value_uniform(&def->fade, uniforms)};
  if (placed->type->place) {
    placed->type->place(&at, placed);
  }
}

void mote_pass_place(mote_pass *pass, int member) {
  const mote_node *nodes = pass->instance->effect->nodes;
  MOTE_ASSERT(member < pass->instance->plan->cohort_limit); /* which the plan has room for */
  mote_placed_force *forces =
      (mote_placed_force *)pass->scratch->forces.items + member * pass->plan->force_count;
  mote_placed_collider *colliders =
      (mote_placed_collider *)pass->scratch->colliders.items + member * pass->plan->collider_count;
  pass->forces = forces;
  pass->colliders = colliders;
  pass->force_count = pass->collider_count = 0;
  bool staged = false; /* a second `host` collider would only find what the first does */
  unsigned level = 0;
  for (int n = pass->def->node; n >= 0; n = nodes[n].parent, level++) {
    for (int i = 0; i < nodes[n].force_count; i++) {
      mote_placed_force *placed = &forces[pass->force_count++];
      *placed = place_force(pass, n, level, &nodes[n].forces[i], i ? placed - 1 : NULL);
    }
    for (int i = 0; i < nodes[n].collider_count; i++) {
      mote_placed_collider *placed = &colliders[pass->collider_count++];
      place_collider(pass, n, &nodes[n].colliders[i], placed);
      if (pass->plan->meets_stage && placed->type->asks_host && !pass->world->def.raycast &&
          !staged) {
        mote_place_stage(pass, placed);
        pass->collider_count += pass->instance->effect->stage->solid_count - 1;
        staged = true;
      }
    }
  }
}
