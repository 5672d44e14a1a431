/* The effects of the library, as thumbnails or as a list. */
#include "base/path.h"
#include "viewer/panels/panels.h"

#include <string.h>

#define HEAD_HEIGHT 64.0f
#define FOOT_HEIGHT 6.0f
#define FOLDER_HEIGHT 22.0f
#define LINE_HEIGHT 28.0f
#define TILE_WIDTH 72.0f
#define SCROLLBAR_WIDTH 9.0f

typedef struct grid {
  int columns;
  float row_height;
} grid;

static grid grid_for(const mote_app *app, float panel_width) {
  float width = panel_width - 2 * MOTE_PADDING - SCROLLBAR_WIDTH;
  float columns = mote_maxf(roundf(width / TILE_WIDTH), 2);
  return app->library_as_list ? (grid){1, LINE_HEIGHT}
                              : (grid){(int)columns, roundf(width / columns) + 17};
}

float mote_panel_browser_height(const mote_app *app, float width) {
  grid cells = grid_for(app, width);
  float rows = ceilf((float)app->listing.count / (float)cells.columns);
  return HEAD_HEIGHT + FOOT_HEIGHT + 2 * FOLDER_HEIGHT + mote_maxf(rows, 1) * cells.row_height;
}

static int folder_length(const char *path) { return (int)(mote_path_name(path) - path); }

static void draw_folder(mote_app *app, const char *path) {
  int length = folder_length(path);
  const char *folder = mote_keep_format(&app->ui.frame, "%.*s", length ? length - 1 : 0, path);
  const char *name = mote_path_name(folder);
  mote_ui_label(&app->ui, mote_inset(mote_im_row(FOLDER_HEIGHT), 3, 0), MOTE_FONT_SMALL,
                MOTE_INK_FAINT, MOTE_LEFT, length && strcmp(name, ".") != 0 ? name : "This folder");
}

/* Takes its room off the right of `row`. */
static void draw_badge(mote_app *app, mote_rect *row, const mote_listed *listed) {
  if (listed->errors || listed->warnings) {
    uint32_t ink = listed->errors ? MOTE_INK_ERROR : MOTE_INK_WARNING;
    const char *count = mote_panel_count(app, listed->errors ? listed->errors : listed->warnings);
    mote_rect badge = mote_cut_right(row, mote_im_measure(MOTE_FONT_SMALL, count, 0).x + 12);
    badge = mote_inset(badge, 0, (badge.height - 16) / 2);
    mote_im_fill(badge, MOTE_INK_OVERLAY, 8);
    mote_im_fill(badge, (ink & ~0xffu) | 0x30u, 8);
    mote_ui_label(&app->ui, badge, MOTE_FONT_SMALL, ink, MOTE_CENTER, count);
    mote_ui_mark(&app->ui, mote_panel_join(app, "badge", mote_path_name(listed->path)), badge);
  }
}

static void draw_face(mote_app *app, mote_rect cell, const mote_listed *listed, bool open) {
  const char *name = mote_path_name(listed->path);
  const char *stem =
      mote_keep_format(&app->ui.frame, "%.*s", (int)(mote_path_extension(name) - name), name);
  if (app->library_as_list) {
    mote_gallery_draw_effect(app->gallery, mote_inset(mote_cut_left(&cell, LINE_HEIGHT), 2, 2),
                             listed->path);
    cell = mote_inset(cell, 6, 0);
    draw_badge(app, &cell, listed);
    mote_ui_label(&app->ui, cell, MOTE_FONT_BODY, open ? MOTE_INK_TEXT : MOTE_INK_LABEL, MOTE_LEFT,
                  stem);
    return;
  }
  mote_rect square = mote_panel_tile(app, cell, stem, open);
  mote_gallery_draw_effect(app->gallery, square, listed->path);
  mote_rect corner = mote_inset(mote_cut_top(&square, 20), 2, 0);
  draw_badge(app, &corner, listed);
}

static void draw_entry(mote_app *app, mote_rect cell, const mote_listed *listed) {
  mote_ui *ui = &app->ui;
  bool open = app->playback.path && strcmp(app->playback.path, listed->path) == 0;
  if (open && app->reveal_open_file && !mote_im_is_appearing()) {
    app->reveal_open_file = false;
    mote_im_scroll_to(mote_inset(cell, 0, -FOLDER_HEIGHT));
  }
  if (!mote_im_is_visible(cell)) {
    return;
  }
  const char *name = mote_path_name(listed->path);
  mote_im_push_id(listed->path);
  if (mote_ui_area(ui, name, cell, open ? MOTE_CONTROL_ON : MOTE_CONTROL_PLAIN) && !open) {
    mote_app_open(app, listed->path, 0);
  }
  mote_im_pop_id();
  draw_face(app, cell, listed, open);
  mote_gallery_tip(app->gallery, ui, cell, listed->path, name,
                   mote_host_message(&ui->frame, listed->path, listed->summary));
}

static void draw_entries(mote_app *app, grid cells) {
  const mote_listing *listing = &app->listing;
  const char *last = NULL;
  mote_rect row = {0};
  int filled = 0;
  for (size_t i = 0; i < listing->count; i++) {
    const char *path = listing->items[i].path;
    if (!mote_app_lists(app, &listing->items[i])) {
      continue;
    }
    int length = folder_length(path);
    if (!last || folder_length(last) != length || strncmp(last, path, (size_t)length) != 0) {
      draw_folder(app, path);
      filled = 0;
    }
    row = filled % cells.columns ? row : mote_im_row(cells.row_height);
    draw_entry(app, mote_column(row, filled++ % cells.columns, cells.columns), &listing->items[i]);
    last = path;
  }
  if (!last) {
    mote_ui_paragraph(MOTE_FONT_BODY, MOTE_INK_FAINT,
                      listing->count ? "Nothing matches." : "No effects yet.");
  }
}

static void draw_head(mote_app *app) {
  mote_im_row(2);
  mote_rect beside = mote_ui_heading(&app->ui, "Library");
  bool as_list = app->library_as_list;
  if (mote_ui_icon_button(&app->ui, "library layout", mote_cut_right(&beside, 24),
                          as_list ? MOTE_ICON_TILES : MOTE_ICON_LIST, MOTE_CONTROL_PLAIN,
                          as_list ? "Show as thumbnails" : "Show as a list")) {
    app->library_as_list = !as_list;
    app->reveal_open_file = true;
  }
  mote_ui_label(&app->ui, beside, MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_LEFT,
                mote_panel_count(app, app->listing.count));
  mote_ui_search(&app->ui, "search effects", mote_im_row(MOTE_ROW_HEIGHT), app->library_search,
                 sizeof app->library_search, "Search effects");
}

void mote_panel_browser(mote_app *app, mote_rect rect) {
  mote_rect foot = mote_cut_bottom(&rect, FOOT_HEIGHT);
  mote_im_panel_begin("browser head", mote_cut_top(&rect, HEAD_HEIGHT), MOTE_PADDING, false);
  draw_head(app);
  mote_im_panel_end();
  mote_im_panel_begin("browser", rect, MOTE_PADDING, true);
  draw_entries(app, grid_for(app, rect.width));
  mote_im_panel_end();
  mote_im_panel_begin("browser foot", foot, 0, false);
  mote_im_fill(mote_cut_bottom(&foot, 1), MOTE_INK_DIVIDER, 0);
  mote_im_panel_end();
}
