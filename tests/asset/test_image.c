#include "asset/asset.h"
#include "asset/guard.h"
#include "asset/image.h"
#include "asset/samples.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

/* Decodes from memory of exactly that size, so that a sanitizer sees any read past the end. */
static const char *refusal(const void *data, size_t size) {
  void *exact = malloc(size + (size == 0));
  require(exact);
  memcpy(exact, data, size);
  mote_image image = {0};
  mote_asset_error error = {0};
  bool decoded = mote_image_decode(exact, size, &image, &error);
  free(exact);
  mote_asset_release(&image.owner);
  assert_int_equal(decoded, error.message[0] == '\0');
  return test_format("%s", error.message);
}

static mote_image decoded(const void *data, size_t size) {
  mote_image image = {0};
  mote_asset_error error = {0};
  require(mote_image_decode(data, size, &image, &error));
  return image;
}

static void put_be32(uint8_t *at, uint32_t value) {
  for (int i = 0; i < 4; i++) {
    at[i] = (uint8_t)(value >> (24 - 8 * i));
  }
}

static void png_claim_size(uint8_t *png, uint32_t width, uint32_t height) {
  put_be32(png + 16, width);
  put_be32(png + 20, height);
  put_be32(png + 29, mote_crc32(png + 12, 17));
}

static uint8_t *jpeg_segment(sample *file, uint8_t marker) {
  size_t at = 2;
  while (file->data[at + 1] != marker) {
    at += 2 + mote_be16(file->data + at + 2);
    require(at + 4 < file->size);
  }
  return file->data + at + 4;
}

TEST(each_format_gives_the_picture) {
  for (sample_format format = 0; format < SAMPLE_FORMATS; format++) {
    sample file = sample_make(format);
    mote_image image = decoded(file.data, file.size);
    assert_int_equal(image.width, SAMPLE_WIDTH);
    assert_int_equal(image.height, SAMPLE_HEIGHT);
    assert_false(image.has_alpha);
    for (int i = 0; i < SAMPLE_WIDTH * SAMPLE_HEIGHT * 4; i++) {
      int expected =
          i % 4 == 3 ? 255 : sample_channel(i / 4 % SAMPLE_WIDTH, i / 4 / SAMPLE_WIDTH, i % 4);
      assert_near(image.pixels[i], expected, format == SAMPLE_JPEG ? 4 : 0);
    }
    mote_asset_release(&image.owner);
  }
}

TEST(a_file_cut_at_any_length_is_refused) {
  for (sample_format format = 0; format < SAMPLE_FORMATS; format++) {
    sample file = sample_make(format);
    for (size_t size = 0; size < file.size; size++) {
      const char *message = refusal(file.data, size);
      assert_string_not_equal(message, "");
      assert_contains(message, size >= 18 ? "cut short" : "");
    }
  }
}

TEST(any_changed_bit_of_a_png_is_noticed) {
  assert_int_equal(mote_crc32((const uint8_t *)"123456789", 9), 0xcbf43926);
  sample file = sample_make(SAMPLE_PNG);
  for (size_t at = 0; at < file.size; at++) {
    file.data[at] ^= (uint8_t)(1 << at % 8);
    assert_string_not_equal(refusal(file.data, file.size), "");
    file.data[at] ^= (uint8_t)(1 << at % 8);
  }
  file.data[50] ^= 1;
  assert_contains(refusal(file.data, file.size), "checksum");
}

TEST(random_damage_never_crashes) {
  uint32_t seed = 1;
  int refused = 0;
  for (sample_format format = SAMPLE_JPEG; format < SAMPLE_FORMATS; format++) {
    const sample whole = sample_make(format);
    for (int trial = 0; trial < 1000; trial++) {
      sample file = whole;
      for (int i = 0; i < 3; i++) {
        file.data[test_random(&seed, i ? (uint32_t)file.size : 60)] =
            (uint8_t)test_random(&seed, 256);
      }
      refused += refusal(file.data, file.size)[0] != '\0';
    }
  }
  assert_in_range(refused, 400, 3900);
}

TEST(jpeg_tables_are_checked_first) {
  sample file = sample_make(SAMPLE_JPEG);
  uint8_t *counts = jpeg_segment(&file, 0xc4) + 1;
  counts[14] = counts[15] = 150;
  assert_contains(refusal(file.data, file.size), "Huffman table has too many codes");

  /* The same table after the first scan, where a progressive file has its later ones. */
  sample late = sample_make(SAMPLE_JPEG);
  size_t length = mote_be16(counts - 3) + 2;
  memcpy(late.data + late.size - 2, counts - 5, length);
  memcpy(late.data + late.size - 2 + length, (const uint8_t[]){0xff, 0xd9}, 2);
  assert_contains(refusal(late.data, late.size + length), "Huffman table has too many codes");

  file = sample_make(SAMPLE_JPEG);
  uint8_t *frame = jpeg_segment(&file, 0xc0);
  frame[7] = 0x31;
  frame[10] = 0x21;
  assert_contains(refusal(file.data, file.size), "sampling factors");
}

TEST(limits_are_named_before_anything_is_decoded) {
  sample png = sample_make(SAMPLE_PNG);
  png_claim_size(png.data, 16385, 1);
  assert_contains(refusal(png.data, png.size), "16,384 a side");
  png_claim_size(png.data, 8001, 8000);
  assert_contains(refusal(png.data, png.size), "64 million pixels");
  png_claim_size(png.data, 8000, 8000);
  assert_contains(refusal(png.data, png.size), "too little data");

  sample jpeg = sample_make(SAMPLE_JPEG);
  memset(jpeg_segment(&jpeg, 0xc0) + 1, 0xff, 4);
  assert_contains(refusal(jpeg.data, jpeg.size), "65535 x 65535");
  sample tga = sample_make(SAMPLE_TGA);
  memset(tga.data + 12, 0xff, 4);
  assert_contains(refusal(tga.data, tga.size), "65535 x 65535");
  sample bmp = sample_make(SAMPLE_BMP);
  bmp.data[21] = 0x7f;
  assert_contains(refusal(bmp.data, bmp.size), "16,384 a side");
}

TEST(a_png_that_inflates_far_past_its_size_is_stopped) {
  uint8_t *zeros = calloc(1000, 1000);
  require(zeros);
  size_t size = 0;
  uint8_t *png = mote_png_encode(zeros, 1000, 1000, 1, &size);
  require(png);
  png_claim_size(png, 2, 2);
  assert_contains(refusal(png, size), "more memory");
  free(png);
  free(zeros);
}

TEST(other_formats_are_refused_by_name) {
  static const char *const files[][2] = {
      {"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8 +X 8\n\2\2", "Radiance HDR"},
      {"GIF89a", "GIF"},
      {"RIFF....WEBPVP8 ", "WebP"},
      {"version https://git-lfs.github.com/spec/v1", "Git LFS"},
      {"P6 1 1 255 abc", "not a PNG, JPEG, TGA or BMP"},
      {"", "empty"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(files); i++) {
    assert_contains(refusal(files[i][0], strlen(files[i][0])), files[i][1]);
  }
}

TEST(alpha_that_is_only_padding_does_not_count) {
  uint8_t tga[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 32, 0, 9, 9, 9, 0, 7, 7, 7, 0};
  mote_image image = decoded(tga, sizeof tga);
  assert_false(image.has_alpha);
  assert_int_equal(image.pixels[3], 255);
  mote_asset_release(&image.owner);
  tga[21] = 128;
  image = decoded(tga, sizeof tga);
  assert_true(image.has_alpha);
  assert_int_equal(image.pixels[3], 128);
  mote_asset_release(&image.owner);
}

TEST(an_encoded_png_decodes_to_the_same_pixels) {
  uint32_t seed = 2;
  uint8_t pixels[7 * 5 * 4];
  for (size_t i = 0; i < sizeof pixels; i++) {
    pixels[i] = (uint8_t)test_random(&seed, 256);
  }
  size_t size = 0;
  uint8_t *png = mote_png_encode(pixels, 7, 5, 4, &size);
  mote_image image = decoded(png, size);
  assert_memory_equal(image.pixels, pixels, sizeof pixels);
  mote_asset_release(&image.owner);
  free(png);
  assert_null(mote_png_encode(pixels, 0, 5, 4, &size));
  assert_null(mote_png_encode(pixels, 40000, 40000, 4, &size));
}

static uint64_t id_of(const char *path) {
  mote_image image = {0};
  mote_asset_error error = {0};
  mote_asset_load_image(NULL, path, &image, &error);
  assert_string_equal(error.message, "");
  mote_asset_release(&image.owner);
  return image.content_id;
}

/* PngSuite has its basic pictures both interlaced (basi) and not (basn). */
TEST(all_of_the_png_suite_loads) {
  glob_t found;
  require(glob(test_format("%s/*/tests/pngsuite/primary/*.png", test_corpus("png")), 0, NULL,
               &found) == 0);
  assert_int_equal(found.gl_pathc, 77);
  int pairs = 0;
  for (size_t i = 0; i < found.gl_pathc; i++) {
    uint64_t id = id_of(found.gl_pathv[i]);
    char *interlaced = strstr(found.gl_pathv[i], "/basi");
    if (interlaced) {
      interlaced[4] = 'n';
      assert_int_equal(id_of(found.gl_pathv[i]), id);
      pairs++;
    }
  }
  assert_true(pairs >= 10);
  globfree(&found);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_format_gives_the_picture),
      cmocka_unit_test(a_file_cut_at_any_length_is_refused),
      cmocka_unit_test(any_changed_bit_of_a_png_is_noticed),
      cmocka_unit_test(random_damage_never_crashes),
      cmocka_unit_test(jpeg_tables_are_checked_first),
      cmocka_unit_test(limits_are_named_before_anything_is_decoded),
      cmocka_unit_test(a_png_that_inflates_far_past_its_size_is_stopped),
      cmocka_unit_test(other_formats_are_refused_by_name),
      cmocka_unit_test(alpha_that_is_only_padding_does_not_count),
      cmocka_unit_test(an_encoded_png_decodes_to_the_same_pixels),
      cmocka_unit_test(all_of_the_png_suite_loads),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
