#include "asset/asset.h"
#include "base/hash.h"
#include "base/maths.h"

#include <stdlib.h>

const mote_model *mote_mesh_model(const mote_mesh *mesh) {
  const mote_asset *asset = mesh ? mote_asset_of(&mesh->owner) : NULL;
  return asset ? &asset->model : NULL;
}

static int name_find(const char *const *names, size_t count, const char *name) {
  for (size_t i = 0; name && i < count; i++) {
    if (strcmp(names[i], name) == 0) {
      return (int)i;
    }
  }
  return -1;
}

int mote_model_find_bone(const mote_model *model, const char *name) {
  return name_find(model->mesh.bone_names, model->mesh.bone_count, name);
}

int mote_model_find_animation(const mote_model *model, const char *name) {
  return name_find(model->mesh.animation_names, model->mesh.animation_count, name);
}

/* Two keys of a track, and how far it is from the first to the second. */
typedef struct span {
  const float *from, *to;
  float t;
  const float *leaving, *arriving; /* slopes, if the track has them */
  float seconds;
} span;

static span track_span(const mote_model_track *track, float time) {
  size_t low = 0;
  size_t high = track->count - 1;
  while (high - low > 1) {
    size_t middle = low + (high - low) / 2;
    *(track->keys[middle].time <= time ? &low : &high) = middle;
  }
  float length = track->keys[high].time - track->keys[low].time;
  float t = length > 0 ? mote_clampf((time - track->keys[low].time) / length, 0, 1) : 0;
  return (span){track->keys[low].value,
                track->keys[high].value,
                track->stepped ? floorf(t) : t,
                track->slopes ? track->slopes[low].out : NULL,
                track->slopes ? track->slopes[high].in : NULL,
                length};
}

/* One part of a cubic Hermite spline. */
static float span_cubic(const span *s, int part) {
  float t = s->t;
  float bend = (1 - t) * s->leaving[part] - t * s->arriving[part];
  return mote_mixf(s->from[part], s->to[part], t * t * (3 - 2 * t)) +
         s->seconds * t * (1 - t) * bend;
}

static mote_vec3 track_vector(const mote_model_track *track, float time, mote_vec3 fallback) {
  if (track->count == 0) {
    return fallback;
  }
  span s = track_span(track, time);
  if (s.leaving) {
    return mote_v3(span_cubic(&s, 0), span_cubic(&s, 1), span_cubic(&s, 2));
  }
  return mote_v3_mix(mote_v3(s.from[0], s.from[1], s.from[2]), mote_v3(s.to[0], s.to[1], s.to[2]),
                     s.t);
}

/* At an even rate along the shorter arc: keys may be far apart. */
static mote_quat track_rotation(const mote_model_track *track, float time) {
  span s = track_span(track, time);
  if (s.leaving) {
    return mote_quat_unit(
        (mote_quat){span_cubic(&s, 0), span_cubic(&s, 1), span_cubic(&s, 2), span_cubic(&s, 3)});
  }
  float cosine = 0;
  for (int i = 0; i < 4; i++) {
    cosine += s.from[i] * s.to[i];
  }
  float arc = acosf(mote_clampf(fabsf(cosine), 0, 1));
  float a = arc > 1e-3f ? sinf((1 - s.t) * arc) / arc : 1 - s.t;
  float b = copysignf(arc > 1e-3f ? sinf(s.t * arc) / arc : s.t, cosine);
  return mote_quat_unit((mote_quat){a * s.from[0] + b * s.to[0], a * s.from[1] + b * s.to[1],
                                    a * s.from[2] + b * s.to[2], a * s.from[3] + b * s.to[3]});
}

static mote_frame channel_frame(const mote_model_channel *channel, const mote_frame *rest,
                                float time) {
  mote_vec3 rest_scale = mote_v3(mote_v3_length(rest->axis[0]), mote_v3_length(rest->axis[1]),
                                 mote_v3_length(rest->axis[2]));
  mote_vec3 position = track_vector(&channel->position, time, rest->origin);
  mote_vec3 scale = track_vector(&channel->scale, time, rest_scale);
  if (channel->rotation.count) {
    return mote_frame_make(position, track_rotation(&channel->rotation, time), scale);
  }
  const float lengths[3] = {scale.x, scale.y, scale.z};
  mote_frame frame = mote_frame_identity();
  for (int i = 0; i < 3; i++) {
    frame.axis[i] = mote_v3_scale(mote_v3_unit(rest->axis[i], frame.axis[i]), lengths[i]);
  }
  frame.origin = position;
  return frame;
}

/* The animation, or an empty one; and the time within its loop. */
static mote_model_animation playing(const mote_model *model, int index, double time,
                                    float *within) {
  mote_model_animation animation = {0};
  if (index >= 0 && (size_t)index < model->mesh.animation_count) {
    animation = model->animations[index];
  }
  double length = animation.duration;
  *within = length > 0 && mote_is_finite(time) ? (float)(time - floor(time / length) * length) : 0;
  return animation;
}

void mote_model_pose(const mote_model *model, int animation, double time, mote_frame *pose) {
  float within = 0;
  mote_model_animation played = playing(model, animation, time, &within);
  for (size_t i = 0; i < model->mesh.bone_count; i++) {
    pose[i] = model->bones[i].rest;
  }
  for (size_t i = 0; i < played.channel_count; i++) {
    int bone = played.channels[i].bone;
    pose[bone] = channel_frame(&played.channels[i], &model->bones[bone].rest, within);
  }
  for (size_t i = 0; i < model->mesh.bone_count; i++) {
    if (model->bones[i].parent >= 0) {
      pose[i] = mote_frame_mul(&pose[model->bones[i].parent], &pose[i]);
    }
  }
}

mote_frame mote_model_bone_frame(const mote_model *model, int animation, double time, int bone) {
  float within = 0;
  mote_model_animation played = playing(model, animation, time, &within);
  mote_frame frame = mote_frame_identity();
  for (; bone >= 0 && (size_t)bone < model->mesh.bone_count; bone = model->bones[bone].parent) {
    mote_frame own = model->bones[bone].rest;
    for (size_t i = 0; i < played.channel_count; i++) {
      if (played.channels[i].bone == bone) {
        own = channel_frame(&played.channels[i], &model->bones[bone].rest, within);
      }
    }
    frame = mote_frame_mul(&own, &frame);
  }
  return frame;
}

/* A joint's map for points, and the one that keeps normals square to a stretched surface. */
typedef struct joint_maps {
  mote_frame point, normal;
} joint_maps;

static joint_maps joint_maps_of(const mote_frame *bone, const mote_frame *offset) {
  joint_maps maps = {.point = mote_frame_mul(bone, offset)};
  const mote_vec3 *axis = maps.point.axis;
  float volume = mote_v3_dot(mote_v3_cross(axis[0], axis[1]), axis[2]);
  for (int i = 0; i < 3; i++) {
    maps.normal.axis[i] = mote_v3_scale(mote_v3_cross(axis[(i + 1) % 3], axis[(i + 2) % 3]),
                                        volume != 0 ? 1 / volume : 1);
  }
  return maps;
}

static void vertex_skin(const mote_model_binding *binding, const joint_maps *joints,
                        mote_mesh_vertex *vertex) {
  mote_vec3 position = {0};
  mote_vec3 normal = {0};
  for (int k = 0; k < 4; k++) {
    float weight = binding->weights[k];
    if (weight > 0) {
      const joint_maps *maps = &joints[binding->joints[k]];
      position = mote_v3_along(position, mote_frame_point(&maps->point, binding->position), weight);
      normal = mote_v3_along(normal, mote_frame_vector(&maps->normal, binding->normal), weight);
    }
  }
  vertex->position = position;
  vertex->normal = mote_v3_unit(normal, mote_v3(0, 1, 0));
}

bool mote_model_skin(const mote_model *model, int animation, double time,
                     mote_mesh_vertex *vertices) {
  memmove(vertices, model->mesh.vertices, model->mesh.vertex_count * sizeof *vertices);
  if (!model->bindings) {
    return true;
  }
  mote_frame *pose = calloc(model->mesh.bone_count + 1, sizeof *pose);
  joint_maps *joints = calloc(model->joint_count + 1, sizeof *joints);
  bool ready = pose && joints;
  if (ready) {
    mote_model_pose(model, animation, time, pose);
    for (size_t i = 0; i < model->joint_count; i++) {
      joints[i] = joint_maps_of(&pose[model->joints[i].bone], &model->joints[i].offset);
    }
    for (size_t i = 0; i < model->mesh.vertex_count; i++) {
      vertex_skin(&model->bindings[i], joints, &vertices[i]);
    }
  }
  free(pose);
  free(joints);
  return ready;
}

/* An axis that never leaves the image has no use for its far edge, which filtering would mix in. */
static void clamp_unused_wraps(const mote_mesh *mesh, size_t first, size_t count,
                               mote_wrap wrap[2]) {
  float reach[2] = {0, 0};
  for (size_t i = first; i < first + count; i++) {
    const mote_mesh_vertex *vertex = &mesh->vertices[mesh->indices[i]];
    reach[0] = mote_maxf(reach[0], fabsf(vertex->u - 0.5f));
    reach[1] = mote_maxf(reach[1], fabsf(vertex->v - 0.5f));
  }
  for (int axis = 0; axis < 2; axis++) {
    wrap[axis] = reach[axis] < 0.501f ? MOTE_WRAP_CLAMP : wrap[axis];
  }
}

/* Tells the public mesh what the model's parts know. */
static bool describe_parts(mote_model *model, mote_arena *arena) {
  mote_mesh *mesh = &model->mesh;
  mote_mesh_part *parts = MOTE_ARENA_NEW(arena, mote_mesh_part, model->part_count);
  for (size_t i = 0; parts && i < model->part_count; i++) {
    const mote_model_part *part = &model->parts[i];
    parts[i] = (mote_mesh_part){part->first_index,
                                part->index_count,
                                part->cut_texture ? part->cut_texture : part->texture,
                                part->filter,
                                {part->wrap[0], part->wrap[1]}};
    if (part->texture && !mesh->image) {
      mesh->image = parts[i].image;
      mesh->filter = parts[i].filter;
      memcpy(mesh->wrap, parts[i].wrap, sizeof mesh->wrap);
    }
    clamp_unused_wraps(mesh, part->first_index, part->index_count, parts[i].wrap);
    mesh->two_sided = mesh->two_sided || part->two_sided;
  }
  clamp_unused_wraps(mesh, 0, mesh->index_count, mesh->wrap);
  mesh->parts = parts;
  mesh->part_count = model->part_count;
  return parts != NULL;
}

bool mote_model_finish(mote_asset *asset, mote_asset_error *error) {
  mote_model *model = &asset->model;
  mote_mesh *mesh = &model->mesh;
  if (mesh->index_count == 0) {
    return mote_asset_fail(error, "the model has no triangles");
  }
  model->low = model->high = mesh->vertices[0].position;
  for (size_t i = 0; i < mesh->vertex_count; i++) {
    mote_vec3 position = mesh->vertices[i].position;
    if (!mote_is_finite(mote_v3_dot(position, position))) {
      return mote_asset_fail(error, "the model is damaged: a vertex is not at a finite place");
    }
    model->low = mote_v3_min(model->low, position);
    model->high = mote_v3_max(model->high, position);
  }
  const char **paths = MOTE_ARENA_NEW(&asset->arena, const char *, asset->source_count + 1);
  if (!paths || !describe_parts(model, &asset->arena)) {
    return mote_asset_no_memory(error);
  }
  for (size_t i = 0; i < asset->source_count; i++) {
    paths[i] = asset->sources[i].path;
  }
  mesh->other_paths = paths;
  mesh->other_path_count = asset->source_count;
  mesh->owner = mote_asset_owner_of(asset);
  uint64_t id = mote_hash_bytes(0, mesh->indices, mesh->index_count * sizeof *mesh->indices);
  mesh->content_id =
      mote_hash_bytes(id, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
  return true;
}
