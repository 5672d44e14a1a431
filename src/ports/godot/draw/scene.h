/* What the drawing needs to know of Godot's cameras and environments. */
#ifndef MOTE_GODOT_DRAW_SCENE_H
#define MOTE_GODOT_DRAW_SCENE_H

#include "ports/godot/draw/look.h"
#include "ports/godot/draw/stream.h"

mote_draw_lens mote_draw_lens_of(const mote_camera *camera);
/* `camera_3d` may be NULL. */
mote_draw_target mote_draw_target_of(gd_Object world_3d, gd_Object camera_3d);

#endif
