/* A MoteEffect3D or MoteEffect2D, and how it plays. */
#ifndef MOTE_GODOT_NODE_H
#define MOTE_GODOT_NODE_H

#include "ports/godot/nodes/follow.h"
#include "ports/godot/nodes/library.h"
#include "ports/godot/nodes/params.h"
#include "ports/godot/nodes/world.h"

/* Godot's properties, in the types that it passes them in. */
typedef struct mote_node_properties {
  gd_String file;
  bool autoplay, paused, free_when_finished;
  int64_t seed;
  double speed_scale, quality;
  gd_Color tint;
  gd_Dictionary follow_targets;
  bool emit_lights, play_sounds;
  double volume_db;
  gd_StringName audio_bus;
  /* Only in 3D. */
  int64_t layers;
  double sorting_offset;
  bool cast_shadows;
} mote_node_properties;

struct mote_godot_node {
  gd_Object object;
  bool is_2d;
  mote_node_properties set;
  mote_param_values params;
  /* It has these only while it is in the tree. So other threads may build and free one outside. */
  mote_shared_world *world;
  int layer; /* its place among the world's nodes */
  mote_library_entry *entry;
  mote_instance instance; /* zero until it first plays */
  mote_instance parked;   /* see mote_shared_park */
  uint64_t parked_in;     /* that world's serial, or 0 */
  mote_followed_list followed;
  int64_t targets_hash; /* of `follow_targets`, when the instance was made */
  mote_place_history history;
  mote_transform place;
  /* An instance is made only when it is needed, so that all that a script sets counts from time 0.
   */
  bool wants_to_play;
  bool stopped;
  bool jumps; /* its next move is a teleport */
  bool visible, hears_collisions;
  double rest; /* seconds since it finished, for the editor to play it again */
};

void mote_node_enter(mote_godot_node *node);
/* It keeps whether it was playing, so that it starts again in the next tree. */
void mote_node_leave(mote_godot_node *node);
/* For a change to what an instance is made with. */
void mote_node_start_over(mote_godot_node *node);
void mote_node_change_file(mote_godot_node *node);
/* After its entry has been loaded again. */
void mote_node_reloaded(mote_godot_node *node);
/* Before each update of its world. */
void mote_node_prepare(mote_godot_node *node, double seconds);

/* Its file's entry, even outside the tree. NULL with no file, or on another thread. */
mote_library_entry *mote_node_entry(const mote_godot_node *node);
void mote_node_add_problems(const mote_godot_node *node, gd_PackedStringArray *lines);
/* Makes the instance if it wants to play, and says whether it has one. */
bool mote_node_start(mote_godot_node *node);
/* Whether it was stopped before it began, or has no effect to play. No event will end it then. */
bool mote_node_cannot_start(const mote_godot_node *node);
/* Leaves its particles and lights in or out of what the world builds next. */
void mote_node_show(const mote_godot_node *node, bool shown);
/* Gives the instance what `set` and `params` now say. */
void mote_node_apply(mote_godot_node *node);

void mote_node_play(mote_godot_node *node);
void mote_node_stop(mote_godot_node *node);
void mote_node_restart(mote_godot_node *node);
void mote_node_seek(mote_godot_node *node, double time);
/* An empty `emitter` is the first. `at` is NULL, or a position and a normal. */
void mote_node_burst(mote_godot_node *node, const char *emitter, int64_t count,
                     const mote_vec3 *at);

#endif
