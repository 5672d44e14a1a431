/* The export as the picture shows it: its frame, its background and its glow. */
#include "stage/framing.h"
#include "viewer/panels/export.h"

#define MARGIN_ACROSS 14.0f
#define MARGIN_DOWN 38.0f /* clear of the caption and the readouts */
#define SHADE 0x0b0c0fb4u

static const mote_export_format *format_of(const mote_app *app) {
  return &app->exporter.form.formats[app->exporter.form.kind];
}

/* The whole frame, or the part inside its padding, which is what the camera sees. */
static mote_rect frame_of(const mote_app *app, bool padded) {
  const mote_export_format *format = format_of(app);
  mote_rect room = mote_inset(app->viewport, MARGIN_ACROSS, MARGIN_DOWN);
  float scale = mote_minf(room.width / (float)format->width, room.height / (float)format->height);
  int padding = padded ? format->padding : 0;
  float width = mote_maxf(scale * (float)(format->width - 2 * padding), 8);
  float height = mote_maxf(scale * (float)(format->height - 2 * padding), 8);
  mote_point middle = mote_center(app->viewport);
  return (mote_rect){middle.x - width / 2, middle.y - height / 2, width, height};
}

static mote_rect snapped(mote_rect rect) {
  return (mote_rect){roundf(rect.x), roundf(rect.y), roundf(rect.width), roundf(rect.height)};
}

void mote_export_dialog_update(mote_app *app) {
  mote_exporter *exporter = &app->exporter;
  mote_export_step before = exporter->step;
  bool had_plan = exporter->has_plan, had_problem = *exporter->problem;
  exporter->form.backdrop = app->backdrop;
  float widening = mote_maxf(app->viewport.height / frame_of(app, true).height, 1);
  mote_ui_wake_at(&app->ui, mote_exporter_update(exporter, &app->playback, widening, app->ui.now));
  if (exporter->step != before || exporter->has_plan != had_plan ||
      (*exporter->problem != '\0') != had_problem) {
    mote_ui_wake_at(&app->ui, app->ui.now);
  }
  if (exporter->step != before && exporter->step >= MOTE_EXPORT_DONE &&
      !(exporter->open && app->panels)) {
    mote_app_say(app, "%s", exporter->message);
  }
  if (app->ui.marks) {
    mote_text_printf(app->ui.marks, "export command: %s\nexport message: %s\n",
                     exporter->command ? exporter->command : "",
                     exporter->step == MOTE_EXPORT_IDLE ? exporter->problem : exporter->message);
  }
}

void mote_overlay_export_frame(mote_app *app) {
  if (!app->exporter.open || !mote_playback_effect(&app->playback)) {
    return;
  }
  const mote_export_format *format = format_of(app);
  mote_rect frame = snapped(frame_of(app, false)), rest = app->viewport;
  mote_im_fill(mote_cut_top(&rest, frame.y - rest.y), SHADE, 0);
  mote_im_fill(mote_cut_bottom(&rest, rest.height - frame.height), SHADE, 0);
  mote_im_fill(mote_cut_left(&rest, frame.x - rest.x), SHADE, 0);
  mote_im_fill(mote_cut_right(&rest, rest.width - frame.width), SHADE, 0);
  mote_im_stroke(mote_inset(frame, -1, -1), MOTE_INK_ACCENT, 0);
  if (format->padding) {
    mote_im_stroke(snapped(frame_of(app, true)), MOTE_INK_ACCENT_FILL, 0);
  }
  mote_ui_mark(&app->ui, "export frame", frame);
  const mote_exporter *exporter = &app->exporter;
  bool framing =
      exporter->form.framing != MOTE_FRAMING_VIEW && !exporter->has_plan && !*exporter->problem;
  mote_ui_label(&app->ui, (mote_rect){rest.x - 200, frame.y - 22, rest.width + 400, 20},
                MOTE_FONT_SMALL, MOTE_INK_LABEL, MOTE_CENTER,
                mote_keep_format(&app->ui.frame, "%d × %d%s%s", format->width, format->height,
                                 format->transparent ? "  ·  transparent, shown on black" : "",
                                 framing ? "  ·  framing…" : ""));
}

void mote_export_dialog_preview(const mote_app *app, mote_paint_options *options) {
  const mote_export_form *form = &app->exporter.form;
  const mote_effect *effect = mote_playback_effect(&app->playback);
  if (!app->exporter.open || !effect) {
    return;
  }
  bool transparent = format_of(app)->transparent;
  options->backdrop = transparent ? MOTE_BACKDROP_TRANSPARENT : options->backdrop;
  options->bloom = &form->bloom;
  options->grid = false;
  options->shake = mote_v3(0, 0, 0);
  if ((transparent || form->kind == MOTE_EXPORT_SHEET) && !form->full_bleed &&
      !mote_effect_is_weather(effect)) {
    mote_rect frame = frame_of(app, true);
    options->glow_within[0] = frame.width / app->viewport.width;
    options->glow_within[1] = frame.height / app->viewport.height;
  }
}
