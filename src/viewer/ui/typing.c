/* Fields that take typed text. */
#include "base/vector.h"
#include "edit/values.h"
#include "viewer/ui/ui.h"

#include <stdio.h>
#include <string.h>

/* Dear ImGui moves the focus a frame or two after it is asked to. */
enum { FRAMES_TO_FOCUS = 4 };
enum { EXCERPT_BEFORE = 26, EXCERPT_LENGTH = 40 }; /* bytes of an expression round its mistake */

#define WIDEST_REFUSAL 310.0f

void mote_ui_typing_start(mote_ui *ui, const char *id, const char *text) {
  if (strlen(text) < sizeof ui->typing.text) {
    memmove(ui->typing.text, text, strlen(text) + 1);
    ui->typing.id = mote_im_id(id);
    ui->typing.frames_to_focus = FRAMES_TO_FOCUS;
    ui->typing.refusal[0] = '\0';
    ui->typing.has_fault = false;
    ui->suggestions = (mote_suggestions){0};
    ui->typing.shown = true;
  }
}

bool mote_ui_is_typing_in(mote_ui *ui, const char *id) { return ui->typing.id == mote_im_id(id); }

void mote_ui_typing_refuse(mote_ui *ui, const char *id, const char *format, ...) {
  mote_ui_typing_start(ui, id, ui->typing.text);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(ui->typing.refusal, sizeof ui->typing.refusal, format, arguments);
  va_end(arguments);
}

bool mote_ui_typing_resume(mote_ui *ui, const char *expression, int start, int end,
                           const char *message) {
  const char *found = strstr(ui->typing.text, expression);
  if (ui->typing.id || !ui->typing.entered || !found) {
    return false;
  }
  ui->typing.id = ui->typing.entered;
  ui->typing.frames_to_focus = FRAMES_TO_FOCUS;
  ui->typing.shown = ui->typing.has_fault = true;
  ui->typing.fault_start = (int)(found - ui->typing.text) + start;
  ui->typing.fault_end = (int)(found - ui->typing.text) + end;
  memcpy(ui->typing.refused, ui->typing.text, sizeof ui->typing.text);
  snprintf(ui->typing.refusal, sizeof ui->typing.refusal, "%s", message);
  return true;
}

static float mono_width(mote_ui *ui, const char *text, int length) {
  return mote_im_measure(MOTE_FONT_MONO, mote_keep_format(&ui->frame, "%.*s", length, text), 0).x;
}

/* An expression is ASCII up to its first mistake, so characters count as bytes. */
static void show_fault(mote_ui *ui) {
  int length = (int)strlen(ui->typing.refused);
  int start = ui->typing.fault_start < length ? ui->typing.fault_start : length;
  int skipped = start > EXCERPT_BEFORE ? start - EXCERPT_BEFORE : 0;
  const char *excerpt =
      mote_keep_format(&ui->frame, "%.*s", EXCERPT_LENGTH, ui->typing.refused + skipped);
  mote_rect row = mote_im_row(22);
  float left = mono_width(ui, excerpt, start - skipped);
  float right = mono_width(ui, excerpt, ui->typing.fault_end - skipped);
  mote_rect mark = {row.x + left, row.y + 16, mote_maxf(right - left, 7), 2};
  mote_im_text((mote_point){row.x, row.y}, MOTE_FONT_MONO, MOTE_INK_TEXT, excerpt, 0);
  mote_im_fill(mark, MOTE_INK_ERROR, 0);
}

static void show_refusal(mote_ui *ui, mote_rect rect) {
  float width = mote_im_measure(MOTE_FONT_BODY, ui->typing.refusal, 0).x + 2;
  mote_im_tooltip_begin_at(rect, ui->typing.has_fault ? WIDEST_REFUSAL : width);
  if (ui->typing.has_fault) {
    show_fault(ui);
  }
  mote_ui_paragraph(MOTE_FONT_BODY, MOTE_INK_ERROR, ui->typing.refusal);
  mote_im_tooltip_end();
  ui->tip.shown = true;
}

/* A long expression may take the label's room too. */
static mote_rect widened(mote_rect rect, const char *text) {
  float lacking = ceilf(mote_im_measure(MOTE_FONT_BODY, text, 0).x) + 16 - rect.width;
  float more = mote_clampf(lacking, 0, mote_maxf(rect.x - mote_im_row(0).x, 0));
  return (mote_rect){rect.x - more, rect.y, rect.width + more, rect.height};
}

const char *mote_ui_typing(mote_ui *ui, const char *id, mote_rect rect) {
  bool refused = ui->typing.refusal[0];
  ui->typing.shown = true;
  rect = widened(rect, ui->typing.text);
  mote_im_fill(rect, MOTE_INK_SUNKEN, MOTE_ROUNDING);
  mote_im_stroke(rect, refused ? MOTE_INK_ERROR : MOTE_INK_ACCENT, MOTE_ROUNDING);
  const char *before = mote_keep_format(&ui->frame, "%s", ui->typing.text);
  if (ui->typing.has_fault && ui->typing.frames_to_focus) {
    mote_im_text_select(ui->typing.fault_start, ui->typing.fault_end);
  }
  mote_typing state = mote_im_text_entry(id, rect, ui->typing.text, sizeof ui->typing.text,
                                         ui->typing.frames_to_focus == FRAMES_TO_FOCUS);
  bool suggests = state == MOTE_TYPING_ACTIVE && ui->expression.field &&
                  mote_ui_suggest(ui, rect, strcmp(before, ui->typing.text) != 0);
  if (refused && !suggests) {
    show_refusal(ui, rect);
  }
  if (state == MOTE_TYPING_ACTIVE) {
    ui->typing.frames_to_focus = 0;
    return NULL;
  }
  if (ui->typing.frames_to_focus > 0) {
    ui->typing.frames_to_focus--;
    mote_ui_wake_at(ui, ui->now);
    return NULL;
  }
  bool taken = state == MOTE_TYPING_ENTERED || (state == MOTE_TYPING_LEFT && !refused);
  ui->typing.entered = taken ? ui->typing.id : 0;
  ui->typing.id = 0;
  return taken ? mote_keep_format(&ui->frame, "%s", ui->typing.text) : NULL;
}

const char *mote_ui_text_field(mote_ui *ui, const char *id, mote_rect rect, const char *text,
                               uint32_t color, const char *hint) {
  if (mote_ui_is_typing_in(ui, id)) {
    const char *typed = mote_ui_typing(ui, id, rect);
    return typed && strcmp(typed, text) != 0 ? typed : NULL;
  }
  mote_im_fill(rect, MOTE_INK_FIELD, MOTE_ROUNDING);
  if (mote_ui_area(ui, id, rect, MOTE_CONTROL_PLAIN)) {
    mote_ui_typing_start(ui, id, text);
  }
  mote_rect inside = mote_inset(rect, 6, 0);
  mote_ui_label(ui, inside, MOTE_FONT_BODY, *text ? color : MOTE_INK_FAINT, MOTE_LEFT,
                *text ? text : hint);
  if (mote_im_hovers(rect) && mote_im_measure(MOTE_FONT_BODY, text, 0).x > inside.width) {
    mote_ui_tip(ui, rect, NULL, text, NULL);
  }
  return NULL;
}

void mote_ui_search(mote_ui *ui, const char *id, mote_rect rect, char *text, size_t size,
                    const char *hint) {
  mote_ui_mark(ui, id, rect);
  mote_im_fill(rect, MOTE_INK_SUNKEN, MOTE_ROUNDING);
  mote_rect inside = rect;
  mote_icon_draw(MOTE_ICON_SEARCH, (mote_point){rect.x + 13, mote_center(rect).y}, MOTE_INK_FAINT);
  mote_cut_left(&inside, 19);
  if (*text && mote_ui_icon_button(ui, "clear search", mote_cut_right(&inside, 22), MOTE_ICON_CROSS,
                                   MOTE_CONTROL_PLAIN, NULL)) {
    *text = '\0';
  }
  if (mote_im_text_entry(id, inside, text, size, false) == MOTE_TYPING_ACTIVE) {
    mote_im_stroke(rect, MOTE_INK_ACCENT, MOTE_ROUNDING);
  } else if (!*text) {
    mote_ui_label(ui, mote_inset(inside, 6, 0), MOTE_FONT_BODY, MOTE_INK_FAINT, MOTE_LEFT, hint);
  }
}
