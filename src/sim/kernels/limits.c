/* Where particles may not go: colliders, attractors' cores and the bounds. */
#include "sim/kernels/common.h"

WIDE_INLINE wf squared_distance_to_path(wv point, wv from, wv to) {
  wv path = wv_sub(to, from);
  wv offset = wv_sub(point, from);
  wf along = wf_div(wv_dot(offset, path), wf_max(wv_dot(path, path), wf_set(1e-20f)));
  wv gap = wv_along(offset, path, wf_neg(wf_clamp(along, wf_set(0), wf_set(1))));
  return wv_dot(gap, gap);
}

/* May say yes for a near miss, but never no for a hit. */
WIDE_INLINE wm may_meet(const mote_placed_collider *collider, wv from, wv to) {
  wv center = wv_set(collider->center);
  wm near = wm_not(wm_none());
  if (collider->def->type == MOTE_COLLIDER_PLANE) {
    near = wf_lt(wv_dot(wv_sub(to, center), wv_set(collider->axis[0])), wf_set(1e-5f));
  } else if (collider->def->type == MOTE_COLLIDER_SPHERE) {
    float reach = collider->half[0] * 1.001f;
    near = wf_lt(squared_distance_to_path(center, from, to), wf_set(reach * reach));
  } else if (collider->def->type == MOTE_COLLIDER_BOX) {
    for (int axis = 0; axis < 3; axis++) {
      wf start = wv_dot(wv_sub(from, center), wv_set(collider->axis[axis]));
      wf end = wv_dot(wv_sub(to, center), wv_set(collider->axis[axis]));
      wf reach = wf_set(collider->half[axis] + 1e-5f);
      near = wm_and(
          near, wm_and(wf_lt(wf_min(start, end), reach), wf_gt(wf_max(start, end), wf_neg(reach))));
    }
  }
  return near;
}

static void collide(const mote_pass *pass, mote_block *block, mote_scratch *scratch) {
  triple positions = triple_in_basic(block, MOTE_X);
  int count = block->count;
  EACH_VECTOR(i, count) {
    wv from = wv_load(scratch->from, i);
    wv to = triple_load(positions, i);
    wm near = wm_none();
    for (int c = 0; c < pass->collider_count; c++) {
      near = wm_or(near, may_meet(&pass->colliders[c], from, to));
    }
    unsigned lanes = wm_bits(wm_and(near, wf_gt(wf_load(scratch->seconds + i), wf_set(0))));
    for (int at = i; lanes && at < count; lanes >>= 1, at++) {
      if (lanes & 1) {
        mote_collide(pass, block, at, scratch);
      }
    }
  }
}

WIDE_INLINE void set_fate(mote_scratch *scratch, int i, wm chosen, int fate) {
  wf present = wf_load(scratch->fate + i);
  chosen = wm_and(chosen, wf_eq(present, wf_set(MOTE_ALIVE)));
  wf_store(scratch->fate + i, wf_select(chosen, wf_set((float)fate), present));
}

static void kill_in_core(const mote_placed_force *force, const mote_block *block,
                         mote_scratch *scratch) {
  float radius =
      (float)mote_value_uniform(&force->def->kill_radius, force->uniforms) * force->scale;
  triple positions = triple_in_basic(block, MOTE_X);
  EACH_VECTOR(i, radius > 0 ? block->count : 0) {
    wf distance = squared_distance_to_path(wv_set(force->center), wv_load(scratch->from, i),
                                           triple_load(positions, i));
    set_fate(scratch, i, wf_lt(distance, wf_set(radius * radius)), MOTE_DEAD);
  }
}

/* How many whole boxes away `x` is, along one axis. */
WIDE_INLINE wf boxes_away(wf x, float size, bool bounded) {
  if (!bounded) {
    return wf_set(0);
  }
  wf boxes = wf_div(x, wf_set(mote_maxf(size, 1e-6f)));
  return wf_select(wf_le(wf_abs(boxes), wf_set(0.5f)), wf_set(0),
                   wf_floor(wf_add(boxes, wf_set(0.5f))));
}

static void keep_in_bounds(const mote_pass *pass, mote_block *block, mote_scratch *scratch) {
  const mote_bounds *bounds = pass->def->bounds;
  mote_frame frame = mote_pass_frame(pass, pass->def->node, bounds->space);
  frame.origin =
      mote_frame_point(&frame, mote_value3_uniform(&bounds->center, &pass->node->uniforms));
  mote_frame inverse = mote_frame_inverse(&frame);
  mote_vec3 size = mote_value3_uniform(&bounds->size, &pass->node->uniforms);
  triple positions = triple_in_basic(block, MOTE_X);
  EACH_VECTOR(i, block->count) {
    wv position = triple_load(positions, i);
    wv p = wv_frame_point(&inverse, position);
    wv away = {boxes_away(p.x, size.x, bounds->axes & 1), boxes_away(p.y, size.y, bounds->axes & 2),
               boxes_away(p.z, size.z, bounds->axes & 4 && !pass->def->flat)};
    wf outside = wv_dot(away, away);
    if (bounds->outside == MOTE_OUTSIDE_WRAP) {
      triple_store(positions, i,
                   wv_sub(position, wv_frame_vector(&frame, wv_mul(away, wv_set(size)))));
      wf_store(scratch->wrapped + i, outside);
    } else {
      set_fate(scratch, i, wf_gt(outside, wf_set(0)),
               bounds->outside == MOTE_OUTSIDE_DIE ? MOTE_DEAD : MOTE_RESPAWNED);
    }
  }
}

void confine_particles(const mote_pass *pass, mote_block *block, bool newborn,
                       mote_scratch *scratch) {
  if (pass->collider_count) {
    collide(pass, block, scratch);
  }
  for (int f = 0; f < pass->force_count; f++) {
    if (pass->forces[f].def->type == MOTE_FORCE_ATTRACTOR) {
      kill_in_core(&pass->forces[f], block, scratch);
    }
  }
  /* One born outside must not respawn within its own step, which would never end. */
  if (pass->def->bounds && !(newborn && pass->plan->respawns)) {
    keep_in_bounds(pass, block, scratch);
  }
}
