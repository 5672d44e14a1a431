/* Water, as thousands of drops that merge where they crowd: a splash seen from the side, and
 * bursts of spray. */
#include "art/art.h"

#include <stdlib.h>

typedef struct pool {
  mote_sheet sheet;
  float *depth; /* of the water over each pixel of one cell */
} pool;

/* Places are in the cell's -1..1, with +y up. */
static void add_drop(const pool *water, float x, float y, float radius, float weight) {
  int side = water->sheet.width;
  float half = (float)side / 2;
  float column = (x + 1) * half;
  float row = (1 - y) * half;
  int reach = (int)(radius * half * 2.5f) + 2;
  for (int py = (int)row - reach; py <= (int)row + reach; py++) {
    for (int px = (int)column - reach; px <= (int)column + reach; px++) {
      if (px >= 0 && py >= 0 && px < side && py < side) {
        water->depth[py * side + px] +=
            weight *
            mote_bell(mote_norm2((float)px + 0.5f - column, (float)py + 0.5f - row), radius * half);
      }
    }
  }
}

static float film_at(const pool *water, int index) { return 1 - expf(-water->depth[index]); }

/* Water shows where its surface slopes, and is clear where it is flat. */
static void develop(const pool *water, int frame, float opacity) {
  int side = water->sheet.width;
  for (int i = 0; side > 0 && i < side * side; i++) {
    mote_rgba ink = mote_grey(0.9f, 0);
    if (i > side && i < side * (side - 1) - 1) {
      float dx = film_at(water, i + 1) - film_at(water, i - 1);
      float dy = film_at(water, i + side) - film_at(water, i - side);
      float film = film_at(water, i);
      ink = mote_grey(0.9f + 0.3f * (dx * 0.6f + dy * 0.8f) + 0.08f * film,
                      opacity * mote_saturate(0.85f * film + 0.8f * mote_norm2(dx, dy) *
                                                                 mote_smooth(0.1f, 0.4f, film)));
    }
    *mote_sheet_pixel(&water->sheet, frame, i % side, i / side) = ink;
  }
  memset(water->depth, 0, (size_t)(side * side) * sizeof *water->depth);
}

/* A crown: a ring of water thrown up and out, which gathers into jets and then into beads. */
static void add_crown(const pool *water, float t) {
  enum { DROPS = 9000, JETS = 17 };
  const int period[3] = {JETS, 0, 0};
  for (int i = 0; i < DROPS; i++) {
    float around = mote_draw(1, i) * JETS;
    float jet = floorf(around) + 0.2f + 0.6f * mote_draw(2, (int)around);
    float height = mote_draw(3, i);
    float gather = mote_saturate(mote_smooth(0.2f, 0.9f, height) * (0.7f + t) + 0.5f * t * t);
    float bead =
        (floorf(height * 8) + 0.2f + 0.6f * mote_draw(4, (int)around * 8 + (int)(height * 8))) / 8;
    height = mote_mixf(height, bead, mote_smooth(0.75f, 1.35f, height + t));
    around = mote_mixf(around, jet, gather);
    float vigour = 0.6f + 0.4f * mote_draw(5, (int)jet) * (0.3f + 0.7f * gather) +
                   0.12f * mote_paint_noise(mote_v3(around, 0.4f, 0), 6, period);
    float plump = mote_draw(12, (int)jet * 8 + (int)(height * 8));
    float angle =
        around / JETS * MOTE_TURN + 0.16f * mote_paint_noise(mote_v3(jet, height * 3, 0), 8, NULL);
    float out = 0.16f + 0.14f * t +
                sqrtf(t) * (0.08f + 0.72f * height * height) * (1.15f - 0.25f * t) *
                    (0.5f + 0.5f * mote_draw(7, (int)jet) * gather);
    float y = height * vigour * 4.4f * t * (1 - 0.3f * t) - 1.9f * t * t;
    if (y > 0) {
      add_drop(water, out * cosf(angle), y - 0.78f + 0.2f * out * sinf(angle),
               0.011f + 0.007f * plump,
               (0.02f + 0.13f * plump * plump * gather + 0.06f * (1 - gather)) *
                   mote_smooth(0, 0.08f, y) * (0.5f + t));
    }
    if (i % 30 == 0) {
      float rise = (1 + 4.4f * mote_draw(8, i)) * t * (1 - 0.3f * t) - 2.3f * t * t;
      add_drop(water, (mote_draw(9, i) + mote_draw(10, i) - 1) * (0.2f + 0.8f * t), rise - 0.78f,
               0.008f, rise > 0 ? 1.2f * mote_draw(11, i) : 0);
    }
  }
}

/* Torn strands flying from the centre, in a haze of fine drops. */
static void add_spray(const pool *water, uint32_t seed) {
  enum { STRANDS = 60, DROPS = 60 };
  for (int strand = 0; strand < STRANDS; strand++) {
    float angle = mote_draw(seed, strand) * MOTE_TURN;
    float length = 0.25f + 0.6f * mote_draw(seed + 1, strand);
    for (int i = strand * DROPS; i < (strand + 1) * DROPS; i++) {
      float along = mote_draw(seed + 2, i);
      float size = powf(mote_draw(seed + 3, i), 12);
      float x = cosf(angle) * length * along;
      float y = sinf(angle) * length * along;
      float scatter = 0.025f + 0.13f * mote_square(mote_draw(seed + 6, i));
      float dx = 0.09f * mote_paint_noise(mote_v3(x * 3, y * 3, 0.5f), seed, NULL) +
                 scatter * (mote_draw(seed + 4, i) - 0.5f) * 2;
      float dy = 0.09f * mote_paint_noise(mote_v3(x * 3, y * 3, 4.5f), seed, NULL) +
                 scatter * (mote_draw(seed + 5, i) - 0.5f) * 2;
      add_drop(water, x + dx, y + dy, 0.007f + 0.007f * size,
               (0.25f + 1.3f * size) * (0.3f + 0.7f * along));
      add_drop(water, x + dx, y + dy, 0.07f, 0.0045f);
    }
  }
}

static pool pool_create(int columns, int rows, int side) {
  return (pool){mote_sheet_create(columns, rows, side, side),
                mote_art_array((size_t)side * (size_t)side, sizeof(float))};
}

static void pool_save(pool *water, const char *path) {
  water->sheet.coarseness = 5;
  mote_sheet_clear_borders(&water->sheet, 6);
  mote_sheet_save(&water->sheet, path);
  free(water->depth);
}

void mote_recipe_splash(void) {
  pool splash = pool_create(4, 4, 160);
  for (int frame = 0; frame < 16; frame++) {
    float t = (float)(frame + 1) / 16;
    add_crown(&splash, t * (0.7f + 0.3f * t));
    develop(&splash, frame, mote_smooth(1.1f, 0.65f, t));
  }
  pool_save(&splash, "presets/textures/splash.png");
  pool spray = pool_create(2, 2, 192);
  for (int frame = 0; frame < 4; frame++) {
    add_spray(&spray, 20 + 10 * (uint32_t)frame);
    develop(&spray, frame, 1);
  }
  pool_save(&spray, "presets/textures/spray.png");
}
