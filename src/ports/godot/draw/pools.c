#include "ports/godot/draw/pools.h"

#include <stdlib.h>
#include <string.h>

enum { FRAMES_TO_KEEP = 600 };

mote_draw_pool *mote_draw_pool_for(mote_draw_pools *pools, const mote_material *material,
                                   const mote_draw_target *target) {
  uint64_t key = mote_draw_look_key(material, target);
  mote_draw_pool **link = &pools->buckets[key % MOTE_DRAW_POOL_BUCKETS];
  while (*link && (*link)->key != key) {
    link = &(*link)->next;
  }
  if (!*link) {
    mote_draw_pool *pool = *link = gd_allocate(sizeof *pool);
    pool->key = key;
    pool->look = mote_draw_look_take(pools->cache, material, target);
    pool->unused = &pool->slots;
  }
  return *link;
}

static uint32_t take_number(mote_draw_pools *pools) {
  if (pools->spare_count) {
    uint32_t number = pools->first_spare;
    pools->first_spare = pools->headers[number].items;
    pools->spare_count--;
    return number;
  }
  if (pools->header_count == pools->header_capacity) {
    pools->header_capacity = 2 * pools->header_capacity + 16;
    mote_draw_header *headers = gd_allocate(pools->header_capacity * sizeof *headers);
    if (pools->headers) {
      memcpy(headers, pools->headers, pools->header_count * sizeof *headers);
    }
    free(pools->headers);
    pools->headers = headers;
  }
  return pools->header_count++;
}

mote_draw_slot *mote_draw_pool_slot(mote_draw_pools *pools, mote_draw_pool *pool, gd_RID stream) {
  if (!*pool->unused) {
    *pool->unused = mote_draw_slot_create(&pool->look, stream, take_number(pools));
  }
  mote_draw_slot *slot = *pool->unused;
  pool->unused = &slot->next;
  slot->last_used = pools->frame;
  return slot;
}

static void drop_slots(mote_draw_pools *pools, mote_draw_slot **link) {
  while (*link) {
    mote_draw_slot *slot = *link;
    *link = slot->next;
    pools->headers[slot->number].items = pools->first_spare;
    pools->first_spare = slot->number;
    pools->spare_count++;
    mote_draw_slot_destroy(slot);
  }
}

static void drop_pool(mote_draw_pools *pools, mote_draw_pool **link) {
  mote_draw_pool *pool = *link;
  *link = pool->next;
  drop_slots(pools, &pool->slots);
  mote_draw_look_give_back(pools->cache, &pool->look);
  free(pool);
}

/* Slots are handed out from the front, so each has been unused at least as long as the one before.
 */
static void rest(mote_draw_pools *pools, mote_draw_pool *pool) {
  mote_draw_slot **link = pool->unused;
  for (; *link && pools->frame - (*link)->last_used < FRAMES_TO_KEEP; link = &(*link)->next) {
    mote_draw_slot_hide(*link);
  }
  drop_slots(pools, link);
  pool->unused = &pool->slots;
}

void mote_draw_pools_end_frame(mote_draw_pools *pools) {
  for (int i = 0; i < MOTE_DRAW_POOL_BUCKETS; i++) {
    for (mote_draw_pool **link = &pools->buckets[i]; *link;) {
      rest(pools, *link);
      if ((*link)->slots) {
        link = &(*link)->next;
      } else {
        drop_pool(pools, link);
      }
    }
  }
  pools->frame++;
}

void mote_draw_pools_destroy(mote_draw_pools *pools) {
  for (int i = 0; i < MOTE_DRAW_POOL_BUCKETS; i++) {
    while (pools->buckets[i]) {
      drop_pool(pools, &pools->buckets[i]);
    }
  }
  free(pools->headers);
}
