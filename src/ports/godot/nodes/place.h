/* Turns the places of Godot's nodes into mote's, and back. */
#ifndef MOTE_GODOT_PLACE_H
#define MOTE_GODOT_PLACE_H

#include "mote/mote.h"
#include "ports/godot/engine/engine.h"

/* mote has one scale for all axes, so it is their mean. A mirror becomes a half turn. */
mote_transform mote_place_from_3d(gd_Transform3D transform);
mote_transform mote_place_from_2d(gd_Transform2D transform);
mote_transform mote_place_mix(mote_transform from, mote_transform to, float share);

/* For points, velocities and the like: pixels with Y down, and metres with Y up. */
mote_vec3 mote_place_to_metres(gd_Vector2 pixels);
gd_Vector2 mote_place_to_pixels(mote_vec3 metres);

/* Takes a point out of a transform's own coordinates, or into them. */
gd_Vector2 mote_place_outside(gd_Transform2D transform, gd_Vector2 point);
gd_Vector2 mote_place_inside(gd_Transform2D transform, gd_Vector2 point);
gd_Transform3D mote_place_compose(gd_Transform3D parent, gd_Transform3D child);

/* Godot does not tell where it draws a 2D node between physics ticks, so this keeps track. */
typedef struct mote_place_history {
  bool known;
  int64_t tick;
  mote_transform before, after;
} mote_place_history;

/* Where a Node3D or CanvasItem is drawn in this frame. */
mote_transform mote_place_of(gd_Object node, bool is_2d, mote_place_history *history);

#endif
