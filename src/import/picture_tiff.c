/* The TIFFs that macOS writes for Particle Designer: 8 or 16 bits of grey or RGB, perhaps with
 * alpha, in strips. */
#include "import/picture.h"

#include <string.h>

enum { TAG_WIDTH = 256, TAG_HEIGHT = 257, TAG_BITS = 258, TAG_COMPRESSION = 259 };
enum { TAG_PHOTOMETRIC = 262, TAG_STRIP_OFFSETS = 273, TAG_SAMPLES = 277, TAG_STRIP_ROWS = 278 };
enum { TAG_STRIP_SIZES = 279, TAG_PLANAR = 284, TAG_PREDICTOR = 317, TAG_EXTRA_SAMPLES = 338 };
enum { RAW = 1, LZW = 5, DEFLATE = 8, PACKBITS = 32773, OLD_DEFLATE = 32946 };
enum { BLACK_IS_ZERO = 1, RGB = 2, ASSOCIATED_ALPHA = 1, DIFFERENCED = 2 };
enum { LZW_CLEAR = 256, LZW_END = 257, LZW_CODES = 4096, ENTRY_SIZE = 12, MOST_ENTRIES = 256 };
enum { MOST_PIXELS = 4096 * 4096 };

typedef struct tiff {
  const uint8_t *data;
  size_t size;
  bool big_endian;
  size_t width, height, samples, sample_size;
} tiff;

/* Zero beyond the end of the file. */
static size_t read_at(const tiff *t, uint64_t at, size_t bytes) {
  size_t value = 0;
  for (size_t i = 0; i < bytes && at + bytes <= t->size; i++) {
    value = value << 8 | t->data[at + (t->big_endian ? i : bytes - 1 - i)];
  }
  return value;
}

static size_t read_tag(const tiff *t, size_t tag, size_t index, size_t fallback) {
  uint64_t directory = read_at(t, 4, 4);
  size_t entries = read_at(t, directory, 2);
  for (size_t i = 0; i < entries && i < MOST_ENTRIES; i++) {
    uint64_t entry = directory + 2 + i * ENTRY_SIZE;
    uint64_t count = read_at(t, entry + 4, 4);
    if (read_at(t, entry, 2) == tag && index < count) {
      size_t type = read_at(t, entry + 2, 2);
      size_t bytes = type == 3 ? 2 : type == 4 ? 4 : 1;
      uint64_t values = count * bytes <= 4 ? entry + 8 : read_at(t, entry + 8, 4);
      return read_at(t, values + index * bytes, bytes);
    }
  }
  return fallback;
}

static bool unpack_bits(const uint8_t *in, size_t size, uint8_t *out, size_t wanted) {
  size_t at = 0, made = 0;
  while (made < wanted && at < size) {
    size_t header = in[at++];
    if (header == 128) {
      continue;
    }
    bool literal = header < 128;
    size_t run = literal ? header + 1 : 257 - header;
    if (run > wanted - made || (literal ? run : 1) > size - at) {
      return false;
    }
    for (size_t i = 0; i < run; i++) {
      out[made++] = in[literal ? at + i : at];
    }
    at += literal ? run : 1;
  }
  return made == wanted;
}

/* Every string in the table has been written already, so an entry is just a stretch of `out`. */
static bool unpack_lzw(const uint8_t *in, size_t size, uint8_t *out, size_t wanted) {
  uint32_t starts[LZW_CODES] = {0}, lengths[LZW_CODES] = {0};
  size_t made = 0, next = LZW_END + 1;
  uint32_t bits = 0, held = 0;
  for (size_t at = 0; made < wanted;) {
    uint32_t width = next >= 2048 ? 12 : next >= 1024 ? 11 : next >= 512 ? 10 : 9;
    for (; held < width && at < size; held += 8) {
      bits = bits << 8 | in[at++];
    }
    if (held < width) {
      return false;
    }
    held -= width;
    size_t code = bits >> held & ((1u << width) - 1);
    if (code == LZW_CLEAR) {
      next = LZW_END + 1;
      continue;
    }
    if (code == LZW_END || code >= next) {
      return false;
    }
    size_t length = code < LZW_CLEAR ? 1 : lengths[code];
    if (next < LZW_CODES) {
      starts[next] = (uint32_t)made;
      lengths[next++] = (uint32_t)length + 1;
    }
    for (size_t i = 0; i < length && made < wanted; i++, made++) {
      out[made] = code < LZW_CLEAR ? (uint8_t)code : out[starts[code] + i];
    }
  }
  return true;
}

static bool unpack_strip(mote_importer *im, const tiff *t, size_t strip, uint8_t *out,
                         size_t wanted, size_t full_size) {
  size_t start = read_tag(t, TAG_STRIP_OFFSETS, strip, t->size);
  if (start >= t->size) {
    return false;
  }
  const uint8_t *in = t->data + start;
  size_t size = read_tag(t, TAG_STRIP_SIZES, strip, t->size - start);
  size_t compression = read_tag(t, TAG_COMPRESSION, 0, RAW);
  /* Strips that overlap could make a small file cost any amount of work. */
  if (size > t->size - start || size > 2 * full_size + 4096) {
    return false;
  }
  if (compression == LZW || compression == PACKBITS) {
    return (compression == LZW ? unpack_lzw : unpack_bits)(in, size, out, wanted);
  }
  if (compression != RAW) {
    in = mote_picture_inflate(im, in, size, full_size, &size);
  }
  if (!in || size < wanted) {
    return false;
  }
  memcpy(out, in, wanted);
  return true;
}

static void convert_row(const tiff *t, const uint8_t *row, uint8_t *out) {
  bool differenced = read_tag(t, TAG_PREDICTOR, 0, 1) == DIFFERENCED;
  bool premultiplied = read_tag(t, TAG_EXTRA_SAMPLES, 0, 0) == ASSOCIATED_ALPHA;
  tiff line = {row, t->width * t->samples * t->sample_size, t->big_endian, 0, 0, 0, 0};
  size_t full = t->sample_size == 2 ? 65535 : 255, values[4] = {0};
  for (size_t x = 0; x < t->width; x++, out += 4) {
    for (size_t s = 0; s < t->samples; s++) {
      size_t value = read_at(&line, (x * t->samples + s) * t->sample_size, t->sample_size);
      values[s] = (value + (differenced ? values[s] : 0)) & full;
    }
    size_t alpha = t->samples % 2 ? full : values[t->samples - 1];
    size_t white = premultiplied && alpha ? alpha : full;
    for (size_t c = 0; c < 3; c++) {
      size_t value = (values[t->samples < 3 ? 0 : c] * 255 + white / 2) / white;
      out[c] = (uint8_t)(value < 255 ? value : 255);
    }
    out[3] = (uint8_t)((alpha * 255 + full / 2) / full);
  }
}

static const char *read_layout(tiff *t) {
  t->width = read_tag(t, TAG_WIDTH, 0, 0);
  t->height = read_tag(t, TAG_HEIGHT, 0, 0);
  t->samples = read_tag(t, TAG_SAMPLES, 0, 1);
  size_t bits = read_tag(t, TAG_BITS, 0, 1), compression = read_tag(t, TAG_COMPRESSION, 0, RAW);
  t->sample_size = bits / 8;
  if (!t->width || !t->height) {
    return "the TIFF is damaged or cut short";
  }
  if (t->width > MOST_PIXELS / t->height) {
    return "the TIFF is past the limit of 16 million pixels";
  }
  if ((bits != 8 && bits != 16) || t->samples < 1 || t->samples > 4 ||
      read_tag(t, TAG_PHOTOMETRIC, 0, RGB) != (t->samples < 3 ? BLACK_IS_ZERO : RGB) ||
      read_tag(t, TAG_PLANAR, 0, 1) != 1 || !read_tag(t, TAG_STRIP_OFFSETS, 0, 0)) {
    return "the TIFF is not 8 or 16 bits of grey or RGB in strips";
  }
  if (compression != RAW && compression != LZW && compression != PACKBITS &&
      compression != DEFLATE && compression != OLD_DEFLATE) {
    return "the TIFF's compression is not LZW, PackBits or Deflate";
  }
  return NULL;
}

mote_picture *mote_picture_from_tiff(mote_importer *im, const char *name, const uint8_t *data,
                                     size_t size, const char **why) {
  tiff t = {.data = data, .size = size, .big_endian = data[0] == 'M'};
  *why = read_layout(&t);
  if (*why) {
    return NULL;
  }
  *why = "the TIFF is damaged or cut short";
  mote_picture *picture = mote_picture_create(im, name, (double)t.width, (double)t.height);
  size_t rows = read_tag(&t, TAG_STRIP_ROWS, 0, t.height);
  if (!picture || !rows) {
    return NULL;
  }
  rows = rows < t.height ? rows : t.height;
  size_t row_size = t.width * t.samples * t.sample_size;
  uint8_t *strip = MOTE_IMPORTER_NEW(im, uint8_t, rows * row_size);
  for (size_t y = 0; y < t.height; y++) {
    size_t left = t.height - y < rows ? t.height - y : rows;
    if (y % rows == 0 && !unpack_strip(im, &t, y / rows, strip, left * row_size, rows * row_size)) {
      return NULL;
    }
    convert_row(&t, strip + y % rows * row_size, picture->pixels + y * t.width * 4);
  }
  return picture;
}
