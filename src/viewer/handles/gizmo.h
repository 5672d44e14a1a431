/* The handles of the selected subject, laid out in the picture. */
#ifndef MOTE_VIEWER_HANDLES_GIZMO_H
#define MOTE_VIEWER_HANDLES_GIZMO_H

#include "viewer/handles/pick.h"

#define MOTE_GIZMO_SIZE 80.0f /* points from its middle to the tip of an arrow */

typedef enum mote_tool { MOTE_TOOL_MOVE, MOTE_TOOL_TURN, MOTE_TOOL_SCALE } mote_tool;

typedef enum mote_axes {
  MOTE_AXES_PARENT, /* those of the subject's keys, so that an arrow changes one number */
  MOTE_AXES_LOCAL,  /* the same, turned by its `rotation` */
  MOTE_AXES_WORLD
} mote_axes;

/* `u` and `v` are the handle's. */
typedef enum mote_handle_kind {
  /* The tools', which act on the whole subject. */
  MOTE_HANDLE_MOVE_AXIS,  /* along u */
  MOTE_HANDLE_MOVE_PLANE, /* along u and v */
  MOTE_HANDLE_MOVE_FREE,  /* likewise */
  MOTE_HANDLE_TURN_AXIS,  /* from u toward v */
  MOTE_HANDLE_TURN_FREE,
  MOTE_HANDLE_SCALE_AXES, /* those in `parts`, by a drag along u */
  MOTE_HANDLE_SCALE_ALL,
  /* Knobs, each for one key. */
  MOTE_HANDLE_LENGTH, /* u is 1 of the key */
  MOTE_HANDLE_FACE,   /* of a box: u is 1 of the key, outward */
  MOTE_HANDLE_ANGLE,  /* u is at 0 degrees, and v at 90 */
  MOTE_HANDLE_DIRECTION,
  MOTE_HANDLE_VELOCITY /* u is the whole arrow, as for a direction */
} mote_handle_kind;

enum { MOTE_RING_SIDES = 64, MOTE_MOST_HANDLES = 32 };

/* One thing that can be dragged. Its vectors are in the world. */
typedef struct mote_handle {
  mote_handle_kind kind;
  const mote_subject *subject;
  const mote_subject_key *key; /* a knob's */
  int axis;       /* 0 to 2, or -1. That of a plane or ring is the one that it is across */
  unsigned parts; /* a bit for each axis that it scales */
  mote_vec3 origin, u, v;
  mote_vec3 at; /* its tip */
  bool parked;  /* a length so short that its knob is kept clear of the middle */
  /* How it is seen: a tip, and a line through `points`, which for a square is its edge. */
  mote_point tip;
  mote_point points[MOTE_RING_SIDES + 3];
  int point_count;
} mote_handle;

typedef struct mote_gizmo {
  mote_handle handles[MOTE_MOST_HANDLES];
  int count;
  mote_tool tool; /* the one that was asked for, or Move if the subject has no keys for that */
} mote_gizmo;

void mote_gizmo_lay_out(mote_gizmo *gizmo, const mote_showing *showing, mote_tool tool,
                        mote_axes axes);
/* The handle under a point, or NULL. */
const mote_handle *mote_gizmo_hit(const mote_gizmo *gizmo, mote_point point);

static inline bool mote_handle_is_square(const mote_handle *handle) {
  return handle->kind == MOTE_HANDLE_MOVE_PLANE ||
         (handle->kind == MOTE_HANDLE_SCALE_AXES && handle->parts != 1u << handle->axis);
}

/* `degrees` from the end of u toward v. */
mote_vec3 mote_handle_round(const mote_handle *handle, float degrees);

#endif
