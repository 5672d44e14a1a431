/* The built-in solids. Each is a grid of points, wrapped round Y or laid out face by face. */
#include "asset/asset.h"
#include "asset/paint.h"
#include "base/builtins.h"

enum { MAX_CORNERS = 1200 };

typedef struct solid {
  mote_mesh_vertex *vertices; /* three a triangle */
  size_t count;
  size_t back_count; /* the last corners, where they only repeat a sheet from behind */
} solid;

typedef mote_mesh_vertex surface(float u, float v);

static mote_mesh_vertex vertex_at(mote_vec3 position, mote_vec3 normal, float u, float v) {
  return (mote_mesh_vertex){position, normal, u, v, {255, 255, 255, 255}};
}

/* Corners without normals get the face's own. A triangle without area is left out. */
static void add_triangle(solid *mesh, mote_mesh_vertex a, mote_mesh_vertex b, mote_mesh_vertex c) {
  mote_vec3 normal =
      mote_v3_cross(mote_v3_sub(b.position, a.position), mote_v3_sub(c.position, a.position));
  const mote_mesh_vertex corners[3] = {a, b, c};
  for (int i = 0; i < 3 && mote_v3_length(normal) > 1e-6f && mesh->count < MAX_CORNERS; i++) {
    mote_mesh_vertex *vertex = &mesh->vertices[mesh->count++];
    *vertex = corners[i];
    vertex->normal = mote_v3_unit(vertex->normal, mote_v3_unit(normal, normal));
  }
}

/* Seen from outside, u runs to the right and v down. */
static void add_surface(solid *mesh, surface *point, int columns, int rows) {
  for (int row = 0; row < rows; row++) {
    for (int column = 0; column < columns; column++) {
      float u[2] = {(float)column / (float)columns, (float)(column + 1) / (float)columns};
      float v[2] = {(float)row / (float)rows, (float)(row + 1) / (float)rows};
      add_triangle(mesh, point(u[0], v[0]), point(u[0], v[1]), point(u[1], v[1]));
      add_triangle(mesh, point(u[0], v[0]), point(u[1], v[1]), point(u[1], v[0]));
    }
  }
}

static void add_square(solid *mesh, mote_vec3 centre, mote_vec3 right, mote_vec3 down) {
  mote_mesh_vertex corners[4];
  for (int i = 0; i < 4; i++) {
    float u = (float)(i & 1);
    float v = (float)(i >> 1);
    mote_vec3 position = mote_v3_along(mote_v3_along(centre, right, u - 0.5f), down, v - 0.5f);
    corners[i] = vertex_at(position, mote_v3(0, 0, 0), u, v);
  }
  add_triangle(mesh, corners[0], corners[2], corners[3]);
  add_triangle(mesh, corners[0], corners[3], corners[1]);
}

static mote_vec3 turned(float u, float radius, float y) {
  return mote_v3(radius * sinf(u * MOTE_TURN), y, radius * cosf(u * MOTE_TURN));
}

static mote_mesh_vertex on_sphere(float u, float v) {
  mote_vec3 normal = turned(u, sinf(v * MOTE_TURN / 2), cosf(v * MOTE_TURN / 2));
  return vertex_at(mote_v3_scale(normal, 0.5f), normal, u, v);
}

static mote_mesh_vertex on_rock(float u, float v) {
  mote_vec3 out = on_sphere(u - v / 3, v).normal;
  mote_vec3 place = mote_v3_along(mote_v3(3.3f, 1.7f, 5.1f), out, 1.7f);
  float radius = mote_clampf(0.47f + 0.24f * mote_paint_noise(place, 3, NULL), 0.3f, 0.5f);
  mote_vec3 position =
      mote_v3(out.x * radius, mote_clampf(out.y * radius, -0.27f, 0.36f), out.z * radius * 0.8f);
  return vertex_at(position, mote_v3(0, 0, 0), u, v);
}

static mote_mesh_vertex on_shard(float u, float v) {
  float waist = sinf(v * MOTE_TURN / 2);
  mote_vec3 position = turned(u, waist * 0.17f, 0.5f - v);
  position.y += position.x * 0.7f - 0.14f * waist;
  position.z *= 0.6f;
  return vertex_at(position, mote_v3(0, 0, 0), u, v);
}

static mote_mesh_vertex on_cone(float u, float v) {
  return vertex_at(turned(u, v / 2, 0.5f - v), turned(u, 2, 1), u, v);
}
static mote_mesh_vertex on_tube(float u, float v) {
  return vertex_at(turned(u, 0.5f, 0.5f - v), turned(u, 1, 0), u, v);
}

static mote_mesh_vertex on_cap(mote_vec3 position) {
  return vertex_at(position, mote_v3(0, position.y, 0), position.x + 0.5f, position.z + 0.5f);
}

static mote_mesh_vertex on_top(float u, float v) { return on_cap(turned(u, v / 2, 0.5f)); }
static mote_mesh_vertex on_base(float u, float v) { return on_cap(turned(u, (1 - v) / 2, -0.5f)); }

static mote_mesh_vertex on_torus(float u, float v) {
  mote_vec3 normal = turned(u, sinf(v * MOTE_TURN), cosf(v * MOTE_TURN));
  return vertex_at(mote_v3_along(turned(u, 0.38f, 0), normal, 0.12f), normal, u, v);
}

static void build_sphere(solid *mesh) { add_surface(mesh, on_sphere, 14, 10); }
static void build_rock(solid *mesh) { add_surface(mesh, on_rock, 6, 4); }
static void build_shard(solid *mesh) { add_surface(mesh, on_shard, 5, 2); }
static void build_torus(solid *mesh) { add_surface(mesh, on_torus, 20, 8); }

static void build_cone(solid *mesh) {
  add_surface(mesh, on_cone, 16, 2);
  add_surface(mesh, on_base, 16, 1);
}

static void build_cylinder(solid *mesh) {
  add_surface(mesh, on_top, 16, 1);
  add_surface(mesh, on_tube, 16, 1);
  add_surface(mesh, on_base, 16, 1);
}

static void add_level_faces(solid *mesh, float height) {
  add_square(mesh, mote_v3(0, height, 0), mote_v3(1, 0, 0), mote_v3(0, 0, 1));
  add_square(mesh, mote_v3(0, -height, 0), mote_v3(1, 0, 0), mote_v3(0, 0, -1));
}

static void build_plane(solid *mesh) {
  add_level_faces(mesh, 0);
  mesh->back_count = mesh->count / 2;
}

static void build_cube(solid *mesh) {
  add_level_faces(mesh, 0.5f);
  mote_vec3 out = mote_v3(0, 0, 1);
  for (int side = 0; side < 4; side++) {
    mote_vec3 right = mote_v3(out.z, 0, -out.x);
    add_square(mesh, mote_v3_scale(out, 0.5f), right, mote_v3(0, -1, 0));
    out = right;
  }
}

static bool solid_make(mote_asset *asset, void (*build)(solid *mesh), mote_asset_error *error) {
  solid mesh = {MOTE_ARENA_NEW(&asset->arena, mote_mesh_vertex, MAX_CORNERS), 0, 0};
  uint32_t *indices = MOTE_ARENA_NEW(&asset->arena, uint32_t, MAX_CORNERS);
  mote_model_part *part = MOTE_ARENA_NEW(&asset->arena, mote_model_part, 1);
  if (!mesh.vertices || !indices || !part) {
    return mote_asset_no_memory(error);
  }
  build(&mesh);
  for (uint32_t i = 0; i < mesh.count; i++) {
    indices[i] = i;
  }
  part->index_count = mesh.count - mesh.back_count;
  part->two_sided = mesh.back_count > 0;
  asset->model = (mote_model){.mesh = {.vertices = mesh.vertices,
                                       .indices = indices,
                                       .vertex_count = mesh.count,
                                       .index_count = part->index_count,
                                       .back_index_count = mesh.back_count},
                              .parts = part,
                              .part_count = 1};
  return mote_model_finish(asset, error);
}

bool mote_make_solid(mote_asset *asset, const mote_asset_input *input, mote_asset_error *error) {
#define SOLID_ROW(name, description) {#name, build_##name},
  static const struct {
    const char *name;
    void (*build)(solid *mesh);
  } solids[] = {MOTE_BUILTIN_SOLIDS(SOLID_ROW)};
  for (size_t i = 0; i < MOTE_COUNT_OF(solids); i++) {
    if (strcmp(solids[i].name, input->path) == 0) {
      return solid_make(asset, solids[i].build, error);
    }
  }
  error->missing = true;
  return mote_asset_fail(error, "there is no built-in solid of that name");
}
