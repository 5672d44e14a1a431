/* Caps that are too low, particles that pile up for ever, and prewarms that stall a game. */
#include "lint/played.h"

/* In steps of one particle. */
#define COSTLY_PREWARM 3e7
#define WASTEFUL_PREWARM 1e6

#define NOTICED_SKIPS 0.01 /* a share of a target's copies */

typedef struct shortage {
  const mote_setting *setting;
  double wanted, cap;
  bool exact;
} shortage;

static bool has_plain_cap(const mote_emitter *emitter) {
  return !mote_value_is(&emitter->max_particles, INFINITY) && !mote_cap_shapes_look(emitter);
}

/* A bound from the settings alone, so that most emitters need no trial. */
static double most_alive(const mote_effect *effect, const mote_emitter *emitter,
                         const float *params) {
  if (emitter->is_event_target || emitter->burst_count) {
    return INFINITY;
  }
  double most = mote_lint_highest(&emitter->release_rate, params) *
                    mote_lint_highest(&emitter->lifetime, params) +
                mote_lint_highest(&emitter->min_particles, params);
  for (int node = emitter->node; node >= 0; node = effect->nodes[node].parent) {
    most *= mote_lint_highest(&effect->nodes[node].density, params);
  }
  return most;
}

static bool may_reach_cap(const mote_effect *effect, const mote_emitter *emitter,
                          const float *params) {
  return has_plain_cap(emitter) &&
         most_alive(effect, emitter, params) > mote_lint_lowest(&emitter->max_particles, params);
}

bool mote_lint_needs_counts(const mote_linter *linter) {
  const mote_effect *effect = linter->effect;
  bool needed = mote_lint_has_limit(linter, MOTE_MEASURE_PARTICLES);
  needed |= effect->target_count > 0;
  for (int i = 0; i < effect->emitter_count; i++) {
    const mote_emitter *emitter = &effect->emitters[i];
    double steps = mote_lint_highest(&emitter->prewarm, linter->params) * effect->step_rate;
    needed |=
        may_reach_cap(effect, emitter, linter->params) ||
        (steps > 0 && !(steps * most_alive(effect, emitter, linter->params) < WASTEFUL_PREWARM));
  }
  return needed;
}

/* A cap that only trims chance peaks skips too few births to be seen. */
static double tolerance(const mote_emitter *emitter, const mote_trial_emitter *found, double cap) {
  bool chancy = mote_value_varies(&emitter->lifetime) || emitter->is_event_target;
  double noise = found->share < 1 ? (chancy ? 3 * sqrt(cap / found->share) : 2 / found->share) : 0;
  return noise + (chancy ? fmin(0.1 * cap, 2 * sqrt(cap)) : fmin(1, 0.05 * cap));
}

/* Keeps each emitter's first shortage in `first`, and its greatest in `worst`. */
static void note_shortages(const mote_effect *effect, const mote_setting *setting,
                           const mote_trial_result *trial, shortage *first, shortage *worst) {
  for (int i = 0; i < effect->emitter_count; i++) {
    const mote_emitter *emitter = &effect->emitters[i];
    const mote_trial_emitter *found = &trial->emitters[i];
    double cap = floor(mote_lint_highest(&emitter->max_particles, setting->params));
    if (has_plain_cap(emitter) && found->fullest > cap + tolerance(emitter, found, cap)) {
      shortage now = {setting, found->fullest, cap, found->share == 1 && !trial->partial};
      first[i] = first[i].setting ? first[i] : now;
      worst[i] = now.wanted > worst[i].wanted ? now : worst[i];
    }
  }
}

/* An estimate is rounded up to two figures, so that following the advice is enough. */
static double suggested_cap(shortage need) {
  double unit = pow(10, fmax(floor(log10(need.wanted)) - 1, 0));
  return need.exact ? need.wanted : ceil(need.wanted / unit - 0.05) * unit;
}

static void report_shortage(const mote_linter *linter, int node, shortage first, shortage worst) {
  static const char *const keys[] = {"max_particles", "release_rate", "bursts",
                                     "lifetime",      "set",          NULL};
  mote_entry *entry = mote_linter_report(
      linter, MOTE_CODE_STARVED_POOL, mote_linter_blame(linter, node, keys),
      "%s needs %s particles%s, but max_particles is %s", mote_linter_subject(linter, node),
      mote_lint_count(linter, first.wanted, first.exact), first.setting->when,
      mote_number_double(first.cap).text);
  mote_entry_help(entry, "raise it to %s%s%s, or release fewer; births past it are skipped",
                  mote_number_double(suggested_cap(worst)).text,
                  worst.setting == first.setting ? "" : ", which is needed",
                  worst.setting == first.setting ? "" : worst.setting->when);
  const mote_item *cap = mote_document_find(linter->document, node, "max_particles");
  if (cap && mote_item_is_inherited(cap)) {
    mote_entry_note(entry, mote_item_span(cap), "max_particles is set here");
  }
}

static void check_copies(const mote_played *played) {
  static const char *const keys[] = {"max_copies", NULL};
  const mote_linter *linter = played->linter;
  for (int t = 0; t < linter->effect->target_count; t++) {
    int node = linter->effect->targets[t].node;
    double share = played->first.skipped_copies[t];
    if (share > NOTICED_SKIPS) {
      mote_entry *entry = mote_linter_report(
          linter, MOTE_CODE_STARVED_POOL, mote_linter_blame(linter, node, keys),
          "about %s%% of the copies of %s are skipped, because max_copies is %d",
          mote_number_rounded(100 * share, 2).text, mote_linter_subject(linter, node),
          linter->effect->nodes[node].max_copies);
      mote_entry_help(entry, "raise it, or play fewer with \"chance\"; for many small sprays, "
                             "\"emit\" costs less");
    }
  }
}

static void check_endless_growth(const mote_played *played) {
  static const char *const keys[] = {"lifetime", "release_rate", "bursts", NULL};
  const mote_linter *linter = played->linter;
  for (int i = 0; i < linter->effect->emitter_count; i++) {
    const mote_emitter *emitter = &linter->effect->emitters[i];
    bool mortal = emitter->bounds || (emitter->release_rate.reads & MOTE_READS_CLOCK) ||
                  mote_lint_meets_colliders(linter->effect, emitter->node);
    if (played->first.emitters[i].piles_up && !mortal) {
      mote_entry *entry = mote_linter_report(linter, MOTE_CODE_ENDLESS_GROWTH,
                                             mote_linter_blame(linter, emitter->node, keys),
                                             "%s never stops releasing particles that live forever",
                                             mote_linter_subject(linter, emitter->node));
      mote_entry_help(entry, "add \"max_particles\" or a \"duration\", or release one burst");
    }
  }
}

void mote_lint_pools(const mote_played *played) {
  const mote_linter *linter = played->linter;
  const mote_effect *effect = linter->effect;
  shortage *first = MOTE_ARENA_NEW(linter->arena, shortage, (size_t)effect->emitter_count);
  shortage *worst = MOTE_ARENA_NEW(linter->arena, shortage, (size_t)effect->emitter_count);
  if (!first || !worst) {
    return;
  }
  note_shortages(effect, &played->settings[0], &played->first, first, worst);
  double work = 0;
  for (int s = 1; s < played->setting_count && work < MOTE_PLAYED_PATIENCE(MOTE_TRIAL_BRIEF); s++) {
    const mote_setting *setting = &played->settings[s];
    bool doubtful = false;
    for (int i = 0; i < effect->emitter_count && setting->promised; i++) {
      doubtful |= may_reach_cap(effect, &effect->emitters[i], setting->params);
    }
    mote_trial_def def = {
        effect,           setting->params,   1,
        MOTE_TRIAL_BRIEF, .lift_caps = true, .interruption = linter->interruption};
    mote_trial_result trial;
    if (doubtful && mote_trial_run(linter->arena, &def, &trial)) {
      note_shortages(effect, setting, &trial, first, worst);
      work += trial.work;
    }
  }
  for (int i = 0; i < effect->emitter_count; i++) {
    bool meant = mote_document_find(linter->document, effect->emitters[i].node, "when_full");
    if (first[i].setting && !meant) {
      report_shortage(linter, effect->emitters[i].node, first[i], worst[i]);
    }
  }
  check_copies(played);
  check_endless_growth(played);
}

void mote_lint_prewarm(const mote_played *played) {
  static const char *const keys[] = {"prewarm", "release_rate", "lifetime", NULL};
  const mote_linter *linter = played->linter;
  for (int i = 0; i < linter->effect->emitter_count; i++) {
    const mote_emitter *emitter = &linter->effect->emitters[i];
    const mote_trial_emitter *found = &played->first.emitters[i];
    double prewarm = fmin(mote_lint_highest(&emitter->prewarm, linter->params), found->seconds);
    double live = fmin(found->peak, mote_lint_highest(&emitter->max_particles, linter->params));
    double filling = found->lifetime == INFINITY ? 0 : found->lifetime;
    /* The count climbs for one lifetime, and is then level. */
    double seconds = prewarm < filling ? prewarm * prewarm / filling / 2 : prewarm - filling / 2;
    double steps = live * seconds * linter->effect->step_rate;
    bool wasteful = filling > 0 && prewarm > 4 * filling && !mote_lint_has_reactions(emitter);
    if (steps > (wasteful ? WASTEFUL_PREWARM : COSTLY_PREWARM)) {
      mote_entry *entry = mote_linter_report(
          linter, MOTE_CODE_COSTLY_PREWARM, mote_linter_blame(linter, emitter->node, keys),
          "prewarming %s takes %s million particle steps before the first frame",
          mote_linter_subject(linter, emitter->node), mote_number_rounded(steps / 1e6, 2).text);
      if (wasteful) {
        mote_entry_help(entry, "no particle lives longer than %s s, so that much is enough",
                        mote_number_rounded(filling, 3).text);
      } else {
        mote_entry_help(entry, "shorten it, release fewer, or start with a burst whose "
                               "\"start_age\" is a range");
      }
    }
  }
}
