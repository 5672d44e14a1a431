/* An explosion: a ball of fire whose skin cools to soot, until only its creases glow. */
#include "art/volume.h"

typedef struct fireball {
  mote_billow billow;
  float cooling;
} fireball;

static mote_voxel fireball_shape(mote_vec3 p, const void *context) {
  const fireball *ball = context;
  mote_voxel voxel = mote_billow_shape(p, &ball->billow);
  float rim = mote_square(mote_norm2(p.x, p.y) / ball->billow.radius);
  voxel.heat = mote_saturate(0.55f + 1.5f * voxel.heat - 0.3f * rim - ball->cooling);
  return voxel;
}

static mote_rgba fireball_palette(float light, float heat) {
  static const mote_rgba embers[] = {{0, 0, 0, 1},
                                     {0.36f, 0.05f, 0, 1},
                                     {0.72f, 0.17f, 0.01f, 1},
                                     {0.95f, 0.36f, 0.04f, 1},
                                     {1, 0.58f, 0.11f, 1},
                                     {1, 0.8f, 0.32f, 1},
                                     {1, 0.97f, 0.78f, 1}};
  mote_rgba glow = mote_rgba_ramp(embers, MOTE_COUNT_OF(embers), heat);
  float soot = (0.04f + 0.42f * light * light) * mote_smooth(0.6f, 0, heat);
  return (mote_rgba){glow.r + soot, glow.g + soot * 0.95f, glow.b + soot * 0.92f, 1};
}

void mote_recipe_fireball(void) {
  fireball ball = {.billow = mote_billow_create(23)};
  mote_sheet sheet = mote_sheet_create(6, 5, 160, 160);
  for (int frame = 0; frame < 30; frame++) {
    float t = (float)frame / 29;
    ball.billow.radius = 0.7f - 0.42f * expf(-9 * t) + 0.04f * t;
    ball.billow.roll = 1.6f * t * (2 - t);
    ball.billow.decay = 0.08f + 0.98f * t * t * t;
    ball.cooling = 1.8f * t + 0.7f * t * t * t + 0.05f;
    mote_volume_draw(&sheet, frame, fireball_shape, &ball, fireball_palette);
  }
  sheet.coarseness = 5;
  mote_sheet_clear_borders(&sheet, 3);
  mote_sheet_save(&sheet, "presets/textures/fireball.png");
  mote_billow_destroy(&ball.billow);
}
