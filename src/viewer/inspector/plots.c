/* An expression of life, with a small plot beside it that unfolds to a large one. */
#include "base/number.h"
#include "edit/color.h"
#include "edit/plot.h"
#include "viewer/inspector/curve_editor.h"

#include <string.h>

#define SPARK_WIDTH 34.0f
#define PLOT_HEIGHT 104.0f
#define STRIP_HEIGHT 68.0f

static const float *params_now(mote_app *app) {
  const mote_effect *effect = mote_playback_document(&app->playback)->effect;
  float *params = MOTE_ARENA_NEW(&app->ui.frame, float, 4 * (size_t)effect->param_count + 1);
  for (int i = 0; params && i < effect->param_count; i++) {
    mote_stage_settings_param_values(&app->playback.settings, effect, &effect->params[i],
                                     params + 4 * i);
  }
  return params;
}

static bool plot_text(const mote_property *property, const char *text, mote_plot *plot) {
  mote_key_place place = mote_property_place(property);
  return mote_plot_expression(&place, property->field, text, params_now(property->app), plot);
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

static mote_curve_axis axis_of(const mote_property *property) {
  return property->field->when == MOTE_WHEN_LENGTH ? mote_curve_axis_of(property->field)
                                                   : (mote_curve_axis){"life", "birth", "death"};
}

static void draw_note(mote_ui *ui, const char *particles, const char *held) {
  if (*particles || *held) {
    mote_ui_label(ui, mote_inset(mote_im_row(18), 14, 0), MOTE_FONT_SMALL, MOTE_INK_FAINT,
                  MOTE_LEFT,
                  mote_keep_format(&ui->frame, "%s%s%s", particles, *held ? "With " : "", held));
  }
}

static void draw_large(const mote_property *property, const char *id, const mote_plot *plot) {
  mote_ui *ui = &property->app->ui;
  mote_plot_frame frame = mote_plot_fit(property, plot->low, plot->high, 1);
  mote_rect rect = mote_plot_begin(&frame, PLOT_HEIGHT);
  mote_ui_mark(ui, mote_keep_format(&ui->frame, "%s graph plot", id), frame.area);
  mote_plot_draw_grid(ui, &frame);
  mote_plot_draw_axis(ui, &frame, rect, axis_of(property));
  draw_lines(&frame, plot, plot->particles, 1);
  if (mote_im_hovers(rect)) {
    draw_reading(ui, &frame, plot);
  }
  draw_note(ui, plot->particles > 1 ? "A line for each of four particles. " : "", plot->held);
}

/* Takes a button off the end of a field, which unfolds the large plot. Returns the room for the
 * small one. */
static mote_rect add_spark(mote_ui *ui, const char *field_id, mote_rect *field, bool *open) {
  const char *id = mote_keep_format(&ui->frame, "%s graph", field_id);
  mote_rect rect = mote_cut_right(field, mote_minf(SPARK_WIDTH, roundf(field->width / 4)));
  mote_cut_right(field, 3);
  *open = mote_im_recall(id, false);
  mote_im_fill(rect, MOTE_INK_FIELD, MOTE_ROUNDING);
  if (mote_ui_area(ui, id, rect, *open ? MOTE_CONTROL_ON : MOTE_CONTROL_PLAIN)) {
    *open = !*open;
    mote_im_remember(id, *open);
    mote_im_scroll_to((mote_rect){rect.x, rect.y, rect.width, *open ? PLOT_HEIGHT + 46 : 1});
  }
  mote_ui_tip(ui, rect, NULL, *open ? "Hide the plot" : "Plot it", NULL);
  return mote_inset(rect, 4, 4);
}

static mote_edited edit_beside(const mote_property *property, const char *id, mote_rect rect,
                               const cJSON *value, bool open) {
  property->app->ui.expression.lists_above = open;
  mote_edited edited = mote_edit_text(property, id, rect, value);
  property->app->ui.expression.lists_above = false;
  return edited;
}

mote_edited mote_edit_expression(const mote_property *property, const char *id, mote_rect rect,
                                 const cJSON *value) {
  mote_ui *ui = &property->app->ui;
  mote_plot plot, typed;
  if (property->field->when < MOTE_WHEN_LIFE || !plot_text(property, value->valuestring, &plot) ||
      !plot.follows_life) {
    return mote_edit_text(property, id, rect, value);
  }
  bool open = false;
  mote_rect spark = add_spark(ui, id, &rect, &open);
  double spare = plot.high > plot.low ? 0 : fabs((double)plot.low) + 1;
  draw_lines(&(mote_plot_frame){spark, plot.low - spare, plot.high + spare}, &plot, 1, 4);
  mote_edited edited = edit_beside(property, id, rect, value, open);
  if (open) { /* it follows what is being typed, whenever that makes sense */
    bool follows = mote_ui_is_typing_in(ui, id) && plot_text(property, ui->typing.text, &typed);
    draw_large(property, id, follows ? &typed : &plot);
  }
  return edited;
}

/* ---- Colours ---- */

static bool plot_color(const mote_property *property, const cJSON *value, mote_plot channels[4]) {
  mote_key_place place = mote_property_place(property);
  return mote_plot_color(&place, property->field, value, params_now(property->app), channels);
}

/* Of the first particle. */
static void draw_strip(mote_rect area, const mote_plot channels[4], int stride) {
  mote_ui_chequers(area);
  uint32_t left = 0;
  float from = area.x;
  for (int i = 0; i < MOTE_PLOT_SAMPLES; i += stride) {
    double rgba[4];
    for (int part = 0; part < 4; part++) {
      rgba[part] = channels[part].values[0][i];
    }
    uint32_t right = mote_color_pack(rgba);
    float to = area.x + area.width * (float)i / (MOTE_PLOT_SAMPLES - 1);
    if (i > 0) {
      mote_im_gradient((mote_rect){from, area.y, to - from, area.height}, left, right);
    }
    left = right;
    from = to;
  }
}

static void draw_large_strip(const mote_property *property, const char *id,
                             const mote_plot channels[4]) {
  mote_ui *ui = &property->app->ui;
  mote_plot_frame frame = {.high = 1};
  mote_rect box = mote_plot_begin(&frame, STRIP_HEIGHT);
  frame.area = (mote_rect){box.x + 10, frame.area.y, box.width - 20, frame.area.height};
  mote_ui_mark(ui, mote_keep_format(&ui->frame, "%s graph plot", id), frame.area);
  draw_strip(frame.area, channels, 1);
  mote_plot_draw_axis(ui, &frame, box, axis_of(property));
  bool differ = false;
  const char *held = "";
  for (int i = 0; i < 4; i++) {
    differ |= channels[i].particles > 1;
    if (!strstr(held, channels[i].held)) {
      held = mote_keep_format(&ui->frame, "%s%s%s", held, *held ? ", " : "", channels[i].held);
    }
  }
  draw_note(ui, differ ? "Of one particle. " : "", held);
}

mote_edited mote_edit_channels(const mote_property *property, const char *id, mote_rect rect,
                               const cJSON *value) {
  mote_ui *ui = &property->app->ui;
  mote_plot channels[4], typed[4];
  if (property->field->when < MOTE_WHEN_LIFE || !plot_color(property, value, channels) ||
      !(channels[0].follows_life || channels[1].follows_life || channels[2].follows_life ||
        channels[3].follows_life)) {
    return mote_edit_text(property, id, rect, value);
  }
  bool open = false;
  draw_strip(add_spark(ui, id, &rect, &open), channels, 8);
  mote_edited edited = edit_beside(property, id, rect, value, open);
  if (open) {
    bool follows = mote_ui_is_typing_in(ui, id) &&
                   plot_color(property, mote_value_parse(&ui->frame, ui->typing.text), typed);
    draw_large_strip(property, id, follows ? typed : channels);
  }
  return edited;
}
