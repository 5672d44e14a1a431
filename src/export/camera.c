#include "export/camera.h"

static mote_value constant(float value) { return (mote_value){.constant = value}; }

static mote_value3 constant_vector(mote_vec3 v) {
  return (mote_value3){{constant(v.x), constant(v.y), constant(v.z)}};
}

mote_stage_camera mote_camera_overridden(const mote_stage_camera *own,
                                         const mote_camera_override *with) {
  mote_stage_camera camera = own ? *own
                                 : (mote_stage_camera){.fov = constant(mote_framing_default().fov),
                                                       .projection = MOTE_PERSPECTIVE};
  if (with->has_angle) {
    camera.has_position = camera.has_target = camera.has_height = false;
  }
  if (with->has_position) {
    camera.has_position = true;
    camera.position = constant_vector(with->position);
  }
  if (with->has_target) {
    camera.has_target = true;
    camera.target = constant_vector(with->target);
  }
  if (with->fov > 0) {
    camera.has_projection = true;
    camera.has_height = false;
    camera.projection = MOTE_PERSPECTIVE;
    camera.fov = constant(with->fov);
  }
  if (with->orthographic || with->height > 0) {
    camera.has_projection = true;
    camera.projection = MOTE_ORTHOGRAPHIC;
  }
  if (with->height > 0) {
    camera.has_height = true;
    camera.height = constant(with->height);
  }
  return camera;
}
