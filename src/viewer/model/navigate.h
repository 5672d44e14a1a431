/* Camera moves that stage/view.h does not have, and the way between the picture and the world. */
#ifndef MOTE_VIEWER_MODEL_NAVIGATE_H
#define MOTE_VIEWER_MODEL_NAVIGATE_H

#include "stage/view.h"

/* Walks level with the ground; x is rightward, y up and z forward, in metres. */
void mote_navigate_walk(mote_view *view, mote_vec3 step);
/* Turns the head, by degrees leftward and upward. */
void mote_navigate_look(mote_view *view, float yaw, float pitch);

/* x and y run from -1 to 1 over the picture. False for a point behind the eye. */
bool mote_navigate_project(const mote_view *view, float aspect, mote_vec3 point, float *x,
                           float *y);
/* The point under (x, y) that is as far into the picture as `like`. */
mote_vec3 mote_navigate_unproject(const mote_view *view, float aspect, float x, float y,
                                  mote_vec3 like);

#endif
