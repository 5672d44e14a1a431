#include "export/fit.h"

enum { SIDE = 128, FAINTEST_ALPHA = 6, MARGIN_PIXELS = 2 };
/* A sprite's frames are few, and one flash that is missed would be cut off. */
enum { MOST_LOOKS = 24, MOST_LOOKS_AT_A_SPRITE = 128 };
static const float WIDEST = 1.8f, ROOM_FOR_GLOW = 1.15f;

/* The pixels that anything has covered, in x and y. */
typedef struct cover {
  int low[2], high[2];
} cover;

/* In sizes of the picture as the stage framed it. */
typedef struct box {
  float center[2], size[2];
} box;

static void note(cover *seen, const mote_bitmap *picture) {
  for (int i = 0; i < picture->width * picture->height; i++) {
    const int at[2] = {i % picture->width, picture->height - 1 - i / picture->width};
    for (int axis = 0; axis < 2 && picture->pixels[4 * i + 3] >= FAINTEST_ALPHA; axis++) {
      seen->low[axis] = at[axis] < seen->low[axis] ? at[axis] : seen->low[axis];
      seen->high[axis] = at[axis] > seen->high[axis] ? at[axis] : seen->high[axis];
    }
  }
}

/* False if nothing was seen, or it reached the edge even of the widest picture. */
static bool measure(const cover *seen, const mote_bitmap *picture, box *found) {
  const int sides[2] = {picture->width, picture->height};
  for (int axis = 0; axis < 2; axis++) {
    int low = seen->low[axis];
    int high = seen->high[axis] + 1;
    if (low >= high || low == 0 || high == sides[axis]) {
      return false;
    }
    float pixel = WIDEST / (float)sides[axis];
    found->center[axis] = (float)(low + high - sides[axis]) / 2 * pixel;
    found->size[axis] = (float)(high - low + 2 * MARGIN_PIXELS) * pixel;
  }
  return true;
}

static bool is_inside(const box *found) {
  return 2 * fabsf(found->center[0]) + found->size[0] <= 1 &&
         2 * fabsf(found->center[1]) + found->size[1] <= 1;
}

void mote_fit_shot(mote_painter *painter, const mote_clip_def *def, mote_shot *shot) {
  static const mote_bloom_override no_bloom = {0};
  bool sprite = mote_clip_is_sprite(def);
  bool glows = mote_bloom_is_on(def->effect->stage, def->bloom);
  mote_shot wide = *shot;
  wide.widening = WIDEST;
  mote_take take = mote_take_begin(def, &wide);
  mote_glance glance = mote_glance_create(SIDE, mote_clip_aspect(def));
  cover all = {.low = {SIDE, SIDE}}, particles = all;
  int stride = def->frame_count / (sprite ? MOST_LOOKS_AT_A_SPRITE : MOST_LOOKS) + 1;
  for (int frame = 0; frame < def->frame_count; frame += stride) {
    mote_take_seek(&take, frame / def->fps);
    mote_glance_at(&glance, painter, &take, def->bloom);
    note(&all, &glance.picture);
    if (sprite && glows) {
      mote_glance_at(&glance, painter, &take, &no_bloom);
      note(&particles, &glance.picture);
    }
  }
  /* A strong glow has no end. A sprite then holds the particles, and fades the glow out. */
  box found;
  bool holds_all = measure(&all, &glance.picture, &found);
  if ((holds_all || measure(&particles, &glance.picture, &found)) &&
      !(def->still && holds_all && is_inside(&found))) {
    shot->pan[0] = found.center[0] * mote_clip_aspect(def);
    shot->pan[1] = found.center[1];
    shot->widening =
        mote_maxf(mote_maxf(found.size[0], found.size[1]) * (holds_all ? 1 : ROOM_FOR_GLOW), 1);
  }
  mote_glance_destroy(&glance);
  mote_take_end(&take);
}
