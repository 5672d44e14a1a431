/* The controls that the panels are made of, drawn through im.h. */
#ifndef MOTE_VIEWER_UI_UI_H
#define MOTE_VIEWER_UI_UI_H

#include "edit/completion.h"
#include "viewer/ui/icons.h"
#include "viewer/ui/theme.h"

enum { MOTE_UI_TEXT_SIZE = 4200 }; /* holds the longest expression */

/* The list of names under the field that is being typed in. */
typedef struct mote_suggestions {
  bool open;
  int count, first, selected; /* as last drawn; the count is 0 while nothing is listed */
  mote_rect rect;
  size_t caret;
  bool accepted, took_whole;
  bool enter_accepts; /* and does not enter the text, since a name is half typed */
  bool holds_button;  /* the press began on the list */
} mote_suggestions;

/* What the controls remember between frames. They are immediate-mode, so this is little: the one
 * drag, the one text field and the one tooltip that can be active at a time. */
typedef struct mote_ui {
  mote_im_input input;
  double now;
  double wake_at;   /* when to draw again though nothing happens; infinite for never */
  mote_arena frame; /* emptied each frame */
  mote_text *marks; /* or NULL: gets a line for each named control */
  struct {
    mote_point from, last;
    double position;
    double low, high;
    bool moved;
  } drag;
  struct {
    uint32_t id;
    uint32_t entered; /* the field whose text was last taken */
    int frames_to_focus;
    bool shown;
    char text[MOTE_UI_TEXT_SIZE];
    char refusal[300];
    /* The part of the text that the refusal is about. */
    bool has_fault;
    int fault_start, fault_end;
    char refused[MOTE_UI_TEXT_SIZE];
  } typing;
  struct {
    const mote_field *field; /* NULL unless the field being drawn takes an expression */
    mote_key_place place;
    bool lists_above; /* what is under the field is to stay in sight */
  } expression;
  mote_suggestions suggestions;
  struct {
    mote_rect rect;
    mote_point clicked; /* no tip is shown until the pointer moves on from here */
    double since;
    bool shown;
  } tip;
} mote_ui;

void mote_ui_begin(mote_ui *ui, const mote_im_input *input, double now);
void mote_ui_end(mote_ui *ui);
void mote_ui_wake_at(mote_ui *ui, double time);
/* Notes where a control is, for a program that drives the window. */
void mote_ui_mark(mote_ui *ui, const char *name, mote_rect rect);

/* ---- Rectangles ---- */

/* These take a strip off one side of `rect`. */
mote_rect mote_cut_left(mote_rect *rect, float width);
mote_rect mote_cut_right(mote_rect *rect, float width);
mote_rect mote_cut_top(mote_rect *rect, float height);
mote_rect mote_cut_bottom(mote_rect *rect, float height);
mote_rect mote_inset(mote_rect rect, float x, float y);
/* One of `count` equal columns, a small gap apart. */
mote_rect mote_column(mote_rect rect, int index, int count);
mote_point mote_center(mote_rect rect);

/* ---- Text ---- */

typedef enum mote_align { MOTE_LEFT, MOTE_CENTER, MOTE_RIGHT } mote_align;

/* One line, shortened to fit. Returns its width. */
float mote_ui_label(mote_ui *ui, mote_rect rect, mote_font font, uint32_t color, mote_align align,
                    const char *text);
/* Wrapped, in a row of its own. */
void mote_ui_paragraph(mote_font font, uint32_t color, const char *text);
/* A row with a section's title. Returns the room to its right. */
mote_rect mote_ui_heading(mote_ui *ui, const char *title);
void mote_ui_rule(void);
/* Shows a tip once the pointer has rested in `rect`. `title` and `footer` may be NULL. */
void mote_ui_tip(mote_ui *ui, mote_rect rect, const char *title, const char *text,
                 const char *footer);
/* The same for a tip that the caller fills. End it, as a tooltip, only if this gave true. */
bool mote_ui_tip_begin(mote_ui *ui, mote_rect rect, float width);
/* Without the backticks that mark code in help. */
const char *mote_ui_plain(mote_ui *ui, const char *text);
/* Ignores the case of ASCII letters. */
bool mote_ui_matches(const char *text, const char *search);

/* ---- Buttons. Each returns whether it was clicked ---- */

typedef enum mote_control_state {
  MOTE_CONTROL_PLAIN,
  MOTE_CONTROL_ON,
  MOTE_CONTROL_DISABLED
} mote_control_state;

/* Highlights `rect` under the pointer, and leaves the rest to the caller. */
bool mote_ui_area(mote_ui *ui, const char *id, mote_rect rect, mote_control_state state);
bool mote_ui_icon_button(mote_ui *ui, const char *id, mote_rect rect, mote_icon icon,
                         mote_control_state state, const char *tip);
bool mote_ui_text_button(mote_ui *ui, mote_rect rect, const char *text, mote_control_state state);
bool mote_ui_checkbox(mote_ui *ui, const char *id, mote_rect rect, bool on);
/* Shows `text` as a field with an arrow, and opens the popup `id`. End it only if this gave true.
 */
bool mote_ui_dropdown_begin(mote_ui *ui, const char *id, mote_rect rect, const char *text,
                            bool faint, float width);
/* A row of a popup, which it closes. `help` may be NULL. */
bool mote_ui_menu_item(mote_ui *ui, const char *text, const char *help, bool chosen);
/* A chequered swatch's background, for colours with alpha. */
void mote_ui_chequers(mote_rect rect);

/* ---- Typing ---- */

void mote_ui_typing_start(mote_ui *ui, const char *id, const char *text);
bool mote_ui_is_typing_in(mote_ui *ui, const char *id);
/* Returns the text once it is entered, or NULL. */
const char *mote_ui_typing(mote_ui *ui, const char *id, mote_rect rect);
/* Goes on typing, with a message under the field. */
void mote_ui_typing_refuse(mote_ui *ui, const char *id, const char *format, ...) MOTE_PRINTF(3, 4);
/* Goes back to the field in which `expression` has just been entered, and marks a mistake in those
 * characters of it. False if there is no such field. */
bool mote_ui_typing_resume(mote_ui *ui, const char *expression, int start, int end,
                           const char *message);
/* Text that a click makes editable. Returns the new text once it is entered, or NULL. */
const char *mote_ui_text_field(mote_ui *ui, const char *id, mote_rect rect, const char *text,
                               uint32_t color, const char *hint);
void mote_ui_search(mote_ui *ui, const char *id, mote_rect rect, char *text, size_t size,
                    const char *hint);

/* For ui.c and typing.c. The second returns whether it showed anything under the field. */
void mote_ui_suggestions_take_input(mote_ui *ui);
bool mote_ui_suggest(mote_ui *ui, mote_rect field, bool edited);

/* ---- Values ---- */

typedef enum mote_phase {
  MOTE_PHASE_NONE,
  MOTE_PHASE_PREVIEW, /* the value is being dragged */
  MOTE_PHASE_COMMIT
} mote_phase;

typedef struct mote_slider {
  double low, high; /* the ends of the bar; a drag may go past them */
  double min, max;  /* nothing goes past these */
  bool logarithmic, whole;
  bool takes_text;  /* typed text that is no number is handed back, not refused */
  bool faint;       /* it shows a default */
  const char *unit; /* or NULL */
  const char *text; /* or NULL: shown in place of the number */
  uint32_t tag;     /* or 0: the colour of a mark on its left edge */
} mote_slider;

/* Drag to change it, with Shift for fine steps; click to type. `typed` may be NULL unless it takes
 * text; it is set only on a commit of text. */
mote_phase mote_ui_slider(mote_ui *ui, const char *id, mote_rect rect, const mote_slider *slider,
                          double *value, const char **typed);
/* Rounds to the power of ten at or below `step`, giving a number that prints short. */
double mote_round_to(double value, double step);

/* A swatch that opens a picker. Parts are sRGB and alpha in 0..1. */
mote_phase mote_ui_color(mote_ui *ui, const char *id, mote_rect rect, double rgba[4]);
uint32_t mote_color_pack(const double rgba[4]);

#endif
