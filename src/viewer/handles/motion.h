/* What a move, turn or change of size does to a subject's keys. Vectors are in their space. */
#ifndef MOTE_VIEWER_HANDLES_MOTION_H
#define MOTE_VIEWER_HANDLES_MOTION_H

#include "viewer/handles/rewrite.h"

/* A subject on its way, and how finely its lengths are written. */
typedef struct mote_motion {
  mote_rewrite *rewrite;
  const mote_subject *subject;
  double step;
} mote_motion;

/* `parts` has a bit for each axis along which the handle can go. */
void mote_motion_shift(mote_motion motion, const double by[3], unsigned parts);
/* Anticlockwise about a unit axis through the pivot. With a `snap` other than 0, an angle of
 * `rotation` that changes alone lands on a multiple of it, and any other turn is one. Returns the
 * degrees that it turned by. */
double mote_motion_turn(mote_motion motion, mote_vec3 axis, double degrees, double snap);
/* Likewise for a factor along some of its own axes. */
double mote_motion_scale(mote_motion motion, unsigned parts, double factor, double snap);
/* Moves one face of a box, and leaves the opposite one alone if the box has a centre to move.
 * `side` is 1 or -1, and `outward` is in metres. Returns how far the face went. */
double mote_motion_face(mote_motion motion, const mote_subject_key *box, int axis, int side,
                        double outward, double snap);
/* Points a direction this way, and keeps its length. */
void mote_motion_aim(mote_motion motion, const mote_subject_key *key, mote_vec3 direction,
                     unsigned parts);

/* The nearest multiple of `snap`, unless that is 0. */
static inline double mote_snapped(double value, double snap) {
  return snap > 0 ? round(value / snap) * snap : value;
}

/* A bit for each axis along which a direction has some length. */
unsigned mote_parts_along(mote_vec3 direction);

#endif
