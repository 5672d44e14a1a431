/* Completes the keys of an object. */
#include "edit/names.h"
#include "lsp/offers.h"
#include "lsp/positions.h"
#include "lsp/walk.h"
#include "manual/words.h"
#include "json/token.h"

#include <string.h>

typedef struct key_list {
  mote_offers *offers;
  const mote_json_node *object;
  const mote_item *merged; /* or NULL */
  bool has_value;          /* only the key is to be written */
  bool needs_comma;
  size_t comma_before; /* where the member before this one lacks its comma, or 0 */
} key_list;

static bool is_written(const key_list *keys, const char *key) {
  for (const mote_json_node *member = keys->object->child; member; member = member->next) {
    if (member != keys->offers->cursor->spot.node && member->key && !strcmp(member->key, key)) {
      return true;
    }
  }
  return false;
}

static void add_escaped(mote_text *snippet, const char *text) {
  for (; *text; text++) {
    mote_text_add(snippet, strchr("$}\\", *text) ? "\\" : "");
    mote_text_add_char(snippet, *text);
  }
}

/* The caret goes inside an empty string, list or object, and any other value is selected. */
static const char *member_snippet(const key_list *keys, const char *quoted, const char *value) {
  mote_text text = {0};
  add_escaped(&text, quoted);
  if (strlen(value) == 2 && strchr("\"[{", *value)) {
    mote_text_printf(&text, ": %c$1%c", value[0], value[1]);
  } else {
    mote_text_add(&text, ": ${1:");
    add_escaped(&text, value);
    mote_text_add(&text, "}");
  }
  mote_text_add(&text, keys->needs_comma ? "," : "");
  return mote_keep(&keys->offers->request->arena, &text);
}

/* NULL if the object has the key already. */
static cJSON *offer_key(const key_list *keys, const char *key, const char *value) {
  if (is_written(keys, key)) {
    return NULL;
  }
  mote_offers *offers = keys->offers;
  mote_arena *arena = &offers->request->arena;
  const char *quoted = mote_quoted(arena, key), *text = quoted;
  bool is_snippet = !keys->has_value && offers->request->server->client.snippets;
  if (is_snippet) {
    text = member_snippet(keys, quoted, value);
  } else if (!keys->has_value) {
    text = mote_keep_format(arena, "%s: %s%s", quoted, value, keys->needs_comma ? "," : "");
  }
  mote_span span = offers->span;
  bool in_quotes = span.end > span.start && span.source->text[span.start] == '"';
  cJSON *item = mote_offer(offers, in_quotes ? quoted : key, MOTE_OFFER_KEY, text);
  mote_put_int(item, "insertTextFormat", is_snippet ? 2 : 1);
  if (keys->comma_before) {
    mote_lsp_put_edit(offers->request->server, mote_put_list(item, "additionalTextEdits"), NULL,
                      (mote_span){span.source, keys->comma_before, keys->comma_before}, ",");
  }
  return item;
}

static const char *first_value(mote_arena *arena, const mote_field *field) {
  mote_field_kind kind = field->kind;
  char json[96];
  if (kind == MOTE_FIELD_LIST || kind == MOTE_FIELD_PATHS) {
    return "[]";
  }
  if (kind == MOTE_FIELD_OBJECT || kind == MOTE_FIELD_OPTIONAL || kind == MOTE_FIELD_MAP ||
      kind >= MOTE_FIELD_VARS) {
    return "{}";
  }
  if ((kind >= MOTE_FIELD_ENUM && kind <= MOTE_FIELD_SOUND) || kind == MOTE_FIELD_PATH) {
    return "\"\"";
  }
  if (mote_field_default_json(field, json, sizeof json)) {
    return mote_keep_format(arena, "%s", json);
  }
  return field->example ? field->example : "0";
}

static void offer_rows(const key_list *keys, const mote_table *table, int type) {
  mote_lsp_request *request = keys->offers->request;
  for (mote_rows rows = mote_rows_of(table, type); mote_rows_next(&rows);) {
    const mote_field *field = rows.field;
    cJSON *item = mote_table_find(table, field->key, type) == field
                      ? offer_key(keys, field->key, first_value(&request->arena, field))
                      : NULL;
    if (item) {
      mote_text detail = {0};
      mote_words_value(field, &detail);
      mote_put_text(item, "detail", mote_keep(&request->arena, &detail));
      mote_markup manual = {.markdown = request->server->client.markdown_completion};
      mote_markup_field(&manual, field);
      mote_markup_put(item, "documentation", &manual);
    }
  }
}

static void offer_table(const key_list *keys) {
  const mote_cursor *cursor = keys->offers->cursor;
  offer_rows(keys, cursor->table, cursor->type);
  if (cursor->table != &mote_emitter_table && cursor->table != &mote_group_table) {
    return;
  }
  offer_rows(keys, &mote_node_table, -1);
  if (cursor->table == &mote_emitter_table) { /* it may yet become a group */
    mote_offer_help(keys->offers, offer_key(keys, "emitters", "{}"),
                    mote_node_field("emitters", true)->help);
  }
  if (!keys->object->parent) {
    offer_rows(keys, &mote_root_table, -1);
  }
}

/* The params of the extended file, each with its default. */
static void offer_bindings(const key_list *keys) {
  mote_lsp_request *request = keys->offers->request;
  const mote_item *node = mote_lsp_item_at(request->document, keys->object->parent);
  const mote_item *params = node && node->base ? node->base->params : NULL;
  for (int i = 0; mote_item_is(params, MOTE_ITEM_OBJECT) && i < params->count; i++) {
    const mote_item *param = params->children[i], *initial = mote_item_get(param, "default");
    const mote_item *description = mote_item_get(param, "description");
    cJSON *item = initial
                      ? offer_key(keys, param->key, mote_value_text(&request->arena, initial->json))
                      : NULL;
    if (item && description && description->text) {
      mote_put_text(item, "detail", description->text);
    }
  }
}

static void offer_inherited(const key_list *keys) {
  for (int i = 0; mote_item_is(keys->merged, MOTE_ITEM_OBJECT) && i < keys->merged->count; i++) {
    const mote_item *entry = keys->merged->children[i];
    bool inherited = mote_item_is_inherited(entry) || entry->replaced;
    cJSON *item = inherited ? offer_key(keys, entry->key, entry->merges ? "{}" : "0") : NULL;
    if (item) {
      mote_put_text(item, "detail", "inherited");
    }
  }
}

/* The keys of a curve or a colour that is written as an object. */
static void offer_forms(const key_list *keys, const mote_field *field) {
  static const char *const curve[][3] = {
      {"keys", "[]", "The values, evenly spaced or as `[time, value]` pairs."},
      {"ease", "\"\"", "The ease of every key that has none of its own."},
      {"by", "\"\"", "An expression along which the keys run, in place of life."},
      {"pick", "[]", "Colours of which each particle takes one."}};
  mote_field_kind kind = field->kind;
  bool is_whole = keys->object->parent == keys->offers->cursor->object;
  const char *axes = kind == MOTE_FIELD_VECTOR_CURVE ? "xyz" : kind == MOTE_FIELD_UV ? "uv" : "";
  if (is_whole && *axes) {
    for (; *axes; axes++) {
      offer_key(keys, (char[]){*axes, 0}, "[]");
    }
    return;
  }
  bool is_color = kind == MOTE_FIELD_COLOR || kind == MOTE_FIELD_GRADIENT;
  bool is_curve = *axes || kind == MOTE_FIELD_CURVE ||
                  (kind == MOTE_FIELD_RANGE && mote_field_takes_curves(field));
  for (int i = 0; i < (is_color ? 4 : is_curve ? 3 : 0); i++) {
    mote_offer_help(keys->offers, offer_key(keys, curve[i][0], curve[i][1]), curve[i][2]);
  }
}

/* A key with no closing quote runs on through its line, of which only the word is replaced. */
static void choose_span(key_list *keys) {
  mote_offers *offers = keys->offers;
  const mote_source *source = offers->span.source;
  if (offers->cursor->spot.part == MOTE_JSON_IN_KEY) {
    mote_json_token key = mote_json_token_next(source, offers->cursor->spot.node->key_start);
    size_t caret = offers->span.end, word_end = caret + mote_name_length(source->text + caret);
    bool runs_on = key.unclosed || (key.kind == MOTE_JSON_TOKEN_STRING && word_end + 1 < key.end &&
                                    mote_is_letter(source->text[key.end]));
    offers->span.start = key.start < caret ? key.start : caret;
    offers->span.end = runs_on || key.end < caret ? word_end : key.end;
  }
  mote_json_token next = mote_json_token_next_meaningful(source, offers->span.end);
  keys->has_value = next.kind == MOTE_JSON_TOKEN_COLON;
  keys->needs_comma = next.kind == MOTE_JSON_TOKEN_STRING;
}

static size_t missing_comma(const key_list *keys) {
  mote_span span = keys->offers->span;
  size_t end = 0;
  for (const mote_json_node *member = keys->object->child; member; member = member->next) {
    end = member->item && member->end < span.start ? member->end : end;
  }
  return end && mote_json_token_next_meaningful(span.source, end).start >= span.start ? end : 0;
}

void mote_offer_keys(mote_offers *offers, const mote_json_node *object) {
  const mote_cursor *cursor = offers->cursor;
  key_list keys = {offers, object, .merged = mote_lsp_item_at(offers->request->document, object)};
  choose_span(&keys);
  keys.comma_before = missing_comma(&keys);
  if (object == cursor->object) {
    offer_table(&keys);
  } else if (cursor->row) {
    const mote_field *field = cursor->row->field;
    bool is_map = object->parent == cursor->object &&
                  (field->kind == MOTE_FIELD_MAP || field->kind >= MOTE_FIELD_VARS);
    if (is_map && field->kind == MOTE_FIELD_BINDINGS) {
      offer_bindings(&keys);
    } else if (is_map) {
      offer_inherited(&keys);
    } else {
      offer_forms(&keys, field);
    }
  }
}
