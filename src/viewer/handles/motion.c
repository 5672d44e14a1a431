#include "viewer/handles/motion.h"

#define DEGREES (180 / MOTE_PI)
#define ANGLE_STEP 0.1
#define DIRECTION_STEP 0.001
#define SMALLEST_FACTOR 0.01

unsigned mote_parts_along(mote_vec3 direction) {
  float least = 1e-4f * mote_v3_length(direction);
  return (fabsf(direction.x) > least ? 1u : 0u) | (fabsf(direction.y) > least ? 2u : 0u) |
         (fabsf(direction.z) > least ? 4u : 0u);
}

static mote_wish wish_for(mote_vec3 numbers, unsigned parts, double step) {
  return (mote_wish){{numbers.x, numbers.y, numbers.z}, parts, step, false};
}

static void shift_key(mote_motion motion, const mote_subject_key *key, const double by[3],
                      unsigned parts) {
  mote_wish wish = wish_for(key->grip.now, parts, motion.step);
  for (int i = 0; i < 3; i++) {
    wish.numbers[i] += by[i];
  }
  mote_rewrite_key(motion.rewrite, key, wish);
}

void mote_motion_shift(mote_motion motion, const double by[3], unsigned parts) {
  for (size_t i = 0; i < motion.subject->key_count; i++) {
    if (motion.subject->keys[i].grip.kind == MOTE_GRIP_PLACE) {
      shift_key(motion, &motion.subject->keys[i], by, parts);
    }
  }
}

/* For one of several places: puts it at the end of `arm`, which starts at the pivot. */
static void place_key(mote_motion motion, const mote_subject_key *key, mote_vec3 arm,
                      unsigned parts) {
  mote_vec3 by = mote_v3_sub(mote_v3_add(motion.subject->pivot, arm), key->grip.from);
  shift_key(motion, key, (const double[]){by.x, by.y, by.z}, parts);
}

static bool is_one_of_several(const mote_subject *subject, const mote_subject_key *key) {
  return key->grip.kind == MOTE_GRIP_PLACE && mote_subject_count_keys(subject, MOTE_GRIP_PLACE) > 1;
}

/* ---- Turning ---- */

static mote_quat quat_about(mote_vec3 axis, double degrees) {
  axis = mote_v3_scale(axis, (float)sin(degrees / DEGREES / 2));
  return (mote_quat){axis.x, axis.y, axis.z, (float)cos(degrees / DEGREES / 2)};
}

static double unwound(double degrees, double near) { return near + remainder(degrees - near, 360); }

/* Every turn can be written in two ways. This is the one that is nearer to `near`. */
static mote_vec3 angles_of(mote_quat turn, mote_vec3 near) {
  mote_frame m = mote_frame_make(mote_v3(0, 0, 0), turn, mote_v3(1, 1, 1));
  double level = hypotf(m.axis[2].x, m.axis[2].z);
  double x = atan2(-m.axis[2].y, level) * DEGREES;
  double y = atan2f(m.axis[2].x, m.axis[2].z) * DEGREES;
  double z = atan2f(m.axis[0].y, m.axis[1].y) * DEGREES;
  if (level < 1e-3) { /* Y and Z now turn about the same line */
    z = near.z;
    y = atan2f(-m.axis[0].z, m.axis[0].x) * DEGREES + (x > 0 ? z : -z);
  }
  mote_vec3 ways[2];
  for (int i = 0; i < 2; i++) {
    ways[i] = mote_v3((float)unwound(i ? 180 - x : x, near.x), (float)unwound(y + 180 * i, near.y),
                      (float)unwound(z + 180 * i, near.z));
  }
  return ways[mote_v3_length(mote_v3_sub(ways[1], near)) <
              mote_v3_length(mote_v3_sub(ways[0], near))];
}

static double turn_rotation(mote_motion motion, const mote_subject_key *key, mote_vec3 axis,
                            double degrees, double snap) {
  mote_vec3 now = key->grip.now;
  mote_quat whole = mote_subject_rotation(motion.subject);
  const mote_vec3 hinges[] = {mote_quat_rotate(mote_quat_from_euler(0, now.y, 0), mote_v3_axis(0)),
                              mote_v3_axis(1), mote_quat_rotate(whole, mote_v3_axis(2))};
  for (int i = 0; i < 3; i++) {
    if (mote_v3_length(mote_v3_cross(hinges[i], axis)) < 1e-4f) {
      double sign = mote_v3_dot(hinges[i], axis) < 0 ? -1 : 1;
      mote_wish wish = wish_for(now, 1u << i, ANGLE_STEP);
      wish.numbers[i] = mote_snapped(wish.numbers[i] + sign * degrees, snap);
      mote_rewrite_key(motion.rewrite, key, wish);
      return (wish.numbers[i] - mote_v3_part(now, i)) * sign;
    }
  }
  degrees = mote_snapped(degrees, snap);
  mote_vec3 angles = angles_of(mote_quat_mul(quat_about(axis, degrees), whole), now);
  mote_rewrite_key(motion.rewrite, key, wish_for(degrees != 0 ? angles : now, 7, ANGLE_STEP));
  return degrees;
}

void mote_motion_aim(mote_motion motion, const mote_subject_key *key, mote_vec3 direction,
                     unsigned parts) {
  float length = mote_v3_length(key->grip.now);
  length = length > 0 ? length : 1;
  direction = mote_v3_scale(mote_v3_unit(direction, mote_v3_axis(1)), length);
  /* A hair more, lest a length of 0.9999 be written ten times as finely as one of 1. */
  mote_rewrite_key(motion.rewrite, key, wish_for(direction, parts, DIRECTION_STEP * 2 * length));
}

double mote_motion_turn(mote_motion motion, mote_vec3 axis, double degrees, double snap) {
  const mote_subject *subject = motion.subject;
  const mote_subject_key *rotation = mote_subject_key_of(subject, MOTE_GRIP_ROTATION);
  if (rotation) {
    return turn_rotation(motion, rotation, axis, degrees, snap);
  }
  degrees = mote_snapped(degrees, snap);
  mote_quat turn = quat_about(axis, degrees);
  unsigned along = mote_parts_along(axis);
  unsigned parts = along & (along - 1) ? 7 : 7 & ~along;
  for (size_t i = 0; i < subject->key_count; i++) {
    const mote_subject_key *key = &subject->keys[i];
    if (key->grip.kind == MOTE_GRIP_DIRECTION && subject->kind != MOTE_SUBJECT_SHAPE) {
      mote_motion_aim(motion, key, mote_quat_rotate(turn, key->grip.now), parts);
    } else if (is_one_of_several(subject, key)) {
      place_key(motion, key, mote_quat_rotate(turn, mote_v3_sub(key->grip.from, subject->pivot)),
                parts);
    }
  }
  return degrees;
}

/* ---- Sizing ---- */

static mote_vec3 grown(mote_vec3 v, unsigned parts, double factor) {
  return mote_v3((float)(parts & 1 ? v.x * factor : v.x), (float)(parts & 2 ? v.y * factor : v.y),
                 (float)(parts & 4 ? v.z * factor : v.z));
}

double mote_motion_scale(mote_motion motion, unsigned parts, double factor, double snap) {
  const mote_subject *subject = motion.subject;
  const mote_subject_key *scale = mote_subject_key_of(subject, MOTE_GRIP_SCALE);
  double first = scale ? fabsf(mote_v3_part(scale->grip.now, mote_lowest_bit(parts))) : 1;
  first = first > 0 ? first : 1;
  snap = first < snap ? snap * pow(10, floor(log10(first / snap))) : snap;
  factor = fmax(mote_snapped(factor * first, snap), fmax(snap, SMALLEST_FACTOR * first)) / first;
  bool even = parts == (subject->flat ? 3 : 7);
  for (size_t i = 0; i < subject->key_count; i++) {
    mote_subject_key key = subject->keys[i];
    mote_wish wish = wish_for(grown(key.grip.now, parts, factor), parts, motion.step);
    wish.even = even;
    key.grip.least = key.grip.most = 0; /* the keys that set them grow too */
    if (key.grip.kind == MOTE_GRIP_SCALE) {
      wish.step = fmin(first * factor / 20, 0.01); /* 1.25, or 0.125 */
      mote_rewrite_key(motion.rewrite, &key, wish);
    } else if (key.grip.kind == MOTE_GRIP_BOX ||
               (key.grip.kind == MOTE_GRIP_LENGTH && key.grip.now.x != 0)) {
      mote_rewrite_key(motion.rewrite, &key, wish);
    } else if (is_one_of_several(subject, &key)) {
      place_key(motion, &key, grown(mote_v3_sub(key.grip.from, subject->pivot), parts, factor),
                parts);
    }
  }
  return factor;
}

/* The box's middle, moved along one axis. A field's may be away from its key until it has a size.
 */
static mote_wish center_wish(mote_motion motion, const mote_subject_key *box,
                             const mote_subject_key *center, int axis, double by) {
  unsigned parts = mote_parts_along(mote_v3_sub(box->grip.from, center->grip.now)) | 1u << axis;
  mote_wish wish = wish_for(box->grip.from, parts, motion.step / 10);
  wish.numbers[axis] += by;
  return wish;
}

double mote_motion_face(mote_motion motion, const mote_subject_key *box, int axis, int side,
                        double outward, double snap) {
  const mote_subject_key *center = mote_subject_key_of(motion.subject, MOTE_GRIP_PLACE);
  bool one_sided = center && motion.subject->kind != MOTE_SUBJECT_SHAPE;
  if (one_sided) {
    mote_rewrite trial = {.root = motion.rewrite->root};
    mote_rewrite_key(&trial, center, center_wish(motion, box, center, axis, 0));
    one_sided = !trial.refusal;
    mote_rewrite_clear(&trial);
  }
  mote_wish size = wish_for(box->grip.now, 1u << axis, motion.step);
  double before = size.numbers[axis];
  double after = fmax(mote_snapped(before + (one_sided ? 1 : 2) * outward, snap), 0);
  size.numbers[axis] = mote_snapped(after, pow(10, floor(log10(motion.step))));
  size_t changes = motion.rewrite->changes.count;
  size.numbers[axis] = outward != 0 ? size.numbers[axis] : before;
  mote_rewrite_key(motion.rewrite, box, size);
  double growth = size.numbers[axis] - before;
  if (one_sided && motion.rewrite->changes.count > changes) {
    mote_rewrite_key(motion.rewrite, center,
                     center_wish(motion, box, center, axis, side * growth / 2));
  }
  return one_sided ? growth : growth / 2;
}
