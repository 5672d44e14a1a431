/* Reads the keys of a surface as nodes, and joins nodes by formulas. */
#include "effect/load/surface.h"

#include "base/assert.h"
#include "base/hash.h"

#include <string.h>

typedef struct formula_names {
  const char *names; /* with ", " between them */
  const mote_expr *const *nodes;
} formula_names;

static bool find_in_formula(void *user, const char *name, mote_expr_symbol *symbol) {
  const formula_names *known = user;
  const mote_expr *const *node = known->nodes;
  for (const char *at = known->names; *at; node++) {
    size_t length = strcspn(at, ",");
    if (length == strlen(name) && memcmp(at, name, length) == 0) {
      symbol->part[0] = *node;
      return true;
    }
    at += length + strspn(at + length, ", ");
  }
  MOTE_ASSERT(false); /* a formula names only what it is given */
  return false;
}

const mote_expr *mote_formula(mote_expr_builder *builder, const char *text, const char *names,
                              const mote_expr *const *nodes) {
  formula_names known = {names, nodes};
  mote_expr_scope scope = {.allowed = UINT32_MAX, .user = &known, .resolve = find_in_formula};
  mote_expr_error error;
  bool tunable = builder->tunable;
  builder->tunable = false;
  const mote_expr *node = mote_expr_parse(builder, text, &scope, &error);
  builder->tunable = tunable;
  return node;
}

mote_surface_keys mote_keys_inside(const mote_surface_keys *outer, const char *key) {
  mote_loader *loader = outer->s->loader;
  const mote_field *field = mote_table_find(outer->table, key, outer->type);
  const mote_item *item = mote_item_get(outer->item, key);
  mote_surface_keys keys = {outer->s, field->table, NULL, -1, mote_hash_text(outer->salt, key)};
  if (item && item->kind != MOTE_ITEM_BOOL && mote_expect_object(loader, field, item)) {
    keys.item = item;
    keys.type = mote_check_object(loader, field->table, item);
  }
  return keys;
}

/* A result is held to its key's range, which also turns NaN into the low end. */
static const mote_expr *limited(mote_expr_builder *builder, const mote_expr *node, double min,
                                double max) {
  node = min > -MOTE_HUGE ? mote_expr_max(builder, node, mote_expr_literal(builder, min)) : node;
  return max < MOTE_HUGE ? mote_expr_min(builder, node, mote_expr_literal(builder, max)) : node;
}

mote_parts mote_read_surface_key(mote_loader *loader, const mote_field *field,
                                 const mote_item *item, uint32_t salt, const mote_expr *along) {
  mote_expr_builder *builder = &loader->builder;
  mote_reading reading = mote_reading_of(loader, field);
  reading.along = along;
  mote_parts parts = {0};
  if (item && !mote_read_parts(&reading, item, mote_hash_text(salt, field->key), &parts)) {
    return (mote_parts){0};
  }
  for (int i = 0; i < mote_field_part_count(field); i++) {
    parts.part[i] = item ? limited(builder, parts.part[i], reading.min, reading.max)
                         : mote_expr_literal(builder, field->initial[i]);
  }
  return parts;
}

mote_parts mote_keys_parts(const mote_surface_keys *keys, const char *key, const mote_expr *along) {
  return mote_read_surface_key(keys->s->loader, mote_table_find(keys->table, key, keys->type),
                               mote_item_get(keys->item, key), keys->salt, along);
}

const mote_expr *mote_keys_number(const mote_surface_keys *keys, const char *key) {
  return mote_keys_parts(keys, key, NULL).part[0];
}

unsigned mote_keys_word(const mote_surface_keys *keys, const char *key) {
  return mote_read_word(keys->s->loader, mote_table_find(keys->table, key, keys->type),
                        mote_item_get(keys->item, key));
}
