/* Samples a curve or gradient, and draws it. */
#include "edit/color.h"
#include "viewer/inspector/curve_editor.h"

/* Across the whole curve, and at least between two keys, which is enough for a spring. */
enum { SAMPLES = 128, SEGMENT_SAMPLES = 32 };

double mote_curve_level(const mote_curve_editor *e, const cJSON *value, double time) {
  if (cJSON_IsArray(value) && value->child && value->child->next) {
    return (mote_curve_level(e, value->child, time) +
            mote_curve_level(e, value->child->next, time)) /
           2;
  }
  return cJSON_IsNumber(value)   ? value->valuedouble
         : cJSON_IsString(value) ? mote_expression_level(e->property, value->valuestring, time)
                                 : 1;
}

void mote_curve_measure(mote_curve_editor *e) {
  for (int i = 0; !e->of_colors && i < e->curve.count; i++) {
    e->levels[i] = mote_curve_level(e, e->curve.keys[i].value, e->curve.keys[i].time);
  }
}

void mote_curve_key_color(const mote_curve_editor *e, int index, double rgba[4]) {
  const cJSON *value = e->curve.keys[index].value;
  bool is_range = cJSON_IsArray(value) && cJSON_GetArraySize(value) == 2;
  if (!e->of_colors || !mote_color_read(is_range ? value->child : value, rgba)) {
    rgba[0] = rgba[1] = rgba[2] = e->of_colors ? 0.6 : e->levels[index];
    rgba[3] = 1;
  }
}

void mote_curve_sample(const mote_curve_editor *e, double time, double parts[4]) {
  double share;
  int index = mote_keyframes_locate(&e->curve, time, &share);
  mote_curve_key_color(e, index, parts);
  double next[4];
  mote_curve_key_color(e, index + (share != 0), next);
  double min = 0;
  double max = 1;
  if (!e->of_colors) {
    mote_field_limits(e->property->field, &min, &max);
  }
  for (int i = 0; i < 4; i++) {
    parts[i] = fmin(fmax(parts[i] + (next[i] - parts[i]) * share, min), max);
  }
}

/* The next time at which to sample, or one past 1 at the end. It stops just before each key and at
 * it, so that steps and jumps are upright. */
static double time_after(const mote_curve_editor *e, double time) {
  const double instant = 1e-6;
  const mote_keyframes *curve = &e->curve;
  int next = 0;
  while (next < curve->count && curve->keys[next].time <= time) {
    next++;
  }
  if (time >= 1) {
    return 2;
  }
  double end = next < curve->count ? fmin(curve->keys[next].time, 1) : 1;
  double step = 1.0 / SAMPLES;
  if (next > 0 && next < curve->count && (curve->ease || curve->keys[next - 1].ease)) {
    double span = end - curve->keys[next - 1].time;
    step = fmin(step, fmax(span / SEGMENT_SAMPLES, step / 4));
  }
  return time < end - instant ? fmin(time + step, end - instant) : end;
}

void mote_curve_fit(mote_curve_editor *e) {
  double low = 0, high = e->property->field->initial[0], min, max;
  mote_field_limits(e->property->field, &min, &max);
  for (int i = 0; !e->of_colors && i < e->curve.count; i++) {
    double handles[4] = {0};
    bool bends = i + 1 < e->curve.count && mote_keyframes_handles(&e->curve, i, handles);
    for (int y = 1; y < 4; y += 2) {
      double level = e->levels[i] + (bends ? (e->levels[i + 1] - e->levels[i]) * handles[y] : 0);
      low = fmin(low, fmax(fmin(level, e->levels[i]), min));
      high = fmax(high, fmax(level, e->levels[i]));
    }
  }
  double time = 0;
  while (!e->of_colors && time <= 1) { /* room for overshoots */
    double parts[4];
    mote_curve_sample(e, time, parts);
    low = fmin(low, parts[0]);
    high = fmax(high, parts[0]);
    time = time_after(e, time);
  }
  e->frame = mote_plot_fit(e->property, low, high, 1.3);
}

static void draw_gradient(const mote_curve_editor *e) {
  mote_ui_chequers(e->frame.area);
  uint32_t left = 0;
  float from = e->frame.area.x;
  double time = 0;
  while (time <= 1) {
    double rgba[4];
    mote_curve_sample(e, time, rgba);
    uint32_t right = mote_color_pack(rgba);
    float to = mote_plot_place(&e->frame, time, 0).x;
    if (to > from) {
      mote_im_gradient((mote_rect){from, e->frame.area.y, to - from, e->frame.area.height}, left,
                       right);
    }
    left = right;
    from = to;
    time = time_after(e, time);
  }
}

static void draw_line(const mote_curve_editor *e, uint32_t ink) {
  mote_point points[4 * SAMPLES + 3 * (MOTE_KEYFRAME_CAPACITY + 1)];
  int count = 0;
  double time = 0;
  while (time <= 1 && count < (int)MOTE_COUNT_OF(points)) {
    double parts[4];
    mote_curve_sample(e, time, parts);
    mote_point at = mote_plot_place(&e->frame, time, parts[0]);
    if (count == 0 || hypotf(at.x - points[count - 1].x, at.y - points[count - 1].y) > 0.1f) {
      points[count++] = at;
    }
    time = time_after(e, time);
  }
  mote_im_lines(points, count, ink, 1.5f);
}

void mote_curve_draw(const mote_curve_editor *e, uint32_t ink) {
  if (e->of_colors) {
    draw_gradient(e);
  } else {
    draw_line(e, ink);
  }
}
