/* Finds the nodes and bones that an effect's `follow` keys name. */
#ifndef MOTE_GODOT_FOLLOW_H
#define MOTE_GODOT_FOLLOW_H

#include "ports/godot/nodes/place.h"

typedef struct mote_godot_node mote_godot_node;

typedef struct mote_followed {
  char *name;
  uint64_t target; /* an object's id, or 0 while there is none */
  int64_t bone;    /* in that skeleton, or -1 */
  mote_place_history history;
  mote_transform before, after; /* at the two ends of the frame */
} mote_followed;

typedef struct mote_followed_list {
  mote_followed *items;
  size_t count;
  double start, length; /* of the frame, on the instance's clock */
} mote_followed_list;

/* The `locate` hook, whose user is a mote_godot_node. */
bool mote_followed_locate(void *node, const char *name, double time, mote_transform *transform);
/* Reads where the targets are, before the instance goes on by `seconds`. */
void mote_followed_advance(mote_godot_node *node, double seconds);
void mote_followed_clear(mote_followed_list *list);

#endif
