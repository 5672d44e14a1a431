/* Each pair in range is a soft spring with a damper. What one of the two gains, the other loses. */
#include "sim/kernels/crowd.h"
#include "sim/kernels/force.h"

typedef struct neighbors {
  mote_value radius, separation, cohesion, alignment;
} neighbors;

static const mote_field rows[] = {
    {MOTE_FORCE_ROW(neighbors, radius, NUMBER), .initial = {0.5}, MOTE_AT_LEAST(0),
     MOTE_SLIDER(0, 5), .unit = "m", .help = "How far apart two particles still feel each other."},
    {MOTE_FORCE_ROW(neighbors, separation, NUMBER), .initial = {5}, MOTE_AT_LEAST(0),
     MOTE_SLIDER(0, 100), .unit = "m/s²",
     .help = "How hard two particles at one place push apart. It fades to nothing at `radius`."},
    {MOTE_FORCE_ROW(neighbors, cohesion, NUMBER), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 100),
     .unit = "m/s²",
     .help = "How hard they draw together. When it equals `separation`, a pair rests half of "
             "`radius` apart."},
    {MOTE_FORCE_ROW(neighbors, alignment, NUMBER), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 30),
     .unit = "per second",
     .help = "How fast they take on each other's velocity: a flock's order, or a liquid's "
             "thickness."},
};

#define TOUCHING 1e-6f /* radii */

enum { STRETCH = 1024 }; /* pairs; far more than one member can have */

typedef struct pair_law {
  float radius, separation, cohesion, alignment;
} pair_law;

/* Springs and dampers that add up to more than a step can follow would shake a crowd apart. So each
 * member is given the share of both that it can bear, in the spare parts of its place and velocity,
 * and a pair takes the lesser of its two. */
static void limit_strength(const crowd *all, pair_law law, float dt) {
  float stiffness = 2 * (law.separation + law.cohesion) / law.radius * dt * dt;
  float damping = 2 * law.alignment * dt;
  for (uint32_t m = 0; m < all->count; m++) {
    MOTE_QUAD_PART(all->members[m].place, 3) = 1 / mote_maxf(stiffness * all->closeness[m], 1);
    MOTE_QUAD_PART(all->members[m].velocity, 3) =
        law.alignment / mote_maxf(damping * all->closeness[m], 1);
    all->spare[m] = mote_quad_set(0);
  }
}

/* Two at one place have no line between them, so they are given one by chance. */
static mote_quad any_direction(uint32_t seed, bool flat) {
  mote_vec3 v = {mote_random(seed, 0) - 0.5f, mote_random(seed, MOTE_HASH_GOLDEN) - 0.5f,
                 flat ? 0 : mote_random(seed, 2 * MOTE_HASH_GOLDEN) - 0.5f};
  v = mote_v3_unit(v, mote_v3(1, 0, 0));
  return mote_quad_of(v.x, v.y, v.z, 0);
}

/* What each of a stretch of pairs does, before it is limited: the spring for each unit of the gap
 * between the two, and the damper's share. */
typedef struct pair_weights {
  float spring[STRETCH], close[STRETCH];
} pair_weights;

static void weigh_pairs(const float *distances, int count, pair_law law, pair_weights *weights) {
  EACH_VECTOR(i, count) {
    wf distance = wf_load(distances + i);
    wf close = wf_sub(wf_set(1), distance);
    wf push = wf_sub(wf_mul(wf_set(law.separation), close), wf_mul(wf_set(law.cohesion), distance));
    wf gap = wf_select(wf_gt(distance, wf_set(TOUCHING)), distance, wf_set(1));
    wf_store(weights->spring + i, wf_div(wf_mul(close, push), gap));
    wf_store(weights->close + i, close);
  }
}

static void sum_pairs(crowd all, pair_law law, uint32_t seed, bool flat) {
  pair_weights weights;
  size_t total = all.pairs_end[all.count - 1];
  size_t pair = 0;
  size_t weighed = 0; /* the first pair that `weights` holds */
  size_t weighed_end = 0;
  for (uint32_t m = 0; m < all.count; m++) {
    size_t end = all.pairs_end[m];
    if (end > weighed_end) {
      weighed = pair;
      weighed_end = total - pair < STRETCH ? total : pair + STRETCH;
      weigh_pairs(all.distances + pair, (int)(weighed_end - pair), law, &weights);
    }
    const crowd_member self = all.members[m];
    mote_quad sum = mote_quad_set(0);
    for (; pair < end; pair++) {
      size_t index = all.others[pair];
      const crowd_member *other = &all.members[index];
      mote_quad gap = mote_quad_sub(self.place, other->place);
      if (MOTE_UNLIKELY(all.distances[pair] <= TOUCHING)) {
        gap = any_direction(mote_hash_mix(seed, (uint32_t)pair), flat);
      }
      /* NOLINTBEGIN(clang-analyzer-core.Undefined*): `end` is within what was weighed. */
      float spring = mote_minf(MOTE_QUAD_PART(other->place, 3), MOTE_QUAD_PART(self.place, 3)) *
                     weights.spring[pair - weighed];
      float damper =
          mote_minf(MOTE_QUAD_PART(other->velocity, 3), MOTE_QUAD_PART(self.velocity, 3)) *
          weights.close[pair - weighed];
      /* NOLINTEND(clang-analyzer-core.Undefined*) */
      mote_quad push = mote_quad_along(mote_quad_scale(gap, spring),
                                       mote_quad_sub(other->velocity, self.velocity), damper);
      sum = mote_quad_add(sum, push);
      all.spare[index] = mote_quad_sub(all.spare[index], push);
    }
    all.spare[m] = mote_quad_add(all.spare[m], sum);
  }
}

static void hand_out(const mote_pass *pass, const crowd *all) {
  const uint32_t *member = all->member_of;
  mote_frame axes = {.axis = {all->axis[0], all->axis[1], all->axis[2]}};
  mote_lanes *found = pass->scratch->temporary;
  for (mote_block *block = pass->state->pool.first; block; block = block->next) {
    int count = block->count;
    for (int i = 0; i < count; i++) {
      mote_quad push = all->spare[*member++];
      mote_lanes_put(
          found, i,
          mote_v3(MOTE_QUAD_PART(push, 0), MOTE_QUAD_PART(push, 1), MOTE_QUAD_PART(push, 2)));
    }
    triple pushes = triple_in(pass->plan, block, MOTE_PUSH_X);
    EACH_VECTOR(i, count) {
      triple_store(pushes, i,
                   wv_add(triple_load(pushes, i), wv_frame_vector(&axes, wv_load(found, i))));
    }
  }
}

static void interact(const mote_pass *pass, const mote_placed_force *force) {
  const neighbors *own = (const void *)force->def->own;
  pair_law law = {force->scale * (float)mote_value_uniform(&own->radius, force->uniforms),
                  force->scale * (float)mote_value_uniform(&own->separation, force->uniforms),
                  force->scale * (float)mote_value_uniform(&own->cohesion, force->uniforms),
                  (float)mote_value_uniform(&own->alignment, force->uniforms)};
  crowd all;
  if (pass->state->pool.count < 2 || !(law.radius > 1e-6f) ||
      !(law.separation + law.cohesion + law.alignment > 0) || !find_crowd(pass, law.radius, &all)) {
    return;
  }
  int sharing = 0; /* forces that a step must follow together */
  for (int f = 0; f < pass->force_count; f++) {
    sharing += pass->forces[f].type == force->type;
  }
  limit_strength(&all, law, pass->dt * (float)sharing);
  sum_pairs(all, law, force->seed, pass->def->flat);
  hand_out(pass, &all);
}

/* Clears the pushes, so that they count once however many forces added to them. */
static void accelerate(mote_acting a) {
  triple pushes = triple_in(a.pass->plan, a.block, MOTE_PUSH_X);
  EACH_VECTOR(i, a.count) {
    add_acceleration(&a, i, triple_load(pushes, i));
    triple_store(pushes, i, wv_zero());
  }
}

static void outline(const mote_pen *pen, const void *own) {
  mote_pen_ball(pen, mote_v3(0, 0, 0), &((const neighbors *)own)->radius);
}

static mote_doubt lint(const void *given, const mote_emitter *emitter) {
  const neighbors *own = given;
  (void)emitter;
  if (mote_value_is(&own->radius, 0)) {
    return (mote_doubt){"radius", MOTE_CODE_NO_EFFECT,
                        "\"neighbors\" has no effect with a \"radius\" of 0",
                        "make it about twice the gap that you want between particles"};
  }
  if (mote_value_is(&own->separation, 0) && mote_value_is(&own->cohesion, 0) &&
      mote_value_is(&own->alignment, 0)) {
    return (mote_doubt){"separation", MOTE_CODE_NO_EFFECT,
                        "\"neighbors\" has no effect with all its strengths at 0",
                        "raise \"separation\", \"cohesion\" or \"alignment\""};
  }
  return (mote_doubt){0};
}

MOTE_FORCE(neighbors, "Makes an emitter's particles push apart, draw together and share velocity.",
           MOTE_KEYS(rows), .interact = interact, .kernel[MOTE_ACCELERATE] = accelerate,
           .first_column = MOTE_PUSH_X, .column_count = 3, .cost = 50, .outline = outline,
           .lint = lint);
