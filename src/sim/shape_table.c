/* Turns an image or a mesh into weighted pieces that a birth can pick from. */
#include "base/vector.h"
#include "sim/plan.h"

#include <stdlib.h>

enum { IMAGE_CELLS = 512, VOLUME_CELLS = 96, VOLUME_WORK = 4000000 };

static bool add_piece(mote_recycler *recycler, mote_array *pieces, mote_shape_piece piece) {
  mote_shape_piece *added = MOTE_PUSH(recycler, pieces, mote_shape_piece, 1);
  if (added) {
    *added = piece;
  }
  return added != NULL;
}

static float cell_coverage(const mote_image *image, const mote_shape_pieces *table, int x, int y) {
  if (x < 0 || y < 0 || x >= table->columns || y >= table->rows) {
    return 0;
  }
  size_t row = (size_t)((2 * y + 1) * image->height / (2 * table->rows));
  size_t column = (size_t)((2 * x + 1) * image->width / (2 * table->columns));
  const uint8_t *pixel = image->pixels + 4 * (row * (size_t)image->width + column);
  float brightness = mote_maxf(pixel[0], mote_maxf(pixel[1], pixel[2]));
  return (image->has_alpha ? (float)pixel[3] : brightness) / 255;
}

static float cell_outline(const mote_image *image, const mote_shape_pieces *table, int x, int y) {
  float across =
      mote_minf(cell_coverage(image, table, x - 1, y), cell_coverage(image, table, x + 1, y));
  float down =
      mote_minf(cell_coverage(image, table, x, y - 1), cell_coverage(image, table, x, y + 1));
  return cell_coverage(image, table, x, y) >= 0.5f && mote_minf(across, down) < 0.5f ? 1.0f : 0.0f;
}

static bool add_image(mote_recycler *recycler, const mote_shape *shape, mote_shape_pieces *table) {
  const mote_image *image = shape->image.image;
  table->columns = image->width < IMAGE_CELLS ? image->width : IMAGE_CELLS;
  table->rows = image->height < IMAGE_CELLS ? image->height : IMAGE_CELLS;
  for (int cell = 0; cell < table->columns * table->rows; cell++) {
    float weight = (shape->surface ? cell_outline : cell_coverage)(
        image, table, cell % table->columns, cell / table->columns);
    if (weight > 0 &&
        !add_piece(recycler, &table->pieces, (mote_shape_piece){weight, (uint32_t)cell, 0, 0})) {
      return false;
    }
  }
  return true;
}

static void read_triangle(const mote_mesh *mesh, size_t first, mote_vec3 corners[3]) {
  for (size_t i = 0; i < 3; i++) {
    corners[i] = mesh->vertices[mesh->indices[first + i]].position;
  }
}

static bool add_surface(mote_recycler *recycler, const mote_mesh *mesh, mote_shape_pieces *table) {
  table->columns = table->rows = 0;
  for (size_t first = 0; first + 2 < mesh->index_count + mesh->back_index_count; first += 3) {
    mote_vec3 p[3];
    read_triangle(mesh, first, p);
    float area = mote_v3_length(mote_v3_cross(mote_v3_sub(p[1], p[0]), mote_v3_sub(p[2], p[0])));
    if (area > 0 && area < INFINITY &&
        !add_piece(recycler, &table->pieces, (mote_shape_piece){area, (uint32_t)first, 0, 0})) {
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
static bool add_crossings(mote_recycler *recycler, const mote_shape_pieces *table, mote_vec3 p[3],
                          mote_array *crossings, long *work) {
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
        mote_shape_piece crossing = {0, (uint32_t)(y * VOLUME_CELLS + x),
                                     mote_clampf(depth, table->low.z, table->high.z),
                                     a < 0 ? 1.0f : -1.0f};
        if (!add_piece(recycler, crossings, crossing)) {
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
  return a->low != b->low ? (a->low < b->low ? -1 : 1) : (a->high > b->high) - (a->high < b->high);
}

static bool add_insides(mote_recycler *recycler, mote_array *crossings, mote_shape_pieces *table) {
  const mote_shape_piece *all = crossings->items;
  float winding = 0;
  qsort(crossings->items, crossings->count, sizeof *all, compare_crossings);
  for (size_t i = 0; i + 1 < crossings->count; i++) {
    winding = all[i].item == all[i + 1].item ? winding + all[i].high : 0;
    mote_shape_piece inside = {all[i + 1].low - all[i].low, all[i].item, all[i].low,
                               all[i + 1].low};
    if (winding != 0 && inside.cumulative > 0 && !add_piece(recycler, &table->pieces, inside)) {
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
    mote_vec3 corners[3];
    read_triangle(mesh, first, corners);
    ok = add_crossings(recycler, table, corners, &crossings, &work);
  }
  if (ok && work < VOLUME_WORK && crossings.items) {
    ok = add_insides(recycler, &crossings, table);
  }
  mote_array_free(recycler, &crossings);
  return ok;
}

static void accumulate(mote_shape_piece *pieces, size_t count) {
  double total = 0;
  double sum = 0;
  for (size_t i = 0; i < count; i++) {
    total += pieces[i].cumulative;
  }
  for (size_t i = 0; i < count; i++) {
    sum += pieces[i].cumulative;
    pieces[i].cumulative = (float)(sum / total);
  }
}

bool mote_shape_pieces_build(mote_recycler *recycler, const mote_shape *shape,
                             mote_shape_pieces *table) {
  bool ok = true;
  if (shape->type == MOTE_SHAPE_IMAGE && shape->image.image) {
    ok = add_image(recycler, shape, table);
  } else if (shape->type == MOTE_SHAPE_MESH && shape->mesh.mesh) {
    ok = shape->surface || add_volume(recycler, shape->mesh.mesh, table);
    ok = ok && (table->pieces.count || add_surface(recycler, shape->mesh.mesh, table));
  }
  accumulate(table->pieces.items, table->pieces.count);
  return ok;
}
