#include "export/clip.h"

#include "export/loop.h"
#include "host/terminal.h"
#include "stage/target.h"

#include <stdlib.h>

/* The share of a loop, at its end, in which whatever does not repeat dissolves into its start. */
static const double DISSOLVE_SHARE = 0.5;

typedef struct take {
  mote_scene *scene;
  mote_loop *loop; /* or NULL */
} take;

struct mote_clip {
  mote_clip_def def;
  mote_painter *painter;
  mote_target target;
  take main;
  take lead_in;       /* of a loop: one period earlier */
  mote_picture large; /* for supersampling */
  mote_picture other; /* the lead-in's */
  int next_frame;
  bool warned;
};

static double duration_of(const mote_clip_def *def) { return def->frame_count / def->fps; }

static take begin_take(const mote_clip_def *def) {
  take result = {.scene = mote_studio_scene(def->effect, def->play)};
  double duration = duration_of(def);
  bool whole = def->still || def->loop;
  mote_scene_frame(result.scene, (float)def->width / (float)def->height, def->start,
                   whole ? -1 : def->start + duration);
  if (def->loop) {
    result.loop = mote_loop_create(result.scene, def->play, def->start, duration);
  }
  return result;
}

static void end_take(take *ended) {
  mote_loop_destroy(ended->loop);
  mote_scene_destroy(ended->scene);
}

mote_clip *mote_clip_create(mote_studio *studio, const mote_clip_def *def) {
  mote_target target;
  if (!mote_target_create(&target, def->width * def->supersample, def->height * def->supersample)) {
    return NULL;
  }
  mote_clip *clip = mote_heap_array(1, sizeof *clip);
  *clip = (mote_clip){
      .def = *def, .painter = studio->painter, .target = target, .main = begin_take(def)};
  if (def->supersample > 1) {
    clip->large = mote_picture_create(target.width, target.height);
  }
  if (def->loop) {
    clip->lead_in = begin_take(def);
    clip->other = mote_picture_create(def->width, def->height);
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

static void paint(mote_clip *clip, mote_scene *scene, mote_picture *picture) {
  mote_paint_options options = {.framebuffer = clip->target.framebuffer,
                                .width = clip->target.width,
                                .height = clip->target.height,
                                .pixel_scale = (float)clip->def.supersample,
                                .backdrop = clip->def.backdrop,
                                .grid = clip->def.grid,
                                .overdraw = clip->def.overdraw};
  const char *error = mote_painter_draw(clip->painter, scene, &options).error;
  if (*error && !clip->warned) {
    clip->warned = true;
    mote_warn("%s", error);
  }
  mote_target_read(&clip->target, clip->large.pixels ? clip->large.pixels : picture->pixels);
  if (clip->large.pixels) {
    mote_picture_shrink(&clip->large, picture);
  }
}

/* Every frame is played, drawn or not, since what follows a moving camera depends on the steps. */
static void play_to(mote_clip *clip, int frame) {
  const mote_clip_def *def = &clip->def;
  for (; clip->next_frame <= frame; clip->next_frame++) {
    if (def->loop) {
      mote_loop_seek(clip->main.loop, clip->next_frame / def->fps);
      mote_loop_seek(clip->lead_in.loop, (clip->next_frame - def->frame_count) / def->fps);
    } else {
      mote_scene_seek(clip->main.scene, def->start + clip->next_frame / def->fps);
    }
  }
}

void mote_clip_draw(mote_clip *clip, int frame, mote_picture *picture) {
  play_to(clip, frame);
  paint(clip, clip->main.scene, picture);
  double share = 1 - (1 - (double)frame / clip->def.frame_count) / DISSOLVE_SHARE;
  if (clip->def.loop && share > 0) {
    paint(clip, clip->lead_in.scene, &clip->other);
    mote_picture_mix(picture, &clip->other, share * share * (3 - 2 * share));
  }
}
