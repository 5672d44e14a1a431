/* The parts of building triangles. A batch goes through them in this order:
 *
 *   brush.c     chooses its image, and how much of its material the vertices must carry
 *   surfaces.c  places each sprite, mesh or piece of a strip in the world, as a patch
 *   patch.c     divides the patch into cells, and leaves out those that face the wrong way
 *   shading.c   works out the material at the corners of the cells
 *   clip.c      cuts a cell at the edges of the view and of its texture
 *   layers.c    draws each piece as often as its frames, light and the renderer's blending need */
#ifndef MOTE_TRIANGLES_BUILDER_H
#define MOTE_TRIANGLES_BUILDER_H

#include "effect/expr/shader.h"
#include "triangles/atlas.h"

#include <string.h>

enum { MOTE_TRIANGLE_LIGHTS = 8, MOTE_MAX_POLYGON = 16, MOTE_SHADING_LANES = 128 };

/* A point of a surface. It is all floats, so that a point between two is a mix of each. */
typedef struct mote_corner {
  mote_vec3 position; /* after `depth_offset` */
  mote_vec3 clip;     /* clip space's x, y and w */
  float u, v;
  float color[4]; /* premultiplied; light may pass 1 */
  float additive, erosion;
  /* For a material. */
  mote_vec3 world, normal;
  float along; /* 0..1, from the first of a patch's two rows of values to the second */
} mote_corner;

static inline mote_corner mote_corner_mix(const mote_corner *a, const mote_corner *b, float t) {
  union {
    mote_corner corner;
    float parts[sizeof(mote_corner) / sizeof(float)];
  } from = {*a}, to = {*b};
  for (size_t i = 0; i < MOTE_COUNT_OF(from.parts); i++) {
    from.parts[i] = mote_mixf(from.parts[i], to.parts[i], t);
  }
  return from.corner;
}

/* A grid of corners, row by row. From its front, columns run rightward and rows downward. */
typedef struct mote_patch {
  mote_corner *corners;
  int columns, rows; /* of cells */
  bool inside_out;
} mote_patch;

/* The camera, as the builder needs it. */
typedef struct mote_projector {
  mote_vec3 eye, axes[3]; /* right, up and backward */
  mote_vec3 rows[3];      /* clip space is these times the way from the eye... */
  mote_vec3 origin;       /* ...plus this */
  float width, height;    /* pixels */
  float zoom;             /* pixels for a metre, where w is 1 */
  float near;
  bool perspective, culls, view_mirrors, projection_mirrors;
} mote_projector;

/* How one batch is drawn. */
typedef struct mote_brush {
  const mote_material *material;
  mote_atlas *atlas;
  mote_sides sides;
  bool solid;
  bool blends_frames, shows_frames;
  /* Only with a shader. The renderer does one of its texture reads, if that leaves the vertices
   * with a factor to carry; without one, they carry all of the colour. */
  const mote_shader_code *code;
  const mote_atlas *textures[MOTE_MAX_SHADER_SAMPLERS];
  int read;           /* that step, or -1 */
  bool needs_grid;    /* its colour or coordinates do not change evenly */
  bool ignores_texel; /* the factor is the same, whatever the read gives */
  /* Of the item in hand. */
  int frames[2];
  float frame_mix;
  const float *values[2];
  float jump; /* by how much u falls where polar coordinates come round; or 0 */
} mote_brush;

struct mote_triangles {
  mote_triangles_def def;
  mote_recycler recycler;
  mote_array images;   /* atlases for the renderer */
  mote_array readings; /* and for materials that are worked out here */
  mote_vec3 to_sun;
  float sun_color[3], ambient_color[3];
  /* The last build. */
  mote_array batches, vertices;
  /* The build in hand. */
  mote_world *world;
  mote_projector lens;
  mote_brush brush;
  int layer;
  bool is_measuring; /* patches are only noted in `grids`, to choose a `cell_size` */
  mote_array grids;
  float cell_size;
  mote_light lights[MOTE_TRIANGLE_LIGHTS];
  int light_count;
  mote_array held_light; /* additive vertices that wait for mote_add_held_light */
  mote_array nearness;   /* of each triangle of the last batch, if that is solid */
  mote_array coarse, fine, shaded, columns;
};

static inline mote_vec3 mote_projector_clip(const mote_projector *lens, mote_vec3 point) {
  mote_vec3 way = mote_v3_sub(point, lens->eye);
  return mote_v3_add(mote_v3(mote_v3_dot(lens->rows[0], way), mote_v3_dot(lens->rows[1], way),
                             mote_v3_dot(lens->rows[2], way)),
                     lens->origin);
}

/* From the top left. A point behind the eye counts as very near it. */
static inline mote_vec3 mote_projector_pixel(const mote_projector *lens, mote_vec3 clip) {
  float half = 0.5f / mote_maxf(clip.z, 1e-6f);
  return mote_v3((0.5f + clip.x * half) * lens->width, (0.5f - clip.y * half) * lens->height, 0);
}

static inline mote_vec3 mote_projector_toward_eye(const mote_projector *lens, mote_vec3 point) {
  return lens->perspective ? mote_v3_unit(mote_v3_sub(lens->eye, point), lens->axes[2])
                           : lens->axes[2];
}

/* brush.c: false if nothing can be drawn. `erodes` says whether some item may. */
bool mote_choose_brush(mote_triangles *t, const mote_material *material, bool erodes);

/* surfaces.c: items `first` up to `end`. */
void mote_add_items(mote_triangles *t, const mote_batch *batch, size_t first, size_t end);

/* patch.c */
void mote_add_patch(mote_triangles *t, const mote_patch *patch);
/* The finest spacing at which the `grids` keep to `max_cells`. */
float mote_finest_spacing(const mote_triangles *t);

/* shading.c. These set each corner's `world` from its u and v, move that along its normal, and give
 * it the colour and coordinates that the renderer needs. */
void mote_shade_shape(mote_triangles *t, mote_corner *corners, size_t count);
void mote_shade_displacement(mote_triangles *t, mote_corner *corners, size_t count);
bool mote_shade_patch(mote_triangles *t, const mote_patch *patch);

/* clip.c: a cell of three or four corners, in order round it. */
void mote_add_cell(mote_triangles *t, const mote_corner *const *cell, int count);
bool mote_out_of_view(const mote_projector *lens, const mote_corner *corners, size_t count);

/* layers.c: a convex polygon whose u and v are within 0..1. */
void mote_add_polygon(mote_triangles *t, const mote_corner *const *corners, int count, int level);
void mote_add_held_light(mote_triangles *t);
/* Sorts the last batch, if it is solid. */
void mote_close_batch(mote_triangles *t);

#endif
