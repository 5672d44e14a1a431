/* What descriptors draw their outlines with. */
#ifndef MOTE_SIM_OUTLINE_H
#define MOTE_SIM_OUTLINE_H

#include "base/vector.h"
#include "effect/value.h"

/* An editor supplies the function that takes the lines, which are in the frame of the force,
 * collider or shape. */
typedef struct mote_pen {
  void (*line)(void *user, mote_vec3 from, mote_vec3 to);
  void *user;
  mote_uniforms uniforms;
} mote_pen;

/* A value as it is now. One that differs between particles is taken at its largest. */
float mote_pen_number(const mote_pen *pen, const mote_value *value);
mote_vec3 mote_pen_vector(const mote_pen *pen, const mote_value3 *value);

static inline void mote_pen_line(const mote_pen *pen, mote_vec3 from, mote_vec3 to) {
  pen->line(pen->user, from, to);
}

/* Starts along `u` and turns toward `v`. */
void mote_pen_arc(const mote_pen *pen, mote_vec3 center, mote_vec3 u, mote_vec3 v, float radius,
                  float degrees);
void mote_pen_ball(const mote_pen *pen, mote_vec3 center, float radius);
void mote_pen_mark(const mote_pen *pen, mote_vec3 at);
void mote_pen_box(const mote_pen *pen, mote_vec3 center, mote_vec3 size);
void mote_pen_plane(const mote_pen *pen, mote_vec3 point, mote_vec3 normal);
void mote_pen_axis(const mote_pen *pen, mote_vec3 center, mote_vec3 direction);

#endif
