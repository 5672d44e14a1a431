/* A texture laid out for a renderer that can only filter between four pixels.
 *
 * Each frame is a cell with a border of one pixel, so that cells never bleed. The cells are there
 * once for each mipmap level, and if the texture erodes, once for each of several stages of that.
 * Choosing a frame, a level and a stage is then only a matter of u and v. */
#ifndef MOTE_TRIANGLES_ATLAS_H
#define MOTE_TRIANGLES_ATLAS_H

#include "mote/mote_triangles.h"
#include "sim/recycler.h"

enum { MOTE_MAX_LEVELS = 16, MOTE_MAX_STAGES = 16 };

typedef struct mote_atlas_def {
  const mote_texture *texture;
  const mote_image *image; /* a mesh's own, if there is no texture. With neither, plain white */
  mote_filter filter;
  mote_wrap wrap[2];
  bool erodes;
  bool cutout;   /* alpha is all or nothing */
  bool straight; /* or else premultiplied */
  int max_size;
} mote_atlas_def;

/* Pixels. Of a level: where its first cell's border starts, and the size of what is in a cell. */
typedef struct mote_atlas_box {
  int x, y, width, height;
} mote_atlas_box;

typedef struct mote_atlas {
  mote_triangle_image image;
  uint64_t key;
  size_t bytes;
  mote_wrap wrap[2];
  int frames, stages, columns, level_count;
  mote_atlas_box levels[MOTE_MAX_LEVELS];
  bool is_white;                       /* only its alpha varies */
  bool is_blank;                       /* not even that */
  float mean_color[3];                 /* straight */
  float usual_alpha;                   /* the mean of alpha, weighted by itself */
  float coverage[MOTE_MAX_STAGES + 1]; /* the sum of alpha at each stage; the last is 0 */
} mote_atlas;

/* The atlas in `atlases`, an array of pointers, which is added if it is new. NULL if memory ran
 * out, or the texture has too many frames to fit. */
mote_atlas *mote_atlas_get(mote_recycler *recycler, mote_array *atlases, const mote_atlas_def *def);
void mote_atlases_free(mote_recycler *recycler, mote_array *atlases);

static inline mote_atlas_box mote_atlas_cell(const mote_atlas *atlas, int level, int stage,
                                             int frame) {
  mote_atlas_box box = atlas->levels[level];
  int cell = stage * atlas->frames + (frame < atlas->frames ? frame : atlas->frames - 1);
  box.x += cell % atlas->columns * (box.width + 2) + 1;
  box.y += cell / atlas->columns * (box.height + 2) + 1;
  return box;
}

/* The level at which one pixel spans the given steps in u and v, rightward and downward. */
int mote_atlas_level(const mote_atlas *atlas, const float right[2], const float down[2]);

/* Filters and wraps as a GPU would, giving 0..1. */
void mote_atlas_read(const mote_atlas *atlas, int level, int frame, float u, float v,
                     float texel[4]);

#endif
