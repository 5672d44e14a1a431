#include "ports/godot/nodes/place.h"

#include "ports/godot/nodes/settings.h"

#include <math.h>

static float length_of(mote_vec3 v) { return sqrtf(v.x * v.x + v.y * v.y + v.z * v.z); }

static mote_vec3 cross(mote_vec3 a, mote_vec3 b) {
  return (mote_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static mote_vec3 unit(mote_vec3 v) {
  float length = length_of(v);
  return (mote_vec3){v.x / length, v.y / length, v.z / length};
}

static mote_quat unit_quat(mote_quat q) {
  float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
  return length > 0 ? (mote_quat){q.x / length, q.y / length, q.z / length, q.w / length}
                    : (mote_quat){0, 0, 0, 1};
}

/* The turn that takes +Y along `up`, and +X as near to `right` as it then can be. */
static mote_quat turn_to(mote_vec3 right, mote_vec3 up) {
  mote_vec3 y = unit(up), z = unit(cross(right, y)), x = cross(y, z);
  if (x.x + y.y + z.z > 0) {
    return unit_quat((mote_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
  }
  if (x.x > y.y && x.x > z.z) {
    return unit_quat((mote_quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
  }
  if (y.y > z.z) {
    return unit_quat((mote_quat){x.y + y.x, 1 + y.y - x.x - z.z, y.z + z.y, z.x - x.z});
  }
  return unit_quat((mote_quat){z.x + x.z, y.z + z.y, 1 + z.z - x.x - y.y, x.y - y.x});
}

static mote_vec3 axis(const gd_Basis *basis, int index) {
  return (mote_vec3){basis->rows[0][index], basis->rows[1][index], basis->rows[2][index]};
}

mote_transform mote_place_from_3d(gd_Transform3D t) {
  mote_vec3 x = axis(&t.basis, 0), y = axis(&t.basis, 1), z = axis(&t.basis, 2);
  return (mote_transform){{t.origin.x, t.origin.y, t.origin.z},
                          turn_to(x, y),
                          (length_of(x) + length_of(y) + length_of(z)) / 3};
}

mote_transform mote_place_from_2d(gd_Transform2D t) {
  mote_vec3 x = {t.x.x, -t.x.y, 0}, y = {-t.y.x, t.y.y, 0};
  return (mote_transform){mote_place_to_metres(t.origin), turn_to(x, y),
                          (length_of(x) + length_of(y)) / 2};
}

static float mix(float from, float to, float share) { return from + (to - from) * share; }

mote_transform mote_place_mix(mote_transform from, mote_transform to, float share) {
  mote_vec3 p = from.position, q = to.position;
  mote_quat a = from.rotation, b = to.rotation;
  float way = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1.0f : 1.0f;
  return (mote_transform){
      {mix(p.x, q.x, share), mix(p.y, q.y, share), mix(p.z, q.z, share)},
      unit_quat((mote_quat){mix(a.x, way * b.x, share), mix(a.y, way * b.y, share),
                            mix(a.z, way * b.z, share), mix(a.w, way * b.w, share)}),
      mix(from.scale, to.scale, share)};
}

mote_vec3 mote_place_to_metres(gd_Vector2 pixels) {
  return mote_point_2d(pixels.x, pixels.y, (float)mote_settings.pixels_per_metre);
}

gd_Vector2 mote_place_to_pixels(mote_vec3 metres) {
  float scale = (float)mote_settings.pixels_per_metre;
  return (gd_Vector2){metres.x * scale, -metres.y * scale};
}

gd_Vector2 mote_place_outside(gd_Transform2D t, gd_Vector2 p) {
  return (gd_Vector2){t.x.x * p.x + t.y.x * p.y + t.origin.x,
                      t.x.y * p.x + t.y.y * p.y + t.origin.y};
}

gd_Vector2 mote_place_inside(gd_Transform2D transform, gd_Vector2 point) {
  return mote_place_outside(gd_Transform2D_affine_inverse(&transform), point);
}

gd_Transform3D mote_place_compose(gd_Transform3D parent, gd_Transform3D child) {
  gd_Transform3D product;
  gd_api.variant_get_ptr_operator_evaluator(
      GDEXTENSION_VARIANT_OP_MULTIPLY, GDEXTENSION_VARIANT_TYPE_TRANSFORM3D,
      GDEXTENSION_VARIANT_TYPE_TRANSFORM3D)(&parent, &child, &product);
  return product;
}

mote_transform mote_place_of(gd_Object node, bool is_2d, mote_place_history *history) {
  if (!is_2d) {
    return mote_place_from_3d(gd_Node3D_get_global_transform_interpolated(node));
  }
  mote_transform now = mote_place_from_2d(gd_CanvasItem_get_global_transform(node));
  if (!gd_Node_is_physics_interpolated_and_enabled(node)) {
    history->known = false;
    return now;
  }
  int64_t tick = gd_Engine_get_physics_frames();
  if (!history->known) {
    history->before = now;
  } else if (tick > history->tick) {
    history->before = mote_place_mix(history->after, now, 1 - 1 / (float)(tick - history->tick));
  }
  *history = (mote_place_history){true, tick, history->before, now};
  return mote_place_mix(history->before, now,
                        (float)gd_Engine_get_physics_interpolation_fraction());
}
