/* Images that a Particle Designer file carries as text. */
#include "import/picture.h"

#include "base/base64.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

/* Room for a 4,096 by 4,096 RGBA TIFF. */
#define INFLATE_LIMIT ((size_t)65 << 20)

enum { GZIP_OR_ZLIB = 15 + 32 };

/* With no `out` it only measures. Returns the size, or 0 if it is damaged or past `limit`. */
static size_t inflate_into(const uint8_t *data, size_t size, uint8_t *out, size_t limit) {
  z_stream stream = {.next_in = data, .avail_in = (uInt)size};
  if (inflateInit2(&stream, GZIP_OR_ZLIB) != Z_OK) {
    return 0;
  }
  uint8_t scratch[16384];
  int status = Z_OK;
  while (status == Z_OK && stream.total_out <= limit) {
    stream.next_out = out ? out + stream.total_out : scratch;
    stream.avail_out = (uInt)(out ? limit + 1 - stream.total_out : sizeof scratch);
    status = inflate(&stream, Z_NO_FLUSH);
  }
  size_t total = stream.total_out;
  inflateEnd(&stream);
  return status == Z_STREAM_END && total <= limit ? total : 0;
}

uint8_t *mote_picture_inflate(mote_importer *im, const uint8_t *data, size_t size, size_t limit,
                              size_t *result_size) {
  *result_size = inflate_into(data, size, NULL, limit);
  if (!*result_size) {
    return NULL;
  }
  uint8_t *out = MOTE_IMPORTER_NEW(im, uint8_t, *result_size + 1);
  return inflate_into(data, size, out, *result_size) ? out : NULL;
}

static bool is_compressed(const uint8_t *data, size_t size) {
  return size > 2 && ((data[0] == 0x1f && data[1] == 0x8b) ||
                      (data[0] == 0x78 && (data[0] << 8 | data[1]) % 31 == 0));
}

mote_picture *mote_picture_unpack(mote_importer *im, const char *name, const char *base64,
                                  const char **why) {
  if (mote_starts_with(base64, "data:") && strchr(base64, ',')) {
    base64 = strchr(base64, ',') + 1;
  }
  size_t size;
  uint8_t *decoded = MOTE_IMPORTER_NEW(im, uint8_t, strlen(base64));
  const uint8_t *data = decoded;
  if (!mote_base64_decode(base64, decoded, &size)) {
    *why = "it is not base64";
    return NULL;
  }
  if (is_compressed(data, size)) {
    data = mote_picture_inflate(im, data, size, INFLATE_LIMIT, &size);
  }
  if (!data) {
    *why = "its compressed data is damaged, or unpacks past the limit of 65 MiB";
    return NULL;
  }
  return mote_picture_decode(im, name, data, size, why);
}
