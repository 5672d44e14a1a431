#include "fixture.h"

#include "sim/kernels/noise.h"

enum { SAMPLES = 20000 };

static void random_place(uint32_t *seed, float reach, float p[3]) {
  for (int axis = 0; axis < 3; axis++) {
    p[axis] = roundf((float)test_uniform(seed, -reach, reach) * 256) / 256;
  }
}

static void curl_beside(const float p[3], int axis, float distance, uint32_t seed, float out[3]) {
  float moved[3] = {p[0], p[1], p[2]};
  moved[axis] += distance;
  probe_scalar.curl(moved, seed, out);
}

TEST(curl_noise_has_no_divergence) {
  uint32_t seed = 1;
  double divergence = 0, terms = 0;
  for (uint32_t i = 0; i < SAMPLES; i++) {
    float p[3], ahead[3], behind[3];
    random_place(&seed, 30, p);
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
      curl_beside(p, axis, 1.0f / 64, i, ahead);
      curl_beside(p, axis, -1.0f / 64, i, behind);
      double slope = (ahead[axis] - behind[axis]) * 32;
      sum += slope;
      terms += fabs(slope);
    }
    divergence += fabs(sum);
  }
  assert_true(terms / SAMPLES > 1);
  assert_near(divergence / terms, 0, 0.002);
}

TEST(curl_noise_has_unit_strength_and_favours_no_direction) {
  uint32_t seed = 2;
  double mean[3] = {0}, moment[3][3] = {{0}};
  for (int i = 0; i < SAMPLES; i++) {
    float p[3], v[3];
    random_place(&seed, 50, p);
    probe_scalar.curl(p, 9, v);
    for (int j = 0; j < 9; j++) {
      mean[j / 3] += v[j / 3] / (3.0 * SAMPLES);
      moment[j / 3][j % 3] += (double)v[j / 3] * v[j % 3] / SAMPLES;
    }
  }
  for (int j = 0; j < 9; j++) {
    assert_near(mean[j / 3], 0, 0.015);
    assert_near(moment[j / 3][j % 3], j / 3 == j % 3 ? 1.0 / 3 : 0, 0.015);
  }
}

static double correlation(int axis, float distance, uint32_t other_seed) {
  uint32_t seed = 3;
  double sum = 0;
  for (int i = 0; i < 2000; i++) {
    float p[3], a[3], b[3];
    random_place(&seed, 50, p);
    probe_scalar.curl(p, 0, a);
    curl_beside(p, axis, distance, other_seed, b);
    sum += a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  }
  return sum / 2000;
}

TEST(eddies_are_about_a_unit_across_and_seeds_differ) {
  for (int axis = 0; axis < 3; axis++) {
    assert_true(correlation(axis, 0.25f, 0) > 0.75);
    assert_near(correlation(axis, 1, 0), 0, 0.3);
  }
  double mean = 0;
  for (uint32_t seed = 1; seed <= 32; seed++) {
    mean += fabs(correlation(0, 0, seed)) / 32;
  }
  assert_true(mean < 0.25);
}

TEST(curl_noise_repeats_and_survives_any_place) {
  uint32_t seed = 4;
  for (int i = 0; i < 300; i++) {
    float p[3], here[3], there[3];
    random_place(&seed, MOTE_CURL_PERIOD, p);
    probe_scalar.curl(p, 1, here);
    curl_beside(p, i % 3, 3 * MOTE_CURL_PERIOD, 1, there);
    assert_near(there[0], here[0], 1e-3);
    curl_beside(p, i % 3, i % 5 ? ldexpf(1.3f, i / 2) : NAN, 1, there);
    assert_true(fabsf(there[0]) + fabsf(there[1]) + fabsf(there[2]) < 10);
  }
}

TEST(noise_is_smooth_and_fills_its_range) {
  static const char *const calls[][2] = {
      {"noise(9*x)", "noise(9*x + 0.001)"},
      {"noise(9*x, 9*y)", "noise(9*x, 9*y + 0.001)"},
      {"noise(9*x, y, 9*z)", "noise(9*x - 1024, y, 9*z + 0.001)"},
      {"noise(index)", "noise(index, 0, 1024)"}};
  fixture *f = fixture_start();
  for (size_t call = 0; call < MOTE_COUNT_OF(calls); call++) {
    mote_value here = fixture_compile(f, calls[call][0], false);
    mote_value near = fixture_compile(f, calls[call][1], false);
    float values[MOTE_BLOCK_SIZE], lowest = 0, highest = 0;
    memcpy(values, fixture_run(f, &here, MOTE_BLOCK_SIZE), sizeof values);
    fixture_run(f, &near, MOTE_BLOCK_SIZE);
    for (int i = 0; i < MOTE_BLOCK_SIZE; i++) {
      assert_near(f->out[i], values[i], 0.0045);
      lowest = fminf(lowest, values[i]);
      highest = fmaxf(highest, values[i]);
    }
    assert_true(lowest >= -1 && lowest < -0.8f && highest > 0.8f && highest <= 1);
  }
}

/* Saved effects depend on these numbers. They must never change. */
TEST(the_hash_and_the_noises_are_pinned) {
  assert_int_equal(mote_hash(1), 0x688990c0);
  assert_int_equal(mote_hash_text(0, "size"), 0xdceaa247);
  fixture *f = fixture_start();
  assert_true(fixture_compile(f, "noise(0.25, -1.5, 7)", false).constant == 0x1.d74ae2cp-6);
  mote_value value = fixture_compile(f, "noise(x) + noise(x, y) + noise(x, y, z) + rand()", false);
  fixture_run(f, &value, MOTE_BLOCK_SIZE);
  uint32_t hash = 0;
  for (int i = 0; i < MOTE_BLOCK_SIZE; i++) {
    hash = mote_hash_mix(hash, bits_of(f->out[i]));
  }
  assert_int_equal(hash, 0x53151994);
  for (int width = 0; probe_at(width); width++) {
    hash = 0;
    for (int i = 0; i < MOTE_BLOCK_SIZE; i++) {
      float p[3] = {f->phase[i], f->input[MOTE_INPUT_Y][i], f->input[MOTE_INPUT_Z][i] * 512}, v[3];
      probe_at(width)->curl(p, f->seed[i], v);
      hash = mote_hash_mix(hash ^ bits_of(v[0]), bits_of(v[1]) + 3 * bits_of(v[2]));
    }
    assert_int_equal(hash, 0xf0c6c1ad);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(curl_noise_has_no_divergence),
      cmocka_unit_test(curl_noise_has_unit_strength_and_favours_no_direction),
      cmocka_unit_test(eddies_are_about_a_unit_across_and_seeds_differ),
      cmocka_unit_test(curl_noise_repeats_and_survives_any_place),
      cmocka_unit_test(noise_is_smooth_and_fills_its_range),
      cmocka_unit_test(the_hash_and_the_noises_are_pinned),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
