#include "lsp/dependents.h"

#include "base/file.h"
#include "base/path.h"
#include "lsp/files.h"
#include "project/find.h"

#include <string.h>

static bool is_within(const mote_strings *folders, const char *real) {
  for (size_t i = 0; i < folders->count; i++) {
    const char *folder = folders->items[i];
    if (mote_starts_with(real, folder) &&
        (real[strlen(folder)] == '/' || mote_ends_with(folder, "/"))) {
      return true;
    }
  }
  return false;
}

static mote_strings folders_to_search(mote_lsp_request *request) {
  const mote_lsp_file *file = request->file;
  const mote_lsp *server = request->server;
  mote_strings folders = {0};
  for (size_t i = 0; !server->host.no_disk && i < server->folders.count; i++) {
    mote_strings_add(&folders, server->folders.items[i]);
  }
  if (file->project) {
    mote_strings_add(&folders, file->project->folder);
  }
  if (file->on_disk && !is_within(&folders, file->real)) {
    mote_strings_add(&folders, mote_path_folder(&request->arena, file->real));
  }
  return folders;
}

bool mote_lsp_reaches(mote_lsp_request *request, const char *real) {
  mote_strings folders = folders_to_search(request);
  bool reaches = mote_lsp_file_at(request->server, real) || is_within(&folders, real);
  mote_strings_clear(&folders);
  return reaches;
}

/* Most files extend nothing, and need not be loaded. */
static bool may_extend(mote_lsp *server, const char *path) {
  mote_file file;
  mote_asset_error error = {0};
  if (!mote_lsp_read(&(mote_lsp_loading){.server = server}, path, &file, &error)) {
    return false;
  }
  mote_arena arena = {0};
  const mote_source *source = mote_source_create(&arena, path, file.data, file.size);
  bool may = source && strstr(source->text, "extends");
  mote_arena_destroy(&arena);
  mote_file_release(&file);
  return may;
}

static void destroy_document(void *document) { mote_document_destroy(document); }

static void consider(mote_lsp_request *request, const char *path, const char *base, bool left_out,
                     const mote_dependent **list) {
  const char *real = mote_lsp_real_path(request->server, &request->arena, path);
  for (const mote_dependent *known = *list; known; known = known->next) {
    if (strcmp(known->real, real) == 0) {
      return;
    }
  }
  bool is_base = strcmp(real, base) == 0;
  if (!is_base && !may_extend(request->server, path)) {
    return;
  }
  mote_strings bases = {0};
  mote_document *document =
      mote_lsp_load((mote_lsp_loading){request->server, .bases = &bases, .guesses = true}, path);
  if (document && (is_base || mote_lsp_lists(&bases, base))) {
    mote_dependent *dependent = MOTE_ARENA_NEW(&request->arena, mote_dependent, 1);
    if (!dependent || !mote_arena_adopt(&request->arena, document, destroy_document)) {
      mote_heap_exhausted();
    }
    *dependent = (mote_dependent){real, document, left_out, *list};
    *list = dependent;
  } else {
    mote_document_destroy(document);
  }
  mote_strings_clear(&bases);
}

const mote_dependent *mote_dependents_of(mote_lsp_request *request, const char *real) {
  const mote_dependent *list = NULL;
  for (const mote_lsp_file *file = request->server->files; file; file = file->next) {
    consider(request, file->path, real, false, &list);
  }
  mote_strings folders = folders_to_search(request);
  mote_found found = {0};
  mote_find_effects((const char *const *)folders.items, folders.count, true, &found);
  for (size_t i = 0; i < found.files.count; i++) {
    consider(request, found.files.items[i], real, false, &list);
  }
  consider(request, real, real, true, &list);
  mote_found_clear(&found);
  mote_strings_clear(&folders);
  return list;
}
