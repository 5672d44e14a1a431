/* A rainbow, with a bright sky inside it and a faint, reversed second bow outside. */
#include "art/art.h"

/* `across` runs from 0 at the violet edge to 1 at the red. */
static mote_rgba bow(float across, float strength) {
  static const mote_rgba spectrum[] = {{0.6f, 0.3f, 0.9f, 0},   {0.55f, 0.25f, 1, 0.5f},
                                       {0.15f, 0.5f, 1, 0.75f}, {0.15f, 1, 0.4f, 0.85f},
                                       {1, 0.95f, 0.15f, 1},    {1, 0.5f, 0.1f, 1},
                                       {1, 0.15f, 0.15f, 0.7f}, {1, 0.1f, 0.2f, 0}};
  mote_rgba color = mote_rgba_ramp(spectrum, 8, mote_saturate(across));
  color.a *= strength;
  return color;
}

static mote_rgba paint_rainbow(float x, float y, int frame, const void *context) {
  (void)frame;
  (void)context;
  float up = (y + 1) / 2;
  float radius = mote_norm2(x, up);
  mote_rgba color =
      radius > 0.82f ? bow((0.99f - radius) / 0.13f, 0.2f) : bow((radius - 0.68f) / 0.12f, 1);
  float sky = 0.16f * mote_smooth(0.3f, 0.69f, radius) * mote_smooth(0.73f, 0.69f, radius);
  color = mote_rgba_mix(color, mote_grey(1, 0), sky / (sky + color.a + 1e-6f));
  color.a = (bow((radius - 0.68f) / 0.12f, 1).a + bow((0.99f - radius) / 0.13f, 0.2f).a + sky) *
            mote_smooth(0, 0.4f, up);
  return color;
}

void mote_recipe_rainbow(void) {
  mote_sheet sheet = mote_sheet_create(1, 1, 512, 256);
  mote_sheet_paint(&sheet, paint_rainbow, NULL, 2);
  mote_sheet_clear_borders(&sheet, 2);
  mote_sheet_save(&sheet, "presets/textures/rainbow.png");
}
