/* Sweeps one particle against the colliders, and bounces, sticks or kills it. */
#include "sim/release.h"

enum { MOST_HITS_A_STEP = 4 };

/* What remains of a particle's step. */
typedef struct flight {
  mote_vec3 from, to;
  mote_vec3 start_velocity, acceleration;
  mote_vec3 drift; /* the velocity of orbits and velocity_over_life, which carry it besides */
  float seconds;
  bool touching; /* it met a collider in the last step or this one */
} flight;

typedef struct contact {
  const mote_placed_collider *collider; /* NULL for a miss */
  float fraction;
  mote_vec3 point, normal;
} contact;

static const contact miss = {NULL, 2, {0, 0, 0}, {0, 1, 0}};

/* Follows the parabola, not its chord, so that a perfect bounce keeps its height. */
static contact meet_plane(const mote_placed_collider *plane, const flight *f) {
  mote_vec3 normal = plane->axis[0];
  float start = mote_v3_dot(mote_v3_sub(f->from, plane->center), normal);
  float end = mote_v3_dot(mote_v3_sub(f->to, plane->center), normal);
  if (end >= 0) {
    return miss;
  }
  float fraction = 0;
  if (start > 0) {
    float bend = mote_v3_dot(f->acceleration, normal) * f->seconds * f->seconds / 2;
    float slope = end - start - bend;
    float root = sqrtf(mote_maxf(slope * slope - 4 * bend * start, 0));
    fraction =
        mote_clampf(slope > 0 ? (slope + root) / (-2 * bend) : 2 * start / (root - slope), 0, 1);
  }
  mote_vec3 point = mote_v3_mix(f->from, f->to, fraction);
  return (contact){plane, fraction, mote_v3_along(point, normal, -mote_mixf(start, end, fraction)),
                   normal};
}

static contact meet_sphere(const mote_placed_collider *sphere, const flight *f) {
  float radius = sphere->half[0];
  mote_vec3 offset = mote_v3_sub(f->from, sphere->center);
  mote_vec3 path = mote_v3_sub(f->to, f->from);
  float outside = mote_v3_dot(offset, offset) - radius * radius;
  float closing = -mote_v3_dot(offset, path);
  float fraction = 0;
  if (outside > 0) {
    float discriminant = closing * closing - mote_v3_dot(path, path) * outside;
    if (closing <= 0 || discriminant < 0 ||
        (fraction = outside / (closing + sqrtf(discriminant))) > 1) {
      return miss;
    }
  } else if (closing <= 0 && mote_v3_length(mote_v3_add(offset, path)) >= radius) {
    return miss;
  }
  mote_vec3 normal = mote_v3_unit(mote_v3_along(offset, path, fraction), mote_v3(0, 1, 0));
  return (contact){sphere, fraction, mote_v3_along(sphere->center, normal, radius), normal};
}

static contact meet_box(const mote_placed_collider *box, const flight *f) {
  float enter = -INFINITY;
  float leave = INFINITY;
  float shallowest = INFINITY;
  int entry_face = 0;
  int nearest_face = 0;
  float start[3];
  float move[3];
  for (int axis = 0; axis < 3; axis++) {
    start[axis] = mote_v3_dot(mote_v3_sub(f->from, box->center), box->axis[axis]);
    move[axis] = mote_v3_dot(mote_v3_sub(f->to, f->from), box->axis[axis]);
    float depth = box->half[axis] - fabsf(start[axis]);
    nearest_face = depth < shallowest ? axis : nearest_face;
    shallowest = mote_minf(depth, shallowest);
    if (move[axis] == 0) {
      leave = depth < 0 ? -INFINITY : leave;
      continue;
    }
    float near = (-copysignf(box->half[axis], move[axis]) - start[axis]) / move[axis];
    entry_face = near > enter ? axis : entry_face;
    enter = mote_maxf(near, enter);
    leave = mote_minf((copysignf(box->half[axis], move[axis]) - start[axis]) / move[axis], leave);
  }
  bool inside = shallowest > 0;
  int face = inside ? nearest_face : entry_face;
  if (inside ? leave <= 1 && start[face] * move[face] > 0
             : enter > leave || enter > 1 || enter < 0) {
    return miss;
  }
  float fraction = inside ? 0 : enter;
  float side = (inside ? start[face] >= 0 : move[face] < 0) ? 1.0f : -1.0f;
  mote_vec3 normal = mote_v3_scale(box->axis[face], side);
  float depth = box->half[face] - side * (start[face] + move[face] * fraction);
  return (contact){box, fraction,
                   mote_v3_along(mote_v3_mix(f->from, f->to, fraction), normal, depth), normal};
}

static mote_vec3 to_world(const mote_pass *pass, mote_vec3 point) {
  return pass->placed ? mote_frame_point(&pass->placed->frame, point) : point;
}

static mote_vec3 vector_to_world(const mote_pass *pass, mote_vec3 vector) {
  return pass->placed ? mote_frame_vector(&pass->placed->frame, vector) : vector;
}

static contact cast_ray(const mote_pass *pass, const mote_placed_collider *host, mote_vec3 from,
                        mote_vec3 to) {
  const mote_world_def *def = &pass->world->def;
  mote_hit hit = {0, {0, 1, 0}};
  if (!def->raycast || !(mote_v3_length(mote_v3_sub(to, from)) > 0) ||
      !def->raycast(def->user, to_world(pass, from), to_world(pass, to), &hit)) {
    return miss;
  }
  if (pass->placed) {
    mote_frame inverse = mote_frame_inverse(&pass->placed->frame);
    hit.normal = mote_frame_vector(&inverse, hit.normal);
  }
  float fraction = mote_clampf(hit.fraction, 0, 1);
  return (contact){host, fraction, mote_v3_mix(from, to, fraction),
                   mote_v3_unit(hit.normal, mote_v3(0, 1, 0))};
}

/* The ray runs on by the margin, and what it finds is met as a plane that much nearer. A sliding
 * particle's ray never finds its floor, so a second one feels the way that it is pressed. */
static contact meet_host(const mote_pass *pass, const mote_placed_collider *host, const flight *f) {
  const mote_vec3 none = {0, 0, 0};
  mote_vec3 ahead = mote_v3_unit(mote_v3_sub(f->to, f->from), none);
  contact found = cast_ray(pass, host, f->from, mote_v3_along(f->to, ahead, host->margin));
  if (host->margin == 0) {
    return found;
  }
  if (!found.collider && f->touching) {
    mote_vec3 pressed = mote_v3_unit(f->acceleration, none);
    found = cast_ray(pass, host, f->to, mote_v3_along(f->to, pressed, 2 * host->margin));
  }
  if (!found.collider) {
    return miss;
  }
  mote_placed_collider plane = {.center = mote_v3_along(found.point, found.normal, host->margin),
                                .axis = {found.normal}};
  found = meet_plane(&plane, f);
  found.collider = found.collider ? host : NULL;
  return found;
}

static contact first_contact(const mote_pass *pass, const flight *f) {
  contact first = miss;
  for (int c = 0; c < pass->collider_count; c++) {
    const mote_placed_collider *collider = &pass->colliders[c];
    mote_collider_type type = collider->def->type;
    contact found = type == MOTE_COLLIDER_PLANE    ? meet_plane(collider, f)
                    : type == MOTE_COLLIDER_SPHERE ? meet_sphere(collider, f)
                    : type == MOTE_COLLIDER_BOX    ? meet_box(collider, f)
                                                   : meet_host(pass, collider, f);
    first = found.fraction < first.fraction ? found : first;
  }
  return first;
}

typedef struct particle {
  const mote_pass *pass;
  mote_block *block;
  mote_scratch *scratch;
  int i;
} particle;

static float *field_of(const particle *p, int column) {
  return mote_kept(p->pass->plan, p->block, column) + p->i;
}

/* Keeps the angle that it has turned so far. */
static void slow_spin(const particle *p, float keep, float age) {
  if (!mote_value_is(&p->pass->def->spin, 0)) {
    *field_of(p, MOTE_ANGLE) += *field_of(p, MOTE_SPIN) * (1 - keep) * age * p->pass->dt;
    *field_of(p, MOTE_SPIN) *= keep;
  }
}

static mote_vec3 tangent_part(mote_vec3 v, mote_vec3 normal) {
  return mote_v3_along(v, normal, -mote_v3_dot(v, normal));
}

/* A hair above the surface, so that rounding cannot start the next sweep inside it. */
static mote_vec3 lift(const contact *hit) {
  mote_vec3 p = hit->point;
  mote_vec3 n = hit->normal;
  return mote_v3_along(p, n,
                       1e-5f + 1e-6f * (fabsf(p.x * n.x) + fabsf(p.y * n.y) + fabsf(p.z * n.z)));
}

/* Sends the particle on from a contact. */
static void rebound(const particle *p, const contact *hit, bool was_sliding, float age, flight *f) {
  float dt = p->pass->dt;
  float approach = mote_maxf(-mote_v3_dot(f->start_velocity, hit->normal), 0);
  float pressure = -mote_v3_dot(f->acceleration, hit->normal);
  float keep = 1 - hit->collider->friction;
  if (was_sliding && keep > 0) {
    /* Sliding counts as 60 hits a second, whatever the step rate. */
    keep /= keep + hit->collider->friction * 60 * dt;
  }
  /* A bounce that would not outlast a step is rest; it would only jitter. */
  bool slides = approach * hit->collider->bounce <= mote_maxf(pressure, 0) * dt;
  f->start_velocity =
      mote_v3_along(mote_v3_scale(tangent_part(f->start_velocity, hit->normal), keep), hit->normal,
                    slides ? 0 : approach * hit->collider->bounce);
  if (slides && pressure > 0) {
    f->acceleration = mote_v3_scale(tangent_part(f->acceleration, hit->normal), keep);
  }
  if (mote_v3_dot(f->drift, hit->normal) < 0) {
    f->drift = tangent_part(f->drift, hit->normal);
  }
  f->drift = mote_v3_scale(f->drift, 1 - hit->collider->friction);
  slow_spin(p, keep, age);
}

static void stick_or_die(const particle *p, const contact *hit, float left, float age) {
  if (hit->collider->def->response == MOTE_RESPONSE_DIE) {
    p->scratch->fate[p->i] = MOTE_CRASHED;
    p->scratch->left[p->i] = left;
    mote_lanes_put(p->scratch->crash_normal, p->i,
                   mote_v3_unit(vector_to_world(p->pass, hit->normal), hit->normal));
    return;
  }
  *field_of(p, MOTE_STUCK_AGE) = age;
  *field_of(p, MOTE_FADE) = hit->collider->fade > 0 ? hit->collider->fade / p->pass->dt : INFINITY;
  slow_spin(p, 0, age);
}

static void report(const particle *p, const contact *hit, mote_vec3 velocity, float left) {
  const mote_pass *pass = p->pass;
  mote_vec3 place = to_world(pass, mote_v3_along(hit->point, hit->normal, -hit->collider->margin));
  mote_particle_event what = {MOTE_ON_COLLISION, mote_pass_place_before(pass, place, left),
                              vector_to_world(pass, velocity),
                              mote_v3_unit(vector_to_world(pass, hit->normal), hit->normal), left};
  mote_raise(pass, p->block, p->i, &what);
}

/* Deals with one contact, leaving in `f` what follows. False when nothing does. */
static bool respond(const particle *p, const contact *hit, flight *f) {
  float dt = p->pass->dt;
  float age_now = *field_of(p, MOTE_AGE);
  float rest = f->seconds * (1 - hit->fraction);
  float left = mote_minf(rest / dt + p->scratch->left[p->i], 1);
  float age = mote_maxf(age_now - left, 0);
  mote_vec3 onward = mote_v3_scale(mote_v3_sub(f->to, f->from), 1 - hit->fraction);
  f->start_velocity = mote_v3_along(f->start_velocity, f->acceleration, f->seconds - rest);
  f->seconds = rest;
  f->from = f->to = lift(hit);
  if (mote_v3_dot(onward, hit->normal) > 0 && mote_v3_dot(f->start_velocity, hit->normal) > 0) {
    f->to = mote_v3_add(f->from, onward); /* it began inside, and is on its way out */
    return true;
  }
  float approach = -mote_v3_dot(f->start_velocity, hit->normal);
  float pace = mote_term_at(p->scratch->pace_term, p->i);
  float *contact_age = field_of(p, MOTE_CONTACT_AGE);
  bool was_sliding = f->touching && approach <= 2 * dt * mote_v3_length(f->acceleration) + 1e-3f;
  if (p->pass->watched && !was_sliding) {
    report(p, hit, mote_v3_along(f->drift, f->start_velocity, pace), left);
  }
  f->touching = true;
  /* The picture is taken back no further than this, and all of a slide is safe. */
  *contact_age = was_sliding ? mote_maxf(*contact_age, age_now - 1) : age;
  if (hit->collider->def->response != MOTE_RESPONSE_BOUNCE) {
    stick_or_die(p, hit, left, age);
    f->acceleration = mote_v3(0, 0, 0);
    f->start_velocity =
        hit->collider->def->response == MOTE_RESPONSE_DIE ? f->start_velocity : f->acceleration;
    return false;
  }
  rebound(p, hit, was_sliding, age, f);
  mote_vec3 velocity = mote_v3_along(f->start_velocity, f->acceleration, rest / 2);
  f->to = mote_v3_along(mote_v3_along(f->from, velocity, rest * pace), f->drift, rest);
  return true;
}

void mote_collide(const mote_pass *pass, mote_block *block, int i, mote_scratch *scratch) {
  const particle p = {pass, block, scratch, i};
  flight f = {.from = mote_lanes_get(scratch->from, i),
              .to = mote_block_get(block, MOTE_X, i),
              .start_velocity = mote_lanes_get(scratch->from_velocity, i),
              .seconds = scratch->seconds[i],
              .touching = *field_of(&p, MOTE_CONTACT_AGE) > *field_of(&p, MOTE_AGE) - 2.01f};
  f.acceleration = mote_v3_scale(mote_v3_sub(mote_block_get(block, MOTE_VX, i), f.start_velocity),
                                 1 / f.seconds);
  contact hit = first_contact(pass, &f);
  if (!hit.collider) {
    return;
  }
  if (pass->plan->drifts) {
    mote_vec3 own = mote_v3_along(f.start_velocity, f.acceleration, f.seconds / 2);
    f.drift = mote_v3_along(mote_v3_scale(mote_v3_sub(f.to, f.from), 1 / f.seconds), own,
                            -mote_term_at(scratch->pace_term, i));
  }
  for (int hits = 1; hit.collider && respond(&p, &hit, &f); hits++) {
    if (hits == MOST_HITS_A_STEP) {
      f.to = f.from; /* wedged in a corner */
      break;
    }
    hit = first_contact(pass, &f);
  }
  mote_block_put(block, MOTE_X, i, f.to);
  mote_block_put(block, MOTE_VX, i, mote_v3_along(f.start_velocity, f.acceleration, f.seconds));
}
