/* Private to asset/: one painter for each built-in sprite. */
#ifndef MOTE_ASSET_SPRITES_H
#define MOTE_ASSET_SPRITES_H

#include "asset/tile.h"
#include "base/builtins.h"

/* A pixel of a cell, which runs from -1 to 1 with +y up. */
typedef struct mote_texel {
  float x, y;
  float radius; /* from the centre */
  float pixel;  /* its width */
  int frame;
} mote_texel;

typedef struct mote_ink {
  float grey, alpha;
} mote_ink;

typedef struct mote_sprite_painter {
  mote_ink (*paint)(const mote_texel *at);
  int width, height; /* of a cell, in pixels */
} mote_sprite_painter;

#define MOTE_DECLARE_SPRITE(name, columns, rows, description)                                      \
  extern const mote_sprite_painter mote_sprite_##name;
MOTE_BUILTIN_PICTURES(MOTE_DECLARE_SPRITE)

/* Starts the definition of a painter, whose body reads `at`. */
#define MOTE_SPRITE(name, width, height)                                                           \
  static mote_ink paint_##name(const mote_texel *at);                                              \
  const mote_sprite_painter mote_sprite_##name = {paint_##name, width, height};                    \
  static mote_ink paint_##name(const mote_texel *at)

/* A pattern's painter fills `alpha`, and has MOTE_PATTERN_WORK more tiles to work in. All start
 * as zeros. */
enum { MOTE_PATTERN_WORK = 4 };
#define MOTE_PATTERN(name) void mote_pattern_##name(mote_tile *alpha, mote_tile *work)
#define MOTE_DECLARE_PATTERN(name, columns, rows, description) MOTE_PATTERN(name);
MOTE_BUILTIN_PATTERNS(MOTE_DECLARE_PATTERN)

/* How much of the pixel a shape covers, from the distance to its edge (negative inside). */
static inline float mote_texel_cover(const mote_texel *at, float distance) {
  return mote_smooth(at->pixel, -at->pixel, distance);
}

#endif
