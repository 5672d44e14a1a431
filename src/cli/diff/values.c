/* Tells a change to a value from a change to how it is written. */
#include "cli/diff/diff.h"

#include "asset/assets.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/number.h"
#include "base/path.h"
#include "edit/values.h"
#include "manual/manual.h"
#include "project/file_kind.h"

#include <string.h>

#define LARGEST_FILE ((size_t)512 << 20)

static uint64_t hash_file(uint64_t hash, const char *path) {
  mote_file file;
  if (!mote_file_read(NULL, path, LARGEST_FILE, &file, &(mote_asset_error){0})) {
    return hash;
  }
  hash = mote_hash_bytes(hash + 1, file.data, file.size);
  mote_file_release(&file);
  return hash;
}

/* Of the file that an item names, and of a model's other files too. 0 if it names none. */
static uint64_t hash_named(mote_arena *arena, const mote_item *item,
                           const mote_load_options *load) {
  const char *path = item->text ? mote_path_beside(arena, item->scope->path, item->text) : NULL;
  uint64_t hash = path ? hash_file(0, path) : 0;
  mote_mesh mesh = {0};
  if (hash && mote_file_kind_of(path) == MOTE_FILE_MODEL &&
      load->load_mesh(load->user, path, &mesh, &(mote_asset_error){0})) {
    for (size_t i = 0; i < mesh.other_path_count; i++) {
      hash = hash_file(hash, mesh.other_paths[i]);
    }
    mote_asset_release(&mesh.owner);
  }
  uint64_t parts = 0;
  bool any = false;
  for (int i = 0; i < item->count; i++) {
    uint64_t part = hash_named(arena, item->children[i], load);
    any |= part != 0;
    if (!part) { /* such as a built-in sprite among files */
      mote_text json = {0};
      mote_item_json(item->children[i], &json);
      part = mote_hash_bytes(0, mote_text_string(&json), json.length);
      mote_text_destroy(&json);
    }
    parts = mote_hash64(parts + 1, part);
  }
  return any ? parts : hash;
}

static bool names_files(const mote_field *field) {
  return field && ((field->kind >= MOTE_FIELD_TEXTURE && field->kind <= MOTE_FIELD_BACKDROP) ||
                   field->kind == MOTE_FIELD_PATH || field->kind == MOTE_FIELD_PATHS);
}

/* Spaces mean nothing in an expression, and a colour has several spellings. */
static bool same_expression(const char *a, const char *b) {
  double left[4], right[4];
  if (*a == '#' && *b == '#' && mote_hex_color_parse(a + 1, left) &&
      mote_hex_color_parse(b + 1, right)) {
    return left[0] == right[0] && left[1] == right[1] && left[2] == right[2] && left[3] == right[3];
  }
  for (;; a++, b++) {
    a += strspn(a, " \t\n");
    b += strspn(b, " \t\n");
    if (*a != *b || !*a) {
      return *a == *b;
    }
  }
}

static bool same_formula(const cJSON *a, const cJSON *b) {
  if (!a || !b || !a->child || (a->type & 0xff) != (b->type & 0xff)) {
    return a && b && cJSON_IsString(a) && cJSON_IsString(b)
               ? same_expression(a->valuestring, b->valuestring)
               : mote_value_equal(a, b);
  }
  const cJSON *other = b->child;
  for (const cJSON *part = a->child; part; part = part->next, other = other->next) {
    if (!other || !same_formula(part, part->string ? mote_json_member(b, part->string) : other)) {
      return false;
    }
  }
  return !other;
}

/* NULL unless the loader has made plain numbers of it. */
static const mote_value *constants_of(const mote_field *field, const mote_item *item,
                                      const void *object) {
  bool stored = field && object && (item || !(field->flags & MOTE_FIELD_NO_DEFAULT));
  bool is_word = stored && item && item->text && mote_choice_find(field->choices, item->text) >= 0;
  const mote_value *values = stored && !is_word ? mote_field_values(field, object) : NULL;
  for (int part = 0; values && part < mote_field_part_count(field); part++) {
    if (values[part].program) {
      return NULL;
    }
  }
  return values;
}

static const char *json_of(mote_arena *arena, const mote_field *field, const mote_item *item,
                           const void *object) {
  mote_text text = {0};
  char json[96] = "";
  if (item) {
    mote_item_json(item, &text);
  } else if (field) {
    mote_resolved_default(field, object ? (const char *)object + field->offset : NULL, json,
                          sizeof json);
  }
  mote_text_add(&text, json);
  return mote_keep(arena, &text);
}

bool mote_diff_same_value(const mote_field *field, const mote_item *const items[2],
                          const void *const objects[2], const mote_load_options *load) {
  mote_arena arena = {0};
  const mote_value *constants[2];
  const cJSON *values[2];
  uint64_t files[2];
  for (int side = 0; side < 2; side++) {
    constants[side] = constants_of(field, items[side], objects[side]);
    values[side] = mote_value_parse(&arena, json_of(&arena, field, items[side], objects[side]));
    files[side] = items[side] && names_files(field) ? hash_named(&arena, items[side], load) : 0;
  }
  bool same = true;
  if (constants[0] && constants[1]) {
    for (int part = 0; part < mote_field_part_count(field); part++) {
      same &= constants[0][part].constant == constants[1][part].constant;
    }
  } else if (files[0] || files[1]) {
    same = files[0] == files[1];
  } else {
    bool is_text = field && field->kind == MOTE_FIELD_TEXT;
    same = (is_text ? mote_value_equal : same_formula)(values[0], values[1]) &&
           same_expression(mote_diff_bindings(&arena, field, items[0]),
                           mote_diff_bindings(&arena, field, items[1]));
  }
  mote_arena_destroy(&arena);
  return same;
}

void mote_diff_spell(const mote_field *field, const mote_item *item, const void *object,
                     mote_text *out) {
  mote_arena arena = {0};
  const char *json = json_of(&arena, field, item, object);
  const mote_value *constants = constants_of(field, item, object);
  if (!item && !*json) {
    mote_text_printf(out, "(%s)", field && field->default_note ? field->default_note : "none");
  } else if (item && item->text && constants && mote_field_part_count(field) == 1) {
    mote_text_printf(out, "%s (%s)", json, mote_number_rounded(constants->constant, 6).text);
  } else {
    mote_text_printf(out, "%s%s", json, item ? "" : " (default)");
  }
  mote_arena_destroy(&arena);
}
