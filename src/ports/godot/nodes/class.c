#include "ports/godot/nodes/class.h"

#include "ports/godot/engine/classes.h"

#include <stdlib.h>
#include <string.h>

static const char *parent_name(bool is_2d) { return is_2d ? "Node2D" : "Node3D"; }

bool mote_class_allows(void *self) {
  const mote_godot_node *node = self;
  bool allowed = (node && !node->world) || gd_Thread_is_main_thread();
  if (!allowed) {
    gd_error("mote: effects play on the main thread only; use call_deferred()");
  }
  return allowed;
}

mote_godot_node *mote_class_create(bool is_2d, bool notifies) {
  mote_godot_node *node = gd_allocate(sizeof *node);
  node->is_2d = is_2d;
  node->set = (mote_node_properties){.file = gd_new_String(),
                                     .autoplay = true,
                                     .speed_scale = 1,
                                     .quality = 1,
                                     .tint = {1, 1, 1, 1},
                                     .follow_targets = gd_new_Dictionary(),
                                     .emit_lights = true,
                                     .play_sounds = true,
                                     .audio_bus = gd_make_StringName("Master"),
                                     .layers = 1};
  node->object = gd_create_base(mote_class_name(is_2d), parent_name(is_2d), node);
  if (notifies) {
    gd_Object_notification(node->object, GD_Object_NOTIFICATION_POSTINITIALIZE, false);
  }
  return node;
}

static GDExtensionObjectPtr create(void *is_2d, GDExtensionBool notifies) {
  return mote_class_create(*(const bool *)is_2d, notifies)->object;
}

static void destroy(void *user, GDExtensionClassInstancePtr self) {
  (void)user;
  mote_godot_node *node = self;
  mote_node_leave(node);
  mote_params_free(&node->params);
  gd_free_String(&node->set.file);
  gd_free_Dictionary(&node->set.follow_targets);
  gd_free_StringName(&node->set.audio_bus);
  free(node);
}

static void notify(GDExtensionClassInstancePtr self, int32_t what, GDExtensionBool reversed) {
  (void)reversed;
  mote_godot_node *node = self;
  bool enters = what == (node->is_2d ? GD_CanvasItem_NOTIFICATION_ENTER_CANVAS
                                     : GD_Node3D_NOTIFICATION_ENTER_WORLD);
  if (enters || what == (node->is_2d ? GD_CanvasItem_NOTIFICATION_EXIT_CANVAS
                                     : GD_Node3D_NOTIFICATION_EXIT_WORLD)) {
    mote_node_leave(node);
  }
  if (enters) {
    mote_node_enter(node);
  }
  node->jumps |= what == GD_Node_NOTIFICATION_RESET_PHYSICS_INTERPOLATION;
}

static const mote_effect *effect_of(const mote_godot_node *node) {
  const mote_library_entry *entry = mote_node_entry(node);
  return entry ? entry->effect : NULL;
}

static GDExtensionBool set_param(GDExtensionClassInstancePtr self,
                                 GDExtensionConstStringNamePtr property,
                                 GDExtensionConstVariantPtr value) {
  mote_godot_node *node = self;
  char *text = gd_text_of_StringName(property);
  const char *name = mote_params_name(text);
  bool known = name && mote_class_allows(node) && mote_params_set(&node->params, name, value);
  if (known) {
    mote_node_apply(node);
  }
  free(text);
  return known;
}

static GDExtensionBool get_param(GDExtensionClassInstancePtr self,
                                 GDExtensionConstStringNamePtr property,
                                 GDExtensionVariantPtr value) {
  const mote_godot_node *node = self;
  char *text = gd_text_of_StringName(property);
  const char *name = mote_params_name(text);
  gd_Variant found;
  bool known = name && mote_class_allows(self) &&
               mote_params_get(&node->params, effect_of(node), name, &found);
  if (known) {
    gd_free_Variant(value);
    *(gd_Variant *)value = found;
  }
  free(text);
  return known;
}

static GDExtensionBool can_revert(GDExtensionClassInstancePtr self,
                                  GDExtensionConstStringNamePtr property) {
  char *text = gd_text_of_StringName(property);
  const char *name = mote_params_name(text);
  bool is_set = name && mote_params_is_set(&((mote_godot_node *)self)->params, name);
  free(text);
  return is_set;
}

/* To null, and not to the default, so that the param goes on following its file. */
static GDExtensionBool revert_value(GDExtensionClassInstancePtr self,
                                    GDExtensionConstStringNamePtr property,
                                    GDExtensionVariantPtr value) {
  (void)value;
  return can_revert(self, property);
}

static const GDExtensionPropertyInfo *list_params(GDExtensionClassInstancePtr self,
                                                  uint32_t *count) {
  return mote_params_list(&((mote_godot_node *)self)->params, effect_of(self), count);
}

static void free_list(GDExtensionClassInstancePtr self, const GDExtensionPropertyInfo *list,
                      uint32_t count) {
  (void)self;
  for (uint32_t i = 0; i < count; i++) {
    gd_free_description(&list[i]);
  }
  free((void *)list);
}

static void list_warnings(GDExtensionClassInstancePtr self,
                          const GDExtensionConstTypePtr *arguments, GDExtensionTypePtr lines) {
  (void)arguments;
  mote_node_add_problems(self, lines);
}

static GDExtensionClassCallVirtual find_virtual(void *user, GDExtensionConstStringNamePtr name,
                                                uint32_t hash) {
  (void)user;
  (void)hash;
  char *text = gd_text_of_StringName(name);
  bool warns = strcmp(text, "_get_configuration_warnings") == 0;
  free(text);
  return warns ? list_warnings : NULL;
}

void mote_class_register(bool is_2d) {
  static bool choices[] = {false, true};
  gd_add_class(mote_class_name(is_2d), parent_name(is_2d),
               &(GDExtensionClassCreationInfo5){.is_exposed = true,
                                                .set_func = set_param,
                                                .get_func = get_param,
                                                .get_property_list_func = list_params,
                                                .free_property_list_func = free_list,
                                                .property_can_revert_func = can_revert,
                                                .property_get_revert_func = revert_value,
                                                .notification_func = notify,
                                                .create_instance_func = create,
                                                .free_instance_func = destroy,
                                                .get_virtual_func = find_virtual,
                                                .class_userdata = &choices[is_2d]});
  mote_class_add_members(is_2d);
}
