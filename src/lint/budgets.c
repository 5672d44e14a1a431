/* Measures an effect at its worst, and holds it to its budgets. */
#include "base/maths.h"
#include "effect/fields.h"
#include "lint/draw_cost.h"
#include "lint/played.h"
#include "lint/ruin.h"

#include <string.h>

/* How a measure is spoken of: "the effect reaches", `before`, the amount, `after`. */
static const struct {
  const char *before, *after, *help;
} words[MOTE_MEASURE_COUNT] = {
    {"", " particles", "release fewer, shorten their lives, or set \"max_particles\""},
    {"an overdraw of ", "",
     "use fewer or smaller particles; a large, faint one costs as much as a solid one"},
    {"", " draw calls", "each emitter and each trail takes one; join those that look alike"},
    {"", " triangles", "use simpler meshes, shorter trails or fewer particles"},
    {"a texture size of ", " pixels", "scale the image down"},
    {"", " MiB of textures", "scale the images down, or share them between emitters"},
    {"", " texture reads for a pixel",
     "use fewer layers; softness, blended frames and haze add reads too"}};

/* The worst that was found of one measure. */
typedef struct finding {
  double value;
  double least; /* that the true value can be, allowing for the thinning */
  bool exact;
  const char *when;
  int emitter; /* the one with the most, or -1 */
  double part;
} finding;

typedef struct audit {
  const mote_played *played;
  const mote_linter *linter;
  double most[MOTE_MEASURE_COUNT]; /* the lower of the file's and the rules' */
  finding found[MOTE_MEASURE_COUNT];
  bool drawn, partial;
  double allowance, work;
  bool *released; /* for each emitter, in any trial */
} audit;

static double part_of(const mote_trial_emitter *emitter, mote_measure measure) {
  return measure == MOTE_MEASURE_OVERDRAW     ? emitter->overdraw
         : measure == MOTE_MEASURE_DRAW_CALLS ? 0
         : emitter->piles_up                  ? INFINITY
         : measure == MOTE_MEASURE_TRIANGLES  ? emitter->triangles
                                              : emitter->peak;
}

static void note_trial(audit *a, const mote_trial_result *trial, const char *when) {
  const double totals[] = {trial->peak, trial->overdraw, trial->draw_calls, trial->triangles};
  bool whole = trial->peak_error == 0 && !trial->partial;
  double doubt = trial->peak > 0 ? trial->peak_error / trial->peak : 0;
  for (mote_measure measure = 0; measure < MOTE_COUNT_OF(totals); measure++) {
    bool counted = measure == MOTE_MEASURE_PARTICLES || measure == MOTE_MEASURE_TRIANGLES;
    finding now = {totals[measure], .exact = counted ? whole : measure == MOTE_MEASURE_DRAW_CALLS,
                   .when = when, .emitter = -1};
    for (int i = 0; i < a->linter->effect->emitter_count; i++) {
      double part = part_of(&trial->emitters[i], measure);
      now.value = part == INFINITY ? part : now.value;
      now.emitter = part > now.part ? i : now.emitter;
      now.part = fmax(now.part, part);
      a->released[i] |= trial->emitters[i].born > 0;
    }
    now.least = counted && now.value < INFINITY ? now.value * (1 - doubt) : now.value;
    if (now.least > a->found[measure].least) {
      a->found[measure] = now;
    }
  }
  a->work += trial->work;
  a->partial |= trial->partial;
}

static void note_textures(audit *a) {
  const mote_effect *effect = a->linter->effect;
  for (int emitter = MOTE_ALL_EMITTERS; emitter < effect->emitter_count; emitter++) {
    mote_texture_cost cost = mote_texture_cost_of(a->linter->arena, effect, emitter);
    const double values[] = {cost.size, cost.memory, cost.reads};
    for (size_t i = 0; i < MOTE_COUNT_OF(values); i++) {
      finding *found = &a->found[MOTE_MEASURE_TEXTURE_SIZE + i];
      if (emitter == MOTE_ALL_EMITTERS) {
        *found = (finding){values[i], values[i], true, "", -1, 0};
      } else if (values[i] > found->part) {
        found->part = values[i];
        found->emitter = emitter;
      }
    }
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

static float quality_of(const mote_rules *rules) {
  return mote_is_nan(rules->quality) ? 1 : (float)rules->quality;
}

/* Standing still, and then as a game would play it if that makes a difference. */
static void measure_setting(audit *a, const mote_setting *setting) {
  const mote_linter *linter = a->linter;
  const mote_effect *effect = linter->effect;
  mote_trial_def def = {effect,       setting->params,   quality_of(linter->rules),
                        a->allowance, .drawn = a->drawn, .interruption = linter->interruption};
  mote_trial_result trial = a->played->first;
  bool known = setting == a->played->settings && !a->drawn && def.quality == 1 &&
               can_reuse_first_trial(a->played);
  if (known || mote_trial_run(linter->arena, &def, &trial)) {
    note_trial(a, &trial, setting->when);
  }
  def.speed = mote_trial_speed_for(effect, fmax(effect->budget.speed, linter->rules->budget.speed));
  def.floor = mote_trial_needs_floor(effect);
  if ((def.speed > 0 || def.floor) && mote_trial_run(linter->arena, &def, &trial)) {
    const char *when = def.speed > 0
                           ? mote_arena_printf(linter->arena, " moving at %s m/s%s",
                                               mote_number_double(def.speed).text, setting->when)
                           : mote_arena_printf(linter->arena, " over a floor%s", setting->when);
    note_trial(a, &trial, when ? when : "");
  }
}

static void measure_play(audit *a) {
  /* Enough to count exactly up to the budget. */
  double particles = a->most[MOTE_MEASURE_PARTICLES];
  a->allowance =
      fmin(fmax(particles < INFINITY ? 2000 * particles : 0, MOTE_TRIAL_BRIEF), MOTE_TRIAL_AMPLE);
  for (int s = 0; s < a->played->setting_count; s++) {
    const mote_setting *setting = &a->played->settings[s];
    if (setting->promised && a->work < MOTE_PLAYED_PATIENCE(a->allowance)) {
      measure_setting(a, setting);
    } else {
      a->partial |= setting->promised;
    }
  }
}

static const char *amount(const audit *a, mote_measure measure, double value) {
  bool exact = a->found[measure].exact;
  const char *text = mote_measure_field(measure)->flags & MOTE_FIELD_WHOLE
                         ? mote_lint_count(a->linter, value, exact)
                         : mote_arena_printf(a->linter->arena, "%s%s", exact ? "" : "about ",
                                             mote_number_rounded(value, exact ? 4 : 3).text);
  return value == INFINITY || !text ? "ever more" : text;
}

static bool is_files_own(const audit *a, mote_measure measure) {
  return a->linter->effect->budget.most[measure] == a->most[measure];
}

static const mote_item *place_of(const audit *a, mote_measure measure) {
  const char *keys[] = {
      mote_arena_printf(a->linter->arena, "budget/%s", mote_measure_field(measure)->key), NULL};
  return mote_linter_blame(a->linter, 0, is_files_own(a, measure) ? keys : keys + 1);
}

/* Such as "budget.particles is", before the number. */
static const char *limit_name(const audit *a, mote_measure measure) {
  mote_arena *arena = a->linter->arena;
  const char *key = mote_measure_field(measure)->key, *setter = a->linter->rules->setters[measure];
  char *name = is_files_own(a, measure) ? mote_arena_printf(arena, "budget.%s is", key)
               : setter                 ? mote_arena_printf(arena, "%s allows", setter)
                                        : mote_arena_printf(arena, "--max-%s is", key);
  for (char *at = name; at && *name == '-' && (at = strchr(at, '_'));) {
    *at = '-';
  }
  return name ? name : "";
}

static void report_excess(const audit *a, mote_measure measure) {
  const mote_linter *linter = a->linter;
  const finding *found = &a->found[measure];
  mote_entry *entry = mote_linter_report(
      linter, MOTE_CODE_OVER_BUDGET, place_of(a, measure), "the effect reaches %s%s%s%s, but %s %s",
      words[measure].before, amount(a, measure, found->value), words[measure].after, found->when,
      limit_name(a, measure), mote_number_double(a->most[measure]).text);
  mote_entry_help(entry, "%s", words[measure].help);
  if (linter->effect->emitter_count > 1 && found->emitter >= 0) {
    int node = linter->effect->emitters[found->emitter].node;
    mote_entry_note(entry, mote_item_key_span(linter->document->node_items[node]),
                    "%s has the most: %s", mote_linter_subject(linter, node),
                    amount(a, measure, found->part));
  }
}

/* A target of collisions with the game's world, which the floor did not set off; or -1. */
static int unmeasured_emitter(const audit *a) {
  const mote_effect *effect = a->linter->effect;
  for (int i = 0; i < effect->emitter_count; i++) {
    const mote_reactions *hits = &effect->emitters[i].reactions[MOTE_ON_COLLISION];
    for (int j = 0; a->released[i] && j < hits->count; j++) {
      bool any = false;
      for (int e = hits->items[j].target; e < hits->items[j].target_end; e++) {
        any |= a->released[e] || mote_lint_is_off(effect, effect->emitters[e].node);
      }
      if (!any && mote_trial_meets_host(effect, effect->emitters[i].node)) {
        return hits->items[j].target;
      }
    }
  }
  return -1;
}

/* The most particles that luck can bring at once, and the emitter that would have them. */
typedef struct windfall {
  double count;
  int emitter;
} windfall;

/* What reads the clock has no useful bound, and was played through. */
static void note_windfall(const mote_linter *linter, const mote_value *count,
                          const mote_value *chance, int index, windfall *most) {
  const mote_effect *effect = linter->effect;
  const mote_emitter *emitter = &effect->emitters[index];
  uint32_t clock = MOTE_READS_CLOCK & ~MOTE_READS(MOTE_INPUT_LOOP_RAND);
  if ((count->reads & clock) || !(mote_lint_highest(chance, linter->params) > 0) ||
      mote_lint_is_off(effect, emitter->node)) {
    return;
  }
  double amount = mote_lint_highest(count, linter->params) * quality_of(linter->rules);
  for (int node = emitter->node; node >= 0; node = effect->nodes[node].parent) {
    amount *= mote_lint_lowest(&effect->nodes[node].density, linter->params);
  }
  amount = fmin(floor(amount), mote_lint_highest(&emitter->max_particles, linter->params));
  *most = amount > most->count ? (windfall){amount, index} : *most;
}

/* A rare burst or event, or the top of a range of counts, may not come up with seed 0. */
static windfall largest_windfall(const mote_linter *linter) {
  windfall most = {0};
  for (int i = 0; i < linter->effect->emitter_count; i++) {
    const mote_emitter *emitter = &linter->effect->emitters[i];
    for (int j = 0; j < emitter->burst_count; j++) {
      note_windfall(linter, &emitter->bursts[j].count, &emitter->bursts[j].chance, i, &most);
    }
    bool off = mote_lint_is_off(linter->effect, emitter->node);
    for (int trigger = 0; trigger < MOTE_WHILE_ALIVE && !off; trigger++) {
      for (int j = 0; j < emitter->reactions[trigger].count; j++) {
        const mote_reaction *event = &emitter->reactions[trigger].items[j];
        if (event->played < 0) {
          note_windfall(linter, &event->count, &event->chance, event->target, &most);
        }
      }
    }
  }
  return most;
}

static void report_doubts(const audit *a, mote_measure measure) {
  const mote_linter *linter = a->linter;
  int unmeasured = unmeasured_emitter(a);
  windfall luck = largest_windfall(linter);
  if (a->partial) {
    mote_entry_help(
        mote_linter_report(
            linter, MOTE_CODE_BUDGET_UNPROVEN, place_of(a, measure),
            "the effect is too long or heavy to play out, so its budget was checked only in part"),
        "see what it costs with `mote bench`");
  } else if (unmeasured >= 0) {
    mote_entry_help(
        mote_linter_report(linter, MOTE_CODE_BUDGET_UNPROVEN, place_of(a, measure),
                           "%s starts only when something hits the game's world, so the budget was "
                           "checked without it",
                           mote_linter_subject(linter, linter->effect->emitters[unmeasured].node)),
        "give the effect a solid stage with something to hit");
  } else if (luck.count > a->most[MOTE_MEASURE_PARTICLES]) {
    mote_entry_help(
        mote_linter_report(linter, MOTE_CODE_BUDGET_UNPROVEN, place_of(a, MOTE_MEASURE_PARTICLES),
                           "%s can release %s particles at once, which did not come up in the "
                           "check, but %s %s",
                           mote_linter_subject(linter, linter->effect->emitters[luck.emitter].node),
                           mote_lint_count(linter, luck.count, true),
                           limit_name(a, MOTE_MEASURE_PARTICLES),
                           mote_number_double(a->most[MOTE_MEASURE_PARTICLES]).text),
        "lower the count, or set \"max_particles\"");
  }
}

bool mote_lint_has_limit(const mote_linter *linter, mote_measure measure) {
  return fmin(linter->effect->budget.most[measure], linter->rules->budget.most[measure]) < INFINITY;
}

/* Whoever limits a cost has thought about it, and is told by over-budget. */
static void check_ruin(const audit *a) {
  static const char *const keys[] = {"release_rate", "release_per_meter", "bursts", "lifetime",
                                     NULL};
  enum { DEFAULTS_AND_ENDS = 3 };
  const mote_played *played = a->played;
  mote_budget allowed = {0};
  memcpy(allowed.most, a->most, sizeof allowed.most);
  const mote_linter *linter = played->linter;
  for (int s = 0; s < played->setting_count && s < DEFAULTS_AND_ENDS; s++) {
    const mote_setting *setting = &played->settings[s];
    mote_ruin ruin = setting->promised
                         ? mote_ruin_find(linter->effect, setting->params,
                                          quality_of(linter->rules), &allowed, linter->interruption)
                         : (mote_ruin){0};
    if (*ruin.text) {
      int node = linter->effect->emitters[ruin.emitter].node;
      mote_entry_help(mote_linter_report(linter, MOTE_CODE_RUINOUS,
                                         mote_linter_blame(linter, node, keys),
                                         "the effect reaches %s%s, which would stall a game",
                                         ruin.text, setting->when),
                      "%s", ruin.help);
      return;
    }
  }
}

void mote_lint_budgets(const mote_played *played) {
  const mote_linter *linter = played->linter;
  const mote_effect *effect = linter->effect;
  audit a = {played, linter,
             .released = MOTE_ARENA_NEW(linter->arena, bool, (size_t)effect->emitter_count)};
  bool wanted[MOTE_MEASURE_COUNT], plays = false, textures = false, over = false;
  int first_played = -1; /* of the limits that need a trial */
  for (mote_measure measure = MOTE_MEASURE_COUNT; measure-- > 0;) {
    bool played_for = measure < MOTE_MEASURE_TEXTURE_SIZE;
    a.most[measure] = fmin(effect->budget.most[measure], linter->rules->budget.most[measure]);
    wanted[measure] = linter->sheet || a.most[measure] < INFINITY;
    *(played_for ? &plays : &textures) |= wanted[measure];
    a.drawn |= wanted[measure] && played_for && measure != MOTE_MEASURE_PARTICLES;
    first_played = played_for && a.most[measure] < INFINITY ? (int)measure : first_played;
  }
  if (plays && a.released) {
    measure_play(&a);
  }
  if (textures) {
    note_textures(&a);
  }
  for (mote_measure measure = 0; measure < MOTE_MEASURE_COUNT; measure++) {
    if (a.found[measure].least > a.most[measure]) {
      report_excess(&a, measure);
      over = true;
    }
    if (linter->sheet) {
      linter->sheet->costs[measure] = a.found[measure].value;
      linter->sheet->limits[measure] = a.most[measure];
      linter->sheet->partial = a.partial;
    }
  }
  if (!over && first_played >= 0 && a.released) {
    report_doubts(&a, (mote_measure)first_played);
  }
  if (!(a.found[MOTE_MEASURE_PARTICLES].least > a.most[MOTE_MEASURE_PARTICLES])) {
    check_ruin(&a);
  }
}
