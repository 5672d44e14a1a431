#include "export/take.h"

#include <stdlib.h>

mote_shot mote_shot_find(const mote_clip_def *def) {
  mote_shot shot = {.camera = mote_camera_overridden(def->effect->stage->camera, &def->camera),
                    .widening = 1};
  mote_stage *stage = mote_offscreen_stage(def->effect, def->play);
  shot.framed = mote_framing_find(
      mote_stage_player(stage), &shot.camera, def->camera.has_angle ? &def->camera.angle : NULL,
      mote_clip_aspect(def), def->start,
      def->still || def->loop ? -1 : def->start + mote_clip_seconds(def));
  mote_stage_destroy(stage);
  return shot;
}

static mote_view view_at(const mote_take *take, double time) {
  const mote_shot *shot = &take->shot;
  mote_uniforms uniforms = mote_player_sync(mote_stage_player(take->stage), time);
  mote_view view = mote_framing_apply(&shot->framed, &shot->camera, &uniforms);
  mote_view_pan(&view, shot->pan[0], shot->pan[1]);
  mote_view_widen(&view, shot->widening);
  return view;
}

mote_view mote_take_view(const mote_take *take, double seconds) {
  const mote_clip_def *def = take->def;
  return view_at(take, def->start + (def->loop ? mote_clip_seconds(def) : 0) + seconds);
}

mote_take mote_take_begin(const mote_clip_def *def, const mote_shot *shot) {
  mote_take take = {def, *shot, mote_offscreen_stage(def->effect, def->play), NULL};
  mote_view view = view_at(&take, def->start);
  mote_stage_set_view(take.stage, &view);
  if (def->loop) {
    take.loop = mote_loop_create(take.stage, def->play, def->start, mote_clip_seconds(def));
  }
  return take;
}

void mote_take_end(mote_take *take) {
  mote_loop_destroy(take->loop);
  mote_stage_destroy(take->stage);
}

void mote_take_seek(const mote_take *take, double seconds) {
  mote_view view = mote_take_view(take, seconds);
  mote_stage_set_view(take->stage, &view);
  if (take->loop) {
    mote_loop_seek(take->loop, seconds);
  } else {
    mote_stage_seek(take->stage, take->def->start + seconds);
  }
}

static int share_of(int side, float share) {
  return (int)lroundf(mote_clampf((float)side * share, 1, (float)side));
}

mote_glance mote_glance_create(int longer_side, float aspect) {
  mote_glance glance = {.picture = mote_bitmap_create(share_of(longer_side, aspect),
                                                      share_of(longer_side, 1 / aspect))};
  if (!mote_target_create(&glance.target, glance.picture.width, glance.picture.height)) {
    mote_heap_exhausted();
  }
  return glance;
}

void mote_glance_destroy(mote_glance *glance) {
  mote_target_destroy(&glance->target);
  free(glance->picture.pixels);
}

void mote_glance_at(mote_glance *glance, mote_painter *painter, const mote_take *take,
                    const mote_bloom_override *bloom) {
  mote_painter_draw(painter, take->stage,
                    &(mote_paint_options){.framebuffer = glance->target.framebuffer,
                                          .width = glance->target.width,
                                          .height = glance->target.height,
                                          .backdrop = MOTE_BACKDROP_TRANSPARENT,
                                          .bloom = bloom});
  mote_target_read(&glance->target, glance->picture.pixels);
}
