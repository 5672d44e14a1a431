/* The public face of the triangle builder. */
#include "triangles/builder.h"

#include "effect/effect.h"
#include "sim/drawing.h"

/* With straight alpha, a batch's light is added this many times along the way, so that nearer
 * particles still hide some of it. */
enum { LIGHT_ROUNDS = 8 };

void mote_triangles_def_init(mote_triangles_def *def, size_t struct_size) {
  mote_triangles_def defaults = {.cell_size = 3, .max_cells = 50000, .max_image_size = 4096};
  memset(def, 0, struct_size);
  mote_copy_struct(def, struct_size, &defaults, sizeof defaults);
}

mote_triangles *mote_triangles_create(const mote_triangles_def *given) {
  mote_triangles_def def = mote_default_triangles_def(), usual = def;
  if (given) {
    mote_copy_struct(&def, sizeof def, given, given->struct_size);
  }
  def.cell_size = def.cell_size > 0 ? mote_maxf(def.cell_size, 0.5f) : usual.cell_size;
  def.max_cells = def.max_cells > 0 ? def.max_cells : usual.max_cells;
  def.max_image_size = def.max_image_size > 0 ? def.max_image_size : usual.max_image_size;
  mote_triangles *t = mote_allocate(&def.allocator, sizeof *t);
  if (t) {
    *t = (mote_triangles){.def = def, .recycler = {.allocator = def.allocator}};
    mote_triangles_set_sun(t, mote_v3(0.5f, -0.75f, -0.45f), (const float[]){0.7f, 0.68f, 0.62f},
                           (const float[]){0.42f, 0.44f, 0.5f});
  }
  return t;
}

void mote_triangles_destroy(mote_triangles *t) {
  if (!t) {
    return;
  }
  mote_atlases_free(&t->recycler, &t->images);
  mote_atlases_free(&t->recycler, &t->readings);
  mote_array *arrays[] = {&t->batches, &t->vertices, &t->held_light, &t->nearness, &t->coarse,
                          &t->fine,    &t->shaded,   &t->columns,    &t->grids};
  for (size_t i = 0; i < MOTE_COUNT_OF(arrays); i++) {
    mote_array_free(&t->recycler, arrays[i]);
  }
  mote_recycler_destroy(&t->recycler);
  mote_allocator allocator = t->def.allocator;
  mote_release(&allocator, t, sizeof *t);
}

void mote_triangles_set_sun(mote_triangles *t, mote_vec3 direction, const float color[3],
                            const float ambient_color[3]) {
  t->to_sun = mote_v3_unit(mote_v3_scale(direction, -1), mote_v3(0, 1, 0));
  memcpy(t->sun_color, color, sizeof t->sun_color);
  memcpy(t->ambient_color, ambient_color, sizeof t->ambient_color);
}

/* The nearer end of the depth range, whichever way round the projection has it. */
static float near_plane(const float *p, bool perspective) {
  float near = INFINITY;
  for (int end = -1; end <= 1; end += 2) {
    float depth = ((float)end * p[15] - p[14]) / ((float)end * p[11] - p[10]);
    near = depth < near && (depth > 0 || !perspective) ? depth : near;
  }
  return near < INFINITY ? mote_maxf(near, 0) : 0;
}

static mote_projector lens_of(const mote_camera *camera, float width, float height) {
  const float *v = camera->view, *p = camera->projection;
  mote_eye eye = mote_eye_of(camera);
  mote_projector lens = {.eye = eye.position,
                         .origin = {p[12], p[13], p[15]},
                         .width = width,
                         .height = height,
                         .zoom =
                             mote_maxf(mote_v3_length(mote_v3(p[1], p[5], 0)) * height / 2, 1e-12f),
                         .near = near_plane(p, !eye.orthographic),
                         .perspective = !eye.orthographic,
                         .culls = eye.culls,
                         .projection_mirrors = p[0] * p[5] < p[1] * p[4]};
  for (int axis = 0; axis < 3; axis++) {
    lens.axes[axis] = mote_v3(v[axis], v[4 + axis], v[8 + axis]);
    for (int row = 0; row < 3; row++) {
      lens.rows[row] = mote_v3_along(lens.rows[row], lens.axes[axis], p[4 * axis + row + row / 2]);
    }
  }
  lens.view_mirrors = mote_v3_dot(mote_v3_cross(lens.axes[0], lens.axes[1]), lens.axes[2]) < 0;
  return lens;
}

/* A solid that fades loses its thin parts, as if it eroded. */
static bool erodes(const mote_batch *batch) {
  bool solid = batch->material->blend == MOTE_BLEND_OPAQUE, found = false;
  for (size_t i = 0; i < batch->count && !found; i++) {
    const void *item = (const char *)batch->items + i * batch->item_stride;
    if (batch->kind == MOTE_BATCH_STRIP) {
      const mote_strip_vertex *vertex = item;
      found = vertex->erosion > 0 || (solid && vertex->color[3] < 255);
    } else if (batch->extras) {
      const void *extra = (const char *)batch->extras + i * batch->extra_stride;
      found = ((const mote_sprite_extra *)extra)->erosion > 0;
    }
    found |=
        solid && batch->kind != MOTE_BATCH_STRIP && ((const mote_sprite *)item)->color[3] < 255;
  }
  return found;
}

/* What depends on all the batches: the spacing of grids, and whether lights are needed. */
static void survey(mote_triangles *t, const mote_camera *camera, size_t count) {
  bool lit = false;
  t->is_measuring = true;
  t->grids.count = 0;
  t->light_count = 0;
  for (size_t i = 0; i < count; i++) {
    const mote_batch *batch = mote_world_batch(t->world, i);
    lit |= batch->material->lit > 0;
    if (batch->material->shader && mote_choose_brush(t, batch->material, erodes(batch)) &&
        t->brush.needs_grid) {
      mote_add_items(t, batch, 0, batch->count);
    }
  }
  t->is_measuring = false;
  t->cell_size = mote_finest_spacing(t);
  t->light_count = lit ? (int)mote_world_build_lights(t->world, camera, MOTE_TRIANGLE_LIGHTS) : 0;
  for (int i = 0; i < t->light_count; i++) {
    t->lights[i] = *mote_world_light(t->world, (size_t)i);
  }
}

static void add_batch(mote_triangles *t, const mote_batch *batch) {
  if (!mote_choose_brush(t, batch->material, erodes(batch))) {
    return;
  }
  t->layer = batch->layer;
  size_t round = (batch->count + LIGHT_ROUNDS - 1) / LIGHT_ROUNDS;
  for (size_t first = 0; first < batch->count; first += round) {
    mote_add_items(t, batch, first, first + round < batch->count ? first + round : batch->count);
    mote_add_held_light(t);
  }
}

size_t mote_triangles_build(mote_triangles *t, mote_world *world, const mote_camera *given,
                            int width, int height) {
  if (t) {
    t->batches.count = t->vertices.count = 0;
  }
  if (!t || !world || !given || width <= 0 || height <= 0) {
    return 0;
  }
  mote_camera camera = mote_default_camera();
  mote_copy_struct(&camera, sizeof camera, given, given->struct_size);
  camera.struct_size = sizeof camera;
  camera.merge_emitters = true;
  size_t count = mote_world_build_batches(world, &camera);
  mote_float_mode mode = mote_float_mode_enter();
  t->world = world;
  t->lens = lens_of(&camera, (float)width, (float)height);
  survey(t, &camera, count);
  for (size_t i = 0; i < count; i++) {
    add_batch(t, mote_world_batch(world, i));
  }
  mote_close_batch(t);
  mote_float_mode_leave(mode);
  mote_triangle_batch *batches = t->batches.items;
  for (size_t i = 0; i < t->batches.count; i++) {
    batches[i].vertices = i ? batches[i - 1].vertices + batches[i - 1].vertex_count
                            : (const mote_triangle_vertex *)t->vertices.items;
  }
  return t->batches.count;
}

const mote_triangle_batch *mote_triangles_batch(const mote_triangles *t, size_t index) {
  return t && index < t->batches.count ? (const mote_triangle_batch *)t->batches.items + index
                                       : NULL;
}

static void prepare_surface(mote_triangles *t, const mote_emitter *emitter,
                            const mote_surface *surface) {
  mote_choose_brush(t, &surface->material, false);
  if (!mote_value_is(&emitter->erosion_over_life, 0)) {
    mote_choose_brush(t, &surface->material, true);
  }
}

void mote_triangles_prepare(mote_triangles *t, const mote_effect *effect) {
  for (int i = 0; t && effect && i < effect->emitter_count; i++) {
    const mote_emitter *emitter = &effect->emitters[i];
    prepare_surface(t, emitter, &emitter->surface);
    if (emitter->trail) {
      prepare_surface(t, emitter, &emitter->trail->surface);
    }
  }
}

int mote_triangles_image_count(const mote_triangles *t) { return t ? (int)t->images.count : 0; }

mote_triangle_image *mote_triangles_image(const mote_triangles *t, int index) {
  return index >= 0 && index < mote_triangles_image_count(t)
             ? &((mote_atlas **)t->images.items)[index]->image
             : NULL;
}
