/* The editor of curves and gradients: a preview in the key's row, which unfolds. */
#include "viewer/inspector/inspector.h"

#include "base/number.h"
#include "edit/color.h"
#include "edit/keyframes.h"

#include <string.h>

#define PLOT_HEIGHT 112.0f
#define BAR_HEIGHT 48.0f
#define AXIS_HEIGHT 12.0f
#define KEY_REACH 8.0f

/* Across the whole curve, and at least between two keys, which is enough for a spring. */
enum { SAMPLES = 128, SEGMENT_SAMPLES = 32 };

typedef struct editor {
  const mote_property *property;
  mote_ui *ui;
  mote_keyframes curve;
  bool of_colors;
  mote_rect area; /* time 0..1 across it, and value `low`..`high` up it */
  double low, high;
  /* A curve with a "by" may have any times. They are edited as shares of this stretch. */
  double begin, length;
  int selected;
  mote_phase phase;
} editor;

/* A range counts as its middle, and an expression as 1. */
static double level_of(const cJSON *value) {
  if (cJSON_IsArray(value) && value->child && value->child->next) {
    return (level_of(value->child) + level_of(value->child->next)) / 2;
  }
  return cJSON_IsNumber(value) ? value->valuedouble : 1;
}

/* One number, or the four parts of a colour. */
static void parts_of(const editor *e, const cJSON *value, double parts[4]) {
  bool is_range = cJSON_IsArray(value) && cJSON_GetArraySize(value) == 2;
  if (!e->of_colors || !mote_color_read(is_range ? value->child : value, parts)) {
    parts[0] = parts[1] = parts[2] = e->of_colors ? 0.6 : level_of(value);
    parts[3] = 1;
  }
}

static void sample(const editor *e, double time, double parts[4]) {
  double share;
  int index = mote_keyframes_locate(&e->curve, time, &share);
  parts_of(e, e->curve.keys[index].value, parts);
  double next[4];
  parts_of(e, e->curve.keys[index + (share != 0)].value, next);
  double min = 0;
  double max = 1;
  if (!e->of_colors) {
    mote_field_limits(e->property->field, &min, &max);
  }
  for (int i = 0; i < 4; i++) {
    parts[i] = fmin(fmax(parts[i] + (next[i] - parts[i]) * share, min), max);
  }
}

/* The next time at which to sample, or one past 1 at the end. It stops just before each key and at
 * it, so that steps and jumps are upright. */
static double time_after(const editor *e, double time) {
  const double instant = 1e-6;
  const mote_keyframes *curve = &e->curve;
  int next = 0;
  while (next < curve->count && curve->keys[next].time <= time) {
    next++;
  }
  if (time >= 1) {
    return 2;
  }
  double end = next < curve->count ? fmin(curve->keys[next].time, 1) : 1;
  double step = 1.0 / SAMPLES;
  if (next > 0 && next < curve->count && (curve->ease || curve->keys[next - 1].ease)) {
    double span = end - curve->keys[next - 1].time;
    step = fmin(step, fmax(span / SEGMENT_SAMPLES, step / 4));
  }
  return time < end - instant ? fmin(time + step, end - instant) : end;
}

static void fit(editor *e) {
  mote_slider slider = mote_slider_for(e->property);
  double low = 0;
  double high = e->property->field->initial[0];
  for (int i = 0; i < e->curve.count; i++) {
    low = fmin(low, level_of(e->curve.keys[i].value));
    high = fmax(high, level_of(e->curve.keys[i].value));
  }
  double time = 0;
  while (!e->of_colors && time <= 1) { /* room for overshoots */
    double parts[4];
    sample(e, time, parts);
    low = fmin(low, parts[0]);
    high = fmax(high, parts[0]);
    time = time_after(e, time);
  }
  double reach = high > low ? fmax(high, -low) : slider.high / 2;
  double step = pow(10, floor(log10(reach))) / 2;
  e->high = fmin(ceil(fmax(high, reach / 2) * 1.3 / step) * step, slider.max);
  e->low = low < 0 ? floor(low * 1.3 / step) * step : slider.low < 0 && high == 0 ? -e->high : 0;
}

static mote_point place(const editor *e, double time, double level) {
  float up = e->of_colors ? 0 : mote_clampf((float)((level - e->low) / (e->high - e->low)), 0, 1);
  return (mote_point){e->area.x + e->area.width * (float)time,
                      e->area.y + e->area.height * (1 - up)};
}

static void draw_gradient(const editor *e) {
  mote_ui_chequers(e->area);
  uint32_t left = 0;
  float from = e->area.x;
  double time = 0;
  while (time <= 1) {
    double rgba[4];
    sample(e, time, rgba);
    uint32_t right = mote_color_pack(rgba);
    float to = place(e, time, 0).x;
    if (to > from) {
      mote_im_gradient((mote_rect){from, e->area.y, to - from, e->area.height}, left, right);
    }
    left = right;
    from = to;
    time = time_after(e, time);
  }
}

static void draw_line(const editor *e, uint32_t ink) {
  mote_point points[4 * SAMPLES + 3 * (MOTE_KEYFRAME_CAPACITY + 1)];
  int count = 0;
  double time = 0;
  while (time <= 1 && count < (int)MOTE_COUNT_OF(points)) {
    double parts[4];
    sample(e, time, parts);
    mote_point at = place(e, time, parts[0]);
    if (count == 0 || hypotf(at.x - points[count - 1].x, at.y - points[count - 1].y) > 0.1f) {
      points[count++] = at;
    }
    time = time_after(e, time);
  }
  mote_im_lines(points, count, ink, 1.5f);
}

static bool draw_preview(editor *e, mote_rect rect) {
  mote_im_fill(rect, MOTE_INK_FIELD, MOTE_ROUNDING);
  e->area = e->of_colors ? mote_inset(rect, 2, 2) : mote_inset(rect, 5, 3);
  if (e->of_colors && e->property->given) {
    draw_gradient(e);
  } else if (e->of_colors) {
    mote_im_fill(mote_inset(rect, 5, 9), MOTE_INK_DISABLED, 2);
  } else {
    draw_line(e, e->property->given ? MOTE_INK_ACCENT : MOTE_INK_DISABLED);
  }
  return mote_ui_area(e->ui, e->property->path, rect, MOTE_CONTROL_PLAIN);
}

static mote_point key_place(const editor *e, int index) {
  mote_point at = place(e, e->curve.keys[index].time, level_of(e->curve.keys[index].value));
  at.y += e->of_colors ? 9 : 0;
  return at;
}

static int key_under_pointer(const editor *e) {
  int nearest = -1;
  float reach = KEY_REACH;
  for (int i = 0; i < e->curve.count; i++) {
    mote_point at = key_place(e, i);
    mote_point pointer = e->ui->input.pointer;
    float distance = hypotf(at.x - pointer.x, e->of_colors ? 0 : at.y - pointer.y);
    if (distance < reach) {
      reach = distance;
      nearest = i;
    }
  }
  return nearest;
}

static double time_at_pointer(const editor *e) {
  return mote_round_to(mote_clampf((e->ui->input.pointer.x - e->area.x) / e->area.width, 0, 1),
                       0.01);
}

static const cJSON *level_at_pointer(const editor *e) {
  mote_slider slider = mote_slider_for(e->property);
  double up = 1 - (e->ui->input.pointer.y - e->area.y) / e->area.height;
  double level = mote_round_to(e->low + (e->high - e->low) * up, (e->high - e->low) / 40);
  return mote_value_parse(&e->ui->frame,
                          mote_number_double(fmin(fmax(level, slider.min), slider.max)).text);
}

static void add_key(editor *e) {
  double rgba[4];
  sample(e, time_at_pointer(e), rgba);
  const cJSON *value =
      e->of_colors ? mote_value_parse(&e->ui->frame, mote_color_text(&e->ui->frame, rgba, NULL))
                   : level_at_pointer(e);
  e->selected = mote_keyframes_insert(&e->curve, time_at_pointer(e), value);
  e->phase = e->selected >= 0 ? MOTE_PHASE_PREVIEW : MOTE_PHASE_NONE;
  e->ui->drag.moved = e->selected >= 0;
}

static void remove_key(editor *e) {
  if (mote_keyframes_remove(&e->curve, e->selected)) {
    e->selected -= e->selected > 0;
    e->phase = MOTE_PHASE_COMMIT;
  }
}

static void press(editor *e, mote_touch touch) {
  mote_ui *ui = e->ui;
  int index = key_under_pointer(e);
  ui->drag.from = ui->drag.last = ui->input.pointer;
  ui->drag.moved = false;
  ui->drag.low = e->low;
  ui->drag.high = e->high;
  if (index < 0 && ui->input.double_click) {
    add_key(e);
    index = e->selected;
  }
  e->selected = index >= 0 ? index : e->selected;
  ui->drag.position = touch.button == MOTE_BUTTON_LEFT ? index : -1;
  if (index >= 0 && touch.button == MOTE_BUTTON_RIGHT) {
    remove_key(e);
  }
}

/* A key keeps its time until it is clearly pulled sideways, so even spacing survives a drag. */
static void pull(editor *e) {
  mote_ui *ui = e->ui;
  mote_point at = ui->input.pointer;
  mote_keyframe *key = &e->curve.keys[e->selected];
  ui->drag.moved |= hypotf(at.x - ui->drag.from.x, at.y - ui->drag.from.y) > 2;
  if (!ui->drag.moved || (at.x == ui->drag.last.x && at.y == ui->drag.last.y)) {
    return;
  }
  ui->drag.last = at;
  if (e->of_colors || fabsf(at.x - ui->drag.from.x) > KEY_REACH) {
    ui->drag.from.x = -INFINITY;
    mote_keyframes_move(&e->curve, e->selected, time_at_pointer(e));
  }
  if (cJSON_IsNumber(key->value)) {
    key->value = level_at_pointer(e);
  }
  e->phase = MOTE_PHASE_PREVIEW;
}

static void handle_pointer(editor *e, mote_rect rect) {
  mote_ui *ui = e->ui;
  const char *id = mote_property_id(e->property, "plot");
  mote_touch touch = mote_im_touch(id, rect, true);
  mote_ui_mark(ui, id, e->area);
  if (touch.pressed) {
    press(e, touch);
  } else if (touch.held && ui->drag.position >= 0) {
    e->low = ui->drag.low; /* the scale holds still under a drag */
    e->high = ui->drag.high;
    pull(e);
  } else if (touch.released && ui->drag.moved) {
    e->phase = MOTE_PHASE_COMMIT;
  }
}

static void draw_grid(const editor *e) {
  for (int i = 0; i <= 4; i++) {
    float x = roundf(place(e, i / 4.0, 0).x);
    float y = roundf(e->area.y + e->area.height * (float)i / 4);
    mote_im_fill((mote_rect){x, e->area.y, 1, e->area.height}, 0xffffff0cu, 0);
    mote_im_fill((mote_rect){e->area.x, y, e->area.width, 1}, 0xffffff0cu, 0);
  }
  for (int i = 0; i < 2; i++) {
    double level = i ? e->high : e->low;
    mote_ui_label(e->ui, (mote_rect){e->area.x - 34, place(e, 0, level).y - 8, 27, 16},
                  MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_RIGHT, mote_number_rounded(level, 3).text);
  }
}

static void draw_keys(const editor *e) {
  for (int i = 0; i < e->curve.count; i++) {
    mote_point at = key_place(e, i);
    const cJSON *value = e->curve.keys[i].value;
    double rgba[4];
    parts_of(e, value, rgba);
    if (!e->of_colors && cJSON_IsArray(value) && cJSON_GetArraySize(value) == 2) {
      mote_point span[] = {place(e, e->curve.keys[i].time, level_of(value->child)),
                           place(e, e->curve.keys[i].time, level_of(value->child->next))};
      mote_im_lines(span, 2, MOTE_INK_ACCENT_FILL, 5);
    }
    float radius = e->of_colors ? 5 : 3;
    mote_im_disc(at, radius + 1.5f, i == e->selected ? MOTE_INK_TEXT : MOTE_INK_DISABLED);
    mote_im_disc(at, radius, e->of_colors ? mote_color_pack(rgba) | 0xffu : MOTE_INK_ACCENT);
    mote_ui_mark(e->ui, mote_property_id(e->property, mote_keep_format(&e->ui->frame, "key %d", i)),
                 (mote_rect){at.x - 4, at.y - 4, 8, 8});
  }
}

mote_curve_axis mote_curve_axis_of(const mote_field *field) {
  if (field->when == MOTE_WHEN_LENGTH) {
    return (mote_curve_axis){"length", "head", "tail"};
  }
  if (field->when == MOTE_WHEN_PIXEL && field->kind == MOTE_FIELD_GRADIENT) {
    return (mote_curve_axis){"brightness", "dark", "bright"};
  }
  if (field->when == MOTE_WHEN_VERTEX && field->kind == MOTE_FIELD_CURVE) {
    return strcmp(field->key, "fade_u") == 0 ? (mote_curve_axis){"u", "0", "1"}
                                             : (mote_curve_axis){"v", "0", "1"};
  }
  return (mote_curve_axis){"life", "birth", "death"};
}

static void draw_axis(const editor *e, mote_rect rect) {
  mote_curve_axis axis = mote_curve_axis_of(e->property->field);
  mote_number_text ends[] = {mote_number_double(e->begin),
                             mote_number_double(e->begin + e->length)};
  if (e->curve.by) {
    const char *by = cJSON_GetStringValue(e->curve.by);
    axis = (mote_curve_axis){by ? by : "", ends[0].text, ends[1].text};
  }
  mote_ui_label(e->ui, mote_cut_left(&rect, 40), MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_LEFT,
                axis.start);
  mote_ui_label(e->ui, mote_cut_right(&rect, 40), MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_RIGHT,
                axis.end);
  mote_ui_label(e->ui, rect, MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_CENTER, axis.name);
}

static void draw_plot(editor *e) {
  mote_rect rect =
      mote_inset(mote_im_row(e->of_colors ? BAR_HEIGHT + 4 + AXIS_HEIGHT : PLOT_HEIGHT), 0, 2);
  mote_cut_left(&rect, 12);
  mote_im_fill(rect, MOTE_INK_SUNKEN, MOTE_ROUNDING);
  mote_cut_bottom(&rect, AXIS_HEIGHT);
  e->area = mote_inset(rect, 10, e->of_colors ? 7 : 10);
  if (e->of_colors) {
    mote_cut_bottom(&e->area, 12);
  } else {
    mote_cut_left(&e->area, 26);
  }
  draw_axis(e, (mote_rect){e->area.x, rect.y + rect.height - 5, e->area.width, AXIS_HEIGHT + 4});
  handle_pointer(e, rect);
  mote_ui_tip(e->ui, rect, NULL, "Drag a key. Double-click to add one, right-click to remove it.",
              NULL);
  if (e->of_colors) {
    draw_gradient(e);
  } else {
    draw_grid(e);
    draw_line(e, MOTE_INK_ACCENT);
  }
  draw_keys(e);
}

static const char *ease_name(const cJSON *ease) {
  return !ease ? mote_eases[0].name : cJSON_IsString(ease) ? ease->valuestring : "bezier";
}

/* `fallback` is what applies while `*ease` is NULL. Returns whether one was chosen. */
static bool choose_ease(editor *e, const char *id, mote_rect rect, const cJSON **ease,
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
static bool edit_ease(editor *e, const char *label, const char *id, const cJSON **ease,
                      const cJSON *fallback) {
  mote_rect row = key_row();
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

static void draw_eases(editor *e) {
  mote_keyframes *curve = &e->curve;
  if (e->selected + 1 < curve->count) {
    edit_ease(e, "To next key", "key ease", &curve->keys[e->selected].ease, curve->ease);
  } else {
    mote_ui_label(e->ui, key_row(), MOTE_FONT_BODY, MOTE_INK_DISABLED, MOTE_LEFT,
                  "The last key has no ease.");
  }
  if (edit_ease(e, "Default ease", "ease", &curve->ease, NULL)) {
    /* A force's bare list of two would be a range. */
    curve->wrapped = e->property->field->kind == MOTE_FIELD_RANGE && !curve->timed;
  }
  mote_im_row(4);
}

static void draw_selected_key(editor *e) {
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

static bool read_curve(editor *e) {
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

static void fit_times(editor *e) {
  mote_keyframe *keys = e->curve.keys;
  e->begin = floor(fmin(keys[0].time, 0));
  e->length = ceil(fmax(keys[e->curve.count - 1].time, 1)) - e->begin;
  for (int i = 0; i < e->curve.count; i++) {
    keys[i].time = (keys[i].time - e->begin) / e->length;
  }
}

static void restore_times(editor *e) {
  for (int i = 0; e->length != 1 && i < e->curve.count; i++) {
    e->curve.keys[i].time = mote_round_to(e->begin + e->curve.keys[i].time * e->length, 1e-9);
  }
}

bool mote_inspect_curve(const mote_property *property) {
  mote_field_kind kind = property->field->kind;
  bool of_numbers = kind == MOTE_FIELD_CURVE || kind == MOTE_FIELD_RANGE;
  editor e = {.property = property,
              .ui = &property->app->ui,
              .of_colors = kind == MOTE_FIELD_GRADIENT ||
                           (!of_numbers && mote_json_member(property->value, "by"))};
  if (!read_curve(&e)) {
    return false;
  }
  fit_times(&e);
  fit(&e);
  const char *open_id = mote_property_id(property, "open");
  const char *key_id = mote_property_id(property, "key");
  mote_rect rect = mote_property_row(property);
  bool open = mote_im_recall(open_id, false);
  if (rect.width > 0 && draw_preview(&e, rect)) {
    open = !open;
    mote_im_remember(open_id, open);
    if (open) {
      mote_im_scroll_to(
          (mote_rect){rect.x, rect.y, rect.width, PLOT_HEIGHT + 4.5f * MOTE_ROW_HEIGHT});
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
    draw_plot(&e);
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
