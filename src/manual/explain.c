/* The manual of one key, type or code, for a terminal. */
#include "manual/manual.h"

#include "effect/cursor.h"
#include "effect/expr/functions.h"
#include "effect/load/read.h"
#include "manual/explain_names.h"
#include "manual/words.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 80, LABEL_WIDTH = 12, MOST_SHOWN = 32 };

/* Appends a paragraph after `label`, with its later lines indented to match. */
static void add_wrapped(const char *label, size_t indent, const char *text, mote_text *out) {
  mote_text_printf(out, "%-*s", (int)indent, label);
  size_t column = strlen(label) > indent ? WIDTH : indent;
  while (*text) {
    size_t length = strcspn(text, " ");
    if (column > indent && column + 1 + length > WIDTH) {
      mote_text_printf(out, "\n%*s", (int)indent, "");
      column = indent;
    }
    mote_text_printf(out, "%s%.*s", column > indent ? " " : "", (int)length, text);
    column += length + (column > indent);
    text += length + strspn(text + length, " ");
  }
  mote_text_add_char(out, '\n');
}

/* Appends a labelled line if there is anything to say, and empties `words`. */
static void add_fact(const char *label, mote_text *words, mote_text *out) {
  if (words->length) {
    add_wrapped(label, LABEL_WIDTH, words->data, out);
  }
  mote_text_destroy(words);
}

static void add_choices(const mote_choice *choices, mote_text *out) {
  size_t indent = 0;
  for (const mote_choice *choice = choices; choice->name; choice++) {
    indent = strlen(choice->name) > indent ? strlen(choice->name) : indent;
  }
  mote_text_add_char(out, '\n');
  for (const mote_choice *choice = choices; choice->name; choice++) {
    char label[64];
    snprintf(label, sizeof label, "  \"%s\"", choice->name);
    add_wrapped(label, indent + 6, choice->help, out);
  }
}

static void list_keys(const mote_table *table, int type, const char *section, mote_text *words) {
  for (mote_rows rows = mote_rows_of(table, type); mote_rows_next(&rows);) {
    const mote_field *field = rows.field;
    if (mote_table_find(table, field->key, type) == field &&
        (!section || strcmp(mote_field_section(table, field), section) == 0)) {
      mote_text_printf(words, "%s%s", words->length ? ", " : "", field->key);
    }
  }
}

static const char *names_allowed(mote_when when) {
  switch (when) {
  case MOTE_WHEN_DRAW: return "params, time, progress and rand()";
  case MOTE_WHEN_BIRTH:
    return "params, time, progress, vars, rand(), index, burst_index, burst_count and burst_rand";
  case MOTE_WHEN_LIFE: return "age, life, x, y, z, vx, vy, vz, speed, and all known at birth";
  case MOTE_WHEN_VERTEX: return "u, v, and all known through life";
  case MOTE_WHEN_PIXEL:
    return "u, v, fresnel, px, py, pz, gap, base, the material's layers and vars, and all known "
           "through life";
  case MOTE_WHEN_LENGTH: return "params, time, progress, rand(), and life as the length";
  default: return "params, time and progress";
  }
}

static void add_field(const mote_field_path *path, mote_text *out) {
  const mote_field *field = path->field;
  mote_text words = {0};
  mote_words_path(path, out);
  mote_text_add_char(out, '\n');
  add_wrapped("", 2, field->help, out);
  mote_text_add_char(out, '\n');
  mote_text_add(&words, path->parent ? "" : path->table->name);
  mote_words_types(path->table, field, &words);
  add_fact("  of", &words, out);
  mote_words_value(field, &words);
  add_fact("  value", &words, out);
  mote_words_default(field, &words);
  add_fact("  default", &words, out);
  if (mote_words_when(field)) {
    mote_text_printf(&words, "%s; an expression may name %s", mote_words_when(field),
                     names_allowed(field->when));
  }
  add_fact("  read", &words, out);
  if (field->table) {
    list_keys(field->table, -1, NULL, &words);
  }
  add_fact("  keys", &words, out);
  if (field->example) {
    mote_text_printf(&words, "\"%s\": %s", field->key, field->example);
  }
  add_fact("  example", &words, out);
  bool is_typed = field->table && field->table->typed;
  const mote_choice *choices = is_typed ? field->table->fields[0].choices : field->choices;
  if (choices) {
    add_choices(choices, out);
  }
  if (!path->parent && mote_builtins_of(field)) {
    add_choices(mote_builtins_of(field), out);
  }
}

static void add_type(const mote_field_path *path, int type, mote_text *out) {
  const mote_table *table = path->field->table;
  const mote_choice *choice = &table->fields[0].choices[type];
  mote_text_printf(out, "\"type\": \"%s\" in %s\n", choice->name, path->field->key);
  add_wrapped("", 2, choice->help, out);
  mote_text_add_char(out, '\n');
  for (mote_rows rows = mote_rows_of(table, type); mote_rows_next(&rows);) {
    const mote_field *field = rows.field;
    if (field != table->fields) {
      char label[64];
      snprintf(label, sizeof label, "  %s", field->key);
      mote_text words = {0};
      mote_text_printf(&words, "%s Value: ", field->help);
      mote_words_value(field, &words);
      mote_text_add(&words, ". Default: ");
      mote_words_default(field, &words);
      mote_text_add_char(&words, '.');
      add_wrapped(label, 16, mote_text_string(&words), out);
      mote_text_destroy(&words);
    }
  }
}

static void add_unknown(const mote_cursor *cursor, mote_text *out) {
  const char *key = cursor->unknown->key;
  mote_text_add_char(out, '"');
  mote_text_add_safe(out, key, strlen(key));
  mote_text_add(out, "\" is no key here\n");
  mote_text words = {0};
  list_keys(cursor->table, cursor->type, NULL, &words);
  if (!cursor->row) {
    list_keys(&mote_node_table, -1, NULL, &words);
  }
  if (!cursor->object->parent) {
    list_keys(&mote_root_table, -1, NULL, &words);
  }
  add_fact("  keys", &words, out);
}

bool mote_explain_place(const mote_document *document, size_t offset, mote_text *out) {
  mote_cursor cursor;
  mote_document_at(document, offset, &cursor);
  if (cursor.unknown && cursor.unknown->key) {
    add_unknown(&cursor, out);
    return true;
  }
  if (cursor.row) {
    add_field(cursor.row, out);
  }
  return cursor.row;
}

typedef struct search {
  const char *topic;
  mote_text *out;
  mote_text others; /* nested keys of the same name, when a key of an emitter has it too */
  const mote_field *shown[MOST_SHOWN];
  int found, shown_count;
  bool found_at_top;
} search;

static bool ends_path(const char *topic, size_t length, const mote_field_path *path);

/* Whether the topic ends in `word`, and what comes before that is the end of `outer`. */
static bool ends_in(const char *topic, size_t length, const char *word,
                    const mote_field_path *outer) {
  size_t size = strlen(word);
  if (length < size || memcmp(topic + length - size, word, size) != 0) {
    return false;
  }
  return length == size || (outer && strchr("./", topic[length - size - 1]) &&
                            ends_path(topic, length - size - 1, outer));
}

/* Whether the topic names the key by its type, as in "turbulence.scale". */
static bool ends_typed_path(const char *topic, size_t length, const mote_field_path *path) {
  size_t size = strlen(path->field->key) + 1;
  if (!path->table->typed || length <= size || !strchr("./", topic[length - size]) ||
      memcmp(topic + length - size + 1, path->field->key, size - 1) != 0) {
    return false;
  }
  const mote_choice *types = path->table->fields[0].choices;
  for (int type = 0; types[type].name; type++) {
    if (mote_field_applies(path->table, path->field, type) &&
        ends_in(topic, length - size, types[type].name, path->parent)) {
      return true;
    }
  }
  return false;
}

/* Whether the topic is the end of the path, with "." or "/" between its keys. */
static bool ends_path(const char *topic, size_t length, const mote_field_path *path) {
  return ends_in(topic, length, path->field->key, path->parent) ||
         ends_typed_path(topic, length, path);
}

static void find_at_top(void *user, const mote_field_path *path) {
  search *state = user;
  if (!path->parent && strcmp(path->field->key, state->topic) == 0) {
    state->found_at_top = true;
  }
}

/* Textures and materials go in several places, with the same keys in each. */
static bool is_repeat(search *state, const mote_field *field) {
  for (int i = 0; i < state->shown_count; i++) {
    const mote_field *shown = state->shown[i];
    if (field->when == MOTE_WHEN_PIXEL && strcmp(shown->help, field->help) == 0) {
      return true;
    }
  }
  if (state->shown_count < MOST_SHOWN) {
    state->shown[state->shown_count++] = field;
  }
  return false;
}

static void explain_match(void *user, const mote_field_path *path) {
  search *state = user;
  const mote_table *table = path->field->table;
  int type = table && table->typed ? mote_choice_find(table->fields[0].choices, state->topic) : -1;
  bool matches = ends_path(state->topic, strlen(state->topic), path);
  if (matches && path->parent && (state->found_at_top || is_repeat(state, path->field))) {
    if (mote_table_find(path->table, path->field->key, -1) == path->field) {
      mote_text_add(&state->others, state->others.length ? ", " : "");
      mote_words_path(path, &state->others);
    }
  } else if (matches || type >= 0) {
    mote_text_add(state->out, state->found++ ? "\n" : "");
    if (matches) {
      add_field(path, state->out);
    } else {
      add_type(path, type, state->out);
    }
  }
}

static void explain_name(void *user, const mote_name *name) {
  search *state = user;
  if (strcmp(name->word, state->topic) == 0) {
    mote_text_printf(state->out, "%s%s (%s)\n", state->found++ ? "\n" : "", name->usage,
                     name->kind);
    add_wrapped("", 2, name->help, state->out);
  }
}

bool mote_explain_topic(const char *topic, mote_text *out) {
  search state = {.topic = topic, .out = out};
  mote_fields_visit(find_at_top, &state);
  mote_fields_visit(explain_match, &state);
  mote_text_add(out, state.others.length ? "\n" : "");
  add_fact("See also", &state.others, out);
  mote_names_visit(explain_name, &state);
  mote_code code;
  if (mote_code_find(topic, &code)) {
    const mote_code_info *info = mote_code_describe(code);
    mote_text_printf(out, "%s%s (%s)\n", state.found++ ? "\n" : "", info->name,
                     info->severity == MOTE_SEVERITY_ERROR ? "error" : "warning");
    add_wrapped("", 2, info->manual, out);
  }
  return state.found;
}

static void offer(void *user, const mote_field_path *path) {
  mote_closest *closest = user;
  if (!closest->best || strcmp(closest->best, path->field->key) != 0) {
    mote_closest_offer(closest, path->field->key);
  }
  bool is_type = path->table->typed && path->field == path->table->fields;
  for (const mote_choice *type = path->field->choices; is_type && type->name; type++) {
    mote_closest_offer(closest, type->name);
  }
}

static void offer_name(void *user, const mote_name *name) { mote_closest_offer(user, name->word); }

const char *mote_explain_closest(const char *topic) {
  const char *dot = strrchr(topic, '.');
  mote_closest closest = {.word = dot ? dot + 1 : topic};
  mote_fields_visit(offer, &closest);
  mote_names_visit(offer_name, &closest);
  for (int code = 0; code < MOTE_CODE_COUNT; code++) {
    mote_closest_offer(&closest, mote_code_describe((mote_code)code)->name);
  }
  const mote_synonym *synonym = mote_synonym_next(closest.word, NULL);
  const char *ours = synonym ? synonym->ours : NULL;
  for (const mote_advice *advice = NULL;
       !ours && (advice = mote_advice_next(NULL, closest.word, advice));) {
    ours = advice->ours;
  }
  return ours && (!closest.best || closest.distance) ? ours : closest.best;
}

static void add_sections(const char *title, const mote_table *table, mote_text *out) {
  mote_text_printf(out, "%s\n", title);
  for (size_t i = 0; i < table->field_count; i++) {
    if (table->fields[i].section) {
      char label[64];
      snprintf(label, sizeof label, "  %s", table->fields[i].section);
      mote_text words = {0};
      list_keys(table, -1, table->fields[i].section, &words);
      add_fact(label, &words, out);
    }
  }
  mote_text_add_char(out, '\n');
}

void mote_explain_index(mote_text *out) {
  add_sections("Keys of an emitter", &mote_emitter_table, out);
  add_sections("Keys of an emitter or a group", &mote_node_table, out);
  add_sections("Keys of a group", &mote_group_table, out);
  add_sections("Keys at the top of a file", &mote_root_table, out);
  mote_text words = {0};
  mote_text_add(out, "Expressions\n");
  for (const mote_named_input *input = mote_named_inputs; input->name; input++) {
    mote_text_printf(&words, "%s%s", words.length ? ", " : "", input->name);
  }
  add_fact("  Names", &words, out);
  mote_text_add(&words, "u, v, fresnel, px, py, pz, gap, base");
  add_fact("  Surface", &words, out);
  for (const mote_function *function = mote_functions; function->name; function++) {
    mote_text_printf(&words, "%s%s", words.length ? ", " : "", function->name);
  }
  add_fact("  Functions", &words, out);
  mote_text_add(out, "\nCurves\n");
  mote_text_add(&words, "ease");
  for (const mote_choice *ease = mote_eases; ease->name; ease++) {
    mote_text_printf(&words, ", %s", ease->name);
  }
  add_fact("  Eases", &words, out);
  mote_text_add_char(out, '\n');
  for (int code = 0; code < MOTE_CODE_COUNT; code++) {
    mote_text_printf(&words, "%s%s", code ? ", " : "", mote_code_describe((mote_code)code)->name);
  }
  mote_text_add(out, "Diagnostics\n");
  add_fact("  Codes", &words, out);
  mote_text_add(out, "\n`mote explain WORD` describes any of these.\n");
}
