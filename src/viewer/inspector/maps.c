/* Keys that hold named entries: params, vars, a stage's models and a material's layers. */
#include "edit/layers.h"
#include "effect/tables/tables.h"
#include "viewer/inspector/inspector.h"

#include <string.h>

static bool holds_layers(const mote_field *field) { return field->table == &mote_layer_table; }

const char *mote_entry_free_name(const mote_property *map) {
  const char *stem = holds_layers(map->field) ? "layer" : "name", *name = stem;
  for (int number = 2; map->item && mote_item_index(map->item, name) >= 0; number++) {
    name = mote_keep_format(&map->app->ui.frame, "%s%d", stem, number);
  }
  return name;
}

/* Returns a name once one is entered that the map does not have. */
static const char *take_name(mote_ui *ui, const char *id, mote_rect rect, const mote_item *map,
                             const char *old) {
  const char *name = mote_ui_typing(ui, id, rect);
  if (!name || (old && strcmp(name, old) == 0)) {
    return NULL;
  }
  if (!*name || (map && mote_item_index(map, name) >= 0)) {
    mote_ui_typing_refuse(ui, id, "Enter a new name");
    return NULL;
  }
  return name;
}

static const char *first_value(const mote_property *map) {
  if (holds_layers(map->field)) {
    return mote_quoted(&map->app->ui.frame, mote_layer_table.fields[0].default_text);
  }
  return map->field->table                     ? mote_new_object(map, map->field->table, -1, NULL)
         : map->field->when == MOTE_WHEN_PIXEL ? "\"1 - v\""
                                               : "[0, 1]";
}

static void offer_entry(const mote_property *map, mote_rect rect) {
  mote_ui *ui = &map->app->ui;
  const char *id = mote_property_id(map, "name");
  if (!mote_ui_is_typing_in(ui, id)) {
    if (mote_add_button(map, &rect)) {
      mote_ui_typing_start(ui, id, mote_entry_free_name(map));
    }
    return;
  }
  const char *name = take_name(ui, id, rect, map->item, NULL);
  if (!name) {
    return;
  }
  const char *path = mote_key_path(&ui->frame, map->path, name), *value = first_value(map);
  mote_unfold(map->app, path);
  if (!map->item && map->field->when == MOTE_WHEN_PIXEL) { /* a line for each entry */
    path = map->path;
    value = mote_keep_format(&ui->frame, "{\n  %s: %s\n}", mote_quoted(&ui->frame, name), value);
  }
  mote_app_change(map->app, MOTE_CHANGE_SET, path, value);
}

static void offer_move(const mote_property *entry, const char *title, int step) {
  int index = mote_item_index(entry->owner, entry->item->key) + step;
  const mote_item *other =
      index >= 0 && index < entry->owner->count ? entry->owner->children[index] : NULL;
  if (other && mote_entry_is_free(other) &&
      mote_ui_menu_item(&entry->app->ui, title, NULL, false)) {
    mote_app_change(entry->app, MOTE_CHANGE_SWAP, entry->path, other->key);
  }
}

bool mote_entry_offer(const mote_property *entry) {
  if (!mote_entry_is_free(entry->item)) {
    mote_ui_paragraph(MOTE_FONT_SMALL, MOTE_INK_FAINT,
                      "Its name and place come from the file that this one extends.");
    return false;
  }
  if (holds_layers(entry->field)) {
    offer_move(entry, "Move up", -1);
    offer_move(entry, "Move down", 1);
  }
  return mote_ui_menu_item(&entry->app->ui, "Rename", NULL, false);
}

bool mote_entry_rename(const mote_property *entry, mote_rect rect) {
  mote_app *app = entry->app;
  const char *id = mote_property_id(entry, "rename");
  if (!entry->item || !mote_ui_is_typing_in(&app->ui, id)) {
    return false;
  }
  const char *name = take_name(&app->ui, id, rect, entry->owner, entry->item->key);
  if (name) {
    mote_app_change(app, MOTE_CHANGE_RENAME, entry->path, name);
  }
  if (name && mote_im_recall(mote_property_id(entry, "fold"), false)) {
    mote_unfold(app,
                mote_key_path(&app->ui.frame, mote_item_path(&app->ui.frame, entry->owner), name));
  }
  return true;
}

void mote_entry_remove_button(const mote_property *entry, mote_rect *rect) {
  if (rect->width > 0 && mote_ui_icon_button(&entry->app->ui, mote_property_id(entry, "remove"),
                                             mote_cut_right(rect, 24), MOTE_ICON_CROSS,
                                             MOTE_CONTROL_PLAIN, "Remove")) {
    bool would_return = entry->item && entry->item->key && entry->item->replaced;
    mote_app_change(entry->app, would_return ? MOTE_CHANGE_SET : MOTE_CHANGE_REMOVE, entry->path,
                    "null");
  }
}

void mote_inspect_removed(const mote_property *entry, const mote_item *item) {
  if (!item->replaced || mote_item_is_inherited(item)) {
    return;
  }
  mote_rect rect = mote_property_row(entry);
  if (rect.width > 0 && mote_ui_icon_button(&entry->app->ui, mote_property_id(entry, "restore"),
                                            mote_cut_right(&rect, 24), MOTE_ICON_UNDO,
                                            MOTE_CONTROL_PLAIN, "Restore")) {
    mote_app_change(entry->app, MOTE_CHANGE_REMOVE, entry->path, NULL);
  }
  mote_property_summarise(entry, rect, "removed");
}

void mote_inspect_map(const mote_property *map) {
  const mote_table *table = map->field->table;
  int count = map->item ? map->item->count : 0;
  bool open = true;
  mote_rect rect = count ? mote_property_folding_row(map, &open) : mote_property_row(map);
  if (rect.width > 0) {
    offer_entry(map, rect);
  }
  if (open && count && holds_layers(map->field)) {
    mote_inspect_layers(map);
    return;
  }
  mote_field field = mote_entry_field(map->field, table ? MOTE_FIELD_OBJECT : MOTE_FIELD_RANGE);
  for (int i = 0; open && i < count; i++) {
    const mote_item *item = map->item->children[i];
    mote_property entry = mote_property_child(map, &field, item->key);
    entry.is_named = entry.item && field.when == MOTE_WHEN_PIXEL;
    if (!entry.item) {
      mote_inspect_removed(&entry, item);
    } else if (table) {
      mote_inspect_object(&entry, table, count <= MOTE_MOST_UNFOLDED, true);
    } else {
      mote_inspect_value(&entry);
    }
  }
}
