/* A glazed bowl, and the jug that fills it. */
#include "art/sculpt.h"

enum { CREAM = 0xeee4d0, CLAY = 0xc2643a };

/* 2 m across and 0.62 m tall, with its floor at y = 0.1. It is one shell, for a mesh collider. */
static void write_bowl(void) {
  mote_sculpt *s = mote_sculpt_create();
  mote_sculpt_brush(s, CREAM, 0, 0);
  mote_sculpt_lathe(s,
                    MOTE_PAIRS({0.42f, 0}, {0.42f, 0.05f}, {0.7f, 0.16f}, {0.92f, 0.37f},
                               {1.02f, 0.59f}, {1, 0.62f}, {0.95f, 0.62f}, {0.85f, 0.4f},
                               {0.65f, 0.22f}, {0.35f, 0.1f}),
                    28);
  mote_sculpt_save(s, "bowl");
}

/* Upright, with the middle of its lip at the origin, so that it tips about the lip. The body is
 * toward -X. */
static void write_jug(void) {
  mote_sculpt *s = mote_sculpt_create();
  mote_sculpt_at(s, -0.2f, -0.86f, 0, 0, 0, 0);
  mote_sculpt_brush(s, CLAY, 0, 0);
  mote_sculpt_lathe(s,
                    MOTE_PAIRS({0.18f, 0}, {0.29f, 0.12f}, {0.34f, 0.3f}, {0.3f, 0.48f},
                               {0.17f, 0.64f}, {0.16f, 0.74f}, {0.22f, 0.86f}, {0.19f, 0.86f},
                               {0.13f, 0.74f}, {0.13f, 0.5f}),
                    18);
  static const float handle[][2] = {{-0.17f, 0.74f}, {-0.34f, 0.79f}, {-0.48f, 0.71f},
                                    {-0.51f, 0.55f}, {-0.44f, 0.4f},  {-0.31f, 0.3f}};
  for (size_t i = 1; i < MOTE_COUNT_OF(handle); i++) {
    mote_sculpt_limb(s, mote_v3(handle[i - 1][0], handle[i - 1][1], 0),
                     mote_v3(handle[i][0], handle[i][1], 0), 0.04f, 0.04f, 8);
  }
  mote_sculpt_brush(s, CREAM, 0, 0);
  mote_sculpt_lathe(s, MOTE_PAIRS({0.338f, 0.26f}, {0.348f, 0.3f}, {0.335f, 0.36f}), 18);
  mote_sculpt_save(s, "jug");
}

void mote_recipe_pottery(void) {
  write_bowl();
  write_jug();
}
