/* Asset hooks that ignore `user`, which stays the host's for its own `read_file`. */
#include "asset/image.h"
#include "mote/mote_assets.h"

#include <string.h>

static bool load_image(void *user, const char *path, mote_image *image, mote_asset_error *error) {
  (void)user;
  return mote_asset_host_image(path, image, error);
}

static bool load_mesh(void *user, const char *path, mote_mesh *mesh, mote_asset_error *error) {
  (void)user;
  return mote_asset_host_mesh(path, mesh, error);
}

/* A program built against 1.0 may call the hook with a mote_mesh of its own, which ends sooner. */
static bool load_mesh_1_0(void *user, const char *path, mote_mesh *mesh, mote_asset_error *error) {
  mote_mesh whole = {0};
  if (!load_mesh(user, path, &whole, error)) {
    return false;
  }
  whole.index_count += whole.back_index_count;
  memcpy(mesh, &whole, offsetof(mote_mesh, image));
  return true;
}

static bool load_sound(void *user, const char *path, mote_sound *sound, mote_asset_error *error) {
  (void)user;
  return mote_asset_host_sound(path, sound, error);
}

bool mote_assets_decode_image(const void *data, size_t size, mote_image *image,
                              mote_asset_error *error) {
  return mote_image_decode(data, size, image, error);
}

void mote_assets_set_load_hooks(mote_load_options *options) {
  options->load_image = load_image;
  bool knows_parts = options->struct_size > offsetof(mote_load_options, mesh_size) &&
                     options->mesh_size > offsetof(mote_mesh, warning_count);
  options->load_mesh = knows_parts ? load_mesh : load_mesh_1_0;
  options->load_sound = load_sound;
}

mote_effect *mote_assets_load_effect(const char *path, mote_report **report) {
  mote_load_options options = mote_assets_load_options();
  return mote_effect_load(path, &options, report);
}
