/* The TIFFs that macOS writes for Particle Designer: 8 or 16 bits of grey or RGB, perhaps with
 * alpha, in strips. They are read by rows, since libtiff's RGBA reader multiplies colour by alpha
 * and so loses the colour of faint pixels. */
#include "import/picture.h"

#ifdef MOTE_HAS_TIFF

#include <stdio.h>
#include <string.h>
#include <tiffio.h>

enum { MOST_PIXELS = 4096 * 4096 };

static const char DAMAGED[] = "the TIFF is damaged or cut short";

typedef struct memory_file {
  const uint8_t *data;
  toff_t size, at;
} memory_file;

static tmsize_t memory_read(thandle_t handle, void *out, tmsize_t wanted) {
  memory_file *file = handle;
  toff_t left = file->at < file->size ? file->size - file->at : 0;
  size_t size = (size_t)((toff_t)wanted < left ? (toff_t)wanted : left);
  if (size) {
    memcpy(out, file->data + file->at, size);
  }
  file->at += size;
  return (tmsize_t)size;
}

static tmsize_t memory_write(thandle_t handle, void *data, tmsize_t size) {
  (void)handle, (void)data, (void)size;
  return -1;
}

static toff_t memory_seek(thandle_t handle, toff_t offset, int from) {
  memory_file *file = handle;
  file->at = offset + (from == SEEK_CUR ? file->at : from == SEEK_END ? file->size : 0);
  return file->at;
}

static int memory_close(thandle_t handle) {
  (void)handle;
  return 0;
}

static toff_t memory_size(thandle_t handle) { return ((memory_file *)handle)->size; }

static TIFF *open_tiff(memory_file *file) {
  /* These are global, which the command can afford: no library of ours has the importers. */
  TIFFSetErrorHandler(NULL);
  TIFFSetWarningHandler(NULL);
  file->at = 0;
  return TIFFClientOpen("", "rm", file, memory_read, memory_write, memory_seek, memory_close,
                        memory_size, NULL, NULL);
}

typedef struct tiff_layout {
  uint32_t width, height;
  uint16_t samples, bits;
  bool premultiplied;
  size_t row_size;
} tiff_layout;

/* Strips that overlap could make a small file cost any amount of work. */
static bool strips_fit(TIFF *tiff, toff_t file_size) {
  toff_t left = file_size;
  for (uint32_t strip = 0; strip < TIFFNumberOfStrips(tiff); strip++) {
    uint64_t size = TIFFGetStrileByteCount(tiff, strip);
    if (!size || size > left) {
      return false;
    }
    left -= size;
  }
  return true;
}

/* Returns NULL, or why the picture cannot be read. */
static const char *read_layout(TIFF *tiff, toff_t file_size, tiff_layout *layout) {
  uint16_t compression = 0, planes = 0, extra_count = 0, *extras = NULL;
  TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &layout->width);
  TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &layout->height);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &layout->samples);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &layout->bits);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &compression);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planes);
  TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
  layout->premultiplied = extra_count && extras[0] == EXTRASAMPLE_ASSOCALPHA;
  uint16_t colors = PHOTOMETRIC_RGB;
  TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &colors);
  if (!layout->width || !layout->height) {
    return DAMAGED;
  }
  if (layout->width > MOST_PIXELS / layout->height) {
    return "the TIFF is past the limit of 16 million pixels";
  }
  if ((layout->bits != 8 && layout->bits != 16) || layout->samples < 1 || layout->samples > 4 ||
      colors != (layout->samples < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB) ||
      planes != PLANARCONFIG_CONTIG || TIFFIsTiled(tiff)) {
    return "the TIFF is not 8 or 16 bits of grey or RGB in strips";
  }
  /* The other codecs take as much memory as a file asks for. */
  if (compression != COMPRESSION_NONE && compression != COMPRESSION_LZW &&
      compression != COMPRESSION_PACKBITS && compression != COMPRESSION_ADOBE_DEFLATE &&
      compression != COMPRESSION_DEFLATE) {
    return "the TIFF's compression is not LZW, PackBits or Deflate";
  }
  layout->row_size = (size_t)layout->width * layout->samples * layout->bits / 8;
  bool sound = TIFFScanlineSize64(tiff) == layout->row_size && strips_fit(tiff, file_size);
  return sound ? NULL : DAMAGED;
}

static uint32_t sample_at(const tiff_layout *layout, const void *row, size_t index) {
  return layout->bits == 16 ? ((const uint16_t *)row)[index] : ((const uint8_t *)row)[index];
}

static void convert_row(const tiff_layout *layout, const void *row, uint8_t *out) {
  uint32_t full = layout->bits == 16 ? 65535 : 255;
  size_t samples = layout->samples;
  for (size_t first = 0; first < layout->width * samples; first += samples, out += 4) {
    uint32_t alpha = samples % 2 ? full : sample_at(layout, row, first + samples - 1);
    uint32_t white = layout->premultiplied && alpha ? alpha : full;
    for (size_t c = 0; c < 3; c++) {
      uint32_t stored = sample_at(layout, row, first + (samples < 3 ? 0 : c));
      uint32_t value = (stored * 255 + white / 2) / white;
      out[c] = (uint8_t)(value < 255 ? value : 255);
    }
    out[3] = (uint8_t)((alpha * 255 + full / 2) / full);
  }
}

static bool read_pixels(memory_file *file, const tiff_layout *layout, void *row, uint8_t *pixels) {
  TIFF *tiff = open_tiff(file);
  if (!tiff) {
    return false;
  }
  uint32_t y = 0;
  for (; y < layout->height && TIFFReadScanline(tiff, row, y, 0) == 1; y++) {
    convert_row(layout, row, pixels + (size_t)y * layout->width * 4);
  }
  TIFFClose(tiff);
  return y == layout->height;
}

mote_picture *mote_picture_from_tiff(mote_importer *im, const char *name, const uint8_t *data,
                                     size_t size, const char **why) {
  memory_file file = {.data = data, .size = size};
  tiff_layout layout = {0};
  TIFF *tiff = open_tiff(&file);
  *why = tiff ? read_layout(tiff, size, &layout) : DAMAGED;
  if (tiff) {
    TIFFClose(tiff); /* before allocating, which jumps out if it fails */
  }
  if (*why) {
    return NULL;
  }
  *why = DAMAGED;
  mote_picture *picture = mote_picture_create(im, name, layout.width, layout.height);
  if (!picture) {
    return NULL;
  }
  uint16_t *row = MOTE_IMPORTER_NEW(im, uint16_t, layout.row_size / 2 + 1);
  return read_pixels(&file, &layout, row, picture->pixels) ? picture : NULL;
}

#else

mote_picture *mote_picture_from_tiff(mote_importer *im, const char *name, const uint8_t *data,
                                     size_t size, const char **why) {
  (void)im, (void)name, (void)data, (void)size;
  *why = "it is a TIFF, and this mote was built without libtiff (libtiff-dev on Debian)";
  return NULL;
}

#endif
