/* The list of effects. */
#include "base/path.h"
#include "viewer/panels/panels.h"

#include <string.h>

static int folder_length(const char *path) { return (int)(mote_path_name(path) - path); }

static void draw_folder(mote_app *app, const char *path) {
  int length = folder_length(path);
  const char *folder = mote_keep_format(&app->ui.frame, "%.*s", length ? length - 1 : 0, path);
  mote_ui_label(&app->ui, mote_inset(mote_im_row(22), 6, 0), MOTE_FONT_SMALL, MOTE_INK_FAINT,
                MOTE_LEFT, length ? mote_path_name(folder) : ".");
}

static void draw_badge(mote_app *app, mote_rect *row, const mote_listed *listed) {
  if (listed->errors || listed->warnings) {
    uint32_t ink = listed->errors ? MOTE_INK_ERROR : MOTE_INK_WARNING;
    const char *count = mote_panel_count(app, listed->errors ? listed->errors : listed->warnings);
    mote_rect badge = mote_cut_right(row, mote_im_measure(MOTE_FONT_SMALL, count, 0).x + 12);
    mote_im_fill(mote_inset(badge, 0, 4), (ink & ~0xffu) | 0x30u, 8);
    mote_ui_label(&app->ui, badge, MOTE_FONT_SMALL, ink, MOTE_CENTER, count);
    mote_ui_mark(&app->ui, mote_panel_join(app, "badge", mote_path_name(listed->path)), badge);
  }
}

static void draw_entry(mote_app *app, const mote_listed *listed) {
  mote_ui *ui = &app->ui;
  mote_rect row = mote_im_row(MOTE_ROW_HEIGHT - 2);
  bool open = app->playback.path && strcmp(app->playback.path, listed->path) == 0;
  if (open && app->reveal_open_file && !mote_im_is_appearing()) {
    app->reveal_open_file = false;
    mote_im_scroll_to(mote_inset(row, 0, -22));
  }
  if (!mote_im_is_visible(row)) {
    return;
  }
  const char *name = mote_path_name(listed->path);
  mote_im_push_id(listed->path);
  if (mote_ui_area(ui, name, row, open ? MOTE_CONTROL_ON : MOTE_CONTROL_PLAIN) && !open) {
    mote_app_open(app, listed->path, 0);
  }
  mote_im_pop_id();
  mote_ui_tip(ui, row, name, *listed->summary ? listed->summary : NULL, NULL);
  row = mote_inset(row, 6, 0);
  draw_badge(app, &row, listed);
  int stem = (int)(mote_path_extension(name) - name);
  mote_ui_label(ui, row, MOTE_FONT_BODY, open ? MOTE_INK_TEXT : MOTE_INK_LABEL, MOTE_LEFT,
                mote_keep_format(&ui->frame, "%.*s", stem, name));
}

static void draw_entries(mote_app *app) {
  const mote_listing *listing = &app->listing;
  const char *last = NULL;
  for (size_t i = 0; i < listing->count; i++) {
    const char *path = listing->items[i].path;
    if (!mote_app_lists(app, &listing->items[i])) {
      continue;
    }
    int length = folder_length(path);
    if (!last || folder_length(last) != length || strncmp(last, path, (size_t)length) != 0) {
      draw_folder(app, path);
    }
    draw_entry(app, &listing->items[i]);
    last = path;
  }
  if (!last) {
    mote_ui_paragraph(MOTE_FONT_BODY, MOTE_INK_FAINT,
                      listing->count ? "Nothing matches." : "No effects yet.");
  }
}

void mote_panel_browser(mote_app *app, mote_rect rect) {
  mote_rect foot = mote_cut_bottom(&rect, 6);
  mote_im_panel_begin("browser head", mote_cut_top(&rect, 64), MOTE_PADDING, false);
  mote_im_row(2);
  mote_ui_label(&app->ui, mote_ui_heading(&app->ui, "Library"), MOTE_FONT_SMALL, MOTE_INK_FAINT,
                MOTE_RIGHT, mote_panel_count(app, app->listing.count));
  mote_ui_search(&app->ui, "search effects", mote_im_row(MOTE_ROW_HEIGHT), app->library_search,
                 sizeof app->library_search, "Search effects");
  mote_im_panel_end();
  mote_im_panel_begin("browser", rect, MOTE_PADDING, true);
  draw_entries(app);
  mote_im_panel_end();
  mote_im_panel_begin("browser foot", foot, 0, false);
  mote_im_fill(mote_cut_bottom(&foot, 1), MOTE_INK_DIVIDER, 0);
  mote_im_panel_end();
}
