#include "viewer/panels/panels.h"

#include "viewer/panels/export.h"
#include "viewer/panels/timeline.h"
#include "viewer/shortcuts.h"

#define TOOLBAR_HEIGHT 40.0f
#define SPLITTER_WIDTH 5.0f
#define SMALLEST_PICTURE 260.0f
#define HELP_WIDTH 630.0f
#define HELP_HEIGHT 480.0f
#define BROWSER_SHARE 0.46f

void mote_panels_start(mote_app *app) {
  app->gallery = mote_gallery_create(app->loading);
  app->sidebar_width = 232;
  app->inspector_width = 356;
  app->dock_height = 148;
  app->timeline = mote_timeline_create();
  mote_export_dialog_start(app);
  mote_handles_start(&app->handles);
}

void mote_panels_stop(mote_app *app) {
  mote_exporter_stop(&app->exporter);
  mote_handles_stop(&app->handles);
  mote_picker_clear(app);
  mote_gallery_destroy(app->gallery);
  mote_timeline_destroy(app->timeline);
  mote_outliner_clear(&app->outliner);
}

void mote_panel_tool(mote_app *app, const char *id, mote_rect rect, mote_icon icon, bool on,
                     const char *shortcut, const char *tip) {
  if (rect.width >= 20 && mote_ui_icon_button(&app->ui, id, rect, icon,
                                              on ? MOTE_CONTROL_ON : MOTE_CONTROL_PLAIN, tip)) {
    mote_shortcut_run(app, shortcut);
  }
}

bool mote_panel_tab(mote_app *app, mote_rect *strip, const char *title, bool chosen) {
  mote_rect rect = mote_cut_left(strip, ceilf(mote_im_measure(MOTE_FONT_BODY, title, 0).x) + 18);
  bool clicked = mote_ui_area(&app->ui, title, mote_inset(rect, 0, 4), MOTE_CONTROL_PLAIN);
  mote_ui_label(&app->ui, rect, MOTE_FONT_BODY, chosen ? MOTE_INK_TEXT : MOTE_INK_FAINT,
                MOTE_CENTER, title);
  if (chosen) {
    mote_im_fill(mote_inset(mote_cut_bottom(&rect, 2), 8, 0), MOTE_INK_ACCENT, 0);
  }
  return clicked;
}

mote_rect mote_panel_tile(mote_app *app, mote_rect cell, const char *title, bool chosen) {
  mote_rect square = mote_inset(mote_cut_top(&cell, cell.width), 2, 2);
  mote_ui_label(&app->ui, mote_cut_top(&cell, 14), MOTE_FONT_SMALL,
                chosen ? MOTE_INK_ACCENT : MOTE_INK_LABEL, MOTE_CENTER, title);
  return square;
}

const char *mote_panel_count(mote_app *app, uint64_t count) {
  unsigned last = (unsigned)(count % 1000);
  return count < 1000 ? mote_keep_format(&app->ui.frame, "%u", last)
                      : mote_keep_format(&app->ui.frame, "%s,%03u",
                                         mote_panel_count(app, count / 1000), last);
}

const char *mote_panel_node_name(const mote_effect *effect, int node) {
  return node == 0 && effect->nodes[0].emitter < 0 ? effect->name : effect->nodes[node].name;
}

const char *mote_panel_join(mote_app *app, const char *path, const char *key) {
  return mote_keep_format(&app->ui.frame, "%s%s%s", path, *path ? "/" : "", key);
}

typedef enum side { LEFT, RIGHT, BOTTOM } side;

/* Takes a panel off one side of `room`, with an edge that can be dragged. */
static mote_rect split(mote_app *app, mote_rect *room, side from, float *size, float least) {
  static mote_rect (*const cuts[])(mote_rect *, float) = {mote_cut_left, mote_cut_right,
                                                          mote_cut_bottom};
  static const char *const ids[] = {"left edge", "right edge", "bottom edge"};
  float most = mote_maxf((from == BOTTOM ? room->height : room->width) - SMALLEST_PICTURE, least);
  mote_rect whole = cuts[from](room, mote_clampf(*size, least, most));
  mote_rect panel = whole;
  mote_rect inner =
      cuts[from](&panel, (from == BOTTOM ? whole.height : whole.width) - SPLITTER_WIDTH);
  mote_rect edge = panel;
  mote_im_panel_begin(ids[from], edge, 0, false);
  mote_touch touch = mote_im_touch(ids[from], edge, false);
  cuts[from](&panel, SPLITTER_WIDTH - 1);
  mote_im_fill(panel, touch.hovered || touch.held ? MOTE_INK_ACCENT : MOTE_INK_DIVIDER, 0);
  mote_im_panel_end();
  if (touch.held && !touch.pressed) {
    mote_point at = app->ui.input.pointer;
    float reaches[] = {at.x - whole.x, whole.x + whole.width - at.x, whole.y + whole.height - at.y};
    *size = roundf(mote_clampf(reaches[from] + SPLITTER_WIDTH / 2, least, most));
  }
  return inner;
}

static void draw_sidebar(mote_app *app, mote_rect rect) {
  if (app->listing.count > 1 || !app->playback.path) {
    float needed = mote_panel_browser_height(app, rect.width);
    mote_panel_browser(app,
                       mote_cut_top(&rect, roundf(mote_minf(needed, rect.height * BROWSER_SHARE))));
  }
  const mote_document *document = mote_playback_document(&app->playback);
  mote_im_panel_begin("sidebar", rect, MOTE_PADDING, true);
  if (document) {
    mote_section_emitters(app, document);
    mote_section_params(app, document);
  }
  mote_im_panel_end();
}

void mote_panels_draw(mote_app *app) {
  mote_rect room = {0, 0, app->ui.input.width, app->ui.input.height};
  mote_outliner_run_commands(app);
  bool crowds_help = room.width - app->sidebar_width - app->inspector_width < HELP_WIDTH ||
                     room.height - app->dock_height < HELP_HEIGHT;
  if (app->panels && !(app->help && crowds_help)) {
    mote_panel_toolbar(app, mote_cut_top(&room, TOOLBAR_HEIGHT));
    if (app->exporter.open) {
      mote_panel_export(app, split(app, &room, RIGHT, &app->inspector_width, 300));
    } else if (room.width >= 720) {
      mote_panel_inspector(app, split(app, &room, RIGHT, &app->inspector_width, 300));
    }
    if (room.width >= 540) {
      draw_sidebar(app, split(app, &room, LEFT, &app->sidebar_width, 180));
    }
    mote_panel_dock(app, split(app, &room, BOTTOM, &app->dock_height, 66));
  }
  app->viewport = room;
  app->playback.settings.aspect = room.width > 0 && room.height > 0 ? room.width / room.height : 1;
  mote_panel_viewport(app, room);
  mote_export_dialog_update(app);
  mote_gallery_end_frame(app->gallery);
}
