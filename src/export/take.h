/* One run through a clip, with its camera. A clip needs several: to find its fullest moment, to fit
 * its framing, to draw, and for a loop's dissolve. */
#ifndef MOTE_EXPORT_TAKE_H
#define MOTE_EXPORT_TAKE_H

#include "export/clip.h"
#include "export/loop.h"
#include "stage/target.h"

/* Where a clip is seen from. The camera may move with time, so the view is worked out for each
 * frame: `camera` is laid over `framed`, and the result is panned and then widened. */
typedef struct mote_shot {
  mote_stage_camera camera;
  mote_view framed;
  float pan[2]; /* right and up, in heights of the picture */
  float widening;
} mote_shot;

typedef struct mote_take {
  const mote_clip_def *def;
  mote_shot shot;
  mote_stage *stage;
  mote_loop *loop; /* or NULL */
} mote_take;

/* The stage's own framing of the clip, with the overrides, for the part inside the padding. */
mote_shot mote_shot_find(const mote_clip_def *def);

mote_take mote_take_begin(const mote_clip_def *def, const mote_shot *shot);
void mote_take_end(mote_take *take); /* accepts a zeroed one */
/* Goes to `seconds` after the clip's start. In a loop that only grows, and may be negative. */
void mote_take_seek(const mote_take *take, double seconds);
mote_view mote_take_view(const mote_take *take, double seconds);

/* Draws the particles alone, small, to measure them. The pixels last until the next look. */
typedef struct mote_glance {
  mote_target target;
  mote_bitmap picture;
} mote_glance;

mote_glance mote_glance_create(int longer_side, float aspect);
void mote_glance_destroy(mote_glance *glance);
void mote_glance_at(mote_glance *glance, mote_painter *painter, const mote_take *take,
                    const mote_bloom_override *bloom);

#endif
