#include "asset/asset.h"
#include "base/hash.h"
#include "thread/thread.h"

#include <stdlib.h>

enum { MAX_ENTRIES = 1024, LANES = 16 };

typedef struct entry {
  uint64_t key, last_use;
  mote_asset *asset;
} entry;

typedef struct known_path {
  uint64_t path_key, key;
} known_path;

struct mote_asset_cache {
  mote_lock lock; /* guards all below `lanes`, and is never held while decoding */
  /* A key's lane is held while it is looked up and made, so threads never decode it twice. */
  mote_lock lanes[LANES];
  mote_model_trial *trial;
  bool trusts_paths;
  size_t max_bytes, count;
  uint64_t uses;
  size_t bytes;
  entry entries[MAX_ENTRIES];
  known_path paths[MAX_ENTRIES]; /* by hash; a clash only costs another read */
};

mote_asset_cache *mote_asset_cache_create(size_t max_bytes) {
  mote_asset_cache *cache = calloc(1, sizeof *cache);
  if (cache) {
    cache->max_bytes = max_bytes;
    mote_lock_init(&cache->lock);
    for (int i = 0; i < LANES; i++) {
      mote_lock_init(&cache->lanes[i]);
    }
  }
  return cache;
}

void mote_asset_cache_isolate(mote_asset_cache *cache, mote_model_trial *trial) {
  cache->trial = trial;
}

void mote_asset_cache_trust_paths(mote_asset_cache *cache) { cache->trusts_paths = true; }

static size_t asset_bytes(const mote_asset *asset) { return asset->arena.size + asset->block_size; }

static void entry_remove(mote_asset_cache *cache, entry *item) {
  cache->bytes -= asset_bytes(item->asset);
  mote_asset_drop(item->asset);
  *item = cache->entries[--cache->count];
}

void mote_asset_cache_destroy(mote_asset_cache *cache) {
  if (!cache) {
    return;
  }
  for (size_t i = 0; i < cache->count; i++) {
    mote_asset_drop(cache->entries[i].asset);
  }
  mote_lock_destroy(&cache->lock);
  for (int i = 0; i < LANES; i++) {
    mote_lock_destroy(&cache->lanes[i]);
  }
  free(cache);
}

static entry *entry_find(mote_asset_cache *cache, uint64_t key) {
  for (size_t i = 0; i < cache->count; i++) {
    if (cache->entries[i].key == key) {
      return &cache->entries[i];
    }
  }
  return NULL;
}

static entry *entry_oldest(mote_asset_cache *cache) {
  entry *oldest = cache->entries;
  for (size_t i = 1; i < cache->count; i++) {
    if (cache->entries[i].last_use < oldest->last_use) {
      oldest = &cache->entries[i];
    }
  }
  return oldest;
}

static mote_asset *cache_take(mote_asset_cache *cache, uint64_t key) {
  mote_asset *asset = NULL;
  mote_lock_acquire(&cache->lock);
  entry *item = entry_find(cache, key);
  if (item) {
    item->last_use = ++cache->uses;
    asset = item->asset;
    atomic_fetch_add(&asset->references, 1);
  }
  mote_lock_release(&cache->lock);
  return asset;
}

mote_asset *mote_asset_cache_recall(mote_asset_cache *cache, uint64_t path_key) {
  if (!cache || !cache->trusts_paths) {
    return NULL;
  }
  mote_lock_acquire(&cache->lock);
  known_path known = cache->paths[path_key % MAX_ENTRIES];
  mote_lock_release(&cache->lock);
  return known.path_key == path_key ? cache_take(cache, known.key) : NULL;
}

void mote_asset_cache_remember(mote_asset_cache *cache, uint64_t path_key, uint64_t key) {
  if (cache) {
    mote_lock_acquire(&cache->lock);
    cache->paths[path_key % MAX_ENTRIES] = (known_path){path_key, key};
    mote_lock_release(&cache->lock);
  }
}

static void cache_put(mote_asset_cache *cache, uint64_t key, mote_asset *asset) {
  entry *stale = entry_find(cache, key);
  if (stale) {
    entry_remove(cache, stale);
  }
  size_t bytes = asset_bytes(asset);
  if (bytes > cache->max_bytes) {
    return;
  }
  while (cache->count == MAX_ENTRIES || cache->bytes > cache->max_bytes - bytes) {
    entry_remove(cache, entry_oldest(cache));
  }
  atomic_fetch_add(&asset->references, 1);
  cache->entries[cache->count++] = (entry){key, ++cache->uses, asset};
  cache->bytes += bytes;
}

static bool sources_unchanged(const mote_asset *asset) {
  bool same = true;
  for (size_t i = 0; same && i < asset->source_count; i++) {
    mote_file file = {0};
    mote_asset_error error = {0};
    bool found = mote_asset_read(NULL, asset->sources[i].path, &file, &error);
    same = asset->sources[i].hash == (found ? mote_hash_bytes(0, file.data, file.size) : 0);
    mote_asset_release(&file.owner);
  }
  return same;
}

mote_asset *mote_asset_cache_get(mote_asset_cache *cache, uint64_t key, mote_asset_maker *maker,
                                 const mote_asset_input *input, mote_asset_error *error) {
  if (!cache) {
    return mote_asset_make(maker, input, error);
  }
  mote_lock_acquire(&cache->lanes[key % LANES]);
  mote_asset *asset = cache_take(cache, key);
  bool hit = asset && sources_unchanged(asset);
  if (!hit) {
    if (asset) {
      mote_asset_drop(asset);
    }
    mote_asset_input guarded = *input;
    guarded.trial = cache->trial;
    asset = mote_asset_make(maker, &guarded, error);
  }
  mote_lock_acquire(&cache->lock);
  if (asset && !hit) {
    cache_put(cache, key, asset);
  }
  mote_lock_release(&cache->lock);
  mote_lock_release(&cache->lanes[key % LANES]);
  return asset;
}
