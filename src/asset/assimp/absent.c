#include "asset/asset.h"

bool mote_make_model(mote_asset *asset, const mote_asset_input *input, mote_asset_error *error) {
  (void)asset;
  (void)input;
  return mote_asset_fail(error,
                         "model files need Assimp, and this build of mote was made without it");
}
