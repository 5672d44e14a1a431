/* Turns the way of the pointer along a handle into an edit. */
#ifndef MOTE_VIEWER_HANDLES_DRAG_H
#define MOTE_VIEWER_HANDLES_DRAG_H

#include "viewer/handles/gizmo.h"
#include "viewer/handles/rewrite.h"

#define MOTE_FINE_SHARE 0.1f /* of the pointer's way that a fine drag goes */

/* The steps that a drag lands on. Zeroed is no snapping. */
typedef struct mote_snap {
  double metres; /* in the space of the key; negative suits the zoom */
  double degrees, factor;
} mote_snap;

/* One drag. All is measured from the picture and the file as they were when it began, so no error
 * adds up, and it does not matter how far behind the picture is. It borrows the handle's subject
 * and the tree. */
typedef struct mote_drag {
  mote_handle handle;
  const mote_subject *const *others; /* that go with it, each turning or growing at its own place */
  size_t other_count;
  mote_lens lens;
  mote_point pressed, last;
  mote_point pointer; /* behind the real one after a fine stretch */
  bool fine;
  /* How far it has gone. Where the pointer means nothing, as past a horizon, these stay. */
  float along[2];
  double angle; /* degrees, with whole turns counted */
  /* The outcome. */
  mote_rewrite rewrite;
  mote_vec3 at;  /* where the handle's tip has got to; for a move, its origin */
  double amount; /* the degrees or factor of a turn or scale, after snapping */
} mote_drag;

/* It then has no changes, but its readout or refusal is ready. */
void mote_drag_begin(mote_drag *drag, const mote_handle *handle, const mote_lens *lens,
                     const mote_item *root, mote_point pointer);
/* Has a move, turn or scale act on further groups and emitters. It borrows the list. */
void mote_drag_bring(mote_drag *drag, const mote_subject *const *others, size_t count);
void mote_drag_follow(mote_drag *drag, mote_point pointer, bool fine, mote_snap snap);
void mote_drag_end(mote_drag *drag);

/* The angle on a ring or an angle's circle at which the drag began. */
double mote_drag_first_angle(const mote_drag *drag);

#endif
