/* The box, grid and axes round a curve. */
#include "base/number.h"
#include "viewer/inspector/curve_editor.h"

#include <string.h>

#define AXIS_HEIGHT 12.0f

mote_plot_frame mote_plot_fit(const mote_property *property, double low, double high, double room) {
  mote_slider slider = mote_slider_for(property);
  low = fmin(low, 0);
  high = fmax(high, 0);
  double reach = high > low ? fmax(high, -low) : slider.high / 2;
  double step = pow(10, floor(log10(reach))) / 2;
  mote_plot_frame frame = {.high =
                               fmin(ceil(fmax(high, reach / 2) * room / step) * step, slider.max)};
  frame.low = low < 0                       ? floor(low * room / step) * step
              : slider.low < 0 && high == 0 ? -frame.high
                                            : 0;
  return frame;
}

mote_rect mote_plot_begin(mote_plot_frame *frame, float height) {
  mote_rect box = mote_inset(mote_im_row(height), 0, 2);
  mote_cut_left(&box, 12);
  mote_im_fill(box, MOTE_INK_SUNKEN, MOTE_ROUNDING);
  frame->area = mote_inset(box, 10, 10);
  mote_cut_bottom(&frame->area, AXIS_HEIGHT);
  mote_cut_left(&frame->area, 26);
  return box;
}

mote_point mote_plot_place(const mote_plot_frame *frame, double time, double level) {
  float up = mote_clampf((float)((level - frame->low) / (frame->high - frame->low)), 0, 1);
  return (mote_point){frame->area.x + frame->area.width * (float)time,
                      frame->area.y + frame->area.height * (1 - up)};
}

void mote_plot_draw_grid(mote_ui *ui, const mote_plot_frame *frame) {
  mote_rect area = frame->area;
  for (int i = 0; i <= 4; i++) {
    float x = roundf(area.x + area.width * (float)i / 4);
    float y = roundf(area.y + area.height * (float)i / 4);
    mote_im_fill((mote_rect){x, area.y, 1, area.height}, 0xffffff0cu, 0);
    mote_im_fill((mote_rect){area.x, y, area.width, 1}, 0xffffff0cu, 0);
  }
  if (frame->low < 0) {
    mote_im_fill((mote_rect){area.x, roundf(mote_plot_place(frame, 0, 0).y), area.width, 1},
                 MOTE_INK_BORDER, 0);
  }
  for (int i = 0; i < 2; i++) {
    double level = i ? frame->high : frame->low;
    mote_ui_label(ui, (mote_rect){area.x - 34, mote_plot_place(frame, 0, level).y - 8, 27, 16},
                  MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_RIGHT, mote_number_rounded(level, 3).text);
  }
}

mote_curve_axis mote_curve_axis_of(const mote_field *field) {
  if (field->when == MOTE_WHEN_LENGTH) {
    return (mote_curve_axis){"length", "head", "tail"};
  }
  if (field->when == MOTE_WHEN_PIXEL && field->kind == MOTE_FIELD_GRADIENT) {
    return (mote_curve_axis){"brightness", "dark", "bright"};
  }
  if (field->when == MOTE_WHEN_VERTEX && field->kind == MOTE_FIELD_CURVE) {
    return strcmp(field->key, "fade_u") == 0 ? (mote_curve_axis){"u", "0", "1"}
                                             : (mote_curve_axis){"v", "0", "1"};
  }
  return (mote_curve_axis){"life", "birth", "death"};
}

void mote_plot_draw_axis(mote_ui *ui, const mote_plot_frame *frame, mote_rect box,
                         mote_curve_axis axis) {
  mote_rect rect = {frame->area.x, box.y + box.height - AXIS_HEIGHT - 5, frame->area.width,
                    AXIS_HEIGHT + 4};
  mote_ui_label(ui, mote_cut_left(&rect, 40), MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_LEFT,
                axis.start);
  mote_ui_label(ui, mote_cut_right(&rect, 40), MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_RIGHT,
                axis.end);
  mote_ui_label(ui, rect, MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_CENTER, axis.name);
}
