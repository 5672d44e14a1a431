/* A very coarse picture of a world's particles, made without GL, to tell how much of it shows. */
#ifndef MOTE_STAGE_SKETCH_H
#define MOTE_STAGE_SKETCH_H

#include "mote/mote.h"

/* From 0 for an empty picture to 1 for one that is bright all over. Particles that lie on top of
 * each other count once, and a thin spray counts for more than its area. Textures and materials are
 * not looked at. Adds its cost to `work`, in steps of one plain particle. */
double mote_sketch_fullness(mote_world *world, const mote_camera *camera, double *work);

#endif
