#include "viewer/gallery.h"

#include "base/hash.h"
#include "gl/api.h"
#include "stage/target.h"
#include "viewer/model/file_list.h"
#include "viewer/model/thumbnails.h"
#include "viewer/spare_context.h"
#include "viewer/window.h"

#include <stdlib.h>

typedef struct hung {
  uint64_t id;
  GLuint texture;
  bool shown; /* in this frame */
} hung;

struct mote_gallery {
  mote_load_options options;
  mote_spare_context *spare;
  mote_thumbnails *thumbnails;
  int due;
  hung *pictures;
  size_t count;
};

mote_gallery *mote_gallery_create(const mote_load_options *options) {
  mote_gallery *gallery = mote_heap_array(1, sizeof *gallery);
  gallery->options = *options;
  return gallery;
}

static void take_down_unshown(mote_gallery *gallery) {
  size_t kept = 0;
  for (size_t i = 0; i < gallery->count; i++) {
    hung picture = gallery->pictures[i];
    if (picture.shown) {
      gallery->pictures[kept++] = (hung){picture.id, picture.texture, false};
    } else {
      glDeleteTextures(1, &picture.texture);
    }
  }
  gallery->count = kept;
}

void mote_gallery_destroy(mote_gallery *gallery) {
  mote_thumbnails_stop(gallery->thumbnails);
  mote_spare_context_destroy(gallery->spare);
  for (size_t i = 0; i < gallery->count; i++) {
    glDeleteTextures(1, &gallery->pictures[i].texture);
  }
  free(gallery->pictures);
  free(gallery);
}

void mote_gallery_end_frame(mote_gallery *gallery) {
  take_down_unshown(gallery);
  gallery->due = gallery->thumbnails ? mote_thumbnails_end_frame(gallery->thumbnails) : 0;
}

int mote_gallery_due(const mote_gallery *gallery) { return gallery->due; }

static hung *find(const mote_gallery *gallery, uint64_t id) {
  for (size_t i = 0; i < gallery->count; i++) {
    if (gallery->pictures[i].id == id) {
      return &gallery->pictures[i];
    }
  }
  return NULL;
}

static GLuint upload(const uint8_t *pixels, int side) {
  GLuint texture;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  if (!MOTE_IN_BROWSER) {                                       /* WebGL has no bias */
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -0.5f); /* the larger level is sharper */
  }
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;
}

void mote_gallery_draw_pixels(mote_gallery *gallery, mote_rect square, uint64_t id,
                              const uint8_t *pixels, int side) {
  if (!mote_im_is_visible(square)) {
    return;
  }
  hung *picture = find(gallery, id);
  if (!picture) {
    gallery->pictures = mote_heap_grow(gallery->pictures, gallery->count, sizeof(hung));
    picture = &gallery->pictures[gallery->count++];
    *picture = (hung){.id = id, .texture = upload(pixels, side)};
  }
  picture->shown = true;
  mote_im_image(square, picture->texture);
}

void mote_gallery_draw_texture(mote_gallery *gallery, mote_rect square,
                               const mote_texture *texture) {
  bool needs_pixels = mote_im_is_visible(square) && !find(gallery, texture->id);
  uint8_t *pixels = needs_pixels ? mote_swatch_of(texture) : NULL;
  mote_gallery_draw_pixels(gallery, square, texture->id, pixels, MOTE_SWATCH_SIDE);
  free(pixels);
}

/* On the thumbnails' thread. */
static bool paint(void *spare, mote_stage *stage, uint8_t *pixels) {
  mote_painter *painter = spare ? mote_spare_context_enter(spare) : NULL;
  if (!painter) {
    return false;
  }
  mote_target target;
  bool made = mote_target_create(&target, MOTE_THUMBNAIL_SIDE, MOTE_THUMBNAIL_SIDE);
  if (made) {
    mote_paint_options options = {
        .framebuffer = target.framebuffer, .width = target.width, .height = target.height};
    mote_painter_draw(painter, stage, &options);
    mote_target_read(&target, pixels);
    mote_target_destroy(&target);
  }
  mote_spare_context_leave();
  return made;
}

void mote_gallery_draw_effect(mote_gallery *gallery, mote_rect square, const char *path) {
  if (!mote_im_is_visible(square)) {
    return;
  }
  if (!gallery->thumbnails) {
    gallery->spare = mote_spare_context_create();
    gallery->thumbnails = mote_thumbnails_start(
        &gallery->options, (mote_thumbnail_hooks){paint, mote_window_wake, gallery->spare});
  }
  mote_thumbnail thumbnail = mote_thumbnails_get(gallery->thumbnails, path);
  mote_im_fill(square, MOTE_INK_SUNKEN, MOTE_ROUNDING);
  if (thumbnail.pixels) {
    mote_gallery_draw_pixels(gallery, square, mote_hash64(0, thumbnail.version), thumbnail.pixels,
                             MOTE_THUMBNAIL_SIDE);
  }
  if (thumbnail.broken) {
    mote_im_fill(square, 0x17181cb0u, MOTE_ROUNDING);
    mote_icon_draw(MOTE_ICON_CROSS, mote_center(square), MOTE_INK_ERROR);
  }
}

void mote_gallery_tip(mote_gallery *gallery, mote_ui *ui, mote_rect rect, const char *path,
                      const char *title, const char *text) {
  if (!mote_ui_tip_begin(ui, rect, MOTE_THUMBNAIL_SIDE)) {
    return;
  }
  mote_gallery_draw_effect(gallery, mote_im_row(MOTE_THUMBNAIL_SIDE), path);
  mote_im_row(4);
  mote_ui_paragraph(MOTE_FONT_STRONG, MOTE_INK_TEXT, title);
  if (*text) {
    mote_ui_paragraph(MOTE_FONT_BODY, MOTE_INK_LABEL, text);
  }
  mote_im_tooltip_end();
}
