/* The viewer's thread. It has no loop: the browser calls it for each message and each frame. The
 * page's own thread stays free for the text editor, and serves the file system. */
#define _POSIX_C_SOURCE 200809L

#include "os/platform.h"
#include "ports/web/studio/page.h"
#include "ports/web/studio/window.h"
#include "project/model_trial.h"
#include "thread/thread.h"
#include "viewer/app.h"
#include "viewer/viewer.h"

#include <emscripten/emscripten.h>
#include <emscripten/eventloop.h>
#include <emscripten/html5.h>
#include <emscripten/proxying.h>
#include <emscripten/threading.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define ABOUT_A_FRAME 0.02 /* seconds */

static struct {
  pthread_t thread;
  em_proxying_queue *queue;
  atomic_bool woken;
  mote_window *window;
  mote_viewer *viewer;
  char *path_told; /* the open file, as the page knows it */
  bool frame_asked;
  int timer;
} studio;

static void fail(const char *sentence) {
  cJSON *message = mote_page_message("failure");
  mote_put_text(message, "text", sentence);
  mote_page_send(message);
}

static void tell_open_file(const char *path) {
  if (path && (!studio.path_told || strcmp(path, studio.path_told) != 0)) {
    free(studio.path_told);
    studio.path_told = mote_heap_format("%s", path);
    cJSON *message = mote_page_message("open");
    mote_put_text(message, "path", path);
    mote_page_send(message);
  }
}

/* ---- Frames ---- */

static bool on_frame(double time, void *unused);

static void ask_for_frame(void *unused) {
  if (studio.viewer && !studio.frame_asked) {
    studio.frame_asked = true;
    emscripten_request_animation_frame(on_frame, unused);
  }
}

static void on_timer(void *unused) {
  studio.timer = 0;
  ask_for_frame(unused);
}

static bool on_frame(double time, void *unused) {
  (void)time;
  studio.frame_asked = false;
  mote_viewer_turn(studio.viewer, atomic_exchange(&studio.woken, false));
  tell_open_file(mote_viewer_app(studio.viewer)->playback.path);
  double wait = mote_viewer_next_frame(studio.viewer) - mote_clock_seconds();
  if (wait < ABOUT_A_FRAME) {
    ask_for_frame(unused);
  } else if (isfinite(wait)) {
    emscripten_clear_timeout(studio.timer);
    studio.timer = emscripten_set_timeout(on_timer, 1000 * wait, NULL);
  }
  return false;
}

void mote_window_wake(void) {
  if (!atomic_exchange(&studio.woken, true)) {
    emscripten_proxy_async(studio.queue, studio.thread, ask_for_frame, NULL);
  }
}

/* glue.js calls it. The panels and the open file need no context, so they stay as they are. */
EMSCRIPTEN_KEEPALIVE void mote_studio_context_changed(bool restored) {
  if (!studio.viewer) {
    return;
  }
  if (!restored) {
    mote_viewer_drop_graphics(studio.viewer);
  }
  mote_window_set_lost(studio.window, !restored || !mote_viewer_make_graphics(studio.viewer));
  ask_for_frame(NULL);
}

/* ---- Messages ---- */

static void start(const cJSON *message) {
  static const mote_play play = {.quality = 1};
  static mote_viewer_options options = {.play = &play};
  options.folder = mote_heap_format("%s", mote_page_text(message, "folder"));
  if (*mote_page_text(message, "probe")) {
    setenv("MOTE_VIEW_PROBE", mote_page_text(message, "probe"), 1);
  }
  mote_model_trial_use("mote");
  studio.viewer = mote_viewer_start(&options, studio.window);
  if (studio.viewer) {
    if (mote_page_flag(message, "narrow")) { /* as beside the text, on a small screen */
      mote_viewer_app(studio.viewer)->sidebar_width = 190;
      mote_viewer_app(studio.viewer)->inspector_width = 320;
    }
    mote_page_send(mote_page_message("started"));
  } else {
    fail("This browser's WebGL 2 lacks something that the viewer needs.");
  }
}

static void open_file(mote_app *app, const cJSON *message) {
  if (cJSON_HasObjectItem(message, "paused")) {
    app->playback.transport.paused = mote_page_flag(message, "paused");
  }
  mote_app_open(app, mote_page_text(message, "path"),
                fmin(fmax(mote_page_number(message, "time"), 0), MOTE_LATEST_TIME));
}

static void receive(void *text) {
  cJSON *message = mote_page_parse(text);
  free(text);
  const char *kind = mote_page_text(message, "kind");
  if (strcmp(kind, "start") == 0) {
    start(message);
  } else if (strcmp(kind, "open") == 0) {
    open_file(mote_viewer_app(studio.viewer), message);
    mote_window_wake();
  } else if (strcmp(kind, "show") == 0) {
    mote_library_add(mote_viewer_app(studio.viewer)->library, mote_page_text(message, "path"));
  } else {
    mote_window_receive(studio.window, message);
  }
  cJSON_Delete(message);
  ask_for_frame(NULL);
}

static void *run(void *unused) {
  emscripten_runtime_keepalive_push(); /* so that the thread outlasts this function */
  studio.window = mote_window_on_canvas();
  if (studio.window) {
    mote_page_send(mote_page_message("listening"));
  } else {
    fail("This browser gives no WebGL 2, which the viewer needs.");
  }
  return unused;
}

/* ---- Called by viewer.ts, on the page's thread ---- */

EMSCRIPTEN_KEEPALIVE bool mote_studio_launch(void) {
  emscripten_runtime_keepalive_push(); /* or the program would end when this thread is idle */
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, MOTE_THREAD_STACK);
  emscripten_pthread_attr_settransferredcanvases(&attributes, "#canvas");
  studio.queue = em_proxying_queue_create();
  bool launched = studio.queue && pthread_create(&studio.thread, &attributes, run, NULL) == 0;
  pthread_attr_destroy(&attributes);
  return launched;
}

/* It takes the text, which is from malloc. */
EMSCRIPTEN_KEEPALIVE void mote_studio_post(char *text) {
  if (!emscripten_proxy_async(studio.queue, studio.thread, receive, text)) {
    free(text);
  }
}
