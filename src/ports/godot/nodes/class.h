/* MoteEffect3D and MoteEffect2D as Godot's classes. */
#ifndef MOTE_GODOT_CLASS_H
#define MOTE_GODOT_CLASS_H

#include "ports/godot/nodes/node.h"

static inline const char *mote_class_name(bool is_2d) {
  return is_2d ? "MoteEffect2D" : "MoteEffect3D";
}

/* class.c: what the engine asks of an object. */
void mote_class_register(bool is_2d);
mote_godot_node *mote_class_create(bool is_2d, bool notifies);
/* False, with an error, for a call from another thread that would touch a world. `node` may be
 * NULL. */
bool mote_class_allows(void *node);

/* members.c: what scripts see. */
void mote_class_add_members(bool is_2d);

#endif
