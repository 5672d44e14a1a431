/* Cuts cells where they leave the view, and where their texture repeats. */
#include "triangles/builder.h"

/* Cells are cut this many half pictures from the middle, so most that cross an edge stay whole. */
#define GUARD 3.0f
/* A cell over which a texture repeats more often than this takes the texture's mean colour. */
enum { MOST_TILES = 1024 };

typedef struct polygon {
  mote_corner corners[MOTE_MAX_POLYGON];
  int count;
} polygon;

/* Keeps the part where `heights`, one for each corner, are not negative. */
static void cut(const polygon *from, const float *heights, polygon *to) {
  to->count = 0;
  for (int i = 0; i < from->count && to->count + 2 <= MOTE_MAX_POLYGON; i++) {
    int next = (i + 1) % from->count;
    if (heights[i] >= 0) {
      to->corners[to->count++] = from->corners[i];
    }
    /* Always from the inside, so that two cells cut their shared edge at the same point. */
    int in = heights[i] > 0 ? i : next, out = heights[i] > 0 ? next : i;
    if (heights[in] > 0 && heights[out] < 0) {
      to->corners[to->count++] = mote_corner_mix(&from->corners[in], &from->corners[out],
                                                 heights[in] / (heights[in] - heights[out]));
    }
  }
}

static float least_w(const mote_projector *lens) {
  return lens->perspective ? mote_maxf(lens->near, 1e-5f) : 0;
}

/* The near plane, and then the four sides. */
static float height_over(const mote_projector *lens, mote_vec3 clip, int plane, float reach) {
  float across = plane < 3 ? clip.x : clip.y;
  return plane == 0 ? clip.z - least_w(lens) : reach * clip.z + (plane & 1 ? across : -across);
}

/* A bit for each plane that the point is outside. NaN is outside all. */
static unsigned planes_outside(const mote_projector *lens, mote_vec3 clip, float reach) {
  float w = reach * clip.z;
  unsigned sides = (clip.x >= -w ? 0 : 2u) | (clip.x <= w ? 0 : 4u) | (clip.y >= -w ? 0 : 8u) |
                   (clip.y <= w ? 0 : 16u);
  return (clip.z >= least_w(lens) ? 0 : 1u) | (lens->culls ? sides : 0);
}

bool mote_out_of_view(const mote_projector *lens, const mote_corner *corners, size_t count) {
  unsigned outside = ~0u;
  for (size_t i = 0; outside && i < count; i++) {
    outside &= planes_outside(lens, corners[i].clip, 1);
  }
  return outside;
}

static void cut_to_view(const mote_projector *lens, polygon *shape) {
  for (int plane = 0; plane < (lens->culls ? 5 : 1); plane++) {
    float heights[MOTE_MAX_POLYGON];
    polygon whole = *shape;
    for (int i = 0; i < whole.count; i++) {
      heights[i] = height_over(lens, whole.corners[i].clip, plane, GUARD);
    }
    cut(&whole, heights, shape);
  }
}

/* From the slopes of u and v on the screen, across the cell's diagonals. */
static int level_of(const mote_triangles *t, const mote_corner *const *cell, int count) {
  const mote_corner *ends[2][2] = {{cell[0], cell[2]}, {cell[1], cell[3 % count]}};
  float x[2], y[2], u[2], v[2];
  for (int i = 0; i < 2; i++) {
    mote_vec3 way = mote_v3_sub(mote_projector_pixel(&t->lens, ends[i][1]->clip),
                                mote_projector_pixel(&t->lens, ends[i][0]->clip));
    x[i] = way.x;
    y[i] = way.y;
    u[i] = ends[i][1]->u - ends[i][0]->u;
    v[i] = ends[i][1]->v - ends[i][0]->v;
  }
  float area = x[0] * y[1] - x[1] * y[0], per = area != 0 ? 1 / area : 0;
  const float right[2] = {(u[0] * y[1] - u[1] * y[0]) * per, (v[0] * y[1] - v[1] * y[0]) * per};
  const float down[2] = {(u[1] * x[0] - u[0] * x[1]) * per, (v[1] * x[0] - v[0] * x[1]) * per};
  return mote_atlas_level(t->brush.atlas, right, down);
}

static float *coordinate(mote_corner *corner, int axis) { return axis ? &corner->v : &corner->u; }

/* The first and last repeats of the texture that a polygon touches. Under clamping, all that is
 * past an edge counts as one. */
static void find_tiles(polygon *shape, int axis, mote_wrap wrap, int tiles[2]) {
  float low = 1e6f, high = -1e6f, limit = wrap == MOTE_WRAP_CLAMP ? 1 : 1e6f;
  for (int i = 0; i < shape->count; i++) {
    low = mote_minf(*coordinate(&shape->corners[i], axis), low);
    high = mote_maxf(*coordinate(&shape->corners[i], axis), high);
  }
  tiles[0] = (int)mote_clampf(floorf(low + 1e-4f), -limit, limit);
  tiles[1] = (int)mote_clampf(floorf(high - 1e-4f), (float)tiles[0], limit);
}

static void cut_tile(const polygon *whole, int axis, mote_wrap wrap, const int tiles[2], int tile,
                     polygon *part) {
  polygon rest;
  for (int end = 0; end < 2; end++) {
    const polygon *from = end ? &rest : whole;
    float heights[MOTE_MAX_POLYGON] = {0};
    for (int i = 0; i < from->count; i++) {
      float past = (axis ? from->corners[i].v : from->corners[i].u) - (float)(tile + end);
      heights[i] = tile == tiles[end] ? 1 : end ? -past : past;
    }
    cut(from, heights, end ? part : &rest);
  }
  for (int i = 0; i < part->count; i++) {
    float *x = coordinate(&part->corners[i], axis);
    *x -= wrap == MOTE_WRAP_CLAMP ? 0 : (float)tile;
    *x = wrap == MOTE_WRAP_MIRROR && tile % 2 ? 1 - *x : *x;
  }
}

static void point_at(const polygon *shape, const mote_corner **corners) {
  for (int i = 0; i < shape->count; i++) {
    corners[i] = &shape->corners[i];
  }
}

static void add_tiles(mote_triangles *t, polygon *shape) {
  const mote_atlas *atlas = t->brush.atlas;
  const mote_corner *corners[MOTE_MAX_POLYGON];
  if (shape->count < 3) {
    return;
  }
  point_at(shape, corners);
  int level = level_of(t, corners, shape->count), across[2], down[2];
  find_tiles(shape, 0, atlas->wrap[0], across);
  find_tiles(shape, 1, atlas->wrap[1], down);
  if ((double)(across[1] - across[0] + 1) * (down[1] - down[0] + 1) > MOST_TILES) {
    mote_add_polygon(t, corners, shape->count, atlas->level_count - 1);
    return;
  }
  for (int column = across[0]; column <= across[1]; column++) {
    polygon band, tile;
    cut_tile(shape, 0, atlas->wrap[0], across, column, &band);
    for (int row = down[0]; row <= down[1]; row++) {
      cut_tile(&band, 1, atlas->wrap[1], down, row, &tile);
      point_at(&tile, corners);
      if (tile.count >= 3) {
        mote_add_polygon(t, corners, tile.count, level);
      }
    }
  }
}

void mote_add_cell(mote_triangles *t, const mote_corner *const *cell, int count) {
  const mote_brush *brush = &t->brush;
  unsigned unseen = ~0u, beyond = 0;
  bool tiled = brush->jump != 0;
  float strongest = 0;
  for (int i = 0; i < count; i++) {
    const mote_corner *corner = cell[i];
    unsigned outside = planes_outside(&t->lens, corner->clip, 1);
    unseen &= outside;
    beyond |= outside && !t->def.in_world ? planes_outside(&t->lens, corner->clip, GUARD) : 0;
    tiled |= !(corner->u >= 0 && corner->u <= 1 && corner->v >= 0 && corner->v <= 1);
    strongest = mote_maxf(corner->color[0] + corner->color[1] + corner->color[2] + corner->color[3],
                          strongest);
  }
  if (count < 3 || unseen || strongest < 0.5f / 255) {
    return;
  }
  if (!beyond && (!tiled || brush->atlas->is_blank)) {
    mote_add_polygon(t, cell, count, brush->atlas->level_count > 1 ? level_of(t, cell, count) : 0);
    return;
  }
  polygon shape;
  shape.count = count;
  for (int i = 0; i < count; i++) {
    shape.corners[i] = *cell[i];
    if (brush->jump != 0) {
      shape.corners[i].u -= brush->jump * floorf((cell[i]->u - cell[0]->u) / brush->jump + 0.5f);
    }
  }
  if (beyond) {
    cut_to_view(&t->lens, &shape);
  }
  add_tiles(t, &shape);
}
