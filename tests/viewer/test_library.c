/* The list of effects, which a thread keeps in step with a real folder. */
#include "screen.h"

#include "viewer/model/library.h"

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
  library = mote_library_start(&options, wake);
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

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_file_is_checked_again_when_the_one_that_it_extends_changes)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
