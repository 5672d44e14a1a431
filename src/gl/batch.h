/* One batch or mix as one draw call, unless it mixes mirrored meshes with others. */
#ifndef MOTE_GL_BATCH_H
#define MOTE_GL_BATCH_H

#include "gl/mix.h"

/* Where a batch's items, extras and values lie in the renderer's stream, one after the other. */
typedef struct mote_gl_layout {
  size_t items, extras, values, end;
} mote_gl_layout;

static inline mote_gl_layout mote_gl_layout_of(const mote_batch *batch, size_t offset) {
  size_t extras = offset + batch->count * batch->item_stride;
  size_t values = extras + (batch->extras ? batch->count * batch->extra_stride : 0);
  return (mote_gl_layout){offset, extras, values, values + batch->count * batch->value_stride};
}

/* `has_depth` says that MOTE_UNIT_DEPTH holds the scene's depth. Returns the draw calls made. */
size_t mote_gl_draw_mix(mote_gl *renderer, const mote_gl_pass *pass, const mote_gl_mix *mix,
                        mote_gl_layout layout, bool has_depth);

#endif
