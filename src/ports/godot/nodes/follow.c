#include "ports/godot/nodes/follow.h"

#include "ports/godot/engine/classes.h"
#include "ports/godot/nodes/node.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static gd_Object named_target(const mote_godot_node *node, const char *name) {
  gd_Variant key = gd_variant_text(name);
  gd_Variant value = gd_Dictionary_get(&node->set.follow_targets, key, (gd_Variant){0});
  GDExtensionVariantType type = gd_api.variant_get_type(&value);
  gd_Object target = gd_find_object(gd_api.variant_get_object_instance_id(&value));
  if (type == GD_TYPE(NODE_PATH) || type == GD_TYPE(STRING)) {
    char *path = gd_take_String(gd_to_String(&value));
    target = gd_Node_get_node_or_null(node->object, path);
    free(path);
  }
  gd_free_Variant(&key);
  gd_free_Variant(&value);
  return target && gd_Object_is_class(target, "Node") ? target : NULL;
}

/* The first skeleton with a bone of that name, or node of that name, at or below `node`. */
static gd_Object find_part(gd_Object node, const char *name, int64_t *bone) {
  if (gd_Object_is_class(node, "Skeleton3D") &&
      (*bone = gd_Skeleton3D_find_bone(node, name)) >= 0) {
    return node;
  }
  gd_Object found = NULL;
  for (int64_t i = 0; !found && i < gd_Node_get_child_count(node, false); i++) {
    gd_Object child = gd_Node_get_child(node, i, false);
    char *own = gd_Node_get_name(child);
    found = strcmp(own, name) == 0 ? child : find_part(child, name, bone);
    free(own);
  }
  return found;
}

static gd_Object find_target(const mote_godot_node *node, mote_followed *followed) {
  followed->bone = -1;
  gd_Object target = named_target(node, followed->name);
  const char *slash = strchr(followed->name, '/');
  if (!target && slash) {
    char *model = gd_format("%.*s", (int)(slash - followed->name), followed->name);
    target = named_target(node, model);
    target = target ? find_part(target, slash + 1, &followed->bone) : NULL;
    free(model);
  }
  return target && gd_Object_is_class(target, node->is_2d ? "CanvasItem" : "Node3D") ? target
                                                                                     : NULL;
}

static void look(const mote_godot_node *node, mote_followed *followed) {
  gd_Object target = gd_find_object(followed->target);
  bool jumps = node->jumps || !target;
  target = target ? target : find_target(node, followed);
  if (!target || !gd_Node_is_inside_tree(target) ||
      (followed->bone >= 0 && followed->bone >= gd_Skeleton3D_get_bone_count(target))) {
    followed->target = 0;
    return;
  }
  followed->target = gd_api.object_get_instance_id(target);
  followed->history.known &= !jumps;
  mote_transform now = followed->bone < 0
                           ? mote_place_of(target, node->is_2d, &followed->history)
                           : mote_place_from_3d(mote_place_compose(
                                 gd_Node3D_get_global_transform_interpolated(target),
                                 gd_Skeleton3D_get_bone_global_pose(target, followed->bone)));
  followed->before = jumps ? now : followed->after;
  followed->after = now;
}

bool mote_followed_locate(void *user, const char *name, double time, mote_transform *transform) {
  mote_godot_node *node = user;
  mote_followed_list *list = &node->followed;
  size_t i = 0;
  while (i < list->count && strcmp(list->items[i].name, name) != 0) {
    i++;
  }
  if (i == list->count) {
    list->items = gd_grow(list->items, list->count, sizeof *list->items);
    list->items[list->count++] = (mote_followed){.name = gd_format("%s", name)};
    look(node, &list->items[i]);
  }
  double share = list->length > 0 ? (time - list->start) / list->length : 1;
  *transform =
      mote_place_mix(list->items[i].before, list->items[i].after, (float)fmin(fmax(share, 0), 1));
  return list->items[i].target != 0;
}

void mote_followed_advance(mote_godot_node *node, double seconds) {
  mote_followed_list *list = &node->followed;
  list->start = mote_instance_time(node->world->mote, node->instance);
  list->length = seconds;
  for (size_t i = 0; i < list->count; i++) {
    look(node, &list->items[i]);
  }
}

void mote_followed_clear(mote_followed_list *list) {
  for (size_t i = 0; i < list->count; i++) {
    free(list->items[i].name);
  }
  free(list->items);
  *list = (mote_followed_list){0};
}
