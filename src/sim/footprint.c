#include "sim/footprint.h"

/* A renderer may draw a thin sprite two pixels across. That is allowed for in a picture that is at
 * least this many pixels high. */
enum { SMALLEST_PICTURE = 240 };

/* Of the first eight floats of each item. */
typedef struct range {
  mote_quad low[2], high[2];
} range;

enum { WIDTH = 3, HEIGHT = 4, THICKNESS = 7 };

static range range_of(const mote_kernels *kernels, const void *items, size_t stride, size_t count) {
  float low[8], high[8];
  kernels->range(items, stride, count, low, high);
  return (range){{mote_quad_load(low), mote_quad_load(low + 4)},
                 {mote_quad_load(high), mote_quad_load(high + 4)}};
}

static float largest(const range *r, int at) {
  return mote_maxf(-MOTE_QUAD_PART(r->low[at / 4], at % 4),
                   MOTE_QUAD_PART(r->high[at / 4], at % 4));
}

static float sprite_radius(const mote_kernels *kernels, const mote_piece *piece, const range *items,
                           float two_pixels) {
  const mote_batch *batch = &piece->batch;
  const mote_material *material = &piece->material;
  float width = largest(items, WIDTH), height = largest(items, HEIGHT);
  if (material->facing == MOTE_FACING_VELOCITY && material->stretch > 0) {
    range extras = range_of(kernels, batch->extras, batch->extra_stride, batch->count);
    mote_vec3 fastest = mote_v3(largest(&extras, 0), largest(&extras, 1), largest(&extras, 2));
    height += material->stretch * mote_v3_length(fastest);
  }
  width = mote_maxf(width, two_pixels) * (0.5f + fabsf(material->pivot[0]));
  height = mote_maxf(height, two_pixels) * (0.5f + fabsf(material->pivot[1]));
  /* Haze shifts the view by less than `distortion` times this. */
  return sqrtf(width * width + height * height) * (1 + fabsf(material->distortion));
}

static float mesh_radius(const mote_kernels *kernels, const mote_piece *piece, const range *items) {
  const mote_batch *batch = &piece->batch;
  const float *pivot = piece->material.pivot;
  range extras = range_of(kernels, batch->extras, batch->extra_stride, batch->count);
  float size = mote_maxf(mote_maxf(largest(items, WIDTH), largest(items, HEIGHT)),
                         largest(&extras, THICKNESS));
  return size * (piece->owner->plan->emitters[batch->emitter].mesh_radius + fabsf(pivot[0]) +
                 fabsf(pivot[1]));
}

static bool has_known_size(const mote_material *material) {
  const mote_shader *shader = material->shader;
  return (material->kind == MOTE_BATCH_SPRITES || material->distortion == 0) &&
         (material->kind != MOTE_BATCH_MESHES || material->mesh ||
          strncmp(material->mesh_path, "builtin:", strlen("builtin:")) == 0) &&
         !(shader && (shader->has_shape || shader->has_displace));
}

static mote_footprint project(const mote_eye *eye, mote_quad low, mote_quad high) {
  float left = MOTE_QUAD_PART(low, 0), right = MOTE_QUAD_PART(high, 0);
  float bottom = MOTE_QUAD_PART(low, 1), top = MOTE_QUAD_PART(high, 1);
  mote_quad xs = mote_quad_of(left, right, left, right),
            ys = mote_quad_of(bottom, bottom, top, top);
  mote_quad far[3], near[3]; /* clip x, y and w, at the corners of two faces of the box */
  for (int i = 0; i < 3; i++) {
    const float *row = eye->to_clip[i];
    mote_quad face = mote_quad_add(mote_quad_along(mote_quad_scale(xs, row[0]), ys, row[1]),
                                   mote_quad_set(row[3]));
    far[i] = mote_quad_add(face, mote_quad_set(MOTE_QUAD_PART(low, 2) * row[2]));
    near[i] = mote_quad_add(face, mote_quad_set(MOTE_QUAD_PART(high, 2) * row[2]));
  }
  if (!(mote_quad_least(mote_quad_min(far[2], near[2])) > 0)) {
    return mote_whole_screen();
  }
  mote_footprint print = mote_whole_screen();
  for (int i = 0; i < 2; i++) {
    mote_quad a = mote_quad_div(far[i], far[2]), b = mote_quad_div(near[i], near[2]);
    MOTE_QUAD_PART(print, i) = mote_quad_least(mote_quad_min(a, b));
    MOTE_QUAD_PART(print, i + 2) = mote_quad_least(mote_quad_negate(mote_quad_max(a, b)));
  }
  return mote_quad_max(print, mote_whole_screen()); /* in place of a NaN */
}

static float furthest_w(const mote_eye *eye, const range *items) {
  mote_quad row = mote_quad_load(eye->to_clip[2]);
  mote_quad most =
      mote_quad_max(mote_quad_mul(items->low[0], row), mote_quad_mul(items->high[0], row));
  return MOTE_QUAD_PART(most, 0) + MOTE_QUAD_PART(most, 1) + MOTE_QUAD_PART(most, 2) +
         MOTE_QUAD_PART(row, 3);
}

mote_footprint mote_footprint_of(const mote_kernels *kernels, const mote_piece *piece,
                                 const mote_eye *eye) {
  const mote_batch *batch = &piece->batch;
  if (!has_known_size(&piece->material)) {
    return mote_whole_screen();
  }
  range items = range_of(kernels, batch->items, batch->item_stride, batch->count);
  float radius = 0;
  if (batch->kind == MOTE_BATCH_SPRITES) {
    float two_pixels = 4 * furthest_w(eye, &items) / (eye->zoom * SMALLEST_PICTURE);
    radius = sprite_radius(kernels, piece, &items, two_pixels) * mote_maxf(eye->view_scale, 1);
  } else if (batch->kind == MOTE_BATCH_MESHES) {
    radius = mesh_radius(kernels, piece, &items);
  }
  bool is_flat = batch->kind == MOTE_BATCH_SPRITES && piece->material.distortion == 0 &&
                 piece->material.facing == MOTE_FACING_GROUND;
  mote_quad reach = mote_quad_of(radius, is_flat ? 0 : radius, radius, 0);
  reach = mote_quad_add(reach,
                        mote_quad_set(eye->is_oblique ? fabsf(piece->material.depth_offset) : 0));
  return project(eye, mote_quad_sub(items.low[0], reach), mote_quad_add(items.high[0], reach));
}
