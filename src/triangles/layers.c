/* A vertex's colour stops at white, and a triangle shows one frame. So a polygon is drawn in
 * layers: one that covers for each of its frames, and then as many as its light needs. */
#include "triangles/builder.h"

#include "sim/drawing.h"

#include <limits.h>

enum { MOST_LIGHT_LAYERS = 8 };
#define FAINTEST (0.5f / 255)

/* A polygon's vertices, and a premultiplied colour for each. */
typedef struct layer {
  mote_triangle_vertex vertices[MOTE_MAX_POLYGON];
  float colors[MOTE_MAX_POLYGON][4];
  int count;
} layer;

static float max3(const float *c) { return mote_maxf(mote_maxf(c[0], c[1]), c[2]); }
static uint8_t to_byte(float x) { return (uint8_t)(mote_clampf(x, 0, 1) * 255 + 0.5f); }

static mote_triangle_batch *last_batch(const mote_triangles *t) {
  return t->batches.count ? (mote_triangle_batch *)t->batches.items + t->batches.count - 1 : NULL;
}

void mote_close_batch(mote_triangles *t) {
  size_t count = t->nearness.count, size = 3 * sizeof(mote_triangle_vertex);
  t->nearness.count = 0;
  /* The spare room past the end holds the copy. */
  char *copy = count ? mote_array_reserve(&t->recycler, &t->vertices, 3 * count, size / 3) : NULL;
  const uint32_t *order = copy ? mote_sort_by_depth(t->world, t->nearness.items, count) : NULL;
  if (order) {
    char *triangles = copy - count * size;
    memcpy(copy, triangles, count * size);
    for (size_t i = 0; i < count; i++) {
      memcpy(triangles + i * size, copy + order[i] * size, size);
    }
  }
}

/* Room for vertices in the last batch, or in a new one if that differs. */
static mote_triangle_vertex *extend(mote_triangles *t, mote_blend blend, size_t count) {
  mote_triangle_batch *batch = last_batch(t);
  mote_triangle_image *image = &t->brush.atlas->image;
  bool solid = t->brush.solid;
  bool joins = batch && batch->image == image && batch->blend == blend && batch->solid == solid &&
               batch->layer == t->layer;
  if (!joins) {
    mote_close_batch(t);
  }
  if (t->vertices.count + count > INT_MAX / sizeof(mote_triangle_vertex) ||
      (!joins && !mote_array_reserve(&t->recycler, &t->batches, 1, sizeof *batch)) ||
      (solid && !mote_array_reserve(&t->recycler, &t->nearness, count / 3, sizeof(float)))) {
    return NULL;
  }
  mote_triangle_vertex *added = MOTE_PUSH(&t->recycler, &t->vertices, mote_triangle_vertex, count);
  if (added && !joins) {
    t->batches.count++;
    *last_batch(t) = (mote_triangle_batch){.vertex_stride = sizeof *added,
                                           .image = image,
                                           .blend = blend,
                                           .solid = solid,
                                           .layer = t->layer};
  }
  if (added) {
    last_batch(t)->vertex_count += (int)count;
  }
  return added;
}

void mote_add_held_light(mote_triangles *t) {
  size_t count = t->held_light.count;
  mote_triangle_vertex *added = count ? extend(t, MOTE_BLEND_ADDITIVE, count) : NULL;
  if (added) {
    memcpy(added, t->held_light.items, count * sizeof *added);
  }
  t->held_light.count = 0;
}

/* A clear vertex takes the colour of the strongest, or the edge between would darken. */
static void write_straight_colors(layer *l) {
  int strongest = 0;
  for (int i = 1; i < l->count; i++) {
    strongest = l->colors[i][3] > l->colors[strongest][3] ? i : strongest;
  }
  for (int i = 0; i < l->count; i++) {
    const float *color = l->colors[l->colors[i][3] > 1e-5f ? i : strongest];
    float per = 1 / mote_maxf(color[3], 1e-9f);
    for (int c = 0; c < 3; c++) {
      l->vertices[i].color[c] = to_byte(color[c] * per);
    }
    l->vertices[i].color[3] = to_byte(l->colors[i][3]);
  }
}

/* Returns whether anything was drawn. Straight light waits, so that it takes fewer draw calls. */
static bool add_layer(mote_triangles *t, layer *l, mote_blend blend) {
  float strongest = 0;
  for (int i = 0; i < l->count; i++) {
    strongest = mote_maxf(mote_maxf(max3(l->colors[i]), l->colors[i][3]), strongest);
  }
  if (strongest < FAINTEST) {
    return false;
  }
  if (t->def.blending == MOTE_BLENDING_STRAIGHT) {
    write_straight_colors(l);
  } else {
    for (int i = 0; i < l->count; i++) {
      for (int c = 0; c < 4; c++) {
        l->vertices[i].color[c] = to_byte(l->colors[i][c]);
      }
    }
  }
  size_t count = 3 * ((size_t)l->count - 2);
  mote_triangle_vertex *out = blend == MOTE_BLEND_ADDITIVE ? MOTE_PUSH(&t->recycler, &t->held_light,
                                                                       mote_triangle_vertex, count)
                                                           : extend(t, blend, count);
  for (int i = 2; out && i < l->count; i++, out += 3) {
    out[0] = l->vertices[0];
    out[1] = l->vertices[i - 1];
    out[2] = l->vertices[i];
  }
  return out;
}

/* Uses up `light`. */
static void add_light(mote_triangles *t, layer *l, float (*light)[4]) {
  bool straight = t->def.blending == MOTE_BLENDING_STRAIGHT;
  for (int pass = 0; pass < MOST_LIGHT_LAYERS; pass++) {
    float left = 0;
    for (int i = 0; i < l->count; i++) {
      for (int c = 0; c < 3; c++) {
        l->colors[i][c] = mote_minf(light[i][c], 1);
        light[i][c] -= l->colors[i][c];
      }
      l->colors[i][3] = straight ? max3(l->colors[i]) : 0;
      left = mote_maxf(max3(light[i]), left);
    }
    if (!add_layer(t, l, straight ? MOTE_BLEND_ADDITIVE : MOTE_BLEND_ALPHA) || left < FAINTEST) {
      return;
    }
  }
}

static mote_blend blend_of(const mote_triangles *t) {
  mote_blend blend = t->brush.material->blend;
  bool special = blend == MOTE_BLEND_MULTIPLY || blend == MOTE_BLEND_SCREEN;
  return special && t->def.blending == MOTE_BLENDING_FULL ? blend : MOTE_BLEND_ALPHA;
}

/* A corner as the light that it adds and the share that it covers. Without their own blends,
 * multiply and screen are exact for greys, and otherwise right over a middling background. */
static void light_and_cover(const mote_triangles *t, const mote_corner *corner, float fade,
                            float *out) {
  const float *mean = t->brush.atlas->mean_color;
  mote_blend blend = t->brush.material->blend;
  for (int c = 0; c < 4; c++) {
    out[c] = corner->color[c] * fade;
  }
  out[3] = mote_minf(out[3], 1);
  if (blend == MOTE_BLEND_OPAQUE) {
    float factor = out[3] >= 0.5f ? 1 / out[3] : 0;
    for (int c = 0; c < 4; c++) {
      out[c] = mote_minf(out[c] * factor, 1);
    }
  } else if (blend == MOTE_BLEND_ALPHA || blend == MOTE_BLEND_ADDITIVE) {
    out[3] *= blend == MOTE_BLEND_ADDITIVE ? 0 : 1 - corner->additive;
  } else if (blend_of(t) == MOTE_BLEND_ALPHA) {
    const float seen[3] = {out[0] * mean[0], out[1] * mean[1], out[2] * mean[2]};
    float least = mote_minf(mote_minf(seen[0], seen[1]), seen[2]), most = max3(seen);
    bool screens = blend == MOTE_BLEND_SCREEN;
    out[3] = mote_clampf(screens ? most : out[3] - least, 0, 1);
    for (int c = 0; c < 3; c++) {
      float apart = screens ? most - seen[c] : seen[c] - least;
      out[c] = (screens ? out[c] : 0) + 0.5f * apart;
    }
  }
  for (int c = 0; t->brush.atlas->is_blank && c < 3; c++) {
    out[c] = mote_minf(out[c], 1);
  }
}

/* The last stage that is no further gone than the polygon. `fade` makes up for the rest. */
static int stage_of(const mote_brush *brush, const mote_corner *const *corners, int count,
                    float *fade) {
  const mote_atlas *atlas = brush->atlas;
  float erosion = 0, alpha = 0;
  for (int i = 0; i < count; i++) {
    erosion += corners[i]->erosion / (float)count;
    alpha += corners[i]->color[3] / (float)count;
  }
  *fade = erosion < 1 ? 1 : 0;
  if (atlas->stages == 1) {
    return 0;
  }
  if (brush->solid) { /* a fainter solid is cut off at a higher alpha, as if it had eroded */
    erosion = 2 * erosion + (1 - erosion) / mote_clampf(alpha, 0.5f, 1) - 1;
  }
  float place = mote_clampf(erosion, 0, 0.9999f) * (float)atlas->stages;
  int stage = (int)place;
  if (!brush->solid && atlas->coverage[stage] > 0) {
    *fade *=
        mote_mixf(1, atlas->coverage[stage + 1] / atlas->coverage[stage], place - (float)stage);
  }
  return stage;
}

static void aim(const mote_atlas *atlas, mote_atlas_box cell, const mote_corner *const *corners,
                layer *l) {
  float across = 1 / (float)atlas->image.width, down = 1 / (float)atlas->image.height;
  for (int i = 0; i < l->count; i++) {
    l->vertices[i].u =
        ((float)cell.x + mote_clampf(corners[i]->u, 0, 1) * (float)cell.width) * across;
    l->vertices[i].v =
        ((float)cell.y + mote_clampf(corners[i]->v, 0, 1) * (float)cell.height) * down;
  }
}

static void note_nearness(mote_triangles *t, const mote_corner *const *corners, int count) {
  mote_vec3 sum = mote_v3(0, 0, 0);
  for (int i = 0; i < count; i++) {
    sum = mote_v3_add(sum, mote_v3_sub(corners[i]->position, t->lens.eye));
  }
  float nearness = mote_clampf(mote_v3_dot(sum, t->lens.axes[2]) / (float)count, -1e12f, 1e12f);
  for (int i = 2; i < count; i++) {
    ((float *)t->nearness.items)[t->nearness.count++] = nearness;
  }
}

/* The second frame is drawn over the first, so the first is strengthened by what the second hides
 * of it. Where both have the texture's usual alpha, that is exactly a mix. What is too bright for
 * the layer is left in `light`. Returns the most that is. */
static float weigh(const mote_triangles *t, float (*colors)[4], int frame, float mix, layer *l,
                   float (*light)[4]) {
  bool straight = t->def.blending == MOTE_BLENDING_STRAIGHT;
  float most = 0;
  for (int i = 0; i < l->count; i++) {
    float shown = frame ? 1 : 1 - mix * colors[i][3] * t->brush.atlas->usual_alpha;
    float weight = frame ? mix : (1 - mix) / mote_maxf(shown, 1e-6f);
    float cover = l->colors[i][3] = colors[i][3] * weight;
    for (int c = 0; c < 3; c++) {
      l->colors[i][c] = mote_minf(colors[i][c] * weight, straight ? cover : 1);
      light[i][c] = (colors[i][c] * weight - l->colors[i][c]) * shown;
    }
    most = mote_maxf(max3(light[i]), most);
  }
  return most;
}

void mote_add_polygon(mote_triangles *t, const mote_corner *const *corners, int count, int level) {
  const mote_brush *brush = &t->brush;
  float fade, colors[MOTE_MAX_POLYGON][4], light[2][MOTE_MAX_POLYGON][4], excess[2];
  int stage = stage_of(brush, corners, count, &fade);
  layer l;
  l.count = count;
  for (int i = 0; i < count; i++) {
    mote_vec3 at =
        t->def.in_world ? corners[i]->position : mote_projector_pixel(&t->lens, corners[i]->clip);
    if (!(fabsf(at.x) + fabsf(at.y) + fabsf(at.z) < INFINITY)) {
      return;
    }
    l.vertices[i].position = at;
    light_and_cover(t, corners[i], fade, colors[i]);
  }
  bool mixes = brush->blends_frames && !brush->solid && brush->frame_mix > 0;
  int frames = mixes ? 2 : 1;
  mote_blend blend = blend_of(t);
  mote_atlas_box cells[2];
  for (int i = 0; i < frames; i++) {
    cells[i] =
        mote_atlas_cell(brush->atlas, level, stage, brush->shows_frames ? brush->frames[i] : 0);
    excess[i] = weigh(t, colors, i, mixes ? brush->frame_mix : 0, &l, light[i]);
    aim(brush->atlas, cells[i], corners, &l);
    if (add_layer(t, &l, blend) && brush->solid) {
      note_nearness(t, corners, count);
    }
  }
  for (int i = 0; i < frames; i++) {
    if (excess[i] >= FAINTEST && blend == MOTE_BLEND_ALPHA && !brush->solid) {
      aim(brush->atlas, cells[i], corners, &l);
      add_light(t, &l, light[i]);
    }
  }
}
