/* Pixel-art sheets, in which every pixel is either solid or clear. */
#include "art/art.h"

enum { FRAMES = 8, SPRITE_SIDE = 16, RING_SIDE = 64 };

/* A tongue of flame that wags as it shrinks. Its cell is twice as tall as it is wide. */
static mote_rgba paint_tongue(float x, float y, int frame, const void *context) {
  (void)context;
  float size = 0.8f - 0.095f * (float)frame;
  float up = (2 * y + 0.9f) / size;
  float across = x / size - 0.22f * mote_maxf(up, 0) * sinf(1.3f * up - 1.2f * (float)frame);
  bool inside = up < 0 ? mote_norm2(across, up) < 1 : fabsf(across) < mote_smooth(3.5f, -0.4f, up);
  return mote_grey(1, inside ? 1 : 0);
}

/* A shaded puff that a bite from below wears down to a crescent. */
static mote_rgba paint_puff(float x, float y, int frame, const void *context) {
  (void)context;
  float t = (float)frame / (FRAMES - 1);
  bool inside = mote_norm2(x, y) < 0.9f - 0.3f * t * t;
  bool bitten = mote_norm2(x - 0.1f, y + 2.1f - 2.0f * t) < 0.68f;
  bool lit = mote_norm2(x + 0.25f, y - 0.3f) < 0.8f;
  return mote_grey(lit ? 1 : 0.72f, inside && !bitten ? 1 : 0);
}

/* A ring that spreads, thins and breaks into dashes. */
static mote_rgba paint_ring(float x, float y, int frame, const void *context) {
  (void)context;
  float left = 1 - (float)(frame + 1) / FRAMES;
  float inward = 31 - 24 * left * left - mote_norm2(x, y) * RING_SIDE / 2;
  bool gap = cosf(atan2f(y, x) * 12) > 5 * left - 0.5f;
  return mote_grey(1, inward > 0 && inward < 1 + 7 * left * left * left && !gap ? 1 : 0);
}

static void save(mote_art_painter *paint, int width, int height, const char *path) {
  mote_sheet sheet = mote_sheet_create(FRAMES, 1, width, height);
  mote_sheet_paint(&sheet, paint, NULL, 1);
  mote_sheet_save(&sheet, path);
}

void mote_recipe_pixel(void) {
  save(paint_tongue, SPRITE_SIDE, 2 * SPRITE_SIDE, "presets/textures/pixel_tongue.png");
  save(paint_puff, SPRITE_SIDE, SPRITE_SIDE, "presets/textures/pixel_puff.png");
  save(paint_ring, RING_SIDE, RING_SIDE, "presets/textures/pixel_ring.png");
}
