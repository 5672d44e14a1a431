/* The tree is cJSON's own, and mote shares cJSON with a game that also uses it. */
#include "document.h"

#include <fenv.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static const char EFFECT[] = "{\"name\": \"a\\u00e9\", /* c */ \"size\": [0.25, 0.5,], \"lit\": 1}";

static atomic_int allocations, live_blocks, callers, overlaps;
static int fail_at;

/* Its blocks start off malloc's, so handing one to free() would crash. */
static void *game_allocate(size_t size) {
  overlaps += ++callers > 1;
  sched_yield();
  char *block = ++allocations == fail_at ? NULL : malloc(size + sizeof(max_align_t));
  live_blocks += block != NULL;
  callers--;
  return block ? block + sizeof(max_align_t) : NULL;
}

static void game_free(void *block) {
  if (block) {
    live_blocks--;
    free((char *)block - sizeof(max_align_t));
  }
}

static int set_hooks(void **state) {
  (void)state;
  allocations = live_blocks = overlaps = fail_at = 0;
  cJSON_InitHooks(&(cJSON_Hooks){game_allocate, game_free});
  return 0;
}

static int clear_hooks(void **state) {
  (void)state;
  cJSON_InitHooks(NULL);
  return 0;
}

static mote_effect *load(mote_report **report) {
  return mote_effect_load_memory(EFFECT, strlen(EFFECT), NULL, NULL, report);
}

TEST(cjson_may_copy_change_and_delete_the_items) {
  mote_arena arena = {0};
  mote_json json = mote_json_parse(&arena, "", EFFECT, strlen(EFFECT), NULL);
  require(json.valid);
  cJSON *copy = cJSON_Duplicate(json.root, true);
  assert_true(cJSON_Compare(copy, json.root, true));
  assert_null(mote_json_span(&json, copy->child).source);
  cJSON_Delete(copy);

  cJSON *size = cJSON_GetObjectItem(json.root, "size");
  cJSON_DeleteItemFromArray(size, 0);
  cJSON_AddItemToArray(size, cJSON_CreateNull());
  cJSON_SetValuestring(json.root->child, "a longer name");
  char *printed = cJSON_PrintUnformatted(json.root);
  assert_string_equal(printed, "{\"name\":\"a longer name\",\"size\":[0.5,null],\"lit\":1}");
  cJSON_free(printed);
  mote_arena_destroy(&arena);
  assert_int_equal(live_blocks, 0);
}

TEST(a_load_uses_the_games_hooks_keeps_nothing_of_theirs_and_leaves_them_set) {
  mote_effect *effect = load(NULL);
  require(effect);
  assert_true(allocations > 0);
  assert_int_equal(live_blocks, 0);
  mote_effect_release(effect);
  cJSON *own = cJSON_CreateNull();
  assert_int_equal(live_blocks, 1);
  cJSON_Delete(own);
}

TEST(each_failed_allocation_of_cjsons_is_out_of_memory_and_no_syntax_error) {
  mote_effect_release(load(NULL));
  int count = allocations;
  assert_true(count >= 6); /* one for each value, at least */
  for (fail_at = 1; fail_at <= count; fail_at++) {
    allocations = 0;
    mote_report *report = NULL;
    assert_null(load(&report));
    assert_int_equal(mote_report_count(report), 1);
    assert_string_equal(mote_report_diagnostic(report, 0)->code, "out-of-memory");
    mote_report_destroy(report);
    assert_int_equal(live_blocks, 0);
  }
}

TEST(each_failed_allocation_of_ours_gives_cjsons_memory_back) {
  static const char text[] = "{\"size\": 'x', \"speed\": [1,, 2]}"; /* it needs both trees */
  for (size_t at = 1, count = 1; at <= count + 1; at++) {
    test_heap heap = {.fail_at = at};
    mote_arena arena = {.allocator = test_allocator(&heap)};
    mote_json json = mote_json_parse(&arena, "", text, strlen(text), NULL);
    assert_true(arena.failed == (heap.allocations >= at) && arena.failed == !json.kept);
    mote_arena_destroy(&arena);
    assert_int_equal(live_blocks, 0);
    count = heap.allocations;
  }
}

static void *load_often(void *failures) {
  for (int i = 0; i < 20; i++) {
    mote_effect *effect = load(NULL);
    *(atomic_int *)failures += !effect;
    mote_effect_release(effect);
  }
  return NULL;
}

TEST(threads_take_turns_in_cjsons_parser) {
  pthread_t threads[4];
  atomic_int failures = 0;
  for (size_t i = 0; i < MOTE_COUNT_OF(threads); i++) {
    require(pthread_create(&threads[i], NULL, load_often, &failures) == 0);
  }
  for (size_t i = 0; i < MOTE_COUNT_OF(threads); i++) {
    pthread_join(threads[i], NULL);
  }
  assert_int_equal(failures, 0);
  assert_int_equal(overlaps, 0);
  assert_int_equal(live_blocks, 0);
}

static void assert_reads_as_strtod(const char *text) {
  double expected = strtod(text, NULL);
  const mote_json *json = &parse(text)->json;
  if (!json->valid || json->root->valuedouble != expected ||
      !signbit(json->root->valuedouble) != !signbit(expected)) {
    fail_msg("%s is misread", text);
  }
}

TEST(numbers_of_any_length_keep_every_bit) {
  static const char *const edges[] = {"-0.0",
                                      "0e999999999999",
                                      "1e-99999999999999999999",
                                      "-4.9e-324",
                                      "2.4703282292062327208e-324",
                                      "1.7976931348623157e308",
                                      "12345678901234567890123456789"};
  for (size_t i = 0; i < MOTE_COUNT_OF(edges); i++) {
    assert_reads_as_strtod(edges[i]);
  }
  assert_reads_as_strtod(test_format("9007199254740993.%01000d", 1)); /* the last digit decides */
  assert_reads_as_strtod(test_format("0.%0100d5e101", 0));
  assert_reads_as_strtod(test_format("-0.%0400d%s", 0, "1234567890123456789012345"));
  uint32_t seed = 2;
  for (int i = 0; i < 5000; i++) {
    double value = test_uniform(&seed, -1, 1) * pow(10, test_uniform(&seed, -300, 300));
    assert_reads_as_strtod(test_format("%.*g", 1 + i % 90, value));
  }
}

TEST(the_games_rounding_direction_changes_no_number) {
  require(fesetround(FE_DOWNWARD) == 0);
  const cJSON *root = parse("[0.1, 0.1000000000000000000000001]")->json.root;
  int after = fegetround();
  fesetround(FE_TONEAREST);
  assert_int_equal(after, FE_DOWNWARD);
  assert_true(root->child->valuedouble == 0.1 && root->child->next->valuedouble == 0.1);
}

TEST(escapes_read_alike_in_keys_and_values) {
  const cJSON *item =
      parse("{\"\\ud83d\\udd25\\\"\\/\\n\": \"\\ud83d\\udd25\\\"\\/\\n\"}")->json.root->child;
  assert_string_equal(item->string, "🔥\"/\n");
  assert_string_equal(item->valuestring, "🔥\"/\n");
  /* cJSON would cut these short at the zero. */
  assert_null(parse("{\"a\\u0000b\": 1, \"c\": \"d\\u0000e\"}")->json.kept->child);
}

#define HOOKED_TEST(name) cmocka_unit_test_setup_teardown(name, set_hooks, clear_hooks)

int main(void) {
  /* Those with hooks come first, while parse() holds no tree made without them. */
  const struct CMUnitTest tests[] = {
      HOOKED_TEST(cjson_may_copy_change_and_delete_the_items),
      HOOKED_TEST(a_load_uses_the_games_hooks_keeps_nothing_of_theirs_and_leaves_them_set),
      HOOKED_TEST(each_failed_allocation_of_cjsons_is_out_of_memory_and_no_syntax_error),
      HOOKED_TEST(each_failed_allocation_of_ours_gives_cjsons_memory_back),
      HOOKED_TEST(threads_take_turns_in_cjsons_parser),
      cmocka_unit_test(numbers_of_any_length_keep_every_bit),
      cmocka_unit_test(the_games_rounding_direction_changes_no_number),
      cmocka_unit_test(escapes_read_alike_in_keys_and_values)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
