/* The params, as a game would set them: live, and without touching the file. */
#include "base/number.h"
#include "edit/color.h"
#include "viewer/panels/panels.h"

#include <string.h>

static double as_written(float value) {
  mote_number_text text = mote_number_float(value);
  double number = 0;
  mote_number_parse(text.text, strlen(text.text), &number);
  return number;
}

static const char *keys_for(mote_app *app, const mote_effect *effect, const char *param) {
  mote_text keys = {0};
  for (int i = 0; i < effect->stage->key_count; i++) {
    if (strcmp(effect->stage->keys[i].param, param) == 0) {
      mote_text_printf(&keys, "%s%s", keys.length ? " / " : "", effect->stage->keys[i].name);
    }
  }
  return mote_keep(&app->ui.frame, &keys);
}

static mote_slider slider_for(const mote_param *param, int part) {
  double reach = fmax(fabs((double)param->default_value[part]) * 3, 1);
  bool signs = param->default_value[part] < 0 || param->kind == MOTE_PARAM_VECTOR;
  mote_slider slider = {.min = fmax(as_written(fmaxf(param->min, -1e9f)), -MOTE_HUGE),
                        .max = fmin(as_written(fminf(param->max, 1e9f)), MOTE_HUGE)};
  slider.low = slider.min > -MOTE_HUGE ? slider.min : signs ? -reach : 0;
  slider.high = slider.max < MOTE_HUGE ? slider.max : fmax(slider.low, 0) + reach;
  slider.low = slider.low < slider.high ? slider.low : slider.high - reach;
  return slider;
}

static bool edit(mote_app *app, const mote_param *param, mote_rect rect, double values[4]) {
  const char *id = mote_panel_join(app, "param", param->name);
  if (param->kind == MOTE_PARAM_COLOR) {
    return mote_ui_color(&app->ui, id, rect, values) != MOTE_PHASE_NONE;
  }
  bool changed = false;
  int count = param->kind == MOTE_PARAM_VECTOR ? 3 : 1;
  for (int i = 0; i < count; i++) {
    mote_slider slider = slider_for(param, i);
    const char *part = count > 1 ? mote_pointer_index(&app->ui.frame, id, i) : id;
    changed |= mote_ui_slider(&app->ui, part, mote_column(rect, i, count), &slider, &values[i],
                              NULL) != MOTE_PHASE_NONE;
  }
  return changed;
}

static void keep_as_default(mote_app *app, const mote_item *item, const mote_param *param,
                            const double values[4]) {
  mote_arena *frame = &app->ui.frame;
  mote_text text = {0};
  if (param->kind == MOTE_PARAM_COLOR) {
    mote_text_add(&text, mote_color_text(frame, values, NULL));
  } else if (param->kind == MOTE_PARAM_VECTOR) {
    mote_print_numbers(&text, values, 3);
  } else {
    mote_print_number(&text, values[0]);
  }
  mote_app_change(app, MOTE_CHANGE_SET,
                  mote_key_path(&app->ui.frame, mote_item_path(&app->ui.frame, item), "default"),
                  mote_keep(frame, &text));
}

static void draw_param(mote_app *app, const mote_document *document, int index) {
  mote_ui *ui = &app->ui;
  const mote_param *param = &document->effect->params[index];
  float parts[4];
  double values[4];
  bool differs = false;
  mote_stage_settings_param_values(&app->playback.settings, document->effect, param, parts);
  for (int i = 0; i < 4; i++) {
    values[i] = as_written(parts[i]);
    differs |= parts[i] != param->default_value[i];
  }
  mote_rect title = mote_im_row(21);
  mote_im_push_id(param->name);
  if (differs && mote_ui_icon_button(ui, "reset param", mote_cut_right(&title, 22), MOTE_ICON_UNDO,
                                     MOTE_CONTROL_PLAIN, "Back to the default")) {
    mote_playback_set_param(&app->playback, param, param->default_value);
  }
  if (differs && mote_ui_icon_button(ui, "keep param", mote_cut_right(&title, 22), MOTE_ICON_SAVE,
                                     MOTE_CONTROL_PLAIN, "Write it into the file as the default")) {
    keep_as_default(app, document->param_items[index], param, values);
  }
  mote_ui_tip(ui, title, param->name, *param->description ? param->description : NULL, NULL);
  mote_cut_left(
      &title, mote_ui_label(ui, title, MOTE_FONT_BODY, MOTE_INK_LABEL, MOTE_LEFT, param->name) + 8);
  mote_ui_label(ui, title, MOTE_FONT_SMALL, MOTE_INK_FAINT, differs ? MOTE_LEFT : MOTE_RIGHT,
                keys_for(app, document->effect, param->name));
  if (edit(app, param, mote_im_row(MOTE_ROW_HEIGHT - 4), values)) {
    for (int i = 0; i < 4; i++) {
      parts[i] = (float)values[i];
    }
    mote_playback_set_param(&app->playback, param, parts);
  }
  mote_im_pop_id();
  mote_im_row(4);
}

void mote_section_params(mote_app *app, const mote_document *document) {
  if (document->effect->param_count) {
    mote_ui_rule();
    mote_ui_heading(&app->ui, "Params");
  }
  for (int i = 0; i < document->effect->param_count; i++) {
    draw_param(app, document, i);
  }
}
