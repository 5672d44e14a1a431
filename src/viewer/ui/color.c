/* A colour: a swatch, with a picker in a popup. */
#include "edit/color.h"
#include "viewer/ui/ui.h"

uint32_t mote_color_pack(const double rgba[4]) {
  uint32_t packed = 0;
  for (int i = 0; i < 4; i++) {
    packed = packed << 8 | mote_color_byte(rgba[i]);
  }
  return packed;
}

static mote_phase pick(mote_ui *ui, double rgba[4]) {
  float shown[4];
  for (int i = 0; i < 4; i++) {
    shown[i] = (float)rgba[i];
  }
  mote_rect top = mote_im_row(0);
  mote_ui_mark(ui, "picker", (mote_rect){top.x, top.y, top.width * 0.7f, top.width * 0.7f});
  mote_touch touch = mote_im_color_picker("picker", shown);
  mote_phase phase = touch.released ? MOTE_PHASE_COMMIT : MOTE_PHASE_NONE;
  for (int i = 0; i < 4 && touch.held; i++) {
    if (mote_color_byte(shown[i]) != mote_color_byte(rgba[i])) {
      rgba[i] = mote_color_byte(shown[i]) / 255.0;
      phase = MOTE_PHASE_PREVIEW;
    }
  }
  mote_im_row(8);
  const char *typed = mote_ui_text_field(ui, "hex", mote_im_row(MOTE_ROW_HEIGHT - 2),
                                         mote_color_hex(rgba).text, MOTE_INK_TEXT, "");
  if (typed && mote_hex_color_parse(typed + (*typed == '#'), rgba)) {
    phase = MOTE_PHASE_COMMIT;
  } else if (typed) {
    mote_ui_typing_refuse(ui, "hex", "Enter #rgb, #rrggbb or #rrggbbaa");
  }
  return phase;
}

mote_phase mote_ui_color(mote_ui *ui, const char *id, mote_rect rect, double rgba[4]) {
  mote_touch touch = mote_im_touch(id, rect, false);
  mote_ui_mark(ui, id, rect);
  if (touch.clicked) {
    mote_im_popup_open(id);
  }
  uint32_t color = mote_color_pack(rgba);
  if (rgba[3] < 1) {
    mote_rect half = mote_inset(rect, 1, 1);
    mote_im_fill(mote_cut_left(&half, half.width / 2), color | 0xffu, 0);
    mote_ui_chequers(half);
    mote_im_fill(half, color, 0);
  } else {
    mote_im_fill(rect, color, MOTE_ROUNDING);
  }
  mote_im_stroke(rect, touch.hovered ? MOTE_INK_LABEL : MOTE_INK_BORDER, MOTE_ROUNDING);
  mote_phase phase = MOTE_PHASE_NONE;
  if (mote_im_popup_begin(id, rect, 240)) {
    phase = pick(ui, rgba);
    mote_im_popup_end();
  }
  return phase;
}
