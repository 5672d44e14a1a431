/* Where the stage's models and billboards stand. */
#include "effect/stage_def.h"

static mote_vec3 vector_of(const mote_value3 *value, const mote_uniforms *uniforms) {
  return mote_v3((float)mote_value_uniform(&value->part[0], uniforms),
                 (float)mote_value_uniform(&value->part[1], uniforms),
                 (float)mote_value_uniform(&value->part[2], uniforms));
}

static mote_frame frame_of(const mote_stage_placement *placement, const mote_uniforms *uniforms) {
  mote_vec3 turn = vector_of(&placement->rotation, uniforms);
  return mote_frame_make(vector_of(&placement->position, uniforms),
                         mote_quat_from_euler(turn.x, turn.y, turn.z),
                         vector_of(&placement->scale, uniforms));
}

int mote_prop_copy_count(const mote_stage_prop *prop) {
  return prop->copy_count ? prop->copy_count : 1;
}

mote_frame mote_prop_frame(const mote_stage_prop *prop, int copy, const mote_uniforms *uniforms) {
  mote_frame outer = frame_of(&prop->placement, uniforms);
  if (!prop->copy_count) {
    return outer;
  }
  mote_frame inner = frame_of(&prop->copies[copy], uniforms);
  return mote_frame_mul(&outer, &inner);
}
