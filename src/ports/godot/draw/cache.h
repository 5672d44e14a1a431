/* The shaders, textures and meshes that have been given to the server, by what they hold. */
#ifndef MOTE_GODOT_DRAW_CACHE_H
#define MOTE_GODOT_DRAW_CACHE_H

#include "ports/godot/draw/draw.h"
#include "ports/godot/engine/engine.h"

typedef struct mote_draw_asset {
  struct mote_draw_asset *next;
  uint64_t key;
  gd_RID rid;      /* none if it could not be made, which is not tried again */
  gd_Object owner; /* a resource that frees `rid`, or NULL */
  size_t bytes;
  int users;
  uint64_t last_used;
} mote_draw_asset;

/* What a key starts from, so that equal ids of different things stay apart. */
enum {
  MOTE_DRAW_KEY_PROGRAM = 1,
  MOTE_DRAW_KEY_TEXTURE,
  MOTE_DRAW_KEY_IMAGE,
  MOTE_DRAW_KEY_MESH,
  MOTE_DRAW_KEY_RUN
};

static inline uint64_t mote_draw_hash(uint64_t key, uint64_t part) {
  key = (key * 0x100000001b3u ^ part) * 0x9e3779b97f4a7c15u;
  return key ^ key >> 32;
}

/* Makes the caller a user of the asset. If `is_new` is set, the caller has to fill it in. */
mote_draw_asset *mote_draw_cache_take(mote_draw_cache *cache, uint64_t key, bool *is_new);
void mote_draw_cache_give_back(mote_draw_cache *cache, mote_draw_asset *asset); /* accepts NULL */

/* The server complains of being given none. */
static inline void mote_draw_free_rid(gd_RID rid) {
  if (rid.id) {
    gd_RenderingServer_free_rid(rid);
  }
}

#endif
