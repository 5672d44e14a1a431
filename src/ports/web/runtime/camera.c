#include "ports/web/runtime/bridge.h"

#include <limits.h>

mote_camera mote_web_take_camera(void) {
  mote_camera camera = mote_default_camera();
  mote_web_take_floats("view", camera.view, 16);
  mote_web_take_floats("projection", camera.projection, 16);
  camera.cull = mote_web_take_flag("cull", camera.cull);
  camera.merge = mote_web_take_flag("merge", camera.merge);
  camera.merge_emitters = mote_web_take_flag("mergeEmitters", camera.merge_emitters);
  camera.first_layer =
      (int)mote_web_take_within("firstLayer", camera.first_layer, INT_MIN, INT_MAX);
  camera.last_layer = (int)mote_web_take_within("lastLayer", camera.last_layer, INT_MIN, INT_MAX);
  return camera;
}

void mote_web_put_camera(const mote_camera *camera) {
  mote_web_put_floats("view", camera->view, 16);
  mote_web_put_floats("projection", camera->projection, 16);
}

/* `lens` is the field of view, or the height. */
void EXPORT(camera_look)(bool orthographic, float lens) {
  mote_camera camera = mote_default_camera();
  mote_camera_look_at(&camera, mote_web_take_vec3("eye", (mote_vec3){0}),
                      mote_web_take_vec3("target", (mote_vec3){0}));
  (orthographic ? mote_camera_orthographic : mote_camera_perspective)(
      &camera, lens, mote_web_take_float("aspect", 1), mote_web_take_float("near", 0.1f),
      mote_web_take_float("far", 1000));
  mote_web_put_camera(&camera);
}

void EXPORT(camera_2d)(void) {
  mote_camera camera = mote_default_camera();
  mote_camera_2d(&camera, mote_web_take_float("left", 0), mote_web_take_float("top", 0),
                 mote_web_take_float("width", 1), mote_web_take_float("height", 1),
                 mote_web_take_float("pixelsPerMeter", 1));
  mote_web_put_camera(&camera);
}

void EXPORT(point_2d)(float x, float y, float pixels_per_metre) {
  mote_web_put_vec3("point", mote_point_2d(x, y, pixels_per_metre));
}
