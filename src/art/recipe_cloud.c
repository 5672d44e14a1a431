/* Still shapes of vapour: heaped clouds, and thin wisps of mist. */
#include "art/volume.h"

#include <stdlib.h>

/* The upper part of a billow, spread sideways, on a flat and ragged base. */
static mote_voxel cloud_shape(mote_vec3 p, const void *context) {
  const mote_billow *billow = context;
  float up = mote_saturate(p.y + 0.3f);
  mote_voxel voxel =
      mote_billow_shape(mote_v3(p.x * (0.78f + 0.55f * up), p.y + 0.16f, p.z), billow);
  float ragged = 0.05f * mote_noise_grid_at(billow->bumps, mote_v3_scale(p, 0.5f)).y;
  voxel.density *= mote_square(mote_smooth(-0.5f, -0.08f, p.y + ragged));
  return voxel;
}

static mote_rgba cloud_palette(float light, float heat) {
  (void)heat;
  return mote_grey(0.42f + 1.1f * light - 0.5f * light * light, 1);
}

static void write_clouds(void) {
  mote_sheet sheet = mote_sheet_create(2, 2, 224, 224);
  for (int frame = 0; frame < 4; frame++) {
    mote_billow billow = mote_billow_create(60 + 7 * (uint32_t)frame);
    billow.radius = 0.7f;
    billow.decay = 0.24f;
    mote_volume_draw(&sheet, frame, cloud_shape, &billow, cloud_palette);
    mote_billow_destroy(&billow);
  }
  sheet.coarseness = 2;
  mote_sheet_clear_borders(&sheet, 3);
  mote_sheet_save(&sheet, "presets/textures/cloud.png");
}

/* A few veils, each drawn out by the flow. */
static mote_rgba paint_mist(float x, float y, int frame, const void *flow) {
  enum { VEILS = 5 };
  float thickness = 0;
  for (int veil = 0; veil < VEILS; veil++) {
    mote_vec3 shift = mote_v3(0.37f * (float)frame, 0.23f * (float)frame, 0.03f * (float)veil);
    mote_vec3 p = mote_noise_grid_trace(flow, mote_v3(x, y, 0), shift, 0.2f, 0.24f, 4);
    float grain = mote_paint_fractal(mote_v3(p.x * 1.3f + 0.5f, p.y * 2.6f, 0.3f * (float)veil), 5,
                                     (uint32_t)frame, NULL);
    thickness +=
        mote_smooth(-0.75f, 1, grain) * mote_smooth(1.05f, 0.1f, mote_norm2(p.x, p.y)) / VEILS;
  }
  return mote_grey(1, (1 - expf(-2.4f * thickness)) * mote_smooth(0.99f, 0.6f, mote_norm2(x, y)));
}

void mote_recipe_cloud(void) {
  write_clouds();
  mote_noise_grid *flow = mote_noise_grid_flow(4, 3, 0.55f, 3);
  mote_sheet sheet = mote_sheet_create(2, 2, 256, 256);
  mote_sheet_paint(&sheet, paint_mist, flow, 1);
  mote_sheet_save(&sheet, "presets/textures/mist.png");
  free(flow);
}
