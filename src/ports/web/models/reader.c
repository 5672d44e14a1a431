/* A module that reads one model for proxy.c, and is then thrown away with all its memory. It is
 * built twice: mote-gltf.wasm, and the much larger mote-assimp.wasm. */
#include "asset/builder.h"
#include "base/path.h"
#include "ports/web/models/model_parcel.h"

#include <stdlib.h>

/* Sends a parcel to the proxy, and gives its reply. NULL if memory ran out. */
__attribute__((import_name("mote_proxy_ask"))) void *mote_proxy_ask(const void *question);

static bool needs_assimp;

#ifndef MOTE_HAS_ASSIMP
bool mote_read_with_assimp(mote_builder *b) {
  (void)b;
  needs_assimp = true;
  return false;
}
#endif

static bool read_file(const char *path, mote_file *file, mote_asset_error *error) {
  mote_text text = {0};
  mote_parcel_add_string(&text, path);
  const void *question = mote_parcel_seal(&text);
  void *reply = question ? mote_proxy_ask(question) : NULL;
  mote_text_destroy(&text);
  if (!reply) {
    return mote_asset_no_memory(error);
  }
  mote_parcel_reader parcel = mote_parcel_open(reply);
  bool found = mote_parcel_number(&parcel, 1);
  mote_asset_error cause;
  mote_parcel_error(&parcel, &cause);
  if (found) {
    *file = (mote_file){.owner = {free, reply}};
    file->data = mote_parcel_block(&parcel, &file->size);
  } else {
    error->missing = cause.missing; /* its other_path is the builder's to set */
    mote_asset_fail(error, "%s", cause.message);
    free(reply);
  }
  return found;
}

const void *mote_parcel_answer(void *question) {
  mote_parcel_reader parcel = mote_parcel_open(question);
  mote_asset_input input = {.read = read_file};
  mote_paths_are_windows = mote_parcel_number(&parcel, 1);
  input.path = mote_parcel_string(&parcel);
  input.data = mote_parcel_block(&parcel, &input.size);
  mote_asset_error error = {0};
  const mote_asset *asset = mote_asset_make(mote_read_model, &input, &error);
  free(question);
  static mote_text reply;
  if (asset) {
    mote_parcel_add_number(&reply, MOTE_MODEL_READ);
    mote_parcel_add_model(&reply, asset);
  } else {
    mote_parcel_add_number(&reply, needs_assimp ? MOTE_MODEL_NEEDS_ASSIMP : MOTE_MODEL_FAILED);
    mote_parcel_add_error(&reply, &error);
  }
  return mote_parcel_seal(&reply);
}
