#include "ports/godot/nodes/world.h"

#include "ports/godot/nodes/node.h"
#include "ports/godot/nodes/settings.h"
#include "ports/godot/nodes/views.h"

#include <stdlib.h>

mote_shared_world *mote_shared_worlds;
static mote_draw_cache *cache;

static bool locate_layer(void *user, int layer, mote_draw_place *place) {
  const mote_shared_world *world = user;
  const mote_godot_node *node =
      layer >= 0 && layer < world->layer_count ? world->nodes[layer] : NULL;
  if (!node) {
    return false;
  }
  if (world->is_2d) {
    place->canvas_item = gd_CanvasItem_get_canvas_item(node->object).id;
    place->light_mask = (uint32_t)gd_CanvasItem_get_light_mask(node->object);
    place->linear = gd_Viewport_is_using_hdr_2d(gd_Node_get_viewport(node->object));
  } else {
    place->position = node->place.position;
    place->sorting_offset = (float)node->set.sorting_offset;
    place->render_layers = (uint32_t)node->set.layers;
    place->casts_shadows = node->set.cast_shadows;
  }
  return true;
}

static void destroy(mote_shared_world *world) {
  mote_drawing_destroy(world->drawing);
  mote_world_destroy(world->mote);
  mote_lights_free(&world->lights);
  mote_rays_free(&world->rays);
  free(world->nodes);
  free(world->layers);
  free(world->parked);
  free(world);
}

static mote_shared_world *create(bool is_2d, gd_RID home) {
  static uint64_t serial;
  mote_shared_world *world = gd_allocate(sizeof *world);
  *world = (mote_shared_world){.next = mote_shared_worlds,
                               .is_2d = is_2d,
                               .home = home,
                               .serial = ++serial,
                               .rays = {.is_2d = is_2d}};
  mote_world_def def = mote_default_world_def();
  def.allocator = mote_engine_allocator;
  def.user = &world->rays;
  def.raycast = mote_rays_cast;
  def.report_cues = true;
  world->mote = mote_world_create(&def);
  cache = cache ? cache : mote_draw_cache_create();
  world->drawing = cache ? mote_drawing_create(cache, locate_layer, world) : NULL;
  if (!world->mote || !world->drawing) {
    destroy(world);
    return NULL;
  }
  return mote_shared_worlds = world;
}

static mote_shared_world *world_of(const mote_godot_node *node) {
  bool is_2d = node->is_2d;
  gd_Object place =
      is_2d ? gd_CanvasItem_get_world_2d(node->object) : gd_Node3D_get_world_3d(node->object);
  if (!place) {
    return NULL;
  }
  gd_RID home = is_2d ? gd_CanvasItem_get_canvas(node->object) : gd_World3D_get_scenario(place);
  mote_shared_world *world = mote_shared_worlds;
  while (world && (world->home.id != home.id || world->is_2d != is_2d)) {
    world = world->next;
  }
  world = world ? world : create(is_2d, home);
  if (world) {
    world->rays.space = is_2d ? gd_World2D_get_space(place) : gd_World3D_get_space(place);
  }
  gd_release(place);
  return world;
}

bool mote_shared_join(mote_godot_node *node) {
  mote_shared_world *world = world_of(node);
  if (!world) {
    gd_error("mote: there is no world for this effect to play in");
    return false;
  }
  while (world->first_gap < world->layer_count && world->nodes[world->first_gap]) {
    world->first_gap++;
  }
  if (world->first_gap == world->layer_count) {
    world->nodes = gd_grow(world->nodes, (size_t)world->layer_count++, sizeof(mote_godot_node *));
  }
  node->world = world;
  node->layer = world->first_gap;
  world->nodes[node->layer] = node;
  return true;
}

void mote_shared_leave(mote_godot_node *node) {
  mote_shared_world *world = node->world;
  world->nodes[node->layer] = NULL;
  world->first_gap = node->layer < world->first_gap ? node->layer : world->first_gap;
  while (world->layer_count && !world->nodes[world->layer_count - 1]) {
    world->layer_count--;
  }
  node->world = NULL;
}

void mote_shared_note_instance(const mote_godot_node *node) {
  mote_shared_world *world = node->world;
  while (world->handle_count <= node->instance.index) {
    world->layers = gd_grow(world->layers, world->handle_count++, sizeof *world->layers);
  }
  world->layers[node->instance.index] = node->layer;
}

mote_godot_node *mote_shared_node_of(const mote_shared_world *world, mote_instance instance) {
  int layer = mote_instance_exists(world->mote, instance) ? world->layers[instance.index] : -1;
  return layer < 0 ? NULL : world->nodes[layer];
}

void mote_shared_park(mote_godot_node *node) {
  mote_shared_world *world = node->world;
  world->parked = gd_grow(world->parked, world->parked_count, sizeof *world->parked);
  world->parked[world->parked_count++] = node->parked = node->instance;
  world->layers[node->instance.index] = -1;
  node->parked_in = world->serial;
  node->instance = (mote_instance){0};
}

bool mote_shared_unpark(mote_godot_node *node) {
  bool found = node->parked_in == node->world->serial &&
               mote_instance_exists(node->world->mote, node->parked);
  node->parked_in = 0;
  if (found) {
    node->instance = node->parked;
    mote_instance_set_layer(node->world->mote, node->instance, node->layer);
    mote_shared_note_instance(node);
  }
  return found;
}

void mote_shared_drop_parked(mote_shared_world *world) {
  while (world->parked_count) {
    mote_instance instance = world->parked[--world->parked_count];
    if (!mote_shared_node_of(world, instance)) {
      mote_instance_destroy(world->mote, instance);
    }
  }
}

void mote_shared_expect(const mote_shared_world *world, const mote_effect *effect) {
  if (effect) {
    mote_draw_cache_prepare(cache, effect, world->is_2d);
  }
}

/* Any node will do, to ask Godot about the world that they share. */
static gd_Object any_node(const mote_shared_world *world) {
  return world->layer_count ? world->nodes[world->layer_count - 1]->object : NULL;
}

void mote_shared_advance(mote_shared_world *world, double seconds) {
  mote_transform viewpoint;
  mote_shared_drop_parked(world);
  if (any_node(world) && mote_views_viewpoint(any_node(world), world->is_2d, &viewpoint)) {
    mote_world_set_viewpoint(world->mote, viewpoint);
  }
  for (int i = 0; i < world->layer_count; i++) {
    if (world->nodes[i]) {
      mote_node_prepare(world->nodes[i], seconds);
    }
  }
  mote_world_update(world->mote, seconds);
}

static void draw_3d(mote_shared_world *world, gd_Object node) {
  gd_Object world_3d = gd_Node3D_get_world_3d(node);
  void *cameras[MOTE_DRAW_MAX_CAMERAS];
  int count = mote_views_cameras(node, cameras, MOTE_DRAW_MAX_CAMERAS);
  mote_camera camera = count == 1 ? mote_draw_camera_of(cameras[0]) : mote_default_camera();
  mote_lights_show(world, count == 1 ? &camera : NULL);
  mote_drawing_draw_3d(world->drawing, world->mote, world_3d, cameras, count);
  gd_release(world_3d);
}

static void draw_2d(mote_shared_world *world, gd_Object node) {
  float scale = (float)mote_settings.pixels_per_metre, seen[4];
  bool culls = mote_views_rectangle(node, seen);
  mote_camera camera = mote_default_camera();
  if (culls) {
    mote_camera_2d(&camera, seen[0], seen[1], seen[2], seen[3], scale);
  }
  mote_lights_show(world, culls ? &camera : NULL);
  mote_drawing_draw_2d(world->drawing, world->mote, scale, culls ? seen : NULL);
}

void mote_shared_draw(mote_shared_world *world) {
  mote_shared_drop_parked(world);
  if (any_node(world)) {
    (world->is_2d ? draw_2d : draw_3d)(world, any_node(world));
  }
}

void mote_shared_drop_empty(void) {
  for (mote_shared_world **link = &mote_shared_worlds; *link;) {
    mote_shared_world *world = *link;
    if (world->layer_count) {
      link = &world->next;
    } else {
      *link = world->next;
      destroy(world);
    }
  }
  if (cache) {
    mote_draw_cache_trim(cache);
  }
}

void mote_shared_end(void) {
  mote_shared_drop_empty();
  mote_draw_cache_destroy(cache);
  cache = NULL;
}
