/* Texture atlases: TexturePacker's JSON, as PixiJS loads it, and libGDX's text. */
#ifndef MOTE_IMPORT_ATLAS_H
#define MOTE_IMPORT_ATLAS_H

#include "import/picture.h"

#include <cjson/cJSON.h>

typedef enum mote_atlas_turn {
  MOTE_ATLAS_UPRIGHT,
  MOTE_ATLAS_CLOCKWISE,
  MOTE_ATLAS_ANTICLOCKWISE
} mote_atlas_turn;

/* In pixels, from the top left. Sizes are those of the frame when upright. */
typedef struct mote_atlas_frame {
  const char *page; /* the image's name */
  double x, y, width, height;
  double left, top, full_width, full_height; /* before its clear edges were trimmed */
  double resolution;
  mote_atlas_turn turn;
} mote_atlas_frame;

/* A frame's name may have or lack folders and an extension. */
bool mote_atlas_find_json(const cJSON *atlas, const char *name, mote_atlas_frame *frame);
bool mote_atlas_find_gdx(mote_importer *im, const char *text, const char *name,
                         mote_atlas_frame *frame);
/* NULL if the frame does not lie within the page. */
mote_picture *mote_atlas_cut(mote_importer *im, const mote_picture *page,
                             const mote_atlas_frame *frame, const char *name);

/* What follows the last slash of either kind. */
const char *mote_import_file_name(const char *path);
/* Whether two paths end in the same name, but for letter case and an image's extension. */
bool mote_import_names_match(const char *a, const char *b);
bool mote_import_is_image_name(const char *name);

#endif
