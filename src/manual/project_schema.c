/* The JSON Schema of a project file. */
#include "base/codes.h"
#include "effect/fields.h"
#include "manual/manual.h"
#include "manual/schema_forms.h"
#include "os/json_print.h"
#include "json/format.h"

static cJSON *put_object_rule(cJSON *parent, const char *key, const char *description) {
  cJSON *rule = mote_schema_put(parent, key, "{'type': 'object', 'additionalProperties': false}");
  mote_put_text(rule, "description", description);
  return mote_put_object(rule, "properties");
}

static void put_budget(cJSON *definitions) {
  cJSON *properties = put_object_rule(definitions, "budget", "Limits on what each effect costs.");
  for (size_t i = 0; i < mote_budget_table.field_count; i++) {
    const mote_field *field = &mote_budget_table.fields[i];
    cJSON *rule = mote_schema_put(properties, field->key, "{'type': 'number', 'minimum': 0}");
    mote_put_number(rule, "maximum", mote_number_double(field->max));
    mote_put_text(rule, "description", field->help);
  }
}

static void put_patterns(cJSON *properties, const char *key, const char *description) {
  mote_schema_put(properties, key,
                  "{'type': 'array', 'items': {'type': 'string', 'minLength': 1}, "
                  "'description': '%s Patterns start from this folder, and may use *, ** and ?.'}",
                  description);
}

static void put_ignore(cJSON *properties) {
  cJSON *rule = mote_schema_put(properties, "ignore",
                                "{'type': 'array', 'description': 'Codes that are not reported.'}");
  cJSON *codes = mote_put_list(mote_put_object(rule, "items"), "enum");
  for (mote_code code = 0; code < MOTE_CODE_COUNT; code++) {
    if (mote_code_describe(code)->severity == MOTE_SEVERITY_WARNING ||
        code == MOTE_CODE_OVER_BUDGET) {
      mote_put_text(codes, NULL, mote_code_describe(code)->name);
    }
  }
}

void mote_manual_project_schema(mote_text *out) {
  cJSON *root = mote_schema_put(
      NULL, NULL,
      "{'$schema': 'http://json-schema.org/draft-07/schema#', 'title': 'mote project', "
      "'description': 'Rules for the effects in this folder and below.', 'allowComments': true, "
      "'allowTrailingCommas': true, 'type': 'object', 'additionalProperties': false}");
  cJSON *properties = mote_put_object(root, "properties");
  mote_schema_put(properties, "$schema", "{'type': 'string'}");
  put_patterns(properties, "include", "If it is given, a search takes only these effects.");
  put_patterns(properties, "exclude", "Files and folders that a search passes over.");
  put_ignore(properties);
  mote_schema_put(properties, "budget", "{'$ref': '#/definitions/budget'}");
  cJSON *profiles = mote_schema_put(
      properties, "profiles",
      "{'type': 'object', 'description': 'Named variants of the rules, chosen with --profile.'}");
  cJSON *profile = put_object_rule(profiles, "additionalProperties",
                                   "Each limit that it sets takes the place of the project's.");
  mote_schema_put(profile, "budget", "{'$ref': '#/definitions/budget'}");
  mote_schema_put(
      profile, "quality",
      "{'type': 'number', 'minimum': 0, 'maximum': 1, 'description': "
      "'The quality at which the game plays effects, and so at which they are measured.'}");
  put_budget(mote_put_object(root, "definitions"));
  mote_text printed = {0};
  mote_json_print(root, MOTE_JSON_ONE_LINE, &printed);
  out->failed |= !mote_json_format_text(printed.data, printed.length, out);
  mote_text_destroy(&printed);
}
