/* Cues and lights that will not do what they seem to. */
#include "lint/linter.h"

#include <stdio.h>

static void warn(const mote_linter *linter, int node, const char *path, const char *message,
                 const char *help) {
  const mote_item *item = mote_linter_own(linter, node, path);
  if (item) {
    mote_entry_help(mote_linter_report(linter, MOTE_CODE_NO_EFFECT, item, "%s", message), "%s",
                    help);
  }
}

static void warn_in_cue(const mote_linter *linter, int node, int cue, const char *key,
                        const char *message, const char *help) {
  char path[64];
  snprintf(path, sizeof path, "cues/%d%s%s", cue, *key ? "/" : "", key);
  warn(linter, node, path, message, help);
}

static void check_cue(const mote_linter *linter, int node, int index) {
  const mote_node *def = &linter->effect->nodes[node];
  const mote_emitter *emitter = def->emitter < 0 ? NULL : &linter->effect->emitters[def->emitter];
  const mote_cue_def *cue = &def->cues[index];
  const char *add_sound = "add one, as in \"sound\": \"hit.ogg\"";
  if (!*cue->name && !cue->sound.path && !cue->shake) {
    warn_in_cue(linter, node, index, "", "this cue has no \"name\", \"sound\" or \"shake\"",
                "give it one, or delete it");
  } else if (!*cue->name && !cue->sound.path) {
    /* A game may choose a sound of its own for a cue that has a name. */
    if (!mote_value_is(&cue->volume, 1)) {
      warn_in_cue(linter, node, index, "volume", "\"volume\" has no effect without a \"sound\"",
                  add_sound);
    }
    if (!mote_value_is(&cue->pitch, 1)) {
      warn_in_cue(linter, node, index, "pitch", "\"pitch\" has no effect without a \"sound\"",
                  add_sound);
    }
  }
  if (cue->time.reads & MOTE_READS_CLOCK) {
    warn_in_cue(
        linter, node, index, "time", "the clock reads 0 in a cue's \"time\"",
        "use numbers and params; to repeat a cue, put it on an emitter that has a \"loop\"");
  } else if (emitter && !emitter->loop &&
             mote_lint_highest(&cue->time, linter->params) +
                     mote_lint_highest(&def->delay, linter->params) <
                 mote_lint_lowest(&emitter->prewarm, linter->params) &&
             (def->parent < 0 || mote_value_is(&linter->effect->nodes[def->parent].delay, 0))) {
    warn_in_cue(linter, node, index, "", "this cue falls in the \"prewarm\", so it never happens",
                "make it later, or put it on a group round the emitter");
  }
}

static void check_emitter(const mote_linter *linter, const mote_emitter *emitter) {
  if (linter->effect->nodes[emitter->node].cue_count && emitter->is_event_target &&
      !mote_lint_releases(emitter)) {
    warn(linter, emitter->node, "cues",
         "these cues keep to the effect's clock, and not to the events that \"emit\" this emitter",
         "for a cue at each event, start the emitter with \"play\" and give it \"bursts\"");
  }
  const mote_light_def *light = emitter->light;
  if (light && (mote_value_is(&light->radius, 0) || mote_value_is(&light->intensity, 0))) {
    warn(linter, emitter->node, "light", "a light with a \"radius\" or \"intensity\" of 0 is dark",
         "raise it, or delete the light");
  }
}

void mote_lint_cues(const mote_linter *linter) {
  const mote_effect *effect = linter->effect;
  for (int n = 0; n < effect->node_count; n++) {
    for (int i = 0; i < effect->nodes[n].cue_count; i++) {
      check_cue(linter, n, i);
    }
  }
  for (int i = 0; i < effect->emitter_count; i++) {
    check_emitter(linter, &effect->emitters[i]);
  }
}
