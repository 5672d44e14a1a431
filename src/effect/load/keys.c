/* Keys that an object does not take: misspelt, another tool's, or in the wrong place. */
#include "effect/load/read.h"

#include <string.h>

typedef struct place {
  const mote_table *const *tables;
  size_t count;
  int type;
} place;

static const mote_field *find_here(const place *here, const char *key) {
  const mote_field *field = NULL;
  for (size_t i = 0; !field && i < here->count; i++) {
    field = mote_table_find(here->tables[i], key, here->type);
  }
  return field;
}

/* Renaming is certain only if no other member has, or would be given, the same name. */
static void rename_key(mote_loader *loader, const mote_item *member, const char *key) {
  const cJSON *other = mote_json_parent(member->scope->json, member->json)->child;
  for (; other; other = other->next) {
    mote_closest closest = {.word = other->string};
    mote_closest_offer(&closest, key);
    const mote_synonym *synonym = mote_synonym_next(other->string, NULL);
    bool same =
        (closest.best && closest.distance == 0) || (synonym && strcmp(synonym->ours, key) == 0);
    for (const mote_advice *advice = NULL;
         (advice = mote_advice_next(NULL, other->string, advice));) {
      same |= advice->certain && strcmp(advice->ours, key) == 0;
    }
    if (same && other != member->json) {
      return;
    }
  }
  const char *quoted = mote_arena_printf(loader->scratch, "\"%s\"", key);
  if (quoted) {
    mote_entry_fix(loader->entry, mote_item_key_span(member), quoted);
  }
}

static void report_unknown(mote_loader *loader, const mote_item *member, const char *closest,
                           bool certain) {
  mote_load_key_error(loader, member, MOTE_CODE_UNKNOWN_KEY, "unknown key \"%s\"", member->key);
  if (closest) {
    mote_load_help(loader, "the closest key is \"%s\"", closest);
  }
  if (closest && certain && loader->entry && member->parent->count < MOTE_MAX_PARAMS) {
    rename_key(loader, member, closest);
  }
}

static bool report_synonym(mote_loader *loader, const mote_item *member, const place *here) {
  const mote_synonym *synonym = mote_synonym_next(member->key, NULL);
  while (synonym && !find_here(here, synonym->ours)) {
    synonym = mote_synonym_next(member->key, synonym);
  }
  if (synonym) {
    report_unknown(loader, member, synonym->ours, synonym->certain);
    mote_load_help(loader, "the %s key is \"%s\"", synonym->certain ? "matching" : "nearest",
                   synonym->ours);
  }
  return synonym;
}

static bool report_advice(mote_loader *loader, const mote_item *member, const place *here) {
  const mote_advice *advice = mote_advice_next(here->tables[0]->name, member->key, NULL);
  if (!advice || (advice->ours && !find_here(here, advice->ours))) {
    return false;
  }
  report_unknown(loader, member, advice->ours, advice->certain);
  if (advice->ours) {
    mote_load_help(loader, "the %s key is \"%s\"", advice->certain ? "matching" : "nearest",
                   advice->ours);
  } else {
    mote_load_help(loader, "%s", advice->help);
  }
  return true;
}

static bool report_other_type(mote_loader *loader, const mote_item *member, const place *here) {
  const mote_table *table = here->tables[0];
  if (here->type < 0 || !mote_table_find(table, member->key, -1)) {
    return false;
  }
  const mote_choice *types = table->fields[0].choices;
  mote_load_key_error(loader, member, MOTE_CODE_MISPLACED_KEY,
                      "a %s of type \"%s\" has no key \"%s\"", table->name, types[here->type].name,
                      member->key);
  mote_text list = {.allocator = loader->options.allocator};
  for (int type = 0; types[type].name; type++) {
    if (mote_table_find(table, member->key, type)) {
      mote_text_printf(&list, "%s\"%s\"", list.length ? " or " : "", types[type].name);
    }
  }
  mote_load_help(loader, "it belongs with \"type\": %s", mote_text_string(&list));
  mote_text_destroy(&list);
  return true;
}

typedef struct home_search {
  const char *key;
  const mote_table *table; /* the first that has the key, preferring the outermost */
  const mote_field *row, *holder;
  const mote_field *outermost; /* what holds the holder, or NULL */
} home_search;

static void consider_home(void *user, const mote_field_path *path) {
  home_search *search = user;
  if (strcmp(path->field->key, search->key) == 0 &&
      (!search->table || (search->holder && !path->parent))) {
    search->table = path->table;
    search->holder = path->parent ? path->parent->field : NULL;
    search->row = path->field;
    search->outermost = NULL;
    for (const mote_field_path *outer = path->parent; outer && outer->parent;
         outer = outer->parent) {
      search->outermost = outer->parent->field;
    }
  }
}

static void help_with_holder(mote_loader *loader, const home_search *home, const place *here) {
  const mote_field *holder = home->holder;
  bool has_entries = holder->kind == MOTE_FIELD_LIST || holder->kind == MOTE_FIELD_MAP;
  const char *where = has_entries ? "in an entry of" : "inside";
  if (holder->kind == MOTE_FIELD_TEXTURE && home->row->when == MOTE_WHEN_PIXEL &&
      home->row->example) {
    mote_load_help(loader, "it belongs inside \"%s\", as in \"%s\": {\"file\": ..., \"%s\": %s}",
                   holder->key, holder->key, home->key, home->row->example);
  } else if (home->outermost && home->outermost->table != here->tables[0]) {
    mote_load_help(loader, "it belongs %s \"%s\", under \"%s\"", where, holder->key,
                   home->outermost->key);
  } else {
    mote_load_help(loader, "it belongs %s \"%s\"", where, holder->key);
  }
}

static bool report_misplaced(mote_loader *loader, const mote_item *member, const place *here) {
  home_search home = {.key = member->key};
  mote_fields_visit(consider_home, &home);
  if (!home.table) {
    return false;
  }
  bool is_group = here->tables[0] == &mote_group_table;
  const char *name = here->tables[0]->name;
  if (is_group || here->tables[0] == &mote_emitter_table) {
    mote_load_key_error(loader, member, MOTE_CODE_MISPLACED_KEY, "\"%s\" is not a key of %s",
                        member->key, is_group ? "a group" : "an emitter");
  } else {
    mote_load_key_error(loader, member, MOTE_CODE_MISPLACED_KEY, "\"%s\" is not a key of this %s",
                        member->key, name);
  }
  if (home.holder) {
    help_with_holder(loader, &home, here);
  } else if (home.table == &mote_root_table) {
    mote_load_help(loader, "it belongs at the top of the file");
  } else if (home.table == &mote_group_table) {
    mote_load_help(loader, "it belongs to a group, which is an object with \"emitters\"");
  } else if (is_group) {
    mote_load_help(loader, "it belongs to an emitter: move it into one of this group's "
                           "\"emitters\"");
  } else {
    mote_load_help(loader, "it belongs to the emitter itself: move it out of this object");
  }
  return true;
}

static void report_key(mote_loader *loader, const mote_item *member, const place *here) {
  if (mote_report_is_full(loader->report)) {
    report_unknown(loader, member, NULL, false);
    return;
  }
  mote_closest closest = {.word = member->key};
  for (size_t i = 0; i < here->count; i++) {
    for (mote_rows rows = mote_rows_of(here->tables[i], here->type); mote_rows_next(&rows);) {
      mote_closest_offer(&closest, rows.field->key);
    }
  }
  if (closest.best && closest.distance == 0) {
    report_unknown(loader, member, closest.best, true);
  } else if (!report_advice(loader, member, here) && !report_synonym(loader, member, here) &&
             !report_other_type(loader, member, here) && !report_misplaced(loader, member, here)) {
    report_unknown(loader, member, closest.best, false);
    bool is_comment = strchr("_/#", member->key[0]) || strstr(member->key, "comment");
    /* An object's key, such as "mesh", is a topic of the manual. */
    const char *topic = here->count == 1 ? member->parent->key : NULL;
    topic = topic && strcmp(topic, here->tables[0]->name) == 0 ? topic : NULL;
    if (!closest.best && is_comment) {
      mote_load_help(loader, "a comment needs no key: start it with //");
    } else if (!closest.best) {
      mote_load_help(loader, "`mote explain%s%s` lists the keys", topic ? " " : "",
                     topic ? topic : "");
    }
  }
}

void mote_check_keys(mote_loader *loader, const mote_item *object, const mote_table *const *tables,
                     size_t count, int type) {
  place here = {tables, count, type};
  for (int i = 0; object && i < object->count; i++) {
    const mote_item *member = object->children[i];
    /* Clearing a key that would not belong here is how a patch turns an emitter into a group. */
    bool is_node = count > 1;
    bool cleared =
        member->kind == MOTE_ITEM_NULL &&
        (member->replaced || (is_node && (mote_table_find(&mote_emitter_table, member->key, -1) ||
                                          mote_table_find(&mote_group_table, member->key, -1))));
    if (!cleared && !find_here(&here, member->key)) {
      if (!mote_load_spend(loader, member, mote_report_is_full(loader->report) ? 8 : 256)) {
        return;
      }
      report_key(loader, member, &here);
    }
  }
}

bool mote_check_key_names(mote_loader *loader, const mote_item *object, const char *const *keys,
                          size_t count) {
  bool known = true;
  for (int i = 0; i < object->count; i++) {
    const mote_item *member = object->children[i];
    size_t k = 0;
    while (k < count && strcmp(keys[k], member->key) != 0) {
      k++;
    }
    if (k == count) {
      const mote_synonym *synonym = mote_synonym_next(member->key, NULL);
      report_unknown(loader, member, NULL, false);
      mote_load_suggest(loader, member, synonym ? synonym->ours : member->key, keys, count);
      known = false;
    }
  }
  return known;
}
