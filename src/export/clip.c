#include "export/clip.h"

#include "export/fit.h"
#include "os/terminal.h"

#include <stdlib.h>

/* The share of a loop, at its end, in which whatever does not repeat dissolves into its start. */
static const double DISSOLVE_SHARE = 0.5;
/* The share of a sprite, on each side, in which strays and the faintest wisps fade out. */
static const float FEATHER_SHARE = 0.025f;

struct mote_clip {
  mote_clip_def def;
  mote_painter *painter;
  mote_target target;
  mote_view first_view;
  mote_take main;
  mote_take lead_in; /* of a loop: one period earlier */
  mote_bitmap large; /* for supersampling */
  mote_bitmap other; /* the lead-in's */
  bool fitted;       /* mote chose the framing */
  int next_frame;
  bool warned;
};

static void begin_takes(mote_clip *clip) {
  const mote_clip_def *def = &clip->def;
  mote_shot shot = mote_shot_find(def);
  clip->fitted = !mote_camera_is_placed(&shot.camera) && (!def->still || mote_clip_is_sprite(def));
  if (clip->fitted) {
    mote_fit_shot(clip->painter, def, &shot);
  }
  shot.widening /= def->camera.zoom > 0 ? def->camera.zoom : 1;
  clip->main = mote_take_begin(def, &shot);
  clip->first_view = mote_take_view(&clip->main, 0);
  clip->main.shot.widening *= (float)def->height / (float)(def->height - 2 * def->padding);
  if (def->loop) {
    clip->lead_in = mote_take_begin(def, &clip->main.shot);
    clip->other = mote_bitmap_create(def->width, def->height);
  }
}

mote_clip *mote_clip_create(mote_offscreen *offscreen, const mote_clip_def *def) {
  mote_target target;
  if (!mote_target_create(&target, def->width * def->supersample, def->height * def->supersample)) {
    return NULL;
  }
  mote_clip *clip = mote_heap_array(1, sizeof *clip);
  *clip = (mote_clip){.def = *def, .painter = offscreen->painter, .target = target};
  if (def->supersample > 1) {
    clip->large = mote_bitmap_create(target.width, target.height);
  }
  begin_takes(clip);
  return clip;
}

void mote_clip_destroy(mote_clip *clip) {
  if (clip) {
    mote_take_end(&clip->main);
    mote_take_end(&clip->lead_in);
    mote_target_destroy(&clip->target);
    free(clip->large.pixels);
    free(clip->other.pixels);
    free(clip);
  }
}

mote_view mote_clip_view(const mote_clip *clip) { return clip->first_view; }

/* Glow ends a pixel short of the padding. */
static float glow_share(const mote_clip_def *def, int side) {
  return mote_clip_is_sprite(def) ? mote_maxf((float)(side - 2 * def->padding - 2), 1) / (float)side
                                  : 0;
}

static void paint(mote_clip *clip, mote_stage *stage, mote_bitmap *picture) {
  const mote_clip_def *def = &clip->def;
  mote_paint_options options = {
      .framebuffer = clip->target.framebuffer,
      .width = clip->target.width,
      .height = clip->target.height,
      .pixel_scale = (float)def->supersample,
      .backdrop = def->backdrop,
      .additive = def->additive,
      .bloom = def->bloom,
      .glow_within = {glow_share(def, def->width), glow_share(def, def->height)},
      .grid = def->grid,
      .overdraw = def->overdraw};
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
    mote_take_seek(&clip->main, clip->next_frame / def->fps);
    if (def->loop) {
      mote_take_seek(&clip->lead_in, (clip->next_frame - def->frame_count) / def->fps);
    }
  }
}

/* With no padding, what a camera that was placed by hand cuts off is meant to be cut off. */
static void clear_edges(const mote_clip *clip, mote_bitmap *picture) {
  enum { SMALLEST_WITH_AN_EDGE = 8 };
  const mote_clip_def *def = &clip->def;
  int side = (def->width < def->height ? def->width : def->height) - 2 * def->padding;
  bool fades =
      (clip->fitted || def->padding) && mote_clip_is_sprite(def) && side >= SMALLEST_WITH_AN_EDGE;
  mote_bitmap_clear_edges(picture, def->padding + (fades && !def->padding),
                          fades ? (int)(FEATHER_SHARE * (float)side) : 0);
}

void mote_clip_draw(mote_clip *clip, int frame, mote_bitmap *picture) {
  play_to(clip, frame);
  paint(clip, clip->main.stage, picture);
  double share = 1 - (1 - (double)frame / clip->def.frame_count) / DISSOLVE_SHARE;
  if (clip->def.loop && share > 0) {
    paint(clip, clip->lead_in.stage, &clip->other);
    mote_bitmap_mix(picture, &clip->other, share * share * (3 - 2 * share));
  }
  if (clip->def.backdrop == MOTE_BACKDROP_TRANSPARENT && !clip->def.overdraw) {
    clear_edges(clip, picture);
  }
}
