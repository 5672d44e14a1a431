/* What fires burn in. */
#include "art/sculpt.h"

enum { IRON = 0x37343a, EMBER = 0xe8480c };

static void add_coals(mote_sculpt *s, float y, float radius, int count) {
  s->glow = mote_hex(EMBER);
  for (int i = 0; i < count; i++) {
    float out = radius * sqrtf(((float)i + 0.5f) / (float)count);
    mote_sculpt_at(s, out * sinf(2.4f * (float)i), y, out * cosf(2.4f * (float)i), 0, 40 * (float)i,
                   0);
    mote_sculpt_brush(s, 0x1c1716, 0.3f, 0);
    s->glowing = i % 3 == 0;
    mote_sculpt_stone(s, 0.055f, 0.055f);
  }
  mote_sculpt_at(s, 0, 0, 0, 0, 0, 0);
}

/* Its coals are at y = 1. */
static void write_brazier(void) {
  mote_sculpt *s = mote_sculpt_create();
  mote_sculpt_brush(s, IRON, 0.1f, 0);
  mote_sculpt_lathe(s,
                    MOTE_PAIRS({0.08f, 0.72f}, {0.26f, 0.82f}, {0.35f, 0.97f}, {0.37f, 1.01f},
                               {0.32f, 1.01f}, {0.3f, 0.97f}),
                    9);
  for (int i = 0; i < 9; i++) {
    mote_sculpt_at(s, 0, 0, 0, 0, 40 * (float)i, 0);
    mote_sculpt_limb(s, mote_v3(0, 0.95f, 0.33f), mote_v3(0, 1.2f, 0.42f), 0.025f, 0.008f, 3);
    if (i % 3 == 0) {
      mote_sculpt_limb(s, mote_v3(0, -0.2f, 0.46f), mote_v3(0, 0.5f, 0.1f), 0.03f, 0.03f, 4);
      mote_sculpt_limb(s, mote_v3(0, 0.48f, 0.1f), mote_v3(0, 0.84f, 0.24f), 0.03f, 0.03f, 4);
    }
  }
  add_coals(s, 0.98f, 0.27f, 14);
  mote_sculpt_save(s, "brazier");
}

/* Logs in a ring of stones, 1.4 m across. */
static void write_fire_pit(void) {
  enum { STONES = 13, LOGS = 6 };
  mote_sculpt *s = mote_sculpt_create();
  mote_sculpt_brush(s, 0x24201e, 0, 0.005f);
  mote_sculpt_lathe(s, MOTE_PAIRS({0.62f, -0.01f}, {0.4f, 0.025f}), 11);
  add_coals(s, 0.02f, 0.36f, 30);
  for (int i = 0; i < STONES; i++) {
    float angle = (float)i / STONES * MOTE_TURN;
    mote_sculpt_at(s, 0.6f * sinf(angle), 0, 0.6f * cosf(angle), 0, 71 * (float)i, 0);
    mote_sculpt_brush(s, 0x77736f, 0.22f, 0);
    mote_sculpt_stone(s, 0.12f + 0.05f * mote_draw(1, i), 0.12f + 0.07f * mote_draw(2, i));
  }
  for (int i = 0; i < LOGS; i++) {
    mote_sculpt_at(s, 0, 0, 0, 0, 360.0f / LOGS * (float)i + 25 * mote_draw(3, i), 0);
    mote_vec3 foot = mote_v3(0.07f, 0.05f, 0.46f);
    mote_vec3 tip = mote_v3(-0.05f, 0.3f + 0.12f * mote_draw(4, i), 0.02f);
    mote_vec3 burnt = mote_v3_mix(foot, tip, 0.45f);
    mote_sculpt_brush(s, 0x54391f, 0.2f, 0.005f);
    mote_sculpt_limb(s, foot, burnt, 0.062f, 0.06f, 7);
    mote_sculpt_brush(s, 0x1d1613, 0.2f, 0.008f);
    mote_sculpt_limb(s, mote_v3_mix(foot, tip, 0.42f), tip, 0.057f, 0.04f, 7);
  }
  mote_sculpt_save(s, "fire_pit");
}

void mote_recipe_props(void) {
  write_brazier();
  write_fire_pit();
}
