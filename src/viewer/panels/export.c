/* The export dialog round its form: the kind of file, what will come of it, and the buttons. */
#include "viewer/panels/export.h"

#include "os/platform.h"

#include <stdlib.h>
#include <string.h>

#define BUTTON_HEIGHT 28.0f
#define BUTTON_WIDTH 92.0f
#define GAP 8.0f

void mote_export_dialog_start(mote_app *app) {
  char *program = mote_executable_path();
  mote_exporter_start(&app->exporter, program ? program : "mote", mote_window_wake);
  free(program);
}

void mote_export_dialog_toggle(mote_app *app) {
  if (!app->exporter.open) {
    app->preview.on = false;
    mote_exporter_open(&app->exporter, &app->playback);
  } else if (app->panels) {
    if (app->exporter.step == MOTE_EXPORT_WANTED) {
      mote_app_say(app, "Not exported: the dialog was closed before the export had started.");
    }
    mote_exporter_close(&app->exporter, &app->playback);
    return;
  }
  app->panels = true;
}

static void draw_head(mote_app *app, mote_rect rect) {
  static const char *const kinds[] = {"Still", "Sheet", "GIF", "WebP", "Sequence"};
  mote_im_panel_begin("export head", rect, 0, false);
  mote_im_fill(mote_cut_bottom(&rect, 1), MOTE_INK_DIVIDER, 0);
  mote_rect title = mote_inset(mote_cut_top(&rect, 34), MOTE_PADDING, 4);
  if (mote_ui_icon_button(&app->ui, "close export", mote_cut_right(&title, 26), MOTE_ICON_CROSS,
                          MOTE_CONTROL_PLAIN, "Back to the inspector  (" MOTE_CTRL "+E)")) {
    mote_export_dialog_toggle(app);
  }
  mote_ui_label(&app->ui, title, MOTE_FONT_STRONG, MOTE_INK_TEXT, MOTE_LEFT, "Export");
  mote_cut_left(&rect, 1);
  for (mote_export_kind kind = 0; kind < MOTE_EXPORT_KIND_COUNT; kind++) {
    if (mote_panel_tab(app, &rect, kinds[kind], kind == app->exporter.form.kind)) {
      app->exporter.form.kind = kind;
    }
  }
  mote_im_panel_end();
}

static const char *describe_plan(mote_app *app) {
  const mote_export_form *form = &app->exporter.form;
  const mote_export_format *format = &form->formats[form->kind];
  const mote_export_plan *plan = &app->exporter.plan;
  mote_text text = {0};
  if (form->kind == MOTE_EXPORT_STILL) {
    mote_text_printf(&text, "One picture, at %.6g s.", plan->time);
  } else {
    mote_text_printf(&text, "%s frame%s at %.4g fps", mote_panel_count(app, (uint64_t)plan->frames),
                     plan->frames == 1 ? "" : "s", plan->fps);
    if (form->kind == MOTE_EXPORT_SHEET) {
      mote_text_printf(&text, ", in %d × %d pixels", format->width * form->columns,
                       format->height * form->rows);
    }
    mote_text_add(&text, ".");
  }
  if (app->playback.muted.count || app->playback.soloed.count) {
    mote_text_add(&text, " Every emitter is exported, whatever is muted.");
  }
  return mote_keep(&app->ui.frame, &text);
}

static const char *describe_progress(mote_app *app) {
  const mote_export_news *news = &app->exporter.news;
  if (!app->exporter.job || !news->total) {
    return "Starting…";
  }
  if (news->done == news->total) {
    return "Saving…";
  }
  double taken = app->ui.now - app->exporter.began;
  double left = ceil(taken * (news->total - news->done) / fmax(news->done - 1, 1));
  const char *estimate = news->encoding || taken < 2 ? ""
                         : left < 100
                             ? mote_keep_format(&app->ui.frame, ", about %.0f s left", left)
                             : mote_keep_format(&app->ui.frame, ", about %.0f min left", left / 60);
  return mote_keep_format(&app->ui.frame, "%s frame %d of %d%s",
                          news->encoding ? "Encoding" : "Drawing", news->done, news->total,
                          estimate);
}

static const char *describe(mote_app *app, uint32_t *ink) {
  const mote_exporter *exporter = &app->exporter;
  *ink = MOTE_INK_LABEL;
  switch (exporter->step) {
  case MOTE_EXPORT_WANTED:
  case MOTE_EXPORT_RUNNING:
    *ink = exporter->ruinous ? MOTE_INK_WARNING : *ink;
    return mote_keep_format(
        &app->ui.frame, "%s%s", describe_progress(app),
        exporter->ruinous ? "\nThe effect is very heavy, so this may take minutes and gigabytes."
                          : "");
  case MOTE_EXPORT_CANCELLING: return "Cancelling…";
  case MOTE_EXPORT_ASKING: *ink = MOTE_INK_WARNING; return exporter->message;
  case MOTE_EXPORT_DONE: *ink = MOTE_INK_GOOD; return exporter->message;
  case MOTE_EXPORT_CANCELLED: return exporter->message;
  case MOTE_EXPORT_FAILED: *ink = MOTE_INK_ERROR; return exporter->message;
  case MOTE_EXPORT_IDLE: break;
  }
  *ink = *exporter->problem ? MOTE_INK_ERROR : MOTE_INK_LABEL;
  return *exporter->problem ? exporter->problem : exporter->has_plan ? describe_plan(app) : "…";
}

/* A `fill` of 0 makes a plain one. */
static bool button(mote_app *app, mote_rect rect, const char *text, uint32_t fill, bool enabled) {
  mote_im_fill(rect, fill && enabled ? fill : MOTE_INK_FIELD, MOTE_ROUNDING);
  bool clicked =
      mote_ui_area(&app->ui, text, rect, enabled ? MOTE_CONTROL_PLAIN : MOTE_CONTROL_DISABLED);
  uint32_t ink = fill ? MOTE_INK_SUNKEN : MOTE_INK_TEXT;
  mote_ui_label(&app->ui, rect, fill ? MOTE_FONT_STRONG : MOTE_FONT_BODY,
                enabled ? ink : MOTE_INK_DISABLED, MOTE_CENTER, text);
  return clicked;
}

static void draw_bar(mote_app *app, mote_rect rect) {
  const mote_export_news *news = &app->exporter.news;
  rect = mote_inset(rect, 0, rect.height / 2 - 3);
  mote_im_fill(rect, MOTE_INK_SUNKEN, 3);
  mote_ui_mark(&app->ui, "export progress", rect);
  if (app->exporter.job && news->total) {
    rect.width *= (float)news->done / (float)news->total;
    mote_im_fill(rect, MOTE_INK_ACCENT, 3);
  }
}

/* Neither Replace nor Cancel comes where Export was, so that a double click does no harm. */
static void draw_buttons(mote_app *app, mote_rect strip) {
  mote_exporter *exporter = &app->exporter;
  bool busy = mote_exporter_is_busy(exporter), asking = exporter->step == MOTE_EXPORT_ASKING;
  mote_rect last = mote_cut_right(&strip, BUTTON_WIDTH);
  mote_cut_right(&strip, GAP);
  if (busy) {
    if (button(app, mote_cut_left(&strip, BUTTON_WIDTH), "Cancel", 0,
               exporter->step != MOTE_EXPORT_CANCELLING)) {
      mote_exporter_cancel(exporter);
    }
    draw_bar(app, (mote_rect){strip.x + GAP, strip.y, strip.width + last.width, strip.height});
  } else if (asking) {
    if (button(app, last, "Keep", 0, true)) {
      mote_exporter_cancel(exporter);
    }
    if (button(app, mote_cut_right(&strip, BUTTON_WIDTH), "Replace", MOTE_INK_WARNING, true)) {
      mote_exporter_export(exporter, &app->playback);
    }
  } else {
    if (button(app, last, "Export", MOTE_INK_ACCENT, exporter->command != NULL)) {
      mote_exporter_export(exporter, &app->playback);
    }
    if (!MOTE_IN_BROWSER &&
        button(app, mote_cut_left(&strip, 120), "Copy command", 0, exporter->command != NULL)) {
      mote_im_copy(exporter->command);
      mote_app_say(app, "Copied the command");
    }
  }
}

/* It takes the room that its words need off the bottom of `room`. */
static void draw_foot(mote_app *app, mote_rect *room) {
  uint32_t ink = 0;
  const char *words = describe(app, &ink);
  float width = room->width - 2 * MOTE_PADDING;
  float height = ceilf(mote_im_measure(MOTE_FONT_BODY, words, width).y);
  mote_rect rect = mote_cut_bottom(room, height + BUTTON_HEIGHT + GAP + 2 * MOTE_PADDING);
  mote_im_panel_begin("export foot", rect, 0, false);
  mote_im_fill((mote_rect){rect.x, rect.y, rect.width, 1}, MOTE_INK_DIVIDER, 0);
  rect = mote_inset(rect, MOTE_PADDING, MOTE_PADDING);
  mote_im_text((mote_point){rect.x, rect.y}, MOTE_FONT_BODY, ink, words, width);
  draw_buttons(app, mote_cut_bottom(&rect, BUTTON_HEIGHT));
  mote_im_panel_end();
}

/* Dear ImGui would also break a line at the point in a number. */
static const char *wrap_at_spaces(mote_app *app, const char *text, float width) {
  size_t columns = (size_t)(width / mote_im_measure(MOTE_FONT_MONO, "m", 0).x);
  mote_text wrapped = {0};
  for (size_t column = 0, length; *text; text += length + (text[length] == ' ')) {
    length = strcspn(text, " ");
    size_t letters = mote_utf8_count(text, length);
    bool fits = column + 1 + letters <= columns;
    mote_text_add(&wrapped, !column ? "" : fits ? " " : "\n");
    mote_text_add_bytes(&wrapped, text, length);
    column = column && fits ? column + 1 + letters : letters;
  }
  return mote_keep(&app->ui.frame, &wrapped);
}

static void draw_command(mote_app *app) {
  float width = mote_maxf(mote_im_row_width() - 2 * GAP, 40);
  const char *command = wrap_at_spaces(app, app->exporter.command, width);
  mote_im_row(GAP);
  mote_rect box = mote_im_row(ceilf(mote_im_measure(MOTE_FONT_MONO, command, width).y) + 2 * GAP);
  mote_im_fill(box, MOTE_INK_SUNKEN, MOTE_ROUNDING);
  mote_im_text((mote_point){box.x + GAP, box.y + GAP}, MOTE_FONT_MONO, MOTE_INK_FAINT, command,
               width);
  mote_im_row(GAP);
}

void mote_panel_export(mote_app *app, mote_rect rect) {
  draw_head(app, mote_cut_top(&rect, 66));
  draw_foot(app, &rect);
  mote_im_panel_begin("export form", rect, MOTE_PADDING, true);
  mote_section_export(app);
  if (app->exporter.command && !MOTE_IN_BROWSER) {
    draw_command(app);
  }
  mote_im_panel_end();
}
