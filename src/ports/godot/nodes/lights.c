#include "ports/godot/nodes/lights.h"

#include "ports/godot/nodes/node.h"
#include "ports/godot/nodes/settings.h"

#include <math.h>
#include <stdlib.h>

/* At a distance d, mote's light is (1 - d/r)^2 and Godot's is (1 - (d/r)^4)^2 / d^DECAY. With
 * these, the two are within 0.06 of each other from a fifth of the radius outward. */
#define DECAY 0.75
#define ENERGY 0.19

enum { GLOW_SIZE = 128 };

static gd_RID make_glow(void) {
  uint8_t *pixels = gd_allocate(GLOW_SIZE * GLOW_SIZE);
  for (int y = 0; y < GLOW_SIZE; y++) {
    for (int x = 0; x < GLOW_SIZE; x++) {
      int across = 2 * x + 1 - GLOW_SIZE, down = 2 * y + 1 - GLOW_SIZE;
      double left = fmax(0, 1 - sqrt(across * across + down * down) / GLOW_SIZE);
      pixels[y * GLOW_SIZE + x] = (uint8_t)lround(255 * left * left);
    }
  }
  gd_PackedByteArray bytes = gd_make_bytes(pixels, GLOW_SIZE * GLOW_SIZE);
  gd_Object image =
      gd_Image_create_from_data(GLOW_SIZE, GLOW_SIZE, false, GD_Image_FORMAT_L8, bytes);
  gd_Image_convert(image, GD_Image_FORMAT_RGBA8);
  gd_RID texture = gd_RenderingServer_texture_2d_create(image);
  gd_release(image);
  gd_free_PackedByteArray(&bytes);
  free(pixels);
  return texture;
}

static mote_pooled_light make_light(mote_shared_world *world) {
  if (!world->is_2d) {
    gd_RID light = gd_RenderingServer_omni_light_create();
    gd_RenderingServer_light_set_param(light, GD_RenderingServer_LIGHT_PARAM_ATTENUATION, DECAY);
    gd_RenderingServer_light_set_bake_mode(light, GD_RenderingServer_LIGHT_BAKE_DISABLED);
    return (mote_pooled_light){light, gd_RenderingServer_instance_create2(light, world->home)};
  }
  if (!world->lights.glow.id) {
    world->lights.glow = make_glow();
  }
  gd_RID light = gd_RenderingServer_canvas_light_create();
  gd_RenderingServer_canvas_light_attach_to_canvas(light, world->home);
  gd_RenderingServer_canvas_light_set_texture(light, world->lights.glow);
  gd_RenderingServer_canvas_light_set_interpolated(light, false);
  return (mote_pooled_light){light, {0}};
}

static void set_3d(mote_pooled_light to, const mote_light *light, const mote_godot_node *node) {
  mote_vec3 at = light->position;
  gd_RenderingServer_light_set_color(
      to.light, (gd_Color){light->color[0], light->color[1], light->color[2], 1});
  gd_RenderingServer_light_set_param(to.light, GD_RenderingServer_LIGHT_PARAM_RANGE, light->radius);
  gd_RenderingServer_light_set_param(to.light, GD_RenderingServer_LIGHT_PARAM_ENERGY,
                                     light->intensity * ENERGY * pow(light->radius, DECAY));
  gd_RenderingServer_instance_set_layer_mask(to.instance, node->set.layers);
  gd_RenderingServer_instance_set_transform(
      to.instance, (gd_Transform3D){{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, {at.x, at.y, at.z}});
}

static void set_2d(mote_pooled_light to, const mote_light *light, const mote_godot_node *node) {
  gd_Object canvas = gd_CanvasItem_get_canvas_layer_node(node->object);
  int64_t layer = canvas ? gd_CanvasLayer_get_layer(canvas) : 0;
  gd_RenderingServer_canvas_light_set_layer_range(to.light, layer, layer);
  gd_RenderingServer_canvas_light_set_color(
      to.light, (gd_Color){light->color[0], light->color[1], light->color[2], 1});
  gd_RenderingServer_canvas_light_set_energy(to.light, light->intensity);
  gd_RenderingServer_canvas_light_set_texture_scale(
      to.light, 2.0 * light->radius * (double)mote_settings.pixels_per_metre / GLOW_SIZE);
  gd_RenderingServer_canvas_light_set_transform(
      to.light, (gd_Transform2D){{1, 0}, {0, 1}, mote_place_to_pixels(light->position)});
}

static void switch_light(mote_pooled_light light, bool on) {
  if (light.instance.id) {
    gd_RenderingServer_instance_set_visible(light.instance, on);
  } else {
    gd_RenderingServer_canvas_light_set_enabled(light.light, on);
  }
}

static void show_unlit_nodes(const mote_shared_world *world, bool shown) {
  for (int i = 0; i < world->layer_count; i++) {
    const mote_godot_node *node = world->nodes[i];
    if (node && !node->set.emit_lights) {
      mote_node_show(node, shown && node->visible);
    }
  }
}

/* Nodes that emit no light are hidden meanwhile, or theirs would use up the limit. */
static size_t choose_lights(const mote_shared_world *world, const mote_camera *camera) {
  show_unlit_nodes(world, false);
  size_t count = mote_world_build_lights(world->mote, camera, (size_t)mote_settings.max_lights);
  show_unlit_nodes(world, true);
  return count;
}

void mote_lights_show(mote_shared_world *world, const mote_camera *camera) {
  mote_light_pool *pool = &world->lights;
  size_t count = choose_lights(world, camera), lit = 0;
  for (size_t i = 0; i < count; i++) {
    const mote_light *light = mote_world_light(world->mote, i);
    const mote_godot_node *node = mote_shared_node_of(world, light->instance);
    if (!node) {
      continue;
    }
    if (lit == pool->count) {
      pool->items = gd_grow(pool->items, pool->count, sizeof *pool->items);
      pool->items[pool->count++] = make_light(world);
    }
    (world->is_2d ? set_2d : set_3d)(pool->items[lit], light, node);
    switch_light(pool->items[lit++], true);
  }
  for (size_t i = lit; i < pool->lit; i++) {
    switch_light(pool->items[i], false);
  }
  pool->lit = lit;
}

static void free_rid(gd_RID rid) {
  if (rid.id) {
    gd_RenderingServer_free_rid(rid);
  }
}

void mote_lights_free(mote_light_pool *pool) {
  for (size_t i = 0; i < pool->count; i++) {
    free_rid(pool->items[i].instance);
    free_rid(pool->items[i].light);
  }
  free_rid(pool->glow);
  free(pool->items);
}
