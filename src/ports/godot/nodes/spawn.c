#include "ports/godot/nodes/spawn.h"

#include "ports/godot/engine/classes.h"
#include "ports/godot/nodes/frame.h"

#include <stdlib.h>

/* By their ids, since a script may free either. */
typedef struct waiting {
  uint64_t node, parent;
  bool is_2d;
} waiting;

static waiting *queue;
static size_t queue_count;

static gd_Object current_scene(void) {
  gd_Object tree = gd_Engine_get_main_loop();
  return tree && gd_Object_is_class(tree, "SceneTree") ? gd_SceneTree_get_current_scene(tree)
                                                       : NULL;
}

void mote_spawn_later(mote_godot_node *node, gd_Object parent) {
  static uint32_t shots;
  /* It is chosen now, or the last shots of one level would go off in the next. */
  parent = parent ? parent : current_scene();
  node->set.seed = shots++;
  node->set.free_when_finished = true;
  queue = gd_grow(queue, queue_count, sizeof *queue);
  queue[queue_count++] = (waiting){gd_api.object_get_instance_id(node->object),
                                   parent ? gd_api.object_get_instance_id(parent) : 0, node->is_2d};
  mote_frames_start();
}

static gd_Object parent_of(waiting shot) {
  if (shot.parent) {
    gd_Object parent = gd_find_object(shot.parent);
    return parent && gd_Object_is_class(parent, "Node") && gd_Node_is_inside_tree(parent) ? parent
                                                                                          : NULL;
  }
  gd_Object scene = current_scene();
  return scene ? scene : gd_SceneTree_get_root(gd_Engine_get_main_loop());
}

static void add(gd_Object node, gd_Object parent, bool is_2d) {
  if (is_2d && gd_Object_is_class(parent, "CanvasItem")) {
    gd_Node2D_set_position(node, mote_place_inside(gd_CanvasItem_get_global_transform(parent),
                                                   gd_Node2D_get_position(node)));
  } else if (!is_2d && gd_Object_is_class(parent, "Node3D")) {
    gd_Node3D_set_position(node, gd_Node3D_to_local(parent, gd_Node3D_get_position(node)));
  }
  gd_Node_add_child(parent, node, false, GD_Node_INTERNAL_MODE_DISABLED);
}

/* Adding a child runs scripts, which may spawn more. Those wait for the next frame. */
static void take_all(bool adds) {
  waiting *shots = queue;
  size_t count = queue_count;
  queue = NULL;
  queue_count = 0;
  for (size_t i = 0; i < count; i++) {
    gd_Object node = gd_find_object(shots[i].node);
    if (node && !gd_Node_get_parent(node)) {
      gd_Object parent = adds ? parent_of(shots[i]) : NULL;
      if (parent) {
        add(node, parent, shots[i].is_2d);
      } else {
        gd_api.object_destroy(node);
      }
    }
  }
  free(shots);
}

void mote_spawn_add_waiting(void) { take_all(true); }

void mote_spawn_end(void) { take_all(false); }
