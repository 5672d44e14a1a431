/* A candle's flame: blue at the foot, dim round the wick, and white above it. */
#include "art/art.h"

static mote_rgba paint_candle(float x, float y, int frame, const void *context) {
  (void)frame;
  (void)context;
  static const mote_rgba ramp[] = {{1, 0.3f, 0.03f, 0},
                                   {1, 0.55f, 0.12f, 0.8f},
                                   {1, 0.85f, 0.45f, 1},
                                   {1, 0.97f, 0.82f, 1},
                                   {1, 1, 0.95f, 1}};
  float up = mote_saturate((y + 0.92f) / 1.86f);
  float width = 1.75f * sqrtf(up) * powf(1 - up, 0.8f) + 0.001f;
  float inside = mote_saturate(1 - mote_square(x / width));
  float hollow = mote_bell(mote_norm2(x / 0.5f, (up - 0.08f) / 0.26f), 1);
  float heat = inside * mote_smooth(1.05f, 0.55f, up) * (1 - 0.85f * hollow);
  mote_rgba blue = {0.2f, 0.35f, 1, mote_smooth(0, 0.35f, inside) * (0.75f - 0.6f * inside)};
  return mote_rgba_mix(blue, mote_rgba_ramp(ramp, 5, heat), mote_smooth(0.05f, 0.27f, up));
}

void mote_recipe_candle(void) {
  mote_sheet sheet = mote_sheet_create(1, 1, 64, 192);
  mote_sheet_paint(&sheet, paint_candle, NULL, 3);
  mote_sheet_clear_borders(&sheet, 2);
  mote_sheet_save(&sheet, "presets/textures/candle.png");
}
