#include "export/clip.h"

#include "export/fit.h"
#include "export/loop.h"
#include "os/terminal.h"

#include <stdlib.h>

enum { MAX_SCOUTED_FRAMES = 24 };

/* The share of a loop, at its end, in which whatever does not repeat dissolves into its start. */
static const double DISSOLVE_SHARE = 0.5;

typedef struct take {
  mote_stage *stage;
  mote_loop *loop; /* or NULL */
} take;

struct mote_clip {
  mote_clip_def def;
  mote_painter *painter;
  mote_target target;
  take main;
  take lead_in;      /* of a loop: one period earlier */
  mote_bitmap large; /* for supersampling */
  mote_bitmap other; /* the lead-in's */
  int next_frame;
  bool warned;
};

static double duration_of(const mote_clip_def *def) { return def->frame_count / def->fps; }

static float aspect_of(const mote_clip_def *def) { return (float)def->width / (float)def->height; }

static take begin_take(const mote_clip_def *def, const mote_framing *framing) {
  take result = {.stage = mote_offscreen_stage(def->effect, def->play)};
  if (framing) {
    mote_stage_set_framing(result.stage, framing);
  } else {
    mote_stage_frame(result.stage, aspect_of(def), def->start,
                     def->still || def->loop ? -1 : def->start + duration_of(def));
  }
  if (def->loop) {
    result.loop = mote_loop_create(result.stage, def->play, def->start, duration_of(def));
  }
  return result;
}

static void seek_take(const take *sought, const mote_clip_def *def, int frame) {
  if (sought->loop) {
    mote_loop_seek(sought->loop, frame / def->fps);
  } else {
    mote_stage_seek(sought->stage, def->start + frame / def->fps);
  }
}

static void end_take(take *ended) {
  mote_loop_destroy(ended->loop);
  mote_stage_destroy(ended->stage);
}

static take begin_framed_take(mote_painter *painter, const mote_clip_def *def) {
  take scout = begin_take(def, NULL);
  const mote_stage_camera *camera = def->effect->stage->camera;
  if (def->still ||
      (camera && (camera->has_position || camera->has_target || camera->has_height))) {
    return scout;
  }
  mote_framing framing = mote_stage_framing(scout.stage);
  mote_fit fit;
  mote_fit_begin(&fit, scout.stage, aspect_of(def));
  for (int frame = 0; frame < def->frame_count;
       frame += def->frame_count / MAX_SCOUTED_FRAMES + 1) {
    seek_take(&scout, def, frame);
    mote_fit_look(&fit, painter, scout.stage);
  }
  framing.view = mote_fit_end(&fit);
  end_take(&scout);
  return begin_take(def, &framing);
}

mote_clip *mote_clip_create(mote_offscreen *offscreen, const mote_clip_def *def) {
  mote_target target;
  if (!mote_target_create(&target, def->width * def->supersample, def->height * def->supersample)) {
    return NULL;
  }
  mote_clip *clip = mote_heap_array(1, sizeof *clip);
  *clip = (mote_clip){.def = *def,
                      .painter = offscreen->painter,
                      .target = target,
                      .main = begin_framed_take(offscreen->painter, def)};
  if (def->supersample > 1) {
    clip->large = mote_bitmap_create(target.width, target.height);
  }
  if (def->loop) {
    mote_framing framing = mote_stage_framing(clip->main.stage);
    clip->lead_in = begin_take(def, &framing);
    clip->other = mote_bitmap_create(def->width, def->height);
  }
  return clip;
}

void mote_clip_destroy(mote_clip *clip) {
  if (clip) {
    end_take(&clip->main);
    end_take(&clip->lead_in);
    mote_target_destroy(&clip->target);
    free(clip->large.pixels);
    free(clip->other.pixels);
    free(clip);
  }
}

static void paint(mote_clip *clip, mote_stage *stage, mote_bitmap *picture) {
  mote_paint_options options = {.framebuffer = clip->target.framebuffer,
                                .width = clip->target.width,
                                .height = clip->target.height,
                                .pixel_scale = (float)clip->def.supersample,
                                .backdrop = clip->def.backdrop,
                                .grid = clip->def.grid,
                                .overdraw = clip->def.overdraw};
  const char *error = mote_painter_draw(clip->painter, stage, &options).error;
  if (*error && !clip->warned) {
    clip->warned = true;
    mote_warn("%s", error);
  }
  mote_target_read(&clip->target, clip->large.pixels ? clip->large.pixels : picture->pixels);
  if (clip->large.pixels) {
    mote_bitmap_shrink(&clip->large, picture);
  }
}

/* Every frame is played, drawn or not, since what follows a moving camera depends on the steps. */
static void play_to(mote_clip *clip, int frame) {
  const mote_clip_def *def = &clip->def;
  for (; clip->next_frame <= frame; clip->next_frame++) {
    seek_take(&clip->main, def, clip->next_frame);
    if (def->loop) {
      seek_take(&clip->lead_in, def, clip->next_frame - def->frame_count);
    }
  }
}

void mote_clip_draw(mote_clip *clip, int frame, mote_bitmap *picture) {
  play_to(clip, frame);
  paint(clip, clip->main.stage, picture);
  double share = 1 - (1 - (double)frame / clip->def.frame_count) / DISSOLVE_SHARE;
  if (clip->def.loop && share > 0) {
    paint(clip, clip->lead_in.stage, &clip->other);
    mote_bitmap_mix(picture, &clip->other, share * share * (3 - 2 * share));
  }
}
