/* The land of the death hill scene. A level road runs along X at z = 5, and steps climb from it to
 * the crest at (5, 4.6, -13). */
#include "art/sculpt.h"

static float hump(float x, float z, float width, float depth) {
  return mote_bell(mote_norm2(x / width, z / depth), 1);
}

static float land_height(float x, float z) {
  float hills = 4.6f * hump(x - 5, z + 13, 10, 8.5f) + 2.4f * hump(x + 17, z + 20, 11, 10);
  float far = mote_smooth(-28, -70, z) *
              (7 + 7 * mote_paint_fractal(mote_v3(x / 30, z / 30, 0), 3, 8, NULL));
  return hills * mote_smooth(3.5f, -3, z) + far;
}

/* The steps' x at a given z. */
static float trail_x(float z) {
  return 5 - 4.2f * mote_smooth(-11, 3, z) + 1.1f * sinf((z + 11) * 0.45f);
}

/* 1 on bare earth, and 0 in the grass. */
static float bareness(float x, float z) {
  float edge = 0.35f * mote_paint_noise(mote_v3(x * 0.7f, z * 0.7f, 0), 2, NULL);
  float road = mote_smooth(1.5f, 0.8f, fabsf(z - 5) + edge);
  float yard = mote_smooth(2.8f, 1.4f, mote_norm2(x + 4.8f, z - 2) + edge);
  float trail = z > -12 && z < 5 ? mote_smooth(1.1f, 0.4f, fabsf(x - trail_x(z)) + edge) : 0;
  return mote_maxf(road, mote_maxf(yard, trail));
}

static mote_rgba grass_color(float x, float z) {
  float dry = mote_paint_fractal(mote_v3(x * 0.25f, z * 0.25f, 0), 3, 4, NULL);
  return mote_rgba_mix(mote_hex(0x435c38), mote_hex(0x77783f), mote_smooth(-0.5f, 0.7f, dry));
}

/* The grid is fine in the middle and coarse far away. */
static float spread(int index, int count, float near, float far) {
  float t = 2 * (float)index / (float)(count - 1) - 1;
  return near * t + far * powf(t, 7);
}

static void add_land(mote_sculpt *s) {
  enum { COLUMNS = 64, ROWS = 64 };
  for (int i = 0; i < COLUMNS * ROWS; i++) {
    float x = spread(i % COLUMNS, COLUMNS, 20, 70) + 0.3f * (mote_draw(1, i) - 0.5f);
    float z = spread(i / COLUMNS, ROWS, 19, 60) - 3 + 0.3f * (mote_draw(2, i) - 0.5f);
    float bare = bareness(x, z);
    s->color = mote_rgba_mix(grass_color(x, z), mote_hex(0x8a7458), bare);
    float bump = (mote_draw(3, i) - 0.5f) * mote_mixf(0.14f, 0.04f, bare);
    mote_sculpt_vertex_add(s, mote_v3(x, land_height(x, z) + bump, z),
                           0.93f + 0.14f * mote_draw(4, i));
    if (i % COLUMNS && i >= COLUMNS) {
      mote_sculpt_triangle(s, i, i - COLUMNS, i - COLUMNS - 1);
      mote_sculpt_triangle(s, i, i - COLUMNS - 1, i - 1);
    }
  }
}

static void stand_at(mote_sculpt *s, float x, float z, float tilt) {
  float yaw = mote_sculpt_random(s, 0, 360);
  mote_sculpt_at(s, x, land_height(x, z), z, mote_sculpt_random(s, -tilt, tilt), yaw, 0);
}

static void add_tuft(mote_sculpt *s, float x, float z) {
  s->color = grass_color(x, z);
  for (int blade = 0; blade < 5; blade++) {
    stand_at(s, x, z, 8);
    float height = mote_sculpt_random(s, 0.16f, 0.44f);
    int left = mote_sculpt_vertex_add(s, mote_v3(-0.028f, -0.06f, 0.04f), 0.7f);
    mote_sculpt_vertex_add(s, mote_v3(0.028f, -0.06f, 0.04f), 0.7f);
    mote_sculpt_vertex_add(s, mote_v3(0, height, 0.2f), 1.35f);
    mote_sculpt_triangle(s, left, left + 1, left + 2);
    mote_sculpt_triangle(s, left, left + 2, left + 1);
  }
}

static void add_scatter(mote_sculpt *s) {
  for (int i = 0; i < 900; i++) {
    float z = 12 - 25 * mote_square(mote_draw(5, i)) * 0.8f - 5 * mote_draw(8, i);
    float x = (2 * mote_draw(6, i) - 1) * (14 - 0.7f * z);
    float size = powf(mote_draw(7, i), 4);
    bool bare = bareness(x, z) > 0.4f;
    mote_sculpt_brush(s, 0x74726f, 0.2f, 0);
    if (i % 9 == 0) {
      stand_at(s, x, z, 15);
      mote_sculpt_stone(s, bare ? 0.07f : 0.13f + 0.5f * size, bare ? 0.06f : 0.13f + 0.42f * size);
    } else if (!bare && mote_paint_noise(mote_v3(x * 0.6f, z * 0.6f, 0), 9, NULL) > -0.25f) {
      add_tuft(s, x, z);
    }
  }
}

static void add_steps(mote_sculpt *s) {
  mote_sculpt_brush(s, 0x8b8883, 0.16f, 0.04f);
  for (int i = 0; i < 22; i++) {
    float z = -10.8f + 0.58f * (float)i;
    float x = trail_x(z);
    mote_sculpt_at(s, x, land_height(x, z), z, 0, 50 * (trail_x(z + 0.5f) - trail_x(z - 0.5f)), 0);
    mote_sculpt_box(s, 0, -0.1f, 0, 1.1f + 0.3f * mote_draw(9, i), 0.36f, 0.5f);
  }
}

/* A leaning fence of pales at the hill's foot, open where the steps go through. */
static void add_fence(mote_sculpt *s) {
  mote_vec3 last = {0};
  for (int i = 0; i < 34; i++) {
    float x = 2.4f + 0.4f * (float)i;
    float z = 2.4f - 0.016f * mote_square(x - 4);
    float y = land_height(x, z);
    float height = i % 5 ? 0.75f + 0.25f * mote_draw(10, i) : 1.2f;
    float half = i % 5 ? 0.055f : 0.075f;
    mote_sculpt_brush(s, 0x5d4f42, 0.2f, 0.008f);
    mote_sculpt_at(s, x, y, z, 14 * (mote_draw(11, i) - 0.5f), 0, 20 * (mote_draw(12, i) - 0.5f));
    if (i % 5 == 0 || mote_draw(13, i) > 0.2f) {
      mote_sculpt_slab(s,
                       MOTE_PAIRS({-half, -0.2f}, {half, -0.2f}, {half, height - 0.12f},
                                  {0, height}, {-half, height - 0.12f}),
                       i % 5 ? 0.04f : 0.14f);
    }
    if (i % 5 == 0) {
      mote_vec3 rail = mote_v3(x, y + 0.45f + 0.3f * mote_draw(14, i), z - 0.06f);
      mote_sculpt_at(s, 0, 0, 0, 0, 0, 0);
      if (i) {
        mote_sculpt_limb(s, last, rail, 0.05f, 0.05f, 4);
      }
      last = rail;
    }
  }
}

void mote_recipe_hillside(void) {
  mote_sculpt *s = mote_sculpt_create();
  add_land(s);
  add_scatter(s);
  add_steps(s);
  add_fence(s);
  mote_sculpt_save(s, "hillside");
}
