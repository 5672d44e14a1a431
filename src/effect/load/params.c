/* Gives each file's params their meaning: a slot of the effect, a `set` value, or the default. */
#include "effect/load/finish.h"
#include "effect/load/read.h"
#include "effect/tables/tables.h"

#include "base/hash.h"
#include "base/maths.h"
#include "base/number.h"

#include <string.h>

/* A param as it is read: the default keeps its full precision for the files that extend it. */
typedef struct declaration {
  mote_param param;
  mote_parts initial;
  double min, max;
} declaration;

void mote_load_check_name(mote_loader *loader, const mote_item *item) {
  const char *c = item->key;
  while (mote_is_letter(*c) || *c == '_' || (c > item->key && mote_is_digit(*c))) {
    c++;
  }
  if (*c || c == item->key) {
    mote_load_key_error(loader, item, MOTE_CODE_BAD_NAME, "an expression could not name \"%s\"",
                        item->key);
    mote_load_help(loader, "use the letters a to z, digits and underscores, with no digit first");
  }
}

static bool read_as(const mote_reading *reading, const mote_item *item, mote_param_kind kind,
                    mote_parts *parts) {
  uint32_t salt = mote_hash_text(0, reading->field->key);
  if (kind == MOTE_PARAM_NUMBER) {
    parts->part[0] = mote_read_number(reading, item, salt);
    return parts->part[0];
  }
  return (kind == MOTE_PARAM_VECTOR ? mote_read_xyz : mote_read_color)(reading, item, salt, parts);
}

static mote_param_kind kind_by_default(mote_loader *loader, const mote_item *item) {
  if (item->kind == MOTE_ITEM_LIST) {
    return item->count == 4 ? MOTE_PARAM_COLOR : MOTE_PARAM_VECTOR;
  }
  return item->kind == MOTE_ITEM_OBJECT || mote_looks_like_color(loader, item) ? MOTE_PARAM_COLOR
                                                                               : MOTE_PARAM_NUMBER;
}

static double read_limit(mote_loader *loader, const mote_item *param, const char *key,
                         double absent) {
  const mote_item *item = mote_item_get(param, key);
  mote_reading reading = mote_reading_of(loader, mote_table_find(&mote_param_table, key, -1));
  double limit = absent;
  return item && mote_read_literal(&reading, item, &limit) ? limit : absent;
}

void mote_finish_param(mote_loader *loader, const mote_item *item, void *object) {
  declaration *declared = object;
  mote_param *param = &declared->param;
  declared->min = read_limit(loader, item, "min", -INFINITY);
  declared->max = read_limit(loader, item, "max", INFINITY);
  if (declared->min > declared->max) {
    mote_load_error(loader, mote_item_get(item, "min"), MOTE_CODE_CONFLICTING_KEYS,
                    "\"min\" is above \"max\"");
    declared->min = -INFINITY;
    declared->max = INFINITY;
  }
  param->min = (float)declared->min;
  param->max = (float)declared->max;
  const mote_item *initial = mote_item_get(item, "default");
  if (!initial) {
    return;
  }
  param->kind = kind_by_default(loader, initial);
  mote_reading reading = mote_reading_of(loader, &mote_param_table.fields[0]);
  reading.min = fmax(reading.min, declared->min);
  reading.max = fmin(reading.max, declared->max);
  reading.constant = true;
  if (!read_as(&reading, initial, param->kind, &declared->initial)) {
    declared->initial = (mote_parts){0};
  }
}

static declaration read_declaration(mote_loader *loader, const mote_item *item) {
  declaration declared = {.min = -INFINITY, .max = INFINITY};
  mote_load_check_name(loader, item);
  if (item->kind == MOTE_ITEM_OBJECT) {
    mote_read_object(loader, mote_node_field("params", false), item, &declared, 0);
    return declared;
  }
  mote_span span = mote_item_span(item);
  declared.param.kind = kind_by_default(loader, item);
  mote_load_error(loader, item, MOTE_CODE_WRONG_TYPE, "a param is an object, not %s",
                  mote_json_kind_name(item->json));
  if (item->kind != MOTE_ITEM_BOOL) {
    mote_load_cure(loader, item, "{\"default\": %.*s}", (int)(span.end - span.start),
                   span.source->text + span.start);
  }
  return declared;
}

static double default_part(const declaration *declared, int part) {
  double value = 0;
  if (declared->initial.part[part]) {
    mote_expr_is_constant(declared->initial.part[part], &value);
  }
  value = fmin(fmax(mote_is_nan(value) ? 0 : value, -MOTE_HUGE), MOTE_HUGE);
  return fmin(fmax(value, declared->min), declared->max);
}

static void bind_to_slot(mote_loader *loader, const mote_item *item, declaration *declared,
                         mote_binding *binding) {
  mote_effect *effect = loader->effect;
  binding->param = effect->param_count++;
  declared->param.name = mote_arena_string(&effect->arena, item->key);
  for (int i = 0; i < binding->symbol.part_count; i++) {
    declared->param.default_value[i] = (float)default_part(declared, i);
    binding->symbol.part[i] = mote_expr_param(&loader->builder, binding->param, i);
  }
  loader->params[binding->param] = declared->param;
  loader->param_items[binding->param] = item;
}

static void bind_to_value(mote_loader *loader, const mote_item *value, const declaration *declared,
                          mote_binding *binding) {
  mote_expr_builder *builder = &loader->builder;
  mote_field field = {.key = value->key, .kind = MOTE_FIELD_ANY};
  mote_reading reading = mote_reading_of(loader, &field);
  mote_parts parts = {0};
  if (!read_as(&reading, value, declared->param.kind, &parts)) {
    return;
  }
  for (int i = 0; i < binding->symbol.part_count; i++) {
    const mote_expr *part = parts.part[i];
    double number = 0;
    if (mote_item_number(value, &number) && (number < declared->min || number > declared->max)) {
      mote_load_error(loader, value, MOTE_CODE_CLAMPED, "\"%s\" is held to its %s of %s",
                      value->key, number < declared->min ? "min" : "max",
                      mote_number_double(fmin(fmax(number, declared->min), declared->max)).text);
    }
    if (mote_is_finite(declared->min)) {
      part = mote_expr_max(builder, part, mote_expr_constant(builder, declared->min));
    }
    if (mote_is_finite(declared->max)) {
      part = mote_expr_min(builder, part, mote_expr_constant(builder, declared->max));
    }
    binding->symbol.part[i] = part;
  }
}

static const mote_binding *find_binding(const mote_scope *scope, const char *name) {
  int index = scope->bindings ? mote_item_index(scope->params, name) : -1;
  return index >= 0 && scope->bindings[index].symbol.part_count ? &scope->bindings[index] : NULL;
}

static void bind_param(mote_loader *loader, const mote_scope *scope, const mote_item *item,
                       mote_binding *binding) {
  const mote_item *value = mote_item_get(scope->set, item->key);
  const mote_binding *shared =
      scope->parent && scope->shares_params ? find_binding(scope->parent, item->key) : NULL;
  if (shared && !value) {
    *binding = *shared;
    return;
  }
  declaration declared = read_declaration(loader, item);
  binding->param = -1;
  binding->symbol.part_count = mote_param_parts(&declared.param);
  for (int i = 0; i < binding->symbol.part_count; i++) {
    binding->symbol.part[i] = mote_expr_constant(&loader->builder, default_part(&declared, i));
  }
  if (value) {
    bind_to_value(loader, value, &declared, binding);
  } else if (!scope->parent) {
    bind_to_slot(loader, item, &declared, binding);
  }
}

static void check_set(mote_loader *loader, const mote_scope *scope) {
  if (!scope->set || !mote_expect_object(loader, mote_node_field("set", false), scope->set)) {
    return;
  }
  for (int i = 0; i < scope->set->count && mote_load_spend(loader, scope->set, 4); i++) {
    const mote_item *value = scope->set->children[i];
    if (!mote_item_get(scope->params, value->key) && !scope->lost_base) {
      mote_load_key_error(loader, value, MOTE_CODE_UNKNOWN_NAME, "%s has no param \"%s\"",
                          scope->source->path, value->key);
      mote_load_help(loader, "that file declares no params");
      mote_load_suggest_member(loader, value->key, scope->params);
    }
  }
}

static bool make_slots(mote_loader *loader, size_t count) {
  loader->params = MOTE_ARENA_NEW(&loader->effect->arena, mote_param, count);
  loader->param_items = mote_arena_array(loader->scratch, count, sizeof(void *));
  loader->param_used = MOTE_ARENA_NEW(loader->scratch, bool, count);
  loader->effect->params = loader->params;
  return !mote_load_stopped(loader);
}

static void bind_scope(mote_loader *loader, mote_scope *scope) {
  const mote_item *params = scope->params;
  if (!params || !mote_expect_object(loader, mote_node_field("params", false), params)) {
    return;
  }
  if (params->count > MOTE_MAX_PARAMS) {
    mote_load_key_error(loader, params, MOTE_CODE_LIMIT, "the file is past the limit of %d params",
                        MOTE_MAX_PARAMS);
    loader->halted = true;
  }
  size_t count = (size_t)params->count;
  if (!mote_load_spend(loader, params, count * 4) ||
      (!scope->parent && !make_slots(loader, count))) {
    return;
  }
  mote_binding *bindings = MOTE_ARENA_NEW(loader->scratch, mote_binding, count);
  for (size_t i = 0; bindings && i < count; i++) {
    if (params->children[i]->kind != MOTE_ITEM_NULL) {
      bind_param(loader, scope, params->children[i], &bindings[i]);
    }
  }
  scope->bindings = bindings;
}

void mote_load_bind_params(mote_loader *loader) {
  mote_scope *scope = loader->first_scope;
  for (; scope && !mote_load_stopped(loader); scope = scope->next) {
    bind_scope(loader, scope);
    check_set(loader, scope);
  }
}

void mote_report_set_without_base(mote_loader *loader, const mote_item *set) {
  if (!mote_item_lost_base(set)) {
    mote_load_key_error(loader, set, MOTE_CODE_MISPLACED_KEY, "\"set\" needs \"extends\"");
    mote_load_help(loader, "\"set\" binds the params of an extended file; a file declares its own "
                           "in \"params\"");
  }
}

const mote_binding *mote_load_binding(mote_loader *loader, const mote_item *item,
                                      const char *name) {
  const mote_item *params = item->scope->params;
  mote_load_spend(loader, item, params ? (size_t)params->count / 64 : 0);
  return find_binding(item->scope, name);
}

const mote_expr_symbol *mote_load_use(mote_loader *loader, const mote_binding *binding) {
  if (binding->param >= 0) {
    loader->param_used[binding->param] = true;
  }
  return &binding->symbol;
}

int mote_load_find_param(mote_loader *loader, const mote_item *item, const char *name) {
  const mote_binding *binding = mote_load_binding(loader, item, name);
  if (!binding && !mote_item_lost_base(item)) {
    mote_load_error(loader, item, MOTE_CODE_UNKNOWN_NAME, "there is no param \"%s\"", name);
    mote_load_help(loader, "declare it in \"params\" at the top of this file");
    mote_load_suggest_member(loader, name, item->scope->params);
  }
  return binding ? binding->param : -1;
}
