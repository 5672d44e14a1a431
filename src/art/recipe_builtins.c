/* The manual's picture of the built-in sprites, in the order of their list. */
#include "art/art.h"
#include "asset/image.h"
#include "base/builtins.h"

#include <stb_easy_font.h>
#include <stdio.h>

enum { COLUMNS = 6, CELL = 160, LABEL = 28, MARGIN = 8, SAMPLES = 3 };

#define NAME(name, columns, rows, description) #name,
static const char *const names[] = {MOTE_BUILTIN_SPRITES(NAME)};
enum { COUNT = MOTE_COUNT_OF(names) };

static mote_rgba paint_sprite(float x, float y, int frame, const void *context) {
  const mote_rgba backdrop = {0.09f, 0.11f, 0.16f, 1};
  const float box = CELL - 2 * MARGIN;
  float u = ((x + 1) / 2 * CELL - MARGIN) / box;
  float v = ((1 - y) / 2 * (CELL + LABEL) - MARGIN) / box;
  if (frame >= COUNT) {
    return backdrop;
  }
  const mote_image *image = (const mote_image *)context + frame;
  if (image->height > 4 && image->width > image->height) {
    v = (v - 0.5f) * (float)image->width / (float)image->height + 0.5f;
  } else if (image->width < image->height) {
    u = (u - 0.5f) * (float)image->height / (float)image->width + 0.5f;
  }
  if (u < 0 || u >= 1 || v < 0 || v >= 1) {
    return backdrop;
  }
  const uint8_t *pixel =
      image->pixels +
      ((int)(v * (float)image->height) * image->width + (int)(u * (float)image->width)) * 4;
  return mote_rgba_mix(backdrop, mote_grey((float)pixel[0] / 255, 1), (float)pixel[3] / 255);
}

static void draw_label(mote_sheet *sheet, int frame) {
  struct {
    float x, y, z, color;
  } corners[512][4];
  char name[32];
  snprintf(name, sizeof name, "%s", names[frame]);
  int count = stb_easy_font_print(0, 0, name, NULL, corners, sizeof corners);
  int left = CELL / 2 - stb_easy_font_width(name);
  for (int i = 0; i < count; i++) {
    for (int y = 2 * (int)corners[i][0].y; y < 2 * (int)corners[i][2].y; y++) {
      for (int x = 2 * (int)corners[i][0].x; x < 2 * (int)corners[i][2].x; x++) {
        *mote_sheet_pixel(sheet, frame, left + x, CELL + y) = (mote_rgba){0.6f, 0.66f, 0.76f, 1};
      }
    }
  }
}

void mote_recipe_builtins(void) {
  mote_image images[COUNT];
  mote_asset_error error = {0};
  for (int i = 0; i < COUNT; i++) {
    if (!mote_image_builtin(names[i], &images[i], &error)) {
      mote_art_stop("%s: %s", names[i], error.message);
    }
  }
  mote_sheet sheet =
      mote_sheet_create(COLUMNS, (COUNT + COLUMNS - 1) / COLUMNS, CELL, CELL + LABEL);
  mote_sheet_paint(&sheet, paint_sprite, images, SAMPLES);
  for (int i = 0; i < COUNT; i++) {
    draw_label(&sheet, i);
    mote_asset_release(&images[i].owner);
  }
  mote_sheet_save(&sheet, "docs/images/builtins.png");
}
