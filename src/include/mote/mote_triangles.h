/* mote_triangles: a world as plain textured triangles, for a renderer that runs no shader of ours.
 * It is a part of libmote. docs/renderers.md has the twenty lines that draw them, and says what
 * becomes of the looks that vertices cannot carry.
 *
 * Growth   As in mote.h.
 * Threads  A mote_triangles is used by one thread at a time, and may serve any number of worlds. */
#ifndef MOTE_MOTE_TRIANGLES_H
#define MOTE_MOTE_TRIANGLES_H

#include "mote.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Turns batches into triangles, and keeps those and the images that they wear. */
typedef struct mote_triangles mote_triangles;

/* What the renderer can do. S is the texel times the vertex's colour, and D is what is there. */
typedef enum mote_blending {
  /* Colours and images have straight alpha. A batch's blend is MOTE_BLEND_ALPHA, for
   * S.rgb S.a + D (1 - S.a), or MOTE_BLEND_ADDITIVE, for S.rgb S.a + D. */
  MOTE_BLENDING_STRAIGHT,
  /* They are premultiplied, and every batch is MOTE_BLEND_ALPHA, for S.rgb + D (1 - S.a). */
  MOTE_BLENDING_PREMULTIPLIED,
  /* The same, with MOTE_BLEND_MULTIPLY, for S.rgb D + D (1 - S.a), and MOTE_BLEND_SCREEN, for
   * S.rgb + D (1 - S.rgb). */
  MOTE_BLENDING_FULL
} mote_blending;

typedef struct mote_triangles_def {
  size_t struct_size;
  mote_blending blending; /* default straight */
  /* Positions are metres in the world, for a renderer with a 3D camera. Default false: they are
   * pixels from the top left of the picture, already projected and clipped, and z is 0. */
  bool in_world;
  /* A material is worked out on a grid of vertices this many pixels apart; default 3. They are
   * spaced more widely if the picture would take more than `max_cells`, default 50,000, on top of
   * the few that each particle always has. */
  float cell_size;
  int max_cells;
  int max_image_size; /* pixels along a side, default 4096; a larger texture is scaled down */
  mote_allocator allocator;
} mote_triangles_def;

MOTE_API void mote_triangles_def_init(mote_triangles_def *def, size_t struct_size);

static inline mote_triangles_def mote_default_triangles_def(void) {
  mote_triangles_def def;
  mote_triangles_def_init(&def, sizeof def);
  return def;
}

/* `def` may be NULL. Returns NULL if memory ran out. */
MOTE_API mote_triangles *mote_triangles_create(const mote_triangles_def *def);
MOTE_API void mote_triangles_destroy(mote_triangles *triangles); /* accepts NULL */

/* For `lit` particles, which also take eight of the world's own lights. `direction` is the way that
 * the light travels. Colours are sRGB, and may pass 1. The default is that of mote_gl_scene. */
MOTE_API void mote_triangles_set_sun(mote_triangles *triangles, mote_vec3 direction,
                                     const float color[3], const float ambient_color[3]);

/* Pixels to upload once, as they are. They hold their own frames and mipmaps, so the texture needs
 * no mipmaps and no wrapping. They never change, and are shared between effects and reloads. */
typedef struct mote_triangle_image {
  void *user;            /* starts as NULL, and is yours: a place for the uploaded texture */
  const uint8_t *pixels; /* RGBA, 8 bits a channel, top row first */
  int width, height;
  mote_filter filter;
  int index; /* for mote_triangles_image */
} mote_triangle_image;

typedef struct mote_triangle_vertex {
  mote_vec3 position;
  float u, v; /* within 0..1; v = 0 is the top of the image */
  uint8_t color[4];
} mote_triangle_vertex;

/* One draw call. Draw batches in order, and do not cull: the faces that should not show are gone.
 */
typedef struct mote_triangle_batch {
  const mote_triangle_vertex *vertices; /* three a triangle */
  int vertex_count;
  int vertex_stride;          /* bytes; sizeof(mote_triangle_vertex), which will not grow */
  mote_triangle_image *image; /* never NULL */
  mote_blend blend;
  bool solid; /* write depth, if there is any. Its triangles are sorted, in case there is none */
  int layer;  /* of all its instances; no later batch has a lower one */
} mote_triangle_batch;

/* Builds what `camera` sees of the world, in a picture of so many pixels, and returns the number of
 * batches. They are valid until the next build. It calls mote_world_build_batches, and for `lit`
 * particles mote_world_build_lights. What there is no memory for is left out. */
MOTE_API size_t mote_triangles_build(mote_triangles *triangles, mote_world *world,
                                     const mote_camera *camera, int width, int height);
MOTE_API const mote_triangle_batch *mote_triangles_batch(const mote_triangles *triangles,
                                                         size_t index); /* past the end, NULL */

/* An image is made when it is first drawn. This makes an effect's now, so that a game can upload
 * them while it loads. */
MOTE_API void mote_triangles_prepare(mote_triangles *triangles, const mote_effect *effect);
/* Every image made so far, oldest first; past the end, NULL. They last as long as `triangles`, so a
 * game that wants the memory back between levels destroys it and creates another. */
MOTE_API int mote_triangles_image_count(const mote_triangles *triangles);
MOTE_API mote_triangle_image *mote_triangles_image(const mote_triangles *triangles, int index);

#ifdef __cplusplus
}
#endif

#endif
