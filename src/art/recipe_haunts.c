/* What haunts the death hill: a wraith whose shroud ripples, and a bat. Both sheets loop. */
#include "art/art.h"

enum { WRAITH_FRAMES = 12, BAT_FRAMES = 8 };

static float oval(float x, float y, float width, float height) {
  return mote_norm2(x / width, y / height);
}

static mote_rgba paint_wraith(float x, float y, int frame, const void *context) {
  static const int period[3] = {0, 0, 2};
  (void)context;
  float phase = (float)frame / WRAITH_FRAMES;
  float down = mote_saturate((0.6f - y) / 1.55f);
  x = x / 2 + 0.12f * down * sinf(y * 5 + phase * MOTE_TURN);
  float width = 0.13f + 0.2f * mote_smooth(0.58f, 0.15f, y) - 0.3f * mote_smooth(0.2f, -1.2f, y);
  float folds =
      mote_paint_fractal(mote_v3(x / (width + 0.1f) * 4 + 9, y * 1.3f, phase * 2), 3, 6, period);
  float across = fabsf(x) / width + 0.25f * folds * down;
  float shroud = mote_smooth(1.12f, 0.82f, across) * mote_smooth(0.66f, 0.5f, y) *
                 (0.42f + 0.3f * across * across + 0.34f * folds) *
                 mote_smooth(1.05f, 0.15f, down + 0.55f * down * folds);
  /* A peaked hood with nothing in it but eyes. */
  float hood = oval(x, y - 0.64f, 0.17f - 0.24f * mote_maxf(y - 0.58f, 0), 0.3f);
  float cowl =
      mote_smooth(1.1f, 0.85f, hood) * mote_smooth(0.38f, 0.6f, y) * (0.6f + 0.15f * folds);
  float opening = mote_smooth(0.75f, 1.1f, oval(x, y - 0.61f, 0.098f, 0.15f));
  float side = fabsf(x) - 0.042f;
  float eyes = 1.5f * mote_bell(oval(side, y - 0.645f - 0.5f * side, 0.022f, 0.014f), 1);
  float aura = 0.13f * mote_bell(oval(x, y - 0.4f, 0.3f, 0.42f), 1);
  return mote_grey(1, (mote_maxf(shroud, cowl) + aura) * opening + eyes);
}

static mote_rgba paint_bat(float x, float y, int frame, const void *context) {
  (void)context;
  float beat = (float)frame / BAT_FRAMES * MOTE_TURN;
  float out = fabsf(x) / (0.8f + 0.12f * cosf(2 * beat));
  y += 0.08f * sinf(beat);
  float leading = 0.08f + 0.22f * sinf(out * 3) + 0.5f * out * sinf(beat - 0.9f * out);
  float chord = 0.46f * (1 - out * out) - 0.14f * fabsf(sinf(out * 9.4f));
  bool wing = out < 1 && y < leading && y > leading - mote_maxf(chord, 0.05f);
  bool body =
      oval(x, y + 0.1f, 0.11f, 0.28f) < 1 || oval(fabsf(x) - 0.07f, y - 0.18f, 0.04f, 0.13f) < 1;
  return mote_grey(1, wing || body ? 1.0f : 0);
}

void mote_recipe_haunts(void) {
  mote_sheet wraith = mote_sheet_create(WRAITH_FRAMES / 2, 2, 96, 192);
  mote_sheet_paint(&wraith, paint_wraith, NULL, 2);
  mote_sheet_clear_borders(&wraith, 6);
  mote_sheet_save(&wraith, "effects/textures/wraith.png");
  mote_sheet bat = mote_sheet_create(BAT_FRAMES / 2, 2, 64, 64);
  mote_sheet_paint(&bat, paint_bat, NULL, 4);
  mote_sheet_save(&bat, "effects/textures/bat.png");
}
