#include "edit/key_search.h"

#include "base/text.h"
#include "effect/vocabulary.h"

#include <stdio.h>
#include <string.h>

enum { SHORTEST_HELP_SEARCH = 3 };

static char folded(char c) { return (char)(c == '_' ? ' ' : mote_to_lower(c)); }

static bool has_part(const char *text, const char *part, size_t length, bool starting_a_word) {
  for (const char *at = text; *at; at++) {
    size_t same = 0;
    while (same < length && folded(at[same]) == folded(part[same])) {
      same++;
    }
    if (same == length && (!starting_a_word || at == text || !mote_is_letter(at[-1]))) {
      return true;
    }
  }
  return false;
}

/* In any order. */
static bool has_words(const char *text, const char *search, bool starting_words) {
  for (search += strspn(search, " "); *search; search += strspn(search, " ")) {
    size_t length = strcspn(search, " ");
    if (!has_part(text, search, length, starting_words)) {
      return false;
    }
    search += length;
  }
  return true;
}

static mote_key_match match_of(const char *search, const char *place, const char *name,
                               const char *help) {
  if (has_words(name, search, false)) {
    return MOTE_MATCH_NAME;
  }
  if (mote_is_synonym_of(search, name) || mote_is_advised_for(search, place, name)) {
    return MOTE_MATCH_OTHER_WORD;
  }
  bool in_help = help && strlen(search) >= SHORTEST_HELP_SEARCH && has_words(help, search, true);
  return in_help ? MOTE_MATCH_HELP : MOTE_MATCH_NONE;
}

static bool is_better(const mote_key_hit *a, const mote_key_hit *b) {
  return a->match != b->match ? a->match > b->match : a->depth < b->depth;
}

static void add_hit(mote_key_hits *hits, mote_key_hit hit) {
  int at = hits->count;
  while (at > 0 && is_better(&hit, &hits->items[at - 1])) {
    at--;
  }
  if (hit.match == MOTE_MATCH_NONE || at == MOTE_MOST_KEY_HITS) {
    return;
  }
  hits->count += hits->count < MOTE_MOST_KEY_HITS;
  memmove(&hits->items[at + 1], &hits->items[at], (size_t)(hits->count - 1 - at) * sizeof hit);
  hits->items[at] = hit;
}

static void search_choices(mote_key_hits *hits, mote_key_hit hit, const mote_choice *choices,
                           bool are_types, const char *search) {
  char place[64];
  snprintf(place, sizeof place, "%s=", hit.rows[hit.depth - 1]->key);
  mote_key_match own = hit.match;
  for (int i = 0; choices && choices[i].name; i++) {
    hit.choice = &choices[i];
    hit.types[hit.depth - 1] = are_types ? i : -1;
    hit.match = match_of(search, place, choices[i].name, choices[i].help);
    if (hit.match > own || (are_types && hit.match == own)) {
      add_hit(hits, hit);
    }
  }
}

/* The first type that has a row, or -1 if all do. */
static int type_with(const mote_table *table, const mote_field *field) {
  int first = -1;
  bool all = true;
  for (int type = 0; table->typed && table->fields[0].choices[type].name; type++) {
    bool applies = mote_field_applies(table, field, type);
    first = applies && first < 0 ? type : first;
    all = all && applies;
  }
  return all ? -1 : first;
}

static bool names_an_entry(const mote_field *field, const mote_item *item, const char *search) {
  bool is_map = field->kind == MOTE_FIELD_MAP || field->kind == MOTE_FIELD_PARAMS ||
                field->kind == MOTE_FIELD_VARS;
  for (int i = 0; is_map && mote_item_is(item, MOTE_ITEM_OBJECT) && i < item->count; i++) {
    if (has_words(item->children[i]->key, search, false)) {
      return true;
    }
  }
  return false;
}

static void search_row(mote_key_hits *hits, mote_key_hit hit, const mote_table *table,
                       const mote_field *field, const mote_item *item, const char *search) {
  hit.types[hit.depth] = -1;
  hit.rows[hit.depth++] = field;
  hit.match = names_an_entry(field, item, search)
                  ? MOTE_MATCH_NAME
                  : match_of(search, table->name, field->key, field->help);
  add_hit(hits, hit);
  search_choices(hits, hit, field->choices, false, search);
  const mote_table *inner = field->table;
  if (!inner || hit.depth == MOTE_DEEPEST_KEY) {
    return;
  }
  if (inner->typed) {
    search_choices(hits, hit, inner->fields[0].choices, true, search);
  }
  for (mote_rows rows = mote_rows_of(inner, -1); mote_rows_next(&rows);) {
    if (!inner->typed || rows.field != inner->fields) {
      hit.types[hit.depth - 1] = type_with(inner, rows.field);
      search_row(hits, hit, inner, rows.field, mote_item_get(item, rows.field->key), search);
    }
  }
}

mote_key_hits mote_key_search(const mote_table *table, const mote_field *field,
                              const mote_item *item, const char *search) {
  mote_key_hits hits = {.count = 0};
  search_row(&hits, (mote_key_hit){.depth = 0}, table, field, item, search);
  return hits;
}
