/* Where particles may not go: colliders, forces that kill and the bounds. */
#include "sim/kernels/force.h"

#include <string.h>

static void collide(const mote_pass *pass, mote_block *block, mote_scratch *scratch) {
  int count = block->count;
  size_t vectors = (size_t)(count + WIDE_LANES - 1) / WIDE_LANES;
  memset(scratch->near, 0, vectors);
  for (int c = 0; c < pass->collider_count; c++) {
    const mote_placed_collider *collider = &pass->colliders[c];
    if (collider->type->kernel) {
      collider->type->kernel(collider, block, scratch);
    } else {
      memset(scratch->near, WIDE_ALL_BITS, vectors);
    }
  }
  EACH_VECTOR(i, count) {
    unsigned lanes = scratch->near[i / WIDE_LANES];
    for (int at = i; lanes && at < count; lanes >>= 1, at++) {
      if (lanes & 1 && scratch->seconds[at] > 0) {
        mote_collide(pass, block, at, scratch);
      }
    }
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
  if (pass->plan->steers) {
    apply_forces(
        MOTE_STEER,
        (mote_acting){.pass = pass, .block = block, .scratch = scratch, .count = block->count});
  }
  if (pass->collider_count) {
    collide(pass, block, scratch);
  }
  apply_forces(
      MOTE_CONFINE,
      (mote_acting){.pass = pass, .block = block, .scratch = scratch, .count = block->count});
  /* One born outside must not respawn within its own step, which would never end. */
  if (pass->def->bounds && !(newborn && pass->plan->respawns)) {
    keep_in_bounds(pass, block, scratch);
  }
}
