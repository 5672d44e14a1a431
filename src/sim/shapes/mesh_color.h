#ifndef MOTE_SIM_SHAPES_MESH_COLOR_H
#define MOTE_SIM_SHAPES_MESH_COLOR_H

#include "base/vector.h"

/* A mesh's vertex colour times its image, as sRGB in 0..1, on the triangle whose indices start at
 * `first`. The place is `second` of the way to its second corner, and `third` to its third. */
mote_vec3 mote_mesh_color_at(const mote_mesh *mesh, size_t first, float second, float third);

#endif
