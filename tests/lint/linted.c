#include "linted.h"

#include "asset/assets.h"

#include <stdlib.h>
#include <string.h>

static const char *printed(const mote_report *report) {
  const char *all = "";
  for (size_t i = 0; i < mote_report_count(report); i++) {
    all = test_format("%s%s", all, mote_report_diagnostic(report, i)->text);
  }
  return all;
}

mote_document *load(const char *text) {
  char *json = strdup(text);
  require(json);
  for (char *at = strchr(json, '\''); at; at = strchr(at, '\'')) {
    *at = '"';
  }
  mote_load_options options = mote_default_load_options();
  mote_asset_hooks(&options, NULL);
  options.load_stage = true; /* as `mote check` does */
  mote_document *document =
      mote_document_load_memory(json, strlen(json), test_path("a.json"), &options);
  free(json);
  require(document);
  if (!document->effect) {
    fail_msg("%s", printed(document->report));
  }
  return document;
}

const mote_rules *at_most(mote_measure measure, double limit) {
  static mote_rules rules;
  rules = mote_rules_none();
  rules.budget.most[measure] = limit;
  return &rules;
}

const char *lint(const char *text, const mote_rules *rules) {
  mote_document *document = load(text);
  mote_lint(document, rules);
  const char *all = printed(document->report);
  mote_document_destroy(document);
  return all;
}

void assert_quiet(const char *text) { assert_string_equal(lint(text, NULL), ""); }

void assert_lint(const char *text, const char *code, const char *pointer, const char *says) {
  mote_document *document = load(text);
  mote_lint(document, NULL);
  if (mote_report_count(document->report) != 1) {
    fail_msg("%s gave:\n%s", text, printed(document->report));
  }
  const mote_diagnostic *diagnostic = mote_report_diagnostic(document->report, 0);
  assert_contains(diagnostic->text, test_format("[%s]", code));
  assert_contains(diagnostic->text, says);
  assert_string_equal(diagnostic->pointer, pointer);
  assert_string_not_equal(diagnostic->help, "");
  mote_document_destroy(document);
}
