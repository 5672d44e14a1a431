#include "lsp/files.h"

#include "base/hash.h"
#include "base/path.h"
#include "lsp/diagnostics.h"
#include "lsp/positions.h"
#include "lsp/uri.h"
#include "os/platform.h"
#include "project/paths.h"

#include <stdlib.h>
#include <string.h>

const char *mote_lsp_path_of(mote_arena *arena, const char *uri) {
  const char *path = mote_uri_to_path(arena, uri, mote_path_is_absolute("C:/"));
  return path ? mote_path_normalise(arena, path) : NULL;
}

const char *mote_lsp_uri_of(const mote_lsp *server, mote_arena *arena, const char *path) {
  const mote_lsp_file *file = mote_lsp_file_at(server, path);
  return file ? file->uri : mote_uri_from_path(arena, path);
}

const char *mote_lsp_real_path(const mote_lsp *server, mote_arena *arena, const char *path) {
  if (server->host.no_disk || !mote_path_is_absolute(path)) {
    return mote_keep_format(arena, "%s", path);
  }
  char *real = mote_real_path(path);
  const char *kept = real ? mote_keep_format(arena, "%s", real) : mote_path_real(arena, path);
  free(real);
  return kept;
}

mote_lsp_file *mote_lsp_file_of(const mote_lsp *server, const char *uri) {
  mote_lsp_file *file = server->files;
  while (file && strcmp(file->uri, uri) != 0) {
    file = file->next;
  }
  return file;
}

mote_lsp_file *mote_lsp_file_at(const mote_lsp *server, const char *path) {
  for (mote_lsp_file *file = server->files; file; file = file->next) {
    if (strcmp(file->path, path) == 0) {
      return file;
    }
  }
  mote_arena arena = {0};
  const char *real = mote_lsp_real_path(server, &arena, path);
  mote_lsp_file *file = server->files;
  while (file && strcmp(file->real, real) != 0) {
    file = file->next;
  }
  mote_arena_destroy(&arena);
  return file;
}

bool mote_lsp_lists(const mote_strings *list, const char *text) {
  for (size_t i = 0; i < list->count; i++) {
    if (strcmp(list->items[i], text) == 0) {
      return true;
    }
  }
  return false;
}

static void unlink_file(mote_lsp *server, const mote_lsp_file *file) {
  for (mote_lsp_file **link = &server->files; *link; link = &(*link)->next) {
    if (*link == file) {
      *link = file->next;
      return;
    }
  }
}

void mote_lsp_forget(mote_lsp *server, mote_lsp_file *file) {
  unlink_file(server, file);
  mote_lsp_clear_check(file);
  mote_lsp_clear_lints(file);
  mote_watch_destroy(file->watch);
  mote_text_destroy(&file->text);
  free(file->uri);
  free(file->path);
  free(file->real);
  free(file);
}

/* Makes it stale, and with it each file that it has a say in. */
static void touch(mote_lsp *server, mote_lsp_file *file) {
  unlink_file(server, file);
  file->next = server->files;
  server->files = file;
  bool is_project = strcmp(mote_path_name(file->path), MOTE_PROJECT_FILE) == 0;
  for (mote_lsp_file *each = file; each; each = each->next) {
    each->stale |= each == file || is_project || mote_lsp_lists(&each->bases, file->real);
  }
}

static void replace(mote_text *text, size_t start, size_t end, const char *replacement) {
  mote_text changed = {0};
  mote_text_add_bytes(&changed, mote_text_string(text), start);
  mote_text_add(&changed, replacement);
  mote_text_add_bytes(&changed, mote_text_string(text) + end, text->length - end);
  if (changed.failed) {
    mote_heap_exhausted();
  }
  mote_text_destroy(text);
  *text = changed;
}

static void note_version(const mote_lsp_request *request, mote_lsp_file *file) {
  const cJSON *version = mote_lsp_get(request->params, "/textDocument/version");
  file->version = cJSON_IsNumber(version) ? version->valueint : 0;
}

cJSON *mote_lsp_open(mote_lsp_request *request) {
  mote_lsp *server = request->server;
  const char *uri = mote_lsp_get_text(request->params, "/textDocument/uri");
  const char *text = mote_lsp_get_text(request->params, "/textDocument/text");
  if (!uri || !text) {
    return mote_lsp_refuse(request, MOTE_LSP_INVALID_PARAMS, "it lacks a uri or a text");
  }
  mote_lsp_file *file = mote_lsp_file_of(server, uri);
  if (!file) {
    const char *path = mote_lsp_path_of(&request->arena, uri);
    file = mote_heap_array(1, sizeof *file);
    file->uri = mote_heap_format("%s", uri);
    file->on_disk = path && !server->host.no_disk;
    file->path = path ? mote_heap_format("%s", path)
                      : mote_heap_format("untitled-%08x", (unsigned)mote_hash_text(0, uri));
    file->real = mote_heap_format("%s", mote_lsp_real_path(server, &request->arena, file->path));
    file->watch = mote_watch_create();
  }
  const char *language = mote_lsp_get_text(request->params, "/textDocument/languageId");
  file->declared = language && strcmp(language, "mote") == 0;
  replace(&file->text, 0, file->text.length, text);
  note_version(request, file);
  touch(server, file);
  return NULL;
}

static mote_lsp_file *named_file(mote_lsp_request *request) {
  const char *uri = mote_lsp_get_text(request->params, "/textDocument/uri");
  mote_lsp_file *file = uri ? mote_lsp_file_of(request->server, uri) : NULL;
  if (!file) {
    mote_lsp_refuse(request, MOTE_LSP_INVALID_PARAMS, "the document is not open");
  }
  return file;
}

/* One with no range replaces the whole text. */
static bool apply_change(const mote_lsp *server, const cJSON *change, mote_text *text) {
  const char *replacement = mote_lsp_get_text(change, "/text");
  const cJSON *range = mote_json_member(change, "range");
  size_t start = 0, end = text->length;
  bool placed = !range || cJSON_IsNull(range) ||
                (mote_lsp_offset(server, text, mote_json_member(range, "start"), &start) &&
                 mote_lsp_offset(server, text, mote_json_member(range, "end"), &end));
  if (!replacement || !placed || start > end) {
    return false;
  }
  replace(text, start, end, replacement);
  return true;
}

cJSON *mote_lsp_change(mote_lsp_request *request) {
  mote_lsp_file *file = named_file(request);
  const cJSON *changes = mote_lsp_get(request->params, "/contentChanges");
  if (!file || !changes) {
    return NULL;
  }
  for (const cJSON *change = changes->child; change; change = change->next) {
    if (!apply_change(request->server, change, &file->text)) {
      mote_lsp_refuse(request, MOTE_LSP_INVALID_PARAMS, "a change lacks a text or a proper range");
    }
  }
  note_version(request, file);
  touch(request->server, file);
  return NULL;
}

cJSON *mote_lsp_close(mote_lsp_request *request) {
  mote_lsp_file *file = named_file(request);
  if (file) {
    touch(request->server, file);
    file->role = MOTE_LSP_OTHER;
    mote_lsp_publish(request->server, file);
    mote_lsp_forget(request->server, file);
  }
  return NULL;
}
