/* Frames, rectangles, text and buttons. */
#include "viewer/ui/ui.h"

#include "base/vector.h"
#include "edit/values.h"

#include <string.h>

#define TIP_DELAY 0.5
#define TIP_WIDTH 290.0f
#define COLUMN_GAP 3.0f

enum { LONGEST_LABEL = 400 }; /* bytes worth measuring */

void mote_ui_begin(mote_ui *ui, const mote_im_input *input, double now) {
  ui->input = *input;
  ui->now = now;
  ui->wake_at = INFINITY;
  ui->tip.shown = ui->typing.shown = false;
  if (input->buttons[MOTE_BUTTON_LEFT] || input->buttons[MOTE_BUTTON_RIGHT]) {
    ui->tip.clicked = input->pointer;
  }
  mote_ui_suggestions_take_input(ui);
  mote_im_begin_frame(&ui->input);
}

void mote_ui_end(mote_ui *ui) {
  if (!ui->tip.shown) {
    ui->tip.rect = (mote_rect){0};
  }
  if (!ui->typing.shown) {
    ui->typing.id = 0;
  }
  mote_im_end_frame();
  mote_arena_destroy(&ui->frame);
  ui->frame = (mote_arena){0};
}

void mote_ui_wake_at(mote_ui *ui, double time) { ui->wake_at = fmin(ui->wake_at, time); }

void mote_ui_mark(mote_ui *ui, const char *name, mote_rect rect) {
  if (ui->marks && mote_im_is_visible(rect)) {
    float scale = ui->input.scale;
    mote_text_printf(ui->marks, "[%s] %d %d %d %d\n", name, (int)(rect.x * scale),
                     (int)(rect.y * scale), (int)(rect.width * scale), (int)(rect.height * scale));
  }
}

mote_rect mote_cut_left(mote_rect *rect, float width) {
  width = mote_clampf(width, 0, rect->width);
  rect->x += width;
  rect->width -= width;
  return (mote_rect){rect->x - width, rect->y, width, rect->height};
}

mote_rect mote_cut_right(mote_rect *rect, float width) {
  width = mote_clampf(width, 0, rect->width);
  rect->width -= width;
  return (mote_rect){rect->x + rect->width, rect->y, width, rect->height};
}

mote_rect mote_cut_top(mote_rect *rect, float height) {
  height = mote_clampf(height, 0, rect->height);
  rect->y += height;
  rect->height -= height;
  return (mote_rect){rect->x, rect->y - height, rect->width, height};
}

mote_rect mote_cut_bottom(mote_rect *rect, float height) {
  height = mote_clampf(height, 0, rect->height);
  rect->height -= height;
  return (mote_rect){rect->x, rect->y + rect->height, rect->width, height};
}

mote_rect mote_inset(mote_rect rect, float x, float y) {
  return (mote_rect){rect.x + x, rect.y + y, mote_maxf(rect.width - 2 * x, 0),
                     mote_maxf(rect.height - 2 * y, 0)};
}

mote_rect mote_column(mote_rect rect, int index, int count) {
  float pitch = (rect.width + COLUMN_GAP) / (float)count;
  float left = roundf(pitch * (float)index);
  float right = roundf(pitch * (float)(index + 1)) - COLUMN_GAP;
  return (mote_rect){rect.x + left, rect.y, right - left, rect.height};
}

mote_point mote_center(mote_rect rect) {
  return (mote_point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static const char *shorten(mote_ui *ui, mote_font font, const char *text, float width) {
  size_t length = strcspn(text, "\r\n");
  if (!text[length] && length < LONGEST_LABEL && mote_im_measure(font, text, 0).x <= width) {
    return text;
  }
  const char *best = "";
  size_t low = 0;
  size_t high = length < LONGEST_LABEL ? length : LONGEST_LABEL;
  while (low < high) {
    size_t middle = (low + high + 1) / 2;
    size_t cut = middle;
    while (cut > 0 && (text[cut] & 0xc0) == 0x80) {
      cut--;
    }
    const char *candidate = mote_keep_format(&ui->frame, "%.*s…", (int)cut, text);
    if (mote_im_measure(font, candidate, 0).x <= width) {
      best = candidate;
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return best;
}

float mote_ui_label(mote_ui *ui, mote_rect rect, mote_font font, uint32_t color, mote_align align,
                    const char *text) {
  if (!mote_im_is_visible(rect)) {
    return 0;
  }
  text = shorten(ui, font, text, rect.width);
  mote_point size = mote_im_measure(font, text, 0);
  mote_point at = {roundf(rect.x + (rect.width - size.x) * (float)align / 2),
                   floorf(rect.y + (rect.height - size.y) / 2)};
  mote_im_text(at, font, color, text, 0);
  return size.x;
}

void mote_ui_paragraph(mote_font font, uint32_t color, const char *text) {
  float width = mote_maxf(mote_im_row_width(), 40);
  mote_rect row = mote_im_row(mote_im_measure(font, text, width).y + 4);
  mote_im_text((mote_point){row.x, row.y + 2}, font, color, text, width);
}

mote_rect mote_ui_heading(mote_ui *ui, const char *title) {
  mote_rect row = mote_im_row(30);
  mote_cut_left(&row,
                mote_ui_label(ui, row, MOTE_FONT_STRONG, MOTE_INK_TEXT, MOTE_LEFT, title) + 8);
  return mote_inset(row, 0, 3);
}

void mote_ui_rule(void) {
  mote_rect row = mote_im_row(8);
  mote_im_fill((mote_rect){row.x, row.y + 5, row.width, 1}, MOTE_INK_RULE, 0);
}

const char *mote_ui_plain(mote_ui *ui, const char *text) {
  mote_text plain = {0};
  for (; *text; text++) {
    if (*text != '`') {
      mote_text_add_char(&plain, *text);
    }
  }
  return mote_keep(&ui->frame, &plain);
}

bool mote_ui_tip_begin(mote_ui *ui, mote_rect rect, float width) {
  mote_point at = ui->input.pointer;
  bool just_clicked = hypotf(at.x - ui->tip.clicked.x, at.y - ui->tip.clicked.y) < 4;
  if (ui->tip.shown || just_clicked || !mote_im_hovers(rect)) {
    return false;
  }
  ui->tip.shown = true;
  if (rect.x != ui->tip.rect.x || rect.y != ui->tip.rect.y) {
    ui->tip.rect = rect;
    ui->tip.since = ui->now;
  }
  double due = ui->tip.since + TIP_DELAY;
  if (ui->now < due) {
    mote_ui_wake_at(ui, due);
    return false;
  }
  mote_im_tooltip_begin(width);
  if (mote_im_is_appearing()) {
    mote_ui_wake_at(ui, ui->now);
  }
  return true;
}

void mote_ui_tip(mote_ui *ui, mote_rect rect, const char *title, const char *text,
                 const char *footer) {
  if (!text || !mote_im_hovers(rect)) {
    return;
  }
  text = mote_ui_plain(ui, text);
  float width = mote_im_measure(MOTE_FONT_BODY, text, 0).x + 2;
  if (!mote_ui_tip_begin(ui, rect, title || footer ? TIP_WIDTH : mote_minf(width, TIP_WIDTH))) {
    return;
  }
  if (title) {
    mote_ui_paragraph(MOTE_FONT_STRONG, MOTE_INK_TEXT, title);
  }
  mote_ui_paragraph(MOTE_FONT_BODY, title ? MOTE_INK_LABEL : MOTE_INK_TEXT, text);
  if (footer) {
    mote_ui_paragraph(MOTE_FONT_SMALL, MOTE_INK_FAINT, mote_ui_plain(ui, footer));
  }
  mote_im_tooltip_end();
}

bool mote_ui_matches(const char *text, const char *search) {
  for (;; text++) {
    size_t i = 0;
    while (search[i] && (mote_to_lower(text[i]) == mote_to_lower(search[i]) ||
                         (search[i] == ' ' && text[i] == '_'))) {
      i++;
    }
    if (!search[i] || !*text) {
      return !search[i];
    }
  }
}

bool mote_ui_area(mote_ui *ui, const char *id, mote_rect rect, mote_control_state state) {
  mote_touch touch = mote_im_touch(id, rect, false);
  mote_ui_mark(ui, id, rect);
  if (state == MOTE_CONTROL_ON) {
    mote_im_fill(rect, MOTE_INK_SELECTION, MOTE_ROUNDING);
  }
  if (touch.hovered && state != MOTE_CONTROL_DISABLED) {
    mote_im_fill(rect, MOTE_INK_HOVER, MOTE_ROUNDING);
  }
  return touch.clicked && state != MOTE_CONTROL_DISABLED;
}

static uint32_t ink_of(mote_control_state state) {
  static const uint32_t inks[] = {MOTE_INK_LABEL, MOTE_INK_ACCENT, MOTE_INK_DISABLED};
  return inks[state];
}

bool mote_ui_icon_button(mote_ui *ui, const char *id, mote_rect rect, mote_icon icon,
                         mote_control_state state, const char *tip) {
  bool clicked = mote_ui_area(ui, id, rect, state);
  mote_icon_draw(icon, mote_center(rect), ink_of(state));
  mote_ui_tip(ui, rect, NULL, tip, NULL);
  return clicked;
}

bool mote_ui_text_button(mote_ui *ui, mote_rect rect, const char *text, mote_control_state state) {
  bool clicked = mote_ui_area(ui, text, rect, state);
  mote_ui_label(ui, rect, MOTE_FONT_BODY, ink_of(state), MOTE_CENTER, text);
  return clicked;
}

bool mote_ui_checkbox(mote_ui *ui, const char *id, mote_rect rect, bool on) {
  mote_rect box = {rect.x, floorf(mote_center(rect).y - 8), 16, 16};
  mote_touch touch = mote_im_touch(id, mote_inset(box, -3, -3), false);
  mote_ui_mark(ui, id, box);
  uint32_t off = touch.hovered ? MOTE_INK_FIELD_HOVER : MOTE_INK_FIELD;
  mote_im_fill(box, on ? MOTE_INK_ACCENT : off, MOTE_ROUNDING);
  if (on) {
    mote_icon_draw(MOTE_ICON_CHECK, mote_center(box), MOTE_INK_SUNKEN);
  } else {
    mote_im_stroke(box, MOTE_INK_BORDER, MOTE_ROUNDING);
  }
  return touch.clicked;
}

bool mote_ui_dropdown_begin(mote_ui *ui, const char *id, mote_rect rect, const char *text,
                            bool faint, float width) {
  mote_im_fill(rect, MOTE_INK_FIELD, MOTE_ROUNDING);
  if (mote_ui_area(ui, id, rect, MOTE_CONTROL_PLAIN)) {
    mote_im_popup_open(id);
  }
  mote_rect inside = rect;
  mote_icon_draw(MOTE_ICON_DOWN, mote_center(mote_cut_right(&inside, 20)), MOTE_INK_FAINT);
  mote_cut_left(&inside, 7);
  mote_ui_label(ui, inside, MOTE_FONT_BODY, faint ? MOTE_INK_FAINT : MOTE_INK_TEXT, MOTE_LEFT,
                text);
  return mote_im_popup_begin(id, rect, mote_maxf(width, rect.width));
}

bool mote_ui_menu_item(mote_ui *ui, const char *text, const char *help, bool chosen) {
  float width = mote_im_row_width() - 12;
  help = help ? mote_ui_plain(ui, help) : NULL;
  float extra = help ? mote_im_measure(MOTE_FONT_SMALL, help, width).y + 1 : 0;
  mote_rect row = mote_im_row(MOTE_ROW_HEIGHT - 2 + extra);
  bool clicked = mote_ui_area(ui, text, row, chosen ? MOTE_CONTROL_ON : MOTE_CONTROL_PLAIN);
  row = mote_inset(row, 6, 0);
  mote_ui_label(ui, mote_cut_top(&row, MOTE_ROW_HEIGHT - 2), MOTE_FONT_BODY,
                chosen ? MOTE_INK_ACCENT : MOTE_INK_TEXT, MOTE_LEFT, text);
  if (help) {
    mote_im_text((mote_point){row.x, row.y - 4}, MOTE_FONT_SMALL, MOTE_INK_FAINT, help, width);
  }
  if (clicked) {
    mote_im_popup_close();
  }
  return clicked;
}

void mote_ui_chequers(mote_rect rect) {
  const float side = 5.5f;
  mote_im_fill(rect, 0x3a3a3affu, 0);
  for (int row = 0; (float)row * side < rect.height; row++) {
    for (int column = row % 2; (float)column * side < rect.width; column += 2) {
      float x = (float)column * side;
      float y = (float)row * side;
      mote_im_fill((mote_rect){rect.x + x, rect.y + y, mote_minf(side, rect.width - x),
                               mote_minf(side, rect.height - y)},
                   0x595959ffu, 0);
    }
  }
}
