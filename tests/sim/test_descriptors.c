/* What must hold of every force, collider and shape, including any that is added later. */
#include "sim/descriptors.h"
#include "sim/rig.h"

static const struct {
  const mote_table *table;
  const char *format;
} families[] = {{&mote_force_table, "'forces': [{%s}]"},
                {&mote_collider_table, "'colliders': [{%s}]"},
                {&mote_shape_table, "'shape': {%s}"}};

/* Each value of the type's own is given an expression that reads all that it may. */
static const char *demanding_keys(const mote_table *table, int type) {
  static const char *const reading[] = {
      [MOTE_WHEN_STEP] = "'1 + time'",
      [MOTE_WHEN_BIRTH] = "'0.5 + rand() + progress + v + index / 99'",
      [MOTE_WHEN_LIFE] = "'rand() + v + life + x + speed + index / 99 + burst_rand'"};
  const char *keys = test_format("'type': '%s'", table->fields[0].choices[type].name);
  for (mote_rows rows = mote_rows_of(table, type); mote_rows_next(&rows);) {
    const mote_field *field = rows.field;
    if (field->types && field->kind <= MOTE_FIELD_VECTOR_CURVE) {
      const char *value = reading[field->when];
      value = mote_field_part_count(field) == 3 ? test_format("[%s, 1, 1]", value) : value;
      keys = test_format("%s, '%s': %s", keys, field->key, value);
    } else if (field->types && field->flags & MOTE_FIELD_REQUIRED) {
      keys = test_format("%s, '%s': %s", keys, field->key, field->example);
    }
  }
  return keys;
}

static uint64_t hash_on(mote_simd simd, const char *keys) {
  mote_world_def def = mote_default_world_def();
  def.simd = simd;
  rig_play_with(
      test_format(
          "'vars': {'v': [0, 1]}, 'release_rate': 90, 'lifetime': 9, 'speed': 2, 'spread': 180, %s",
          keys),
      &def, NULL);
  assert_true(rig_run(0.5) > 0);
  return rig_hash();
}

TEST(each_gets_what_its_values_read_and_agrees_at_every_width) {
  for (size_t f = 0; f < MOTE_COUNT_OF(families); f++) {
    const mote_table *table = families[f].table;
    for (int type = 0; table->type_keys[type]; type++) {
      const char *keys = test_format(families[f].format, demanding_keys(table, type));
      assert_int_equal(hash_on(MOTE_SIMD_BEST, keys), hash_on(MOTE_SIMD_SCALAR, keys));
    }
  }
}

TEST(no_own_key_hides_a_common_one_or_comes_twice) {
  for (size_t f = 0; f < MOTE_COUNT_OF(families); f++) {
    const mote_table *table = families[f].table;
    for (int type = 0; table->type_keys[type]; type++) {
      const mote_type_keys *keys = table->type_keys[type];
      for (size_t i = 0; i < keys->field_count; i++) {
        assert_int_equal(keys->fields[i].types, MOTE_OWN_ROW);
        assert_ptr_equal(mote_table_find(table, keys->fields[i].key, type), &keys->fields[i]);
      }
    }
  }
}

TEST(each_force_has_a_kernel_and_a_cost) {
  for (unsigned type = 0; mote_force_table.type_keys[type]; type++) {
    const mote_force_type *force = mote_force_type_of(&(mote_force){.type = type});
    int kernels = 0;
    for (int phase = 0; phase < MOTE_FORCE_PHASES; phase++) {
      kernels += force->kernel[phase] != NULL;
    }
    assert_true(kernels > 0 && force->cost > 0);
    if (force->cost_times) {
      const mote_field *factor = mote_table_find(&mote_force_table, force->cost_times, (int)type);
      assert_true(factor && factor->kind == MOTE_FIELD_NUMBER && factor->max > 0);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_gets_what_its_values_read_and_agrees_at_every_width),
      cmocka_unit_test(no_own_key_hides_a_common_one_or_comes_twice),
      cmocka_unit_test(each_force_has_a_kernel_and_a_cost),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
