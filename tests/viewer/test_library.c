/* The list of effects, which a thread keeps in step with a real folder. */
#include "screen.h"

#include "viewer/model/library.h"

#include <stdio.h>
#include <string.h>

static mote_library *library;
static mote_listing listing;

static void wake(void) {}

/* What the list says of its only file, or "" while it has not checked exactly one. */
static const char *summary(void) {
  mote_library_collect(library, &listing);
  return listing.count == 1 && listing.items[0].checked ? listing.items[0].summary : "";
}

TEST(a_file_is_checked_again_when_the_one_that_it_extends_changes) {
  test_write("base.json", "{\"release_rate\": 5}");
  test_write("listed/a.json", "{\"extends\": \"../base.json\", \"description\": \"fine\"}");
  mote_load_options options = mote_default_load_options();
  library = mote_library_start(&options, NULL, wake);
  mote_library_add(library, test_path("listed"));
  WAIT_FOR(*summary() != '\0');
  assert_string_equal(summary(), "fine");

  test_write("base.json", "{\"release_rote\": 5}");
  WAIT_FOR(*summary() != '\0' && listing.items[0].errors > 0);
  assert_contains(summary(), "release_rote");

  test_write("base.json", "{\"release_rate\": 5}");
  WAIT_FOR(*summary() != '\0' && listing.items[0].errors == 0);
  mote_library_stop(library);
  mote_listing_clear(&listing);
}

/* As an artist might, just after the library has read the file. */
static bool save_while_loading(void *user, const char *path, mote_image *image,
                               mote_asset_error *error) {
  (void)image, (void)error;
  FILE *file = strstr(path, "first.png") ? fopen(user, "w") : NULL;
  if (file) {
    fputs("{\"texture\": \"later.png\"}", file);
    fclose(file);
  }
  return false;
}

TEST(a_save_made_while_a_file_is_loading_is_noticed) {
  char path[1024];
  snprintf(path, sizeof path, "%s", test_write("racing/a.json", "{\"texture\": \"first.png\"}"));
  mote_load_options options = mote_default_load_options();
  options.user = path;
  options.load_image = save_while_loading;
  library = mote_library_start(&options, NULL, wake);
  mote_library_add(library, test_path("racing"));
  WAIT_FOR(strstr(summary(), "later.png"));
  mote_library_stop(library);
  mote_listing_clear(&listing);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_file_is_checked_again_when_the_one_that_it_extends_changes),
      cmocka_unit_test(a_save_made_while_a_file_is_loading_is_noticed)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
