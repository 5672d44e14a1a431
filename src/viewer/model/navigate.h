/* Camera moves that stage/view.h does not have. */
#ifndef MOTE_VIEWER_MODEL_NAVIGATE_H
#define MOTE_VIEWER_MODEL_NAVIGATE_H

#include "stage/view.h"

/* Walks level with the ground; x is rightward, y up and z forward, in metres. */
void mote_navigate_walk(mote_view *view, mote_vec3 step);
/* Turns the head, by degrees leftward and upward. */
void mote_navigate_look(mote_view *view, float yaw, float pitch);

#endif
