#include "ports/godot/draw/textures.h"

#include <stdio.h>

/* What desktop drivers take. Small frames are enlarged to the largest, so the total needs a limit
 * too. */
enum { MOST_SIDE = 16384, MOST_FRAMES = 2048, MOST_PIXELS = 1 << 28 };

static bool fits(const mote_texture *texture, int width, int height, int frames) {
  if (width <= MOST_SIDE && height <= MOST_SIDE && frames <= MOST_FRAMES &&
      (double)width * height * frames <= MOST_PIXELS) {
    return true;
  }
  char text[512];
  snprintf(text, sizeof text,
           "mote: %.300s is not drawn, since %d frames of %dx%d pixels are too large a texture",
           texture->paths ? texture->paths[0] : "a model's image", frames, width, height);
  gd_warning(text);
  return false;
}

static void add_frame(gd_Array *layers, const mote_texture *texture, int frame, int width,
                      int height) {
  gd_Object image = gd_Image_create_empty(width, height, false, GD_Image_FORMAT_RGBA8);
  mote_texture_frame_pixels(texture, frame, width, height, gd_api.image_ptrw(image));
  gd_Image_generate_mipmaps(image, false);
  gd_Variant layer = gd_variant_Object(image);
  gd_Array_push_back(layers, layer);
  gd_free_Variant(&layer);
  gd_release(image);
}

static void upload(mote_draw_asset *asset, const mote_texture *texture) {
  int width, height, frames = mote_texture_frame_count(texture);
  mote_texture_frame_size(texture, &width, &height);
  if (!fits(texture, width, height, frames)) {
    return;
  }
  gd_Array layers = gd_new_Array();
  for (int i = 0; i < frames; i++) {
    add_frame(&layers, texture, i, width, height);
  }
  asset->rid = gd_RenderingServer_texture_2d_layered_create(
      layers, GD_RenderingServer_TEXTURE_LAYERED_2D_ARRAY);
  asset->bytes = (size_t)width * (size_t)height * (size_t)frames * 16 / 3;
  gd_free_Array(&layers);
}

uint64_t mote_draw_texture_key(const mote_texture *texture, const mote_image *image) {
  return texture ? mote_draw_hash(MOTE_DRAW_KEY_TEXTURE, texture->id)
                 : mote_draw_hash(MOTE_DRAW_KEY_IMAGE, image ? image->content_id : 0);
}

mote_draw_asset *mote_draw_take_texture(mote_draw_cache *cache, const mote_texture *texture,
                                        const mote_image *image) {
  static const uint8_t white_pixel[4] = {255, 255, 255, 255};
  static const mote_image white = {.pixels = white_pixel, .width = 1, .height = 1};
  bool is_new;
  mote_draw_asset *asset =
      mote_draw_cache_take(cache, mote_draw_texture_key(texture, image), &is_new);
  if (is_new) {
    image = image ? image : &white;
    /* A model's image is opaque if it has no alpha, where a sprite's would take it from brightness.
     */
    mote_texture whole = {.images = &image,
                          .image_count = 1,
                          .columns = 1,
                          .rows = 1,
                          .alpha =
                              image->has_alpha ? MOTE_ALPHA_STRAIGHT : MOTE_ALPHA_PREMULTIPLIED};
    upload(asset, texture ? texture : &whole);
  }
  return asset;
}
