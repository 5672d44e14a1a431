/* Divides a patch as finely as its material needs, and as finely as a renderer with no perspective
 * needs to keep its texture straight. */
#include "triangles/builder.h"

enum { LEAST_MATERIAL_CELLS = 4, MOST_MATERIAL_CELLS = 256, MOST_PLAIN_CELLS = 32 };
/* How many pixels a texture may be out of place for lack of perspective. */
#define MOST_DRIFT 0.5f

/* Into how many parts a patch's cells are divided along one axis, for any spacing of the grid. */
typedef struct division {
  float length; /* of a cell, in pixels; 0 if the material needs no grid */
  float least, most;
} division;

typedef struct grid {
  division across, down;
  float cells; /* before they are divided */
} grid;

static int parts_of(division d, float cell_size) {
  return (int)mote_maxf(mote_minf(d.length / cell_size + 0.75f, d.most), d.least);
}

/* A mean in which the larger terms count for more. */
typedef struct leaning_mean {
  float sum, squares;
} leaning_mean;

static void add_term(leaning_mean *mean, float term) {
  mean->sum += term;
  mean->squares += term * term;
}

static float mean_of(leaning_mean mean) { return mean.squares / mote_maxf(mean.sum, 1e-6f); }

static void measure_edge(const mote_triangles *t, const mote_corner *a, const mote_corner *b,
                         leaning_mean *lengths, leaning_mean *straight_parts) {
  const mote_projector *lens = &t->lens;
  bool drifts = !t->def.in_world && a->clip.z != b->clip.z && !t->brush.atlas->is_blank;
  if ((!drifts && !t->brush.needs_grid) || (a->clip.z <= 0 && b->clip.z <= 0)) {
    add_term(straight_parts, 1);
    return;
  }
  float length = mote_v3_length(
      mote_v3_sub(mote_projector_pixel(lens, a->clip), mote_projector_pixel(lens, b->clip)));
  length = mote_minf(length, 2 * (lens->width + lens->height));
  float nearer = mote_maxf(mote_minf(a->clip.z, b->clip.z), 1e-6f);
  float drift = drifts ? length * fabsf(a->clip.z - b->clip.z) / (4 * nearer) : 0;
  add_term(lengths, t->brush.needs_grid ? length : 0);
  add_term(straight_parts, mote_maxf(mote_minf(sqrtf(drift / MOST_DRIFT), MOST_PLAIN_CELLS), 1));
}

/* Across is axis 0, and down is 1. */
static division division_along(const mote_triangles *t, const mote_patch *patch, int axis) {
  int across = patch->columns + 1;
  leaning_mean lengths = {0}, straight_parts = {0};
  for (int row = 0; row <= patch->rows - axis; row++) {
    for (int column = 0; column < patch->columns + axis; column++) {
      const mote_corner *corner = &patch->corners[row * across + column];
      measure_edge(t, corner, corner + (axis ? across : 1), &lengths, &straight_parts);
    }
  }
  /* However small, a sprite or strip has an inside, and its edges are usually clear. */
  mote_batch_kind kind = t->brush.material->kind;
  bool has_inside =
      t->brush.needs_grid && (kind == MOTE_BATCH_SPRITES || (kind == MOTE_BATCH_STRIP && !axis));
  float most = (float)MOST_MATERIAL_CELLS / (float)(axis ? patch->rows : patch->columns);
  float least = mote_minf(mean_of(straight_parts) + 0.75f, most);
  return (division){mean_of(lengths), mote_maxf(least, has_inside ? LEAST_MATERIAL_CELLS : 1),
                    most};
}

/* The cells that it has on top of its fewest. */
static double added_cells(const grid *g, float cell_size) {
  return (double)g->cells * (parts_of(g->across, cell_size) * parts_of(g->down, cell_size) -
                             (int)g->across.least * (int)g->down.least);
}

static void note_grid(mote_triangles *t, const mote_patch *patch) {
  grid g = {division_along(t, patch, 0), division_along(t, patch, 1),
            (float)(patch->columns * patch->rows)};
  grid *noted =
      added_cells(&g, t->def.cell_size) > 0 ? MOTE_PUSH(&t->recycler, &t->grids, grid, 1) : NULL;
  if (noted) {
    *noted = g;
  }
}

static bool grids_fit(const mote_triangles *t, float cell_size) {
  double cells = 0;
  for (size_t i = 0; i < t->grids.count; i++) {
    cells += added_cells((const grid *)t->grids.items + i, cell_size);
  }
  return cells <= t->def.max_cells;
}

float mote_finest_spacing(const mote_triangles *t) {
  /* No edge counts as longer than `wide`, so at that spacing nothing is added. */
  float fine = t->def.cell_size, wide = 2 * (t->lens.width + t->lens.height);
  if (grids_fit(t, fine)) {
    return fine;
  }
  while (wide > 1.01f * fine) {
    float middle = sqrtf(fine * wide);
    *(grids_fit(t, middle) ? &wide : &fine) = middle;
  }
  return wide;
}

/* Under perspective a sprite is no parallelogram, and its texture would kink at the diagonal. This
 * is how many cells it takes to hide that. */
static float cells_for_taper(const mote_triangles *t, const mote_corner corners[4]) {
  if (t->def.in_world || !t->lens.perspective || t->brush.atlas->is_blank ||
      t->brush.material->kind != MOTE_BATCH_SPRITES ||
      t->brush.material->facing == MOTE_FACING_CAMERA) {
    return 1;
  }
  mote_vec3 taper = mote_v3(0, 0, 0);
  for (int i = 0; i < 4; i++) {
    taper = mote_v3_along(taper, mote_projector_pixel(&t->lens, corners[i].clip),
                          i % 3 ? -0.25f : 0.25f);
  }
  return mote_minf(mote_v3_length(taper) / MOST_DRIFT, MOST_PLAIN_CELLS * MOST_PLAIN_CELLS);
}

static mote_corner between(const mote_corner *corners, ptrdiff_t step, int at, int parts) {
  const mote_corner *from = corners + at / parts * step;
  return at % parts ? mote_corner_mix(from, from + step, (float)(at % parts) / (float)parts)
                    : *from;
}

static mote_patch divided(mote_triangles *t, const mote_patch *patch) {
  int across = parts_of(division_along(t, patch, 0), t->cell_size);
  int down = parts_of(division_along(t, patch, 1), t->cell_size);
  for (int least = (int)cells_for_taper(t, patch->corners); across * down < least;) {
    ++*(across < down ? &across : &down);
  }
  mote_patch fine = {patch->corners, patch->columns * across, patch->rows * down,
                     patch->inside_out};
  if (across == 1 && down == 1) {
    return fine;
  }
  size_t line = (size_t)fine.columns + 1;
  fine.corners = mote_array_reserve(&t->recycler, &t->fine, line * ((size_t)fine.rows + 1),
                                    sizeof(mote_corner));
  for (int row = 0; fine.corners && row <= fine.rows; row++) {
    mote_corner *out = fine.corners + (size_t)row * line;
    for (int column = 0; column <= patch->columns; column++) {
      out[(ptrdiff_t)column * across] =
          between(patch->corners + column, patch->columns + 1, row, down);
    }
    for (int column = 0; across > 1 && column < fine.columns; column++) {
      out[column] = between(out, across, column, across);
    }
  }
  return fine;
}

/* Positive for a cell that runs anticlockwise on the screen, even if it reaches behind the eye. */
static float winding(const mote_corner *const cell[4]) {
  mote_vec3 normal = mote_v3_cross(mote_v3_sub(cell[2]->clip, cell[0]->clip),
                                   mote_v3_sub(cell[3]->clip, cell[1]->clip));
  return mote_v3_dot(normal, mote_v3_add(cell[0]->clip, cell[2]->clip));
}

static bool same_place(const mote_corner *a, const mote_corner *b) {
  return a->clip.x == b->clip.x && a->clip.y == b->clip.y && a->clip.z == b->clip.z;
}

/* `side` is the sign of the winding of those to draw, or 0 for all. */
static void add_cells(mote_triangles *t, const mote_patch *patch, float side) {
  for (int row = 0; row < patch->rows; row++) {
    const mote_corner *top = patch->corners + (ptrdiff_t)row * (patch->columns + 1);
    for (int column = 0; column < patch->columns; column++, top++) {
      const mote_corner *bottom = top + patch->columns + 1;
      const mote_corner *cell[4] = {top, bottom, bottom + 1, top + 1};
      if (side != 0 && !(winding(cell) * side > 0)) {
        continue;
      }
      bool pointed = same_place(cell[1], cell[2]);
      cell[2] = pointed ? cell[3] : cell[2];
      mote_add_cell(t, cell, pointed ? 3 : 4);
    }
  }
}

void mote_add_patch(mote_triangles *t, const mote_patch *patch) {
  if (mote_out_of_view(&t->lens, patch->corners,
                       (size_t)(patch->columns + 1) * (size_t)(patch->rows + 1))) {
    return;
  }
  if (t->is_measuring) {
    note_grid(t, patch);
    return;
  }
  mote_patch fine = divided(t, patch);
  if (!fine.corners || (t->brush.code && !mote_shade_patch(t, &fine))) {
    return;
  }
  mote_sides sides = t->brush.sides;
  float front = patch->inside_out != t->lens.projection_mirrors ? -1 : 1;
  if (sides == MOTE_SIDES_BACK || sides == MOTE_SIDES_BOTH) {
    add_cells(t, &fine, -front);
  }
  if (sides != MOTE_SIDES_BACK) {
    add_cells(t, &fine, sides == MOTE_SIDES_ANY ? 0 : front);
  }
}
