#include "ports/godot/draw/meshes.h"

#include <string.h>

/* Godot's arrays for one surface, while they are being filled. */
typedef struct mesh_arrays {
  gd_Array all;
  int64_t format;
} mesh_arrays;

/* Takes `array` over. */
static void set_array(mesh_arrays *arrays, int64_t which, gd_Variant array) {
  gd_Array_set(&arrays->all, which, array);
  gd_free_Variant(&array);
}

/* The shader finds every position for itself, so Godot's own are left at zero. */
static mesh_arrays start_arrays(size_t vertex_count, const uint32_t *indices, size_t index_count) {
  mesh_arrays arrays = {gd_new_Array(), 0};
  gd_Array_resize(&arrays.all, GD_RenderingServer_ARRAY_MAX);
  gd_PackedVector3Array positions = gd_new_PackedVector3Array();
  gd_PackedVector3Array_resize(&positions, (int64_t)vertex_count);
  gd_PackedVector3Array_fill(&positions, (gd_Vector3){0});
  set_array(&arrays, GD_RenderingServer_ARRAY_VERTEX, gd_variant_PackedVector3Array(positions));
  gd_free_PackedVector3Array(&positions);
  gd_PackedInt32Array order = gd_new_PackedInt32Array();
  gd_PackedInt32Array_resize(&order, (int64_t)index_count);
  memcpy(gd_api.packed_int32_array_operator_index(&order, 0), indices,
         index_count * sizeof *indices);
  set_array(&arrays, GD_RenderingServer_ARRAY_INDEX, gd_variant_PackedInt32Array(order));
  gd_free_PackedInt32Array(&order);
  return arrays;
}

static gd_RID finish_arrays(mesh_arrays *arrays) {
  gd_RID mesh = gd_RenderingServer_mesh_create();
  gd_Array no_shapes = gd_new_Array();
  gd_Dictionary no_levels = gd_new_Dictionary();
  gd_RenderingServer_mesh_add_surface_from_arrays(mesh, GD_RenderingServer_PRIMITIVE_TRIANGLES,
                                                  arrays->all, no_shapes, no_levels,
                                                  arrays->format);
  gd_free_Dictionary(&no_levels);
  gd_free_Array(&no_shapes);
  gd_free_Array(&arrays->all);
  return mesh;
}

static gd_RID make_sprite_run(void) {
  static const uint32_t quad[6] = {0, 2, 1, 1, 2, 3};
  uint32_t indices[6 * MOTE_DRAW_SPRITE_RUN];
  for (uint32_t i = 0; i < 6 * MOTE_DRAW_SPRITE_RUN; i++) {
    indices[i] = i / 6 * 4 + quad[i % 6];
  }
  mesh_arrays arrays =
      start_arrays((size_t)4 * MOTE_DRAW_SPRITE_RUN, indices, sizeof indices / sizeof *indices);
  return finish_arrays(&arrays);
}

static gd_RID make_strip_run(void) {
  uint32_t indices[MOTE_DRAW_STRIP_RUN][3];
  for (uint32_t i = 0; i < MOTE_DRAW_STRIP_RUN; i++) {
    indices[i][0] = i + i % 2;
    indices[i][1] = i + 1 - i % 2;
    indices[i][2] = i + 2;
  }
  mesh_arrays arrays =
      start_arrays(MOTE_DRAW_STRIP_RUN + 2, *indices, sizeof indices / sizeof **indices);
  return finish_arrays(&arrays);
}

/* A canvas gives a shader only UV and two custom vectors. So the position and the normal go in
 * those, and each ends in two bytes of the colour. `which` is 0 or 1. */
static void set_custom(mesh_arrays *arrays, const mote_mesh *mesh, size_t which) {
  gd_PackedFloat32Array array = gd_new_PackedFloat32Array();
  gd_PackedFloat32Array_resize(&array, 4 * (int64_t)mesh->vertex_count);
  float *out = gd_api.packed_float32_array_operator_index(&array, 0);
  for (size_t i = 0; i < mesh->vertex_count; i++, out += 4) {
    const mote_mesh_vertex *vertex = &mesh->vertices[i];
    memcpy(out, which ? &vertex->normal : &vertex->position, sizeof(mote_vec3));
    out[3] = (float)(vertex->color[2 * which] | vertex->color[2 * which + 1] << 8);
  }
  set_array(arrays, GD_RenderingServer_ARRAY_CUSTOM0 + (int64_t)which,
            gd_variant_PackedFloat32Array(array));
  gd_free_PackedFloat32Array(&array);
  arrays->format |= (int64_t)GD_RenderingServer_ARRAY_CUSTOM_RGBA_FLOAT
                    << (which ? GD_RenderingServer_ARRAY_FORMAT_CUSTOM1_SHIFT
                              : GD_RenderingServer_ARRAY_FORMAT_CUSTOM0_SHIFT);
}

static gd_RID make_model(const mote_mesh *mesh) {
  mesh_arrays arrays = start_arrays(mesh->vertex_count, mesh->indices, mesh->index_count);
  gd_PackedVector2Array uvs = gd_new_PackedVector2Array();
  gd_PackedVector2Array_resize(&uvs, (int64_t)mesh->vertex_count);
  gd_Vector2 *uv = gd_api.packed_vector2_array_operator_index(&uvs, 0);
  for (size_t i = 0; i < mesh->vertex_count; i++) {
    uv[i] = (gd_Vector2){mesh->vertices[i].u, mesh->vertices[i].v};
  }
  set_array(&arrays, GD_RenderingServer_ARRAY_TEX_UV, gd_variant_PackedVector2Array(uvs));
  gd_free_PackedVector2Array(&uvs);
  set_custom(&arrays, mesh, 0);
  set_custom(&arrays, mesh, 1);
  return finish_arrays(&arrays);
}

uint64_t mote_draw_mesh_key(const mote_material *material) {
  return material->kind == MOTE_BATCH_MESHES && material->mesh
             ? mote_draw_hash(MOTE_DRAW_KEY_MESH, material->mesh->content_id)
             : mote_draw_hash(MOTE_DRAW_KEY_RUN, material->kind);
}

mote_draw_asset *mote_draw_take_mesh(mote_draw_cache *cache, const mote_material *material) {
  bool is_new;
  mote_draw_asset *asset = mote_draw_cache_take(cache, mote_draw_mesh_key(material), &is_new);
  const mote_mesh *mesh = material->mesh;
  if (!is_new) {
    return asset;
  }
  if (material->kind != MOTE_BATCH_MESHES) {
    asset->rid = material->kind == MOTE_BATCH_STRIP ? make_strip_run() : make_sprite_run();
  } else if (mesh && mesh->index_count) {
    asset->rid = make_model(mesh);
    asset->bytes =
        mesh->vertex_count * 13 * sizeof(float) + mesh->index_count * sizeof *mesh->indices;
  }
  return asset;
}
