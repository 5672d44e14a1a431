/* Sprites for rewards and blessings: a feather, and the words LEVEL UP. */
#include "art/art.h"

/* Its quill is at the bottom, and its tip curls a little to the right. */
static mote_rgba paint_feather(float x, float y, int frame, const void *context) {
  (void)frame;
  (void)context;
  float along = mote_saturate((y + 0.95f) / 1.9f);
  float across = x - 0.9f * (along - 0.4f) * (along - 0.4f) + 0.1f;
  float vane = mote_saturate((along - 0.1f) / 0.9f);
  float width = 1.9f * sqrtf(vane) * powf(1 - vane, 0.75f) * (across < 0 ? 0.9f : 0.75f);
  float barb = along - 0.22f * fabsf(across) + (across < 0 ? 3.0f : 0.0f);
  float grain = mote_paint_fractal(mote_v3(barb * 26, 0.3f, 0.7f), 2, 3, NULL);
  float out = fabsf(across) / (width + 0.001f);
  float cover = mote_smooth(1, 0.88f, out + 0.5f * mote_smooth(0.25f, 0.6f, grain));
  float shaft =
      mote_smooth(0.07f, 0.03f, fabsf(across) + 0.05f * along) * mote_smooth(0.95f, 0.9f, fabsf(y));
  float grey = mote_saturate(0.72f + 0.2f * along + 0.12f * out + 0.14f * grain);
  return mote_grey(mote_mixf(grey, 1, shaft), mote_maxf(cover, shaft));
}

/* Letters are a unit tall, and start at x = 0. Each function is the distance to one's strokes. */
static float letter_l(float x, float y) {
  return mote_minf(mote_segment_distance(x, y, 0, 0, 0, 1),
                   mote_segment_distance(x, y, 0, 0, 0.48f, 0));
}

static float letter_e(float x, float y) {
  return mote_minf(letter_l(x, y), mote_minf(mote_segment_distance(x, y, 0, 0.5f, 0.38f, 0.5f),
                                             mote_segment_distance(x, y, 0, 1, 0.48f, 1)));
}

static float letter_v(float x, float y) {
  return mote_segment_distance(fabsf(x - 0.3f), y, 0, 0, 0.33f, 1);
}

static float letter_u(float x, float y) {
  return y < 0.3f ? fabsf(mote_norm2(x - 0.3f, y - 0.3f) - 0.3f)
                  : mote_segment_distance(fabsf(x - 0.3f), y, 0.3f, 0.3f, 0.3f, 1);
}

static float letter_p(float x, float y) {
  float bowl = x > 0.3f ? fabsf(mote_norm2(x - 0.3f, y - 0.71f) - 0.29f)
                        : mote_segment_distance(x, fabsf(y - 0.71f), 0, 0.29f, 0.3f, 0.29f);
  return mote_minf(bowl, mote_segment_distance(x, y, 0, 0, 0, 1));
}

/* Slanted, bevelled letters in a dark outline, which keeps them legible over light. */
static mote_rgba paint_level_up(float x, float y, int frame, const void *context) {
  (void)frame;
  (void)context;
  static const struct {
    float (*distance)(float x, float y);
    float left;
  } letters[] = {{letter_l, 0},     {letter_e, 0.86f}, {letter_v, 1.75f}, {letter_e, 2.76f},
                 {letter_l, 3.66f}, {letter_u, 4.85f}, {letter_p, 5.87f}};
  float up = y + 0.5f;
  float right = 4 * x + 3.23f - 0.2f * y;
  float nearest = 1;
  float nearest_above = 1;
  for (size_t i = 0; i < sizeof letters / sizeof *letters; i++) {
    float within = right - letters[i].left;
    nearest = mote_minf(nearest, letters[i].distance(within, up));
    nearest_above = mote_minf(nearest_above, letters[i].distance(within - 0.01f, up + 0.02f));
  }
  float bevel = (nearest_above - nearest) / 0.022f * mote_smooth(0.05f, 0.09f, nearest);
  float face = mote_saturate(0.72f + 0.24f * up + 0.2f * bevel);
  return mote_grey(mote_mixf(0.12f, face, mote_smooth(0.145f, 0.13f, nearest)),
                   mote_smooth(0.25f, 0.235f, nearest));
}

static void save(mote_art_painter *paint, int width, int height, const char *path) {
  mote_sheet sheet = mote_sheet_create(1, 1, width, height);
  mote_sheet_paint(&sheet, paint, NULL, 2);
  mote_sheet_clear_borders(&sheet, 2);
  mote_sheet_save(&sheet, path);
}

void mote_recipe_blessings(void) {
  save(paint_feather, 64, 256, "presets/textures/feather.png");
  save(paint_level_up, 512, 128, "presets/textures/level_up.png");
}
