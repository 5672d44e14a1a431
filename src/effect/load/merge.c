/* Expands `extends` and applies patches. Every use of a file gets items of its own. */
#include "effect/load/read.h"

#include "base/path.h"

#include <string.h>

static mote_item *merge_node(mote_loader *loader, mote_item *base, const cJSON *json,
                             mote_scope *scope);
static mote_item *merge_value(mote_loader *loader, mote_item *base, const cJSON *json,
                              mote_scope *scope, const mote_field *field);

static mote_item_kind kind_of(const cJSON *json) {
  switch (json->type & 0xff) {
  case cJSON_False:
  case cJSON_True: return MOTE_ITEM_BOOL;
  case cJSON_Number: return MOTE_ITEM_NUMBER;
  case cJSON_String: return MOTE_ITEM_TEXT;
  case cJSON_Array: return MOTE_ITEM_LIST;
  case cJSON_Object: return MOTE_ITEM_OBJECT;
  default: return MOTE_ITEM_NULL;
  }
}

/* An item with room for its own children and `extra` more. */
static mote_item *new_item(mote_loader *loader, const cJSON *json, const mote_scope *scope,
                           int extra) {
  mote_item item = {.json = json, .scope = scope, .key = json->string};
  item.kind = (unsigned char)kind_of(json);
  item.text = item.kind == MOTE_ITEM_TEXT ? json->valuestring : NULL;
  size_t room = (size_t)cJSON_GetArraySize(json) + (size_t)extra;
  if (!mote_load_spend(loader, &item, room + (item.text ? strlen(item.text) / 256 : 0))) {
    return NULL;
  }
  mote_item *copy = mote_arena_array(loader->scratch, 1, sizeof item + room * sizeof(void *));
  if (copy) {
    *copy = item;
    copy->children = (mote_item **)(copy + 1);
  }
  return copy;
}

static void put_child(mote_item *parent, int index, mote_item *child) {
  if (!child) {
    return;
  }
  child->parent = parent;
  if (index < 0) {
    parent->children[parent->count++] = child;
  } else {
    child->replaced = parent->children[index];
    parent->children[index] = child;
  }
}

static void remove_child(mote_item *parent, const char *key) {
  int index = mote_item_index(parent, key);
  if (index >= 0) {
    parent->count--;
    memmove(&parent->children[index], &parent->children[index + 1],
            (size_t)(parent->count - index) * sizeof(void *));
  }
}

static mote_item *copy_whole(mote_loader *loader, const cJSON *json, const mote_scope *scope) {
  mote_item *item = new_item(loader, json, scope, 0);
  for (const cJSON *child = json->child; item && child; child = child->next) {
    put_child(item, -1, copy_whole(loader, child, scope));
  }
  return mote_load_stopped(loader) ? NULL : item;
}

/* An object that starts with the children of `base`, if that is one too. */
static mote_item *start_object(mote_loader *loader, const mote_item *base, const cJSON *json,
                               const mote_scope *scope) {
  int inherited = base && base->merges ? base->count : 0;
  mote_item *item = new_item(loader, json, scope, inherited + !cJSON_IsObject(json));
  if (item) {
    item->kind = MOTE_ITEM_OBJECT;
    item->text = NULL;
    item->merges = true;
    for (int i = 0; i < inherited; i++) {
      put_child(item, -1, base->children[i]);
    }
  }
  return item;
}

/* A file's own keys are unique, so only the first `inherited` children can match. */
static int find_inherited(mote_loader *loader, const mote_item *object, int inherited,
                          const char *key) {
  mote_item earlier = *object;
  earlier.count = inherited;
  return mote_load_spend(loader, object, (size_t)inherited / 64) ? mote_item_index(&earlier, key)
                                                                 : -1;
}

typedef mote_item *member_merger(mote_loader *loader, mote_item *base, const cJSON *json,
                                 mote_scope *scope, const void *context);

static mote_item *merge_members(mote_loader *loader, mote_item *item, const cJSON *json,
                                mote_scope *scope, member_merger *merge, const void *context) {
  int inherited = item ? item->count : 0;
  for (const cJSON *member = json->child; item && member; member = member->next) {
    int index = find_inherited(loader, item, inherited, member->string);
    mote_item *base = index < 0 ? NULL : item->children[index];
    put_child(item, index, merge(loader, base, member, scope, context));
    if (mote_load_stopped(loader)) {
      return NULL;
    }
  }
  return item;
}

/* `context` is the table, or NULL for a map of plain values. */
static mote_item *merge_row(mote_loader *loader, mote_item *base, const cJSON *json,
                            mote_scope *scope, const void *context) {
  const mote_field *field = context ? mote_table_find(context, json->string, -1) : NULL;
  return merge_value(loader, base, json, scope, field);
}

static bool changes_type(const mote_item *base, const cJSON *json, const mote_table *table) {
  const cJSON *type = table->typed ? mote_json_member(json, "type") : NULL;
  if (!type) {
    return false;
  }
  const mote_item *before = mote_item_get(base, "type");
  const char *usual = table->fields[0].choices[0].name;
  return strcmp(cJSON_IsString(type) ? type->valuestring : usual,
                before && before->text ? before->text : usual) != 0;
}

/* `context` is the table. */
static mote_item *merge_object(mote_loader *loader, mote_item *base, const cJSON *json,
                               mote_scope *scope, const void *context) {
  if (!cJSON_IsObject(json)) {
    return copy_whole(loader, json, scope);
  }
  mote_item *item =
      start_object(loader, changes_type(base, json, context) ? NULL : base, json, scope);
  return merge_members(loader, item, json, scope, merge_row, context);
}

/* A value that stands for the first key of its table. */
static mote_item *merge_shorthand(mote_loader *loader, const mote_item *base, const cJSON *json,
                                  const mote_scope *scope, const mote_table *table) {
  mote_item *item = start_object(loader, base, json, scope);
  mote_item *first = cJSON_IsTrue(json) ? NULL : copy_whole(loader, json, scope);
  if (item && first) {
    first->key = table->fields[0].key;
    put_child(item, mote_item_index(item, first->key), first);
  }
  return item;
}

/* Whichever of `file` and `files` a patch gives takes the place of the other. */
static mote_item *merge_texture(mote_loader *loader, mote_item *base, const cJSON *json,
                                mote_scope *scope, const void *table) {
  bool one = cJSON_IsString(json) || cJSON_IsString(mote_json_member(json, "file"));
  if (base && one) {
    remove_child(base, "files");
  } else if (base && cJSON_IsArray(mote_json_member(json, "files"))) {
    remove_child(base, "file");
    remove_child(base, "grid");
  }
  return cJSON_IsString(json) ? merge_shorthand(loader, base, json, scope, table)
                              : merge_object(loader, base, json, scope, table);
}

static bool is_shorthand(const cJSON *json, const mote_field *field) {
  if (!(field->flags & MOTE_FIELD_SHORTHAND) || cJSON_IsBool(json)) {
    return cJSON_IsTrue(json);
  }
  return !cJSON_IsObject(json) || mote_json_member(json, "by") || mote_json_member(json, "pick");
}

/* A list replaces the one that it inherits, but `true` stands for {} in its entries too. */
static mote_item *copy_list(mote_loader *loader, const cJSON *json, const mote_scope *scope,
                            const mote_table *table) {
  mote_item *list = copy_whole(loader, json, scope);
  for (int i = 0; list && i < list->count; i++) {
    mote_item *entry = list->children[i];
    for (int k = 0; entry->kind == MOTE_ITEM_OBJECT && k < entry->count; k++) {
      const cJSON *value = entry->children[k]->json;
      const mote_field *row =
          cJSON_IsTrue(value) ? mote_table_find(table, value->string, -1) : NULL;
      mote_item *empty =
          row && row->kind == MOTE_FIELD_OPTIONAL ? start_object(loader, NULL, value, scope) : NULL;
      if (empty) {
        empty->parent = entry;
        entry->children[k] = empty;
      }
    }
  }
  return list;
}

static mote_item *merge_emitter(mote_loader *loader, mote_item *base, const cJSON *json,
                                mote_scope *scope, const void *context) {
  (void)context;
  return cJSON_IsObject(json) ? merge_node(loader, base, json, scope)
                              : copy_whole(loader, json, scope);
}

static mote_item *merge_map(mote_loader *loader, const mote_item *base, const cJSON *json,
                            mote_scope *scope, member_merger *merge, const void *context) {
  if (!cJSON_IsObject(json)) {
    return copy_whole(loader, json, scope);
  }
  return merge_members(loader, start_object(loader, base, json, scope), json, scope, merge,
                       context);
}

static mote_item *merge_value(mote_loader *loader, mote_item *base, const cJSON *json,
                              mote_scope *scope, const mote_field *field) {
  if (!field || cJSON_IsNull(json)) {
    return copy_whole(loader, json, scope);
  }
  switch (field->kind) {
  case MOTE_FIELD_TEXTURE: return merge_texture(loader, base, json, scope, field->table);
  case MOTE_FIELD_MESH:
    return field->table ? merge_object(loader, base, json, scope, field->table)
                        : copy_whole(loader, json, scope);
  case MOTE_FIELD_OBJECT: return merge_object(loader, base, json, scope, field->table);
  case MOTE_FIELD_OPTIONAL:
    return is_shorthand(json, field) ? merge_shorthand(loader, base, json, scope, field->table)
                                     : merge_object(loader, base, json, scope, field->table);
  case MOTE_FIELD_LIST: return copy_list(loader, json, scope, field->table);
  case MOTE_FIELD_MAP:
  case MOTE_FIELD_PARAMS:
    return merge_map(loader, base, json, scope,
                     field->flags & MOTE_FIELD_SHORTHAND ? merge_texture : merge_object,
                     field->table);
  case MOTE_FIELD_VARS:
  case MOTE_FIELD_BINDINGS: return merge_map(loader, base, json, scope, merge_row, NULL);
  case MOTE_FIELD_EMITTERS: return merge_map(loader, base, json, scope, merge_emitter, NULL);
  default: return copy_whole(loader, json, scope);
  }
}

static mote_item *merge_node_member(mote_loader *loader, mote_item *base, const cJSON *json,
                                    mote_scope *scope, const void *context) {
  (void)context;
  return merge_value(loader, base, json, scope, mote_node_field(json->string, false));
}

static mote_scope *add_scope(mote_loader *loader, const mote_json *json, const mote_scope *parent) {
  mote_scope *scope = MOTE_ARENA_NEW(loader->scratch, mote_scope, 1);
  const char *path = mote_path_normalise(loader->scratch, json->source->path);
  if (!scope || !path) {
    return NULL;
  }
  *scope = (mote_scope){.json = json, .source = json->source, .path = path, .parent = parent};
  scope->depth = parent ? parent->depth + 1 : 0;
  *(loader->last_scope ? &loader->last_scope->next : &loader->first_scope) = scope;
  loader->last_scope = scope;
  return scope;
}

static mote_item *merge_file(mote_loader *loader, const mote_json *json, mote_scope *scope) {
  mote_item *top = scope ? merge_node(loader, NULL, json->root, scope) : NULL;
  if (top) {
    scope->params = mote_item_get(top, "params");
    scope->lost_base = top->lost_base;
  }
  return top;
}

/* A file that extends another at its top takes over the params that it does not `set`. */
static void pass_params_on(mote_loader *loader, mote_item *top, const cJSON *set) {
  int index = mote_item_index(top, "params");
  const mote_item *params = index < 0 ? NULL : top->children[index];
  if (!params || !params->merges || params->count > MOTE_MAX_PARAMS) {
    return;
  }
  mote_item *unbound = start_object(loader, params, params->json, params->scope);
  const cJSON *binding = cJSON_IsObject(set) ? set->child : NULL;
  for (; unbound && binding && mote_load_spend(loader, params, 4); binding = binding->next) {
    if (!cJSON_IsNull(binding)) {
      remove_child(unbound, binding->string);
    }
  }
  put_child(top, index, unbound);
}

/* The extended file as a base for `json`. NULL after a mistake. */
static mote_item *start_from_file(mote_loader *loader, const cJSON *json, const cJSON *extends,
                                  const mote_scope *scope) {
  const mote_item *path = copy_whole(loader, extends, scope);
  const mote_json *file = path ? mote_load_extended_file(loader, path) : NULL;
  mote_scope *inner = file ? add_scope(loader, file, scope) : NULL;
  if (!inner) {
    return NULL;
  }
  inner->extends = extends;
  inner->shares_params = json == scope->json->root;
  mote_item *top = merge_file(loader, file, inner);
  if (!top) {
    return NULL;
  }
  if (mote_item_get(top, "set") && !top->base) {
    mote_report_set_without_base(loader, mote_item_get(top, "set"));
  }
  remove_child(top, "set");
  top->base = inner;
  if (inner->shares_params) {
    pass_params_on(loader, top, mote_json_member(json, "set"));
    return top;
  }
  for (size_t i = 0; i < mote_root_table.field_count; i++) {
    remove_child(top, mote_root_table.fields[i].key);
  }
  return top;
}

/* Counts while merging, so that an expansion which doubles at each level ends at once. */
static void count_emitters(mote_loader *loader, mote_item *node) {
  const mote_item *emitters = mote_item_get(node, "emitters");
  node->emitter_count = !emitters;
  for (int i = 0; emitters && i < emitters->count; i++) {
    node->emitter_count += emitters->children[i]->emitter_count;
    if (node->emitter_count > MOTE_MAX_EMITTERS) {
      mote_load_key_error(loader, emitters->children[i], MOTE_CODE_LIMIT,
                          "the effect is past the limit of 4,096 emitters once expanded");
      loader->halted = true;
      return;
    }
  }
}

static mote_item *merge_node(mote_loader *loader, mote_item *base, const cJSON *json,
                             mote_scope *scope) {
  const cJSON *extends = mote_json_member(json, "extends");
  bool has_base = extends && !cJSON_IsNull(extends);
  if (has_base) {
    base = start_from_file(loader, json, extends, scope);
  }
  mote_item *node = start_object(loader, base, json, scope);
  if (!merge_members(loader, node, json, scope, merge_node_member, NULL)) {
    return NULL;
  }
  node->base = base ? base->base : NULL;
  node->lost_base = base ? base->lost_base : has_base;
  if (node->base) {
    node->base->set = mote_item_get(node, "set");
  }
  count_emitters(loader, node);
  return node;
}

mote_item *mote_load_merge(mote_loader *loader, const mote_json *json) {
  mote_item *root = merge_file(loader, json, add_scope(loader, json, NULL));
  return mote_load_stopped(loader) ? NULL : root;
}
