/* Lists every resolved value of an effect, and where each was written. */
#include "manual/manual.h"

#include <string.h>

enum { VALUE_COLUMN = 32, ORIGIN_COLUMN = 60 };

typedef struct listing {
  mote_text *out;
  mote_text path; /* of the key being listed, as in "forces[0].strength" */
  const mote_stage_def *stage;
  bool with_defaults;
} listing;

static void add_rows(listing *list, const mote_table *table, const mote_item *item,
                     const void *object);

static void pad(mote_text *line, size_t column) {
  size_t width = mote_utf8_count(mote_text_string(line), line->length);
  mote_text_repeat(line, ' ', width + 2 > column ? 2 : column - width);
}

static void add_place(const mote_item *item, mote_text *line) {
  mote_span span = mote_item_key_span(item);
  mote_text_printf(line, "%s:%d", span.source->path,
                   mote_source_place(span.source, span.start).line);
}

/* `item` is NULL for a default. */
static void add_line(listing *list, const char *value, const mote_item *item) {
  mote_text line = {0};
  mote_text_printf(&line, "  %s", mote_text_string(&list->path));
  pad(&line, VALUE_COLUMN);
  mote_text_add(&line, value);
  pad(&line, ORIGIN_COLUMN);
  if (item) {
    add_place(item, &line);
  } else {
    mote_text_add(&line, "default");
  }
  for (item = item ? item->replaced : NULL; item; item = item->replaced) {
    mote_text_add(&line, ", over ");
    add_place(item, &line);
  }
  mote_text_add_safe(list->out, mote_text_string(&line), line.length);
  mote_text_add_char(list->out, '\n');
  mote_text_destroy(&line);
}

static void add_written(listing *list, const mote_item *item) {
  mote_text value = {0};
  mote_item_json(item, &value);
  add_line(list, mote_text_string(&value), item);
  mote_text_destroy(&value);
}

static void add_source(listing *list, const mote_item *item) {
  if (cJSON_IsBool(item->json)) {
    add_line(list, cJSON_IsTrue(item->json) ? "true" : "false", item);
  } else {
    add_written(list, item);
  }
}

bool mote_resolved_default(const mote_field *row, const void *member, char *json, size_t size) {
  mote_field field = *row;
  bool stored = member && !(field.flags & (MOTE_FIELD_UNSTORED | MOTE_FIELD_NO_DEFAULT));
  if (stored && field.kind <= MOTE_FIELD_VECTOR_CURVE) {
    for (int i = 0; i < (field.kind >= MOTE_FIELD_VECTOR ? 3 : 1); i++) {
      field.initial[i] = ((const mote_value *)member)[i].constant;
    }
  } else if (stored && field.kind == MOTE_FIELD_ENUM) {
    field.initial[0] = *(const unsigned *)member;
  } else if (stored && field.kind == MOTE_FIELD_BOOL) {
    field.initial[0] = *(const bool *)member;
  }
  return mote_field_default_json(&field, json, size);
}

static void add_default(listing *list, const mote_field *field, const void *member) {
  bool stored = member && !(field->flags & (MOTE_FIELD_UNSTORED | MOTE_FIELD_NO_DEFAULT));
  if (stored && field->kind == MOTE_FIELD_TEXTURE && !*(const mote_texture *const *)member) {
    return;
  }
  char json[96];
  if (mote_resolved_default(field, member, json, sizeof json)) {
    add_line(list, json, NULL);
  } else if (field->default_note) {
    add_line(list, field->default_note, NULL);
  }
}

static size_t enter(listing *list, const char *key) {
  size_t length = list->path.length;
  mote_text_printf(&list->path, "%s%s", length ? "." : "", key);
  return length;
}

/* For an object with no table or no struct: each value that is written, however deep. */
static void add_members(listing *list, const mote_item *item) {
  if (!item->merges || !item->count ||
      (item->count == 1 && item->children[0]->json == item->json)) {
    add_written(list, item);
    return;
  }
  for (int i = 0; i < item->count; i++) {
    size_t length = enter(list, item->children[i]->key);
    add_members(list, item->children[i]);
    mote_text_truncate(&list->path, length);
  }
}

static void add_entries(listing *list, const mote_field *field, const mote_item *item,
                        const char *entries) {
  for (int i = 0; i < item->count; i++) {
    const mote_item *entry = item->children[i];
    size_t length = list->path.length;
    if (entry->key) {
      enter(list, entry->key);
    } else {
      mote_text_printf(&list->path, "[%d]", i);
    }
    if (entry->kind == MOTE_ITEM_OBJECT) {
      add_rows(list, field->table, entry, entries);
      entries += field->table->size;
    }
    mote_text_truncate(&list->path, length);
  }
}

/* A shorthand, such as `true` or a colour, is shown as it was written. */
static void add_optional(listing *list, const mote_field *field, const mote_item *item,
                         const void *object) {
  bool is_object = cJSON_IsObject(item->json);
  if (!is_object) {
    add_source(list, item);
  } else if (!item->count) {
    add_written(list, item);
  }
  if (object && (is_object || cJSON_IsTrue(item->json))) {
    add_rows(list, field->table, item, object);
  }
}

/* The keys of a texture, a material or a generated mesh fill no struct. */
static void add_surface_keys(listing *list, const mote_field *field, const mote_item *item) {
  bool is_full = cJSON_IsObject(item->json) || cJSON_IsTrue(item->json) || item->count > 1;
  if (!list->with_defaults || !field->table || item->kind != MOTE_ITEM_OBJECT || !is_full ||
      (field->kind == MOTE_FIELD_MAP && !item->count)) {
    add_members(list, item);
  } else if (field->kind == MOTE_FIELD_MAP) {
    mote_field entry = {.kind = MOTE_FIELD_TEXTURE, .table = field->table};
    for (int i = 0; i < item->count; i++) {
      size_t length = enter(list, item->children[i]->key);
      add_surface_keys(list, &entry, item->children[i]);
      mote_text_truncate(&list->path, length);
    }
  } else {
    add_rows(list, field->table, item, NULL);
  }
}

static void add_field(listing *list, const mote_field *field, const mote_item *item,
                      const char *member) {
  bool has_struct = member && field->table && !(field->flags & MOTE_FIELD_UNSTORED) &&
                    field->kind != MOTE_FIELD_TEXTURE && field->kind != MOTE_FIELD_MESH;
  if (field->table == &mote_stage_table) {
    add_rows(list, field->table, item, list->stage);
  } else if (has_struct && field->kind == MOTE_FIELD_OBJECT) {
    add_rows(list, field->table, item, member);
  } else if (!item) {
    if (list->with_defaults) {
      add_default(list, field, member);
    }
  } else if (has_struct && field->kind == MOTE_FIELD_OPTIONAL) {
    add_optional(list, field, item, *(const void *const *)member);
  } else if (!has_struct && field->kind != MOTE_FIELD_PARAMS) {
    add_surface_keys(list, field, item);
  } else if (!has_struct || !item->count) {
    add_members(list, item);
  } else {
    add_entries(list, field, item, *(const char *const *)member);
  }
}

static void add_rows(listing *list, const mote_table *table, const mote_item *item,
                     const void *object) {
  int type = mote_item_type(item, table);
  for (mote_rows rows = mote_rows_of(table, type); mote_rows_next(&rows);) {
    const mote_field *field = rows.field;
    bool replaced =
        field->kind == MOTE_FIELD_PATH && field->default_text && mote_item_get(item, "files");
    if (field->kind != MOTE_FIELD_EMITTERS && !replaced) {
      size_t length = enter(list, field->key);
      add_field(list, field, mote_item_get(item, field->key),
                object ? (const char *)object + field->offset : NULL);
      mote_text_truncate(&list->path, length);
    }
  }
}

/* The params of an extended file that keep their defaults, which nothing else would show. */
static void add_unset_params(listing *list, const mote_scope *base) {
  for (int i = 0; base->params && !base->shares_params && i < base->params->count; i++) {
    const mote_item *param = base->params->children[i];
    const mote_item *initial = mote_item_get(param, "default");
    if (initial && !mote_item_get(base->set, param->key)) {
      mote_text_printf(&list->path, "set.%s", param->key);
      add_written(list, initial);
      mote_text_truncate(&list->path, 0);
    }
  }
}

void mote_explain_document(const mote_document *document, bool with_defaults, mote_text *out) {
  const mote_effect *effect = document->effect;
  listing list = {.out = out, .stage = effect->stage, .with_defaults = with_defaults};
  mote_text_add(out, "file\n");
  add_rows(&list, &mote_root_table, document->root, effect);
  for (int i = 0; i < effect->node_count; i++) {
    const mote_node *node = &effect->nodes[i];
    const mote_item *item = document->node_items[i];
    mote_text_printf(out, "\n%s%s", node->emitter < 0 ? "group" : "emitter",
                     *node->path ? " " : "");
    mote_text_add_safe(out, node->path, strlen(node->path));
    mote_text_add_char(out, '\n');
    add_rows(&list, &mote_node_table, item, node);
    if (item->base) {
      add_unset_params(&list, item->base);
    }
    if (node->emitter < 0) {
      add_rows(&list, &mote_group_table, item, node);
    } else {
      add_rows(&list, &mote_emitter_table, item, &effect->emitters[node->emitter]);
    }
  }
  mote_text_destroy(&list.path);
}
