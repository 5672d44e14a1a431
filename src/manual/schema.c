/* The JSON Schema, in draft-07 with the extra keywords that editors read.
 *
 * Any object may be a patch, which can leave out what its base has. So each definition accepts a
 * patch, and "whole" adds what must also hold of an emitter or group that extends nothing. */
#include "manual/manual.h"

#include "effect/load/loader.h"
#include "manual/schema_forms.h"
#include "manual/words.h"
#include "json/format.h"

#define put(...) mote_schema_put(schema, __VA_ARGS__)

static const char HAS_NO_BASE[] = "{'properties': {'extends': {'type': 'null'}}}";
static const char IS_GROUP[] =
    "{'required': ['emitters'], 'properties': {'emitters': {'type': 'object'}}}";

static void put_value(mote_schema *schema, const mote_field *field);

static mote_form form_of(const mote_field *field) {
  mote_form form = {.draws = field->when != MOTE_WHEN_STEP,
                    .needs_by = field->when < MOTE_WHEN_LIFE};
  mote_field_limits(field, &form.min, &form.max);
  form.whole = field->kind == MOTE_FIELD_INTEGER || field->kind == MOTE_FIELD_GRID ||
               ((field->flags & MOTE_FIELD_WHOLE) && field->kind != MOTE_FIELD_RANGE);
  return form;
}

static void put_form(mote_schema *schema, const mote_field *field, mote_form_kind kind) {
  mote_schema_form(schema, form_of(field), kind);
}

static void put_color(mote_schema *schema, const mote_field *field, mote_form_kind kind) {
  mote_form form = form_of(field);
  form.min = 0;
  form.max = 1;
  form.colors = true;
  mote_schema_form(schema, form, kind);
}

static void put_path(mote_schema *schema, const mote_field *field) {
  const char *name = field->kind == MOTE_FIELD_MESH ? "mesh_path" : "image_path";
  put("{'$ref': '#/definitions/%s'}", mote_builtins_of(field) ? name : "path");
}

static void put_table(mote_schema *schema, const mote_table *table) {
  put("{'$ref': '#/definitions/%s'}", table->name);
}

static void put_vector(mote_schema *schema, const mote_field *field) {
  if (field->flags & MOTE_FIELD_NONZERO) {
    put("{'not': {'type': 'array', 'items': {'const': 0}}, 'allOf': [");
  }
  put_form(schema, field, MOTE_FORM_VECTOR);
  put("%s", field->flags & MOTE_FIELD_NONZERO ? "]}" : "");
  if (field->flags & MOTE_FIELD_LONE) {
    put(", ");
    put_form(schema, field, MOTE_FORM_NUMBER);
  }
}

static void put_vector_curve(mote_schema *schema, const mote_field *field) {
  put("{'type': 'object', 'additionalProperties': false, 'properties': {");
  for (int axis = 0; axis < 3; axis++) {
    put("%s'%c': {'description': 'The curve along %c.', 'anyOf': [", axis ? ", " : "", 'x' + axis,
        'X' + axis);
    put_form(schema, field, MOTE_FORM_CURVE);
    put(", {'type': 'null'}]}");
  }
  put("}}, ");
  put_vector(schema, field);
}

static void put_any(mote_schema *schema, const mote_field *field) {
  put_form(schema, field, MOTE_FORM_NUMBER);
  put(", ");
  put_form(schema, field, MOTE_FORM_VECTOR);
  put(", ");
  put_color(schema, field, MOTE_FORM_COLOR);
}

/* What a table demands once no base can supply it: `type` and the required keys. */
static void put_whole(mote_schema *schema, const mote_table *table) {
  put("{'$ref': '#/definitions/whole_%s'}", table->name);
}

static void put_map(mote_schema *schema, const mote_field *field) {
  put("{'type': 'object', ");
  if (field->kind == MOTE_FIELD_VARS || field->kind == MOTE_FIELD_PARAMS) {
    put("'maxProperties': %d, 'propertyNames': {'pattern': '%s'}, ",
        field->kind == MOTE_FIELD_VARS ? MOTE_MAX_VARS : MOTE_MAX_PARAMS, MOTE_NAME_PATTERN);
  } else if (field->kind == MOTE_FIELD_EMITTERS) {
    put("'propertyNames': {'pattern': '^[^/]+$'}, ");
  }
  put("'additionalProperties': {'anyOf': [");
  if (field->table) {
    put_table(schema, field->table);
  } else if (field->kind == MOTE_FIELD_EMITTERS) {
    put("{'$ref': '#/definitions/node'}");
  } else if (field->kind == MOTE_FIELD_VARS) {
    put_form(schema, field, MOTE_FORM_RANGE);
  } else {
    put_any(schema, field);
  }
  put(", {'type': 'null'}]}}");
}

static void put_nested(mote_schema *schema, const mote_field *field) {
  if (field->kind == MOTE_FIELD_LIST) {
    put("{'type': 'array', 'items': {'allOf': [");
    put_table(schema, field->table);
    put(", ");
    put_whole(schema, field->table);
    put("]}}");
    return;
  }
  put_table(schema, field->table);
  if (field->kind == MOTE_FIELD_TEXTURE) {
    put(", ");
    put_path(schema, field);
  } else if (field->kind == MOTE_FIELD_OPTIONAL) {
    put(", {'type': 'boolean'}");
  }
  if (field->flags & MOTE_FIELD_SHORTHAND) {
    put(", ");
    put_value(schema, field->table->fields);
  }
}

static void put_list(mote_schema *schema, const mote_field *field) {
  put("{'type': 'array', ");
  if (field->kind == MOTE_FIELD_PATHS) {
    put("'minItems': 1, 'maxItems': %d, 'items': ", MOTE_MAX_TEXTURE_FILES);
    put_path(schema, field);
  } else if (field->kind == MOTE_FIELD_GRID) {
    put("'minItems': 2, 'maxItems': 2, 'items': ");
    put_form(schema, field, MOTE_FORM_LITERAL);
  } else {
    put("'minItems': 2, 'items': ");
    put_form(schema, field, MOTE_FORM_VECTOR);
  }
  put("}");
}

static void put_range(mote_schema *schema, const mote_field *field) {
  put_form(schema, field, MOTE_FORM_RANGE);
  if (field->when == MOTE_WHEN_LIFE) {
    put(", ");
    put_form(schema, field, MOTE_FORM_PAIRS);
    put(", ");
    put_form(schema, field, MOTE_FORM_CURVE_OBJECT);
  }
}

/* The alternatives of an `anyOf`. */
static void put_value(mote_schema *schema, const mote_field *field) {
  if (field->choices) {
    put("{");
    mote_schema_choices(schema, field->choices);
    put("}%s", field->kind == MOTE_FIELD_ENUM ? "" : ", ");
  }
  switch (field->kind) {
  case MOTE_FIELD_ENUM: break;
  case MOTE_FIELD_SWITCH: put("{'type': 'boolean'}, "); /* fall through */
  case MOTE_FIELD_NUMBER: put_form(schema, field, MOTE_FORM_NUMBER); break;
  case MOTE_FIELD_RANGE: put_range(schema, field); break;
  case MOTE_FIELD_CURVE: put_form(schema, field, MOTE_FORM_CURVE); break;
  case MOTE_FIELD_VECTOR: put_vector(schema, field); break;
  case MOTE_FIELD_VECTOR_CURVE: put_vector_curve(schema, field); break;
  case MOTE_FIELD_BACKDROP:
    put("{'pattern': '^[^#]', 'allOf': [{'$ref': '#/definitions/image_path'}]}, ");
    /* fall through */
  case MOTE_FIELD_COLOR: put_color(schema, field, MOTE_FORM_COLOR); break;
  case MOTE_FIELD_GRADIENT: put_color(schema, field, MOTE_FORM_CURVE); break;
  case MOTE_FIELD_CONSTANT:
  case MOTE_FIELD_INTEGER: put_form(schema, field, MOTE_FORM_LITERAL); break;
  case MOTE_FIELD_BOOL: put("{'type': 'boolean'}"); break;
  case MOTE_FIELD_TEXT: put("{'type': 'string'}"); break;
  case MOTE_FIELD_IMAGE:
  case MOTE_FIELD_MESH:
  case MOTE_FIELD_SOUND:
  case MOTE_FIELD_PATH: put_path(schema, field); break;
  case MOTE_FIELD_TEXTURE:
  case MOTE_FIELD_OBJECT:
  case MOTE_FIELD_OPTIONAL:
  case MOTE_FIELD_LIST: put_nested(schema, field); break;
  case MOTE_FIELD_POINTS:
  case MOTE_FIELD_GRID:
  case MOTE_FIELD_PATHS: put_list(schema, field); break;
  case MOTE_FIELD_AXES:
    put("{'type': 'string', 'pattern': '^(?!.*(.).*\\\\1)[xyz]+$'}, {'type': 'array', 'minItems': "
        "1, 'uniqueItems': true, 'items': {'enum': ['x', 'y', 'z']}}");
    break;
  case MOTE_FIELD_ANY:
    put("{'if': {'type': 'string', 'pattern': '^#'}, 'then': {'format': 'color-hex'}, 'anyOf': [");
    put_any(schema, field);
    put("]}");
    break;
  case MOTE_FIELD_MAP:
  case MOTE_FIELD_VARS:
  case MOTE_FIELD_PARAMS:
  case MOTE_FIELD_BINDINGS:
  case MOTE_FIELD_EMITTERS: put_map(schema, field); break;
  }
}

static void put_hover(mote_schema *schema, const mote_field *field) {
  mote_text hover = {0};
  mote_text_printf(&hover, "%s\n\nValue: ", field->help);
  mote_words_value(field, &hover);
  mote_text_add(&hover, ". Default: ");
  mote_words_default(field, &hover);
  if (mote_words_when(field)) {
    mote_text_printf(&hover, ". Read %s", mote_words_when(field));
  }
  mote_text_add_char(&hover, '.');
  put("'description': ");
  mote_text_add_json(&schema->out, field->help);
  put(", 'markdownDescription': ");
  mote_text_add_json(&schema->out, mote_text_string(&hover));
  schema->out.failed = schema->out.failed || hover.failed;
  mote_text_destroy(&hover);
}

static void put_property(mote_schema *schema, const mote_field *field) {
  put("'%s': {", field->key);
  put_hover(schema, field);
  char initial[96];
  if (mote_field_default_json(field, initial, sizeof initial)) {
    put(", 'default': %s", initial);
  }
  if (field->example) {
    put(", 'defaultSnippets': [{'body': ");
    mote_text_add(&schema->out, field->example);
    put("}]");
  }
  put(", 'anyOf': [");
  put_value(schema, field);
  put(", {'type': 'null'}]}, ");
}

/* Each member is followed by a comma, so this takes the last one back. */
static void end_members(mote_schema *schema, char closer) {
  if (mote_ends_with(mote_text_string(&schema->out), ", ")) {
    mote_text_truncate(&schema->out, schema->out.length - 2);
  }
  put("%c", closer);
}

static void put_type_is(mote_schema *schema, const mote_table *table, int type) {
  if (type < 0) {
    put("{'properties': {'type': {'type': 'null'}}}");
  } else {
    put("{'required': ['type'], 'properties': {'type': {'const': '%s'}}}",
        table->fields[0].choices[type].name);
  }
}

/* With no type, as in a patch, the keys of every type are allowed. */
static void put_keys_of_type(mote_schema *schema, const mote_table *table, int type) {
  put("{'if': ");
  put_type_is(schema, table, type);
  put(", 'then': {'additionalProperties': false, 'properties': {");
  for (mote_rows rows = mote_rows_of(table, type); mote_rows_next(&rows);) {
    const mote_field *field = rows.field;
    bool in_patch = type < 0 && table->fields[0].flags & MOTE_FIELD_REQUIRED;
    if (mote_table_find(table, field->key, type) != field) {
      continue;
    }
    if (field->types && !in_patch) {
      put_property(schema, field);
    } else {
      put("'%s': true, ", field->key);
    }
  }
  end_members(schema, '}');
  put("}}, ");
}

static void put_type_snippets(mote_schema *schema, const mote_table *table) {
  put(", 'defaultSnippets': [");
  for (const mote_choice *type = table->fields[0].choices; type->name; type++) {
    put("{'label': '%s', 'description': ", type->name);
    mote_text_add_json(&schema->out, type->help);
    put(", 'body': {'type': '%s'}}, ", type->name);
  }
  end_members(schema, ']');
}

static void define_table(mote_schema *schema, const mote_table *table) {
  put("'%s': {'type': 'object', 'properties': {", table->name);
  for (size_t i = 0; i < table->field_count; i++) {
    if (!table->fields[i].types) {
      put_property(schema, &table->fields[i]);
    }
  }
  end_members(schema, '}');
  if (!table->typed) {
    put(", 'additionalProperties': false}, ");
    return;
  }
  put_type_snippets(schema, table);
  put(", 'allOf': [");
  for (int type = -1; type < 0 || table->fields[0].choices[type].name; type++) {
    put_keys_of_type(schema, table, type);
  }
  end_members(schema, ']');
  put("}, ");
}

/* For each row that holds objects which merge, that they too are whole. */
static void put_whole_members(mote_schema *schema, const mote_table *table) {
  for (mote_rows rows = mote_rows_of(table, -1); mote_rows_next(&rows);) {
    const mote_field *field = rows.field;
    bool is_map = field->kind == MOTE_FIELD_MAP || field->kind == MOTE_FIELD_PARAMS;
    if (field->table && field->kind != MOTE_FIELD_LIST) {
      put("'%s': %s", field->key, is_map ? "{'additionalProperties': " : "");
      put_whole(schema, field->table);
      put("%s, ", is_map ? "}" : "");
    }
  }
}

static void put_requirement(mote_schema *schema, const mote_table *table, const mote_field *field) {
  for (int type = 0; field->types ? table->fields[0].choices[type].name != NULL : type == 0;
       type++) {
    if (field->types && !mote_field_applies(table, field, type)) {
      continue;
    }
    if (field->types) {
      put("{'if': ");
      put_type_is(schema, table, type);
      put(", 'then': ");
    }
    put("{'required': ['%s'], 'properties': {'%s': {'not': {'type': 'null'}}}}%s, ", field->key,
        field->key, field->types ? "}" : "");
  }
}

static void define_whole_table(mote_schema *schema, const mote_table *table) {
  put("'whole_%s': {'properties': {", table->name);
  put_whole_members(schema, table);
  end_members(schema, '}');
  size_t before = schema->out.length;
  put(", 'allOf': [");
  size_t empty = schema->out.length;
  for (mote_rows rows = mote_rows_of(table, -1); mote_rows_next(&rows);) {
    if (rows.field->flags & MOTE_FIELD_REQUIRED) {
      put_requirement(schema, table, rows.field);
    }
  }
  if (table->typed && !(table->fields[0].flags & MOTE_FIELD_REQUIRED)) {
    put("{'if': ");
    put_type_is(schema, table, -1);
    put(", 'then': {'propertyNames': {'enum': [");
    for (mote_rows rows = mote_rows_of(table, (int)table->fields[0].initial[0]);
         mote_rows_next(&rows);) {
      put("'%s', ", rows.field->key);
    }
    end_members(schema, ']');
    put("}}}");
  }
  if (schema->out.length == empty) {
    mote_text_truncate(&schema->out, before);
  } else {
    end_members(schema, ']');
  }
  put("}, ");
}

static void define_nested(void *user, const mote_table *table) {
  define_table(user, table);
  define_whole_table(user, table);
}

/* The members that forbid the keys which only `table` has. A patch may still clear them. */
static void put_forbidden(mote_schema *schema, const mote_table *table, const mote_table *other,
                          const char *message) {
  put("'patternProperties': {'^(");
  for (size_t i = 0, count = 0; i < table->field_count; i++) {
    if (!mote_table_find(other, table->fields[i].key, -1)) {
      put("%s%s", count++ ? "|" : "", table->fields[i].key);
    }
  }
  put(")$': {'type': 'null', 'errorMessage': '%s'}}", message);
}

static void define_node_rules(mote_schema *schema) {
  put("'group_rules': {'if': %s, 'then': {", IS_GROUP);
  put_forbidden(schema, &mote_emitter_table, &mote_group_table,
                "This key belongs to an emitter, not to its group.");
  put(", 'properties': {");
  put_property(schema, mote_table_find(&mote_group_table, "color", -1));
  end_members(schema, '}');
  put("}}, 'whole': {'if': %s, 'then': {'properties': "
      "{'set': {'type': 'null', 'errorMessage': 'This key needs extends.'}, "
      "'emitters': {'additionalProperties': {'$ref': '#/definitions/whole'}}, ",
      HAS_NO_BASE);
  put_whole_members(schema, &mote_emitter_table);
  end_members(schema, '}');
  put(", 'if': %s, 'else': {", IS_GROUP);
  put_forbidden(schema, &mote_group_table, &mote_emitter_table, "This key belongs to a group.");
  put("}}}, 'whole_file': {'if': %s, 'then': {'properties': {", HAS_NO_BASE);
  put_whole_members(schema, &mote_root_table);
  end_members(schema, '}');
  put("}}");
}

static void define_paths(mote_schema *schema) {
  put("'path': {'type': 'string', 'not': {'pattern': '^builtin:'}, "
      "'pattern': '^[^\\\\\\\\\\\\t\\\\n\\\\r\\\\f\\\\x08]+$', "
      "'patternErrorMessage': 'Write a path, with / between folders.'}, ");
  for (int pass = 0; pass < 2; pass++) {
    put("'%s_path': {'anyOf': [{", pass ? "mesh" : "image");
    mote_schema_choices(schema,
                        mote_builtins_of(mote_node_field(pass ? "mesh" : "texture", false)));
    put("}, {'$ref': '#/definitions/path'}]}, ");
  }
}

/* The top of the file spells each key out, and an emitter further in refers to those. */
static void put_node_properties(mote_schema *schema, bool is_top) {
  const mote_table *tables[] = {&mote_root_table, &mote_emitter_table, &mote_node_table,
                                &mote_group_table};
  put("'type': 'object', 'additionalProperties': false, 'properties': {");
  for (size_t t = is_top ? 0 : 1; t < MOTE_COUNT_OF(tables); t++) {
    for (size_t i = 0; i < tables[t]->field_count; i++) {
      const mote_field *field = &tables[t]->fields[i];
      if (mote_node_field(field->key, false) != field) {
        continue;
      }
      if (is_top) {
        put_property(schema, field);
      } else {
        put("'%s': {'$ref': '#/properties/%s'}, ", field->key, field->key);
      }
    }
  }
  end_members(schema, '}');
  put(", 'allOf': [{'$ref': '#/definitions/group_rules'}%s]",
      is_top ? ", {'$ref': '#/definitions/whole'}, {'$ref': '#/definitions/whole_file'}" : "");
}

void mote_manual_schema(mote_text *out) {
  mote_schema state = {0};
  mote_schema *schema = &state;
  put("{'$schema': 'http://json-schema.org/draft-07/schema#', 'title': 'mote effect', "
      "'description': 'A particle effect: one emitter, or a group of them. Metres, seconds and "
      "degrees; +Y is up.', 'allowComments': true, 'allowTrailingCommas': true, ");
  put_node_properties(schema, true);
  put(", 'definitions': {'node': {");
  put_node_properties(schema, false);
  put("}, ");
  define_node_rules(schema);
  put(", ");
  mote_tables_visit(define_nested, schema);
  define_paths(schema);
  mote_schema_define_forms(schema);
  end_members(schema, '}');
  put("}");
  if (state.out.failed || !mote_json_format_text(state.out.data, state.out.length, out)) {
    out->failed = true;
  }
  mote_text_destroy(&state.out);
}
