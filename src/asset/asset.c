#include "asset/asset.h"

#include "base/hash.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool mote_asset_fail(mote_asset_error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
  return false;
}

bool mote_asset_no_memory(mote_asset_error *error) {
  return mote_asset_fail(error, "there is not enough memory");
}

mote_asset *mote_asset_make(mote_asset_maker *maker, const mote_asset_input *input,
                            mote_asset_error *error) {
  mote_arena arena = {0};
  mote_asset *asset = MOTE_ARENA_NEW(&arena, mote_asset, 1);
  if (!asset) {
    mote_asset_no_memory(error);
    return NULL;
  }
  asset->arena = arena;
  atomic_init(&asset->references, 1);
  if (!maker(asset, input, error)) {
    mote_asset_drop(asset);
    return NULL;
  }
  return asset;
}

void mote_asset_drop(void *asset) {
  mote_asset *counted = asset;
  if (atomic_fetch_sub(&counted->references, 1) == 1) {
    free(counted->block);
    mote_arena_destroy(&counted->arena);
  }
}

const mote_asset *mote_asset_of(const mote_asset_owner *owner) {
  return owner->release == mote_asset_drop ? owner->handle : NULL;
}

mote_asset_owner mote_asset_owner_of(mote_asset *asset) {
  return (mote_asset_owner){mote_asset_drop, asset};
}

void mote_asset_release(mote_asset_owner *owner) {
  mote_asset_owner held = *owner;
  *owner = (mote_asset_owner){0};
  if (held.release) {
    held.release(held.handle);
  }
}

void mote_asset_set_pixels(mote_asset *asset, uint8_t *pixels, int width, int height,
                           bool has_alpha) {
  asset->block = pixels;
  asset->block_size = (size_t)width * (size_t)height * 4;
  uint64_t shape = mote_hash64((uint64_t)width, has_alpha);
  asset->image = (mote_image){.owner = mote_asset_owner_of(asset),
                              .content_id = mote_hash_bytes(shape, pixels, asset->block_size),
                              .pixels = pixels,
                              .width = width,
                              .height = height,
                              .has_alpha = has_alpha};
}
