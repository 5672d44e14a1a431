#include "ports/godot/nodes/files.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 512 << 20 };
/* Godot gives a file's time in whole seconds, and FAT keeps only even ones. */
enum { SECONDS_TO_SETTLE = 3 };

static void *allocate(void *user, size_t size) {
  (void)user;
  return gd_api.mem_alloc2(size, false);
}

static void release(void *user, void *memory, size_t size) {
  (void)user;
  (void)size;
  if (memory) {
    gd_api.mem_free2(memory, false);
  }
}

const mote_allocator mote_engine_allocator = {allocate, release, NULL};

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

bool mote_files_in_project(const char *path) { return starts_with(path, "res://"); }

char *mote_files_resolve(const char *file) {
  if (starts_with(file, "uid://")) {
    int64_t id = gd_ResourceUID_text_to_id(file);
    return gd_ResourceUID_has_id(id) ? gd_ResourceUID_get_id_path(id) : gd_format("%s", file);
  }
  gd_String text = gd_make_String(file);
  bool relative = *file && gd_String_is_relative_path(&text);
  gd_free_String(&text);
  return gd_format("%s%s", relative ? "res://" : "", file);
}

char *mote_files_restore_schemes(const char *text) {
  char *restored = gd_allocate(2 * strlen(text) + 1), *out = restored;
  while (*text) {
    size_t scheme = starts_with(text, "res:/") ? 5 : starts_with(text, "user:/") ? 6 : 0;
    size_t length = scheme ? scheme : 1;
    memcpy(out, text, length);
    out += length;
    text += length;
    if (scheme && *text != '/') {
      *out++ = '/';
    }
  }
  return restored;
}

static mote_seen_file look_at(char *path) {
  mote_seen_file file = {.path = path, .exists = gd_FileAccess_file_exists(path), .settled = true};
  if (file.exists) {
    file.size = gd_FileAccess_get_size(path);
    file.modified = gd_FileAccess_get_modified_time(path);
    file.settled =
        fabs(gd_Time_get_unix_time_from_system() - (double)file.modified) > SECONDS_TO_SETTLE;
  }
  return file;
}

static void free_contents(void *data) { release(NULL, data, 0); }

static bool read_whole(const char *path, mote_file *file, mote_asset_error *error) {
  gd_Object opened = gd_FileAccess_open(path, GD_FileAccess_READ);
  int64_t size = opened ? gd_FileAccess_get_length(opened) : 0;
  uint8_t *data = opened && size <= LARGEST_FILE ? allocate(NULL, (size_t)size + 1) : NULL;
  if (data) {
    uint64_t got = size ? gd_api.file_access_get_buffer(opened, data, (uint64_t)size) : 0;
    *file = (mote_file){{free_contents, data}, data, got <= (uint64_t)size ? got : 0};
  } else {
    snprintf(error->message, sizeof error->message, "%s",
             opened ? "the file is too large" : "Godot cannot open it");
  }
  gd_release(opened);
  return data != NULL;
}

/* FNV-1a. */
static uint32_t hash_of(const mote_file *file) {
  uint32_t hash = 2166136261u;
  for (size_t i = 0; i < file->size; i++) {
    hash = (hash ^ ((const uint8_t *)file->data)[i]) * 16777619u;
  }
  return hash;
}

static void remember(mote_seen_files *seen, mote_seen_file file) {
  for (size_t i = 0; i < seen->count; i++) {
    if (strcmp(seen->items[i].path, file.path) == 0) {
      free(file.path);
      return;
    }
  }
  seen->items = gd_grow(seen->items, seen->count, sizeof file);
  seen->items[seen->count++] = file;
}

bool mote_files_read(void *user, const char *path, mote_file *file, mote_asset_error *error) {
  mote_seen_files *seen = user;
  char *whole = mote_files_restore_schemes(path);
  if (seen->only_project && !mote_files_in_project(whole)) {
    snprintf(error->message, sizeof error->message,
             "it is outside the project, so an exported game would lack it; `mote pack` copies an "
             "effect with all of its files");
    free(whole);
    return false;
  }
  mote_seen_file found = look_at(whole);
  if (!found.exists) {
    error->missing = true;
    snprintf(error->message, sizeof error->message, "there is no such file");
  }
  bool read = found.exists && read_whole(whole, file, error);
  found.hash = read && !found.settled ? hash_of(file) : 0;
  remember(seen, found);
  return read;
}

static bool has_changed(mote_seen_file *before) {
  mote_seen_file now = look_at(before->path);
  if (now.exists != before->exists || now.size != before->size ||
      now.modified != before->modified) {
    return true;
  }
  mote_file file = {0};
  mote_asset_error error;
  if (!before->settled && read_whole(now.path, &file, &error)) {
    now.hash = hash_of(&file);
    free_contents(file.owner.handle);
    before->settled = now.settled;
    return now.hash != before->hash;
  }
  return false;
}

bool mote_files_changed(mote_seen_files *seen) {
  for (size_t i = 0; i < seen->count; i++) {
    if (has_changed(&seen->items[i])) {
      return true;
    }
  }
  return false;
}

void mote_files_forget(mote_seen_files *seen) {
  for (size_t i = 0; i < seen->count; i++) {
    free(seen->items[i].path);
  }
  free(seen->items);
  *seen = (mote_seen_files){0};
}
