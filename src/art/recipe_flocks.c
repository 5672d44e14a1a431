/* What flies in crowds: a starling, and the whirlwind that lifts leaves. */
#include "art/art.h"
#include "base/number.h"

enum { WING_FRAMES = 8, ACROSS = 13, UP = 10 };

/* Seen from below, head up: short, with pointed wings that sweep back as they close. */
static mote_rgba paint_starling(float x, float y, int frame, const void *context) {
  (void)context;
  float span = 0.68f + 0.26f * cosf((float)frame / WING_FRAMES * MOTE_TURN);
  float out = fabsf(x) / span;
  float leading = 0.26f + 0.3f * out - (1.2f - 0.7f * span) * out * out;
  bool wing = out < 1 && y < leading && y > leading - 0.48f * (1 - out * out * out);
  bool body = mote_norm2(x / 0.15f, (y - 0.08f) / 0.52f) < 1;
  bool beak = y > 0 && fabsf(x) < 0.3f * (0.78f - y);
  bool tail = y > -0.68f && fabsf(x) < -0.26f * y;
  return mote_grey(1, wing || body || beak || tail ? 1.0f : 0);
}

/* In m/s. Air is drawn in along the ground, climbs a bent funnel and spills out of its top. */
static mote_vec3 whirlwind_at(mote_vec3 p) {
  float x = p.x - 0.3f * sinf(1.25f * p.y);
  float z = p.z - 0.2f * sinf(0.9f * p.y);
  float r = mote_maxf(mote_norm2(x, z), 1e-3f);
  float core = 0.5f + 0.24f * p.y;
  float within = mote_bell(r, 1.7f * core);
  float round = 9 * (r / core) / (1 + mote_square(r / core));
  float spill = mote_smooth(3.4f, 4.6f, p.y);
  float inward = (mote_smooth(0, 1, r) * (0.45f + 1.3f * mote_smooth(1.2f, 0.2f, p.y)) +
                  0.08f * round * round / r) *
                 (1 - spill);
  float up = 2.6f * within * (1 - 0.6f * spill) + 0.75f * mote_smooth(0.9f, 0.2f, p.y);
  float out = 0.25f * spill - inward;
  return mote_v3((out * x + round * z) / r + 0.37f * up * cosf(1.25f * p.y), up,
                 (out * z - round * x) / r + 0.18f * up * cosf(0.9f * p.y));
}

static void write_whirlwind(void) {
  const float reach = 3.25f, cell = 2 * reach / ACROSS;
  mote_text text = {0};
  mote_text_printf(&text, "%d,%d,%d,\n%g,0,%g,\n%g,%g,%g,\n", ACROSS, UP, ACROSS, -reach, -reach,
                   reach, UP * cell, reach);
  for (int i = 0; i < ACROSS * UP * ACROSS; i++) {
    int at[3] = {i % ACROSS, i / ACROSS % UP, i / ACROSS / UP};
    mote_vec3 v =
        whirlwind_at(mote_v3_along(mote_v3(cell / 2 - reach, cell / 2, cell / 2 - reach),
                                   mote_v3((float)at[0], (float)at[1], (float)at[2]), cell));
    const float parts[3] = {v.x, v.y, v.z};
    for (int c = 0; c < 3; c++) {
      mote_text_printf(&text, "%s,", mote_number_double((double)lroundf(10 * parts[c]) / 10).text);
    }
    mote_text_add(&text, at[0] == ACROSS - 1 ? "\n" : "");
  }
  mote_art_write("effects/fields/whirlwind.fga", mote_text_string(&text), text.length);
  mote_text_destroy(&text);
}

void mote_recipe_flocks(void) {
  mote_sheet starling = mote_sheet_create(WING_FRAMES / 2, 2, 32, 32);
  mote_sheet_paint(&starling, paint_starling, NULL, 4);
  mote_sheet_save(&starling, "effects/textures/starling.png");
  write_whirlwind();
}
