/* The window, its OpenGL context and its input. There is at most one. window.c makes it with GLFW,
 * and ports/web/studio/window_web.c from a canvas. */
#ifndef MOTE_VIEWER_WINDOW_H
#define MOTE_VIEWER_WINDOW_H

#include "mote/mote_gl.h"
#include "os/heap.h"
#include "viewer/events.h"
#include "viewer/model/host.h"

typedef struct mote_window mote_window;

/* `scale` is pixels to a point, or 0 for the screen's own. On NULL, `error` says why. */
mote_window *mote_window_open(int width, int height, float scale, char *error, size_t error_size);
void mote_window_close(mote_window *window);
mote_gl_function mote_window_loader(const char *name);
void mote_window_set_title(mote_window *window, const char *title);
double mote_window_refresh_rate(void);

/* Gathers events, waiting up to `seconds` for one. Any thread may end the wait with a wake, and
 * the result says whether one did. */
bool mote_window_wait(double seconds);
void mote_window_wake(void);
bool mote_window_has_input(const mote_window *window);
bool mote_window_is_closing(const mote_window *window);
/* False while it is hidden, and on Wayland until the last frame has been shown. */
bool mote_window_wants_frame(const mote_window *window);

/* Takes as much input as one frame can show, so that however slow the frames are, no click or key
 * is lost. `keep_events` leaves all of it for later. */
mote_input_frame mote_window_take_input(mote_window *window, bool keep_events);
/* The system's. The text is "" if it holds none, and lasts until the next call. */
const char *mote_window_clipboard(void);
void mote_window_set_clipboard(const char *text);
/* Paths that were dropped on the window; the caller empties the list. */
mote_strings *mote_window_drops(mote_window *window);
/* Whether the key in the place of this capital letter on a US keyboard is down. `name` receives
 * what it is labelled. */
bool mote_window_key_is_down(const mote_window *window, char place, mote_keypress *name);
/* A browser plays nothing until its user has clicked or typed. */
bool mote_window_may_sound(const mote_window *window);
void mote_window_present(mote_window *window);

#endif
