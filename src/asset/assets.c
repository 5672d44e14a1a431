#include "asset/asset.h"
#include "asset/image.h"
#include "base/builtins.h"
#include "base/hash.h"

typedef struct asset_kind {
  uint64_t salt;
  mote_asset_maker *from_file, *from_name;
  bool keyed_by_path; /* its file may name others, relative to itself */
} asset_kind;

static const asset_kind images = {1, mote_make_image, mote_make_sprite, false};
static const asset_kind meshes = {2, mote_make_model, mote_make_solid, true};
static const asset_kind sounds = {3, mote_make_sound, NULL, false};

static mote_asset *load(void *cache, mote_file_reader *read, const asset_kind *kind,
                        const char *path, mote_asset_error *error) {
  size_t prefix = strlen(MOTE_BUILTIN_PREFIX);
  uint64_t path_key = mote_hash_bytes(kind->salt, path, strlen(path));
  if (kind->from_name && strncmp(path, MOTE_BUILTIN_PREFIX, prefix) == 0) {
    mote_asset_input input = {.path = path + prefix};
    return mote_asset_cache_get(cache, ~path_key, kind->from_name, &input, error);
  }
  mote_asset *asset = mote_asset_cache_recall(cache, path_key);
  if (asset) {
    return asset;
  }
  mote_file file = {0};
  if (!mote_asset_read(read, path, &file, error)) {
    return NULL;
  }
  mote_asset_input input = {.path = path, .data = file.data, .size = file.size, .read = read};
  uint64_t key = mote_hash_bytes(kind->keyed_by_path ? path_key : kind->salt, file.data, file.size);
  asset = mote_asset_cache_get(cache, key, kind->from_file, &input, error);
  mote_asset_cache_remember(cache, path_key, key);
  mote_asset_release(&file.owner);
  return asset;
}

static bool give_image(const mote_asset *asset, mote_image *image) {
  if (asset) {
    *image = asset->image;
  }
  return asset != NULL;
}

static bool give_mesh(const mote_asset *asset, mote_mesh *mesh) {
  if (asset) {
    *mesh = asset->model.mesh;
  }
  return asset != NULL;
}

static bool give_sound(const mote_asset *asset, mote_sound *sound) {
  if (asset) {
    *sound = asset->sound;
  }
  return asset != NULL;
}

bool mote_asset_load_image(void *cache, const char *path, mote_image *image,
                           mote_asset_error *error) {
  return give_image(load(cache, NULL, &images, path, error), image);
}

bool mote_asset_load_mesh(void *cache, const char *path, mote_mesh *mesh, mote_asset_error *error) {
  return give_mesh(load(cache, NULL, &meshes, path, error), mesh);
}

bool mote_asset_load_sound(void *cache, const char *path, mote_sound *sound,
                           mote_asset_error *error) {
  return give_sound(load(cache, NULL, &sounds, path, error), sound);
}

bool mote_asset_host_image(const char *path, mote_image *image, mote_asset_error *error) {
  return give_image(load(NULL, mote_read_file, &images, path, error), image);
}

bool mote_asset_host_mesh(const char *path, mote_mesh *mesh, mote_asset_error *error) {
  return give_mesh(load(NULL, mote_read_file, &meshes, path, error), mesh);
}

bool mote_asset_host_sound(const char *path, mote_sound *sound, mote_asset_error *error) {
  return give_sound(load(NULL, mote_read_file, &sounds, path, error), sound);
}

void mote_asset_hooks(mote_load_options *options, mote_asset_cache *cache) {
  options->user = cache;
  options->read_file = options->read_file ? options->read_file : mote_asset_read_effect;
  options->load_image = mote_asset_load_image;
  options->load_mesh = mote_asset_load_mesh;
  options->load_sound = mote_asset_load_sound;
}

bool mote_image_decode(const void *data, size_t size, mote_image *image, mote_asset_error *error) {
  mote_asset_input input = {.path = "", .data = data, .size = size};
  return give_image(mote_asset_make(mote_make_image, &input, error), image);
}

bool mote_image_builtin(const char *name, mote_image *image, mote_asset_error *error) {
  mote_asset_input input = {.path = name};
  return give_image(mote_asset_make(mote_make_sprite, &input, error), image);
}

bool mote_model_decode(const char *path, const void *data, size_t size, mote_mesh *mesh,
                       mote_asset_error *error) {
  mote_asset_input input = {.path = path, .data = data, .size = size};
  return give_mesh(mote_asset_make(mote_make_model, &input, error), mesh);
}
