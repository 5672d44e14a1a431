#include "base/maths.h"
#include "lint/played.h"

typedef struct limit {
  const char *key; /* under "budget" */
  double most;
  bool from_file;
  /* The worst that was found over it. */
  const mote_setting *setting;
  double found, largest_part;
  int largest_emitter;
  bool exact;
} limit;

static limit limit_of(const char *key, double in_file, double from_caller) {
  return (limit){key, fmin(in_file, from_caller), .from_file = in_file <= from_caller};
}

static void judge(limit *held, const mote_setting *setting, const mote_trial_result *trial,
                  int emitters, bool particles) {
  limit now = *held;
  now.setting = setting;
  now.found = particles ? trial->peak : trial->overdraw;
  now.largest_part = 0;
  now.exact = particles && trial->peak_error == 0 && !trial->partial;
  for (int i = 0; i < emitters; i++) {
    const mote_trial_emitter *emitter = &trial->emitters[i];
    double part = !particles ? emitter->overdraw : emitter->piles_up ? INFINITY : emitter->peak;
    now.found = part == INFINITY ? part : now.found;
    if (part > now.largest_part) {
      now.largest_part = part;
      now.largest_emitter = i;
    }
  }
  if (now.found - (particles ? trial->peak_error : 0) > now.most && now.found > held->found) {
    *held = now;
  }
}

static const char *amount(const mote_linter *linter, double value, bool particles, bool exact) {
  const char *text =
      particles ? mote_lint_count(linter, value, exact)
                : mote_arena_printf(linter->arena, "about %s", mote_number_rounded(value, 3).text);
  return value == INFINITY || !text ? "ever more" : text;
}

static const mote_item *place_of(const mote_linter *linter, const limit *held, bool particles) {
  const char *keys[] = {particles ? "budget/particles" : "budget/overdraw", NULL};
  return mote_linter_blame(linter, 0, held->from_file ? keys : keys + 1);
}

static void report_excess(const mote_linter *linter, const limit *held, bool particles) {
  mote_entry *entry = mote_linter_report(
      linter, MOTE_CODE_OVER_BUDGET, place_of(linter, held, particles),
      "the effect reaches %s%s%s%s, but %s%s is %s", particles ? "" : "an overdraw of ",
      amount(linter, held->found, particles, held->exact), particles ? " particles" : "",
      held->setting->when, held->from_file ? "budget." : "--max-", held->key,
      mote_number_double(held->most).text);
  mote_entry_help(entry, particles ? "release fewer, shorten their lives, or set \"max_particles\""
                                   : "use fewer or smaller particles; a large, faint one costs "
                                     "as much as a solid one");
  if (linter->effect->emitter_count > 1) {
    int node = linter->effect->emitters[held->largest_emitter].node;
    mote_entry_note(entry, mote_item_key_span(linter->document->node_items[node]),
                    "%s has the most: %s", mote_linter_subject(linter, node),
                    amount(linter, held->largest_part, particles, held->exact));
  }
}

/* The first trial serves for the default params if it was exact, and lifting the caps changed
 * nothing. */
static bool can_reuse_first_trial(const mote_played *played) {
  const mote_linter *linter = played->linter;
  bool same = !played->first.partial;
  for (int i = 0; i < linter->effect->emitter_count; i++) {
    const mote_trial_emitter *found = &played->first.emitters[i];
    same &= found->share == 1 &&
            found->fullest <=
                mote_lint_highest(&linter->effect->emitters[i].max_particles, linter->params);
  }
  return same;
}

void mote_lint_budgets(const mote_played *played) {
  const mote_linter *linter = played->linter;
  const mote_effect *effect = linter->effect;
  limit particles = limit_of("particles", effect->budget_particles, linter->budget.particles);
  limit overdraw = limit_of("overdraw", effect->budget_overdraw, linter->budget.overdraw);
  if (particles.most == INFINITY && overdraw.most == INFINITY) {
    return;
  }
  /* Enough to count exactly up to the budget. */
  double allowance = particles.most == INFINITY ? 0 : 2000 * particles.most;
  allowance = fmin(fmax(allowance, MOTE_TRIAL_BRIEF), MOTE_TRIAL_AMPLE);
  double work = 0;
  bool partial = false;
  for (int s = 0; s < played->setting_count && work < MOTE_PLAYED_PATIENCE(allowance); s++) {
    const mote_setting *setting = &played->settings[s];
    mote_trial_def def = {effect, setting->params, 1, allowance,
                          .overdraw = mote_is_finite(overdraw.most)};
    mote_trial_result trial = played->first;
    bool known = s == 0 && !def.overdraw && can_reuse_first_trial(played);
    if (setting->promised && (known || mote_trial_run(linter->arena, &def, &trial))) {
      judge(&particles, setting, &trial, effect->emitter_count, true);
      judge(&overdraw, setting, &trial, effect->emitter_count, false);
      work += trial.work;
      partial |= trial.partial;
    }
  }
  if (particles.setting) {
    report_excess(linter, &particles, true);
  }
  if (overdraw.setting) {
    report_excess(linter, &overdraw, false);
  }
  if (partial && !particles.setting && !overdraw.setting) {
    bool counted = mote_is_finite(particles.most);
    mote_entry *entry = mote_linter_report(
        linter, MOTE_CODE_BUDGET_UNPROVEN,
        place_of(linter, counted ? &particles : &overdraw, counted),
        "the effect is too long or heavy to play out, so its budget was checked only in part");
    mote_entry_help(entry, "see what it costs with `mote bench`");
  }
}
