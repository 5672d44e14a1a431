/* Textures and layers, meshes, and the level of a dissolve. */
#include "effect/tables/tables.h"
#include "viewer/inspector/inspector.h"

#include <string.h>

/* A grid or a list of files belongs to the image that it came with. The other keys stay. */
void mote_texture_change(const mote_property *property, const char *file) {
  mote_arena *frame = &property->app->ui.frame;
  const mote_item *item = property->item;
  const cJSON *name = mote_value_parse(frame, file);
  const char *grid = name ? mote_picker_grid(property->app, name->valuestring) : NULL;
  const mote_item *base = !item || mote_item_is_inherited(item) ? item : item->replaced;
  mote_text text = {0};
  mote_text_printf(&text, "{ \"file\": %s", file);
  size_t bare = text.length;
  if (grid || mote_item_get(base, "grid")) {
    mote_print_key(&text, "grid");
    mote_text_add(&text, grid ? grid : "null");
  }
  for (int i = 0; item && i < item->count; i++) {
    const mote_item *kept = item->children[i];
    bool of_image = mote_starts_with(kept->key, "file") || strcmp(kept->key, "grid") == 0;
    if (!of_image && !mote_item_is_inherited(kept)) {
      mote_print_key(&text, kept->key);
      mote_item_json(kept, &text);
    }
  }
  bool is_bare = text.length == bare;
  mote_text_add(&text, " }");
  const char *object = mote_keep(frame, &text);
  mote_app_change(property->app, MOTE_CHANGE_SET, property->path, is_bare ? file : object);
  if (!grid && !mote_starts_with(file, "\"builtin:")) {
    mote_im_remember(mote_property_id(property, "fold"), true); /* a sheet will need its grid */
  }
}

/* A mesh has none by default, and a beam may have its emitter's. */
const char *mote_texture_file(const mote_property *property) {
  const mote_item *item = property->item, *owner = property->owner;
  if (!item && owner && property->field->default_note) {
    item = mote_item_get(owner->parent, "texture");
  }
  const mote_item *file = mote_item_get(item, "file");
  file = file ? file : mote_item_find(item, "files/0");
  if (file || (!item && mote_item_get(owner, "mesh"))) {
    return file && file->text ? file->text : "";
  }
  const mote_field *field = property->field;
  return field->default_text ? field->default_text : field->table->fields[0].default_text;
}

/* What a layer does comes first, then where the image lies, and then how it is stored. */
static int rank_of(const mote_field *field) {
  return !mote_table_find(&mote_texture_table, field->key, -1) ? 0
         : field->when == MOTE_WHEN_PIXEL                      ? 1
                                                               : 2;
}

void mote_inspect_texture(const mote_property *property) {
  bool open = false;
  mote_rect rect = mote_property_folding_row(property, &open);
  const char *file = mote_texture_file(property);
  if (rect.width > 0 && *file) {
    mote_draw_swatch(property, mote_cut_left(&rect, rect.height));
    mote_cut_left(&rect, 3);
  }
  const char *chosen =
      rect.width > 0 ? mote_edit_file(property, rect, MOTE_FILE_IMAGE, file) : NULL;
  if (chosen) {
    mote_texture_change(property, chosen);
  }
  if (open) {
    mote_inspect_texture_keys(property);
  }
}

void mote_inspect_texture_keys(const mote_property *property) {
  const mote_table *table = property->field->table;
  for (int rank = 0; rank < 3; rank++) {
    for (size_t i = 1; i < table->field_count; i++) {
      const mote_field *field = &table->fields[i];
      if (rank_of(field) == rank &&
          (field->kind != MOTE_FIELD_PATHS || mote_item_get(property->item, field->key))) {
        mote_property child = mote_property_child(property, field, field->key);
        mote_inspect_field(&child);
      }
    }
  }
}

static void choose_mesh(const mote_property *property, mote_rect rect, int type) {
  mote_ui *ui = &property->app->ui;
  const mote_table *table = property->field->table;
  const char *path = property->item && property->item->text ? property->item->text : "";
  const char *shown = type >= 0 ? table->fields[0].choices[type].name : mote_file_title(path);
  if (!mote_ui_dropdown_begin(ui, property->path, rect, shown, !property->given,
                              MOTE_PICKER_WIDTH)) {
    return;
  }
  int chosen = mote_offer_types(property, table, type);
  mote_ui_rule();
  const char *json = mote_offer_files(property, MOTE_FILE_MODEL, path);
  mote_im_popup_end();
  if (chosen >= 0) {
    json = mote_new_object(property, table, chosen, type >= 0 ? property->item : NULL);
    mote_im_remember(mote_property_id(property, "fold"), true);
  }
  if (json) {
    mote_app_change(property->app, MOTE_CHANGE_SET, property->path, json);
  }
}

void mote_inspect_mesh(const mote_property *property) {
  int type = mote_item_type(property->item, property->field->table);
  bool open = true;
  mote_rect rect =
      type >= 0 ? mote_property_folding_row(property, &open) : mote_property_row(property);
  if (rect.width > 0) {
    choose_mesh(property, rect, type);
  }
  if (type >= 0 && open) {
    mote_inspect_table(property, property->field->table);
  }
}

static void offer_level(const mote_property *property, const char *name, const char *help) {
  mote_ui *ui = &property->app->ui;
  if (mote_ui_menu_item(ui, name, help, mote_item_is_word(property->item, name))) {
    mote_property_apply(property, mote_committed(mote_quoted(&ui->frame, name)));
  }
}

void mote_inspect_level(const mote_property *property) {
  static const char own[] = "its own alpha";
  mote_ui *ui = &property->app->ui;
  const char *current = cJSON_GetStringValue(property->value);
  mote_rect rect = mote_property_row(property);
  if (rect.width <= 0 ||
      !mote_ui_dropdown_begin(ui, property->path, rect, current ? current : own, !current, 220)) {
    return;
  }
  if (mote_ui_menu_item(ui, own, "The texture with its layers.", !current) && property->item) {
    mote_app_change(property->app, property->item->replaced ? MOTE_CHANGE_SET : MOTE_CHANGE_REMOVE,
                    property->path, "null");
  }
  offer_level(property, "base", "The texture alone.");
  for (int vars = 0; vars < 2; vars++) {
    const mote_item *names = mote_item_get(property->owner->parent, vars ? "vars" : "layers");
    for (int i = 0; names && i < names->count; i++) {
      if (names->children[i]->kind != MOTE_ITEM_NULL) {
        offer_level(property, names->children[i]->key, vars ? "A var." : "A layer.");
      }
    }
  }
  mote_im_popup_end();
}
