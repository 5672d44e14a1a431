/* The list of names under a field in which an expression is being typed. The field keeps the
 * keyboard, so the keys and clicks that are meant for the list are taken out before it sees them.
 */
#include "base/vector.h"
#include "edit/values.h"
#include "viewer/ui/ui.h"

#include <string.h>

#define LIST_WIDTH 310.0f
#define LINE_HEIGHT 21.0f

enum { MOST_LINES = 8 };

static bool holds(mote_rect rect, mote_point at) {
  return at.x >= rect.x && at.x < rect.x + rect.width && at.y >= rect.y &&
         at.y < rect.y + rect.height;
}

static void take_key(mote_suggestions *list, mote_im_input *input) {
  mote_im_key key = input->key;
  int step = (key == MOTE_IM_KEY_DOWN) - (key == MOTE_IM_KEY_UP);
  if (!list->count) {
    list->open |= step != 0;
    return;
  }
  if (step) {
    list->selected = (list->selected + step + list->count) % list->count;
    list->enter_accepts = true;
  } else if (key == MOTE_IM_KEY_TAB || (key == MOTE_IM_KEY_ENTER && list->enter_accepts)) {
    list->accepted = true;
  } else if (key == MOTE_IM_KEY_ESCAPE) {
    list->open = false;
  } else {
    return;
  }
  input->key = MOTE_IM_KEY_NONE;
}

static void take_pointer(mote_suggestions *list, mote_im_input *input) {
  bool down = input->buttons[MOTE_BUTTON_LEFT];
  if (list->count && holds(list->rect, input->pointer)) {
    if (down && !list->holds_button) {
      list->selected = list->first + (int)((input->pointer.y - list->rect.y) / LINE_HEIGHT);
      list->accepted = list->holds_button = true;
    }
    list->selected =
        (int)mote_clampf((float)list->selected - input->wheel, 0, (float)list->count - 1);
    input->wheel = 0;
  }
  list->holds_button &= down;
  input->buttons[MOTE_BUTTON_LEFT] &= !list->holds_button;
}

void mote_ui_suggestions_take_input(mote_ui *ui) {
  mote_suggestions *list = &ui->suggestions;
  if (!ui->typing.id) {
    *list = (mote_suggestions){.holds_button = list->holds_button};
  }
  take_key(list, &ui->input);
  take_pointer(list, &ui->input);
}

static void draw_line(mote_ui *ui, mote_rect row, const mote_offered_name *name, bool selected) {
  static const uint32_t inks[] = {
      [MOTE_NAME_PART] = MOTE_INK_TEXT,       [MOTE_NAME_LAYER] = MOTE_INK_WARNING,
      [MOTE_NAME_VAR] = MOTE_INK_GOOD,        [MOTE_NAME_PARAM] = MOTE_INK_ACCENT,
      [MOTE_NAME_WORD] = MOTE_INK_TEXT,       [MOTE_NAME_VARIABLE] = MOTE_INK_TEXT,
      [MOTE_NAME_FUNCTION] = MOTE_INK_FORMULA};
  if (selected || holds(row, ui->input.pointer)) {
    mote_im_fill(row, selected ? MOTE_INK_SELECTION : MOTE_INK_HOVER, MOTE_ROUNDING);
  }
  mote_ui_mark(ui, mote_keep_format(&ui->frame, "suggestion %s", name->name), row);
  row = mote_inset(row, 5, 0);
  float width = mote_ui_label(ui, row, MOTE_FONT_BODY, inks[name->kind], MOTE_LEFT, name->name);
  mote_cut_left(&row, mote_maxf(width + 10, 78));
  if (name->kind >= MOTE_NAME_LAYER && name->kind <= MOTE_NAME_PARAM) {
    mote_ui_label(ui, mote_cut_right(&row, 38), MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_RIGHT,
                  mote_name_kind_title(name->kind));
  }
  mote_ui_label(ui, row, MOTE_FONT_SMALL, selected ? MOTE_INK_LABEL : MOTE_INK_FAINT, MOTE_LEFT,
                mote_ui_plain(ui, name->help));
}

static void draw_list(mote_ui *ui, mote_rect field, const mote_completion *found) {
  mote_suggestions *list = &ui->suggestions;
  int lines = list->count < MOST_LINES ? list->count : MOST_LINES;
  list->first = (int)mote_clampf((float)list->first, (float)(list->selected - lines + 1),
                                 (float)list->selected);
  list->first = (int)mote_clampf((float)list->first, 0, (float)(list->count - lines));
  float height = LINE_HEIGHT * (float)(lines + (found->usage != NULL) + (lines > 0)) + 22;
  if (field.y + field.height + height > ui->input.height ||
      (ui->expression.lists_above && field.y > height)) {
    field.y -= field.height + height;
  }
  mote_im_tooltip_begin_at(field, LIST_WIDTH);
  if (found->usage) {
    mote_ui_label(ui, mote_inset(mote_im_row(LINE_HEIGHT), 5, 0), MOTE_FONT_MONO, MOTE_INK_FORMULA,
                  MOTE_LEFT, found->usage);
  }
  list->rect = mote_im_row(0);
  list->rect.height = LINE_HEIGHT * (float)lines;
  for (int i = list->first; i < list->first + lines; i++) {
    draw_line(ui, mote_im_row(LINE_HEIGHT), &found->items[i], i == list->selected);
  }
  if (lines) {
    mote_rect foot = mote_inset(mote_im_row(LINE_HEIGHT), 5, 0);
    foot.y += 3;
    mote_ui_label(ui, foot, MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_LEFT, "Tab takes it");
    mote_ui_label(ui, foot, MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_RIGHT,
                  mote_keep_format(&ui->frame, "%d of %d", list->selected + 1, list->count));
  }
  mote_im_tooltip_end();
  ui->tip.shown = true;
}

bool mote_ui_suggest(mote_ui *ui, mote_rect field, bool edited) {
  mote_suggestions *list = &ui->suggestions;
  const char *text = ui->typing.text;
  size_t caret = mote_im_text_caret();
  mote_completion found =
      mote_complete(&ui->frame, &ui->expression.place, ui->expression.field, text, caret);
  if (edited || caret != list->caret) {
    bool in_name = caret > found.start || (caret > 0 && text[caret - 1] == '.');
    list->open = edited && in_name && !list->took_whole;
    list->selected = list->first = 0;
    list->enter_accepts = !found.is_whole;
    list->took_whole = false;
    list->caret = caret;
  }
  bool is_done = found.count == 1 && found.is_whole;
  list->count = list->open && !is_done ? (int)found.count : 0;
  list->selected = list->selected < list->count ? list->selected : 0;
  if (list->accepted && list->count) {
    const char *insert = found.items[list->selected].insert;
    mote_im_text_replace(found.start, found.end, insert);
    list->took_whole = !mote_ends_with(insert, ".");
    list->open = false;
    list->count = 0;
    mote_ui_wake_at(ui, ui->now);
  }
  list->accepted = false;
  bool shows = list->count || (found.usage && !ui->typing.refusal[0]);
  if (shows) {
    draw_list(ui, field, &found);
  }
  return shows;
}
