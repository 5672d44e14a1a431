#include "lint/pixels.h"

#include <stdlib.h>

enum { SAMPLES_A_SIDE = 24, MOST_CELLS_SAMPLED = 12, SAMPLES_A_LINE = 128, BLACK = 12 };

typedef struct cell {
  const mote_image *image;
  bool by_brightness;
  int left, top, width, height;
} cell;

static cell cell_of(const mote_texture *texture, int frame) {
  int cells = texture->columns * texture->rows;
  const mote_image *image = texture->images[frame / cells];
  int column = frame % cells % texture->columns, row = frame % cells / texture->columns;
  return (cell){image,
                texture->alpha == MOTE_ALPHA_BRIGHTNESS || !image->has_alpha,
                column * image->width / texture->columns,
                row * image->height / texture->rows,
                image->width / texture->columns,
                image->height / texture->rows};
}

static const uint8_t *pixel_at(const cell *in, int x, int y) {
  return in->image->pixels +
         4 * ((size_t)(in->top + y) * (size_t)in->image->width + (size_t)(in->left + x));
}

static int brightness(const uint8_t *pixel) {
  int most = pixel[0] > pixel[1] ? pixel[0] : pixel[1];
  return most > pixel[2] ? most : pixel[2];
}

/* How much a pixel shows, 0..255. Premultiplied light may have colour and no alpha. */
static int coverage(const cell *in, int x, int y, bool premultiplied) {
  const uint8_t *pixel = pixel_at(in, x, y);
  int brightest = brightness(pixel);
  if (in->by_brightness) {
    return brightest * pixel[3] / 255;
  }
  return premultiplied && brightest > pixel[3] ? brightest : pixel[3];
}

static bool is_empty(const mote_texture *texture, int frame) {
  cell in = cell_of(texture, frame);
  for (int row = 0; row < in.height; row++) {
    int y = (row + in.height / 2) % in.height; /* the middle is likeliest to settle it */
    for (int x = 0; x < in.width; x++) {
      if (coverage(&in, x, y, texture->alpha == MOTE_ALPHA_PREMULTIPLIED)) {
        return false;
      }
    }
  }
  return true;
}

static int spread_over(int index, int size) {
  return (2 * index + 1) * size / (2 * SAMPLES_A_SIDE);
}

/* Mostly half-transparent, and not just a tinted pane. A solid shape may touch its border. */
static bool is_soft(const cell *in) {
  int shown = 0, partial = 0, least = 255, most = 0;
  for (int i = 0; i < SAMPLES_A_SIDE * SAMPLES_A_SIDE; i++) {
    int value = coverage(in, spread_over(i % SAMPLES_A_SIDE, in->width),
                         spread_over(i / SAMPLES_A_SIDE, in->height), false);
    least = value < least ? value : least;
    most = value > most ? value : most;
    shown += value > 8;
    partial += value > 8 && value < 240;
  }
  return partial * 5 > shown * 2 && most - least > 64;
}

/* A bubble is half-transparent too, but its outline is as sharp in a corner as where it touches the
 * border. `rim` is the most that shows on the border. */
static bool has_sharp_outline(const cell *in, int rim) {
  int size = in->width < in->height ? in->width : in->height, reach = size / 32 + 1, at = 0;
  while (at < size / 2 && coverage(in, at * in->width / size, at * in->height / size, false) <= 8) {
    at++;
  }
  int inside = at + reach;
  return at > 0 &&
         3 * coverage(in, inside * in->width / size, inside * in->height / size, false) > 2 * rim;
}

static bool is_cut(const cell *in, mote_border edge) {
  int sum = 0, most = 0;
  for (int i = 0; i < SAMPLES_A_SIDE; i++) {
    int x = edge == MOTE_BORDER_LEFT    ? 0
            : edge == MOTE_BORDER_RIGHT ? in->width - 1
                                        : spread_over(i, in->width);
    int y = edge == MOTE_BORDER_TOP      ? 0
            : edge == MOTE_BORDER_BOTTOM ? in->height - 1
                                         : spread_over(i, in->height);
    int value = coverage(in, x, y, false);
    sum += value;
    most = value > most ? value : most;
  }
  return most >= 48 && sum >= 20 * SAMPLES_A_SIDE && !has_sharp_outline(in, most);
}

/* A point of a column of pixels for axis 0, or of a row for axis 1. */
static const uint8_t *on_line(const cell *in, int axis, int line, int sample) {
  int along = (2 * sample + 1) * (axis ? in->width : in->height) / (2 * SAMPLES_A_LINE);
  return axis ? pixel_at(in, along, line) : pixel_at(in, line, along);
}

/* How much two lines differ as they are drawn, on average, in 0..255. */
static int difference(const cell *in, int axis, int first, int second, bool premultiplied) {
  int sum = 0;
  for (int i = 0; i < SAMPLES_A_LINE; i++) {
    const uint8_t *a = on_line(in, axis, first, i), *b = on_line(in, axis, second, i);
    int most = abs(a[3] - b[3]);
    for (int c = 0; c < 3; c++) {
      int apart = premultiplied ? abs(a[c] - b[c]) : abs(a[c] * a[3] - b[c] * b[3]) / 255;
      most = apart > most ? apart : most;
    }
    sum += most;
  }
  return sum / SAMPLES_A_LINE;
}

/* Stripes and bricks tile although their edges differ, so a seam must be a plainly bigger jump than
 * any within the picture. */
static bool has_seam(const cell *in, int axis, bool premultiplied) {
  int lines = axis ? in->height : in->width;
  int jump = difference(in, axis, lines - 1, 0, premultiplied);
  for (int line = 1; line < lines; line++) {
    if (jump < 6 + 3 * difference(in, axis, line - 1, line, premultiplied) / 2) {
      return false;
    }
  }
  return lines > 1;
}

static bool is_opaque(const mote_texture *texture) {
  for (int i = 0; i < texture->image_count; i++) {
    const mote_image *image = texture->images[i];
    size_t size = 4 * (size_t)image->width * (size_t)image->height, at = 3;
    while (at < size && image->pixels[at] == 255) {
      at += 4;
    }
    if (at < size || !image->has_alpha) {
      return false;
    }
  }
  return texture->alpha != MOTE_ALPHA_BRIGHTNESS;
}

static int black_samples(const cell *in, int axis, int line) {
  int count = 0;
  for (int i = 0; i < SAMPLES_A_LINE; i++) {
    count += brightness(on_line(in, axis, line, i)) <= BLACK;
  }
  return count;
}

/* A strip's picture is black at its sides only. A tile with a black outline has too little black.
 */
static bool is_on_black(const cell *in) {
  bool framed = false;
  for (int axis = 0; axis < 2; axis++) {
    int last = (axis ? in->height : in->width) - 1;
    framed |= black_samples(in, axis, 0) + black_samples(in, axis, last) > SAMPLES_A_LINE * 7 / 4;
  }
  int black = 0;
  for (int i = 0; i < SAMPLES_A_SIDE; i++) {
    black += black_samples(in, 0, spread_over(i, in->width));
  }
  return framed && 5 * black > SAMPLES_A_SIDE * SAMPLES_A_LINE &&
         black < SAMPLES_A_SIDE * SAMPLES_A_LINE;
}

static int sampling_step(const mote_pixel_facts *facts) {
  return facts->filled_frames / MOST_CELLS_SAMPLED + 1;
}

mote_pixel_facts mote_examine_pixels(const mote_texture *texture) {
  mote_pixel_facts facts = {.found = true,
                            .filled_frames = mote_texture_frame_count(texture),
                            .by_brightness = cell_of(texture, 0).by_brightness,
                            .is_opaque = is_opaque(texture)};
  while (facts.filled_frames && is_empty(texture, facts.filled_frames - 1)) {
    facts.filled_frames--;
  }
  for (int frame = 0; frame < facts.filled_frames; frame += sampling_step(&facts)) {
    cell in = cell_of(texture, frame);
    for (mote_border edge = 0; edge < MOTE_BORDER_COUNT && in.width >= 16 && in.height >= 16;
         edge++) {
      if (!facts.clipped_frame[edge] && is_cut(&in, edge) && is_soft(&in)) {
        facts.clipped_frame[edge] = frame + 1;
      }
    }
    facts.is_on_black |= facts.is_opaque && is_on_black(&in);
  }
  return facts;
}

bool mote_texture_has_seam(const mote_texture *texture, const mote_pixel_facts *facts, int axis) {
  for (int frame = 0; frame < facts->filled_frames; frame += sampling_step(facts)) {
    cell in = cell_of(texture, frame);
    if (has_seam(&in, axis, texture->alpha == MOTE_ALPHA_PREMULTIPLIED)) {
      return true;
    }
  }
  return false;
}
