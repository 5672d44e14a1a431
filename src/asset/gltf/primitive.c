/* Turns a primitive into a part. */
#include "asset/gltf/gltf.h"
#include "base/maths.h"

#include <stdio.h>
#include <stdlib.h>

enum { TRIANGLES = 4, STRIP, FAN };
enum { MAX_WEIGHT_SETS = 8 };

typedef struct topology {
  size_t mode, vertex_count, triangle_count;
  mote_gltf_accessor indices;
} topology;

static topology topology_of(mote_gltf *g, const cJSON *primitive) {
  const cJSON *attributes = mote_gltf_member(primitive, "attributes");
  topology made = {.mode = mote_gltf_member(primitive, "mode")
                               ? mote_gltf_size(g, primitive, "mode")
                               : TRIANGLES,
                   .vertex_count = mote_gltf_accessor_of(g, attributes, "POSITION", 3, 3).count,
                   .indices = mote_gltf_accessor_of(g, primitive, "indices", 1, 1)};
  size_t corners = made.indices.count ? made.indices.count : made.vertex_count;
  if (made.mode > FAN) {
    mote_gltf_fail(g, "a primitive has the unknown mode %d", (int)made.mode);
  } else if (made.mode >= TRIANGLES && made.vertex_count && corners >= 3) {
    made.triangle_count = made.mode == TRIANGLES ? corners / 3 : corners - 2;
  }
  return made;
}

void mote_gltf_count_primitive(mote_gltf *g, const cJSON *primitive, mote_model_totals *sum) {
  const cJSON *attributes = mote_gltf_member(primitive, "attributes");
  topology shape = topology_of(g, primitive);
  mote_totals_add_part(sum, shape.triangle_count ? shape.vertex_count : 0, shape.triangle_count,
                       mote_gltf_member(attributes, "NORMAL") != NULL);
}

static size_t corner_of(size_t mode, size_t triangle, size_t corner) {
  switch (mode) {
  case STRIP: return triangle + (triangle % 2 && corner < 2 ? 1 - corner : corner);
  case FAN: return corner ? triangle + corner : 0;
  default: return 3 * triangle + corner;
  }
}

static void add_triangles(mote_gltf *g, const topology *shape, mote_part_draft *draft) {
  for (size_t triangle = 0; triangle < shape->triangle_count; triangle++) {
    bool whole = true;
    for (size_t corner = 0; corner < 3; corner++) {
      size_t at = corner_of(shape->mode, triangle, corner);
      uint32_t index =
          shape->indices.count ? mote_gltf_read_index(&shape->indices, at) : (uint32_t)at;
      draft->indices[draft->index_count + corner] = index;
      whole = whole && index < shape->vertex_count;
    }
    draft->index_count += whole ? 3 : 0;
  }
  if (draft->index_count < 3 * shape->triangle_count) {
    mote_builder_warn(g->b, MOTE_MESH_USE_GEOMETRY, "export it again",
                      "triangles that name missing vertices are left out");
  }
}

/* A primitive's attributes, which are read into `values` one at a time. */
typedef struct reader {
  mote_gltf *g;
  const cJSON *primitive;
  const mote_gltf_instance *instance;
  mote_part_draft *draft;
  float (*values)[4];
} reader;

/* Empty, if the object lacks it. */
static mote_gltf_accessor attribute_of(const reader *r, const cJSON *object, const char *name,
                                       size_t least, size_t most) {
  mote_gltf_accessor accessor = mote_gltf_accessor_of(r->g, object, name, least, most);
  if (mote_gltf_member(object, name) && accessor.count < r->draft->vertex_count) {
    mote_gltf_fail(r->g, "a primitive has fewer values for %s than vertices", name);
    accessor.count = 0;
  }
  return accessor;
}

/* Reads it with the morph targets' weights applied. Parts that the file lacks are `fill`. */
static void read_attribute(const reader *r, const char *name, size_t least, size_t most,
                           float fill) {
  size_t count = r->draft->vertex_count;
  mote_gltf_accessor base =
      attribute_of(r, mote_gltf_member(r->primitive, "attributes"), name, least, most);
  for (size_t i = 0; i < count; i++) {
    r->values[i][0] = r->values[i][1] = r->values[i][2] = r->values[i][3] = fill;
    if (base.count) {
      mote_gltf_read(&base, i, r->values[i]);
    }
  }
  const cJSON *targets = mote_gltf_member(r->primitive, "targets");
  const cJSON *target = targets ? targets->child : NULL;
  const cJSON *weight = r->instance->weights ? r->instance->weights->child : NULL;
  for (; target && weight; target = target->next, weight = weight->next) {
    mote_gltf_accessor changes =
        attribute_of(r, weight->valuedouble != 0 ? target : NULL, name, least, most);
    for (size_t i = 0; changes.count && i < count; i++) {
      float change[4] = {0};
      mote_gltf_read(&changes, i, change);
      for (int part = 0; part < 4; part++) {
        r->values[i][part] += change[part] * (float)weight->valuedouble;
      }
    }
  }
}

static void add_shape(const reader *r) {
  mote_model_binding *bindings = r->draft->bindings;
  read_attribute(r, "POSITION", 3, 3, 0);
  for (size_t i = 0; i < r->draft->vertex_count; i++) {
    bindings[i].position = mote_v3(r->values[i][0], r->values[i][1], r->values[i][2]);
  }
  read_attribute(r, "NORMAL", 3, 3, 0);
  for (size_t i = 0; i < r->draft->vertex_count; i++) {
    bindings[i].normal = mote_v3(r->values[i][0], r->values[i][1], r->values[i][2]);
  }
}

static void add_uvs(const reader *r, const mote_gltf_placement *placement) {
  char name[32];
  snprintf(name, sizeof name, "TEXCOORD_%d", (int)mote_clampf(placement->set, 0, 1e6f));
  read_attribute(r, name, 2, 2, 0);
  double sine = 0;
  double cosine = 1;
  mote_sincos_degrees(placement->rotation * 180 / MOTE_PI, &sine, &cosine);
  for (size_t i = 0; i < r->draft->vertex_count; i++) {
    float u = r->values[i][0] * placement->scale[0];
    float v = r->values[i][1] * placement->scale[1];
    mote_mesh_vertex *vertex = &r->draft->vertices[i];
    vertex->u = mote_clampf((float)(cosine * u + sine * v) + placement->offset[0], -1e6f, 1e6f);
    vertex->v = mote_clampf((float)(cosine * v - sine * u) + placement->offset[1], -1e6f, 1e6f);
  }
}

/* The vertices' own alpha is always kept: it is how a mesh made for an effect fades its edges. */
static void add_colors(const reader *r, const mote_gltf_material *material) {
  bool fades = false;
  read_attribute(r, "COLOR_0", 3, 4, 1);
  for (size_t i = 0; i < r->draft->vertex_count; i++) {
    uint8_t *color = r->draft->vertices[i].color;
    for (int c = 0; c < 3; c++) {
      color[c] = mote_unit_byte(mote_srgb_of(r->values[i][c] * material->color[c]));
    }
    color[3] = mote_unit_byte(r->values[i][3] * material->color[3]);
    fades = fades || mote_unit_byte(r->values[i][3]) < 255;
  }
  if (fades && material->part.coverage != MOTE_COVERAGE_BLEND &&
      mote_gltf_member(r->primitive, "material")) {
    mote_builder_warn(
        r->g->b, MOTE_MESH_USE_PARTICLE,
        "make the material blend if that is meant, or else remove the alpha",
        "material \"%.60s\" does not blend, yet a particle fades by its vertices' alpha",
        material->name);
  }
}

static void add_weights(const reader *r, int set) {
  const cJSON *attributes = mote_gltf_member(r->primitive, "attributes");
  char name[32];
  snprintf(name, sizeof name, "JOINTS_%d", set);
  mote_gltf_accessor joints = attribute_of(r, attributes, name, 4, 4);
  snprintf(name, sizeof name, "WEIGHTS_%d", set);
  mote_gltf_accessor weights = attribute_of(r, attributes, name, 4, 4);
  for (size_t i = 0; joints.count && weights.count && i < r->draft->vertex_count; i++) {
    float joint[4] = {0};
    float weight[4] = {0};
    mote_gltf_read(&joints, i, joint);
    mote_gltf_read(&weights, i, weight);
    for (int k = 0; k < 4; k++) {
      if (joint[k] >= 0 && joint[k] < (double)r->instance->joint_count) {
        mote_builder_add_weight(r->g->b, &r->draft->bindings[i],
                                r->instance->first_joint + (uint32_t)joint[k], weight[k]);
      } else if (weight[k] > 0) {
        mote_gltf_fail(r->g, "a vertex follows a joint that its skin does not have");
      }
    }
  }
}

void mote_gltf_add_primitive(mote_gltf *g, const cJSON *primitive,
                             const mote_gltf_instance *instance) {
  topology shape = topology_of(g, primitive);
  if (shape.mode < TRIANGLES) {
    mote_builder_warn_of_lines(g->b);
  }
  mote_part_draft draft = mote_builder_begin_part(g->b, instance->bone);
  draft.vertex_count = shape.vertex_count;
  draft.has_normals = mote_gltf_member(mote_gltf_member(primitive, "attributes"), "NORMAL") != NULL;
  add_triangles(g, &shape, &draft);
  const mote_gltf_material *material =
      draft.index_count ? mote_gltf_material_of(g, primitive) : NULL;
  if (!material) {
    return;
  }
  reader r = {g, primitive, instance, &draft, calloc(draft.vertex_count + 1, sizeof *r.values)};
  if (!r.values) {
    g->failed = !mote_asset_no_memory(g->b->error);
    return;
  }
  add_shape(&r);
  add_uvs(&r, &material->placement);
  add_colors(&r, material);
  for (int set = 0; instance->joint_count && set < MAX_WEIGHT_SETS; set++) {
    add_weights(&r, set);
  }
  free(r.values);
  mote_builder_end_part(g->b, &draft, material->part);
}
