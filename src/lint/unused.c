/* Params that nothing reads, and emitters that nothing starts. */
#include "lint/linter.h"

static void check_params(const mote_linter *linter) {
  for (int i = 0; i < linter->effect->param_count; i++) {
    const mote_item *item = linter->document->param_items[i];
    if (!linter->document->param_used[i] && !mote_item_is_inherited(item) && !item->replaced) {
      const char *name = linter->effect->params[i].name;
      mote_entry *entry =
          mote_json_report_key(linter->document->report, MOTE_CODE_UNUSED_PARAM, item->scope->json,
                               item->json, "nothing uses the param \"%s\"", name);
      mote_entry_help(entry, "name it in a value or in \"set\", or delete it");
    }
  }
}

static void report_idle(const mote_linter *linter, int node, bool alone) {
  static const char *const keys[] = {"release_rate", "bursts", NULL};
  const mote_item *item = mote_linter_blame(linter, node, keys);
  mote_entry *entry =
      mote_linter_report(linter, alone ? MOTE_CODE_NEVER_VISIBLE : MOTE_CODE_UNUSED_EMITTER, item,
                         "%s never releases a particle", mote_linter_subject(linter, node));
  mote_entry_help(entry, "give it a \"release_rate\" or \"bursts\"%s",
                  alone ? "" : ", name it in an event, or say \"enabled\": false");
}

void mote_lint_unused(const mote_linter *linter) {
  const mote_effect *effect = linter->effect;
  check_params(linter);
  int switched_on = 0;
  for (int i = 0; i < effect->emitter_count; i++) {
    const mote_emitter *emitter = &effect->emitters[i];
    bool off = mote_lint_is_off(effect, emitter->node);
    bool idle = !emitter->is_event_target && !mote_lint_releases(emitter);
    /* A base's emitter falls idle when the file leaves out the one whose event released it. */
    bool alone = effect->emitter_count == 1;
    bool left_over = !alone && mote_item_is_inherited(linter->document->node_items[emitter->node]);
    if (idle && !off && !left_over) {
      report_idle(linter, emitter->node, alone);
    }
    linter->explained[i] = off || idle;
    switched_on += !off;
  }
  if (!switched_on) {
    static const char *const keys[] = {"enabled", "emitters", NULL};
    mote_entry *entry = mote_linter_report(
        linter, MOTE_CODE_NEVER_VISIBLE, mote_linter_blame(linter, 0, keys), "the effect has %s",
        effect->emitter_count ? "no emitter that is enabled" : "no emitters");
    mote_entry_help(entry, effect->emitter_count ? "switch one on" : "add one under \"emitters\"");
  }
}
