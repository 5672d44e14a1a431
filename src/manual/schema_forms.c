#include "manual/schema_forms.h"

#include "base/number.h"
#include "effect/expr/expr.h"
#include "os/heap.h"

#include <stdlib.h>

#define put(...) mote_schema_put(schema, __VA_ARGS__)

void mote_schema_put(mote_schema *schema, const char *format, ...) {
  size_t start = schema->out.length;
  va_list arguments;
  va_start(arguments, format);
  mote_text_vprintf(&schema->out, format, arguments);
  va_end(arguments);
  for (size_t i = start; i < schema->out.length; i++) {
    if (schema->out.data[i] == '\'') {
      schema->out.data[i] = '"';
    }
  }
}

void mote_schema_choices(mote_schema *schema, const mote_choice *choices) {
  for (int pass = 0; pass < 2; pass++) {
    put("%s: [", pass ? "], 'enumDescriptions'" : "'enum'");
    for (const mote_choice *choice = choices; choice->name; choice++) {
      put("%s", choice == choices ? "" : ", ");
      mote_text_add_json(&schema->out, pass ? choice->help : choice->name);
    }
  }
  put("]");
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

static void put_name(mote_schema *schema, mote_form form) {
  static const char *const names[] = {"plain", "number",       "range", "vector", "pairs",
                                      "keys",  "curve_object", "curve", "color"};
  bool may_draw = form.kind > MOTE_FORM_RANGE;
  put("%s%s%s%s%s%s", may_draw && !form.draws ? "shared_" : "", form.needs_by ? "ageless_" : "",
      form.whole ? "whole_" : "", form.colors ? "color_" : "", names[form.kind],
      form.any_time ? "_by" : "");
  if (form.colors || form.kind == MOTE_FORM_COLOR) {
    return;
  }
  if (form.min != -MOTE_HUGE) {
    put("_from_%s", mote_number_double(form.min).text);
  }
  if (form.max != MOTE_HUGE) {
    put("_to_%s", mote_number_double(form.max).text);
  }
}

static bool is_same(mote_form a, mote_form b) {
  return a.kind == b.kind && a.min == b.min && a.max == b.max && a.whole == b.whole &&
         a.draws == b.draws && a.colors == b.colors && a.any_time == b.any_time &&
         a.needs_by == b.needs_by;
}

void mote_schema_form(mote_schema *schema, mote_form form, mote_form_kind kind) {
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
  put("{'$ref': '#/definitions/");
  put_name(schema, form);
  put("'}");
}

static void define_number(mote_schema *schema, mote_form form) {
  put("'type': ['%s', 'string'], 'minimum': %s, 'maximum': %s, ", form.whole ? "integer" : "number",
      mote_number_double(form.min).text, mote_number_double(form.max).text);
  if (form.kind == MOTE_FORM_LITERAL) {
    put("'pattern': '^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *$', "
        "'patternErrorMessage': 'This key takes a plain number, not an expression.'");
  } else {
    put("'pattern': '^[^#]', 'patternErrorMessage': 'Write a number or an expression.', "
        "'maxLength': %d",
        MOTE_EXPR_MAX_LENGTH);
  }
}

static void put_list(mote_schema *schema, int fewest, int most, mote_form form,
                     mote_form_kind items) {
  put("{'type': 'array', 'minItems': %d, 'maxItems': %d, 'items': ", fewest, most);
  mote_schema_form(schema, form, items);
  put("}");
}

static void put_any_number(mote_schema *schema, bool unlimited) {
  mote_form form = {.min = unlimited ? -MOTE_HUGE : 0, .max = unlimited ? MOTE_HUGE : 1};
  mote_schema_form(schema, form, MOTE_FORM_NUMBER);
}

static void define_pairs(mote_schema *schema, mote_form form) {
  put("'type': 'array', 'minItems': 1, 'maxItems': %d, 'items': {'type': 'array', 'minItems': 2, "
      "'maxItems': 2, 'items': [",
      MOTE_EXPR_MAX_KEYS);
  put_any_number(schema, form.any_time);
  put(", ");
  mote_schema_form(schema, form, form.colors ? MOTE_FORM_COLOR : MOTE_FORM_RANGE);
  put("]}");
}

static void define_keys(mote_schema *schema, mote_form form) {
  put("'anyOf': [{'type': 'array', 'minItems': 1, 'maxItems': %d, 'items': {'minItems': 3, "
      "'allOf': [",
      MOTE_EXPR_MAX_KEYS);
  mote_schema_form(schema, form, form.colors ? MOTE_FORM_COLOR : MOTE_FORM_NUMBER);
  put("]}}, ");
  mote_schema_form(schema, form, MOTE_FORM_PAIRS);
  put("]");
}

static void put_ease(mote_schema *schema) {
  put("'ease': {'description': 'How the keys are joined.', 'anyOf': [{");
  mote_schema_choices(schema, mote_eases);
  put("}, {'type': 'null'}]}");
}

static void define_curve_object(mote_schema *schema, mote_form form) {
  put("'type': 'object', 'required': ['keys'%s], 'additionalProperties': false, 'properties': {"
      "'keys': {'description': 'Evenly spaced values, or [time, value] pairs.'}, ",
      form.needs_by ? ", 'by'" : "");
  put_ease(schema);
  put(", 'by': {'description': 'The expression that the keys run along.', "
      "'anyOf': [");
  put_any_number(schema, true);
  put("%s]}}, 'if': {'required': ['by'], 'properties': {'by': {'type': ['number', 'string']}}}",
      form.needs_by ? "" : ", {'type': 'null'}");
  form.any_time = true;
  put(", 'then': {'properties': {'keys': {'anyOf': [");
  mote_schema_form(schema, form, MOTE_FORM_KEYS);
  put(", {'type': 'object', 'required': ['keys'], 'additionalProperties': false, 'properties': {");
  put_ease(schema);
  put(", 'keys': ");
  mote_schema_form(schema, form, MOTE_FORM_KEYS);
  form.any_time = false;
  put("}}]}}}, 'else': {'properties': {'keys': ");
  mote_schema_form(schema, form, MOTE_FORM_KEYS);
  put("}}");
}

static void define_color(mote_schema *schema, mote_form form) {
  put("'anyOf': [{'type': 'string', 'if': {'pattern': '^#'}, 'then': {'format': 'color-hex', "
      "'pattern': '^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$', "
      "'patternErrorMessage': 'Write #rgb, #rrggbb or #rrggbbaa.'}, 'else': {'pattern': '%s', "
      "'patternErrorMessage': 'Write #rrggbb, or the name of a colour param.'}}, ",
      MOTE_NAME_PATTERN);
  put_list(schema, 3, 4, form, MOTE_FORM_RANGE);
  if (form.draws) {
    put(", ");
    put_list(schema, 2, 2, form, MOTE_FORM_COLOR);
    put(", {'type': 'object', 'required': ['pick'], 'additionalProperties': false, 'properties': "
        "{'pick': {'description': 'Colours of which each particle takes one.', 'allOf': [");
    put_list(schema, 1, MOTE_EXPR_MAX_KEYS, form, MOTE_FORM_COLOR);
    put("]}}}");
  }
  form.colors = true;
  put(", ");
  mote_schema_form(schema, form, MOTE_FORM_CURVE_OBJECT);
  put("]");
}

static void define_curve(mote_schema *schema, mote_form form) {
  put("'anyOf': [");
  mote_schema_form(schema, form, form.colors ? MOTE_FORM_COLOR : MOTE_FORM_NUMBER);
  put(", ");
  mote_schema_form(schema, form, MOTE_FORM_KEYS);
  if (!form.colors) {
    put(", ");
    mote_schema_form(schema, form, MOTE_FORM_CURVE_OBJECT);
  }
  put("]");
}

static void define(mote_schema *schema, mote_form form) {
  switch (form.kind) {
  case MOTE_FORM_LITERAL:
  case MOTE_FORM_NUMBER: define_number(schema, form); break;
  case MOTE_FORM_RANGE:
    put("'anyOf': [");
    mote_schema_form(schema, form, MOTE_FORM_NUMBER);
    put(", ");
    put_list(schema, 2, 2, form, MOTE_FORM_NUMBER);
    put("]");
    break;
  case MOTE_FORM_VECTOR:
    put("'anyOf': [");
    put_list(schema, 2, 3, form, MOTE_FORM_RANGE);
    put(", {'type': 'string', 'pattern': '%s', 'patternErrorMessage': 'Write [x, y, z], or the "
        "name of a vector param.'}]",
        MOTE_NAME_PATTERN);
    break;
  case MOTE_FORM_PAIRS: define_pairs(schema, form); break;
  case MOTE_FORM_KEYS: define_keys(schema, form); break;
  case MOTE_FORM_CURVE_OBJECT: define_curve_object(schema, form); break;
  case MOTE_FORM_CURVE: define_curve(schema, form); break;
  case MOTE_FORM_COLOR: define_color(schema, form); break;
  }
}

void mote_schema_define_forms(mote_schema *schema) {
  /* A definition may refer to further forms, which join the end of the list. */
  for (size_t i = 0; i < schema->form_count; i++) {
    put("'");
    put_name(schema, schema->forms[i]);
    put("': {");
    define(schema, schema->forms[i]);
    put("}, ");
  }
  free(schema->forms);
  schema->forms = NULL;
  schema->form_count = 0;
}
