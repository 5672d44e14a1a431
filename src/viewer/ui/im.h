/* The C face of Dear ImGui: windows, pointer handling, text entry and drawing.
 *
 * Lengths are points from the window's top left. Colours are 0xRRGGBBAA. An `id` names a control
 * within the enclosing mote_im_push_id calls, and is never shown. */
#ifndef MOTE_VIEWER_UI_IM_H
#define MOTE_VIEWER_UI_IM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What the panels call the key for shortcuts. Both work everywhere. */
#ifdef __APPLE__
#define MOTE_CTRL "Cmd"
#else
#define MOTE_CTRL "Ctrl"
#endif

typedef struct mote_point {
  float x, y;
} mote_point;

typedef struct mote_rect {
  float x, y, width, height;
} mote_rect;

typedef enum mote_font {
  MOTE_FONT_BODY,
  MOTE_FONT_STRONG,
  MOTE_FONT_SMALL,
  MOTE_FONT_MONO,
  MOTE_FONT_COUNT
} mote_font;

typedef struct mote_font_file {
  const void *data; /* OpenType, kept by the caller; NULL for Dear ImGui's own bitmap font */
  size_t size;
  int index;  /* in a collection */
  float line; /* the height of a line, in ems */
} mote_font_file;

/* The keys that text entry uses. */
typedef enum mote_im_key {
  MOTE_IM_KEY_NONE,
  MOTE_IM_KEY_LEFT,
  MOTE_IM_KEY_RIGHT,
  MOTE_IM_KEY_HOME,
  MOTE_IM_KEY_END,
  MOTE_IM_KEY_DELETE,
  MOTE_IM_KEY_BACKSPACE,
  MOTE_IM_KEY_ENTER,
  MOTE_IM_KEY_ESCAPE,
  MOTE_IM_KEY_A,
  MOTE_IM_KEY_C,
  MOTE_IM_KEY_V,
  MOTE_IM_KEY_X,
  MOTE_IM_KEY_Z,
  MOTE_IM_KEY_COUNT,
  /* Dear ImGui is not told of these, which work a list of suggestions. */
  MOTE_IM_KEY_TAB,
  MOTE_IM_KEY_UP,
  MOTE_IM_KEY_DOWN
} mote_im_key;

enum { MOTE_BUTTON_LEFT, MOTE_BUTTON_RIGHT, MOTE_BUTTON_MIDDLE, MOTE_BUTTON_COUNT };

typedef struct mote_im_input {
  float width, height, scale; /* scale is pixels to a point */
  float seconds;              /* since the last frame */
  mote_point pointer;
  bool buttons[MOTE_BUTTON_COUNT];
  bool double_click; /* a button has gone down for the second time */
  float wheel;
  bool control, shift;
  mote_im_key key; /* down for this frame alone */
  char typed[64];  /* UTF-8 */
} mote_im_input;

/* These need the OpenGL context. */
bool mote_im_create(const char *glsl_version, const char *(*get_clipboard)(void *),
                    void (*set_clipboard)(void *, const char *));
void mote_im_destroy(void);
void mote_im_drop_graphics(void); /* its GL objects, which the next frame makes again */
/* `files` has one for each mote_font, and then any that serve characters which those lack. Beyond
 * Latin-1, a font holds only the characters that had been shown when it was set. */
void mote_im_set_fonts(const mote_font_file *files, size_t count, float scale);
/* Takes the next character that has been shown for the first time, or gives 0. */
uint32_t mote_im_new_character(void);
bool mote_im_has_new_characters(void);
void mote_im_begin_frame(const mote_im_input *input);
void mote_im_end_frame(void);

bool mote_im_is_typing(void);
void mote_im_copy(const char *text); /* to the clipboard */

/* ---- Containers. Rows stack downward inside the padding, and scroll if they overflow ---- */

void mote_im_panel_begin(const char *id, mote_rect rect, float padding, bool scrolls);
void mote_im_panel_end(void);
void mote_im_popup_open(const char *id);
/* Opens under `anchor`, or above it where there is more room. End it only if this gave true. */
bool mote_im_popup_begin(const char *id, mote_rect anchor, float width);
void mote_im_popup_end(void);
void mote_im_popup_close(void);
bool mote_im_has_popup(void);
void mote_im_tooltip_begin(float width);
void mote_im_tooltip_begin_at(mote_rect anchor, float width); /* under it, and not at the pointer */
void mote_im_tooltip_end(void);
bool mote_im_is_appearing(void);

mote_rect mote_im_row(float height);
float mote_im_row_width(void);
bool mote_im_is_visible(mote_rect rect);
void mote_im_scroll_to(mote_rect rect);

void mote_im_push_id(const char *id);
void mote_im_pop_id(void);
uint32_t mote_im_id(const char *id);
/* A number that the current container remembers under `id`. */
int mote_im_recall(const char *id, int otherwise);
void mote_im_remember(const char *id, int value);

/* ---- Controls. Where two overlap, the first to be declared gets the pointer ---- */

typedef struct mote_touch {
  bool hovered;
  bool pressed, held, released; /* `held` includes the frame of the press, not of the release */
  bool clicked;
  int button; /* the one that is or was down */
} mote_touch;

mote_touch mote_im_touch(const char *id, mote_rect rect, bool any_button);
/* The pointer is in `rect` and nothing covers it or is being dragged. */
bool mote_im_hovers(mote_rect rect);

typedef enum mote_typing {
  MOTE_TYPING_IDLE,
  MOTE_TYPING_ACTIVE,
  MOTE_TYPING_ENTERED,
  MOTE_TYPING_LEFT, /* the pointer was clicked elsewhere */
  MOTE_TYPING_CANCELLED
} mote_typing;

/* Draws the text and caret only. `focus` starts typing, with all of the text selected. */
mote_typing mote_im_text_entry(const char *id, mote_rect rect, char *text, size_t size, bool focus);

/* Selects these bytes of the next entry, if that is active. */
void mote_im_text_select(int start, int end);
/* Its caret, as a byte offset; and a change to those bytes, which is made in the next frame. */
size_t mote_im_text_caret(void);
void mote_im_text_replace(size_t start, size_t end, const char *text);

/* Takes a row for itself. The touch has only `held` and `released`. */
mote_touch mote_im_color_picker(const char *id, float rgba[4]);

/* ---- Drawing, into the current container ---- */

void mote_im_fill(mote_rect rect, uint32_t color, float rounding);
void mote_im_stroke(mote_rect rect, uint32_t color, float rounding);
void mote_im_gradient(mote_rect rect, uint32_t left, uint32_t right);
void mote_im_lines(const mote_point *points, int count, uint32_t color, float thickness);
void mote_im_polygon(const mote_point *points, int count, uint32_t color); /* convex, clockwise */
void mote_im_disc(mote_point center, float radius, uint32_t color);
void mote_im_image(mote_rect rect, unsigned texture);
/* `wrap` is a width, or 0. */
void mote_im_text(mote_point at, mote_font font, uint32_t color, const char *text, float wrap);
mote_point mote_im_measure(mote_font font, const char *text, float wrap);
void mote_im_push_clip(mote_rect rect);
void mote_im_pop_clip(void);

#ifdef __cplusplus
}
#endif

#endif
