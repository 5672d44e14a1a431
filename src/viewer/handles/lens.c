#include "viewer/handles/lens.h"

#define MARGIN 8.0f     /* points beyond the picture at which lines are cut */
#define FURTHEST 100.0f /* times as deep as it began that a drag may go */

mote_lens mote_lens_make(const mote_view *view, mote_rect rect) {
  float span = view->orthographic ? view->height : 2 * tanf(view->fov * (float)MOTE_PI / 360);
  return (mote_lens){mote_view_frame(view), rect, view->orthographic,
                     span / mote_maxf(rect.height, 1),
                     view->orthographic ? -INFINITY : mote_view_span(view) / span * 1e-3f};
}

float mote_lens_depth(const mote_lens *lens, mote_vec3 at) {
  return mote_v3_dot(mote_v3_sub(lens->eye.origin, at), lens->eye.axis[2]);
}

float mote_lens_metres(const mote_lens *lens, mote_vec3 at) {
  return lens->orthographic ? lens->spread
                            : lens->spread * mote_maxf(mote_lens_depth(lens, at), lens->nearest);
}

mote_vec3 mote_lens_facing(const mote_lens *lens, mote_vec3 at) {
  mote_vec3 back = lens->eye.axis[2];
  return lens->orthographic ? back : mote_v3_unit(mote_v3_sub(lens->eye.origin, at), back);
}

static mote_point seen_at(const mote_lens *lens, mote_vec3 at) {
  mote_vec3 offset =
      mote_v3_scale(mote_v3_sub(at, lens->eye.origin), 1 / mote_lens_metres(lens, at));
  return (mote_point){lens->rect.x + lens->rect.width / 2 + mote_v3_dot(offset, lens->eye.axis[0]),
                      lens->rect.y + lens->rect.height / 2 -
                          mote_v3_dot(offset, lens->eye.axis[1])};
}

bool mote_lens_project(const mote_lens *lens, mote_vec3 at, mote_point *point) {
  *point = seen_at(lens, at);
  return mote_lens_depth(lens, at) > lens->nearest && isfinite(point->x + point->y);
}

/* Narrows `span` to where a quantity that runs from `start` to `end` is not negative. */
static void keep_inside(float span[2], float start, float end) {
  if (start < 0 && end < 0) {
    span[1] = -1;
  } else if (start < 0) {
    span[0] = mote_maxf(span[0], start / (start - end));
  } else if (end < 0) {
    span[1] = mote_minf(span[1], start / (start - end));
  }
}

bool mote_lens_project_line(const mote_lens *lens, mote_vec3 from, mote_vec3 to,
                            mote_point ends[2]) {
  float span[2] = {0, 1};
  float depths[2] = {mote_lens_depth(lens, from), mote_lens_depth(lens, to)};
  if (!lens->orthographic) {
    keep_inside(span, depths[0] - lens->nearest, depths[1] - lens->nearest);
  }
  for (int side = 0; side < 4; side++) {
    float half = ((side < 2 ? lens->rect.width : lens->rect.height) / 2 + MARGIN) * lens->spread;
    mote_vec3 outward = mote_v3_scale(lens->eye.axis[side / 2], side % 2 ? -1.0f : 1.0f);
    float room[2];
    for (int end = 0; end < 2; end++) {
      room[end] = half * (lens->orthographic ? 1 : depths[end]) -
                  mote_v3_dot(mote_v3_sub(end ? to : from, lens->eye.origin), outward);
    }
    keep_inside(span, room[0], room[1]);
  }
  ends[0] = seen_at(lens, mote_v3_mix(from, to, span[0]));
  ends[1] = seen_at(lens, mote_v3_mix(from, to, span[1]));
  return span[0] <= span[1] && isfinite(ends[0].x + ends[0].y + ends[1].x + ends[1].y);
}

mote_point mote_lens_slope(const mote_lens *lens, mote_vec3 at, mote_vec3 along) {
  /* Of a step, what goes toward the eye is not seen. */
  mote_vec3 facing = mote_lens_facing(lens, at);
  float deep = mote_v3_dot(along, lens->eye.axis[2]) / mote_v3_dot(facing, lens->eye.axis[2]);
  mote_vec3 seen =
      mote_v3_scale(mote_v3_along(along, facing, -deep), 1 / mote_lens_metres(lens, at));
  return (mote_point){mote_v3_dot(seen, lens->eye.axis[0]), -mote_v3_dot(seen, lens->eye.axis[1])};
}

mote_sight mote_lens_sight(const mote_lens *lens, mote_point point) {
  mote_vec3 ahead = mote_v3_scale(lens->eye.axis[2], -1);
  mote_vec3 aside = mote_frame_vector(
      &lens->eye, mote_v3((point.x - lens->rect.x - lens->rect.width / 2) * lens->spread,
                          (lens->rect.y + lens->rect.height / 2 - point.y) * lens->spread, 0));
  return lens->orthographic
             ? (mote_sight){mote_v3_add(lens->eye.origin, aside), ahead}
             : (mote_sight){lens->eye.origin, mote_v3_unit(mote_v3_add(ahead, aside), ahead)};
}

bool mote_lens_on_plane(const mote_lens *lens, mote_point point, mote_vec3 origin, mote_vec3 normal,
                        mote_vec3 *found) {
  mote_sight sight = mote_lens_sight(lens, point);
  float closing = mote_v3_dot(sight.along, normal);
  if (!(fabsf(closing) > 1e-4f * mote_v3_length(normal))) {
    return false;
  }
  float distance = mote_v3_dot(mote_v3_sub(origin, sight.from), normal) / closing;
  *found = mote_v3_along(sight.from, sight.along, distance);
  return lens->orthographic ||
         (distance > lens->nearest && distance < FURTHEST * mote_lens_depth(lens, origin));
}

bool mote_lens_on_line(const mote_lens *lens, mote_point point, mote_vec3 origin, mote_vec3 along,
                       float *found) {
  mote_point start = seen_at(lens, origin);
  mote_point slope = mote_lens_slope(lens, origin, along);
  /* In perspective, equal steps in the picture are ever longer ones in the world. */
  float steps = ((point.x - start.x) * slope.x + (point.y - start.y) * slope.y) /
                (slope.x * slope.x + slope.y * slope.y);
  float nearing = lens->orthographic
                      ? 0
                      : mote_v3_dot(along, lens->eye.axis[2]) / mote_lens_depth(lens, origin);
  *found = steps / (1 + nearing * steps);
  return isfinite(*found) && 1 + nearing * steps > 1 / FURTHEST;
}

float mote_point_distance_to_line(mote_point point, mote_point from, mote_point to) {
  float x = to.x - from.x;
  float y = to.y - from.y;
  float t = mote_clampf(((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y), 0, 1);
  return mote_point_distance(point, (mote_point){from.x + x * t, from.y + y * t});
}
