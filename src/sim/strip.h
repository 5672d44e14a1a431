/* What trails, ribbons and beams share: turning a line of joints into a triangle strip. */
#ifndef MOTE_SIM_STRIP_H
#define MOTE_SIM_STRIP_H

#include "sim/drawing.h"

/* A place on a strip's centre line. */
typedef struct mote_joint {
  mote_strip_vertex vertex;
  float width;
  float along, tiles;  /* see MOTE_STRIP_ALONG */
  const float *values; /* a row of the material's, if it has a shader */
} mote_joint;

/* The strips of one emitter, on their way into a batch. */
typedef struct mote_strip {
  const mote_pass *pass;
  const mote_eye *eye;
  size_t first_vertex; /* of the batch */
  mote_face facing;
  size_t value_stride; /* floats */
  unsigned flips;      /* of the particles in hand */
} mote_strip;

/* These last until they are next asked for, and are NULL when memory runs out. */
mote_joint *mote_room_for_joints(const mote_pass *pass, size_t count);
float *mote_room_for_values(const mote_strip *strip, size_t rows);

static inline uint8_t mote_level_of(float share) {
  return (uint8_t)mote_clampf(share * 255 + 0.5f, 0, 255);
}

/* Reads the curves at the scratch's `along`. The scratch's first four temporaries get the colour,
 * and the fifth the width. */
void mote_read_over_length(const mote_pass *pass, const mote_over_length *curves, uint32_t seed,
                           int count);
/* Sets each joint's v to the metres from the first. */
void mote_measure_joints(mote_joint *joints, size_t count);
/* Turns those metres, or else `along`, into `tiles` and the v at which the texture is read. */
void mote_tile_joints(const mote_pass *pass, const mote_surface *surface, const mote_tiling *tiling,
                      mote_joint *joints, size_t count);
/* Adds one strip to the drawing. `shifts`, if not NULL, moves each joint without turning it. */
void mote_emit_strip(const mote_strip *strip, mote_joint *joints, size_t count,
                     const mote_vec3 *shifts);

#endif
