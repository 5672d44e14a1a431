#include "manual/schema_forms.h"

#include "base/number.h"
#include "effect/expr/expr.h"
#include "os/heap.h"

#include <stdlib.h>
#include <string.h>

static cJSON *parse_literal(char *text) {
  for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
    *quote = '"';
  }
  cJSON *value = mote_put(NULL, NULL, cJSON_Parse(text));
  free(text);
  return value;
}

cJSON *mote_schema_put(cJSON *parent, const char *key, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = mote_heap_vformat(format, arguments);
  va_end(arguments);
  return mote_put(parent, key, parse_literal(text));
}

void mote_schema_members(cJSON *object, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = mote_heap_vformat(format, arguments);
  va_end(arguments);
  cJSON *members = mote_schema_put(NULL, NULL, "{%s}", text);
  for (const cJSON *member = members->child; member; member = member->next) {
    mote_put(object, member->string, cJSON_Duplicate(member, true));
  }
  cJSON_Delete(members);
  free(text);
}

void mote_schema_choices(cJSON *object, const mote_choice *choices) {
  cJSON *names = mote_put_list(object, "enum");
  cJSON *helps = mote_put_list(object, "enumDescriptions");
  for (const mote_choice *choice = choices; choice->name; choice++) {
    mote_put_text(names, NULL, choice->name);
    mote_put_text(helps, NULL, choice->help);
  }
}

/* Clears what makes no difference to this kind, so that equal forms have one name. */
static mote_form simplest(mote_form form) {
  bool has_keys = form.kind >= MOTE_FORM_PAIRS && form.kind <= MOTE_FORM_CURVE;
  form.colors = form.colors && has_keys;
  form.any_time = form.any_time && (form.kind == MOTE_FORM_PAIRS || form.kind == MOTE_FORM_KEYS);
  form.needs_by = form.needs_by && (form.colors || form.kind == MOTE_FORM_COLOR);
  form.draws = form.draws && form.kind > MOTE_FORM_RANGE;
  return form;
}

/* To free. */
static char *name_of(mote_form form) {
  static const char *const names[] = {"plain", "number",       "range", "vector", "pairs",
                                      "keys",  "curve_object", "curve", "color"};
  bool may_draw = form.kind > MOTE_FORM_RANGE;
  bool numeric = !form.colors && form.kind != MOTE_FORM_COLOR;
  bool from = numeric && form.min != -MOTE_HUGE, to = numeric && form.max != MOTE_HUGE;
  mote_number_text min = mote_number_double(form.min), max = mote_number_double(form.max);
  return mote_heap_format("%s%s%s%s%s%s%s%s%s%s", may_draw && !form.draws ? "shared_" : "",
                          form.needs_by ? "ageless_" : "", form.whole ? "whole_" : "",
                          form.colors ? "color_" : "", names[form.kind], form.any_time ? "_by" : "",
                          from ? "_from_" : "", from ? min.text : "", to ? "_to_" : "",
                          to ? max.text : "");
}

static bool is_same(mote_form a, mote_form b) {
  return a.kind == b.kind && a.min == b.min && a.max == b.max && a.whole == b.whole &&
         a.draws == b.draws && a.colors == b.colors && a.any_time == b.any_time &&
         a.needs_by == b.needs_by;
}

cJSON *mote_schema_form(mote_schema *schema, mote_form form, mote_form_kind kind) {
  form.kind = kind == MOTE_FORM_RANGE && !form.draws ? MOTE_FORM_NUMBER : kind;
  form = simplest(form);
  size_t i = 0;
  while (i < schema->form_count && !is_same(schema->forms[i], form)) {
    i++;
  }
  if (i == schema->form_count) {
    schema->forms = mote_heap_grow(schema->forms, schema->form_count, sizeof form);
    schema->forms[schema->form_count++] = form;
  }
  char *name = name_of(form);
  cJSON *reference = mote_schema_put(NULL, NULL, "{'$ref': '#/definitions/%s'}", name);
  free(name);
  return reference;
}

static void add_form(mote_schema *schema, cJSON *list, mote_form form, mote_form_kind kind) {
  mote_put(list, NULL, mote_schema_form(schema, form, kind));
}

static void define_number(cJSON *rule, mote_form form) {
  mote_schema_members(rule, "'type': ['%s', 'string']", form.whole ? "integer" : "number");
  mote_put_number(rule, "minimum", mote_number_double(form.min));
  mote_put_number(rule, "maximum", mote_number_double(form.max));
  if (form.kind == MOTE_FORM_LITERAL) {
    mote_schema_members(
        rule, "'pattern': '^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *$', "
              "'patternErrorMessage': 'This key takes a plain number, not an expression.'");
  } else {
    mote_schema_members(
        rule, "'pattern': '^[^#]', 'patternErrorMessage': 'Write a number or an expression.'");
    mote_put_int(rule, "maxLength", MOTE_EXPR_MAX_LENGTH);
  }
}

static void require_list(cJSON *rule, int fewest, int most) {
  mote_schema_members(rule, "'type': 'array', 'minItems': %d, 'maxItems': %d", fewest, most);
}

static void add_list(cJSON *rules, int fewest, int most, cJSON *items) {
  cJSON *rule = mote_put_object(rules, NULL);
  require_list(rule, fewest, most);
  mote_put(rule, "items", items);
}

static void add_any_number(mote_schema *schema, cJSON *rules, bool unlimited) {
  mote_form form = {.min = unlimited ? -MOTE_HUGE : 0, .max = unlimited ? MOTE_HUGE : 1};
  add_form(schema, rules, form, MOTE_FORM_NUMBER);
}

static void add_ease(cJSON *rules) {
  mote_schema_put(rules, NULL, "{'$ref': '#/definitions/ease'}");
}

static void define_ease(mote_schema *schema) {
  cJSON *options = mote_put_list(mote_put_object(schema->definitions, "ease"), "anyOf");
  mote_schema_choices(mote_put_object(options, NULL), mote_eases);
  cJSON *bezier =
      mote_schema_put(options, NULL, "{'description': 'A bezier, [x1, y1, x2, y2], as in CSS.'}");
  require_list(bezier, 4, 4);
  cJSON *handles = mote_put_list(bezier, "items");
  const mote_form x = {.max = 1};
  const mote_form y = {.min = -MOTE_TALLEST_HANDLE, .max = MOTE_TALLEST_HANDLE};
  for (int i = 0; i < 4; i++) {
    add_form(schema, handles, i % 2 ? y : x, MOTE_FORM_LITERAL);
  }
}

static void define_pairs(mote_schema *schema, cJSON *rule, mote_form form) {
  require_list(rule, 1, MOTE_EXPR_MAX_KEYS);
  cJSON *pair = mote_put_object(rule, "items");
  require_list(pair, 2, 3);
  cJSON *parts = mote_put_list(pair, "items");
  add_any_number(schema, parts, form.any_time);
  add_form(schema, parts, form, form.colors ? MOTE_FORM_COLOR : MOTE_FORM_RANGE);
  add_ease(parts);
}

static void define_keys(mote_schema *schema, cJSON *options, mote_form form) {
  cJSON *value = mote_schema_put(NULL, NULL, "{'minItems': 3}");
  add_form(schema, mote_put_list(value, "allOf"), form,
           form.colors ? MOTE_FORM_COLOR : MOTE_FORM_NUMBER);
  add_list(options, 1, MOTE_EXPR_MAX_KEYS, value);
  add_form(schema, options, form, MOTE_FORM_PAIRS);
}

/* Makes the rule an object's that has no other keys, and returns its properties. */
static cJSON *require_object(cJSON *rule, const char *required) {
  mote_schema_members(rule, "'type': 'object', 'required': [%s], 'additionalProperties': false",
                      required);
  return mote_put_object(rule, "properties");
}

static void put_ease(cJSON *properties) {
  cJSON *ease = mote_schema_put(
      properties, "ease",
      "{'description': 'How the keys are joined, where a pair has no ease of its own.'}");
  cJSON *options = mote_put_list(ease, "anyOf");
  add_ease(options);
  mote_schema_put(options, NULL, "{'type': 'null'}");
}

static void define_curve_object(mote_schema *schema, cJSON *rule, mote_form form) {
  cJSON *properties = require_object(rule, form.needs_by ? "'keys', 'by'" : "'keys'");
  mote_schema_put(properties, "keys",
                  "{'description': 'Evenly spaced values, or [time, value] pairs.'}");
  put_ease(properties);
  cJSON *by = mote_schema_put(properties, "by",
                              "{'description': 'The expression that the keys run along.'}");
  cJSON *options = mote_put_list(by, "anyOf");
  add_any_number(schema, options, true);
  if (!form.needs_by) {
    mote_schema_put(options, NULL, "{'type': 'null'}");
  }
  mote_schema_put(rule, "if",
                  "{'required': ['by'], 'properties': {'by': {'type': ['number', 'string']}}}");
  form.any_time = true;
  properties = mote_put_object(mote_put_object(rule, "then"), "properties");
  options = mote_put_list(mote_put_object(properties, "keys"), "anyOf");
  add_form(schema, options, form, MOTE_FORM_KEYS);
  properties = require_object(mote_put_object(options, NULL), "'keys'");
  put_ease(properties);
  mote_put(properties, "keys", mote_schema_form(schema, form, MOTE_FORM_KEYS));
  form.any_time = false;
  properties = mote_put_object(mote_put_object(rule, "else"), "properties");
  mote_put(properties, "keys", mote_schema_form(schema, form, MOTE_FORM_KEYS));
}

static void define_color(mote_schema *schema, cJSON *options, mote_form form) {
  mote_schema_put(
      options, NULL,
      "{'type': 'string', 'if': {'pattern': '^#'}, 'then': {'format': 'color-hex', "
      "'pattern': '^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$', "
      "'patternErrorMessage': 'Write #rgb, #rrggbb or #rrggbbaa.'}, 'else': {'pattern': '%s', "
      "'patternErrorMessage': 'Write #rrggbb, or the name of a colour param.'}}",
      MOTE_NAME_PATTERN);
  add_list(options, 3, 4, mote_schema_form(schema, form, MOTE_FORM_RANGE));
  if (form.draws) {
    add_list(options, 2, 2, mote_schema_form(schema, form, MOTE_FORM_COLOR));
    cJSON *pick = mote_schema_put(require_object(mote_put_object(options, NULL), "'pick'"), "pick",
                                  "{'description': 'Colours of which each particle takes one.'}");
    add_list(mote_put_list(pick, "allOf"), 1, MOTE_EXPR_MAX_KEYS,
             mote_schema_form(schema, form, MOTE_FORM_COLOR));
  }
  form.colors = true;
  add_form(schema, options, form, MOTE_FORM_CURVE_OBJECT);
}

static void define_curve(mote_schema *schema, cJSON *options, mote_form form) {
  add_form(schema, options, form, form.colors ? MOTE_FORM_COLOR : MOTE_FORM_NUMBER);
  add_form(schema, options, form, MOTE_FORM_KEYS);
  if (!form.colors) {
    add_form(schema, options, form, MOTE_FORM_CURVE_OBJECT);
  }
}

static void define_range(mote_schema *schema, cJSON *options, mote_form form) {
  add_form(schema, options, form, MOTE_FORM_NUMBER);
  add_list(options, 2, 2, mote_schema_form(schema, form, MOTE_FORM_NUMBER));
}

static void define_vector(mote_schema *schema, cJSON *options, mote_form form) {
  add_list(options, 2, 3, mote_schema_form(schema, form, MOTE_FORM_RANGE));
  mote_schema_put(options, NULL,
                  "{'type': 'string', 'pattern': '%s', "
                  "'patternErrorMessage': 'Write [x, y, z], or the name of a vector param.'}",
                  MOTE_NAME_PATTERN);
}

static void define(mote_schema *schema, cJSON *rule, mote_form form) {
  switch (form.kind) {
  case MOTE_FORM_LITERAL:
  case MOTE_FORM_NUMBER: define_number(rule, form); break;
  case MOTE_FORM_PAIRS: define_pairs(schema, rule, form); break;
  case MOTE_FORM_CURVE_OBJECT: define_curve_object(schema, rule, form); break;
  case MOTE_FORM_RANGE: define_range(schema, mote_put_list(rule, "anyOf"), form); break;
  case MOTE_FORM_VECTOR: define_vector(schema, mote_put_list(rule, "anyOf"), form); break;
  case MOTE_FORM_KEYS: define_keys(schema, mote_put_list(rule, "anyOf"), form); break;
  case MOTE_FORM_CURVE: define_curve(schema, mote_put_list(rule, "anyOf"), form); break;
  case MOTE_FORM_COLOR: define_color(schema, mote_put_list(rule, "anyOf"), form); break;
  }
}

void mote_schema_define_forms(mote_schema *schema) {
  define_ease(schema);
  /* A definition may refer to further forms, which join the end of the list. */
  for (size_t i = 0; i < schema->form_count; i++) {
    char *name = name_of(schema->forms[i]);
    define(schema, mote_put_object(schema->definitions, name), schema->forms[i]);
    free(name);
  }
  free(schema->forms);
  schema->forms = NULL;
  schema->form_count = 0;
}
