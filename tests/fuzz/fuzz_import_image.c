/* Embedded textures: TIFF, gzip and base64, each by itself and in turn. */
#include "import_checks.h"

#include "import/picture.h"

static void decode(mote_importer *im, const char *bytes, size_t size) {
  const char *why = NULL;
  if (!mote_picture_unpack(im, "", bytes, &why) && !why) {
    abort();
  }
  size_t inflated_size;
  const void *inflated =
      mote_picture_inflate(im, (const uint8_t *)bytes, size, 1 << 20, &inflated_size);
  mote_picture_decode(im, "", inflated ? inflated : bytes, inflated ? inflated_size : size, &why);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  fuzz_import_part(data, size, decode);
  return 0;
}
