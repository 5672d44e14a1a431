#include "export/pictures.h"

#include <stb/stb_image.h>
#include <stdlib.h>
#include <string.h>

const char *flat_stage(const char *background) {
  return test_format("\"stage\": {\"background\": \"%s\", \"camera\": {\"position\": [0, 0, 10],"
                     " \"target\": [0, 0, 0], \"projection\": \"orthographic\", \"height\": 4}}",
                     background);
}

void render(const char *effect, const char *options) {
  test_write("effect.json", effect);
  test_result result = test_run("mote render effect.json --size %dx%d %s", SIDE, SIDE, options);
  if (result.status != 0) {
    fail_msg("%s", result.err);
  }
}

picture read_picture(const char *name) {
  int width = 0;
  int height = 0;
  uint8_t *pixels = stbi_load(test_path(name), &width, &height, NULL, 4);
  require(pixels && width == SIDE && height == SIDE);
  picture result;
  memcpy(&result, pixels, sizeof result);
  stbi_image_free(pixels);
  return result;
}

picture read_frame(const char *prefix, int frame) {
  char name[64];
  snprintf(name, sizeof name, "%s%d.png", prefix, frame);
  return read_picture(name);
}

static int difference_at(const picture *a, const picture *b, int index) {
  return abs(a->pixels[index / 3][index % 3] - b->pixels[index / 3][index % 3]);
}

double mean_difference(const picture *a, const picture *b) {
  double sum = 0;
  for (int i = 0; i < PIXELS * 3; i++) {
    sum += difference_at(a, b, i);
  }
  return sum / (PIXELS * 3);
}

int largest_difference(const picture *a, const picture *b) {
  int largest = 0;
  for (int i = 0; i < PIXELS * 3; i++) {
    int difference = difference_at(a, b, i);
    largest = difference > largest ? difference : largest;
  }
  return largest;
}

double mean_level(const picture *image) {
  static const picture black;
  return mean_difference(image, &black);
}
