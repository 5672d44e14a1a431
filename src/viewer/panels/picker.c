/* Offers the files that a key may name: images as thumbnails, the rest as a list. */
#include "base/builtins.h"
#include "base/path.h"
#include "gl/api.h"
#include "viewer/panels/panels.h"

#include <string.h>

enum { COLUMNS = 5 };

void mote_picker_clear(mote_app *app) {
  mote_file_list_stop(app->picker.file_list);
  glDeleteTextures(MOTE_FILE_LIST_CAPACITY, app->picker.textures);
  memset(&app->picker, 0, sizeof app->picker);
}

static unsigned upload(const uint8_t *pixels) {
  GLuint texture;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, MOTE_THUMBNAIL_SIDE, MOTE_THUMBNAIL_SIDE, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, pixels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;
}

static const char *short_name(mote_app *app, const char *name) {
  const char *stem = mote_starts_with(name, MOTE_BUILTIN_PREFIX)
                         ? name + strlen(MOTE_BUILTIN_PREFIX)
                         : mote_path_stem(&app->ui.frame, name);
  return stem ? stem : name;
}

static bool draw_tile(mote_app *app, int index, const mote_file_list_item *item, mote_rect cell,
                      bool chosen) {
  mote_ui *ui = &app->ui;
  bool clicked = mote_ui_area(ui, item->name, cell, chosen ? MOTE_CONTROL_ON : MOTE_CONTROL_PLAIN);
  mote_ui_tip(ui, cell, NULL, item->name, NULL);
  mote_ui_label(ui, mote_inset(mote_cut_bottom(&cell, 16), 1, 0), MOTE_FONT_SMALL,
                chosen ? MOTE_INK_ACCENT : MOTE_INK_LABEL, MOTE_CENTER,
                short_name(app, item->name));
  cell = mote_inset(cell, 3, 3);
  mote_im_fill(cell, MOTE_INK_SUNKEN, MOTE_ROUNDING);
  unsigned *texture = &app->picker.textures[index];
  if (item->pixels && mote_im_is_visible(cell)) {
    *texture = *texture ? *texture : upload(item->pixels);
    mote_im_image(mote_inset(cell, 3, 3), *texture);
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
  mote_ui_tip(&app->ui, (mote_rect){below.x, below.y - 24, below.width, 24}, NULL, item->name,
              NULL);
  mote_im_pop_id();
  return clicked;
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

const char *mote_picker_choose(mote_app *app, mote_file_list_kind kind, const char *current) {
  if (mote_im_is_appearing() || !app->picker.file_list) {
    mote_picker_clear(app);
    app->picker.file_list = mote_file_list_start(kind, app->playback.path, mote_window_wake);
  }
  const char *chosen = NULL;
  const mote_file_list_item *item;
  mote_rect row = {0};
  float top = mote_im_row(0).y;
  for (int i = 0;
       (item = mote_file_list_at(app->picker.file_list, index_shown_at(i, current))) != NULL; i++) {
    bool is_current = strcmp(item->name, current) == 0;
    if (kind == MOTE_FILE_LIST_IMAGES && i % COLUMNS == 0) {
      row = mote_im_row(roundf(mote_im_row_width() / COLUMNS) + 14);
    }
    if (kind == MOTE_FILE_LIST_IMAGES
            ? draw_tile(app, index_shown_at(i, current), item,
                        mote_column(row, i % COLUMNS, COLUMNS), is_current)
            : draw_line(app, item, is_current)) {
      chosen = item->name;
    }
  }
  if (!mote_file_list_at(app->picker.file_list, 0)) {
    mote_ui_paragraph(MOTE_FONT_BODY, MOTE_INK_FAINT, "No files nearby.");
  }
  /* A long list has its full size from the start, or it would move under the pointer as it fills.
   */
  if (kind == MOTE_FILE_LIST_IMAGES || kind == MOTE_FILE_LIST_EFFECTS) {
    mote_im_row(mote_maxf(top + MOTE_TALLEST_POPUP - mote_im_row(0).y, 0));
  }
  return chosen;
}

const char *mote_picker_grid(mote_app *app, const char *name) {
  const mote_file_list_item *item;
  for (int i = 0; (item = mote_file_list_at(app->picker.file_list, i)) != NULL; i++) {
    if (item->columns && strcmp(item->name, name) == 0) {
      return mote_keep_format(&app->ui.frame, "[%d, %d]", item->columns, item->rows);
    }
  }
  return NULL;
}
