#include "lint/played.h"

const char *mote_lint_count(const mote_linter *linter, double count, bool exact) {
  const char *text = mote_arena_printf(linter->arena, "%s%s", exact ? "" : "about ",
                                       mote_number_rounded(ceil(count), exact ? 15 : 2).text);
  return text ? text : "many";
}

void mote_lint_played(const mote_linter *linter) {
  const mote_effect *effect = linter->effect;
  bool *unseen = MOTE_ARENA_NEW(linter->arena, bool, (size_t)effect->emitter_count);
  for (int i = 0; unseen && i < effect->emitter_count; i++) {
    unseen[i] = !mote_lint_has_reactions(&effect->emitters[i]) && !effect->emitters[i].trail;
  }
  mote_played played = {.linter = linter};
  played.setting_count = mote_lint_extremes(linter, played.settings);
  mote_trial_def def = {effect,
                        linter->params,
                        1,
                        MOTE_TRIAL_BRIEF,
                        .lift_caps = true,
                        .unseen = unseen,
                        .until_shown = !mote_lint_needs_counts(linter),
                        .interruption = linter->interruption};
  if (unseen && mote_trial_run(linter->arena, &def, &played.first)) {
    mote_lint_visibility(&played);
    mote_lint_pools(&played);
    mote_lint_prewarm(&played);
    mote_lint_budgets(&played);
  }
}
