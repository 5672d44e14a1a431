#include "effect/load/loader.h"
#include "effect/load/mesh_warnings.h"
#include "sim/shapes/mesh_color.h"
#include "sim/shapes/pieces.h"

#include <stdlib.h>

enum { VOLUME_CELLS = 96, VOLUME_WORK = 4000000 };

typedef struct mesh_shape {
  mote_mesh_ref file;
} mesh_shape;

static const mote_field rows[] = {
    {MOTE_SHAPE_ROW(mesh_shape, file, MESH), .flags = MOTE_FIELD_REQUIRED,
     .example = "\"builtin:cube\"", .help = "A model file or built-in solid."},
    {MOTE_COLORS_ROW},
};

/* NULL if it could not be loaded. */
static const mote_mesh *mesh_of(const void *own) { return ((const mesh_shape *)own)->file.mesh; }

static void finish(mote_loader *loader, const mote_item *item, void *object) {
  const mote_shape *shape = object;
  const mote_mesh *mesh = mesh_of(shape->own);
  const mote_item *file = mote_item_get(item, "file");
  mote_report_mesh_warnings(loader, file, ((const mesh_shape *)shape->own)->file,
                            shape->colors ? MOTE_MESH_USE_COLORS : 0u);
  if (file && !loader->options.load_mesh) {
    mote_report_missing_hook(loader, file, "load_mesh");
  } else if (mesh && mesh->index_count < 3) {
    mote_load_error(loader, file, MOTE_CODE_BAD_ASSET,
                    "the model has no triangles to release from");
  }
}

static void read_triangle(const mote_mesh *mesh, size_t first, mote_vec3 corners[3]) {
  for (size_t i = 0; i < 3; i++) {
    corners[i] = mesh->vertices[mesh->indices[first + i]].position;
  }
}

static bool add_triangles(mote_recycler *recycler, const mote_mesh *mesh,
                          mote_shape_pieces *table) {
  table->columns = table->rows = 0;
  for (size_t first = 0; first + 2 < mesh->index_count + mesh->back_index_count; first += 3) {
    mote_vec3 p[3];
    read_triangle(mesh, first, p);
    float area = mote_v3_length(mote_v3_cross(mote_v3_sub(p[1], p[0]), mote_v3_sub(p[2], p[0])));
    if (area > 0 && area < INFINITY &&
        !mote_add_piece(recycler, &table->pieces,
                        (mote_shape_piece){.cumulative = area, .item = (uint32_t)first})) {
      return false;
    }
  }
  return true;
}

static float side_of(mote_vec3 a, mote_vec3 b, float x, float y) {
  return (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
}

/* Notes where a ray along Z through each cell crosses a triangle: `low` is the depth, and `high`
 * is 1 going in and -1 coming out. The rays are off-centre, to miss the diagonals of quads. */
static bool add_crossings(mote_recycler *recycler, const mote_shape_pieces *table,
                          const mote_mesh *mesh, size_t first, mote_array *crossings, long *work) {
  mote_vec3 p[3];
  read_triangle(mesh, first, p);
  for (int i = 0; i < 3; i++) {
    p[i].x =
        mote_clampf((p[i].x - table->low.x) / (table->high.x - table->low.x), 0, 1) * VOLUME_CELLS;
    p[i].y =
        mote_clampf((p[i].y - table->low.y) / (table->high.y - table->low.y), 0, 1) * VOLUME_CELLS;
  }
  mote_vec3 low = mote_v3_min(p[0], mote_v3_min(p[1], p[2]));
  mote_vec3 high = mote_v3_max(p[0], mote_v3_max(p[1], p[2]));
  for (int y = (int)low.y; y <= (int)high.y && y < VOLUME_CELLS; y++) {
    for (int x = (int)low.x; x <= (int)high.x && x < VOLUME_CELLS; x++, (*work)++) {
      float ray_x = (float)x + 0.4871f;
      float ray_y = (float)y + 0.5173f;
      float a = side_of(p[1], p[2], ray_x, ray_y);
      float b = side_of(p[2], p[0], ray_x, ray_y);
      float c = side_of(p[0], p[1], ray_x, ray_y);
      if ((a > 0 && b > 0 && c > 0) || (a < 0 && b < 0 && c < 0)) {
        float depth = (a * p[0].z + b * p[1].z + c * p[2].z) / (a + b + c);
        mote_shape_piece crossing = {0,
                                     (uint32_t)(y * VOLUME_CELLS + x),
                                     mote_clampf(depth, table->low.z, table->high.z),
                                     a < 0 ? 1.0f : -1.0f,
                                     {(uint32_t)first}};
        if (!mote_add_piece(recycler, crossings, crossing)) {
          return false;
        }
      }
    }
  }
  return true;
}

static int compare_crossings(const void *left, const void *right) {
  const mote_shape_piece *a = left;
  const mote_shape_piece *b = right;
  if (a->item != b->item) {
    return a->item < b->item ? -1 : 1;
  }
  if (a->low != b->low) {
    return a->low < b->low ? -1 : 1;
  }
  if (a->high != b->high) {
    return a->high < b->high ? -1 : 1;
  }
  return (a->ends[0] > b->ends[0]) - (a->ends[0] < b->ends[0]);
}

static bool add_insides(mote_recycler *recycler, mote_array *crossings, mote_shape_pieces *table) {
  const mote_shape_piece *all = crossings->items;
  float winding = 0;
  qsort(crossings->items, crossings->count, sizeof *all, compare_crossings);
  for (size_t i = 0; i + 1 < crossings->count; i++) {
    winding = all[i].item == all[i + 1].item ? winding + all[i].high : 0;
    mote_shape_piece inside = {all[i + 1].low - all[i].low,
                               all[i].item,
                               all[i].low,
                               all[i + 1].low,
                               {all[i].ends[0], all[i + 1].ends[0]}};
    if (winding != 0 && inside.cumulative > 0 &&
        !mote_add_piece(recycler, &table->pieces, inside)) {
      return false;
    }
  }
  return true;
}

/* Adds nothing for a mesh that has no inside, or too many layers to search. */
static bool add_volume(mote_recycler *recycler, const mote_mesh *mesh, mote_shape_pieces *table) {
  table->columns = table->rows = VOLUME_CELLS;
  table->low = mote_v3(INFINITY, INFINITY, INFINITY);
  table->high = mote_v3_scale(table->low, -1);
  for (size_t i = 0; i < mesh->vertex_count; i++) {
    table->low = mote_v3_min(mesh->vertices[i].position, table->low);
    table->high = mote_v3_max(mesh->vertices[i].position, table->high);
  }
  mote_array crossings = {0};
  long work = 0;
  bool ok = true;
  for (size_t first = 0; ok && work < VOLUME_WORK && first + 2 < mesh->index_count; first += 3) {
    ok = add_crossings(recycler, table, mesh, first, &crossings, &work);
  }
  if (ok && work < VOLUME_WORK && crossings.items) {
    ok = add_insides(recycler, &crossings, table);
  }
  mote_array_free(recycler, &crossings);
  return ok;
}

static bool list_pieces(mote_recycler *recycler, const mote_shape *shape,
                        mote_shape_pieces *table) {
  const mote_mesh *mesh = mesh_of(shape->own);
  if (!mesh) {
    return true;
  }
  bool ok = shape->surface || add_volume(recycler, mesh, table);
  ok = ok && (table->pieces.count || add_triangles(recycler, mesh, table));
  mote_accumulate_pieces(table);
  return ok;
}

/* The colour of a triangle where it lies straight in front of a point, or behind it. */
static mote_vec3 color_along_z(const mote_mesh *mesh, size_t first, mote_vec3 point) {
  mote_vec3 p[3];
  read_triangle(mesh, first, p);
  float whole = side_of(p[1], p[2], p[0].x, p[0].y);
  float second = mote_clampf(side_of(p[2], p[0], point.x, point.y) / whole, 0, 1);
  float third = mote_clampf(side_of(p[0], p[1], point.x, point.y) / whole, 0, 1 - second);
  return mote_mesh_color_at(mesh, first, second, third);
}

static inline mote_shape_sample in_mesh(const mote_shape_birth *birth, const mote_shape_pick *p) {
  const mote_mesh *mesh = mesh_of(birth->own);
  const mote_shape_pieces *table = &birth->pass->plan->shape;
  if (!table->pieces.count) {
    return (mote_shape_sample){0};
  }
  const mote_shape_piece *piece = choose_piece(table, p->u);
  mote_shape_sample found = {.colored = birth->pass->def->shape.colors};
  if (table->columns) {
    mote_vec3 at = in_cell(table, piece->item, p);
    float depth = shape_draw(p->seed, 3);
    found.point = mote_v3(mote_mixf(table->low.x, table->high.x, at.x),
                          mote_mixf(table->low.y, table->high.y, at.y),
                          mote_mixf(piece->low, piece->high, depth));
    if (found.colored) {
      found.color = color_along_z(mesh, piece->ends[depth > 0.5f], found.point);
    }
    return found;
  }
  mote_vec3 corners[3];
  read_triangle(mesh, piece->item, corners);
  mote_vec3 a = mote_v3_sub(corners[1], corners[0]);
  mote_vec3 b = mote_v3_sub(corners[2], corners[0]);
  bool folded = p->v + p->w > 1;
  float second = folded ? 1 - p->v : p->v;
  float third = folded ? 1 - p->w : p->w;
  found.point = mote_v3_along(mote_v3_along(corners[0], a, second), b, third);
  found.outward = mote_v3_cross(a, b);
  if (found.colored) {
    found.color = mote_mesh_color_at(mesh, piece->item, second, third);
  }
  return found;
}

static void sample(const mote_pass *pass, mote_birth_queue *queue) {
  sample_each(pass, queue, in_mesh);
}

static void outline(const mote_pen *pen, const mote_emitter *emitter) {
  const mote_mesh *mesh = mesh_of(emitter->shape.own);
  if (mesh && mesh->vertex_count) {
    mote_vec3 low = mesh->vertices[0].position;
    mote_vec3 high = low;
    for (size_t i = 1; i < mesh->vertex_count; i++) {
      low = mote_v3_min(low, mesh->vertices[i].position);
      high = mote_v3_max(high, mesh->vertices[i].position);
    }
    mote_pen_box(pen, mote_v3_mix(low, high, 0.5f), mote_v3_sub(high, low), NULL);
  }
}

MOTE_SHAPE(mesh, "The triangles of a model.", MOTE_KEYS(rows), .keys.finish = finish,
           .list_pieces = list_pieces, .kernel = sample, .outline = outline);
