/* Trees: as models, and as cut-outs for billboards. */
#include "art/sculpt.h"

static void write_pine(const char *name, bool snowy) {
  enum { TIERS = 7, BOUGHS = 9 };
  mote_sculpt *s = mote_sculpt_create();
  mote_sculpt_brush(s, 0x4a3829, 0, 0.01f);
  mote_sculpt_limb(s, mote_v3(0, -0.6f, 0), mote_v3(0, 4, 0), 0.2f, 0.06f, 6);
  for (int tier = 0; tier < TIERS; tier++) {
    float up = (float)tier / (TIERS - 1);
    float radius = mote_mixf(1.6f, 0.36f, up);
    float y = 1.1f + 4.1f * up * (1.1f - 0.1f * up);
    mote_sculpt_at(s, 0, y, 0, 0, 47 * (float)tier, 4 * sinf(2.1f * (float)tier));
    s->roughness = 0.07f * radius;
    s->color = mote_hex(snowy ? 0xeef3fa : 0x3c5f48);
    int top = mote_sculpt_vertex_add(s, mote_v3(0, 1.45f - 0.35f * up, 0), snowy ? 1 : 0.7f);
    s->color = mote_hex(0x3c5f48);
    int under = mote_sculpt_vertex_add(s, mote_v3(0, 0.35f, 0), 0.4f);
    /* A star-shaped skirt: its points are the drooping tips of boughs. */
    for (int i = 0; i < 2 * BOUGHS; i++) {
      float angle = (float)i / (2 * BOUGHS) * MOTE_TURN;
      float reach = radius * (i % 2 ? 0.62f : 1);
      s->color = mote_hex(snowy && i % 2 == 0 ? 0xd5e0ec : 0x41664b);
      mote_sculpt_vertex_add(
          s, mote_v3(reach * sinf(angle), i % 2 ? 0.2f : -0.1f, reach * cosf(angle)),
          i % 2 ? 0.75f : 1.1f);
      int next = under + 1 + (i + 1) % (2 * BOUGHS);
      mote_sculpt_triangle(s, top, under + 1 + i, next);
      mote_sculpt_triangle(s, under, next, under + 1 + i);
    }
  }
  mote_sculpt_save(s, name);
}

static mote_vec3 random_way(mote_sculpt *s) {
  float x = mote_sculpt_random(s, -1, 1);
  float y = mote_sculpt_random(s, -0.7f, 0.8f);
  return mote_v3(x, y, mote_sculpt_random(s, -0.7f, 0.7f));
}

/* A crooked bough that thins to a point, with smaller ones off its bends. */
static void add_bough(mote_sculpt *s, mote_vec3 at, mote_vec3 way, float length, float radius,
                      int depth) {
  enum { BENDS = 4 };
  for (int bend = 0; bend < BENDS; bend++) {
    mote_vec3 next = mote_v3_along(at, way, length / BENDS);
    float thinner = bend == BENDS - 1 ? 0.006f : mote_maxf(radius * 0.72f, 0.012f);
    mote_sculpt_limb(s, mote_v3_along(at, way, -radius * 0.4f), next, radius, thinner,
                     depth > 1 ? 5 : 3);
    if (depth > 0 && bend < BENDS - 1) {
      mote_vec3 side =
          mote_v3_unit(mote_v3_cross(way, mote_v3(0, 0.3f, bend % 2 ? 1.0f : -1.0f)), way);
      mote_vec3 off = mote_v3_along(mote_v3_along(side, way, 0.7f), random_way(s), 0.55f);
      add_bough(s, next, mote_v3_unit(off, way), length * (0.6f - 0.08f * (float)bend),
                thinner * 0.75f, depth - 1);
    }
    at = next;
    radius = thinner;
    way = mote_v3_unit(mote_v3_along(mote_v3_add(way, mote_v3(0, 0.1f, 0)), random_way(s), 0.6f),
                       way);
  }
}

static void write_dead_tree(void) {
  static const mote_vec3 spine[] = {
      {0, -0.6f, 0}, {0.05f, 0.5f, 0}, {-0.18f, 1.5f, 0.08f}, {0.06f, 2.4f, 0}};
  static const float radii[] = {0.56f, 0.33f, 0.27f, 0.25f};
  mote_sculpt *s = mote_sculpt_create();
  mote_sculpt_brush(s, 0x473b34, 0.06f, 0);
  for (int i = 0; i < 3; i++) {
    mote_sculpt_limb(s, mote_v3_sub(spine[i], mote_v3(0, 0.06f, 0)), spine[i + 1], radii[i],
                     radii[i + 1], 7);
  }
  for (int i = 0; i < 5; i++) {
    float angle = 1.3f * (float)i;
    mote_sculpt_limb(s, mote_v3(0, 0.35f, 0),
                     mote_v3(1.2f * sinf(angle), -0.25f, 1.2f * cosf(angle)), 0.22f, 0.05f, 4);
  }
  add_bough(s, spine[3], mote_v3(0.3f, 0.95f, 0), 3.8f, 0.22f, 2);
  add_bough(s, spine[3], mote_v3(-0.65f, 0.74f, 0.15f), 3.7f, 0.19f, 2);
  add_bough(s, mote_v3(0, 2.1f, 0), mote_v3(0.88f, 0.4f, -0.25f), 3.2f, 0.16f, 2);
  add_bough(s, spine[2], mote_v3(-0.9f, 0.35f, -0.25f), 2.4f, 0.12f, 1);
  mote_sculpt_save(s, "dead_tree");
}

/* Boughs are painted from the lowest up. Each is a drooping spine with a fringe of needles. */
static mote_rgba paint_pine(float x, float y, int frame, const void *snowy) {
  enum { BOUGHS = 84 };
  (void)frame;
  x /= 2;
  mote_rgba ink = mote_hex(0x2e241d);
  ink.a = fabsf(x) < 0.016f * (1 - y) && y < 0.99f ? 1.0f : 0;
  float fringe = mote_paint_noise(mote_v3(x * 90, y * 16, 0), 3, NULL);
  float clumps = mote_paint_fractal(mote_v3(x * 22, y * 22, 0), 2, 4, NULL);
  for (int i = 0; i < BOUGHS; i++) {
    float up = ((float)i + mote_draw(1, i)) / BOUGHS;
    float root = -0.6f + 1.56f * up;
    bool front = i % 3 == 2;
    float reach = (0.47f * (1 - up) + 0.025f) *
                  (front ? 0.25f + 0.4f * mote_draw(2, i) : 0.72f + 0.28f * mote_draw(2, i));
    float along = ((i % 2 ? x : -x) + 0.015f) / reach;
    if (along < 0 || along > 1) {
      continue;
    }
    float below =
        root - (0.05f + 0.17f * (1 - up)) * along * (1.7f - along) * 1.2f - y + 0.012f * clumps;
    float depth = (0.035f + 0.075f * (1 - up)) * sqrtf(1 - along) * (1 + 0.5f * fringe);
    if (below > 0 && below < depth) {
      ink = mote_rgba_mix(
          mote_hex(0x4a7354), mote_hex(0x15281f),
          mote_saturate(below / depth * 0.8f + 0.35f * (1 - along) - (front ? 0.15f : 0)));
      if (*(const bool *)snowy && below < 0.036f * (0.9f + clumps) * sinf(along * 3)) {
        ink = mote_rgba_mix(mote_hex(0xf2f6fc), mote_hex(0x9fb2cc), mote_saturate(below * 18));
      }
    }
  }
  return ink.a > 0 ? ink : (mote_rgba){0.13f, 0.22f, 0.17f, 0};
}

static void write_cutout(const char *path, bool snowy) {
  mote_sheet sheet = mote_sheet_create(1, 1, 256, 512);
  sheet.coarseness = 4;
  mote_sheet_paint(&sheet, paint_pine, &snowy, 2);
  mote_sheet_save(&sheet, path);
}

void mote_recipe_trees(void) {
  write_pine("pine", false);
  write_pine("pine_snow", true);
  write_dead_tree();
  write_cutout("effects/textures/pine.png", false);
  write_cutout("effects/textures/pine_snow.png", true);
}
