/* The pointer on the picture, and the readouts in its corner. */
#include "viewer/model/navigate.h"
#include "viewer/panels/export.h"
#include "viewer/panels/panels.h"

#define DEGREES_A_POINT 0.35f
#define ZOOM_A_NOTCH 0.88f

enum { ORBIT, PAN, LOOK, CARRY };

static int gesture_for(const mote_app *app, mote_touch touch, const mote_view *view) {
  const mote_im_input *input = &app->ui.input;
  if (touch.button == MOTE_BUTTON_LEFT && (app->preview.on || input->control)) {
    return CARRY;
  }
  if (touch.button == MOTE_BUTTON_MIDDLE || input->shift) {
    return PAN;
  }
  if (view->orthographic) {
    return touch.button == MOTE_BUTTON_RIGHT ? ORBIT : PAN;
  }
  return touch.button == MOTE_BUTTON_RIGHT ? LOOK : ORBIT;
}

static void drag(mote_app *app, int gesture, mote_view view) {
  mote_point from = app->ui.drag.last;
  mote_point to = app->ui.drag.last = app->ui.input.pointer;
  float right = to.x - from.x;
  float down = to.y - from.y;
  if (right == 0 && down == 0) {
    return;
  }
  if (gesture == CARRY) {
    mote_lens lens = mote_lens_make(&view, app->viewport);
    mote_preview_drag(app, &lens, from, to);
    return;
  }
  if (gesture == PAN) {
    mote_view_pan(&view, -right / app->viewport.height, down / app->viewport.height);
  } else if (gesture == LOOK) {
    mote_navigate_look(&view, -right * DEGREES_A_POINT / 2, -down * DEGREES_A_POINT / 2);
  } else {
    mote_view_orbit(&view, -right * DEGREES_A_POINT, down * DEGREES_A_POINT);
  }
  mote_playback_set_view(&app->playback, &view);
}

static void steer(mote_app *app, mote_rect rect) {
  mote_ui *ui = &app->ui;
  mote_view view = mote_stage_view(app->playback.stage);
  mote_touch touch = mote_im_touch("picture", rect, true);
  mote_ui_mark(ui, "picture", rect);
  if (touch.pressed) {
    ui->drag.from = ui->drag.last = ui->input.pointer;
    ui->drag.moved = app->help; /* a click that closes the help selects nothing */
    mote_im_remember("gesture", gesture_for(app, touch, &view));
  } else if (touch.held && !app->handles.hold) {
    ui->drag.moved |= mote_point_distance(ui->input.pointer, ui->drag.from) >= MOTE_CLICK_REACH;
    if (ui->drag.moved) {
      drag(app, mote_im_recall("gesture", ORBIT), view);
    }
  } else if (!touch.held && touch.hovered && ui->input.wheel != 0) {
    mote_view_zoom(&view, powf(ZOOM_A_NOTCH, ui->input.wheel));
    mote_playback_set_view(&app->playback, &view);
  }
  mote_handles_run(app, rect, touch,
                   touch.clicked && touch.button == MOTE_BUTTON_LEFT && !ui->drag.moved);
  app->help &= !touch.pressed;
  view = mote_stage_view(app->playback.stage);
  mote_lens lens = mote_lens_make(&view, rect);
  mote_preview_draw(app, &lens);
}

static void draw_pill(mote_app *app, mote_rect *strip, uint32_t ink, const char *text) {
  mote_rect pill = mote_cut_left(strip, ceilf(mote_im_measure(MOTE_FONT_SMALL, text, 0).x) + 18);
  mote_im_fill(pill, 0x14151ab8u, pill.height / 2);
  mote_ui_label(&app->ui, pill, MOTE_FONT_SMALL, ink, MOTE_CENTER, text);
  mote_cut_left(strip, 6);
}

static void draw_readouts(mote_app *app, mote_rect strip) {
  mote_arena *frame = &app->ui.frame;
  mote_playback *playback = &app->playback;
  if (app->panels && mote_playback_effect(playback)) {
    const mote_stats *stats = mote_instance_stats(
        mote_stage_world(playback->stage), mote_stage_instance(playback->stage), MOTE_ALL_EMITTERS);
    const char *text = mote_keep_format(frame, "%s particle%s", mote_panel_count(app, stats->live),
                                        stats->live == 1 ? "" : "s");
    if (mote_playback_is_running(playback) && app->costs.interval > 0) {
      text = mote_keep_format(frame, "%s  ·  %.0f fps", text, 1 / app->costs.interval);
    }
    draw_pill(app, &strip, MOTE_INK_LABEL, text);
  }
  if (app->auto_quality.budget > 0 && app->auto_quality.quality < 1) {
    mote_ui_mark(&app->ui, "lowered quality", strip);
    draw_pill(app, &strip, MOTE_INK_WARNING,
              mote_keep_format(frame, "Quality %.0f%%, to hold %g fps",
                               (double)playback->settings.quality * 100,
                               1 / app->auto_quality.budget));
  }
}

static void draw_heat_legend(mote_app *app, mote_rect *room) {
  mote_cut_bottom(room, 6);
  mote_rect strip = mote_cut_bottom(room, 22);
  draw_pill(app, &strip, MOTE_INK_LABEL,
            mote_keep_format(&app->ui.frame,
                             "Layers: mean %.2f; blue 1–2, green 8, yellow 16, red 64, white 128",
                             app->costs.overdraw));
}

void mote_panel_viewport(mote_app *app, mote_rect rect) {
  mote_im_panel_begin("viewport", rect, 0, false);
  mote_rect inside = mote_inset(rect, 10, 10);
  mote_overlay_export_frame(app);
  /* These come first, for their buttons to get the pointer. */
  mote_overlay_thinning(app, &inside);
  mote_overlay_alone(app, &inside);
  mote_preview_notice(app, &inside);
  if (rect.width >= 1 && rect.height >= 1) {
    steer(app, rect);
  }
  if (!app->playback.path) {
    mote_ui_label(&app->ui, rect, MOTE_FONT_BODY, MOTE_INK_LABEL, MOTE_CENTER,
                  "Drop an effect here, or click New.");
  }
  draw_readouts(app, mote_cut_bottom(&inside, 22));
  if (app->overdraw) {
    draw_heat_legend(app, &inside);
  }
  mote_overlay_messages(app, inside);
  if (app->help) {
    mote_overlay_help(app, rect);
  }
  mote_im_panel_end();
}
