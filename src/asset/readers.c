/* The only way to the readers of models, so that a program with a mote_read_model of its own links
 * none of them. */
#include "asset/builder.h"

bool mote_read_model(mote_asset *asset, const mote_asset_input *input, mote_asset_error *error) {
  mote_builder b = {.asset = asset, .model = &asset->model, .input = input, .error = error};
  mote_read_result result =
      mote_model_is_gltf(input->path) ? mote_read_gltf(&b) : MOTE_READ_DECLINED;
  bool made = result == MOTE_READ_DECLINED ? mote_read_with_assimp(&b) : result == MOTE_READ_DONE;
  mote_arena_destroy(&b.scratch);
  return made;
}
