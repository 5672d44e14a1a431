#include "lint/linter.h"

#include <string.h>

const mote_item *mote_linter_own(const mote_linter *linter, int node, const char *path) {
  const mote_item *item = mote_document_find(linter->document, node, path);
  return item && !mote_item_is_inherited(item) ? item : NULL;
}

const mote_item *mote_linter_blame(const mote_linter *linter, int node, const char *const *paths) {
  for (; *paths; paths++) {
    const mote_item *item = mote_linter_own(linter, node, *paths);
    if (item) {
      return item;
    }
  }
  const mote_item *item = linter->document->node_items[node];
  while (item->parent && mote_item_is_inherited(item)) {
    item = item->parent;
  }
  return item;
}

mote_entry *mote_linter_report(const mote_linter *linter, mote_code code, const mote_item *item,
                               const char *format, ...) {
  mote_span span = mote_item_span(item);
  if (cJSON_IsObject(item->json)) {
    span.end = span.start + 1;
    span = item->json->string ? mote_item_key_span(item) : span;
  }
  va_list arguments;
  va_start(arguments, format);
  mote_entry *entry = mote_report_vadd(linter->document->report, code, span, format, arguments);
  va_end(arguments);
  mote_item_set_pointer(item, entry);
  return entry;
}

void mote_linter_idle(const mote_linter *linter, const mote_item *item, const char *cause,
                      const char *help) {
  if (item && !mote_item_is_inherited(item)) {
    mote_entry *entry =
        mote_json_report_key(linter->document->report, MOTE_CODE_NO_EFFECT, item->scope->json,
                             item->json, "\"%s\" has no effect %s", item->key, cause);
    mote_entry_help(entry, "%s", help);
  }
}

/* A beam's own wins over its emitter's. */
static const mote_item *look_item(const mote_item *emitter, const char *key) {
  const mote_item *own = mote_item_get(mote_item_get(emitter, "beam"), key);
  return own ? own : mote_item_get(emitter, key);
}

int mote_linter_drawn(const mote_linter *linter, const mote_emitter *emitter,
                      mote_drawn drawn[MOTE_MOST_DRAWN]) {
  const mote_item *item = linter->document->node_items[emitter->node];
  int count = 0;
  drawn[count++] = (mote_drawn){&emitter->surface, look_item(item, "texture"),
                                look_item(item, "material"), mote_item_get(item, "mesh")};
  if (emitter->trail) {
    drawn[count++] = (mote_drawn){&emitter->trail->surface, mote_item_find(item, "trail/texture"),
                                  mote_item_find(item, "trail/material"), NULL};
  }
  return count;
}

const char *mote_linter_subject(const mote_linter *linter, int node) {
  const char *name =
      node ? mote_arena_printf(linter->arena, "\"%s\"", linter->effect->nodes[node].path) : NULL;
  return name ? name : "the effect";
}

float *mote_lint_default_params(mote_arena *arena, const mote_effect *effect) {
  float *params = MOTE_ARENA_NEW(arena, float, 4 * (size_t)effect->param_count);
  for (int i = 0; params && i < effect->param_count; i++) {
    memcpy(params + 4 * i, effect->params[i].default_value, 4 * sizeof(float));
  }
  return params;
}

double mote_lint_lowest(const mote_value *value, const float *params) {
  double low, high;
  mote_value_bounds(value, params, &low, &high);
  return low;
}

double mote_lint_highest(const mote_value *value, const float *params) {
  double low, high;
  mote_value_bounds(value, params, &low, &high);
  return high;
}

bool mote_lint_is_off(const mote_effect *effect, int node) {
  while (node >= 0 && !mote_value_is(&effect->nodes[node].enabled, 0)) {
    node = effect->nodes[node].parent;
  }
  return node >= 0;
}

bool mote_lint_meets_colliders(const mote_effect *effect, int node) {
  while (node >= 0 && !effect->nodes[node].collider_count) {
    node = effect->nodes[node].parent;
  }
  return node >= 0;
}

bool mote_lint_releases(const mote_emitter *emitter) {
  for (int i = 0; i < emitter->burst_count; i++) {
    if (!mote_value_is(&emitter->bursts[i].count, 0)) {
      return true;
    }
  }
  return !mote_value_is(&emitter->release_rate, 0) ||
         !mote_value_is(&emitter->release_per_meter, 0) ||
         !mote_value_is(&emitter->min_particles, 0);
}

bool mote_lint_has_reactions(const mote_emitter *emitter) {
  int count = 0;
  for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
    count += emitter->reactions[trigger].count;
  }
  return count > 0;
}

static void run_all(const mote_linter *linter) {
  mote_lint_unused(linter);
  mote_lint_idle_keys(linter);
  mote_lint_cues(linter);
  mote_lint_units(linter);
  mote_lint_materials(linter);
  mote_lint_textures(linter);
  mote_lint_played(linter);
}

static void lint_effect(const mote_document *document, const mote_rules *rules,
                        mote_cost_sheet *sheet, mote_interruption *interruption,
                        void (*run)(const mote_linter *linter)) {
  const mote_effect *effect = document->effect;
  mote_arena arena = {0};
  const float *params = mote_lint_default_params(&arena, effect);
  bool *explained = MOTE_ARENA_NEW(&arena, bool, (size_t)effect->emitter_count);
  if (params && explained) {
    run(&(mote_linter){document, effect, rules, sheet, &arena, params, explained, interruption});
  }
  if (arena.failed) {
    mote_report_out_of_memory(document->report);
  }
  mote_arena_destroy(&arena);
}

static void lint_document(const mote_document *document, const mote_rules *rules,
                          mote_cost_sheet *sheet, mote_interruption *interruption,
                          void (*run)(const mote_linter *linter)) {
  mote_rules none = mote_rules_none();
  rules = rules ? rules : &none;
  if (document->effect) {
    lint_effect(document, rules, sheet, interruption, run);
  }
  mote_report_drop(document->report, rules->ignored);
  mote_report_sort(document->report);
}

void mote_lint(const mote_document *document, const mote_rules *rules) {
  lint_document(document, rules, NULL, NULL, run_all);
}

bool mote_lint_unless(const mote_document *document, const mote_rules *rules,
                      mote_interruption *interruption) {
  lint_document(document, rules, NULL, interruption, run_all);
  return !interruption || !interruption->happened;
}

void mote_lint_and_measure(const mote_document *document, const mote_rules *rules,
                           mote_cost_sheet *sheet) {
  lint_document(document, rules, sheet, NULL, run_all);
}

void mote_lint_fixable(const mote_document *document, const mote_rules *rules) {
  lint_document(document, rules, NULL, NULL, mote_lint_textures);
}
