/* The JSON Schema, in draft-07 with the extra keywords that editors read.
 *
 * Any object may be a patch, which can leave out what its base has. So each definition accepts a
 * patch, and "whole" adds what must also hold of an emitter or group that extends nothing. */
#include "manual/manual.h"

#include "effect/load/loader.h"
#include "manual/schema_forms.h"
#include "manual/words.h"
#include "os/heap.h"
#include "json/format.h"

#include <stdlib.h>

static const char HAS_NO_BASE[] = "{'properties': {'extends': {'type': 'null'}}}";
static const char IS_GROUP[] =
    "{'required': ['emitters'], 'properties': {'emitters': {'type': 'object'}}}";

/* Each add_ function appends to a list of rules, which is most often an `anyOf`. */
static void add_value(mote_schema *schema, cJSON *rules, const mote_field *field);

static mote_form form_of(const mote_field *field) {
  mote_form form = {.draws = field->when != MOTE_WHEN_STEP,
                    .needs_by = field->when < MOTE_WHEN_LIFE};
  mote_field_limits(field, &form.min, &form.max);
  form.whole = field->kind == MOTE_FIELD_INTEGER || field->kind == MOTE_FIELD_GRID ||
               ((field->flags & MOTE_FIELD_WHOLE) && field->kind != MOTE_FIELD_RANGE);
  return form;
}

static cJSON *refer_to(const char *prefix, const char *name) {
  return mote_schema_put(NULL, NULL, "{'$ref': '#/definitions/%s%s'}", prefix, name);
}

/* What a table demands once no base can supply it: its type and its required keys. */
static cJSON *refer_to_whole(const mote_table *table) { return refer_to("whole_", table->name); }

static cJSON *refer_to_path(const mote_field *field) {
  const char *prefix = field->kind == MOTE_FIELD_MESH ? "mesh_" : "image_";
  return refer_to(mote_builtins_of(field) ? prefix : "", "path");
}

static void add_null(cJSON *rules) { mote_schema_put(rules, NULL, "{'type': 'null'}"); }

static void add_form(mote_schema *schema, cJSON *rules, const mote_field *field,
                     mote_form_kind kind) {
  mote_put(rules, NULL, mote_schema_form(schema, form_of(field), kind));
}

static void add_color(mote_schema *schema, cJSON *rules, const mote_field *field,
                      mote_form_kind kind) {
  mote_form form = form_of(field);
  form.min = 0;
  form.max = 1;
  form.colors = true;
  mote_put(rules, NULL, mote_schema_form(schema, form, kind));
}

static void add_vector(mote_schema *schema, cJSON *rules, const mote_field *field) {
  cJSON *holder = rules;
  if (field->flags & MOTE_FIELD_NONZERO) {
    cJSON *rule = mote_schema_put(rules, NULL, "{'not': {'type': 'array', 'items': {'const': 0}}}");
    holder = mote_put_list(rule, "allOf");
  }
  add_form(schema, holder, field, MOTE_FORM_VECTOR);
  if (field->flags & MOTE_FIELD_LONE) {
    add_form(schema, rules, field, MOTE_FORM_NUMBER);
  }
}

/* An object with a curve for each of the letters. */
static void add_axis_curves(mote_schema *schema, cJSON *rules, const mote_field *field,
                            const char *axes) {
  cJSON *rule = mote_schema_put(rules, NULL, "{'type': 'object', 'additionalProperties': false}");
  cJSON *properties = mote_put_object(rule, "properties");
  for (; *axes; axes++) {
    cJSON *axis = mote_schema_put(properties, (char[]){*axes, 0},
                                  "{'description': 'The curve along %c.'}", *axes);
    cJSON *options = mote_put_list(axis, "anyOf");
    add_form(schema, options, field, MOTE_FORM_CURVE);
    add_null(options);
  }
}

static cJSON *add_pair(cJSON *rules) {
  return mote_schema_put(rules, NULL, "{'type': 'array', 'minItems': 2, 'maxItems': 2}");
}

static void add_uv(mote_schema *schema, cJSON *rules, const mote_field *field) {
  mote_put(add_pair(rules), "items", mote_schema_form(schema, form_of(field), MOTE_FORM_RANGE));
  add_axis_curves(schema, rules, field, "uv");
  if (field->flags & MOTE_FIELD_LONE) {
    add_form(schema, rules, field, MOTE_FORM_NUMBER);
    add_form(schema, rules, field, MOTE_FORM_CURVE_OBJECT);
  }
}

static void add_range(mote_schema *schema, cJSON *rules, const mote_field *field) {
  add_form(schema, rules, field, MOTE_FORM_RANGE);
  if (mote_field_takes_curves(field)) {
    add_form(schema, rules, field, MOTE_FORM_PAIRS);
    add_form(schema, rules, field, MOTE_FORM_CURVE_OBJECT);
  }
}

static void add_any(mote_schema *schema, cJSON *rules, const mote_field *field) {
  add_form(schema, rules, field, MOTE_FORM_NUMBER);
  add_form(schema, rules, field, MOTE_FORM_VECTOR);
  add_color(schema, rules, field, MOTE_FORM_COLOR);
}

static void add_map(mote_schema *schema, cJSON *rules, const mote_field *field) {
  cJSON *rule = mote_schema_put(rules, NULL, "{'type': 'object'}");
  if (field->kind == MOTE_FIELD_VARS || field->kind == MOTE_FIELD_PARAMS) {
    mote_put_int(rule, "maxProperties",
                 field->kind == MOTE_FIELD_VARS ? MOTE_MAX_VARS : MOTE_MAX_PARAMS);
    mote_schema_put(rule, "propertyNames", "{'pattern': '%s'}", MOTE_NAME_PATTERN);
  } else if (field->flags & MOTE_FIELD_SHORTHAND) {
    mote_schema_put(rule, "propertyNames", "{'pattern': '%s'}", MOTE_NAME_PATTERN);
  } else if (field->kind == MOTE_FIELD_EMITTERS) {
    mote_schema_put(rule, "propertyNames", "{'pattern': '^[^/]+$'}");
  }
  cJSON *options = mote_put_list(mote_put_object(rule, "additionalProperties"), "anyOf");
  if (field->table || field->kind == MOTE_FIELD_EMITTERS) {
    mote_put(options, NULL, refer_to("", field->table ? field->table->name : "node"));
    if (field->flags & MOTE_FIELD_SHORTHAND) {
      mote_put(options, NULL, refer_to("image_", "path"));
    }
  } else if (field->kind == MOTE_FIELD_VARS) {
    add_range(schema, options, field);
  } else {
    add_any(schema, options, field);
  }
  add_null(options);
}

static void add_nested(mote_schema *schema, cJSON *rules, const mote_field *field) {
  if (field->kind == MOTE_FIELD_LIST) {
    cJSON *rule = mote_schema_put(rules, NULL, "{'type': 'array'}");
    cJSON *both = mote_put_list(mote_put_object(rule, "items"), "allOf");
    mote_put(both, NULL, refer_to("", field->table->name));
    mote_put(both, NULL, refer_to_whole(field->table));
    return;
  }
  mote_put(rules, NULL, refer_to("", field->table->name));
  if (field->kind == MOTE_FIELD_TEXTURE || field->kind == MOTE_FIELD_MESH) {
    mote_put(rules, NULL, refer_to_path(field));
  } else if (field->kind == MOTE_FIELD_OPTIONAL) {
    mote_schema_put(rules, NULL, "{'type': 'boolean'}");
  }
  if (field->flags & MOTE_FIELD_SHORTHAND) {
    add_value(schema, rules, field->table->fields);
  }
}

static void add_list(mote_schema *schema, cJSON *rules, const mote_field *field) {
  cJSON *rule = mote_schema_put(rules, NULL, "{'type': 'array'}");
  if (field->kind == MOTE_FIELD_PATHS) {
    mote_schema_members(rule, "'minItems': 1, 'maxItems': %d", MOTE_MAX_TEXTURE_FILES);
    mote_put(rule, "items", refer_to_path(field));
  } else if (field->kind == MOTE_FIELD_GRID) {
    mote_schema_members(rule, "'minItems': 2, 'maxItems': 2");
    mote_put(rule, "items", mote_schema_form(schema, form_of(field), MOTE_FORM_LITERAL));
  } else {
    mote_put_int(rule, "minItems", 2);
    mote_put(rule, "items", mote_schema_form(schema, form_of(field), MOTE_FORM_VECTOR));
  }
}

static void add_value(mote_schema *schema, cJSON *rules, const mote_field *field) {
  if (field->choices) {
    mote_schema_choices(mote_put_object(rules, NULL), field->choices);
  }
  switch (field->kind) {
  case MOTE_FIELD_ENUM:
    if (field->flags & MOTE_FIELD_PAIR) {
      mote_schema_choices(mote_put_object(add_pair(rules), "items"), field->choices);
    }
    break;
  case MOTE_FIELD_SWITCH: mote_schema_put(rules, NULL, "{'type': 'boolean'}"); /* fall through */
  case MOTE_FIELD_NUMBER: add_form(schema, rules, field, MOTE_FORM_NUMBER); break;
  case MOTE_FIELD_RANGE: add_range(schema, rules, field); break;
  case MOTE_FIELD_CURVE: add_form(schema, rules, field, MOTE_FORM_CURVE); break;
  case MOTE_FIELD_UV: add_uv(schema, rules, field); break;
  case MOTE_FIELD_VECTOR_CURVE: add_axis_curves(schema, rules, field, "xyz"); /* fall through */
  case MOTE_FIELD_VECTOR: add_vector(schema, rules, field); break;
  case MOTE_FIELD_BACKDROP:
    mote_schema_put(rules, NULL,
                    "{'pattern': '^[^#]', 'allOf': [{'$ref': '#/definitions/image_path'}]}");
    /* fall through */
  case MOTE_FIELD_COLOR: add_color(schema, rules, field, MOTE_FORM_COLOR); break;
  case MOTE_FIELD_GRADIENT: add_color(schema, rules, field, MOTE_FORM_CURVE); break;
  case MOTE_FIELD_CONSTANT:
  case MOTE_FIELD_INTEGER: add_form(schema, rules, field, MOTE_FORM_LITERAL); break;
  case MOTE_FIELD_BOOL: mote_schema_put(rules, NULL, "{'type': 'boolean'}"); break;
  case MOTE_FIELD_TEXT: mote_schema_put(rules, NULL, "{'type': 'string'}"); break;
  case MOTE_FIELD_MESH:
    if (field->table) {
      add_nested(schema, rules, field);
      break;
    } /* fall through */
  case MOTE_FIELD_IMAGE:
  case MOTE_FIELD_VECTOR_FIELD:
  case MOTE_FIELD_SOUND:
  case MOTE_FIELD_PATH: mote_put(rules, NULL, refer_to_path(field)); break;
  case MOTE_FIELD_TEXTURE:
  case MOTE_FIELD_OBJECT:
  case MOTE_FIELD_OPTIONAL:
  case MOTE_FIELD_LIST: add_nested(schema, rules, field); break;
  case MOTE_FIELD_POINTS:
  case MOTE_FIELD_GRID:
  case MOTE_FIELD_PATHS: add_list(schema, rules, field); break;
  case MOTE_FIELD_AXES:
    mote_schema_put(rules, NULL, "{'type': 'string', 'pattern': '^(?!.*(.).*\\\\1)[xyz]+$'}");
    mote_schema_put(rules, NULL,
                    "{'type': 'array', 'minItems': 1, 'uniqueItems': true, "
                    "'items': {'enum': ['x', 'y', 'z']}}");
    break;
  case MOTE_FIELD_ANY: {
    cJSON *rule = mote_schema_put(
        rules, NULL,
        "{'if': {'type': 'string', 'pattern': '^#'}, 'then': {'format': 'color-hex'}}");
    add_any(schema, mote_put_list(rule, "anyOf"), field);
    break;
  }
  case MOTE_FIELD_MAP:
  case MOTE_FIELD_VARS:
  case MOTE_FIELD_PARAMS:
  case MOTE_FIELD_BINDINGS:
  case MOTE_FIELD_EMITTERS: add_map(schema, rules, field); break;
  }
}

static void put_hover(cJSON *property, const mote_field *field) {
  mote_text hover = {0};
  mote_text_printf(&hover, "%s\n\nValue: ", field->help);
  mote_words_value(field, &hover);
  mote_text_add(&hover, ". Default: ");
  mote_words_default(field, &hover);
  if (mote_words_when(field)) {
    mote_text_printf(&hover, ". Read %s", mote_words_when(field));
  }
  mote_text_add_char(&hover, '.');
  if (hover.failed) {
    mote_heap_exhausted();
  }
  mote_put_text(property, "description", field->help);
  mote_put_text(property, "markdownDescription", hover.data);
  mote_text_destroy(&hover);
}

static void put_property(mote_schema *schema, cJSON *properties, const mote_field *field) {
  cJSON *property = mote_put_object(properties, field->key);
  put_hover(property, field);
  char initial[96];
  if (mote_field_default_json(field, initial, sizeof initial)) {
    mote_put(property, "default", cJSON_CreateRaw(initial));
  }
  if (field->example) {
    cJSON *snippet = mote_put_object(mote_put_list(property, "defaultSnippets"), NULL);
    mote_put(snippet, "body", cJSON_CreateRaw(field->example));
  }
  cJSON *options = mote_put_list(property, "anyOf");
  add_value(schema, options, field);
  add_null(options);
}

/* Adds a rule that holds for one type, or with -1 for none, and returns what it then demands. */
static cJSON *add_if_type(cJSON *rules, const mote_table *table, int type) {
  cJSON *rule = mote_put_object(rules, NULL);
  if (type < 0) {
    mote_schema_put(rule, "if", "{'properties': {'type': {'type': 'null'}}}");
  } else {
    mote_schema_put(rule, "if", "{'required': ['type'], 'properties': {'type': {'const': '%s'}}}",
                    table->fields[0].choices[type].name);
  }
  return mote_put_object(rule, "then");
}

/* With no type, as in a patch, the keys of every type are allowed. */
static void add_keys_of_type(mote_schema *schema, cJSON *rules, const mote_table *table, int type) {
  cJSON *then = add_if_type(rules, table, type);
  mote_put_bool(then, "additionalProperties", false);
  cJSON *properties = mote_put_object(then, "properties");
  for (mote_rows rows = mote_rows_of(table, type); mote_rows_next(&rows);) {
    const mote_field *field = rows.field;
    bool in_patch = type < 0 && table->fields[0].flags & MOTE_FIELD_REQUIRED;
    if (mote_table_find(table, field->key, type) != field) {
      continue;
    }
    if (field->types && !in_patch) {
      put_property(schema, properties, field);
    } else {
      mote_put_bool(properties, field->key, true);
    }
  }
}

static void add_type_snippets(cJSON *snippets, const mote_table *table) {
  for (const mote_choice *type = table->fields[0].choices; type->name; type++) {
    cJSON *snippet = mote_put_object(snippets, NULL);
    mote_put_text(snippet, "label", type->name);
    mote_put_text(snippet, "description", type->help);
    mote_put_text(mote_put_object(snippet, "body"), "type", type->name);
  }
}

static void define_table(mote_schema *schema, const mote_table *table) {
  cJSON *rule = mote_schema_put(schema->definitions, table->name, "{'type': 'object'}");
  cJSON *properties = mote_put_object(rule, "properties");
  for (size_t i = 0; i < table->field_count; i++) {
    if (!table->fields[i].types) {
      put_property(schema, properties, &table->fields[i]);
    }
  }
  if (!table->typed) {
    mote_put_bool(rule, "additionalProperties", false);
    return;
  }
  add_type_snippets(mote_put_list(rule, "defaultSnippets"), table);
  cJSON *rules = mote_put_list(rule, "allOf");
  for (int type = -1; type < 0 || table->fields[0].choices[type].name; type++) {
    add_keys_of_type(schema, rules, table, type);
  }
}

/* For each row that holds objects which merge, that they too are whole. */
static void put_whole_members(cJSON *properties, const mote_table *table) {
  for (mote_rows rows = mote_rows_of(table, -1); mote_rows_next(&rows);) {
    const mote_field *field = rows.field;
    if (!field->table || field->kind == MOTE_FIELD_LIST) {
      continue;
    }
    if (field->kind == MOTE_FIELD_MAP || field->kind == MOTE_FIELD_PARAMS) {
      mote_put(mote_put_object(properties, field->key), "additionalProperties",
               refer_to_whole(field->table));
    } else {
      mote_put(properties, field->key, refer_to_whole(field->table));
    }
  }
}

static void require_key(cJSON *rule, const char *key) {
  mote_schema_members(rule, "'required': ['%s'], 'properties': {'%s': {'not': {'type': 'null'}}}",
                      key, key);
}

static void add_requirement(cJSON *rules, const mote_table *table, const mote_field *field) {
  if (field->instead) {
    cJSON *either = mote_put_list(mote_put_object(rules, NULL), "oneOf");
    require_key(mote_put_object(either, NULL), field->key);
    require_key(mote_put_object(either, NULL), field->instead);
    return;
  }
  if (!field->types) {
    require_key(mote_put_object(rules, NULL), field->key);
    return;
  }
  for (int type = 0; table->fields[0].choices[type].name; type++) {
    if (mote_field_applies(table, field, type)) {
      require_key(add_if_type(rules, table, type), field->key);
    }
  }
}

static void define_whole_table(mote_schema *schema, const mote_table *table) {
  char *name = mote_heap_format("whole_%s", table->name);
  cJSON *rule = mote_put_object(schema->definitions, name);
  free(name);
  put_whole_members(mote_put_object(rule, "properties"), table);
  cJSON *rules = mote_put_list(rule, "allOf");
  for (mote_rows rows = mote_rows_of(table, -1); mote_rows_next(&rows);) {
    if (rows.field->flags & MOTE_FIELD_REQUIRED) {
      add_requirement(rules, table, rows.field);
    }
  }
  if (table->typed && !(table->fields[0].flags & MOTE_FIELD_REQUIRED)) {
    cJSON *keys =
        mote_put_list(mote_put_object(add_if_type(rules, table, -1), "propertyNames"), "enum");
    for (mote_rows rows = mote_rows_of(table, (int)table->fields[0].initial[0]);
         mote_rows_next(&rows);) {
      mote_put_text(keys, NULL, rows.field->key);
    }
  }
  if (!rules->child) {
    cJSON_DeleteItemFromObjectCaseSensitive(rule, "allOf");
  }
}

static void define_nested(void *user, const mote_table *table) {
  define_table(user, table);
  define_whole_table(user, table);
}

/* Forbids the keys that only the first table has. A patch may still clear them. */
static void forbid_keys(cJSON *rule, const mote_table *table, const mote_table *other,
                        const char *message) {
  mote_text keys = {0};
  for (size_t i = 0; i < table->field_count; i++) {
    if (!mote_table_find(other, table->fields[i].key, -1)) {
      mote_text_printf(&keys, "%s%s", keys.length ? "|" : "", table->fields[i].key);
    }
  }
  if (keys.failed) {
    mote_heap_exhausted();
  }
  mote_schema_put(rule, "patternProperties", "{'^(%s)$': {'type': 'null', 'errorMessage': '%s'}}",
                  mote_text_string(&keys), message);
  mote_text_destroy(&keys);
}

/* Defines a rule that holds under a condition, and returns what it then demands. */
static cJSON *define_if(mote_schema *schema, const char *name, const char *condition) {
  return mote_put_object(mote_schema_put(schema->definitions, name, "{'if': %s}", condition),
                         "then");
}

static void define_node_rules(mote_schema *schema) {
  cJSON *group = define_if(schema, "group_rules", IS_GROUP);
  forbid_keys(group, &mote_emitter_table, &mote_group_table,
              "This key belongs to an emitter, not to its group.");
  put_property(schema, mote_put_object(group, "properties"),
               mote_table_find(&mote_group_table, "color", -1));

  cJSON *whole = define_if(schema, "whole", HAS_NO_BASE);
  cJSON *properties =
      mote_schema_put(whole, "properties",
                      "{'set': {'type': 'null', 'errorMessage': 'This key needs extends.'}, "
                      "'emitters': {'additionalProperties': {'$ref': '#/definitions/whole'}}}");
  put_whole_members(properties, &mote_emitter_table);
  mote_schema_put(whole, "if", "%s", IS_GROUP);
  forbid_keys(mote_put_object(whole, "else"), &mote_group_table, &mote_emitter_table,
              "This key belongs to a group.");

  put_whole_members(mote_put_object(define_if(schema, "whole_file", HAS_NO_BASE), "properties"),
                    &mote_root_table);
}

static void define_path_or_builtin(mote_schema *schema, const char *name, const char *key) {
  cJSON *options = mote_put_list(mote_put_object(schema->definitions, name), "anyOf");
  mote_schema_choices(mote_put_object(options, NULL),
                      mote_builtins_of(mote_node_field(key, false)));
  mote_put(options, NULL, refer_to("", "path"));
}

static void define_paths(mote_schema *schema) {
  mote_schema_put(schema->definitions, "path",
                  "{'type': 'string', 'not': {'pattern': '^builtin:'}, "
                  "'pattern': '^[^\\\\\\\\\\\\t\\\\n\\\\r\\\\f\\\\x08]+$', "
                  "'patternErrorMessage': 'Write a path, with / between folders.'}");
  define_path_or_builtin(schema, "image_path", "texture");
  define_path_or_builtin(schema, "mesh_path", "mesh");
}

/* The top of the file spells each key out, and an emitter further in refers to those. */
static void describe_node(mote_schema *schema, cJSON *rule, bool is_top) {
  const mote_table *tables[] = {&mote_root_table, &mote_emitter_table, &mote_node_table,
                                &mote_group_table};
  mote_schema_members(rule, "'type': 'object', 'additionalProperties': false");
  cJSON *properties = mote_put_object(rule, "properties");
  for (size_t t = is_top ? 0 : 1; t < MOTE_COUNT_OF(tables); t++) {
    for (size_t i = 0; i < tables[t]->field_count; i++) {
      const mote_field *field = &tables[t]->fields[i];
      if (mote_node_field(field->key, false) != field) {
        continue;
      }
      if (is_top) {
        put_property(schema, properties, field);
      } else {
        mote_schema_put(properties, field->key, "{'$ref': '#/properties/%s'}", field->key);
      }
    }
  }
  cJSON *rules = mote_put_list(rule, "allOf");
  mote_put(rules, NULL, refer_to("", "group_rules"));
  if (is_top) {
    mote_put(rules, NULL, refer_to("", "whole"));
    mote_put(rules, NULL, refer_to("", "whole_file"));
  }
}

void mote_manual_schema(mote_text *out) {
  cJSON *root = mote_schema_put(
      NULL, NULL,
      "{'$schema': 'http://json-schema.org/draft-07/schema#', 'title': 'mote effect', "
      "'description': 'A particle effect: one emitter, or a group of them. Metres, seconds and "
      "degrees; +Y is up.', 'allowComments': true, 'allowTrailingCommas': true}");
  mote_schema schema = {0};
  describe_node(&schema, root, true);
  schema.definitions = mote_put_object(root, "definitions");
  describe_node(&schema, mote_put_object(schema.definitions, "node"), false);
  define_node_rules(&schema);
  mote_tables_visit(define_nested, &schema);
  define_paths(&schema);
  mote_schema_define_forms(&schema);
  /* The schema is kept in repositories, so it is given the layout of mote fmt. */
  mote_text printed = {0};
  mote_json_print(root, MOTE_JSON_ONE_LINE, &printed);
  out->failed |= !mote_json_format_text(printed.data, printed.length, out);
  mote_text_destroy(&printed);
}
