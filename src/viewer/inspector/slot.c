#include "viewer/inspector/inspector.h"

#include "base/number.h"
#include "base/path.h"

#include <string.h>

#define LABEL_SHARE 0.41f
#define LONGEST_LABEL 170.0f
#define INDENT 11.0f
#define MENU_WIDTH 18.0f

const char *mote_slot_id(const mote_slot *slot, const char *suffix) {
  return mote_keep_format(&slot->app->ui.frame, "%s %s", slot->path, suffix);
}

const char *mote_slot_title(mote_app *app, const char *key) {
  bool initials = strlen(key) == 3 && strstr("fov fps hdr", key);
  mote_text title = {0};
  for (const char *at = key; *at; at++) {
    bool capital = (at == key || initials) && *at >= 'a' && *at <= 'z';
    mote_text_add_char(&title, (char)(*at == '_' ? ' ' : capital ? *at - 'a' + 'A' : *at));
  }
  return mote_keep(&app->ui.frame, &title);
}

mote_slot mote_slot_child(const mote_slot *parent, const mote_field *field, const char *key) {
  mote_app *app = parent->app;
  mote_slot slot = {.app = app,
                    .field = field,
                    .path = mote_panel_join(app, parent->path, key),
                    .label = strcmp(key, field->key) == 0 ? mote_slot_title(app, key) : key,
                    .owner = parent->item,
                    .item = mote_item_find(parent->item, key),
                    .depth = parent->depth + 1};
  const char *json = mote_app_pending(app, slot.path);
  if (!json && slot.item) {
    mote_text text = {0};
    if (!field->table) {
      mote_item_json(slot.item, &text);
    }
    json = mote_keep(&app->ui.frame, &text);
  }
  slot.given = json != NULL;
  char initial[128];
  if (!json && mote_field_default_json(field, initial, sizeof initial)) {
    json = initial;
  }
  slot.value = json && *json ? mote_value_parse(&app->ui.frame, json) : NULL;
  return slot;
}

void mote_slot_apply(const mote_slot *slot, mote_edited edited) {
  mote_app_set(slot->app, edited.phase, slot->path, edited.json);
}

static const char *facts_about(const mote_slot *slot) {
  const mote_field *field = slot->field;
  mote_text facts = {0};
  char initial[128];
  if (field->default_note || mote_field_default_json(field, initial, sizeof initial)) {
    mote_text_printf(&facts, "Default: %s. ", field->default_note ? field->default_note : initial);
  }
  if (field->min != 0 || field->max != 0) {
    mote_text_printf(&facts, field->max < MOTE_HUGE ? "From %s to %s. " : "At least %s. ",
                     mote_number_double(field->min).text, mote_number_double(field->max).text);
  }
  if (field->unit) {
    mote_text_printf(&facts, "Unit: %s. ", field->unit);
  }
  if (mote_item_is_inherited(slot->item)) {
    mote_text_printf(&facts, "Inherited from %s; an edit overrides it in this file.",
                     mote_path_name(slot->item->scope->path));
  }
  return facts.length ? mote_keep(&slot->app->ui.frame, &facts) : NULL;
}

static mote_rect cut_label(const mote_slot *slot, mote_rect *row) {
  mote_rect label = mote_cut_left(row, roundf(mote_minf(row->width * LABEL_SHARE, LONGEST_LABEL)));
  mote_cut_left(&label, INDENT * (float)(slot->depth - 1));
  return label;
}

static void draw_label(const mote_slot *slot, mote_rect label, const bool *open) {
  mote_ui *ui = &slot->app->ui;
  if (mote_im_hovers(label)) {
    mote_ui_tip(ui, label, slot->field->key, slot->field->help, facts_about(slot));
  }
  mote_point gutter = mote_center(mote_cut_left(&label, 12));
  gutter.x -= 2;
  bool own = slot->given && !mote_item_is_inherited(slot->item);
  if (open) {
    mote_icon_draw(*open ? MOTE_ICON_DOWN : MOTE_ICON_RIGHT, gutter,
                   own ? MOTE_INK_ACCENT : MOTE_INK_FAINT);
  } else if (slot->given) {
    mote_im_disc(gutter, 2, own ? MOTE_INK_ACCENT : MOTE_INK_DISABLED);
  }
  label.width -= 4;
  mote_ui_label(ui, label, MOTE_FONT_BODY, slot->given ? MOTE_INK_LABEL : MOTE_INK_FAINT, MOTE_LEFT,
                slot->label);
}

static void draw_menu(const mote_slot *slot, mote_rect rect, bool pointed_at) {
  mote_ui *ui = &slot->app->ui;
  const char *id = mote_slot_id(slot, "menu");
  if (mote_ui_area(ui, id, rect, MOTE_LOOK_PLAIN)) {
    mote_im_popup_open(id);
  }
  if (pointed_at) {
    mote_icon_draw(MOTE_ICON_MORE, mote_center(rect), MOTE_INK_LABEL);
  }
  if (!mote_im_popup_begin(id, rect, 200)) {
    return;
  }
  bool types = mote_forms_offer(slot);
  mote_im_popup_end();
  if (types) {
    const char *json = slot->value ? mote_value_text(&ui->frame, slot->value) : "";
    const char *string = cJSON_GetStringValue(slot->value);
    mote_ui_typing_start(ui, mote_slot_id(slot, "text"), string ? string : json);
  }
}

static mote_rect add_row(const mote_slot *slot, bool *open) {
  mote_ui *ui = &slot->app->ui;
  mote_rect row = mote_im_row(MOTE_ROW_HEIGHT);
  bool pointed_at = mote_im_hovers(row);
  mote_rect label = cut_label(slot, &row);
  draw_menu(slot, mote_inset(mote_cut_right(&row, MENU_WIDTH), 1, 2), pointed_at);
  if (open) {
    const char *id = mote_slot_id(slot, "fold");
    *open = mote_im_recall(id, *open);
    mote_ui_mark(ui, id, label);
    if (mote_im_touch(id, label, false).clicked) {
      *open = !*open;
      mote_im_remember(id, *open);
    }
  }
  draw_label(slot, label, open);
  row = mote_inset(row, 0, 2);
  const char *id = mote_slot_id(slot, "text");
  if (mote_ui_is_typing_in(ui, id)) {
    const char *typed = mote_ui_typing(ui, id, row);
    mote_slot_apply(slot,
                    mote_committed(typed && *typed ? mote_forms_from_text(slot, typed) : NULL));
    row.width = 0;
  }
  return row;
}

mote_rect mote_slot_row(const mote_slot *slot) { return add_row(slot, NULL); }
mote_rect mote_slot_folding_row(const mote_slot *slot, bool *open) { return add_row(slot, open); }

mote_rect mote_slot_extra_row(const mote_slot *slot, const char *label) {
  mote_rect row = mote_im_row(MOTE_ROW_HEIGHT);
  mote_ui_label(&slot->app->ui, mote_inset(cut_label(slot, &row), 8, 0), MOTE_FONT_SMALL,
                MOTE_INK_FAINT, MOTE_RIGHT, label);
  mote_cut_right(&row, MENU_WIDTH);
  return mote_inset(row, 0, 2);
}
