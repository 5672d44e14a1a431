/* Text that stands for a number, and the names that it may use. */
#include "effect/load/read.h"
#include "effect/vocabulary.h"

#include "base/hash.h"

#include <string.h>

typedef struct names {
  mote_loader *loader;
  const mote_item *item;
  struct mote_surface_builder *surface; /* NULL unless the key is read for each point */
} names;

uint32_t mote_when_allows(mote_when when) {
  switch (when) {
  case MOTE_WHEN_DRAW: return MOTE_ALLOW_STEP | MOTE_READS(MOTE_INPUT_SEED);
  case MOTE_WHEN_BIRTH: return MOTE_ALLOW_BIRTH;
  case MOTE_WHEN_LIFE: return MOTE_ALLOW_LIFE;
  case MOTE_WHEN_VERTEX:
  case MOTE_WHEN_PIXEL: return MOTE_ALLOW_LIFE | MOTE_READS_SURFACE;
  case MOTE_WHEN_LENGTH:
    return MOTE_ALLOW_STEP | MOTE_READS(MOTE_INPUT_SEED) | MOTE_READS(MOTE_INPUT_LIFE);
  default: return MOTE_ALLOW_STEP;
  }
}

bool mote_scope_sees(const mote_scope *reader, const mote_item *declared) {
  for (; declared; declared = declared->replaced) {
    for (const mote_scope *scope = declared->scope; scope; scope = scope->parent) {
      if (scope == reader) {
        return true;
      }
    }
  }
  return false;
}

/* The slot of a var, which does not count those that are `null`; or -1. */
static int find_var(const names *known, const char *name) {
  const mote_loader *loader = known->loader;
  int slot = 0;
  for (int i = 0; i < loader->vars_ready && slot < MOTE_MAX_VARS; i++) {
    const mote_item *var = loader->vars->children[i];
    if (var->kind != MOTE_ITEM_NULL) {
      if (strcmp(var->key, name) == 0 && mote_scope_sees(known->item->scope, var)) {
        return slot;
      }
      slot++;
    }
  }
  return -1;
}

/* A param that `set` has made a constant is one more number of the artist's. One that it has made
 * an expression gains a 0 of its own, or two that were set alike would become one node. */
static mote_expr_symbol use_param(mote_loader *loader, const mote_binding *binding,
                                  const char *name) {
  mote_expr_symbol symbol = *mote_load_use(loader, binding);
  for (int i = 0; loader->builder.tunable && i < symbol.part_count; i++) {
    double value = 0;
    if (mote_expr_is_constant(symbol.part[i], &value)) {
      symbol.part[i] = mote_expr_constant(&loader->builder, value);
    } else if (binding->param < 0) {
      uint32_t tag = mote_salt_of_part(mote_hash_text(0, name), i) | 1u << 31;
      symbol.part[i] = mote_expr_add(&loader->builder, symbol.part[i],
                                     mote_expr_tagged_zero(&loader->builder, tag));
    }
  }
  return symbol;
}

static bool resolve(void *user, const char *name, mote_expr_symbol *symbol) {
  const names *known = user;
  if (known->surface && mote_surface_resolve_own(known->surface, known->item, name, symbol)) {
    return true;
  }
  int var = find_var(known, name);
  if (var >= 0) {
    *symbol =
        (mote_expr_symbol){.part = {mote_expr_var(&known->loader->builder, var)}, .part_count = 1};
    return true;
  }
  const mote_binding *binding = mote_load_binding(known->loader, known->item, name);
  if (binding) {
    *symbol = use_param(known->loader, binding, name);
  }
  return binding || (known->surface && mote_surface_resolve_point(known->surface, name, symbol));
}

static const char *name_at(void *user, int index) {
  const names *known = user;
  const mote_loader *loader = known->loader;
  if (mote_report_is_full(loader->report)) {
    return NULL;
  }
  const char *of_surface = known->surface ? mote_surface_name_at(known->surface, &index) : NULL;
  if (of_surface) {
    return of_surface;
  }
  if (index < loader->vars_ready) {
    const mote_item *var = loader->vars->children[index];
    return mote_scope_sees(known->item->scope, var) ? var->key : "";
  }
  const mote_item *params = known->item->scope->params;
  index -= loader->vars_ready;
  return mote_item_is(params, MOTE_ITEM_OBJECT) && index < params->count
             ? params->children[index]->key
             : NULL;
}

static void report_fault(mote_loader *loader, const mote_item *item, const mote_expr_error *error) {
  static const mote_code codes[] = {[MOTE_EXPR_SYNTAX] = MOTE_CODE_BAD_EXPRESSION,
                                    [MOTE_EXPR_UNKNOWN_NAME] = MOTE_CODE_UNKNOWN_NAME,
                                    [MOTE_EXPR_NOT_ALLOWED] = MOTE_CODE_NAME_NOT_READY,
                                    [MOTE_EXPR_LIMIT] = MOTE_CODE_LIMIT};
  if (error->fault == MOTE_EXPR_UNKNOWN_NAME && mote_item_lost_base(item)) {
    return;
  }
  mote_span span = mote_json_string_span(item->scope->json, item->json, error->offset,
                                         error->offset + error->length);
  const char *name =
      error->fault == MOTE_EXPR_UNKNOWN_NAME
          ? mote_arena_text(loader->scratch, item->text + error->offset, error->length)
          : NULL;
  if (name && mote_surface_explain_name(loader, item, span, name)) {
    return;
  }
  mote_load_error_at(loader, item, span, codes[error->fault], "%s", error->message);
  if (error->help[0]) {
    mote_load_help(loader, "%s", error->help);
  }
}

static bool has_decimal_comma(const char *text) {
  size_t sign = text[0] == '-';
  size_t whole = strspn(text + sign, "0123456789");
  const char *comma = text + sign + whole;
  return whole && *comma == ',' && comma[1] && !comma[1 + strspn(comma + 1, "0123456789")];
}

static void report_decimal_comma(mote_loader *loader, const mote_item *item) {
  const char *comma = strchr(item->text, ',');
  int whole = (int)(comma - item->text);
  mote_load_error(loader, item, MOTE_CODE_DECIMAL_COMMA, "a number has a comma in it");
  /* "1,000" may be a thousand. */
  if (strlen(comma + 1) == 3 && item->text[0] != '0') {
    mote_load_help(loader, "write %.*s.%s or %.*s%s", whole, item->text, comma + 1, whole,
                   item->text, comma + 1);
  } else {
    mote_load_cure(loader, item, "%.*s.%s", whole, item->text, comma + 1);
  }
}

/* A slip in one of the words that a key takes would otherwise read as an unknown name. */
static bool is_near_word(const mote_reading *reading, const mote_item *item) {
  mote_closest closest = {.word = item->text};
  for (const mote_choice *choice = reading->field->choices; choice && choice->name; choice++) {
    mote_closest_offer(&closest, choice->name);
  }
  return closest.best || (reading->field->choices && mote_synonym_next(item->text, NULL));
}

/* The manual's word for an absent key, such as "endless", or a word for the same. */
static bool means_absent(const mote_field *field, const char *text) {
  const mote_synonym *synonym = mote_synonym_next(text, NULL);
  bool boundless = strcmp(synonym ? synonym->ours : text, "forever") == 0;
  return field->default_note &&
         (strcmp(field->default_note, text) == 0 || (boundless && field->initial[0] > MOTE_HUGE));
}

const mote_expr *mote_read_expression(const mote_reading *reading, const mote_item *item,
                                      uint32_t salt) {
  mote_loader *loader = reading->loader;
  size_t length = strlen(item->text);
  if (!mote_load_spend(loader, item, length > MOTE_EXPR_MAX_LENGTH ? 0 : length / 2)) {
    return NULL;
  }
  if (has_decimal_comma(item->text)) {
    report_decimal_comma(loader, item);
    return NULL;
  }
  names known = {loader, item, reading->field->when >= MOTE_WHEN_VERTEX ? loader->surface : NULL};
  mote_expr_scope scope = {mote_when_allows(reading->field->when), salt, &known, resolve, name_at};
  if (reading->constant) {
    scope = (mote_expr_scope){0};
  }
  mote_expr_error error = {0};
  const mote_expr *node = mote_expr_parse(&loader->builder, item->text, &scope, &error);
  /* A layer or var that has no value has had its own mistake reported. */
  if (node || (known.surface && error.fault == MOTE_EXPR_LIMIT && !loader->builder.failure &&
               mote_report_error_count(loader->report))) {
    return node;
  }
  const mote_field *field = reading->field;
  bool unknown = error.fault == MOTE_EXPR_UNKNOWN_NAME;
  if (unknown && !item->key && field->choices &&
      mote_choice_find(field->choices, item->text) >= 0) {
    mote_load_error(loader, item, MOTE_CODE_WRONG_TYPE, "\"%s\" cannot be part of a list",
                    item->text);
    mote_load_help(loader, "give numbers here, or write \"%s\": \"%s\"", field->key, item->text);
  } else if (unknown && is_near_word(reading, item)) {
    mote_report_unknown_word(loader, item, field->choices, field->key);
  } else if (unknown && means_absent(field, item->text)) {
    mote_load_error(loader, item, MOTE_CODE_UNKNOWN_VALUE, "\"%s\" cannot be \"%s\"", field->key,
                    item->text);
    mote_load_help(loader, "leave the key out for its default: %s", field->default_note);
  } else {
    report_fault(loader, item, &error);
  }
  return NULL;
}

bool mote_read_param_name(const mote_reading *reading, const mote_item *item, int count,
                          mote_parts *parts) {
  const mote_binding *binding = item->text && !reading->constant
                                    ? mote_load_binding(reading->loader, item, item->text)
                                    : NULL;
  if (!binding || binding->symbol.part_count != count) {
    return false;
  }
  mote_expr_symbol symbol = use_param(reading->loader, binding, item->text);
  memcpy(parts->part, symbol.part, sizeof parts->part);
  return true;
}

void mote_compile_value(const mote_reading *reading, const mote_item *item, const mote_expr *node,
                        mote_value *value) {
  mote_loader *loader = reading->loader;
  size_t held = loader->effect->arena.size + loader->scratch->size;
  bool at_birth = reading->field->when == MOTE_WHEN_BIRTH;
  if (mote_load_stopped(loader)) {
    return;
  }
  if (!mote_expr_compile(&loader->builder, node, reading->min, reading->max, at_birth, value)) {
    mote_load_error(loader, item, MOTE_CODE_LIMIT, "%s", loader->builder.failure);
    loader->halted = true;
  }
  /* A short name can stand for a long `set` expression, so the text is no measure of the cost. */
  mote_load_spend(loader, item, (loader->effect->arena.size + loader->scratch->size - held) / 64);
}
