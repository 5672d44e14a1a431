/* Tells a model's format by its name. */
#include "asset/asset.h"
#include "base/path.h"

bool mote_model_is_gltf(const char *path) {
  return mote_path_has_extension(path, ".gltf") || mote_path_has_extension(path, ".glb");
}

bool mote_make_model(mote_asset *asset, const mote_asset_input *input, mote_asset_error *error) {
  static const char *const others[] = {".obj", ".x", ".fbx", ".dae", ".ply", ".stl"};
  bool is_known = mote_model_is_gltf(input->path);
  for (size_t i = 0; i < MOTE_COUNT_OF(others); i++) {
    is_known = is_known || mote_path_has_extension(input->path, others[i]);
  }
  if (!is_known) {
    return mote_asset_fail(
        error, "a model must be a .gltf, .glb, .obj, .x, .fbx, .dae, .ply or .stl file");
  }
  if (input->size == 0) {
    return mote_asset_fail(error, "the file is empty");
  }
  return mote_read_model(asset, input, error);
}
