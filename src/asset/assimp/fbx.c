/* Makes an FBX file come out alike from every version of Assimp. None applies the file's unit, and
 * only those from 5.4 apply its axes. */
#include "asset/assimp/scene.h"

static double setting(const struct aiScene *source, const char *key, double fallback) {
  const struct aiMetadata *all = source->mMetaData;
  for (unsigned i = 0; all && i < all->mNumProperties; i++) {
    const struct aiMetadataEntry *entry = &all->mValues[i];
    if (strcmp(all->mKeys[i].data, key) == 0) {
      switch (entry->mType) {
      case AI_INT32: return *(const int32_t *)entry->mData;
      case AI_FLOAT: return *(const float *)entry->mData;
      case AI_DOUBLE: return *(const double *)entry->mData;
      default: break;
      }
    }
  }
  return fallback;
}

mote_frame mote_fbx_root(const struct aiScene *source) {
  static const char *const keys[3][2] = {
      {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
  const mote_frame ours = mote_frame_identity();
  mote_frame root = ours;
  unsigned named = 0;
  for (int i = 0; i < 3; i++) {
    int axis = (int)mote_clampf((float)setting(source, keys[i][0], i), 0, 2);
    root.axis[axis] = mote_v3_scale(ours.axis[i], setting(source, keys[i][1], 1) < 0 ? -1 : 1);
    named |= 1u << axis;
  }
  double centimetres = setting(source, "UnitScaleFactor", 1);
  for (int i = 0; i < 3; i++) {
    root.axis[i] = mote_v3_scale(named == 7 ? root.axis[i] : ours.axis[i],
                                 (float)((centimetres > 0 ? centimetres : 1) / 100));
  }
  return root;
}

/* Assimp splits a node that has pivots into a chain of nodes, named NODE_$AssimpFbx$_STEP. */
static bool is_step(const mote_builder *b, int bone, const char *step) {
  const char *mark = strstr(b->names[bone], "_$AssimpFbx$_");
  return bone > 0 && mark && mote_starts_with(mark + strlen("_$AssimpFbx$_"), step);
}

/* An offset should take the mesh to where it stands in the scene, and from there into the bone. */
mote_frame mote_fbx_offset_correction(const mote_builder *b, int bone) {
  mote_frame missing = mote_frame_identity();
  int parent = b->bones[bone].parent;
  for (; parent > 0 && is_step(b, parent, ""); parent = b->bones[parent].parent) {
    /* Before 5.4 it has all but the geometric transform. */
    if (MOTE_ASSIMP_VERSION < 504 && is_step(b, parent, "Geometric")) {
      missing = mote_frame_mul(&b->bones[parent].rest, &missing);
    }
  }
  if (MOTE_ASSIMP_VERSION == 504) {
    /* It has the parent's own transform in place of the mesh's whole one. */
    for (int above = bone; above > 0; above = b->bones[above].parent) {
      missing = mote_frame_mul(&b->bones[above].rest, &missing);
    }
    mote_frame undone =
        parent > 0 ? mote_frame_inverse(&b->bones[parent].rest) : mote_frame_identity();
    missing = mote_frame_mul(&undone, &missing);
  }
  return missing;
}
