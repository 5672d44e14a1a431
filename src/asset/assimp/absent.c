#include "asset/builder.h"

bool mote_read_with_assimp(mote_builder *b) {
  return mote_asset_fail(b->error, "models other than uncompressed glTF 2.0 need Assimp, and this "
                                   "build of mote was made without it; export the model as a .glb "
                                   "with no compression");
}
