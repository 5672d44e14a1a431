/* What one of Godot's instances draws: a particle's mesh, or a run of sprites or of a strip. */
#ifndef MOTE_GODOT_DRAW_MESHES_H
#define MOTE_GODOT_DRAW_MESHES_H

#include "ports/godot/draw/cache.h"

/* Quads and triangles. A GPU is slow at instances of four vertices, and Godot keeps a matrix for
 * each. */
enum { MOTE_DRAW_SPRITE_RUN = 32, MOTE_DRAW_STRIP_RUN = 128 };

uint64_t mote_draw_mesh_key(const mote_material *material);
/* Give the result back to the cache. */
mote_draw_asset *mote_draw_take_mesh(mote_draw_cache *cache, const mote_material *material);

#endif
