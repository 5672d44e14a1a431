/* Keeps a sliding particle from being handed to and fro between the sides of a crease. */
#ifndef MOTE_SIM_FOOTING_H
#define MOTE_SIM_FOOTING_H

#include "sim/descriptors.h"

enum { MOTE_MOST_FOOTHOLDS = 16 };

/* The surfaces that a particle has slid on in this step, since it last bounced. */
typedef struct mote_footing {
  mote_vec3 acceleration; /* before any of them took its part away */
  mote_vec3 normals[MOTE_MOST_FOOTHOLDS];
  int count;
} mote_footing;

/* After the response to a hit. If the sweep now leads into an earlier surface, it is turned along
 * the line where two of them meet, or stopped if no such line is open. */
void mote_footing_add(mote_footing *footing, mote_vec3 normal, bool slides, float dt,
                      mote_sweep *sweep);

#endif
