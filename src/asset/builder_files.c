/* The other files that a model names, and its images. */
#include "asset/builder.h"
#include "asset/image.h"
#include "base/hash.h"
#include "base/path.h"

#include <stdio.h>

enum { MAX_IMAGES = 4096, MAX_PIXELS = 1 << 29 };

/* An image that was decoded from `name`, or cut from `whole`. */
struct mote_builder_image {
  struct mote_builder_image *next;
  const char *name;
  const mote_image *whole;
  int threshold;
  mote_image image;
};

void mote_builder_suspect(mote_builder *b, const char *path) {
  snprintf(b->error->other_path, sizeof b->error->other_path, "%s", path);
}

bool mote_builder_read(mote_builder *b, const char *path, mote_file *file,
                       mote_asset_error *error) {
  mote_asset *asset = b->asset;
  const char *clean = mote_path_normalise(&asset->arena, path);
  if (!clean) {
    return mote_asset_no_memory(error);
  }
  mote_builder_suspect(b, clean);
  bool found = mote_asset_read(b->input->read, clean, file, error);
  for (size_t i = 0; i < asset->source_count; i++) {
    if (strcmp(b->sources[i].path, clean) == 0) {
      return found;
    }
  }
  mote_asset_source *grown = mote_arena_grow(&asset->arena, b->sources, asset->source_count,
                                             &b->source_capacity, sizeof *grown);
  if (grown) {
    asset->sources = b->sources = grown;
    grown[asset->source_count++] =
        (mote_asset_source){clean, found ? mote_hash_bytes(0, file->data, file->size) : 0};
  }
  return found;
}

char *mote_builder_decode_uri(mote_builder *b, const char *uri) {
  char *path = MOTE_ARENA_NEW(&b->scratch, char, strlen(uri) + 1);
  for (char *out = path; out && *uri; out++) {
    bool escaped = uri[0] == '%' && mote_hex_value(uri[1]) >= 0 && mote_hex_value(uri[2]) >= 0;
    *out = (char)(escaped ? 16 * mote_hex_value(uri[1]) + mote_hex_value(uri[2]) : uri[0]);
    uri += escaped ? 3 : 1;
  }
  return path;
}

/* Exporters often write the path that the texture had on the artist's own disk, so the model's
 * folder is the second place to look. */
static bool read_image_file(mote_builder *b, const char *name, mote_file *file,
                            mote_asset_error *error) {
  char *path = mote_arena_string(&b->scratch, name);
  for (char *at = path ? strchr(path, '\\') : NULL; at; at = strchr(at, '\\')) {
    *at = '/';
  }
  const char *written = path ? mote_path_beside(&b->scratch, b->input->path, path) : NULL;
  const char *beside =
      path ? mote_path_beside(&b->scratch, b->input->path, mote_path_name(path)) : NULL;
  if (!written || !beside) {
    return mote_asset_no_memory(error);
  }
  mote_asset_error ignored = {0};
  if (mote_builder_read(b, written, file, error) || mote_builder_read(b, beside, file, &ignored)) {
    return true;
  }
  mote_builder_suspect(b, mote_path_is_absolute(path) ? beside : written);
  return false;
}

static size_t pixel_count(const mote_image *image) {
  return (size_t)image->width * (size_t)image->height;
}

/* Records `entry`. Where `copy` is not NULL, its image gets pixels of its own, which are put there.
 */
static struct mote_builder_image *keep(mote_builder *b, struct mote_builder_image entry,
                                       uint8_t **copy, mote_asset_error *error) {
  size_t count = copy ? pixel_count(&entry.image) : 0;
  if (b->image_count == MAX_IMAGES || b->pixel_count + count > MAX_PIXELS) {
    mote_asset_fail(error, "the model is past the limit of 4,096 images or 512 Mi pixels");
    return NULL;
  }
  struct mote_builder_image *kept = MOTE_ARENA_NEW(&b->asset->arena, struct mote_builder_image, 1);
  uint8_t *pixels = copy ? MOTE_ARENA_NEW(&b->asset->arena, uint8_t, count * 4) : NULL;
  if (!kept || (copy && !pixels)) {
    mote_asset_no_memory(error);
    return NULL;
  }
  if (copy) {
    entry.image.pixels = *copy = memcpy(pixels, entry.image.pixels, count * 4);
  }
  entry.image.owner = (mote_asset_owner){0};
  entry.next = b->images;
  *kept = entry;
  b->images = kept;
  b->image_count++;
  b->pixel_count += count;
  return kept;
}

const mote_image *mote_builder_find_image(const mote_builder *b, const char *name) {
  for (const struct mote_builder_image *item = b->images; item; item = item->next) {
    if (item->name && strcmp(item->name, name) == 0) {
      return &item->image;
    }
  }
  return NULL;
}

const mote_image *mote_builder_image(mote_builder *b, const char *name, mote_file packed,
                                     mote_asset_error *error) {
  const mote_image *known = mote_builder_find_image(b, name);
  if (known) {
    return known;
  }
  mote_asset_error cause = {0};
  struct mote_builder_image entry = {.name = name};
  const struct mote_builder_image *kept = NULL;
  if ((packed.data || read_image_file(b, name, &packed, &cause)) &&
      mote_image_decode(packed.data, packed.size, &entry.image, &cause)) {
    uint8_t *pixels = NULL;
    kept = keep(b, entry, &pixels, &cause);
  }
  mote_asset_release(&packed.owner);
  mote_asset_release(&entry.image.owner);
  if (!kept) {
    mote_asset_fail(error, "its texture \"%.80s\" cannot be used: %s", name, cause.message);
  }
  return kept ? &kept->image : NULL;
}

const mote_image *mote_builder_cut_image(mote_builder *b, const mote_image *image, float cutoff) {
  int threshold = (int)ceilf(mote_clampf(cutoff * 255, 0, 256));
  for (const struct mote_builder_image *item = b->images; item; item = item->next) {
    if (item->whole == image && item->threshold == threshold) {
      return &item->image;
    }
  }
  size_t size = pixel_count(image) * 4;
  bool changes = false;
  for (size_t i = 3; i < size && !changes; i += 4) {
    changes = image->pixels[i] != (image->pixels[i] >= threshold ? 255 : 0);
  }
  uint8_t *pixels = NULL;
  struct mote_builder_image entry = {.whole = image, .threshold = threshold, .image = *image};
  struct mote_builder_image *kept = keep(b, entry, changes ? &pixels : NULL, b->error);
  if (kept && pixels) {
    for (size_t i = 3; i < size; i += 4) {
      pixels[i] = pixels[i] >= threshold ? 255 : 0;
    }
    kept->image.has_alpha = threshold > 0;
    kept->image.content_id = mote_hash64(image->content_id, (uint64_t)threshold + 1);
  }
  return kept ? &kept->image : NULL;
}
