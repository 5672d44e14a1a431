/* A night sky to stand behind a scene, and a moon to hang in one. */
#include "art/art.h"

/* Dark seas, bright craters, and a limb that hardly darkens. (x, y) is in the unit disc. */
static float moon_face(float x, float y) {
  mote_vec3 p = mote_v3(x, y, sqrtf(mote_saturate(1 - x * x - y * y)));
  float seas =
      mote_smooth(-0.12f, 0.3f,
                  mote_paint_fractal(mote_v3_along(mote_v3(0.4f, 0.3f, 0), p, 1.25f), 5, 14, NULL));
  float crater = mote_paint_cells(mote_v3_scale(p, 5), 3, NULL);
  float grain = mote_paint_fractal(mote_v3_scale(p, 11), 3, 5, NULL);
  return (0.94f - 0.27f * seas + 0.05f * grain + 0.045f * mote_bell(crater - 0.26f, 0.05f) -
          0.07f * mote_bell(crater, 0.2f)) *
         (0.88f + 0.12f * p.z);
}

static mote_rgba paint_moon(float x, float y, int frame, const void *context) {
  (void)frame;
  (void)context;
  return mote_grey(moon_face(x / 0.96f, y / 0.96f), mote_norm2(x, y) < 0.96f ? 1.0f : 0);
}

static float star_light(float x, float y) {
  const float cells = 26;
  uint32_t seed = mote_hash_mix((uint32_t)(int)floorf(x * cells), (uint32_t)(int)floorf(y * cells));
  float dx = x * cells - floorf(x * cells) - 0.15f - 0.7f * mote_draw(seed, 0);
  float dy = y * cells - floorf(y * cells) - 0.15f - 0.7f * mote_draw(seed, 1);
  float magnitude = powf(mote_draw(seed, 2), 7);
  return magnitude * mote_bell(mote_norm2(dx, dy), 0.045f + 0.03f * magnitude);
}

static mote_rgba paint_sky(float x, float y, int frame, const void *context) {
  static const mote_rgba dusk[] = {{0.2f, 0.26f, 0.39f, 1},
                                   {0.19f, 0.25f, 0.38f, 1},
                                   {0.1f, 0.15f, 0.28f, 1},
                                   {0.05f, 0.08f, 0.18f, 1},
                                   {0.02f, 0.035f, 0.1f, 1}};
  const float moon_radius = 0.075f;
  (void)frame;
  (void)context;
  x *= 16.0f / 9;
  float dx = x - 0.85f;
  float dy = y - 0.58f;
  float from_moon = mote_norm2(dx, dy);
  float moonlight = 1 / (1 + mote_square(from_moon / 0.2f));
  mote_rgba sky = mote_rgba_ramp(dusk, MOTE_COUNT_OF(dusk), (y + 1) / 2);
  sky = mote_rgba_mix(sky, (mote_rgba){0.62f, 0.72f, 0.9f, 1}, 0.45f * moonlight);
  sky = mote_rgba_mix(sky, (mote_rgba){0.95f, 0.96f, 1, 1},
                      star_light(x, y) * mote_smooth(-0.3f, 0.5f, y) * (1 - moonlight));
  if (from_moon < moon_radius * 1.1f) {
    float face = moon_face(dx / moon_radius, dy / moon_radius) + 0.07f;
    sky = mote_rgba_mix(sky, (mote_rgba){face, face, face * 0.97f, 1},
                        mote_smooth(moon_radius + 0.003f, moon_radius - 0.003f, from_moon));
  }
  /* A layer of cloud seen in perspective, with its thin edges silvered by the moon. */
  float away = 1 / (mote_maxf(y, -0.5f) + 0.9f);
  float cloud = mote_paint_fractal(mote_v3(x * away * 1.3f + 3, away * 7, 0), 6, 21, NULL) -
                0.35f * mote_bell(from_moon, 0.16f);
  mote_rgba lit =
      mote_rgba_mix((mote_rgba){0.17f, 0.22f, 0.34f, 1}, (mote_rgba){0.7f, 0.76f, 0.88f, 1},
                    mote_saturate(0.07f + 1.3f * moonlight) * mote_smooth(0.9f, 0, cloud));
  return mote_rgba_mix(sky, lit,
                       0.85f * mote_smooth(-0.05f, 0.55f, cloud) * mote_smooth(-0.4f, 0.1f, y));
}

void mote_recipe_sky(void) {
  mote_sheet sky = mote_sheet_create(1, 1, 1280, 720);
  mote_sheet_paint(&sky, paint_sky, NULL, 1);
  mote_sheet_save(&sky, "effects/textures/night_sky.png");
  mote_sheet moon = mote_sheet_create(1, 1, 256, 256);
  mote_sheet_paint(&moon, paint_moon, NULL, 3);
  mote_sheet_save(&moon, "effects/textures/moon.png");
}
