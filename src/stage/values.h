/* The stage's values at one instant, as plain numbers. No GL. */
#ifndef MOTE_STAGE_VALUES_H
#define MOTE_STAGE_VALUES_H

#include "asset/model.h"
#include "effect/stage_def.h"

typedef struct mote_stage_rgba {
  float part[4];
} mote_stage_rgba;

float mote_stage_number(const mote_value *value, const mote_uniforms *uniforms);
mote_vec3 mote_stage_vector(const mote_value3 *value, const mote_uniforms *uniforms);
mote_stage_rgba mote_stage_color(const mote_value4 *value, const mote_uniforms *uniforms);

/* NULL if its file was not loaded. */
const mote_model *mote_prop_model(const mote_stage_prop *prop);
/* The animation that a model plays, or -1, and how far into it the model is. */
int mote_prop_animation(const mote_stage_prop *prop, const mote_uniforms *uniforms, double *time);

/* Where the first copy of a model, or one of its bones, is. False if `follow` names neither. */
bool mote_stage_locate(const mote_stage_def *stage, const char *follow,
                       const mote_uniforms *uniforms, mote_transform *transform);

/* The frame's place and rotation, with a scale of 1. */
mote_transform mote_frame_pose(const mote_frame *frame);
void mote_frame_matrix(const mote_frame *frame, float matrix[16]);

#endif
