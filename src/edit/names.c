#include "edit/names.h"

#include "base/builtins.h"
#include "edit/values.h"
#include "effect/fields.h"

#include <string.h>

size_t mote_name_length(const char *text) {
  size_t length = 0;
  while (mote_is_letter(text[length]) || mote_is_digit(text[length]) || text[length] == '_') {
    length++;
  }
  return length;
}

typedef struct word_search {
  const char *key, *text;
  bool found;
} word_search;

/* One key may be a choice in one object and a number in another, as `alpha` is. */
static void note_word(void *user, const mote_field_path *path) {
  word_search *search = user;
  const mote_field *field = path->field;
  if (strcmp(field->key, search->key) == 0) {
    search->found |= field->kind == MOTE_FIELD_ENUM
                         ? mote_choice_find(field->choices, search->text) >= 0
                         : (field->kind > MOTE_FIELD_ENUM && field->kind <= MOTE_FIELD_SOUND) ||
                               field->kind == MOTE_FIELD_PATH || field->kind == MOTE_FIELD_PATHS;
  }
}

/* A `by` is a curve's expression, or a dissolve's layer, which reads as one. */
bool mote_is_word(const char *key, const char *text) {
  word_search search = {key, text, key && strcmp(key, "ease") == 0};
  if (key && strcmp(key, "by") != 0) {
    mote_fields_visit(note_word, &search);
  }
  return search.found;
}

/* It is no z or blue if another key of its list is a pair. */
bool mote_is_key_ease(const mote_json *json, const cJSON *string, const char *key) {
  const cJSON *pair = mote_json_parent(json, string);
  const cJSON *list = cJSON_IsArray(pair) ? mote_json_parent(json, pair) : NULL;
  if (!list || !cJSON_IsArray(list) || cJSON_GetArrayItem(pair, 2) != string ||
      mote_choice_find(mote_eases, string->valuestring) < 0) {
    return false;
  }
  const char *name = list->string ? list->string : key;
  bool has_pair = false;
  for (const cJSON *other = list->child; other; other = other->next) {
    has_pair |= cJSON_IsArray(other) && cJSON_GetArraySize(other) == 2;
  }
  return has_pair && !(name && (strcmp(name, "points") == 0 || strcmp(name, "pick") == 0));
}

const char *mote_rename_in_expression(mote_arena *arena, const char *text, const char *old,
                                      const char *name) {
  mote_text out = {0};
  bool found = false;
  for (const char *at = text; *at;) {
    size_t length = mote_name_length(at);
    /* The r of "burn.r", the digits of "#fade" and the name of a function are something else. */
    bool matches = length == strlen(old) && memcmp(at, old, length) == 0 &&
                   (at == text || !strchr(".#", at[-1])) &&
                   at[length + strspn(at + length, " ")] != '(';
    length += !length;
    mote_text_add_bytes(&out, matches ? name : at, matches ? strlen(name) : length);
    found |= matches;
    at += length;
  }
  const char *renamed = mote_keep(arena, &out);
  return found ? renamed : NULL;
}

static void note_path(void *user, const mote_field_path *path) {
  word_search *search = user;
  mote_field_kind kind = path->field->kind;
  search->found |= strcmp(path->field->key, search->key) == 0 &&
                   ((kind >= MOTE_FIELD_TEXTURE && kind <= MOTE_FIELD_SOUND) ||
                    kind == MOTE_FIELD_PATH || kind == MOTE_FIELD_PATHS) &&
                   mote_choice_find(path->field->choices, search->text) < 0;
}

bool mote_is_path(const char *key, const char *text) {
  word_search search = {key, text, false};
  if (key && !mote_starts_with(text, MOTE_BUILTIN_PREFIX)) {
    mote_fields_visit(note_path, &search);
  }
  return search.found;
}

typedef struct string_walk {
  const mote_json *json;
  mote_string_visitor *visit;
  void *user;
} string_walk;

/* `key` is the nearest key of the format above `value`. The keys inside these maps are the author's
 * own, and say nothing of what they hold. */
static void walk_strings(const string_walk *walk, const cJSON *value, const char *key,
                         bool is_map) {
  for (const cJSON *child = value->child; child; child = child->next) {
    const char *inner = is_map || !child->string ? key : child->string;
    const char *text = cJSON_GetStringValue(child);
    if (text) {
      bool is_word = mote_is_word(inner, text) || mote_is_key_ease(walk->json, child, NULL);
      walk->visit(walk->user, child,
                  mote_is_path(inner, text) ? MOTE_STRING_PATH
                  : is_word                 ? MOTE_STRING_WORD
                                            : MOTE_STRING_EXPRESSION);
      continue;
    }
    bool layers = strcmp(inner, "layers") == 0;
    bool names = !strcmp(inner, "vars") || !strcmp(inner, "set") || !strcmp(inner, "emitters");
    walk_strings(walk, child, layers ? "file" : names ? "" : inner, layers || names);
  }
}

void mote_visit_strings(const mote_json *json, const cJSON *node, mote_string_visitor *visit,
                        void *user) {
  walk_strings(&(string_walk){json, visit, user}, node, "", false);
}

bool mote_reads_param(mote_arena *arena, const mote_json *json, const cJSON *string,
                      const char *name) {
  if (!strstr(string->valuestring, name)) {
    return false;
  }
  /* A var can name only those before it, so in its own value its name is still the param's. */
  const cJSON *from = string;
  for (const cJSON *up = string; up; up = mote_json_parent(json, up)) {
    const cJSON *var = mote_json_member(mote_json_member(up, "vars"), name);
    if ((var && var != from) || mote_json_member(mote_json_member(up, "layers"), name)) {
      return false;
    }
    from = up->string && strcmp(up->string, name) == 0 ? up : from;
  }
  return mote_rename_in_expression(arena, string->valuestring, name, name);
}
