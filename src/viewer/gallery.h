/* The pictures that the panels show: thumbnails of effects, and of images. */
#ifndef MOTE_VIEWER_GALLERY_H
#define MOTE_VIEWER_GALLERY_H

#include "mote/mote.h"
#include "viewer/ui/ui.h"

typedef struct mote_gallery mote_gallery;

/* It starts its thread when the first effect is shown. All of these need the window's context. */
mote_gallery *mote_gallery_create(const mote_load_options *options);
void mote_gallery_destroy(mote_gallery *gallery);
/* Call once the panels are laid out. It forgets the pictures that are no longer on show. */
void mote_gallery_end_frame(mote_gallery *gallery);
int mote_gallery_due(const mote_gallery *gallery); /* thumbnails on show that are yet to come */

/* These draw into the current container, and do nothing for a square that is out of sight. */
void mote_gallery_draw_effect(mote_gallery *gallery, mote_rect square, const char *path);
/* `pixels` are square RGBA, not premultiplied. They are read only if `id` is not on show already.
 */
void mote_gallery_draw_pixels(mote_gallery *gallery, mote_rect square, uint64_t id,
                              const uint8_t *pixels, int side);
/* A typical frame of a texture that has its images. */
void mote_gallery_draw_texture(mote_gallery *gallery, mote_rect square,
                               const mote_texture *texture);
/* A tip with a large thumbnail, once the pointer has rested in `rect`. `text` may be "". */
void mote_gallery_tip(mote_gallery *gallery, mote_ui *ui, mote_rect rect, const char *path,
                      const char *title, const char *text);

#endif
