/* In place of base/file.c and base/folder.c: the page gives every file. */
#include "base/file.h"
#include "base/folder.h"
#include "ports/web/runtime/bridge.h"

#include <stdio.h>
#include <stdlib.h>

uintptr_t mote_web_file_callback;

bool mote_file_read(const mote_allocator *allocator, const char *path, size_t limit,
                    mote_file *file, mote_asset_error *error) {
  (void)allocator;
  *file = (mote_file){0};
  mote_web_open_question();
  mote_web_put_text("path", path);
  mote_web_ask(mote_web_file_callback);
  error->missing = mote_web_take_flag("missing", false);
  int size = mote_web_take_size("bytes");
  if (size >= 0 && (size_t)size > limit) {
    snprintf(error->message, sizeof error->message, "it is larger than the limit of %zu MiB",
             limit >> 20);
    return false;
  }
  char *text = mote_web_take_text(size < 0 ? "message" : "bytes");
  if (size < 0 || !text) {
    snprintf(error->message, sizeof error->message, "%s", text ? text : "memory ran out");
    free(text);
    return false;
  }
  *file = (mote_file){{free, text}, text, (size_t)size};
  return true;
}

/* Only mote_world_reload compares stamps, and the page reloads for itself. */
uint64_t mote_file_stamp(const char *path) {
  (void)path;
  return 1;
}

void mote_file_release(mote_file *file) {
  if (file->owner.release) {
    file->owner.release(file->owner.handle);
  }
  *file = (mote_file){0};
}

/* A server does not list its folders. */
bool mote_folder_list(const char *path, void (*visit)(void *user, const char *name), void *user) {
  (void)path;
  (void)visit;
  (void)user;
  return false;
}
