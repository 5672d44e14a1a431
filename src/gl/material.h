/* Sets up the program, textures and blending that a material needs. */
#ifndef MOTE_GL_MATERIAL_H
#define MOTE_GL_MATERIAL_H

#include "gl/mix.h"

static inline bool mote_material_reads_depth(const mote_material *material) {
  return material->softness > 0 || (material->shader && material->shader->reads_gap);
}

/* What is left for the draw call. */
typedef struct mote_gl_geometry {
  const mote_mesh *mesh; /* NULL for sprites and strips */
  const mote_upload *upload;
  mote_sides sides;
} mote_gl_geometry;

/* Uploads and compiles whatever is missing. `has_depth` says that MOTE_UNIT_DEPTH holds the scene's
 * depth. False if the material cannot be drawn. */
bool mote_gl_use_material(mote_gl *renderer, const mote_gl_pass *pass,
                          const mote_material *material, bool has_depth,
                          mote_gl_geometry *geometry);
/* The same for several at once. */
bool mote_gl_use_mix(mote_gl *renderer, const mote_gl_pass *pass, const mote_gl_mix *mix,
                     bool has_depth);

#endif
