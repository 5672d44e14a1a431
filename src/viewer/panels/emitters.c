/* The tree of groups and emitters: its rows, selecting, solo and mute, and renaming. */
#include "viewer/panels/emitters.h"

#include "sim/inspect.h"

#include <string.h>

int mote_tree_depth(const mote_effect *effect, int node) {
  return node > 0 ? 1 + mote_tree_depth(effect, effect->nodes[node].parent) : 0;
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

static void draw_copy_count(mote_app *app, const mote_effect *effect, int node, mote_rect *row) {
  mote_stage *stage = app->playback.stage;
  if (!stage || mote_stage_effect(stage) != effect) {
    return;
  }
  mote_copy_counts counts = mote_instance_copy_counts(
      mote_stage_world(stage), mote_stage_instance(stage), effect->nodes[node].target);
  const char *text = mote_keep_format(&app->ui.frame, "×%u", (unsigned)counts.playing);
  mote_rect rect = mote_cut_right(row, ceilf(mote_im_measure(MOTE_FONT_SMALL, text, 0).x) + 4);
  mote_ui_label(&app->ui, rect, MOTE_FONT_SMALL, counts.skipped ? MOTE_INK_WARNING : MOTE_INK_FAINT,
                MOTE_RIGHT, text);
  mote_ui_tip(&app->ui, rect, NULL,
              counts.skipped ? "Copies that are playing. Some were skipped: see `max_copies`."
                             : "Copies that are playing",
              NULL);
}

static void start_renaming(mote_app *app, const mote_document *document, int node) {
  if (node == 0 || mote_node_is_own(document, node)) {
    mote_ui_typing_start(&app->ui, "name", mote_panel_node_name(document->effect, node));
    return;
  }
  mote_tree_edit refused = {0};
  mote_tree_rename(&refused, document, node, "");
  mote_outliner_commit(app, &refused);
}

/* The group at the top goes by the effect's `name`. */
static void draw_renaming(mote_app *app, const mote_document *document, int node, mote_rect rect) {
  const mote_effect *effect = document->effect;
  const char *name = mote_ui_typing(&app->ui, "name", rect);
  if (!name || !*name || strcmp(name, mote_panel_node_name(effect, node)) == 0) {
    return;
  }
  if (node == 0 && effect->nodes[0].emitter < 0) {
    mote_app_change(app, MOTE_CHANGE_SET, "name", mote_quoted(&app->ui.frame, name));
    return;
  }
  mote_tree_edit edit = {0};
  mote_tree_rename(&edit, document, node, name);
  if (edit.refused) {
    mote_ui_typing_refuse(&app->ui, "name", "%s", edit.message);
    mote_tree_edit_clear(&edit);
  }
  mote_outliner_commit(app, &edit);
}

/* A press on one of several selected rows keeps them all, since it may start a drag. Returns
 * whether to open the menu. */
static bool handle_row(mote_app *app, const mote_tree_rows *rows, int node, mote_rect rect) {
  const mote_effect *effect = rows->document->effect;
  const mote_im_input *input = &app->ui.input;
  mote_outliner *outliner = &app->outliner;
  const char *id = mote_panel_join(app, "node", effect->nodes[node].path);
  mote_touch touch = mote_im_touch(id, rect, true);
  mote_ui_mark(&app->ui, id, rect);
  bool left = touch.button == MOTE_BUTTON_LEFT, plain = !input->control && !input->shift;
  if ((touch.pressed && (!rows->chosen[node] || !plain || !outliner->also_selected.count)) ||
      (touch.clicked && left && plain && outliner->drag.pressed && !outliner->drag.moving)) {
    mote_outliner_click(app, effect, node);
  }
  if (touch.pressed && left && plain && input->double_click) {
    start_renaming(app, rows->document, node);
  } else if (touch.pressed && left && plain && node > 0) {
    outliner->drag.pressed = true;
    outliner->drag.from = input->pointer;
  }
  mote_ui_tip(&app->ui, rect, NULL, node ? "Drag to move it; right-click for more" : NULL, NULL);
  return touch.clicked && touch.button == MOTE_BUTTON_RIGHT;
}

static void draw_fold(mote_app *app, const mote_tree_rows *rows, int node, mote_rect rect) {
  const mote_effect *effect = rows->document->effect;
  if (mote_ui_area(&app->ui, mote_panel_join(app, "fold", effect->nodes[node].path), rect,
                   MOTE_CONTROL_PLAIN)) {
    mote_outliner_toggle_fold(app, effect, node);
  }
  mote_icon_draw(rows->folds[node] ? MOTE_ICON_RIGHT : MOTE_ICON_DOWN, mote_center(rect),
                 MOTE_INK_FAINT);
}

static void draw_name(mote_app *app, const mote_tree_rows *rows, int node, mote_rect row) {
  const mote_effect *effect = rows->document->effect;
  bool is_group = effect->nodes[node].emitter < 0, selected = rows->chosen[node];
  bool shown = is_group || mote_playback_shows(&app->playback, effect, node);
  mote_icon_draw(is_group ? MOTE_ICON_GROUP : MOTE_ICON_EMITTER,
                 mote_center(mote_cut_left(&row, 24)), selected ? MOTE_INK_ACCENT : MOTE_INK_FAINT);
  if (mote_is_played(effect, node)) {
    draw_copy_count(app, effect, node, &row);
  }
  uint32_t ink = !shown ? MOTE_INK_DISABLED : selected ? MOTE_INK_TEXT : MOTE_INK_LABEL;
  mote_ui_label(&app->ui, row, MOTE_FONT_BODY, ink, MOTE_LEFT, mote_panel_node_name(effect, node));
}

/* Returns whether to open the menu. */
static bool draw_node(mote_app *app, const mote_tree_rows *rows, int node) {
  const mote_effect *effect = rows->document->effect;
  const mote_node *own = &effect->nodes[node];
  mote_rect row = rows->rects[node];
  bool pointed_at = mote_im_hovers(row);
  if (rows->chosen[node] || pointed_at) {
    mote_im_fill(row, rows->chosen[node] ? MOTE_INK_SELECTION : MOTE_INK_HOVER, MOTE_ROUNDING);
  }
  if (mote_ui_is_typing_in(&app->ui, "name")) {
    draw_renaming(app, rows->document, node, row);
    return false;
  }
  if (node > 0) {
    draw_switches(app, &row, own->path, pointed_at);
  }
  mote_rect name = row;
  mote_cut_left(&name,
                MOTE_TREE_INDENT * (float)mote_tree_depth(effect, node) + (node ? 2.0f : 0.0f));
  if (node > 0 && own->end > node + 1) {
    draw_fold(app, rows, node, (mote_rect){name.x - 14, name.y, 16, name.height});
  }
  bool opens_menu = handle_row(app, rows, node, row);
  draw_name(app, rows, node, name);
  return opens_menu;
}

static void draw_rows(mote_app *app, const mote_tree_rows *rows) {
  const mote_effect *effect = rows->document->effect;
  mote_outliner *outliner = &app->outliner;
  int selected = mote_app_selected_node(app, effect);
  /* What an edit has made is selected a moment before the document has it. */
  bool reveals = outliner->selection_shown != outliner->selections && mote_outliner_document(app);
  outliner->selection_shown = reveals ? outliner->selections : outliner->selection_shown;
  bool opens_menu = false;
  for (int node = 0; node < effect->node_count;
       node = rows->folds[node] ? effect->nodes[node].end : node + 1) {
    mote_rect row = rows->rects[node] = mote_im_row(MOTE_ROW_HEIGHT - 2);
    mote_im_push_id(effect->nodes[node].path);
    if (node == selected && outliner->starts_renaming) {
      start_renaming(app, rows->document, node);
    }
    if (node == selected && ((reveals && app->selected) || outliner->starts_renaming)) {
      mote_im_scroll_to(row);
    }
    if (mote_im_is_visible(row) || mote_ui_is_typing_in(&app->ui, "name")) {
      opens_menu |= draw_node(app, rows, node);
    }
    mote_im_pop_id();
  }
  if (opens_menu) {
    outliner->menu_at = app->ui.input.pointer;
    mote_im_popup_open("commands");
  }
}

void mote_section_emitters(mote_app *app, const mote_document *document) {
  const mote_effect *effect = document->effect;
  mote_rect beside = mote_ui_heading(&app->ui, "Emitters"), plus = mote_cut_right(&beside, 22);
  bool adds = mote_ui_icon_button(&app->ui, "add emitter", plus, MOTE_ICON_PLUS, MOTE_CONTROL_PLAIN,
                                  "Add an emitter, a group or a preset");
  mote_tree_rows rows = {document, mote_outliner_selection(app, effect),
                         mote_outliner_folds(app, effect),
                         MOTE_ARENA_NEW(&app->ui.frame, mote_rect, (size_t)effect->node_count)};
  if (!rows.rects) {
    mote_heap_exhausted();
  }
  draw_rows(app, &rows);
  mote_tree_drag(app, &rows);
  adds |= !effect->emitter_count && mote_tree_offer_start(app, document);
  if (adds) {
    mote_im_popup_open("add emitter");
  }
  mote_tree_offer_additions(app, document, plus);
  mote_tree_offer_commands(app, document);
}
