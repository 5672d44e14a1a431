#include "manual/words.h"

#include "base/builtins.h"
#include "base/number.h"
#include "os/heap.h"

#include <stdlib.h>

#define SPRITE(name, columns, rows, description) {MOTE_BUILTIN_PREFIX #name, description "."},
#define SOLID(name, description) {MOTE_BUILTIN_PREFIX #name, description "."},
static const mote_choice sprites[] = {MOTE_BUILTIN_SPRITES(SPRITE){0}};
static const mote_choice solids[] = {MOTE_BUILTIN_SOLIDS(SOLID){0}};

static const char *const kind_names[] = {[MOTE_FIELD_NUMBER] = "number",
                                         [MOTE_FIELD_RANGE] = "range",
                                         [MOTE_FIELD_CURVE] = "curve",
                                         [MOTE_FIELD_SWITCH] = "true, false or number",
                                         [MOTE_FIELD_VECTOR] = "vector",
                                         [MOTE_FIELD_UV] = "pair, or curves for u and v",
                                         [MOTE_FIELD_VECTOR_CURVE] = "vector or vector curve",
                                         [MOTE_FIELD_COLOR] = "colour",
                                         [MOTE_FIELD_GRADIENT] = "gradient",
                                         [MOTE_FIELD_CONSTANT] = "plain number",
                                         [MOTE_FIELD_INTEGER] = "plain number",
                                         [MOTE_FIELD_BOOL] = "true or false",
                                         [MOTE_FIELD_ENUM] = "word",
                                         [MOTE_FIELD_TEXT] = "text",
                                         [MOTE_FIELD_TEXTURE] = "path or object",
                                         [MOTE_FIELD_IMAGE] = "path",
                                         [MOTE_FIELD_MESH] = "path",
                                         [MOTE_FIELD_VECTOR_FIELD] = "path",
                                         [MOTE_FIELD_SOUND] = "path",
                                         [MOTE_FIELD_BACKDROP] = "colour or path",
                                         [MOTE_FIELD_OBJECT] = "object",
                                         [MOTE_FIELD_OPTIONAL] = "object, true or false",
                                         [MOTE_FIELD_LIST] = "list of objects",
                                         [MOTE_FIELD_MAP] = "named objects",
                                         [MOTE_FIELD_POINTS] = "list of vectors",
                                         [MOTE_FIELD_AXES] = "letters",
                                         [MOTE_FIELD_GRID] = "[columns, rows]",
                                         [MOTE_FIELD_PATH] = "path",
                                         [MOTE_FIELD_PATHS] = "list of paths",
                                         [MOTE_FIELD_ANY] = "number, vector or colour",
                                         [MOTE_FIELD_VARS] = "named ranges",
                                         [MOTE_FIELD_PARAMS] = "named objects",
                                         [MOTE_FIELD_BINDINGS] = "named values",
                                         [MOTE_FIELD_EMITTERS] = "named emitters and groups"};

const mote_choice *mote_builtins_of(const mote_field *field) {
  bool is_image = field->kind == MOTE_FIELD_TEXTURE || field->kind == MOTE_FIELD_IMAGE ||
                  field->kind == MOTE_FIELD_PATHS ||
                  (field->kind == MOTE_FIELD_PATH && field->default_text);
  if (is_image) {
    return sprites;
  }
  return field->kind == MOTE_FIELD_MESH ? solids : NULL;
}

static bool is_numeric(const mote_field *field) {
  return field->kind <= MOTE_FIELD_VECTOR_CURVE || field->kind == MOTE_FIELD_CONSTANT ||
         field->kind == MOTE_FIELD_INTEGER || field->kind == MOTE_FIELD_GRID;
}

static void add_limits(const mote_field *field, mote_text *out) {
  double min = 0;
  double max = 0;
  mote_field_limits(field, &min, &max);
  if (min == max) {
    mote_text_printf(out, ", only %s", mote_number_double(min).text);
  } else if (max != MOTE_HUGE) {
    mote_text_printf(out, ", %s to %s", mote_number_double(min).text, mote_number_double(max).text);
  } else if (min != -MOTE_HUGE) {
    mote_text_printf(out, ", %s or more", mote_number_double(min).text);
  }
}

void mote_words_value(const mote_field *field, mote_text *out) {
  bool is_pair = field->kind == MOTE_FIELD_VECTOR && (field->flags & MOTE_FIELD_PAIR);
  bool is_lone = field->flags & MOTE_FIELD_LONE;
  mote_text_add(out, is_lone && field->kind == MOTE_FIELD_UV ? "number, " : "");
  mote_text_add(out, is_pair ? "pair" : kind_names[field->kind]);
  if (is_lone) {
    mote_text_add(out, field->kind == MOTE_FIELD_UV ? "" : " or number");
  } else if (field->kind == MOTE_FIELD_RANGE && mote_field_takes_curves(field)) {
    mote_text_add(out, " or curve of pairs");
  } else if (field->kind == MOTE_FIELD_ENUM && field->flags & MOTE_FIELD_PAIR) {
    mote_text_add(out, ", or one for u and one for v");
  } else if (field->kind == MOTE_FIELD_MESH && field->table) {
    mote_text_add(out, " or object");
  } else if (field->kind == MOTE_FIELD_MAP && field->flags & MOTE_FIELD_SHORTHAND) {
    mote_text_add(out, " or paths");
  } else if (field->flags & MOTE_FIELD_SHORTHAND && field->table) {
    mote_text_printf(out, ", or just its `%s`", field->table->fields[0].key);
  }
  if (field->kind == MOTE_FIELD_INTEGER ||
      ((field->flags & MOTE_FIELD_WHOLE) && field->kind != MOTE_FIELD_RANGE)) {
    mote_text_add(out, ", whole");
  }
  if (is_numeric(field)) {
    add_limits(field, out);
  }
  if (field->unit) {
    mote_text_printf(out, " (%s)", field->unit);
  }
}

void mote_words_default(const mote_field *field, mote_text *out) {
  char json[96];
  if (field->instead) {
    mote_text_printf(out, "required without `%s`", field->instead);
  } else if (field->flags & MOTE_FIELD_REQUIRED) {
    mote_text_add(out, "required");
  } else if (field->default_note) {
    mote_text_add(out, field->default_note);
  } else if (mote_field_default_json(field, json, sizeof json) && json[1] != '"') {
    mote_text_printf(out, "`%s`", json);
  } else {
    mote_text_add(out, "none");
  }
}

const char *mote_words_when(const mote_field *field) {
  static const char *const moments[] = {
      [MOTE_WHEN_STEP] = "each step",         [MOTE_WHEN_DRAW] = "for each burst or event",
      [MOTE_WHEN_BIRTH] = "at birth",         [MOTE_WHEN_LIFE] = "through life",
      [MOTE_WHEN_LENGTH] = "along the trail", [MOTE_WHEN_VERTEX] = "for each vertex",
      [MOTE_WHEN_PIXEL] = "for each pixel"};
  bool has_expressions = field->kind <= MOTE_FIELD_GRADIENT || field->kind == MOTE_FIELD_VARS ||
                         field->kind == MOTE_FIELD_POINTS || field->kind == MOTE_FIELD_BINDINGS ||
                         field->kind == MOTE_FIELD_BACKDROP;
  return has_expressions ? moments[field->when] : NULL;
}

void mote_words_types(const mote_table *table, const mote_field *field, mote_text *out) {
  const char *separator = "";
  for (int type = 0; field->types && table->fields[0].choices[type].name; type++) {
    if (mote_field_applies(table, field, type)) {
      mote_text_printf(out, "%s`%s`", separator, table->fields[0].choices[type].name);
      separator = ", ";
    }
  }
}

void mote_words_path(const mote_field_path *path, mote_text *out) {
  if (path->parent) {
    mote_words_path(path->parent, out);
    mote_text_add_char(out, '.');
  }
  mote_text_add(out, path->field->key);
}

typedef struct table_list {
  const mote_table **items;
  size_t count;
} table_list;

static void list_table(void *user, const mote_field_path *path) {
  table_list *list = user;
  const mote_table *table = path->field->table;
  for (size_t i = 0; i < list->count; i++) {
    table = list->items[i] == table ? NULL : table;
  }
  if (table) {
    list->items = mote_heap_grow(list->items, list->count, sizeof(void *));
    list->items[list->count++] = table;
  }
}

void mote_tables_visit(void (*visit)(void *user, const mote_table *table), void *user) {
  table_list list = {0};
  mote_fields_visit(list_table, &list);
  for (size_t i = 0; i < list.count; i++) {
    visit(user, list.items[i]);
  }
  free(list.items);
}
