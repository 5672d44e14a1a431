/* Stands in for asset/readers.c, and has another module read each model: see reader.c. */
#include "base/path.h"
#include "ports/web/models/model_parcel.h"

#include <stdlib.h>

/* These two are numbered as in package/src/models.ts. */
enum { READER_GLTF, READER_ASSIMP };
enum { REPLY_NO_MEMORY, REPLY_CRASHED, REPLY_NOT_LOADED };

/* Gives the address of the reader's reply, or one of the numbers above. Meanwhile the reader may
 * ask for files. */
__attribute__((import_name("mote_models_ask"))) void *mote_models_ask(int reader,
                                                                      const void *question);

static mote_file_reader *read_file;
static mote_text last_answer;

const void *mote_parcel_answer(void *question) {
  mote_parcel_reader reader = mote_parcel_open(question);
  mote_file file = {0};
  mote_asset_error error = {0};
  bool found = mote_asset_read(read_file, mote_parcel_string(&reader), &file, &error);
  free(question);
  mote_text_destroy(&last_answer);
  mote_parcel_add_number(&last_answer, found);
  mote_parcel_add_error(&last_answer, &error);
  mote_parcel_add_block(&last_answer, file.data, file.size);
  mote_asset_release(&file.owner);
  return mote_parcel_seal(&last_answer);
}

static mote_model_outcome refuse(int reader, uintptr_t reply, mote_asset_error *error) {
  if (reply == REPLY_NO_MEMORY) {
    mote_asset_no_memory(error);
  } else if (reply == REPLY_NOT_LOADED) {
    mote_asset_fail(error, "it is read by mote-%s.wasm, which could not be loaded",
                    reader == READER_GLTF ? "gltf" : "assimp");
  } else {
    mote_asset_fail(error, "%s",
                    reader == READER_GLTF ? "the model is damaged: the glTF reader crashes on it"
                                          : MOTE_ASSIMP_CRASHED);
  }
  return MOTE_MODEL_FAILED;
}

static mote_model_outcome ask(int reader, const void *question, mote_asset *asset,
                              mote_asset_error *error) {
  void *reply = question ? mote_models_ask(reader, question) : NULL;
  mote_text_destroy(&last_answer);
  if ((uintptr_t)reply <= REPLY_NOT_LOADED) {
    return refuse(reader, (uintptr_t)reply, error);
  }
  mote_parcel_reader parcel = mote_parcel_open(reply);
  free(asset->block);
  asset->block = reply;
  asset->block_size = (size_t)(parcel.end - (const uint8_t *)reply);
  mote_model_outcome outcome =
      (mote_model_outcome)mote_parcel_number(&parcel, MOTE_MODEL_NEEDS_ASSIMP);
  if (outcome == MOTE_MODEL_READ) {
    mote_parcel_model(&parcel, asset);
  } else if (outcome == MOTE_MODEL_FAILED) {
    mote_parcel_error(&parcel, error);
  }
  if (asset->arena.failed || parcel.damaged) {
    return refuse(reader, asset->arena.failed ? REPLY_NO_MEMORY : REPLY_CRASHED, error);
  }
  return outcome == MOTE_MODEL_READ && !mote_model_finish(asset, error) ? MOTE_MODEL_FAILED
                                                                        : outcome;
}

bool mote_read_model(mote_asset *asset, const mote_asset_input *input, mote_asset_error *error) {
  mote_text text = {0};
  mote_parcel_add_number(&text, mote_paths_are_windows);
  mote_parcel_add_string(&text, input->path);
  mote_parcel_add_block(&text, input->data, input->size);
  const void *question = mote_parcel_seal(&text);
  read_file = input->read;
  mote_model_outcome outcome = mote_model_is_gltf(input->path)
                                   ? ask(READER_GLTF, question, asset, error)
                                   : MOTE_MODEL_NEEDS_ASSIMP;
  if (outcome == MOTE_MODEL_NEEDS_ASSIMP) {
    outcome = ask(READER_ASSIMP, question, asset, error);
  }
  mote_text_destroy(&text);
  return outcome == MOTE_MODEL_READ;
}
