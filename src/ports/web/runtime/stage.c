#include "stage/stage.h"

#include "ports/web/runtime/bridge.h"
#include "stage/fullest.h"

mote_stage *EXPORT(stage_create)(mote_effect *effect, void *raycast_callback) {
  mote_world_def def = mote_web_take_world_def(raycast_callback);
  mote_stage *stage = mote_stage_create(&def);
  if (!stage) {
    return NULL;
  }
  mote_web_take_world_limits(mote_stage_world(stage));
  mote_stage_set_seed(stage, mote_web_take_seed());
  if (!mote_stage_set_effect(stage, effect)) {
    mote_stage_destroy(stage);
    return NULL;
  }
  mote_instance_set_event_mask(mote_stage_world(stage), mote_stage_instance(stage),
                               mote_web_take_event_mask());
  return stage;
}

void EXPORT(stage_destroy)(mote_stage *stage) { mote_stage_destroy(stage); }
mote_world *EXPORT(stage_world)(mote_stage *stage) { return mote_stage_world(stage); }
void EXPORT(stage_update)(mote_stage *stage, double seconds) { mote_stage_update(stage, seconds); }
void EXPORT(stage_seek)(mote_stage *stage, double time) { mote_stage_seek(stage, time); }

uint64_t EXPORT(stage_instance)(mote_stage *stage) {
  return mote_web_handle(mote_stage_instance(stage));
}

bool EXPORT(stage_set_effect)(mote_stage *stage, mote_effect *effect) {
  return mote_stage_set_effect(stage, effect);
}

void EXPORT(stage_frame)(mote_stage *stage, float aspect, double begin, double end) {
  mote_stage_frame(stage, aspect, begin, end);
}

void EXPORT(stage_fullest)(mote_stage *stage, float aspect) {
  mote_fullest fullest = mote_stage_fullest(stage, aspect);
  mote_web_put_number("time", fullest.time);
  mote_web_put_number("begin", fullest.begin);
  mote_web_put_number("end", fullest.end);
  mote_web_put_flag("endless", fullest.endless);
}

void EXPORT(stage_view)(mote_stage *stage) {
  mote_view view = mote_stage_view(stage);
  mote_web_put_vec3("position", view.position);
  mote_web_put_vec3("target", view.target);
  mote_web_put_number("fov", view.fov);
  mote_web_put_flag("orthographic", view.orthographic);
  mote_web_put_number("height", view.height);
}

void EXPORT(stage_set_view)(mote_stage *stage, bool given) {
  mote_view view = mote_stage_view(stage);
  view.position = mote_web_take_vec3("position", view.position);
  view.target = mote_web_take_vec3("target", view.target);
  view.fov = mote_web_take_float("fov", view.fov);
  view.orthographic = mote_web_take_flag("orthographic", view.orthographic);
  view.height = mote_web_take_float("height", view.height);
  mote_stage_set_view(stage, given ? &view : NULL);
}

void EXPORT(stage_orbit)(mote_stage *stage, float yaw, float pitch) {
  mote_view view = mote_stage_view(stage);
  mote_view_orbit(&view, yaw, pitch);
  mote_stage_set_view(stage, &view);
}

void EXPORT(stage_zoom)(mote_stage *stage, float factor) {
  mote_view view = mote_stage_view(stage);
  mote_view_zoom(&view, factor);
  mote_stage_set_view(stage, &view);
}

void EXPORT(stage_pan)(mote_stage *stage, float right, float up) {
  mote_view view = mote_stage_view(stage);
  mote_view_pan(&view, right, up);
  mote_stage_set_view(stage, &view);
}

void EXPORT(stage_camera)(mote_stage *stage, float aspect) {
  mote_view view = mote_stage_view(stage);
  mote_camera camera = mote_view_camera(&view, aspect);
  mote_web_put_camera(&camera);
}
