/* The loader's hooks, which put drafts and unsaved text before the disk. */
#include "lsp/files.h"

#include "base/builtins.h"
#include "base/file.h"

#include <stdio.h>
#include <string.h>

static bool has_disk(const mote_lsp_loading *loading, mote_asset_error *error) {
  if (loading->server->host.no_disk) {
    error->missing = true;
    snprintf(error->message, sizeof error->message, "it is not open");
  }
  return !loading->server->host.no_disk;
}

bool mote_lsp_read(const mote_lsp_loading *loading, const char *path, mote_file *file,
                   mote_asset_error *error) {
  mote_arena arena = {0};
  const char *real = mote_lsp_real_path(loading->server, &arena, path);
  if (loading->bases && !mote_lsp_lists(loading->bases, real)) {
    mote_strings_add(loading->bases, real);
  }
  const mote_lsp_draft *draft = loading->drafts;
  while (draft && strcmp(draft->real, real) != 0) {
    draft = draft->next;
  }
  mote_arena_destroy(&arena);
  const mote_lsp_file *open = mote_lsp_file_at(loading->server, path);
  const char *text = draft ? draft->text : open ? mote_text_string(&open->text) : NULL;
  if (text) {
    *file = (mote_file){.data = text, .size = strlen(text)};
    return true;
  }
  return has_disk(loading, error) && mote_asset_read_effect(NULL, path, file, error);
}

static bool read_file(void *user, const char *path, mote_file *file, mote_asset_error *error) {
  return mote_lsp_read(user, path, file, error);
}

static bool load_image(void *user, const char *path, mote_image *image, mote_asset_error *error) {
  const mote_lsp_loading *loading = user;
  bool allowed = mote_starts_with(path, MOTE_BUILTIN_PREFIX) || has_disk(loading, error);
  return allowed && mote_asset_load_image(loading->server->host.cache, path, image, error);
}

static bool load_mesh(void *user, const char *path, mote_mesh *mesh, mote_asset_error *error) {
  const mote_lsp_loading *loading = user;
  bool allowed = mote_starts_with(path, MOTE_BUILTIN_PREFIX) || has_disk(loading, error);
  return allowed && mote_asset_load_mesh(loading->server->host.cache, path, mesh, error);
}

static bool load_sound(void *user, const char *path, mote_sound *sound, mote_asset_error *error) {
  const mote_lsp_loading *loading = user;
  return has_disk(loading, error) &&
         mote_asset_load_sound(loading->server->host.cache, path, sound, error);
}

mote_document *mote_lsp_load(mote_lsp_loading loading, const char *path) {
  mote_file file;
  mote_asset_error error = {0};
  if (!mote_lsp_read(&(mote_lsp_loading){loading.server, .drafts = loading.drafts}, path, &file,
                     &error)) {
    return NULL;
  }
  mote_load_options options = mote_default_load_options();
  options.user = &loading;
  options.read_file = read_file;
  options.load_image = load_image;
  options.load_mesh = load_mesh;
  options.load_sound = load_sound;
  options.load_stage = true;
  mote_document *document = (loading.guesses ? mote_document_guess : mote_document_load_memory)(
      file.data, file.size, path, &options);
  mote_file_release(&file);
  if (!document || !document->json.source) {
    mote_heap_exhausted();
  }
  return document;
}

const mote_document *mote_lsp_best_reading(mote_lsp *server, mote_lsp_file *file) {
  if (file->document && !file->document->json.valid && !file->guess) {
    file->guess = mote_lsp_load((mote_lsp_loading){server, .bases = &file->bases, .guesses = true},
                                file->path);
  }
  return file->guess ? file->guess : file->document;
}
