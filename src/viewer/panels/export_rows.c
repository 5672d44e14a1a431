/* The rows of the export dialog's form. */
#include "asset/image.h"
#include "stage/framing.h"
#include "stage/values.h"
#include "viewer/panels/export.h"

#include <stdlib.h>

#define LABEL_WIDTH 104.0f
#define RESET_WIDTH 24.0f
#define LONGEST_CLIP 600.0 /* seconds */

typedef struct choice {
  const char *name, *help;
} choice;

/* Returns the room for its controls. */
static mote_rect row(mote_app *app, const char *label, const char *help) {
  mote_rect rect = mote_im_row(MOTE_ROW_HEIGHT);
  mote_rect name = mote_cut_left(&rect, LABEL_WIDTH);
  mote_ui_label(&app->ui, name, MOTE_FONT_BODY, MOTE_INK_LABEL, MOTE_LEFT, label);
  mote_ui_tip(&app->ui, name, label, help, NULL);
  return mote_inset(rect, 0, 2);
}

static bool edit_number(mote_app *app, const char *id, mote_rect rect, mote_slider slider,
                        double *value) {
  return mote_ui_slider(&app->ui, id, rect, &slider, value, NULL) != MOTE_PHASE_NONE;
}

static void edit_whole(mote_app *app, const char *id, mote_rect rect, const char *unit, int least,
                       int usual_most, int most, int *value) {
  double number = *value;
  edit_number(app, id, rect, (mote_slider){0, usual_most, least, most, .whole = true, .unit = unit},
              &number);
  *value = (int)number;
}

/* Returns the index that was picked, or -1. */
static int choose(mote_app *app, const char *id, mote_rect rect, const choice *choices, int count,
                  int chosen) {
  int picked = -1;
  if (mote_ui_dropdown_begin(&app->ui, id, rect, choices[chosen].name, false, 0)) {
    for (int i = 0; i < count; i++) {
      picked =
          mote_ui_menu_item(&app->ui, choices[i].name, choices[i].help, i == chosen) ? i : picked;
    }
    mote_im_popup_end();
  }
  return picked;
}

static bool tick(mote_app *app, const char *label, const char *help, bool on) {
  return mote_ui_checkbox(&app->ui, label, row(app, label, help), on) ? !on : on;
}

/* Takes a cross off the end of `rect`, where there is something to take back. */
static bool reset(mote_app *app, const char *id, mote_rect *rect, bool is_set, const char *tip) {
  return is_set && mote_ui_icon_button(&app->ui, id, mote_cut_right(rect, RESET_WIDTH),
                                       MOTE_ICON_CROSS, MOTE_CONTROL_PLAIN, tip);
}

static void edit_size(mote_app *app, mote_export_form *form, mote_export_format *format) {
  static const choice samples[] = {{"Off", NULL},
                                   {"2 × 2 samples", "Steadies thin sparks."},
                                   {"4 × 4 samples", "The smoothest, and the slowest."}};
  bool is_sheet = form->kind == MOTE_EXPORT_SHEET;
  if (is_sheet) {
    mote_rect rect = row(app, "Cells", "The frames are spread evenly over the time, row by row.");
    edit_whole(app, "columns", mote_column(rect, 0, 2), "across", 1, 16, 256, &form->columns);
    edit_whole(app, "rows", mote_column(rect, 1, 2), "down", 1, 16, 256, &form->rows);
  }
  mote_rect rect = row(app, is_sheet ? "Cell size" : "Size", "Pixels in each frame.");
  int usual = is_sheet ? 512 : 2048;
  edit_whole(app, "export width", mote_column(rect, 0, 2), "wide", 1, usual, MOTE_IMAGE_MAX_SIDE,
             &format->width);
  edit_whole(app, "export height", mote_column(rect, 1, 2), "high", 1, usual, MOTE_IMAGE_MAX_SIDE,
             &format->height);
  edit_whole(app, "padding",
             row(app, "Padding", "Room between the effect and each edge. The size stays the same."),
             "pixels", 0, 32, MOTE_IMAGE_MAX_SIDE, &format->padding);
  int picked = choose(app, "smoothing",
                      row(app, "Smoothing", "Draws each frame larger, and scales it down."),
                      samples, 3, format->supersample / 2);
  format->supersample = picked >= 0 ? 1 << picked : format->supersample;
}

static void edit_background(mote_app *app, mote_export_form *form, mote_export_format *format) {
  static const choice backdrops[] = {{"Stage", NULL},
                                     {"Dark", NULL},
                                     {"Light", NULL},
                                     {"Chequered", NULL},
                                     {"Transparent", "The particles alone, with no scenery."}};
  static const choice alphas[] = {
      {"Straight", "What most programs expect."},
      {"Premultiplied", "For an engine that blends with One, One Minus Source Alpha."},
      {"Premultiplied, additive",
       "The same, and light has no alpha, so it adds to any background."}};
  int picked =
      choose(app, "export background", row(app, "Background", "What is behind the effect."),
             backdrops, 5, format->transparent ? MOTE_BACKDROP_TRANSPARENT : (int)app->backdrop);
  if (picked >= 0) {
    format->transparent = picked == MOTE_BACKDROP_TRANSPARENT;
    app->backdrop = format->transparent ? app->backdrop : (mote_paint_backdrop)picked;
  }
  if (format->transparent && form->kind != MOTE_EXPORT_GIF) {
    picked = choose(app, "alpha", row(app, "Alpha", "How colour and transparency are stored."),
                    alphas, form->kind == MOTE_EXPORT_WEBP ? 2 : 3, (int)format->alpha);
    format->alpha = picked >= 0 ? (mote_export_alpha)picked : format->alpha;
  }
  if (format->transparent || form->kind == MOTE_EXPORT_SHEET) {
    form->full_bleed = !tick(app, "Clear edges",
                             "Fades glow and wisps out before the edge, so that no box shows in a "
                             "game. Turn it off for a picture that fills the screen.",
                             !form->full_bleed);
  }
  if (form->kind == MOTE_EXPORT_WEBP) {
    form->lossless =
        tick(app, "Lossless", "Keeps the pixels exact, in a larger file.", form->lossless);
  }
}

static void edit_bloom(mote_app *app, const mote_effect *effect, double *strength) {
  mote_rect rect = row(app, "Bloom", "The strength of the glow, in place of the stage's.");
  if (reset(app, "reset bloom", &rect, !isnan(*strength), "Use the stage's bloom")) {
    *strength = NAN;
  }
  mote_uniforms now = mote_stage_uniforms(app->playback.stage);
  const mote_stage_bloom *own = effect->stage->bloom;
  double value = !isnan(*strength) ? *strength : own ? mote_stage_number(&own->strength, &now) : 0;
  if (edit_number(app, "export bloom", rect, (mote_slider){0, 2, 0, 100, .faint = isnan(*strength)},
                  &value)) {
    *strength = value;
  }
}

static void edit_framing(mote_app *app, const mote_effect *effect, mote_export_form *form) {
  const choice framings[] = {
      mote_camera_is_placed(effect->stage->camera)
          ? (choice){"The stage's camera", "As the file says."}
          : (choice){"Fit the effect", "One view that holds every frame."},
      {"Fit from this angle", "Orbit to choose the side. mote chooses the distance."},
      {"This view", "Orbit, pan and zoom until the frame holds what you want."}};
  int picked =
      choose(app, "framing", row(app, "Camera", "The frame in the picture shows the result."),
             framings, 3, (int)form->framing);
  form->framing = picked >= 0 ? (mote_export_framing)picked : form->framing;
}

static void edit_instant(mote_app *app, mote_export_form *form) {
  mote_rect rect = row(app, "Time", "The instant on show. Drag along the ruler to choose another.");
  mote_rect button = mote_cut_right(&rect, 72);
  mote_cut_right(&rect, 3);
  mote_im_fill(button, MOTE_INK_FIELD, MOTE_ROUNDING);
  mote_ui_tip(&app->ui, button, NULL, "Go to the instant that shows most", NULL);
  form->fullest ^= mote_ui_text_button(&app->ui, button, "Fullest",
                                       form->fullest ? MOTE_CONTROL_ON : MOTE_CONTROL_PLAIN);
  double time = app->playback.transport.time;
  if (edit_number(app, "export time", rect,
                  (mote_slider){0, 5, 0, MOTE_LATEST_TIME, .faint = form->fullest, .unit = "s"},
                  &time)) {
    form->fullest = false;
    app->playback.transport.paused = true;
    mote_playback_seek(&app->playback, time);
  }
}

/* The stretch is the timeline's loop range, so the picture plays what will be exported. */
static void edit_stretch(mote_app *app) {
  mote_transport *transport = &app->playback.transport;
  const mote_export_plan *plan = &app->exporter.plan;
  const char *help =
      "This is the timeline's loop range. With none, a clip is all of a one-shot, or "
      "a cycle of an endless effect.";
  mote_rect first = row(app, "Start", help), rect = row(app, "Length", help);
  if (reset(app, "reset time", &rect, mote_transport_loops(transport), "Export the whole effect")) {
    transport->loop_begin = transport->loop_end = 0;
  }
  bool ranged = mote_transport_loops(transport);
  const char *unknown = ranged || plan->frames ? NULL : "…";
  double start = ranged ? transport->loop_begin : plan->time;
  double length = ranged         ? transport->loop_end - transport->loop_begin
                  : plan->frames ? plan->frames / plan->fps
                                 : 1;
  start = mote_round_to(start, 0.001);
  length = fmax(mote_round_to(length, 0.001), 0.001);
  bool edited = edit_number(
      app, "export start", first,
      (mote_slider){0, 5, 0, MOTE_LATEST_TIME, .faint = !ranged, .unit = "s", .text = unknown},
      &start);
  edited |= edit_number(
      app, "export length", rect,
      (mote_slider){0, 5, 0.01, LONGEST_CLIP, .faint = !ranged, .unit = "s", .text = unknown},
      &length);
  if (edited) {
    transport->loop_begin = start;
    transport->loop_end = start + length;
  }
}

static void edit_clip(mote_app *app, mote_export_form *form, mote_export_format *format) {
  edit_stretch(app);
  if (form->kind != MOTE_EXPORT_SHEET) {
    edit_number(app, "export rate",
                row(app, "Frame rate", "Frames a second. A GIF has at most 50."),
                (mote_slider){0, 60, 1, form->kind == MOTE_EXPORT_GIF ? 50 : 240, .unit = "fps"},
                &format->fps);
  }
  form->loop = tick(app, "Seamless loop", "Makes the last frame lead into the first.", form->loop);
}

static void edit_folder(mote_app *app, mote_export_form *form) {
  const char *typed = mote_ui_text_field(&app->ui, "export folder",
                                         row(app, "Folder", "It is made if it does not exist."),
                                         form->folder, MOTE_INK_TEXT, "");
  if (typed) {
    mote_export_form_set_folder(form, typed);
  }
}

static void edit_place(mote_app *app, mote_export_form *form) {
  static const char *const endings[] = {".png", ".png", ".gif", ".webp", "_0000.png"};
  mote_ui *ui = &app->ui;
  if (!MOTE_IN_BROWSER) {
    edit_folder(app, form);
  }
  mote_rect rect = row(app, "Name",
                       MOTE_IN_BROWSER ? "Several files come as one zip."
                                       : "A sequence goes into a folder of this name.");
  const char *ending = endings[form->kind];
  mote_ui_label(ui, mote_cut_right(&rect, mote_im_measure(MOTE_FONT_BODY, ending, 0).x + 5),
                MOTE_FONT_BODY, MOTE_INK_FAINT, MOTE_RIGHT, ending);
  char *name = mote_export_form_name(form, app->playback.path);
  const char *typed = mote_ui_text_field(ui, "export name", rect, name, MOTE_INK_TEXT, "");
  if (typed) {
    mote_export_form_set_name(form, typed);
  }
  free(name);
}

void mote_section_export(mote_app *app) {
  const mote_effect *effect = mote_playback_effect(&app->playback);
  mote_export_form *form = &app->exporter.form;
  mote_export_format *format = &form->formats[form->kind];
  if (!effect) {
    return;
  }
  mote_im_row(4);
  edit_size(app, form, format);
  mote_ui_rule();
  edit_framing(app, effect, form);
  edit_background(app, form, format);
  edit_bloom(app, effect, &form->bloom.strength);
  mote_ui_rule();
  if (form->kind == MOTE_EXPORT_STILL) {
    edit_instant(app, form);
  } else {
    edit_clip(app, form, format);
  }
  mote_ui_rule();
  edit_place(app, form);
}
