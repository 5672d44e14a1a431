/* Draws a run of sprite batches with one call, though their materials differ.
 *
 * In a busy scene most neighbouring batches overlap, so they cannot be reordered to merge. But
 * alpha and additive sprites share their blend factors, so a shader that has all their textures and
 * settings can draw them in the order that they are in. */
#ifndef MOTE_GL_MIX_H
#define MOTE_GL_MIX_H

#include "gl/renderer.h"

/* particle.glsl has these too. Its uniforms must fit the 256 vectors that OpenGL promises. */
enum { MOTE_MIX_PARTS = 12, MOTE_MIX_TEXTURES = 4, MOTE_MIX_BOXES = 120 };

/* What one draw call takes. With one part it is just that batch. */
typedef struct mote_gl_mix {
  mote_batch whole; /* for the layout of the stream: its pointers only say what it has */
  const mote_batch *parts[MOTE_MIX_PARTS];
  int slots[MOTE_MIX_PARTS]; /* each part's place among the textures */
  int count;
  const mote_texture *textures[MOTE_MIX_TEXTURES];
  int texture_count;
} mote_gl_mix;

bool mote_gl_may_mix(const mote_material *material);
/* The world's batch `first`, and as many of those after it as can go with it. */
mote_gl_mix mote_gl_mix_from(const mote_world *world, const mote_gl_pass *pass, size_t first);

#endif
