/* The parts of the editor of curves and gradients, and the frame that plots of expressions share.
 */
#ifndef MOTE_VIEWER_INSPECTOR_CURVE_EDITOR_H
#define MOTE_VIEWER_INSPECTOR_CURVE_EDITOR_H

#include "edit/keyframes.h"
#include "viewer/inspector/inspector.h"

/* ---- plot_frame.c ---- */

/* Time runs from 0 to 1 across `area`, and the value from `low` to `high` up it. */
typedef struct mote_plot_frame {
  mote_rect area;
  double low, high;
} mote_plot_frame;

/* Round limits that hold 0 and these values, times `room`, within what the key allows. */
mote_plot_frame mote_plot_fit(const mote_property *property, double low, double high, double room);
/* Adds a row, sets the frame's area, and returns the whole of the sunken box. */
mote_rect mote_plot_begin(mote_plot_frame *frame, float height);
mote_point mote_plot_place(const mote_plot_frame *frame, double time, double level);
void mote_plot_draw_grid(mote_ui *ui, const mote_plot_frame *frame);
void mote_plot_draw_axis(mote_ui *ui, const mote_plot_frame *frame, mote_rect box,
                         mote_curve_axis axis);

/* ---- plots.c ---- */

/* What an expression comes to at that share of life, or 1 if there is no telling. */
double mote_expression_level(const mote_property *property, const char *text, double life);

/* ---- curve_drawing.c ---- */

/* One curve for one frame. Whatever changes `curve` sets `phase`, and it is written at the end. */
typedef struct mote_curve_editor {
  const mote_property *property;
  mote_ui *ui;
  mote_keyframes curve;
  bool of_colors;
  mote_plot_frame frame;
  double levels[MOTE_KEYFRAME_CAPACITY]; /* of the keys, as mote_curve_measure left them */
  /* A curve with a "by" may have any times. They are edited as shares of this stretch. */
  double begin, length;
  int selected;
  mote_phase phase;
} mote_curve_editor;

/* A range counts as its middle. */
double mote_curve_level(const mote_curve_editor *e, const cJSON *value, double time);
/* Call after the keys have changed. */
void mote_curve_measure(mote_curve_editor *e);
/* Chooses the frame's limits. */
void mote_curve_fit(mote_curve_editor *e);
/* One number, or the four parts of a colour. */
void mote_curve_sample(const mote_curve_editor *e, double time, double parts[4]);
void mote_curve_key_color(const mote_curve_editor *e, int index, double rgba[4]);
/* Its line or its gradient, in the frame's area. */
void mote_curve_draw(const mote_curve_editor *e, uint32_t ink);

/* ---- curve_canvas.c ---- */

#define MOTE_CURVE_HEIGHT 136.0f

/* The row in which keys and their handles are dragged. */
void mote_curve_canvas(mote_curve_editor *e);

#endif
