/* The tree of groups and emitters: selecting, solo and mute, adding, renaming and removing. */
#include "base/path.h"
#include "sim/inspect.h"
#include "viewer/panels/panels.h"

#include <string.h>

static const char new_emitter[] = "{\n"
                                  "  \"lifetime\": [1, 2],\n"
                                  "  \"velocity\": [0, 1.5, 0],\n"
                                  "  \"variance\": 0.4,\n"
                                  "  \"size\": 0.25,\n"
                                  "  \"color\": \"#ffffff\",\n"
                                  "  \"alpha_over_life\": [1, 0],\n"
                                  "  \"texture\": \"builtin:soft\"\n"
                                  "}";

static int group_for(const mote_effect *effect, int node) {
  return node > 0 && effect->nodes[node].emitter >= 0 ? effect->nodes[node].parent : node;
}

static const char *free_name(mote_app *app, const mote_item *siblings, const char *stem) {
  const char *name = stem;
  for (int number = 2; siblings ? mote_item_index(siblings, name) >= 0 : !strcmp(name, "main");
       number++) {
    name = mote_keep_format(&app->ui.frame, "%s_%d", stem, number);
  }
  return name;
}

static void select_child(mote_app *app, const mote_effect *effect, int group, const char *name) {
  mote_app_select(app, mote_panel_join(app, group ? effect->nodes[group].path : "", name));
}

static void add(mote_app *app, const mote_document *document, int group, const char *stem,
                const char *value) {
  const mote_item *item = document->node_items[group];
  const char *name = free_name(app, mote_item_get(item, "emitters"), stem);
  const char *emitters = mote_panel_join(app, mote_panel_item_path(app, item), "emitters");
  bool is_group = document->effect->nodes[group].emitter < 0;
  mote_app_change(app, is_group ? MOTE_CHANGE_SET : MOTE_CHANGE_GROUP,
                  mote_panel_join(app, emitters, name), value);
  select_child(app, document->effect, group, name);
}

static void offer_additions(mote_app *app, const mote_document *document, mote_rect rect) {
  mote_ui *ui = &app->ui;
  int group = group_for(document->effect, mote_app_selected_node(app, document->effect));
  if (mote_ui_icon_button(ui, "add emitter", rect, MOTE_ICON_PLUS, MOTE_CONTROL_PLAIN,
                          "Add an emitter")) {
    mote_im_popup_open("add emitter");
  }
  if (!mote_im_popup_begin("add emitter", rect, MOTE_PICKER_WIDTH)) {
    return;
  }
  if (mote_ui_menu_item(ui, "New emitter", NULL, false)) {
    add(app, document, group, "emitter", new_emitter);
  }
  mote_ui_rule();
  mote_ui_label(ui, mote_inset(mote_im_row(22), 6, 0), MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_LEFT,
                "Or one that extends a file");
  const char *file = mote_picker_choose(app, MOTE_FILE_EFFECT, "");
  if (file) {
    const char *stem = mote_path_stem(&ui->frame, file);
    add(app, document, group, stem ? stem : "emitter",
        mote_keep_format(&ui->frame, "{\n  \"extends\": %s\n}", mote_quoted(&ui->frame, file)));
  }
  mote_im_popup_end();
}

/* Only what this file wrote can be renamed or copied as it stands. */
static const cJSON *own_text(mote_app *app, const mote_document *document, int node) {
  const mote_item *item = document->node_items[node];
  mote_text pointer = {0};
  mote_item_pointer(item, &pointer);
  const mote_item *patched = mote_item_get(item->parent ? item->parent->replaced : NULL, item->key);
  return patched ? NULL : mote_json_find(document->json.root, mote_keep(&app->ui.frame, &pointer));
}

/* Returns whether to start renaming. */
static bool offer_actions(mote_app *app, const mote_document *document, int node) {
  mote_ui *ui = &app->ui;
  const mote_node *owner = &document->effect->nodes[node];
  const cJSON *own = own_text(app, document, node);
  bool renames = own && mote_ui_menu_item(ui, "Rename", NULL, false);
  if (own && mote_ui_menu_item(ui, "Duplicate", NULL, false)) {
    add(app, document, owner->parent, owner->name,
        mote_value_spelling(&ui->frame, &document->json, own));
  }
  if (mote_ui_menu_item(ui, "Remove", NULL, false)) {
    mote_app_change(app, own ? MOTE_CHANGE_REMOVE : MOTE_CHANGE_SET,
                    mote_panel_item_path(app, document->node_items[node]), "null");
  }
  return renames;
}

static void draw_switches(mote_app *app, mote_rect *row, const char *path, bool pointed_at) {
  mote_playback *playback = &app->playback;
  bool muted = mote_playback_lists(&playback->muted, path);
  bool soloed = mote_playback_lists(&playback->soloed, path);
  mote_rect mute = mote_cut_right(row, 22);
  mote_rect solo = mote_cut_right(row, 22);
  if (mote_ui_area(&app->ui, mote_panel_join(app, "mute", path), mute, MOTE_CONTROL_PLAIN)) {
    mote_playback_toggle(playback, &playback->muted, path);
  }
  if (mote_ui_area(&app->ui, mote_panel_join(app, "solo", path), solo, MOTE_CONTROL_PLAIN)) {
    mote_playback_toggle(playback, &playback->soloed, path);
  }
  uint32_t quiet = pointed_at ? MOTE_INK_LABEL : MOTE_INK_DISABLED;
  mote_icon_draw(muted ? MOTE_ICON_EYE_SHUT : MOTE_ICON_EYE, mote_center(mute),
                 muted ? MOTE_INK_WARNING : quiet);
  mote_icon_draw(MOTE_ICON_SOLO, mote_center(solo), soloed ? MOTE_INK_WARNING : quiet);
  mote_ui_tip(&app->ui, mute, NULL, "Mute: hide it. The file is not changed.", NULL);
  mote_ui_tip(&app->ui, solo, NULL, "Solo: hide the others", NULL);
}

static void handle_row(mote_app *app, const mote_document *document, int node, const char *id,
                       mote_rect rect) {
  const mote_node *owner = &document->effect->nodes[node];
  mote_touch touch = mote_im_touch(id, rect, true);
  mote_ui_mark(&app->ui, id, rect);
  if (touch.pressed) {
    mote_app_select(app, owner->path);
  }
  if (node > 0 && touch.clicked && touch.button == MOTE_BUTTON_RIGHT) {
    mote_im_popup_open(id);
  }
  bool renames =
      node > 0 && touch.pressed && app->ui.input.double_click && own_text(app, document, node);
  if (mote_im_popup_begin(id, rect, 150)) {
    renames = offer_actions(app, document, node);
    mote_im_popup_end();
  }
  if (renames) {
    mote_ui_typing_start(&app->ui, "name", owner->name);
  }
  mote_ui_tip(&app->ui, rect, NULL, node ? "Right-click to rename, duplicate or remove" : NULL,
              NULL);
}

static void draw_renaming(mote_app *app, const mote_document *document, int node, mote_rect rect) {
  const mote_node *owner = &document->effect->nodes[node];
  const char *name = mote_ui_typing(&app->ui, "name", rect);
  if (name && *name && strcmp(name, owner->name) != 0) {
    mote_app_change(app, MOTE_CHANGE_RENAME, mote_panel_item_path(app, document->node_items[node]),
                    name);
    select_child(app, document->effect, owner->parent, name);
  }
}

static void draw_copy_count(mote_app *app, const mote_effect *effect, int node, mote_rect *row) {
  mote_stage *stage = app->playback.stage;
  if (!stage || mote_stage_effect(stage) != effect) {
    return;
  }
  mote_copy_counts counts = mote_instance_copy_counts(
      mote_stage_world(stage), mote_stage_instance(stage), effect->nodes[node].target);
  mote_rect rect = mote_cut_right(row, 44);
  mote_ui_label(&app->ui, rect, MOTE_FONT_SMALL, counts.skipped ? MOTE_INK_WARNING : MOTE_INK_FAINT,
                MOTE_RIGHT, mote_keep_format(&app->ui.frame, "×%u", (unsigned)counts.playing));
  mote_ui_tip(&app->ui, rect, NULL,
              counts.skipped ? "Copies that are playing. Some were skipped: see `max_copies`."
                             : "Copies that are playing",
              NULL);
}

static void draw_node(mote_app *app, const mote_document *document, int node, bool selected) {
  const mote_effect *effect = document->effect;
  const mote_node *owner = &effect->nodes[node];
  mote_rect row = mote_im_row(MOTE_ROW_HEIGHT - 2);
  if (!mote_im_is_visible(row)) {
    return;
  }
  mote_im_push_id(owner->path);
  bool pointed_at = mote_im_hovers(row);
  if (selected || pointed_at) {
    mote_im_fill(row, selected ? MOTE_INK_SELECTION : MOTE_INK_HOVER, MOTE_ROUNDING);
  }
  if (mote_ui_is_typing_in(&app->ui, "name")) {
    draw_renaming(app, document, node, row);
  } else {
    if (node > 0) {
      draw_switches(app, &row, owner->path, pointed_at);
    }
    handle_row(app, document, node, mote_panel_join(app, "node", owner->path), row);
    for (int above = owner->parent; above >= 0; above = effect->nodes[above].parent) {
      mote_cut_left(&row, 12);
    }
    bool shown = owner->emitter < 0 || mote_playback_shows(&app->playback, effect, node);
    mote_icon_draw(owner->emitter < 0 ? MOTE_ICON_GROUP : MOTE_ICON_EMITTER,
                   mote_center(mote_cut_left(&row, 26)),
                   selected ? MOTE_INK_ACCENT : MOTE_INK_FAINT);
    if (mote_is_played(effect, node)) {
      draw_copy_count(app, effect, node, &row);
    }
    uint32_t ink = !shown ? MOTE_INK_DISABLED : selected ? MOTE_INK_TEXT : MOTE_INK_LABEL;
    mote_ui_label(&app->ui, row, MOTE_FONT_BODY, ink, MOTE_LEFT,
                  mote_panel_node_name(effect, node));
  }
  mote_im_pop_id();
}

void mote_section_emitters(mote_app *app, const mote_document *document) {
  mote_rect beside = mote_ui_heading(&app->ui, "Emitters");
  offer_additions(app, document, mote_cut_right(&beside, 22));
  int selected = mote_app_selected_node(app, document->effect);
  for (int node = 0; node < document->effect->node_count; node++) {
    draw_node(app, document, node, node == selected);
  }
}
