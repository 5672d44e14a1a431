#include "support/test.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

enum { ID = 1, AGE, LIFETIME, X, Y, Z, VX, VY, VZ, SIZE, RED, GREEN, BLUE, ALPHA };

static const char *simulate(const char *effect, const char *options) {
  test_write("effect.json", effect);
  test_result result = test_run("mote simulate effect.json %s", options);
  assert_string_equal(result.err, "");
  assert_int_equal(result.status, 0);
  return test_format("%s", result.out);
}

/* Row 0 is the first particle. */
static double cell(const char *csv, int row, int column) {
  for (int i = 0; i <= row + column; i++) {
    csv = strchr(csv, i <= row ? '\n' : ',');
    require(csv);
    csv++;
  }
  return strtod(csv, NULL);
}

TEST(a_solid_stage_is_there_without_a_picture) {
  const char *csv = simulate(
      "{\"bursts\": [{\"count\": 1}], \"offset\": [0, 2, 0], \"velocity\": [0, -9, 0],"
      " \"colliders\": [{\"type\": \"host\", \"response\": \"stick\"}],"
      " \"stage\": {\"solid\": true, \"models\": {\"crate\": {\"file\": \"builtin:cube\"}}}}",
      "--time 1");
  assert_near(cell(csv, 0, Y), 0.5, 1e-3);
}

TEST(rows_follow_the_closed_form_at_an_instant_between_frames) {
  const char *csv = simulate("{\"release_rate\": 2, \"lifetime\": 4, \"velocity\": [1, 5, 0],"
                             " \"gravity\": [0, -10, 0], \"size\": 2, \"size_over_life\": [1, 0]}",
                             "--time 1.234 --fps 7");
  assert_contains(csv, "emitter,id,age,lifetime,x,y,z,vx,vy,vz,size,r,g,b,a,angle\nmain,0,");
  assert_null(strstr(csv, "main,3,"));
  for (int id = 0; id < 3; id++) {
    double age = 1.234 - id / 2.0;
    assert_near(cell(csv, id, ID), id, 0);
    assert_near(cell(csv, id, AGE), age, 1e-4);
    assert_near(cell(csv, id, X), age, 1e-3);
    assert_near(cell(csv, id, Y), 5 * age - 5 * age * age, 2e-3);
    assert_near(cell(csv, id, SIZE), 2 * (1 - age / 4), 1e-3);
  }
}

TEST(the_hash_depends_on_the_seed_and_time_alone) {
  const char *effect = "{\"release_rate\": 5000, \"variance\": 2, \"drag\": [0.1, 2]}";
  const char *expected = simulate(effect, "--time 2 --format hash");
  assert_int_equal(strlen(expected), 17);
  static const char *const ways[] = {"--fps 0.4", "--fps 24",      "--fps 59.94",
                                     "--fps 144", "--simd scalar", "--threads 3"};
  for (size_t i = 0; i < sizeof ways / sizeof ways[0]; i++) {
    assert_string_equal(simulate(effect, test_format("--time 2 --format hash %s", ways[i])),
                        expected);
  }
  assert_string_not_equal(simulate(effect, "--time 2 --format hash --seed 1"), expected);
  assert_string_not_equal(simulate(effect, "--time 2.1 --format hash"), expected);
}

TEST(a_very_late_time_is_reached) {
  const char *csv = simulate("{\"release_rate\": 1, \"lifetime\": 1}", "--time 1000000.5");
  assert_near(cell(csv, 0, ID), 1000000, 0);
  assert_near(cell(csv, 0, AGE), 0.5, 1e-3);
}

static const char with_params[] =
    "{\"params\": {\"big\": {\"default\": 1, \"min\": 0, \"max\": 5},"
    " \"push\": {\"default\": [0, 0, 0]}, \"tint\": {\"default\": \"#ffffff\"}},"
    " \"release_rate\": 100, \"size\": \"big\", \"velocity\": \"push\", \"color\": \"tint\"}";

TEST(sets_params_of_each_kind_and_the_quality) {
  const char *csv =
      simulate(with_params, "--time 0.1 --set big=3 --set push=1,2,-3 --set 'tint=#ff003380'");
  assert_near(cell(csv, 0, SIZE), 3, 1e-5);
  assert_near(cell(csv, 0, VZ), -3, 1e-5);
  assert_near(cell(csv, 0, BLUE), 0.2, 0.005);
  assert_near(cell(csv, 0, ALPHA), 0.5, 0.005);
  const char *rows = test_run("mote simulate effect.json -t 1 --quality 0.25 | grep -c main").out;
  assert_near(strtod(rows, NULL), 25, 2);
}

TEST(a_wrong_param_is_explained) {
  static const char *const cases[][2] = {{"bigg=1", "the closest is \"big\""},
                                         {"nothing=1", "big, push, tint"},
                                         {"big", "name=value"},
                                         {"big=1,5", "is a number"},
                                         {"push=1", "is a vector"},
                                         {"tint=red", "is a colour"}};
  test_write("effect.json", with_params);
  for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
    test_result result = test_run("mote simulate effect.json -t 1 --set %s", cases[i][0]);
    assert_contains(result.err, cases[i][1]);
    assert_int_equal(result.status, 2);
  }
  assert_contains(test_run("mote simulate effect.json -t 0 --set big=9").err, "clamped");
}

TEST(names_stay_text_in_csv_and_json) {
  const char *effect = "{\"emitters\": {\"=a,\\\"b\\\"\": {\"bursts\": [{\"count\": 1}],"
                       " \"lifetime\": \"forever\"}}}";
  assert_contains(simulate(effect, "--time 1"), "\n\"'=a,\"\"b\"\"\",0,");
  cJSON *json = cJSON_Parse(simulate(effect, "--time 1 --format json"));
  const cJSON *particle = cJSON_GetArrayItem(cJSON_GetObjectItem(json, "particles"), 0);
  require(particle);
  assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(particle, "emitter")), "=a,\"b\"");
  assert_true(cJSON_IsNull(cJSON_GetObjectItem(particle, "lifetime")));
  assert_near(cJSON_GetNumberValue(cJSON_GetObjectItem(particle, "age")), 1, 1e-4);
  cJSON_Delete(json);
}

TEST(a_time_past_the_end_of_the_clock_is_refused) {
  test_write("late.json", "{}");
  assert_int_equal(test_run("mote simulate late.json --time 9e8").status, 2);
  assert_contains(test_run("mote simulate late.json --time 8e8").out, "main,16000000000,0,");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_time_past_the_end_of_the_clock_is_refused),
      cmocka_unit_test(a_solid_stage_is_there_without_a_picture),
      cmocka_unit_test(rows_follow_the_closed_form_at_an_instant_between_frames),
      cmocka_unit_test(the_hash_depends_on_the_seed_and_time_alone),
      cmocka_unit_test(a_very_late_time_is_reached),
      cmocka_unit_test(sets_params_of_each_kind_and_the_quality),
      cmocka_unit_test(a_wrong_param_is_explained),
      cmocka_unit_test(names_stay_text_in_csv_and_json)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
