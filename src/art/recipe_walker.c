/* A hooded figure with a lantern. It faces +Z, and "walk" carries it 1 m a second. */
#include "art/sculpt.h"

enum {
  HIPS,
  CHEST,
  LEFT_THIGH,
  LEFT_SHIN,
  LEFT_FOOT,
  RIGHT_THIGH,
  RIGHT_SHIN,
  RIGHT_FOOT,
  LEFT_ARM,
  RIGHT_ARM,
  LANTERN,
  BONES
};
enum { CLOAK = 0x6b3a34, LEATHER = 0x33271f, SKIN = 0xc79a78 };

static const mote_rig_bone bones[BONES] = {{"hips", -1, {0, 0.92f, 0}},
                                           {"chest", HIPS, {0, 1.05f, 0}},
                                           {"left_thigh", HIPS, {0.1f, 0.88f, 0}},
                                           {"left_shin", LEFT_THIGH, {0.1f, 0.48f, 0}},
                                           {"left_foot", LEFT_SHIN, {0.1f, 0.08f, 0}},
                                           {"right_thigh", HIPS, {-0.1f, 0.88f, 0}},
                                           {"right_shin", RIGHT_THIGH, {-0.1f, 0.48f, 0}},
                                           {"right_foot", RIGHT_SHIN, {-0.1f, 0.08f, 0}},
                                           {"left_arm", CHEST, {0.21f, 1.4f, 0}},
                                           {"right_arm", CHEST, {-0.21f, 1.4f, 0}},
                                           {"lantern", RIGHT_ARM, {-0.22f, 1.24f, 0.56f}}};

/* A positive turn about X swings what hangs below a joint backward. At phase 0 the heel lands. */
static float leg_turn(int joint, float phase) {
  float thigh = -5 - 22 * cosf(phase * MOTE_TURN);
  float swing = phase - 0.7f - roundf(phase - 0.7f);
  float shin = 6 + 52 * mote_bell(swing, 0.15f);
  const float turns[3] = {thigh, shin, -(thigh + shin) * (1 - mote_bell(swing + 0.05f, 0.2f))};
  return turns[joint];
}

static mote_vec3 walk_turn(int bone, float phase) {
  float stride = cosf(phase * MOTE_TURN);
  if (bone >= LEFT_THIGH && bone <= RIGHT_FOOT) {
    return mote_v3(leg_turn((bone - LEFT_THIGH) % 3, bone < RIGHT_THIGH ? phase : phase + 0.5f), 0,
                   0);
  }
  switch (bone) {
  case HIPS: return mote_v3(0, -4 * stride, 0);
  case CHEST: return mote_v3(9, 7 * stride, 2 * sinf(phase * MOTE_TURN));
  case LEFT_ARM: return mote_v3(18 * stride, 0, 0);
  case RIGHT_ARM: return mote_v3(-12 - 3 * stride, 0, 0);
  default: return mote_v3(3 + 9 * sinf(2 * phase * MOTE_TURN), 0, 0);
  }
}

static mote_vec3 walk_shift(float phase) {
  return mote_v3(0, -0.028f - 0.026f * cosf(2 * phase * MOTE_TURN), 0);
}

/* The cloak follows the chest above the waist, and the nearer thigh below it. */
static void add_cloak(mote_sculpt *s) {
  size_t first = s->vertex_count;
  mote_sculpt_brush(s, CLOAK, 0, 0.018f);
  mote_sculpt_at(s, 0, 0, -0.03f, 0, 0, 0);
  mote_sculpt_lathe(
      s, MOTE_PAIRS({0.34f, 0.42f}, {0.28f, 0.72f}, {0.2f, 1}, {0.21f, 1.3f}, {0.1f, 1.5f}), 10);
  for (mote_sculpt_vertex *vertex = s->vertices + first; vertex < s->vertices + s->vertex_count;
       vertex++) {
    bool upper = vertex->position.y > 0.9f;
    float share = upper ? mote_smooth(0.8f, 1.3f, vertex->position.y)
                        : 0.7f * mote_smooth(1, 0.5f, vertex->position.y);
    int thigh = vertex->position.x > 0 ? LEFT_THIGH : RIGHT_THIGH;
    vertex->bones[1] = (uint8_t)(upper ? CHEST : thigh);
    vertex->weights[0] = 1 - share;
    vertex->weights[1] = share;
  }
  s->bone = CHEST;
  mote_sculpt_lathe(s, MOTE_PAIRS({0.31f, 1.17f}, {0.26f, 1.4f}, {0.11f, 1.53f}), 9);
  mote_sculpt_at(s, 0, 1.48f, 0.04f, -16, 0, 0);
  mote_sculpt_lathe(s, MOTE_PAIRS({0.11f, 0}, {0.165f, 0.13f}, {0.13f, 0.27f}, {0.02f, 0.4f}), 7);
  mote_sculpt_brush(s, 0x120d0c, 0, 0);
  mote_sculpt_box(s, 0, 0.14f, 0.12f, 0.14f, 0.17f, 0.08f);
  mote_sculpt_at(s, 0, 0, 0, 0, 0, 0);
}

static void add_limbs(mote_sculpt *s) {
  mote_sculpt_brush(s, LEATHER, 0.1f, 0.004f);
  for (int thigh = LEFT_THIGH; thigh <= RIGHT_THIGH; thigh += 3) {
    for (s->bone = thigh; s->bone < thigh + 2; s->bone++) {
      mote_sculpt_limb(s, bones[s->bone].joint,
                       mote_v3_sub(bones[s->bone + 1].joint, mote_v3(0, 0.03f, 0)), 0.08f, 0.06f,
                       6);
    }
    mote_sculpt_box(s, bones[thigh].joint.x, 0.05f, 0.05f, 0.11f, 0.1f, 0.26f);
  }
  const mote_vec3 elbows[2] = {{0.3f, 1.12f, -0.02f}, {-0.27f, 1.17f, 0.2f}};
  const mote_vec3 hands[2] = {{0.3f, 0.86f, 0.12f}, bones[LANTERN].joint};
  for (int i = 0; i < 2; i++) {
    s->bone = LEFT_ARM + i;
    mote_vec3 cuff = mote_v3_mix(elbows[i], hands[i], 0.75f);
    mote_sculpt_brush(s, CLOAK, 0.1f, 0.006f);
    mote_sculpt_limb(s, bones[s->bone].joint, elbows[i], 0.07f, 0.07f, 6);
    mote_sculpt_limb(s, mote_v3_mix(elbows[i], cuff, -0.1f), cuff, 0.065f, 0.085f, 6);
    mote_sculpt_brush(s, SKIN, 0, 0);
    mote_sculpt_limb(s, cuff, mote_v3_mix(elbows[i], hands[i], 1.1f), 0.035f, 0.04f, 5);
  }
}

static void add_lantern(mote_sculpt *s) {
  s->bone = LANTERN;
  mote_sculpt_at(s, bones[LANTERN].joint.x, bones[LANTERN].joint.y, bones[LANTERN].joint.z, 0, 0,
                 0);
  mote_sculpt_brush(s, 0x2b2a2c, 0, 0);
  mote_sculpt_lathe(s, MOTE_PAIRS({0.1f, -0.17f}, {0.015f, -0.09f}, {0.01f, 0}), 6);
  mote_sculpt_lathe(s, MOTE_PAIRS({0.08f, -0.36f}, {0.075f, -0.33f}), 6);
  s->glowing = true;
  s->glow = mote_hex(0xffd080);
  mote_sculpt_lathe(s, MOTE_PAIRS({0.06f, -0.33f}, {0.075f, -0.17f}), 6);
}

void mote_recipe_walker(void) {
  static const mote_rig rig = {bones, BONES, "walk", 1.2f, walk_turn, walk_shift};
  mote_sculpt *s = mote_sculpt_create();
  s->rig = &rig;
  add_cloak(s);
  add_limbs(s);
  add_lantern(s);
  mote_sculpt_save(s, "walker");
}
