#include "stage/values.h"

float mote_stage_number(const mote_value *value, const mote_uniforms *uniforms) {
  return (float)mote_value_uniform(value, uniforms);
}

mote_vec3 mote_stage_vector(const mote_value3 *value, const mote_uniforms *uniforms) {
  return mote_v3(mote_stage_number(&value->part[0], uniforms),
                 mote_stage_number(&value->part[1], uniforms),
                 mote_stage_number(&value->part[2], uniforms));
}

mote_stage_rgba mote_stage_color(const mote_value4 *value, const mote_uniforms *uniforms) {
  mote_stage_rgba color;
  for (int i = 0; i < 4; i++) {
    color.part[i] = mote_stage_number(&value->part[i], uniforms);
  }
  return color;
}

const mote_model *mote_prop_model(const mote_stage_prop *prop) {
  return prop->mesh.mesh ? mote_mesh_model(prop->mesh.mesh) : NULL;
}

int mote_prop_animation(const mote_stage_prop *prop, const mote_uniforms *uniforms, double *time) {
  const mote_model *model = mote_prop_model(prop);
  *time = uniforms->time * mote_value_uniform(&prop->animation_speed, uniforms);
  return model && prop->animation ? mote_model_find_animation(model, prop->animation) : -1;
}

bool mote_stage_locate(const mote_stage_def *stage, const char *follow,
                       const mote_uniforms *uniforms, mote_transform *transform) {
  const char *bone_name = NULL;
  const mote_stage_prop *prop = mote_stage_find_model(stage, follow, &bone_name);
  if (!prop) {
    return false;
  }
  mote_frame frame = mote_prop_frame(prop, 0, uniforms);
  const mote_model *model = mote_prop_model(prop);
  int bone = model && bone_name ? mote_model_find_bone(model, bone_name) : -1;
  if (bone >= 0) {
    double time = 0;
    int animation = mote_prop_animation(prop, uniforms, &time);
    mote_frame posed = mote_model_bone_frame(model, animation, time, bone);
    frame = mote_frame_mul(&frame, &posed);
  }
  *transform = mote_frame_pose(&frame);
  return true;
}

mote_transform mote_frame_pose(const mote_frame *frame) {
  mote_vec3 z = mote_v3_unit(frame->axis[2], mote_v3(0, 0, 1));
  mote_vec3 x = mote_v3_unit(mote_v3_cross(frame->axis[1], z), mote_v3(1, 0, 0));
  mote_vec3 y = mote_v3_cross(z, x);
  /* Each is the quaternion times one of its own parts, so the longest is the most exact. */
  const mote_quat scaled[4] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
  const float lengths[4] = {scaled[0].x, scaled[1].y, scaled[2].z, scaled[3].w};
  int best = 3;
  for (int i = 0; i < 3; i++) {
    best = lengths[i] > lengths[best] ? i : best;
  }
  return (mote_transform){frame->origin, mote_quat_unit(scaled[best]), 1};
}

void mote_frame_matrix(const mote_frame *frame, float matrix[16]) {
  for (int i = 0; i < 4; i++, matrix += 4) {
    mote_vec3 column = i < 3 ? frame->axis[i] : frame->origin;
    matrix[0] = column.x;
    matrix[1] = column.y;
    matrix[2] = column.z;
    matrix[3] = i < 3 ? 0 : 1;
  }
}
