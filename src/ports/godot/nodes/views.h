/* Finds what looks at the world that a node is in. */
#ifndef MOTE_GODOT_VIEWS_H
#define MOTE_GODOT_VIEWS_H

#include "ports/godot/nodes/place.h"

/* The Camera3D of each viewport that shows it, and how many those are. */
int mote_views_cameras(gd_Object node, void **cameras, int most);
/* The left, top, width and height of what shows of its canvas. False if several viewports may show
 * it. */
bool mote_views_rectangle(gd_Object node, float seen[4]);
/* What `"follow": "camera"` follows, if there is such a thing. */
bool mote_views_viewpoint(gd_Object node, bool is_2d, mote_transform *viewpoint);

#endif
