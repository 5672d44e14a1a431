/* A drawing's slots, in a pool for each look. They are handed out afresh in every frame, so effects
 * that come and go make nothing new in the server. */
#ifndef MOTE_GODOT_DRAW_POOLS_H
#define MOTE_GODOT_DRAW_POOLS_H

#include "ports/godot/draw/slot.h"
#include "ports/godot/draw/stream.h"

typedef struct mote_draw_pool {
  struct mote_draw_pool *next;
  uint64_t key;
  mote_draw_look look;
  mote_draw_slot *slots, **unused; /* the link to the first that this frame has not had */
} mote_draw_pool;

enum { MOTE_DRAW_POOL_BUCKETS = 128 };

/* Starts as zeros, but for `cache`. */
typedef struct mote_draw_pools {
  mote_draw_cache *cache;
  mote_draw_pool *buckets[MOTE_DRAW_POOL_BUCKETS];
  uint64_t frame;
  /* By the slots' numbers. A number that no slot has holds, as its `items`, the next such. */
  mote_draw_header *headers;
  uint32_t header_count, header_capacity, first_spare, spare_count;
} mote_draw_pools;

mote_draw_pool *mote_draw_pool_for(mote_draw_pools *pools, const mote_material *material,
                                   const mote_draw_target *target);
/* A slot for this frame. The pool's look must be whole. */
mote_draw_slot *mote_draw_pool_slot(mote_draw_pools *pools, mote_draw_pool *pool, gd_RID stream);
/* Hides the slots that this frame has not had, and frees those that have long been hidden. */
void mote_draw_pools_end_frame(mote_draw_pools *pools);
void mote_draw_pools_destroy(mote_draw_pools *pools);

#endif
