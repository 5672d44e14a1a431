#include "ports/web/studio/context.h"

#include "os/headless.h"
#include "os/heap.h"
#include "viewer/spare_context.h"

#include <GLES3/gl3.h>
#include <emscripten/html5_webgl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

EMSCRIPTEN_WEBGL_CONTEXT_HANDLE mote_js_create_context(bool shown); /* glue.js */

static bool create(bool shown) {
  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle = mote_js_create_context(shown);
  return handle && emscripten_webgl_make_context_current(handle) == EMSCRIPTEN_RESULT_SUCCESS;
}

bool mote_canvas_context_create(void) { return create(true); }

/* A browser's own glFinish returns at once, and the viewer times its drawing by it. */
static void finish(void) {
  uint8_t pixel[4];
  glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
}

mote_gl_function mote_headless_loader(const char *name) {
  return strcmp(name, "glFinish") == 0 ? finish
                                       : (mote_gl_function)emscripten_webgl_get_proc_address(name);
}

struct mote_headless {
  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle;
};

mote_headless *mote_headless_create(const char **error) {
  if (!create(false)) {
    *error = "the browser gives no WebGL 2 context to draw it with";
    return NULL;
  }
  mote_headless *headless = mote_heap_array(1, sizeof *headless);
  headless->handle = emscripten_webgl_get_current_context();
  return headless;
}

void mote_headless_destroy(mote_headless *headless) {
  if (headless) {
    emscripten_webgl_destroy_context(headless->handle);
    free(headless);
  }
}

/* A context cannot pass between threads, so this one is made by the thread that first enters it,
 * and goes when that thread ends. */
struct mote_spare_context {
  pthread_key_t thread_end;
  mote_headless *headless;
  mote_painter *painter;
};

static void release(void *context) {
  mote_spare_context *spare = context;
  mote_painter_destroy(spare->painter);
  mote_headless_destroy(spare->headless);
}

mote_spare_context *mote_spare_context_create(void) {
  mote_spare_context *spare = mote_heap_array(1, sizeof *spare);
  if (pthread_key_create(&spare->thread_end, release) != 0) {
    mote_heap_exhausted();
  }
  return spare;
}

void mote_spare_context_destroy(mote_spare_context *spare) {
  if (spare) {
    pthread_key_delete(spare->thread_end);
    free(spare);
  }
}

mote_painter *mote_spare_context_enter(mote_spare_context *spare) {
  if (!pthread_getspecific(spare->thread_end)) {
    pthread_setspecific(spare->thread_end, spare);
    spare->headless = mote_headless_create(&(const char *){NULL});
    spare->painter = spare->headless ? mote_painter_create(mote_headless_loader) : NULL;
  }
  return spare->painter;
}

void mote_spare_context_leave(void) {}
