/* Each step plans the gentlest curve that meets the target on time, which is a cubic, and follows
 * it for that step. The last step's plan ends on the target, so no error is left to the step rate.
 */
#include "effect/load/loader.h"
#include "sim/kernels/force.h"

typedef struct arrive {
  mote_value3 center;
  mote_value from, by;
  bool stay;
} arrive;

#define SHARE_OF_LIFE MOTE_THROUGH_LIFE, MOTE_SHARE

static const mote_field rows[] = {
    {MOTE_FORCE_ROW(arrive, center, VECTOR), MOTE_PLACE,
     .help = "Where particles arrive. It may move."},
    {MOTE_FORCE_ROW(arrive, from, RANGE), SHARE_OF_LIFE, .initial = {0.3},
     .help = "The share of its life at which a particle's path starts to bend."},
    {MOTE_FORCE_ROW(arrive, by, RANGE), SHARE_OF_LIFE, .initial = {1},
     .help = "The share of its life at which it is exactly at `center`."},
    {MOTE_FORCE_ROW(arrive, stay, BOOL), .initial = {1},
     .help = "When `by` is below 1, it slows to a stop and stays with `center`. If false, it flies "
             "on through."},
};

static void finish(mote_loader *loader, const mote_item *item, void *object) {
  arrive *own = (arrive *)(void *)((mote_force *)object)->own;
  const mote_item *from = mote_item_get(item, "from");
  const mote_item *by = mote_item_get(item, "by");
  if (!own->from.program && !own->by.program && own->from.constant >= own->by.constant) {
    mote_load_error(loader, by ? by : from, MOTE_CODE_CONFLICTING_KEYS,
                    "\"by\" must come after \"from\"%s", from ? "" : ", which is 0.3 unless given");
    mote_load_help(loader, "both are shares of life, as in \"from\": 0.1, \"by\": 0.8");
  }
}

/* The target as it was `left` steps before the end of this one. */
static mote_vec3 center_before(const mote_acting *a, float left) {
  const mote_instance_state *instance = a->pass->instance;
  const arrive *own = a->own;
  mote_uniforms then = *a->force->uniforms;
  if (mote_value3_reads(&own->center) & MOTE_READS_CLOCK) {
    double back = (double)left * (double)MOTE_TICKS_PER_SECOND / instance->effect->step_rate;
    then = mote_node_uniforms(instance, a->force->node, instance->step_end - (int64_t)back);
  }
  mote_placed_force force = *a->force;
  if (instance->settling) {
    force.frame = mote_pass_frame_before(a->pass, force.node, force.def->space, left);
    force = mote_force_before_flips(&force, mote_flips_since(a->pass, a->block));
  }
  return mote_frame_point(&force.frame, mote_value3_uniform(&own->center, &then));
}

/* Puts, in the chosen lanes of `aim`, the target at each one's own instant. */
static wv aim_exactly(const mote_acting *a, wm chosen, wf left, wv aim) {
  float lanes[4][WIDE_LANES];
  triple aims = {lanes[0], WIDE_LANES};
  triple_store(aims, 0, aim);
  wf_store(lanes[3], left);
  for (unsigned bits = wm_bits(chosen); bits; bits &= bits - 1) {
    int lane = mote_lowest_bit(bits);
    mote_vec3 center = center_before(a, lanes[3][lane]);
    lanes[0][lane] = center.x;
    lanes[1][lane] = center.y;
    lanes[2][lane] = center.z;
  }
  return triple_load(aims, 0);
}

/* The target's velocity, from where it was in the last step: the host may move it by a param, which
 * no formula foretells. */
static wv track(const mote_acting *a, int i, wm acting, wv center) {
  triple aims = triple_in(a->pass->plan, a->block, MOTE_AIM_X);
  float *aimed_by = mote_kept(a->pass->plan, a->block, MOTE_AIMED_BY) + i;
  wf self = wf_set((float)(a->force->def->salt >> 8 | 1));
  wv last = triple_load(aims, i);
  wm known = wf_eq(wf_load(aimed_by), self);
  triple_store(aims, i, wv_select(acting, center, last));
  wf_store(aimed_by, wf_select(acting, self, wf_load(aimed_by)));
  return wv_select(known, wv_scale(wv_sub(center, last), wf_set(1 / a->pass->dt)), wv_zero());
}

/* Some particles' step, in seconds, against the stretch in which they are steered. */
typedef struct approach {
  wm acting, stays;
  wf moved, steered; /* in this step */
  wf to_go;          /* from the end of the move; negative once they have arrived */
  wf grip;           /* from 0 as the stretch begins to 1 as it ends */
} approach;

WIDE_INLINE approach approach_of(const mote_acting *a, int i, wf from, wf by, wf lifetime) {
  const arrive *own = a->own;
  wf zero = wf_set(0);
  wf dt = wf_set(a->pass->dt);
  wf age = wf_min(wf_load(mote_basic(a->block, MOTE_AGE) + i), lifetime);
  wf begin = wf_mul(wf_min(from, by), lifetime);
  wf end = wf_mul(by, lifetime);
  approach it = {.moved = wf_load(a->scratch->seconds + i), .to_go = wf_mul(wf_sub(end, age), dt)};
  it.stays = own->stay ? wf_lt(by, wf_set(1)) : wm_none();
  it.steered = wf_min(wf_mul(wf_sub(age, begin), dt), it.moved);
  it.acting = wm_and(wm_and(wf_ge(it.steered, zero), wf_gt(it.moved, zero)),
                     wm_or(it.stays, wf_gt(wf_add(it.to_go, it.moved), zero)));
  it.acting = wm_and(wm_and(it.acting, wf_lt(lifetime, wf_set(INFINITY))), wm_first(a->count - i));
  wf way = wf_clamp(wf_div(wf_sub(age, begin), wf_sub(end, begin)), zero, wf_set(1));
  it.grip = wf_cubic(way, 0, 3, -3, 1);
  return it;
}

static void bend(const mote_acting *a, int i, const approach *it, wv center) {
  wf zero = wf_set(0);
  wf one = wf_set(1);
  wf dt = wf_set(a->pass->dt);
  triple positions = triple_in_basic(a->block, MOTE_X);
  triple velocities = triple_in_basic(a->block, MOTE_VX);
  wf pace = term_load(a->scratch->pace_term, i);
  wf half_step = wf_mul(wf_mul(it->moved, pace), wf_set(0.5f));

  /* Other forces lose their hold, or strong drag would leave the whole way to the last moment. */
  wv gained = wv_sub(triple_load(velocities, i), wv_load(a->scratch->from_velocity, i));
  wv undone = wv_scale(gained, wf_neg(it->grip));
  wv place = wv_along(triple_load(positions, i), undone, half_step);
  wv motion =
      wv_along(wv_sub(place, wv_load(a->scratch->from, i)), wv_add(gained, undone), half_step);
  motion = wv_scale(motion, wf_div(one, it->moved));

  wv center_motion = track(a, i, it->acting, center);
  wf unmoved =
      wf_sub(wf_load(mote_basic(a->block, MOTE_AGE) + i),
             term_load(column_term(a->pass->plan, a->block, MOTE_LIFETIME, a->scratch), i));
  wm there = wf_le(it->to_go, zero);
  wf to_go = wf_select(it->stays, wf_max(it->to_go, zero), it->to_go);
  wf left = wf_sub(wf_max(unmoved, zero), wf_div(to_go, dt));
  wv aim = wv_along(center, center_motion, wf_max(to_go, zero));
  wm between_steps = wm_and(wm_and(it->acting, there), wf_gt(left, zero));
  if (wm_any(between_steps)) {
    aim = aim_exactly(a, between_steps, left, aim);
  }

  /* The cubic makes up `miss` in place and `turn` in velocity over `whole` seconds. */
  wf whole = wf_max(wf_add(to_go, it->steered), wf_set(1e-9f));
  wf s = wf_select(there, one, wf_div(it->steered, whole));
  wv miss = wv_sub(aim, wv_along(place, motion, to_go));
  wv turn = wv_select(it->stays, wv_sub(center_motion, motion),
                      wv_scale(miss, wf_div(wf_set(1.5f), wf_max(whole, dt))));
  wv shift = wv_along(wv_scale(miss, wf_cubic(s, 0, 0, 3, -2)), turn,
                      wf_sub(wf_mul(wf_cubic(s, 0, 0, -1, 1), whole), wf_min(to_go, zero)));
  wv speeding = wv_along(wv_scale(miss, wf_div(wf_cubic(s, 0, 6, -6, 0), wf_max(whole, dt))), turn,
                         wf_cubic(s, 0, -2, 3, 0));
  wf per_pace = wf_div(pace, wf_max(wf_mul(pace, pace), wf_set(1e-4f)));
  wv velocity = wv_along(wv_add(triple_load(velocities, i), undone), speeding, per_pace);
  triple_store(positions, i,
               wv_select(it->acting, wv_add(place, shift), triple_load(positions, i)));
  triple_store(velocities, i, wv_select(it->acting, velocity, triple_load(velocities, i)));
}

static void steer(mote_acting a) {
  const arrive *own = a.own;
  mote_column_term from = force_term(&a, &own->from, 0);
  mote_column_term by = force_term(&a, &own->by, 1);
  mote_column_term lifetimes = column_term(a.pass->plan, a.block, MOTE_LIFETIME, a.scratch);
  wv center = wv_set(force_point(&a, &own->center));
  EACH_VECTOR(i, a.count) {
    approach it = approach_of(&a, i, term_load(from, i), term_load(by, i), term_load(lifetimes, i));
    if (wm_any(it.acting)) {
      bend(&a, i, &it, center);
    }
  }
}

static void outline(const mote_pen *pen, const void *own) {
  mote_pen_mark(pen, mote_pen_place(pen, &((const arrive *)own)->center));
}

static mote_doubt lint(const void *own, const mote_emitter *emitter) {
  (void)own;
  if (emitter && mote_value_is(&emitter->lifetime, INFINITY)) {
    return (mote_doubt){"type", MOTE_CODE_NO_EFFECT,
                        "\"arrive\" has no effect, since the lifetime is \"forever\"",
                        "it goes by shares of life; give a lifetime, or use an \"attractor\""};
  }
  return (mote_doubt){0};
}

MOTE_FORCE(arrive, "Bends each particle's path so that it reaches a point on time.",
           MOTE_KEYS(rows), .keys.finish = finish, .kernel[MOTE_STEER] = steer,
           .first_column = MOTE_AIM_X, .column_count = 4, .cost = 3, .outline = outline,
           .lint = lint);
