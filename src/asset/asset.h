/* Private to asset/: the counted object behind every owner handle. */
#ifndef MOTE_ASSET_ASSET_H
#define MOTE_ASSET_ASSET_H

#include "asset/model.h"
#include "base/compiler.h"
#include "base/text.h"

/* Another file that went into an asset, and a hash of what it held. */
typedef struct mote_asset_source {
  const char *path;
  uint64_t hash;
} mote_asset_source;

typedef struct mote_asset {
  atomic_int references;
  mote_arena arena; /* holds the asset itself, and all that it points to but `block` */
  void *block;      /* pixels or a sound file, for free() */
  size_t block_size;
  const mote_asset_source *sources;
  size_t source_count;
  union {
    mote_image image;
    mote_model model;
    mote_sound sound;
  };
} mote_asset;

typedef bool mote_file_reader(const char *path, mote_file *file, mote_asset_error *error);

/* What an asset is made from. A built-in has only its name, in `path`. */
typedef struct mote_asset_input {
  const char *path;
  const uint8_t *data;
  size_t size;
  mote_file_reader *read;  /* for the files that it names; NULL for the disk */
  mote_model_trial *trial; /* or NULL */
} mote_asset_input;

/* Each fills a new asset, or says why not. */
typedef bool mote_asset_maker(mote_asset *asset, const mote_asset_input *input,
                              mote_asset_error *error);
mote_asset_maker mote_make_image, mote_make_sprite, mote_make_model, mote_make_solid,
    mote_make_sound;
/* What mote_make_model does once it has found that the file's name is a model's. */
mote_asset_maker mote_read_model;
bool mote_model_is_gltf(const char *path);

/* An asset with one reference, or NULL. */
mote_asset *mote_asset_make(mote_asset_maker *maker, const mote_asset_input *input,
                            mote_asset_error *error);
void mote_asset_drop(void *asset);
/* NULL if the owner is not one of ours. */
const mote_asset *mote_asset_of(const mote_asset_owner *owner);
mote_asset_owner mote_asset_owner_of(mote_asset *asset);

/* Makes the asset an image that owns `pixels`. */
void mote_asset_set_pixels(mote_asset *asset, uint8_t *pixels, int width, int height,
                           bool has_alpha);

/* Checks the geometry of an asset's model, and fills in its owner, box, id and other paths. */
bool mote_model_finish(mote_asset *asset, mote_asset_error *error);

/* Notes which key a file's contents had. If the cache trusts paths and still has that asset,
 * recalling the path shares it; otherwise that gives NULL. */
void mote_asset_cache_remember(mote_asset_cache *cache, uint64_t path_key, uint64_t key);
mote_asset *mote_asset_cache_recall(mote_asset_cache *cache, uint64_t path_key);

/* As mote_asset_make, but shares the asset that `cache` (which may be NULL) has under `key`. */
mote_asset *mote_asset_cache_get(mote_asset_cache *cache, uint64_t key, mote_asset_maker *maker,
                                 const mote_asset_input *input, mote_asset_error *error);

/* The whole file, or false. `read` is NULL for the disk. Give the file back with
 * mote_asset_release(&file->owner). */
bool mote_asset_read(mote_file_reader *read, const char *path, mote_file *file,
                     mote_asset_error *error);

/* Both write the error and return false. */
bool mote_asset_fail(mote_asset_error *error, const char *format, ...) MOTE_PRINTF(2, 3);
bool mote_asset_no_memory(mote_asset_error *error);

static inline uint32_t mote_le16(const uint8_t *at) { return at[0] | (uint32_t)at[1] << 8; }
static inline uint32_t mote_le32(const uint8_t *at) {
  return mote_le16(at) | mote_le16(at + 2) << 16;
}
static inline uint32_t mote_be16(const uint8_t *at) { return (uint32_t)at[0] << 8 | at[1]; }
static inline uint32_t mote_be32(const uint8_t *at) {
  return mote_be16(at) << 16 | mote_be16(at + 2);
}

/* 0..1 to 0..255, rounded and clamped. */
static inline uint8_t mote_unit_byte(float x) {
  return (uint8_t)(mote_clampf(x, 0, 1) * 255 + 0.5f);
}

#endif
