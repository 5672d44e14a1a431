/* Any bytes are either refused with a message, or give the picture that the guard measured. */
#include "asset/asset.h"
#include "asset/guard.h"
#include "asset/image.h"
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

/* Larger pictures reach no new code, and only slow the search. */
enum { MAX_PIXELS = 1 << 18 };

static void decode(const uint8_t *data, size_t size) {
  mote_image_facts facts;
  mote_asset_error error = {0};
  if (mote_image_guard(data, size, &facts, &error) && facts.width * facts.height > MAX_PIXELS) {
    return;
  }
  mote_image image = {0};
  bool decoded = mote_image_decode(data, size, &image, &error);
  if (decoded ? (size_t)image.width != facts.width || (size_t)image.height != facts.height
              : error.message[0] == '\0') {
    abort();
  }
  mote_asset_release(&image.owner);
}

/* Without this, hardly any changed PNG would get past its checksums to the decoder. */
static void mend_checksums(uint8_t *png, size_t size) {
  for (size_t at = 8; at + 12 <= size && mote_be32(png + at) <= size - at - 12;) {
    size_t length = mote_be32(png + at);
    uint32_t crc = mote_crc32(png + at + 4, length + 4);
    for (size_t i = 0; i < 4; i++) {
      png[at + 8 + length + i] = (uint8_t)(crc >> (24 - 8 * i));
    }
    at += length + 12;
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  decode(data, size);
  uint8_t *copy = size > 8 && data[1] == 'P' ? malloc(size) : NULL;
  if (copy) {
    mend_checksums(memcpy(copy, data, size), size);
    decode(copy, size);
    free(copy);
  }
  return 0;
}
