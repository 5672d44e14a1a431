/* Starts an effect file from inside the viewer. */
#include "base/path.h"
#include "os/output.h"
#include "os/platform.h"
#include "project/shipped.h"
#include "viewer/panels/panels.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* That of the open file, unless it came with mote; else the working folder. */
static const char *folder_for(mote_app *app) {
  const char *path = app->playback.path;
  const char *folder =
      path && !mote_is_shipped(path) ? mote_path_folder(&app->ui.frame, path) : NULL;
  return folder ? folder : app->home_folder ? app->home_folder : ".";
}

static const char *path_for(mote_app *app, const char *name) {
  bool complete = mote_path_has_extension(name, ".json") || mote_path_has_extension(name, ".jsonc");
  const char *path =
      mote_path_join(&app->ui.frame, folder_for(app),
                     mote_keep_format(&app->ui.frame, "%s%s", name, complete ? "" : ".json"));
  if (!path) {
    mote_heap_exhausted();
  }
  return path;
}

static const char *free_name(mote_app *app) {
  const char *name = "effect";
  while (!mote_path_is_free(path_for(app, name)) && strlen(name) < sizeof "effect_99") {
    name = mote_tree_next_name(&app->ui.frame, name);
  }
  return name;
}

static void create(mote_app *app, const char *name) {
  const char *path = path_for(app, name);
  if (!*mote_path_name(name)) {
    mote_ui_typing_refuse(&app->ui, "name", "Give it a name");
  } else if (MOTE_IN_BROWSER && (name[0] == '.' || mote_path_name(name) != name)) {
    /* The library, which is the only way back to a file there, might not list it. */
    mote_ui_typing_refuse(&app->ui, "name", "A name cannot start with a dot or hold a slash");
  } else if (!mote_path_is_free(path)) {
    mote_ui_typing_refuse(&app->ui, "name", "%s is there already", mote_path_name(path));
  } else if (!mote_output_write(path, MOTE_BLANK_EFFECT, strlen(MOTE_BLANK_EFFECT))) {
    mote_ui_typing_refuse(&app->ui, "name", "It cannot be written: %s", strerror(errno));
  } else {
    mote_library_add(app->library, path);
    mote_app_open(app, path, 0);
    mote_im_popup_close();
  }
}

void mote_panel_new_effect(mote_app *app, mote_rect rect) {
  mote_ui *ui = &app->ui;
  bool opens = mote_ui_text_button(ui, rect, "New", MOTE_CONTROL_PLAIN) || app->naming_new_effect;
  app->naming_new_effect = false;
  mote_ui_tip(ui, rect, NULL,
              MOTE_IN_BROWSER ? "Start a new effect" : "Start a new effect  (" MOTE_CTRL "+N)",
              NULL);
  if (opens) {
    mote_im_popup_open("new effect");
  }
  if (!mote_im_popup_begin("new effect", rect, 300)) {
    return;
  }
  if (opens) {
    mote_ui_typing_start(ui, "name", free_name(app));
  }
  char *folder = mote_real_path(folder_for(app));
  mote_ui_paragraph(MOTE_FONT_STRONG, MOTE_INK_TEXT, "New effect");
  const char *place = folder ? folder : folder_for(app);
  mote_ui_paragraph(
      MOTE_FONT_SMALL, MOTE_INK_FAINT,
      mote_keep_format(&ui->frame, "In %s", MOTE_IN_BROWSER ? mote_path_name(place) : place));
  free(folder);
  mote_im_row(4);
  mote_rect field = mote_im_row(MOTE_ROW_HEIGHT), button = mote_cut_right(&field, 64);
  mote_cut_right(&field, 6);
  bool was_typing = mote_ui_is_typing_in(ui, "name");
  bool entered =
      was_typing && mote_ui_typing(ui, "name", field) && ui->input.key == MOTE_IM_KEY_ENTER;
  if (!was_typing) {
    mote_ui_text_field(ui, "name", field, ui->typing.text, MOTE_INK_TEXT, "A name");
  }
  if (mote_ui_text_button(ui, button, "Create", MOTE_CONTROL_ON) || entered) {
    create(app, mote_keep_format(&ui->frame, "%s", ui->typing.text));
  } else if (ui->input.key == MOTE_IM_KEY_ESCAPE) {
    mote_im_popup_close();
  }
  mote_im_popup_end();
}
