/* Fills structs from the merged tree, a table at a time. */
#include "effect/load/read.h"

#include "base/hash.h"

#include <string.h>

enum { MOST_TYPES = 32 };

bool mote_read_parts(mote_reading *reading, const mote_item *item, uint32_t salt,
                     mote_parts *parts) {
  const mote_field *field = reading->field;
  if (mote_field_part_count(field) == 4) {
    reading->min = 0;
    reading->max = 1;
  }
  bool has_keys = mote_item_get(item, "keys") || (item->kind == MOTE_ITEM_LIST && item->count &&
                                                  item->children[0]->kind == MOTE_ITEM_LIST);
  switch (field->kind) {
  case MOTE_FIELD_VECTOR: return mote_read_xyz(reading, item, salt, parts);
  case MOTE_FIELD_UV: return mote_read_uv(reading, item, salt, parts);
  case MOTE_FIELD_VECTOR_CURVE: return mote_read_vector_curve(reading, item, salt, parts);
  case MOTE_FIELD_BACKDROP:
  case MOTE_FIELD_COLOR: return mote_read_color(reading, item, salt, parts);
  case MOTE_FIELD_GRADIENT: return mote_read_gradient(reading, item, salt, parts);
  case MOTE_FIELD_CURVE: return mote_read_curve(reading, item, salt, parts);
  case MOTE_FIELD_RANGE:
    if (has_keys && mote_field_takes_curves(field)) {
      return mote_read_curve(reading, item, salt, parts);
    }
    parts->part[0] = mote_read_range(reading, item, salt);
    break;
  default:
    parts->part[0] = field->kind == MOTE_FIELD_SWITCH && item->kind == MOTE_ITEM_BOOL
                         ? mote_expr_constant(&reading->loader->builder, cJSON_IsTrue(item->json))
                         : mote_read_number(reading, item, salt);
  }
  return parts->part[0];
}

/* A reader also fails when the builder does, and that alone has not been reported. */
void mote_read_values(mote_loader *loader, const mote_field *field, const mote_item *item,
                      mote_value *values, uint32_t salt) {
  int count = mote_field_part_count(field);
  for (int i = 0; i < count; i++) {
    values[i] = (mote_value){.constant = field->initial[i]};
  }
  if (!item || mote_choice_find(field->choices, item->text) >= 0) {
    return;
  }
  mote_reading reading = mote_reading_of(loader, field);
  mote_parts parts = {0};
  bool read = mote_read_parts(&reading, item, mote_hash_text(salt, field->key), &parts);
  if (!read && mote_report_error_count(loader->report)) {
    return;
  }
  for (int i = 0; i < count; i++) {
    mote_compile_value(&reading, item, parts.part[i], &values[i]);
  }
}

static double read_constant(mote_loader *loader, const mote_field *field, const mote_item *item) {
  mote_reading reading = mote_reading_of(loader, field);
  double value = 0;
  return item && mote_read_literal(&reading, item, &value) ? value : field->initial[0];
}

static bool expect(mote_loader *loader, const mote_field *field, const mote_item *item,
                   mote_item_kind kind, const char *expected) {
  if (!item) {
    return false;
  }
  bool matches = item->kind == kind;
  if (!matches) {
    mote_reading reading = mote_reading_of(loader, field);
    mote_report_wrong_type(&reading, item, expected);
  }
  return matches;
}

bool mote_expect_object(mote_loader *loader, const mote_field *field, const mote_item *item) {
  return expect(loader, field, item, MOTE_ITEM_OBJECT, "an object");
}

unsigned mote_read_word(mote_loader *loader, const mote_field *field, const mote_item *item) {
  int choice = item ? mote_choice_find(field->choices, item->text) : (int)field->initial[0];
  if (choice < 0 && item) {
    mote_report_unknown_word(loader, item, field->choices, field->key);
  }
  return (unsigned)(choice < 0 ? field->initial[0] : choice);
}

static const char *read_text(mote_loader *loader, const mote_field *field, const mote_item *item) {
  if (!item || !expect(loader, field, item, MOTE_ITEM_TEXT, "text in quotes")) {
    return field->default_text;
  }
  mote_load_spend(loader, item, strlen(item->text) / 64);
  return mote_arena_string(&loader->effect->arena, item->text);
}

static void read_asset(mote_loader *loader, const mote_field *field, const mote_item *item,
                       void *member) {
  bool generated = field->table && mote_item_is(item, MOTE_ITEM_OBJECT);
  const char *path = item && !generated ? mote_read_path(loader, item, field->key) : NULL;
  if (field->kind == MOTE_FIELD_MESH) {
    *(mote_mesh_ref *)member = mote_load_mesh(loader, item, path);
  } else if (field->kind == MOTE_FIELD_SOUND) {
    *(mote_sound_ref *)member = mote_load_sound(loader, item, path);
  } else {
    *(mote_image_ref *)member = mote_load_image(loader, item, path);
  }
}

static void read_backdrop(mote_loader *loader, const mote_field *field, const mote_item *item,
                          mote_backdrop *backdrop) {
  bool is_path =
      item && item->text && !mote_looks_like_color(loader, item) && strpbrk(item->text, "./:\\");
  mote_read_values(loader, field, is_path ? NULL : item, backdrop->color.part, 0);
  read_asset(loader, field, is_path ? item : NULL, &backdrop->image);
}

static void store_pointer(void *member, const void *pointer) {
  memcpy(member, &pointer, sizeof pointer);
}

/* A typed table's own rows are counted as the most that there is room for. */
static void *allocate(mote_loader *loader, const mote_item *item, const mote_table *table,
                      size_t count) {
  size_t rows = table->field_count + (table->type_keys ? MOTE_OWN_VALUES : 0);
  return mote_load_spend(loader, item, count * (table->size / 64 + rows / 4))
             ? mote_arena_array(&loader->effect->arena, count, table->size)
             : NULL;
}

static void read_optional(mote_loader *loader, const mote_field *field, const mote_item *item,
                          void *member, uint32_t salt) {
  if (item && item->kind != MOTE_ITEM_BOOL && mote_expect_object(loader, field, item)) {
    void *object = allocate(loader, item, field->table, 1);
    if (object) {
      mote_read_object(loader, field, item, object, salt);
      store_pointer(member, object);
    }
  }
}

/* A typed entry is salted by its type and not its index, so that adding one leaves the rest. */
static uint32_t entry_salt(const mote_loader *loader, const mote_table *table,
                           const mote_item *entry, uint32_t salt, uint32_t seen[MOST_TYPES]) {
  int type = mote_item_type(entry, table);
  if (type < 0) {
    return mote_hash_mix(salt, seen[MOST_TYPES - 1]++);
  }
  uint32_t node_salt = mote_hash_mix(salt, loader->nodes[loader->node].seed);
  return mote_hash_mix(mote_hash_text(node_salt, table->fields[0].choices[type].name),
                       seen[type]++);
}

static void read_many(mote_loader *loader, const mote_field *field, const mote_item *item,
                      char *object, uint32_t salt) {
  bool is_map = field->kind == MOTE_FIELD_MAP;
  if (!item || !(is_map ? mote_expect_object(loader, field, item)
                        : expect(loader, field, item, MOTE_ITEM_LIST, "a list"))) {
    return;
  }
  char *entries = allocate(loader, item, field->table, (size_t)item->count);
  uint32_t seen[MOST_TYPES] = {0};
  int count = 0;
  for (int i = 0; entries && i < item->count && !mote_load_stopped(loader); i++) {
    const mote_item *child = item->children[i];
    if ((is_map && child->kind == MOTE_ITEM_NULL) || !mote_expect_object(loader, field, child)) {
      continue;
    }
    char *entry = entries + (size_t)count++ * field->table->size;
    if (is_map) {
      const char *name = mote_arena_string(&loader->effect->arena, child->key);
      store_pointer(entry, name ? name : "");
    }
    mote_read_object(loader, field, child, entry,
                     entry_salt(loader, field->table, child, salt, seen));
  }
  store_pointer(object + field->offset, entries);
  memcpy(object + field->count_offset, &count, sizeof count);
}

static const mote_texture *read_texture(mote_loader *loader, const mote_field *field,
                                        const mote_item *item) {
  if (item) {
    return mote_read_texture(loader, field, item);
  }
  return field->flags & MOTE_FIELD_LATE_DEFAULT ? NULL : mote_default_texture(loader, field);
}

static void check_unstored(mote_loader *loader, const mote_field *field, const mote_item *item) {
  if (field->kind == MOTE_FIELD_TEXT) {
    expect(loader, field, item, MOTE_ITEM_TEXT, "text in quotes");
  } else if (field->kind == MOTE_FIELD_INTEGER || field->kind == MOTE_FIELD_CONSTANT) {
    read_constant(loader, field, item);
  }
}

static void read_field(mote_loader *loader, const mote_field *field, const mote_item *item,
                       char *object, uint32_t salt) {
  void *member = object + field->offset;
  switch (field->kind) {
  case MOTE_FIELD_CONSTANT: *(double *)member = read_constant(loader, field, item); break;
  case MOTE_FIELD_INTEGER: *(int *)member = (int)read_constant(loader, field, item); break;
  case MOTE_FIELD_BOOL:
    *(bool *)member = expect(loader, field, item, MOTE_ITEM_BOOL, "true or false")
                          ? cJSON_IsTrue(item->json)
                          : field->initial[0] != 0;
    break;
  case MOTE_FIELD_ENUM: *(unsigned *)member = mote_read_word(loader, field, item); break;
  case MOTE_FIELD_TEXT: *(const char **)member = read_text(loader, field, item); break;
  case MOTE_FIELD_TEXTURE:
    *(const mote_texture **)member = read_texture(loader, field, item);
    break;
  case MOTE_FIELD_IMAGE:
  case MOTE_FIELD_MESH:
  case MOTE_FIELD_SOUND: read_asset(loader, field, item, member); break;
  case MOTE_FIELD_VECTOR_FIELD:
    store_pointer(member, item ? mote_load_vector_field(loader, item, field->key) : NULL);
    break;
  case MOTE_FIELD_BACKDROP: read_backdrop(loader, field, item, member); break;
  case MOTE_FIELD_OBJECT:
    mote_read_object(loader, field, mote_expect_object(loader, field, item) ? item : NULL, member,
                     mote_hash_text(salt, field->key));
    break;
  case MOTE_FIELD_OPTIONAL:
    read_optional(loader, field, item, member, mote_hash_text(salt, field->key));
    break;
  case MOTE_FIELD_LIST:
  case MOTE_FIELD_MAP:
    read_many(loader, field, item, object, mote_hash_text(salt, field->key));
    break;
  default: mote_read_values(loader, field, item, member, salt);
  }
}

static void report_missing(mote_loader *loader, const mote_table *table, const mote_field *field,
                           const mote_item *item) {
  mote_load_error(loader, item, MOTE_CODE_MISSING_KEY, "this %s needs \"%s\"", table->name,
                  field->key);
  if (field->instead) {
    mote_load_help(loader, "for example, \"%s\": %s; or give \"%s\" in its place", field->key,
                   field->example, field->instead);
  } else if (field->example) {
    mote_load_help(loader, "for example, \"%s\": %s", field->key, field->example);
  } else if (field->choices) {
    mote_suggest_choice(loader, item, "", field->choices);
  }
}

void mote_read_rows(mote_loader *loader, const mote_table *table, const mote_item *item,
                    void *object, uint32_t salt) {
  int type = mote_item_type(item, table);
  if (item && !mote_load_spend(loader, item, (size_t)item->count * table->field_count / 256)) {
    item = NULL;
  }
  for (mote_rows rows = mote_rows_of(table, type); mote_rows_next(&rows);) {
    const mote_field *field = rows.field;
    if (field->types && type < 0) {
      continue;
    }
    const mote_item *value = mote_item_get(item, field->key);
    const mote_item *other = field->instead ? mote_item_get(item, field->instead) : NULL;
    if (value && other) {
      mote_load_key_error(loader, other, MOTE_CODE_CONFLICTING_KEYS,
                          "this %s has both \"%s\" and \"%s\"", table->name, field->key,
                          other->key);
      mote_load_help(loader, "give each an entry of its own in the list");
    }
    if (item && !value && !other && (field->flags & MOTE_FIELD_REQUIRED) &&
        !(mote_item_lost_base(item) && item->merges)) {
      report_missing(loader, table, field, item);
    }
    if (field->flags & MOTE_FIELD_UNSTORED) {
      check_unstored(loader, field, value);
    } else {
      read_field(loader, field, value, object, salt);
    }
  }
}

int mote_check_object(mote_loader *loader, const mote_table *table, const mote_item *item) {
  char nothing = 0;
  mote_read_object(loader, &(mote_field){.table = table}, item, &nothing, 0);
  return mote_item_type(item, table);
}

void mote_read_object(mote_loader *loader, const mote_field *field, const mote_item *item,
                      void *object, uint32_t salt) {
  const mote_table *table = field->table;
  /* The patch of a file that could not be read may rely on that file's `type`. */
  bool type_lost = mote_item_lost_base(item) && table->typed && !mote_item_get(item, "type");
  mote_check_keys(loader, item, &table, 1, type_lost ? -1 : mote_item_type(item, table));
  mote_read_rows(loader, table, item, object, salt);
  if (table->finish && !mote_load_stopped(loader)) {
    loader->salt = salt;
    table->finish(loader, item, object);
  }
  const mote_type_keys *own =
      table->type_keys ? table->type_keys[mote_object_type(table, object)] : NULL;
  if (own && own->finish && !mote_load_stopped(loader)) {
    loader->salt = salt;
    own->finish(loader, item, object);
  }
}
