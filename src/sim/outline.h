/* What descriptors draw their outlines with. An outline also says where its keys can be taken hold
 * of, which is all that an editor needs to give them handles. */
#ifndef MOTE_SIM_OUTLINE_H
#define MOTE_SIM_OUTLINE_H

#include "base/vector.h"
#include "effect/value.h"

typedef enum mote_grip_kind {
  /* Keys that are vectors. */
  MOTE_GRIP_PLACE,     /* which is seen at `from` */
  MOTE_GRIP_DIRECTION, /* an arrow that starts at `from` */
  MOTE_GRIP_VELOCITY,  /* likewise, and its length counts too */
  MOTE_GRIP_ROTATION,
  MOTE_GRIP_SCALE,
  MOTE_GRIP_BOX, /* the full extents round `from` */
  /* Keys that are numbers. */
  MOTE_GRIP_LENGTH, /* from `from` along `u`. With a `v` it is the radius of their circle */
  MOTE_GRIP_ANGLE,  /* degrees round `from`, starting at the end of `u` and turning toward `v` */
  MOTE_GRIP_CONE    /* degrees between `u` and the side of a cone whose tip is `from` */
} mote_grip_kind;

/* What one key means in the picture. Its name, limits and forms come from the row that fills
 * `value`. */
typedef struct mote_grip {
  mote_grip_kind kind;
  const mote_value *value; /* the first part of the key's member */
  const char *list;        /* or NULL: the key of a list of vectors, which has it at `index` */
  int index;
  mote_vec3 now; /* as it is drawn; a number is in x */
  mote_vec3 from, u, v;
  float least, most; /* the limits that other keys set on a length; a `most` of 0 is none */
} mote_grip;

/* An editor supplies the functions that take the lines and grips, which are in the frame of the
 * force, collider or shape. */
typedef struct mote_pen {
  void (*line)(void *user, mote_vec3 from, mote_vec3 to);
  void (*grip)(void *user, const mote_grip *grip);
  void *user;
  mote_uniforms uniforms;
  /* Axes that come out square and equally long, for what stays round under an uneven scale. */
  mote_frame round;
} mote_pen;

/* A value as it is now. One that differs between particles is taken at its largest. */
float mote_pen_number(const mote_pen *pen, const mote_value *value);
mote_vec3 mote_pen_vector(const mote_pen *pen, const mote_value3 *value);
/* The same, but at the middle of its range. */
mote_vec3 mote_pen_middle(const mote_pen *pen, const mote_value3 *value);

/* ---- These read a key, and give it a grip ---- */

mote_vec3 mote_pen_place(const mote_pen *pen, const mote_value3 *value);
mote_vec3 mote_pen_direction(const mote_pen *pen, const mote_value3 *value, mote_vec3 from);
mote_frame mote_pen_placement(const mote_pen *pen, const mote_value3 *position,
                              const mote_value3 *rotation, const mote_value3 *scale);
/* For the kinds that are numbers. It fills in `now`. */
float mote_pen_measure(const mote_pen *pen, mote_grip grip);

/* ---- These draw, and give a key a grip ---- */

void mote_pen_ball(const mote_pen *pen, mote_vec3 center, const mote_value *radius);
/* `key` is what gives it that size, or NULL. */
void mote_pen_box(const mote_pen *pen, mote_vec3 center, mote_vec3 size, const mote_value3 *key);
void mote_pen_plane(const mote_pen *pen, mote_vec3 point, const mote_value3 *normal);
void mote_pen_axis(const mote_pen *pen, mote_vec3 center, const mote_value3 *direction);

/* ---- These only draw ---- */

static inline void mote_pen_line(const mote_pen *pen, mote_vec3 from, mote_vec3 to) {
  pen->line(pen->user, from, to);
}

/* Starts along `u` and turns toward `v`. */
void mote_pen_arc(const mote_pen *pen, mote_vec3 center, mote_vec3 u, mote_vec3 v, float radius,
                  float degrees);
void mote_pen_mark(const mote_pen *pen, mote_vec3 at);

#endif
