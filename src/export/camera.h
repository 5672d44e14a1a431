/* How a clip is seen: the stage's camera, with what the command says in place of its keys. */
#ifndef MOTE_EXPORT_CAMERA_H
#define MOTE_EXPORT_CAMERA_H

#include "stage/framing.h"

/* Zeroed, it changes nothing. */
typedef struct mote_camera_override {
  bool has_position, has_target, has_angle, orthographic;
  mote_vec3 position, target;
  mote_view_angle angle; /* frames the effect afresh, wherever the stage's camera stands */
  float fov, height;     /* or 0 */
  float zoom;            /* or 0 */
} mote_camera_override;

/* `own` may be NULL. The zoom and the angle are left to the caller. */
mote_stage_camera mote_camera_overridden(const mote_stage_camera *own,
                                         const mote_camera_override *with);

#endif
