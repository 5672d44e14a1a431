#include "lint/trial.h"

#include "base/assert.h"
#include "base/maths.h"
#include "effect/stage_def.h"
#include "lint/coverage.h"
#include "lint/draw_cost.h"
#include "lint/linter.h"
#include "lint/thinned.h"
#include "lint/workload.h"
#include "sim/descriptors.h"
#include "sim/inspect.h"

/* Costs, in steps of one plain particle. */
enum { LOOK_WORK = 8, DRAW_WORK = 6, BIRTH_WORK = 8, TRAIL_WORK = 8 };
enum { MOST_ROUNDS = 4, OVERRUN = 4, INSTANTS = 32, SMALLEST_GUARD = 64, LARGEST_GUARD = 250000 };
#define LEAST_WORK_LIMIT 2.5e7 /* enough for a minute of a scene with dozens of emitters */
#define CLEAR_RISE 1.25        /* a factor that noise does not reach by chance */
#define FAINTEST (1.0f / 512)
#define CIRCLE_RADIUS 2.0 /* metres: small enough to stay before a camera */

/* A trial under way. It plays in rounds: an emitter that reaches `guard` particles is thinned, and
 * the effect is then played again. */
typedef struct player {
  const mote_trial_def *def;
  mote_trial_result *trial;
  mote_world *world;
  mote_instance instance;
  mote_effect *effect;     /* the thinned one */
  mote_workload *workload; /* of each emitter */
  bool *guarded;
  uint64_t *born; /* by each emitter, when it was last observed */
  double seconds; /* to play */
  double settle;  /* when an endless effect reaches its steady state */
  bool too_long;  /* it finished far sooner than `seconds`, as when a lifetime has no known bound */
  double guard;
  double birth_work; /* so far in this round */
  int most_active;   /* emitters and copies with particles, when the draw calls were last counted */
} player;

double mote_trial_speed_for(const mote_effect *effect, double wanted) {
  for (int i = 0; i < effect->emitter_count; i++) {
    const mote_emitter *emitter = &effect->emitters[i];
    bool carried =
        emitter->space == MOTE_SPACE_LOCAL || !mote_value_is(&emitter->inherit_velocity, 0);
    if (!mote_value_is(&emitter->release_per_meter, 0) || (emitter->trail && carried)) {
      return wanted > 0 ? wanted : MOTE_TRIAL_SPEED;
    }
  }
  return 0;
}

bool mote_trial_meets_host(const mote_effect *effect, int node) {
  for (; node >= 0; node = effect->nodes[node].parent) {
    for (int i = 0; i < effect->nodes[node].collider_count; i++) {
      if (mote_collider_type_of(&effect->nodes[node].colliders[i])->asks_host) {
        return true;
      }
    }
  }
  return false;
}

bool mote_trial_needs_floor(const mote_effect *effect) {
  for (int i = 0; i < effect->emitter_count && !effect->stage->solid_count; i++) {
    const mote_emitter *emitter = &effect->emitters[i];
    if (emitter->reactions[MOTE_ON_COLLISION].count &&
        mote_trial_meets_host(effect, emitter->node)) {
      return true;
    }
  }
  return false;
}

static bool hit_floor(void *user, mote_vec3 from, mote_vec3 to, mote_hit *hit) {
  (void)user;
  *hit = (mote_hit){from.y / (from.y - to.y), {0, 1, 0}};
  return from.y >= 0 && to.y < 0;
}

/* Each step is a straight line of exactly the length that the speed gives. */
static void move_round_circle(const player *play, long step) {
  double stride = play->def->speed / play->effect->step_rate;
  double radius = fmax(CIRCLE_RADIUS, stride);
  double angle = (double)step * 2 * asin(stride / 2 / radius);
  float across = (float)(radius * sin(angle)), along = (float)(radius * (1 - cos(angle)));
  mote_instance_move(play->world, play->instance,
                     play->effect->emitters[0].flat ? mote_transform_at(across, along, 0)
                                                    : mote_transform_at(across, 0, -along));
}

static bool reads_clock(const mote_effect *effect, const mote_emitter *emitter) {
  uint32_t reads = emitter->release_rate.reads | emitter->lifetime.reads;
  for (int node = emitter->node; node >= 0; node = effect->nodes[node].parent) {
    reads |= effect->nodes[node].density.reads | effect->nodes[node].enabled.reads;
  }
  return (reads & MOTE_READS(MOTE_INPUT_TIME)) != 0;
}

/* The last time, within the longest trial, at which a value that reads the clock is well above all
 * that it has been. That is soon for one that pulses, and late for one that never stops growing. */
static double last_rise(const player *play, const mote_value *value, double period) {
  enum { LOOKS = 6000 };
  if (!(value->reads & (MOTE_READS(MOTE_INPUT_TIME) | MOTE_READS(MOTE_INPUT_LOOP_INDEX))) ||
      (value->reads & ~MOTE_READS_UNIFORM)) {
    return 0;
  }
  double highest = 0, last = 0, bound = mote_lint_highest(value, play->def->params);
  for (int i = 0; i < LOOKS && CLEAR_RISE * highest < bound; i++) {
    double time = MOTE_TRIAL_LONGEST * i / LOOKS, loops = period > 0 ? time / period : 0;
    mote_uniforms now = {play->def->params, time, .progress = loops - floor(loops),
                         .loop_index = floor(loops), .loop_rand = 1};
    double amount = mote_value_uniform(value, &now);
    last = amount > CLEAR_RISE * highest ? time : last;
    highest = amount > CLEAR_RISE * highest ? amount : highest;
  }
  return last;
}

/* The same for all that decides how many particles an emitter has. */
static double last_rise_of(const player *play, int index, double period) {
  const mote_effect *effect = play->def->effect;
  const mote_emitter *emitter = &effect->emitters[index];
  const mote_value *own[] = {&emitter->release_rate, &emitter->release_per_meter,
                             &emitter->min_particles, &emitter->lifetime};
  double last = 0;
  for (size_t i = 0; i < MOTE_COUNT_OF(own); i++) {
    last = fmax(last, last_rise(play, own[i], period));
  }
  for (int i = 0; i < emitter->burst_count; i++) {
    last = fmax(last, last_rise(play, &emitter->bursts[i].count, period));
    last = fmax(last, last_rise(play, &emitter->bursts[i].chance, period));
  }
  for (int node = emitter->node; node >= 0; node = effect->nodes[node].parent) {
    last = fmax(last, last_rise(play, &effect->nodes[node].density, period));
    last = fmax(last, last_rise(play, &effect->nodes[node].enabled, period));
  }
  return last;
}

/* Seconds after which an endless emitter has shown all that it does. */
static double cycle_of(const player *play, int index, mote_emitter_span span) {
  const mote_emitter *emitter = &play->effect->emitters[index];
  double cycle = fmax(span.period, reads_clock(play->effect, emitter) ? 10 : 1);
  for (int i = 0; i < emitter->burst_count; i++) {
    double time = mote_lint_highest(&emitter->bursts[i].time, play->def->params);
    cycle = fmax(cycle, time + 2 * mote_lint_highest(&emitter->bursts[i].every, play->def->params));
  }
  /* One that still rises late may never stop, so it is played for too long to be played out. */
  double rise = play->def->until_shown ? 0 : last_rise_of(play, index, span.period);
  return rise > MOTE_TRIAL_LONGEST / 2 ? INFINITY : fmax(cycle, rise * CLEAR_RISE + span.period);
}

static void plan_time(player *play) {
  mote_timing timing = mote_instance_timing(play->world, play->instance);
  double cycle = 0;
  play->settle = timing.settle;
  for (int i = 0; i < play->effect->emitter_count; i++) {
    mote_emitter_span span = mote_instance_emitter_span(play->world, play->instance, i);
    mote_trial_emitter *found = &play->trial->emitters[i];
    found->lifetime = span.lifetime;
    found->seconds = span.end - span.begin + span.lifetime;
    bool endless = span.end == INFINITY, immortal = span.lifetime == INFINITY;
    found->piles_up = endless && immortal;
    double steady = (endless ? span.begin : span.end) + (immortal ? 0 : span.lifetime);
    play->settle = fmax(play->settle, steady);
    cycle = fmax(cycle, endless ? cycle_of(play, i, span) : 0);
  }
  play->seconds = mote_is_finite(timing.end) ? timing.end : play->settle + cycle;
  play->settle = mote_is_finite(timing.end) ? 0 : fmin(play->settle, MOTE_TRIAL_LONGEST / 2);
}

static bool start(player *play, mote_arena *arena) {
  mote_instance_destroy(play->world, play->instance);
  play->birth_work = 0;
  play->most_active = 0;
  play->effect = mote_thinned_effect_create(arena, play->def, play->trial->emitters, play->guard,
                                            play->guarded);
  mote_instance_def def = mote_default_instance_def();
  def.quality = play->def->quality;
  play->instance = mote_instance_create(play->world, play->effect, &def);
  return mote_instance_exists(play->world, play->instance);
}

static void note_visibility(void *user, const mote_particle *particle) {
  const player *play = user;
  mote_trial_emitter *found = &play->trial->emitters[particle->emitter];
  const mote_emitter *emitter = &play->effect->emitters[particle->emitter];
  const float *color = particle->color;
  bool adds = emitter->blend == MOTE_BLEND_ADDITIVE || emitter->blend == MOTE_BLEND_SCREEN;
  float light = mote_maxf(mote_maxf(color[0], color[1]), color[2]) * particle->intensity;
  /* A mesh with no height still lies flat, and a strip has only a width. */
  bool size = particle->width != 0 &&
              (particle->height != 0 || emitter->surface.material.kind != MOTE_BATCH_SPRITES ||
               !mote_value_is(&emitter->stretch, 0));
  size |= emitter->beam && emitter->beam->has_width;
  bool alpha = color[3] > FAINTEST;
  bool colored = !adds || light > FAINTEST || !mote_value_is(&emitter->distortion, 0);
  found->had_size |= size;
  found->had_alpha |= alpha;
  found->had_color |= colored;
  found->seen |= size && alpha && colored;
}

static const mote_stats *stats_of(const player *play, int emitter) {
  return mote_instance_stats(play->world, play->instance, emitter);
}

/* Counts this step's particles, and looks at them while some emitter has yet to show. */
static void observe(player *play, long step) {
  mote_trial_result *trial = play->trial;
  double live = 0, scaled = 0, variance = 0, births = 0, step_births = 0, step_work = 0;
  bool needs_look = false;
  for (int i = 0; i < play->effect->emitter_count; i++) {
    mote_trial_emitter *found = &trial->emitters[i];
    const mote_stats *stats = stats_of(play, i);
    double count = (double)stats->live;
    double fresh = (double)(stats->born - (step ? play->born[i] : 0)) / found->share;
    double work = count / found->share * play->workload[i].each_particle;
    play->born[i] = stats->born;
    found->step_births = fmax(found->step_births, fresh);
    found->step_work = fmax(found->step_work, work);
    step_births += fresh;
    step_work += work;
    births += (double)stats->born * BIRTH_WORK * play->workload[i].each_particle;
    live += count;
    scaled += count / found->share;
    variance += count * (1 - found->share) / (found->share * found->share);
    trial->work += play->workload[i].each_step * (double)(1 + stats->copies) +
                   count * play->workload[i].each_particle;
    needs_look |= count > 0 && play->def->unseen && play->def->unseen[i] && !found->seen;
  }
  trial->work += births - play->birth_work;
  play->birth_work = births;
  trial->step_births = fmax(trial->step_births, step_births);
  trial->step_work = fmax(trial->step_work, step_work);
  if (scaled > trial->peak) {
    trial->peak = scaled;
    trial->peak_error = 3 * sqrt(variance);
  }
  if (needs_look && (play->def->every_step || step % (1 + (long)live / 64) == 0)) {
    mote_instance_visit(play->world, play->instance, note_visibility, play);
    trial->work += LOOK_WORK * live;
  }
}

/* Triangles are counted in every step. Batches are built whenever more is going on than before,
 * so that a flash between two of the meter's instants is not missed. */
static void observe_drawing(player *play, mote_coverage_meter *coverage) {
  mote_trial_result *trial = play->trial;
  int active = 0;
  for (int i = 0; i < play->effect->emitter_count; i++) {
    const mote_stats *stats = stats_of(play, i);
    active += stats->live ? 1 + (int)stats->copies : 0;
  }
  if (active > play->most_active + play->most_active / 32) {
    play->most_active = active;
    trial->work += DRAW_WORK * (double)mote_coverage_count(coverage, play->world);
  }
  double total = 0;
  for (int i = 0; i < play->effect->emitter_count; i++) {
    const mote_material *material = &play->effect->emitters[i].surface.material;
    mote_trial_emitter *found = &trial->emitters[i];
    double each = material->kind == MOTE_BATCH_STRIP ? 0 : mote_triangles_each(material);
    double triangles =
        (double)stats_of(play, i)->live / found->share * each + coverage->strip_triangles[i];
    found->triangles = fmax(found->triangles, triangles);
    total += triangles;
  }
  trial->triangles = fmax(trial->triangles, total);
}

static bool all_have_shown(const player *play) {
  for (int i = 0; i < play->effect->emitter_count; i++) {
    const mote_trial_emitter *found = &play->trial->emitters[i];
    if (found->piles_up || !(play->def->unseen[i] ? found->seen : stats_of(play, i)->born > 0)) {
      return false;
    }
  }
  return true;
}

static bool play_through(player *play, mote_arena *arena, double work_limit) {
  mote_trial_result *trial = play->trial;
  mote_coverage_meter coverage;
  if (!mote_coverage_begin(&coverage, arena, play->effect, trial)) {
    return false;
  }
  mote_coverage_aim(&coverage, play->effect, play->world, play->instance);
  double seconds = fmin(play->seconds, MOTE_TRIAL_LONGEST), rate = play->effect->step_rate;
  long steps = (long)ceil(seconds * rate), step = 0;
  for (int instant = 0; step <= steps && trial->work < work_limit; step++) {
    if (mote_is_interrupted(play->def->interruption)) {
      mote_coverage_end(&coverage);
      return false;
    }
    observe(play, step);
    if (play->def->until_shown && all_have_shown(play)) {
      break;
    }
    /* Closer together at first, where a one-shot changes fastest. */
    if (play->def->drawn && (double)step >= (double)steps * pow((double)instant / INSTANTS, 1.5)) {
      bool typical = (double)step >= play->settle * rate / 2;
      mote_coverage_aim(&coverage, play->effect, play->world, play->instance);
      trial->work += DRAW_WORK * (double)mote_coverage_sample(&coverage, play->world, typical);
      instant++;
    }
    if (play->def->drawn) {
      observe_drawing(play, &coverage);
    }
    if (play->def->drawn && step < steps / 4 &&
        mote_instance_finished(play->world, play->instance)) {
      play->too_long = true;
      play->seconds = (double)step / rate;
      play->settle = 0;
      break;
    }
    if (play->def->speed > 0) {
      move_round_circle(play, step + 1);
    }
    mote_world_update(play->world, 1 / rate);
  }
  mote_coverage_end(&coverage);
  trial->partial = step <= steps || seconds < play->seconds;
  return true;
}

/* Copies that were refused for any other reason leave the counts too low. */
static void collect_copies(player *play) {
  for (int t = 0; t < play->effect->target_count; t++) {
    mote_copy_counts counts = mote_instance_copy_counts(play->world, play->instance, t);
    bool full = (int)counts.peak == play->effect->nodes[play->effect->targets[t].node].max_copies;
    double skipped = (double)counts.skipped;
    play->trial->skipped_copies[t] =
        full && counts.skipped ? skipped / (skipped + (double)counts.played) : 0;
    play->trial->partial |= counts.skipped && !full;
  }
}

/* Records the counts. If an emitter reached the guard, thins it and returns true to play again. */
static bool collect(player *play, bool last_round) {
  bool crowded = false;
  for (int i = 0; i < play->effect->emitter_count; i++) {
    mote_trial_emitter *found = &play->trial->emitters[i];
    const mote_stats *stats = stats_of(play, i);
    found->peak = (double)stats->peak / found->share;
    found->fullest = mote_instance_fullest_pool(play->world, play->instance, i) / found->share;
    found->born = (double)stats->born / found->share;
    found->piles_up &= stats->born > 1 && stats->live == stats->born &&
                       mote_value_is(&play->def->effect->emitters[i].max_particles, INFINITY);
    if (play->guarded[i] && stats->skipped > stats->skipped_copies) {
      uint64_t skipped = stats->skipped - stats->skipped_copies;
      /* Particles that die within their first step crowd it all the same. */
      double most = fmax((double)stats->peak, found->step_births * found->share);
      double wanted = most * (double)(stats->born + skipped) / fmax((double)stats->born, 1);
      crowded = true;
      found->share *= last_round ? 1 : fmin(play->guard / fmax(wanted, 1), 1) / 3;
    }
  }
  collect_copies(play);
  play->trial->partial |= crowded;
  return crowded && !last_round;
}

static void reset_counts(player *play) {
  *play->trial = (mote_trial_result){.emitters = play->trial->emitters,
                                     .skipped_copies = play->trial->skipped_copies,
                                     .work = play->trial->work};
  for (int i = 0; i < play->def->effect->emitter_count; i++) {
    mote_trial_emitter *found = &play->trial->emitters[i];
    found->overdraw = found->triangles = found->step_births = found->step_work = 0;
  }
}

static bool run_rounds(player *play, mote_arena *arena) {
  const mote_effect *effect = play->def->effect;
  double workload = 0;
  for (int i = 0; i < effect->emitter_count; i++) {
    play->trial->emitters[i].share = 1;
    play->workload[i].each_particle +=
        play->def->drawn && effect->emitters[i].trail ? TRAIL_WORK : 0;
    workload += play->workload[i].each_particle;
  }
  if (!start(play, arena)) {
    return false;
  }
  plan_time(play);
  double steps = fmin(play->seconds, MOTE_TRIAL_LONGEST) * effect->step_rate + 1;
  play->guard =
      floor(fmax(play->def->allowance / (steps + BIRTH_WORK) / fmax(workload, 1), SMALLEST_GUARD));
  play->guard = fmin(play->guard, LARGEST_GUARD);
  /* This also bounds the births of one step, which no cap does if they die at once, and the
   * particles of all copies together. */
  mote_world_set_particle_limit(
      play->world, (uint32_t)fmin(4 * play->guard * effect->emitter_count, 4 * LARGEST_GUARD));
  for (int round = 1;; round++) {
    if (!start(play, arena) ||
        !play_through(play, arena,
                      play->trial->work + fmax(OVERRUN * play->def->allowance, LEAST_WORK_LIMIT))) {
      return false;
    }
    if (play->too_long) {
      /* Few of the instants at which overdraw was sampled had anything to show. */
      play->too_long = false;
      round--;
    } else if (!collect(play, round == MOST_ROUNDS)) {
      return true;
    }
    reset_counts(play);
  }
}

bool mote_trial_run(mote_arena *arena, const mote_trial_def *def, mote_trial_result *trial) {
  MOTE_ASSERT(def->unseen || !def->until_shown);
  size_t count = (size_t)def->effect->emitter_count;
  *trial = (mote_trial_result){
      .emitters = MOTE_ARENA_NEW(arena, mote_trial_emitter, count),
      .skipped_copies = MOTE_ARENA_NEW(arena, double, (size_t)def->effect->target_count)};
  mote_arena scratch = {0};
  mote_world_def world = mote_default_world_def();
  world.raycast = def->floor ? hit_floor : NULL;
  player play = {.def = def,
                 .trial = trial,
                 .world = mote_world_create(&world),
                 .workload = mote_workload_measure(&scratch, def->effect),
                 .guarded = MOTE_ARENA_NEW(&scratch, bool, count),
                 .born = MOTE_ARENA_NEW(&scratch, uint64_t, count)};
  bool ok = trial->emitters && trial->skipped_copies && play.world && play.workload &&
            play.guarded && play.born && !mote_is_interrupted(def->interruption) &&
            run_rounds(&play, &scratch);
  mote_world_destroy(play.world);
  mote_arena_destroy(&scratch);
  arena->failed |= !ok;
  return ok;
}
