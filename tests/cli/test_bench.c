#include "support/test.h"

#include <cjson/cJSON.h>

static const char effect[] =
    "{\"params\": {\"rate\": {\"default\": 1000}}, \"emitters\": {"
    "\"many\": {\"release_rate\": \"rate\", \"lifetime\": 2, \"size\": 0.01, \"variance\": 1},"
    "\"wide\": {\"release_rate\": 100, \"lifetime\": 1, \"size\": 4, \"max_particles\": 10}}}";

static double number(const cJSON *object, const char *key) {
  return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

TEST(counts_each_emitter_and_adds_them_up) {
  test_write("a.json", effect);
  cJSON *json =
      cJSON_Parse(test_run("mote bench a.json --no-draw --format json --set rate=500").out);
  const cJSON *total = cJSON_GetObjectItem(json, "total");
  const cJSON *many = cJSON_GetArrayItem(cJSON_GetObjectItem(json, "emitters"), 0);
  require(total && many && many->next);
  const cJSON *wide = many->next;
  assert_near(number(many, "mean_particles"), 1000, 10);
  assert_near(number(wide, "peak_particles"), 10, 0);
  assert_near(number(total, "mean_particles"), 1010, 10);
  assert_true(number(many, "skipped") == 0 && number(wide, "skipped") > 0);
  assert_true(number(many, "memory_bytes") > number(wide, "memory_bytes"));
  assert_true(number(wide, "overdraw") > 10 * number(many, "overdraw"));
  assert_true(number(many, "update_ms") > 0 && number(total, "batches_ms") > 0);
  assert_true(cJSON_IsNull(cJSON_GetObjectItem(total, "draw_ms")));
  cJSON_Delete(json);
}

TEST(the_table_names_the_emitters_and_the_skipped_births) {
  test_write("a.json", effect);
  test_result result = test_run("mote bench a.json --size 32x32 --duration 0.1");
  assert_int_equal(result.status, 0);
  assert_contains(result.out, "\nwide           10        10 ");
  assert_contains(result.out, "\ntotal ");
  assert_contains(result.out, "births were skipped");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(counts_each_emitter_and_adds_them_up),
      cmocka_unit_test(the_table_names_the_emitters_and_the_skipped_births)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
