#include "fixture.h"

#include <fenv.h>

enum { COUNT = 32768 };

static float in[3][COUNT], out[COUNT];
static const float *const columns[3] = {in[0], in[1], in[2]};

static float from_bits(uint32_t bits) {
  float x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

/* Every pair of awkward numbers, then ordinary ones and random bits. */
static void fill_awkward(void) {
  static const float awkward[] = {
      0,       -0.0f,           1,       -1,       0.5f,  -0.5f,  2,      -3,       90,
      0x1p23f, -0x1p23f + 0.5f, 0x1p31f, -0x1p31f, 3e38f, -3e38f, 2e-38f, INFINITY, -INFINITY,
      NAN};
  const int kinds = (int)MOTE_COUNT_OF(awkward);
  for (int i = 0; i < COUNT; i++) {
    for (int arg = 0; arg < 3; arg++) {
      uint32_t bits = mote_hash_mix((uint32_t)arg, (uint32_t)i);
      float any = isnormal(from_bits(bits)) ? from_bits(bits) : 1;
      in[arg][i] = i % 2 ? any : (float)(bits >> 8) * 0x1p-16f - 128;
    }
    if (i < kinds * kinds) {
      in[0][i] = awkward[i % kinds];
      in[1][i] = awkward[i / kinds];
    }
  }
}

// clang-format off
#define FLOAT_CASE(name, wide, plain) case PROBE_##name: return plain;
#define INTEGER_CASE(name, wide, plain) case PROBE_##name: return from_bits(plain);
// clang-format on

static float plain_result(probe_op op, float a, float b, float c) {
  uint32_t ia = bits_of(a), ib = bits_of(b), ic = bits_of(c);
  switch (op) {
    PROBE_EXACT(FLOAT_CASE)
    PROBE_INTEGER(INTEGER_CASE)
  default: return NAN;
  }
}

static uint32_t canonical(probe_op op, float x) {
  bool integer = op >= PROBE_IADD && op < PROBE_SIN;
  return !integer && isnan(x) ? 1 : bits_of(x);
}

TEST(operations_match_plain_c_on_every_width) {
  fill_awkward();
  mote_float_mode mode = mote_float_mode_enter();
  for (int width = 0; probe_at(width); width++) {
    for (probe_op op = 0; op < PROBE_SIN; op++) {
      probe_at(width)->apply(op, columns, COUNT, out);
      for (int i = 0; i < COUNT; i++) {
        if (canonical(op, out[i]) !=
            canonical(op, plain_result(op, in[0][i], in[1][i], in[2][i]))) {
          fail_msg("width %d, operation %d of %a and %a", width, op, in[0][i], in[1][i]);
        }
      }
    }
  }
  mote_float_mode_leave(mode);
}

TEST(functions_keep_their_bits_on_every_width) {
  fill_awkward();
  mote_float_mode mode = mote_float_mode_enter();
  for (int width = 0; probe_at(width); width++) {
    uint32_t hash = 0;
    for (probe_op op = PROBE_SIN; op < PROBE_COUNT; op++) {
      probe_at(width)->apply(op, columns, COUNT, out);
      for (int i = 0; i < COUNT; i++) {
        hash = mote_hash_mix(hash, canonical(op, out[i]));
      }
    }
    assert_int_equal(hash, 0x2792e55d);
  }
  mote_float_mode_leave(mode);
}

static void check_lanes(const probe *width, unsigned bits) {
  float lanes[8], lowest = INFINITY, highest = -INFINITY;
  for (int i = 0; i < width->lanes; i++) {
    lanes[i] = (float)(i * 3 % 8 + 1) * (bits >> i & 1u ? 1.0f : -1.0f);
    lowest = fminf(lowest, lanes[i]);
    highest = fmaxf(highest, lanes[i]);
  }
  probe_lanes found = width->across(lanes);
  unsigned all = (1u << width->lanes) - 1;
  assert_int_equal(found.bits, bits);
  assert_int_equal(found.first_three, all & 7u);
  assert_true(found.any == (bits != 0) && found.all == (bits == all));
  assert_true(found.lowest == lowest && found.highest == highest);
  int kept = 0;
  for (int i = 0; i < width->lanes; i++) {
    if (bits >> i & 1u) {
      assert_int_equal(found.numbers[kept], i);
      assert_true(found.packed[kept++] == lanes[i]);
    }
  }
  assert_int_equal(found.packed_count, kept);
}

TEST(every_mask_packs_in_order) {
  for (int width = 0; probe_at(width); width++) {
    for (unsigned bits = 0; bits < 1u << probe_at(width)->lanes; bits++) {
      check_lanes(probe_at(width), bits);
    }
  }
}

TEST(columns_become_rows) {
  fill_awkward();
  for (int width = 0; probe_at(width); width++) {
    for (int stream = 0; stream < 2; stream++) {
      _Alignas(32) float memory[65] = {0};
      float *rows = stream ? memory : memory + 1;
      probe_at(width)->transpose(in[2], stream, rows);
      for (int i = 0; i < 64; i++) {
        assert_true(rows[i] == in[2][i % 8 * 8 + i / 8]);
      }
    }
  }
}

TEST(the_float_mode_is_set_and_restored) {
  volatile float tiny = 2e-38f, three = 3, result;
  fesetround(FE_DOWNWARD);
  mote_float_mode mode = mote_float_mode_enter();
  result = 1 / three;
  assert_int_equal(bits_of(result), 0x3eaaaaab);
#if defined(MOTE_X86_64) || defined(MOTE_ARM64)
  result = tiny / three;
  assert_int_equal(bits_of(result), 0);
#endif
  mote_float_mode_leave(mode);
  result = 1 / three;
  assert_int_equal(bits_of(result), 0x3eaaaaaa);
  result = tiny / three;
  assert_int_not_equal(bits_of(result), 0);
  fesetround(FE_TONEAREST);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(operations_match_plain_c_on_every_width),
      cmocka_unit_test(functions_keep_their_bits_on_every_width),
      cmocka_unit_test(every_mask_packs_in_order),
      cmocka_unit_test(columns_become_rows),
      cmocka_unit_test(the_float_mode_is_set_and_restored),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
