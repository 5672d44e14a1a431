/* Sweeps a ball against capsules and meshes. Built once, not for each vector width. */
#ifndef MOTE_SIM_SWEEP_H
#define MOTE_SIM_SWEEP_H

#include "sim/descriptors.h"

/* For the capsule from `center` along the first axis, whose radius is the first of `half`. */
mote_contact mote_meet_capsule(const mote_pass *pass, const mote_placed_collider *capsule,
                               const mote_sweep *sweep);

/* Places a mesh, given the frames from it to the emitter's space now and a step ago. `tree` may be
 * NULL. The margin must be there already. */
void mote_place_mesh(mote_placed_collider *placed, const mote_triangle_tree *tree, mote_frame now,
                     mote_frame before);
mote_contact mote_meet_mesh(const mote_pass *pass, const mote_placed_collider *collider,
                            const mote_sweep *sweep);

/* Square to the plane that a flat emitter's particles stay in; zero for any other emitter. */
static inline mote_vec3 mote_flat_normal(const mote_pass *pass) {
  const mote_vec3 *axis = pass->frame->axis;
  return pass->def->flat ? mote_v3_unit(mote_v3_cross(axis[0], axis[1]), mote_v3(0, 0, 1))
                         : mote_v3(0, 0, 0);
}

#endif
