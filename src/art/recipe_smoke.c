/* A puff of smoke through its life. */
#include "art/volume.h"

static mote_rgba smoke_palette(float light, float heat) {
  (void)heat;
  return mote_grey(0.22f + 1.36f * light - 0.56f * light * light, 1);
}

void mote_recipe_smoke(void) {
  mote_billow billow = mote_billow_create(5);
  mote_sheet sheet = mote_sheet_create(6, 6, 160, 160);
  for (int frame = 0; frame < 36; frame++) {
    float t = (float)frame / 35;
    billow.radius = 0.69f + 0.05f * t;
    billow.roll = t * (2.4f - t);
    billow.decay = 0.17f + 0.83f * t * (0.55f + 0.45f * t);
    mote_volume_draw(&sheet, frame, mote_billow_shape, &billow, smoke_palette);
  }
  sheet.coarseness = 3;
  mote_sheet_clear_borders(&sheet, 3);
  mote_sheet_save(&sheet, "presets/textures/smoke.png");
  mote_billow_destroy(&billow);
}
