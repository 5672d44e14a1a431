/* Builds the triangle strips of trails and ribbons. */
#include "sim/strip.h"

#include "sim/trail.h"
#include "sim/values.h"

#include <string.h>

static mote_vec3 side_of(const mote_strip *s, mote_vec3 from, mote_vec3 to, mote_vec3 fallback) {
  const mote_pose *pose = s->pass->placed ? s->pass->placed : &s->pass->node->pose;
  mote_vec3 normal = s->eye->orthographic ? s->eye->forward : mote_v3_sub(from, s->eye->position);
  if (s->facing == MOTE_FACE_UPRIGHT) {
    return mote_v3(0, 1, 0);
  }
  if (s->facing == MOTE_FACE_GROUND) {
    normal = mote_v3(0, -1, 0);
  } else if (s->facing == MOTE_FACE_EMITTER) {
    normal = mote_quat_rotate(pose->rotation, mote_v3(0, 0, -1));
  }
  return mote_v3_unit(mote_v3_cross(mote_v3_sub(to, from), normal), fallback);
}

static size_t drop_repeats(mote_joint *joints, size_t count) {
  size_t kept = count ? 1 : 0;
  for (size_t i = 1; i < count; i++) {
    if (mote_v3_length(mote_v3_sub(joints[i].vertex.position, joints[kept - 1].vertex.position)) >
        1e-5f) {
      joints[kept++] = joints[i];
    }
  }
  return kept;
}

/* A row for each vertex that `emit` makes. False when memory runs out. */
static bool emit_values(const mote_strip *s, const mote_joint *joints, size_t count,
                        size_t bridge) {
  mote_world *world = s->pass->world;
  size_t stride = s->value_stride, size = stride * sizeof(float);
  float *added = MOTE_PUSH(&world->recycler, &world->drawing.drawn.values, float,
                           (2 * count + bridge) * stride);
  for (size_t i = 0; added && i < 2 * count; i++) {
    float *row = memcpy(added + (bridge + i) * stride, joints[i / 2].values, size);
    row[MOTE_STRIP_ALONG] = joints[i / 2].along;
    row[MOTE_STRIP_TILES] = joints[i / 2].tiles;
  }
  if (added && bridge) {
    memcpy(added, added - stride, size);
    memcpy(added + stride, added + 2 * stride, size);
  }
  return added;
}

/* Corners are mitred, up to a limit; where the path doubles back, the strip folds and does not
 * twist. */
void mote_emit_strip(const mote_strip *s, mote_joint *joints, size_t count,
                     const mote_vec3 *shifts) {
  mote_array *vertices = &s->pass->world->drawing.vertices;
  count = shifts ? count : drop_repeats(joints, count);
  size_t bridge = vertices->count > s->first_vertex ? 2 : 0;
  mote_strip_vertex *added = count < 2 ? NULL
                                       : MOTE_PUSH(&s->pass->world->recycler, vertices,
                                                   mote_strip_vertex, 2 * count + bridge);
  if (!added || (s->value_stride && !emit_values(s, joints, count, bridge))) {
    vertices->count -= added ? 2 * count + bridge : 0;
    return;
  }
  mote_strip_vertex *out = added + bridge;
  mote_vec3 before =
      side_of(s, joints[0].vertex.position, joints[1].vertex.position, mote_v3(1, 0, 0));
  for (size_t i = 0; i < count; i++) {
    mote_vec3 centre = joints[i].vertex.position;
    mote_vec3 after =
        i + 1 < count ? side_of(s, centre, joints[i + 1].vertex.position, before) : before;
    after = mote_v3_dot(before, after) < -0.5f ? mote_v3_scale(after, -1) : after;
    mote_vec3 side = mote_v3_unit(mote_v3_add(before, after), before);
    float reach = joints[i].width / 2 / mote_maxf(mote_v3_dot(side, before), 0.7f);
    for (size_t edge = 0; edge < 2; edge++) {
      out[2 * i + edge] = joints[i].vertex;
      out[2 * i + edge].position = mote_v3_along(centre, side, edge ? -reach : reach);
      out[2 * i + edge].u = (float)edge;
    }
    before = after;
  }
  for (size_t i = 0; shifts && i < 2 * count; i++) {
    out[i].position = mote_v3_add(out[i].position, shifts[i / 2]);
  }
  if (bridge) {
    added[0] = added[-1];
    added[1] = out[0];
  }
}

void mote_read_over_length(const mote_pass *pass, const mote_over_length *curves, uint32_t seed,
                           int count) {
  mote_scratch *scratch = pass->scratch;
  uint32_t *seeds = scratch->births.seed;
  for (int i = 0; i < count; i++) {
    seeds[i] = seed;
  }
  scratch->varyings.seed = seeds;
  scratch->varyings.input[MOTE_INPUT_LIFE] = scratch->along;
  for (int c = 0; c < 5; c++) {
    pass->world->kernels->value(c < 4 ? &curves->color.part[c] : &curves->width,
                                &pass->node->uniforms, &scratch->varyings, count,
                                scratch->temporary[c], &scratch->expr);
  }
}

void mote_measure_joints(mote_joint *joints, size_t count) {
  joints[0].vertex.v = 0;
  for (size_t i = 1; i < count; i++) {
    joints[i].vertex.v =
        joints[i - 1].vertex.v +
        mote_v3_length(mote_v3_sub(joints[i].vertex.position, joints[i - 1].vertex.position));
  }
}

void mote_tile_joints(const mote_pass *pass, const mote_surface *surface, const mote_tiling *tiling,
                      mote_joint *joints, size_t count) {
  const mote_uniforms *uniforms = &pass->node->uniforms;
  float tile = (float)mote_value_uniform(&tiling->tile, uniforms) * pass->node->scale;
  double period = surface->layers && surface->layers[0].sampler.wrap[1] == MOTE_WRAP_MIRROR ? 2 : 1;
  double rate = mote_looping_rate(mote_value_uniform(&tiling->scroll, uniforms),
                                  pass->instance->cycle / period);
  double scrolled = rate * (uniforms->time - pass->lag * pass->dt);
  float shift = (float)(scrolled - period * floor(scrolled / period));
  for (size_t i = 0; i < count; i++) {
    joints[i].tiles = tile > 0 ? joints[i].vertex.v / mote_maxf(tile, 1e-6f) : joints[i].along;
    joints[i].vertex.v = joints[i].tiles - shift;
  }
}

float *mote_room_for_values(const mote_strip *s, size_t rows) {
  mote_world *world = s->pass->world;
  return mote_array_reserve(&world->recycler, &world->drawing.strip_values,
                            rows * s->value_stride + 1, sizeof(float));
}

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
      vertex->color[c] = mote_level_of(record->color[c] * scratch->temporary[c][i]);
    }
  }
  if (def->surface.material.repeat) {
    mote_measure_joints(joints, (size_t)count);
    mote_tile_joints(pass, &def->surface, &def->tiling, joints, (size_t)count);
  }
}

mote_joint *mote_room_for_joints(const mote_pass *pass, size_t count) {
  return mote_array_reserve(&pass->world->recycler, &pass->world->drawing.strip_points, count,
                            sizeof(mote_joint));
}

void mote_draw_trails(const mote_pass *pass, const mote_eye *eye, size_t first) {
  const mote_trails *trails = &pass->state->trails;
  const mote_strip s = {pass, eye, first,
                        pass->def->facing == MOTE_FACE_GROUND ? MOTE_FACE_GROUND : MOTE_FACE_CAMERA,
                        mote_value_stride(&pass->def->trail->surface)};
  float values[MOTE_MAX_SHADER_VALUES];
  mote_joint *joints = mote_room_for_joints(pass, (size_t)trails->point_capacity);
  for (size_t i = 0; joints && i < trails->records.count; i++) {
    const mote_trail_record *record = mote_trail_at(trails, i);
    size_t count = cut_trail(pass, record, joints);
    if (count >= 2) {
      style_trail(pass, record, joints, (int)count, values);
      mote_emit_strip(&s, joints, count, NULL);
    }
  }
}

/* `joints` run from the oldest to the newest, where v starts. */
static void emit_strand(const mote_strip *s, mote_joint *joints, size_t count) {
  const mote_pass *pass = s->pass;
  if (count < 2) {
    return;
  }
  for (size_t i = 0; i < count / 2; i++) {
    mote_joint swapped = joints[i];
    joints[i] = joints[count - 1 - i];
    joints[count - 1 - i] = swapped;
  }
  mote_measure_joints(joints, count);
  float length = mote_maxf(joints[count - 1].vertex.v, 1e-6f);
  for (size_t i = 0; i < count; i++) {
    joints[i].along = joints[i].vertex.v / length;
  }
  mote_tile_joints(pass, &pass->def->surface, &pass->def->ribbon->tiling, joints, count);
  mote_emit_strip(s, joints, count, NULL);
}

static mote_joint joint_at(const mote_appearance *look, int i) {
  mote_joint made = {{.position = mote_v3_at(look->position, i),
                      .intensity = mote_term_at(look->intensity, i),
                      .additive = mote_term_at(look->additive, i),
                      .erosion = mote_term_at(look->erosion, i)},
                     .width = mote_term_at(look->width, i)};
  for (int c = 0; c < 4; c++) {
    made.vertex.color[c] = mote_level_of(mote_term_at(look->color[c], i));
  }
  return made;
}

void mote_draw_ribbon(const mote_pass *pass, const mote_eye *eye, size_t first) {
  const mote_strip s = {pass, eye, first, pass->def->facing,
                        mote_value_stride(&pass->def->surface)};
  float *values = mote_room_for_values(&s, pass->state->pool.count);
  mote_joint *joints = values ? mote_room_for_joints(pass, pass->state->pool.count) : NULL;
  size_t count = 0;
  uint32_t strand = 0;
  for (mote_block *block = pass->state->pool.first; joints && block; block = block->next) {
    const uint32_t *strands = mote_integers(pass->plan, block, MOTE_STRAND);
    mote_appearance look;
    pass->world->kernels->look(pass, block, MOTE_WITH_STYLE, pass->scratch, &look);
    mote_write_values(pass, block, pass->scratch, values);
    for (int i = 0; i < block->count; i++, values += s.value_stride) {
      if (strands[i] != strand) {
        emit_strand(&s, joints, count);
        strand = strands[i];
        count = 0;
      }
      if (mote_is_born(pass, block, i)) {
        joints[count] = joint_at(&look, i);
        joints[count++].values = values;
      }
    }
  }
  emit_strand(&s, joints, count);
}
