/* Carrying the whole effect about, as a game would. It changes no file, and is made to look unlike
 * the handles, which do. */
#include "viewer/panels/panels.h"

#define RING 15.0f

enum { DASHES = 8 };

static bool is_displaced(const mote_playback *playback) {
  return playback->swinging || mote_v3_length(playback->anchor) > 0;
}

bool mote_preview_is_under_way(const mote_app *app) {
  return app->preview.on || is_displaced(&app->playback);
}

void mote_preview_end(mote_app *app) {
  app->preview.on = false;
  if (app->playback.swinging) {
    mote_playback_toggle_swing(&app->playback);
  }
  if (is_displaced(&app->playback)) {
    mote_playback_place(&app->playback, mote_v3(0, 0, 0));
  }
}

/* The export dialog's frame promises what the export will show. */
static bool may_begin(mote_app *app) {
  if (app->exporter.open) {
    mote_app_say(app,
                 "An export has the effect where the file puts it. Close the dialog to move it.");
  }
  return !app->exporter.open;
}

void mote_preview_toggle(mote_app *app) {
  if (app->preview.on) {
    mote_preview_end(app);
  } else {
    app->preview.on = may_begin(app);
  }
}

void mote_preview_toggle_swing(mote_app *app) {
  if (may_begin(app)) {
    mote_playback_toggle_swing(&app->playback);
  }
}

bool mote_preview_is_newest(const mote_app *app) {
  return mote_v3_length(app->playback.anchor) > 0 &&
         app->preview.order == app->playback.orders_given;
}

void mote_preview_drag(mote_app *app, const mote_lens *lens, mote_point from, mote_point to) {
  if (!may_begin(app)) {
    return;
  }
  mote_vec3 anchor = app->playback.anchor;
  mote_vec3 step = mote_frame_vector(&lens->eye, mote_v3(to.x - from.x, from.y - to.y, 0));
  mote_playback_place(&app->playback, mote_v3_along(anchor, step, mote_lens_metres(lens, anchor)));
  app->preview.order = app->playback.orders_given;
}

void mote_preview_draw(mote_app *app, const mote_lens *lens) {
  mote_point at;
  mote_point ends[2];
  if (!app->preview.on || !mote_lens_project(lens, app->playback.anchor, &at)) {
    return;
  }
  if (mote_lens_project_line(lens, mote_v3(0, 0, 0), app->playback.anchor, ends)) {
    mote_im_lines(ends, 2, (MOTE_INK_WARNING & ~0xffu) | 0x70u, 1);
    mote_im_disc(ends[0], 2.5f, MOTE_INK_WARNING);
  }
  mote_im_disc(at, RING - 3, 0x14151ac0u);
  for (int i = 0; i < DASHES; i++) {
    for (int end = 0; end < 2; end++) {
      float angle = ((float)i + 0.55f * (float)end) * 2 * (float)MOTE_PI / DASHES;
      ends[end] = (mote_point){at.x + RING * cosf(angle), at.y + RING * sinf(angle)};
    }
    mote_im_lines(ends, 2, MOTE_INK_WARNING, 1.6f);
  }
  mote_icon_draw(MOTE_ICON_HAND, at, MOTE_INK_WARNING);
}

void mote_preview_notice(mote_app *app, mote_rect *room) {
  bool displaced = is_displaced(&app->playback);
  if (!app->panels || !mote_preview_is_under_way(app)) {
    return;
  }
  const char *text = displaced ? "Preview only: this move is not saved."
                               : "Preview only: drag to try it in motion. Nothing is saved.";
  const char *way_back = displaced ? "Put it back" : "Done";
  float button = ceilf(mote_im_measure(MOTE_FONT_BODY, way_back, 0).x) + 20;
  float width = ceilf(mote_im_measure(MOTE_FONT_BODY, text, 0).x) + button + 30;
  mote_rect card = mote_cut_top(room, 34);
  mote_cut_top(room, 8);
  card = mote_inset(card, floorf(mote_maxf(card.width - width, 0) / 2), 0);
  mote_im_fill(card, MOTE_INK_OVERLAY, 6);
  mote_im_stroke(card, (MOTE_INK_WARNING & ~0xffu) | 0x80u, 6);
  mote_ui_mark(&app->ui, "preview notice", card);
  card = mote_inset(card, 5, 5);
  mote_rect rect = mote_cut_right(&card, button);
  mote_cut_left(&card, 7);
  mote_ui_label(&app->ui, card, MOTE_FONT_BODY, MOTE_INK_WARNING, MOTE_LEFT, text);
  mote_im_fill(rect, MOTE_INK_FIELD, MOTE_ROUNDING);
  if (mote_ui_text_button(&app->ui, rect, way_back, MOTE_CONTROL_PLAIN)) {
    mote_preview_end(app);
  }
}
