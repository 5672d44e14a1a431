#include "release/pictures.h"

#include "release/pins.h"

#include <math.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <stdlib.h>

enum { BLOCK = 4 };

/* A look has changed if one block's mean has moved far, or if many have moved a little: by a share
 * of how much the blocks stand out from the picture's mean. The limits lie between what drivers
 * disagree on and what small changes to the shaders do; see docs/testing.md. */
static const double far_levels = 16, little_levels = 5, little_share = 0.06;

/* NULL if there is none of that size. */
static uint8_t *exchange(const char *name, picture actual) {
  require(stbi_write_png(pins_actual_path(test_format("%s.png", name)), actual.width, actual.height,
                         4, actual.pixels, 0));
  const char *corrected = pins_correction("picture", name);
  const char *path = corrected ? test_format(RELEASE_SOURCE "/%s", corrected)
                               : test_format(RELEASE_SOURCE "/release_1/expected/%s.png", name);
  int width = 0;
  int height = 0;
  uint8_t *pixels = stbi_load(path, &width, &height, NULL, 4);
  if (!pixels || width != actual.width || height != actual.height) {
    print_error("%s is not a picture of %dx%d\n", path, actual.width, actual.height);
    stbi_image_free(pixels);
    return NULL;
  }
  return pixels;
}

static bool differs(const char *name, const char *how) {
  print_error("%s differs: %s. See " RELEASE_BUILD "/actual/%s.png\n"
              "  picture %s corrected/%s.png\n",
              name, how, name, name, name);
  return false;
}

bool picture_has_same_pixels(const char *name, picture actual) {
  uint8_t *expected = exchange(name, actual);
  if (!expected) {
    return false;
  }
  int wrong = 0;
  for (int i = 0; i < actual.width * actual.height * 4; i++) {
    wrong += abs(expected[i] - actual.pixels[i]) > 1;
  }
  stbi_image_free(expected);
  return wrong == 0 || differs(name, test_format("%d values have changed", wrong));
}

static double block_mean(picture image, int block, int channel) {
  int left = block % (image.width / BLOCK) * BLOCK;
  int top = block / (image.width / BLOCK) * BLOCK;
  int sum = 0;
  for (int i = 0; i < BLOCK * BLOCK; i++) {
    sum += image.pixels[((top + i / BLOCK) * image.width + left + i % BLOCK) * 4 + channel];
  }
  return (double)sum / (BLOCK * BLOCK);
}

bool picture_has_same_look(const char *name, picture actual) {
  uint8_t *pixels = exchange(name, actual);
  if (!pixels) {
    return false;
  }
  picture expected = {pixels, actual.width, actual.height};
  int blocks = (actual.width / BLOCK) * (actual.height / BLOCK);
  double worst = 0;
  double difference = 0;
  double contrast = 0;
  for (int channel = 0; channel < 3; channel++) {
    double mean = 0;
    for (int block = 0; block < blocks; block++) {
      mean += block_mean(expected, block, channel) / blocks;
    }
    for (int block = 0; block < blocks; block++) {
      double level = block_mean(expected, block, channel);
      double gap = fabs(block_mean(actual, block, channel) - level);
      worst = fmax(worst, gap);
      difference += gap;
      contrast += fabs(level - mean);
    }
  }
  stbi_image_free(pixels);
  bool changed =
      worst > far_levels || (worst > little_levels && difference > little_share * contrast);
  return !changed || differs(name, test_format("by %.1f%%, and by %.1f levels at worst",
                                               100 * difference / contrast, worst));
}
