/* The plot in which the keys of a curve or gradient, and the handles of their eases, are dragged.
 */
#include "base/number.h"
#include "edit/color.h"
#include "viewer/inspector/curve_editor.h"

#define BAR_HEIGHT 64.0f
#define KEY_REACH 8.0f
#define SHORTEST_SPAN 24.0f /* points between keys, below which handles would cover them */

/* What a drag holds, as ui->drag.position: a key's index, or this plus 2 * index + end. */
enum { FIRST_HANDLE = MOTE_KEYFRAME_CAPACITY };

static mote_point key_place(const mote_curve_editor *e, int index) {
  mote_point at = mote_plot_place(&e->frame, e->curve.keys[index].time, e->levels[index]);
  at.y = e->of_colors ? e->frame.area.y + e->frame.area.height + 9 : at.y;
  return at;
}

/* A curve has two handles between keys of different values, and a gradient one at the midpoint.
 * Those on both sides of the selected key are shown. */
static bool handle_place(const mote_curve_editor *e, int handle, mote_point *at) {
  int index = handle / 2, end = handle % 2;
  double shares[4];
  if (index + 1 >= e->curve.count || (index != e->selected && index + 1 != e->selected) ||
      !mote_keyframes_handles(&e->curve, index, shares)) {
    return false;
  }
  mote_point from = key_place(e, index), to = key_place(e, index + 1);
  double begin = e->curve.keys[index].time, length = e->curve.keys[index + 1].time - begin;
  if (e->of_colors) {
    *at = (mote_point){mote_mixf(from.x, to.x, (float)mote_keyframes_midpoint(&e->curve, index)),
                       from.y};
    return end == 0 && to.x - from.x >= SHORTEST_SPAN;
  }
  *at = mote_plot_place(&e->frame, begin + length * shares[2 * end],
                        e->levels[index] +
                            (e->levels[index + 1] - e->levels[index]) * shares[2 * end + 1]);
  return e->levels[index] != e->levels[index + 1] && length > 0 &&
         hypotf(to.x - from.x, to.y - from.y) >= SHORTEST_SPAN;
}

/* The nearest key or handle, or -1. A key wins a tie. */
static int part_under_pointer(const mote_curve_editor *e) {
  int nearest = -1;
  float reach = KEY_REACH;
  mote_point pointer = e->ui->input.pointer;
  for (int i = 0; i < 3 * e->curve.count; i++) {
    int handle = i - e->curve.count;
    mote_point at = handle < 0 ? key_place(e, i) : pointer;
    if (handle >= 0 && !handle_place(e, handle, &at)) {
      continue;
    }
    float distance = hypotf(at.x - pointer.x, e->of_colors && handle < 0 ? 0 : at.y - pointer.y);
    if (distance < reach) {
      reach = handle < 0 ? distance - 1 : distance;
      nearest = handle < 0 ? i : FIRST_HANDLE + handle;
    }
  }
  return nearest;
}

static double time_at_pointer(const mote_curve_editor *e) {
  return mote_round_to(
      mote_clampf((e->ui->input.pointer.x - e->frame.area.x) / e->frame.area.width, 0, 1), 0.01);
}

static const cJSON *level_at_pointer(const mote_curve_editor *e) {
  mote_slider slider = mote_slider_for(e->property);
  double up = 1 - (e->ui->input.pointer.y - e->frame.area.y) / e->frame.area.height;
  double level = mote_round_to(e->frame.low + (e->frame.high - e->frame.low) * up,
                               (e->frame.high - e->frame.low) / 40);
  return mote_value_parse(&e->ui->frame,
                          mote_number_double(fmin(fmax(level, slider.min), slider.max)).text);
}

static void add_key(mote_curve_editor *e) {
  double rgba[4];
  mote_curve_sample(e, time_at_pointer(e), rgba);
  const cJSON *value =
      e->of_colors ? mote_value_parse(&e->ui->frame, mote_color_text(&e->ui->frame, rgba, NULL))
                   : level_at_pointer(e);
  e->selected = mote_keyframes_insert(&e->curve, time_at_pointer(e), value);
  e->phase = e->selected >= 0 ? MOTE_PHASE_PREVIEW : MOTE_PHASE_NONE;
  e->ui->drag.moved = e->selected >= 0;
}

static void remove_key(mote_curve_editor *e) {
  if (mote_keyframes_remove(&e->curve, e->selected)) {
    e->selected -= e->selected > 0;
    e->phase = MOTE_PHASE_COMMIT;
  }
}

static void straighten(mote_curve_editor *e, int index) {
  mote_keyframes_bend(&e->ui->frame, &e->curve, index,
                      (double[]){1.0 / 3, 1.0 / 3, 2.0 / 3, 2.0 / 3});
  e->phase = MOTE_PHASE_COMMIT;
}

static void press(mote_curve_editor *e, mote_touch touch) {
  mote_ui *ui = e->ui;
  int part = part_under_pointer(e);
  ui->drag.from = ui->drag.last = ui->input.pointer;
  ui->drag.moved = false;
  ui->drag.low = e->frame.low;
  ui->drag.high = e->frame.high;
  if ((part < 0 || part >= FIRST_HANDLE) && ui->input.double_click &&
      touch.button == MOTE_BUTTON_LEFT) {
    add_key(e);
    part = e->selected;
  }
  e->selected = part >= 0 && part < FIRST_HANDLE ? part : e->selected;
  ui->drag.position = touch.button == MOTE_BUTTON_LEFT ? part : -1;
  if (part >= FIRST_HANDLE && touch.button == MOTE_BUTTON_RIGHT) {
    straighten(e, (part - FIRST_HANDLE) / 2);
  } else if (part >= 0 && touch.button == MOTE_BUTTON_RIGHT) {
    remove_key(e);
  }
}

/* A key keeps its time until it is clearly pulled sideways, so even spacing survives a drag. */
static void pull_key(mote_curve_editor *e) {
  mote_ui *ui = e->ui;
  mote_keyframe *key = &e->curve.keys[e->selected];
  if (e->of_colors || fabsf(ui->input.pointer.x - ui->drag.from.x) > KEY_REACH) {
    ui->drag.from.x = -INFINITY;
    mote_keyframes_move(&e->curve, e->selected, time_at_pointer(e));
  }
  if (cJSON_IsNumber(key->value)) {
    key->value = level_at_pointer(e);
  }
}

/* A handle comes to rest level with either key, and Shift keeps it level with its own. */
static void pull_handle(mote_curve_editor *e, int index, int end) {
  mote_point at = e->ui->input.pointer, from = key_place(e, index), to = key_place(e, index + 1);
  double shares[4], across = (at.x - from.x) / (to.x - from.x);
  if (e->of_colors) {
    mote_keyframes_move_midpoint(&e->ui->frame, &e->curve, index, across);
  } else if (from.y != to.y && mote_keyframes_handles(&e->curve, index, shares)) {
    shares[2 * end] = across;
    shares[2 * end + 1] = e->ui->input.shift         ? end
                          : fabsf(at.y - from.y) < 3 ? 0.0
                          : fabsf(at.y - to.y) < 3   ? 1.0
                                                     : (at.y - from.y) / (to.y - from.y);
    mote_keyframes_bend(&e->ui->frame, &e->curve, index, shares);
  }
}

static void pull(mote_curve_editor *e) {
  mote_ui *ui = e->ui;
  mote_point at = ui->input.pointer;
  int handle = (int)ui->drag.position - FIRST_HANDLE;
  ui->drag.moved |= hypotf(at.x - ui->drag.from.x, at.y - ui->drag.from.y) > 2;
  if (!ui->drag.moved || (at.x == ui->drag.last.x && at.y == ui->drag.last.y)) {
    return;
  }
  ui->drag.last = at;
  if (handle < 0) {
    pull_key(e);
  } else if (handle / 2 + 1 < e->curve.count) {
    pull_handle(e, handle / 2, handle % 2);
  }
  e->phase = MOTE_PHASE_PREVIEW;
}

/* Returns the part that is held or pointed at, or -1. */
static int handle_pointer(mote_curve_editor *e, mote_rect rect) {
  mote_ui *ui = e->ui;
  const char *id = mote_property_id(e->property, "plot");
  mote_touch touch = mote_im_touch(id, rect, true);
  mote_ui_mark(ui, id, e->frame.area);
  if (touch.pressed) {
    press(e, touch);
  } else if (touch.held && ui->drag.position >= 0) {
    e->frame.low = ui->drag.low; /* the scale holds still under a drag */
    e->frame.high = ui->drag.high;
    pull(e);
  } else if (touch.released && ui->drag.moved) {
    e->phase = MOTE_PHASE_COMMIT;
  }
  if (e->phase != MOTE_PHASE_NONE) {
    mote_curve_measure(e);
  }
  return touch.held ? (int)ui->drag.position : touch.hovered ? part_under_pointer(e) : -1;
}

static void mark(const mote_curve_editor *e, const char *kind, int number, mote_point at) {
  const char *name = mote_keep_format(&e->ui->frame, "%s %d", kind, number);
  mote_ui_mark(e->ui, mote_property_id(e->property, name), (mote_rect){at.x - 4, at.y - 4, 8, 8});
}

static void draw_handles(const mote_curve_editor *e, int lit) {
  for (int handle = 0; handle < 2 * e->curve.count; handle++) {
    mote_point at;
    if (!handle_place(e, handle, &at)) {
      continue;
    }
    bool is_lit = lit == FIRST_HANDLE + handle;
    uint32_t ink = is_lit ? MOTE_INK_TEXT : MOTE_INK_WARNING;
    if (!e->of_colors) {
      mote_im_lines((mote_point[]){key_place(e, handle / 2 + handle % 2), at}, 2,
                    (MOTE_INK_WARNING & ~0xffu) | 0x80u, 1);
    }
    float r = is_lit ? 5 : 4;
    mote_im_polygon(
        (mote_point[]){{at.x, at.y - r}, {at.x + r, at.y}, {at.x, at.y + r}, {at.x - r, at.y}}, 4,
        ink);
    mark(e, "handle", handle, at);
  }
}

static void draw_keys(const mote_curve_editor *e, int lit) {
  for (int i = 0; i < e->curve.count; i++) {
    mote_point at = key_place(e, i);
    const mote_keyframe *key = &e->curve.keys[i];
    double rgba[4];
    mote_curve_key_color(e, i, rgba);
    if (!e->of_colors && cJSON_IsArray(key->value) && cJSON_GetArraySize(key->value) == 2) {
      const cJSON *low = key->value->child;
      mote_point span[] = {
          mote_plot_place(&e->frame, key->time, mote_curve_level(e, low, key->time)),
          mote_plot_place(&e->frame, key->time, mote_curve_level(e, low->next, key->time))};
      mote_im_lines(span, 2, MOTE_INK_ACCENT_FILL, 5);
    }
    float radius = (e->of_colors ? 5.0f : 3.0f) + (float)(i == lit);
    mote_im_disc(at, radius + 1.5f, i == e->selected ? MOTE_INK_TEXT : MOTE_INK_DISABLED);
    mote_im_disc(at, radius, e->of_colors ? mote_color_pack(rgba) | 0xffu : MOTE_INK_ACCENT);
    mark(e, "key", i, at);
  }
}

static void draw_axis(const mote_curve_editor *e, mote_rect box) {
  mote_curve_axis axis = mote_curve_axis_of(e->property->field);
  mote_number_text ends[] = {mote_number_double(e->begin),
                             mote_number_double(e->begin + e->length)};
  if (e->curve.by) {
    const char *by = cJSON_GetStringValue(e->curve.by);
    axis = (mote_curve_axis){by ? by : "", ends[0].text, ends[1].text};
  }
  mote_plot_draw_axis(e->ui, &e->frame, box, axis);
}

void mote_curve_canvas(mote_curve_editor *e) {
  mote_rect box = mote_plot_begin(&e->frame, e->of_colors ? BAR_HEIGHT : MOTE_CURVE_HEIGHT);
  if (e->of_colors) {
    e->frame.area = mote_inset(box, 10, 7);
    mote_cut_bottom(&e->frame.area, 24);
  }
  draw_axis(e, box);
  int lit = handle_pointer(e, box);
  mote_ui_tip(e->ui, box, NULL,
              lit < FIRST_HANDLE ? "Drag a key. Double-click to add one, right-click to remove it."
              : e->of_colors
                  ? "Drag where the colours meet halfway. Right-click resets it."
                  : "Drag to ease. Shift keeps it level, and right-click straightens it.",
              NULL);
  if (!e->of_colors) {
    mote_plot_draw_grid(e->ui, &e->frame);
  }
  mote_curve_draw(e, MOTE_INK_ACCENT);
  draw_handles(e, lit);
  draw_keys(e, lit);
}
