#include "asset/guard.h"

#include "asset/asset.h"
#include "asset/image.h"

#include <string.h>

enum { DEFLATE_MAX_RATIO = 1032, JPEG_MAX_SCANS = 64, TGA_HEADER = 18, BMP_FILE_HEADER = 14 };

typedef struct guard {
  const uint8_t *data;
  size_t size;
  mote_image_facts *facts;
  mote_asset_error *error;
} guard;

static bool cut_short(const guard *g) {
  return mote_asset_fail(g->error, "the %s file is cut short; is it still being saved?",
                         g->facts->format);
}

static bool damaged(const guard *g, const char *cause) {
  return mote_asset_fail(g->error, "the %s file is damaged: %s", g->facts->format, cause);
}

static bool set_size(const guard *g, uint64_t width, uint64_t height) {
  if (width == 0 || height == 0) {
    return damaged(g, "it has no pixels");
  }
  if (width > MOTE_IMAGE_MAX_SIDE || height > MOTE_IMAGE_MAX_SIDE ||
      width * height > MOTE_IMAGE_MAX_PIXELS) {
    return mote_asset_fail(
        g->error, "the image is %lu x %lu; the limit is 16,384 a side and 64 million pixels",
        (unsigned long)width, (unsigned long)height);
  }
  g->facts->width = (size_t)width;
  g->facts->height = (size_t)height;
  return true;
}

static bool has_text(const guard *g, size_t at, const char *text) {
  size_t length = strlen(text);
  return at + length <= g->size && memcmp(g->data + at, text, length) == 0;
}

/* ---- PNG ---- */

#define CRC_BIT(c) (((c) >> 1) ^ ((c) % 2 ? 0xedb88320u : 0))

uint32_t mote_crc32(const uint8_t *data, size_t size) {
  uint32_t table[256];
  for (uint32_t i = 0; i < 256; i++) {
    table[i] = i;
    for (int bit = 0; bit < 8; bit++) {
      table[i] = CRC_BIT(table[i]);
    }
  }
  uint32_t crc = UINT32_MAX;
  for (size_t i = 0; i < size; i++) {
    crc = table[(crc ^ data[i]) & 255] ^ (crc >> 8);
  }
  return ~crc;
}

static bool png_guard(const guard *g) {
  size_t packed = 0;
  for (size_t at = 8;;) {
    if (g->size < at + 12 || mote_be32(g->data + at) > g->size - at - 12) {
      return cut_short(g);
    }
    size_t length = mote_be32(g->data + at);
    if (mote_crc32(g->data + at + 4, length + 4) != mote_be32(g->data + at + 8 + length)) {
      return damaged(g, "a chunk's checksum (CRC) is wrong");
    }
    if (has_text(g, at + 4, "IHDR") && length == 13 && !g->facts->width &&
        !set_size(g, mote_be32(g->data + at + 8), mote_be32(g->data + at + 12))) {
      return false;
    }
    if (has_text(g, at + 4, "IEND")) {
      break;
    }
    packed += has_text(g, at + 4, "IDAT") ? length : 0;
    at += length + 12;
  }
  if (!g->facts->width) {
    return damaged(g, "it has no header");
  }
  return g->facts->width * g->facts->height / 8 / DEFLATE_MAX_RATIO < packed ||
         damaged(g, "it holds too little data for its size");
}

/* ---- JPEG ---- */

enum {
  JPEG_BASELINE = 0xc0,
  JPEG_PROGRESSIVE = 0xc2,
  JPEG_HUFFMAN = 0xc4,
  JPEG_LAST_FRAME = 0xcf,
  JPEG_FIRST_RESTART = 0xd0,
  JPEG_LAST_RESTART = 0xd7,
  JPEG_END = 0xd9,
  JPEG_SCAN = 0xda
};

static bool jpeg_huffman_guard(const guard *g, const uint8_t *table, size_t length) {
  while (length) {
    if (length < 17) {
      return damaged(g, "a Huffman table is incomplete");
    }
    size_t codes = 0;
    for (int i = 1; i <= 16; i++) {
      codes += table[i];
    }
    if (codes > 256 || codes > length - 17) {
      return damaged(g, "a Huffman table has too many codes");
    }
    table += 17 + codes;
    length -= 17 + codes;
  }
  return true;
}

static bool jpeg_frame_guard(const guard *g, const uint8_t *frame, size_t length) {
  if (length < 6 || length != 6 + 3 * (size_t)frame[5] || g->facts->width) {
    return damaged(g, "its frame header is wrong");
  }
  int most[2] = {1, 1};
  for (int pass = 0; pass < 2; pass++) {
    for (size_t i = 0; i < 2 * (size_t)frame[5]; i++) {
      int factor = (frame[7 + i / 2 * 3] >> (i % 2 * 4)) & 15;
      most[i % 2] = factor > most[i % 2] ? factor : most[i % 2];
      if (pass == 1 && (factor == 0 || most[i % 2] % factor != 0)) {
        return damaged(g, "its sampling factors do not divide each other");
      }
    }
  }
  if (!set_size(g, mote_be16(frame + 3), mote_be16(frame + 1))) {
    return false;
  }
  /* Each block of 64 pixels takes at least a bit. */
  return g->facts->width * g->facts->height / 64 / 8 <= g->size || cut_short(g);
}

static bool jpeg_segment_guard(const guard *g, int marker, const uint8_t *body, size_t length) {
  if (marker == JPEG_HUFFMAN) {
    return jpeg_huffman_guard(g, body, length);
  }
  if (marker >= JPEG_BASELINE && marker <= JPEG_PROGRESSIVE) {
    return jpeg_frame_guard(g, body, length);
  }
  if (marker > JPEG_PROGRESSIVE && marker <= JPEG_LAST_FRAME) {
    return mote_asset_fail(g->error, "lossless and arithmetic JPEG are not supported; use PNG");
  }
  return true;
}

/* Passes over coded data and padding to the next marker that stands alone or starts a segment. */
static size_t jpeg_next_marker(const guard *g, size_t at) {
  for (; at + 1 < g->size; at++) {
    int next = g->data[at + 1];
    if (g->data[at] == 0xff && next != 0 && next != 0xff &&
        (next < JPEG_FIRST_RESTART || next > JPEG_LAST_RESTART)) {
      break;
    }
  }
  return at;
}

static bool jpeg_guard(const guard *g) {
  int scans = 0;
  for (size_t at = jpeg_next_marker(g, 2); at + 1 < g->size;) {
    int marker = g->data[at + 1];
    if (marker == JPEG_END) {
      return (g->facts->width && scans) || damaged(g, "it has no picture");
    }
    if (at + 4 > g->size || mote_be16(g->data + at + 2) > g->size - at - 2) {
      break;
    }
    size_t length = mote_be16(g->data + at + 2);
    if (length < 2) {
      return damaged(g, "a segment's length is wrong");
    }
    if (marker == JPEG_SCAN && ++scans > JPEG_MAX_SCANS) {
      return damaged(g, "it has too many scans");
    }
    if (!jpeg_segment_guard(g, marker, g->data + at + 4, length - 2)) {
      return false;
    }
    at = jpeg_next_marker(g, at + 2 + length);
  }
  return cut_short(g);
}

/* ---- BMP ---- */

static bool bmp_guard(const guard *g) {
  enum { OLD_HEADER = 12, RLE8 = 1, RLE4 = 2 };
  const uint8_t *header = g->data + BMP_FILE_HEADER;
  if (g->size < BMP_FILE_HEADER + OLD_HEADER || mote_le32(header) > g->size - BMP_FILE_HEADER) {
    return cut_short(g);
  }
  size_t header_size = mote_le32(header);
  size_t start = mote_le32(g->data + 10);
  bool old = header_size == OLD_HEADER;
  if ((!old && header_size < 40) || start < BMP_FILE_HEADER + header_size) {
    return damaged(g, "its header is wrong");
  }
  if (!old && (mote_le32(header + 16) == RLE8 || mote_le32(header + 16) == RLE4)) {
    return mote_asset_fail(g->error, "run-length BMP is not supported; use PNG");
  }
  uint32_t rows = old ? mote_le16(header + 6) : mote_le32(header + 8);
  if (!set_size(g, old ? mote_le16(header + 4) : mote_le32(header + 4),
                rows > INT32_MAX ? 0 - rows : rows)) {
    return false;
  }
  uint64_t bits = mote_le16(header + (old ? 10 : 14));
  if (bits != 1 && bits != 4 && (bits % 8 != 0 || bits == 0 || bits > 32)) {
    return damaged(g, "its bit depth is unknown");
  }
  uint64_t stride = (g->facts->width * bits + 31) / 32 * 4;
  return start + stride * g->facts->height <= g->size || cut_short(g);
}

/* ---- TGA, which has no signature ---- */

static bool tga_depth_known(int bits) {
  return bits == 15 || (bits % 8 == 0 && bits && bits <= 32);
}

static bool tga_plausible(const guard *g) {
  if (g->size < TGA_HEADER) {
    return false;
  }
  int kind = g->data[2] & ~8;
  if (g->data[1] == 1) {
    return kind == 1 && tga_depth_known(g->data[7]) && (g->data[16] == 8 || g->data[16] == 16);
  }
  return g->data[1] == 0 && (kind == 2 || kind == 3) && tga_depth_known(g->data[16]);
}

static bool tga_guard(const guard *g) {
  const uint8_t *header = g->data;
  if (!set_size(g, mote_le16(header + 12), mote_le16(header + 14))) {
    return false;
  }
  size_t at = TGA_HEADER + (size_t)header[0];
  if (header[1]) {
    if (mote_le16(header + 3) != 0 || mote_le16(header + 5) == 0) {
      return damaged(g, "its palette is empty or does not start at 0");
    }
    at += mote_le16(header + 5) * (((size_t)header[7] + 7) / 8);
  }
  size_t pixel_size = ((size_t)header[16] + 7) / 8;
  size_t left = g->facts->width * g->facts->height;
  bool packed = header[2] & 8;
  while (packed && left && at < g->size) {
    size_t run = (size_t)(g->data[at] & 127) + 1;
    run = run < left ? run : left;
    at += 1 + pixel_size * (g->data[at] & 128 ? 1 : run);
    left -= run;
  }
  return at + left * pixel_size <= g->size || cut_short(g);
}

static bool refuse_format(const guard *g) {
  static const struct {
    size_t at;
    const char *signature, *name;
  } others[] = {{0, "GIF8", "a GIF"},       {0, "#?R", "a Radiance HDR"},
                {0, "8BPS", "a Photoshop"}, {8, "WEBP", "a WebP"},
                {0, "DDS ", "a DDS"},       {1, "KTX", "a KTX"},
                {0, "II*", "a TIFF"},       {0, "v/1\1", "an OpenEXR"},
                {0, "<", "an SVG or HTML"}, {0, "version https://git-lfs", "a Git LFS pointer"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(others); i++) {
    if (has_text(g, others[i].at, others[i].signature)) {
      return mote_asset_fail(g->error, "this is %s file, not a PNG, JPEG, TGA or BMP image",
                             others[i].name);
    }
  }
  return mote_asset_fail(g->error, g->size ? "this is not a PNG, JPEG, TGA or BMP image"
                                           : "the file is empty");
}

bool mote_image_guard(const uint8_t *data, size_t size, mote_image_facts *facts,
                      mote_asset_error *error) {
  const guard g = {data, size, facts, error};
  *facts = (mote_image_facts){0};
  if (has_text(&g, 0, "\x89PNG")) {
    facts->format = "PNG";
    return png_guard(&g);
  }
  if (has_text(&g, 0, "\xff\xd8")) {
    facts->format = "JPEG";
    return jpeg_guard(&g);
  }
  if (has_text(&g, 0, "BM")) {
    facts->format = "BMP";
    return bmp_guard(&g);
  }
  facts->format = "TGA";
  return tga_plausible(&g) ? tga_guard(&g) : refuse_format(&g);
}
