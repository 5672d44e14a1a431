/* Flames. Fuel burns in a thin skin where it meets the air, and the bright lines in a fire are
 * folds of that skin seen edge on. So each point is traced back through a rising, swirling flow to
 * learn how much fuel it holds, and the skin's light is summed along the line of sight. */
#include "art/noise_grid.h"

#include <stdlib.h>

enum { DEPTH_STEPS = 44, FLOW_STEPS = 7 };

typedef struct flame {
  const mote_noise_grid *flow;
  float time;       /* 0..1 through the sheet */
  float half_width; /* of the cell, whose height is 2 */
  /* Above 0 inside the skin. `glow` gets the brightness of the skin there. */
  float (*fuel)(const struct flame *fire, mote_vec3 p, float *glow);
} flame;

/* Eddies ride up with the gas and grow as they go. The flow repeats, so a whole `rise` loops. */
static mote_vec3 trace(const flame *fire, mote_vec3 p, float rise, float stir) {
  mote_vec3 at = p;
  for (int i = 0; i < FLOW_STEPS; i++) {
    float back = (float)i / FLOW_STEPS;
    mote_vec3 place =
        mote_v3(at.x * 0.62f + back * 0.1f, at.y * 0.3f - rise - back * 0.07f, at.z * 0.62f);
    mote_vec3 drift = mote_noise_grid_at(fire->flow, place);
    drift.y *= 1.5f;
    at = mote_v3_along(at, drift, -stir / FLOW_STEPS);
  }
  return at;
}

/* Upright streaks of richer and poorer fuel, which part the flame into tongues. */
static float tongues(mote_vec3 from, float rise) {
  const int period[3] = {0, 0, 4};
  return fabsf(mote_paint_noise(
      mote_v3(from.x * 4.6f + from.z * 1.6f + 0.4f, from.y * 0.8f + from.z * 1.2f - 0.3f, rise * 4),
      5, period));
}

static float standing_fuel(const flame *fire, mote_vec3 p, float *glow) {
  float up = (p.y + 0.9f) / 1.8f;
  if (mote_norm2(p.x, p.z) > 0.5f) {
    return -1;
  }
  mote_vec3 from = trace(fire, p, fire->time, 0.04f + 0.2f * mote_smooth(-0.1f, 0.7f, up));
  float height = (from.y + 0.9f) / 1.8f;
  float out = mote_norm2(mote_norm2(from.x, from.z) / 0.31f, mote_minf(height - 0.17f, 0) / 0.15f);
  float burnt = mote_maxf(height - 0.14f, 0) * (1.12f + 1.7f * tongues(from, fire->time));
  float fuel = 1 - out - burnt - 0.6f * mote_maxf(up - 0.3f, 0) * fabsf(p.x) -
               0.9f * mote_smooth(0.7f, 1, up);
  *glow = mote_smooth(-0.02f, 0.25f, up) * (1.35f - 1.15f * up);
  return fuel;
}

static float passing_fuel(const flame *fire, mote_vec3 p, float *glow) {
  float t = fire->time;
  if (mote_v3_length(mote_v3(p.x, p.y * 0.7f, p.z)) > 0.88f) {
    return -1;
  }
  float stir = (0.16f + 0.14f * t) * (0.3f + 0.8f * mote_smooth(-0.9f, 0.4f, p.y));
  mote_vec3 from =
      trace(fire, mote_v3(p.x * 0.62f, p.y * 0.9f, p.z * 0.62f), 0.3f + t * 0.36f, stir);
  float size = 0.2f + 0.13f * mote_smooth(-0.2f, 0.3f, t);
  float above = from.y + 0.42f - 0.3f * t;
  float out = mote_norm2(mote_norm2(from.x, from.z) / size, mote_minf(above, 0) / (size * 1.2f));
  float burnt = mote_maxf(above, 0) *
                (1.1f - 0.55f * mote_smooth(0, 0.3f, t) + 1.5f * tongues(from, 0.3f + 0.3f * t));
  *glow = mote_smooth(-0.05f, 0.1f, t) * mote_smooth(1.15f, 0.6f, t) * (0.85f - 0.4f * p.y) *
          mote_smooth(-0.95f + 0.45f * t, -0.2f + 0.4f * t, p.y - 0.8f * p.x * p.x);
  return 1 - out - burnt - 0.6f * t * t - 0.6f * mote_smooth(0.6f, 1, p.y);
}

/* The light of all the skin between the open air and this much fuel. Differences of it give each
 * step's light exactly, however thin the skin is. */
static float skin_sum(float fuel) {
  return fuel > 0 ? 0.16f * (1 - expf(-fuel / 0.16f)) + 0.1f * fuel : 0;
}

static float brightness(const flame *fire, float x, float y) {
  const float step = 1.7f * fire->half_width / DEPTH_STEPS;
  float before = -1;
  float light = 0;
  for (int i = 0; i <= DEPTH_STEPS; i++) {
    float glow = 0;
    float fuel = fire->fuel(fire, mote_v3(x, y, ((float)i - DEPTH_STEPS / 2.0f) * step), &glow);
    float change = fabsf(fuel - before) > 1e-3f ? fuel - before : 1e-3f;
    light += glow * step * (skin_sum(before + change) - skin_sum(before)) / change;
    before = fuel;
  }
  return 1 - expf(-light * 4.4f / sqrtf(fire->half_width));
}

static mote_rgba fire_color(float heat) {
  static const mote_rgba ramp[] = {{0.85f, 0.14f, 0.02f, 0}, {0.97f, 0.27f, 0.03f, 0.42f},
                                   {1, 0.42f, 0.06f, 0.72f}, {1, 0.59f, 0.14f, 0.9f},
                                   {1, 0.76f, 0.3f, 0.98f},  {1, 0.91f, 0.58f, 1},
                                   {1, 0.99f, 0.9f, 1}};
  return mote_rgba_ramp(ramp, MOTE_COUNT_OF(ramp), heat);
}

static mote_rgba paint_flame(float x, float y, int frame, const void *context) {
  flame fire = *(const flame *)context;
  fire.time *= (float)frame;
  return mote_grey(1, mote_art_wants_frame(frame) ? brightness(&fire, x * fire.half_width, y) : 0);
}

/* Writes the sheet in fire's colours, and in white for tinting if it has a path for that. */
static void flame_save(mote_sheet sheet, flame fire, const char *path, const char *white_path) {
  int frames = sheet.columns * sheet.rows;
  fire.time = 1 / (float)frames;
  fire.half_width = (float)sheet.width / (float)sheet.height;
  mote_sheet_paint(&sheet, paint_flame, &fire, 1);
  mote_sheet_clear_borders(&sheet, 6);
  mote_sheet colored = mote_sheet_create(sheet.columns, sheet.rows, sheet.width, sheet.height);
  for (int i = 0; i < frames * sheet.width * sheet.height; i++) {
    /* Fewer levels than a byte has are not seen, and halve the file. */
    colored.pixels[i] = fire_color(roundf(sheet.pixels[i].a * 80) / 80);
  }
  mote_sheet_save(&colored, path);
  if (white_path) {
    mote_sheet_save(&sheet, white_path);
  }
  free(sheet.pixels);
}

void mote_recipe_flame(void) {
  mote_noise_grid *flow = mote_noise_grid_flow(4, 3, 0.62f, 11);
  flame_save(mote_sheet_create(8, 4, 160, 160), (flame){.flow = flow, .fuel = passing_fuel},
             "presets/textures/flame.png", "presets/textures/flame_white.png");
  flame_save(mote_sheet_create(8, 5, 112, 224), (flame){.flow = flow, .fuel = standing_fuel},
             "presets/textures/flame_loop.png", NULL);
  free(flow);
}
