/* Editors for numbers, vectors, colours, switches, choices, text and files. */
#include "viewer/inspector/inspector.h"

#include "base/number.h"
#include "base/path.h"
#include "edit/color.h"

#include <string.h>

#define PICKER_WIDTH 380.0f

enum { MOST_SWATCHES = 8 };

static const mote_edited unchanged = {MOTE_PHASE_NONE, NULL};
static const uint32_t axis_inks[] = {0xe0716bffu, 0x7cc98affu, 0x6b9ff0ffu};

/* What stands in the field while the key is absent. */
static const char *note_of(const mote_slot *slot, const char *otherwise) {
  const char *note = slot->field->default_note;
  return note ? mote_ui_plain(&slot->app->ui, note) : otherwise;
}

mote_slider mote_slider_for(const mote_slot *slot) {
  const mote_field *field = slot->field;
  bool literal = field->kind == MOTE_FIELD_CONSTANT || field->kind == MOTE_FIELD_INTEGER ||
                 field->kind == MOTE_FIELD_GRID;
  mote_slider slider = {.low = field->slider_min,
                        .high = field->slider_max,
                        .logarithmic = field->flags & MOTE_FIELD_LOG,
                        .whole = (field->flags & MOTE_FIELD_WHOLE) ||
                                 (literal && field->kind != MOTE_FIELD_CONSTANT),
                        .takes_text = !literal,
                        .faint = !slot->given,
                        .unit = field->unit};
  mote_field_limits(field, &slider.min, &slider.max);
  if (slider.high <= slider.low) {
    slider.low = fmax(slider.min, 0);
    slider.high = slider.low + 10;
  }
  return slider;
}

mote_edited mote_edit_text(const mote_slot *slot, const char *id, mote_rect rect,
                           const cJSON *value) {
  mote_ui *ui = &slot->app->ui;
  const char *text = !value                  ? ""
                     : cJSON_IsString(value) ? value->valuestring
                                             : mote_value_text(&ui->frame, value);
  bool plain = slot->field->kind == MOTE_FIELD_TEXT || slot->field->kind == MOTE_FIELD_AXES ||
               mote_choice_find(slot->field->choices, text) >= 0;
  uint32_t ink = !slot->given ? MOTE_INK_FAINT : plain ? MOTE_INK_TEXT : MOTE_INK_FORMULA;
  const char *typed = mote_ui_text_field(ui, id, rect, text, ink, note_of(slot, ""));
  if (typed && !*typed && value != slot->value) {
    return unchanged;
  }
  if (typed && !*typed) {
    mote_app_change(slot->app, MOTE_CHANGE_REMOVE, slot->path, NULL);
    return unchanged;
  }
  return mote_committed(typed ? mote_forms_from_text(slot, typed) : NULL);
}

static mote_edited edit_number(const mote_slot *slot, const char *id, mote_rect rect,
                               const mote_slider *slider, double number) {
  const char *typed = NULL;
  mote_phase phase = mote_ui_slider(&slot->app->ui, id, rect, slider, &number, &typed);
  if (phase == MOTE_PHASE_NONE) {
    return unchanged;
  }
  return (mote_edited){
      phase, typed ? mote_forms_from_text(slot, typed)
                   : mote_keep_format(&slot->app->ui.frame, "%s", mote_number_double(number).text)};
}

static bool is_range(const cJSON *value) {
  return cJSON_IsArray(value) && cJSON_GetArraySize(value) == 2 && !cJSON_IsArray(value->child) &&
         !cJSON_IsArray(value->child->next);
}

/* An end that is dragged past the other takes it along. */
static mote_edited edit_range(const mote_slot *slot, const char *id, mote_rect rect,
                              const cJSON *range, uint32_t tag) {
  mote_arena *frame = &slot->app->ui.frame;
  mote_edited result = unchanged;
  for (int i = 0; i < 2; i++) {
    const cJSON *other = i ? range->child : range->child->next;
    mote_edited end =
        mote_edit_scalar(slot, mote_pointer_index(frame, id, i), mote_column(rect, i, 2),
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
                       : mote_forms_replace(slot, range, i, end);
    }
  }
  return result;
}

mote_edited mote_edit_scalar(const mote_slot *slot, const char *id, mote_rect rect,
                             const cJSON *value, uint32_t tag) {
  if (is_range(value)) {
    return edit_range(slot, id, rect, value, tag);
  }
  if (value && !cJSON_IsNumber(value)) {
    return mote_edit_text(slot, id, rect, value);
  }
  mote_slider slider = mote_slider_for(slot);
  slider.tag = tag;
  if (!value || (!slot->given && slot->field->default_note && !tag)) {
    slider.text = note_of(slot, "none");
  }
  if (!value) {
    value = mote_value_parse(&slot->app->ui.frame, mote_forms_first_value(slot));
  }
  return edit_number(slot, id, rect, &slider, cJSON_IsNumber(value) ? value->valuedouble : 1);
}

static bool is_all_numbers(const cJSON *list) {
  const cJSON *part = list->child;
  while (cJSON_IsNumber(part)) {
    part = part->next;
  }
  return !part;
}

static void inspect_vector(const mote_slot *slot, mote_rect rect) {
  static const char *const axes[] = {"X", "Y", "Z"};
  const cJSON *value = slot->value;
  int count = cJSON_IsArray(value) ? cJSON_GetArraySize(value) : 0;
  if (count < 2 || count > 3) {
    mote_slot_apply(slot, cJSON_IsNumber(value) ? mote_edit_scalar(slot, slot->path, rect, value, 0)
                                                : mote_edit_text(slot, slot->path, rect, value));
    return;
  }
  bool compact = is_all_numbers(value);
  if (!compact) {
    mote_ui_label(&slot->app->ui, (mote_rect){rect.x - 20, rect.y, 12, rect.height},
                  MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_RIGHT, axes[0]);
  }
  const cJSON *part = value->child;
  for (int i = 0; i < count; i++, part = part->next) {
    mote_rect room = compact ? mote_column(rect, i, count)
                     : i     ? mote_slot_extra_row(slot, axes[i])
                             : rect;
    mote_edited edited = mote_edit_scalar(
        slot, mote_pointer_index(&slot->app->ui.frame, slot->path, i), room, part, axis_inks[i]);
    mote_slot_apply(slot, mote_forms_replace(slot, value, i, edited));
  }
}

static mote_edited edit_swatches(const mote_slot *slot, const char *id, mote_rect rect,
                                 const cJSON *list) {
  mote_edited result = unchanged;
  int count = cJSON_GetArraySize(list);
  const cJSON *color = list->child;
  for (int i = 0; i < count; i++, color = color->next) {
    mote_edited edited = mote_edit_color(slot, mote_pointer_index(&slot->app->ui.frame, id, i),
                                         mote_column(rect, i, count), color);
    result = edited.phase ? mote_forms_replace(slot, list, i, edited) : result;
  }
  return result;
}

static mote_edited edit_pick(const mote_slot *slot, const char *id, mote_rect rect,
                             const cJSON *list) {
  mote_ui *ui = &slot->app->ui;
  int count = cJSON_GetArraySize(list);
  bool adds = mote_ui_icon_button(ui, mote_slot_id(slot, "add"), mote_cut_right(&rect, 22),
                                  MOTE_ICON_PLUS, MOTE_LOOK_PLAIN, "Add a colour");
  mote_edited edited = edit_swatches(slot, id, rect, list);
  if (adds) {
    const char *last = mote_value_text(&ui->frame, cJSON_GetArrayItem(list, count - 1));
    edited = mote_forms_replace(slot, list, count - 1,
                                mote_committed(mote_keep_format(&ui->frame, "%s, %s", last, last)));
  }
  edited.json = edited.phase ? mote_keep_format(&ui->frame, "{ \"pick\": %s }", edited.json) : NULL;
  return edited;
}

mote_edited mote_edit_color(const mote_slot *slot, const char *id, mote_rect rect,
                            const cJSON *value) {
  double rgba[4] = {0.5, 0.5, 0.5, 1};
  const cJSON *pick = mote_json_member(value, "pick");
  if (cJSON_IsArray(value) && cJSON_GetArraySize(value) == 2) {
    return edit_swatches(slot, id, rect, value);
  }
  if (cJSON_IsArray(pick) && pick->child && cJSON_GetArraySize(pick) <= MOST_SWATCHES) {
    return edit_pick(slot, id, rect, pick);
  }
  if (value && !mote_color_read(value, rgba)) {
    return mote_edit_text(slot, id, rect, value);
  }
  mote_ui *ui = &slot->app->ui;
  mote_rect text = rect;
  rect = rect.width > 140 ? mote_cut_left(&text, 76) : rect;
  mote_phase phase = mote_ui_color(ui, id, rect, rgba);
  if (text.x > rect.x) {
    mote_ui_label(ui, mote_inset(text, 8, 0), MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_LEFT,
                  value ? mote_color_hex(rgba).text : note_of(slot, "none"));
  }
  return (mote_edited){phase, phase ? mote_color_text(&ui->frame, rgba, value) : NULL};
}

static mote_edited edit_switch(const mote_slot *slot, mote_rect rect) {
  if (slot->value && !cJSON_IsBool(slot->value)) {
    return mote_edit_text(slot, slot->path, rect, slot->value);
  }
  bool on = cJSON_IsTrue(slot->value);
  if (!slot->given && slot->field->default_note) {
    mote_ui_label(&slot->app->ui, mote_inset(rect, 24, 0), MOTE_FONT_SMALL, MOTE_INK_FAINT,
                  MOTE_LEFT, note_of(slot, ""));
  }
  bool clicked = mote_ui_checkbox(&slot->app->ui, slot->path, rect, on);
  return mote_committed(!clicked ? NULL : on ? "false" : "true");
}

static mote_edited edit_choice(const mote_slot *slot, mote_rect rect) {
  mote_ui *ui = &slot->app->ui;
  bool automatic = !slot->given && slot->field->default_note;
  const char *current = automatic ? NULL : cJSON_GetStringValue(slot->value);
  const char *chosen = NULL;
  if (mote_ui_dropdown_begin(ui, slot->path, rect, current ? current : "automatic", !slot->given,
                             260)) {
    for (const mote_choice *choice = slot->field->choices; choice->name; choice++) {
      if (mote_ui_menu_item(ui, choice->name, choice->help,
                            current && strcmp(current, choice->name) == 0)) {
        chosen = mote_quoted(&ui->frame, choice->name);
      }
    }
    mote_im_popup_end();
  }
  return mote_committed(chosen);
}

const char *mote_edit_file(const mote_slot *slot, mote_rect rect, mote_shelf_kind kind,
                           const char *current) {
  mote_ui *ui = &slot->app->ui;
  const char *shown = *current ? mote_path_name(current) : "none";
  if (!mote_ui_dropdown_begin(ui, slot->path, rect, shown, !slot->given,
                              kind == MOTE_SHELF_IMAGES ? PICKER_WIDTH : 260)) {
    return NULL;
  }
  const char *typed = mote_ui_text_field(ui, "path", mote_im_row(MOTE_ROW_HEIGHT - 2), current,
                                         MOTE_INK_TEXT, "Type a path");
  mote_im_row(6);
  const char *chosen = mote_picker_choose(slot->app, kind, current);
  if (typed && *typed) {
    chosen = typed;
    mote_im_popup_close();
  }
  mote_im_popup_end();
  return chosen ? mote_quoted(&ui->frame, chosen) : NULL;
}

static mote_edited edit_file(const mote_slot *slot, mote_rect rect, mote_shelf_kind kind) {
  const char *current = cJSON_GetStringValue(slot->value);
  return mote_committed(mote_edit_file(slot, rect, kind, current ? current : ""));
}

static mote_edited edit_value(const mote_slot *slot, mote_rect rect) {
  switch (slot->field->kind) {
  case MOTE_FIELD_NUMBER:
  case MOTE_FIELD_RANGE:
  case MOTE_FIELD_CURVE:
  case MOTE_FIELD_CONSTANT:
  case MOTE_FIELD_INTEGER: return mote_edit_scalar(slot, slot->path, rect, slot->value, 0);
  case MOTE_FIELD_COLOR:
  case MOTE_FIELD_GRADIENT:
  case MOTE_FIELD_BACKDROP: return mote_edit_color(slot, slot->path, rect, slot->value);
  case MOTE_FIELD_SWITCH:
  case MOTE_FIELD_BOOL: return edit_switch(slot, rect);
  case MOTE_FIELD_ENUM: return edit_choice(slot, rect);
  case MOTE_FIELD_IMAGE: return edit_file(slot, rect, MOTE_SHELF_IMAGES);
  case MOTE_FIELD_MESH: return edit_file(slot, rect, MOTE_SHELF_MODELS);
  case MOTE_FIELD_SOUND: return edit_file(slot, rect, MOTE_SHELF_SOUNDS);
  case MOTE_FIELD_PATH: return edit_file(slot, rect, MOTE_SHELF_EFFECTS);
  default: return mote_edit_text(slot, slot->path, rect, slot->value);
  }
}

void mote_inspect_value(const mote_slot *given) {
  mote_slot slot = *given;
  mote_field_kind kind = slot.field->kind;
  if (mote_inspect_curve(&slot)) {
    return;
  }
  mote_rect rect = mote_slot_row(&slot);
  if (kind == MOTE_FIELD_GRID && !slot.value) {
    slot.value = mote_value_parse(&slot.app->ui.frame, "[1, 1]");
  }
  if (rect.width > 0 && (kind == MOTE_FIELD_VECTOR || kind == MOTE_FIELD_GRID)) {
    inspect_vector(&slot, rect);
  } else if (rect.width > 0) {
    mote_slot_apply(&slot, edit_value(&slot, rect));
  }
}
