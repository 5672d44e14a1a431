#include "asset/builder.h"

#include <stdio.h>

enum { MAX_BONES = 65536, MAX_DEPTH = 256, MAX_VERTICES = 8000000, MAX_INDICES = 3 * MAX_VERTICES };
enum { MOST_WARNINGS_OF_A_KIND = 3 };

void mote_totals_add_part(mote_model_totals *sum, size_t vertices, size_t triangles,
                          bool has_normals) {
  size_t corners = has_normals ? 0 : 3 * triangles;
  sum->parts++;
  sum->joints++;
  sum->vertices += corners > vertices ? corners : vertices;
  sum->indices += 3 * triangles;
}

bool mote_builder_fits(mote_builder *b, const mote_model_totals *sum, int depth) {
  if (depth >= MAX_DEPTH) {
    return mote_asset_fail(
        b->error, "the model's nodes hold themselves, or nest past the limit of %d", MAX_DEPTH);
  }
  return (sum->bones <= MAX_BONES && sum->parts <= MAX_BONES && sum->vertices <= MAX_VERTICES &&
          sum->indices <= MAX_INDICES) ||
         mote_asset_fail(b->error, "the model is past a limit: 8 million vertices or triangles, or "
                                   "65,536 nodes or parts");
}

static bool has_memory(mote_builder *b) {
  return !(b->asset->arena.failed || b->scratch.failed) || mote_asset_no_memory(b->error);
}

bool mote_builder_reserve(mote_builder *b, const mote_model_totals *sum, bool animated) {
  if (sum->indices == 0) {
    return mote_asset_fail(b->error, "the model has no triangles");
  }
  mote_arena *arena = &b->asset->arena;
  mote_model *model = b->model;
  model->mesh.bone_names = b->names = MOTE_ARENA_NEW(arena, const char *, sum->bones);
  model->bones = b->bones = MOTE_ARENA_NEW(arena, mote_model_bone, sum->bones);
  model->parts = b->parts = MOTE_ARENA_NEW(arena, mote_model_part, sum->parts);
  model->joints = b->joints = MOTE_ARENA_NEW(arena, mote_model_joint, sum->joints);
  model->bindings = b->bindings =
      MOTE_ARENA_NEW(animated ? arena : &b->scratch, mote_model_binding, sum->vertices);
  model->mesh.vertices = b->vertices = MOTE_ARENA_NEW(arena, mote_mesh_vertex, sum->vertices);
  model->mesh.indices = b->indices = MOTE_ARENA_NEW(arena, uint32_t, sum->indices);
  return has_memory(b);
}

int mote_builder_add_bone(mote_builder *b, const char *name, int parent, mote_frame rest) {
  size_t index = b->model->mesh.bone_count++;
  const char *copy = name ? mote_arena_string(&b->asset->arena, name) : NULL;
  b->names[index] = copy ? copy : "";
  b->bones[index] = (mote_model_bone){parent, rest};
  return (int)index;
}

uint32_t mote_builder_add_joint(mote_builder *b, int bone, mote_frame offset) {
  b->joints[b->model->joint_count] = (mote_model_joint){bone, offset};
  return (uint32_t)b->model->joint_count++;
}

mote_part_draft mote_builder_begin_part(mote_builder *b, int bone) {
  const mote_mesh *mesh = &b->model->mesh;
  return (mote_part_draft){.vertices = b->vertices + mesh->vertex_count,
                           .bindings = b->bindings + mesh->vertex_count,
                           .indices = b->indices + mesh->index_count,
                           .bone = bone};
}

void mote_builder_add_weight(mote_builder *b, mote_model_binding *binding, uint32_t joint,
                             float weight) {
  int lightest = 0;
  for (int i = 1; i < 4; i++) {
    lightest = binding->weights[i] < binding->weights[lightest] ? i : lightest;
  }
  if (weight > 0.05f && binding->weights[lightest] > 0.05f) {
    mote_builder_warn(
        b, MOTE_MESH_USE_ANIMATION, "limit the weights to four when you export",
        "some vertices follow more than four bones, and only the heaviest four count");
  }
  if (weight > binding->weights[lightest]) {
    binding->joints[lightest] = joint;
    binding->weights[lightest] = mote_minf(weight, 1);
  }
}

static void settle_weights(mote_model_binding *binding, uint32_t rigid) {
  float *weights = binding->weights;
  float sum = weights[0] + weights[1] + weights[2] + weights[3];
  if (sum == 0) {
    binding->joints[0] = rigid;
    weights[0] = sum = 1;
  }
  for (int k = 0; k < 4; k++) {
    weights[k] /= sum;
  }
}

/* Whether the rest pose turns a vertex's triangles inside out. */
static bool is_mirrored(const mote_builder *b, const mote_model_binding *binding) {
  const mote_model_joint *joint = &b->joints[binding->joints[0]];
  mote_frame bone = mote_model_bone_frame(b->model, -1, 0, joint->bone);
  mote_frame frame = mote_frame_mul(&bone, &joint->offset);
  return mote_v3_dot(mote_v3_cross(frame.axis[0], frame.axis[1]), frame.axis[2]) < 0;
}

/* A part without normals is flat-shaded, so each corner needs a vertex of its own. Gives the new
 * number of vertices. */
static size_t flatten(mote_builder *b, const mote_part_draft *draft, bool mirrored) {
  size_t shared = draft->vertex_count;
  mote_mesh_vertex *vertices = MOTE_ARENA_NEW(&b->scratch, mote_mesh_vertex, shared);
  mote_model_binding *bindings = MOTE_ARENA_NEW(&b->scratch, mote_model_binding, shared);
  if (!vertices || !bindings) {
    return shared;
  }
  memcpy(vertices, draft->vertices, shared * sizeof *vertices);
  memcpy(bindings, draft->bindings, shared * sizeof *bindings);
  memset(draft->vertices, 0, shared * sizeof *vertices);
  memset(draft->bindings, 0, shared * sizeof *bindings);
  for (size_t i = 0; i < draft->index_count; i++) {
    draft->vertices[i] = vertices[draft->indices[i]];
    draft->bindings[i] = bindings[draft->indices[i]];
    draft->indices[i] = (uint32_t)i;
  }
  for (mote_model_binding *corner = draft->bindings; corner < draft->bindings + draft->index_count;
       corner += 3) {
    mote_vec3 normal = mote_v3_cross(mote_v3_sub(corner[1].position, corner[0].position),
                                     mote_v3_sub(corner[2].position, corner[0].position));
    normal = mote_v3_unit(mote_v3_scale(normal, mirrored ? -1 : 1), mote_v3(0, 1, 0));
    corner[0].normal = corner[1].normal = corner[2].normal = normal;
  }
  return draft->index_count;
}

void mote_builder_end_part(mote_builder *b, const mote_part_draft *draft,
                           mote_model_part material) {
  mote_mesh *mesh = &b->model->mesh;
  uint32_t rigid = mote_builder_add_joint(b, draft->bone, mote_frame_identity());
  for (size_t i = 0; i < draft->vertex_count; i++) {
    settle_weights(&draft->bindings[i], rigid);
  }
  bool mirrored = is_mirrored(b, &draft->bindings[draft->indices[0]]);
  for (size_t i = 0; mirrored && i < draft->index_count; i += 3) {
    uint32_t first = draft->indices[i];
    draft->indices[i] = draft->indices[i + 2];
    draft->indices[i + 2] = first;
  }
  size_t vertex_count = draft->has_normals ? draft->vertex_count : flatten(b, draft, mirrored);
  for (size_t i = 0; i < draft->index_count; i++) {
    draft->indices[i] += (uint32_t)mesh->vertex_count;
  }
  material.first_index = mesh->index_count;
  material.index_count = draft->index_count;
  b->parts[b->model->part_count++] = material;
  mesh->vertex_count += vertex_count;
  mesh->index_count += draft->index_count;
}

void mote_builder_warn(mote_builder *b, unsigned uses, const char *help, const char *format, ...) {
  mote_mesh *mesh = &b->model->mesh;
  mote_asset_error text;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text.message, sizeof text.message, format, arguments);
  va_end(arguments);
  int alike = 0;
  for (size_t i = 0; i < mesh->warning_count; i++) {
    alike += b->warnings[i].uses == uses && strcmp(b->warnings[i].help, help) == 0;
    if (alike == MOST_WARNINGS_OF_A_KIND || strcmp(b->warnings[i].message, text.message) == 0) {
      return;
    }
  }
  const char *message = mote_arena_string(&b->asset->arena, text.message);
  mote_mesh_warning *grown = mote_arena_grow(&b->asset->arena, b->warnings, mesh->warning_count,
                                             &b->warning_capacity, sizeof *grown);
  if (message && grown) {
    mesh->warnings = b->warnings = grown;
    grown[mesh->warning_count++] = (mote_mesh_warning){message, help, uses};
  }
}

void mote_builder_warn_of_lines(mote_builder *b) {
  mote_builder_warn(b, MOTE_MESH_USE_GEOMETRY, "turn them into triangles, or delete them",
                    "its points and lines are left out");
}

void mote_builder_warn_of_morphs(mote_builder *b, const char *animation) {
  mote_builder_warn(b, MOTE_MESH_USE_ANIMATION, "animate it with bones",
                    "animation \"%.60s\" moves morph targets, which stay still", animation);
}

void mote_builder_warn_of_map(mote_builder *b, unsigned uses, const char *material,
                              const char *kind) {
  mote_builder_warn(b, uses, "bake what it shows into the base colour, or remove it",
                    "the %s map of material \"%.60s\" is not drawn", kind, material);
}

static bool has_brightness(const mote_image *image) {
  const uint8_t *end = image->pixels + (size_t)image->width * (size_t)image->height * 4;
  for (const uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
    if (pixel[0] | pixel[1] | pixel[2]) {
      return true;
    }
  }
  return false;
}

/* A particle is drawn in one go, with one image and no light of its own. */
static void warn_of_particles(mote_builder *b) {
  const mote_model *model = b->model;
  const mote_image *black = NULL;
  bool glows = false;
  bool mixed = false;
  for (size_t i = 0; i < model->part_count; i++) {
    const mote_model_part *part = &model->parts[i];
    const mote_image *glow = part->glow.image;
    const mote_image *image = model->mesh.parts[i].image;
    mixed = mixed ||
            (model->mesh.image && (!image || image->content_id != model->mesh.image->content_id));
    if (!glows && part->emissive[0] + part->emissive[1] + part->emissive[2] > 0) {
      glows = !glow || (glow != black && has_brightness(glow));
      black = glow;
    }
  }
  if (mixed) {
    mote_builder_warn(b, MOTE_MESH_USE_PARTICLE_IMAGE,
                      "bake the materials into one texture, or give the emitter a \"texture\"",
                      "its materials differ in texture, and a particle wears the first all over");
  }
  if (glows) {
    mote_builder_warn(b, MOTE_MESH_USE_PARTICLE,
                      "remove it, and use the emitter's \"color\" and \"intensity\"",
                      "a particle does not show its emissive colour");
  }
}

static mote_vec3 middle_of(const mote_builder *b, const mote_model_part *part) {
  const uint32_t *indices = b->indices + part->first_index;
  mote_vec3 low = b->vertices[indices[0]].position;
  mote_vec3 high = low;
  for (size_t i = 1; i < part->index_count; i++) {
    low = mote_v3_min(low, b->vertices[indices[i]].position);
    high = mote_v3_max(high, b->vertices[indices[i]].position);
  }
  return mote_v3_mix(low, high, 0.5f);
}

bool mote_builder_finish(mote_builder *b) {
  if (!has_memory(b)) {
    return false;
  }
  if (!mote_model_skin(b->model, -1, 0, b->vertices)) {
    return mote_asset_no_memory(b->error);
  }
  b->model->bindings = b->model->mesh.animation_count ? b->bindings : NULL;
  if (!mote_model_finish(b->asset, b->error)) {
    return false;
  }
  for (size_t i = 0; i < b->model->part_count; i++) {
    b->parts[i].middle = middle_of(b, &b->parts[i]);
  }
  warn_of_particles(b);
  return has_memory(b);
}
