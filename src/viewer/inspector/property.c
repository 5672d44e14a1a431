#include "viewer/inspector/inspector.h"

#include "base/number.h"
#include "base/path.h"
#include "edit/defaults.h"
#include "stage/framing.h"

#include <string.h>

#define LABEL_SHARE 0.41f
#define LONGEST_LABEL 170.0f

const char *mote_property_id(const mote_property *property, const char *suffix) {
  return mote_keep_format(&property->app->ui.frame, "%s %s", property->path, suffix);
}

mote_key_place mote_property_place(const mote_property *property) {
  return mote_key_place_at(mote_playback_document(&property->app->playback), property->path);
}

void mote_property_complete(mote_app *app, const mote_property *property) {
  bool completes = property && app->ui.typing.id;
  app->ui.expression.field = completes ? property->field : NULL;
  if (completes) {
    app->ui.expression.place = mote_property_place(property);
  }
}

void mote_unfold(mote_app *app, const char *path) {
  mote_im_remember(mote_keep_format(&app->ui.frame, "%s fold", path), true);
}

static const char *point_text(mote_app *app, mote_vec3 point) {
  mote_text text = {0};
  double parts[] = {mote_round_to(point.x, 0.01), mote_round_to(point.y, 0.01),
                    mote_round_to(point.z, 0.01)};
  mote_print_numbers(&text, parts, 3);
  return mote_keep(&app->ui.frame, &text);
}

/* What the stage's camera leaves out comes from framing the effect, which only the viewer does. */
static const char *framed_default(const mote_property *property) {
  mote_app *app = property->app;
  const char *key = property->field->key;
  const mote_effect *effect = mote_playback_effect(&app->playback);
  if (!effect) {
    return NULL;
  }
  mote_framing framing = mote_stage_framing(app->playback.stage);
  mote_uniforms uniforms = mote_stage_uniforms(app->playback.stage);
  mote_view view = mote_framing_apply(&framing.view, effect->stage->camera, &uniforms);
  if (strcmp(key, "projection") == 0) {
    return view.orthographic ? "\"orthographic\"" : "\"perspective\"";
  }
  if (strcmp(key, "height") == 0) {
    double height = mote_round_to(view.height, 0.01);
    return view.orthographic
               ? mote_keep_format(&app->ui.frame, "%s", mote_number_double(height).text)
               : NULL;
  }
  return point_text(app, strcmp(key, "target") == 0 ? view.target : view.position);
}

static const char *dependent_default(const mote_property *property) {
  if (mote_starts_with(property->path, "stage/camera/")) {
    return framed_default(property);
  }
  mote_key_place place = mote_property_place(property);
  return mote_default_at(&property->app->ui.frame, &place, property->field);
}

const char *mote_property_title(mote_app *app, const char *key) {
  bool initials = strlen(key) == 3 && strstr("fov fps hdr", key);
  mote_text title = {0};
  for (const char *at = key; *at; at++) {
    bool is_axis = at > key && at[-1] == '_' && !at[1];
    bool capital = (at == key || initials || is_axis) && *at >= 'a' && *at <= 'z';
    mote_text_add_char(&title, (char)(*at == '_' ? ' ' : capital ? *at - 'a' + 'A' : *at));
  }
  return mote_keep(&app->ui.frame, &title);
}

mote_property mote_property_child(const mote_property *parent, const mote_field *field,
                                  const char *key) {
  mote_app *app = parent->app;
  mote_property property = {
      .app = app,
      .field = field,
      .path = mote_key_path(&app->ui.frame, parent->path, key),
      .label = strcmp(key, field->key) == 0 ? mote_property_title(app, key) : key,
      .owner = parent->item,
      .item = mote_item_find(parent->item, mote_key_path(&app->ui.frame, "", key)),
      .depth = parent->depth + 1};
  const char *json = mote_app_pending(app, property.path);
  if (!json && property.item) {
    mote_text text = {0};
    if (!field->table) {
      mote_item_json(property.item, &text);
    }
    json = mote_keep(&app->ui.frame, &text);
  }
  property.given = json != NULL;
  if (!json && field->default_note) {
    json = dependent_default(&property);
    property.has_note = !json;
  }
  char initial[128];
  if (!json && mote_field_default_json(field, initial, sizeof initial)) {
    json = initial;
  }
  property.value = json && *json ? mote_value_parse(&app->ui.frame, json) : NULL;
  return property;
}

void mote_property_apply(const mote_property *property, mote_edited edited) {
  mote_app_set(property->app, edited.phase, property->path, edited.json);
}

void mote_property_summarise(const mote_property *property, mote_rect rect, const char *text) {
  mote_ui_label(&property->app->ui, mote_inset(rect, 6, 0), MOTE_FONT_SMALL, MOTE_INK_FAINT,
                MOTE_LEFT, text);
}

static const char *facts_about(const mote_property *property) {
  const mote_field *field = property->field;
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
  if (mote_item_is_inherited(property->item)) {
    mote_text_printf(&facts, "Inherited from %s; an edit overrides it in this file.",
                     mote_path_name(property->item->scope->path));
  }
  return facts.length ? mote_keep(&property->app->ui.frame, &facts) : NULL;
}

static mote_rect cut_label(const mote_property *property, mote_rect *row) {
  mote_rect label = mote_cut_left(row, roundf(mote_minf(row->width * LABEL_SHARE, LONGEST_LABEL)));
  mote_cut_left(&label, MOTE_INDENT * (float)(property->depth - 1));
  return label;
}

static void draw_label(const mote_property *property, mote_rect label, const bool *open) {
  mote_ui *ui = &property->app->ui;
  if (mote_im_hovers(label)) {
    mote_ui_tip(ui, label, property->field->key, property->field->help, facts_about(property));
  }
  mote_point gutter = mote_center(mote_cut_left(&label, 12));
  gutter.x -= 2;
  bool own = property->given && !mote_item_is_inherited(property->item);
  if (open) {
    mote_icon_draw(*open ? MOTE_ICON_DOWN : MOTE_ICON_RIGHT, gutter,
                   own ? MOTE_INK_ACCENT : MOTE_INK_FAINT);
  } else if (property->given) {
    mote_im_disc(gutter, 2, own ? MOTE_INK_ACCENT : MOTE_INK_DISABLED);
  }
  label.width -= 4;
  uint32_t ink = mote_hits_note_row(property, label) ? MOTE_INK_WARNING
                 : property->given                   ? MOTE_INK_LABEL
                                                     : MOTE_INK_FAINT;
  mote_ui_label(ui, label, MOTE_FONT_BODY, ink, MOTE_LEFT, property->label);
}

void mote_property_menu(const mote_property *property, mote_rect rect, bool shows_icon) {
  mote_ui *ui = &property->app->ui;
  const char *id = mote_property_id(property, "menu");
  if (mote_ui_area(ui, id, rect, MOTE_CONTROL_PLAIN)) {
    mote_im_popup_open(id);
  }
  if (shows_icon) {
    mote_icon_draw(MOTE_ICON_MORE, mote_center(rect), MOTE_INK_LABEL);
  }
  if (!mote_im_popup_begin(id, rect, 200)) {
    return;
  }
  bool renames = property->is_named && mote_entry_offer(property);
  bool types = mote_forms_offer(property);
  mote_im_popup_end();
  if (renames) {
    mote_ui_typing_start(ui, mote_property_id(property, "rename"), property->item->key);
  }
  if (types) {
    const char *json = property->value ? mote_value_text(&ui->frame, property->value) : "";
    const char *string = cJSON_GetStringValue(property->value);
    mote_ui_typing_start(ui, mote_property_id(property, "text"), string ? string : json);
  }
}

bool mote_property_take_typing(const mote_property *property, mote_rect rect) {
  mote_ui *ui = &property->app->ui;
  const char *id = mote_property_id(property, "text");
  if (!mote_ui_is_typing_in(ui, id)) {
    return property->is_named && mote_entry_rename(property, rect);
  }
  mote_property_complete(property->app, property);
  const char *typed = mote_ui_typing(ui, id, rect);
  mote_property_complete(property->app, NULL);
  mote_property_apply(
      property, mote_committed(typed && *typed ? mote_forms_from_text(property, typed) : NULL));
  return true;
}

static mote_rect add_row(const mote_property *property, bool *open) {
  mote_ui *ui = &property->app->ui;
  mote_rect row = mote_im_row(MOTE_ROW_HEIGHT);
  bool pointed_at = mote_im_hovers(row);
  mote_property_share_selection(property, row, open);
  mote_rect label = cut_label(property, &row);
  mote_property_menu(property, mote_inset(mote_cut_right(&row, MOTE_MENU_WIDTH), 1, 2), pointed_at);
  if (open) {
    const char *id = mote_property_id(property, "fold");
    *open = mote_im_recall(id, *open);
    mote_ui_mark(ui, id, label);
    if (mote_im_touch(id, label, false).clicked) {
      *open = !*open;
      mote_im_remember(id, *open);
    }
  }
  draw_label(property, label, open);
  row = mote_inset(row, 0, 2);
  row.width = mote_property_take_typing(property, row) ? 0 : row.width;
  return row;
}

mote_rect mote_property_row(const mote_property *property) { return add_row(property, NULL); }
mote_rect mote_property_folding_row(const mote_property *property, bool *open) {
  return add_row(property, open);
}

mote_rect mote_property_extra_row(const mote_property *property, const char *label) {
  mote_rect row = mote_im_row(MOTE_ROW_HEIGHT);
  mote_ui_label(&property->app->ui, mote_inset(cut_label(property, &row), 8, 0), MOTE_FONT_SMALL,
                MOTE_INK_FAINT, MOTE_RIGHT, label);
  mote_cut_right(&row, MOTE_MENU_WIDTH);
  return mote_inset(row, 0, 2);
}
