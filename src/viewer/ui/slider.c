/* A number: a bar to drag, which a click turns into a text field. */
#include "base/number.h"
#include "base/vector.h"
#include "edit/values.h"
#include "viewer/ui/ui.h"

#include <string.h>

#define DRAG_THRESHOLD 3.0f
#define DRAG_TRAVEL 240.0 /* points from one end of the bar's range to the other */
#define LOG_RATIO 200.0   /* how much finer a logarithmic bar is at its low end */
#define NARROW 70.0f      /* points; no room for a unit */
#define NO_LIMIT 1e9

static double to_position(const mote_slider *slider, double value) {
  double share = (value - slider->low) / (slider->high - slider->low);
  return slider->logarithmic ? copysign(log1p(fabs(share) * LOG_RATIO), share) / log1p(LOG_RATIO)
                             : share;
}

static double from_position(const mote_slider *slider, double position) {
  double share = slider->logarithmic
                     ? copysign(expm1(fabs(position) * log1p(LOG_RATIO)), position) / LOG_RATIO
                     : position;
  return slider->low + share * (slider->high - slider->low);
}

double mote_round_to(double value, double step) {
  double exponent = floor(log10(step));
  double power = pow(10, fabs(exponent));
  return (exponent < 0 ? round(value * power) / power : round(value / power) * power) + 0.0;
}

/* NULL if the slider allows `value`, or else a sentence with its range. */
static const char *refusal_for(mote_arena *arena, const mote_slider *slider, double value) {
  if (value >= slider->min && value <= slider->max && (!slider->whole || value == floor(value))) {
    return NULL;
  }
  const char *kind = slider->whole ? "a whole number" : "a number";
  mote_number_text min = mote_number_double(slider->min);
  mote_number_text max = mote_number_double(slider->max);
  if (slider->max >= NO_LIMIT && value <= slider->max) {
    return slider->min > -NO_LIMIT || value < slider->min
               ? mote_keep_format(arena, "Enter %s of at least %s", kind, min.text)
               : mote_keep_format(arena, "Enter %s", kind);
  }
  return mote_keep_format(arena, "Enter %s from %s to %s", kind, min.text, max.text);
}

static mote_phase take_typed(mote_ui *ui, const char *id, const mote_slider *slider,
                             const char *text, double *value, const char **typed) {
  text += strspn(text, " ");
  if (!*text || (slider->text && strcmp(text, slider->text) == 0)) {
    return MOTE_PHASE_NONE;
  }
  double number = NAN;
  size_t used = mote_number_parse(text, strlen(text), &number);
  bool is_number = used > 0 && !text[used + strspn(text + used, " ")];
  if (!is_number && slider->takes_text) {
    *typed = text;
    return MOTE_PHASE_COMMIT;
  }
  const char *refusal = refusal_for(&ui->frame, slider, is_number ? number : NAN);
  if (refusal) {
    mote_ui_typing_refuse(ui, id, "%s", refusal);
    return MOTE_PHASE_NONE;
  }
  bool changed = number != *value || slider->text;
  *value = number;
  return changed ? MOTE_PHASE_COMMIT : MOTE_PHASE_NONE;
}

static mote_phase follow_drag(mote_ui *ui, const mote_slider *slider, double *value) {
  float x = ui->input.pointer.x;
  ui->drag.moved |= fabsf(x - ui->drag.from.x) >= DRAG_THRESHOLD;
  if (!ui->drag.moved || x == ui->drag.last.x) {
    return MOTE_PHASE_NONE;
  }
  double pace = (ui->input.shift ? 0.1 : 1) / DRAG_TRAVEL;
  double position = ui->drag.position + (x - ui->drag.last.x) * pace;
  position =
      fmin(fmax(position, to_position(slider, slider->min)), to_position(slider, slider->max));
  ui->drag.position = position;
  ui->drag.last.x = x;
  double exact = from_position(slider, position);
  double step = 3 * (from_position(slider, position + pace) - exact);
  double rounded = mote_round_to(exact, slider->whole ? fmax(step, 1) : step);
  rounded = fmin(fmax(rounded, slider->min), slider->max);
  bool changed = rounded != *value;
  *value = rounded;
  return changed ? MOTE_PHASE_PREVIEW : MOTE_PHASE_NONE;
}

static void draw(mote_ui *ui, mote_rect rect, const mote_slider *slider, double value, bool lit) {
  mote_im_fill(rect, lit ? MOTE_INK_FIELD_HOVER : MOTE_INK_FIELD, MOTE_ROUNDING);
  if (!slider->text) {
    float zero = mote_clampf((float)to_position(slider, 0), 0, 1);
    float at = mote_clampf((float)to_position(slider, value), 0, 1);
    mote_im_push_clip((mote_rect){rect.x + rect.width * mote_minf(zero, at), rect.y,
                                  rect.width * fabsf(at - zero), rect.height});
    mote_im_fill(rect, slider->faint ? MOTE_INK_HOVER : MOTE_INK_ACCENT_FILL, MOTE_ROUNDING);
    mote_im_pop_clip();
  }
  if (slider->tag) {
    mote_im_fill((mote_rect){rect.x, rect.y + 5, 2, rect.height - 10}, slider->tag, 0);
  }
  mote_rect inside = mote_inset(rect, 6, 0);
  inside.width += 3;
  mote_number_text number = mote_number_rounded(value, rect.width < NARROW     ? 4
                                                       : value == floor(value) ? 10
                                                                               : 7);
  mote_cut_left(&inside, mote_ui_label(ui, inside, MOTE_FONT_BODY,
                                       slider->faint ? MOTE_INK_FAINT : MOTE_INK_TEXT, MOTE_LEFT,
                                       slider->text ? slider->text : number.text));
  inside = mote_inset(inside, 3, 0);
  const char *unit =
      slider->unit && strcmp(slider->unit, "degrees") == 0 && rect.width < 100 ? "°" : slider->unit;
  if (unit && !slider->text && rect.width >= NARROW &&
      mote_im_measure(MOTE_FONT_SMALL, unit, 0).x <= inside.width) {
    mote_ui_label(ui, inside, MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_RIGHT, unit);
  }
}

mote_phase mote_ui_slider(mote_ui *ui, const char *id, mote_rect rect, const mote_slider *slider,
                          double *value, const char **typed) {
  if (mote_ui_is_typing_in(ui, id)) {
    const char *text = mote_ui_typing(ui, id, rect);
    return text ? take_typed(ui, id, slider, text, value, typed) : MOTE_PHASE_NONE;
  }
  mote_touch touch = mote_im_touch(id, rect, false);
  mote_ui_mark(ui, id, rect);
  mote_phase phase = MOTE_PHASE_NONE;
  if (touch.pressed) {
    ui->drag.from = ui->drag.last = ui->input.pointer;
    ui->drag.position = to_position(slider, *value);
    ui->drag.moved = false;
  } else if (touch.held) {
    phase = follow_drag(ui, slider, value);
  } else if (touch.released && ui->drag.moved) {
    phase = MOTE_PHASE_COMMIT;
  } else if (touch.clicked) {
    mote_ui_typing_start(ui, id, slider->text ? slider->text : mote_number_double(*value).text);
  }
  draw(ui, rect, slider, *value, touch.hovered || touch.held);
  return phase;
}
