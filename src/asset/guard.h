/* Checks an image file's structure before stb_image sees it. That decoder reads on past the end of
 * a cut-off file, ignores PNG checksums and trusts JPEG's Huffman tables. */
#ifndef MOTE_ASSET_GUARD_H
#define MOTE_ASSET_GUARD_H

#include "mote/mote.h"

typedef struct mote_image_facts {
  const char *format; /* such as "PNG" */
  size_t width, height;
} mote_image_facts;

/* True if the file is whole, within the limits and large enough to hold the pixels it claims. */
bool mote_image_guard(const uint8_t *data, size_t size, mote_image_facts *facts,
                      mote_asset_error *error);

uint32_t mote_crc32(const uint8_t *data, size_t size);

#endif
