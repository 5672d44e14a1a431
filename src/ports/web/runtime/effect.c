#include "effect/effect.h"
#include "asset/assets.h"
#include "base/report.h"
#include "ports/web/runtime/bridge.h"

#include <stdlib.h>

/* A load is made again for each round of fetches, and an editor makes one at each keystroke. */
enum { CACHE_BYTES = 32 << 20 };

static void put_diagnostic(const mote_entry *entry) {
  const mote_diagnostic *diagnostic = &entry->diagnostic;
  mote_web_open_object(NULL);
  mote_web_put_text("severity", diagnostic->severity == MOTE_SEVERITY_ERROR ? "error" : "warning");
  mote_web_put_text("code", diagnostic->code);
  mote_web_put_text("file", diagnostic->file);
  mote_web_put_number("line", diagnostic->line);
  mote_web_put_number("column", diagnostic->column);
  mote_web_put_number("endLine", entry->end_line);
  mote_web_put_number("endColumn", entry->end_column);
  mote_web_put_text("message", diagnostic->message);
  mote_web_put_text("help", diagnostic->help);
  mote_web_put_text("pointer", diagnostic->pointer);
  mote_web_put_text("text", diagnostic->text);
  mote_web_close();
}

static void put_report(const mote_report *report) {
  mote_web_open_list("diagnostics");
  for (size_t i = 0; i < mote_report_count(report); i++) {
    put_diagnostic(mote_report_entry(report, i));
  }
  mote_web_close();
  mote_web_open_list("files");
  for (size_t i = 0; i < mote_report_path_count(report); i++) {
    mote_web_put_text(NULL, mote_report_path(report, i));
  }
  mote_web_close();
}

static void put_param(const mote_param *param) {
  static const char *const kinds[] = {"number", "vector", "color"};
  mote_web_open_object(NULL);
  mote_web_put_text("name", param->name);
  mote_web_put_text("description", param->description);
  mote_web_put_text("kind", kinds[param->kind]);
  mote_web_put_param_value("default", param, param->default_value);
  mote_web_put_number("min", param->min);
  mote_web_put_number("max", param->max);
  mote_web_close();
}

void mote_web_put_param_value(const char *key, const mote_param *param, const float values[4]) {
  if (param->kind == MOTE_PARAM_NUMBER) {
    mote_web_put_number(key, values[0]);
  } else {
    mote_web_put_floats(key, values, mote_param_parts(param));
  }
}

static void put_looks(const mote_effect *effect) {
  bool solids = false, haze = false;
  for (int i = 0; i < mote_effect_material_count(effect); i++) {
    solids |= mote_effect_material(effect, i)->blend == MOTE_BLEND_OPAQUE;
    haze |= mote_effect_material(effect, i)->distortion != 0;
  }
  mote_web_put_flag("hasSolids", solids);
  mote_web_put_flag("hasHaze", haze);
}

static void put_contents(const mote_effect *effect) {
  mote_web_put_text("name", mote_effect_name(effect));
  mote_web_put_text("description", mote_effect_description(effect));
  put_looks(effect);
  mote_web_open_list("params");
  for (int i = 0; i < mote_effect_param_count(effect); i++) {
    put_param(mote_effect_param(effect, i));
  }
  mote_web_close();
  mote_web_open_list("emitters");
  for (int i = 0; i < mote_effect_emitter_count(effect); i++) {
    mote_web_put_text(NULL, mote_effect_emitter_path(effect, i));
  }
  mote_web_close();
  mote_web_open_list("soundPaths");
  for (int i = 0; i < mote_effect_sound_count(effect); i++) {
    mote_web_put_text(NULL, mote_effect_sound_path(effect, i));
  }
  mote_web_close();
}

void EXPORT(effect_load)(uintptr_t read_file) {
  static mote_asset_cache *cache;
  cache = cache ? cache : mote_asset_cache_create(CACHE_BYTES);
  mote_load_options options = mote_default_load_options();
  mote_asset_hooks(&options, cache);
  options.load_stage = mote_web_take_flag("stage", false);
  char *path = mote_web_take_text("path");
  mote_web_file_callback = read_file;
  mote_report *report = NULL;
  mote_effect *effect = path ? mote_effect_load(path, &options, &report) : NULL;
  mote_web_put_number("pointer", (double)(uintptr_t)effect);
  put_report(report);
  if (effect) {
    put_contents(effect);
  }
  mote_report_destroy(report);
  free(path);
}

void EXPORT(effect_release)(mote_effect *effect) { mote_effect_release(effect); }
