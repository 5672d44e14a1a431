#include "shade/shaded.h"

#include <stdlib.h>
#include <string.h>

mote_effect *shaded_load(const char *json) {
  char *text = strdup(json);
  require(text);
  for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
    *quote = '"';
  }
  mote_report *report = NULL;
  mote_effect *effect =
      mote_effect_load_memory(text, strlen(text), test_path("effect.json"), NULL, &report);
  free(text);
  if (!effect) {
    test_stop(mote_report_diagnostic(report, 0)->text, __FILE__, __LINE__);
  }
  mote_report_destroy(report);
  return effect;
}

char *shaded_source(const mote_shader *shader, mote_dialect dialect, mote_shader_stage stage) {
  size_t length = mote_shader_source(shader, dialect, stage, NULL, 0);
  char *text = malloc(length + 1);
  require(length && text);
  assert_int_equal(mote_shader_source(shader, dialect, stage, text, length + 1), length);
  assert_int_equal(strlen(text), length);
  return text;
}
