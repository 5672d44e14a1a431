/* An expression of life, with a small plot beside it that unfolds to a large one. */
#include "base/number.h"
#include "edit/plot.h"
#include "viewer/inspector/curve_editor.h"

#define SPARK_WIDTH 34.0f
#define PLOT_HEIGHT 104.0f

static bool plot_text(const mote_property *property, const char *text, mote_plot *plot) {
  mote_app *app = property->app;
  mote_key_place place = mote_property_place(property);
  const mote_effect *effect = place.document->effect;
  float *params = MOTE_ARENA_NEW(&app->ui.frame, float, 4 * (size_t)effect->param_count + 1);
  for (int i = 0; params && i < effect->param_count; i++) {
    mote_stage_settings_param_values(&app->playback.settings, effect, &effect->params[i],
                                     params + 4 * i);
  }
  return mote_plot_expression(&place, property->field, text, params, plot);
}

double mote_expression_level(const mote_property *property, const char *text, double life) {
  mote_plot plot;
  int sample = (int)lround(fmin(fmax(life, 0), 1) * (MOTE_PLOT_SAMPLES - 1));
  return plot_text(property, text, &plot) ? plot.values[0][sample] : 1;
}

static mote_point point_of(const mote_plot_frame *frame, const mote_plot *plot, int particle,
                           int i) {
  return mote_plot_place(frame, (double)i / (MOTE_PLOT_SAMPLES - 1), plot->values[particle][i]);
}

static void draw_lines(const mote_plot_frame *frame, const mote_plot *plot, int particles,
                       int stride) {
  for (int particle = particles - 1; particle >= 0; particle--) {
    mote_point points[MOTE_PLOT_SAMPLES];
    int count = 0;
    for (int i = 0; i < MOTE_PLOT_SAMPLES; i += stride) {
      points[count++] = point_of(frame, plot, particle, i);
    }
    uint32_t ink = particle ? (MOTE_INK_FORMULA & ~0xffu) | 0x58u : MOTE_INK_FORMULA;
    mote_im_lines(points, count, ink, particle || stride > 1 ? 1 : 1.5f);
  }
}

static void draw_reading(mote_ui *ui, const mote_plot_frame *frame, const mote_plot *plot) {
  float share = mote_clampf((ui->input.pointer.x - frame->area.x) / frame->area.width, 0, 1);
  int sample = (int)lroundf(share * (MOTE_PLOT_SAMPLES - 1));
  mote_point at = point_of(frame, plot, 0, sample);
  mote_im_fill((mote_rect){roundf(at.x), frame->area.y, 1, frame->area.height}, MOTE_INK_BORDER, 0);
  mote_im_disc(at, 3, MOTE_INK_TEXT);
  const char *text = mote_keep_format(
      &ui->frame, "%s at %s", mote_number_rounded(plot->values[0][sample], 3).text,
      mote_number_double(mote_round_to((double)sample / (MOTE_PLOT_SAMPLES - 1), 0.01)).text);
  float width = mote_im_measure(MOTE_FONT_SMALL, text, 0).x + 10;
  mote_rect label = {share < 0.5f ? at.x + 6 : at.x - 6 - width, frame->area.y - 6, width, 17};
  mote_im_fill(label, MOTE_INK_POPUP, MOTE_ROUNDING);
  mote_ui_label(ui, label, MOTE_FONT_SMALL, MOTE_INK_TEXT, MOTE_CENTER, text);
}

static void draw_large(const mote_property *property, const char *id, const mote_plot *plot) {
  mote_ui *ui = &property->app->ui;
  mote_plot_frame frame = mote_plot_fit(property, plot->low, plot->high, 1);
  mote_rect rect = mote_plot_begin(&frame, PLOT_HEIGHT);
  mote_ui_mark(ui, mote_keep_format(&ui->frame, "%s graph plot", id), frame.area);
  mote_plot_draw_grid(ui, &frame);
  bool along = property->field->when == MOTE_WHEN_LENGTH;
  mote_plot_draw_axis(ui, &frame, rect,
                      along ? mote_curve_axis_of(property->field)
                            : (mote_curve_axis){"life", "birth", "death"});
  draw_lines(&frame, plot, plot->particles, 1);
  if (mote_im_hovers(rect)) {
    draw_reading(ui, &frame, plot);
  }
  if (*plot->held || plot->particles > 1) {
    const char *note = mote_keep_format(
        &ui->frame, "%s%s%s", plot->particles > 1 ? "A line for each of four particles. " : "",
        *plot->held ? "With " : "", plot->held);
    mote_ui_label(ui, mote_inset(mote_im_row(18), 14, 0), MOTE_FONT_SMALL, MOTE_INK_FAINT,
                  MOTE_LEFT, note);
  }
}

static bool draw_spark(mote_ui *ui, const char *id, mote_rect rect, const mote_plot *plot) {
  bool open = mote_im_recall(id, false);
  mote_im_fill(rect, MOTE_INK_FIELD, MOTE_ROUNDING);
  if (mote_ui_area(ui, id, rect, open ? MOTE_CONTROL_ON : MOTE_CONTROL_PLAIN)) {
    open = !open;
    mote_im_remember(id, open);
    mote_im_scroll_to((mote_rect){rect.x, rect.y, rect.width, open ? PLOT_HEIGHT + 46 : 1});
  }
  mote_ui_tip(ui, rect, NULL, open ? "Hide the plot" : "Plot it", NULL);
  double spare = plot->high > plot->low ? 0 : fabs((double)plot->low) + 1;
  draw_lines(&(mote_plot_frame){mote_inset(rect, 4, 4), plot->low - spare, plot->high + spare},
             plot, 1, 4);
  return open;
}

mote_edited mote_edit_expression(const mote_property *property, const char *id, mote_rect rect,
                                 const cJSON *value) {
  mote_ui *ui = &property->app->ui;
  mote_plot plot, typed;
  if (property->field->when < MOTE_WHEN_LIFE || !plot_text(property, value->valuestring, &plot) ||
      !plot.follows_life) {
    return mote_edit_text(property, id, rect, value);
  }
  mote_rect spark = mote_cut_right(&rect, mote_minf(SPARK_WIDTH, roundf(rect.width / 4)));
  mote_cut_right(&rect, 3);
  bool open = draw_spark(ui, mote_keep_format(&ui->frame, "%s graph", id), spark, &plot);
  ui->expression.lists_above = open;
  mote_edited edited = mote_edit_text(property, id, rect, value);
  ui->expression.lists_above = false;
  if (open) { /* it follows what is being typed, whenever that makes sense */
    bool follows = mote_ui_is_typing_in(ui, id) && plot_text(property, ui->typing.text, &typed);
    draw_large(property, id, follows ? &typed : &plot);
  }
  return edited;
}
