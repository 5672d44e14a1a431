/* A child process is this module again, in a Web Worker with a memory of its own. So here too an
 * export can be stopped at any point, and a damaged model cannot take the viewer down.
 * children.ts is the page's half. */
#include "os/process.h"

#include "ports/web/studio/page.h"
#include "thread/thread.h"

#include <emscripten/emscripten.h>
#include <stdlib.h>
#include <string.h>

/* The page knows it by its address. */
typedef struct child {
  mote_lock lock;
  mote_text printed;
  size_t bytes_read;
  bool ended;
  int exit_code;
} child;

static cJSON *about_child(const char *kind, const child *c) {
  cJSON *message = mote_page_message(kind);
  mote_put_count(message, "child", (uintptr_t)c);
  return message;
}

static ssize_t read_output(void *cookie, char *bytes, size_t size) {
  child *c = cookie;
  mote_lock_acquire(&c->lock);
  while (c->bytes_read == c->printed.length && !c->ended) {
    mote_lock_wait(&c->lock);
  }
  size_t left = c->printed.length - c->bytes_read, count = left < size ? left : size;
  memcpy(bytes, mote_text_string(&c->printed) + c->bytes_read, count);
  c->bytes_read += count;
  mote_lock_release(&c->lock);
  return (ssize_t)count;
}

bool mote_process_start(mote_process *process, const char *program, const mote_strings *words) {
  (void)program;
  child *c = mote_heap_array(1, sizeof *c);
  mote_lock_init(&c->lock);
  FILE *output = fopencookie(c, "r", (cookie_io_functions_t){.read = read_output});
  if (!output) {
    mote_heap_exhausted();
  }
  *process = (mote_process){.handle = c, .output = output};
  cJSON *message = about_child("spawn", c);
  cJSON *list = mote_put_list(message, "words");
  for (size_t i = 1; i < words->count; i++) {
    mote_put_text(list, NULL, words->items[i]);
  }
  mote_page_send(message);
  return true;
}

void mote_process_interrupt(const mote_process *process) {
  if (process->handle) {
    mote_page_send(about_child("kill", process->handle));
  }
}

int mote_process_wait(mote_process *process) {
  child *c = process->handle;
  mote_lock_acquire(&c->lock);
  while (!c->ended) {
    mote_lock_wait(&c->lock);
  }
  mote_lock_release(&c->lock);
  int exit_code = c->exit_code;
  fclose(process->output);
  mote_lock_destroy(&c->lock);
  mote_text_destroy(&c->printed);
  free(c);
  *process = (mote_process){0};
  return exit_code;
}

void mote_process_limit(unsigned seconds) {
  cJSON *message = mote_page_message("limit");
  mote_put_count(message, "seconds", seconds);
  mote_page_send(message);
}

/* ---- Called by children.ts, on the page's thread ---- */

EMSCRIPTEN_KEEPALIVE void mote_child_print(child *c, char byte) {
  mote_lock_acquire(&c->lock);
  mote_text_add_bytes(&c->printed, &byte, 1);
  mote_lock_wake_all(&c->lock);
  mote_lock_release(&c->lock);
}

EMSCRIPTEN_KEEPALIVE void mote_child_end(child *c, int exit_code) {
  mote_lock_acquire(&c->lock);
  c->ended = true;
  c->exit_code = exit_code;
  mote_lock_wake_all(&c->lock);
  mote_lock_release(&c->lock);
}
