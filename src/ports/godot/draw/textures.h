/* Texture arrays with a premultiplied layer for each frame. */
#ifndef MOTE_GODOT_DRAW_TEXTURES_H
#define MOTE_GODOT_DRAW_TEXTURES_H

#include "ports/godot/draw/cache.h"

/* In both, a NULL `texture` stands for `image`, and a NULL `image` for plain white. */
uint64_t mote_draw_texture_key(const mote_texture *texture, const mote_image *image);
/* Give the result back to the cache. */
mote_draw_asset *mote_draw_take_texture(mote_draw_cache *cache, const mote_texture *texture,
                                        const mote_image *image);

#endif
