/* One-shots. They join the tree at the end of the frame, since Godot refuses a new child while a
 * parent's children are entering or leaving, and that is just when a game wants an explosion. */
#ifndef MOTE_GODOT_SPAWN_H
#define MOTE_GODOT_SPAWN_H

#include "ports/godot/nodes/node.h"

/* Takes over a new node, whose `position` is global. A NULL parent is the current scene. */
void mote_spawn_later(mote_godot_node *node, gd_Object parent);
void mote_spawn_add_waiting(void);
void mote_spawn_end(void);

#endif
