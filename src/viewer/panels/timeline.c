/* The ruler, the loop range, and a bar for each emitter. */
#include "sim/inspect.h"
#include "viewer/panels/panels.h"

#define NAMES_WIDTH 104.0f
#define RULER_HEIGHT 22.0f
#define TRACK_HEIGHT 17.0f
#define RIGHT_MARGIN 14.0f
#define GRIP 5.0f
#define LOOP_INK 0xe9bb63ffu
#define CUE_INK MOTE_INK_GOOD

enum { MOST_REPEATS = 200 }; /* of loops or bursts in one bar */
enum { DRAG_PLAYHEAD, DRAG_NEW_LOOP, DRAG_LOOP_BEGIN, DRAG_LOOP_END };

typedef struct ruler {
  float x, width;
  double begin, length;
} ruler;

static float x_of(const ruler *r, double time) {
  return r->x + r->width * (float)fmin(fmax((time - r->begin) / r->length, 0), 1);
}

static double time_of(const ruler *r, float x) {
  return r->begin + r->length * mote_clampf((x - r->x) / r->width, 0, 1);
}

static bool shows(const ruler *r, double time) {
  return time >= r->begin && time <= r->begin + r->length;
}

static mote_rect stretch(const ruler *r, mote_rect row, double from, double to) {
  return (mote_rect){x_of(r, from), row.y, x_of(r, to) - x_of(r, from), row.height};
}

/* 1, 2 or 5 times a power of ten. */
static double round_up(double value) {
  double power = pow(10, floor(log10(value)));
  return power * (value <= power ? 1 : value <= 2 * power ? 2 : value <= 5 * power ? 5 : 10);
}

static ruler lay_out(mote_app *app, mote_rect rect) {
  mote_stage *stage = app->playback.stage;
  ruler r = {rect.x + NAMES_WIDTH, mote_maxf(rect.width - NAMES_WIDTH - RIGHT_MARGIN, 1),
             app->ruler_begin, app->ruler_length};
  if (r.length <= 0) {
    mote_timing timing = {INFINITY, 0};
    if (mote_stage_effect(stage)) {
      timing = mote_instance_timing(mote_stage_world(stage), mote_stage_instance(stage));
    }
    r.length = timing.end < 600 ? ceil(timing.end * 2 + 1.2) / 2
                                : round_up(fmin(fmax(timing.settle * 1.5, 10), 20));
  }
  double time = app->playback.transport.time;
  if (!shows(&r, time)) {
    r.begin = app->ruler_begin = floor(time / r.length) * r.length;
  }
  return r;
}

static double snapped(const mote_app *app, double time) {
  const mote_effect *effect = mote_playback_effect(&app->playback);
  return mote_transport_stepped(&(mote_transport){.time = time}, 0,
                                effect ? effect->step_rate : 60);
}

static int what_is_grabbed(const mote_app *app, const ruler *r, mote_touch touch) {
  const mote_transport *transport = &app->playback.transport;
  float x = app->ui.input.pointer.x;
  if (app->ui.input.shift || touch.button != MOTE_BUTTON_LEFT) {
    return DRAG_NEW_LOOP;
  }
  if (!mote_transport_loops(transport)) {
    return DRAG_PLAYHEAD;
  }
  return fabsf(x - x_of(r, transport->loop_end)) < GRIP     ? DRAG_LOOP_END
         : fabsf(x - x_of(r, transport->loop_begin)) < GRIP ? DRAG_LOOP_BEGIN
                                                            : DRAG_PLAYHEAD;
}

static void scrub(mote_app *app, const ruler *r, const char *id, mote_rect rect) {
  mote_ui *ui = &app->ui;
  mote_transport *transport = &app->playback.transport;
  mote_touch touch = mote_im_touch(id, rect, true);
  double time = snapped(app, time_of(r, ui->input.pointer.x));
  if (touch.pressed) {
    int grabbed = what_is_grabbed(app, r, touch);
    ui->drag.moved = grabbed != DRAG_PLAYHEAD;
    ui->drag.position = grabbed == DRAG_LOOP_BEGIN ? transport->loop_end
                        : grabbed == DRAG_LOOP_END ? transport->loop_begin
                                                   : time;
  }
  if (touch.held && ui->drag.moved) {
    transport->loop_begin = fmin(time, ui->drag.position);
    transport->loop_end = fmax(time, ui->drag.position);
  } else if (touch.held) {
    transport->paused = true;
    if (time != transport->time) {
      mote_playback_seek(&app->playback, fmin(fmax(time, r->begin), r->begin + r->length));
    }
  }
}

static void zoom(mote_app *app, const ruler *r, mote_rect rect) {
  float wheel = app->ui.input.wheel;
  if (wheel != 0 && mote_im_hovers(rect)) {
    double time = app->playback.transport.time;
    app->ruler_length = fmin(fmax(r->length * pow(0.8, wheel), 0.1), 7200);
    app->ruler_begin = fmax(time - (time - r->begin) * app->ruler_length / r->length, 0);
  }
}

static void draw_cursor(const mote_app *app, const ruler *r, mote_rect rect, bool with_grips) {
  const mote_transport *transport = &app->playback.transport;
  mote_rect loop = stretch(r, rect, transport->loop_begin, transport->loop_end);
  if (loop.width > 0) {
    mote_im_fill(loop, (LOOP_INK & ~0xffu) | (with_grips ? 0x30u : 0x10u), 0);
  }
  if (loop.width > 0 && with_grips) {
    mote_im_fill(mote_cut_left(&loop, 2), LOOP_INK, 0);
    mote_im_fill(mote_cut_right(&loop, 2), LOOP_INK, 0);
  }
  float x = roundf(x_of(r, transport->time));
  mote_im_fill((mote_rect){x, rect.y, 1, rect.height}, MOTE_INK_TEXT, 0);
  if (with_grips) {
    mote_point head[] = {{x - 4, rect.y}, {x + 5, rect.y}, {x + 0.5f, rect.y + 6}};
    mote_im_polygon(head, 3, MOTE_INK_TEXT);
  }
}

static void draw_ruler(mote_app *app, const ruler *r, mote_rect rect) {
  mote_im_panel_begin("ruler", rect, 0, false);
  mote_rect band = {r->x, rect.y, r->width, rect.height};
  mote_ui_mark(&app->ui, "ruler", band);
  scrub(app, r, "ruler", mote_inset(band, -8, 0));
  zoom(app, r, band);
  mote_im_fill(band, MOTE_INK_SUNKEN, 0);
  double step = round_up(r->length * 56 / r->width) / 5;
  for (int64_t tick = (int64_t)ceil(r->begin / step); shows(r, (double)tick * step); tick++) {
    float x = roundf(x_of(r, (double)tick * step));
    float height = tick % 5 ? 3 : 8;
    mote_im_fill((mote_rect){x, rect.y + rect.height - height, 1, height}, MOTE_INK_DISABLED, 0);
    if (tick % 5 == 0 && r->x + r->width - x > 30) {
      mote_ui_label(&app->ui, (mote_rect){x + 5, rect.y, 70, rect.height - 3}, MOTE_FONT_SMALL,
                    MOTE_INK_FAINT, MOTE_LEFT,
                    mote_keep_format(&app->ui.frame, "%.9g s", (double)tick * step));
    }
  }
  draw_cursor(app, r, rect, true);
  mote_im_panel_end();
}

static void draw_bursts(const ruler *r, mote_rect row, const mote_emitter *emitter,
                        const mote_uniforms *uniforms, double begin, double end, uint32_t ink) {
  for (int i = 0; i < emitter->burst_count; i++) {
    const mote_burst *burst = &emitter->bursts[i];
    double first = begin + mote_value_uniform(&burst->time, uniforms);
    double every = mote_value_uniform(&burst->every, uniforms);
    double times = every > 0 ? mote_value_uniform(&burst->times, uniforms) : 1;
    double skipped = every > 0 ? fmax(ceil((r->begin - first) / every), 0) : 0;
    for (int k = 0; k < MOST_REPEATS && skipped + k < times; k++) {
      double time = first + (skipped + k) * every;
      if (shows(r, time) && time <= end) {
        mote_point at = {x_of(r, time), mote_center(row).y};
        mote_point diamond[] = {
            {at.x, at.y - 5}, {at.x + 4.5f, at.y}, {at.x, at.y + 5}, {at.x - 4.5f, at.y}};
        mote_im_polygon(diamond, 4, ink);
      }
    }
  }
}

/* Solid while it releases a stream, and faint while its particles may live. An emitter in a copy is
 * shown on that copy's clock. */
static void draw_bar(mote_stage *stage, const ruler *r, mote_rect row, int index, uint32_t ink) {
  const mote_emitter *emitter = &mote_stage_effect(stage)->emitters[index];
  mote_world *world = mote_stage_world(stage);
  mote_emitter_span span =
      (emitter->only_in_copies ? mote_instance_span_in_copy : mote_instance_emitter_span)(
          world, mote_stage_instance(stage), index);
  mote_uniforms uniforms = mote_instance_uniforms(world, mote_stage_instance(stage), emitter->node);
  uint32_t clear = ink & ~0xffu;
  mote_im_fill(stretch(r, row, span.begin, span.end + span.lifetime), clear | 0x24u, 2);
  double length =
      span.period > 0 ? mote_value_uniform(&emitter->duration, &uniforms) : span.end - span.begin;
  double skipped = span.period > 0 ? fmax(floor((r->begin - span.begin) / span.period), 0) : 0;
  bool streams =
      !mote_value_is(&emitter->release_rate, 0) || !mote_value_is(&emitter->release_per_meter, 0);
  for (int loop = 0; loop < (span.period > 0 ? MOST_REPEATS : 1); loop++) {
    double begin = span.begin + (skipped + loop) * span.period;
    mote_rect bar = stretch(r, row, begin, begin + length);
    if (streams && bar.width > 0) {
      bar.width = mote_maxf(bar.width - (span.period > 0 ? 1.0f : 0.0f), 2);
      mote_im_fill(bar, clear | 0x78u, 2);
    }
    if (begin <= r->begin + r->length) {
      draw_bursts(r, row, emitter, &uniforms, begin, begin + length, ink);
    }
  }
}

static bool sets_off(const mote_effect *effect, const mote_reaction *reaction, int index) {
  const mote_emitter *emitter = &effect->emitters[index];
  return reaction->played < 0 || emitter->is_event_target
             ? reaction->played < 0 && reaction->target == index
             : effect->nodes[reaction->played].target == effect->nodes[emitter->node].target;
}

/* Says which is the first emitter to release, play or carry this one; or NULL. */
static const char *cause_of(mote_app *app, const mote_effect *effect, int target) {
  bool caused = effect->emitters[target].is_event_target || effect->emitters[target].only_in_copies;
  for (int i = 0; caused && i < effect->emitter_count; i++) {
    for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
      const mote_reactions *reactions = &effect->emitters[i].reactions[trigger];
      for (int k = 0; k < reactions->count; k++) {
        if (sets_off(effect, &reactions->items[k], target)) {
          const char *verb = reactions->items[k].played < 0 ? "released"
                             : trigger == MOTE_CARRYING     ? "carried"
                                                            : "played";
          return mote_keep_format(&app->ui.frame, "%s by %s", verb,
                                  effect->nodes[effect->emitters[i].node].name);
        }
      }
    }
  }
  return NULL;
}

static void draw_track(mote_app *app, const ruler *r, const mote_effect *effect, int index) {
  mote_rect row = mote_im_row(TRACK_HEIGHT);
  if (!mote_im_is_visible(row)) {
    return;
  }
  const mote_emitter *emitter = &effect->emitters[index];
  const mote_node *node = &effect->nodes[emitter->node];
  bool selected = mote_app_selected_node(app, effect) == emitter->node;
  bool shown = mote_playback_shows(&app->playback, effect, emitter->node);
  mote_rect name = {row.x, row.y, r->x - row.x - 8, row.height};
  if (mote_im_touch(node->path, name, false).clicked) {
    mote_app_select(app, node->path);
  }
  mote_ui_tip(&app->ui, name, NULL, node->path, NULL);
  mote_ui_label(&app->ui, name, MOTE_FONT_SMALL, selected ? MOTE_INK_TEXT : MOTE_INK_FAINT,
                MOTE_LEFT, node->name);
  uint32_t ink = !shown                                                ? MOTE_INK_DISABLED
                 : selected                                            ? MOTE_INK_ACCENT
                 : emitter->is_event_target || emitter->only_in_copies ? MOTE_INK_FORMULA
                                                                       : 0x8fa3bfffu;
  const char *cause = cause_of(app, effect, index);
  mote_rect lane = {r->x, row.y, r->width, row.height};
  if (!cause || emitter->burst_count || !mote_value_is(&emitter->release_rate, 0)) {
    draw_bar(app->playback.stage, r, mote_inset(row, 0, 3), index, ink);
    if (cause && emitter->only_in_copies) {
      mote_ui_label(&app->ui, mote_inset(lane, 6, 0), MOTE_FONT_SMALL, MOTE_INK_LABEL, MOTE_RIGHT,
                    mote_keep_format(&app->ui.frame, "in a copy %s", cause));
    }
    return;
  }
  mote_cut_left(
      &lane, 8 + mote_ui_label(&app->ui, lane, MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_LEFT, cause));
  mote_im_fill(mote_inset(lane, 0, 8), (ink & ~0xffu) | 0x60u, 0);
}

static void draw_flag(mote_app *app, const ruler *r, mote_rect row, double time,
                      const char *label) {
  if (!shows(r, time)) {
    return;
  }
  float x = roundf(x_of(r, time)), top = row.y + 2;
  mote_point cloth[] = {{x, top}, {x + 8, top + 3.5f}, {x, top + 7}};
  mote_im_fill((mote_rect){x, top, 1, row.height - 4}, CUE_INK, 0);
  mote_im_polygon(cloth, 3, CUE_INK);
  mote_rect flag = {x - 2, row.y, 11, row.height};
  if (mote_im_hovers(flag)) {
    mote_ui_tip(&app->ui, flag, label, mote_keep_format(&app->ui.frame, "%.3f s", time), NULL);
  }
}

/* Those that keep to the effect's clock are known ahead. The rest appear as they happen. */
static void draw_cues(mote_app *app, const ruler *r, const mote_effect *effect) {
  mote_stage *stage = app->playback.stage;
  mote_rect row = mote_im_row(TRACK_HEIGHT);
  mote_ui_mark(&app->ui, "cues", (mote_rect){r->x, row.y, r->width, row.height});
  mote_ui_label(&app->ui, (mote_rect){row.x, row.y, r->x - row.x - 8, row.height}, MOTE_FONT_SMALL,
                CUE_INK, MOTE_LEFT, "cues");
  for (int node = 0; node < effect->node_count; node++) {
    for (int i = 0; i < effect->nodes[node].cue_count; i++) {
      const mote_cue_def *cue = &effect->nodes[node].cues[i];
      mote_cue_span span =
          mote_instance_cue_span(mote_stage_world(stage), mote_stage_instance(stage), node, i);
      double skipped = span.period > 0 ? fmax(ceil((r->begin - span.first) / span.period), 0) : 0;
      for (int k = 0; k < (span.period > 0 ? MOST_REPEATS : 1); k++) {
        draw_flag(app, r, row, span.first + (skipped + k) * span.period,
                  mote_cue_label(cue->name, cue->sound.path));
      }
    }
  }
  for (size_t i = 0; i < app->cues.past_count && i < MOTE_MOST_PAST_CUES; i++) {
    draw_flag(app, r, row, app->cues.past[i].time, app->cues.past[i].label);
  }
}

void mote_panel_timeline(mote_app *app, mote_rect rect) {
  ruler r = lay_out(app, rect);
  draw_ruler(app, &r, mote_cut_top(&rect, RULER_HEIGHT));
  const mote_effect *effect = mote_playback_effect(&app->playback);
  mote_im_panel_begin("tracks", rect, MOTE_PADDING, true);
  if (effect && effect->has_cues) {
    draw_cues(app, &r, effect);
  }
  for (int i = 0; effect && i < effect->emitter_count; i++) {
    draw_track(app, &r, effect, i);
  }
  scrub(app, &r, "/tracks", (mote_rect){r.x, rect.y, r.width, rect.height});
  draw_cursor(app, &r, rect, false);
  mote_im_panel_end();
}
