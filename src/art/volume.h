/* Draws a cloud of smoke that shadows itself, and the fire inside it. */
#ifndef MOTE_ART_VOLUME_H
#define MOTE_ART_VOLUME_H

#include "art/noise_grid.h"

typedef struct mote_voxel {
  float density; /* light stopped for each unit of travel */
  float heat;    /* 0..1 */
} mote_voxel;

/* `p` lies in the unit ball, with +z toward the eye. */
typedef mote_voxel mote_volume_shape(mote_vec3 p, const void *context);
/* A pixel's colour from the daylight and the heat that it shows, both in 0..1. */
typedef mote_rgba mote_volume_palette(float light, float heat);

/* The sheet's cells must be square. */
void mote_volume_draw(mote_sheet *sheet, int frame, mote_volume_shape *shape, const void *context,
                      mote_volume_palette *palette);

/* A ball of smoke that swells, rolls and comes apart. */
typedef struct mote_billow {
  mote_noise_grid *bumps, *flow;
  uint32_t seed;
  float radius; /* about 0.6 fills the cell */
  float roll;   /* how far its bumps have boiled outward */
  float decay;  /* 0 is dense and crisp; 1 is the last wisps */
  mote_vec3 lobes[12];
} mote_billow;

mote_billow mote_billow_create(uint32_t seed);
void mote_billow_destroy(mote_billow *billow);
/* `context` is a mote_billow. The heat is 1 deep in its creases and 0 on top of its bumps. */
mote_volume_shape mote_billow_shape;

#endif
