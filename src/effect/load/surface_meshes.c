/* Generated meshes. Each is a grid over u and v, which the vertex shader bends into shape. */
#include "effect/load/surface.h"

#include "base/builtins.h"
#include "base/hash.h"
#include "base/vector.h"

/* Angles start at +X and run anticlockwise about +Y, as a shape's `arc` does. */
static mote_parts round_y(mote_surface_builder *s, const mote_expr *radius, const mote_expr *angle,
                          const mote_expr *y) {
  return (mote_parts){{MOTE_FORMULA(s, "radius * cos(angle)", radius, angle), y,
                       MOTE_FORMULA(s, "-(radius * sin(angle))", radius, angle)}};
}

static const mote_expr *angle_in_arc(const mote_surface_keys *mesh) {
  const mote_expr *start = mote_keys_number(mesh, "start"), *arc = mote_keys_number(mesh, "arc");
  const mote_expr *u = mesh->s->u;
  return MOTE_FORMULA(mesh->s, "start % 360 + arc * u", start, arc, u);
}

/* `up` is 0 at the bottom and 1 at the top. */
static const mote_expr *radius_at(const mote_surface_keys *mesh, const mote_expr *up) {
  const mote_expr *radius = mote_keys_number(mesh, "radius");
  return mote_item_get(mesh->item, "top_radius")
             ? mote_expr_mix(mesh->s->builder, radius, mote_keys_number(mesh, "top_radius"), up)
             : radius;
}

static mote_parts ring(const mote_surface_keys *mesh) {
  mote_surface_builder *s = mesh->s;
  const mote_expr *radius = mote_expr_mix(s->builder, mote_keys_number(mesh, "inner_radius"),
                                          mote_keys_number(mesh, "radius"), s->v);
  return round_y(s, radius, angle_in_arc(mesh),
                 mote_expr_mul(s->builder, mote_keys_number(mesh, "rise"), s->v));
}

static mote_parts tube(const mote_surface_keys *mesh) {
  mote_surface_builder *s = mesh->s;
  const mote_expr *v = s->v, *up = MOTE_FORMULA(s, "1 - v", v);
  const mote_expr *radius = radius_at(mesh, up), *angle = angle_in_arc(mesh);
  if (mote_item_get(mesh->item, "bulge")) {
    const mote_expr *bulge = mote_keys_number(mesh, "bulge");
    radius = MOTE_FORMULA(s, "radius + bulge * (1 - abs(2 * v - 1) ^ 2)", radius, bulge, v);
  }
  const mote_expr *twist = mote_keys_number(mesh, "twist");
  return round_y(s, radius, MOTE_FORMULA(s, "angle + twist * up", angle, twist, up),
                 mote_expr_mul(s->builder, mote_keys_number(mesh, "height"), up));
}

static mote_parts dome(const mote_surface_keys *mesh) {
  mote_surface_builder *s = mesh->s;
  const mote_expr *radius = mote_keys_number(mesh, "radius");
  const mote_expr *down =
      mote_expr_mix(s->builder, mote_keys_number(mesh, "from"), mote_keys_number(mesh, "to"), s->v);
  return round_y(s, MOTE_FORMULA(s, "radius * sin(down)", radius, down), angle_in_arc(mesh),
                 MOTE_FORMULA(s, "radius * cos(down)", radius, down));
}

static mote_parts helix(const mote_surface_keys *mesh) {
  mote_surface_builder *s = mesh->s;
  const mote_expr *u = s->u, *v = s->v, *start = mote_keys_number(mesh, "start");
  const mote_expr *turns = mote_keys_number(mesh, "turns"),
                  *width = mote_keys_number(mesh, "width");
  const mote_expr *height = mote_keys_number(mesh, "height");
  return round_y(s, radius_at(mesh, u),
                 MOTE_FORMULA(s, "start % 360 + 360 * turns * u", start, turns, u),
                 MOTE_FORMULA(s, "height * u + width * (0.5 - v)", height, width, u, v));
}

static mote_parts surface(const mote_surface_keys *mesh) {
  const mote_expr *u = mesh->s->u, *v = mesh->s->v;
  bool has_x = mote_item_get(mesh->item, "x"), has_y = mote_item_get(mesh->item, "y");
  return (mote_parts){{has_x ? mote_keys_number(mesh, "x") : MOTE_FORMULA(mesh->s, "u - 0.5", u),
                       has_y ? mote_keys_number(mesh, "y") : MOTE_FORMULA(mesh->s, "0.5 - v", v),
                       mote_keys_number(mesh, "z")}};
}

/* `solid` is the nearest built-in, for a renderer that goes by a mesh's path. */
static const struct {
  mote_parts (*shape)(const mote_surface_keys *mesh);
  int segments[2];
  const char *solid;
} types[] = {[MOTE_MESH_RING] = {ring, {64, 4}, MOTE_BUILTIN_PREFIX "torus"},
             [MOTE_MESH_TUBE] = {tube, {48, 12}, MOTE_BUILTIN_PREFIX "cylinder"},
             [MOTE_MESH_DOME] = {dome, {48, 24}, MOTE_BUILTIN_PREFIX "sphere"},
             [MOTE_MESH_HELIX] = {helix, {128, 2}, MOTE_BUILTIN_PREFIX "cylinder"},
             [MOTE_MESH_SURFACE] = {surface, {32, 32}, MOTE_BUILTIN_PREFIX "plane"}};

mote_parts mote_surface_shape(const mote_surface_keys *mesh) {
  return types[mesh->type].shape(mesh);
}

const mote_expr *mote_surface_fade(const mote_surface_keys *mesh) {
  return mote_expr_mul(mesh->s->builder, mote_keys_parts(mesh, "fade_u", mesh->s->u).part[0],
                       mote_keys_parts(mesh, "fade_v", mesh->s->v).part[0]);
}

static float middle_of(const mote_surface_builder *s, const mote_value *value) {
  double low = 0, high = 0;
  mote_value_bounds_with_vars(value, s->loader->default_params, s->emitter->vars,
                              s->emitter->var_count, &low, &high);
  bool has_low = low > -MOTE_HUGE, has_high = high < MOTE_HUGE;
  return (float)(has_low && has_high ? (low + high) / 2
                 : has_low           ? low + 0.5
                 : has_high          ? high - 0.5
                                     : 0);
}

static bool place_vertices(mote_surface_builder *s, const mote_expr *const results[4], int columns,
                           int rows, mote_mesh_vertex *vertices) {
  mote_shader_code code = {0};
  mote_shader_compiler compiler = {
      .builder = s->builder, .code = &code, .target = MOTE_FOR_SURFACE};
  if (!mote_shader_compile(&compiler, results, 4, &code.shape) || !mote_shader_finish(&compiler) ||
      !mote_expr_spend(s->builder, (size_t)(columns * rows * code.shape.step_count) / 4)) {
    return false;
  }
  float numbers[MOTE_MAX_SHADER_NUMBERS], values[MOTE_MAX_SHADER_VALUES] = {0};
  for (int i = 0; i < code.shader.number_count; i++) {
    numbers[i] = middle_of(s, &code.numbers[i]);
  }
  for (int i = 0; i < code.shader.value_count; i++) {
    values[i] = middle_of(s, &code.values[i]);
  }
  for (int i = 0; i < (columns + 1) * (rows + 1); i++) {
    int column = i % (columns + 1), row = i / (columns + 1);
    float u = (float)column / (float)columns, v = (float)row / (float)rows;
    double at[4];
    mote_shader_run(&code.shape, numbers, values, u, v, at);
    vertices[i] = (mote_mesh_vertex){.position = {(float)at[0], (float)at[1], (float)at[2]},
                                     .u = u,
                                     .v = v,
                                     .color = {255, 255, 255, (uint8_t)(at[3] * 255 + 0.5)}};
  }
  return true;
}

/* Each vertex takes the normals of the triangles that meet there. */
static void join_vertices(int columns, int rows, mote_mesh_vertex *vertices, uint32_t *indices) {
  for (int cell = 0; cell < columns * rows; cell++, indices += 6) {
    uint32_t a = (uint32_t)(cell + cell / columns), b = a + (uint32_t)columns + 1;
    memcpy(indices, (uint32_t[]){a, b, b + 1, a, b + 1, a + 1}, 6 * sizeof *indices);
    mote_vec3 normal = mote_v3_cross(mote_v3_sub(vertices[b + 1].position, vertices[a].position),
                                     mote_v3_sub(vertices[a + 1].position, vertices[b].position));
    for (uint32_t corner = 0; corner < 4; corner++) {
      mote_mesh_vertex *vertex = &vertices[(corner & 2 ? b : a) + (corner & 1)];
      vertex->normal = mote_v3_add(vertex->normal, normal);
    }
  }
  for (int i = 0; i < (columns + 1) * (rows + 1); i++) {
    vertices[i].normal = mote_v3_unit(vertices[i].normal, mote_v3(0, 1, 0));
  }
}

mote_mesh_ref mote_surface_plain_mesh(const mote_surface_keys *keys, mote_parts shape,
                                      const mote_expr *fade) {
  mote_loader *loader = keys->s->loader;
  mote_mesh_ref ref = {types[keys->type].solid, NULL};
  int segments[2] = {types[keys->type].segments[0], types[keys->type].segments[1]};
  const mote_item *given = mote_item_get(keys->item, "segments");
  if (given) {
    mote_read_grid(loader, mote_table_find(keys->table, "segments", keys->type), given, segments);
  }
  size_t vertex_count = ((size_t)segments[0] + 1) * ((size_t)segments[1] + 1);
  size_t index_count = 6 * (size_t)segments[0] * (size_t)segments[1];
  if (mote_report_error_count(loader->report) ||
      !mote_load_spend(loader, keys->item, vertex_count)) {
    return ref;
  }
  mote_arena *arena = &loader->effect->arena;
  mote_mesh *mesh = MOTE_ARENA_NEW(arena, mote_mesh, 1);
  mote_mesh_vertex *vertices = MOTE_ARENA_NEW(arena, mote_mesh_vertex, vertex_count);
  uint32_t *indices = MOTE_ARENA_NEW(arena, uint32_t, index_count);
  shape.part[3] = fade;
  if (!mesh || !vertices || !indices) {
    return ref;
  }
  if (!place_vertices(keys->s, shape.part, segments[0], segments[1], vertices)) {
    mote_load_key_error(loader, keys->item, MOTE_CODE_LIMIT, "%s", keys->s->builder->failure);
    loader->halted = true;
    return ref;
  }
  join_vertices(segments[0], segments[1], vertices, indices);
  *mesh = (mote_mesh){.content_id =
                          mote_hash_bytes(index_count, vertices, vertex_count * sizeof *vertices),
                      .vertices = vertices,
                      .indices = indices,
                      .vertex_count = vertex_count,
                      .index_count = index_count,
                      .wrap = {MOTE_WRAP_CLAMP, MOTE_WRAP_CLAMP},
                      .two_sided = true};
  ref.mesh = mesh;
  return ref;
}
