/* Falling water, and the stone that it falls on. */
#include "art/sculpt.h"

enum { STONE = 0xcfc2a8, BRONZE = 0x9a7440, ROCK = 0x6a6c70, MOSS = 0x4f7a34 };

/* Long strands of white water, ragged at both ends. */
static mote_rgba paint_strands(float x, float y, int frame, const void *context) {
  (void)context;
  uint32_t seed = 40 + (uint32_t)frame;
  float bent = x + 0.06f * mote_paint_noise(mote_v3(2 * x, 2 * y, 0.5f), seed, NULL);
  float strands = mote_paint_fractal(mote_v3(4.5f * bent, 1.1f * y, 3.3f), 4, seed, NULL);
  float beads = mote_paint_noise(mote_v3(22 * x, 26 * y, 7.7f), seed, NULL);
  float body = 1 - mote_norm2(x, y);
  float alpha = mote_smooth(0.2f, 1.1f, body + 0.9f * strands + 0.22f * beads);
  return mote_grey(mote_saturate(0.9f + 0.3f * strands), alpha * mote_smooth(0, 0.25f, body));
}

/* A lace of foam, seen from above. */
static mote_rgba paint_foam(float x, float y, int frame, const void *context) {
  (void)context;
  uint32_t seed = 60 + (uint32_t)frame;
  float warp = mote_paint_fractal(mote_v3(2.5f * x, 2.5f * y, 0.5f), 3, seed, NULL);
  float lace = mote_paint_cells(mote_v3(5 * x + warp, 5 * y - warp, 0.5f), seed, NULL);
  float body = 1 - mote_norm2(x, y);
  return mote_grey(1, mote_smooth(0.6f, 1.15f, lace + 0.45f * body + 0.3f * warp) *
                          mote_smooth(0, 0.4f, body));
}

static void write_sheet(mote_sheet sheet, mote_art_painter *paint, const char *path) {
  mote_sheet_paint(&sheet, paint, NULL, 2);
  mote_sheet_clear_borders(&sheet, 2);
  mote_sheet_save(&sheet, path);
}

/* A rim 8 m across on a step, for water at y = 0.3, round a pedestal 1 m tall. */
static void write_basin(void) {
  enum { BLOCKS = 24 };
  mote_sculpt *s = mote_sculpt_create();
  mote_sculpt_brush(s, 0xa89e8c, 0, 0);
  mote_sculpt_lathe(s, MOTE_PAIRS({4.8f, 0}, {4.8f, 0.1f}), BLOCKS);
  mote_sculpt_brush(s, 0x1d6478, 0, 0);
  mote_sculpt_lathe(s, MOTE_PAIRS({4, 0.1f}, {4, 0.3f}), BLOCKS);
  mote_sculpt_brush(s, STONE, 0, 0);
  mote_sculpt_lathe(s,
                    MOTE_PAIRS({0.75f, 0.2f}, {0.7f, 0.42f}, {0.4f, 0.5f}, {0.3f, 0.7f},
                               {0.55f, 0.9f}, {0.55f, 1}),
                    12);
  for (int i = 0; i < BLOCKS; i++) {
    mote_sculpt_at(s, 0, 0, 0, 0, 360.0f / BLOCKS * (float)i, 0);
    mote_sculpt_brush(s, STONE, 0.08f, 0);
    mote_sculpt_box(s, 0, 0.25f, 4.05f, 1.09f, 0.3f, 0.26f);
    mote_sculpt_box(s, 0, 0.45f + 0.004f * (float)(i % 2), 4.05f, 1.11f, 0.1f, 0.42f);
  }
  mote_sculpt_save(s, "basin");
}

/* Three spouts, 120 degrees apart, with mouths 0.4 m out and 0.3 m up. The first is along +X. */
static void write_spouts(void) {
  mote_sculpt *s = mote_sculpt_create();
  mote_sculpt_brush(s, BRONZE, 0, 0);
  mote_sculpt_lathe(s, MOTE_PAIRS({0.45f, 0}, {0.42f, 0.06f}, {0.15f, 0.14f}, {0.06f, 0.4f}), 12);
  for (int i = 0; i < 3; i++) {
    mote_sculpt_at(s, 0, 0, 0, 0, 120 * (float)i, 0);
    mote_sculpt_limb(s, mote_v3(0.32f, 0.03f, 0), mote_v3(0.4f, 0.3f, 0), 0.08f, 0.05f, 8);
  }
  mote_sculpt_save(s, "spouts");
}

/* A column of weathered beds of rock, with moss on top. */
static void add_crag(mote_sculpt *s, float x, float z, float radius, float height) {
  int beds = 1 + (int)(height / 1.7f);
  float bed = height / (float)beds;
  for (int i = 0; i < beds; i++) {
    float r = radius * mote_sculpt_random(s, 0.9f, 1.1f);
    mote_sculpt_at(s, x, bed * (float)i, z, 0, mote_sculpt_random(s, 0, 360), 0);
    mote_sculpt_brush(s, ROCK, 0.2f, 0.13f);
    mote_sculpt_lathe(s, MOTE_PAIRS({0.9f * r, -0.3f}, {r, 0.5f * bed}, {0.88f * r, bed}), 6);
  }
  mote_sculpt_brush(s, MOSS, 0.2f, 0.07f);
  mote_sculpt_lathe(s, MOTE_PAIRS({0.92f * radius, bed - 0.15f}, {0.7f * radius, bed + 0.12f}), 7);
}

/* A cliff that curves round a pool, with a notch 4 m wide whose lip is at (0, 8, 0). */
static void write_cliff(void) {
  mote_sculpt *s = mote_sculpt_create();
  for (int i = -9; i <= 9; i++) {
    float x = 1.6f * (float)i;
    bool notch = i >= -1 && i <= 1;
    float z = -1.3f + (notch ? 0 : 0.4f + 0.025f * x * x);
    add_crag(s, x, z, 1.35f, notch ? 7.75f : mote_sculpt_random(s, 8.4f, 9.6f) - 0.012f * x * x);
    if (!notch) {
      add_crag(s, 1.15f * x, z + 1.4f, 1.1f, mote_sculpt_random(s, 1.5f, 6));
      add_crag(s, 1.3f * x, z + 3, mote_sculpt_random(s, 0.5f, 1), mote_sculpt_random(s, 0.3f, 1));
    }
  }
  mote_sculpt_save(s, "cliff");
}

void mote_recipe_waterworks(void) {
  write_sheet(mote_sheet_create(4, 1, 96, 256), paint_strands, "presets/textures/strands.png");
  write_sheet(mote_sheet_create(2, 2, 160, 160), paint_foam, "presets/textures/foam.png");
  write_basin();
  write_spouts();
  write_cliff();
}
