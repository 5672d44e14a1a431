/* The way between the world and the picture. */
#ifndef MOTE_VIEWER_HANDLES_LENS_H
#define MOTE_VIEWER_HANDLES_LENS_H

#include "stage/view.h"
#include "viewer/ui/im.h"

/* A view, and the part of the window that shows it. */
typedef struct mote_lens {
  mote_frame eye; /* right, up and backward */
  mote_rect rect;
  bool orthographic;
  float spread;  /* metres to a point: at a depth of 1 m, unless it is orthographic */
  float nearest; /* the least depth that is seen */
} mote_lens;

typedef struct mote_sight {
  mote_vec3 from, along; /* `along` is a unit vector */
} mote_sight;

mote_lens mote_lens_make(const mote_view *view, mote_rect rect);

float mote_lens_depth(const mote_lens *lens, mote_vec3 at);
/* Metres to a point of the picture, for things at this place. */
float mote_lens_metres(const mote_lens *lens, mote_vec3 at);
/* The unit vector from a place toward the eye. */
mote_vec3 mote_lens_facing(const mote_lens *lens, mote_vec3 at);

/* False for a place behind the eye. */
bool mote_lens_project(const mote_lens *lens, mote_vec3 at, mote_point *point);
/* The part of a line that is in the picture. False if there is none. */
bool mote_lens_project_line(const mote_lens *lens, mote_vec3 from, mote_vec3 to,
                            mote_point ends[2]);
/* How many points rightward and downward a small step from `at` goes, for each unit of `along`. */
mote_point mote_lens_slope(const mote_lens *lens, mote_vec3 at, mote_vec3 along);

mote_sight mote_lens_sight(const mote_lens *lens, mote_point point);
/* Where a plane is under a point. False if that is at or past its horizon. */
bool mote_lens_on_plane(const mote_lens *lens, mote_point point, mote_vec3 origin, mote_vec3 normal,
                        mote_vec3 *found);
/* The multiple of `along` from `origin` that is seen nearest to a point. False if the line points
 * at the eye, or the point is past where it vanishes. */
bool mote_lens_on_line(const mote_lens *lens, mote_point point, mote_vec3 origin, mote_vec3 along,
                       float *found);

static inline float mote_point_distance(mote_point a, mote_point b) {
  return hypotf(a.x - b.x, a.y - b.y);
}

float mote_point_distance_to_line(mote_point point, mote_point from, mote_point to);

#endif
