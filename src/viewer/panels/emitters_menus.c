/* The menus of the tree. */
#include "base/path.h"
#include "viewer/panels/emitters.h"

static const char new_emitter[] = "{\n"
                                  "\t\"lifetime\": [1, 2],\n"
                                  "\t\"velocity\": [0, 1.5, 0],\n"
                                  "\t\"variance\": 0.4,\n"
                                  "\t\"size\": 0.25,\n"
                                  "\t\"color\": \"#ffffff\",\n"
                                  "\t\"alpha_over_life\": [1, 0],\n"
                                  "\t\"texture\": \"builtin:soft\"\n"
                                  "}";

static const char new_burst[] = "{\n"
                                "\t\"bursts\": [{ \"count\": 30 }],\n"
                                "\t\"lifetime\": [0.5, 1],\n"
                                "\t\"speed\": [1, 3],\n"
                                "\t\"spread\": 180,\n"
                                "\t\"size\": 0.25,\n"
                                "\t\"color\": \"#ffffff\",\n"
                                "\t\"alpha_over_life\": [1, 0],\n"
                                "\t\"texture\": \"builtin:soft\"\n"
                                "}";

static void add(mote_app *app, const mote_document *document, const char *name, const char *value,
                bool folded) {
  mote_tree_edit edit = {0};
  mote_tree_add(&edit, document, mote_outliner_gap(app, document->effect), name, value);
  if (folded) {
    mote_strings_add(&app->outliner.folded, edit.after.items[0]);
  }
  mote_outliner_commit(app, &edit);
}

void mote_tree_offer_additions(mote_app *app, const mote_document *document, mote_rect anchor) {
  mote_ui *ui = &app->ui;
  if (!mote_im_popup_begin("add emitter", anchor, MOTE_PICKER_WIDTH)) {
    return;
  }
  if (mote_ui_menu_item(ui, "New emitter", NULL, false)) {
    add(app, document, "emitter", new_emitter, false);
  }
  if (mote_ui_menu_item(ui, "New burst", NULL, false)) {
    add(app, document, "burst", new_burst, false);
  }
  if (mote_ui_menu_item(ui, "New group", NULL, false)) {
    add(app, document, "group", "{\n\t\"emitters\": {}\n}", false);
  }
  mote_ui_rule();
  const char *file = mote_picker_choose(app, MOTE_FILE_EFFECT, "");
  if (file) {
    const char *stem = mote_path_stem(&ui->frame, file);
    add(app, document, stem && *stem ? stem : "emitter",
        mote_keep_format(&ui->frame, "{\n\t\"extends\": %s\n}", mote_quoted(&ui->frame, file)),
        true);
  }
  mote_im_popup_end();
}

bool mote_tree_offer_start(mote_app *app, const mote_document *document) {
  mote_ui *ui = &app->ui;
  mote_im_row(6);
  mote_ui_paragraph(MOTE_FONT_BODY, MOTE_INK_FAINT, "This effect has no emitters yet.");
  mote_im_row(6);
  if (mote_ui_text_button(ui, mote_im_row(MOTE_ROW_HEIGHT), "Add an emitter", MOTE_CONTROL_ON)) {
    add(app, document, "emitter", new_emitter, false);
  }
  mote_im_row(4);
  return mote_ui_text_button(ui, mote_im_row(MOTE_ROW_HEIGHT), "Add a preset", MOTE_CONTROL_ON);
}

void mote_tree_offer_commands(mote_app *app, const mote_document *document) {
  static const struct {
    const char *title, *keys;
    mote_tree_command command;
    bool for_top; /* the group at the top of the file */
  } items[] = {{"Rename", "F2", MOTE_COMMAND_RENAME, true},
               {"Duplicate", "Ctrl+D", MOTE_COMMAND_DUPLICATE, false},
               {"Group", "Ctrl+G", MOTE_COMMAND_GROUP, false},
               {"Cut", "Ctrl+X", MOTE_COMMAND_CUT, false},
               {"Copy", "Ctrl+C", MOTE_COMMAND_COPY, true},
               {"Paste", "Ctrl+V", MOTE_COMMAND_PASTE, true},
               {"Delete", "Del", MOTE_COMMAND_DELETE, false}};
  mote_point at = app->outliner.menu_at;
  if (!mote_im_popup_begin("commands", (mote_rect){at.x, at.y, 0, 0}, 170)) {
    return;
  }
  const mote_effect *effect = document->effect;
  bool is_top = mote_app_selected_node(app, effect) == 0 && effect->nodes[0].emitter < 0;
  for (size_t i = 0; i < MOTE_COUNT_OF(items); i++) {
    if (is_top && !items[i].for_top) {
      continue;
    }
    mote_rect row = mote_inset(mote_im_row(0), 6, 0);
    row.height = MOTE_ROW_HEIGHT - 2;
    if (mote_ui_menu_item(&app->ui, items[i].title, NULL, false)) {
      mote_outliner_command(app, items[i].command);
    }
    mote_ui_label(&app->ui, row, MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_RIGHT, items[i].keys);
  }
  mote_im_popup_end();
}
