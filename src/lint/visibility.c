/* Emitters that show nothing, with any setting of the params. */
#include "effect/stage_def.h"
#include "lint/played.h"
#include "sim/descriptors.h"

enum { FEWEST_PARENTS = 50 }; /* parents that must all miss before a collision counts as never */

static bool is_placed_by_host(const mote_effect *effect, const mote_emitter *emitter) {
  bool placed = emitter->bounds && emitter->bounds->space == MOTE_SPACE_WORLD;
  for (int n = emitter->node; n >= 0; n = effect->nodes[n].parent) {
    const mote_node *node = &effect->nodes[n];
    placed |= node->follow != NULL;
    for (int i = 0; i < node->collider_count; i++) {
      placed |= mote_collider_type_of(&node->colliders[i])->asks_host
                    ? !effect->stage->solid_count
                    : node->colliders[i].space == MOTE_SPACE_WORLD;
    }
  }
  return placed;
}

/* Whether it might release in a game although it did not here. */
static bool may_release_later(const mote_effect *effect, const mote_emitter *emitter) {
  uint32_t reads = emitter->release_rate.reads;
  bool chancy = !mote_value_is(&emitter->release_per_meter, 0);
  for (int i = 0; i < emitter->burst_count; i++) {
    const mote_burst *burst = &emitter->bursts[i];
    chancy |= !mote_value_is(&burst->chance, 1) || mote_value_varies(&burst->count);
    reads |= burst->count.reads;
  }
  for (int n = emitter->node; n >= 0; n = effect->nodes[n].parent) {
    reads |= effect->nodes[n].enabled.reads | effect->nodes[n].density.reads;
  }
  return chancy || (reads & MOTE_READS_CLOCK);
}

/* Marks the emitters that may release in a game even if they released nothing in the trial. */
static void mark_inconclusive(const mote_played *played, bool *inconclusive) {
  const mote_effect *effect = played->linter->effect;
  for (int order = 0; order < effect->emitter_count; order++) {
    int parent = effect->step_order[order];
    const mote_emitter *emitter = &effect->emitters[parent];
    double born = played->first.emitters[parent].born;
    inconclusive[parent] |= may_release_later(effect, emitter);
    for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
      for (int i = 0; i < emitter->reactions[trigger].count; i++) {
        const mote_reaction *reaction = &emitter->reactions[trigger].items[i];
        bool chancy = born == 0 || !mote_value_is(&reaction->chance, 1) ||
                      reaction->count.program || reaction->rate.program ||
                      (trigger == MOTE_ON_DEATH && mote_value_is(&emitter->lifetime, INFINITY)) ||
                      (trigger == MOTE_ON_COLLISION &&
                       (born < FEWEST_PARENTS || is_placed_by_host(effect, emitter) ||
                        !mote_lint_meets_colliders(effect, emitter->node)));
        for (int target = reaction->target; target < reaction->target_end; target++) {
          inconclusive[target] |= chancy;
        }
      }
    }
  }
}

static void report_silent(const mote_linter *linter, const mote_emitter *emitter) {
  static const char *const keys[] = {"release_rate", "bursts", "duration", "enabled", NULL};
  mote_entry *entry = mote_linter_report(
      linter,
      linter->effect->emitter_count > 1 ? MOTE_CODE_UNUSED_EMITTER : MOTE_CODE_NEVER_VISIBLE,
      mote_linter_blame(linter, emitter->node, keys), "%s never releases a particle",
      mote_linter_subject(linter, emitter->node));
  if (emitter->only_in_copies && !emitter->is_event_target) {
    mote_entry_help(entry, "no copy of it is played, or the particle that carries it dies before "
                           "its \"delay\" or bursts");
    return;
  }
  mote_entry_help(entry, emitter->is_event_target
                             ? "the event that names it never happens: do the particles live "
                               "long enough, and reach the collider?"
                             : "its rate, count, \"duration\" or group's \"density\" comes to 0");
}

static bool is_always_zero(const mote_linter *linter, const mote_value *value) {
  return mote_lint_highest(value, linter->params) == 0;
}

static void report_unseen(const mote_linter *linter, const mote_emitter *emitter,
                          const mote_trial_emitter *found) {
  const char *keys[] = {"size_over_life", "alpha_over_life", NULL};
  const char *cause = "it never has a size and shows at the same time";
  const char *help = "make the curves overlap";
  if (found->peak == 0) {
    keys[0] = "bounds";
    keys[1] = "colliders";
    cause = "its particles die as they are born";
    help = "they start outside their \"bounds\", or inside something that kills them";
  } else if (!found->had_size) {
    keys[0] = is_always_zero(linter, &emitter->size)             ? "size"
              : is_always_zero(linter, &emitter->size_over_life) ? "size_over_life"
              : is_always_zero(linter, &emitter->aspect)         ? "aspect"
                                                                 : "aspect_over_life";
    keys[1] = "scale";
    cause = "its size is always 0";
    help = "\"size\", \"size_over_life\", \"aspect\" and \"scale\" multiply, so none may stay 0";
  } else if (!found->had_alpha) {
    keys[0] = is_always_zero(linter, &emitter->alpha_over_life) ? "alpha_over_life"
              : is_always_zero(linter, &emitter->color.part[3]) ? "color"
                                                                : "color_over_life";
    keys[1] = "color";
    cause = "its alpha is always 0";
    help = "alpha is the last part of a colour, as in \"#rrggbbaa\", times \"alpha_over_life\"";
  } else if (!found->had_color) {
    keys[0] = is_always_zero(linter, &emitter->intensity) ? "intensity" : "color";
    keys[1] = "blend";
    cause = "it adds light, and its colour is black";
    help = "give it a colour, or use \"blend\": \"alpha\" for something dark";
  }
  mote_entry *entry = mote_linter_report(
      linter, MOTE_CODE_NEVER_VISIBLE, mote_linter_blame(linter, emitter->node, keys),
      "%s is never visible: %s", mote_linter_subject(linter, emitter->node), cause);
  mote_entry_help(entry, "%s", help);
}

static bool reads_clock_to_show(const mote_effect *effect, const mote_emitter *emitter) {
  uint32_t reads = emitter->size.reads | emitter->intensity.reads | emitter->color.part[3].reads |
                   emitter->size_over_life.reads | emitter->alpha_over_life.reads;
  for (int n = emitter->node; n >= 0; n = effect->nodes[n].parent) {
    reads |= effect->nodes[n].tint.part[3].reads | mote_value3_reads(&effect->nodes[n].scale);
  }
  return (reads & (MOTE_READS(MOTE_INPUT_TIME) | MOTE_READS(MOTE_INPUT_LOOP_RAND))) != 0;
}

static bool may_be_invisible(const mote_linter *linter, int index, const mote_trial_emitter *found,
                             bool inconclusive) {
  const mote_emitter *emitter = &linter->effect->emitters[index];
  if (linter->explained[index] || found->seen) {
    return false;
  }
  if (found->born == 0) {
    return !inconclusive;
  }
  /* An unseen particle may be there to carry a trail, to shine or to release others, and one that
   * is gone within a step is still drawn once. */
  bool brief = mote_lint_lowest(&emitter->lifetime, linter->params) * linter->effect->step_rate < 2;
  return !emitter->trail && !(emitter->light && found->had_alpha) &&
         !mote_lint_has_reactions(emitter) && !reads_clock_to_show(linter->effect, emitter) &&
         (found->peak > 0 || !(brief || is_placed_by_host(linter->effect, emitter)));
}

void mote_lint_visibility(const mote_played *played) {
  const mote_linter *linter = played->linter;
  int count = linter->effect->emitter_count, suspects = 0;
  bool *unseen = MOTE_ARENA_NEW(linter->arena, bool, (size_t)count);
  if (!unseen) {
    return;
  }
  mark_inconclusive(played, unseen);
  for (int i = 0; i < count; i++) {
    unseen[i] = may_be_invisible(linter, i, &played->first.emitters[i], unseen[i]);
    suspects += unseen[i];
  }
  mote_trial_result closest = {0};
  double work = 0;
  for (int s = 0; suspects && s < played->setting_count; s++) {
    mote_trial_def def = {linter->effect,
                          played->settings[s].params,
                          1,
                          MOTE_TRIAL_BRIEF / 2,
                          .lift_caps = true,
                          .unseen = unseen,
                          .every_step = true,
                          .interruption = linter->interruption};
    mote_trial_result trial;
    if (work > MOTE_PLAYED_PATIENCE(MOTE_TRIAL_BRIEF) ||
        !mote_trial_run(linter->arena, &def, &trial) || trial.partial) {
      return; /* nothing is proved */
    }
    closest = s ? closest : trial;
    work += trial.work;
    for (int i = 0; i < count; i++) {
      bool silent = closest.emitters[i].born == 0;
      if (unseen[i] && (trial.emitters[i].seen || (silent && trial.emitters[i].born > 0))) {
        unseen[i] = false;
        suspects--;
      }
    }
  }
  for (int i = 0; closest.emitters && i < count; i++) {
    if (unseen[i] && closest.emitters[i].born == 0) {
      report_silent(linter, &linter->effect->emitters[i]);
    } else if (unseen[i]) {
      report_unseen(linter, &linter->effect->emitters[i], &closest.emitters[i]);
    }
  }
}
