/* Values of the wrong form, and what was probably meant. */
#include "effect/load/read.h"

#include "effect/tables/tables.h"

#include <string.h>

enum { LONGEST_CURE = 200 };

static void add_source(const mote_item *item, mote_text *out) {
  mote_span span = mote_item_span(item);
  mote_text_add_bytes(out, span.source->text + span.start, span.end - span.start);
}

/* Rewriting a value must not drop a comment inside it. */
static bool may_rewrite(const mote_item *item) {
  mote_span span = mote_item_span(item);
  for (size_t i = span.start; i + 1 < span.end; i++) {
    const char *c = span.source->text + i;
    if (c[0] == '/' && (c[1] == '/' || c[1] == '*')) {
      return false;
    }
  }
  return span.end - span.start <= LONGEST_CURE;
}

bool mote_cure_as_list(mote_loader *loader, const mote_item *item, const char *const *keys,
                       int count) {
  if (!loader->entry || item->kind != MOTE_ITEM_OBJECT || item->count != count) {
    return false;
  }
  for (int i = 0; i < count; i++) {
    if (!mote_item_get(item, keys[i])) {
      return false;
    }
  }
  mote_text list = {.allocator = loader->options.allocator};
  for (int i = 0; i < count; i++) {
    mote_text_add(&list, i ? ", " : "");
    add_source(mote_item_get(item, keys[i]), &list);
  }
  if (may_rewrite(item) && !list.failed) {
    mote_load_cure(loader, item, "[%s]", mote_text_string(&list));
  } else {
    mote_load_help(loader, "write a list, such as [%s, %s]", keys[0], keys[1]);
  }
  mote_text_destroy(&list);
  return true;
}

static bool cure_bool(mote_loader *loader, const mote_item *item) {
  static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
  double number = -1;
  mote_item_number(item, &number);
  for (size_t i = 0; i < MOTE_COUNT_OF(words); i++) {
    if (number == (double)(i % 2) ||
        (item->text && mote_equal_ignoring_case(item->text, words[i]))) {
      mote_load_cure(loader, item, "%s", words[i % 2]);
      return true;
    }
  }
  return false;
}

static void cure_by_listing(mote_loader *loader, const mote_item *item) {
  mote_span start = mote_item_span(item);
  mote_span end = start;
  start.end = start.start;
  end.start = end.end;
  mote_load_help(loader, "put it in a list: [{...}]");
  mote_entry_fix(loader->entry, start, "[");
  mote_entry_fix(loader->entry, end, "]");
}

/* The key of an object that a lone value was most likely meant for, or NULL. */
static const char *main_key(mote_loader *loader, const mote_table *table, const mote_item *item) {
  if (table->fields[0].when != MOTE_WHEN_PIXEL || table == &mote_material_table) {
    return NULL;
  }
  if (item->text && mote_looks_like_color(loader, item)) {
    return mote_table_find(table, "color", -1) ? "color" : "edge_color";
  }
  return mote_table_find(table, "amount", -1) ? "amount" : "intensity";
}

static bool cure_nested(mote_loader *loader, const mote_field *field, const mote_item *item) {
  const mote_table *table = field->table;
  if (table == &mote_layer_table) {
    if (field->kind == MOTE_FIELD_MAP) {
      mote_load_help(loader, "give each layer a name, for other keys to use: \"layers\": %s",
                     field->example);
    }
    return field->kind == MOTE_FIELD_MAP;
  }
  const char *key = main_key(loader, table, item);
  if (key && may_rewrite(item)) {
    mote_span span = mote_item_span(item);
    mote_load_help(loader, "for example, \"%s\": {\"%s\": %.*s}", field->key, key,
                   (int)(span.end - span.start), span.source->text + span.start);
    return true;
  }
  bool needs_list = field->kind == MOTE_FIELD_LIST && item->key;
  if (needs_list && item->kind == MOTE_ITEM_OBJECT) {
    if (item->count && !mote_table_find(table, item->children[0]->key, -1)) {
      return false;
    }
    cure_by_listing(loader, item);
    return true;
  }
  const mote_field *first = &table->fields[0];
  bool stands_for_first =
      table->typed ? mote_choice_find(first->choices, item->text) >= 0
                   : item->text && (first->flags & MOTE_FIELD_REQUIRED) && !field->choices;
  if (stands_for_first && field->kind != MOTE_FIELD_MAP && field->kind != MOTE_FIELD_PARAMS) {
    mote_span span = mote_item_span(item);
    mote_load_cure(loader, item, "%s{\"%s\": %.*s}%s", needs_list ? "[" : "", first->key,
                   (int)(span.end - span.start), span.source->text + span.start,
                   needs_list ? "]" : "");
    return true;
  }
  return false;
}

static bool cure_object(const mote_reading *reading, const mote_item *item) {
  static const char *const ends[] = {"min", "max"};
  static const char *const stages[] = {"start", "end"};
  static const char *const axes[] = {"x", "y", "z"};
  mote_loader *loader = reading->loader;
  const mote_field *field = reading->field;
  bool is_vector = field->kind == MOTE_FIELD_VECTOR || field->kind == MOTE_FIELD_POINTS;
  if (is_vector &&
      (mote_cure_as_list(loader, item, axes, 3) || mote_cure_as_list(loader, item, axes, 2))) {
    return true;
  }
  if (field->kind == MOTE_FIELD_CURVE && item->key) {
    return mote_cure_as_list(loader, item, stages, 2);
  }
  if (field->kind == MOTE_FIELD_RANGE &&
      (mote_item_get(item, "keys") || mote_item_get(item, "end"))) {
    mote_load_help(loader, "it is drawn once, at birth; a change with age needs a key that ends in "
                           "_over_life");
    return true;
  }
  bool takes_range = field->when != MOTE_WHEN_STEP && !(is_vector && item->key);
  return takes_range && mote_cure_as_list(loader, item, ends, 2);
}

static bool cure(const mote_reading *reading, const mote_item *item) {
  mote_loader *loader = reading->loader;
  const mote_field *field = reading->field;
  if (field->kind == MOTE_FIELD_BOOL) {
    return cure_bool(loader, item);
  }
  if (field->kind == MOTE_FIELD_ANY && item->kind == MOTE_ITEM_BOOL) {
    mote_load_help(loader, "a param that switches is a number: 1 for on, and 0 for off");
    return true;
  }
  if (field->kind == MOTE_FIELD_UV && item->kind == MOTE_ITEM_BOOL) {
    mote_load_help(loader,
                   "write a number for each axis, as in \"%s\": %s; \"wrap\" says what "
                   "lies past the edges",
                   field->key, field->example);
    return true;
  }
  if (field->table) {
    return field->kind != MOTE_FIELD_TEXTURE && cure_nested(loader, field, item);
  }
  if (item->kind == MOTE_ITEM_OBJECT) {
    return cure_object(reading, item);
  }
  if (field->kind == MOTE_FIELD_NUMBER && item->kind == MOTE_ITEM_LIST && item->count == 2) {
    mote_load_help(loader, "it is the same for every particle, so it cannot be a range");
    return true;
  }
  int most = field->kind == MOTE_FIELD_RANGE ? 2 : 3;
  for (int i = 0; item->kind == MOTE_ITEM_LIST && item->count > most && i + 1 < item->count; i++) {
    /* 0,5 with no space after the comma, in a list that has spaces elsewhere. */
    mote_span span = mote_item_span(item);
    if (mote_item_span(item->children[i]).end + 1 == mote_item_span(item->children[i + 1]).start &&
        memchr(span.source->text + span.start, ' ', span.end - span.start)) {
      mote_load_help(loader, "if a comma here is a decimal comma, write a point: 0.5");
      return true;
    }
  }
  if (field->kind == MOTE_FIELD_RANGE && mote_field_takes_curves(field) && item->key &&
      item->kind == MOTE_ITEM_LIST) {
    mote_load_help(loader, "for a curve over life, write {\"keys\": [...]}");
    return true;
  }
  return false;
}

void mote_report_wrong_type(const mote_reading *reading, const mote_item *item,
                            const char *expected) {
  mote_loader *loader = reading->loader;
  const mote_field *field = reading->field;
  const char *place = item->key ? "" : " here";
  if (item->kind == MOTE_ITEM_LIST) {
    mote_load_error(loader, item, MOTE_CODE_WRONG_TYPE, "\"%s\" needs %s%s, not a list of %d",
                    field->key, expected, place, item->count);
  } else {
    mote_load_error(loader, item, MOTE_CODE_WRONG_TYPE, "\"%s\" needs %s%s, not %s", field->key,
                    expected, place, mote_json_kind_name(item->json));
  }
  if (!loader->entry || cure(reading, item)) {
    return;
  }
  char initial[96];
  if (field->example || mote_field_default_json(field, initial, sizeof initial)) {
    mote_load_help(loader, "for example, \"%s\": %s", field->key,
                   field->example ? field->example : initial);
  }
}

void mote_suggest_choice(mote_loader *loader, const mote_item *item, const char *word,
                         const mote_choice *choices) {
  const char *names[16];
  size_t count = 0;
  for (; count < MOTE_COUNT_OF(names) && choices[count].name; count++) {
    names[count] = choices[count].name;
  }
  mote_load_suggest(loader, item, word, names, count);
}

void mote_report_unknown_word(mote_loader *loader, const mote_item *item,
                              const mote_choice *choices, const char *key) {
  if (!item->text) {
    mote_load_error(loader, item, MOTE_CODE_WRONG_TYPE, "\"%s\" needs a word in quotes, not %s",
                    key, mote_json_kind_name(item->json));
    mote_suggest_choice(loader, item, "", choices);
    return;
  }
  mote_load_error(loader, item, MOTE_CODE_UNKNOWN_VALUE, "\"%s\" cannot be \"%s\"", key,
                  item->text);
  mote_closest closest = {.word = item->text};
  for (const mote_choice *choice = choices; choice->name; choice++) {
    mote_closest_offer(&closest, choice->name);
  }
  if (closest.best && closest.distance == 0) {
    mote_load_cure(loader, item, "\"%s\"", closest.best);
    return;
  }
  bool is_mesh = choices == mote_mesh_table.fields[0].choices;
  const char *place = mote_arena_printf(loader->scratch, "%s=", is_mesh ? "mesh" : key);
  const mote_advice *advice = place ? mote_advice_next(place, item->text, NULL) : NULL;
  if (advice && advice->certain) {
    mote_load_cure(loader, item, "\"%s\"", advice->ours);
  } else if (advice && advice->ours) {
    mote_suggest_choice(loader, item, advice->ours, choices);
  } else if (advice) {
    mote_load_help(loader, "%s", advice->help);
  }
  if (advice) {
    return;
  }
  const mote_synonym *synonym = mote_synonym_next(item->text, NULL);
  while (synonym && mote_choice_find(choices, synonym->ours) < 0) {
    synonym = mote_synonym_next(item->text, synonym);
  }
  if (synonym && synonym->certain) {
    mote_load_cure(loader, item, "\"%s\"", synonym->ours);
  } else {
    mote_suggest_choice(loader, item, synonym ? synonym->ours : item->text, choices);
  }
}
