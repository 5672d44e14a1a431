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

static const char new_mesh[] = "{\n"
                               "\t\"bursts\": [{ \"count\": 1 }],\n"
                               "\t\"lifetime\": 2,\n"
                               "\t\"size\": 2,\n"
                               "\t\"color\": \"#60b0ff\",\n"
                               "\t\"alpha_over_life\": [[0.7, 1], [1, 0]],\n"
                               "\t\"mesh\": { \"type\": \"dome\" },\n"
                               "\t\"material\": { \"rim\": { \"alpha\": [0.2, 1] } }\n"
                               "}";

static const char new_projectile[] = "{\n"
                                     "\t\"bursts\": [{ \"count\": 1 }],\n"
                                     "\t\"lifetime\": 0.5,\n"
                                     "\t\"speed\": 6,\n"
                                     "\t\"direction\": [1, 0, 0],\n"
                                     "\t\"size\": 0.5,\n"
                                     "\t\"color\": \"#ffc060\",\n"
                                     "\t\"texture\": \"builtin:glow\",\n"
                                     "\t\"trail\": { \"lifetime\": 0.2, \"width\": 0.1, "
                                     "\"width_over_length\": [1, 0] }\n"
                                     "}";

static mote_addition offer(mote_app *app, const char *name, const char *json) {
  const char *title = mote_keep_format(&app->ui.frame, "New %s", name);
  return (mote_addition){mote_ui_menu_item(&app->ui, title, NULL, false) ? name : NULL, json,
                         false};
}

mote_addition mote_tree_offer_burst(mote_app *app) { return offer(app, "burst", new_burst); }

mote_addition mote_tree_offer_presets(mote_app *app) {
  mote_arena *frame = &app->ui.frame;
  mote_ui_rule();
  const char *file = mote_picker_choose(app, MOTE_FILE_EFFECT, "");
  if (!file) {
    return (mote_addition){0};
  }
  const char *stem = mote_path_stem(frame, file);
  return (mote_addition){
      stem && *stem ? stem : "emitter",
      mote_keep_format(frame, "{\n\t\"extends\": %s\n}", mote_quoted(frame, file)), true};
}

void mote_tree_plan_addition(mote_app *app, const mote_document *document, mote_tree_gap gap,
                             mote_addition addition, mote_tree_edit *edit) {
  mote_tree_add(edit, document, gap, addition.name, addition.json);
  if (addition.is_preset) {
    mote_strings_add(&app->outliner.folded, edit->after.items[0]);
  }
}

static void add(mote_app *app, const mote_document *document, mote_addition addition) {
  if (addition.name) {
    mote_tree_edit edit = {0};
    mote_tree_plan_addition(app, document, mote_outliner_gap(app, document->effect), addition,
                            &edit);
    mote_outliner_commit(app, &edit);
  }
}

void mote_tree_offer_additions(mote_app *app, const mote_document *document, mote_rect anchor) {
  if (!mote_im_popup_begin("add emitter", anchor, MOTE_PICKER_WIDTH)) {
    return;
  }
  add(app, document, offer(app, "emitter", new_emitter));
  add(app, document, mote_tree_offer_burst(app));
  add(app, document, offer(app, "mesh", new_mesh));
  add(app, document, offer(app, "projectile", new_projectile));
  add(app, document, offer(app, "group", "{\n\t\"emitters\": {}\n}"));
  add(app, document, mote_tree_offer_presets(app));
  mote_im_popup_end();
}

bool mote_tree_offer_start(mote_app *app, const mote_document *document) {
  mote_ui *ui = &app->ui;
  mote_im_row(6);
  mote_ui_paragraph(MOTE_FONT_BODY, MOTE_INK_FAINT, "This effect has no emitters yet.");
  mote_im_row(6);
  if (mote_ui_text_button(ui, mote_im_row(MOTE_ROW_HEIGHT), "Add an emitter", MOTE_CONTROL_ON)) {
    add(app, document, (mote_addition){"emitter", new_emitter, false});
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
               {"Duplicate", MOTE_CTRL "+D", MOTE_COMMAND_DUPLICATE, false},
               {"Group", MOTE_CTRL "+G", MOTE_COMMAND_GROUP, false},
               {"Cut", MOTE_CTRL "+X", MOTE_COMMAND_CUT, false},
               {"Copy", MOTE_CTRL "+C", MOTE_COMMAND_COPY, true},
               {"Paste", MOTE_CTRL "+V", MOTE_COMMAND_PASTE, true},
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
