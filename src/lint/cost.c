#include "lint/cost.h"

#include "lint/linter.h"
#include "lint/trial.h"

bool mote_cost_estimate(const mote_effect *effect, const float *params, float quality,
                        mote_cost *total, mote_cost *emitters) {
  mote_arena arena = {0};
  mote_trial_def def = {.effect = effect,
                        .params = params ? params : mote_lint_default_params(&arena, effect),
                        .quality = quality,
                        .allowance = MOTE_TRIAL_AMPLE,
                        .drawn = true,
                        .speed = mote_trial_speed_for(effect, effect->budget.speed)};
  mote_trial_result trial;
  bool ok = def.params && mote_trial_run(&arena, &def, &trial);
  if (ok) {
    *total = (mote_cost){trial.peak, trial.overdraw, true, trial.partial};
    for (int i = 0; i < effect->emitter_count; i++) {
      const mote_trial_emitter *found = &trial.emitters[i];
      total->exact &= found->share == 1;
      total->particles = found->piles_up ? INFINITY : total->particles;
      if (emitters) {
        emitters[i] = (mote_cost){found->piles_up ? INFINITY : found->peak, found->overdraw,
                                  found->share == 1, trial.partial};
      }
    }
  }
  mote_arena_destroy(&arena);
  return ok;
}
