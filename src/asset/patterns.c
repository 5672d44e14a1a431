/* The built-in textures that tile: white, with their pattern in alpha. */
#include "asset/sprites.h"
#include "base/memory.h"

enum { SIDE = MOTE_TILE_SIDE, AREA = MOTE_TILE_AREA };

static void clear(mote_tile *tile) { memset(tile, 0, sizeof *tile); }

/* Light adds up toward 1 without a hard shoulder. */
static float exposed(float energy) {
  return 1.03f * (1 - 1 / (1 + energy * (1 + energy * (0.5f + energy * 0.25f))));
}

/* 1 at 0, and a half at `width`, with a long tail. */
static float falloff(float distance, float width) {
  return 1 / (1 + mote_square(distance / width));
}

/* Bends `from` by up to about `pixels`, in waves of which `features` fit a side. */
static void bend(mote_tile *to, const mote_tile *from, mote_tile shifts[2], int features,
                 float pixels, uint32_t seed) {
  for (uint32_t axis = 0; axis < 2; axis++) {
    clear(&shifts[axis]);
    mote_tile_add_noise(&shifts[axis], features, features, pixels, seed + axis);
    mote_tile_add_noise(&shifts[axis], 2 * features + 1, 2 * features + 1, 0.16f * pixels,
                        seed + axis + 2);
  }
  mote_tile_warp(to, from, &shifts[0], &shifts[1]);
}

MOTE_PATTERN(noise) {
  static const struct {
    int features;
    float weight;
  } octaves[] = {{4, 0.45f}, {6, 1}, {11, 0.6f}, {19, 0.3f}, {33, 0.15f}, {61, 0.06f}};
  for (uint32_t i = 0; i < MOTE_COUNT_OF(octaves); i++) {
    mote_tile_add_noise(&work[0], octaves[i].features, octaves[i].features, octaves[i].weight,
                        52 + i);
  }
  bend(alpha, &work[0], &work[1], 5, 4.5f, 7);
  mote_tile_equalise(alpha);
}

/* Low in the middle of each cell and high on its walls, so a dissolve opens holes and leaves a web.
 */
MOTE_PATTERN(cells) {
  mote_tile_scatter(work, 6, 5);
  for (int i = 0; i < AREA; i++) {
    float first = work[0].values[i];
    work[0].values[i] = first + 0.6f * first / work[1].values[i];
  }
  bend(alpha, &work[0], &work[1], 4, 3.5f, 11);
  mote_tile_equalise(alpha);
}

/* ---- Streaks ---- */

/* A brush stroke down the tile that swells and thins to a point at both ends. */
static void add_stroke(mote_tile *tile, float x, int top, int length, float width, float energy) {
  for (int y = 0; y < length; y++) {
    float t = ((float)y + 0.5f) / (float)length;
    float swell = 4 * t * (1 - t);
    float reach = 1.2f + width * swell;
    for (int column = (int)(x + SIDE - reach); column <= (int)(x + SIDE + reach); column++) {
      float inside = mote_saturate(1 - mote_square(((float)(column - SIDE) - x) / reach));
      tile->values[mote_tile_index(column, top + y)] +=
          energy * swell * swell * inside * inside * inside;
    }
  }
}

MOTE_PATTERN(streaks) {
  static const struct {
    int count;
    float length, width, energy;
  } brushes[] = {
      {8, 240, 30, 0.6f}, {13, 190, 10, 1.35f}, {26, 140, 3, 1.1f}, {55, 100, 0.7f, 0.55f}};
  for (uint32_t seed = 0; seed < MOTE_COUNT_OF(brushes); seed++) {
    for (int i = 0; i < brushes[seed].count; i++) {
      /* Steps of the golden ratio spread the strokes evenly, so that no column stands out. */
      float x = ((float)i + mote_draw(seed, 5 * i)) / (float)brushes[seed].count;
      float y = (float)i * 0.618f + 0.3f * mote_draw(seed, 5 * i + 1) + 0.37f * (float)seed;
      add_stroke(&work[0], x * SIDE, (int)(y * SIDE),
                 (int)(brushes[seed].length * (0.6f + 0.6f * mote_draw(seed, 5 * i + 2))),
                 brushes[seed].width * (0.6f + 0.7f * mote_draw(seed, 5 * i + 3)),
                 brushes[seed].energy * (0.4f + 1.2f * mote_draw(seed, 5 * i + 4)));
    }
  }
  mote_tile_add_noise(&work[1], 5, 2, 3.5f, 3);
  mote_tile_warp(alpha, &work[0], &work[1], &work[2]);
  for (int i = 0; i < AREA; i++) {
    float energy = alpha->values[i];
    alpha->values[i] = exposed(energy * (0.45f + 0.5f * energy));
  }
}

/* ---- Hexagons ---- */

/* Five by six are 4% wider than regular in a square, which suits a ball: it narrows them. */
MOTE_PATTERN(hexagons) {
  enum { COLUMNS = 5, ROWS = 6 };
  const float rise = 0.8660254f;
  (void)work;
  for (int y = 0; y < SIDE; y++) {
    float down = ((float)y + 0.5f) * ROWS / SIDE;
    for (int x = 0; x < SIDE; x++) {
      float inset = -1; /* from the wall, in widths of a cell */
      int cell = 0;
      for (int row = (int)down; row <= (int)down + 1; row++) {
        float across = ((float)x + 0.5f) * COLUMNS / SIDE + 0.5f * (float)(row % 2);
        float dx = fabsf(across - (float)(int)across - 0.5f);
        float dy = fabsf(down - (float)row) * rise;
        float own = 0.5f - mote_maxf(dx, 0.5f * dx + rise * dy);
        cell = own > inset ? row % ROWS * COLUMNS + (int)across % COLUMNS : cell;
        inset = mote_maxf(inset, own);
      }
      float fill = 0.02f + 0.17f * mote_square(mote_draw(9, cell));
      float glow = 0.5f * mote_square(mote_square(mote_saturate(1 - inset / 0.48f)));
      alpha->values[y * SIDE + x] = mote_mixf(fill + glow, 1, mote_smooth(0.045f, 0.012f, inset));
    }
  }
}

/* ---- Caustics ---- */

/* A net of light whose threads are thin between their knots, and swell into them. */
static void light_net(mote_tile *to, mote_tile *work, int side, float width, uint32_t seed) {
  mote_tile_scatter(work, side, seed);
  for (int i = 0; i < AREA; i++) {
    float second = work[1].values[i] - work[0].values[i];
    float third = work[2].values[i] - work[0].values[i];
    float pull = mote_square(mote_saturate(1 - (third - second) / 0.42f));
    float gap = mote_maxf(second - 0.06f * pull, 0);
    work[0].values[i] = (0.42f + 1.9f * falloff(third, 0.22f)) *
                        (falloff(gap, width) + 0.26f * mote_square(mote_saturate(1 - gap * 1.3f)));
  }
  bend(to, &work[0], &work[1], side, 46 / (float)side, seed);
}

MOTE_PATTERN(caustics) {
  light_net(alpha, work, 5, 0.03f, 21);
  light_net(&work[3], work, 6, 0.035f, 33);
  clear(&work[0]);
  mote_tile_add_noise(&work[0], 4, 4, 0.55f, 2);
  for (int i = 0; i < AREA; i++) {
    float swell = work[0].values[i];
    alpha->values[i] =
        exposed(1.25f * (1 + swell) * alpha->values[i] + 0.2f * (1 - swell) * work[3].values[i]);
  }
}

/* ---- Bolts ---- */

/* A place on a bolt, in pixels. */
typedef struct knot {
  float x, y, width, energy;
} knot;

static void draw_segment(mote_tile *tile, knot a, knot b) {
  float reach = a.width + 1;
  int left = (int)floorf(mote_minf(a.x, b.x) - reach);
  int top = (int)floorf(mote_minf(a.y, b.y) - reach);
  for (int y = top; (float)y <= mote_maxf(a.y, b.y) + reach; y++) {
    for (int x = left; (float)x <= mote_maxf(a.x, b.x) + reach; x++) {
      float distance = mote_segment_distance((float)x, (float)y, a.x, a.y, b.x, b.y);
      float *value = &tile->values[mote_tile_index(x, y)];
      *value = mote_maxf(*value, a.energy * mote_smooth(reach, a.width - 1, distance));
    }
  }
}

/* Breaks the line from a to b in two, again and again. Where `forks` remain, a long piece throws
 * off a branch that thins to nothing. */
static void draw_bolt(mote_tile *tile, knot a, knot b, int forks, uint32_t seed) {
  float dx = b.x - a.x;
  float dy = b.y - a.y;
  float length = mote_norm2(dx, dy);
  if (length < 6) {
    draw_segment(tile, a, b);
    return;
  }
  float t = 0.35f + 0.3f * mote_draw(seed, 0);
  float side = mote_draw(seed, 1) < 0.5f ? -1 : 1;
  float kink = side * (0.3f + mote_draw(seed, 2)) * (0.04f + 0.16f * falloff(length, 110));
  knot middle = {a.x + dx * t + dy * kink, a.y + dy * t - dx * kink,
                 mote_mixf(a.width, b.width, t) * (0.85f + 0.3f * mote_draw(seed, 3)),
                 mote_mixf(a.energy, b.energy, t)};
  draw_bolt(tile, a, middle, forks, mote_hash_mix(seed, 10));
  draw_bolt(tile, middle, b, forks, mote_hash_mix(seed, 11));
  if (forks > 0 && length > 90 * mote_draw(seed, 4) + 18) {
    float reach = mote_minf(0.75f, 75 / length) * (0.6f + 0.6f * mote_draw(seed, 5));
    float lean = side * (0.35f + 0.4f * mote_draw(seed, 6));
    knot root = {middle.x, middle.y, middle.width * 0.6f, middle.energy * 0.85f};
    knot tip = {root.x + (dx + dy * lean) * reach, root.y + (dy - dx * lean) * reach, 0.1f, 0.12f};
    draw_bolt(tile, root, tip, forks - 1, mote_hash_mix(seed, 12));
  }
}

MOTE_PATTERN(bolts) {
  static const knot starts[] = {{48, 20, 1.5f, 1}, {118, 150, 0.9f, 0.9f}, {218, 90, 1.2f, 1}};
  for (uint32_t i = 0; i < MOTE_COUNT_OF(starts); i++) {
    knot end = starts[i];
    end.y += SIDE;
    draw_bolt(alpha, starts[i], end, 2, 70 + i);
  }
  work[0] = *alpha;
  mote_tile_blur(&work[0], &work[2], 2);
  work[1] = work[0];
  mote_tile_blur(&work[1], &work[2], 9);
  for (int i = 0; i < AREA; i++) {
    float glow = exposed(1.0f * work[0].values[i] + 2.2f * work[1].values[i]);
    alpha->values[i] = mote_mixf(glow, 1, alpha->values[i]);
  }
}
