/* The mote_world that all the nodes of one World3D, or of one canvas, share. */
#ifndef MOTE_GODOT_WORLD_H
#define MOTE_GODOT_WORLD_H

#include "ports/godot/draw/draw.h"
#include "ports/godot/nodes/lights.h"
#include "ports/godot/nodes/rays.h"

typedef struct mote_godot_node mote_godot_node;

typedef struct mote_shared_world {
  struct mote_shared_world *next;
  bool is_2d;
  gd_RID home; /* the scenario or the canvas */
  mote_world *mote;
  mote_godot_drawing *drawing;
  mote_godot_node **nodes; /* by layer, with NULL in the gaps */
  int layer_count, first_gap;
  int *layers; /* by the index of an instance's handle; -1 if it is parked */
  size_t handle_count;
  mote_instance *parked;
  size_t parked_count;
  uint64_t serial; /* no other world has had it */
  mote_light_pool lights;
  mote_ray_caster rays;
} mote_shared_world;

extern mote_shared_world *mote_shared_worlds;

/* Gives a node its `world` and `layer`. False, with an error, if it could not. */
bool mote_shared_join(mote_godot_node *node);
void mote_shared_leave(mote_godot_node *node);
/* Notes the node's new instance, so that mote_shared_node_of finds it. */
void mote_shared_note_instance(const mote_godot_node *node);
/* NULL if the node has gone, or has started afresh. */
mote_godot_node *mote_shared_node_of(const mote_shared_world *world, mote_instance instance);
/* reparent() takes a node out of the tree and puts it back. So that its particles live on, the
 * world keeps the instance of a node that leaves until mote_shared_drop_parked, which must come
 * before anything steps or draws it. */
void mote_shared_park(mote_godot_node *node);
/* True if the node has its instance back. */
bool mote_shared_unpark(mote_godot_node *node);
void mote_shared_drop_parked(mote_shared_world *world);
/* Gets ready to draw an effect, which may be NULL. */
void mote_shared_expect(const mote_shared_world *world, const mote_effect *effect);

void mote_shared_advance(mote_shared_world *world, double seconds);
void mote_shared_draw(mote_shared_world *world);

/* A world ends only here, so that no signal's handler can take one away while it is in use. */
void mote_shared_drop_empty(void);
void mote_shared_end(void);

#endif
