/* A Godot shader for each material and set of features that is drawn. */
#ifndef MOTE_GODOT_DRAW_PROGRAMS_H
#define MOTE_GODOT_DRAW_PROGRAMS_H

#include "ports/godot/draw/cache.h"

/* Each is a macro in the shaders. */
/* clang-format off */
#define MOTE_DRAW_FEATURES(X) \
  X(CANVAS) X(MESH) X(STRIP) X(EXTRAS) X(SIDED) X(SORTED) X(HALVES) \
  X(FRAME_BLEND) X(WRAPS) X(MATERIAL) X(SHAPE) X(DISPLACE) X(LIT) X(READS_DEPTH) \
  X(HAZE) X(ADDS) X(SCREEN) X(MULTIPLY) X(MULTIPLY_BEHIND) X(CUTOUT)
/* clang-format on */

#define MOTE_DRAW_BIT(name) MOTE_DRAW_BIT_##name,
#define MOTE_DRAW_FLAG(name) MOTE_DRAW_##name = 1 << MOTE_DRAW_BIT_##name,
enum { MOTE_DRAW_FEATURES(MOTE_DRAW_BIT) MOTE_DRAW_FEATURE_COUNT };
enum { MOTE_DRAW_FEATURES(MOTE_DRAW_FLAG) };
#undef MOTE_DRAW_BIT
#undef MOTE_DRAW_FLAG

/* `shader` may be NULL. Give the result back to the cache. */
mote_draw_asset *mote_draw_take_program(mote_draw_cache *cache, unsigned features,
                                        const mote_shader *shader);

#endif
