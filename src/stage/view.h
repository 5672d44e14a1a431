/* Where the stage is seen from. No GL. */
#ifndef MOTE_STAGE_VIEW_H
#define MOTE_STAGE_VIEW_H

#include "base/vector.h"

typedef struct mote_view {
  mote_vec3 position, target; /* metres; +Y is up */
  float fov;                  /* vertical, in degrees */
  float height;               /* metres from bottom to top, when orthographic */
  bool orthographic;
} mote_view;

/* Where the eye is from the target, in degrees: anticlockwise about +Y from +Z, and above level. */
typedef struct mote_view_angle {
  float yaw, pitch;
} mote_view_angle;

/* `aspect` is width / height. The near and far planes suit the distance to the target. */
mote_camera mote_view_camera(const mote_view *view, float aspect);
/* Its axes are right, up and backward, and its origin is the eye. */
mote_frame mote_view_frame(const mote_view *view);
/* It looks along its own -Z. */
mote_transform mote_view_transform(const mote_view *view);
/* Metres from the bottom of the picture to its top, at the target. */
float mote_view_span(const mote_view *view);

/* Moves the eye round the target: `yaw` degrees anticlockwise about +Y, `pitch` degrees upward. */
void mote_view_orbit(mote_view *view, float yaw, float pitch);
/* A factor below 1 moves closer. */
void mote_view_zoom(mote_view *view, float factor);
/* Shows `factor` times as much from the same place, as a shorter lens would. */
void mote_view_widen(mote_view *view, float factor);
/* Slides eye and target right and up, in heights of the picture. */
void mote_view_pan(mote_view *view, float right, float up);

#endif
