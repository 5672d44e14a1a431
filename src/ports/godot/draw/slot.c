#include "ports/godot/draw/slot.h"

#include "ports/godot/draw/meshes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* mote has culled the batches already, so Godot is given boxes that it never culls. It chooses a
 * batch's lights by their distance from the middle of the box, which is the node. */
static const gd_AABB everywhere = {{-1e5f, -1e5f, -1e5f}, {2e5f, 2e5f, 2e5f}};
static const gd_Rect2 whole_canvas = {{-1e7f, -1e7f}, {2e7f, 2e7f}};
/* Below the index of any child of the node, which are therefore drawn over its particles. */
enum { FIRST_DRAW_INDEX = -(1 << 24) };

static void set_floats(gd_RID material, const char *name, const void *floats, size_t size) {
  gd_PackedFloat32Array array = gd_new_PackedFloat32Array();
  gd_PackedFloat32Array_resize(&array, (int64_t)(size / sizeof(float)));
  memcpy(gd_api.packed_float32_array_operator_index(&array, 0), floats, size);
  gd_Variant value = gd_variant_PackedFloat32Array(array);
  gd_RenderingServer_material_set_param(material, name, value);
  gd_free_Variant(&value);
  gd_free_PackedFloat32Array(&array);
}

/* `held` is what the server has. It is compared by its bits, so that a NaN equals itself. */
static void update_floats(gd_RID material, const char *name, void *held, const void *floats,
                          size_t size) {
  if (size && memcmp(held, floats, size) != 0) {
    memcpy(held, floats, size);
    set_floats(material, name, floats, size);
  }
}

static gd_RID make_material(const mote_draw_look *look, gd_RID stream) {
  gd_RID material = gd_RenderingServer_material_create();
  gd_RenderingServer_material_set_shader(material, look->program->rid);
  gd_RenderingServer_material_set_param(material, "stream", gd_variant_RID(stream));
  set_floats(material, "sampling", look->sampling, sizeof look->sampling);
  for (int i = 0; i < MOTE_MAX_SHADER_SAMPLERS; i++) {
    if (look->textures[i]) {
      char name[32];
      snprintf(name, sizeof name, "mote_texture_%d", i);
      gd_RenderingServer_material_set_param(material, name, gd_variant_RID(look->textures[i]->rid));
    }
  }
  /* In 3D the picture behind holds only what is opaque, so haze must go first or would erase the
   * rest. */
  if (look->features & MOTE_DRAW_HAZE) {
    gd_RenderingServer_material_set_render_priority(
        material, GD_RenderingServer_MATERIAL_RENDER_PRIORITY_MIN);
  }
  return material;
}

static gd_RID make_canvas_item(const mote_draw_slot *slot, const mote_draw_look *look) {
  gd_RID item = gd_RenderingServer_canvas_item_create();
  gd_RenderingServer_canvas_item_set_material(item, slot->material);
  gd_RenderingServer_canvas_item_set_custom_rect(item, true, whole_canvas);
  gd_RenderingServer_canvas_item_set_visibility_layer(item, UINT32_MAX); /* the node's decides */
  gd_RenderingServer_canvas_item_set_light_mask(item, 0);
  gd_RenderingServer_canvas_item_set_draw_index(item, FIRST_DRAW_INDEX);
  gd_RenderingServer_canvas_item_set_copy_to_backbuffer(
      item, look->features & (MOTE_DRAW_HAZE | MOTE_DRAW_SCREEN), (gd_Rect2){0});
  gd_RenderingServer_canvas_item_add_multimesh(item, slot->multimesh, (gd_RID){0});
  return item;
}

static gd_RID make_instance(const mote_draw_slot *slot) {
  gd_RID instance = gd_RenderingServer_instance_create();
  gd_RenderingServer_instance_set_base(instance, slot->multimesh);
  gd_RenderingServer_instance_set_custom_aabb(instance, everywhere);
  gd_RenderingServer_instance_set_layer_mask(instance, 0);
  gd_RenderingServer_instance_set_pivot_data(instance, 0, false);
  gd_RenderingServer_instance_geometry_set_material_override(instance, slot->material);
  gd_RenderingServer_instance_geometry_set_cast_shadows_setting(
      instance, GD_RenderingServer_SHADOW_CASTING_SETTING_OFF);
  gd_RenderingServer_instance_geometry_set_flag(
      instance, GD_RenderingServer_INSTANCE_FLAG_USE_BAKED_LIGHT, false);
  return instance;
}

/* The server is left as the slot's zeros say. */
mote_draw_slot *mote_draw_slot_create(const mote_draw_look *look, gd_RID stream, uint32_t number) {
  mote_draw_slot *slot = gd_allocate(sizeof *slot + (size_t)look->number_count * sizeof(float));
  slot->number = number;
  slot->is_on_canvas = look->features & MOTE_DRAW_CANVAS;
  slot->is_shown = true;
  slot->material = make_material(look, stream);
  slot->multimesh = gd_RenderingServer_multimesh_create();
  gd_RenderingServer_multimesh_set_mesh(slot->multimesh, look->mesh->rid);
  gd_RenderingServer_multimesh_set_custom_aabb(slot->multimesh, everywhere);
  slot->item = slot->is_on_canvas ? make_canvas_item(slot, look) : make_instance(slot);
  return slot;
}

void mote_draw_slot_destroy(mote_draw_slot *slot) {
  mote_draw_free_rid(slot->item);
  mote_draw_free_rid(slot->multimesh);
  mote_draw_free_rid(slot->material);
  free(slot);
}

static void set_shown(mote_draw_slot *slot, bool shown) {
  if (shown != slot->is_shown && slot->is_on_canvas) {
    gd_RenderingServer_canvas_item_set_visible(slot->item, shown);
  } else if (shown != slot->is_shown) {
    gd_RenderingServer_instance_set_visible(slot->item, shown);
  }
  slot->is_shown = shown;
}

void mote_draw_slot_hide(mote_draw_slot *slot) { set_shown(slot, false); }

static size_t instances_for(unsigned features, size_t count, const mote_draw_settings *settings) {
  if (features & MOTE_DRAW_MESH) {
    return settings->sides == MOTE_SIDES_BOTH || features & MOTE_DRAW_HALVES ? 2 * count : count;
  }
  size_t run = features & MOTE_DRAW_STRIP ? MOTE_DRAW_STRIP_RUN : MOTE_DRAW_SPRITE_RUN;
  return (count + run - 1) / run;
}

/* The shader ignores the instances' matrices, so they are never filled in. */
static void set_instance_count(mote_draw_slot *slot, size_t count) {
  if (count > slot->capacity) {
    slot->capacity = 2 * count;
    gd_RenderingServer_multimesh_allocate_data(slot->multimesh, (int64_t)slot->capacity,
                                               slot->is_on_canvas
                                                   ? GD_RenderingServer_MULTIMESH_TRANSFORM_2D
                                                   : GD_RenderingServer_MULTIMESH_TRANSFORM_3D,
                                               false, false, false);
  }
  if (count != slot->instance_count) {
    gd_RenderingServer_multimesh_set_visible_instances(slot->multimesh, (int64_t)count);
    slot->instance_count = count;
  }
}

static void move_on_canvas(gd_RID item, const mote_draw_spot *from, const mote_draw_spot *to) {
  if (to->place.canvas_item != from->place.canvas_item) {
    gd_RenderingServer_canvas_item_set_parent(item, (gd_RID){to->place.canvas_item});
  }
  if (to->order != from->order) {
    gd_RenderingServer_canvas_item_set_draw_index(item, FIRST_DRAW_INDEX + to->order);
  }
  if (to->place.light_mask != from->place.light_mask) {
    gd_RenderingServer_canvas_item_set_light_mask(item, to->place.light_mask);
  }
}

static void move_in_space(gd_RID instance, const mote_draw_spot *from, const mote_draw_spot *to) {
  mote_vec3 was = from->place.position, at = to->place.position;
  if (to->scenario.id != from->scenario.id) {
    gd_RenderingServer_instance_set_scenario(instance, to->scenario);
  }
  if (at.x != was.x || at.y != was.y || at.z != was.z) {
    gd_Transform3D transform = {{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, {at.x, at.y, at.z}};
    gd_RenderingServer_instance_set_transform(instance, transform);
  }
  if (to->place.sorting_offset != from->place.sorting_offset) {
    gd_RenderingServer_instance_set_pivot_data(instance, to->place.sorting_offset, false);
  }
  if (to->place.render_layers != from->place.render_layers) {
    gd_RenderingServer_instance_set_layer_mask(instance, to->place.render_layers);
  }
  if (to->place.casts_shadows != from->place.casts_shadows) {
    gd_RenderingServer_instance_geometry_set_cast_shadows_setting(
        instance, to->place.casts_shadows ? GD_RenderingServer_SHADOW_CASTING_SETTING_ON
                                          : GD_RenderingServer_SHADOW_CASTING_SETTING_OFF);
  }
}

void mote_draw_slot_show(mote_draw_slot *slot, const mote_draw_look *look,
                         const mote_material *material, size_t count,
                         const mote_draw_target *target, const mote_draw_spot *spot) {
  mote_draw_settings settings = mote_draw_settings_of(material, target);
  settings.slot = (float)slot->number;
  settings.linear_canvas = spot->place.linear;
  update_floats(slot->material, "settings", &slot->settings, &settings, sizeof settings);
  update_floats(slot->material, "mote_numbers", slot->numbers, material->numbers,
                (size_t)look->number_count * sizeof(float));
  set_instance_count(slot, instances_for(look->features, count, &settings));
  (slot->is_on_canvas ? move_on_canvas : move_in_space)(slot->item, &slot->spot, spot);
  slot->spot = *spot;
  set_shown(slot, true);
}
