/* Editors for numbers, vectors, colours, switches, choices, text and files. */
#include "viewer/inspector/inspector.h"

#include "base/number.h"
#include "base/path.h"
#include "edit/color.h"

#include <string.h>

enum { MOST_SWATCHES = 8 };

static const mote_edited unchanged = {MOTE_PHASE_NONE, NULL};
static const uint32_t axis_inks[] = {0xe0716bffu, 0x7cc98affu, 0x6b9ff0ffu};

/* What stands in the field while the key is absent. A note that would be cut is left to the tip. */
static const char *note_of(const mote_property *property, mote_rect rect, const char *otherwise) {
  const char *note = property->field->default_note;
  if (!note) {
    return otherwise;
  }
  note = mote_ui_plain(&property->app->ui, note);
  return mote_im_measure(MOTE_FONT_BODY, note, 0).x <= rect.width - 12 ? note : "automatic";
}

mote_slider mote_slider_for(const mote_property *property) {
  const mote_field *field = property->field;
  bool literal = field->kind == MOTE_FIELD_CONSTANT || field->kind == MOTE_FIELD_INTEGER ||
                 field->kind == MOTE_FIELD_GRID;
  mote_slider slider = {.low = field->slider_min,
                        .high = field->slider_max,
                        .logarithmic = field->flags & MOTE_FIELD_LOG,
                        .whole = (field->flags & MOTE_FIELD_WHOLE) ||
                                 (literal && field->kind != MOTE_FIELD_CONSTANT),
                        .takes_text = !literal,
                        .faint = !property->given,
                        .unit = field->unit};
  mote_field_limits(field, &slider.min, &slider.max);
  if (slider.high <= slider.low) {
    slider.low = fmax(slider.min, 0);
    slider.high = slider.low + 10;
  }
  return slider;
}

mote_edited mote_edit_text(const mote_property *property, const char *id, mote_rect rect,
                           const cJSON *value) {
  mote_ui *ui = &property->app->ui;
  const char *text = !value                  ? ""
                     : cJSON_IsString(value) ? value->valuestring
                                             : mote_value_text(&ui->frame, value);
  bool plain = property->field->kind == MOTE_FIELD_TEXT ||
               property->field->kind == MOTE_FIELD_AXES ||
               mote_choice_find(property->field->choices, text) >= 0;
  uint32_t ink = !property->given ? MOTE_INK_FAINT : plain ? MOTE_INK_TEXT : MOTE_INK_FORMULA;
  mote_property_complete(property->app, property);
  const char *typed = mote_ui_text_field(ui, id, rect, text, ink, note_of(property, rect, ""));
  mote_property_complete(property->app, NULL);
  if (typed && !*typed && value != property->value) {
    return unchanged;
  }
  if (typed && !*typed) {
    mote_app_change(property->app, MOTE_CHANGE_REMOVE, property->path, NULL);
    return unchanged;
  }
  return mote_committed(typed ? mote_forms_from_text(property, typed) : NULL);
}

static mote_edited edit_number(const mote_property *property, const char *id, mote_rect rect,
                               const mote_slider *slider, double number) {
  const char *typed = NULL;
  mote_property_complete(property->app, property);
  mote_phase phase = mote_ui_slider(&property->app->ui, id, rect, slider, &number, &typed);
  mote_property_complete(property->app, NULL);
  if (phase == MOTE_PHASE_NONE) {
    return unchanged;
  }
  return (mote_edited){phase, typed ? mote_forms_from_text(property, typed)
                                    : mote_keep_format(&property->app->ui.frame, "%s",
                                                       mote_number_double(number).text)};
}

static bool is_range(const cJSON *value) {
  return cJSON_IsArray(value) && cJSON_GetArraySize(value) == 2 && !cJSON_IsArray(value->child) &&
         !cJSON_IsArray(value->child->next);
}

/* An end that is dragged past the other takes it along. */
static mote_edited edit_range(const mote_property *property, const char *id, mote_rect rect,
                              const cJSON *range, uint32_t tag) {
  mote_arena *frame = &property->app->ui.frame;
  mote_edited result = unchanged;
  for (int i = 0; i < 2; i++) {
    const cJSON *other = i ? range->child : range->child->next;
    mote_edited end =
        mote_edit_scalar(property, mote_pointer_index(frame, id, i), mote_column(rect, i, 2),
                         i ? range->child->next : range->child, i ? 0 : tag);
    const cJSON *moved = end.phase ? mote_value_parse(frame, end.json) : NULL;
    if (cJSON_IsArray(moved)) {
      result = end;
    } else if (moved) {
      bool crosses =
          cJSON_IsNumber(moved) && cJSON_IsNumber(other) &&
          (i ? moved->valuedouble < other->valuedouble : moved->valuedouble > other->valuedouble) &&
          range->child->valuedouble <= range->child->next->valuedouble;
      result = crosses ? (mote_edited){end.phase,
                                       mote_keep_format(frame, "[%s, %s]", end.json, end.json)}
                       : mote_forms_replace(property, range, i, end);
    }
  }
  return result;
}

mote_edited mote_edit_scalar(const mote_property *property, const char *id, mote_rect rect,
                             const cJSON *value, uint32_t tag) {
  if (is_range(value)) {
    return edit_range(property, id, rect, value, tag);
  }
  if (cJSON_IsString(value)) {
    return mote_edit_expression(property, id, rect, value);
  }
  if (value && !cJSON_IsNumber(value)) {
    return mote_edit_text(property, id, rect, value);
  }
  mote_slider slider = mote_slider_for(property);
  slider.tag = tag;
  if (!value || (property->has_note && !tag)) {
    slider.text = note_of(property, rect, "none");
  }
  if (!value) {
    value = mote_value_parse(&property->app->ui.frame, mote_forms_first_value(property));
  }
  return edit_number(property, id, rect, &slider,
                     cJSON_IsNumber(value) ? value->valuedouble : (slider.low + slider.high) / 2);
}

static bool is_all_numbers(const cJSON *list) {
  const cJSON *part = list->child;
  while (cJSON_IsNumber(part)) {
    part = part->next;
  }
  return !part;
}

static void inspect_vector(const mote_property *property, mote_rect rect) {
  static const char *const names[][3] = {{"X", "Y", "Z"}, {"U", "V", ""}};
  const char *const *axes = names[property->field->kind == MOTE_FIELD_UV];
  const cJSON *value = property->value;
  int count = cJSON_IsArray(value) ? cJSON_GetArraySize(value) : 0;
  if (count < 2 || count > 3) {
    mote_property_apply(property, cJSON_IsNumber(value)
                                      ? mote_edit_scalar(property, property->path, rect, value, 0)
                                      : mote_edit_text(property, property->path, rect, value));
    return;
  }
  bool compact = is_all_numbers(value);
  if (!compact) {
    mote_ui_label(&property->app->ui, (mote_rect){rect.x - 20, rect.y, 12, rect.height},
                  MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_RIGHT, axes[0]);
  }
  const cJSON *part = value->child;
  for (int i = 0; i < count; i++, part = part->next) {
    mote_rect room = compact ? mote_column(rect, i, count)
                     : i     ? mote_property_extra_row(property, axes[i])
                             : rect;
    mote_edited edited =
        mote_edit_scalar(property, mote_pointer_index(&property->app->ui.frame, property->path, i),
                         room, part, axis_inks[i]);
    mote_property_apply(property, mote_forms_replace(property, value, i, edited));
  }
}

static mote_edited edit_swatches(const mote_property *property, const char *id, mote_rect rect,
                                 const cJSON *list) {
  mote_edited result = unchanged;
  int count = cJSON_GetArraySize(list);
  const cJSON *color = list->child;
  for (int i = 0; i < count; i++, color = color->next) {
    mote_edited edited =
        mote_edit_color(property, mote_pointer_index(&property->app->ui.frame, id, i),
                        mote_column(rect, i, count), color);
    result = edited.phase ? mote_forms_replace(property, list, i, edited) : result;
  }
  return result;
}

static mote_edited edit_pick(const mote_property *property, const char *id, mote_rect rect,
                             const cJSON *list) {
  mote_ui *ui = &property->app->ui;
  int count = cJSON_GetArraySize(list);
  bool adds = mote_ui_icon_button(ui, mote_property_id(property, "add"), mote_cut_right(&rect, 22),
                                  MOTE_ICON_PLUS, MOTE_CONTROL_PLAIN, "Add a colour");
  mote_edited edited = edit_swatches(property, id, rect, list);
  if (adds) {
    const char *last = mote_value_text(&ui->frame, cJSON_GetArrayItem(list, count - 1));
    edited = mote_forms_replace(property, list, count - 1,
                                mote_committed(mote_keep_format(&ui->frame, "%s, %s", last, last)));
  }
  edited.json = edited.phase ? mote_keep_format(&ui->frame, "{ \"pick\": %s }", edited.json) : NULL;
  return edited;
}

mote_edited mote_edit_color(const mote_property *property, const char *id, mote_rect rect,
                            const cJSON *value) {
  double rgba[4] = {0.5, 0.5, 0.5, 1};
  const cJSON *pick = mote_json_member(value, "pick");
  if (cJSON_IsArray(value) && cJSON_GetArraySize(value) == 2) {
    return edit_swatches(property, id, rect, value);
  }
  if (cJSON_IsArray(pick) && pick->child && cJSON_GetArraySize(pick) <= MOST_SWATCHES) {
    return edit_pick(property, id, rect, pick);
  }
  if (value && !mote_color_read(value, rgba)) {
    return mote_edit_channels(property, id, rect, value);
  }
  mote_ui *ui = &property->app->ui;
  mote_rect text = rect;
  rect = rect.width > 140 ? mote_cut_left(&text, 76) : rect;
  mote_phase phase = mote_ui_color(ui, id, rect, rgba);
  if (text.x > rect.x) {
    mote_ui_label(ui, mote_inset(text, 8, 0), MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_LEFT,
                  value ? mote_color_hex(rgba).text : note_of(property, text, "none"));
  }
  return (mote_edited){phase, phase ? mote_color_text(&ui->frame, rgba, value) : NULL};
}

static mote_edited edit_switch(const mote_property *property, mote_rect rect) {
  if (property->value && !cJSON_IsBool(property->value)) {
    return mote_edit_text(property, property->path, rect, property->value);
  }
  bool on = cJSON_IsTrue(property->value);
  if (property->has_note) {
    mote_ui_label(&property->app->ui, mote_inset(rect, 24, 0), MOTE_FONT_SMALL, MOTE_INK_FAINT,
                  MOTE_LEFT, note_of(property, mote_inset(rect, 18, 0), ""));
  }
  bool clicked = mote_ui_checkbox(&property->app->ui, property->path, rect, on);
  return mote_committed(!clicked ? NULL : on ? "false" : "true");
}

static mote_edited edit_word(const mote_property *property, const char *id, mote_rect rect,
                             const cJSON *value) {
  mote_ui *ui = &property->app->ui;
  const char *current = property->has_note ? NULL : cJSON_GetStringValue(value);
  const char *chosen = NULL;
  if (mote_ui_dropdown_begin(ui, id, rect, current ? current : "automatic", !property->given,
                             260)) {
    for (const mote_choice *choice = property->field->choices; choice->name; choice++) {
      if (mote_ui_menu_item(ui, choice->name, choice->help,
                            current && strcmp(current, choice->name) == 0)) {
        chosen = mote_quoted(&ui->frame, choice->name);
      }
    }
    mote_im_popup_end();
  }
  return mote_committed(chosen);
}

static mote_edited edit_choice(const mote_property *property, mote_rect rect) {
  const cJSON *pair = property->value;
  if (!cJSON_IsArray(pair)) {
    return edit_word(property, property->path, rect, property->value);
  }
  mote_edited result = unchanged;
  for (int i = 0; i < 2; i++) {
    mote_edited word =
        edit_word(property, mote_pointer_index(&property->app->ui.frame, property->path, i),
                  mote_column(rect, i, 2), cJSON_GetArrayItem(pair, i));
    result = word.phase ? mote_forms_replace(property, pair, i, word) : result;
  }
  return result;
}

/* A gradient that is absent by default is not a white one. */
static mote_edited offer_gradient(const mote_property *property, mote_rect rect) {
  return mote_committed(mote_add_button(property, &rect) ? mote_forms_first_value(property) : NULL);
}

const char *mote_file_title(const char *path) { return *path ? mote_path_name(path) : "none"; }

const char *mote_offer_files(const mote_property *property, mote_file_kind kind,
                             const char *current) {
  mote_ui *ui = &property->app->ui;
  const char *typed = mote_ui_text_field(ui, "path", mote_im_row(MOTE_ROW_HEIGHT - 2), current,
                                         MOTE_INK_TEXT, "Type a path");
  mote_im_row(6);
  const char *chosen = mote_picker_choose(property->app, kind, current);
  if (typed && *typed) {
    chosen = typed;
    mote_im_popup_close();
  }
  return chosen ? mote_quoted(&ui->frame, chosen) : NULL;
}

const char *mote_edit_file(const mote_property *property, mote_rect rect, mote_file_kind kind,
                           const char *current) {
  if (!mote_ui_dropdown_begin(
          &property->app->ui, property->path, rect, mote_file_title(current), !property->given,
          kind != MOTE_FILE_SOUND && kind != MOTE_FILE_FIELD ? MOTE_PICKER_WIDTH : 260)) {
    return NULL;
  }
  const char *chosen = mote_offer_files(property, kind, current);
  mote_im_popup_end();
  return chosen;
}

static mote_edited edit_file(const mote_property *property, mote_rect rect, mote_file_kind kind) {
  const char *current = cJSON_GetStringValue(property->value);
  return mote_committed(mote_edit_file(property, rect, kind, current ? current : ""));
}

static mote_edited edit_value(const mote_property *property, mote_rect rect) {
  switch (property->field->kind) {
  case MOTE_FIELD_NUMBER:
  case MOTE_FIELD_RANGE:
  case MOTE_FIELD_CURVE:
  case MOTE_FIELD_CONSTANT:
  case MOTE_FIELD_INTEGER:
    return mote_edit_scalar(property, property->path, rect, property->value, 0);
  case MOTE_FIELD_GRADIENT:
    return property->value ? mote_edit_color(property, property->path, rect, property->value)
                           : offer_gradient(property, rect);
  case MOTE_FIELD_COLOR:
  case MOTE_FIELD_BACKDROP: return mote_edit_color(property, property->path, rect, property->value);
  case MOTE_FIELD_SWITCH:
  case MOTE_FIELD_BOOL: return edit_switch(property, rect);
  case MOTE_FIELD_ENUM: return edit_choice(property, rect);
  case MOTE_FIELD_IMAGE: return edit_file(property, rect, MOTE_FILE_IMAGE);
  case MOTE_FIELD_MESH: return edit_file(property, rect, MOTE_FILE_MODEL);
  case MOTE_FIELD_VECTOR_FIELD: return edit_file(property, rect, MOTE_FILE_FIELD);
  case MOTE_FIELD_SOUND: return edit_file(property, rect, MOTE_FILE_SOUND);
  case MOTE_FIELD_PATH: return edit_file(property, rect, MOTE_FILE_EFFECT);
  default: return mote_edit_text(property, property->path, rect, property->value);
  }
}

void mote_inspect_value(const mote_property *given) {
  mote_property property = *given;
  mote_field_kind kind = property.field->kind;
  if (mote_inspect_curve(&property)) {
    return;
  }
  mote_rect rect = mote_property_row(&property);
  if (kind == MOTE_FIELD_GRID && !property.value) {
    property.value = mote_value_parse(&property.app->ui.frame, "[1, 1]");
  }
  bool has_parts = kind >= MOTE_FIELD_VECTOR && kind <= MOTE_FIELD_VECTOR_CURVE;
  if (rect.width > 0 && (has_parts || kind == MOTE_FIELD_GRID)) {
    inspect_vector(&property, rect);
  } else if (rect.width > 0) {
    mote_property_apply(&property, edit_value(&property, rect));
  }
}
