/* The strip under the picture: transport controls, and tabs for what is shown below them. */
#include "viewer/panels/panels.h"

#define BUTTON_WIDTH 26.0f
#define TABS_WIDTH 250.0f

static const char *speed_text(mote_app *app, double speed) {
  return mote_keep_format(&app->ui.frame, "%g×", speed);
}

static void draw_speed(mote_app *app, mote_rect rect) {
  mote_transport *transport = &app->playback.transport;
  mote_ui_tip(&app->ui, rect, NULL, "Speed  (- and =)", NULL);
  if (mote_ui_dropdown_begin(&app->ui, "speed", rect, speed_text(app, transport->speed), false,
                             84)) {
    for (int i = 0; i < MOTE_SPEED_COUNT; i++) {
      if (mote_ui_menu_item(&app->ui, speed_text(app, mote_speeds[i]), NULL,
                            mote_speeds[i] == transport->speed)) {
        transport->speed = mote_speeds[i];
      }
    }
    mote_im_popup_end();
  }
}

static void draw_time(mote_app *app, mote_rect rect) {
  double time = app->playback.transport.time;
  mote_slider slider = {
      .high = 4, .max = MOTE_HUGE, .text = mote_keep_format(&app->ui.frame, "%.2f", time)};
  mote_ui_tip(&app->ui, rect, NULL, "Seconds. Click to type a time.", NULL);
  if (mote_ui_slider(&app->ui, "time", rect, &slider, &time, NULL) != MOTE_PHASE_NONE) {
    mote_playback_seek(&app->playback, time);
  }
}

static void draw_seed(mote_app *app, mote_rect *strip) {
  mote_playback *playback = &app->playback;
  mote_ui *ui = &app->ui;
  double seed = playback->settings.seed;
  mote_slider slider = {.high = 60,
                        .max = UINT32_MAX,
                        .whole = true,
                        .text =
                            mote_keep_format(&ui->frame, "%u", (unsigned)playback->settings.seed)};
  mote_panel_tool(app, "reroll", mote_cut_left(strip, BUTTON_WIDTH), MOTE_ICON_DICE, false, "n",
                  "New seed  (N)");
  mote_rect field = mote_inset(mote_cut_left(strip, 52), 2, 2);
  mote_ui_tip(ui, field, NULL, "The seed", NULL);
  if (mote_ui_slider(ui, "seed", field, &slider, &seed, NULL) != MOTE_PHASE_NONE) {
    mote_playback_set_seed(playback, (uint32_t)seed);
  }
  if (mote_ui_icon_button(ui, "lock seed", mote_cut_left(strip, BUTTON_WIDTH),
                          playback->seed_locked ? MOTE_ICON_LOCKED : MOTE_ICON_UNLOCKED,
                          playback->seed_locked ? MOTE_CONTROL_PLAIN : MOTE_CONTROL_ON,
                          playback->seed_locked ? "Every replay is the same"
                                                : "Every replay takes a new seed")) {
    playback->seed_locked = !playback->seed_locked;
  }
}

static void draw_transport(mote_app *app, mote_rect strip) {
  const mote_transport *transport = &app->playback.transport;
  mote_panel_tool(app, "restart", mote_cut_left(&strip, BUTTON_WIDTH), MOTE_ICON_RESTART, false,
                  "r", "Restart  (R)");
  if (strip.width > 160) {
    mote_panel_tool(app, "step back", mote_cut_left(&strip, BUTTON_WIDTH), MOTE_ICON_STEP_BACK,
                    false, ",", "Step back  (,)");
  }
  mote_panel_tool(app, "play", mote_cut_left(&strip, BUTTON_WIDTH + 4),
                  transport->paused ? MOTE_ICON_PLAY : MOTE_ICON_PAUSE, !transport->paused, "space",
                  "Play or pause  (Space)");
  if (strip.width > 104) {
    mote_panel_tool(app, "step forward", mote_cut_left(&strip, BUTTON_WIDTH),
                    MOTE_ICON_STEP_FORWARD, false, ".", "Step forward  (.)");
    mote_panel_tool(app, "loop", mote_cut_left(&strip, BUTTON_WIDTH), MOTE_ICON_LOOP,
                    mote_transport_loops(transport), "l",
                    "Loop a range  (L). Shift+drag on the ruler to choose it.");
  }
  if (strip.width >= 74) {
    mote_cut_left(&strip, 4);
    draw_time(app, mote_inset(mote_cut_left(&strip, 70), 2, 2));
  }
  if (strip.width >= 68) {
    draw_speed(app, mote_inset(mote_cut_left(&strip, 68), 2, 2));
  }
  if (strip.width >= 110) {
    mote_cut_left(&strip, 6);
    draw_seed(app, &strip);
  }
}

static void draw_tabs(mote_app *app, mote_rect strip) {
  static const char *const titles[] = {"Timeline", "Statistics", "Problems"};
  for (unsigned i = 0; i < MOTE_COUNT_OF(titles); i++) {
    if (mote_panel_tab(app, &strip, titles[i], i == app->dock_tab)) {
      app->dock_tab = (mote_dock_tab)i;
      app->playback.changed = true;
    }
  }
  const mote_report *report = mote_app_report(app);
  if (mote_report_count(report)) {
    strip.x -= 5;
    mote_ui_label(&app->ui, strip, MOTE_FONT_SMALL,
                  mote_report_error_count(report) ? MOTE_INK_ERROR : MOTE_INK_WARNING, MOTE_LEFT,
                  mote_panel_count(app, mote_report_count(report)));
  }
}

void mote_panel_dock(mote_app *app, mote_rect rect) {
  mote_rect strip = mote_cut_top(&rect, 32);
  mote_im_panel_begin("transport", strip, 0, false);
  if (strip.width > TABS_WIDTH + 70) {
    draw_tabs(app, mote_cut_right(&strip, TABS_WIDTH));
  }
  draw_transport(app, (mote_rect){strip.x + 6, strip.y + 1, strip.width - 6, 26});
  mote_im_panel_end();
  switch (app->dock_tab) {
  case MOTE_TAB_TIMELINE: mote_panel_timeline(app, rect); break;
  case MOTE_TAB_STATISTICS: mote_panel_statistics(app, rect); break;
  case MOTE_TAB_PROBLEMS: mote_panel_problems(app, rect); break;
  }
}
