/* Offers the files that a key may name: images, models and effects as thumbnails, the rest as a
 * list. */
#include "base/builtins.h"
#include "base/path.h"
#include "project/gather.h"
#include "viewer/panels/panels.h"

#include <string.h>

#define IMAGE_TILE 68.0f
#define EFFECT_TILE 84.0f

/* Where the next tile goes. */
typedef struct shelf {
  mote_rect row;
  int columns, filled;
} shelf;

void mote_picker_clear(mote_app *app) {
  mote_file_list_stop(app->picker.file_list);
  memset(&app->picker, 0, sizeof app->picker);
}

static const char *short_name(mote_app *app, const char *name) {
  const char *stem = mote_starts_with(name, MOTE_BUILTIN_PREFIX)
                         ? name + strlen(MOTE_BUILTIN_PREFIX)
                         : mote_path_stem(&app->ui.frame, name);
  return stem ? stem : name;
}

static const char *full_name(const mote_file_list_item *item) {
  return item->needs_copy ? mote_path_name(item->name) : item->name;
}

static bool draw_tile(mote_app *app, mote_file_kind kind, const mote_file_list_item *item,
                      shelf *tiles, bool chosen) {
  mote_ui *ui = &app->ui;
  if (tiles->filled % tiles->columns == 0) {
    tiles->row = mote_im_row(roundf(mote_im_row_width() / (float)tiles->columns) + 15);
  }
  mote_rect cell = mote_column(tiles->row, tiles->filled++ % tiles->columns, tiles->columns);
  if (!mote_im_is_visible(cell)) {
    return false;
  }
  mote_im_push_id(item->path);
  bool clicked =
      mote_ui_area(ui, full_name(item), cell, chosen ? MOTE_CONTROL_ON : MOTE_CONTROL_PLAIN);
  mote_im_pop_id();
  mote_rect square = mote_panel_tile(app, cell, short_name(app, item->name), chosen);
  if (kind != MOTE_FILE_IMAGE) {
    mote_gallery_draw_effect(app->gallery, square, item->path);
    mote_gallery_tip(app->gallery, ui, cell, item->path, full_name(item), item->description);
  } else {
    mote_im_fill(square, MOTE_INK_SUNKEN, MOTE_ROUNDING);
    mote_ui_tip(ui, cell, NULL, full_name(item), NULL);
  }
  if (item->pixels) {
    mote_gallery_draw_pixels(app->gallery, mote_inset(square, 3, 3), item->id, item->pixels,
                             MOTE_SWATCH_SIDE);
  }
  if (clicked) {
    mote_im_popup_close();
  }
  return clicked;
}

static bool draw_line(mote_app *app, const mote_file_list_item *item, bool chosen) {
  mote_im_push_id(item->name);
  bool clicked = mote_ui_menu_item(&app->ui, short_name(app, item->name), NULL, chosen);
  mote_rect below = mote_im_row(0);
  mote_ui_tip(&app->ui, (mote_rect){below.x, below.y - 24, below.width, 24}, NULL, full_name(item),
              NULL);
  mote_im_pop_id();
  return clicked;
}

static void draw_origin(mote_app *app, const mote_file_list_item *item) {
  static const char *const titles[] = {"Built in", "Near this file", "Library"};
  mote_rect row = mote_inset(mote_im_row(22), 4, 0);
  mote_ui_label(&app->ui, row, MOTE_FONT_SMALL, MOTE_INK_LABEL, MOTE_LEFT, titles[item->origin]);
  if (item->needs_copy) {
    mote_ui_label(&app->ui, row, MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_RIGHT,
                  "copied beside this file");
  }
}

/* Whoever changes a tiling pattern most likely wants another, so those then come first. */
static int index_shown_at(int place, const char *current) {
#define PATH_OF(name, ...) MOTE_BUILTIN_PREFIX #name,
  static const char *const pictures[] = {MOTE_BUILTIN_PICTURES(PATH_OF)};
  static const char *const patterns[] = {MOTE_BUILTIN_PATTERNS(PATH_OF)};
  int first = (int)MOTE_COUNT_OF(pictures), count = first + (int)MOTE_COUNT_OF(patterns);
  for (size_t i = 0; i < MOTE_COUNT_OF(patterns) && place < count; i++) {
    if (strcmp(patterns[i], current) == 0) {
      return (place + first) % count;
    }
  }
  return place;
}

static void report_copy(mote_app *app, const char *copy, size_t written) {
  if (written > 1) {
    mote_app_say(app, "Copied %s beside this file, with %zu that it needs", copy, written - 1);
  } else if (written) {
    mote_app_say(app, "Copied %s beside this file", copy);
  }
}

/* What the effect is to write for an item. NULL, after saying why, if it could not be copied. */
static const char *take(mote_app *app, const mote_file_list_item *item) {
  mote_arena *frame = &app->ui.frame;
  app->picker.chosen = item;
  if (!item->needs_copy) {
    return item->name;
  }
  const char *folder = mote_path_folder(frame, app->playback.path);
  mote_gathering gathering = {.folder = folder ? folder : ".",
                              .options = app->loading,
                              .reserved = mote_path_name(app->playback.path)};
  const char *copy = mote_gather(&gathering, item->path);
  if (copy) {
    copy = mote_keep_format(frame, "%s", copy);
    report_copy(app, copy, gathering.written.count);
  } else {
    mote_app_say(app, "Nothing was picked: %s", gathering.error);
  }
  mote_gathering_clear(&gathering);
  return copy;
}

static bool is_sought(mote_app *app, const mote_file_list_item *item) {
  const char *search = app->picker.search;
  return !*search || mote_ui_matches(short_name(app, item->name), search) ||
         mote_ui_matches(item->description, search);
}

const char *mote_picker_choose(mote_app *app, mote_file_kind kind, const char *current) {
  if (mote_im_is_appearing() || !app->picker.file_list) {
    mote_picker_clear(app);
    app->picker.file_list = mote_file_list_start(kind, app->playback.path, mote_window_wake);
  }
  bool as_tiles = kind == MOTE_FILE_IMAGE || kind == MOTE_FILE_MODEL || kind == MOTE_FILE_EFFECT;
  float top = mote_im_row(0).y;
  if (as_tiles) {
    mote_ui_search(&app->ui, "search files", mote_im_row(MOTE_ROW_HEIGHT - 2), app->picker.search,
                   sizeof app->picker.search, "Search");
  }
  float tile = kind == MOTE_FILE_EFFECT ? EFFECT_TILE : IMAGE_TILE;
  shelf tiles = {.columns = (int)mote_maxf(roundf(mote_im_row_width() / tile), 1)};
  const mote_file_list_item *item, *last = NULL, *chosen = NULL;
  for (int i = 0;
       (item = mote_file_list_at(app->picker.file_list, index_shown_at(i, current))) != NULL; i++) {
    if (!is_sought(app, item)) {
      continue;
    }
    if (!last || last->origin != item->origin) {
      draw_origin(app, item);
      tiles.filled = 0;
    }
    bool is_current = strcmp(item->name, current) == 0;
    if (as_tiles ? draw_tile(app, kind, item, &tiles, is_current)
                 : draw_line(app, item, is_current)) {
      chosen = item;
    }
    last = item;
  }
  if (!last) {
    mote_ui_paragraph(MOTE_FONT_BODY, MOTE_INK_FAINT,
                      *app->picker.search ? "Nothing matches." : "No files nearby.");
  }
  /* A long list has its full size from the start, or it would move under the pointer as it fills.
   */
  if (as_tiles) {
    mote_im_row(mote_maxf(top + MOTE_TALLEST_POPUP - mote_im_row(0).y, 0));
  }
  app->picker.chosen = NULL;
  return chosen ? take(app, chosen) : NULL;
}

const char *mote_picker_grid(mote_app *app, const char *name) {
  const mote_file_list_item *item = app->picker.chosen;
  for (int i = 0; !item && mote_file_list_at(app->picker.file_list, i); i++) {
    const mote_file_list_item *listed = mote_file_list_at(app->picker.file_list, i);
    item = strcmp(listed->name, name) == 0 ? listed : NULL;
  }
  return item && item->columns
             ? mote_keep_format(&app->ui.frame, "[%d, %d]", item->columns, item->rows)
             : NULL;
}
