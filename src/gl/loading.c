/* The names that mote_gl.h gives to the calls of mote_assets.h. */
#include "mote/mote_assets.h"
#include "mote/mote_gl.h"

void mote_gl_set_load_hooks(mote_load_options *options) { mote_assets_set_load_hooks(options); }

bool mote_gl_decode_image(const void *data, size_t size, mote_image *image,
                          mote_asset_error *error) {
  return mote_assets_decode_image(data, size, image, error);
}
