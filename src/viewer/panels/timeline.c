/* The timeline's ruler, playhead and loop range. */
#include "viewer/panels/timeline.h"

#include "sim/inspect.h"

#define NAMES_WIDTH 116.0f
#define RULER_HEIGHT 22.0f
#define RIGHT_MARGIN 18.0f
#define GRIP 5.0f
#define LOOP_INK 0xe9bb63ffu

enum { DRAG_PLAYHEAD, DRAG_NEW_LOOP, DRAG_LOOP_BEGIN, DRAG_LOOP_END };

float mote_ruler_x(const mote_ruler *r, double time) {
  return r->x + r->width * (float)fmin(fmax((time - r->begin) / r->length, 0), 1);
}

double mote_ruler_time(const mote_ruler *r, float x) {
  return r->begin + r->length * mote_clampf((x - r->x) / r->width, 0, 1);
}

bool mote_ruler_shows(const mote_ruler *r, double time) {
  return time >= r->begin && time <= r->begin + r->length;
}

/* 1, 2 or 5 times a power of ten. */
static double round_up(double value) {
  double power = pow(10, floor(log10(value)));
  return power * (value <= power ? 1 : value <= 2 * power ? 2 : value <= 5 * power ? 5 : 10);
}

double mote_ruler_step(const mote_ruler *r, float points) {
  return round_up(r->length * points / r->width);
}

static mote_ruler lay_out(mote_app *app, mote_rect rect) {
  mote_stage *stage = app->playback.stage;
  mote_ruler r = {rect.x + NAMES_WIDTH, mote_maxf(rect.width - NAMES_WIDTH - RIGHT_MARGIN, 1),
                  app->ruler_begin, app->ruler_length};
  if (r.length <= 0) {
    mote_timing timing = {INFINITY, 0};
    if (mote_stage_effect(stage)) {
      timing = mote_instance_timing(mote_stage_world(stage), mote_stage_instance(stage));
    }
    mote_timeline *timeline = app->timeline;
    if (timing.end >= MOTE_UNBOUNDED && timeline->recorded_end > 0) {
      timing.end = timeline->recorded_end;
    }
    r.length = timing.end < MOTE_UNBOUNDED ? ceil(timing.end * 2 + 1.2) / 2
                                           : round_up(fmin(fmax(timing.settle * 1.5, 10), 20));
    /* It keeps its scale through edits, for as long as that will do. */
    double needed = timing.end < MOTE_UNBOUNDED ? timing.end : fmin(timing.settle, 19);
    if (timeline->fitted_to == app->playback.opening_jump && timeline->fitted_length > needed &&
        timeline->fitted_length < 2.5 * r.length) {
      r.length = timeline->fitted_length;
    }
    timeline->fitted_length = mote_stage_effect(stage) ? r.length : 0;
    timeline->fitted_to = app->playback.opening_jump;
  }
  double time = app->playback.transport.time;
  if (!mote_ruler_shows(&r, time)) {
    r.begin = app->ruler_begin = floor(time / r.length) * r.length;
  }
  return r;
}

static double snapped(const mote_app *app, double time) {
  const mote_effect *effect = mote_playback_effect(&app->playback);
  return mote_transport_stepped(&(mote_transport){.time = time}, 0,
                                effect ? effect->step_rate : 60);
}

void mote_timeline_seek(mote_app *app, const mote_ruler *r, float x) {
  double time = snapped(app, mote_ruler_time(r, x));
  app->playback.transport.paused = true;
  if (time != app->playback.transport.time) {
    mote_playback_seek(&app->playback, fmin(fmax(time, r->begin), r->begin + r->length));
  }
}

static int what_is_grabbed(const mote_app *app, const mote_ruler *r, mote_touch touch) {
  const mote_transport *transport = &app->playback.transport;
  float x = app->ui.input.pointer.x;
  if (app->ui.input.shift || touch.button != MOTE_BUTTON_LEFT) {
    return DRAG_NEW_LOOP;
  }
  if (!mote_transport_loops(transport)) {
    return DRAG_PLAYHEAD;
  }
  return fabsf(x - mote_ruler_x(r, transport->loop_end)) < GRIP     ? DRAG_LOOP_END
         : fabsf(x - mote_ruler_x(r, transport->loop_begin)) < GRIP ? DRAG_LOOP_BEGIN
                                                                    : DRAG_PLAYHEAD;
}

static void scrub(mote_app *app, const mote_ruler *r, mote_rect rect) {
  mote_ui *ui = &app->ui;
  mote_transport *transport = &app->playback.transport;
  mote_touch touch = mote_im_touch("ruler", rect, true);
  double time = snapped(app, mote_ruler_time(r, ui->input.pointer.x));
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
    mote_timeline_seek(app, r, ui->input.pointer.x);
  }
}

static void zoom(mote_app *app, const mote_ruler *r, mote_rect rect) {
  float wheel = app->ui.input.wheel;
  if (wheel != 0 && mote_im_hovers(rect)) {
    double time = app->playback.transport.time;
    app->ruler_length = fmin(fmax(r->length * pow(0.8, wheel), 0.1), 7200);
    app->ruler_begin = fmax(time - (time - r->begin) * app->ruler_length / r->length, 0);
  }
}

static void draw_cursor(const mote_app *app, const mote_ruler *r, mote_rect rect, bool with_grips) {
  const mote_transport *transport = &app->playback.transport;
  float left = mote_ruler_x(r, transport->loop_begin);
  mote_rect loop = {left, rect.y, mote_ruler_x(r, transport->loop_end) - left, rect.height};
  if (loop.width > 0) {
    mote_im_fill(loop, (LOOP_INK & ~0xffu) | (with_grips ? 0x30u : 0x10u), 0);
  }
  if (loop.width > 0 && with_grips) {
    mote_im_fill(mote_cut_left(&loop, 2), LOOP_INK, 0);
    mote_im_fill(mote_cut_right(&loop, 2), LOOP_INK, 0);
  }
  float x = roundf(mote_ruler_x(r, transport->time));
  mote_im_fill((mote_rect){x, rect.y, 1, rect.height}, MOTE_INK_TEXT, 0);
  if (with_grips) {
    mote_point head[] = {{x - 4, rect.y}, {x + 5, rect.y}, {x + 0.5f, rect.y + 6}};
    mote_im_polygon(head, 3, MOTE_INK_TEXT);
  }
}

static void draw_ruler(mote_app *app, const mote_ruler *r, mote_rect rect) {
  mote_rect band = {r->x, rect.y, r->width, rect.height};
  mote_ui_mark(&app->ui, "ruler", band);
  scrub(app, r, mote_inset(band, -8, 0));
  zoom(app, r, band);
  mote_im_fill(band, MOTE_INK_SUNKEN, 0);
  double step = mote_ruler_step(r, 56) / 5;
  for (int64_t tick = (int64_t)ceil(r->begin / step); mote_ruler_shows(r, (double)tick * step);
       tick++) {
    float x = roundf(mote_ruler_x(r, (double)tick * step));
    float height = tick % 5 ? 3 : 8;
    mote_im_fill((mote_rect){x, rect.y + rect.height - height, 1, height}, MOTE_INK_DISABLED, 0);
    if (tick % 5 == 0 && r->x + r->width - x > 30) {
      mote_ui_label(&app->ui, (mote_rect){x + 5, rect.y, 70, rect.height - 3}, MOTE_FONT_SMALL,
                    MOTE_INK_FAINT, MOTE_LEFT,
                    mote_keep_format(&app->ui.frame, "%.9g s", (double)tick * step));
    }
  }
  draw_cursor(app, r, rect, true);
}

static void draw_readout(const mote_tracks *tracks, mote_rect rect) {
  float width = ceilf(mote_im_measure(MOTE_FONT_SMALL, tracks->readout, 0).x) + 16;
  float x = roundf(mote_ruler_x(&tracks->ruler, tracks->readout_time) - width / 2);
  mote_rect pill = {mote_maxf(mote_minf(x, rect.x + rect.width - width - 2), rect.x), rect.y + 2,
                    width, rect.height - 3};
  mote_ui_mark(&tracks->app->ui, "readout", pill);
  mote_im_fill(pill, MOTE_INK_ACCENT, MOTE_ROUNDING);
  mote_ui_label(&tracks->app->ui, pill, MOTE_FONT_SMALL, MOTE_INK_SUNKEN, MOTE_CENTER,
                tracks->readout);
}

void mote_panel_timeline(mote_app *app, mote_rect rect) {
  mote_timeline *timeline = app->timeline;
  if (timeline->gesture == MOTE_TRACKS_IDLE) {
    timeline->ruler = lay_out(app, rect);
  }
  mote_rect top = mote_cut_top(&rect, RULER_HEIGHT);
  mote_tracks tracks = {app, timeline->ruler, rect, .effect = mote_playback_effect(&app->playback)};
  mote_im_panel_begin("tracks", rect, MOTE_PADDING, true);
  if (tracks.effect) {
    mote_tracks_follow_selection(&tracks);
    mote_tracks_draw(&tracks);
    mote_tracks_handle(&tracks);
  } else {
    timeline->gesture = MOTE_TRACKS_IDLE;
  }
  draw_cursor(app, &tracks.ruler, rect, false);
  mote_im_panel_end();
  mote_im_panel_begin("ruler", top, 0, false);
  draw_ruler(app, &tracks.ruler, top);
  if (tracks.readout) {
    draw_readout(&tracks, top);
  }
  mote_im_panel_end();
}
