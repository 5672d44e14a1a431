/* mote_assets: decodes an effect's images and models, and makes the built-in ones, with no OpenGL.
 *
 *   mote_load_options options = mote_assets_load_options();
 *   mote_effect *fire = mote_effect_load("fire.json", &options, NULL);
 *
 * Link libmote_assets, or libmote_gl, which has all of this in it. Every call is thread-safe. */
#ifndef MOTE_MOTE_ASSETS_H
#define MOTE_MOTE_ASSETS_H

#include "mote.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Sets the `load_image`, `load_mesh` and `load_sound` hooks to ones that decode files. Those, and
 * the files that a model names, come through `read_file` if the options have one. */
MOTE_API void mote_assets_set_load_hooks(mote_load_options *options);

static inline mote_load_options mote_assets_load_options(void) {
  mote_load_options options = mote_default_load_options();
  mote_assets_set_load_hooks(&options);
  return options;
}

/* mote_effect_load with those options, and no others. */
MOTE_API mote_effect *mote_assets_load_effect(const char *path, mote_report **report);

/* Decodes a PNG, JPEG, TGA or BMP from bytes that are not kept. Give the image back through its
 * `owner`. */
MOTE_API bool mote_assets_decode_image(const void *data, size_t size, mote_image *image,
                                       mote_asset_error *error);

#ifdef __cplusplus
}
#endif

#endif
