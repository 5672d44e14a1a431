/* The built-in sprites that are things: shaded in grey, as if lit from the upper left. */
#include "asset/sprites.h"

static float spot(const mote_texel *at, float x, float y, float size) {
  return mote_bell(mote_norm2(at->x - x, at->y - y), size);
}

MOTE_SPRITE(droplet, 96, 96) {
  const float centre = 0.38f;
  const float radius = 0.54f;
  float tail = mote_saturate((centre - at->y) / 1.33f);
  float half_width = radius * (1 - mote_smooth(0, 1.15f, tail) / 0.953f);
  float distance = at->y > centre ? mote_norm2(at->x, at->y - centre) - radius
                                  : (fabsf(at->x) - half_width) * 0.9f + tail * at->pixel;
  float rim = mote_smooth(-0.26f, 0, distance);
  float shine = mote_saturate(1.8f * spot(at, -0.2f, 0.62f, 0.13f));
  /* A drop is a lens: the light gathers on the side away from the lamp. */
  float caustic = spot(at, 0.18f, 0.1f, 0.27f);
  return (mote_ink){0.68f + 0.14f * rim + 0.26f * caustic + shine,
                    mote_texel_cover(at, distance) *
                        mote_saturate(0.62f + 0.36f * rim + 0.2f * caustic + shine)};
}

MOTE_SPRITE(bubble, 128, 128) {
  float radius = at->radius / 0.95f;
  float grazing = 1 - sqrtf(mote_saturate(1 - radius * radius));
  float facing = (at->y * 0.8f - at->x * 0.6f) / (at->radius + 1e-6f);
  float film = 0.04f + 0.95f * grazing * grazing * (0.7f + 0.3f * facing * facing);
  float upper = mote_bell(radius - 0.72f, 0.09f) * mote_smooth(0.86f, 0.98f, facing);
  float lower = mote_bell(radius - 0.79f, 0.05f) * mote_smooth(-0.68f, -0.98f, facing);
  float alpha = film + 1.2f * upper + 0.42f * lower + 0.9f * spot(at, 0.08f, 0.7f, 0.05f);
  return (mote_ink){1, mote_saturate(alpha) * mote_texel_cover(at, at->radius - 0.95f)};
}

typedef struct leaf_form {
  float width, widest; /* the half width, and how far up the blade it comes */
  float teeth, bite;   /* along the edge */
  float bend;
} leaf_form;

static mote_ink leaf_ink(const mote_texel *at, float distance, float vein, float side) {
  float mottle = mote_paint_fractal(mote_v3(at->x * 4, at->y * 4, 0), 2, (uint32_t)at->frame, NULL);
  float blade = 0.74f + 0.08f * side + 0.07f * mottle - 0.14f * mote_smooth(-0.09f, 0, distance);
  return (mote_ink){mote_mixf(blade, 1, vein), mote_texel_cover(at, distance)};
}

static mote_ink leaf_simple(const mote_texel *at, const leaf_form *form) {
  float x = at->x - form->bend * (at->y * at->y - 0.4f);
  float up = mote_saturate((at->y + 0.66f) / 1.6f);
  float skewed = up / (up + (1 - up) * form->widest / (1 - form->widest));
  float swept = at->y - fabsf(x) * 0.9f;
  float half_width = form->width * 4 * skewed * (1 - skewed) *
                     (1 - form->bite * mote_square(sinf(swept * form->teeth)));
  float blade =
      (fabsf(x) - half_width) * 0.75f + mote_maxf(mote_maxf(at->y - 0.9f, -0.66f - at->y), 0);
  float stalk = mote_segment_distance(x, at->y, 0, -0.92f, 0, 0) - 0.022f;
  float vein = mote_maxf(mote_bell(x, 0.026f), 0.55f * mote_bell(sinf(swept * form->teeth), 0.2f));
  return leaf_ink(at, mote_minf(blade, stalk), vein, x < 0 ? 1.0f : -1.0f);
}

static mote_ink leaf_maple(const mote_texel *at) {
  static const float tips[3][2] = {{0, 1.3f}, {0.84f, 0.74f}, {0.7f, -0.1f}};
  float x = fabsf(at->x);
  float y = at->y + 0.38f;
  float distance = mote_segment_distance(x, y, 0, -0.54f, 0, 0) - 0.022f;
  float vein = 0;
  for (int i = 0; i < 3; i++) {
    float length = mote_norm2(tips[i][0], tips[i][1]);
    float along = (x * tips[i][0] + y * tips[i][1]) / (length * length);
    float across = fabsf(x * tips[i][1] - y * tips[i][0]) / length;
    float t = mote_saturate(along);
    float tooth = t * 5 - floorf(t * 5);
    float half_width = length * t * (1 - t) * (0.8f + 0.3f * tooth);
    distance = mote_minf(distance, (across - half_width) * 0.8f + fabsf(along - t) + 0.006f);
    vein = mote_maxf(vein, along > 0 ? mote_bell(across, 0.02f) : 0);
  }
  return leaf_ink(at, distance, vein * 0.85f, -at->x * 1.5f);
}

MOTE_SPRITE(leaf, 96, 96) {
  static const leaf_form forms[3] = {{0.52f, 0.36f, 13, 0.07f, 0.08f},
                                     {0.54f, 0.56f, 7.5f, 0.36f, -0.07f},
                                     {0.27f, 0.42f, 11, 0, 0.24f}};
  return at->frame < 3 ? leaf_simple(at, &forms[at->frame]) : leaf_maple(at);
}

MOTE_SPRITE(petal, 64, 64) {
  float half_width = 0.56f + 0.24f * at->y;
  float outline = (mote_norm2(at->x / half_width, at->y / 0.93f) - 1) * 0.6f;
  float notch = (at->y - 0.68f - 1.5f * fabsf(at->x)) * 0.55f;
  float veins = 0.025f * sinf(at->x / (at->y + 1.3f) * 38);
  return (mote_ink){0.72f + 0.26f * mote_smooth(-1, 0.5f, at->y) + veins,
                    mote_texel_cover(at, mote_maxf(outline, notch))};
}

MOTE_SPRITE(shard, 64, 64) {
  enum { CORNERS = 5 };
  /* Anticlockwise corners, then the peak where the facets meet. */
  static const float outlines[4][CORNERS + 1][2] = {
      {{0.08f, 0.88f},
       {-0.3f, 0.1f},
       {-0.26f, -0.6f},
       {0.02f, -0.9f},
       {0.36f, -0.3f},
       {0.02f, -0.25f}},
      {{-0.3f, 0.87f},
       {-0.6f, -0.4f},
       {-0.3f, -0.78f},
       {0.62f, -0.52f},
       {0.3f, 0.1f},
       {-0.14f, -0.28f}},
      {{0.3f, 0.8f},
       {-0.55f, 0.5f},
       {-0.72f, -0.3f},
       {0.1f, -0.82f},
       {0.76f, -0.05f},
       {-0.12f, 0.14f}},
      {{-0.1f, 0.88f}, {-0.26f, 0.4f}, {-0.12f, -0.86f}, {0.2f, -0.2f}, {0.24f, 0.5f}, {0, 0.36f}}};
  const float(*corners)[2] = outlines[at->frame];
  float distance = -1;
  float lowest = 9;
  float grey = 1;
  for (int i = 0; i < CORNERS; i++) {
    const float *from = corners[i];
    const float *to = corners[(i + 1) % CORNERS];
    mote_vec3 out = mote_v3_unit(mote_v3(to[1] - from[1], from[0] - to[0], 0), mote_v3(1, 0, 0));
    float edge = (at->x - from[0]) * out.x + (at->y - from[1]) * out.y;
    float height =
        edge / ((corners[CORNERS][0] - from[0]) * out.x + (corners[CORNERS][1] - from[1]) * out.y);
    float shade = 0.7f + 0.22f * (out.y * 0.7f - out.x * 0.7f) + 0.08f * height;
    grey = mote_mixf(grey, shade, mote_smooth(-0.04f, 0.04f, lowest - height));
    lowest = mote_minf(lowest, height);
    distance = mote_maxf(distance, edge);
  }
  return (mote_ink){grey + 0.15f * mote_smooth(-0.07f, -0.02f, distance),
                    mote_texel_cover(at, distance)};
}

MOTE_SPRITE(heart, 96, 96) {
  float x = fabsf(at->x);
  float y = at->y + 0.84f;
  /* A square on its corner, with a half disc on each upper side. */
  float lobe = mote_norm2(x - 0.38f, y - 1.14f) - 0.5374f;
  float distance = x + y > 1.52f ? lobe : mote_maxf((x - y) * 0.7071f, -1);
  return (mote_ink){0.86f - 0.16f * mote_smooth(-0.3f, 0, distance) +
                        0.25f * spot(at, -0.42f, 0.45f, 0.22f),
                    mote_texel_cover(at, distance)};
}

typedef struct flake_form {
  float spine, plate;   /* the arms' half width, and the radius of the hexagon at the centre */
  float twig;           /* the side branches' half width */
  float branches[6][2]; /* where each leaves the arm, and its length */
} flake_form;

MOTE_SPRITE(snowflake, 96, 96) {
  static const flake_form forms[6] = {
      {0.028f,
       0.1f,
       0.02f,
       {{0.26f, 0.16f}, {0.4f, 0.3f}, {0.54f, 0.25f}, {0.67f, 0.18f}, {0.79f, 0.1f}}},
      {0.036f, 0.27f, 0.03f, {{0.48f, 0.27f}, {0.7f, 0.17f}}},
      {0.07f, 0.17f, 0.06f, {{0.56f, 0.22f}}},
      {0.024f, 0.05f, 0.022f, {{0.3f, 0.3f}, {0.58f, 0.13f}, {0.72f, 0.2f}}},
      {0.045f, 0.43f, 0.036f, {{0.68f, 0.14f}}},
      {0.03f, 0.16f, 0.026f, {{0.34f, 0.1f}, {0.5f, 0.34f}, {0.64f, 0.11f}, {0.77f, 0.11f}}}};
  const float sine = 0.8660254f;
  const flake_form *form = &forms[at->frame];
  /* Two mirrors fold all twelve half arms on to the one right of +y. */
  float x = fabsf(at->x);
  float y = fabsf(at->y);
  float past = mote_maxf(x * sine - y * 0.5f, 0);
  x = fabsf(x - 2 * past * sine);
  y += past;
  float ribs = mote_segment_distance(x, y, 0, 0, 0, 0.94f - form->spine);
  float distance = ribs - form->spine * (1.2f - 0.5f * y);
  for (int i = 0; i < 6 && form->branches[i][1] > 0; i++) {
    float start = form->branches[i][0];
    float length = form->branches[i][1];
    float rib = mote_segment_distance(x, y, 0, start, length * sine, start + length * 0.5f);
    ribs = mote_minf(ribs, rib);
    distance = mote_minf(distance, rib - form->twig * (1.1f - 0.4f * x / length));
  }
  float plate = x * 0.5f + y * sine - form->plate;
  float etching =
      mote_bell(plate + 0.02f, 0.03f) + 0.6f * mote_bell(plate + form->plate * 0.45f, 0.022f);
  float solid = mote_maxf(mote_texel_cover(at, distance) * (0.8f + 0.2f * mote_bell(ribs, 0.03f)),
                          mote_texel_cover(at, plate) * mote_saturate(0.5f + 0.5f * etching));
  float bloom = 0.14f * mote_smooth(0.14f, 0, distance) * mote_smooth(0.98f, 0.8f, at->radius);
  return (mote_ink){1, mote_maxf(solid, bloom)};
}

MOTE_SPRITE(puff, 128, 128) {
  enum { LOBES = 9 };
  static const float lobes[LOBES][3] = {
      {0, 0, 0.6f},           {-0.4f, 0.22f, 0.4f},  {0.02f, 0.44f, 0.42f},
      {0.42f, 0.24f, 0.36f},  {0.46f, -0.2f, 0.4f},  {0.08f, -0.46f, 0.34f},
      {-0.36f, -0.3f, 0.42f}, {-0.1f, 0.12f, 0.42f}, {0.18f, -0.14f, 0.36f}};
  if (at->radius > 0.98f) {
    return (mote_ink){0.85f, 0};
  }
  uint32_t seed = 40 + (uint32_t)at->frame;
  mote_vec3 place = mote_v3(at->x * 2.6f, at->y * 2.6f, 0);
  float grain = mote_paint_fractal(place, 4, seed, NULL);
  float x = at->x + 0.16f * grain;
  float y = at->y + 0.16f * mote_paint_fractal(place, 3, seed + 9, NULL);
  float thickness = 0;
  float weights = 1e-9f;
  float lit = 0;
  for (int i = 0; i < LOBES; i++) {
    float size = lobes[i][2] * (0.95f + 0.6f * mote_draw(seed, i));
    float dx = (x - lobes[i][0]) / size;
    float dy = (y - lobes[i][1]) / size;
    float depth = mote_square(mote_saturate(1 - dx * dx - dy * dy));
    float weight = depth * (i > 6 ? 3.0f : 1.0f);
    thickness += depth;
    weights += weight;
    lit += weight * (dy * 0.85f - dx * 0.4f);
  }
  /* Thin, torn edges let neighbours merge into one cloud. */
  float body = mote_square(mote_saturate(1.15f - at->radius + 0.75f * grain));
  float density = (0.25f + 0.6f * thickness) * body * mote_smooth(0.98f, 0.6f, at->radius);
  return (mote_ink){0.84f + 0.18f * lit / weights + 0.12f * at->y + 0.06f * grain,
                    1 - expf(-density)};
}
