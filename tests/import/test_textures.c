/* Finding, decoding and cutting textures. libtiff's tools write the TIFFs. */
#include "imported.h"

#include "asset/image.h"

#include <stdlib.h>
#include <string.h>

#define RED 0xff0000ffu
#define BLUE 0x0000ffffu

static const char *texture_name(imported result, int image) {
  require(result.effect);
  const char *path = mote_effect_texture(result.effect, 0)->paths[image];
  return strchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static imported import_designer(const char *path, const char *name, const char *data) {
  mote_text text = {0};
  mote_text_printf(
      &text,
      "<plist><dict><key>particleLifespan</key><real>1</real><key>textureFileName</key>"
      "<string>%s</string><key>textureImageData</key><string>%s</string></dict></plist>",
      name, data);
  imported result = import_text(path, mote_text_string(&text));
  mote_text_destroy(&text);
  return result;
}

static imported import_pixi(const char *path, const char *type, const char *config) {
  return import_text(path, test_format("{lifetime: {min: 1, max: 1}, frequency: 0.3, "
                                       "behaviors: [{type: '%s', config: {%s}}]}",
                                       type, config));
}

static uint32_t noise_at(int x, int y) {
  uint32_t seed = (uint32_t)(x / 3 + y * 100 + 1);
  return test_random(&seed, 1 << 24) << 8 | (128 + test_random(&seed, 128));
}

static void write_noise(const char *name, int width, int height) {
  static uint8_t pixels[96 * 64 * 4];
  for (int i = 0; i < width * height * 4; i++) {
    pixels[i] = (uint8_t)(noise_at(i / 4 % width, i / 4 / width) >> (24 - i % 4 * 8));
  }
  size_t size;
  uint8_t *png = mote_png_encode(pixels, width, height, 4, &size);
  test_write_bytes(name, png, size);
  free(png);
}

#ifdef MOTE_HAS_TIFF

/* Writes raw.tiff from the first `samples` bytes of each pixel of noise. */
static void write_noise_tiff(int samples, int bits) {
  if (test_run("command -v raw2tiff tiffcp tiffset").status != 0) {
    skip();
  }
  static uint8_t raw[96 * 64 * 4 * 2];
  size_t size = 0;
  for (int i = 0; i < 96 * 64 * samples; i++) {
    uint32_t pixel = noise_at(i / samples % 96, i / samples / 96);
    for (int byte = 0; byte < bits / 8; byte++) {
      raw[size++] = (uint8_t)(pixel >> (24 - i % samples * 8));
    }
  }
  test_write_bytes("noise.raw", raw, size);
  assert_int_equal(test_run("raw2tiff -M -c none -w 96 -l 64 -b %d -d %s -p %s noise.raw raw.tiff",
                            samples, bits == 8 ? "byte" : "short",
                            samples < 3 ? "minisblack" : "rgb")
                       .status,
                   0);
}

static imported import_tiff(const char *command) {
  return import_designer("tiff/a.plist", "", test_run("%s && gzip < a.tiff | base64", command).out);
}

TEST(tiffs_keep_their_pixels) {
  static const struct {
    int samples, bits;
    const char *options;
  } kinds[] = {{4, 8, "-c none -B"},  {4, 8, "-c none -r 5"}, {4, 8, "-c lzw:2"},
               {4, 8, "-c packbits"}, {4, 8, "-c zip -r 7"},  {4, 16, "-c lzw:2 -B"},
               {3, 8, "-c lzw"},      {2, 16, "-c zip"},      {1, 8, "-c none"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(kinds); i++) {
    int samples = kinds[i].samples;
    write_noise_tiff(samples, kinds[i].bits);
    imported result = import_tiff(test_format("tiffcp %s raw.tiff a.tiff", kinds[i].options));
    assert_string_equal(result.messages, "");
    for (int p = 0; p < 96 * 64; p++) {
      uint32_t noise = noise_at(p % 96, p / 96);
      uint32_t color = samples < 3 ? (noise >> 24) * 0x01010100U : noise & 0xffffff00U;
      uint32_t alpha = samples % 2 ? 255 : noise >> (32 - 8 * samples) & 255;
      assert_int_equal(texture_pixel(result.effect, 0, p % 96, p / 96), color | alpha);
    }
  }
}

TEST(a_tiff_that_cannot_be_read_says_why_and_libtiff_says_nothing) {
  write_noise_tiff(4, 8);
  assert_contains(import_tiff("tiffcp -t raw.tiff a.tiff").messages, "in strips");
  assert_contains(
      import_tiff("tiffcp -c lzw -r 64 raw.tiff a.tiff && tiffset -s 256 300000 a.tiff").messages,
      "16 million pixels");
  assert_contains(
      import_tiff("tiffcp -c lzw raw.tiff a.tiff && tiffset -s 256 200 a.tiff").messages,
      "damaged");
  assert_contains(import_tiff("head -c 900 raw.tiff > a.tiff").messages, "cut short");
  test_result run = test_run("mote import tiff/a.plist --texture a.tiff -o quiet");
  assert_contains(run.err, "cut short");
  assert_null(strstr(run.err, "TIFFRead"));
  assert_null(strstr(run.err, "TIFFFetch"));
}

TEST(a_premultiplied_tiff_is_made_straight) {
  /* clang-format off */
  static const uint8_t tiff[] = {
      'M', 'M', 0, 42, 0, 0, 0, 12, 64, 32, 0, 64, 0, 6,
      1, 0, 0, 3, 0, 0, 0, 1, 0, 1, 0, 0,     1, 1, 0, 3, 0, 0, 0, 1, 0, 1, 0, 0,
      1, 2, 0, 3, 0, 0, 0, 1, 0, 8, 0, 0,     1, 17, 0, 4, 0, 0, 0, 1, 0, 0, 0, 8,
      1, 21, 0, 3, 0, 0, 0, 1, 0, 4, 0, 0,    1, 82, 0, 3, 0, 0, 0, 1, 0, 1, 0, 0};
  /* clang-format on */
  imported result = import_designer("tiff/b.plist", "", base64(tiff, sizeof tiff));
  assert_int_equal(texture_pixel(result.effect, 0, 0, 0), 0xff800040);
}

#else

TEST(a_tiff_asks_for_libtiff) {
  assert_contains(import_designer("tiff/b.plist", "", base64("MM\0*", 4)).messages,
                  "without libtiff");
}

#endif

TEST(a_file_beside_the_effect_wins_over_embedded_data) {
  write_png("both/Spark.PNG", 2, 2, RED);
  const char *data = test_format("%s", test_run("base64 '%s'", write_png("blue", 2, 2, BLUE)).out);
  imported result = import_designer("both/a.plist", "C:\\art\\spark.png", data);
  assert_int_equal(texture_pixel(result.effect, 0, 0, 0), RED);
  result = import_designer("both/a.plist", "other.png", data);
  assert_int_equal(texture_pixel(result.effect, 0, 0, 0), BLUE);
  assert_true(mote_effect_texture(result.effect, 0)->images[0]->has_alpha);
}

TEST(bad_data_gives_a_built_in_and_says_so) {
  imported result = import_designer("bad/a.plist", "gone.png", "not * base64");
  assert_string_equal(texture_name(result, 0), "builtin:soft");
  assert_contains(result.messages, "it is not base64");
  assert_contains(result.messages, "\"gone.png\", so \"builtin:soft\" stands in");
  result = import_designer("bad/a.plist", "",
                           test_run("head -c 70000000 /dev/zero | gzip -1 | base64").out);
  assert_string_equal(texture_name(result, 0), "builtin:soft");
  assert_contains(result.messages, "limit of 65 MiB");
}

TEST(a_name_reaches_no_other_folder) {
  const char *far = write_png("far/away/secret.png", 2, 2, RED);
  assert_string_equal(texture_name(import_designer("near/a.plist", far, ""), 0), "builtin:soft");
  write_png("near/con.png", 2, 2, RED);
  write_png("near/-a b.png", 2, 2, RED);
  assert_string_equal(texture_name(import_designer("near/a.plist", "../../con.png", ""), 0),
                      "con_.png");
  assert_string_equal(texture_name(import_designer("near/a.plist", "-a b", ""), 0), "_a_b.png");
}

/* Each frame is 3 by 2, stored turned at (1, 1), and trimmed from 6 by 5 at (2, 1). */
TEST(atlas_frames_are_turned_back_and_untrimmed) {
  write_noise("atlas/images/page.png", 8, 8);
  test_write("atlas/images/page.json",
             "{\"frames\": [{\"filename\": \"fx/ember.png\", \"rotated\": true, "
             "\"frame\": {\"x\": 2, \"y\": 1, \"w\": 3, \"h\": 2}, \"spriteSourceSize\": {\"x\": "
             "2, \"y\": 1}, "
             "\"sourceSize\": {\"w\": 6, \"h\": 5}}], \"meta\": {\"image\": \"page.png\", "
             "\"scale\": \"2\"}}");
  imported result = import_pixi("atlas/configs/a.json", "textureSingle", "texture: 'ember'");
  assert_int_equal(texture_pixel(result.effect, 0, 2, 1), noise_at(3, 1));
  assert_int_equal(texture_pixel(result.effect, 0, 4, 2), noise_at(2, 3));
  assert_int_equal(texture_pixel(result.effect, 0, 5, 4), 0);
  assert_near(first_particle(result.effect, 0.1).width, 3, 1e-5);

  test_write("atlas/images/page.atlas",
             "\npage.png\nsize: 8, 8\nother\n  xy: 0, 0\n  size: 1, 1\n"
             "spark\n  rotate: true\n  xy: 2, 1\n  size: 3, 2\n  orig: 6, 5\n  offset: 2, 2\n");
  result = import_text("atlas/a.p", edited_source("arc.p", "", ""));
  assert_int_equal(texture_pixel(result.effect, 0, 2, 1), noise_at(2, 3));
  assert_int_equal(texture_pixel(result.effect, 0, 4, 2), noise_at(3, 1));
}

TEST(unequal_frames_keep_their_sizes) {
  write_png("mixed/big.png", 6, 4, RED);
  write_png("mixed/small.png", 2, 2, BLUE);
  imported result = import_pixi("mixed/a.json", "textureOrdered", "textures: ['small', 'big']");
  assert_int_equal(texture_pixel(result.effect, 0, 0, 0), BLUE);
  assert_int_equal(texture_pixel(result.effect, 1, 5, 3), RED);
  assert_near(first_particle(result.effect, 0.1).width, 2, 1e-5);
  assert_near(first_particle(result.effect, 1.1).width, 6, 1e-5);
  assert_near(first_particle(result.effect, 1.1).height, 4, 0.01);

  result = import_pixi("mixed/a.json", "animatedSingle", "anim: {textures: ['small', 'big']}");
  assert_int_equal(texture_pixel(result.effect, 0, 1, 1), 0);
  assert_int_equal(texture_pixel(result.effect, 0, 2, 1), BLUE);
  assert_near(first_particle(result.effect, 0.1).width, 6, 1e-5);
}

TEST(animations_become_a_sheet) {
  write_png("anim/r.png", 1, 1, RED);
  write_png("anim/b.png", 1, 1, BLUE);
  imported result = import_pixi("anim/a.json", "animatedSingle",
                                "anim: {framerate: 8, textures: [{texture: 'r', count: 2}, 'b']}");
  assert_contains(result.text, "\"frames\": 3, \"fps\": 8, \"loop\": false");
  assert_int_equal(texture_pixel(result.effect, 0, 1, 0), RED);
  assert_int_equal(texture_pixel(result.effect, 0, 0, 1), BLUE);

  result = import_pixi("anim/a.json", "animatedRandom",
                       "anims: [{framerate: 3, loop: true, textures: ['r', 'b']}, "
                       "{framerate: 3, textures: ['b', 'r']}]");
  static const uint32_t frames[] = {RED, BLUE, RED, BLUE, BLUE, RED, RED, RED};
  for (int i = 0; i < 8; i++) {
    assert_int_equal(texture_pixel(result.effect, 0, i % 3, i / 3), frames[i]);
  }
  assert_contains(result.text, "4 * floor(rand(0, 2))");
}

TEST(an_old_config_finds_its_textures) {
  const char *config = test_format("%s", edited_source("pixi_old.json", "", ""));
  assert_string_equal(texture_name(import_text("old/mist.json", config), 0), "builtin:soft");
  write_png("old/mist-1.png", 2, 2, RED);
  write_png("old/mist-2.png", 2, 2, BLUE);
  assert_string_equal(texture_name(import_text("old/mist.json", config), 1), "mist-2.png");
  write_png("old/images/mapped.png", 2, 2, RED);
  test_write("old/config.json", "{\"images\": {\"m\": \"assets/mapped.png\"}, \"emitters\": "
                                "[{\"config\": \"assets/mist.json\", \"images\": [\"m\"]}]}");
  assert_string_equal(texture_name(import_text("old/mist.json", config), 0), "mapped.png");
}

int main(void) {
  const struct CMUnitTest tests[] = {
#ifdef MOTE_HAS_TIFF
      cmocka_unit_test(tiffs_keep_their_pixels),
      cmocka_unit_test(a_tiff_that_cannot_be_read_says_why_and_libtiff_says_nothing),
      cmocka_unit_test(a_premultiplied_tiff_is_made_straight),
#else
      cmocka_unit_test(a_tiff_asks_for_libtiff),
#endif
      cmocka_unit_test(a_file_beside_the_effect_wins_over_embedded_data),
      cmocka_unit_test(bad_data_gives_a_built_in_and_says_so),
      cmocka_unit_test(a_name_reaches_no_other_folder),
      cmocka_unit_test(atlas_frames_are_turned_back_and_untrimmed),
      cmocka_unit_test(unequal_frames_keep_their_sizes),
      cmocka_unit_test(animations_become_a_sheet),
      cmocka_unit_test(an_old_config_finds_its_textures),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
