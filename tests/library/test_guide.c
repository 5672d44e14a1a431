/* The examples in the guides, as a reader would save and play them. */
#include "support/test.h"

#include "asset/assets.h"
#include "lint/lint.h"

#include <stdlib.h>
#include <string.h>

#define OPENING "```jsonc\n"
/* Where the guide tells its reader to save them. */
#define SAVED_AS MOTE_SOURCE_DIR "/effects/mine.json"

static void count_visible(void *user, const mote_particle *particle) {
  if (particle->width > 0 && particle->height > 0 && particle->color[3] > 0) {
    ++*(int *)user;
  }
}

static int visible_after_a_second(mote_effect *effect) {
  mote_world *world = mote_world_create(NULL);
  require(world);
  mote_instance instance = mote_instance_create(world, effect, NULL);
  mote_instance_seek(world, instance, 1);
  int visible = 0;
  mote_instance_visit(world, instance, count_visible, &visible);
  mote_world_destroy(world);
  return visible;
}

/* An example that extends a file of the reader's own means the example before it. */
static mote_file previous;

static bool read_file(void *user, const char *path, mote_file *file, mote_asset_error *error) {
  if (strstr(path, "/dome.json") || strstr(path, "/volley.json")) {
    *file = previous;
    return true;
  }
  return mote_asset_read_effect(user, path, file, error);
}

/* What is wrong with an example, or "". */
static const char *fault_of(const char *text, size_t size) {
  mote_load_options options = mote_default_load_options();
  options.read_file = read_file;
  mote_asset_hooks(&options, NULL);
#ifdef MOTE_HAS_ASSIMP
  options.load_stage = true;
#endif
  mote_document *document = mote_document_load_memory(text, size, SAVED_AS, &options);
  require(document);
  mote_lint(document, NULL);
  const char *fault = "";
  if (mote_report_count(document->report) > 0) {
    fault = test_format("%s", mote_report_diagnostic(document->report, 0)->text);
  } else if (visible_after_a_second(document->effect) == 0) {
    fault = "it shows no particles";
  }
  mote_document_destroy(document);
  return fault;
}

static int check_examples(const char *page) {
  char *guide = test_read(test_format("%s/docs/%s", MOTE_SOURCE_DIR, page), NULL);
  require(guide);
  int examples = 0;
  for (const char *text = strstr(guide, OPENING); text; text = strstr(text, OPENING)) {
    text += strlen(OPENING);
    const char *end = strstr(text, "```");
    require(end);
    examples++;
    const char *fault = fault_of(text, (size_t)(end - text));
    if (*fault) {
      fail_msg("%s, example %d: %s", page, examples, fault);
    }
    previous = (mote_file){.data = text, .size = (size_t)(end - text)};
  }
  free(guide);
  return examples;
}

TEST(every_example_is_clean_and_shows_particles) {
  assert_true(check_examples("guide.md") >= 7);
  assert_true(check_examples("shield.md") >= 6);
  assert_true(check_examples("spell.md") >= 4);
  assert_true(check_examples("materials.md") >= 2);
}

TEST(a_bad_example_is_noticed) {
  static const char *const cases[][2] = {{"{\"lifetme\": 1}", "unknown-key"},
                                         {"{\"spread\": 10}", "no-effect"},
                                         {"{\"delay\": 2}", "no particles"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    assert_contains(fault_of(cases[i][0], strlen(cases[i][0])), cases[i][1]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_example_is_clean_and_shows_particles),
      cmocka_unit_test(a_bad_example_is_noticed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
