#include "stage/sketch.h"

#include "base/vector.h"
#include "effect/effect.h"

enum { SIDE = 24, ITEM_WORK = 12, CELLS_A_WORK = 4 };
/* The share of its square that a usual texture covers. */
static const float TEXTURE_COVER = 0.4f;

typedef struct sketch {
  const mote_camera *camera;
  float cells[SIDE][SIDE]; /* how much of each is covered, from 0 to 1 */
  double work;
} sketch;

static void transform(const float matrix[16], const float from[4], float to[4]) {
  for (int row = 0; row < 4; row++) {
    to[row] = matrix[row] * from[0] + matrix[4 + row] * from[1] + matrix[8 + row] * from[2] +
              matrix[12 + row] * from[3];
  }
}

static float overlap(int cell, float low, float high) {
  return mote_minf(high, (float)cell + 1) - mote_maxf(low, (float)cell);
}

/* Covers a square of `area` square metres that faces the camera. */
static void cover(sketch *s, mote_vec3 center, float area, float opacity) {
  float eye[4], clip[4], low[2], high[2];
  transform(s->camera->view, (float[4]){center.x, center.y, center.z, 1}, eye);
  transform(s->camera->projection, eye, clip);
  s->work += ITEM_WORK;
  if (!(clip[3] > 0 && opacity > 0 && isfinite(area + clip[0] + clip[1]))) {
    return;
  }
  for (int axis = 0; axis < 2; axis++) {
    float half = sqrtf(area * TEXTURE_COVER) / 2 * s->camera->projection[axis ? 5 : 0];
    low[axis] = mote_clampf(((clip[axis] - half) / clip[3] + 1) * SIDE / 2, 0, SIDE);
    high[axis] = mote_clampf(((clip[axis] + half) / clip[3] + 1) * SIDE / 2, 0, SIDE);
  }
  for (int y = (int)low[1]; (float)y < high[1]; y++) {
    float row = opacity * overlap(y, low[1], high[1]);
    for (int x = (int)low[0]; (float)x < high[0]; x++) {
      s->cells[y][x] += (1 - s->cells[y][x]) * row * overlap(x, low[0], high[0]);
    }
    s->work += (high[0] - low[0]) / CELLS_A_WORK;
  }
}

/* Dark smoke shows too, though less than light does. */
static float opacity_of(const mote_emitter *emitter, const uint8_t color[4], float intensity,
                        float erosion) {
  bool adds = emitter->blend == MOTE_BLEND_ADDITIVE || emitter->blend == MOTE_BLEND_SCREEN;
  float light = mote_maxf(mote_maxf(color[0], color[1]), color[2]) / 255 * intensity;
  float strength = adds ? light : 0.25f + 0.75f * light;
  return mote_clampf(strength * (float)color[3] / 255, 0, 1) * mote_clampf(1 - erosion, 0, 1);
}

static const void *item_at(const void *items, size_t stride, size_t index) {
  return (const char *)items + index * stride;
}

static void cover_sprites(sketch *s, const mote_batch *batch, const mote_emitter *emitter) {
  static const mote_sprite_extra plain = {.intensity = 1};
  for (size_t i = 0; i < batch->count; i++) {
    const mote_sprite *sprite = item_at(batch->items, batch->item_stride, i);
    const mote_sprite_extra *extra =
        batch->extras ? item_at(batch->extras, batch->extra_stride, i) : &plain;
    /* A mesh with no height still lies flat. */
    float height = batch->kind == MOTE_BATCH_SPRITES
                       ? sprite->height
                       : mote_maxf(fabsf(sprite->height), fabsf(sprite->width));
    cover(s, sprite->position, fabsf(sprite->width * height),
          opacity_of(emitter, sprite->color, extra->intensity, extra->erosion));
  }
}

/* Each triangle counts as a square of its area. Those that join one strip to the next have none. */
static void cover_strip(sketch *s, const mote_batch *batch, const mote_emitter *emitter) {
  for (size_t i = 2; i < batch->count; i++) {
    const mote_strip_vertex *a = item_at(batch->items, batch->item_stride, i - 2);
    const mote_strip_vertex *b = item_at(batch->items, batch->item_stride, i - 1);
    const mote_strip_vertex *c = item_at(batch->items, batch->item_stride, i);
    mote_vec3 normal =
        mote_v3_cross(mote_v3_sub(b->position, a->position), mote_v3_sub(c->position, a->position));
    cover(s, mote_v3_mix(b->position, mote_v3_mix(a->position, c->position, 0.5f), 2.0f / 3),
          mote_v3_length(normal) / 2, opacity_of(emitter, b->color, b->intensity, b->erosion));
  }
}

double mote_sketch_fullness(mote_world *world, const mote_camera *camera, double *work) {
  sketch s = {.camera = camera};
  size_t count = mote_world_build_batches(world, camera);
  for (size_t i = 0; i < count; i++) {
    const mote_batch *batch = mote_world_batch(world, i);
    const mote_emitter *emitter = &batch->effect->emitters[batch->emitter];
    if (mote_value_is(&emitter->distortion, 0)) { /* haze has no colour of its own */
      (batch->kind == MOTE_BATCH_STRIP ? cover_strip : cover_sprites)(&s, batch, emitter);
    }
  }
  double total = 0;
  for (int y = 0; count && y < SIDE; y++) {
    for (int x = 0; x < SIDE; x++) {
      total += sqrtf(s.cells[y][x]);
    }
  }
  *work += s.work + (count ? (double)(SIDE * SIDE) / CELLS_A_WORK : 0);
  return total / (SIDE * SIDE);
}
