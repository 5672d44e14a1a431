#include "asset/image.h"
#include "asset/samples.h"

#include <pthread.h>

static int grey_of(mote_asset_cache *cache, const char *path) {
  mote_image image = {0};
  mote_asset_error error = {0};
  int grey = mote_asset_load_image(cache, path, &image, &error) ? image.pixels[0] : -1;
  mote_asset_release(&image.owner);
  return grey;
}

/* An image that is held keeps its address, so another at that address is the same decoding. */
static mote_image hold(mote_asset_cache *cache, const char *path) {
  mote_image image = {0};
  require(mote_asset_load_image(cache, path, &image, &(mote_asset_error){0}));
  return image;
}

static bool is_cached(mote_asset_cache *cache, const char *path, const mote_image *held) {
  mote_image again = hold(cache, path);
  bool same = again.pixels == held->pixels;
  mote_asset_release(&again.owner);
  return same;
}

TEST(equal_content_is_decoded_once_whatever_its_path) {
  mote_asset_cache *cache = mote_asset_cache_create(1 << 20);
  mote_image grey = hold(cache, sample_write_grey("a.png", 7, 8));
  mote_image soft = hold(cache, "builtin:soft");
  assert_true(is_cached(cache, sample_write_grey("b/copy.png", 7, 8), &grey));
  assert_true(is_cached(cache, "builtin:soft", &soft));
  assert_false(is_cached(cache, sample_write_grey("b/other.png", 8, 8), &grey));
  mote_asset_release(&grey.owner);
  mote_asset_release(&soft.owner);
  mote_asset_cache_destroy(cache);
}

TEST(quick_saves_of_one_size_all_count) {
  mote_asset_cache *cache = mote_asset_cache_create(1 << 20);
  sample file = sample_make(SAMPLE_PLAIN_TGA);
  for (uint8_t red = 1; red < 20; red++) {
    /* Rows are stored bottom first, as blue, green, red. */
    file.data[file.size - (size_t)SAMPLE_WIDTH * 3 + 2] = red;
    assert_int_equal(grey_of(cache, test_write_bytes("saved.tga", file.data, file.size)), red);
  }
  mote_asset_cache_destroy(cache);
}

TEST(a_trusted_path_is_read_once) {
  mote_asset_cache *cache = mote_asset_cache_create(1 << 20);
  mote_asset_cache_trust_paths(cache);
  assert_int_equal(grey_of(cache, sample_write_grey("once.png", 7, 8)), 7);
  assert_int_equal(grey_of(cache, sample_write_grey("once.png", 9, 8)), 7);
  assert_int_equal(grey_of(cache, sample_write_grey("other.png", 9, 8)), 9);
  mote_asset_cache_destroy(cache);
}

TEST(the_least_recently_used_goes_first) {
  enum { LARGE = 128, BYTES = LARGE * LARGE * 4 };
  mote_asset_cache *cache = mote_asset_cache_create(BYTES * 7 / 2); /* room for three */
  const char *paths[4];
  mote_image images[4];
  for (int i = 0; i < 4; i++) {
    paths[i] = sample_write_grey(test_format("%d.png", i), (uint8_t)i, LARGE);
    images[i] = hold(cache, paths[i]);
    assert_true(is_cached(cache, paths[0], &images[0]));
  }
  assert_true(is_cached(cache, paths[2], &images[2]) && is_cached(cache, paths[3], &images[3]));
  assert_false(is_cached(cache, paths[1], &images[1]));
  for (int i = 0; i < 4; i++) {
    mote_asset_release(&images[i].owner);
  }
  mote_asset_cache_destroy(cache);
}

TEST(an_image_outlives_its_cache) {
  for (size_t limit = 0; limit <= 1 << 20; limit += 1 << 20) {
    mote_asset_cache *cache = mote_asset_cache_create(limit);
    mote_image image = {0};
    mote_asset_error error = {0};
    require(mote_asset_load_image(cache, sample_write_grey("kept.png", 99, 4), &image, &error));
    mote_asset_cache_destroy(cache);
    assert_int_equal(image.pixels[60], 99);
    mote_asset_release(&image.owner);
  }
}

enum { THREADS = 4, FILES = 6 };

typedef struct reader {
  mote_asset_cache *cache;
  const char *const *paths;
  int wrong;
  mote_image first[FILES];
} reader;

static void *read_all(void *context) {
  reader *job = context;
  for (int i = 0; i < FILES; i++) {
    job->wrong +=
        !mote_asset_load_image(job->cache, job->paths[i], &job->first[i], &(mote_asset_error){0});
  }
  for (int i = 0; i < 100; i++) {
    job->wrong += grey_of(job->cache, job->paths[i % FILES]) != i % FILES;
  }
  return NULL;
}

TEST(threads_share_one_decoding) {
  mote_asset_cache *cache = mote_asset_cache_create(1 << 22);
  const char *paths[FILES];
  for (int i = 0; i < FILES; i++) {
    paths[i] = sample_write_grey(test_format("t%d.png", i), (uint8_t)i, 128);
  }
  pthread_t threads[THREADS];
  reader jobs[THREADS];
  for (int i = 0; i < THREADS; i++) {
    jobs[i] = (reader){cache, paths, .wrong = 0};
    require(pthread_create(&threads[i], NULL, read_all, &jobs[i]) == 0);
  }
  for (int i = 0; i < THREADS; i++) {
    pthread_join(threads[i], NULL);
    assert_int_equal(jobs[i].wrong, 0);
  }
  for (int i = 0; i < THREADS * FILES; i++) {
    mote_image *image = &jobs[i / FILES].first[i % FILES];
    assert_true(is_cached(cache, paths[i % FILES], image));
    mote_asset_release(&image->owner);
  }
  mote_asset_cache_destroy(cache);
}

static mote_asset_error failure_of(const char *path) {
  mote_image image = {0};
  mote_asset_error error = {0};
  assert_false(mote_asset_load_image(NULL, path, &image, &error));
  return error;
}

TEST(missing_damaged_and_miscased_files_are_told_apart) {
  sample_write_grey("Art/Smoke.PNG", 1, 1);
  assert_true(failure_of(test_path("Art/fog.png")).missing);
  assert_true(failure_of("builtin:fog").missing);
  assert_false(failure_of(test_write("text.png", "hello")).missing);
  assert_false(failure_of(test_path("Art")).missing);
  mote_asset_error error = failure_of(test_path("Art/smoke.png"));
  assert_true(error.missing);
  assert_string_equal(error.message, "the letter case differs: on disk it is \"Smoke.PNG\"");
  error = failure_of(test_path("art/smoke.png"));
  assert_contains(error.message, "\"Art/Smoke.PNG\"");
}

TEST(the_hooks_explain_a_miscased_extends) {
  test_write("Base.json", "{}");
  mote_load_options options = mote_default_load_options();
  mote_asset_hooks(&options, NULL);
  mote_report *report = NULL;
  assert_null(
      mote_effect_load(test_write("top.json", "{\"extends\": \"base.json\"}"), &options, &report));
  require(mote_report_count(report) == 1);
  assert_contains(mote_report_diagnostic(report, 0)->text, "on disk it is \"Base.json\"");
  mote_report_destroy(report);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(equal_content_is_decoded_once_whatever_its_path),
      cmocka_unit_test(quick_saves_of_one_size_all_count),
      cmocka_unit_test(a_trusted_path_is_read_once),
      cmocka_unit_test(the_least_recently_used_goes_first),
      cmocka_unit_test(an_image_outlives_its_cache),
      cmocka_unit_test(threads_share_one_decoding),
      cmocka_unit_test(the_hooks_explain_a_miscased_extends),
      cmocka_unit_test(missing_damaged_and_miscased_files_are_told_apart),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
