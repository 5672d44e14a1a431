#include "export/studio.h"

const char *mote_studio_open(mote_studio *studio) {
  const char *error = NULL;
  *studio = (mote_studio){.context = mote_headless_create(&error)};
  if (!studio->context) {
    return error;
  }
  studio->painter = mote_painter_create(mote_headless_loader);
  return studio->painter ? NULL : "drawing needs OpenGL 3.3, which this driver does not give";
}

void mote_studio_close(mote_studio *studio) {
  mote_painter_destroy(studio->painter);
  mote_headless_destroy(studio->context);
  *studio = (mote_studio){0};
}

mote_scene *mote_studio_scene(mote_effect *effect, const mote_play *play) {
  mote_scene *scene = mote_scene_create(NULL);
  if (!scene || !mote_scene_set_effect(scene, effect)) {
    mote_heap_exhausted();
  }
  mote_scene_set_seed(scene, play->seed);
  mote_world_set_quality(mote_scene_world(scene), (float)play->quality);
  mote_play_apply(play, mote_scene_world(scene), mote_scene_instance(scene), effect);
  return scene;
}
