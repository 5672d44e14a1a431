/* Chooses the particles that are lights: the best few of each emitter, and then of the world.
 *
 * The choice keeps nothing from frame to frame, so a seek shows what playing would. It is steady
 * because every part of it is continuous: a light dims to nothing as its rank nears that of the
 * best one that is left out, so two can only change places while both are dark. */
#include "base/hash.h"
#include "base/maths.h"
#include "sim/copies.h"
#include "sim/detail.h"
#include "sim/values.h"

#include <string.h>

/* Seconds in which a particle's claim grows after its birth, and wanes before its death. */
#define HANDOVER 0.3f
/* How far above the cut a rank must be, as a share of it, for a light to be at full strength. */
#define EMITTER_MARGIN 1.0f
#define WORLD_MARGIN 0.4f
/* Steps of the square root of two spread neighbouring births evenly, whatever quality drops. */
#define LOT_STEP 0x6a09e667u

typedef struct candidate {
  mote_light light;
  float rank; /* above 0 */
  float lot;  /* in 0..1 and fixed for life; the lower wins between equals */
} candidate;

static float as_share(uint32_t bits) { return (float)(bits >> 8) * 0x1p-24f; }
static float as_rank(double score) { return (float)fmin(fmax(score, 1e-20), 1e20); }

/* In a crowd of equals every rank would be at the cut, so the lots spread them out: hardly at all
 * while the best stand out, and more the more rivals they have. */
static void draw_lots(candidate *all, size_t count, size_t max) {
  float best = 0;
  double rivals = -1;
  for (size_t i = 0; i < count; i++) {
    best = mote_maxf(all[i].rank, best);
  }
  for (size_t i = 0; i < count; i++) {
    float share = all[i].rank / best;
    rivals += share * share;
  }
  float crowd = (float)(rivals / (double)max);
  for (size_t i = 0; i < count; i++) {
    float handicap = 1 + all[i].lot * crowd;
    all[i].rank /= handicap * handicap;
  }
}

/* The rank that has `above` others before it. Positive floats are in the order of their bits, so it
 * is found a byte at a time. */
static float rank_at(const candidate *all, size_t count, size_t above) {
  uint32_t found = 0, known = 0;
  for (int shift = 24; shift >= 0; shift -= 8) {
    uint32_t tally[256] = {0};
    for (size_t i = 0; i < count; i++) {
      uint32_t bits;
      memcpy(&bits, &all[i].rank, sizeof bits);
      tally[bits >> shift & 255] += (bits & known) == found;
    }
    uint32_t byte = 255;
    for (; above >= tally[byte]; byte--) {
      above -= tally[byte];
    }
    found |= byte << shift;
    known |= 255u << shift;
  }
  float rank;
  memcpy(&rank, &found, sizeof rank);
  return rank;
}

/* Keeps at most `max` of the world's lights from `first` on, in their order. */
static void keep_best(mote_world *world, size_t first, size_t max, float margin) {
  size_t count = world->lights.count - first;
  if (count <= max) {
    return;
  }
  candidate *all = (candidate *)world->lights.items + first;
  draw_lots(all, count, max);
  float cut = rank_at(all, count, max);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    if (all[i].rank > cut) {
      all[i].light.intensity *= mote_minf((all[i].rank - cut) / (cut * margin), 1);
      all[kept] = all[i];
      kept += all[kept].light.intensity > 0;
    }
  }
  world->lights.count = first + kept;
}

static float brightness(const mote_light *light) {
  return light->intensity * mote_maxf(light->color[0], mote_maxf(light->color[1], light->color[2]));
}

/* It is never quite 0, so that the particles of one burst are ranked from their first frame. */
static float claim(const mote_pass *pass, const mote_block *block, int i) {
  float age = mote_basic(block, MOTE_AGE)[i] - pass->lag;
  float left = mote_float_at(pass->plan, block, MOTE_LIFETIME, i) - age;
  return mote_clampf(mote_minf(age, left) * pass->dt / HANDOVER, 1e-3f, 1);
}

static void add_block(const mote_pass *pass, mote_block *block) {
  mote_world *world = pass->world;
  mote_scratch *scratch = pass->scratch;
  const mote_instance_state *instance = pass->instance;
  mote_instance handle = instance->owner->handle;
  const mote_light_def *def = pass->def->light;
  mote_uniforms uniforms = mote_drawn_uniforms(pass);
  mote_appearance look;
  world->kernels->look(pass, block, MOTE_WITH_STYLE, scratch, &look);
  const float *radii = world->kernels->value(&def->radius, &uniforms, &scratch->varyings,
                                             block->count, scratch->temporary[0], &scratch->expr);
  const float *factors = world->kernels->value(&def->intensity, &uniforms, &scratch->varyings,
                                               block->count, scratch->temporary[1], &scratch->expr);
  uint64_t family =
      mote_hash64(mote_hash64(mote_hash64(handle.index, handle.generation), instance->def.seed),
                  (uint64_t)pass->plan->whole);
  /* The ids of an event's children change with a seek or the quality, and their seeds do not. */
  const uint32_t *ids =
      mote_integers(pass->plan, block, pass->def->is_event_target ? MOTE_SEED : MOTE_ID);
  for (int i = 0; i < block->count; i++) {
    uint32_t id = ids[i];
    mote_light light = {.id = mote_hash64(family, id),
                        .instance = handle,
                        .emitter = pass->plan->whole,
                        .position = mote_to_host(instance, mote_v3_at(look.position, i)),
                        .radius = radii[i] * pass->node->scale,
                        .intensity = factors[i] * mote_term_at(look.intensity, i) *
                                     mote_clampf(mote_term_at(look.color[3], i), 0, 1)};
    for (int c = 0; c < 3; c++) {
      light.color[c] = mote_clampf(mote_term_at(look.color[c], i), 0, 1);
    }
    double bright = brightness(&light);
    bool shines = bright > 0 && light.radius > 0 && isfinite(mote_v3_length(light.position));
    candidate *added = shines && mote_is_born(pass, block, i)
                           ? MOTE_PUSH(&world->recycler, &world->lights, candidate, 1)
                           : NULL;
    if (added) {
      *added = (candidate){light, as_rank(bright * bright * claim(pass, block, i)),
                           as_share(id * LOT_STEP)};
    }
  }
}

static void add_emitter(mote_world *world, mote_instance_state *instance, int emitter) {
  const mote_emitter_state *state = &instance->emitters[emitter];
  const mote_store *pools[] = {&state->unshown, &state->pool};
  size_t first = world->lights.count;
  mote_pass pass;
  mote_pose pose;
  mote_pass_begin_drawn(&pass, world, instance, emitter, &pose);
  for (size_t i = 0; i < MOTE_COUNT_OF(pools); i++) {
    for (mote_block *block = pools[i]->first; block; block = block->next) {
      add_block(&pass, block);
    }
  }
  keep_best(world, first, (size_t)pass.def->light->max, EMITTER_MARGIN);
}

static void add_instance(mote_world *world, mote_instance_state *instance) {
  mote_start_unless_waiting(world, instance);
  for (int e = 0; e < instance->effect->emitter_count; e++) {
    if (!instance->effect->emitters[e].light || instance->emitters[e].hidden) {
      continue;
    }
    for (mote_holder at = mote_first_holder(instance, e); at.instance; mote_next_holder(&at)) {
      add_emitter(world, at.instance, at.emitter);
    }
  }
}

/* Its brightness, times roughly the share of the picture that it reaches. */
static double importance(const mote_light *light, const mote_eye *eye) {
  double reach = light->radius;
  double score = brightness(light) * reach * reach;
  if (eye && !eye->orthographic) {
    double distance = mote_v3_length(mote_v3_sub(light->position, eye->position));
    score /= reach * reach + distance * distance;
  }
  for (size_t i = 0; eye && eye->culls && i < 4; i++) {
    mote_quad margins = mote_eye_margins(eye, light->position);
    float inside = MOTE_QUAD_PART(margins, i);
    double share = mote_clampf(1 + inside / light->radius, 0, 1);
    score *= share * share;
  }
  return score;
}

static void rank_for_camera(mote_world *world, const mote_eye *eye) {
  candidate *all = world->lights.items;
  for (size_t i = 0; i < world->lights.count; i++) {
    all[i].rank = as_rank(importance(&all[i].light, eye));
    all[i].lot = as_share(mote_hash((uint32_t)all[i].light.id));
  }
}

static bool has_lights(const mote_world *world) {
  const mote_plan *plan = world->plans;
  while (plan && !(plan->users && plan->effect->has_lights)) {
    plan = plan->next;
  }
  return plan != NULL;
}

size_t mote_world_build_lights(mote_world *world, const mote_camera *given, size_t max) {
  world->lights.count = 0;
  if (!max || !has_lights(world)) {
    return 0;
  }
  mote_camera camera = mote_default_camera();
  if (given) {
    mote_copy_struct(&camera, sizeof camera, given, given->struct_size);
  }
  mote_float_mode mode = mote_float_mode_enter();
  mote_eye eye = mote_eye_of(&camera);
  if (given && world->detail) {
    mote_look_for_sleepers(world, &camera, &eye);
  }
  const mote_instance_slot *slots = world->slots.items;
  for (size_t i = 0; i < world->slots.count; i++) {
    if (slots[i].instance && !slots[i].asleep && slots[i].effect->has_lights) {
      add_instance(world, slots[i].instance);
    }
  }
  if (world->lights.count > max) {
    rank_for_camera(world, given ? &eye : NULL);
    keep_best(world, 0, max, WORLD_MARGIN);
  }
  mote_float_mode_leave(mode);
  return world->lights.count;
}

const mote_light *mote_world_light(const mote_world *world, size_t index) {
  const candidate *all = world->lights.items;
  return index < world->lights.count ? &all[index].light : NULL;
}
