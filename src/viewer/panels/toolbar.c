/* The strip along the top: the file's state, undo, and how the picture is shown. */
#include "base/number.h"
#include "base/path.h"
#include "viewer/panels/panels.h"
#include "viewer/shortcuts.h"

#define TOOL_WIDTH 30.0f

static mote_rect next_tool(mote_rect *strip) {
  return mote_inset(mote_cut_right(strip, TOOL_WIDTH), 1, 0);
}

static void separate(mote_rect *strip) {
  mote_rect gap = mote_cut_right(strip, 13);
  mote_im_fill((mote_rect){gap.x + 6, gap.y + 5, 1, gap.height - 10}, MOTE_INK_RULE, 0);
}

static void choose_backdrop(mote_app *app, mote_rect rect) {
  static const char *const names[] = {"Stage", "Dark", "Light", "Chequered"};
  mote_ui_tip(&app->ui, rect, NULL, "Background  (B)", NULL);
  if (mote_ui_dropdown_begin(&app->ui, "background", rect, names[app->backdrop], false, 0)) {
    for (unsigned i = 0; i < MOTE_COUNT_OF(names); i++) {
      if (mote_ui_menu_item(&app->ui, names[i], NULL, i == app->backdrop)) {
        app->backdrop = (mote_paint_backdrop)i;
        app->playback.changed = true;
      }
    }
    mote_im_popup_end();
  }
}

static bool has_shake(const mote_effect *effect) {
  for (int node = 0; node < effect->node_count; node++) {
    for (int i = 0; i < effect->nodes[node].cue_count; i++) {
      if (effect->nodes[node].cues[i].shake) {
        return true;
      }
    }
  }
  return false;
}

static void draw_tools(mote_app *app, mote_rect *strip) {
  const mote_effect *effect = mote_playback_effect(&app->playback);
  mote_panel_tool(app, "help", next_tool(strip), MOTE_ICON_HELP, app->help, "h", "Keys  (H)");
  mote_panel_tool(app, "export", next_tool(strip), MOTE_ICON_EXPORT, app->exporter.open, "^e",
                  "Export a picture, a sprite sheet or an animation  (" MOTE_CTRL "+E)");
  mote_panel_tool(app, "screenshot", next_tool(strip), MOTE_ICON_CAMERA, false, "p",
                  "Save a screenshot  (P)");
  if (effect && (effect->stage->music.path || effect->sound_count)) {
    const char *problem = mote_audio_problem(app->audio);
    mote_panel_tool(app, "mute sound", next_tool(strip),
                    app->silenced || problem ? MOTE_ICON_SILENT : MOTE_ICON_SOUND, false, "m",
                    problem ? problem : "Mute the sound  (M)");
  }
  if (effect && has_shake(effect)) {
    mote_panel_tool(app, "shake", next_tool(strip), MOTE_ICON_SHAKE, !app->cues.steady, "k",
                    "Let cues shake the camera  (K)");
  }
  separate(strip);
  choose_backdrop(app, mote_inset(mote_cut_right(strip, 104), 2, 2));
  mote_panel_tool(app, "overdraw", next_tool(strip), MOTE_ICON_OVERDRAW, app->overdraw, "v",
                  "Overdraw heat map  (V)");
  mote_panel_tool(app, "outlines", next_tool(strip), MOTE_ICON_OUTLINES, app->outlines, "u",
                  "Outline shapes, colliders, bounds and forces  (U)");
  mote_panel_tool(app, "grid", next_tool(strip), MOTE_ICON_GRID, mote_app_shows_grid(app), "g",
                  "Grid  (G)");
  separate(strip);
  mote_panel_tool(app, "swing", next_tool(strip), MOTE_ICON_SWING, app->playback.swinging, "c",
                  "Preview: swing the effect in a circle. Nothing is saved.  (C)");
  mote_panel_tool(app, "carry", next_tool(strip), MOTE_ICON_HAND, app->preview.on, "t",
                  "Preview: carry the effect about, as a game would. Nothing is saved.  (T)");
  mote_panel_tool(app, "frame", next_tool(strip), MOTE_ICON_FRAME, false, "f",
                  "Frame the effect  (F)");
}

static void offer_steps(mote_app *app, const char *title, const char *unit, const double *steps,
                        double *chosen) {
  mote_ui *ui = &app->ui;
  mote_ui_label(ui, mote_inset(mote_im_row(22), 6, 0), MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_LEFT,
                title);
  for (; *steps != 0; steps++) {
    const char *text =
        *steps < 0 ? "To suit the zoom"
                   : mote_keep_format(&ui->frame, "%s%s", mote_number_double(*steps).text, unit);
    if (mote_ui_menu_item(ui, text, NULL, *steps == *chosen)) {
      *chosen = *steps;
      app->handles.snaps = true;
    }
  }
}

static void choose_snapping(mote_app *app, mote_rect rect) {
  mote_snap *snap = &app->handles.snap;
  if (mote_ui_icon_button(&app->ui, "snap steps", rect, MOTE_ICON_DOWN, MOTE_CONTROL_PLAIN,
                          "The steps to snap to")) {
    mote_im_popup_open("snap steps");
  }
  if (mote_im_popup_begin("snap steps", rect, 160)) {
    offer_steps(app, "Lengths", " m", (const double[]){-1, 0.01, 0.1, 0.25, 0.5, 1, 0},
                &snap->metres);
    offer_steps(app, "Angles", "°", (const double[]){5, 15, 45, 90, 0}, &snap->degrees);
    offer_steps(app, "Scales", "", (const double[]){0.1, 0.25, 0.5, 0}, &snap->factor);
    mote_im_popup_end();
  }
}

static void choose_axes(mote_app *app, mote_rect rect) {
  static const mote_choice axes[] = {
      {"Parent", "The axes that the numbers are written in, so that an arrow changes only one."},
      {"Local", "The selection's own axes, as it is turned."},
      {"World", "The world's axes, however its groups are turned."}};
  mote_ui_tip(&app->ui, rect, NULL, "The axes to move and turn along  (4)", NULL);
  if (mote_ui_dropdown_begin(&app->ui, "axes", rect, axes[app->handles.axes].name, false, 250)) {
    for (unsigned i = 0; i < MOTE_COUNT_OF(axes); i++) {
      if (mote_ui_menu_item(&app->ui, axes[i].name, axes[i].help, i == app->handles.axes)) {
        app->handles.axes = (mote_axes)i;
      }
    }
    mote_im_popup_end();
  }
}

/* A narrow window keeps the room for the file's name. The keys still work there. */
static void draw_handle_tools(mote_app *app, mote_rect *strip) {
  static const struct {
    const char *id, *key, *tip;
    mote_icon icon;
  } tools[] = {{"move tool", "1", "Move what is selected  (1)", MOTE_ICON_MOVE},
               {"turn tool", "2", "Turn it  (2)", MOTE_ICON_TURN},
               {"scale tool", "3", "Scale it  (3)", MOTE_ICON_SCALE}};
  if (strip->width < 230) {
    return;
  }
  separate(strip);
  if (strip->width >= 360) {
    choose_snapping(app, mote_cut_right(strip, 16));
    mote_panel_tool(app, "snap", next_tool(strip), MOTE_ICON_MAGNET, app->handles.snaps, "5",
                    "Snap to steps. " MOTE_CTRL " during a drag does the opposite.  (5)");
    choose_axes(app, mote_inset(mote_cut_right(strip, 84), 4, 2));
  }
  for (unsigned i = MOTE_COUNT_OF(tools); i-- > 0;) {
    mote_panel_tool(app, tools[i].id, next_tool(strip), tools[i].icon,
                    app->handles.tool == i && !app->preview.on, tools[i].key, tools[i].tip);
  }
}

static void draw_history(mote_app *app, mote_rect *strip) {
  const mote_status *status = &app->playback.status;
  bool can_undo = status->can_undo || mote_preview_is_newest(app);
  if (mote_ui_icon_button(&app->ui, "undo", mote_cut_left(strip, TOOL_WIDTH), MOTE_ICON_UNDO,
                          can_undo ? MOTE_CONTROL_PLAIN : MOTE_CONTROL_DISABLED,
                          "Undo  (" MOTE_CTRL "+Z)")) {
    mote_shortcut_run(app, "^z");
  }
  if (mote_ui_icon_button(&app->ui, "redo", mote_cut_left(strip, TOOL_WIDTH), MOTE_ICON_REDO,
                          status->can_redo ? MOTE_CONTROL_PLAIN : MOTE_CONTROL_DISABLED,
                          "Redo  (" MOTE_CTRL "+Shift+Z)")) {
    mote_shortcut_run(app, "^y");
  }
  mote_cut_left(strip, 10);
}

static void draw_file(mote_app *app, mote_rect strip) {
  const mote_status *status = &app->playback.status;
  const char *path = app->playback.path;
  if (!path) {
    return;
  }
  mote_ui *ui = &app->ui;
  float width =
      mote_ui_label(ui, strip, MOTE_FONT_STRONG, MOTE_INK_TEXT, MOTE_LEFT, mote_path_name(path));
  mote_ui_tip(ui, mote_cut_left(&strip, width + 14), NULL,
              MOTE_IN_BROWSER ? mote_path_name(path) : path, NULL);
  const char *state = status->unsaved         ? "Not saved"
                      : status->failed        ? "Has errors"
                      : app->pending.dragging ? "Editing"
                      : status->blank         ? "Empty"
                                              : "Saved";
  uint32_t ink = status->unsaved  ? MOTE_INK_WARNING
                 : status->failed ? MOTE_INK_ERROR
                                  : MOTE_INK_GOOD;
  /* In a browser a save reaches only memory, so it is for the page to say that all is well. */
  if (strip.width > 40 && !(MOTE_IN_BROWSER && ink == MOTE_INK_GOOD)) {
    mote_im_disc(mote_center(mote_cut_left(&strip, 8)), 3, ink);
    mote_cut_left(&strip, 5);
    mote_ui_label(ui, strip, MOTE_FONT_SMALL, ink == MOTE_INK_GOOD ? MOTE_INK_FAINT : ink,
                  MOTE_LEFT, state);
  }
}

void mote_panel_toolbar(mote_app *app, mote_rect rect) {
  mote_im_panel_begin("toolbar", rect, 0, false);
  mote_im_fill(mote_cut_bottom(&rect, 1), MOTE_INK_DIVIDER, 0);
  mote_rect strip = {rect.x + 6, rect.y + 6, rect.width - 12, 28};
  mote_panel_new_effect(app, mote_cut_left(&strip, 46));
  draw_history(app, &strip);
  draw_tools(app, &strip);
  draw_handle_tools(app, &strip);
  draw_file(app, strip);
  mote_im_panel_end();
}
