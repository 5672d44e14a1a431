#include "asset/sprites.h"

#include "asset/asset.h"

#include <stdlib.h>

typedef struct sprite {
  const char *name;
  int columns, rows;
  const mote_sprite_painter *painter;
} sprite;

#define SPRITE_ROW(name, columns, rows, description) {#name, columns, rows, &mote_sprite_##name},
static const sprite sprites[] = {MOTE_BUILTIN_PICTURES(SPRITE_ROW)};

static void sprite_paint(const sprite *item, uint8_t *pixel) {
  int width = item->painter->width;
  int height = item->painter->height;
  for (int y = 0; y < height * item->rows; y++) {
    for (int x = 0; x < width * item->columns; x++, pixel += 4) {
      int frame = y / height * item->columns + x / width;
      mote_texel at = {.x = (float)(2 * (x % width) + 1) / (float)width - 1,
                       .y = 1 - (float)(2 * (y % height) + 1) / (float)height,
                       .pixel = 2 / (float)width,
                       .frame = frame};
      at.radius = mote_norm2(at.x, at.y);
      mote_ink ink = item->painter->paint(&at);
      pixel[0] = pixel[1] = pixel[2] = mote_unit_byte(ink.grey);
      pixel[3] = mote_unit_byte(ink.alpha);
    }
  }
}

typedef struct pattern {
  const char *name;
  void (*paint)(mote_tile *alpha, mote_tile *work);
} pattern;

#define PATTERN_ROW(name, columns, rows, description) {#name, mote_pattern_##name},
static const pattern patterns[] = {MOTE_BUILTIN_PATTERNS(PATTERN_ROW)};

static bool pattern_make(mote_asset *asset, const pattern *item, mote_asset_error *error) {
  mote_tile *tiles = calloc(1 + MOTE_PATTERN_WORK, sizeof *tiles);
  uint8_t *pixels = tiles ? malloc((size_t)MOTE_TILE_AREA * 4) : NULL;
  if (pixels) {
    item->paint(tiles, tiles + 1);
    memset(pixels, 255, (size_t)MOTE_TILE_AREA * 4);
    for (int i = 0; i < MOTE_TILE_AREA; i++) {
      pixels[4 * i + 3] = mote_unit_byte(tiles->values[i]);
    }
    mote_asset_set_pixels(asset, pixels, MOTE_TILE_SIDE, MOTE_TILE_SIDE, true);
  }
  free(tiles);
  return pixels || mote_asset_no_memory(error);
}

bool mote_make_sprite(mote_asset *asset, const mote_asset_input *input, mote_asset_error *error) {
  for (size_t i = 0; i < MOTE_COUNT_OF(patterns); i++) {
    if (strcmp(patterns[i].name, input->path) == 0) {
      return pattern_make(asset, &patterns[i], error);
    }
  }
  for (size_t i = 0; i < MOTE_COUNT_OF(sprites); i++) {
    if (strcmp(sprites[i].name, input->path) == 0) {
      int width = sprites[i].painter->width * sprites[i].columns;
      int height = sprites[i].painter->height * sprites[i].rows;
      uint8_t *pixels = malloc((size_t)width * (size_t)height * 4);
      if (!pixels) {
        return mote_asset_no_memory(error);
      }
      sprite_paint(&sprites[i], pixels);
      mote_asset_set_pixels(asset, pixels, width, height, true);
      return true;
    }
  }
  error->missing = true;
  return mote_asset_fail(error, "there is no built-in sprite of that name");
}
