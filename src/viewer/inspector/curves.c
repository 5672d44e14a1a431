/* The rows of a curve or gradient: a preview, which unfolds to its canvas and its key's values. */
#include "edit/curve_shapes.h"
#include "edit/plot.h"
#include "viewer/inspector/curve_editor.h"

#include <stdlib.h>
#include <string.h>

#define SHAPES_WIDTH 316.0f

enum { SHAPE_COLUMNS = 4 };

static bool draw_preview(mote_curve_editor *e, mote_rect rect) {
  mote_im_fill(rect, MOTE_INK_FIELD, MOTE_ROUNDING);
  e->frame.area = e->of_colors ? mote_inset(rect, 2, 2) : mote_inset(rect, 5, 3);
  if (e->of_colors && !e->property->given) {
    mote_im_fill(mote_inset(rect, 5, 9), MOTE_INK_DISABLED, 2);
  } else {
    mote_curve_draw(e, e->property->given ? MOTE_INK_ACCENT : MOTE_INK_DISABLED);
  }
  return mote_ui_area(e->ui, e->property->path, rect, MOTE_CONTROL_PLAIN);
}

/* The value furthest from 0, which a ready shape keeps. */
static double peak_of(const mote_curve_editor *e) {
  double peak = 0;
  for (int i = 0; !e->of_colors && i < e->curve.count; i++) {
    peak = fabs(e->levels[i]) > fabs(peak) ? e->levels[i] : peak;
  }
  return peak != 0 ? peak : fmax(mote_slider_for(e->property).high / 4, 1);
}

static bool offer_shape(const mote_curve_editor *e, const mote_curve_shape *shape, mote_rect cell) {
  bool clicked = mote_ui_area(e->ui, shape->name, cell, MOTE_CONTROL_PLAIN);
  mote_ui_label(e->ui, mote_cut_bottom(&cell, 17), MOTE_FONT_SMALL, MOTE_INK_LABEL, MOTE_CENTER,
                shape->name);
  cell = mote_inset(cell, 2, 2);
  mote_im_fill(cell, MOTE_INK_SUNKEN, MOTE_ROUNDING);
  mote_curve_editor *tile = mote_heap_array(1, sizeof *tile);
  tile->property = e->property;
  tile->of_colors = e->of_colors;
  tile->frame = (mote_plot_frame){e->of_colors ? cell : mote_inset(cell, 6, 6), 0, 1};
  mote_keyframes_reshape(&e->ui->frame, &tile->curve, shape, 1);
  mote_curve_measure(tile);
  for (int i = 0; i < 40; i++) { /* room for an overshoot */
    double parts[4];
    mote_curve_sample(tile, i / 40.0, parts);
    tile->frame.high = fmax(tile->frame.high, parts[0]);
  }
  mote_curve_draw(tile, MOTE_INK_ACCENT);
  free(tile);
  return clicked;
}

static void offer_shapes(mote_curve_editor *e, mote_rect rect) {
  mote_ui *ui = e->ui;
  if (!mote_ui_dropdown_begin(ui, mote_property_id(e->property, "shapes"), rect, "Shapes", false,
                              SHAPES_WIDTH)) {
    return;
  }
  const mote_curve_shape *shapes = e->of_colors ? mote_gradient_shapes : mote_curve_shapes;
  mote_rect row = {0};
  for (int i = 0; shapes[i].name; i++) {
    row = i % SHAPE_COLUMNS ? row : mote_im_row(e->of_colors ? 44 : 62);
    if (offer_shape(e, &shapes[i], mote_column(row, i % SHAPE_COLUMNS, SHAPE_COLUMNS))) {
      mote_keyframes_reshape(&ui->frame, &e->curve, &shapes[i], peak_of(e));
      e->phase = MOTE_PHASE_COMMIT;
      e->selected = 0;
      mote_im_popup_close();
    }
  }
  mote_ui_rule();
  if (mote_ui_menu_item(ui, "Reverse", NULL, false)) {
    if (mote_keyframes_reverse(&ui->frame, &e->curve)) {
      e->phase = MOTE_PHASE_COMMIT;
    } else {
      mote_app_say(e->property->app, "A step, bounce or elastic ease cannot run backward");
    }
  }
  mote_im_popup_end();
}

static const char *ease_name(const cJSON *ease) {
  return !ease ? mote_eases[0].name : cJSON_IsString(ease) ? ease->valuestring : "bezier";
}

/* `fallback` is what applies while `*ease` is NULL. Returns whether one was chosen. */
static bool choose_ease(mote_curve_editor *e, const char *id, mote_rect rect, const cJSON **ease,
                        const cJSON *fallback) {
  const cJSON *current = *ease ? *ease : fallback;
  const char *name = ease_name(current);
  if (!mote_ui_dropdown_begin(e->ui, mote_property_id(e->property, id), rect, name, !*ease, 250)) {
    return false;
  }
  const cJSON *chosen = NULL;
  for (const mote_choice *word = mote_eases; word->name; word++) {
    if (mote_ui_menu_item(e->ui, word->name, word->help, strcmp(word->name, name) == 0)) {
      chosen = mote_value_parse(&e->ui->frame, mote_quoted(&e->ui->frame, word->name));
    }
  }
  bool is_bezier = cJSON_IsArray(current);
  if (mote_ui_menu_item(e->ui, "bezier", "Four numbers, as in CSS's cubic-bezier.", is_bezier)) {
    chosen = is_bezier ? current : mote_value_parse(&e->ui->frame, "[0.25, 0.1, 0.25, 1]");
  }
  mote_im_popup_end();
  if (chosen) {
    bool says_nothing = cJSON_IsString(chosen) && !strcmp(ease_name(chosen), ease_name(fallback));
    *ease = says_nothing ? NULL : chosen;
    e->phase = MOTE_PHASE_COMMIT;
  }
  return chosen;
}

static mote_rect key_row(void) {
  mote_rect row = mote_inset(mote_im_row(MOTE_ROW_HEIGHT), 0, 2);
  mote_cut_left(&row, 12);
  return row;
}

/* A row with the menu, and a bezier's numbers beside it. */
static bool edit_ease(mote_curve_editor *e, mote_rect row, const char *label, const char *id,
                      const cJSON **ease, const cJSON *fallback) {
  mote_ui_label(e->ui, mote_cut_left(&row, 83), MOTE_FONT_BODY, MOTE_INK_FAINT, MOTE_LEFT, label);
  if (cJSON_IsArray(*ease)) {
    mote_rect room = mote_cut_right(&row, row.width - 72);
    mote_cut_right(&row, 3);
    const char *listed = mote_value_text(&e->ui->frame, *ease);
    const char *typed = mote_ui_text_field(
        e->ui, mote_property_id(e->property, mote_keep_format(&e->ui->frame, "%s bezier", id)),
        room, mote_keep_format(&e->ui->frame, "%.*s", (int)strlen(listed) - 2, listed + 1),
        MOTE_INK_TEXT, "");
    if (typed && *typed) {
      *ease = mote_value_parse(&e->ui->frame, mote_forms_from_text(e->property, typed));
      e->phase = MOTE_PHASE_COMMIT;
    }
  }
  return choose_ease(e, id, row, ease, fallback);
}

static void draw_eases(mote_curve_editor *e) {
  mote_keyframes *curve = &e->curve;
  if (e->selected + 1 < curve->count) {
    edit_ease(e, key_row(), "To next key", "key ease", &curve->keys[e->selected].ease, curve->ease);
  } else {
    mote_ui_label(e->ui, key_row(), MOTE_FONT_BODY, MOTE_INK_DISABLED, MOTE_LEFT,
                  "The last key has no ease.");
  }
  mote_rect row = key_row();
  mote_rect shapes = cJSON_IsArray(curve->ease) ? key_row() : mote_cut_right(&row, 84);
  mote_cut_right(&row, cJSON_IsArray(curve->ease) ? 0 : 3);
  if (edit_ease(e, row, "Default ease", "ease", &curve->ease, NULL)) {
    /* A force's bare list of two would be a range. */
    curve->wrapped = e->property->field->kind == MOTE_FIELD_RANGE && !curve->timed;
  }
  offer_shapes(e, mote_cut_right(&shapes, 84));
  mote_im_row(4);
}

static void draw_selected_key(mote_curve_editor *e) {
  mote_rect row = key_row();
  mote_keyframe *key = &e->curve.keys[e->selected];
  double time = e->begin + key->time * e->length, end = e->begin + e->length;
  const char *unit = e->curve.by ? NULL : mote_curve_axis_of(e->property->field).name;
  mote_slider slider = {.low = e->begin, .high = end, .min = e->begin, .max = end, .unit = unit};
  mote_phase phase = mote_ui_slider(e->ui, mote_property_id(e->property, "time"),
                                    mote_cut_left(&row, 80), &slider, &time, NULL);
  if (phase != MOTE_PHASE_NONE) {
    mote_keyframes_move(&e->curve, e->selected, (time - e->begin) / e->length);
    e->phase = phase;
  }
  mote_cut_left(&row, 3);
  const char *id = mote_property_id(e->property, "value");
  mote_edited value = e->of_colors ? mote_edit_color(e->property, id, row, key->value)
                                   : mote_edit_scalar(e->property, id, row, key->value, 0);
  const cJSON *parsed = value.phase ? mote_value_parse(&e->ui->frame, value.json) : NULL;
  if (parsed) {
    key->value = parsed;
    e->phase = value.phase;
  }
}

static bool read_curve(mote_curve_editor *e) {
  const mote_property *property = e->property;
  const mote_field *field = property->field;
  if (field->kind == MOTE_FIELD_RANGE) {
    bool keyed = cJSON_IsObject(property->value) ||
                 (cJSON_IsArray(property->value) && cJSON_IsArray(property->value->child));
    return keyed && mote_keyframes_read(property->value, false, &e->curve);
  }
  if (field->kind != MOTE_FIELD_CURVE && !e->of_colors) {
    return false;
  }
  if (!property->given && property->value) {
    e->curve.count = 2;
    e->curve.keys[0] = (mote_keyframe){0, property->value, NULL};
    e->curve.keys[1] = (mote_keyframe){1, property->value, NULL};
    return true;
  }
  return mote_keyframes_read(property->value, e->of_colors, &e->curve);
}

static void fit_times(mote_curve_editor *e) {
  mote_keyframe *keys = e->curve.keys;
  e->begin = floor(fmin(keys[0].time, 0));
  e->length = ceil(fmax(keys[e->curve.count - 1].time, 1)) - e->begin;
  for (int i = 0; i < e->curve.count; i++) {
    keys[i].time = (keys[i].time - e->begin) / e->length;
  }
}

static void restore_times(mote_curve_editor *e) {
  for (int i = 0; e->length != 1 && i < e->curve.count; i++) {
    e->curve.keys[i].time = mote_round_to(e->begin + e->curve.keys[i].time * e->length, 1e-9);
  }
}

static bool holds_channels(const mote_property *property) {
  mote_key_place place = mote_property_place(property);
  return mote_holds_channels(&place, property->value);
}

bool mote_inspect_curve(const mote_property *property) {
  mote_field_kind kind = property->field->kind;
  bool of_numbers = kind == MOTE_FIELD_CURVE || kind == MOTE_FIELD_RANGE;
  mote_curve_editor e = {.property = property,
                         .ui = &property->app->ui,
                         .of_colors = kind == MOTE_FIELD_GRADIENT ||
                                      (!of_numbers && mote_json_member(property->value, "by"))};
  if (!read_curve(&e) || (e.of_colors && holds_channels(property))) {
    return false;
  }
  fit_times(&e);
  mote_curve_measure(&e);
  mote_curve_fit(&e);
  const char *open_id = mote_property_id(property, "open");
  const char *key_id = mote_property_id(property, "key");
  mote_rect rect = mote_property_row(property);
  bool open = mote_im_recall(open_id, false);
  if (rect.width > 0 && draw_preview(&e, rect)) {
    open = !open;
    mote_im_remember(open_id, open);
    if (open) {
      mote_im_scroll_to(
          (mote_rect){rect.x, rect.y, rect.width, MOTE_CURVE_HEIGHT + 4.5f * MOTE_ROW_HEIGHT});
    }
  }
  if (e.curve.by) {
    mote_edited by = mote_edit_text(property, mote_property_id(property, "by"),
                                    mote_property_extra_row(property, "by"), e.curve.by);
    e.curve.by = by.phase ? mote_value_parse(&e.ui->frame, by.json) : e.curve.by;
    e.phase = by.phase;
  }
  if (open) {
    e.selected = mote_im_recall(key_id, 0);
    e.selected = e.selected < e.curve.count ? e.selected : e.curve.count - 1;
    mote_curve_canvas(&e);
    e.selected = e.selected < 0 ? 0 : e.selected;
    draw_selected_key(&e);
    draw_eases(&e);
    mote_im_remember(key_id, e.selected);
  }
  if (e.phase != MOTE_PHASE_NONE) {
    restore_times(&e);
    mote_property_apply(property,
                        (mote_edited){e.phase, mote_keyframes_text(&e.ui->frame, &e.curve)});
  }
  return true;
}
