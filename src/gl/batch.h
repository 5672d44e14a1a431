/* One batch as one draw call. */
#ifndef MOTE_GL_BATCH_H
#define MOTE_GL_BATCH_H

#include "gl/renderer.h"

/* The batch's items lie at `offset` in the renderer's stream, and its extras straight after.
 * `has_depth` says that MOTE_UNIT_DEPTH holds the scene's depth. False if it could not be drawn. */
bool mote_gl_draw_batch(mote_gl *renderer, const mote_gl_pass *pass, const mote_batch *batch,
                        size_t offset, bool has_depth);

/* A mesh with no texture of the emitter's wears the first of its own. Either may be NULL. */
const mote_upload *mote_gl_material_texture(mote_gl *renderer, const mote_texture *texture,
                                            const mote_mesh *mesh);

#endif
