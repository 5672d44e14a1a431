/* The hut, the shrine and the graves. Each faces +Z and reaches a little below y = 0, so that it
 * can stand on a slope. */
#include "art/sculpt.h"

enum {
  STONE = 0x8b8a88,
  DARK_STONE = 0x5f6063,
  TIMBER = 0x43301f,
  BOARD = 0x6b4c30,
  IRON = 0x2b2a2c
};

/* A lit window in a wall that faces +Z at the current place. */
static void add_window(mote_sculpt *s, float width, float height) {
  mote_sculpt_brush(s, 0x402000, 0, 0);
  s->glowing = true;
  mote_sculpt_box(s, 0, 0, 0, width, height, 0.06f);
  mote_sculpt_brush(s, TIMBER, 0.1f, 0.004f);
  for (int i = -1; i <= 1; i++) {
    float bar = i ? 0.09f : 0.045f;
    mote_sculpt_box(s, (float)i * width / 2, 0, 0.03f, bar, height, 0.1f);
    mote_sculpt_box(s, 0, (float)i * height / 2, 0.03f, width + (i ? 0.2f : 0), bar,
                    i < 0 ? 0.22f : 0.11f);
  }
}

/* Courses of stones along X, at the current place. */
static void add_masonry(mote_sculpt *s, float width, int courses, float depth) {
  int count = (int)(width / 0.42f + 0.5f);
  for (int i = 0; i < courses * count; i++) {
    int course = i / count;
    float x =
        (((float)(i % count) + 0.5f) / (float)count - 0.5f) * width + (course % 2 ? 0.04f : -0.04f);
    mote_sculpt_box(s, x, 0.12f + 0.25f * (float)course, 0, width / (float)count - 0.02f, 0.235f,
                    depth);
  }
}

static void add_hut_walls(mote_sculpt *s) {
  mote_sculpt_brush(s, 0xb3a284, 0, 0);
  mote_sculpt_slab(
      s, MOTE_PAIRS({-1.8f, -0.6f}, {1.8f, -0.6f}, {1.8f, 2.2f}, {0, 4.1f}, {-1.8f, 2.2f}), 4.4f);
  for (int side = 0; side < 4; side++) {
    float out = side % 2 ? 1.8f : 2.2f;
    float half = 4 - out;
    float angle = (float)side * MOTE_TURN / 4;
    mote_sculpt_at(s, out * sinf(angle), 0, out * cosf(angle), 0, 90 * (float)side, 0);
    mote_sculpt_brush(s, DARK_STONE, 0.25f, 0.025f);
    add_masonry(s, 2 * half + 0.1f, 2, 0.2f);
    mote_sculpt_brush(s, TIMBER, 0.15f, 0.012f);
    mote_sculpt_box(s, half, 1.3f, 0, 0.22f, 1.8f, 0.22f);
    mote_sculpt_box(s, 0, 2.2f, 0, 2 * half + 0.2f, 0.18f, 0.18f);
    mote_sculpt_box(s, side ? -0.75f : -0.12f, 1.3f, 0, 0.13f, 1.8f, 0.12f);
    if (side % 2) {
      mote_sculpt_limb(s, mote_v3(-half, 0.5f, 0), mote_v3(-0.75f, 2.15f, 0), 0.08f, 0.08f, 4);
      mote_sculpt_box(s, 1.3f, 1.3f, 0, 0.13f, 1.8f, 0.12f);
    } else {
      mote_sculpt_limb(s, mote_v3(-1.1f, 2.25f, 0), mote_v3(-0.6f, 3.4f, 0), 0.07f, 0.07f, 4);
      mote_sculpt_limb(s, mote_v3(1.1f, 2.25f, 0), mote_v3(0.6f, 3.4f, 0), 0.07f, 0.07f, 4);
    }
  }
}

/* Overlapping shingles, on a ridge that sags. */
static void add_hut_roof(mote_sculpt *s, uint32_t color) {
  enum { COURSES = 7, SHINGLES = 10 };
  for (int side = -1; side <= 1; side += 2) {
    for (int i = 0; i < COURSES * SHINGLES; i++) {
      int course = i / SHINGLES;
      float down = ((float)course + 0.45f) / COURSES;
      float z = ((float)(i % SHINGLES) - 4.5f) * 0.52f + (course % 2 ? 0.06f : -0.06f);
      mote_sculpt_at(s, (float)side * 2.25f * down,
                     4.27f - 2.3f * down + 0.025f * z * z * (1 - down), z, 0, 0, (float)side * -38);
      mote_sculpt_brush(s, color, color > 0xc00000 ? 0.02f : 0.2f, 0.025f);
      mote_sculpt_box(s, 0, 0, 0, 0.62f, 0.07f, 0.52f);
    }
    mote_sculpt_at(s, 0, 0, 0, 0, 0, 0);
    mote_sculpt_brush(s, TIMBER, 0.1f, 0.01f);
    for (int end = -1; end <= 1; end += 2) {
      float z = (float)end * 2.58f;
      mote_sculpt_limb(s, mote_v3((float)side * 2.3f, 1.8f, z),
                       mote_v3((float)side * -0.36f, 4.72f, z), 0.12f, 0.09f, 4);
    }
  }
}

/* The chimney's mouth is at (1.1, 5, -0.6), and the door's sill at (0.75, 0, 2.3). */
static void write_hut(const char *name, uint32_t roof) {
  mote_sculpt *s = mote_sculpt_create();
  s->glow = mote_hex(0xffb85c);
  add_hut_walls(s);
  add_hut_roof(s, roof);
  mote_sculpt_at(s, 1.1f, 2.75f, -0.6f, 0, 0, 0);
  mote_sculpt_brush(s, DARK_STONE, 0.25f, 0.025f);
  add_masonry(s, 0.68f, 8, 0.66f);
  mote_sculpt_box(s, 0, 2.08f, 0, 0.9f, 0.15f, 0.85f);
  mote_sculpt_at(s, 0.75f, 0, 2.3f, 0, 0, 0);
  mote_sculpt_box(s, 0, 0, 0.3f, 1.3f, 0.24f, 0.7f);
  mote_sculpt_brush(s, BOARD, 0.18f, 0.006f);
  for (int i = -2; i <= 2; i++) {
    mote_sculpt_box(s, 0.18f * (float)i, 1, 0, 0.168f, 1.8f, 0.08f);
  }
  mote_sculpt_brush(s, TIMBER, 0.1f, 0.01f);
  mote_sculpt_box(s, -0.52f, 1, 0, 0.14f, 2, 0.2f);
  mote_sculpt_box(s, 0.52f, 1, 0, 0.14f, 2, 0.2f);
  mote_sculpt_box(s, 0, 1.96f, 0, 1.3f, 0.15f, 0.24f);
  mote_sculpt_brush(s, IRON, 0, 0);
  mote_sculpt_box(s, -0.08f, 0.55f, 0.05f, 0.72f, 0.06f, 0.02f);
  mote_sculpt_box(s, -0.08f, 1.5f, 0.05f, 0.72f, 0.06f, 0.02f);
  static const float windows[][5] = {{-0.95f, 1.35f, 2.2f, 0, 0.7f},
                                     {0, 2.95f, 2.2f, 0, 0.46f},
                                     {1.8f, 1.3f, -0.3f, 90, 0.7f},
                                     {-1.8f, 1.3f, 0.3f, -90, 0.7f}};
  for (size_t i = 0; i < MOTE_COUNT_OF(windows); i++) {
    mote_sculpt_at(s, windows[i][0], windows[i][1], windows[i][2], 0, windows[i][3], 0);
    add_window(s, windows[i][4], windows[i][4] * 1.05f);
  }
  mote_sculpt_save(s, name);
}

/* Four pillars and a spire over an altar, whose bowl is at y = 1.6. */
static void write_shrine(void) {
  mote_sculpt *s = mote_sculpt_create();
  mote_sculpt_brush(s, STONE, 0.12f, 0.02f);
  mote_sculpt_box(s, 0, -0.4f, 0, 3.7f, 1.2f, 3.7f);
  mote_sculpt_box(s, 0, 0.3f, 0, 3.1f, 0.22f, 3.1f);
  mote_sculpt_box(s, 0, 0.5f, 0, 2.6f, 0.22f, 2.6f);
  mote_sculpt_lathe(s,
                    MOTE_PAIRS({0.42f, 0.6f}, {0.42f, 0.75f}, {0.22f, 0.85f}, {0.18f, 1.25f},
                               {0.45f, 1.5f}, {0.48f, 1.6f}),
                    8);
  for (int side = 0; side < 4; side++) {
    mote_sculpt_at(s, 0, 0, 0, 0, 90 * (float)side, 0);
    s->base = s->place;
    mote_sculpt_at(s, 1, 0, 1, 0, 0, 0);
    mote_sculpt_lathe(s,
                      MOTE_PAIRS({0.27f, 0.6f}, {0.27f, 0.85f}, {0.17f, 0.95f}, {0.15f, 2.4f},
                                 {0.25f, 2.55f}, {0.22f, 3.5f}),
                      6);
    mote_sculpt_lathe(s, MOTE_PAIRS({0.24f, 3.6f}, {0.2f, 4}, {0.02f, 4.7f}), 4);
    for (int half = 0; half < 2; half++) {
      mote_sculpt_at(s, 0, 0, 1, 0, 180 * (float)half, 0);
      mote_sculpt_slab(s, MOTE_PAIRS({0.9f, 2.45f}, {0.9f, 3.5f}, {0.58f, 3.5f}, {0.58f, 2.95f}),
                       0.26f);
      mote_sculpt_slab(s, MOTE_PAIRS({0.58f, 2.95f}, {0.58f, 3.5f}, {0, 3.5f}, {0, 3.36f}), 0.26f);
    }
    s->base = mote_frame_identity();
  }
  mote_sculpt_at(s, 0, 0, 0, 0, 0, 0);
  mote_sculpt_box(s, 0, 3.58f, 0, 2.7f, 0.18f, 2.7f);
  mote_sculpt_brush(s, 0x4b5560, 0, 0.02f);
  mote_sculpt_lathe(s, MOTE_PAIRS({1.6f, 3.67f}, {0.85f, 4.3f}, {0.36f, 5.2f}, {0.05f, 6.3f}), 4);
  mote_sculpt_brush(s, IRON, 0, 0);
  mote_sculpt_lathe(s, MOTE_PAIRS({0.03f, 6.2f}, {0.13f, 6.38f}, {0.03f, 6.55f}, {0.01f, 7}), 5);
  mote_sculpt_save(s, "shrine");
}

static mote_sculpt *grave_create(void) {
  mote_sculpt *s = mote_sculpt_create();
  mote_sculpt_brush(s, DARK_STONE, 0.1f, 0.015f);
  mote_sculpt_box(s, 0, -0.12f, 0, 0.78f, 0.52f, 0.38f);
  mote_sculpt_brush(s, STONE, 0.04f, 0.012f);
  return s;
}

static void write_graves(void) {
  mote_sculpt *s = grave_create();
  mote_sculpt_slab(s,
                   MOTE_PAIRS({-0.3f, 0}, {0.3f, 0}, {0.32f, 0.74f}, {0.25f, 0.92f}, {0.1f, 1.02f},
                              {-0.1f, 1.02f}, {-0.25f, 0.92f}, {-0.32f, 0.74f}),
                   0.16f);
  mote_sculpt_brush(s, 0x55565a, 0, 0.003f);
  for (int line = 0; line < 3; line++) {
    mote_sculpt_box(s, 0, 0.72f - 0.13f * (float)line, 0.085f, 0.36f - 0.09f * (float)(line % 2),
                    0.04f, 0.02f);
  }
  mote_sculpt_save(s, "grave_stone");
  s = grave_create();
  mote_sculpt_box(s, 0, 0.22f, 0, 0.44f, 0.2f, 0.28f);
  mote_sculpt_box(s, 0, 0.85f, 0, 0.18f, 1.3f, 0.15f);
  mote_sculpt_box(s, 0, 1.12f, 0, 0.76f, 0.18f, 0.14f);
  mote_sculpt_save(s, "grave_cross");
  s = grave_create();
  mote_sculpt_lathe(s,
                    MOTE_PAIRS({0.36f, 0}, {0.34f, 0.5f}, {0.4f, 0.56f}, {0.25f, 0.64f},
                               {0.16f, 1.6f}, {0.01f, 1.85f}),
                    4);
  mote_sculpt_save(s, "grave_obelisk");
}

void mote_recipe_buildings(void) {
  write_hut("hut", 0x6a5345);
  write_hut("hut_snow", 0xe8eef7);
  write_shrine();
  write_graves();
}
