/* Thins births for distance and for the budget, and makes what is left stand for the rest. */
#include "sim/copies.h"
#include "sim/detail.h"

/* Distance leaves an emitter at least this many particles, and the budget at least one. */
#define FEWEST_PARTICLES 8.0f
/* A sprite may grow by this factor, or by this share of the screen's height if that is more. */
#define MOST_GROWTH 1.25f
#define UNNOTICED_GROWTH 0.002f
/* The share by which the budget may be passed, so that a full world still shows what is new. */
#define OVERDRAFT 0.1

/* Not where each particle counts: in a line, a light or a flock, or with copies to play. Nor where
 * none would ever be born to make up for it. */
static bool may_thin(const mote_instance_state *instance, int emitter) {
  const mote_emitter *def = &instance->effect->emitters[emitter];
  const mote_emitter_plan *plan = &instance->plan->emitters[emitter];
  return !def->ribbon && !def->beam && !def->light && !plan->interacts && !plan->respawns &&
         !(plan->has_reactions && instance->owner->effect->target_count) &&
         !instance->emitters[emitter].settings.floor && !mote_value_is(&def->lifetime, INFINITY);
}

static float left_by_distance(const mote_attention *detail, float unthinned) {
  return mote_minf(mote_maxf(detail->share * unthinned, FEWEST_PARTICLES), unthinned);
}

float mote_thin_births(const mote_pass *pass, const mote_births *births, double count) {
  const mote_instance_state *owner = pass->instance->owner;
  const mote_attention *detail = owner->detail;
  mote_emitter_state *state = pass->state;
  float queued = (float)pass->scratch->births.count, live = (float)state->pool.count + queued;
  float asked = (float)count, inherited = 1 + births->missing;
  float unthinned = (1 + state->missing) * live + inherited * asked;
  float share = 1;
  if (!(asked > 0)) {
    return share;
  }
  if (unthinned < (float)state->settings.cap && may_thin(pass->instance, pass->index)) {
    float wanted = mote_maxf(left_by_distance(detail, unthinned) * detail->pressure, 1);
    uint32_t allowance = births->is_burst ? detail->burst_allowance : detail->allowance;
    float room = (float)allowance - (float)owner->live - queued;
    share = mote_minf(wanted / unthinned * inherited, room / asked);
    share = mote_clampf(share, live > 0 ? 0 : mote_minf(1 / asked, 1), 1);
  }
  state->missing = mote_maxf(unthinned / (live + share * asked) - 1, 0);
  return share;
}

/* Each becomes more opaque first, which leaves the outline of the whole as it is, and then larger.
 */
void mote_make_up_for_thinning(const mote_pass *pass, const mote_eye *eye, mote_sprite *sprites,
                               size_t count) {
  const mote_material *material = &pass->def->surface.material;
  const float *w = eye->to_clip[2];
  float gain = 1 + pass->state->missing;
  float opacity_gain = material->blend == MOTE_BLEND_OPAQUE ? 1 : gain;
  float depth = mote_v3_dot(mote_v3(w[0], w[1], w[2]), sprites->position) + w[3];
  float unnoticed = eye->culls ? 2 * UNNOTICED_GROWTH * fabsf(depth) / eye->zoom : 0;
  bool is_streak = !mote_value_is(&pass->def->stretch, 0); /* whose length is not its own */
  for (mote_sprite *sprite = sprites; sprite < sprites + count; sprite++) {
    float alpha = sprite->color[3], raised = mote_minf(alpha * opacity_gain, 255);
    sprite->color[3] = (uint8_t)(raised + 0.5f);
    if (alpha * gain > raised) {
      float area = alpha * gain / raised;
      float most = mote_maxf(1 + unnoticed / mote_maxf(fabsf(sprite->width), 1e-9f), MOST_GROWTH);
      float growth = mote_minf(is_streak ? area : sqrtf(area), most);
      sprite->width *= growth;
      sprite->height *= is_streak ? 1 : growth;
    }
  }
}

/* The waking instances of one priority. */
typedef struct demand {
  double fixed, thinnable; /* particles that they would have with no budget */
  double live;
  double room, burst_room; /* for more in this update */
} demand;

static void add_demand(demand *sum, const mote_instance_state *instance) {
  bool essential = mote_priority_of(instance) == MOTE_PRIORITY_ESSENTIAL;
  sum->live += instance->live;
  for (const mote_instance_state *each = instance; each; each = mote_next_playing(each)) {
    for (int e = 0; e < each->effect->emitter_count; e++) {
      const mote_emitter_state *state = &each->emitters[e];
      float live = (float)state->pool.count;
      if (live > 0 && !essential && may_thin(each, e)) {
        sum->thinnable += left_by_distance(instance->detail, (1 + state->missing) * live);
      } else {
        sum->fixed += live;
      }
    }
  }
}

/* Pressure steers each priority toward what is left for it. It comes from the particles that there
 * are, so it lags, and the room stops what grows in the meantime. */
static void divide_budget(double budget, demand *demands, float *pressures) {
  double left = budget, room = budget, spare = budget * (1 + OVERDRAFT);
  for (int p = 0; p < MOTE_PRIORITY_COUNT; p++) {
    spare = fmax(spare - demands[p].live, 0);
  }
  for (int p = MOTE_PRIORITY_COUNT - 1; p >= 0; p--) {
    left = fmax(left - demands[p].fixed, 0);
    pressures[p] = demands[p].thinnable > left ? (float)(left / demands[p].thinnable) : 1;
    left -= demands[p].thinnable * pressures[p];
    room = fmax(room - demands[p].live, 0);
    demands[p].room = fmin(room, spare);
    demands[p].burst_room = fmin(fmax(room, budget * OVERDRAFT), spare);
  }
}

/* Instances step apart, so none can see what the others take of the room. Those that begin
 * together are the ones that burst together, and so they go on sharing it. */
void mote_share_budget(mote_world *world) {
  const mote_instance_slot *slots = world->slots.items;
  demand demands[MOTE_PRIORITY_COUNT] = {{0}};
  int newcomers = 0;
  for (mote_plan *plan = world->plans; plan; plan = plan->next) {
    plan->company = 0;
  }
  for (size_t i = 0; i < world->slots.count; i++) {
    const mote_instance_state *instance = slots[i].instance;
    if (instance && instance->detail && !slots[i].asleep) {
      add_demand(&demands[mote_priority_of(instance) - MOTE_PRIORITY_LOW], instance);
      newcomers += !instance->started;
      instance->plan->company += !instance->detail->company;
    }
  }
  divide_budget(world->detail->def.particle_budget, demands, world->detail->pressures);
  for (size_t i = 0; i < world->slots.count; i++) {
    const mote_instance_state *instance = slots[i].instance;
    mote_attention *detail = instance ? instance->detail : NULL;
    if (detail && mote_priority_of(instance) != MOTE_PRIORITY_ESSENTIAL) {
      int p = mote_priority_of(instance) - MOTE_PRIORITY_LOW;
      detail->company = detail->company ? detail->company : instance->plan->company;
      double sharers = fmax(instance->started ? detail->company : newcomers, 1);
      detail->pressure = world->detail->pressures[p];
      detail->allowance = (uint32_t)fmin(instance->live + demands[p].room / sharers, UINT32_MAX);
      detail->burst_allowance =
          (uint32_t)fmin(instance->live + demands[p].burst_room / sharers, UINT32_MAX);
    }
  }
}
