#include "ports/godot/draw/cache.h"

#include <stdlib.h>

enum { BUCKET_COUNT = 256 };
/* What nothing draws with is kept up to this size, since a one-shot will soon be played again. */
static const size_t most_idle_bytes = (size_t)256 << 20;

struct mote_draw_cache {
  mote_draw_asset *buckets[BUCKET_COUNT];
  size_t idle_bytes;
  uint64_t clock;
};

mote_draw_cache *mote_draw_cache_create(void) { return calloc(1, sizeof(mote_draw_cache)); }

static void drop(mote_draw_cache *cache, mote_draw_asset **link) {
  mote_draw_asset *asset = *link;
  *link = asset->next;
  cache->idle_bytes -= asset->bytes;
  if (asset->owner) {
    gd_release(asset->owner);
  } else {
    mote_draw_free_rid(asset->rid);
  }
  free(asset);
}

void mote_draw_cache_destroy(mote_draw_cache *cache) {
  for (int i = 0; cache && i < BUCKET_COUNT; i++) {
    while (cache->buckets[i]) {
      drop(cache, &cache->buckets[i]);
    }
  }
  free(cache);
}

mote_draw_asset *mote_draw_cache_take(mote_draw_cache *cache, uint64_t key, bool *is_new) {
  mote_draw_asset **link = &cache->buckets[key % BUCKET_COUNT];
  while (*link && (*link)->key != key) {
    link = &(*link)->next;
  }
  *is_new = !*link;
  if (*is_new) {
    *link = gd_allocate(sizeof **link);
    (*link)->key = key;
  }
  if ((*link)->users++ == 0) {
    cache->idle_bytes -= (*link)->bytes;
  }
  return *link;
}

void mote_draw_cache_give_back(mote_draw_cache *cache, mote_draw_asset *asset) {
  if (asset && --asset->users == 0) {
    cache->idle_bytes += asset->bytes;
    asset->last_used = ++cache->clock;
  }
}

static mote_draw_asset **longest_idle(mote_draw_cache *cache) {
  mote_draw_asset **found = NULL;
  for (int i = 0; i < BUCKET_COUNT; i++) {
    for (mote_draw_asset **link = &cache->buckets[i]; *link; link = &(*link)->next) {
      if (!(*link)->users && (!found || (*link)->last_used < (*found)->last_used)) {
        found = link;
      }
    }
  }
  return found;
}

void mote_draw_cache_trim(mote_draw_cache *cache) {
  for (mote_draw_asset **link;
       cache->idle_bytes > most_idle_bytes && (link = longest_idle(cache));) {
    drop(cache, link);
  }
}
