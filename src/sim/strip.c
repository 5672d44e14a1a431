#include "sim/strip.h"

#include "sim/values.h"

#include <string.h>

static mote_vec3 side_of(const mote_strip *s, mote_vec3 from, mote_vec3 to, mote_vec3 fallback) {
  const mote_pose *pose = s->pass->placed ? s->pass->placed : &s->pass->node->pose;
  mote_vec3 normal = s->eye->orthographic
                         ? s->eye->forward
                         : mote_v3_sub(from, mote_from_host(s->pass->instance, s->eye->position));
  if (s->facing == MOTE_FACE_UPRIGHT && !s->pass->def->beam) {
    return mote_v3(0, mote_sign_of_flips(s->flips & (MOTE_FLIP_X | MOTE_FLIP_Z)), 0);
  }
  if (s->facing == MOTE_FACE_UPRIGHT) {
    normal.y = 0; /* a beam often runs upward, where a width along Y would leave nothing */
  } else if (s->facing == MOTE_FACE_GROUND) {
    normal = mote_v3_flip(mote_v3(0, -1, 0), s->flips);
  } else if (s->facing == MOTE_FACE_EMITTER) {
    normal = mote_v3_flip(mote_quat_rotate(pose->rotation, mote_v3(0, 0, -1)), s->flips);
  }
  return mote_v3_unit(mote_v3_cross(mote_v3_sub(to, from), normal), fallback);
}

/* Its edges then change places, which keeps its front its front. */
static bool is_mirrored(const mote_strip *s) {
  bool to_camera = s->facing == MOTE_FACE_CAMERA || s->facing == MOTE_FACE_VELOCITY ||
                   (s->facing == MOTE_FACE_UPRIGHT && s->pass->def->beam);
  return to_camera ? mote_looks_mirrored(s->pass->def, s->flips) : mote_mirrors(s->flips);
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
  float *added = MOTE_PUSH(&world->recycler, &s->pass->scratch->output.drawn.values, float,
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
  mote_array *vertices = &s->pass->scratch->output.vertices;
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
  size_t mirrored = is_mirrored(s);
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
      out[2 * i + edge].u = (float)(edge ^ mirrored);
    }
    before = after;
  }
  for (size_t i = 0; shifts && i < 2 * count; i++) {
    out[i].position = mote_v3_add(out[i].position, shifts[i / 2]);
  }
  for (size_t i = 0; s->pass->instance->owner->has_base && i < 2 * count; i++) {
    out[i].position = mote_to_host(s->pass->instance, out[i].position);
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
  return mote_array_reserve(&world->recycler, &s->pass->scratch->output.strip_values,
                            rows * s->value_stride + 1, sizeof(float));
}

mote_joint *mote_room_for_joints(const mote_pass *pass, size_t count) {
  return mote_array_reserve(&pass->world->recycler, &pass->scratch->output.strip_points, count,
                            sizeof(mote_joint));
}
