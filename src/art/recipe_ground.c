/* Ground textures that repeat without a seam. Each is a height and a colour, shaded from above. */
#include "art/sculpt.h"

/* u and v repeat every 1. The alpha of the result is the height. */
typedef mote_rgba surface(float u, float v);

static float fractal(float u, float v, int features, int octaves, uint32_t seed) {
  const int period[3] = {features, features, 0};
  return mote_paint_fractal(mote_v3(u * (float)features, v * (float)features, 0), octaves, seed,
                            period);
}

static float cells(float u, float v, int features, uint32_t seed) {
  const int period[3] = {features, features, 0};
  return mote_paint_cells(mote_v3(u * (float)features, v * (float)features, 0.5f), seed, period);
}

static mote_rgba dirt(float u, float v) {
  float lumps = fractal(u, v, 8, 5, 1);
  float pebble = mote_smooth(
      0.3f, 0.16f,
      cells(u + 0.022f * fractal(u, v, 20, 2, 13), v + 0.022f * fractal(u, v, 20, 2, 14), 14, 2));
  mote_rgba earth =
      mote_rgba_mix(mote_hex(0x4f3f30), mote_hex(0x75614a), 0.5f + 0.4f * fractal(u, v, 3, 6, 3));
  mote_rgba ink = mote_rgba_mix(earth, mote_hex(0x837a70), pebble * 0.45f);
  ink.a = 1.1f * lumps + 0.7f * pebble + 0.3f * fractal(u, v, 48, 2, 15);
  return ink;
}

static mote_rgba grass(float u, float v) {
  float blades = fractal(u + 0.015f * fractal(u, v, 12, 1, 4), v, 40, 3, 5);
  mote_rgba ink =
      mote_rgba_mix(mote_hex(0x35502a), mote_hex(0x687a3a),
                    mote_saturate(0.45f + 0.3f * fractal(u, v, 4, 3, 6) + 0.4f * blades));
  ink.a = 0.25f * blades;
  return ink;
}

static mote_rgba snow(float u, float v) {
  mote_rgba ink = mote_hex(0xe2eaf6);
  ink.a = 1.8f * fractal(u, v, 3, 4, 7) + 0.05f * fractal(u, v, 64, 2, 8);
  return ink;
}

static mote_rgba paving(float u, float v) {
  float row = floorf(v * 4);
  float along = u * 3 + mote_draw(9, (int)row & 3);
  float slab = floorf(along);
  float inset =
      mote_minf((0.5f - fabsf(along - slab - 0.5f)) / 3, (0.5f - fabsf(v * 4 - row - 0.5f)) / 4);
  float wear = fractal(u, v, 10, 5, 10);
  float top = mote_smooth(0.001f, 0.014f, inset + 0.004f * wear);
  float tone = mote_draw(11, ((int)row & 3) * 3 + ((int)slab + 3) % 3);
  mote_rgba stone = mote_rgba_mix(mote_hex(0x66656a), mote_hex(0x8d8880),
                                  tone * 0.8f + 0.3f * fractal(u, v, 5, 4, 12));
  mote_rgba ink = mote_rgba_mix(mote_hex(0x33312e), stone, top);
  ink.a = 0.8f * top + 0.7f * wear;
  return ink;
}

static mote_rgba paint_ground(float x, float y, int frame, const void *context) {
  surface *at = *(surface *const *)context;
  (void)frame;
  mote_rgba ink = at((x + 1) / 2, (y + 1) / 2);
  float light = 1 + 0.55f * (ink.a - at((x + 1) / 2 - 0.002f, (y + 1) / 2 + 0.003f).a);
  return (mote_rgba){ink.r * light, ink.g * light, ink.b * light, 1};
}

static void write_ground(surface *at, int coarseness, const char *path) {
  mote_sheet sheet = mote_sheet_create(1, 1, 256, 256);
  sheet.coarseness = coarseness;
  mote_sheet_paint(&sheet, paint_ground, &at, 2);
  mote_sheet_save(&sheet, path);
}

void mote_recipe_ground(void) {
  write_ground(dirt, 2, "effects/textures/dirt.png");
  write_ground(grass, 3, "effects/textures/grass.png");
  write_ground(snow, 1, "effects/textures/snow.png");
  write_ground(paving, 2, "effects/textures/paving.png");
}
