/* Draws trails. */
#include "sim/strip.h"
#include "sim/trail.h"
#include "sim/values.h"

/* Puts the stretch of a trail that is in the picture into `joints`, with v as steps ago. */
static size_t cut_trail(const mote_pass *pass, const mote_trail_record *record,
                        mote_joint *joints) {
  const mote_trails *trails = &pass->state->trails;
  float now = (float)(pass->instance->step - record->began) - pass->lag;
  float lifetime = mote_trail_steps(pass);
  size_t count = 0;
  for (int p = 0; p + 1 < record->count; p++) {
    const mote_trail_point *newer = mote_trail_point_at(trails, record, p);
    const mote_trail_point *older = mote_trail_point_at(trails, record, p + 1);
    float ends[2] = {mote_minf(newer->time, now), mote_maxf(older->time, now - lifetime)};
    /* A picture that is ahead of the step carries on the way that the particle was going. */
    if (newer->time == (float)(pass->instance->step - record->began) && pass->lag < 0 &&
        newer->time - older->time > 0.1f) {
      ends[0] = now;
    }
    for (size_t end = count ? 1 : 0; end < 2 && ends[0] > ends[1]; end++) {
      float share = (ends[end] - older->time) / (newer->time - older->time);
      joints[count++].vertex = (mote_strip_vertex){
          .position = mote_v3_mix(older->position, newer->position, share), .v = now - ends[end]};
    }
  }
  return count;
}

static void style_trail(const mote_pass *pass, const mote_trail_record *record, mote_joint *joints,
                        int count, float *values) {
  const mote_trail *def = pass->def->trail;
  if (def->surface.material.shader) {
    const mote_trails *trails = &pass->state->trails;
    float now = (float)(pass->instance->step - record->began) - pass->lag;
    mote_write_trail_values(pass, mote_trail_inputs(trails, record), record->seed,
                            (now - mote_trail_point_at(trails, record, 0)->time) * pass->dt,
                            values);
  }
  const mote_uniforms *uniforms = &pass->node->uniforms;
  mote_scratch *scratch = pass->scratch;
  const float *tint = pass->instance->owner->host.tint;
  float span = joints[count - 1].vertex.v;
  for (int i = 0; i < count; i++) {
    scratch->along[i] = joints[i].vertex.v / span;
  }
  mote_read_over_length(pass, &def->over_length, record->seed, count);
  float width = def->has_width
                    ? (float)mote_value_uniform(&def->width, uniforms) * pass->node->scale
                    : record->width;
  for (int i = 0; i < count; i++) {
    mote_strip_vertex *vertex = &joints[i].vertex;
    joints[i].width = width * scratch->temporary[4][i];
    vertex->v = joints[i].along = joints[i].tiles = scratch->along[i];
    joints[i].values = values;
    vertex->intensity = record->intensity;
    vertex->additive = record->additive;
    vertex->erosion = record->erosion;
    for (int c = 0; c < 4; c++) {
      vertex->color[c] = mote_level_of(record->color[c] * tint[c] * scratch->temporary[c][i]);
    }
  }
  if (def->surface.material.repeat) {
    mote_measure_joints(joints, (size_t)count);
    mote_tile_joints(pass, &def->surface, &def->tiling, joints, (size_t)count);
  }
}

void mote_draw_trails(const mote_pass *pass, const mote_eye *eye, size_t first) {
  const mote_trails *trails = &pass->state->trails;
  mote_strip s = {pass,
                  eye,
                  first,
                  pass->def->facing == MOTE_FACE_GROUND ? MOTE_FACE_GROUND : MOTE_FACE_CAMERA,
                  mote_value_stride(&pass->def->trail->surface),
                  0};
  float values[MOTE_MAX_SHADER_VALUES];
  mote_joint *joints = mote_room_for_joints(pass, (size_t)trails->point_capacity);
  for (size_t i = 0; joints && i < trails->records.count; i++) {
    const mote_trail_record *record = mote_trail_at(trails, i);
    size_t count = cut_trail(pass, record, joints);
    if (count >= 2) {
      s.flips = record->flips;
      style_trail(pass, record, joints, (int)count, values);
      mote_emit_strip(&s, joints, count, NULL);
    }
  }
}
