/* Calls that build batches, lights and triangles. */
#include "game.h"

#include "base/hash.h"

#include <limits.h>

static void see_item(fuzzed_game *g, const mote_batch *batch, size_t i) {
  const void *item = (const char *)batch->items + i * batch->item_stride;
  if (batch->kind == MOTE_BATCH_STRIP) {
    const mote_strip_vertex *vertex = item;
    see_floats(g, vertex, 5);
    see_floats(g, &vertex->intensity, 3);
  } else {
    const mote_sprite *sprite = item;
    see_floats(g, sprite, 6);
    CHECK(sprite->frame >= 0 && sprite->frame < (float)batch->material->frame_count);
  }
  if (batch->extras) {
    see_floats(g, (const char *)batch->extras + i * batch->extra_stride, 8);
  }
  if (batch->values) {
    see_floats(g, (const char *)batch->values + i * batch->value_stride,
               (size_t)batch->material->shader->value_count);
  }
}

void see_batches(fuzzed_game *g) {
  size_t count = mote_world_batch_count(g->world);
  for (size_t b = 0; b < count; b++) {
    const mote_batch *batch = mote_world_batch(g->world, b);
    CHECK(batch->count > 0 && batch->kind == batch->material->kind);
    CHECK(mote_effect_emitter_path(batch->effect, batch->emitter));
    CHECK(b == 0 || mote_world_batch(g->world, b - 1)->layer <= batch->layer);
    for (size_t i = 0; i < batch->count; i++) {
      see_item(g, batch, i);
    }
    if (batch->material->shader) {
      see_floats(g, batch->material->numbers, (size_t)batch->material->shader->number_count);
    }
  }
  CHECK(!mote_world_batch(g->world, count));
}

void aim_camera(fuzzed_game *g) {
  unsigned choices = pick(g, 256);
  mote_vec3 eye = pick_vector(g), lens = pick_vector(g);
  g->camera = mote_default_camera();
  g->camera.cull = choices & 1;
  g->camera.merge = choices & 2;
  g->camera.merge_emitters = choices & 16;
  if (choices & 32) {
    g->camera.first_layer = pick_layer(g);
    g->camera.last_layer = pick_layer(g);
  }
  mote_camera_look_at(&g->camera, eye, (mote_vec3){0, 0, 0});
  if (choices & 4) {
    mote_camera_perspective(&g->camera, 10 * lens.x, 1, lens.y, 100);
  } else if (choices & 8) {
    mote_camera_orthographic(&g->camera, lens.x, 1, lens.y, 100);
  } else if (choices & 64) {
    mote_camera_2d(&g->camera, eye.x, eye.y, 64 * lens.x, 48, lens.y);
  }
}

static uint64_t hash_all(fuzzed_game *g) {
  uint64_t hash = 0;
  for (int i = 0; i < HANDLES; i++) {
    hash = mote_hash64(hash, mote_instance_hash(g->world, g->handles[i]));
  }
  return hash;
}

static size_t count_sprites(mote_world *world, const mote_camera *camera) {
  size_t count = 0;
  for (size_t b = mote_world_build_batches(world, camera); b-- > 0;) {
    const mote_batch *batch = mote_world_batch(world, b);
    CHECK(batch->layer >= camera->first_layer && batch->layer <= camera->last_layer);
    count += batch->kind == MOTE_BATCH_STRIP ? 0 : batch->count;
  }
  return count;
}

void draw(fuzzed_game *g) {
  uint64_t state = hash_all(g);
  mote_camera unmerged = g->camera;
  unmerged.merge = unmerged.merge_emitters = false;
  CHECK(count_sprites(g->world, &unmerged) == count_sprites(g->world, &g->camera) || g->ran_out);
  CHECK(mote_world_build_batches(g->world, &g->camera) == mote_world_batch_count(g->world));
  size_t most = pick(g, 9), count = mote_world_build_lights(g->world, &g->camera, most);
  CHECK(count <= most && !mote_world_light(g->world, count));
  for (size_t i = 0; i < count; i++) {
    const mote_light *light = mote_world_light(g->world, i);
    see_floats(g, &light->position, 8);
    CHECK(light->radius > 0 && light->intensity > 0);
    CHECK(mote_instance_exists(g->world, light->instance));
  }
  see_batches(g);
  CHECK(hash_all(g) == state || g->has_detail);
  see(g, state);
}

static void renew_triangles(fuzzed_game *g) {
  mote_triangles_def def = mote_default_triangles_def();
  def.blending = (mote_blending)pick(g, 3);
  def.in_world = pick(g, 2);
  def.cell_size = pick_number(g);
  def.max_cells = 1 + (int)pick(g, 200);
  def.max_image_size = (int)pick(g, 64) - 1;
  def.allocator = g->options.allocator;
  mote_triangles_destroy(g->triangles);
  g->triangles = mote_triangles_create(&def);
  CHECK(g->triangles || g->ran_out);
  if (g->triangles && pick(g, 2)) {
    mote_vec3 direction = pick_vector(g), light = pick_vector(g);
    const float color[3] = {light.x, light.y, light.z};
    mote_triangles_set_sun(g->triangles, direction, color, color);
    mote_triangles_prepare(g->triangles, pick_effect(g));
  }
}

void draw_triangles(fuzzed_game *g) {
  static const int sides[] = {64, 1, 0, -1, 4000, 16, INT_MAX};
  if (!g->triangles || pick(g, 4) == 3) {
    renew_triangles(g);
  }
  int width = sides[pick(g, MOTE_COUNT_OF(sides))];
  size_t count =
      g->triangles ? mote_triangles_build(g->triangles, g->world, &g->camera, width, 48) : 0;
  for (size_t b = 0; b < count; b++) {
    const mote_triangle_batch *batch = mote_triangles_batch(g->triangles, b);
    const mote_triangle_image *image = batch->image;
    CHECK(batch->vertex_count > 0 && batch->vertex_count % 3 == 0);
    CHECK(b == 0 || mote_triangles_batch(g->triangles, b - 1)->layer <= batch->layer);
    CHECK(image == mote_triangles_image(g->triangles, image->index));
    see(g, image->pixels[4 * image->width * image->height - 1]);
    for (int i = 0; i < batch->vertex_count; i++) {
      const mote_triangle_vertex *vertex = &batch->vertices[i];
      see_floats(g, vertex, 5);
      CHECK(vertex->u >= 0 && vertex->u <= 1 && vertex->v >= 0 && vertex->v <= 1);
    }
  }
  CHECK(!g->triangles || !mote_triangles_batch(g->triangles, count));
  g->seconds += 10; /* as slow as simulating that */
}
