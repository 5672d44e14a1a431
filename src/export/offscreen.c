#include "export/offscreen.h"

#include "gl/api.h"

const char *mote_offscreen_open(mote_offscreen *offscreen) {
  const char *error = NULL;
  *offscreen = (mote_offscreen){.context = mote_headless_create(&error)};
  if (!offscreen->context) {
    return error;
  }
  offscreen->painter = mote_painter_create(mote_headless_loader);
  if (!offscreen->painter) {
    return "drawing needs OpenGL 3.3, which this driver does not give";
  }
  offscreen->renderer = (const char *)glGetString(GL_RENDERER);
  return NULL;
}

void mote_offscreen_close(mote_offscreen *offscreen) {
  mote_painter_destroy(offscreen->painter);
  mote_headless_destroy(offscreen->context);
  *offscreen = (mote_offscreen){0};
}

mote_stage *mote_offscreen_stage(mote_effect *effect, const mote_play *play) {
  mote_stage *stage = mote_stage_create(NULL);
  if (!stage || !mote_stage_set_effect(stage, effect)) {
    mote_heap_exhausted();
  }
  mote_stage_set_seed(stage, play->seed);
  mote_world_set_quality(mote_stage_world(stage), (float)play->quality);
  mote_play_apply(play, mote_stage_world(stage), mote_stage_instance(stage), effect);
  return stage;
}
