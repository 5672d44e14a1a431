/* The schema against two independent readers of it, which `npm install` in this folder fetches. */
#include "base/number.h"
#include "manual/cases.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define HERE MOTE_SOURCE_DIR "/tests/manual"
#define SCHEMA MOTE_SOURCE_DIR "/schemas/effect.schema.json"

/* ' stands for ". */
static const char *const shapes[] = {"null",
                                     "true",
                                     "false",
                                     "''",
                                     "'1'",
                                     "'p'",
                                     "'p * 2'",
                                     "'#fff'",
                                     "'#ffff'",
                                     "'#AABBCCDD'",
                                     "'#12345g'",
                                     "'xz'",
                                     "'xx'",
                                     "['x', 'z']",
                                     "'a.png'",
                                     "'a\\\\b.png'",
                                     "'builtin:soft'",
                                     "'builtin:cube'",
                                     "'forever'",
                                     "'random'",
                                     "[]",
                                     "[1]",
                                     "[0, 1]",
                                     "[0, 0]",
                                     "[0, 0, 0]",
                                     "[0, 1, 0]",
                                     "[1, 1, 1, 1]",
                                     "[1, 1, 1, 1, 1]",
                                     "[0, [0, 1], 1]",
                                     "[0, [0, 1, 1], 1]",
                                     "[0, 'p', 1]",
                                     "[0, null, 1]",
                                     "[[0, 0], [1, 1]]",
                                     "[[0, 0], [2, 1]]",
                                     "[[0, [0, 1]]]",
                                     "[[0, 0], 1]",
                                     "[[0, 0, 'back'], [1, 1]]",
                                     "[[0, 0, [0, 2, 1, -1]], [1, 1]]",
                                     "[[0, 0, [2, 0, 1, 1]], [1, 1]]",
                                     "[[0, '#f00', 'out'], [1, '#00f']]",
                                     "[[0, '#f00', 'fast'], [1, '#00f']]",
                                     "{'keys': [0, 1], 'ease': [0, 0, 1, 1]}",
                                     "{'keys': [0, 1], 'ease': [0, 0, 1]}",
                                     "[[0, 0, 0], [1, 1, 1]]",
                                     "['#f00', '#00f']",
                                     "['#f00', '#0f0', '#00f']",
                                     "[[0, '#f00'], [1, ['#000', '#fff']]]",
                                     "[{}]",
                                     "[null]",
                                     "{}",
                                     "{'nope': 1}",
                                     "{'nope': null}",
                                     "{'keys': [0, 1]}",
                                     "{'keys': [0, 1], 'ease': 'step'}",
                                     "{'keys': [0, 1], 'ease': 'fast'}",
                                     "{'keys': []}",
                                     "{'ease': 'step'}",
                                     "{'by': 1, 'keys': {'keys': [0, 1], 'ease': 'step'}}",
                                     "{'by': 1, 'keys': {'keys': ['#000', '#fff']}}",
                                     "{'keys': {'keys': [0, 1]}}",
                                     "{'keys': ['#f00', '#00f']}",
                                     "{'by': 'p', 'keys': [[5, '#f00']]}",
                                     "{'by': 'p', 'keys': [[5, 1]]}",
                                     "{'pick': ['#f00']}",
                                     "{'pick': []}",
                                     "{'x': [0, 1]}",
                                     "{'x': true}",
                                     "{'a b': {}}",
                                     "{'a/b': {}}",
                                     "{'type': 'box'}",
                                     "{'radius': 1}",
                                     "{'type': 'line'}",
                                     "[{'type': 'host', 'radius': 1}]"};

/* Each has one @ for a number. */
static const char *const holders[] = {"@", "[@, @]", "[@, @, @]", "[[0, @]]", "[[@, @], 1, 1]"};

/* Mistakes that depend on more than the value itself, of which a schema cannot speak. */
static bool is_beyond_a_schema(const mote_diagnostic *error) {
  static const char *const codes[] = {"unknown-name",    "bad-expression",   "name-not-ready",
                                      "unknown-emitter", "conflicting-keys", "cycle",
                                      "bad-field"};
  for (size_t i = 0; i < MOTE_COUNT_OF(codes); i++) {
    if (strcmp(error->code, codes[i]) == 0) {
      return true;
    }
  }
  bool is_word = !strcmp(error->code, "unknown-value") &&
                 (strstr(error->pointer, "/direction") || strstr(error->pointer, "/spin_axis") ||
                  strstr(error->pointer, "/lifetime") || strstr(error->pointer, "/start") ||
                  strstr(error->text, "\"forever\""));
  bool is_quoted = !strcmp(error->code, "out-of-range") && strstr(error->text, "\"1\"");
  bool is_default = !strcmp(error->code, "out-of-range") && strstr(error->pointer, "/default") &&
                    (strstr(error->text, "\"min\"") || strstr(error->text, "\"max\""));
  return is_word || is_quoted || is_default || strstr(error->message, "or a colour param") ||
         strstr(error->message, "keyboard") || strstr(error->pointer, "/set/");
}

typedef struct case_file {
  FILE *stream;
  size_t accepted, refused;
} case_file;

static void add_case(case_file *cases, const mote_field_path *path, const char *pattern,
                     double number) {
  char value[256];
  size_t length = 0;
  for (; *pattern; pattern++) {
    char single[] = {(char)(*pattern == '\'' ? '"' : *pattern), '\0'};
    length += (size_t)snprintf(value + length, sizeof value - length, "%s",
                               *pattern == '@' ? mote_number_double(number).text : single);
  }
  const char *text = case_text(path, value);
  mote_report *report = case_report(text);
  size_t errors = 0;
  size_t beyond = 0;
  for (size_t i = 0; i < mote_report_count(report); i++) {
    const mote_diagnostic *diagnostic = mote_report_diagnostic(report, i);
    bool is_error = diagnostic->severity == MOTE_SEVERITY_ERROR;
    errors += is_error;
    beyond += is_error && is_beyond_a_schema(diagnostic);
  }
  mote_report_destroy(report);
  if (!errors || beyond < errors) {
    fprintf(cases->stream, "[%s, %s]\n", errors ? "false" : "true", text);
    ++*(errors ? &cases->refused : &cases->accepted);
  }
}

static void add_cases(void *user, const mote_field_path *path) {
  for (size_t i = 0; i < MOTE_COUNT_OF(shapes); i++) {
    add_case(user, path, shapes[i], 0);
  }
  for (const mote_choice *choice = path->field->choices; choice && choice->name; choice++) {
    add_case(user, path, test_format("'%s'", choice->name), 0);
  }
  double min = 0;
  double max = 0;
  mote_field_limits(path->field, &min, &max);
  double edges[] = {min - 1, min - 1e-6, min, min + 0.5, max, max + 1e-6, max + 1, 0, 1, 1.5};
  for (size_t i = 0; i < MOTE_COUNT_OF(edges); i++) {
    for (size_t j = 0; j < MOTE_COUNT_OF(holders); j++) {
      add_case(user, path, holders[j], edges[i]);
    }
  }
}

static void need_node(void) {
  if (access(HERE "/node_modules", F_OK) != 0 || test_run("node --version").status != 0) {
    skip();
  }
}

static void assert_ran(test_result result) {
  fprintf(stderr, "%s%s", result.err, result.out);
  assert_int_equal(result.status, 0);
}

TEST(a_validator_and_the_loader_agree_on_boundary_cases) {
  need_node();
  case_file cases = {.stream = fopen(test_path("cases"), "w")};
  require(cases.stream);
  mote_fields_visit(add_cases, &cases);
  fclose(cases.stream);
  assert_true(cases.accepted > 2000 && cases.refused > 2000);
  assert_ran(test_run("node '%s/agree.js' '%s' cases", HERE, SCHEMA));
}

TEST(an_editor_completes_explains_and_accepts_the_shipped_files) {
  need_node();
  assert_ran(test_run("cd '%s' && find presets effects tests/fuzz/seeds/loader -name '*.json' ! "
                      "-name mistakes.json -exec node '%s/editor.js' '%s' {} +",
                      MOTE_SOURCE_DIR, HERE, SCHEMA));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_validator_and_the_loader_agree_on_boundary_cases),
      cmocka_unit_test(an_editor_completes_explains_and_accepts_the_shipped_files),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
