/* Completes a value: a word, a path, an emitter, or a name inside an expression. */
#include "base/path.h"
#include "edit/completion.h"
#include "edit/names.h"
#include "lsp/offers.h"
#include "manual/words.h"
#include "os/platform.h"
#include "project/file_kind.h"
#include "json/token.h"

#include <string.h>

enum { MOST_FILES = 2000 };

/* The value at the caret. */
typedef struct value_spot {
  mote_offers *offers;
  mote_arena *arena;
  const mote_field *field;
  mote_key_place place;
  bool in_string;
  size_t start;      /* of the text between its quotes */
  const char *text;  /* that text as it is typed, or "" */
  const char *typed; /* the part of it before the caret */
} value_spot;

static void add_path(const mote_json_node *node, mote_text *path) {
  if (node->parent) {
    add_path(node->parent, path);
    mote_text_printf(path, "%s%s", path->length ? "/" : "", node->key ? node->key : "0");
  }
}

static value_spot locate(mote_offers *offers) {
  mote_lsp_request *request = offers->request;
  const mote_source *source = request->file->source;
  const mote_json_node *node = offers->cursor->spot.node;
  mote_text path = {0};
  add_path(node, &path);
  value_spot at = {offers,
                   &request->arena,
                   offers->cursor->row->field,
                   mote_key_place_at(request->document, mote_keep(&request->arena, &path)),
                   .text = "",
                   .typed = ""};
  size_t caret = request->offset;
  mote_json_token token = mote_json_token_next(source, node->start);
  if (offers->cursor->spot.part != MOTE_JSON_IN_VALUE || caret <= token.start ||
      caret > token.end || node->end == node->start) {
    return at;
  }
  offers->span = (mote_span){source, token.start, token.end};
  at.in_string = token.kind == MOTE_JSON_TOKEN_STRING && caret >= token.inner_start &&
                 (token.unclosed || caret <= token.inner_end);
  if (at.in_string) {
    size_t end = token.unclosed ? caret + mote_name_length(source->text + caret) : token.inner_end;
    at.start = token.inner_start;
    at.text = mote_keep_format(at.arena, "%.*s", (int)(end - at.start), source->text + at.start);
    at.typed = mote_keep_format(at.arena, "%.*s", (int)(caret - at.start), at.text);
    offers->span = (mote_span){source, at.start, end};
  }
  return at;
}

static cJSON *offer_word(const value_spot *at, const char *word, mote_offer_kind kind) {
  const char *text = mote_quoted(at->arena, word);
  if (at->in_string) {
    text = mote_keep_format(at->arena, "%.*s", (int)strlen(text) - 2, text + 1);
  }
  return mote_offer(at->offers, word, kind, text);
}

static void offer_choices(const value_spot *at, const mote_choice *choices) {
  for (; choices && choices->name; choices++) {
    mote_offer_help(at->offers, offer_word(at, choices->name, MOTE_OFFER_WORD), choices->help);
  }
}

static void offer_names(const value_spot *at, const mote_item *map, mote_offer_kind kind) {
  for (int i = 0; mote_item_is(map, MOTE_ITEM_OBJECT) && i < map->count; i++) {
    if (map->children[i]->kind != MOTE_ITEM_NULL) {
      offer_word(at, map->children[i]->key, kind);
    }
  }
}

/* Nothing may start itself, and only `play` takes a group. */
static void offer_targets(const value_spot *at, const mote_item *members, const char *prefix) {
  for (int i = 0; mote_item_is(members, MOTE_ITEM_OBJECT) && i < members->count; i++) {
    const mote_item *member = members->children[i], *inner = mote_item_get(member, "emitters");
    const char *path = mote_keep_format(at->arena, "%s%s", prefix, member->key);
    if (member->kind == MOTE_ITEM_OBJECT && member != at->place.node &&
        (!inner || strcmp(at->field->key, "play") == 0)) {
      mote_put_text(offer_word(at, path, MOTE_OFFER_EMITTER), "detail",
                    inner ? "group" : "emitter");
    }
    offer_targets(at, inner, mote_keep_format(at->arena, "%s/", path));
  }
}

static mote_file_kind file_kind_for(const mote_field *field) {
  switch (field->kind) {
  case MOTE_FIELD_MESH: return MOTE_FILE_MODEL;
  case MOTE_FIELD_SOUND: return MOTE_FILE_SOUND;
  case MOTE_FIELD_VECTOR_FIELD: return MOTE_FILE_FIELD;
  case MOTE_FIELD_PATH: return strcmp(field->key, "extends") ? MOTE_FILE_IMAGE : MOTE_FILE_EFFECT;
  case MOTE_FIELD_TEXTURE:
  case MOTE_FIELD_IMAGE:
  case MOTE_FIELD_PATHS:
  case MOTE_FIELD_BACKDROP: return MOTE_FILE_IMAGE;
  default: return MOTE_FILE_OTHER;
  }
}

static void note_name(void *user, const char *name) {
  if (name[0] != '.' && mote_utf8_valid(name, strlen(name))) {
    mote_strings_add(user, name);
  }
}

/* The entries of the folder that has been typed so far. */
static void offer_files(const value_spot *at, mote_file_kind kind) {
  const mote_lsp_file *file = at->offers->request->file;
  const char *slash = strrchr(at->typed, '/');
  size_t length = slash ? (size_t)(slash - at->typed) + 1 : 0;
  const char *way = mote_keep_format(at->arena, "%.*s.", (int)length, at->typed);
  const char *folder = mote_path_beside(at->arena, file->path, way);
  mote_strings names = {0};
  if (file->on_disk && folder) {
    mote_folder_list(folder, note_name, &names);
  }
  mote_strings_sort(&names);
  at->offers->span.start += length;
  for (size_t i = 0; i < names.count && at->offers->count < MOST_FILES; i++) {
    const char *name = names.items[i], *path = mote_keep_format(at->arena, "%s/%s", folder, name);
    if (mote_entry_at(path).kind == MOTE_ENTRY_FOLDER) {
      offer_word(at, mote_keep_format(at->arena, "%s/", name), MOTE_OFFER_FOLDER);
    } else if (mote_file_kind_of(name) == kind && strcmp(path, file->path) != 0) {
      offer_word(at, name, MOTE_OFFER_FILE);
    }
  }
  at->offers->span.start -= length;
  mote_strings_clear(&names);
}

/* Every name that could stand there, since the editor narrows them down as more is typed. */
static void offer_expression(const value_spot *at, const mote_field *field) {
  static const mote_offer_kind kinds[] = {
      [MOTE_NAME_PART] = MOTE_OFFER_FIELD,       [MOTE_NAME_LAYER] = MOTE_OFFER_FIELD,
      [MOTE_NAME_VAR] = MOTE_OFFER_VARIABLE,     [MOTE_NAME_PARAM] = MOTE_OFFER_VARIABLE,
      [MOTE_NAME_WORD] = MOTE_OFFER_WORD,        [MOTE_NAME_VARIABLE] = MOTE_OFFER_CONSTANT,
      [MOTE_NAME_FUNCTION] = MOTE_OFFER_FUNCTION};
  mote_completion found = mote_complete(at->arena, &at->place, field, at->text, strlen(at->typed));
  found = mote_complete(at->arena, &at->place, field, at->text, found.start);
  at->offers->span.start = at->start + found.start;
  at->offers->span.end = at->start + found.end;
  for (size_t i = 0; i < found.count; i++) {
    const mote_offered_name *name = &found.items[i];
    if (name->name[mote_name_length(name->name)] ||
        (at->field->kind == MOTE_FIELD_TEXT && name->kind > MOTE_NAME_VAR)) {
      continue;
    }
    cJSON *item = mote_offer(at->offers, name->name, kinds[name->kind], name->insert);
    mote_put_text(item, "detail",
                  mote_keep_format(at->arena, "%s%s%.200s", mote_name_kind_title(name->kind),
                                   *name->help ? ": " : "", name->help));
  }
}

static void offer_text(const value_spot *at) {
  static const mote_field on_surface = {.kind = MOTE_FIELD_RANGE, .when = MOTE_WHEN_PIXEL};
  const char *key = at->field->key;
  const mote_item *root = at->place.document->root;
  if (strcmp(key, "emit") == 0 || strcmp(key, "play") == 0) {
    offer_targets(at, at->place.node ? at->place.node->parent : NULL, "");
  } else if (strcmp(key, "param") == 0) {
    offer_names(at, mote_item_get(root, "params"), MOTE_OFFER_VARIABLE);
  } else if (strcmp(key, "follow") == 0) {
    offer_word(at, "camera", MOTE_OFFER_WORD);
    offer_names(at, mote_item_find(root, "stage/models"), MOTE_OFFER_VARIABLE);
  } else if (strcmp(key, "by") == 0 && at->in_string) {
    offer_expression(at, &on_surface);
  }
}

static void offer_literal(const value_spot *at, const char *json, const char *detail) {
  mote_put_text(mote_offer(at->offers, json, MOTE_OFFER_VALUE, json), "detail", detail);
}

/* For a whole value that is not yet in quotes. */
static void offer_literals(const value_spot *at) {
  const mote_field *field = at->field;
  char json[96] = "";
  if (field->kind == MOTE_FIELD_BOOL || field->kind == MOTE_FIELD_SWITCH ||
      field->kind == MOTE_FIELD_OPTIONAL) {
    offer_literal(at, "true", "");
    offer_literal(at, "false", "");
  } else if (field->kind < MOTE_FIELD_BOOL && mote_field_default_json(field, json, sizeof json)) {
    offer_literal(at, json, "the default");
  }
  if (field->example && strchr("[{", *field->example) && strcmp(field->example, json) != 0) {
    offer_literal(at, field->example, "an example");
  }
}

/* The value of `ease`, or the third part of a curve's pair. */
static bool is_ease(const value_spot *at) {
  const mote_json_node *node = at->offers->cursor->spot.node, *pair = node->parent;
  mote_field_kind kind = at->field->kind;
  if (kind > MOTE_FIELD_GRADIENT || pair == at->offers->cursor->object) {
    return false;
  }
  return node->key ? strcmp(node->key, "ease") == 0
                   : kind != MOTE_FIELD_VECTOR && node->key_start == 2 && pair->parent &&
                         pair->parent->kind == MOTE_JSON_LIST;
}

void mote_offer_values(mote_offers *offers) {
  value_spot at = locate(offers);
  const mote_cursor *cursor = offers->cursor;
  bool is_whole =
      cursor->spot.part == MOTE_JSON_IN_VALUE && cursor->spot.node->parent == cursor->object;
  /* A layer's path, a background's colour and the like stand for the first key of an object. */
  if ((at.field->flags & MOTE_FIELD_SHORTHAND) && at.field->table && at.in_string) {
    at.field = &at.field->table->fields[0];
  }
  mote_file_kind kind = file_kind_for(at.field);
  if (is_ease(&at)) {
    offer_choices(&at, mote_eases);
  } else if (kind != MOTE_FILE_OTHER) {
    if (!strchr(at.typed, '/')) {
      offer_choices(&at, at.field->choices);
      offer_choices(&at, mote_builtins_of(at.field));
    }
    offer_files(&at, kind);
  } else if (at.field->kind == MOTE_FIELD_TEXT) {
    offer_text(&at);
  } else if (at.in_string && mote_takes_expressions(&at.place, at.field)) {
    offer_expression(&at, at.field);
  } else if (is_whole || at.field->kind == MOTE_FIELD_ENUM) {
    offer_choices(&at, at.field->choices);
    if (!at.in_string) {
      offer_literals(&at);
    }
  }
}

const char *mote_offer_usage(mote_offers *offers) {
  value_spot at = locate(offers);
  return at.in_string
             ? mote_complete(at.arena, &at.place, at.field, at.text, strlen(at.typed)).usage
             : NULL;
}
