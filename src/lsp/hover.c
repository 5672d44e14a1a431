/* What a key, word or name means, and where its value comes from. */
#include "base/path.h"
#include "lsp/markup.h"
#include "lsp/mentions.h"
#include "lsp/positions.h"
#include "lsp/walk.h"
#include "manual/explain_names.h"
#include "manual/words.h"

#include <string.h>

enum { MOST_INHERITED = 40 };

typedef struct hover {
  mote_lsp_request *request;
  mote_markup out;
  int inherited;    /* values met so far */
  const char *word; /* being looked for among the built-in names */
} hover;

static void add_words(hover *h, const char *words) { mote_text_add(&h->out.text, words); }

static void add_value(hover *h, const mote_item *item) {
  mote_text json = {0};
  mote_item_json(item, &json);
  mote_markup_code(&h->out, mote_keep(&h->request->arena, &json));
}

static void add_origin(hover *h, const mote_item *item) {
  mote_arena *arena = &h->request->arena;
  mote_span span = mote_item_key_span(item);
  const char *folder = mote_path_folder(arena, h->request->file->path);
  const char *path = folder ? mote_path_relative(arena, folder, span.source->path) : NULL;
  add_words(h, " from ");
  mote_markup_code(&h->out, mote_keep_format(arena, "%s:%d", path ? path : span.source->path,
                                             mote_source_place(span.source, span.start).line));
}

static void list_inherited(hover *h, const mote_item *object) {
  for (int i = 0; object->merges && i < object->count; i++) {
    const mote_item *item = object->children[i];
    if (!mote_item_is_inherited(item) || item->kind == MOTE_ITEM_NULL ||
        strcmp(item->key, "$schema") == 0 || ++h->inherited > MOST_INHERITED) {
      continue;
    }
    if (h->inherited == 1) {
      mote_markup_paragraph(&h->out);
      add_words(h, "It inherits:\n");
    }
    add_words(h, "\n- ");
    mote_markup_code(&h->out, item->key);
    add_words(h, ": ");
    add_value(h, item);
    add_origin(h, item);
  }
  if (h->inherited > MOST_INHERITED) {
    mote_text_printf(&h->out.text, "\n- and %d more", h->inherited - MOST_INHERITED);
  }
}

/* An object adds to what it inherits, and any other value takes its place. */
static void add_history(hover *h, const mote_item *item) {
  list_inherited(h, item);
  if (item->merges && cJSON_IsObject(item->json)) {
    return;
  }
  for (const mote_item *old = item->replaced; old; old = old->replaced) {
    mote_markup_paragraph(&h->out);
    add_words(h, old == item->replaced ? "It overrides " : "That overrides ");
    add_value(h, old);
    add_origin(h, old);
    add_words(h, ".");
  }
}

static void add_if_named(void *user, const mote_name *name) {
  hover *h = user;
  if (h->word && strcmp(name->word, h->word) == 0) {
    mote_markup_paragraph(&h->out);
    mote_text_printf(&h->out.text, "`%s` (%s)\n\n%s", name->usage, name->kind, name->help);
    h->word = NULL;
  }
}

static void add_builtin(hover *h, const char *word) {
  h->word = word;
  mote_names_visit(add_if_named, h);
}

static void add_param(hover *h, const mote_item *param) {
  static const char *const facts[][2] = {{"default", "Default"}, {"min", "Min"}, {"max", "Max"}};
  const mote_item *description = mote_item_get(param, "description");
  if (description && description->text) {
    mote_markup_paragraph(&h->out);
    mote_markup_text(&h->out, description->text);
  }
  add_words(h, "\n");
  for (size_t i = 0; i < MOTE_COUNT_OF(facts); i++) {
    const mote_item *item = mote_item_get(param, facts[i][0]);
    if (item) {
      mote_text_printf(&h->out.text, "\n- %s: ", facts[i][1]);
      add_value(h, item);
    }
  }
}

static void add_mention(hover *h, const mote_mention *mention) {
  const mote_item *meant = mention->meant;
  if (!meant) {
    add_builtin(h, mention->name);
    return;
  }
  mote_text_printf(&h->out.text, "%s ", mote_mention_title(mention));
  mote_markup_code(&h->out, mention->name);
  if (mote_item_is_inherited(mote_first_declared(meant))) {
    add_origin(h, mote_first_declared(meant));
  }
  if (mention->kind == MOTE_MENTION_PARAM) {
    add_param(h, meant);
    return;
  }
  if (mention->kind != MOTE_MENTION_EMITTER) {
    mote_markup_paragraph(&h->out);
    add_value(h, meant);
  }
  add_history(h, meant);
}

static void add_row(hover *h, const mote_cursor *cursor) {
  const mote_field *field = cursor->row->field;
  const mote_json_node *node = cursor->spot.node;
  const char *word =
      cursor->spot.part == MOTE_JSON_IN_VALUE ? cJSON_GetStringValue(node->item) : NULL;
  int choice = word ? mote_choice_find(field->choices, word) : -1;
  if (choice >= 0) {
    mote_text_printf(&h->out.text, "`\"%s\"`: %s", word, field->choices[choice].help);
  } else if (word && field->kind != MOTE_FIELD_TEXT) {
    add_builtin(h, word);
  }
  mote_markup_paragraph(&h->out);
  add_words(h, "`");
  mote_words_path(cursor->row, &h->out.text);
  add_words(h, "`");
  mote_markup_field(&h->out, field);
  while (node->parent && node->parent != cursor->object) {
    node = node->parent;
  }
  const mote_item *item = mote_lsp_item_at(h->request->document, node);
  if (item && strcmp(field->key, "extends") == 0) {
    list_inherited(h, item->parent);
  } else if (item && field->kind != MOTE_FIELD_EMITTERS) {
    add_history(h, item);
  }
}

cJSON *mote_lsp_hover(mote_lsp_request *request) {
  hover h = {request, .out.markdown = request->server->client.markdown_hover};
  const mote_mention *mention = mote_mention_at(request);
  mote_span span = mention ? mention->span : (mote_span){.source = request->file->source};
  if (mention) {
    add_mention(&h, mention);
  }
  mote_cursor cursor;
  mote_document_at(request->document, request->offset, &cursor);
  const mote_json_node *node = cursor.spot.node;
  if (!h.out.text.length && cursor.row && !cursor.unknown && cursor.spot.part != MOTE_JSON_IN_GAP) {
    bool on_key = cursor.spot.part == MOTE_JSON_IN_KEY;
    span.start = on_key ? node->key_start : node->start;
    span.end = on_key ? node->key_end : node->end;
    add_row(&h, &cursor);
  }
  if (!h.out.text.length) {
    mote_text_destroy(&h.out.text);
    return NULL;
  }
  cJSON *result = mote_put_object(NULL, NULL);
  mote_markup_put(result, "contents", &h.out);
  mote_lsp_put_range(request->server, result, "range", span);
  return result;
}
