/* Sprites for weapons and what they leave: muzzle flames, splats, a burst of rays and cracks. */
#include "art/art.h"

/* Noise that depends mostly on the direction from the centre. */
static float spokes(float x, float y, float features, float twist, int octaves, uint32_t seed) {
  float radius = mote_norm2(x, y) + 1e-4f;
  mote_vec3 p = mote_v3(x / radius * features, y / radius * features, radius * twist + 0.3f);
  return mote_paint_fractal(p, octaves, seed, NULL);
}

/* A ragged spearhead of flame that points up from the bottom of its cell. */
static mote_rgba paint_muzzle(float x, float y, int frame, const void *context) {
  (void)context;
  static const mote_rgba ramp[] = {{0.8f, 0.15f, 0.02f, 0},
                                   {1, 0.42f, 0.08f, 0.7f},
                                   {1, 0.7f, 0.25f, 0.95f},
                                   {1, 0.9f, 0.6f, 1},
                                   {1, 1, 0.92f, 1}};
  uint32_t seed = 30 + (uint32_t)frame;
  float along = mote_saturate((y + 0.95f) / 1.9f);
  float width = 2.3f * powf(along, 0.75f) * powf(1 - along, 1.25f) + 0.02f;
  float feathers = spokes(x * 0.5f, y + 1.1f, 13, 2.6f, 3, seed);
  float lumps = mote_paint_fractal(mote_v3(x * 3, y * 4.5f, 0.5f), 3, seed + 8, NULL);
  float heat = (1 - fabsf(x) / width) * (1.1f - 0.6f * along) + 0.45f * feathers + 0.25f * lumps;
  heat *= mote_smooth(0, 0.03f, along) * mote_smooth(1, 0.8f, along);
  return mote_rgba_ramp(ramp, 5, mote_saturate(heat * mote_smooth(1, 0.75f, fabsf(x))));
}

/* How deep the liquid lies: a pool, with fingers that end in beads, among stray drops. */
static float splat_depth(float x, float y, uint32_t seed) {
  float bent_x = x + 0.07f * mote_paint_noise(mote_v3(x * 4, y * 4, 0.5f), seed, NULL);
  float bent_y = y + 0.07f * mote_paint_noise(mote_v3(x * 4, y * 4, 7.5f), seed, NULL);
  float depth = 1.6f * mote_bell(mote_norm2(bent_x, bent_y), 0.25f);
  for (int i = 0; i < 44; i++) {
    float angle = mote_draw(seed, i) * MOTE_TURN;
    float reach = 0.3f + 0.55f * mote_draw(seed + 1, i);
    float tip_x = cosf(angle) * reach;
    float tip_y = sinf(angle) * reach;
    float bead = 0.014f + 0.04f * powf(mote_draw(seed + 2, i), 3);
    depth += mote_bell(mote_norm2(bent_x - tip_x, bent_y - tip_y), bead);
    if (i < 13) {
      float share = mote_saturate(mote_norm2(x, y) / reach);
      depth += 0.6f * mote_bell(mote_segment_distance(bent_x, bent_y, 0, 0, tip_x, tip_y),
                                mote_mixf(0.09f, 0.01f, share));
    }
  }
  return depth * (1 + 0.8f * mote_paint_fractal(mote_v3(x * 7, y * 7, 2.5f), 2, seed, NULL));
}

/* Thin parts have a little less alpha, so erosion tears it into strings and beads. */
static mote_rgba paint_splat(float x, float y, int frame, const void *context) {
  (void)context;
  uint32_t seed = 50 + 4 * (uint32_t)frame;
  float depth = splat_depth(x, y, seed);
  float slope = expf(-1.5f * depth) - expf(-1.5f * splat_depth(x + 0.012f, y - 0.016f, seed));
  float holes = mote_paint_cells(mote_v3(x * 6, y * 6, 0.5f), seed, NULL);
  return mote_grey(mote_saturate(0.85f + 0.6f * slope - 0.3f * mote_smooth(0.4f, 4, depth)),
                   mote_smooth(0.28f, 0.4f, depth) * mote_saturate(0.68f + 0.45f * holes));
}

static mote_rgba paint_rays(float x, float y, int frame, const void *context) {
  (void)frame;
  (void)context;
  float radius = mote_norm2(x, y);
  float length = mote_clampf(0.5f + 0.8f * spokes(x, y, 4.5f, 0, 3, 70), 0.2f, 0.98f);
  float ray = mote_saturate(1 - radius / length);
  return mote_grey(1, mote_saturate(1.2f * ray * sqrtf(ray) + 0.15f * mote_bell(radius, 0.45f)));
}

/* Fissures that run out from the centre, and a few that run round it. */
static mote_rgba paint_cracks(float x, float y, int frame, const void *context) {
  (void)frame;
  (void)context;
  float bent_x = x + 0.09f * mote_paint_fractal(mote_v3(x * 5, y * 5, 0.5f), 4, 80, NULL);
  float bent_y = y + 0.09f * mote_paint_fractal(mote_v3(x * 5, y * 5, 0.5f), 4, 81, NULL);
  float radius = mote_norm2(x, y);
  float nearest = 1;
  for (int i = 0; i < 26; i++) {
    float angle = ((float)(i % 13) + 0.7f * mote_draw(82, i % 13)) / 13 * MOTE_TURN;
    float from = i < 13 ? 0 : 0.15f + 0.35f * mote_draw(83, i);
    float to = i < 13 ? 0.55f + 0.4f * mote_draw(84, i) : from + 0.3f * mote_draw(84, i);
    float end = i < 13 ? angle : angle + 0.5f;
    float gap = mote_segment_distance(bent_x, bent_y, from * cosf(angle), from * sinf(angle),
                                      to * cosf(end), to * sinf(end));
    nearest = mote_minf(nearest, gap * (i < 13 ? 1 : 1.6f));
  }
  float fade = mote_smooth(0.98f, 0.1f, radius);
  return mote_grey(1, fade * (0.75f * mote_bell(nearest, 0.006f + 0.016f * fade) +
                              0.25f * mote_bell(nearest, 0.06f)));
}

static void save(mote_sheet sheet, mote_art_painter *paint, const char *path) {
  sheet.coarseness = 3;
  mote_sheet_paint(&sheet, paint, NULL, 2);
  mote_sheet_clear_borders(&sheet, 3);
  mote_sheet_save(&sheet, path);
}

void mote_recipe_combat(void) {
  save(mote_sheet_create(4, 1, 96, 192), paint_muzzle, "presets/textures/muzzle.png");
  save(mote_sheet_create(2, 2, 160, 160), paint_splat, "presets/textures/splat.png");
  save(mote_sheet_create(1, 1, 256, 256), paint_rays, "presets/textures/rays.png");
  save(mote_sheet_create(1, 1, 320, 320), paint_cracks, "presets/textures/cracks.png");
}
