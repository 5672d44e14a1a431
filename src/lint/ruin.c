#include "lint/ruin.h"

#include "base/number.h"
#include "lint/ceiling.h"
#include "lint/trial.h"

#include <math.h>
#include <stdio.h>

/* The amount past which each strain is ruinous, and how it is spoken of. */
static const struct {
  double brink, unit;
  const char *before, *after, *help;
} strains[MOTE_STRAIN_COUNT] = {
    [MOTE_STRAIN_PARTICLES] = {2e6, 1e6, "", " million particles",
                               "release fewer or set \"max_particles\"; if that many are meant, "
                               "give it a budget that says so"},
    [MOTE_STRAIN_BIRTHS] = {2e6, 1e6, "", " million births in a step",
                            "release fewer; a particle costs its birth, however soon it dies"},
    [MOTE_STRAIN_TRIANGLES] = {5e7, 1e6, "", " million triangles",
                               "release fewer or set \"max_particles\"; if that many are meant, "
                               "give it a budget that says so"},
    [MOTE_STRAIN_WORK] = {2e7, 1e6, "the work of ", " million plain particles",
                          "release fewer, or use cheaper forces; if it is meant, give it a budget "
                          "of particles"},
    [MOTE_STRAIN_OVERDRAW] = {1e4, 1, "an overdraw of ", "",
                              "use fewer or smaller particles; if it is meant, give it a budget of "
                              "overdraw"}};

static void find_brinks(const mote_budget *allowed, double brinks[MOTE_STRAIN_COUNT]) {
  for (mote_strain strain = 0; strain < MOTE_STRAIN_COUNT; strain++) {
    brinks[strain] = strains[strain].brink;
  }
  if (allowed && allowed->most[MOTE_MEASURE_PARTICLES] < INFINITY) {
    /* That many sprites are meant, but not that many dense meshes. */
    double particles = allowed->most[MOTE_MEASURE_PARTICLES];
    brinks[MOTE_STRAIN_PARTICLES] = brinks[MOTE_STRAIN_WORK] = INFINITY;
    brinks[MOTE_STRAIN_BIRTHS] = fmax(brinks[MOTE_STRAIN_BIRTHS], particles);
    brinks[MOTE_STRAIN_TRIANGLES] = fmax(brinks[MOTE_STRAIN_TRIANGLES], 2 * particles);
  }
  if (allowed && allowed->most[MOTE_MEASURE_TRIANGLES] < INFINITY) {
    brinks[MOTE_STRAIN_TRIANGLES] = INFINITY;
  }
  if (allowed && allowed->most[MOTE_MEASURE_OVERDRAW] < INFINITY) {
    brinks[MOTE_STRAIN_OVERDRAW] = INFINITY;
  }
}

static mote_ruin ruin_of(mote_strain strain, double amount, bool partial, int emitter) {
  mote_ruin ruin = {.help = strains[strain].help, .emitter = emitter};
  amount = strain == MOTE_STRAIN_PARTICLES ? fmin(amount, MOTE_MAX_LIVE_PARTICLES) : amount;
  snprintf(ruin.text, sizeof ruin.text, "%s%s %s%s", strains[strain].before,
           partial ? "at least" : "about",
           mote_number_rounded(amount / strains[strain].unit, 2).text, strains[strain].after);
  return ruin;
}

static double part_of(const mote_trial_emitter *found, mote_strain strain) {
  const double parts[MOTE_STRAIN_COUNT] = {found->peak, found->step_births, found->triangles,
                                           found->step_work, found->overdraw};
  return parts[strain];
}

static mote_ruin ruin_in_trial(const mote_trial_result *trial, int emitters,
                               const double brinks[MOTE_STRAIN_COUNT]) {
  const double totals[MOTE_STRAIN_COUNT] = {trial->peak, trial->step_births, trial->triangles,
                                            trial->step_work, trial->overdraw};
  for (mote_strain strain = 0; strain < MOTE_STRAIN_COUNT; strain++) {
    if (totals[strain] > brinks[strain]) {
      const mote_trial_emitter *all = trial->emitters;
      int top = 0;
      for (int i = 1; i < emitters; i++) {
        top = part_of(&all[i], strain) > part_of(&all[top], strain) ? i : top;
      }
      return ruin_of(strain, totals[strain], trial->partial, top);
    }
  }
  return (mote_ruin){0};
}

/* What comes after a trial has ended, or too seldom to come up in it. */
static mote_ruin ruin_to_come(const mote_trial_def *def, double brink) {
  for (int i = 0; i < def->effect->emitter_count; i++) {
    double count =
        mote_sure_particles(def->effect, &def->effect->emitters[i], def->params, def->quality);
    if (count > brink) {
      return ruin_of(MOTE_STRAIN_PARTICLES, count, true, i);
    }
  }
  return (mote_ruin){0};
}

mote_ruin mote_ruin_find(const mote_effect *effect, const float *params, float quality,
                         const mote_budget *allowed, mote_interruption *interruption) {
  double brinks[MOTE_STRAIN_COUNT], ceiling[MOTE_STRAIN_COUNT] = {0};
  find_brinks(allowed, brinks);
  mote_arena arena = {0};
  bool bounded = mote_ceiling_find(&arena, effect, params, ceiling), doubtful = false;
  ceiling[MOTE_STRAIN_OVERDRAW] *= quality;
  for (mote_strain strain = 0; bounded && strain < MOTE_STRAIN_COUNT; strain++) {
    /* So a heap of small sprites is not ruinous because a picture is framed close round it. */
    brinks[strain] = ceiling[strain] <= brinks[strain] ? INFINITY : brinks[strain];
    doubtful |= brinks[strain] < INFINITY;
  }
  mote_trial_def def = {effect,
                        params,
                        quality,
                        MOTE_TRIAL_BRIEF,
                        .drawn = true,
                        .speed = mote_trial_speed_for(effect, 0),
                        .floor = mote_trial_needs_floor(effect),
                        .interruption = interruption};
  mote_trial_result trial;
  mote_ruin ruin = {0};
  if (doubtful && mote_trial_run(&arena, &def, &trial)) {
    ruin = ruin_in_trial(&trial, effect->emitter_count, brinks);
    ruin = *ruin.text ? ruin : ruin_to_come(&def, brinks[MOTE_STRAIN_PARTICLES]);
  }
  mote_arena_destroy(&arena);
  return ruin;
}
