/* The program's icon: a bright mote, and the sparks that it leaves as it sweeps round. */
#include "art/art.h"

#include <stdio.h>
#include <stdlib.h>

#define FOLDER "src/viewer/desktop"
#define HEAD_X 0.27f
#define HEAD_Y 0.29f

enum { DUST = 56, ICO_HEADER = 6, ICO_ENTRY = 16 };

static const int sizes[] = {16, 24, 32, 48, 64, 128, 256};

/* From the head, at 0, to the end of the tail. */
static const mote_rgba heat[] = {{1, 0.9f, 0.5f, 1},
                                 {1, 0.62f, 0.16f, 1},
                                 {1, 0.33f, 0.27f, 1},
                                 {0.86f, 0.27f, 0.72f, 1},
                                 {0.44f, 0.55f, 1, 1}};

/* The path of the sparks, which is a Bezier curve. */
static mote_vec3 trail(float t) {
  float a = mote_square(1 - t), b = 2 * t * (1 - t), c = t * t;
  return mote_v3(a * HEAD_X - b * 1.3f + c * 0.38f, a * HEAD_Y - b * 0.62f - c * 0.58f, 0);
}

static mote_rgba lit(mote_rgba under, mote_rgba light, float amount) {
  return (mote_rgba){1 - (1 - under.r) * (1 - light.r * amount),
                     1 - (1 - under.g) * (1 - light.g * amount),
                     1 - (1 - under.b) * (1 - light.b * amount), under.a};
}

static mote_rgba spark(mote_rgba under, float distance, float radius, mote_rgba color) {
  under = lit(under, color, 0.4f * mote_bell(distance, radius * 1.9f));
  mote_rgba core =
      mote_rgba_mix(color, mote_grey(1, 1), 0.35f * mote_bell(distance, radius * 0.7f));
  return distance < radius ? core : under;
}

/* Specks that would be smaller than a pixel are left out, so the small sizes stay clean. */
static mote_rgba add_dust(mote_rgba ink, float x, float y, float pixel) {
  for (int i = 0; i < DUST; i++) {
    float t = sqrtf(mote_draw(11, i));
    float angle = MOTE_TURN * mote_draw(12, i), away = 0.13f + 0.15f * mote_draw(13, i);
    float radius = 0.007f + 0.024f * powf(mote_draw(14, i), 3);
    mote_vec3 at = trail(t);
    if (radius > pixel * 0.55f) {
      ink = spark(ink, mote_norm2(x - at.x - away * cosf(angle), y - at.y - away * sinf(angle)),
                  radius, mote_rgba_ramp(heat, MOTE_COUNT_OF(heat), t));
    }
  }
  return ink;
}

static mote_rgba paint_icon(float x, float y, int frame, const void *context) {
  (void)frame;
  int size = *(const int *)context;
  float pixel = 2 / (float)size;
  float half = 1 - pixel * floorf((float)size / 20), corner = 0.4f;
  float outside =
      mote_norm2(mote_maxf(fabsf(x) - half + corner, 0), mote_maxf(fabsf(y) - half + corner, 0)) -
      corner;
  x *= 0.92f / half;
  y *= 0.92f / half;
  mote_rgba ink = mote_rgba_mix((mote_rgba){0.05f, 0.05f, 0.13f, 1},
                                (mote_rgba){0.14f, 0.11f, 0.27f, 1}, (y + 1) / 2);
  /* A pale edge sets it off from a dark panel. */
  ink = lit(ink, heat[4], outside > -mote_maxf(pixel, 0.02f) ? 0.2f : 0);

  float head = mote_norm2(x - HEAD_X, y - HEAD_Y);
  ink = lit(ink, heat[2], 0.42f * mote_bell(head, 0.62f));
  ink = lit(ink, heat[1], 0.95f * mote_bell(head, 0.33f));
  ink = add_dust(ink, x, y, pixel);
  static const float beads[][2] = {
      {0.18f, 0.135f}, {0.45f, 0.12f}, {0.76f, 0.1f}, {0.9f, 0.078f}, {1, 0.056f}};
  for (size_t i = 0; i < MOTE_COUNT_OF(beads); i++) {
    mote_vec3 at = trail(beads[i][0]);
    ink = spark(ink, mote_norm2(x - at.x, y - at.y), beads[i][1],
                mote_rgba_ramp(heat, MOTE_COUNT_OF(heat), beads[i][0]));
  }
  /* A star of four points. */
  float star = powf(fabsf(x - HEAD_X), 0.6f) + powf(fabsf(y - HEAD_Y), 0.6f);
  if (star < powf(0.5f, 0.6f)) {
    ink = mote_rgba_mix(heat[0], mote_grey(1, 1), mote_smooth(0.36f, 0.08f, head));
  }
  ink.a = outside < 0 ? 1 : 0;
  return ink;
}

static void add_little_endian(mote_text *bytes, size_t value, int count) {
  for (int i = 0; i < count; i++) {
    mote_text_add_bytes(bytes, &(char){(char)(value >> 8 * i)}, 1);
  }
}

/* The .ico, for Windows, is a table of the same PNG files. */
void mote_recipe_icon(void) {
  size_t count = MOTE_COUNT_OF(sizes);
  mote_text ico = {0}, pictures = {0};
  add_little_endian(&ico, 0, 2);
  add_little_endian(&ico, 1, 2); /* icons, not cursors */
  add_little_endian(&ico, count, 2);
  for (size_t i = 0; i < count; i++) {
    mote_sheet sheet = mote_sheet_create(1, 1, sizes[i], sizes[i]);
    mote_sheet_paint(&sheet, paint_icon, &sizes[i], sizes[i] < 64 ? 8 : 4);
    size_t size = 0;
    uint8_t *png = mote_sheet_encode(&sheet, &size);
    char path[64];
    snprintf(path, sizeof path, FOLDER "/icon_%d.png", sizes[i]);
    mote_art_write(path, png, size);

    add_little_endian(&ico, (size_t)sizes[i], 1); /* 256 is written as 0 */
    add_little_endian(&ico, (size_t)sizes[i], 1);
    add_little_endian(&ico, 0, 2);  /* no palette */
    add_little_endian(&ico, 1, 2);  /* planes */
    add_little_endian(&ico, 32, 2); /* bits to a pixel */
    add_little_endian(&ico, size, 4);
    add_little_endian(&ico, ICO_HEADER + ICO_ENTRY * count + pictures.length, 4);
    mote_text_add_bytes(&pictures, (const char *)png, size);
    free(png);
  }
  mote_text_add_bytes(&ico, mote_text_string(&pictures), pictures.length);
  mote_art_write(FOLDER "/mote.ico", mote_text_string(&ico), ico.length);
  mote_text_destroy(&ico);
  mote_text_destroy(&pictures);
}
