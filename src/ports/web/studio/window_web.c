/* The viewer's window as a canvas. input.ts sends its size and events. */
#include "ports/web/studio/window.h"

#include "base/text.h"
#include "os/headless.h"
#include "ports/web/studio/context.h"
#include "ports/web/studio/page.h"
#include "viewer/fonts.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LETTERS = 26 };

void mote_js_size_canvas(int width, int height); /* glue.js */

struct mote_window {
  mote_fonts *fonts;
  mote_window_size size;
  mote_input_queue input;
  bool held[LETTERS]; /* by their places on a US keyboard */
  bool exposed, lost, used;
  mote_strings drops; /* stays empty, since the page takes dropped files */
};

static char labels[LETTERS + 1] = "abcdefghijklmnopqrstuvwxyz";

/* A page may read the clipboard only as the user pastes, so this is the last that was seen. */
static char *clipboard;

static void keep_clipboard(const char *text) {
  char *copy = mote_heap_format("%s", text);
  free(clipboard);
  clipboard = copy;
}

const char *mote_window_clipboard(void) { return clipboard ? clipboard : ""; }

void mote_window_set_clipboard(const char *text) {
  keep_clipboard(text);
  cJSON *message = mote_page_message("copy");
  mote_put_text(message, "text", clipboard);
  mote_page_send(message);
}

static const char *get_clipboard(void *user) { return (void)user, mote_window_clipboard(); }
static void set_clipboard(void *user, const char *text) {
  (void)user, mote_window_set_clipboard(text);
}

mote_window *mote_window_on_canvas(void) {
  if (!mote_canvas_context_create() ||
      !mote_im_create("#version 300 es", get_clipboard, set_clipboard)) {
    return NULL;
  }
  mote_window *window = mote_heap_array(1, sizeof *window);
  window->fonts = mote_fonts_create();
  window->size.scale = 1;
  window->input.last.pointer = (mote_point){(float)MOTE_NOWHERE, (float)MOTE_NOWHERE};
  return window;
}

static mote_input_event read_event(mote_input_event_kind kind, const cJSON *message) {
  mote_input_event event = {.kind = kind,
                            .code = (int)mote_page_number(message, "code"),
                            .x = mote_page_number(message, "x"),
                            .y = mote_page_number(message, "y"),
                            .time = mote_page_number(message, "time"),
                            .pressed = mote_page_flag(message, "pressed"),
                            .key = {.control = mote_page_flag(message, "control"),
                                    .shift = mote_page_flag(message, "shift"),
                                    .repeat = mote_page_flag(message, "repeat")}};
  snprintf(event.key.name, sizeof event.key.name, "%s", mote_page_text(message, "name"));
  return event;
}

static void note_letter(mote_window *window, const cJSON *message) {
  char place = *mote_page_text(message, "place");
  const char *name = mote_page_text(message, "name");
  if (place >= 'A' && place <= 'Z') {
    window->held[place - 'A'] = mote_page_flag(message, "pressed");
    if (strlen(name) == 1) {
      labels[place - 'A'] = *name;
    }
  }
}

void mote_window_receive(mote_window *window, const cJSON *message) {
  static const char *const events[] = {[MOTE_POINTER_MOVED] = "move",
                                       [MOTE_BUTTON_CHANGED] = "button",
                                       [MOTE_WHEEL_TURNED] = "wheel",
                                       [MOTE_KEY_CHANGED] = "key",
                                       [MOTE_CHARACTER_TYPED] = "character"};
  const char *kind = mote_page_text(message, "kind");
  for (mote_input_event_kind i = 0; i < MOTE_COUNT_OF(events); i++) {
    if (strcmp(kind, events[i]) == 0) {
      mote_input_queue_push(&window->input, read_event(i, message));
    }
  }
  if (strcmp(kind, "key") == 0) {
    note_letter(window, message);
  } else if (strcmp(kind, "blur") == 0) {
    memset(window->held, 0, sizeof window->held);
    mote_input_queue_push(&window->input, (mote_input_event){.kind = MOTE_KEY_CHANGED});
  } else if (strcmp(kind, "used") == 0) {
    window->used = true;
  } else if (strcmp(kind, "clipboard") == 0) {
    keep_clipboard(mote_page_text(message, "text"));
  } else if (strcmp(kind, "size") == 0) {
    window->size = (mote_window_size){
        (int)mote_page_number(message, "width"), (int)mote_page_number(message, "height"),
        (float)mote_page_number(message, "scale"), mote_page_number(message, "cssWidth")};
  }
  window->exposed = true;
}

void mote_window_set_lost(mote_window *window, bool lost) {
  window->lost = lost;
  window->exposed = true;
}

mote_input_frame mote_window_take_input(mote_window *window, bool keep_events) {
  mote_window_size size = window->size;
  size.pixel_width += !size.pixel_width; /* the first frame is drawn even if it is hidden */
  size.pixel_height += !size.pixel_height;
  mote_js_size_canvas(size.pixel_width, size.pixel_height);
  mote_fonts_install(window->fonts, size.scale);
  window->exposed = false;
  return mote_input_queue_take(&window->input, size, keep_events);
}

bool mote_window_has_input(const mote_window *window) {
  return window->exposed || mote_input_queue_wants_frame(&window->input);
}

bool mote_window_wants_frame(const mote_window *window) {
  return !window->lost && window->size.pixel_width > 0 && window->size.pixel_height > 0;
}

bool mote_window_key_is_down(const mote_window *window, char place, mote_keypress *name) {
  *name = (mote_keypress){.name = {labels[place - 'A']}};
  return window->held[place - 'A'];
}

void mote_keys_relabel(char *places) {
  for (char *at = places; *at; at++) {
    if (*at >= 'A' && *at <= 'Z') {
      char label = labels[*at - 'A'];
      *at = (char)(label >= 'a' && label <= 'z' ? label - 'a' + 'A' : label);
    }
  }
}

/* The page has a title of its own. */
void mote_window_set_title(mote_window *window, const char *title) { (void)window, (void)title; }

mote_gl_function mote_window_loader(const char *name) { return mote_headless_loader(name); }
double mote_window_refresh_rate(void) { return INFINITY; }      /* the browser paces the frames */
void mote_window_present(mote_window *window) { (void)window; } /* and shows each as it ends */
bool mote_window_is_closing(const mote_window *window) { return (void)window, false; }
bool mote_window_may_sound(const mote_window *window) { return window->used; }
mote_strings *mote_window_drops(mote_window *window) { return &window->drops; }
