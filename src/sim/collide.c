/* Sweeps one particle against the colliders, and bounces, sticks or kills it. */
#include "sim/descriptors.h"
#include "sim/footing.h"
#include "sim/release.h"

enum { MOST_HITS_A_STEP = 4, MOST_HITS_AMONG_CREASES = MOTE_MOST_FOOTHOLDS };

static mote_contact first_contact(const mote_pass *pass, const mote_sweep *sweep) {
  mote_contact first = MOTE_MISS;
  for (int c = 0; c < pass->collider_count; c++) {
    const mote_placed_collider *collider = &pass->colliders[c];
    mote_contact found = collider->type->meet(pass, collider, sweep);
    first = found.fraction < first.fraction ? found : first;
  }
  return first;
}

typedef struct particle {
  const mote_pass *pass;
  mote_block *block;
  mote_scratch *scratch;
  int i;
  mote_footing *footing; /* NULL unless there are creases */
} particle;

static float *field_of(const particle *p, int column) {
  return mote_kept(p->pass->plan, p->block, column) + p->i;
}

/* Keeps the angle that it has turned so far. */
static void slow_spin(const particle *p, float keep, float age) {
  if (!mote_value_is(&p->pass->def->spin, 0)) {
    *field_of(p, MOTE_ANGLE) += *field_of(p, MOTE_SPIN) * (1 - keep) * age * p->pass->dt;
    *field_of(p, MOTE_SPIN) = mote_flush(*field_of(p, MOTE_SPIN) * keep);
  }
}

static mote_vec3 tangent_part(mote_vec3 v, mote_vec3 normal) {
  return mote_v3_along(v, normal, -mote_v3_dot(v, normal));
}

/* A hair above the surface, so that rounding cannot start the next sweep inside it. A mesh's
 * skin already allows for that. */
static mote_vec3 lift(const mote_contact *hit) {
  mote_vec3 p = hit->point;
  mote_vec3 n = hit->normal;
  if (hit->collider->mesh.tree) {
    return p;
  }
  return mote_v3_along(p, n,
                       1e-5f + 1e-6f * (fabsf(p.x * n.x) + fabsf(p.y * n.y) + fabsf(p.z * n.z)));
}

/* Sends the particle on from a contact. */
static void rebound(const particle *p, const mote_contact *hit, bool was_sliding, float age,
                    mote_sweep *sweep) {
  float dt = p->pass->dt;
  float approach = mote_maxf(-mote_v3_dot(sweep->start_velocity, hit->normal), 0);
  if (p->footing) {
    sweep->acceleration = p->footing->acceleration;
  }
  float pressure = -mote_v3_dot(sweep->acceleration, hit->normal);
  float keep = 1 - hit->collider->friction;
  if (was_sliding && keep > 0) {
    /* Sliding counts as 60 hits a second, whatever the step rate. */
    keep /= keep + hit->collider->friction * 60 * dt;
  }
  /* A bounce that would not outlast a step is rest; it would only jitter. */
  float rebounding = mote_flush(approach * hit->collider->bounce);
  bool slides = rebounding <= mote_flush(mote_maxf(pressure, 0) * dt);
  /* A slide across many facets pays its friction once in a step. */
  bool paid = was_sliding && p->footing && p->footing->count;
  sweep->start_velocity = mote_v3_along(
      mote_v3_scale(tangent_part(sweep->start_velocity, hit->normal), paid ? 1 : keep), hit->normal,
      slides ? 0 : rebounding);
  if (slides && pressure > 0) {
    sweep->acceleration = mote_v3_scale(tangent_part(sweep->acceleration, hit->normal), keep);
  }
  if (mote_v3_dot(sweep->drift, hit->normal) < 0) {
    sweep->drift = tangent_part(sweep->drift, hit->normal);
  }
  if (!paid) {
    sweep->drift = mote_v3_scale(sweep->drift, 1 - hit->collider->friction);
    slow_spin(p, keep, age);
  }
  if (p->footing) {
    mote_footing_add(p->footing, hit->normal, slides, dt, sweep);
  }
}

static void stick_or_die(const particle *p, const mote_contact *hit, float left, float age) {
  if (hit->collider->def->response == MOTE_RESPONSE_DIE) {
    p->scratch->fate[p->i] = MOTE_CRASHED;
    p->scratch->left[p->i] = left;
    mote_lanes_put(p->scratch->crash_normal, p->i,
                   mote_v3_unit(mote_vector_to_world(p->pass, hit->normal), hit->normal));
    return;
  }
  *field_of(p, MOTE_STUCK_AGE) = age;
  *field_of(p, MOTE_FADE) = hit->collider->fade > 0 ? hit->collider->fade / p->pass->dt : INFINITY;
  slow_spin(p, 0, age);
}

static void report(const particle *p, const mote_contact *hit, mote_vec3 velocity, float left) {
  const mote_pass *pass = p->pass;
  mote_vec3 place =
      mote_point_to_world(pass, mote_v3_along(hit->point, hit->normal, -hit->collider->margin));
  mote_particle_event what = {MOTE_ON_COLLISION, mote_pass_place_before(pass, place, left),
                              mote_vector_to_world(pass, velocity),
                              mote_v3_unit(mote_vector_to_world(pass, hit->normal), hit->normal),
                              left};
  mote_raise(pass, p->block, p->i, &what);
}

/* Deals with one contact, leaving in `sweep` what follows. False when nothing does. */
static bool respond(const particle *p, const mote_contact *hit, mote_sweep *sweep) {
  float dt = p->pass->dt;
  float age_now = *field_of(p, MOTE_AGE);
  float rest = sweep->seconds * (1 - hit->fraction);
  float left = mote_minf(rest / dt + p->scratch->left[p->i], 1);
  float age = mote_maxf(age_now - left, 0);
  mote_vec3 onward = mote_v3_scale(mote_v3_sub(sweep->to, sweep->from), 1 - hit->fraction);
  sweep->start_velocity =
      mote_v3_along(sweep->start_velocity, sweep->acceleration, sweep->seconds - rest);
  sweep->seconds = rest;
  sweep->from = sweep->to = lift(hit);
  sweep->met |= mote_collider_bit(p->pass, hit->collider);
  if (mote_v3_dot(onward, hit->normal) > 0 && mote_v3_dot(sweep->start_velocity, hit->normal) > 0) {
    sweep->to = mote_v3_add(sweep->from, onward); /* it began inside, and is on its way out */
    return true;
  }
  float approach = -mote_v3_dot(sweep->start_velocity, hit->normal);
  float pace = mote_term_at(p->scratch->pace_term, p->i);
  float *contact_age = field_of(p, MOTE_CONTACT_AGE);
  bool was_sliding =
      sweep->touching && approach <= 2 * dt * mote_v3_length(sweep->acceleration) + 1e-3f;
  if (p->pass->watched && !was_sliding) {
    report(p, hit, mote_v3_along(sweep->drift, sweep->start_velocity, pace), left);
  }
  sweep->touching = true;
  /* The picture is taken back no further than this, and all of a slide is safe. */
  *contact_age = was_sliding ? mote_maxf(*contact_age, age_now - 1) : age;
  if (hit->collider->def->response != MOTE_RESPONSE_BOUNCE) {
    stick_or_die(p, hit, left, age);
    sweep->acceleration = mote_v3(0, 0, 0);
    sweep->start_velocity = hit->collider->def->response == MOTE_RESPONSE_DIE
                                ? sweep->start_velocity
                                : sweep->acceleration;
    return false;
  }
  rebound(p, hit, was_sliding, age, sweep);
  mote_vec3 velocity = mote_v3_along(sweep->start_velocity, sweep->acceleration, rest / 2);
  sweep->to = mote_v3_along(mote_v3_along(sweep->from, velocity, rest * pace), sweep->drift, rest);
  return true;
}

void mote_collide(const mote_pass *pass, mote_block *block, int i, mote_scratch *scratch) {
  mote_footing footing;
  const particle p = {pass, block, scratch, i, pass->plan->has_creases ? &footing : NULL};
  mote_sweep sweep = {.from = mote_lanes_get(scratch->from, i),
                      .to = mote_block_get(block, MOTE_X, i),
                      .start_velocity = mote_lanes_get(scratch->from_velocity, i),
                      .seconds = scratch->seconds[i],
                      .touching =
                          *field_of(&p, MOTE_CONTACT_AGE) > *field_of(&p, MOTE_AGE) - 2.01f};
  sweep.acceleration = mote_v3_scale(
      mote_v3_sub(mote_block_get(block, MOTE_VX, i), sweep.start_velocity), 1 / sweep.seconds);
  mote_contact hit = first_contact(pass, &sweep);
  if (!hit.collider) {
    return;
  }
  footing.acceleration = sweep.acceleration;
  footing.count = 0;
  if (pass->plan->drifts) {
    mote_vec3 own = mote_v3_along(sweep.start_velocity, sweep.acceleration, sweep.seconds / 2);
    sweep.drift = mote_v3_along(mote_v3_scale(mote_v3_sub(sweep.to, sweep.from), 1 / sweep.seconds),
                                own, -mote_term_at(scratch->pace_term, i));
  }
  for (int hits = 1; hit.collider && respond(&p, &hit, &sweep); hits++) {
    if (hits == (p.footing ? MOST_HITS_AMONG_CREASES : MOST_HITS_A_STEP)) {
      sweep.to = sweep.from; /* wedged in a corner */
      break;
    }
    hit = first_contact(pass, &sweep);
  }
  mote_block_put(block, MOTE_X, i, sweep.to);
  mote_block_put(block, MOTE_VX, i,
                 mote_v3_along(sweep.start_velocity, sweep.acceleration, sweep.seconds));
}
