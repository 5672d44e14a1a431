#include "export/offscreen.h"

const char *mote_offscreen_open(mote_offscreen *offscreen) {
  const char *error = NULL;
  *offscreen = (mote_offscreen){.context = mote_headless_create(&error)};
  if (!offscreen->context) {
    return error;
  }
  offscreen->painter = mote_painter_create(mote_headless_loader);
  return offscreen->painter ? NULL : "drawing needs OpenGL 3.3, which this driver does not give";
}

void mote_offscreen_close(mote_offscreen *offscreen) {
  mote_painter_destroy(offscreen->painter);
  mote_headless_destroy(offscreen->context);
  *offscreen = (mote_offscreen){0};
}

mote_scene *mote_offscreen_scene(mote_effect *effect, const mote_play *play) {
  mote_scene *scene = mote_scene_create(NULL);
  if (!scene || !mote_scene_set_effect(scene, effect)) {
    mote_heap_exhausted();
  }
  mote_scene_set_seed(scene, play->seed);
  mote_world_set_quality(mote_scene_world(scene), (float)play->quality);
  mote_play_apply(play, mote_scene_world(scene), mote_scene_instance(scene), effect);
  return scene;
}
