#include "base/frames.h"

#include <string.h>

int mote_texture_frame_count(const mote_texture *texture) {
  return texture->columns * texture->rows * texture->image_count;
}

void mote_texture_frame_size(const mote_texture *texture, int *width, int *height) {
  *width = *height = 1;
  for (int i = 0; texture->images && i < texture->image_count; i++) {
    int across = texture->images[i]->width / texture->columns;
    int down = texture->images[i]->height / texture->rows;
    *width = across > *width ? across : *width;
    *height = down > *height ? down : *height;
  }
}

/* The source pixel for place `at` of `count` in one of `cells` along a side. */
static size_t source_place(int side, int cells, int cell, int at, int count) {
  int64_t start = (int64_t)side * cell / cells;
  return (size_t)(start + (int64_t)(side / cells) * (2 * at + 1) / (2 * (int64_t)count));
}

void mote_texture_frame_pixels(const mote_texture *texture, int frame, int width, int height,
                               uint8_t *rgba) {
  if (!texture->images || frame < 0 || frame >= mote_texture_frame_count(texture)) {
    memset(rgba, 0, (size_t)width * (size_t)height * 4);
    return;
  }
  int cells = texture->columns * texture->rows;
  const mote_image *image = texture->images[frame / cells];
  int column = frame % cells % texture->columns;
  int row = frame % cells / texture->columns;
  mote_alpha mode = image->has_alpha ? texture->alpha : MOTE_ALPHA_BRIGHTNESS;
  bool same_width = width == image->width / texture->columns;
  size_t left = source_place(image->width, texture->columns, column, 0, width);
  for (int y = 0; y < height; y++) {
    size_t line = source_place(image->height, texture->rows, row, y, height) * (size_t)image->width;
    for (int x = 0; x < width; x++, rgba += 4) {
      size_t at = same_width ? left + (size_t)x
                             : source_place(image->width, texture->columns, column, x, width);
      mote_pixel_premultiply(image->pixels + (line + at) * 4, mode, rgba);
    }
  }
}
