/* Finds the pairs of an emitter's particles that are near each other. */
#ifndef MOTE_SIM_KERNELS_CROWD_H
#define MOTE_SIM_KERNELS_CROWD_H

#include "base/quad.h"
#include "sim/kernels/common.h"

#define find_crowd WIDE_NAME(mote_find_crowd)

typedef struct crowd_member {
  mote_quad place, velocity;
} crowd_member;

/* An emitter's particles halfway through the coming step, in the order of the cells of a grid.
 * Places and distances are in radii. Places and velocities are measured along `axis`, of which a
 * flat emitter has only two. It all lies in the scratch, and lasts until the next one is found. */
typedef struct crowd {
  uint32_t count;
  mote_vec3 axis[3];
  crowd_member *members;
  uint32_t *member_of; /* for each particle, in the order of birth */
  uint32_t *others;    /* for each pair, its second member. Every pair is listed once */
  float *distances;    /* for each pair */
  uint32_t *pairs_end; /* for each member; its pairs begin where those of the one before end */
  float *closeness;    /* for each member, the sum of 1 - distance over all in range */
  mote_quad *spare;    /* for each member, the caller's to use */
} crowd;

/* False if memory runs out. The pairs and their order do not depend on the vector width. */
bool find_crowd(const mote_pass *pass, float radius, crowd *found);

#endif
