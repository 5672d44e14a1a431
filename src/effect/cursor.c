#include "effect/cursor.h"

#include <string.h>

/* What the children of a node are to the format. */
typedef enum contents {
  CONTENTS_PLAIN,     /* parts of a value, or something unknown */
  CONTENTS_NODE_KEYS, /* the keys of an emitter, group or file */
  CONTENTS_ROWS,      /* the keys of the row's table */
  CONTENTS_ENTRIES,   /* objects of the row's table, in a list or under names */
  CONTENTS_EMITTERS
} contents;

/* Goes down the outline, the field table and the merged tree together. */
typedef struct descent {
  mote_cursor *cursor;
  size_t row_count;
  const mote_item *merged; /* NULL where the document has none */
  bool may_inherit;        /* something on the way has `extends` */
} descent;

static const mote_json_node *member_named(const mote_json_node *object, const char *key) {
  const mote_json_node *member = object->child;
  while (member && !(member->key && strcmp(member->key, key) == 0)) {
    member = member->next;
  }
  return member;
}

static int type_of(const descent *walk, const mote_table *table, const mote_json_node *object) {
  if (!table->typed) {
    return -1;
  }
  const mote_field *field = &table->fields[0];
  const mote_json_node *written = member_named(object, field->key);
  if (written && !cJSON_IsNull(written->item)) {
    return mote_choice_find(field->choices, cJSON_GetStringValue(written->item));
  }
  const mote_item *inherited = mote_item_get(walk->merged, field->key);
  if (inherited) {
    return mote_choice_find(field->choices, inherited->text);
  }
  bool unsure = walk->may_inherit && (!walk->merged || mote_item_lost_base(walk->merged));
  return unsure || (field->flags & MOTE_FIELD_REQUIRED) ? -1 : (int)field->initial[0];
}

static contents enter_object(descent *walk, const mote_json_node *node, const mote_table *table) {
  if (node->kind != MOTE_JSON_OBJECT) {
    return CONTENTS_PLAIN;
  }
  walk->cursor->object = node;
  walk->cursor->table = table;
  walk->cursor->type = type_of(walk, table, node);
  return CONTENTS_ROWS;
}

static contents enter_emitter(descent *walk, const mote_json_node *node) {
  if (node->kind != MOTE_JSON_OBJECT) {
    return CONTENTS_PLAIN;
  }
  bool is_group = member_named(node, "emitters") || mote_item_get(walk->merged, "emitters");
  enter_object(walk, node, is_group ? &mote_group_table : &mote_emitter_table);
  walk->may_inherit |= member_named(node, "extends") != NULL;
  walk->cursor->row = NULL;
  return CONTENTS_NODE_KEYS;
}

static contents enter_row(descent *walk, const mote_json_node *member) {
  const mote_field *field = walk->cursor->row->field;
  if (field->kind == MOTE_FIELD_EMITTERS) {
    return CONTENTS_EMITTERS;
  }
  bool is_shorthand = (field->flags & MOTE_FIELD_SHORTHAND) &&
                      (member_named(member, "by") || member_named(member, "pick"));
  if (!field->table || is_shorthand) {
    return CONTENTS_PLAIN;
  }
  bool many = field->kind == MOTE_FIELD_LIST || field->kind == MOTE_FIELD_MAP ||
              field->kind == MOTE_FIELD_PARAMS;
  return many ? CONTENTS_ENTRIES : enter_object(walk, member, field->table);
}

/* Makes the member's key the cursor's row. False if no row has it. */
static bool find_row(descent *walk, const mote_json_node *member, contents outer) {
  mote_cursor *cursor = walk->cursor;
  const mote_table *table = cursor->table;
  if (member->key && outer == CONTENTS_NODE_KEYS) {
    table = mote_node_table_of(member->key, table == &mote_group_table);
  }
  const mote_field *field =
      member->key && table ? mote_table_find(table, member->key, cursor->type) : NULL;
  if (!field) {
    cursor->unknown = member;
    return false;
  }
  cursor->rows[walk->row_count] = (mote_field_path){cursor->row, table, field};
  cursor->row = &cursor->rows[walk->row_count++];
  return true;
}

static const mote_item *merged_child(const mote_item *parent, const mote_json_node *node) {
  if (!mote_item_is(parent, MOTE_ITEM_LIST)) {
    return node->key ? mote_item_get(parent, node->key) : NULL;
  }
  return !node->key_end && node->key_start < (size_t)parent->count
             ? parent->children[node->key_start]
             : NULL;
}

/* Walks from the top down to `node`, and into it if `inside`. */
static contents descend(descent *walk, const mote_json_node *node, bool inside) {
  if (!node->parent) {
    return inside ? enter_emitter(walk, node) : CONTENTS_PLAIN;
  }
  contents outer = descend(walk, node->parent, true);
  walk->merged = merged_child(walk->merged, node);
  bool is_row = outer == CONTENTS_NODE_KEYS || outer == CONTENTS_ROWS;
  if (outer == CONTENTS_PLAIN || (is_row && !find_row(walk, node, outer)) || !inside) {
    return CONTENTS_PLAIN;
  }
  return is_row                       ? enter_row(walk, node)
         : outer == CONTENTS_EMITTERS ? enter_emitter(walk, node)
                                      : enter_object(walk, node, walk->cursor->row->field->table);
}

void mote_document_at(const mote_document *document, size_t offset, mote_cursor *cursor) {
  *cursor = (mote_cursor){.spot = mote_json_at(&document->json, offset), .type = -1};
  descent walk = {.cursor = cursor, .merged = document->root};
  if (cursor->spot.node) {
    descend(&walk, cursor->spot.node, cursor->spot.part == MOTE_JSON_IN_GAP);
  }
}
